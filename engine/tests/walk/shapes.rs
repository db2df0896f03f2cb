use isoframe::{Flip, PathEnd, Tile, Walker};

use super::*;

/// The outline of a whole cell in a tile of 64x32.
const DIAMOND: [(f64, f64); 4] = [(0.0, 16.0), (32.0, 0.0), (64.0, 16.0), (32.0, 32.0)];

fn search_across(scene: &Scene) -> PathEnd {
    WalkMap::new(scene).path(make_place(0.5, 4.5), make_place(8.5, 4.5), 1000).end
}

#[test]
fn thin_rectangles_and_polylines_block() {
    let polyline = make_shape(Shape::Polyline, &[(4.0, 0.0), (4.0, 16.0)]);
    for (shape, edge) in
        [(make_rectangle(dvec2(3.75, 0.0), dvec2(0.5, 16.0)), 3.75), (polyline, 4.0)]
    {
        let mut scene = create_open_field();
        let layer = scene.map.add_layer(Layer::new("collision"));
        scene.map.add_object(layer, shape).unwrap();
        assert_eq!(
            (search_across(&scene), list_closed_cells(&scene)),
            (PathEnd::Unreachable, vec![])
        );
        let end = WalkMap::new(&scene).slide(make_place(0.5, 4.5), dvec2(8.0, 2.0));
        assert!(end.position.abs_diff_eq(dvec2(edge - 0.125, 6.5), 1e-9), "{end:?}");
    }
}

#[test]
fn a_walker_slides_along_an_oblique_edge() {
    let mut scene = create_open_field();
    add_blocking_shape(
        &mut scene,
        make_shape(Shape::Polygon, &[(0.0, 2.0), (16.0, 10.0), (0.0, 10.0)]),
    );
    let end = WalkMap::new(&scene).slide(make_place(2.0, 2.0), dvec2(0.0, 12.0)).position;
    let distance = (end - dvec2(0.0, 2.0)).perp_dot(dvec2(2.0, 1.0).normalize());
    assert!((distance - 0.125).abs() < 1e-9 && end.x > 6.0, "{end}");
}

#[test]
fn a_route_starts_on_the_walkers_side_of_a_thin_wall() {
    let mut scene = create_open_field();
    add_blocking_shape(&mut scene, make_shape(Shape::Polyline, &[(4.3, 0.0), (4.3, 9.0)]));
    let (walk_map, goal) = (WalkMap::new(&scene), make_place(6.5, 2.5));
    let mut walker = Walker::new(make_place(4.1, 2.5));
    assert_eq!(walker.go_to(&walk_map, goal, 1000), PathEnd::Reached);
    walker.update(&walk_map, DVec2::ZERO, 60.0);
    assert!(walker.place == goal && walker.trail().iter().any(|place| place.position.y > 9.0));
}

#[test]
fn tile_shapes_block_unless_the_whole_floor_has_them_or_a_bridge_opens_them() {
    let mut scene = create_open_field();
    let water = add_shaped_tile(&mut scene, 32, make_shape(Shape::Polygon, &DIAMOND));
    (0..16).for_each(|y| set_tile(&mut scene, FLOOR_LAYER, (4, y), water));
    assert_eq!(list_closed_cells(&scene), Vec::from_iter((0..16).map(|y| (4, y))));
    assert_eq!(search_across(&scene), PathEnd::Unreachable);

    let planks = add_art(&mut scene, 32, Traits { blocked: Some(false), ..Traits::default() });
    set_tile(&mut scene, ITEM_LAYER, (4, 9), planks);
    assert_eq!(search_across(&scene), PathEnd::Reached);

    scene.map.layers_mut()[FLOOR_LAYER] = Layer::new("floor");
    scene.map.bounds.points().for_each(|cell| set_tile(&mut scene, FLOOR_LAYER, cell, water));
    assert_eq!(list_closed_cells(&scene), []);
}

#[test]
fn a_standing_tile_blocks_only_its_shape_which_follows_flips_and_objects() {
    let mut scene = create_open_field();
    // The upper left edge of the cell, which lies along y.
    let fence =
        add_shaped_tile(&mut scene, 96, make_shape(Shape::Polyline, &[(0.0, 80.0), (32.0, 64.0)]));
    let flipped = Tile { art: fence, flip: Flip { horizontal: true, ..Flip::default() } };
    set_tile(&mut scene, ITEM_LAYER, (4, 4), fence);
    scene.map.set_tile(ITEM_LAYER, ivec2(8, 8), Some(flipped)).unwrap();
    scene.map.add_object(ITEM_LAYER, Object::new(fence, dvec2(13.0, 13.0))).unwrap();
    let walk_map = WalkMap::new(&scene);
    for (centre, normal) in [(4.5, DVec2::X), (8.5, DVec2::Y), (12.5, DVec2::X)] {
        let start = DVec2::splat(centre);
        assert!(
            walk_map
                .slide(start.into(), -normal)
                .position
                .abs_diff_eq(start - normal * 0.375, 1e-9)
        );
        assert!(walk_map.is_clear((start - normal.perp()).into(), (start + normal.perp()).into()));
    }
}

#[test]
fn tile_shapes_on_an_isometric_tileset_grid_are_in_its_coordinates() {
    let mut scene = create_open_field();
    let wall = add_shaped_tile(&mut scene, 96, make_rectangle(DVec2::ZERO, dvec2(64.0, 32.0)));
    scene.tilesets[0].grid = Some(Grid::default());
    set_tile(&mut scene, ITEM_LAYER, (4, 4), wall);
    assert_eq!(list_closed_cells(&scene), [(4, 4), (5, 4)]);
}

#[test]
fn an_override_opens_a_cell_inside_a_shape() {
    let mut scene = create_open_field();
    add_blocking_shape(&mut scene, make_rectangle(dvec2(3.8, 0.0), dvec2(1.4, 16.0)));
    scene.map.set_blocked(ivec2(4, 4), Some(false));
    assert_eq!(search_across(&scene), PathEnd::Reached);
    assert!(WalkMap::new(&scene).is_clear(make_place(0.5, 4.5), make_place(8.5, 4.5)));
}

#[test]
fn no_walk_enters_a_shape_and_every_path_can_be_walked() {
    let mut rng = fastrand::Rng::with_seed(5);
    for grid in list_grids() {
        let mut scene = create_field(grid, 20, |_| rng.f32() < 0.05);
        for _ in 0..25 {
            let vertices = [(); 3].map(|()| (3.0 * rng.f64(), 3.0 * rng.f64()));
            let position = grid.centre(sample_cell(&mut rng, 20));
            add_blocking_shape(
                &mut scene,
                Object { position, ..make_shape(Shape::Polygon, &vertices) },
            );
        }
        let walk_map = WalkMap::new(&scene);
        let start = walk_map.start(&scene).unwrap();
        let mut walker = Walker::new(start);
        for _ in 0..200 {
            walker.update(&walk_map, DVec2::from_angle(rng.f64() * 7.0), rng.f64());
            let is_inside =
                |place: &Place| scene.map.objects().any(|shape| shape.contains(place.position));
            assert!(!walker.trail().iter().any(is_inside), "{grid:?}");
        }
        for goal in walk_map.reach(start, 8.0) {
            let mut walker = Walker::new(start);
            walker.go_to(&walk_map, goal, 1000);
            walker.update(&walk_map, DVec2::ZERO, 60.0);
            assert_eq!(walker.place, goal, "{grid:?}");
        }
    }
}
