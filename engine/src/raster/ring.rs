//! A band of cached pixels that wraps around horizontally, so that scrolling moves no memory.
//!
//! Every frame reads a screenful of these, so a pixel takes three bytes unless the layout has
//! alpha.

use super::band::{BAND_HEIGHT, RASTER_TILE, to_band_row};
use super::cpu::prefetch;
use crate::geometry::Rect;

/// The bytes after the last pixel, so that it can be read as part of a whole vector.
const PADDING: usize = 32;

/// The dimensions of a [`RingBuffer`].
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct RingLayout {
    /// The width in raster tiles.
    pub column_count: i32,
    pub has_alpha: bool,
}

/// Row-major pixels of one band: blue, green, red and perhaps alpha. World column `x` is stored at
/// `x` modulo the width.
#[derive(Default)]
pub(crate) struct RingBuffer {
    bytes: Vec<u8>,
    layout: RingLayout,
    /// With alpha, a bit for each pixel that is not opaque, by raster tile and row.
    holes: Vec<[u64; BAND_HEIGHT]>,
}

impl RingBuffer {
    /// A change of `layout` discards the pixels.
    pub fn set_layout(&mut self, layout: RingLayout) {
        if std::mem::replace(&mut self.layout, layout) != layout {
            self.bytes = vec![0; BAND_HEIGHT * self.stride() + PADDING];
            self.holes =
                vec![[0; _]; if layout.has_alpha { layout.column_count as usize } else { 0 }];
        }
    }

    /// Splits `area`, which is at most as wide as the buffer, where the buffer wraps around. The
    /// second part may be empty.
    #[inline(always)]
    pub fn split_area(&self, area: Rect) -> [Rect; 2] {
        let wrap = area.max.x.min(area.min.x - area.min.x.rem_euclid(self.width()) + self.width());
        [Rect { max: area.max.with_x(wrap), ..area }, Rect { min: area.min.with_x(wrap), ..area }]
    }

    /// The bytes from the pixel at world column `x` and row `y` to the end of the buffer.
    #[inline(always)]
    pub fn get_bytes(&self, x: i32, y: i32) -> &[u8] {
        &self.bytes[self.get_offset(x, y)..]
    }

    #[inline(always)]
    pub fn get_bytes_mut(&mut self, x: i32, y: i32) -> &mut [u8] {
        let offset = self.get_offset(x, y);
        &mut self.bytes[offset..]
    }

    /// The mask of the pixels that are not opaque in the raster tile of `column`. The layout must
    /// have alpha.
    #[inline(always)]
    pub fn get_holes(&self, column: i32) -> &[u64; BAND_HEIGHT] {
        &self.holes[column.rem_euclid(self.layout.column_count) as usize]
    }

    #[inline(always)]
    pub(super) fn get_holes_mut(&mut self, column: i32) -> &mut [u64; BAND_HEIGHT] {
        &mut self.holes[column.rem_euclid(self.layout.column_count) as usize]
    }

    /// Starts loading a narrow `area`, whose rows are too short for the hardware prefetcher.
    pub fn prefetch_area(&self, area: Rect) {
        let first = self.get_bytes(area.min.x, area.min.y).as_ptr();
        let length = area.size().x as usize * self.pixel_size();
        for offset in (0..length).step_by(64).chain([length]) {
            (0..area.size().y as usize)
                .for_each(|row| prefetch(first.wrapping_add(row * self.stride() + offset)));
        }
    }

    /// The bytes per pixel.
    #[inline(always)]
    pub fn pixel_size(&self) -> usize {
        3 + usize::from(self.layout.has_alpha)
    }

    /// The bytes per row.
    #[inline(always)]
    pub fn stride(&self) -> usize {
        self.width() as usize * self.pixel_size()
    }

    #[inline(always)]
    fn width(&self) -> i32 {
        self.layout.column_count * RASTER_TILE.x
    }

    #[inline(always)]
    fn get_offset(&self, x: i32, y: i32) -> usize {
        to_band_row(y) * self.stride() + x.rem_euclid(self.width()) as usize * self.pixel_size()
    }
}
