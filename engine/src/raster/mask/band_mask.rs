//! The mask of a range of raster tiles, and its operations with strips, which straddle two tiles.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::{ImageMask, StripMask, Words, find_non_empty_rows, to_chunks, to_row_range};
use crate::geometry::Rect;
use crate::raster::band::{BAND_HEIGHT, TILE_WIDTH, to_band_row, to_column};
use crate::raster::image::{MaskKind, SpanImage, Strip};

/// A subset of the pixels of a range of raster tiles in one band.
#[derive(Default)]
pub(crate) struct BandMask {
    /// One entry per raster tile, and one more at each end for strips that overhang the range.
    columns: Vec<Words>,
    first_column: i32,
}

impl BandMask {
    /// Makes it the empty mask over `columns` of raster tiles.
    #[inline(always)]
    pub fn reset(&mut self, columns: Range<i32>) {
        self.first_column = columns.start - 1;
        self.columns.resize(columns.len() + 2, Words::default());
        self.columns.iter_mut().for_each(|words| words.0.as_flattened_mut().fill(0));
    }

    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        self.first_column = other.first_column;
        self.columns.clone_from(&other.columns);
    }

    /// Makes it the mask over `columns` that has one of `rects`, possibly empty, in each.
    pub fn set_rects(&mut self, columns: Range<i32>, rects: &[Rect]) {
        debug_assert_eq!(columns.len(), rects.len());
        self.first_column = columns.start - 1;
        self.columns.resize(rects.len() + 2, Words::default());
        (self.columns[0], self.columns[rects.len() + 1]) = (Words::default(), Words::default());
        for (words, rect) in self.columns[1..].iter_mut().zip(rects) {
            let size = rect.size().as_uvec2();
            let bits = (!0_u64).unbounded_shr(TILE_WIDTH as u32 - size.x)
                << (rect.min.x as usize % TILE_WIDTH);
            if size.y == BAND_HEIGHT as u32 {
                *words = Words([[bits; _]; _]);
            } else {
                *words = Words::default();
                words.0.as_flattened_mut()[to_band_row(rect.min.y)..][..size.y as usize].fill(bits);
            }
        }
    }

    /// The rows of the raster tile in `column`.
    #[inline(always)]
    pub fn get_tile_mut(&mut self, column: i32) -> &mut [u64] {
        self.columns[(column - self.first_column) as usize].0.as_flattened_mut()
    }

    /// The occlusion test of one strip: the range of world rows in which its visible pixels are in
    /// this mask, unless there are none.
    #[inline(always)]
    pub fn find_shared_rows<S: Simd>(
        &self,
        simd: S,
        image: &SpanImage,
        strip: &Strip,
    ) -> Option<Range<i32>> {
        let visible = ImageMask::new(image, strip, MaskKind::Visible);
        let window = self.get_window(strip.area.min.x);
        let mut rows = 0;
        for (chunk, words) in (visible.first_chunk..).zip(visible.chunks) {
            rows |= find_non_empty_rows(
                window.load_chunk(simd, chunk) & u64x4::load_array_ref(simd, words),
                chunk,
            );
        }
        (rows != 0).then(|| to_row_range(rows, strip.area.min.y))
    }

    /// Removes the opaque pixels of `strip`, and of up to three rows of its image above and below
    /// it.
    #[inline(always)]
    pub fn subtract_opaque<S: Simd>(&mut self, simd: S, image: &SpanImage, strip: &Strip) {
        let opaque = ImageMask::new(image, strip, MaskKind::Opaque);
        let (index, shift) = self.locate_column(strip.area.min.x);
        let [low, high] = self.columns[index..].first_chunk_mut().expect("a padding column exists");
        for (chunk, words) in (opaque.first_chunk..).zip(opaque.chunks) {
            let [low_opaque, high_opaque] =
                split_shifted(u64x4::load_array_ref(simd, words), shift);
            low.store_chunk(chunk, low.load_chunk(simd, chunk) & !low_opaque);
            high.store_chunk(chunk, high.load_chunk(simd, chunk) & !high_opaque);
        }
    }

    /// Removes the pixels of `mask` that are also in `filter`, a mask of the same strip.
    #[inline(always)]
    pub fn subtract_filtered<S: Simd>(&mut self, simd: S, mask: &StripMask, filter: ImageMask) {
        self.update_chunks(
            simd,
            mask,
            #[inline(always)]
            |chunk| mask.words.load_chunk(simd, chunk) & filter.load_chunk(simd, chunk),
            #[inline(always)]
            |words, operand| words & !operand,
        );
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, mask: &StripMask) {
        self.update_chunks(
            simd,
            mask,
            #[inline(always)]
            |chunk| mask.words.load_chunk(simd, chunk),
            #[inline(always)]
            |words, operand| words | operand,
        );
    }

    /// Combines the two raster tiles under `extent` with an operand in that mask's coordinates.
    #[inline(always)]
    fn update_chunks<S: Simd>(
        &mut self,
        simd: S,
        extent: &StripMask,
        load_operand: impl Fn(usize) -> u64x4<S>,
        combine: impl Fn(u64x4<S>, u64x4<S>) -> u64x4<S>,
    ) {
        let (index, shift) = self.locate_column(extent.left);
        let [low, high] = self.columns[index..].first_chunk_mut().expect("a padding column exists");
        for chunk in to_chunks(extent.rows) {
            let [low_operand, high_operand] = split_shifted(load_operand(chunk), shift);
            low.store_chunk(chunk, combine(low.load_chunk(simd, chunk), low_operand));
            high.store_chunk(chunk, combine(high.load_chunk(simd, chunk), high_operand));
        }
    }

    #[inline(always)]
    fn get_window(&self, left: i32) -> Window<'_> {
        let (index, shift) = self.locate_column(left);
        Window { low: &self.columns[index], high: &self.columns[index + 1], shift }
    }

    /// The index in `columns` and the bit of world column `x`.
    #[inline(always)]
    fn locate_column(&self, x: i32) -> (usize, u32) {
        ((to_column(x) - self.first_column) as usize, x as u32 % TILE_WIDTH as u32)
    }
}

