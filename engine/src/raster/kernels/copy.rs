//! Filling, copying and converting rectangles of a target.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x16, u8x32, u32x8};

use super::vector::{Encoder, load_bytes, map_row, store_bytes};
use crate::geometry::Rect;
use crate::raster::band::{TILE_WIDTH, clip_to_columns, to_band_row, to_columns};
use crate::raster::cpu;
use crate::raster::image::SPAN_WIDTH;
use crate::raster::pixel::ALPHA;
use crate::raster::ring::RingBuffer;
use crate::raster::surface::{Format, Target};

#[inline(always)]
pub(crate) fn fill_rect(target: &mut Target, rect: Rect, pixel: u32) {
    let bytes = target.format.encode_pixel(pixel);
    (rect.min.y..rect.max.y).for_each(|y| target.get_row_mut(rect, y).fill(bytes));
}

/// Copies `rect` of a [`Format::Bgra`] target, whose columns must be whole vectors, into `ring`.
pub(crate) fn pack_rect(simd: cpu::Simd, source: &mut Target, rect: Rect, ring: &mut RingBuffer) {
    const INDICES: [u8; 16] = [0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0];
    let has_alpha = ring.pixel_size() == 4;
    if has_alpha {
        record_holes(simd, source, rect, ring);
    }
    for part in ring.split_area(rect).into_iter().filter(|part| !part.is_empty()) {
        dispatch!(simd.level, simd => for y in part.min.y..part.max.y {
            let row = source.get_row_mut(part, y).as_flattened();
            let packed = ring.get_bytes_mut(part.min.x, y);
            if has_alpha {
                packed[..row.len()].copy_from_slice(row);
                continue;
            }
            for (to, from) in packed.as_chunks_mut::<12>().0.iter_mut().zip(row.as_chunks().0) {
                let bytes = u8x16::load_array_ref(simd, from).swizzle_dyn_within_blocks(INDICES);
                to.copy_from_slice(&bytes.as_array()[..12]);
            }
        });
    }
}

/// Copies `rect` from `ring` to the same pixels of `target`.
pub(crate) fn unpack_rect(simd: cpu::Simd, target: &mut Target, rect: Rect, ring: &RingBuffer) {
    dispatch!(simd.level, simd => match ring.pixel_size() {
        3 => Unpacker::<_, 3>::new(simd, target, ring).unpack_rows(target, rect, ring),
        _ => Unpacker::<_, 4>::new(simd, target, ring).unpack_rows(target, rect, ring),
    });
}

/// Expands pixels of `SIZE` bytes to the format of a target.
struct Unpacker<S: Simd, const SIZE: usize> {
    indices: u8x32<S>,
    /// The bits that are zero in the target.
    cleared_bits: u32x8<S>,
    target_stride: usize,
    ring_stride: usize,
}

impl<S: Simd, const SIZE: usize> Unpacker<S, SIZE> {
    #[inline(always)]
    fn new(simd: S, target: &Target, ring: &RingBuffer) -> Self {
        let channels: u32 = if target.format == Format::Rgba { 0x0300_0102 } else { 0x0302_0100 };
        // The upper four pixels are at the end of their 16 bytes.
        let offsets = [0, 1, 2, 3, 4, 5, 6, 7].map(|pixel| {
            let offset = pixel * SIZE as u32 - pixel / 4 * (8 * SIZE as u32 - 16);
            (channels + offset * 0x0101_0101) & 0x0F0F_0F0F
        });
        let cleared_bits =
            u32x8::splat(simd, if target.format == Format::Words { ALPHA } else { 0 });
        Self {
            indices: u32x8::load_array(simd, offsets).bitcast(),
            cleared_bits,
            target_stride: target.stride,
            ring_stride: ring.stride(),
        }
    }

    #[inline(always)]
    fn unpack_rows(&self, target: &mut Target, rect: Rect, ring: &RingBuffer) {
        let parts = ring.split_area(rect);
        let sources = parts.map(|part| ring.get_bytes(part.min.x, part.min.y));
        let Self { target_stride, ring_stride, .. } = *self;
        let start = target.get_offset(rect.min);
        let [first_length, length] = [parts[0], rect].map(|rect| 4 * rect.size().x as usize);
        for row in 0..rect.size().y as usize {
            let destination = &mut target.bytes[start + row * target_stride..][..length];
            self.unpack_row(&mut destination[..first_length], &sources[0][row * ring_stride..]);
            if first_length < length {
                self.unpack_row(&mut destination[first_length..], &sources[1][row * ring_stride..]);
            }
        }
    }

