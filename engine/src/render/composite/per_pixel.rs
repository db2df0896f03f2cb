//! Sorts and blends one raster tile pixel by pixel, where many translucent boxes intersect.
//!
//! Only the nearest fragments of each pixel are sorted: as many as it takes to prove that those
//! behind them have no effect.

use std::mem::take;
use std::ops::ControlFlow;

use fearless_simd::dispatch;

use super::blend::{CommandExecutor, Shader};
use super::pixel_order::MemberSorter;
use crate::geometry::Rect;
use crate::raster::band::{BAND_HEIGHT, TILE_WIDTH, to_band_row};
use crate::raster::image::SPAN_WIDTH;
use crate::raster::kernels::blend::blend_row;
use crate::raster::mask::{BandMask, StripMask};
use crate::raster::pixel::ALPHA;
use crate::raster::surface::Target;
use crate::raster::{Format, Simd};
use crate::render::occluders::Search;
use crate::render::visibility::boxes::BoxIndex;
use crate::render::visibility::commands::CommandList;
use crate::render::visibility::draw_list::{DrawContext, DrawList};

/// The rows whose fragments are decoded at once.
const SLAB_HEIGHT: usize = 8;
/// The sum of the alphas of the fragments that are sorted in the first attempt at a pixel. Each
/// further attempt triples it.
const FIRST_ALPHA_SUM: u64 = 8 * 255;
/// One row of fragments. The padding keeps a column of them from mapping to few cache sets.
type Row = [u32; TILE_WIDTH + 2 * SPAN_WIDTH];

/// A strip with pixels in the tile.
struct Member {
    /// Its pixels, with the lowest bit at the left of the clip in the tile.
    rows: [u64; BAND_HEIGHT],
    mask: StripMask,
}

/// The inputs of a band.
#[derive(Clone, Copy)]
pub(super) struct SortInputs<'a> {
    pub simd: Simd,
    pub context: &'a DrawContext<'a>,
    pub list: &'a DrawList,
    pub boxes: &'a BoxIndex,
    pub shade: Shader<'a>,
}

/// One thread's memory for sorting per pixel.
#[derive(Default)]
pub(super) struct PixelSorter {
    /// Nearest key first.
    members: Vec<Member>,
    /// The draw item of each member, and the member of each draw item.
    item_indices: Vec<u32>,
    member_indices: Vec<Option<u32>>,
    /// For each row of a slab and each member, its modulated pixels.
    fragments: Vec<u32>,
    /// For each depth, nearest first, the sorted fragments of a row.
    sorted: Vec<[u32; TILE_WIDTH]>,
    sorter: MemberSorter,
    clip: BandMask,
    commands: CommandList,
}

impl PixelSorter {
    /// Blends the raster tile in `column` over `target`.
    pub fn draw_tile(
        &mut self,
        inputs: SortInputs,
        target: &mut Target,
        column: i32,
        executor: &mut CommandExecutor,
    ) {
        let SortInputs { simd, context, boxes, .. } = inputs;
        let area = context.clip.get_rect(column);
        if area.is_empty() || !self.find_members(inputs, column) {
            return;
        }
        let item_indices = take(&mut self.item_indices);
        let member_indices = take(&mut self.member_indices);
        let find_occluders = |member: usize, set: &mut [u64]| {
            let item = item_indices[member];
            let search = Search { min_rank: 0, accepts_keys: false };
            dispatch!(simd.level, simd => boxes.visit_occluders(simd, item, search, |index| {
                if let Some(occluder) = member_indices[index as usize] {
                    set[occluder as usize / 64] |= 1 << (occluder % 64);
                }
            }));
        };
        for top in (area.min.y..area.max.y).step_by(SLAB_HEIGHT) {
            let slab = Rect::new(area.min.x, top, TILE_WIDTH as i32, SLAB_HEIGHT as i32)
                .intersection(area);
            self.decode_fragments(inputs, slab, &item_indices, executor);
            for y in slab.min.y..slab.max.y {
                let row = Rect { min: slab.min.with_y(y), max: slab.max.with_y(y + 1) };
                self.sort_row(simd, target, row, (y - top) as usize, &find_occluders);
                blend_layers(simd, target, row, &self.sorted);
            }
        }
        (self.item_indices, self.member_indices) = (item_indices, member_indices);
    }

    /// Returns `true` if the raster tile in `column` has any members.
    fn find_members(
        &mut self,
        SortInputs { simd, context, list, .. }: SortInputs,
        column: i32,
    ) -> bool {
        let area = context.clip.get_rect(column);
        self.members.clear();
        self.item_indices.clear();
        self.member_indices.clear();
        self.clip.set_rects(column..column + 1, &[area]);
        dispatch!(simd.level, simd => for (item, item_index) in list.items.iter().zip(0..) {
            let mut mask = StripMask::default();
            if item.image.strip.area.overlaps(area) {
                list.load_mask(simd, context, item, &self.clip, &mut mask);
            }
            self.member_indices.push((!mask.is_empty()).then_some(self.members.len() as u32));
            if !mask.is_empty() {
                self.item_indices.push(item_index);
                self.members.push(Member { rows: mask.to_shifted_rows(area.min.x), mask });
            }
        });
        self.sorter.begin_tile(self.members.len());
        !self.members.is_empty()
    }

