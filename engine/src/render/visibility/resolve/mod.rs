//! Turns a draw list into blend commands, from near to far.
//!
//! In a sparse band without boxes, each strip becomes one command and no mask is read. Other bands
//! add masked occlusion culling: a coverage mask of the pixels that nothing opaque covers yet
//! selects the rows of each strip. Where a box overrides the order of keys, [`reorder`] moves whole
//! strips forward if their order has no cycle, and [`split`] otherwise moves only some of their
//! pixels.

mod reorder;
mod split;

use std::ops::Range;

use fearless_simd::Simd;

use self::split::StackEntry;
use super::boxes::BoxIndex;
use super::commands::CommandList;
use super::draw_list::{DrawContext, DrawList};
use crate::collections::{clear_with_headroom, grow_scratch};
use crate::geometry::Rect;
use crate::raster::band::{clip_to_columns, to_columns};
use crate::raster::cpu::prefetch;
use crate::raster::image::MaskKind;
use crate::raster::mask::{BandMask, StripMask};
use crate::raster::pixel::ALPHA;
use crate::render::item::PositionedStrip;
use crate::render::occluders::Search;

/// The ratio of the strips' area to the clip's above which occlusion culling saves time.
const CULLING_OVERDRAW: usize = 8;
/// Listing this many occluders counts as one step, which keeps the lists linear in the items.
const OCCLUDERS_PER_STEP: usize = 16;
/// How many items ahead the tables of an image are prefetched.
const PREFETCH_DISTANCE: usize = 5;

#[derive(Clone, Copy, Default, PartialEq)]
enum Status {
    #[default]
    Pending,
    /// It is on the stack of [`reorder`], or was when that found a cycle.
    Blocked,
    Emitted,
}

/// What the sort knows of one draw item.
#[derive(Clone, Default)]
struct ItemState {
    status: Status,
    /// The index in [`Resolver::remainders`] of its unvisited pixels, once it has been split.
    remainder_index: Option<u32>,
    /// The items that a box puts in front of it, as a range of [`Resolver::occluder_lists`].
    occluders: Option<Range<u32>>,
}

/// One thread's memory for resolving bands.
#[derive(Default)]
pub(crate) struct Resolver {
    /// The columns of raster tiles that exceeded their budget, and must be sorted per pixel.
    pub per_pixel_columns: Vec<i32>,
    pub boxes: BoxIndex,
    /// The pixels of the clip that no emitted opaque pixel is known to cover.
    unoccluded: BandMask,
    /// One for each draw item, or none if the band has no boxes.
    states: Vec<ItemState>,
    remainders: Vec<StripMask>,
    remainder_count: usize,
    /// Item indices: the results of all searches of the band, concatenated.
    occluder_lists: Vec<u32>,
    /// Each blocked item, with the range of its occluders that are still to be visited.
    reorder_stack: Vec<(u32, Range<u32>)>,
    /// The stack of [`split`]. Its first mask is also the scratch for any masked strip.
    split_stack: Vec<StackEntry>,
    /// For each column of the clip, the steps that [`reorder`] and [`split`] may still take.
    step_budgets: Vec<isize>,
    /// The entry of `step_budgets` that the current root draws on.
    budget_index: usize,
}

/// The inputs and the output of one band.
struct ResolvePass<'a, S> {
    simd: S,
    context: &'a DrawContext<'a>,
    list: &'a DrawList,
    commands: &'a mut CommandList,
    has_boxes: bool,
    /// Whether it tests and updates [`Resolver::unoccluded`] for every strip.
    culls: bool,
}

impl Resolver {
    /// Replaces `commands` with those of `list`, nearest first, except in the per-pixel columns.
    #[inline(always)]
    pub fn resolve_band<S: Simd>(
        &mut self,
        simd: S,
        context: &DrawContext,
        list: &DrawList,
        commands: &mut CommandList,
    ) {
        let has_boxes = self.boxes.rebuild(context, list);
        // Culling also avoids the search for the occluders of hidden strips.
        let culls =
            has_boxes || list.pixel_count > CULLING_OVERDRAW * context.clip.bounds().point_count();
        let mut pass = ResolvePass { simd, context, list, commands, has_boxes, culls };
        self.per_pixel_columns.clear();
        loop {
            let column_count = self.per_pixel_columns.len();
            self.begin_pass(&mut pass);
            self.resolve_items(&mut pass);
            // If a column exceeded its budget, the commands already emitted for it are invalid.
            if self.per_pixel_columns.len() == column_count {
                return;
            }
        }
    }

