//! A map from cells to the records of a search, in chunks of one contiguous array.

use glam::IVec2;
use rustc_hash::FxHashMap;

use crate::scene::{CHUNK_AREA, to_chunk_key, to_chunk_offset};

/// Every cell starts with the value 0.
#[derive(Default)]
pub(super) struct RecordIndex {
    values: Vec<u32>,
    /// The start in `values` of each chunk.
    chunk_starts: FxHashMap<IVec2, usize>,
    /// Consecutive accesses are mostly to one chunk, and skip the hash lookup.
    last_chunk: Option<(IVec2, usize)>,
}

impl RecordIndex {
    pub fn get(&self, cell: IVec2) -> u32 {
        let start = self.chunk_starts.get(&to_chunk_key(cell));
        start.map_or(0, |start| self.values[start + to_chunk_offset(cell)])
    }

    #[inline(always)]
    pub fn get_mut(&mut self, cell: IVec2) -> &mut u32 {
        let start = match self.last_chunk {
            Some((key, start)) if key == to_chunk_key(cell) => start,
            _ => self.select_chunk(to_chunk_key(cell)),
        };
        &mut self.values[start + to_chunk_offset(cell)]
    }

    fn select_chunk(&mut self, key: IVec2) -> usize {
        let start = *self.chunk_starts.entry(key).or_insert(self.values.len());
        self.values.resize(self.values.len().max(start + CHUNK_AREA), 0);
        self.last_chunk = Some((key, start));
        start
    }
}
