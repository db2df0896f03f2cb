//! Autotiling: selects each tile from its neighbours, by a Wang set or by terrain kinds.

mod brush;
mod sides;
mod solver;
mod terrain_map;
mod wang_rules;

use std::hash::BuildHasher;

use glam::IVec2;
use rustc_hash::FxBuildHasher;

pub use brush::TerrainBrush;
pub use sides::Sides;
pub use terrain_map::{Piece, Terrain, TerrainMap};

use crate::error::Error;
use crate::geometry::{Grid, GridKind};
use crate::scene::{Map, Tile};

/// One cell that painting changed. Setting each cell back to `old` undoes the painting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileChange {
    /// The cell, which occurs once in a list of changes.
    pub cell: IVec2,
    /// Its previous tile.
    pub old: Option<Tile>,
    /// Its current tile.
    pub new: Option<Tile>,
}

/// A deterministic pseudo-random number in `0.0..1.0` for `cell`.
pub(crate) fn hash_cell(cell: IVec2) -> f64 {
    // One round of this hash is nearly linear, and would arrange the variants in stripes.
    let first_round = FxBuildHasher.hash_one(cell.to_array());
    f64::from(FxBuildHasher.hash_one(first_round ^ first_round >> 17) as u16) / 65536.0
}

fn check_grid(grid: &Grid) -> Result<(), Error> {
    match grid.kind() {
        GridKind::Hexagonal { .. } => Err(Error::HexagonalTerrain),
        _ => Ok(()),
    }
}

fn check_paintable(map: &Map, layer: usize) -> Result<(), Error> {
    check_grid(map.grid())?;
    map.layers().get(layer).map(drop).ok_or(Error::NoSuchLayer(layer))
}

/// Sets the tiles, and returns the cells that changed.
fn apply_tiles(
    map: &mut Map,
    layer: usize,
    tiles: impl IntoIterator<Item = (IVec2, Option<Tile>)>,
) -> Result<Vec<TileChange>, Error> {
    let mut changes = Vec::new();
    for (cell, new) in tiles {
        let old = map.set_tile(layer, cell, new)?;
        changes.extend((old != new).then_some(TileChange { cell, old, new }));
    }
    Ok(changes)
}
