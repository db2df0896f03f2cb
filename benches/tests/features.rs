//! A benchmark is only meaningful if its feature affects the frame.

use isoframe::ivec2;
use isoframe_benches::SceneOptions;
use isoframe_benches::art::convert_to_colour_keyed;
use isoframe_benches::features::{add_features, list_features, list_pairs, parse_features};
use isoframe_benches::scenario::Scenario;
use isoframe_workload::{BenchScene, Recording, Runner, Workload};

fn create_workload(bench_scene: &BenchScene) -> Workload {
    Workload::new(bench_scene, 100, ivec2(640, 480))
}

#[test]
fn every_feature_changes_the_frame() {
    let village = SceneOptions::default().load_scene().unwrap();
    let render_frame = |features| {
        let mut scenario = Scenario::new(Runner::new(create_workload(&village)));
        add_features(&mut scenario, features).unwrap();
        scenario.measure_next_frame();
        scenario.runner.pixels
    };
    let baseline = render_frame("");
    // The village hides a sky, and the others change the depth order or are slow by design.
    let skipped = ["sky", "sprite-boxes", "glass-objects", "glass-sprites"];
    for name in list_features().into_iter().filter(|name| !skipped.contains(name)) {
        assert!(render_frame(name) != baseline, "{name}");
    }
}

#[test]
fn feature_names_are_validated() {
    assert!(list_pairs().iter().all(|pair| parse_features(pair).unwrap().len() == 2));
    let error = parse_features("fog+smog").unwrap_err().to_string();
    assert!(error.contains("\"smog\""), "{error}");
}

#[test]
fn colour_keyed_workload_has_no_translucent_pixels() {
    let has_translucency = |bench_scene: &BenchScene| {
        let images = Recording::new(&create_workload(bench_scene), 10).images;
        images.iter().flat_map(|image| &image.straight).any(|pixel| matches!(pixel >> 24, 1..255))
    };
    let village = SceneOptions::default().load_scene().unwrap();
    assert!(has_translucency(&village));
    assert!(!has_translucency(&convert_to_colour_keyed(&village).unwrap()));
}
