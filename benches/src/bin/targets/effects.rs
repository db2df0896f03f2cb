//! The cost of boxes, lighting, zoom, parallax and picking.

use std::hint::black_box;

use anyhow::Result;
use fastrand::Rng;
use isoframe::ivec2;
use isoframe_benches::city::{generate_city, move_sprites_to_streets};
use isoframe_workload::{BATTLE_SPRITE_COUNT, FULL_HD, TOWN_SPRITE_COUNT, Workload, measure_time};

use crate::{Bench, Measurement};

pub fn measure_boxes(bench: &Bench) -> Result<Vec<Measurement>> {
    let create_case = |has_boxes| -> Result<_> {
        let city = generate_city(&bench.scene, has_boxes)?;
        let mut scenario =
            bench.create_scenario(Workload::new(&city, BATTLE_SPRITE_COUNT, FULL_HD));
        scenario.add_update(|workload| move_sprites_to_streets(&mut workload.scene));
        Ok(scenario.into_case())
    };
    let title = "a city of boxes with 2,000 sprites / without boxes";
    Ok(vec![bench.measure_ratio(title, [create_case(true)?, create_case(false)?])])
}

pub fn measure_lighting(bench: &Bench) -> Result<Vec<Measurement>> {
    let cases = [
        ("battle with fog and 32 moving lights / unlit", "lights+static-fog"),
        ("the same with the fog changing every frame / unlit", "lights+fog"),
    ];
    let measure_case =
        |(title, features)| bench.measure_features(title, BATTLE_SPRITE_COUNT, features);
    cases.into_iter().map(measure_case).collect()
}

pub fn measure_zoom(bench: &Bench) -> Result<Vec<Measurement>> {
    let measure_fixed_zoom = |zoom| {
        let mut zoomed = bench.create_workload(BATTLE_SPRITE_COUNT);
        zoomed.camera.zoom = zoom;
        let cases = [bench.create_case(zoomed), bench.create_standard_case(BATTLE_SPRITE_COUNT)];
        bench.measure_ratio(format!("battle at zoom {zoom} / at zoom 1"), cases)
    };
    Ok(vec![
        measure_fixed_zoom(0.73),
        measure_fixed_zoom(2.0),
        bench.measure_features(
            "town, zoom gliding from 0.5 to 2 / scrolling",
            TOWN_SPRITE_COUNT,
            "glide",
        )?,
        bench.measure_features("battle, likewise", BATTLE_SPRITE_COUNT, "glide")?,
    ])
}

pub fn measure_parallax(bench: &Bench) -> Result<Vec<Measurement>> {
    Ok(vec![
        bench.measure_features("town with a sky behind it / without", TOWN_SPRITE_COUNT, "sky")?,
        bench.measure_features(
            "town with clouds over it / without",
            TOWN_SPRITE_COUNT,
            "clouds",
        )?,
    ])
}

pub fn measure_picking(bench: &Bench) -> Result<Vec<Measurement>> {
    let mut runner = bench.create_runner(bench.create_workload(BATTLE_SPRITE_COUNT));
    let mut rng = Rng::with_seed(2);
    let pick_case = Box::new(move || {
        runner.draw_next_frame();
        measure_time(|| {
            for _ in 0..1000 {
                let pixel = ivec2(rng.i32(0..FULL_HD.x), rng.i32(0..FULL_HD.y));
                black_box(runner.renderer.pick(&runner.workload.scene, pixel));
            }
        })
    });
    let draw_case = bench.create_standard_case(BATTLE_SPRITE_COUNT);
    Ok(vec![bench.measure_ratio("1,000 picks in battle / a battle frame", [pick_case, draw_case])])
}
