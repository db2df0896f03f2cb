//! A SIMD search for the strips of a band that are in front of a given area.
//!
//! Strips are binned by their left edge, and stored in blocks of eight as structures of arrays. A
//! bin is one column of raster tiles, or more where the strips are too few to fill blocks.

use std::ops::Range;

use fearless_simd::i32x8;
use fearless_simd::prelude::*;

use super::order::DepthBounds;
use crate::collections::{clear_with_headroom, grow_scratch};
use crate::geometry::{Rect, Volume};
use crate::raster::band::{to_column, to_columns};

const LANES: usize = 8;

/// A strip to index or to search for.
#[derive(Clone, Copy)]
pub(super) struct Occluder {
    /// Its position in the order of keys, where 0 is the nearest.
    pub rank: u32,
    pub area: Rect,
    pub bounds: DepthBounds,
}

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Block {
    rank: [i32; LANES],
    /// Left, top, right and bottom.
    area: [[i32; LANES]; 4],
    min: [[i32; LANES]; 3],
    max: [[i32; LANES]; 3],
    /// The depth group, times two, plus one if it has a box.
    flags: [i32; LANES],
}

#[derive(Default)]
pub(super) struct OccluderIndex {
    first_column: i32,
    /// The base 2 logarithm of the columns in a bin.
    bin_shift: u32,
    /// For each bin, its range of lanes in `blocks`, which starts a block.
    bins: Vec<Range<usize>>,
    blocks: Vec<Block>,
    has_boxes: bool,
}

/// Which strips a search finds, of those that overlap its area.
#[derive(Clone, Copy)]
pub(super) struct Search {
    pub min_rank: u32,
    /// Whether it finds all that would be in front if the two were alone, or only those whose
    /// volume puts them in front.
    pub accepts_keys: bool,
}

impl OccluderIndex {
    /// Indexes `strips`, which must be in order of rank and overlap `columns` of raster tiles.
    #[inline(always)]
    pub fn rebuild(&mut self, columns: Range<i32>, strips: impl Iterator<Item = Occluder> + Clone) {
        let (first_column, column_count) = (columns.start - 1, columns.len() + 1);
        let bin_shift =
            (column_count * LANES / strips.clone().count().max(1)).bit_width().saturating_sub(1);
        (self.first_column, self.bin_shift, self.has_boxes) = (first_column, bin_shift, false);
        clear_with_headroom(&mut self.bins);
        self.bins.resize(((column_count - 1) >> bin_shift) + 1, 0..0);
        let to_index =
            |strip: &Occluder| (to_column(strip.area.min.x) - first_column) as usize >> bin_shift;
        strips.clone().for_each(|strip| self.bins[to_index(&strip)].end += 1);
        let lane_count = self.bins.iter_mut().fold(0, |start, lanes| {
            start + std::mem::replace(lanes, start..start).end.next_multiple_of(LANES)
        });
        grow_scratch(&mut self.blocks, lane_count / LANES);
        for strip in strips {
            let end = &mut self.bins[to_index(&strip)].end;
            self.blocks[*end / LANES].set_lane(*end % LANES, &strip);
            self.has_boxes |= strip.bounds.has_box;
            *end += 1;
        }
    }

    #[inline(always)]
    pub fn has_boxes(&self) -> bool {
        self.has_boxes
    }

    /// An upper bound on the strips that overlap a column.
    #[inline(always)]
    pub fn count_strips(&self, column: i32) -> usize {
        self.get_bins(column..column + 1).iter().map(Range::len).sum()
    }

