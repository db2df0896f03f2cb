//! The division of the world into raster tiles, which are the unit of caching and of damage
//! tracking, and into bands, which are rows of raster tiles and the unit of parallel work.

use std::ops::Range;

use glam::{IVec2, ivec2};

use crate::geometry::Rect;

pub(crate) const BAND_HEIGHT: usize = 32;
/// The width of a raster tile and of an image strip: one bit per pixel fills a `u64`.
pub(crate) const TILE_WIDTH: usize = 64;
pub(crate) const RASTER_TILE: IVec2 = ivec2(TILE_WIDTH as i32, BAND_HEIGHT as i32);

/// The coordinates of the raster tile that contains `pixel`.
#[inline(always)]
pub(crate) fn to_tile_coord(pixel: IVec2) -> IVec2 {
    ivec2(to_column(pixel.x), pixel.y >> BAND_HEIGHT.ilog2())
}

/// The column of raster tiles that contains pixel column `x`.
#[inline(always)]
pub(crate) fn to_column(x: i32) -> i32 {
    x >> TILE_WIDTH.ilog2()
}

/// The columns of raster tiles that a non-empty `area` overlaps.
#[inline(always)]
pub(crate) fn to_columns(area: Rect) -> Range<i32> {
    to_column(area.min.x)..to_column(area.max.x - 1) + 1
}

/// The pixels of a rectangle of raster tiles.
#[inline]
pub(crate) fn to_pixel_rect(tiles: Rect) -> Rect {
    Rect { min: tiles.min * RASTER_TILE, max: tiles.max * RASTER_TILE }
}

/// The part of `area` within `columns` of raster tiles.
#[inline(always)]
pub(crate) fn clip_to_columns(area: Rect, columns: Range<i32>) -> Rect {
    Rect {
        min: area.min.with_x(area.min.x.max(columns.start * RASTER_TILE.x)),
        max: area.max.with_x(area.max.x.min(columns.end * RASTER_TILE.x)),
    }
}

/// The row index of pixel row `y` within its band.
#[inline(always)]
pub(crate) fn to_band_row(y: i32) -> usize {
    y as usize % BAND_HEIGHT
}

/// `area`, which is within one band, extended to all the rows of that band.
#[inline(always)]
pub(crate) fn to_band_area(area: Rect) -> Rect {
    let top = area.min.y - to_band_row(area.min.y) as i32;
    Rect { min: area.min.with_y(top), max: area.max.with_y(top + RASTER_TILE.y) }
}
