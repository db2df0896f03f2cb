//! Small scenes that describe huge areas. Rasterising any of them would exhaust memory or hang.

use isoframe::Triggers;

use super::*;

fn create_huge_map(grid: Grid) -> Scene {
    let mut scene = create_field(grid, 0, |_| false);
    scene.map.bounds = Rect::new(0, 0, 65_536, 65_536);
    scene
}

#[test]
fn a_huge_shape_blocks_its_area_and_the_start_is_outside_it() {
    let mut scene = create_huge_map(Grid::square(32, 32).unwrap());
    add_blocking_shape(&mut scene, make_rectangle(dvec2(2.0, 2.0), DVec2::splat(65_531.0)));
    let walk_map = WalkMap::new(&scene);
    assert_eq!([1, 2, 40_000, 65_533].map(|n| walk_map.floors(ivec2(n, n)).count()), [1, 0, 0, 1]);
    let start = walk_map.start(&scene).unwrap().position;
    assert_eq!(start.distance(DVec2::splat(32_768.5)), 32_765.0);
}

#[test]
fn a_search_among_thousands_of_huge_shapes_ends() {
    let mut scene = create_huge_map(Grid::default());
    for y in 0..4096 {
        add_blocking_shape(
            &mut scene,
            make_rectangle(dvec2(0.0, f64::from(16 * y)), dvec2(65_536.0, 16.0)),
        );
    }
    assert_eq!(WalkMap::new(&scene).start(&scene), None);
}

#[test]
fn boxes_beyond_the_footprint_limit_block_their_central_cell() {
    let mut scene = create_huge_map(Grid::default());
    let size = Traits { size_x: Some(256.0), size_y: Some(256.0), ..Traits::default() };
    let art = add_art(&mut scene, 96, size);
    let corners = Rect::new(1, 1, 100, 100).points().map(|point| point * 500);
    corners.clone().for_each(|corner| {
        _ = scene.map.add_object(ITEM_LAYER, Object::new(art, corner.as_dvec2()))
    });
    let walk_map = WalkMap::new(&scene);
    assert!(corners.into_iter().all(|corner| walk_map.floors(corner - 128).count() == 0));
}

#[test]
fn a_cell_with_too_many_distinct_items_is_blocked() {
    let mut scene = create_open_field();
    let art = add_art(&mut scene, 96, Traits { blocked: Some(false), ..Traits::default() });
    for z in 0..20_000 {
        let traits = Traits { size_z: Some(f64::from(z + 1)), ..Traits::default() };
        scene
            .map
            .add_object(ITEM_LAYER, Object { traits, ..Object::new(art, dvec2(3.0, 3.0)) })
            .unwrap();
    }
    assert_eq!(list_closed_cells(&scene), [(2, 2)]);
}

#[test]
fn items_beyond_the_range_of_cells_block_nothing() {
    for (grid, coordinate) in
        list_grids().into_iter().flat_map(|g| [-3e9, 3e9, 1e300, f64::NAN].map(|c| (g, c)))
    {
        let mut scene = create_field(grid, 4, |_| false);
        let tiles = add_varied_tiles(&mut scene);
        let mut walk_map = WalkMap::new(&scene);
        for position in [dvec2(coordinate, 100.0), DVec2::splat(coordinate) + 100.0] {
            tiles
                .iter()
                .for_each(|&art| _ = scene.map.add_object(ITEM_LAYER, Object::new(art, position)));
            add_blocking_shape(&mut scene, make_rectangle(position, DVec2::ONE));
            tiles
                .iter()
                .for_each(|&art| set_tile(&mut scene, ITEM_LAYER, position.as_ivec2(), art));
        }
        walk_map.update(&scene);
        assert!(walk_map.start(&scene).is_some());
        assert!(
            coordinate.is_nan() || list_closed_cells(&scene).is_empty(),
            "{grid:?} {coordinate}"
        );
    }
}

#[test]
fn a_trigger_with_many_vertices_reports_each_entry() {
    let mut scene = create_open_field();
    let teeth = (0..=100_000).map(|n| (1.0 + f64::from(n) / 1e4, f64::from(n % 2 * 4)));
    let mut comb = make_shape(Shape::Polygon, &Vec::from_iter(teeth));
    comb.properties.insert("on_enter".into(), Value::Text("comb".into()));
    scene.map.add_object(ITEM_LAYER, comb).unwrap();
    let entered = Triggers::at(make_place(0.5, 2.5)).follow(
        &scene,
        &WalkMap::new(&scene),
        &[make_place(12.5, 2.5)],
    );
    assert_eq!(entered.len(), 50_000);
}
