//! Chooses the cells that the file declares, and whether it is finite.

use glam::{DVec2, IVec2, dvec2};

use super::error::SaveError;
use crate::formats::limits;
use crate::geometry::{Grid, GridKind, Rect};
use crate::scene::Map;

/// The size of an infinite map's chunks. Its bounds are whole chunks.
pub(super) const CHUNK_SIZE: IVec2 = IVec2::splat(16);

pub(super) struct FileLayout {
    pub cells: Rect,
    pub is_infinite: bool,
    /// The translation in pixels that moves `cells.min` to cell (0, 0).
    pub translation: DVec2,
    /// The engine's world pixel (0, 0) in Tiled's pixel coordinates.
    pub origin: DVec2,
}

impl FileLayout {
    /// Fails if the loader would reject the file for its extent.
    pub fn from_map(map: &Map) -> Result<Self, SaveError> {
        let cells = map.layers().iter().flat_map(|layer| layer.tiles().map(|(cell, _)| cell));
        let tile_bounds = cells.map(|cell| Rect::new(cell.x, cell.y, 1, 1)).reduce(Rect::union);
        let bounds = map.bounds.union(tile_bounds.unwrap_or_default());
        let bounds = if bounds.is_empty() { Rect::new(0, 0, 1, 1) } else { bounds };
        // A world's cell coordinates are arbitrary. An even translation preserves the stagger index.
        let is_world = map.frame.is_some();
        let finite_cells =
            Rect { min: if is_world { bounds.min & !1 } else { IVec2::ZERO }, ..bounds };
        let size = finite_cells.size().as_uvec2();
        let is_infinite = size.max_element() > limits::MAX_MAP_SIDE
            || u64::from(size.x) * u64::from(size.y) > limits::MAX_LAYER_CELLS
            || !is_world && bounds.min != IVec2::ZERO;
        let (cells, loaded_cells) = if is_infinite {
            let chunks = tile_bounds.unwrap_or_default().to_block_coords(CHUNK_SIZE);
            let [min, max] = [chunks.min, chunks.max].map(|chunk| chunk.saturating_mul(CHUNK_SIZE));
            (infer_declared_cells(map), Rect { min, max })
        } else {
            (finite_cells, Rect::at(IVec2::ZERO, finite_cells.size()))
        };
        limits::check_pixel_bounds(map.grid().pixel_bounds(loaded_cells))
            .map_err(|cause| SaveError::new("the cells", cause.to_string()))?;
        Ok(Self::new(map.grid(), cells, is_infinite))
    }

    fn new(grid: &Grid, cells: Rect, is_infinite: bool) -> Self {
        let origin_x = match grid.kind() {
            GridKind::Diamond => i64::from(cells.size().y) * i64::from(grid.tile_size().x) / 2,
            _ => 0,
        };
        let translation = grid.cell_origin(IVec2::ZERO) - grid.cell_origin(cells.min);
        Self { cells, is_infinite, translation, origin: translation + dvec2(origin_x as f64, 0.0) }
    }
}

/// The declared height of an infinite map determines Tiled's origin on a diamond grid. The height of
/// a loaded map is inferred from its parallax origin, which is usually Tiled's pixel (0, 0).
fn infer_declared_cells(map: &Map) -> Rect {
    let height = (-2.0 * map.parallax_origin.x / f64::from(map.grid().tile_size().x)).round();
    let side = if (1.0..=4096.0).contains(&height) { height as i32 } else { 32 };
    Rect::new(0, 0, side, side)
}
