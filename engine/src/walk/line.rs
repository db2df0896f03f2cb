//! Grid traversal by a digital differential analyser (DDA).

use glam::{DVec2, IVec2};

use crate::geometry::Grid;

/// The maximum length in cells of a line or a move. The remainder is skipped.
pub(super) const MAX_LINE_LENGTH: f64 = 4096.0;
/// Hexagons do not lie on the lattice, so a line is sampled among them.
const HEXAGON_SAMPLES_PER_CELL: f64 = 16.0;

/// The cells that a line enters, in order, each with a line parameter from 0 to 1 inside it.
/// A line through the exact corner of a cell does not enter it.
pub(super) fn traverse_cells(
    grid: Grid,
    from: DVec2,
    to: DVec2,
) -> impl Iterator<Item = (IVec2, f64)> {
    let direction = to - from;
    let pitch = if grid.is_hexagonal() {
        (direction.abs() * HEXAGON_SAMPLES_PER_CELL).recip()
    } else {
        direction.abs().recip()
    };
    // For each axis, the line parameter of the next border.
    let to_border =
        DVec2::select(direction.cmpgt(DVec2::ZERO), from.floor() + 1.0 - from, from - from.floor());
    let mut next = DVec2::select(pitch.is_finite_mask(), to_border * pitch, DVec2::INFINITY);
    let mut previous_cell = grid.cell_at(from);
    let midpoints = std::iter::from_fn(move || {
        let entry = Some(next.min_element()).filter(|&entry| entry <= 1.0)?;
        next = DVec2::select(next.cmple(DVec2::splat(entry + 1e-12)), next + pitch, next);
        Some(entry.midpoint(next.min_element().min(1.0)))
    });
    let points = midpoints
        .take((2.0 * MAX_LINE_LENGTH * HEXAGON_SAMPLES_PER_CELL) as usize)
        .map(move |t| (from + direction * t, t));
    let cells = points.chain([(to, 1.0)]).map(move |(point, t)| (grid.cell_at(point), t));
    cells.filter(move |&(cell, _)| std::mem::replace(&mut previous_cell, cell) != cell)
}
