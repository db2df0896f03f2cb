//! Blending spans into a target: a whole range, or the pixels of a mask.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::light::ModulationMap;
use super::select::Selection;
use super::vector::{Channels, Encoder, blend_over, load_bytes, map_row, modulate, store_bytes};
use crate::geometry::Rect;
use crate::raster::band::{BAND_HEIGHT, to_band_row};
use crate::raster::cpu::prefetch;
use crate::raster::image::{SPAN_WIDTH, Span, SpanSlice};
use crate::raster::mask::StripMask;
use crate::raster::pixel::IDENTITY_MODULATION;
use crate::raster::surface::{Format, Target};

const SPAN_BYTES: usize = size_of::<Span>();
/// The spans that the innermost loop blends per iteration.
const UNROLL: usize = 4;

/// For each byte, the span whose lanes are all ones where the byte has a bit.
static LANE_MASKS: [Span; 256] = {
    let (mut table, mut index) = ([Span([0; SPAN_WIDTH]); 256], 0);
    while index < 256 * SPAN_WIDTH {
        let (byte, lane) = (index / SPAN_WIDTH, index % SPAN_WIDTH);
        table[byte].0[lane] = (byte as u32 >> lane & 1).wrapping_neg();
        index += 1;
    }
    table
};

/// Spans of one strip, with the parameters for blending them.
#[derive(Clone, Copy)]
pub(crate) struct BlendSource<'a> {
    pub slice: SpanSlice<'a>,
    /// The world column of the strip's left edge.
    pub left: i32,
    /// The world row of its image's top, modulo the band's height.
    pub image_row: u8,
    pub modulation: u32,
    /// The spans of a later call, which are prefetched meanwhile.
    pub upcoming_spans: *const Span,
}

/// One thread's memory for a [`Blender`].
pub(crate) struct BlendScratch {
    /// The stride and the first row that `row_offsets` is for.
    key: (usize, usize),
    /// The byte offset of each row of the band. It repeats, so that any `u8` can be added to an
    /// index.
    row_offsets: [usize; BAND_HEIGHT + 256],
    selection: Selection,
}

impl Default for BlendScratch {
    fn default() -> Self {
        Self { key: (0, 0), row_offsets: [0; _], selection: Selection::default() }
    }
}

/// A target within one band, prepared for blending.
pub(crate) struct Blender<'a, S: Simd> {
    selection: &'a mut Selection,
    simd: S,
    encoder: Encoder<S>,
    bytes: &'a mut [u8],
    left: i32,
    row_bytes: usize,
    row_offsets: &'a [usize; BAND_HEIGHT + 256],
}

