//! The gids of a tile layer, in a sparse copy-on-write grid.

use std::sync::Arc;

use isoframe::{IVec2, Rect, ivec2};
use rustc_hash::FxHashMap;

const BLOCK_SHIFT: i32 = 5;
const BLOCK_SIDE: usize = 1 << BLOCK_SHIFT;

type Block = [[u32; BLOCK_SIDE]; BLOCK_SIDE];

static EMPTY_BLOCK: Block = [[0; BLOCK_SIDE]; BLOCK_SIDE];

/// A gid for every cell of an unbounded grid. An empty cell has 0.
///
/// Clones share unchanged blocks, so an undo step costs only the blocks that it changed, and
/// comparing two versions skips the shared ones.
#[derive(Clone, Default)]
pub struct GidGrid {
    blocks: Arc<FxHashMap<IVec2, Arc<Block>>>,
}

impl GidGrid {
    pub fn get(&self, cell: IVec2) -> u32 {
        self.get_run(cell, 1)[0]
    }

    pub fn set(&mut self, cell: IVec2, gid: u32) {
        self.set_run(cell, &[gid]);
    }

    /// The gids of `area`, in row-major order.
    pub fn read_area(&self, area: Rect) -> Vec<u32> {
        let mut gids =
            Vec::with_capacity(area.size().as_uvec2().as_dvec2().element_product() as usize);
        split_into_runs(area).for_each(|(start, length)| gids.extend(self.get_run(start, length)));
        gids
    }

    /// The inverse of [`GidGrid::read_area`].
    pub(super) fn write_area(&mut self, area: Rect, mut gids: &[u32]) {
        for (start, length) in split_into_runs(area) {
            let Some(run) = gids.split_off(..length) else { return };
            self.set_run(start, run);
        }
    }

    /// The areas of the blocks in which `other` differs.
    pub fn find_changed_blocks<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Rect> + 'a {
        let other_keys = other.blocks.keys().filter(|key| !self.blocks.contains_key(key));
        let keys = (!Arc::ptr_eq(&self.blocks, &other.blocks))
            .then(|| self.blocks.keys().chain(other_keys));
        keys.into_iter().flatten().filter_map(|&key| {
            let (block, other_block) = (self.get_block(key), other.get_block(key));
            let is_changed = !std::ptr::eq(block, other_block) && block != other_block;
            is_changed.then(|| Rect::at(key << BLOCK_SHIFT, IVec2::splat(BLOCK_SIDE as i32)))
        })
    }

    fn get_block(&self, key: IVec2) -> &Block {
        self.blocks.get(&key).map_or(&EMPTY_BLOCK, |block| block)
    }

    /// The `length` gids from `start` along x, which must be within one block.
    fn get_run(&self, start: IVec2, length: usize) -> &[u32] {
        &self.get_block(start >> BLOCK_SHIFT)[to_block_index(start.y)][to_block_index(start.x)..]
            [..length]
    }

    fn set_run(&mut self, start: IVec2, run: &[u32]) {
        if self.get_run(start, run.len()) != run {
            let block = Arc::make_mut(&mut self.blocks).entry(start >> BLOCK_SHIFT).or_default();
            let row = &mut Arc::make_mut(block)[to_block_index(start.y)];
            row[to_block_index(start.x)..][..run.len()].copy_from_slice(run);
        }
    }
}

impl FromIterator<(IVec2, u32)> for GidGrid {
    fn from_iter<I: IntoIterator<Item = (IVec2, u32)>>(cells: I) -> Self {
        let mut gids = Self::default();
        cells.into_iter().for_each(|(cell, gid)| gids.set(cell, gid));
        gids
    }
}

impl PartialEq for GidGrid {
    fn eq(&self, other: &Self) -> bool {
        self.find_changed_blocks(other).next().is_none()
    }
}

/// Splits the rows of `area` at block boundaries, and yields the start and the length of each run.
fn split_into_runs(area: Rect) -> impl Iterator<Item = (IVec2, usize)> {
    let get_run_end = move |x: i32| (x | (BLOCK_SIDE as i32 - 1)).saturating_add(1).min(area.max.x);
    (area.min.y..area.max.y).flat_map(move |y| {
        let starts = std::iter::successors(Some(area.min.x), move |&x| Some(get_run_end(x)));
        starts
            .take_while(move |&x| x < area.max.x)
            .map(move |x| (ivec2(x, y), (get_run_end(x) - x) as usize))
    })
}

fn to_block_index(coordinate: i32) -> usize {
    coordinate as usize % BLOCK_SIDE
}
