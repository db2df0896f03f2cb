use isoframe::{Facing, Walker};

use super::*;

/// The keys that lead along the x axis of a diamond grid.
const ALONG_X: DVec2 = DVec2::ONE;

#[test]
fn the_keys_lead_in_eight_directions_on_every_grid() {
    for grid in list_grids() {
        let walk_map = WalkMap::new(&Scene::new(grid));
        let keys = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
        for (facing, keys) in Facing::ALL.into_iter().zip(keys.map(IVec2::from)) {
            let mut walker = Walker::new(make_place(0.5, 0.5));
            walker.update(&walk_map, keys.as_dvec2(), 1.0);
            let on_screen = grid.project(walker.place.position) - grid.project(dvec2(0.5, 0.5));
            assert_eq!((walker.facing, on_screen.round().as_ivec2().signum()), (facing, keys));
            assert!((walker.place.position.distance(dvec2(0.5, 0.5)) - 4.0).abs() < 1e-9);
        }
    }
}

#[test]
fn a_wall_stops_a_perpendicular_move_and_deflects_an_oblique_one() {
    let walk_map = WalkMap::new(&create_field(Grid::default(), 16, |cell| cell.x == 5));
    let head_on = walk_map.slide(make_place(2.5, 2.5), dvec2(9.0, 0.0));
    assert!(head_on.position.abs_diff_eq(dvec2(4.75, 2.5), 1e-9));
    let slanted = walk_map.slide(make_place(2.5, 2.5), dvec2(9.0, 9.0));
    assert!(slanted.position.abs_diff_eq(dvec2(4.75, 11.5), 1e-9));
}

#[test]
fn no_move_passes_between_walls_that_meet_at_a_corner() {
    let walk_map = WalkMap::new(&create_field(Grid::default(), 16, |cell| cell.x + cell.y == 15));
    assert_eq!(
        walk_map.slide(make_place(5.5, 5.5), dvec2(9.0, 9.0)).position.floor(),
        dvec2(7.0, 7.0)
    );
}

#[test]
fn a_walker_goes_over_a_bridge_and_under_it_but_not_off_it() {
    let walk_map = WalkMap::new(&create_bridge());
    let over = walk_map.slide(make_place(0.5, 5.5), dvec2(7.0, 0.0));
    assert_eq!((over.position, over.z), (dvec2(7.5, 5.5), 64.0));
    assert_eq!(walk_map.slide(make_place(7.5, 2.5), dvec2(0.0, 6.0)), make_place(7.5, 8.5));
    assert_eq!(walk_map.slide(over, dvec2(0.0, 6.0)).z, 64.0);
    assert_eq!(walk_map.slide(make_place(4.5, 2.5), dvec2(0.0, 6.0)), make_place(4.5, 4.75));
}

#[test]
fn an_occupied_cell_can_be_left_but_not_entered() {
    let mut walk_map = WalkMap::new(&create_bridge());
    walk_map.set_occupied([make_place(7.5, 5.5)]);
    assert_eq!(walk_map.slide(make_place(7.5, 2.5), dvec2(0.0, 6.0)), make_place(7.5, 4.75));
    assert_eq!(walk_map.slide(make_place(7.5, 5.5), dvec2(0.0, 3.0)), make_place(7.5, 8.5));
    assert_eq!(walk_map.slide(make_place(0.5, 5.5), dvec2(8.0, 0.0)).position, dvec2(8.5, 5.5));
}

#[test]
fn the_frame_rate_does_not_change_where_a_walker_gets_to() {
    let walk_map =
        WalkMap::new(&create_field(Grid::default(), 16, |cell| cell.x == 5 && cell.y < 9));
    for keys in [DVec2::ZERO, DVec2::Y] {
        let ends = [1, 7, 60, 1000].map(|rate| {
            let mut walker = Walker::new(make_place(2.5, 2.5));
            walker.go_to(&walk_map, make_place(12.5, 2.5), 1000);
            (0..2 * rate).for_each(|_| walker.update(&walk_map, keys, 1.0 / f64::from(rate)));
            walker.place.position
        });
        assert!(ends.iter().all(|end| end.abs_diff_eq(ends[0], 1e-6)), "{ends:?}");
    }
}

#[test]
fn stepping_frames_alternate_and_end_at_a_wall() {
    let walk_map = WalkMap::new(&create_field(Grid::default(), 16, |cell| cell.x == 3));
    let mut walker = Walker::new(make_place(1.0, 1.5));
    let frames = [0; 5].map(|_| {
        walker.update(&walk_map, ALONG_X, 0.11);
        walker.stepping_frame(2)
    });
    assert_eq!(frames, [Some(0), Some(1), Some(0), Some(1), None]);
}

#[test]
fn no_walk_ends_in_a_wall_or_exceeds_its_speed() {
    let mut rng = fastrand::Rng::with_seed(2);
    for grid in list_grids() {
        let scene = create_field(grid, 24, |_| rng.f32() < 0.25);
        let walk_map = WalkMap::new(&scene);
        let mut walker = Walker::new(walk_map.start(&scene).unwrap());
        for _ in 0..1500 {
            let (before, seconds) = (walker.place.position, rng.f64().powi(3));
            walker.update(&walk_map, DVec2::from_angle(rng.f64() * 7.0), seconds);
            assert!(walker.place.position.distance(before) <= 4.0 * seconds + 1e-9);
            let mut cells = walker.trail().iter().map(|place| grid.cell_at(place.position));
            assert!(cells.all(|cell| walk_map.floors(cell).count() == 1));
        }
    }
}

#[test]
fn out_of_range_inputs_do_not_cross_a_wall() {
    let walk_map = WalkMap::new(&create_open_field());
    for value in [f64::NAN, f64::INFINITY, -f64::INFINITY, 1e300, -1.0] {
        let mut walker = Walker::new(make_place(1.5, 1.5));
        walker.update(&walk_map, ALONG_X, value);
        walker.update(&walk_map, dvec2(value, 0.0), 1.0);
        walker.go_to(&walk_map, Place { position: DVec2::splat(value), z: value }, 100);
        walker.update(&walk_map, DVec2::ZERO, 1.0);
        let end = walk_map.slide(walker.place, DVec2::splat(value)).position;
        assert!(end.min_element() > 0.0 && end.max_element() < 16.0);
    }
}
