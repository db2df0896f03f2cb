//! The depth-first topological sort of [`order`](crate::render::order), run on all the pixels of a
//! strip at once: an occluder is emitted early for the pixels that it shares with the strip, and
//! keeps the remainder for later.

use std::ops::Range;

use fearless_simd::Simd;

use super::{ResolvePass, Resolver, Status, get_columns};
use crate::collections::grow_scratch;
use crate::raster::mask::StripMask;

/// The mask operations, per strip in a raster tile, after which sorting that tile per pixel is
/// faster. Translucent boxes that intersect split each other into ever smaller masks.
const MAX_STEPS_PER_STRIP: isize = 20;
const BASE_STEP_BUDGET: isize = 512;
/// The further steps that are counted for emitting a strip and returning to its parent.
const STEPS_PER_POP: isize = 4;

/// A strip that waits, at the pixels of `mask`, for its occluders to be emitted.
#[derive(Clone, Default)]
pub(super) struct StackEntry {
    pub mask: StripMask,
    item_index: u32,
    /// The occluders that are still to be visited, as a range of [`Resolver::occluder_lists`].
    occluders: Range<u32>,
}

impl Resolver {
    pub(super) fn reset_splits(&mut self, columns: Range<i32>) {
        self.remainder_count = 0;
        self.step_budgets.clear();
        let item_counts = columns.map(|column| self.boxes.count_items(column) as isize);
        self.step_budgets
            .extend(item_counts.map(|count| BASE_STEP_BUDGET + MAX_STEPS_PER_STRIP * count));
    }

    /// Emits item `root`, after the pixels that it shares with its `occluders`.
    #[inline(never)]
    pub(super) fn split_occluders<S: Simd>(
        &mut self,
        pass: &mut ResolvePass<S>,
        root: u32,
        occluders: Range<u32>,
    ) {
        pass.simd.vectorize(
            #[inline(always)]
            || {
                if self.load_unoccluded_pixels(pass, root) {
                    (self.split_stack[0].item_index, self.split_stack[0].occluders) =
                        (root, occluders);
                    self.emit_stack(pass, root);
                }
            },
        );
    }

    /// Runs the sort from the bottom stack entry, which is for item `root`.
    #[inline(always)]
    fn emit_stack<S: Simd>(&mut self, pass: &mut ResolvePass<S>, root: u32) {
        let (budget_index, mut depth) = (self.budget_index, 0);
        loop {
            self.step_budgets[budget_index] -= 1;
            if self.step_budgets[budget_index] < 0 {
                return self.abandon_columns(get_columns(pass, root));
            }
            let entry = &mut self.split_stack[depth];
            let next = if entry.mask.is_empty() { None } else { entry.occluders.next() };
            match next.map(|list_index| self.occluder_lists[list_index as usize]) {
                // Earlier items are complete, and the root is on the stack at all of these pixels.
                Some(occluder)
                    if occluder <= root
                        || self.states[occluder as usize].status == Status::Emitted => {}
                Some(occluder) => {
                    depth += usize::from(self.push_occluder(pass, depth, occluder, root))
                }
                None => {
                    if !entry.mask.is_empty() {
                        self.emit_strip(pass, depth, self.split_stack[depth].item_index);
                    }
                    let Some(parent) = depth.checked_sub(1) else { return };
                    depth = parent;
                    self.split_stack[depth].mask.intersect_band(pass.simd, &self.unoccluded);
                    self.step_budgets[budget_index] -= STEPS_PER_POP;
                }
            }
        }
    }

    /// Pushes the unvisited pixels of `occluder` that stack entry `depth` shares. Returns `false`
    /// if there are none.
    #[inline(always)]
    fn push_occluder<S: Simd>(
        &mut self,
        pass: &mut ResolvePass<S>,
        depth: usize,
        occluder: u32,
        root: u32,
    ) -> bool {
        grow_scratch(&mut self.remainders, self.remainder_count + 1);
        grow_scratch(&mut self.split_stack, depth + 2);
        let state = &mut self.states[occluder as usize];
        let remainder = &mut self.remainders
            [state.remainder_index.map_or(self.remainder_count, |index| index as usize)];
        if state.remainder_index.is_none() {
            pass.list.load_mask(
                pass.simd,
                pass.context,
                &pass.list.items[occluder as usize],
                &self.unoccluded,
                remainder,
            );
        }
        let [parent, child] =
            self.split_stack[depth..].first_chunk_mut().expect("the stack has `depth + 2` entries");
        child.mask.load_intersection(pass.simd, remainder, &parent.mask);
        if !child.mask.is_empty() {
            remainder.subtract(pass.simd, &child.mask);
        }
        if remainder.is_empty() {
            state.status = Status::Emitted;
        }
        if child.mask.is_empty() {
            return false;
        }
        if state.remainder_index.is_none() {
            state.remainder_index = Some(self.remainder_count as u32);
            self.remainder_count += 1;
        }
        child.item_index = occluder;
        self.split_stack[depth + 1].occluders = self.get_box_occluders(pass, occluder, root);
        true
    }

    /// Leaves `columns` of raster tiles to the per-pixel sort.
    #[cold]
    fn abandon_columns(&mut self, columns: Range<i32>) {
        for column in columns {
            self.unoccluded.get_tile_mut(column).fill(0);
            if !self.per_pixel_columns.contains(&column) {
                self.per_pixel_columns.push(column);
            }
        }
    }
}