impl<'a, S: Simd> Blender<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, target: &'a mut Target, scratch: &'a mut BlendScratch) -> Self {
        let BlendScratch { key, row_offsets, selection } = scratch;
        let (stride, first_row) = (target.stride, to_band_row(target.area.min.y));
        if std::mem::replace(key, (stride, first_row)) != (stride, first_row) {
            *row_offsets = std::array::from_fn(|row| {
                (row.wrapping_sub(first_row) % BAND_HEIGHT).wrapping_mul(stride)
            });
        }
        let encoder = Encoder::new(simd, target.format);
        let left = target.area.min.x;
        let row_bytes = 4 * target.area.size().x as usize;
        Self { selection, simd, encoder, bytes: target.bytes, left, row_bytes, row_offsets }
    }

    /// Blends all the spans of `source`, which must be within the target. The common cases get
    /// loops without a branch.
    #[inline(always)]
    pub fn blend_spans(&mut self, source: &BlendSource) {
        match (source.modulation != IDENTITY_MODULATION, self.encoder.swaps_red_and_blue) {
            (false, false) => self.run_loop::<false, false>(source),
            (false, true) => self.run_loop::<false, true>(source),
            (true, _) => self.run_loop::<true, false>(source),
        }
    }

    /// Blends the pixels of `source` in `mask`. Its spans may cross the sides of the target. `map`
    /// is a further modulation per pixel.
    #[inline(always)]
    pub fn blend_masked(
        &mut self,
        source: &BlendSource,
        mask: &StripMask,
        map: Option<&ModulationMap>,
    ) {
        match map {
            Some(_) => self.run_masked_loop::<true, true>(source, mask, map),
            None if source.modulation == IDENTITY_MODULATION => {
                self.run_masked_loop::<false, false>(source, mask, None)
            }
            None => self.run_masked_loop::<true, false>(source, mask, None),
        }
    }

    #[inline(never)]
    fn run_masked_loop<const MODULATES: bool, const HAS_MAP: bool>(
        &mut self,
        source: &BlendSource,
        mask: &StripMask,
        map: Option<&ModulationMap>,
    ) {
        let simd = self.simd;
        simd.vectorize(
            #[inline(always)]
            || {
                let BlendSource {
                    slice: slice @ SpanSlice { spans, .. },
                    left,
                    image_row,
                    modulation,
                    upcoming_spans,
                } = *source;
                let x_offsets = &slice.x_offsets[..spans.len()];
                let rows = &slice.rows[..spans.len()];
                let multipliers = Channels::from_modulation(u32x8::splat(simd, modulation));
                let bytes = &mut *self.bytes;
                let row_offsets = self.row_offsets;
                let encoder = self.encoder;
                let origin = 4 * (left - self.left) as isize;
                let end_offset = (bytes.len() + 1).saturating_sub(SPAN_BYTES);
                for &index in
                    self.selection.select_spans(simd, slice, image_row, &mask.to_coarse(simd))
                {
                    let index = usize::from(index);
                    prefetch(upcoming_spans.wrapping_add(index));
                    let x_offset = x_offsets[index];
                    let row = usize::from(image_row.wrapping_add(rows[index])) % BAND_HEIGHT;
                    let lanes =
                        &LANE_MASKS[usize::from((mask.get_row(row) >> (x_offset / 4)) as u8)];
                    let mut pixels = u32x8::load_array_ref(simd, &spans[index].0)
                        & u32x8::load_array_ref(simd, &lanes.0);
                    if MODULATES {
                        pixels = modulate(pixels, multipliers);
                    }
                    if HAS_MAP && let Some(map) = map {
                        pixels = modulate(
                            pixels,
                            Channels::from_modulation(map.load_vector(
                                simd,
                                left + i32::from(x_offset / 4),
                                row,
                            )),
                        );
                    }
                    // Pixels outside the mask are now transparent, so the span may run on into the
                    // adjacent row.
                    let x_offset = origin + isize::from(x_offset);
                    let offset = row_offsets[row].wrapping_add_signed(x_offset);
                    if offset < end_offset {
                        let destination = bytes[offset..offset + SPAN_BYTES]
                            .first_chunk_mut()
                            .expect("the range has that length");
                        store_bytes(
                            blend_over(pixels, load_bytes(simd, destination), encoder),
                            destination,
                        );
                    } else {
                        blend_at_edge(
                            simd,
                            &mut bytes[row_offsets[row]..][..self.row_bytes],
                            x_offset / 4,
                            pixels,
                            encoder,
                        );
                    }
                }
            },
        );
    }

    /// The innermost loop of a frame. It is not inlined, so that it has every register.
    #[inline(never)]
    fn run_loop<const MODULATES: bool, const SWAPS: bool>(&mut self, source: &BlendSource) {
        let simd = self.simd;
        simd.vectorize(
            #[inline(always)]
            || {
                let spans = source.slice.spans;
                let x_offsets = &source.slice.x_offsets[..spans.len()];
                let rows = &source.slice.rows[..spans.len()];
                let bytes = &mut self.bytes[4 * (source.left - self.left) as usize..];
                let mut kernel = SpanKernel {
                    max_offset: bytes
                        .len()
                        .checked_sub(SPAN_BYTES)
                        .expect("the strip is within the target"),
                    bytes,
                    row_offsets: self.row_offsets[usize::from(source.image_row) % BAND_HEIGHT..]
                        .first_chunk()
                        .expect("the table has 256 entries after any row"),
                    multipliers: MODULATES.then_some(Channels::from_modulation(u32x8::splat(
                        simd,
                        source.modulation,
                    ))),
                    encoder: if MODULATES {
                        self.encoder
                    } else {
                        Encoder { swaps_red_and_blue: SWAPS, ..self.encoder }
                    },
                };
                let mut upcoming = source.upcoming_spans;
                let groups =
                    spans.as_chunks::<UNROLL>().0.iter().zip(x_offsets.as_chunks::<UNROLL>().0);
                for ((spans, x_offsets), rows) in groups.zip(rows.as_chunks::<UNROLL>().0) {
                    // A cache line holds two spans.
                    prefetch(upcoming);
                    prefetch(upcoming.wrapping_add(2));
                    upcoming = upcoming.wrapping_add(UNROLL);
                    for index in 0..UNROLL {
                        kernel.blend_span(simd, &spans[index], x_offsets[index], rows[index]);
                    }
                }
                for index in spans.len() / UNROLL * UNROLL..spans.len() {
                    kernel.blend_span(simd, &spans[index], x_offsets[index], rows[index]);
                }
            },
        );
    }
}

