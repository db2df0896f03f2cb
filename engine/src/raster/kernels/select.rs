//! Selecting the spans that a mask leaves: a SIMD test of 32 at a time, and a branchless
//! compaction.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use crate::raster::band::{BAND_HEIGHT, TILE_WIDTH};
use crate::raster::image::{POSITION_PADDING, SPAN_WIDTH, SpanSlice};
use crate::raster::mask::CoarseMask;

/// The most spans that a strip has in one band.
const MAX_STRIP_SPANS: usize = BAND_HEIGHT * TILE_WIDTH / SPAN_WIDTH;
const BATCH_LENGTH: usize = 32;
const _: () = assert!(MAX_STRIP_SPANS <= 256 && BATCH_LENGTH <= POSITION_PADDING);

/// For each byte, the indices of its set bits, as the bytes of a word.
static SET_BITS: [u64; 256] = {
    let (mut table, mut byte) = ([0; 256], 1_usize);
    while byte < 256 {
        table[byte] = table[byte & (byte - 1)] << 8 | byte.trailing_zeros() as u64;
        byte += 1;
    }
    table
};

/// Scratch memory for the indices of the selected spans.
pub(super) struct Selection([u8; MAX_STRIP_SPANS + 8]);

impl Default for Selection {
    fn default() -> Self {
        Self([0; _])
    }
}

impl Selection {
    /// The indices of the spans of `slice` that overlap a group of `mask`. `image_row` is the world
    /// row of their image's top, modulo the band's height.
    #[inline(always)]
    pub fn select_spans<S: Simd>(
        &mut self,
        simd: S,
        slice: SpanSlice,
        image_row: u8,
        mask: &CoarseMask,
    ) -> &[u8] {
        const BITS: [u8; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
        debug_assert!(slice.spans.len() <= MAX_STRIP_SPANS);
        let (bits, groups) =
            (u8x32::load_array(simd, bytemuck::cast([BITS; 4])), mask.load_rows(simd));
        let (mut remaining, mut count, mut first_indices) = (slice.spans.len(), 0, 0_u64);
        for (rows, x_offsets) in
            slice.rows.as_chunks::<BATCH_LENGTH>().0.iter().zip(slice.x_offsets.as_chunks().0)
        {
            // The groups of a span's first and last pixel. A group is 32 bytes wide. One beyond the
            // strip wraps around, which only selects more.
            let x_offsets = u8x32::load_array_ref(simd, x_offsets);
            let span_groups = bits.swizzle_dyn_within_blocks(x_offsets >> 5)
                | bits.swizzle_dyn_within_blocks((x_offsets + 28) >> 5);
            let row_groups =
                groups.swizzle_dyn((u8x32::load_array_ref(simd, rows) + image_row) & 31);
            let rejected = (span_groups & row_groups).simd_eq(0).to_bitmask()
                | !0 << remaining.min(BATCH_LENGTH);
            for byte in (!rejected as u32).to_le_bytes() {
                let indices: u64 = SET_BITS[usize::from(byte)].wrapping_add(first_indices);
                self.0[count % MAX_STRIP_SPANS..][..8].copy_from_slice(&indices.to_le_bytes());
                count += byte.count_ones() as usize;
                first_indices = first_indices.wrapping_add(0x0808_0808_0808_0808);
            }
            if remaining <= BATCH_LENGTH {
                break;
            }
            remaining -= BATCH_LENGTH;
        }
        &self.0[..count]
    }
}
