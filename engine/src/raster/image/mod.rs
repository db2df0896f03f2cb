//! Images compiled into spans, so that drawing one never reads or tests a transparent region.
//!
//! An image is trimmed and cut into vertical strips of 64 columns. Each row of a strip is covered
//! by spans of 8 pixels, each starting at the next visible pixel. Spans are stored strip by strip
//! and row by row, so any range of a strip's rows is one contiguous range of memory. Two bit masks
//! per strip, of its visible and its opaque pixels, serve clipping and occlusion culling.

mod compile;

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable, cast_slice};
use glam::{IVec2, ivec2};

use super::band::TILE_WIDTH;
use super::cpu::prefetch;
use crate::geometry::Rect;

pub(crate) const SPAN_WIDTH: usize = 8;
/// The zero rows around each mask, so that masks can be read four rows at a time from any row.
const MASK_PADDING: usize = 3;
/// The readable bytes after the tables of a [`SpanSlice`], so that they can be read in whole
/// vectors.
pub(super) const POSITION_PADDING: usize = 32;

/// Consecutive premultiplied pixels of one row.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct Span(pub [u32; SPAN_WIDTH]);

/// Consecutive spans of a strip, and their positions. The two tables are followed by at least
/// [`POSITION_PADDING`] unspecified entries.
#[derive(Clone, Copy)]
pub(crate) struct SpanSlice<'a> {
    pub spans: &'a [Span],
    /// Each span's offset in bytes from the left of the strip. The last of a row may extend beyond
    /// the strip, with transparent pixels.
    pub x_offsets: &'a [u8],
    /// Each span's row modulo the band's height, which identifies it within any band.
    pub rows: &'a [u8],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MaskKind {
    /// The pixels that are not transparent black.
    Visible,
    Opaque,
}

/// The part of one strip of a positioned image that lies within one band.
#[derive(Clone, Copy, Default)]
pub(crate) struct Strip {
    /// Its pixels in the world.
    pub area: Rect,
    /// The world row of the trimmed image's first row.
    pub image_top: i32,
    /// The index of the strip in its image.
    pub index: u32,
}

/// An immutable image. Clones share their pixels.
#[derive(Clone, Default)]
#[repr(align(64))]
pub(crate) struct SpanImage {
    size: IVec2,
    bounds: Rect,
    has_opaque_pixels: bool,
    layout: Layout,
    /// The spans, then the tables of [`Layout`], in one allocation for locality.
    data: Arc<[Span]>,
}

/// The offsets of an image's tables, each counted in its own elements.
#[derive(Clone, Copy, Default)]
struct Layout {
    /// `u64` rows: for each strip, the visible and then the opaque mask, with padding in between.
    masks: u32,
    /// `u32` span indices: the first span of each row of each strip, and then the span count.
    row_starts: u32,
    /// The two byte tables of [`SpanSlice`].
    x_offsets: u32,
    rows: u32,
}

impl SpanImage {
    /// The size before trimming.
    #[inline(always)]
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// The bounding box of the visible pixels, within [`SpanImage::size`].
    #[inline(always)]
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    #[inline(always)]
    pub fn has_opaque_pixels(&self) -> bool {
        self.has_opaque_pixels
    }

