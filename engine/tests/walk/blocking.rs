use super::*;

fn make_blocked_traits(blocked: bool) -> Traits {
    Traits { blocked: Some(blocked), ..Traits::default() }
}

#[test]
fn standing_tiles_block_unless_their_traits_override_it() {
    let mut scene = create_open_field();
    let overhead = Traits { level: Some(Level::Overhead), ..Traits::default() };
    let kinds = [
        (96, Traits::default()),
        (96, make_blocked_traits(false)),
        (32, make_blocked_traits(true)),
        (96, overhead),
    ];
    for (x, (height, traits)) in (0..).zip(kinds) {
        let tile = add_art(&mut scene, height, traits);
        set_tile(&mut scene, ITEM_LAYER, (x, 0), tile);
    }
    assert_eq!(list_closed_cells(&scene), [(0, 0), (2, 0)]);
}

#[test]
fn a_collision_layer_replaces_standing_tiles_only_if_it_marks_half_of_them() {
    let mut scene = create_field(Grid::default(), 4, |cell| cell.y == 1);
    let walls = [(0, 1), (1, 1), (2, 1), (3, 1)];
    let layer = scene.map.add_layer(Layer::new("Collision"));
    assert_eq!(list_closed_cells(&scene), walls);

    let marker = add_art(&mut scene, 32, Traits::default());
    set_tile(&mut scene, layer, (0, 1), marker);
    scene.map.add_object(layer, make_rectangle(dvec2(0.0, 3.0), dvec2(1.0, 1.0))).unwrap();
    assert_eq!(list_closed_cells(&scene), [&walls[..], &[(0, 3)]].concat());

    scene.map.add_object(layer, make_rectangle(dvec2(1.0, 1.0), dvec2(1.0, 1.0))).unwrap();
    assert_eq!(list_closed_cells(&scene), [(0, 1), (1, 1), (0, 3)]);
}

#[test]
fn the_property_exclusive_overrides_the_coverage_rule() {
    for (is_exclusive, expected) in [(true, vec![]), (false, vec![(1, 1)])] {
        let mut scene = create_field(Grid::default(), 4, |cell| cell == ivec2(1, 1));
        let mut layer = Layer::new("collision");
        layer.properties.insert("exclusive".into(), Value::Bool(is_exclusive));
        scene.map.add_layer(layer);
        assert_eq!(list_closed_cells(&scene), expected);
    }
}

#[test]
fn an_update_follows_flat_height_and_layer_settings() {
    let mut scene = create_field(Grid::default(), 4, |cell| cell == ivec2(1, 1));
    let mut walk_map = WalkMap::new(&scene);
    type SceneEdit = fn(&mut Scene);
    let edits: [(SceneEdit, usize); 5] = [
        (|scene| scene.map.flat_height = 64.0, 1),
        (|scene| scene.map.flat_height = 8.0, 0),
        (|scene| scene.map.layers_mut()[ITEM_LAYER].opacity = 0.5, 0),
        (|scene| scene.map.layers_mut()[ITEM_LAYER].visible = false, 1),
        (|scene| scene.map.layers_mut()[ITEM_LAYER].name = "collision".into(), 0),
    ];
    for (edit, expected_count) in edits {
        edit(&mut scene);
        walk_map.update(&scene);
        assert_eq!(walk_map.floors(ivec2(1, 1)).count(), expected_count);
    }
}

#[test]
fn a_box_blocks_its_whole_footprint() {
    let mut scene = create_open_field();
    let size = Traits { size_x: Some(3.0), size_y: Some(2.0), ..Traits::default() };
    let (mountain, tree) =
        (add_art(&mut scene, 96, size), add_art(&mut scene, 96, Traits::default()));
    set_tile(&mut scene, ITEM_LAYER, (2, 1), mountain);
    let footprint = |y| (y..y + 2).flat_map(|y| (0..3).map(move |x| (x, y)));
    scene.map.add_object(ITEM_LAYER, Object::new(mountain, dvec2(3.0, 6.0))).unwrap();
    scene.map.add_object(ITEM_LAYER, Object::new(tree, dvec2(9.0, 9.0))).unwrap();
    assert_eq!(
        list_closed_cells(&scene),
        Vec::from_iter(footprint(0).chain(footprint(4)).chain([(8, 8)]))
    );
}

#[test]
fn a_door_does_not_block_its_own_cell() {
    let mut scene = create_open_field();
    let door = add_art(&mut scene, 96, Traits::default());
    let trigger = ("on_enter".into(), Value::Text("door".into()));
    scene.art.update(door, |info| info.properties.extend([trigger])).unwrap();
    set_tile(&mut scene, ITEM_LAYER, (1, 1), door);
    assert_eq!(list_closed_cells(&scene), []);
}

#[test]
fn a_bridge_opens_water_and_overrides_take_precedence() {
    let mut scene = create_field(Grid::default(), 4, |cell| cell == ivec2(3, 3));
    let [water, planks] =
        [true, false].map(|value| add_art(&mut scene, 32, make_blocked_traits(value)));
    (0..2).for_each(|x| set_tile(&mut scene, FLOOR_LAYER, (x, 0), water));
    set_tile(&mut scene, ITEM_LAYER, (1, 0), planks);
    scene.map.set_blocked(ivec2(3, 3), Some(false));
    scene.map.set_blocked(ivec2(2, 2), Some(true));
    assert_eq!(list_closed_cells(&scene), [(0, 0), (2, 2)]);
}

#[test]
fn a_floor_needs_headroom() {
    let walk_map = WalkMap::new(&create_bridge());
    let floors = |x| walk_map.floors(ivec2(x, 5)).collect::<Vec<_>>();
    assert_eq!([floors(2), floors(5), floors(7)], [vec![16.0], vec![64.0], vec![0.0, 64.0]]);
    let giant = WalkMap::with_limits(&create_bridge(), 16.0, 60.0);
    assert!(giant.floors(ivec2(7, 5)).eq([64.0]));
}

#[test]
fn incremental_updates_equal_a_rebuild() {
    let mut rng = fastrand::Rng::with_seed(1);
    for grid in list_grids() {
        let mut scene = create_field(grid, 50, |_| rng.f32() < 0.1);
        let tiles = add_varied_tiles(&mut scene);
        let mut walk_map = WalkMap::new(&scene);
        for _ in 0..60 {
            (0..rng.u8(1..4)).for_each(|_| apply_random_edit(&mut scene, &tiles, &mut rng));
            walk_map.update(&scene);
            let (expected, mut cells) = (WalkMap::new(&scene), scene.map.bounds.grown(8).points());
            assert_eq!(cells.find(|&cell| !walk_map.floors(cell).eq(expected.floors(cell))), None);
        }
    }
}

#[test]
fn a_rotated_object_blocks_the_cell_below_its_image() {
    let mut scene = create_open_field();
    let tree = scene.art.add(128, 64, &[255; 4 * 128 * 64]).unwrap();
    // Rotation about the bottom left corner moves the bottom centre 64 pixels down.
    let object =
        Object { align: dvec2(0.0, 1.0), rotation: 90.0, ..Object::new(tree, dvec2(4.5, 4.5)) };
    scene.map.add_object(ITEM_LAYER, object).unwrap();
    assert_eq!(list_closed_cells(&scene), [(6, 6)]);
}
