use isoframe::{TriggerSource, Triggers, Walker};

use super::*;

fn make_trigger_property(name: &str) -> [(String, Value); 1] {
    [("on_enter".into(), Value::Text(name.into()))]
}

fn add_shape(scene: &mut Scene, name: &str, shape: Shape, corners: &[(f64, f64)]) {
    let outline = corners.iter().map(|&corner| corner.into()).collect();
    let object = Object {
        shape,
        outline,
        properties: make_trigger_property(name).into(),
        ..Object::default()
    };
    scene.map.add_object(ITEM_LAYER, object).unwrap();
}

fn add_strip(scene: &mut Scene, name: &str, left: f64, right: f64) {
    add_shape(
        scene,
        name,
        Shape::Rectangle,
        &[(left, 0.0), (right, 0.0), (right, 9.0), (left, 9.0)],
    );
}

fn collect_trigger_names(scene: &Scene, mut triggers: Triggers, trail: &[Place]) -> Vec<String> {
    let entered = triggers.follow(scene, &WalkMap::new(scene), trail);
    entered.into_iter().map(|trigger| trigger.name).collect()
}

#[test]
fn each_entry_fires_once_and_in_order_at_any_speed() {
    let mut scene = create_open_field();
    scene.map.properties.extend(make_trigger_property("map"));
    add_strip(&mut scene, "wide", 8.0, 12.0);
    add_strip(&mut scene, "thin", 6.3, 6.301);
    add_shape(&mut scene, "wire", Shape::Polyline, &[(2.0, 0.0), (2.0, 1.5), (2.5, 9.0)]);
    let plate = add_art(&mut scene, 32, Traits::default());
    scene.art.update(plate, |info| info.properties.extend(make_trigger_property("plate"))).unwrap();
    set_tile(&mut scene, ITEM_LAYER, (4, 1), plate);
    for steps in [1, 2, 7, 28, 1000] {
        let trail = Vec::from_iter(
            (1..=steps).map(|n| make_place(0.5 + 14.0 * f64::from(n) / f64::from(steps), 1.5)),
        );
        let entered =
            collect_trigger_names(&scene, Triggers::arriving(make_place(0.5, 1.5)), &trail);
        assert_eq!(entered, ["map", "wire", "plate", "thin", "wide"], "{steps}");
    }
}

#[test]
fn a_walker_who_starts_inside_must_leave_to_enter() {
    let mut scene = create_open_field();
    add_strip(&mut scene, "door", 2.0, 4.0);
    let start = || Triggers::at(make_place(2.5, 1.5));
    assert!(
        collect_trigger_names(&scene, start(), &[make_place(3.5, 1.5), make_place(5.5, 1.5)])
            .is_empty()
    );
    assert_eq!(
        collect_trigger_names(
            &scene,
            start(),
            &[make_place(5.5, 1.5), make_place(3.5, 1.5), make_place(3.5, 1.5)]
        ),
        ["door"]
    );
}

#[test]
fn a_bridge_passes_over_a_trigger() {
    let mut scene = create_bridge();
    add_strip(&mut scene, "troll", 7.0, 8.0);
    for (z, count) in [(0.0, 1), (64.0, 0)] {
        let [from, to] = [6.5, 9.5].map(|x| Place { z, ..make_place(x, 5.5) });
        assert_eq!(collect_trigger_names(&scene, Triggers::at(from), &[to]).len(), count);
    }
}

#[test]
fn a_whole_path_in_one_frame_fires_the_trigger_at_its_end_on_every_grid() {
    for grid in list_grids() {
        let mut scene = create_field(grid, 16, |cell| cell.x == 5 && cell.y < 9);
        let layer = scene.map.add_layer(Layer::new("traps"));
        scene.map.layers_mut()[layer].properties.extend(make_trigger_property("trap"));
        let (cell, plate) = (ivec2(10, 2), add_art(&mut scene, 32, Traits::default()));
        set_tile(&mut scene, layer, cell, plate);
        let (walk_map, mut walker) =
            (WalkMap::new(&scene), Walker::new(grid.centre(ivec2(2, 2)).into()));
        let mut triggers = Triggers::at(walker.place);
        walker.go_to(&walk_map, grid.centre(cell).into(), 1000);
        walker.update(&walk_map, DVec2::ZERO, 60.0);
        let entered = triggers.follow(&scene, &walk_map, walker.trail());
        assert!(entered.iter().map(|t| t.source).eq([TriggerSource::Tile { layer, cell }]));
    }
}
