//! How the frame time scales with the sprite count, the surface size and the map size.

use std::hint::black_box;

use anyhow::Result;
use isoframe::{DVec2, Rect, Sprite, dvec2};
use isoframe_benches::features::repeat_tiles;
use isoframe_workload::{BATTLE_SPRITE_COUNT, HORDE_SPRITE_COUNT, TOWN_SPRITE_COUNT};
use isoframe_workload::{BenchScene, FULL_HD, Workload, measure_time};

use crate::{Bench, Measurement};

pub fn measure_sprite_count(bench: &Bench) -> Result<Vec<Measurement>> {
    let cases = [5, 1].map(|factor| bench.create_standard_case(factor * HORDE_SPRITE_COUNT));
    Ok(vec![bench.measure_ratio("100,000 sprites in view / 20,000", cases)])
}

pub fn measure_4k(bench: &Bench) -> Result<Vec<Measurement>> {
    // Large enough to fill the corners of the larger view.
    let scene = resize_map(&bench.scene, 400);
    let measure_workload = |(name, sprite_count)| {
        let workloads = [
            Workload::new(&scene, 4 * sprite_count, 2 * FULL_HD),
            Workload::new(&scene, sprite_count, FULL_HD),
        ];
        let title = format!("{name} at 3840x2160 / at 1920x1080, equally dense");
        bench.measure_ratio(title, workloads.map(|workload| bench.create_case(workload)))
    };
    Ok([("town", TOWN_SPRITE_COUNT), ("battle", BATTLE_SPRITE_COUNT)].map(measure_workload).into())
}

pub fn measure_culling(bench: &Bench) -> Result<Vec<Measurement>> {
    let mut workload = bench.create_workload(BATTLE_SPRITE_COUNT);
    let positions = Rect::new(5000, 5000, 1000, 1000).points().map(DVec2::from);
    let pairs = positions.zip(workload.scene.sprites.iter().cycle());
    let distant: Vec<_> = pairs.map(|(position, sprite)| Sprite { position, ..*sprite }).collect();
    workload.scene.sprites.extend(&distant);
    let scan_case = Box::new(move || {
        let is_near = |sprite: &&Sprite| sprite.position.cmplt(dvec2(100.0, 100.0)).all();
        measure_time(|| _ = black_box(black_box(&distant).iter().filter(is_near).count()))
    });
    let baseline = bench.create_standard_case(BATTLE_SPRITE_COUNT);
    let times =
        bench.options.measure_interleaved(&mut [bench.create_case(workload), baseline, scan_case]);
    let title = "a million sprites out of view / one scan of them";
    Ok(vec![Measurement::from_ratio(title, times[0] - times[1], times[2])])
}

pub fn measure_map_size(bench: &Bench) -> Result<Vec<Measurement>> {
    let cases = [4096, 100].map(|side| {
        bench.create_case(Workload::new(
            &resize_map(&bench.scene, side),
            TOWN_SPRITE_COUNT,
            FULL_HD,
        ))
    });
    Ok(vec![bench.measure_ratio("town on a 4096x4096 map / on a 100x100 one", cases)])
}

fn resize_map(bench_scene: &BenchScene, side: i32) -> BenchScene {
    let mut resized = bench_scene.clone();
    repeat_tiles(&mut resized.scene.map, side);
    resized
}
