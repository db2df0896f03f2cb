//! Coverage masks within one band, with one bit per pixel and one `u64` per row of a strip.
//!
//! Every operation works on *chunks* of four rows, one SIMD vector each, and visits only the
//! chunks between a mask's first and last non-empty row.

mod band_mask;
mod strip_mask;

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

pub(crate) use self::band_mask::BandMask;
pub(crate) use self::strip_mask::{CoarseMask, StripMask};
use super::band::{BAND_HEIGHT, to_band_row};
use super::image::{MaskKind, SpanImage, Strip};
use crate::geometry::Rect;

const CHUNK_HEIGHT: usize = 4;
const CHUNK_COUNT: usize = BAND_HEIGHT / CHUNK_HEIGHT;

/// 64 pixels of each row of a band. The lowest bit is the leftmost pixel.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Words([[u64; CHUNK_HEIGHT]; CHUNK_COUNT]);

impl Words {
    #[inline(always)]
    fn load_chunk<S: Simd>(&self, simd: S, chunk: usize) -> u64x4<S> {
        u64x4::load_array_ref(simd, &self.0[chunk % CHUNK_COUNT])
    }

    #[inline(always)]
    fn store_chunk<S: Simd>(&mut self, chunk: usize, words: u64x4<S>) {
        words.store_array(&mut self.0[chunk % CHUNK_COUNT]);
    }
}

/// The rows of an image's mask that a [`Strip`] covers, addressed by chunk.
#[derive(Clone, Copy)]
pub(crate) struct ImageMask<'a> {
    chunks: &'a [[u64; CHUNK_HEIGHT]],
    first_chunk: usize,
    rows: u32,
    left: i32,
}

impl<'a> ImageMask<'a> {
    /// Its first and last chunk also have the image's rows around those of `strip`.
    #[inline(always)]
    pub fn new(image: &'a SpanImage, strip: &Strip, kind: MaskKind) -> Self {
        let Rect { min, max } = strip.area;
        let (first_row, rows) = (to_band_row(min.y), to_row_bits(min.y..max.y));
        let rows_before = first_row % CHUNK_HEIGHT;
        let chunk_count = (rows_before + (max.y - min.y) as usize).div_ceil(CHUNK_HEIGHT);
        let start = image.get_mask_index(strip, kind) - rows_before;
        let chunks = image.words()[start..start + CHUNK_HEIGHT * chunk_count].as_chunks().0;
        Self { chunks, first_chunk: first_row / CHUNK_HEIGHT, rows, left: min.x }
    }

    #[inline(always)]
    fn load_chunk<S: Simd>(&self, simd: S, chunk: usize) -> u64x4<S> {
        u64x4::load_array_ref(simd, &self.chunks[chunk - self.first_chunk])
    }
}

/// A bit, at its row of the band, for each non-zero word of chunk `chunk`.
#[inline(always)]
fn find_non_empty_rows<S: Simd>(words: u64x4<S>, chunk: usize) -> u32 {
    (words.simd_eq(0).to_bitmask() as u32 ^ 0xF) << (CHUNK_HEIGHT * chunk)
}

/// The chunks from the first to the last set bit of `rows`.
#[inline(always)]
fn to_chunks(rows: u32) -> Range<usize> {
    rows.trailing_zeros() as usize / CHUNK_HEIGHT
        ..(rows.bit_width() as usize).div_ceil(CHUNK_HEIGHT)
}

/// The bits of `rows`, a non-empty range of world rows within one band.
#[inline(always)]
fn to_row_bits(rows: Range<i32>) -> u32 {
    u32::MAX >> (BAND_HEIGHT as i32 - (rows.end - rows.start)) << to_band_row(rows.start)
}

/// The inverse of [`to_row_bits`], given any row `y` of the band.
#[inline(always)]
fn to_row_range(rows: u32, y: i32) -> Range<i32> {
    let band_top = y - to_band_row(y) as i32;
    band_top + rows.trailing_zeros() as i32..band_top + rows.bit_width() as i32
}
