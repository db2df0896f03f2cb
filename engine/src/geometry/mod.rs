//! Grid projections, rectangles, bounding boxes and rounding.

mod grid;
mod hexagon;
mod polygon;
mod rect;
mod stagger;
mod volume;

pub use grid::{Grid, GridKind};
pub(crate) use polygon::{Bounds, Segment, is_in_polygon, iter_edges};
pub use rect::Rect;
pub use stagger::Stagger;
pub(crate) use volume::Volume;

use glam::{DVec2, IVec2, Mat2};

/// The maximum coordinate, in pixels after zoom, at which anything is drawn. A sum of two such
/// coordinates fits an `i32`.
pub(crate) const WORLD_LIMIT: f64 = 1e9;

/// Rounds `point` to a pixel. Halves round up on both sides of zero, so rounding commutes with
/// integer translation. Returns `None` beyond [`WORLD_LIMIT`] and for NaN.
#[inline(always)]
pub(crate) fn round_to_pixel(point: DVec2) -> Option<IVec2> {
    let is_in_range = point.x.abs() <= WORLD_LIMIT && point.y.abs() <= WORLD_LIMIT;
    is_in_range.then(|| IVec2::new(round_to_i64(point.x) as i32, round_to_i64(point.y) as i32))
}

/// Like [`round_to_pixel`] for a point before zoom, which may scale it back into range.
#[inline(always)]
pub(crate) fn round_to_world_pixel(point: DVec2) -> Option<DVec2> {
    let is_in_range = point.abs().cmple(DVec2::splat(WORLD_LIMIT * 100.0)).all();
    is_in_range.then(|| DVec2::new(round_to_i64(point.x) as f64, round_to_i64(point.y) as f64))
}

/// `(value + 0.5).floor()`, for a magnitude below 2^40.
#[inline(always)]
pub(crate) fn round_to_i64(value: f64) -> i64 {
    floor_to_i64(value + 0.5)
}

/// `value.floor()`, for a magnitude below 2^40. A value within 1/2048 of an integer counts as that
/// integer, which absorbs the rounding error of projection.
///
/// Adding a bias leaves the value in the mantissa with 10 fractional bits, so no conversion
/// instruction or library call is needed.
#[inline(always)]
pub(crate) fn floor_to_i64(value: f64) -> i64 {
    const BIAS: f64 = (3_u64 << 41) as f64;
    ((value + BIAS).to_bits().wrapping_sub(BIAS.to_bits()) as i64) >> 10
}

/// The matrix of a clockwise screen rotation. Multiples of 90 degrees are exact, so that they map
/// pixels to pixels.
pub(crate) fn make_rotation(degrees: f64) -> Mat2 {
    if degrees == 0.0 {
        return Mat2::IDENTITY;
    }
    let x_axis = DVec2::from_angle(degrees.to_radians());
    let x_axis = if degrees % 90.0 == 0.0 { x_axis.round() } else { x_axis }.as_vec2();
    Mat2::from_cols(x_axis, x_axis.perp())
}
