//! Containers that are refilled in every frame and stop allocating once the load is steady.

use std::ops::Range;

/// The capacity, in bytes, that is reserved beyond a multiple of the length.
const HEADROOM_BYTES: usize = 4 << 10;

/// Clears `vector`. If it was more than half full, triples its capacity first, so that a load which
/// only fluctuates never makes it grow during a frame.
#[inline]
pub(crate) fn clear_with_headroom<T>(vector: &mut Vec<T>) {
    let length = vector.len();
    vector.clear();
    if vector.capacity() < 2 * length {
        vector.reserve_exact(3 * length + HEADROOM_BYTES / size_of::<T>());
    }
}

/// Makes the scratch `vector` at least `length` elements long, with headroom.
#[inline(always)]
pub(crate) fn grow_scratch<T: Clone + Default>(vector: &mut Vec<T>, length: usize) {
    if vector.len() < length {
        std::hint::cold_path();
        vector.resize(2 * length + HEADROOM_BYTES / size_of::<T>(), T::default());
    }
}

/// A counting sort of values into numbered bins, in one allocation. A value may be in several bins.
#[derive(Default)]
pub(crate) struct Bins<T> {
    /// The bins in order, each followed by one padding element.
    values: Vec<T>,
    starts: Vec<usize>,
    ends: Vec<usize>,
}

impl<T: Copy + Default> Bins<T> {
    /// Clears the bins and appends each value of `entries` to every bin in its range, which must be
    /// non-empty and within `0..bin_count`. The first `UNROLL` bins of a range are written without
    /// branching.
    #[inline(always)]
    pub fn fill_bins<const UNROLL: usize>(
        &mut self,
        bin_count: usize,
        entries: impl Iterator<Item = (Range<usize>, T)> + Clone,
    ) {
        self.allocate_bins(bin_count + UNROLL, entries.clone().map(|(bins, _)| bins));
        let (values, ends) = (&mut self.values[..], &mut self.ends[..]);
        for (bins, value) in entries {
            debug_assert!(!bins.is_empty() && bins.end <= bin_count);
            // A write outside `bins` does not advance `end`, so it is overwritten or is padding.
            for (step, end) in ends[bins.start..][..UNROLL].iter_mut().enumerate() {
                values[*end] = value;
                *end += usize::from(bins.start + step < bins.end);
            }
            for bin in bins.start + UNROLL..bins.end {
                values[ends[bin]] = value;
                ends[bin] += 1;
            }
        }
    }

    /// Sizes the bins by a prefix sum over the starts and ends of `ranges`.
    #[inline(always)]
    fn allocate_bins(&mut self, bin_count: usize, ranges: impl Iterator<Item = Range<usize>>) {
        for counts in [&mut self.starts, &mut self.ends] {
            clear_with_headroom(counts);
            counts.resize(bin_count, 0);
        }
        let (starts, ends) = (&mut self.starts[..], &mut self.ends[..]);
        for bins in ranges {
            starts[bins.start] += 1;
            ends[bins.end] += 1;
        }
        let (mut bin_size, mut total) = (0, 0);
        for (start, end) in starts.iter_mut().zip(ends) {
            bin_size = bin_size + *start - *end;
            (*start, *end) = (total, total);
            total += bin_size + 1;
        }
        grow_scratch(&mut self.values, total);
    }

    #[inline(always)]
    pub fn get_bin(&self, bin: usize) -> &[T] {
        &self.values[self.starts[bin]..self.ends[bin]]
    }
}
