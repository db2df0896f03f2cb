//! Cells, positions and pixels.

use std::collections::HashSet;

use fastrand::Rng;
use isoframe::{Error, Grid, GridKind, IVec2, Rect, Stagger, dvec2, ivec2};

use crate::random::generate_grid;
use crate::support::{STAGGERS, get_seeds};

fn make_staggered(stagger: Stagger) -> Grid {
    Grid::new(GridKind::Staggered(stagger), 64, 32).unwrap()
}

fn cell_at(grid: &Grid, (x, y): (i32, i32)) -> (i32, i32) {
    grid.cell_at(grid.unproject(ivec2(x, y).as_dvec2() + 0.5)).into()
}

#[test]
fn pixels_give_their_cells_on_both_sides_of_zero() {
    let pixels = [
        (64, 0),
        (0, 0),
        (32, -16),
        (-64, -32),
        (96, 48),
        (66, 34),
        (126, 34),
        (66, 62),
        (126, 62),
    ];
    let cells = [(0, -1), (-1, -1), (0, -2), (-2, -3), (1, 2), (0, 1), (1, 1), (0, 3), (1, 3)];
    assert_eq!(pixels.map(|pixel| cell_at(&make_staggered(Stagger::OddRows), pixel)), cells);
    assert_eq!(
        [(16, 2), (0, -2)].map(|pixel| cell_at(&Grid::default(), pixel)),
        [(0, -1), (-1, -1)]
    );
}

#[test]
fn centres_are_distinct_and_lead_back_to_their_cells() {
    let random = get_seeds(60).map(|seed| generate_grid(&mut Rng::with_seed(seed)));
    for grid in random.chain(STAGGERS.map(make_staggered)) {
        let mut seen = HashSet::new();
        for cell in Rect::new(-8, -8, 17, 17).points().flat_map(|cell| [cell, cell + 1_000_000]) {
            let pixel = grid.project(grid.centre(cell));
            assert_eq!(grid.cell_at(grid.unproject(pixel)), cell, "{grid:?}");
            assert!(seen.insert(pixel.to_array().map(f64::to_bits)));
        }
    }
}

#[test]
fn neighbours_are_mutual() {
    for grid in get_seeds(60).map(|seed| generate_grid(&mut Rng::with_seed(seed))) {
        for cell in Rect::new(-3, -3, 6, 6).points() {
            assert!(
                grid.neighbours(cell).all(|other| grid.neighbours(other).any(|back| back == cell))
            );
        }
    }
}

#[test]
fn staggered_neighbours_are_in_the_rows_around() {
    let grid = make_staggered(Stagger::OddRows);
    let edges: HashSet<_> = grid.neighbours(ivec2(1, 2)).map(<(i32, i32)>::from).collect();
    assert_eq!(edges, [(0, 1), (1, 1), (0, 3), (1, 3)].into());
    let corners: HashSet<_> = grid.corner_neighbours(ivec2(1, 2)).map(<(i32, i32)>::from).collect();
    assert_eq!(corners, [(1, 0), (1, 4), (0, 2), (2, 2)].into());
}

#[test]
fn staggered_maps_measure_as_in_tiled() {
    let sizes = STAGGERS
        .map(|stagger| make_staggered(stagger).pixel_bounds(Rect::new(0, 0, 10, 20)).size());
    assert_eq!(sizes, [ivec2(672, 336), ivec2(672, 336), ivec2(352, 656), ivec2(352, 656)]);
    let grid = make_staggered(Stagger::OddRows);
    let [top, below] = [IVec2::ZERO, ivec2(0, 2)].map(|cell| grid.project(grid.centre(cell)));
    assert_eq!(below - top, dvec2(0.0, 32.0));
}

#[test]
fn odd_tile_sizes_do_not_drift() {
    assert_eq!(Grid::diamond(29, 29).unwrap().project(dvec2(99.0, 0.0)), dvec2(1435.5, 1435.5));
    assert_eq!(Grid::diamond(0, 32), Err(Error::TileSize { width: 0, height: 32, least: 1 }));
}