    /// Visits the rank of each strip that `search` finds for `target`, in no particular order. A
    /// strip is nearer by key if its rank is less than the target's.
    #[inline(always)]
    pub fn visit_occluders<S: Simd>(
        &self,
        simd: S,
        target: &Occluder,
        search: Search,
        has_diamonds: bool,
        mut visit: impl FnMut(u32),
    ) {
        let compares_boxes = self.has_boxes | target.bounds.has_box;
        for lanes in self.get_bins(to_columns(target.area)) {
            let blocks = &self.blocks[lanes.start / LANES..lanes.end.div_ceil(LANES)];
            for (block, first_lane) in blocks.iter().zip((lanes.start..).step_by(LANES)) {
                let ranks = i32x8::load_array_ref(simd, &block.rank);
                let is_valid = !(!0 << (lanes.end - first_lane).min(LANES));
                let mut is_candidate = ranks.simd_ge(search.min_rank as i32);
                if !compares_boxes {
                    is_candidate &=
                        ranks.simd_lt(if search.accepts_keys { target.rank as i32 } else { 0 });
                }
                let mut found =
                    is_valid & block.test_overlap(simd, target.area) & is_candidate.to_bitmask();
                if compares_boxes && found != 0 {
                    found &= block.test_depth(simd, target, search.accepts_keys, has_diamonds);
                }
                while found != 0 {
                    visit(block.rank[found.trailing_zeros() as usize % LANES] as u32);
                    found &= found - 1;
                }
            }
        }
    }

    /// The bins of the strips that may overlap `columns`.
    #[inline(always)]
    fn get_bins(&self, columns: Range<i32>) -> &[Range<usize>] {
        let to_index = |column: i32| (column - self.first_column).max(0) as usize >> self.bin_shift;
        let end = self.bins.len().min(to_index(columns.end - 1) + 1);
        &self.bins[end.min(to_index(columns.start - 1))..end]
    }
}

impl Block {
    #[inline(always)]
    fn set_lane(&mut self, lane: usize, strip: &Occluder) {
        let Occluder { rank, area: Rect { min, max }, bounds } = *strip;
        self.rank[lane] = rank as i32;
        for (field, value) in self.area.iter_mut().zip([min.x, min.y, max.x, max.y]) {
            field[lane] = value;
        }
        for axis in 0..3 {
            self.min[axis][lane] = bounds.volume.min[axis];
            self.max[axis][lane] = bounds.volume.max[axis];
        }
        self.flags[lane] = 2 * bounds.depth_group + i32::from(bounds.has_box);
    }

    /// A bit for each lane that overlaps `area`.
    #[inline(always)]
    fn test_overlap<S: Simd>(&self, simd: S, area: Rect) -> u64 {
        let [left, top, right, bottom] = &self.area;
        let overlaps = i32x8::load_array_ref(simd, left).simd_lt(area.max.x)
            & i32x8::load_array_ref(simd, top).simd_lt(area.max.y)
            & i32x8::load_array_ref(simd, right).simd_gt(area.min.x)
            & i32x8::load_array_ref(simd, bottom).simd_gt(area.min.y);
        overlaps.to_bitmask()
    }

    /// A bit for each lane that is in front of `target` by its volume or, if `accepts_keys` and the
    /// volumes do not decide, by its key. The loop is branchless, and the compiler vectorizes it.
    #[inline(always)]
    fn test_depth<S: Simd>(
        &self,
        simd: S,
        target: &Occluder,
        accepts_keys: bool,
        has_diamonds: bool,
    ) -> u64 {
        let mut scores = [0; LANES];
        for (lane, score) in scores.iter_mut().enumerate() {
            let (min, max) = (&self.min, &self.max);
            let volume = Volume {
                min: [min[0][lane], min[1][lane], min[2][lane]],
                max: [max[0][lane], max[1][lane], max[2][lane]],
            };
            let bounds = DepthBounds {
                volume,
                depth_group: self.flags[lane] >> 1,
                has_box: self.flags[lane] & 1 == 1,
            };
            let is_key_nearer = self.rank[lane] < target.rank as i32;
            let order = bounds.compare_depth(&target.bounds, is_key_nearer, has_diamonds);
            *score = i32::from(order > -i32::from(accepts_keys & is_key_nearer));
        }
        i32x8::load_array(simd, scores).simd_gt(0).to_bitmask()
    }
}
