//! Scaling a finished frame with a separable box filter: vertically, then horizontally.
//!
//! Weights depend only on world coordinates, so scrolling shifts the result without changing it.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x16, u8x32, u16x16, u32x8};
use glam::IVec2;

use super::vector::{Channels, Encoder, map_row};
use crate::collections::grow_scratch;
use crate::geometry::Rect;
use crate::raster::band::{TILE_WIDTH, clip_to_columns, to_column, to_columns};
use crate::raster::cpu;
use crate::raster::image::SPAN_WIDTH;
use crate::raster::surface::Target;

const TAP_COUNT: usize = 3;
/// The smallest scale factor at which an output pixel covers at most [`TAP_COUNT`] source pixels.
pub(crate) const MIN_FACTOR: f64 = 2.0 / 3.0;
/// The pixels that the source must have after its last, so that whole vectors can be read.
pub(crate) const SOURCE_PADDING: usize = 4 * SPAN_WIDTH;

/// The source pixels that one output pixel covers along an axis.
#[derive(Clone, Copy)]
pub(crate) struct Taps {
    pub first: i32,
    /// In 256ths, of consecutive source pixels. Their sum is 256.
    pub weights: [u16; TAP_COUNT],
}

impl Taps {
    /// `factor` is the number of output pixels per source pixel.
    pub fn new(output_pixel: i32, factor: f64) -> Self {
        debug_assert!(factor >= MIN_FACTOR);
        let start = f64::from(output_pixel) / factor;
        let first = start.floor();
        let [one, two] = [1.0, 2.0]
            .map(|count| (((first - start + count) * factor).min(1.0) * 256.0 + 0.5) as u16);
        Self { first: first as i32, weights: [one, two - one, 256 - two] }
    }
}

/// The source pixels that `area` of the output reads.
pub(crate) fn to_source_rect(area: Rect, factor: f64) -> Rect {
    if area.is_empty() {
        return Rect::default();
    }
    let get_first = |pixel| Taps::new(pixel, factor).first;
    Rect { min: area.min.map(get_first), max: (area.max - 1).map(get_first) + TAP_COUNT as i32 }
}

/// An upper bound, at any factor, on the size of the [`to_source_rect`] of an area of `size`.
pub(crate) fn get_max_source_size(size: IVec2) -> IVec2 {
    (size.as_dvec2() / MIN_FACTOR).as_ivec2() + TAP_COUNT as i32 + 1
}

/// The horizontal filter of four output pixels, in two pairs. Each pair reads one window of four
/// source pixels, which is enough since a third tap beyond the window has no weight.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
struct QuadFilter {
    /// Byte indices into the windows: for each channel, the first tap and the second.
    indices: [u8; 32],
    weights: [[u16; 16]; TAP_COUNT],
}

/// The horizontal filter of a frame. Each raster tile has 16 quads, which start at its first pixel
/// within `area`.
#[derive(Default)]
pub(crate) struct Resampler {
    factor: f64,
    area: Rect,
    quads: Vec<QuadFilter>,
    /// For each pair of output pixels, the index of its window in a source row.
    windows: Vec<u32>,
}

impl Resampler {
    /// Prepares to write `area` of the output.
    pub fn configure(&mut self, area: Rect, factor: f64) {
        if (self.area, self.factor) == (area, factor) {
            return;
        }
        (self.area, self.factor) = (area, factor);
        self.quads.clear();
        self.windows.clear();
        let source_left = to_source_rect(area, factor).min.x;
        for column in to_columns(area) {
            let left = clip_to_columns(area, column..column + 1).min.x;
            for x in (left..).step_by(4).take(TILE_WIDTH / 4) {
                let taps = [0, 1, 2, 3].map(|lane| Taps::new(x + lane, factor));
                self.quads.push(QuadFilter::new(&taps));
                self.windows.extend([0, 2].map(|lane| (taps[lane].first - source_left) as u32));
            }
        }
    }

    /// Writes `rect` of `target`, which must start at the left edge of a raster tile or of the
    /// configured area. `source` holds that area's [`to_source_rect`]. `row` is scratch memory.
    pub fn resample_rect(
        &self,
        simd: cpu::Simd,
        target: &mut Target,
        rect: Rect,
        source: &[u32],
        row: &mut Vec<u32>,
    ) {
        let Range { start, end } = to_columns(self.area);
        let parts =
            [start..start + 1, start + 1..end].map(|columns| clip_to_columns(rect, columns));
        for part in parts.into_iter().filter(|part| !part.is_empty()) {
            dispatch!(simd.level, simd => match self.factor < 1.0 {
                true => self.resample_rows::<_, 3>(simd, target, part, source, row),
                false => self.resample_rows::<_, 2>(simd, target, part, source, row),
            });
        }
    }

