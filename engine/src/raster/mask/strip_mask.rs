//! The mask of one strip, in that strip's own columns.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u64x4};

use super::{
    CHUNK_COUNT, ImageMask, Words, find_non_empty_rows, to_chunks, to_row_bits, to_row_range,
};
use crate::raster::band::{BAND_HEIGHT, TILE_WIDTH};

/// A subset of the pixels of one [`Strip`](crate::raster::image::Strip).
#[derive(Clone, Default)]
pub(crate) struct StripMask {
    /// Chunks outside the range of `rows` are unspecified.
    pub(super) words: Words,
    /// Bit `i` is set if row `i` of the band is not empty.
    pub(super) rows: u32,
    /// The world column of the lowest bit.
    pub(super) left: i32,
}

/// One byte per row of the band, with a bit for each group of 8 pixels in which a mask has any.
#[derive(Clone, Copy, Default)]
pub(crate) struct CoarseMask([u32; CHUNK_COUNT]);

impl CoarseMask {
    #[inline(always)]
    pub fn load_rows<S: Simd>(&self, simd: S) -> u8x32<S> {
        u8x32::load_array(simd, bytemuck::cast(self.0))
    }
}

impl StripMask {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.rows == 0
    }

    /// The world rows from its first non-empty row to its last, given any row `y` of its band.
    #[inline(always)]
    pub fn get_row_range(&self, y: i32) -> Range<i32> {
        to_row_range(self.rows, y)
    }

    /// The pixels of a row of the band, which must be within [`StripMask::get_row_range`].
    #[inline(always)]
    pub fn get_row(&self, row: usize) -> u64 {
        self.words.0.as_flattened()[row % BAND_HEIGHT]
    }

    #[inline(always)]
    pub fn to_coarse<S: Simd>(&self, simd: S) -> CoarseMask {
        let mut coarse = CoarseMask::default();
        for chunk in to_chunks(self.rows) {
            coarse.0[chunk % CHUNK_COUNT] =
                find_non_empty_groups(self.words.load_chunk(simd, chunk));
        }
        coarse
    }

    /// Every row of the band, shifted so that the lowest bit is world column `left`.
    pub fn to_shifted_rows(&self, left: i32) -> [u64; BAND_HEIGHT] {
        let offset = self.left - left;
        std::array::from_fn(|row| match self.rows >> row & 1 {
            1 => self.get_row(row) << offset.max(0) >> (-offset).max(0),
            _ => 0,
        })
    }

    /// Its part in the world rows `rows`, unless that is empty. The result is only for selecting
    /// spans.
    pub fn clip_rows(&self, rows: Range<i32>) -> Option<Self> {
        let rows = self.rows & to_row_bits(rows);
        (rows != 0).then_some(Self { rows, ..*self })
    }

    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, source: ImageMask) {
        self.left = source.left;
        self.rows = self.map_chunks(
            simd,
            source.rows,
            #[inline(always)]
            |chunk, _| source.load_chunk(simd, chunk),
        );
    }

    /// Sets it to the intersection of `source` and `clip`, in the coordinates of `source`.
    #[inline(always)]
    pub fn load_intersection<S: Simd>(&mut self, simd: S, source: &Self, clip: &Self) {
        self.left = source.left;
        self.rows = self.map_chunks(
            simd,
            source.rows & clip.rows,
            #[inline(always)]
            |chunk, _| {
                source.words.load_chunk(simd, chunk) & clip.load_shifted(simd, chunk, source.left)
            },
        );
    }

    /// `other` must start less than 64 columns from this mask.
    #[inline(always)]
    pub fn intersect<S: Simd>(&mut self, simd: S, other: &Self) {
        let left = self.left;
        self.rows = self.map_chunks(
            simd,
            self.rows & other.rows,
            #[inline(always)]
            |chunk, words| words & other.load_shifted(simd, chunk, left),
        );
    }

    /// `other` must start less than 64 columns from this mask.
    #[inline(always)]
    pub fn subtract<S: Simd>(&mut self, simd: S, other: &Self) {
        let (left, shared_rows) = (self.left, self.rows & other.rows);
        let remaining_rows = self.map_chunks(
            simd,
            shared_rows,
            #[inline(always)]
            |chunk, words| words & !other.load_shifted(simd, chunk, left),
        );
        self.rows = self.rows & !shared_rows | remaining_rows;
    }

    /// One chunk, shifted so that its lowest bit is world column `left`.
    #[inline(always)]
    fn load_shifted<S: Simd>(&self, simd: S, chunk: usize, left: i32) -> u64x4<S> {
        let offset = self.left - left;
        debug_assert!(offset.unsigned_abs() < TILE_WIDTH as u32);
        self.words.load_chunk(simd, chunk) << offset.max(0) as u32 >> (-offset).max(0) as u32
    }

    /// Replaces the chunks that span `rows`, and returns the non-empty rows among them.
    #[inline(always)]
    pub(super) fn map_chunks<S: Simd>(
        &mut self,
        simd: S,
        rows: u32,
        map: impl Fn(usize, u64x4<S>) -> u64x4<S>,
    ) -> u32 {
        let mut non_empty_rows = 0;
        for chunk in to_chunks(rows) {
            let words = map(chunk, self.words.load_chunk(simd, chunk));
            self.words.store_chunk(chunk, words);
            non_empty_rows |= find_non_empty_rows(words, chunk);
        }
        non_empty_rows
    }
}

/// A bit for each non-zero byte of `words`.
#[inline(always)]
fn find_non_empty_groups<S: Simd>(words: u64x4<S>) -> u32 {
    !words.bitcast::<u8x32<S>>().simd_eq(0).to_bitmask() as u32
}
