//! Recognises a block or a ramp from the outline of a tile.
//!
//! The lower outline of a solid that fills a diamond cell is the V of the cell's two near edges.
//! Its upper outline gives the heights of the left, far and right corners.

use super::silhouette::Silhouette;
use crate::scene::inferred_geometry::Block;

/// The columns in which the outline is sampled.
const COLUMNS: [f64; 7] = [-0.84, -0.56, -0.28, 0.0, 0.28, 0.56, 0.84];
/// Columns outside the cell, in which a block has no pixels.
const OUTER_COLUMNS: [f64; 2] = [-1.25, 1.25];

/// The solid that a tile shows, with heights relative to the plane of its cell. A ramp or a flight
/// of stairs becomes a block of its mean height.
pub(super) fn recognise_block(silhouette: Silhouette) -> Option<Block> {
    let silhouette = silhouette.recentred();
    let (cell_height, tolerance) = (silhouette.cell_height, silhouette.tolerance());
    let (mut bases, mut tops) = ([0.0; COLUMNS.len()], [0.0; COLUMNS.len()]);
    for (index, column) in COLUMNS.into_iter().enumerate() {
        let (bottom, top) = (silhouette.find_bottom(column)?, silhouette.find_top(column)?);
        silhouette.is_solid(column, bottom, top).then_some(())?;
        let edge = (1.0 - column.abs()) * cell_height / 2.0;
        (bases[index], tops[index]) = (bottom + edge, top - edge);
    }
    let is_wider = OUTER_COLUMNS.iter().any(|&column| silhouette.find_bottom(column).is_some());
    let base = get_constant(&bases, tolerance).filter(|_| !is_wider)?;
    let top = get_constant(&tops, tolerance).or_else(|| fit_ramp(&tops, base, cell_height))?;
    let [base, top] = [base, top].map(|height| snap_height(height, cell_height / 4.0, tolerance));
    (top >= base).then_some(Block { base, top })
}

/// The median of `values`, if all are within `tolerance` of it.
fn get_constant(values: &[f64; COLUMNS.len()], tolerance: f64) -> Option<f64> {
    let mut sorted = *values;
    sorted.sort_by(f64::total_cmp);
    let median = sorted[sorted.len() / 2];
    sorted.iter().all(|value| (value - median).abs() <= tolerance).then_some(median)
}

/// The mean height of a ramp that rises from `base` along one axis of the grid, if `tops` fit one.
fn fit_ramp(tops: &[f64; COLUMNS.len()], base: f64, cell_height: f64) -> Option<f64> {
    // The tolerance admits the steps of stairs.
    let tolerance = cell_height / 4.0;
    let is_left_higher = tops[0] > tops[COLUMNS.len() - 1];
    [1.0, 0.5].into_iter().map(|fraction| fraction * cell_height).find_map(|rise| {
        // The far corner is high if the ramp rises away from the viewer.
        let fits = |is_far_high: bool| {
            COLUMNS.iter().zip(tops).all(|(column, top)| {
                let towards_high = if is_left_higher { -column } else { *column };
                let fraction =
                    if is_far_high { 1.0 + towards_high.min(0.0) } else { towards_high.max(0.0) };
                (base + rise * fraction - top).abs() <= tolerance * rise / cell_height
            })
        };
        (fits(true) || fits(false)).then_some(base + rise / 2.0)
    })
}

/// Rounds to a multiple of `unit` if one is within `tolerance`, and otherwise to a pixel.
fn snap_height(height: f64, unit: f64, tolerance: f64) -> f64 {
    let multiple = (height / unit).round() * unit;
    // Adding zero removes the sign of negative zero.
    0.0 + if (multiple - height).abs() <= tolerance { multiple } else { height.round() }
}