    /// Also prefetches the next row of both buffers, which is a fifth faster once they exceed
    /// the processor's cache.
    #[inline(always)]
    fn unpack_row(&self, destination: &mut [u8], source: &[u8]) {
        let length = destination.len() / 4;
        let Some(last) = length.checked_sub(SPAN_WIDTH) else {
            let pixels = self.unpack_vector(source).to_array();
            return destination.copy_from_slice(&bytemuck::bytes_of(&pixels)[..4 * length]);
        };
        let lines = destination.as_chunks_mut::<64>().0;
        for (line, source) in lines.iter_mut().zip(source.chunks_exact(2 * SPAN_WIDTH * SIZE)) {
            cpu::prefetch(line.as_ptr().wrapping_add(self.target_stride));
            cpu::prefetch(source.as_ptr().wrapping_add(self.ring_stride));
            let [low, high] = bytemuck::cast_mut::<_, [[u8; 32]; 2]>(line);
            store_bytes(self.unpack_vector(source), low);
            store_bytes(self.unpack_vector(&source[SPAN_WIDTH * SIZE..]), high);
        }
        // The last two vectors may overlap those before them.
        for x in [last.saturating_sub(SPAN_WIDTH), last] {
            let bytes = destination[4 * x..].first_chunk_mut().expect("x is at most `last`");
            store_bytes(self.unpack_vector(&source[x * SIZE..]), bytes);
        }
    }

    #[inline(always)]
    fn unpack_vector(&self, source: &[u8]) -> u32x8<S> {
        let (simd, source) = (self.indices.simd, &source[..SPAN_WIDTH * SIZE]);
        let bytes = u8x16::from_slice(simd, &source[..16])
            .combine(u8x16::from_slice(simd, &source[source.len() - 16..]));
        let pixels: u32x8<S> = bytes.swizzle_dyn_within_blocks(self.indices).bitcast();
        (if SIZE == 3 { pixels | ALPHA } else { pixels }) & !self.cleared_bits
    }
}

/// Converts `rect` of a [`Format::Bgra`] target to `format`, in place.
pub(crate) fn convert_rect(simd: cpu::Simd, target: &mut Target, rect: Rect, format: Format) {
    debug_assert_eq!(target.format, Format::Bgra);
    for y in rect.min.y..rect.max.y {
        let row = target.get_row_mut(rect, y);
        if format == Format::RgbaStraight {
            row.iter_mut()
                .for_each(|bytes| *bytes = format.encode_pixel(u32::from_le_bytes(*bytes)));
        } else {
            dispatch!(simd.level, simd => {
                let encoder = Encoder::new(simd, format);
                map_row(simd, row, #[inline(always)] |_, pixels| encoder.encode(pixels));
            });
        }
    }
}

/// A bit for each pixel of `row`, at most 64 of them in whole vectors, that is not opaque.
#[inline(always)]
fn find_translucent_pixels<S: Simd>(simd: S, row: &[u8]) -> u64 {
    let mut bits = 0;
    for vector in row.as_chunks().0.iter().rev() {
        bits = bits << SPAN_WIDTH
            | ((load_bytes(simd, vector) >> 24).simd_eq(255).to_bitmask() ^ 0xFF);
    }
    bits
}

/// Updates the hole masks of `ring` from `rect` of `source`.
fn record_holes(simd: cpu::Simd, source: &mut Target, rect: Rect, ring: &mut RingBuffer) {
    dispatch!(simd.level, simd => for column in to_columns(rect) {
        let (part, rows) = (clip_to_columns(rect, column..column + 1), ring.get_holes_mut(column));
        let shift = part.min.x as usize % TILE_WIDTH;
        let columns = !0 >> (TILE_WIDTH - part.size().x as usize) << shift;
        for y in part.min.y..part.max.y {
            let holes = find_translucent_pixels(simd, source.get_row_mut(part, y).as_flattened());
            rows[to_band_row(y)] = rows[to_band_row(y)] & !columns | holes << shift;
        }
    });
}
