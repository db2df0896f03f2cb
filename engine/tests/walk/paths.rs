use std::collections::HashMap;

use isoframe::{PathEnd, Walker};

use super::*;

/// The distance to every cell that can be reached, by relaxing edges until nothing changes.
fn compute_distances(grid: Grid, walk_map: &WalkMap, start: IVec2) -> HashMap<IVec2, f64> {
    let open = |cell| walk_map.floors(cell).count() > 0;
    let (mut known, mut pending) = (HashMap::from([(start, 0.0)]), vec![start]);
    while !pending.is_empty() {
        let cell = pending.remove(0);
        let flanks = |corner| {
            grid.neighbours(corner).filter(|&c| grid.neighbours(cell).any(|n| n == c)).all(open)
        };
        let corners = grid.corner_neighbours(cell).filter(|&corner| flanks(corner));
        for next in grid.neighbours(cell).chain(corners).filter(|&next| open(next)) {
            let length = known[&cell] + grid.centre(cell).distance(grid.centre(next));
            if known.get(&next).is_none_or(|&old| length < old - 1e-9) {
                known.insert(next, length);
                pending.push(next);
            }
        }
    }
    known
}

#[test]
fn paths_are_the_shortest_and_walkers_reach_their_ends() {
    let mut rng = fastrand::Rng::with_seed(3);
    for grid in list_grids() {
        let scene = create_field(grid, 20, |_| rng.f32() < 0.3);
        let walk_map = WalkMap::new(&scene);
        let start = walk_map.start(&scene).unwrap();
        let shortest = compute_distances(grid, &walk_map, grid.cell_at(start.position));
        for cell in scene.map.bounds.points() {
            let goal = grid.centre(cell).into();
            let path = walk_map.path(start, goal, usize::MAX);
            let Some(best) = shortest.get(&cell) else {
                assert_eq!(path.end, PathEnd::Unreachable);
                continue;
            };
            let segments = [start].into_iter().chain(path.places.clone()).zip(&path.places);
            let length: f64 = segments.map(|(a, b)| a.position.distance(b.position)).sum();
            assert!(
                path.end == PathEnd::Reached && (length - best).abs() < 0.03,
                "{grid:?} {cell}"
            );
            let mut walker = Walker::new(start);
            walker.go_to(&walk_map, goal, usize::MAX);
            walker.update(&walk_map, DVec2::ZERO, best / 4.0 + 0.1);
            assert_eq!(walker.place, goal, "{grid:?}");
        }
    }
}

#[test]
fn a_path_climbs_from_under_a_bridge_to_its_deck() {
    let deck = Place { z: 64.0, ..make_place(8.5, 5.5) };
    let path = WalkMap::new(&create_bridge()).path(make_place(8.5, 5.5), deck, 1000);
    let mut heights: Vec<f64> = path.places.iter().map(|place| place.z).collect();
    heights.dedup();
    assert_eq!((heights, path.places.last()), (vec![0.0, 16.0, 32.0, 48.0, 64.0], Some(&deck)));
}

#[test]
fn an_unreachable_goal_ends_the_search_early_at_the_nearest_cell() {
    let mut scene = Scene::default();
    let ring =
        Rect::new(48, -2, 5, 5).points().filter(|c| (c - ivec2(50, 0)).abs().max_element() == 2);
    ring.for_each(|cell| scene.map.set_blocked(cell, Some(true)));
    for goal in [make_place(50.5, 0.5), make_place(48.5, 0.5)] {
        let path = WalkMap::new(&scene).path(make_place(0.5, 0.5), goal, usize::MAX);
        assert_eq!(
            (path.end, path.places.last()),
            (PathEnd::Unreachable, Some(&make_place(47.5, 0.5)))
        );
        assert!(path.searched < 2000);
    }
}

#[test]
fn a_search_respects_its_budget() {
    let path =
        WalkMap::new(&Scene::default()).path(make_place(0.5, 0.5), make_place(900.5, 0.5), 100);
    assert_eq!((path.end, path.searched, path.places.len()), (PathEnd::OverBudget, 100, 99));
}

#[test]
fn a_path_goes_round_an_occupied_cell() {
    let mut walk_map = WalkMap::new(&create_open_field());
    walk_map.set_occupied([make_place(1.5, 1.5), make_place(3.5, 1.5)]);
    let path = walk_map.path(make_place(1.5, 1.5), make_place(5.5, 1.5), 1000);
    assert!(path.end == PathEnd::Reached && !path.places.contains(&make_place(3.5, 1.5)));
}

#[test]
fn a_reach_contains_exactly_the_cells_in_range() {
    let mut rng = fastrand::Rng::with_seed(4);
    for grid in list_grids() {
        let scene = create_field(grid, 20, |_| rng.f32() < 0.2);
        let walk_map = WalkMap::new(&scene);
        let start = walk_map.start(&scene).unwrap();
        let reach = walk_map.reach(start, 4.5);
        for (cell, length) in compute_distances(grid, &walk_map, grid.cell_at(start.position)) {
            let count = reach.iter().filter(|place| grid.cell_at(place.position) == cell).count();
            let on_the_border = (length - 4.5).abs() < 0.01;
            assert!(on_the_border || count == usize::from(length < 4.5), "{grid:?} {cell}");
        }
        assert_eq!(walk_map.reach(start, f64::NAN), reach[..1]);
    }
}