    /// Draws each member into its own transparent rows of `fragments`.
    fn decode_fragments(
        &mut self,
        inputs: SortInputs,
        slab: Rect,
        item_indices: &[u32],
        executor: &mut CommandExecutor,
    ) {
        let SortInputs { simd, context, list, shade, .. } = inputs;
        let row_length = size_of::<Row>() / 4;
        self.fragments.clear();
        self.fragments.resize(SLAB_HEIGHT * self.members.len() * row_length, 0);
        for (index, (member, &item_index)) in self.members.iter().zip(item_indices).enumerate() {
            let Some(mask) = member.mask.clip_rows(slab.min.y..slab.max.y) else { continue };
            let item = &list.items[item_index as usize];
            self.commands.clear();
            let shaded_item = item.is_shaded.then_some(item_index);
            self.commands.push_masked(
                context.images.get_image(item.image.handle),
                &item.image,
                &mask,
                shaded_item,
            );
            let bytes = bytemuck::cast_slice_mut(&mut self.fragments[index * row_length..]);
            let mut target = Target {
                bytes,
                stride: self.members.len() * size_of::<Row>(),
                area: slab,
                format: Format::Bgra,
            };
            executor.execute_commands(simd, &mut target, &self.commands, context.images, shade);
        }
    }

    /// Sorts the fragments that affect the pixels of `row` into `sorted`.
    fn sort_row(
        &mut self,
        simd: Simd,
        target: &mut Target,
        row: Rect,
        slab_row: usize,
        find_occluders: &dyn Fn(usize, &mut [u64]),
    ) {
        let band_row = to_band_row(row.min.y);
        let fragments: &[Row] = self.fragments.as_chunks().0;
        let fragments = &fragments[slab_row * self.members.len()..][..self.members.len()];
        self.sorted.clear();
        simd.run_vectorized(
            #[inline(always)]
            || self.sorter.begin_row(self.members.iter().map(|member| member.rows[band_row])),
        );
        let (mut pending, mut max_alpha_sum) = (!0_u64, FIRST_ALPHA_SUM);
        while pending != 0 {
            let columns = take(&mut pending);
            simd.run_vectorized(
                #[inline(always)]
                || {
                    for x in (0..TILE_WIDTH).filter(|x| columns >> x & 1 == 1) {
                        let (mut depth, mut alpha_sum) = (0, 0);
                        let flow = self.sorter.sort_pixel(
                            x,
                            find_occluders,
                            #[inline(always)]
                            |member| {
                                if depth == self.sorted.len() {
                                    self.sorted.push([0; _]);
                                }
                                let pixel = fragments[member][x];
                                self.sorted[depth][x] = pixel;
                                (depth, alpha_sum) =
                                    (depth + 1, alpha_sum + u64::from(pixel >> 24));
                                if alpha_sum > max_alpha_sum {
                                    ControlFlow::Break(())
                                } else {
                                    ControlFlow::Continue(())
                                }
                            },
                        );
                        pending |= u64::from(flow.is_break()) << x;
                    }
                },
            );
            if pending != 0 {
                pending &= find_undecided_pixels(simd, target, row, &self.sorted);
            }
            max_alpha_sum *= 3;
        }
    }
}

/// A bit for each pixel of `row` that a fragment behind `layers` could change. Blending is
/// monotonic, so it cannot if they give one result over both the least and the greatest pixel.
fn find_undecided_pixels(
    simd: Simd,
    target: &mut Target,
    row: Rect,
    layers: &[[u32; TILE_WIDTH]],
) -> u64 {
    let (mut limits, has_alpha) =
        ([[0; TILE_WIDTH], [!0; TILE_WIDTH]], target.format != Format::Words);
    // No fragment lowers the alpha.
    for (limit, pixel) in limits[0].iter_mut().zip(target.get_row_mut(row, row.min.y)) {
        *limit = if has_alpha { u32::from_le_bytes(*pixel) & ALPHA } else { ALPHA };
    }
    for limit in &mut limits {
        blend_layers(simd, &mut Target::from_pixels(limit, row), row, layers);
    }
    (0..TILE_WIDTH).map(|x| u64::from(limits[0][x] != limits[1][x]) << x).sum()
}

/// Blends `layers`, nearest first, over the one row of `rect`.
fn blend_layers(simd: Simd, target: &mut Target, rect: Rect, layers: &[[u32; TILE_WIDTH]]) {
    dispatch!(simd.level, simd => for layer in layers.iter().rev() {
        blend_row(simd, target, rect, layer);
    });
}
