//! The commands that differ for a packed cell map, which has flags and heights but no objects.

use anyhow::{Context, Result, ensure};
use isoframe::{IVec2, Value};

use super::Document;
use crate::tmx::{ElementId, ObjectElement, TILE_LAYER};

/// The layer for the flag of cells that lead to another map.
pub const EXITS_LAYER: &str = "exits";
/// The layer for the flag of cells where a character stands.
pub(super) const CHARACTERS_LAYER: &str = "characters";
const HEIGHT_STEP: u32 = 8;
const MAX_HEIGHT: u32 = 15 * HEIGHT_STEP;

impl Document {
    pub(super) fn set_flag(
        &mut self,
        layer_name: &str,
        cells: &[IVec2],
        is_set: bool,
    ) -> Result<()> {
        let gid = self.find_marker_gid().filter(|_| is_set).unwrap_or(0);
        let layer = self
            .tmx()
            .find_layer(TILE_LAYER, layer_name)
            .with_context(|| format!("the layer {layer_name:?} is missing"))?;
        self.edit_map(|tmx| tmx.set_gids(layer, cells.iter().map(|&cell| (cell, gid))))
    }

    /// Sets the height of the top tile of each of `cells`: how far below its cell it meets the ground.
    pub(super) fn set_packed_height(&mut self, cells: &[IVec2], height: u32) -> Result<()> {
        ensure!(
            height.is_multiple_of(HEIGHT_STEP) && height <= MAX_HEIGHT,
            "the height of a packed cell must be a multiple of {HEIGHT_STEP} pixels, up to {MAX_HEIGHT}"
        );
        let first_gid = if height == 0 { 1 } else { self.find_or_add_raised_sheet(height)? };
        let tiles: Vec<_> =
            cells.iter().filter_map(|&cell| Some((cell, self.find_top_tile(cell)?))).collect();
        self.edit_map(|tmx| {
            tiles.into_iter().try_for_each(|(cell, (layer, tile_id))| {
                tmx.set_gids(layer, [(cell, first_gid + tile_id)])
            })
        })
    }

    /// The highest visible layer with a tile in `cell`, and that tile's index in the sheet.
    fn find_top_tile(&self, cell: IVec2) -> Option<(ElementId, u32)> {
        let visible_layers =
            self.tmx().leaf_layers().filter(|layer| !layer.is_hidden).map(|layer| layer.id());
        let layer = visible_layers.filter(|&layer| self.get_gid(layer, cell) != 0).last()?;
        let gid = self.get_gid(layer, cell);
        match self.scene().art.info(self.get_tile(gid)?.art)?.properties.get("number") {
            Some(&Value::Int(index)) => Some((layer, index.try_into().ok()?)),
            _ => Some((layer, gid - 1)),
        }
    }

    /// The first gid of a copy of the sheet's tileset whose tiles have `height`.
    fn find_or_add_raised_sheet(&mut self, height: u32) -> Result<u32> {
        let name = format!("height {height}");
        if let Some(first_gid) = self.tmx().find_first_gid(&name) {
            return Ok(first_gid);
        }
        let tile_count = self.tilesets().next().map_or(0, |sheet| sheet.tiles.len());
        let sheet = self.tmx().tilesets().next().context("the sheet's tileset is missing")?.clone();
        self.add_tileset(|tileset| {
            tileset.set_attribute("name", name).merge_from(&sheet);
            for index in 0..tile_count {
                let tile = tileset.append_child("tile").set_attribute("id", index);
                tile.set_property("number", "int", index)
                    .set_property("level", "string", "sprite")
                    .set_height(height.into());
            }
        })
    }
}
