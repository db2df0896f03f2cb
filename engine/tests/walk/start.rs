use isoframe::{Tileset, WangSet, WangTile};

use super::*;

#[test]
fn the_start_avoids_enclosed_cells() {
    let ring = |cell: IVec2| (cell - 20).abs().max_element() == 1;
    let mut scene = create_field(Grid::default(), 40, ring);
    let start = WalkMap::new(&scene).start(&scene).unwrap();
    assert_eq!(start.position.distance(dvec2(20.5, 20.5)), 2.0);
    scene.map.start = Some(dvec2(20.25, 20.5));
    assert_eq!(WalkMap::new(&scene).start(&scene), Some(make_place(20.25, 20.5)));
    let solid = create_field(Grid::default(), 4, |_| true);
    assert_eq!(WalkMap::new(&solid).start(&solid), None);
}

#[test]
fn the_start_is_in_the_largest_region() {
    // The regions are 30, 21 and 27 cells wide, and the centre is in the second.
    let scene = create_field(Grid::default(), 80, |cell| cell.x == 30 || cell.x == 52);
    assert_eq!(WalkMap::new(&scene).start(&scene), Some(make_place(29.5, 40.5)));
}

#[test]
fn the_start_avoids_the_water_of_a_wang_set() {
    for (lake, expected) in
        [(Rect::new(2, 2, 12, 11), (8.5, 13.5)), (Rect::new(0, 0, 16, 16), (8.5, 8.5))]
    {
        let mut scene = create_open_field();
        let water = add_art(&mut scene, 32, Traits::default());
        lake.points().for_each(|cell| set_tile(&mut scene, FLOOR_LAYER, cell, water));
        let tiles = vec![WangTile { tile: water.into(), terrains: [2; 8], probability: 1.0 }];
        let set = WangSet {
            terrains: vec!["Grass".into(), "Deep Water".into()],
            tiles,
            ..WangSet::default()
        };
        scene.tilesets.push(Tileset { wang_sets: vec![set], ..Tileset::default() });
        assert_eq!(WalkMap::new(&scene).start(&scene), Some(make_place(expected.0, expected.1)));
    }
}

#[test]
fn nearest_equals_an_exhaustive_search() {
    let mut rng = fastrand::Rng::with_seed(7);
    for grid in list_grids() {
        let mut scene = create_field(grid, 60, |_| rng.f32() < 0.97);
        add_blocking_shape(
            &mut scene,
            make_rectangle(grid.centre(ivec2(20, 20)), dvec2(20.2, 20.2)),
        );
        let walk_map = WalkMap::new(&scene);
        let open =
            Vec::from_iter(scene.map.bounds.points().filter(|&c| walk_map.floors(c).count() > 0));
        for _ in 0..50 {
            let position = grid.centre(sample_cell(&mut rng, 100) - 20);
            let expected =
                open.iter().map(|&cell| grid.centre(cell).distance(position)).reduce(f64::min);
            let actual =
                walk_map.nearest(position.into()).map(|place| place.position.distance(position));
            assert_eq!(actual, expected, "{grid:?} {position}");
        }
    }
}
