//! Sorting items from near to far: an LSD radix sort of each thread's items, and a merge.

use std::cmp::Ordering;
use std::hint::select_unpredictable;

use crate::collections::{clear_with_headroom, grow_scratch};
use crate::render::item::DynamicItem;
use crate::render::order::{SortKey, SortLayer};

/// Shorter lists are sorted faster by comparison.
const MIN_RADIX_LENGTH: usize = 256;
const DIGIT_BITS: u32 = 11;
/// The bits of two digits that the sort layer leaves for the depth.
const DEPTH_BITS: u32 = 2 * DIGIT_BITS - 3;

#[derive(Default)]
pub(super) struct RadixSorter {
    entries: Vec<SortEntry>,
    scratch: Vec<SortEntry>,
}

#[derive(Clone, Copy, Default)]
struct SortEntry {
    /// The most significant bits of the key, inverted.
    prefix: u32,
    index: u32,
}

impl RadixSorter {
    /// The indices of `items`, nearest first. Of two that tie exactly, the later is nearer.
    #[inline(always)]
    pub fn sort_items(&mut self, items: &[DynamicItem]) -> impl Iterator<Item = u32> + Clone {
        let quantizer = Quantizer::new(items.iter().map(|item| item.depth.key));
        clear_with_headroom(&mut self.entries);
        let entries = items
            .iter()
            .zip(0..)
            .map(|(item, index)| SortEntry { prefix: quantizer.get_prefix(item.depth.key), index });
        self.entries.extend(entries);
        self.sort_by_prefix();
        let compare = |a: &SortEntry, b: &SortEntry| -> Ordering {
            items[b.index as usize]
                .depth
                .compare_keys(&items[a.index as usize].depth)
                .then(b.index.cmp(&a.index))
        };
        for run in
            self.entries.chunk_by_mut(|a, b| a.prefix == b.prefix).filter(|run| run.len() > 1)
        {
            run.sort_unstable_by(compare);
        }
        self.entries.iter().map(|entry| entry.index)
    }

    fn sort_by_prefix(&mut self) {
        let entries = &mut self.entries[..];
        if entries.len() < MIN_RADIX_LENGTH {
            return entries.sort_unstable_by_key(|entry| entry.prefix);
        }
        let get_digit = |entry: &SortEntry, pass: u32| {
            (entry.prefix >> (pass * DIGIT_BITS)) as usize % (1 << DIGIT_BITS)
        };
        let mut histograms = [[0_u32; 1 << DIGIT_BITS]; 2];
        for entry in &*entries {
            histograms[0][get_digit(entry, 0)] += 1;
            histograms[1][get_digit(entry, 1)] += 1;
        }
        grow_scratch(&mut self.scratch, entries.len());
        let scratch = &mut self.scratch[..entries.len()];
        scatter_by_digit(entries, scratch, &mut histograms[0], |entry| get_digit(entry, 0));
        scatter_by_digit(scratch, entries, &mut histograms[1], |entry| get_digit(entry, 1));
    }
}

/// Maps depths to [`DEPTH_BITS`] bits.
struct Quantizer {
    min_depth: u64,
    shift: u32,
}

impl Quantizer {
    /// It spans the standing items, since the other sort layers hold few items or have no depth.
    #[inline(always)]
    fn new(keys: impl Iterator<Item = SortKey>) -> Self {
        let depths = keys
            .filter(|key| key.layer_index() == SortLayer::Standing as usize)
            .map(SortKey::depth);
        let (min_depth, max_depth) =
            depths.fold((u64::MAX, 0), |(min, max), depth| (depth.min(min), depth.max(max)));
        Self {
            min_depth,
            shift: max_depth.saturating_sub(min_depth).bit_width().saturating_sub(DEPTH_BITS),
        }
    }

    /// A number whose two low digits never decrease as `key` gets farther.
    #[inline(always)]
    fn get_prefix(&self, key: SortKey) -> u32 {
        let depth =
            (key.depth().saturating_sub(self.min_depth) >> self.shift).min((1 << DEPTH_BITS) - 1);
        !((key.layer_index() as u32) << DEPTH_BITS | depth as u32)
    }
}

/// One stable pass of the radix sort, given the `histogram` of the digit.
#[inline(always)]
fn scatter_by_digit(
    source: &[SortEntry],
    destination: &mut [SortEntry],
    histogram: &mut [u32],
    get_digit: impl Fn(&SortEntry) -> usize,
) {
    histogram.iter_mut().fold(0, |total, count| total + std::mem::replace(count, total));
    for entry in source {
        let next = &mut histogram[get_digit(entry)];
        destination[*next as usize] = *entry;
        *next += 1;
    }
}

/// Appends to `merged` the merge of the sorted runs `get_run(index)` for each of `indices`.
pub(super) fn merge_runs<'a, T: Copy + 'a>(
    indices: std::ops::Range<usize>,
    get_run: &impl Fn(usize) -> &'a [T],
    is_before: &impl Fn(T, T) -> bool,
    merged: &mut Vec<T>,
    scratch: &mut Vec<T>,
) {
    if indices.len() == 1 {
        return merged.extend_from_slice(get_run(indices.start));
    }
    let (start, middle_index) = (merged.len(), indices.start.midpoint(indices.end));
    merge_runs(indices.start..middle_index, get_run, is_before, merged, scratch);
    let first_length = merged.len() - start;
    merge_runs(middle_index..indices.end, get_run, is_before, merged, scratch);
    clear_with_headroom(scratch);
    scratch.extend_from_slice(&merged[start..]);
    let ((first, second), output) = (scratch.split_at(first_length), &mut merged[start..]);
    let (mut a, mut b) = (0, 0);
    while a < first.len() && b < second.len() {
        let takes_second = is_before(second[b], first[a]);
        output[a + b] = select_unpredictable(takes_second, second[b], first[a]);
        (a, b) = (a + usize::from(!takes_second), b + usize::from(takes_second));
    }
    // The rest of the second run is already in position.
    output[a + b..][..first.len() - a].copy_from_slice(&first[a..]);
}
