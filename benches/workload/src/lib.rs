//! The standard benchmark workloads: moving, animated sprites on a map, under a scrolling camera.
//!
//! `isoframe bench`, the native benchmarks and the browser benchmark all draw these.
//!
//! ```
//! use isoframe_workload::{BenchScene, FULL_HD, Runner, TOWN_SPRITE_COUNT, Workload};
//!
//! let village = BenchScene::with_built_in_sprites(isoframe_workload::load_village()?)?;
//! let mut runner = Runner::new(Workload::new(&village, TOWN_SPRITE_COUNT, FULL_HD));
//! println!("the first frame took {:?}", runner.draw_next_frame());
//! # Ok::<(), isoframe::LoadError>(())
//! ```

mod bench_scene;
mod flatten;
mod recording;
mod timing;
mod workload;

pub use bench_scene::{BenchScene, load_village};
pub use recording::{BlitCommand, Recording, SourceImage};
pub use timing::{FrameTimes, Runner, measure_time};
pub use workload::{
    BATTLE_SPRITE_COUNT, FULL_HD, HORDE_SPRITE_COUNT, STANDARD_WORKLOADS, TOWN_SPRITE_COUNT,
    Workload,
};
