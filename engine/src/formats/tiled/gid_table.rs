//! Translation of Tiled's global tile ids (gids) to art.

use rustc_hash::FxHashMap;

use super::element::Element;
use crate::formats::error::LoadResult;
use crate::scene::ArtId;

/// The bits of a gid that are not flip flags.
pub const GID_MASK: u32 = u32::MAX >> 4;
/// Gids below this are looked up in an array. An image collection may have gaps of any size.
const DENSE_GID_LIMIT: u32 = 1 << 18;
const MISSING: u32 = u32::MAX;

/// Returns the id of a `tile` element within its tileset.
pub fn get_tile_id(tile: &Element) -> LoadResult<u32> {
    Ok(tile.get_integer("id", 0..=GID_MASK)?.unwrap_or(0))
}

/// The gid range of each tileset that a map or a template lists.
pub struct GidRanges {
    /// Pairs of a first gid and an index in the load's tilesets, sorted by gid.
    starts: Vec<(u32, usize)>,
}

impl GidRanges {
    pub fn new(mut starts: Vec<(u32, usize)>) -> Self {
        starts.sort_by_key(|&(first_gid, _)| first_gid);
        Self { starts }
    }

    /// Returns the index of the tileset that `gid` falls in, and the tile id within it.
    pub fn locate_gid(&self, gid: u32) -> Option<(usize, u32)> {
        let next = self.starts.partition_point(|&(first_gid, _)| first_gid <= gid & GID_MASK);
        let (first_gid, index) = self.starts[next.checked_sub(1)?];
        Some((index, (gid & GID_MASK) - first_gid))
    }

    /// Iterates over each tileset's index, first gid and number of gids. A sheet that has grown
    /// since the map was saved ends where the next tileset starts.
    pub fn iter(&self) -> impl Iterator<Item = (usize, u32, u32)> {
        let ends = self.starts.iter().skip(1).map(|&(gid, _)| gid).chain([GID_MASK + 1]);
        self.starts.iter().zip(ends).map(|(&(first, index), end)| (index, first, end - first))
    }
}

/// A lookup table from gid to art.
pub struct GidTable {
    /// The bits of each gid's art: 0 for an empty cell, or `MISSING`.
    dense: Vec<u32>,
    sparse: FxHashMap<u32, u32>,
    /// Gids below this equal their art's bits. Both count up from 1, so in most maps all do.
    identity_limit: u32,
}

impl GidTable {
    pub fn new() -> Self {
        Self { dense: vec![0], sparse: FxHashMap::default(), identity_limit: 1 }
    }

    /// Adds a gid that is not yet in the table, and returns the approximate growth in bytes.
    pub fn insert(&mut self, gid: u32, art: ArtId) -> u64 {
        if gid >= DENSE_GID_LIMIT {
            self.sparse.insert(gid, art.to_bits());
            return 32;
        }
        let old_length = self.dense.len();
        self.dense.resize(old_length.max(gid as usize + 1), MISSING);
        self.dense[gid as usize] = art.to_bits();
        self.identity_limit += u32::from(gid == self.identity_limit && gid == art.to_bits());
        4 * (self.dense.len() - old_length) as u64
    }

    /// Replaces gids with packed tiles. On error, returns the index of the first unknown gid; the
    /// cells from there on are unchanged.
    pub fn translate_cells(&self, cells: &mut [u32]) -> Result<(), usize> {
        // The sign bit survives only if every gid is below the limit.
        let combine =
            |all: u32, gid: &u32| all & (gid & GID_MASK).wrapping_sub(self.identity_limit);
        if cells.iter().fold(u32::MAX, combine) >> 31 == 1 {
            return Ok(());
        }
        for (index, cell) in cells.iter_mut().enumerate() {
            match self.get_art_bits(*cell & GID_MASK) {
                MISSING => return Err(index),
                art => *cell = art | (*cell & !GID_MASK),
            }
        }
        Ok(())
    }

    #[inline]
    fn get_art_bits(&self, gid: u32) -> u32 {
        self.dense.get(gid as usize).copied().unwrap_or_else(|| self.get_sparse_art_bits(gid))
    }

    #[cold]
    fn get_sparse_art_bits(&self, gid: u32) -> u32 {
        self.sparse.get(&gid).copied().unwrap_or(MISSING)
    }
}
