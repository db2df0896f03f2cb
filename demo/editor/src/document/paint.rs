//! Commands that change the cells of a tile layer.

use anyhow::{Context, Result, ensure};
use isoframe::{DVec2, Flip, Grid, IVec2, Rect, TerrainBrush, Tile};

use super::Document;
use crate::tmx::{ElementId, MAX_MAP_SIDE};

/// What the brush paints: gids, each with its offset from the cell under the pointer.
///
/// The offsets are differences of positions, so that a stamp keeps its shape on a staggered grid.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stamp(Vec<(DVec2, u32)>);

/// One terrain of a Wang set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TerrainChoice {
    /// The index among the Wang sets of all tilesets.
    pub set_index: usize,
    /// 0 erases.
    pub terrain: u8,
}

impl Stamp {
    /// A stamp of one tile. The gid 0 erases.
    pub fn from_gid(gid: u32) -> Self {
        Self(vec![(DVec2::ZERO, gid)])
    }

    /// The gid for the tools that use a single tile.
    pub fn first_gid(&self) -> Option<u32> {
        Some(self.0.first()?.1)
    }

    pub fn flip_tiles(&mut self, flip: Flip) {
        self.0.iter_mut().for_each(|(_, gid)| *gid ^= flip.bits());
    }

    /// The cells and gids that it paints when it is applied at `cell`.
    fn resolve_cells(&self, grid: &Grid, cell: IVec2) -> impl Iterator<Item = (IVec2, u32)> {
        let centre = grid.centre(cell);
        self.0.iter().map(move |&(offset, gid)| (grid.cell_at(centre + offset), gid))
    }
}

impl Document {
    pub fn get_tile(&self, gid: u32) -> Option<Tile> {
        self.sync.tile_table.get_tile(gid)
    }

    /// The gid in `cell` of `layer`, or 0 if it is empty.
    pub fn get_gid(&self, layer: ElementId, cell: IVec2) -> u32 {
        self.tmx().get_gids(layer).map_or(0, |gids| gids.get(cell))
    }

    /// Applies `stamp` at each cell of `path`.
    pub fn apply_stamp(&mut self, layer: ElementId, path: &[IVec2], stamp: &Stamp) -> Result<()> {
        stamp.0.iter().try_for_each(|&(_, gid)| self.ensure_has_image(gid))?;
        let grid = self.grid();
        self.paint_cells(layer, path.iter().flat_map(|&cell| stamp.resolve_cells(&grid, cell)))
    }

    pub fn fill_rectangle(&mut self, layer: ElementId, area: Rect, gid: u32) -> Result<()> {
        self.ensure_has_image(gid)?;
        self.paint_cells(layer, self.clip_area(layer, area)?.points().map(|cell| (cell, gid)))
    }

    /// Paints the edge-connected cells that have the same gid as `start`. On an infinite map the fill
    /// is limited to the bounding rectangle of the existing tiles.
    pub fn flood_fill(&mut self, layer: ElementId, start: IVec2, gid: u32) -> Result<()> {
        self.ensure_has_image(gid)?;
        let start_area = Rect::at(start, IVec2::ONE);
        let nearby_bounds = self
            .scene()
            .map
            .bounds
            .union(start_area)
            .intersection(start_area.grown(MAX_MAP_SIDE / 2));
        let area = self.tmx().get_layer_area(layer).unwrap_or(nearby_bounds);
        let old_gids = self.tmx().get_gids(layer).context("select a tile layer")?.read_area(area);
        let mut new_gids = old_gids.clone();
        fill_connected_cells(&self.grid(), area, &mut new_gids, start, gid);
        let changes =
            area.points().zip(new_gids).zip(old_gids).filter(|((_, new), old)| new != old);
        self.paint_cells(layer, changes.map(|(change, _)| change))
    }

    /// The tiles of `area` as a stamp that is anchored at its centre. `None` if it has no tiles.
    pub fn copy_stamp(&self, layer: ElementId, area: Rect) -> Result<Option<Stamp>> {
        let (grid, area) = (self.grid(), self.clip_area(layer, area)?);
        let anchor = grid.centre(area.min + area.size() / 2);
        let gids = self.tmx().get_gids(layer).context("select a tile layer")?.read_area(area);
        let tiles = area.points().zip(gids).filter(|&(_, gid)| gid != 0);
        let entries: Vec<_> = tiles.map(|(cell, gid)| (grid.centre(cell) - anchor, gid)).collect();
        Ok((!entries.is_empty()).then_some(Stamp(entries)))
    }