    #[inline(always)]
    fn resample_rows<S: Simd, const TAPS: usize>(
        &self,
        simd: S,
        target: &mut Target,
        rect: Rect,
        source: &[u32],
        row: &mut Vec<u32>,
    ) {
        let source_area = to_source_rect(self.area, self.factor);
        let (stride, encoder) = (source_area.size().x as usize, Encoder::new(simd, target.format));
        let first_quad =
            (to_column(rect.min.x) - to_column(self.area.min.x)) as usize * TILE_WIDTH / 4;
        let quads = self.quads[first_quad..].as_chunks::<2>().0;
        let windows = self.windows[2 * first_quad..].as_chunks::<4>().0;
        let columns = to_source_rect(rect, self.factor).shifted(-source_area.min);
        let start = columns.min.x as usize;
        let length = (columns.size().x as usize).next_multiple_of(SPAN_WIDTH);
        grow_scratch(row, stride + SOURCE_PADDING);
        let row = &mut row[..];
        for y in rect.min.y..rect.max.y {
            let Taps { first, weights } = Taps::new(y, self.factor);
            let source = &source[(first - source_area.min.y) as usize * stride + start..];
            filter_vertically::<S, TAPS>(
                simd,
                source,
                stride,
                weights,
                &mut row[start..][..length],
            );
            map_row(
                simd,
                target.get_row_mut(rect, y),
                #[inline(always)]
                |x, _| {
                    let (quads, windows) = (&quads[x / SPAN_WIDTH], &windows[x / SPAN_WIDTH]);
                    let low = filter_quad::<S, TAPS>(simd, row, &quads[0], &windows[..2]);
                    let high = filter_quad::<S, TAPS>(simd, row, &quads[1], &windows[2..]);
                    encoder.encode(low.relaxed_narrow(high).bitcast())
                },
            );
        }
    }
}

impl QuadFilter {
    fn new(taps: &[Taps; 4]) -> Self {
        let indices: [u64; 4] = std::array::from_fn(|pixel| {
            let offset = (taps[pixel].first - taps[pixel / 2 * 2].first) as u64;
            0x0703_0602_0501_0400 + offset * 0x0404_0404_0404_0404
        });
        let weights =
            [0, 1, 2].map(|tap| bytemuck::cast(taps.map(|pixel| [pixel.weights[tap]; 4])));
        Self { indices: bytemuck::cast(indices), weights }
    }
}

#[inline(always)]
fn filter_vertically<S: Simd, const TAPS: usize>(
    simd: S,
    source: &[u32],
    stride: usize,
    weights: [u16; TAP_COUNT],
    output: &mut [u32],
) {
    let output = output.as_chunks_mut::<SPAN_WIDTH>().0;
    let rows: [_; TAPS] =
        std::array::from_fn(|tap| &source[tap * stride..].as_chunks().0[..output.len()]);
    for (index, vector) in output.iter_mut().enumerate() {
        let [mut even, mut odd] = [u16x16::splat(simd, 128); 2];
        for tap in 0..TAPS {
            let channels = Channels::unpack(u32x8::load_array_ref(simd, &rows[tap][index]));
            even += channels.even * weights[tap];
            odd += channels.odd * weights[tap];
        }
        (even >> 8 | odd & 0xFF00).bitcast::<u32x8<S>>().store_array(vector);
    }
}

/// The channels of four output pixels.
#[inline(always)]
fn filter_quad<S: Simd, const TAPS: usize>(
    simd: S,
    row: &[u32],
    filter: &QuadFilter,
    windows: &[u32],
) -> u16x16<S> {
    let [low, high] = [windows[0] as usize, windows[1] as usize];
    let low = u8x16::from_slice(simd, bytemuck::cast_slice(&row[low..low + 4]));
    let pixels = low.combine(u8x16::from_slice(simd, bytemuck::cast_slice(&row[high..high + 4])));
    let indices = u8x32::load_array_ref(simd, &filter.indices);
    let pairs: u16x16<S> = pixels.swizzle_dyn_within_blocks(indices).bitcast();
    let mut sum = (pairs & 0xFF) * u16x16::load_array_ref(simd, &filter.weights[0])
        + (pairs >> 8) * u16x16::load_array_ref(simd, &filter.weights[1]);
    if TAPS == 3 {
        let pairs: u16x16<S> = pixels.swizzle_dyn_within_blocks(indices + 4).bitcast();
        sum += (pairs >> 8) * u16x16::load_array_ref(simd, &filter.weights[2]);
    }
    (sum + 128) >> 8
}
