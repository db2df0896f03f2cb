//! The search for the items of a draw list that boxes put in front of one another.

use std::ops::Range;

use fearless_simd::Simd;

use super::draw_list::{DrawContext, DrawList};
use crate::collections::clear_with_headroom;
use crate::geometry::Rect;
use crate::render::occluders::{Occluder, OccluderIndex, Search};

/// The base 2 logarithm of the width in pixels of an entry of [`BoxIndex::last_ranks`].
const COLUMN_SHIFT: u32 = 5;

/// Ranks are indices into the draw list.
#[derive(Default)]
pub(crate) struct BoxIndex {
    items: Vec<Occluder>,
    /// All the items, and those with boxes. Only a box can take precedence over an item that has
    /// none.
    all_items: OccluderIndex,
    box_items: OccluderIndex,
    /// For each 32 pixel columns of the clip, the last rank of a box in them.
    last_ranks: Vec<u32>,
    /// The pixel columns of the clip.
    columns: Range<i32>,
    has_diamonds: bool,
}

impl BoxIndex {
    /// Returns `true` if any item has a box. Otherwise it must not be searched.
    #[inline(always)]
    pub fn rebuild(&mut self, context: &DrawContext, list: &DrawList) -> bool {
        if !context.standing.occluders.has_boxes() && !context.dynamic_items.has_boxes() {
            return false;
        }
        clear_with_headroom(&mut self.items);
        self.items.extend(list.items.iter().zip(0..).map(|(item, rank)| Occluder {
            rank,
            area: item.image.strip.area,
            bounds: context.get_depth(item).bounds(),
        }));
        let boxes = self.items.iter().copied().filter(|item| item.bounds.has_box);
        self.box_items.rebuild(context.clip.columns(), boxes.clone());
        if !self.box_items.has_boxes() {
            return false;
        }
        self.all_items.rebuild(context.clip.columns(), self.items.iter().copied());
        let Rect { min, max } = context.clip.bounds();
        (self.columns, self.has_diamonds) = (min.x..max.x, context.has_diamonds);
        clear_with_headroom(&mut self.last_ranks);
        self.last_ranks.resize(((max.x - min.x) as usize >> COLUMN_SHIFT) + 1, 0);
        for item in boxes {
            let [first, middle, last] = self.find_columns(item.area);
            (self.last_ranks[first], self.last_ranks[middle], self.last_ranks[last]) =
                (item.rank, item.rank, item.rank);
        }
        true
    }

    /// A quick test: `false` if no later item can be in front of item `index`.
    #[inline(always)]
    pub fn may_have_occluders(&self, index: u32) -> bool {
        let item = &self.items[index as usize];
        let [first, middle, last] =
            self.find_columns(item.area).map(|column| self.last_ranks[column]);
        item.bounds.has_box | (first.max(middle).max(last) > index)
    }

    /// Visits the indices of the items that `search` finds for item `index`.
    #[inline(always)]
    pub fn visit_occluders<S: Simd>(
        &self,
        simd: S,
        index: u32,
        search: Search,
        visit: impl FnMut(u32),
    ) {
        let target = &self.items[index as usize];
        let candidates = if target.bounds.has_box || search.accepts_keys {
            &self.all_items
        } else {
            &self.box_items
        };
        candidates.visit_occluders(simd, target, search, self.has_diamonds, visit);
    }

    /// Appends the indices that [`BoxIndex::visit_occluders`] visits to `list`, nearest key first.
    #[inline(never)]
    pub fn list_occluders<S: Simd>(
        &self,
        simd: S,
        index: u32,
        search: Search,
        list: &mut Vec<u32>,
    ) {
        let start = list.len();
        simd.vectorize(
            #[inline(always)]
            || self.visit_occluders(simd, index, search, |occluder| list.push(occluder)),
        );
        if list.len() > start + 1 {
            list[start..].sort_unstable();
        }
    }

    /// An upper bound on the items in a column of raster tiles.
    #[inline(always)]
    pub fn count_items(&self, column: i32) -> usize {
        self.all_items.count_strips(column)
    }

    /// The entries of `last_ranks` for a strip, which overlaps at most three.
    #[inline(always)]
    fn find_columns(&self, area: Rect) -> [usize; 3] {
        let Range { start, end } = self.columns;
        let [first, last] = [area.min.x.max(start), area.max.x.min(end) - 1]
            .map(|x| (x - start) as usize >> COLUMN_SHIFT);
        [first, (first + last) / 2, last]
    }
}