impl StripMask {
    /// Sets it to the intersection of `source` and `clip`.
    #[inline(always)]
    pub fn load_clipped<S: Simd>(&mut self, simd: S, source: ImageMask, clip: &BandMask) {
        let window = clip.get_window(source.left);
        self.left = source.left;
        self.rows = self.map_chunks(
            simd,
            source.rows,
            #[inline(always)]
            |chunk, _| source.load_chunk(simd, chunk) & window.load_chunk(simd, chunk),
        );
    }

    #[inline(always)]
    pub fn intersect_band<S: Simd>(&mut self, simd: S, clip: &BandMask) {
        let window = clip.get_window(self.left);
        self.rows = self.map_chunks(
            simd,
            self.rows,
            #[inline(always)]
            |chunk, words| words & window.load_chunk(simd, chunk),
        );
    }
}

/// 64 columns of a [`BandMask`], which straddle two of its raster tiles.
#[derive(Clone, Copy)]
struct Window<'a> {
    low: &'a Words,
    high: &'a Words,
    shift: u32,
}

impl Window<'_> {
    #[inline(always)]
    fn load_chunk<S: Simd>(self, simd: S, chunk: usize) -> u64x4<S> {
        funnel_shift(
            self.low.load_chunk(simd, chunk),
            self.high.load_chunk(simd, chunk),
            self.shift,
        )
    }
}

/// The 64 bits from bit `shift` of `low`, continued in `high`. A shift by 64 is not portable, so
/// the complementary shift is split in two.
#[inline(always)]
fn funnel_shift<S: Simd>(low: u64x4<S>, high: u64x4<S>, shift: u32) -> u64x4<S> {
    low >> shift | high << 1 << (63 - shift)
}

/// The inverse of [`funnel_shift`].
#[inline(always)]
fn split_shifted<S: Simd>(words: u64x4<S>, shift: u32) -> [u64x4<S>; 2] {
    [words << shift, words >> 1 >> (63 - shift)]
}