    pub fn byte_count(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.data)
    }

    /// The pixel at `point` of the untrimmed image, or transparent black outside it.
    #[inline]
    pub fn get_pixel(&self, point: IVec2) -> u32 {
        if !self.bounds.contains(point) {
            return 0;
        }
        let [x, y] = (point - self.bounds.min).to_array().map(|value| value as usize);
        let SpanSlice { spans, x_offsets, .. } =
            self.get_spans(self.find_spans(x / TILE_WIDTH, y..y + 1));
        let get_lane = |(span, &offset): (&Span, &u8)| {
            span.0.get((x % TILE_WIDTH).wrapping_sub(usize::from(offset / 4))).copied()
        };
        spans.iter().zip(x_offsets).find_map(get_lane).unwrap_or(0)
    }

    /// Iterates over at least the spans that overlap `area` of the untrimmed image, each with the
    /// coordinates of its first pixel. A span's transparent end may overlap the next strip.
    pub fn iter_spans(&self, area: Rect) -> impl Iterator<Item = (IVec2, &Span)> {
        Strip::split(self.bounds, area).flat_map(move |strip| {
            (strip.area.min.y..strip.area.max.y).flat_map(move |y| {
                let indices = self.find_strip_spans(&strip.with_rows(y..y + 1));
                let SpanSlice { spans, x_offsets, .. } = self.get_spans(indices);
                x_offsets
                    .iter()
                    .map(move |&offset| ivec2(strip.area.min.x + i32::from(offset / 4), y))
                    .zip(spans)
            })
        })
    }

    /// The indices of the spans in the rows of `strip.area`.
    #[inline(always)]
    pub fn find_strip_spans(&self, strip: &Strip) -> Range<u32> {
        self.find_spans(strip.index as usize, strip.image_rows())
    }

    #[inline(always)]
    pub fn get_spans(&self, indices: Range<u32>) -> SpanSlice<'_> {
        let (start, bytes) = (indices.start as usize, cast_slice(&self.data));
        SpanSlice {
            spans: &self.data[start..indices.end as usize],
            x_offsets: &bytes[self.layout.x_offsets as usize + start..],
            rows: &bytes[self.layout.rows as usize + start..],
        }
    }

    /// Starts loading the positions of the spans from index `start`, and returns the address of
    /// their pixels.
    #[inline(always)]
    pub fn prefetch_spans(&self, start: u32) -> *const Span {
        for table in [self.layout.x_offsets, self.layout.rows] {
            let first = self.data.as_ptr().cast::<u8>().wrapping_add((table + start) as usize);
            prefetch(first);
            prefetch(first.wrapping_add(64));
        }
        self.data.as_ptr().wrapping_add(start as usize)
    }

    /// Starts loading the masks of `strip`.
    #[inline(always)]
    pub fn prefetch_masks(&self, strip: &Strip) {
        for kind in [MaskKind::Visible, MaskKind::Opaque] {
            let first = self.words().as_ptr().wrapping_add(self.get_mask_index(strip, kind));
            (0..4).for_each(|line| prefetch(first.wrapping_add(8 * line)));
        }
    }

    /// Starts loading the table entries that [`SpanImage::find_strip_spans`] reads.
    #[inline(always)]
    pub fn prefetch_row_starts(&self, strip: &Strip) {
        let (rows, table) = (strip.image_rows(), self.data.as_ptr().cast::<u32>());
        let first = self.layout.row_starts as usize + strip.index as usize * self.height();
        prefetch(table.wrapping_add(first + rows.start));
        prefetch(table.wrapping_add(first + rows.end));
    }

    /// The index in [`SpanImage::words`] of the mask of the first row of `strip`. A mask has one
    /// word per row, whose lowest bit is the leftmost pixel, and [`MASK_PADDING`] zero words at
    /// each end.
    #[inline(always)]
    pub(super) fn get_mask_index(&self, strip: &Strip, kind: MaskKind) -> usize {
        let plane = 2 * strip.index + kind as u32;
        let plane_length = (self.height() + MASK_PADDING) as u32;
        (self.layout.masks + plane * plane_length) as usize
            + MASK_PADDING
            + strip.image_rows().start
    }

    #[inline(always)]
    pub(super) fn words(&self) -> &[u64] {
        cast_slice(&self.data)
    }

    #[inline(always)]
    fn find_spans(&self, strip_index: usize, rows: Range<usize>) -> Range<u32> {
        let first = self.layout.row_starts as usize + strip_index * self.height();
        let table: &[u32] = cast_slice(&self.data);
        table[first + rows.start]..table[first + rows.end]
    }

    #[inline(always)]
    fn height(&self) -> usize {
        (self.bounds.max.y - self.bounds.min.y) as usize
    }
}

impl Strip {
    /// The strips that overlap `clip` of an image whose trimmed part covers `area`, each limited to
    /// the rows of `clip`.
    #[inline(always)]
    pub fn split(area: Rect, clip: Rect) -> impl Iterator<Item = Self> {
        let shared = area.intersection(clip);
        let to_index = |x: i32| x.wrapping_sub(area.min.x) as u32 / TILE_WIDTH as u32;
        let end = if shared.is_empty() { 0 } else { to_index(shared.max.x - 1) + 1 };
        (to_index(shared.min.x)..end).map(move |index| {
            let left = area.min.x + (index * TILE_WIDTH as u32) as i32;
            let right = area.max.x.min(left + TILE_WIDTH as i32);
            let strip_area = Rect { min: shared.min.with_x(left), max: shared.max.with_x(right) };
            Self { area: strip_area, image_top: area.min.y, index }
        })
    }

    /// The same strip, limited to the world rows `rows`.
    #[inline(always)]
    pub fn with_rows(mut self, rows: Range<i32>) -> Self {
        debug_assert!(self.area.min.y <= rows.start && rows.end <= self.area.max.y);
        (self.area.min.y, self.area.max.y) = (rows.start, rows.end);
        self
    }

    #[inline(always)]
    fn image_rows(&self) -> Range<usize> {
        (self.area.min.y - self.image_top) as usize..(self.area.max.y - self.image_top) as usize
    }
}
