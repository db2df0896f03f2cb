//! Compiles row-major pixels into the spans, masks and tables of a [`SpanImage`].

use std::sync::Arc;

use bytemuck::{Zeroable, cast_slice_mut};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i32x8};
use glam::{IVec2, ivec2};

use super::{Layout, MASK_PADDING, POSITION_PADDING, SPAN_WIDTH, Span, SpanImage};
use crate::geometry::Rect;
use crate::raster::band::{BAND_HEIGHT, TILE_WIDTH};

impl SpanImage {
    /// Compiles `size.x * size.y` row-major pixels. An empty `pixels` gives a transparent image.
    pub fn new(size: IVec2, pixels: &[u32]) -> Self {
        let rows = pixels.chunks_exact(size.x.max(1) as usize);
        let bounds = rows.zip(0..).map(get_visible_range).fold(Rect::default(), Rect::union);
        if bounds.is_empty() {
            return Self { size, ..Self::default() };
        }
        let [width, height] = bounds.size().to_array().map(|side| side as usize);
        let strip_rows = || {
            (0..width).step_by(TILE_WIDTH).flat_map(move |left| {
                let first = (bounds.min.y * size.x + bounds.min.x) as usize + left;
                let length = (width - left).min(TILE_WIDTH);
                (0..height).map(move |y| (y, &pixels[first + y * size.x as usize..][..length]))
            })
        };
        let mut masks = Vec::with_capacity(width.div_ceil(TILE_WIDTH) * height);
        dispatch!(Level::new(), simd => for (_, row) in strip_rows() {
            masks.push(compute_masks(simd, row));
        });
        let has_opaque_pixels = masks.iter().any(|&[_, opaque]| opaque != 0);
        let (layout, data) = compile_spans(height, &masks, strip_rows());
        Self { size, bounds, has_opaque_pixels, layout, data }
    }
}

/// The part of row `y` from its first visible pixel to its last.
fn get_visible_range((row, y): (&[u32], i32)) -> Rect {
    let first = row.iter().position(|&pixel| pixel != 0).unwrap_or(row.len());
    let end = row[first..].iter().rposition(|&pixel| pixel != 0).map_or(0, |last| first + last + 1);
    Rect { min: ivec2(first as i32, y), max: ivec2(end as i32, y + 1) }
}

/// The visible and the opaque mask of at most 64 pixels.
#[inline(always)]
fn compute_masks<S: Simd>(simd: S, row: &[u32]) -> [u64; 2] {
    let [mut visible, mut opaque] = [0, 0];
    for x in (0..row.len()).step_by(SPAN_WIDTH) {
        let x = x.min(row.len().saturating_sub(SPAN_WIDTH));
        let pixels = i32x8::load_array(simd, bytemuck::cast(read_span(row, x)));
        visible |= pixels.simd_ne(0).to_bitmask() << x;
        opaque |= (pixels >> 24).simd_eq(-1).to_bitmask() << x;
    }
    [visible, opaque]
}

/// The pixels of `row` from `x`, padded with transparent black.
#[inline(always)]
fn read_span(row: &[u32], x: usize) -> [u32; SPAN_WIDTH] {
    match row[x..].first_chunk() {
        Some(pixels) => *pixels,
        None => std::array::from_fn(|lane| row.get(x + lane).copied().unwrap_or(0)),
    }
}

/// The first columns of the spans that greedily cover the set bits of `visible`.
#[inline(always)]
fn iter_span_starts(mut visible: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let x = (visible != 0).then_some(visible.trailing_zeros())?;
        visible &= !(0xFF << x);
        Some(x as usize)
    })
}

/// Builds an image's data from the masks and the pixels of each row of each strip.
fn compile_spans<'a>(
    height: usize,
    masks: &[[u64; 2]],
    strip_rows: impl Iterator<Item = (usize, &'a [u32])>,
) -> (Layout, Arc<[Span]>) {
    let span_count: usize = masks.iter().map(|mask| iter_span_starts(mask[0]).count()).sum();
    let plane_length = height + MASK_PADDING;
    let mask_bytes = 8 * (2 * masks.len() / height * plane_length + MASK_PADDING);
    let row_start_bytes = 4 * (masks.len() + 1);
    let table_bytes = mask_bytes + row_start_bytes + 2 * span_count + POSITION_PADDING;
    let length = span_count + table_bytes.div_ceil(size_of::<Span>());
    let mut data: Arc<[_]> = std::iter::repeat_n(Span::zeroed(), length).collect();

    let (spans, tables) = Arc::make_mut(&mut data).split_at_mut(span_count);
    let (mask_table, tables) = cast_slice_mut::<_, u8>(tables).split_at_mut(mask_bytes);
    let (row_starts, positions) = tables.split_at_mut(row_start_bytes);
    let (mask_table, row_starts) = (cast_slice_mut(mask_table), cast_slice_mut(row_starts));
    let ((x_offsets, rows), mut span_index) = (positions.split_at_mut(span_count), 0);
    for (index, (&[visible, opaque], (y, row))) in masks.iter().zip(strip_rows).enumerate() {
        let mask_index = 2 * (index / height) * plane_length + MASK_PADDING + y;
        (mask_table[mask_index], mask_table[mask_index + plane_length]) = (visible, opaque);
        for x in iter_span_starts(visible) {
            spans[span_index] = Span(read_span(row, x));
            (x_offsets[span_index], rows[span_index]) = (4 * x as u8, (y % BAND_HEIGHT) as u8);
            span_index += 1;
        }
        row_starts[index + 1] = span_index as u32;
    }
    let span_bytes = span_count * size_of::<Span>();
    let layout = Layout {
        masks: (span_bytes / 8) as u32,
        row_starts: ((span_bytes + mask_bytes) / 4) as u32,
        x_offsets: (span_bytes + mask_bytes + row_start_bytes) as u32,
        rows: (span_bytes + mask_bytes + row_start_bytes + span_count) as u32,
    };
    (layout, data)
}
