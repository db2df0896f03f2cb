//! The result of geometry inference for one layer, which role resolution reads.

use std::sync::Arc;

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use crate::art_id::ArtId;
use crate::geometry::Grid;

/// The vertical extent in pixels of a solid that fills its cell. A flat tile has no thickness.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Block {
    pub base: f64,
    pub top: f64,
}

/// What the layers of one map share.
#[derive(Debug, PartialEq)]
pub(crate) struct Ground {
    /// The art that shows a block, with heights relative to its layer.
    pub blocks: FxHashMap<ArtId, Block>,
    /// The top of the lowest layer's typical tile.
    pub height: f64,
    /// The part of the map's `flat_height` that stands for the floor's thickness.
    pub flat_allowance: f64,
}

/// Where a layer of a map of stacked blocks is, as [`Scene::settle_floor`](super::Scene::settle_floor)
/// inferred from the art.
#[derive(Clone, Debug, PartialEq)]
pub struct InferredGeometry {
    /// The height in pixels of the plane of its cells.
    pub z: f64,
    /// The number of cells, along both axes, by which its tiles are nearer than the cells that
    /// store them.
    pub cell_shift: i32,
    /// The height on which its tiles that are not blocks stand or lie.
    pub(crate) surface: f64,
    pub(crate) ground: Arc<Ground>,
    /// By [`to_position_key`], the heights of its objects.
    pub(crate) object_heights: FxHashMap<[u64; 2], f64>,
}

impl InferredGeometry {
    pub(crate) fn get_block(&self, art: ArtId) -> Option<Block> {
        let block = self.ground.blocks.get(&art)?;
        Some(Block { base: self.z + block.base, top: self.z + block.top })
    }

    pub(crate) fn get_object_height(&self, position: DVec2) -> f64 {
        self.object_heights.get(&to_position_key(position)).copied().unwrap_or(self.ground.height)
    }

    /// The cell that the tile stored in `cell` stands in.
    pub(crate) fn to_ground_cell(&self, grid: &Grid, cell: IVec2) -> IVec2 {
        grid.from_lattice(grid.to_lattice(cell).wrapping_add(IVec2::splat(self.cell_shift)))
    }

    /// The inverse of [`Self::to_ground_cell`].
    pub(crate) fn to_stored_cell(&self, grid: &Grid, cell: IVec2) -> IVec2 {
        grid.from_lattice(grid.to_lattice(cell).wrapping_sub(IVec2::splat(self.cell_shift)))
    }
}

pub(crate) fn to_position_key(position: DVec2) -> [u64; 2] {
    position.to_array().map(f64::to_bits)
}
