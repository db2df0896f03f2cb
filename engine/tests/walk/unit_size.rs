use isoframe::{PathEnd, PathOptions, Walker};

use super::*;

/// A wall along x = 4 with a gap of `gap_width` cells from y = 4.
fn create_gap(gap_width: i32) -> WalkMap {
    let gap = 4..4 + gap_width;
    WalkMap::new(&create_field(Grid::default(), 12, |cell| cell.x == 4 && !gap.contains(&cell.y)))
}

#[test]
fn a_unit_passes_only_gaps_of_its_size() {
    for (size, gap_width) in (1..=3).flat_map(|size| (1..=3).map(move |width| (size, width))) {
        let (walk_map, offset) = (create_gap(gap_width), f64::from(size) / 2.0);
        let (start, goal) = (make_place(offset, offset), make_place(8.0 + offset, offset));
        let mut walker = Walker::new(start);
        walker.size = size;
        let end = walker.go_to(&walk_map, goal, 1000);
        walker.update(&walk_map, DVec2::ZERO, 60.0);
        let fits = size as i32 <= gap_width;
        assert_eq!(
            (end == PathEnd::Reached, walker.place == goal),
            (fits, fits),
            "{size} {gap_width}"
        );
    }
}

#[test]
fn an_even_unit_at_the_map_edge_uses_the_anchor_that_fits() {
    let options = PathOptions { size: 2, cost: None };
    let (start, goal) = (make_place(0.5, 4.5), make_place(11.5, 4.5));
    assert_eq!(create_gap(1).path_with(start, goal, 1000, options).end, PathEnd::Unreachable);
    assert_eq!(
        create_gap(2).path_with(start, goal, 1000, options).places.last(),
        Some(&make_place(11.0, 5.0))
    );
}

#[test]
fn a_large_unit_is_blocked_by_other_units_but_not_by_itself() {
    let (mut walk_map, options) = (create_gap(2), PathOptions { size: 2, cost: None });
    let own_cells = Rect::new(0, 0, 2, 2).points().map(|cell| (cell.as_dvec2() + 0.5).into());
    for (other, expected) in [((9.5, 9.5), PathEnd::Reached), ((4.5, 5.5), PathEnd::Unreachable)] {
        walk_map.set_occupied(own_cells.clone().chain([make_place(other.0, other.1)]));
        assert_eq!(
            walk_map.path_with(make_place(1.0, 1.0), make_place(9.0, 1.0), 1000, options).end,
            expected
        );
    }
}

#[test]
fn a_large_unit_keeps_its_neighbourhood_open_on_every_grid() {
    let mut rng = fastrand::Rng::with_seed(9);
    for grid in list_grids() {
        let scene =
            create_field(grid, 24, |cell| rng.f32() < 0.02 && (cell - 12).abs().max_element() > 2);
        let walk_map = WalkMap::new(&scene);
        let places = walk_map.reach_with(
            grid.centre(ivec2(12, 12)).into(),
            12.0,
            PathOptions { size: 3, cost: None },
        );
        assert!(places.len() > 30);
        for cell in places.iter().map(|place| grid.cell_at(place.position)) {
            let mut covered = grid.neighbours(cell).chain(grid.corner_neighbours(cell));
            assert!(covered.all(|cell| walk_map.floors(cell).count() == 1), "{grid:?} {cell}");
        }
    }
}
