//! The maps can be walked as they were meant to be.

use std::io::ErrorKind;
use std::path::Path;

use isoframe::{DVec2, Object, PathEnd, Place, Scene, WalkMap, dvec2, ivec2};

const BUDGET: usize = 100_000;

fn load(map: &str) -> (Scene, WalkMap, Place) {
    let embedded = |path: &Path| {
        let file = isoframe_assets::file(&path.to_string_lossy().replace('\\', "/"));
        file.map(<[u8]>::to_vec).ok_or(ErrorKind::NotFound.into())
    };
    let scene = Scene::load_from(&embedded, map).unwrap();
    let ground = WalkMap::new(&scene);
    let start = ground.start(&scene).unwrap();
    (scene, ground, start)
}

fn hooks(scene: &Scene) -> impl Iterator<Item = &Object> {
    scene.map.objects().filter(|object| object.class != "light")
}

fn centre(object: &Object) -> DVec2 {
    object.position + object.outline.iter().sum::<DVec2>() / object.outline.len().max(1) as f64
}

#[test]
fn every_hook_can_be_reached_and_is_in_the_readme() {
    for map in ["village.tmx", "house.tmx", "dungeon.tmx"] {
        let (scene, ground, start) = load(map);
        assert!(hooks(&scene).count() >= 5, "{map}");
        for hook in hooks(&scene) {
            let path = ground.path(start, centre(hook).into(), BUDGET);
            assert_eq!(path.end, PathEnd::Reached, "{} in {map}", hook.name);
            assert!(include_str!("../../README.md").contains(&format!("`{}`", hook.name)));
        }
    }
}

#[test]
fn nobody_arrives_on_a_trigger() {
    for map in ["village.tmx", "house.tmx", "dungeon.tmx"] {
        let (scene, ..) = load(map);
        for arrival in
            hooks(&scene).filter(|hook| hook.name == "start" || hook.name.starts_with("from_"))
        {
            let trigger = hooks(&scene).find(|hook| hook.contains(arrival.position));
            assert_eq!(trigger, None, "{} in {map}", arrival.name);
        }
    }
}

#[test]
fn the_high_bridge_is_walked_over_and_under() {
    let (_, ground, start) = load("village.tmx");
    assert_eq!(ground.floors(ivec2(47, 52)).collect::<Vec<_>>(), [0.0, 80.0]);
    for z in [0.0, 80.0] {
        let path = ground.path(start, Place { position: dvec2(47.5, 52.5), z }, BUDGET);
        assert_eq!(path.end, PathEnd::Reached, "at height {z}");
    }
}

#[test]
fn the_river_is_crossed_only_by_the_footbridge() {
    let (_, ground, _) = load("village.tmx");
    let path = ground.path(dvec2(48.5, 76.5).into(), dvec2(72.5, 70.5).into(), BUDGET);
    assert_eq!(path.end, PathEnd::Reached);
    assert!(path.places.iter().any(|place| place.z == 8.0));
}
