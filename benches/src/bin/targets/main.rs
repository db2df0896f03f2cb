//! Measures the relative cost of features, scene sizes and kinds of frame.

mod effects;
mod frames;
mod measurement;
mod scale;

use anyhow::Result;
use clap::Parser;
use clap::builder::PossibleValuesParser;
use isoframe_benches::features::add_features;
use isoframe_benches::heap::CountingAllocator;
use isoframe_benches::scenario::Scenario;
use isoframe_benches::{BenchCase, Options, create_pool};
use isoframe_workload::{BenchScene, FULL_HD, Runner, Workload};

use measurement::Measurement;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

type MeasureGroup = fn(&Bench) -> Result<Vec<Measurement>>;

const GROUPS: [(&str, MeasureGroup); 16] = [
    ("boxes", effects::measure_boxes),
    ("light", effects::measure_lighting),
    ("zoom", effects::measure_zoom),
    ("parallax", effects::measure_parallax),
    ("picks", effects::measure_picking),
    ("damage", frames::measure_damage_tracking),
    ("crowd", scale::measure_sprite_count),
    ("4k", scale::measure_4k),
    ("unseen", scale::measure_culling),
    ("big-map", scale::measure_map_size),
    ("stutter", frames::measure_stutter),
    ("cold", frames::measure_cold_frames),
    ("small", frames::measure_small_frames),
    ("serial", frames::measure_serial_fraction),
    ("load", frames::measure_loading),
    ("memory", frames::measure_memory),
];

/// Measures the relative cost of features, scene sizes and kinds of frame. The two times of a
/// ratio are interleaved. Frames are 1920x1080 unless a line says otherwise.
#[derive(Parser)]
struct Arguments {
    /// The groups of measurements to run [default: all]
    #[arg(value_parser = PossibleValuesParser::new(GROUPS.map(|(name, _)| name)))]
    names: Vec<String>,
    #[command(flatten)]
    options: Options,
    /// The number of threads, or 0 for one per core
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u16).range(..=256))]
    threads: u16,
}

struct Bench {
    options: Options,
    scene: BenchScene,
}

impl Bench {
    fn create_workload(&self, sprite_count: usize) -> Workload {
        Workload::new(&self.scene, sprite_count, FULL_HD)
    }

    fn create_runner(&self, workload: Workload) -> Runner {
        self.options.scene.create_runner(workload)
    }

    fn create_scenario(&self, workload: Workload) -> Scenario {
        Scenario::new(self.create_runner(workload))
    }

    /// Returns a case that draws successive frames of `workload`.
    fn create_case(&self, workload: Workload) -> BenchCase<'static> {
        self.create_scenario(workload).into_case()
    }

    fn create_standard_case(&self, sprite_count: usize) -> BenchCase<'static> {
        self.create_case(self.create_workload(sprite_count))
    }

    /// Measures the first case's time as a multiple of the second's.
    fn measure_ratio(&self, title: impl Into<String>, mut cases: [BenchCase; 2]) -> Measurement {
        let times = self.options.measure_interleaved(&mut cases);
        Measurement::from_ratio(title, times[0], times[1])
    }

    /// Measures the time with `features`, joined by `+`, as a multiple of the time without them.
    fn measure_features(
        &self,
        title: &str,
        sprite_count: usize,
        features: &str,
    ) -> Result<Measurement> {
        let mut scenario = self.create_scenario(self.create_workload(sprite_count));
        add_features(&mut scenario, features)?;
        Ok(self
            .measure_ratio(title, [scenario.into_case(), self.create_standard_case(sprite_count)]))
    }
}

fn main() -> Result<()> {
    let Arguments { names, options, threads } = Arguments::parse();
    let (bench, pool) =
        (Bench { scene: options.scene.load_scene()?, options }, create_pool(threads.into()));
    let simd = bench.options.scene.create_renderer().simd();
    println!("SIMD level: {}; threads: {}", simd.name(), pool.current_num_threads());
    let is_selected = |name: &str| names.is_empty() || names.iter().any(|other| other == name);
    for (name, measure_group) in GROUPS.into_iter().filter(|(name, _)| is_selected(name)) {
        for measurement in pool.install(|| measure_group(&bench))? {
            println!("{name:<8} {measurement}");
        }
    }
    Ok(())
}