    #[inline(always)]
    fn begin_pass<S: Simd>(&mut self, pass: &mut ResolvePass<S>) {
        pass.commands.clear();
        self.unoccluded.copy_from(pass.context.clip.mask());
        self.per_pixel_columns
            .iter()
            .for_each(|&column| self.unoccluded.get_tile_mut(column).fill(0));
        grow_scratch(&mut self.split_stack, 1);
        clear_with_headroom(&mut self.states);
        if pass.has_boxes {
            self.states.resize(pass.list.items.len(), ItemState::default());
            clear_with_headroom(&mut self.occluder_lists);
            self.reset_splits(pass.context.clip.columns());
        }
    }

    #[inline(always)]
    fn resolve_items<S: Simd>(&mut self, pass: &mut ResolvePass<S>) {
        let (images, items) = (*pass.context.images, &pass.list.items[..]);
        for index in 0..items.len() as u32 {
            let get_upcoming =
                |distance| &items[(items.len() - 1).min(index as usize + distance)].image;
            prefetch(images.get_image(get_upcoming(2 * PREFETCH_DISTANCE).handle));
            let upcoming = get_upcoming(PREFETCH_DISTANCE);
            let upcoming_image = images.get_image(upcoming.handle);
            upcoming_image.prefetch_row_starts(&upcoming.strip);
            if pass.culls {
                upcoming_image.prefetch_masks(&upcoming.strip);
            }
            let image = &items[index as usize].image;
            let source = images.get_image(image.handle);
            let mut rows = get_clipped_rows(pass, image);
            if pass.culls {
                let Some(unoccluded_rows) =
                    self.unoccluded.find_shared_rows(pass.simd, source, &image.strip)
                else {
                    continue;
                };
                rows = unoccluded_rows;
            }
            if !pass.has_boxes || self.resolve_occluders(pass, index) {
                self.emit_item(pass, index, rows);
            }
        }
    }

    /// Emits what is in front of item `root`. Returns `true` if the root remains to be emitted.
    #[inline(always)]
    fn resolve_occluders<S: Simd>(&mut self, pass: &mut ResolvePass<S>, root: u32) -> bool {
        if self.states[root as usize].status == Status::Emitted {
            return false;
        }
        if !self.boxes.may_have_occluders(root) {
            return true;
        }
        self.budget_index =
            (get_columns(pass, root).start - pass.context.clip.columns().start) as usize;
        let occluders = self.get_box_occluders(pass, root, root);
        if occluders.is_empty() || self.reorder_occluders(pass, root, occluders.clone()) {
            return true;
        }
        self.split_occluders(pass, root, occluders);
        false
    }

    /// Emits the remaining pixels of item `index`, which nothing pending is in front of. Only
    /// `rows` may have unoccluded pixels.
    #[inline(always)]
    fn emit_item<S: Simd>(&mut self, pass: &mut ResolvePass<S>, index: u32, rows: Range<i32>) {
        if !self.can_emit_whole(pass, index) {
            return self.emit_masked_item(pass, index);
        }
        let image = &pass.list.items[index as usize].image;
        let source = pass.context.images.get_image(image.handle);
        pass.commands.push_rows(source, image, rows.clone());
        if pass.culls && image.modulation >= ALPHA {
            self.unoccluded.subtract_opaque(pass.simd, source, &image.strip.with_rows(rows));
        }
    }

    #[inline(always)]
    fn can_emit_whole<S: Simd>(&self, pass: &ResolvePass<S>, index: u32) -> bool {
        pass.list.items[index as usize].is_whole
            && self.per_pixel_columns.is_empty()
            && self.get_remainder_index(index).is_none()
    }

