use std::cell::Cell;

use isoframe::{Path, PathEnd, PathOptions, Walker};

use super::*;

/// A field with cost 10 from (2, 4) to (6, 4).
fn create_swamp() -> Scene {
    let mut scene = create_field(Grid::default(), 9, |_| false);
    let swamp = add_cost_tile(&mut scene, 10.0);
    (2..=6).for_each(|x| set_tile(&mut scene, FLOOR_LAYER, (x, 4), swamp));
    scene
}

fn is_in_swamp(place: &Place) -> bool {
    Rect::new(2, 4, 5, 1).contains(place.position.floor().as_ivec2())
}

#[test]
fn paths_and_walkers_avoid_expensive_tiles() {
    let (walk_map, start, goal) =
        (WalkMap::new(&create_swamp()), make_place(0.5, 4.5), make_place(8.5, 4.5));
    let path = walk_map.path(start, goal, 1000);
    assert!(path.end == PathEnd::Reached && !path.places.iter().any(is_in_swamp));
    let mut walker = Walker::new(start);
    walker.go_to(&walk_map, goal, 1000);
    walker.update(&walk_map, DVec2::ZERO, 60.0);
    assert!(walker.place == goal && !walker.trail().iter().any(is_in_swamp));
}

#[test]
fn reach_charges_the_cost_of_each_entered_cell() {
    let walk_map = WalkMap::new(&create_swamp());
    let count_swamp = |length| {
        walk_map.reach(make_place(1.5, 4.5), length).into_iter().filter(is_in_swamp).count()
    };
    assert_eq!([9.9, 10.0].map(count_swamp), [0, 1]);
}

#[test]
fn a_cost_function_replaces_costs_and_forbids_steps() {
    let (walk_map, start, goal) =
        (WalkMap::new(&create_swamp()), make_place(0.5, 4.5), make_place(8.5, 4.5));
    let flying = PathOptions { cost: Some(&|_, _, _| 1.0), ..PathOptions::default() };
    assert_eq!(
        walk_map
            .path_with(start, goal, 1000, flying)
            .places
            .into_iter()
            .filter(is_in_swamp)
            .count(),
        5
    );

    let stay_left = |_, to: Place, cost| if to.position.x > 2.0 { f64::INFINITY } else { cost };
    let options = PathOptions { cost: Some(&stay_left), ..PathOptions::default() };
    assert_eq!(walk_map.path_with(start, goal, 1000, options).end, PathEnd::Unreachable);
    assert_eq!(walk_map.reach_with(start, 100.0, options).len(), 18);
}

#[test]
fn a_route_from_the_caller_takes_no_shortcut() {
    let (walk_map, start, goal) =
        (WalkMap::new(&create_open_field()), make_place(0.5, 4.5), make_place(8.5, 4.5));
    let avoid = |_, to: Place, cost| if is_in_swamp(&to) { 50.0 } else { cost };
    let path = walk_map.path_with(start, goal, 1000, PathOptions { cost: Some(&avoid), size: 1 });
    let mut walker = Walker::new(start);
    walker.set_route(&walk_map, path.places);
    walker.update(&walk_map, DVec2::ZERO, 60.0);
    assert!(walker.place == goal && !walker.trail().iter().any(is_in_swamp));
}

/// Panics unless the step is an edge of the graph, all of which a cost function is called for.
fn get_step_cost(walk_map: &WalkMap, from: Place, to: Place) -> f64 {
    let step_cost = Cell::new(None);
    let record_cost = |_, next: Place, cost: f64| {
        step_cost.update(|known| known.or((next == to).then_some(cost)));
        cost
    };
    walk_map.reach_with(from, 0.0, PathOptions { cost: Some(&record_cost), size: 1 });
    step_cost.get().unwrap() * (from.position.distance(to.position) * 1000.0).floor()
}

/// A cost function disables jump point search.
#[test]
fn jump_point_search_equals_plain_search_across_edits() {
    let mut rng = fastrand::Rng::with_seed(11);
    let mut jump_search_count = 0;
    for (grid, density) in
        list_grids().into_iter().take(6).zip([0.0, 0.01, 0.05, 0.15, 0.25, 0.002])
    {
        let mut scene =
            create_field(grid, 140, |cell| rng.f32() < density || cell.x == 70 && cell.y % 60 > 3);
        let tiles = add_varied_tiles(&mut scene);
        let mut walk_map = WalkMap::new(&scene);
        for _ in 0..16 {
            (0..12).for_each(|_| apply_random_edit(&mut scene, &tiles, &mut rng));
            walk_map.update(&scene);
            let mut sample_place =
                || walk_map.nearest(grid.centre(sample_cell(&mut rng, 140)).into()).unwrap();
            let (start, goal, occupied) =
                (sample_place(), sample_place(), [(); 40].map(|()| sample_place()));
            walk_map.set_occupied(occupied.into_iter().chain([start]));

            let options = PathOptions { cost: Some(&|_, _, cost| cost), size: 1 };
            let expected = walk_map.path_with(start, goal, usize::MAX, options);
            let actual = walk_map.path(start, goal, usize::MAX);
            assert_eq!(actual.end, expected.end, "{grid:?} {start:?} {goal:?}");
            if actual.end != PathEnd::Reached {
                continue;
            }
            let get_total_cost = |path: &Path| -> f64 {
                let steps = [start].into_iter().chain(path.places.clone()).zip(&path.places);
                steps.map(|(from, &to)| get_step_cost(&walk_map, from, to)).sum()
            };
            assert_eq!(
                get_total_cost(&actual),
                get_total_cost(&expected),
                "{grid:?} {start:?} {goal:?}"
            );
            let mut walker = Walker::new(start);
            walker.set_route(&walk_map, actual.places);
            walker.update(&walk_map, DVec2::ZERO, 1000.0);
            assert_eq!(walker.place, goal, "{grid:?} {start:?}");
            jump_search_count += usize::from(actual.searched != expected.searched);
        }
    }
    assert!(jump_search_count > 50, "{jump_search_count}");
}

#[test]
fn a_long_detour_needs_a_small_budget() {
    let mut scene = Scene::default();
    scene.map.bounds = Rect::new(0, 0, 1024, 1024);
    (0..1020).for_each(|y| scene.map.set_blocked(ivec2(512, y), Some(true)));
    let path = WalkMap::new(&scene).path(make_place(10.5, 10.5), make_place(1000.5, 10.5), 70_000);
    assert_eq!((path.end, path.places.len()), (PathEnd::Reached, 2022));
}