    /// Paints a terrain along `path`, and updates the transitions around it.
    pub fn paint_terrain(
        &mut self,
        layer: ElementId,
        path: &[IVec2],
        choice: TerrainChoice,
    ) -> Result<()> {
        self.end_preview()?;
        let mut sets = self.scene().tilesets.iter().flat_map(|tileset| &tileset.wang_sets);
        let mut set = sets.nth(choice.set_index).context("no tileset has terrains")?.clone();
        let index = self.sync.find_layer_index(layer).context("select a tile layer")?;
        let limits = self.tmx().get_layer_area(layer);
        let (table, map) = (&self.sync.tile_table, &mut self.sync.scene.map);
        // Cells may contain copies of the set's tiles that are scaled to the grid.
        for wang_tile in &mut set.tiles {
            wang_tile.tile =
                table.get_tile(table.get_gid(wang_tile.tile)).unwrap_or(wang_tile.tile);
        }
        let mut brush = TerrainBrush::new(&set);
        brush.limits = limits;
        let changes = brush.drag(map, index, path, choice.terrain)?;
        // Revert the brush's changes, since only `SceneSync` may change the scene.
        changes
            .iter()
            .try_for_each(|change| map.set_tile(index, change.cell, change.old).map(drop))?;
        let cells: Vec<_> = changes
            .iter()
            .map(|change| (change.cell, change.new.map_or(0, |tile| table.get_gid(tile))))
            .collect();
        self.paint_cells(layer, cells)
    }

    /// Moves a tile to an empty cell of its layer.
    pub fn move_tile(&mut self, layer: ElementId, from: IVec2, to: IVec2) -> Result<()> {
        if from == to {
            return self.ensure_editable(layer);
        }
        ensure!(
            self.tmx().get_layer_area(layer).is_none_or(|area| area.contains(to)),
            "the target cell is outside the map"
        );
        ensure!(self.get_gid(layer, to) == 0, "the target cell is occupied");
        ensure!(self.make_floor_filter(layer)(to), "the target cell is at another height");
        self.paint_cells(layer, [(from, 0), (to, self.get_gid(layer, from))])
    }

    /// Sets `cells`, but adds no tile to a cell whose floor is at another height than `layer`.
    fn paint_cells(
        &mut self,
        layer: ElementId,
        cells: impl IntoIterator<Item = (IVec2, u32)>,
    ) -> Result<()> {
        self.ensure_editable(layer)?;
        let is_on_floor = self.make_floor_filter(layer);
        self.edit_map(|tmx| {
            tmx.set_gids(
                layer,
                cells.into_iter().filter(|&(cell, gid)| gid == 0 || is_on_floor(cell)),
            )
        })
    }

    /// Fails for the loader's placeholder for a tile of a missing file, which is one transparent
    /// pixel. A map that has one on a visible layer does not load.
    fn ensure_has_image(&self, gid: u32) -> Result<()> {
        let art = &self.scene().art;
        let is_placeholder = |tile: Tile| {
            art.size(tile.art) == Some(IVec2::ONE)
                && art.rgba(tile.art).is_some_and(|rgba| rgba[3] == 0)
        };
        ensure!(
            !self.get_tile(gid).is_some_and(is_placeholder),
            "the tile's image or tileset file is missing"
        );
        Ok(())
    }

    /// The intersection of `area` with the bounds of `layer`.
    fn clip_area(&self, layer: ElementId, area: Rect) -> Result<Rect> {
        let area =
            self.tmx().get_layer_area(layer).map_or(area, |bounds| bounds.intersection(area));
        ensure!(
            area.size().max_element() <= MAX_MAP_SIDE,
            "a side of the area exceeds {MAX_MAP_SIDE} cells"
        );
        Ok(area)
    }
}

/// A depth-first flood fill of `gids`, which are those of `area` in row-major order.
fn fill_connected_cells(grid: &Grid, area: Rect, gids: &mut [u32], start: IVec2, new_gid: u32) {
    let get_index = |cell: IVec2| {
        let [x, y] = cell.wrapping_sub(area.min).to_array().map(|offset| offset as usize);
        area.contains(cell).then(|| y * area.size().x as usize + x)
    };
    let Some(old_gid) = get_index(start).map(|index| gids[index]).filter(|&gid| gid != new_gid)
    else {
        return;
    };
    let mut try_fill = |cell: &IVec2| {
        get_index(*cell)
            .filter(|&index| gids[index] == old_gid)
            .map(|index| gids[index] = new_gid)
            .is_some()
    };
    try_fill(&start);
    let mut stack = vec![start];
    while let Some(cell) = stack.pop() {
        stack.extend(grid.neighbours(cell).filter(&mut try_fill));
    }
}