/// The state of the innermost loop.
struct SpanKernel<'a, S: Simd> {
    /// From the left of the strip.
    bytes: &'a mut [u8],
    /// The last offset at which a span fits, which makes the bounds check a single comparison.
    max_offset: usize,
    row_offsets: &'a [usize; 256],
    multipliers: Option<Channels<S>>,
    encoder: Encoder<S>,
}

impl<S: Simd> SpanKernel<'_, S> {
    #[inline(always)]
    fn blend_span(&mut self, simd: S, span: &Span, x_offset: u8, row: u8) {
        let mut pixels = u32x8::load_array_ref(simd, &span.0);
        if let Some(multipliers) = self.multipliers {
            pixels = modulate(pixels, multipliers);
        }
        let offset = self.row_offsets[usize::from(row)] + usize::from(x_offset);
        assert!(offset <= self.max_offset, "the span is within the target");
        let destination = self.bytes[offset..offset + SPAN_BYTES]
            .first_chunk_mut()
            .expect("the range has that length");
        store_bytes(blend_over(pixels, load_bytes(simd, destination), self.encoder), destination);
    }
}

/// Blends a span that starts at pixel `x` of `row` and crosses one of its ends.
#[cold]
#[inline(never)]
fn blend_at_edge<S: Simd>(
    simd: S,
    row: &mut [u8],
    x: isize,
    pixels: u32x8<S>,
    encoder: Encoder<S>,
) {
    // The span is moved to the nearest window within the row, and its pixels the other way.
    let start = x.min(row.len() as isize / 4 - SPAN_WIDTH as isize).max(0);
    let padded = [[0; SPAN_WIDTH], pixels.to_array(), [0; SPAN_WIDTH]];
    let shifted = &padded.as_flattened()
        [(SPAN_WIDTH as isize + start - x).clamp(0, 2 * SPAN_WIDTH as isize) as usize..];
    let pixels = u32x8::from_slice(simd, &shifted[..SPAN_WIDTH]);
    let window = row[4 * start as usize..].as_chunks_mut().0;
    let length = window.len().min(SPAN_WIDTH);
    simd.vectorize(
        #[inline(always)]
        || {
            map_row(
                simd,
                &mut window[..length],
                #[inline(always)]
                |_, destination| blend_over(pixels, destination, encoder),
            )
        },
    );
}

/// Blends the pixels of `layer`, which must be padded to a whole vector, over the one row of
/// `rect`.
#[inline(always)]
pub(crate) fn blend_row<S: Simd>(simd: S, target: &mut Target, rect: Rect, layer: &[u32]) {
    let encoder = Encoder::new(simd, target.format);
    map_row(
        simd,
        target.get_row_mut(rect, rect.min.y),
        #[inline(always)]
        |x, destination| {
            blend_over(u32x8::from_slice(simd, &layer[x..][..SPAN_WIDTH]), destination, encoder)
        },
    );
}

/// Destination-over: puts the pixels of `below`, which must be padded to a whole vector, under
/// those of `row`, which is in [`Format::Bgra`].
#[inline(always)]
pub(crate) fn blend_row_under<S: Simd>(simd: S, row: &mut [[u8; 4]], below: &[u8]) {
    let encoder = Encoder::new(simd, Format::Bgra);
    map_row(
        simd,
        row,
        #[inline(always)]
        |x, source| {
            blend_over(
                source,
                load_bytes(simd, below[4 * x..].first_chunk().expect("`below` is padded")),
                encoder,
            )
        },
    );
}