    #[inline(always)]
    fn get_remainder_index(&self, index: u32) -> Option<u32> {
        self.states.get(index as usize)?.remainder_index
    }

    #[inline(never)]
    fn emit_masked_item<S: Simd>(&mut self, pass: &mut ResolvePass<S>, index: u32) {
        pass.simd.vectorize(
            #[inline(always)]
            || {
                if self.load_unoccluded_pixels(pass, index) {
                    self.emit_strip(pass, 0, index);
                }
            },
        );
    }

    /// Sets the mask of the bottom stack entry to the remaining pixels of item `index` that are
    /// unoccluded. Returns `true` if there are any.
    #[inline(always)]
    fn load_unoccluded_pixels<S: Simd>(&mut self, pass: &ResolvePass<S>, index: u32) -> bool {
        let remainder_index = self.get_remainder_index(index);
        let mask = &mut self.split_stack[0].mask;
        match remainder_index {
            Some(remainder_index) => {
                mask.clone_from(&self.remainders[remainder_index as usize]);
                mask.intersect_band(pass.simd, &self.unoccluded);
            }
            None => pass.list.load_mask(
                pass.simd,
                pass.context,
                &pass.list.items[index as usize],
                &self.unoccluded,
                mask,
            ),
        }
        !mask.is_empty()
    }

    /// Emits item `index` at the pixels of stack entry `depth`, and marks those that it covers as
    /// occluded.
    #[inline(always)]
    fn emit_strip<S: Simd>(&mut self, pass: &mut ResolvePass<S>, depth: usize, index: u32) {
        let item = &pass.list.items[index as usize];
        let mask = &self.split_stack[depth].mask;
        let images = pass.context.images;
        let source = images.get_image(item.image.handle);
        if depth == 0 && self.can_emit_whole(pass, index) {
            pass.commands.push_rows(
                source,
                &item.image,
                mask.get_row_range(item.image.strip.area.min.y),
            );
        } else {
            pass.commands.push_masked(source, &item.image, mask, item.is_shaded.then_some(index));
        }
        if pass.culls
            && item.image.modulation >= ALPHA
            && !item.is_shaded
            && source.has_opaque_pixels()
        {
            self.unoccluded.subtract_filtered(
                pass.simd,
                mask,
                images.get_mask(&item.image, MaskKind::Opaque),
            );
        }
    }

    /// The items after `root` that a box puts in front of item `index`, and perhaps earlier ones.
    #[inline(always)]
    fn get_box_occluders<S: Simd>(
        &mut self,
        pass: &ResolvePass<S>,
        index: u32,
        root: u32,
    ) -> Range<u32> {
        if let Some(occluders) = &self.states[index as usize].occluders {
            return occluders.clone();
        }
        let occluders =
            self.find_occluders(pass, index, Search { min_rank: root + 1, accepts_keys: false });
        self.states[index as usize].occluders.insert(occluders).clone()
    }

    /// Appends what `search` finds for item `index` to the lists, nearest key first, and returns
    /// its range.
    #[inline(always)]
    fn find_occluders<S: Simd>(
        &mut self,
        pass: &ResolvePass<S>,
        index: u32,
        search: Search,
    ) -> Range<u32> {
        let (start, lists) = (self.occluder_lists.len(), &mut self.occluder_lists);
        self.boxes.list_occluders(pass.simd, index, search, lists);
        self.step_budgets[self.budget_index] -=
            ((lists.len() - start) / OCCLUDERS_PER_STEP) as isize;
        start as u32..lists.len() as u32
    }
}

#[inline(always)]
fn get_clipped_rows<S>(pass: &ResolvePass<S>, image: &PositionedStrip) -> Range<i32> {
    let Rect { min, max } = image.strip.area.intersection(pass.context.clip.bounds());
    min.y..max.y
}

/// The columns of raster tiles in the clip that item `index` overlaps.
#[inline(always)]
fn get_columns<S>(pass: &ResolvePass<S>, index: u32) -> Range<i32> {
    let area = pass.list.items[index as usize].image.strip.area;
    to_columns(clip_to_columns(area, pass.context.clip.columns()))
}
