use isoframe::{Fog, Sight};

use super::*;

#[test]
fn walls_occlude_and_low_obstacles_do_not() {
    let mut scene = create_field(Grid::default(), 16, |cell| cell == ivec2(5, 1));
    let fence = add_art(&mut scene, 96, Traits { size_z: Some(20.0), ..Traits::default() });
    set_tile(&mut scene, ITEM_LAYER, (5, 3), fence);
    let walk_map = WalkMap::new(&scene);
    assert!(!walk_map.sees(make_place(1.5, 1.5), make_place(9.5, 1.5)));
    assert!(walk_map.sees(make_place(1.5, 1.5), make_place(5.5, 1.5)));
    assert!(walk_map.sees(make_place(1.5, 3.5), make_place(9.5, 3.5)));
}

#[test]
fn the_property_opaque_overrides_height() {
    for (height, opaque) in [(96.0, false), (4.0, true)] {
        let mut scene = create_open_field();
        let obstacle =
            add_art(&mut scene, 96, Traits { size_z: Some(height), ..Traits::default() });
        let property = ("opaque".into(), Value::Bool(opaque));
        scene.art.update(obstacle, |info| info.properties.extend([property])).unwrap();
        set_tile(&mut scene, ITEM_LAYER, (5, 1), obstacle);
        let walk_map = WalkMap::new(&scene);
        assert_eq!(walk_map.blocks_sight(make_place(5.5, 1.5)), opaque);
        assert_eq!(walk_map.sees(make_place(1.5, 1.5), make_place(9.5, 1.5)), !opaque);
    }
}

#[test]
fn sight_passes_under_a_bridge_but_not_through_its_pier() {
    let walk_map = WalkMap::new(&create_bridge());
    assert!(walk_map.sees(make_place(7.5, 2.5), make_place(7.5, 8.5)));
    assert!(!walk_map.sees(make_place(5.5, 2.5), make_place(5.5, 8.5)));
}

#[test]
fn sight_does_not_pass_where_walls_meet_at_a_corner() {
    let walk_map = WalkMap::new(&create_field(Grid::default(), 16, |cell| cell.x + cell.y == 15));
    assert!(!walk_map.sees(make_place(5.5, 5.5), make_place(10.5, 10.5)));
}

#[test]
fn sight_is_symmetric_and_agrees_with_a_finely_sampled_line() {
    let mut rng = fastrand::Rng::with_seed(4);
    for grid in list_grids().into_iter().take(6) {
        let scene = create_field(grid, 12, |_| rng.f32() < 0.1);
        let walk_map = WalkMap::new(&scene);
        for _ in 0..200 {
            let ends = [0; 2].map(|_| sample_cell(&mut rng, 12));
            let [a, b] = ends.map(|cell| grid.centre(cell) + dvec2(rng.f64(), rng.f64()) - 0.5);
            let cells = (0..20_000).map(|n| grid.cell_at(a.lerp(b, f64::from(n) / 2e4)));
            let clear = cells
                .filter(|c| !ends.contains(c))
                .all(|c| scene.map.tile(ITEM_LAYER, c).is_none());
            let seen = [walk_map.sees(a.into(), b.into()), walk_map.sees(b.into(), a.into())];
            assert_eq!(seen, [clear; 2], "{grid:?} {a} {b}");
        }
    }
}

#[test]
fn a_room_shows_all_its_walls_and_nothing_beyond_them() {
    for grid in list_grids() {
        let middle = grid.centre(ivec2(16, 16));
        let outside = |cell| (grid.centre(cell) - middle).abs().max_element() > 3.1;
        let mut scene = create_field(grid, 32, outside);
        let walk_map = WalkMap::new(&scene);
        scene.fog.fill(Fog::HIDDEN);
        Sight::new(12.0).look(&walk_map, middle.into(), &mut scene.fog);
        for cell in scene.map.bounds.points() {
            let around = grid.neighbours(cell).chain(grid.corner_neighbours(cell));
            let expected = if around.chain([cell]).all(outside) { Fog::HIDDEN } else { Fog::CLEAR };
            assert_eq!(scene.fog.get(cell), expected, "{grid:?} {cell}");
        }
    }
}

#[test]
fn the_field_of_view_equals_a_line_of_sight_to_each_cell() {
    let mut rng = fastrand::Rng::with_seed(6);
    for (grid, density) in
        list_grids().into_iter().flat_map(|grid| [0.0, 0.01, 0.1].map(|d| (grid, d)))
    {
        let mut scene = create_field(grid, 80, |_| rng.f32() < density);
        let slabs = [(0.0, 16.0), (0.0, 40.0), (0.0, 90.0), (56.0, 64.0)]
            .map(|(z, top)| add_slab(&mut scene, z, top));
        for _ in 0..150 {
            set_tile(&mut scene, ITEM_LAYER, sample_cell(&mut rng, 80), slabs[rng.usize(..4)]);
        }
        set_tile(&mut scene, ITEM_LAYER, (40, 40), slabs[rng.usize(..4)]);
        let walk_map = WalkMap::new(&scene);
        let from = walk_map.nearest(grid.centre(ivec2(40, 40)).into()).unwrap();
        scene.fog.fill(Fog::HIDDEN);
        Sight::new(30.0).look(&walk_map, from, &mut scene.fog);
        for cell in scene.map.bounds.points() {
            let position = grid.centre(cell);
            let Some(z) = walk_map.floors(cell).min_by_key(|z| (z - from.z).abs() as i32) else {
                continue;
            };
            if !walk_map.blocks_sight(Place { position, ..from }) {
                let expected = position.distance(from.position) <= 30.0
                    && walk_map.sees(from, Place { position, z });
                assert_eq!(scene.fog.get(cell) != Fog::HIDDEN, expected, "{grid:?} {cell}");
            }
        }
    }
}
