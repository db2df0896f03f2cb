//! Commands for what affects a walker: blocked cells, triggers and the start position.

use anyhow::{Context, Result, ensure};
use isoframe::{IVec2, Object, Traits, Value};

use super::packed::{CHARACTERS_LAYER, EXITS_LAYER};
use super::region::trace_outline;
use super::{Document, ObjectEntry};
use crate::tmx::{ElementId, OBJECT_LAYER, ObjectElement, TILE_LAYER, TmxMap};

/// The property that makes an object a trigger.
pub const TRIGGER_PROPERTY: &str = "on_enter";
/// The names of the layers whose tiles only mark cells as blocked.
pub(super) const BLOCKING_LAYERS: [&str; 2] = ["collision", "blocked"];
const EVENTS_LAYER: &str = "events";
/// The box height of a blocked cell, in pixels. It exceeds the height of any floor.
const BARRIER_HEIGHT: u32 = 10_000;

pub(super) fn is_start_object(object: &Object) -> bool {
    object.name.eq_ignore_ascii_case("start")
}

impl Document {
    /// Marks or unmarks `cells` as blocked. What tiles and props block stays blocked.
    pub fn set_blocked(&mut self, cells: &[IVec2], is_blocked: bool) -> Result<()> {
        let mut layers = BLOCKING_LAYERS
            .map(|name| self.tmx().find_layer(TILE_LAYER, name))
            .into_iter()
            .flatten();
        if !is_blocked {
            return self.edit_map(|tmx| {
                layers
                    .try_for_each(|layer| tmx.set_gids(layer, cells.iter().map(|&cell| (cell, 0))))
            });
        }
        let marker_gid = self.find_marker_gid().context("add a tileset first")?;
        self.edit_map(|tmx| {
            let layer = layers.next().map_or_else(|| add_blocking_layer(tmx), Ok)?;
            let gids = tmx.get_gids(layer).cloned().unwrap_or_default();
            let empty_cells = cells.iter().filter(|&&cell| gids.get(cell) == 0);
            tmx.set_gids(layer, empty_cells.map(|&cell| (cell, marker_gid)))
        })
    }

    /// Adds one trigger region for those of `cells`, on the floor at height `z`, that are not yet in
    /// a trigger with this `name`.
    pub fn add_trigger(&mut self, cells: &[IVec2], z: f64, name: &str) -> Result<()> {
        if self.is_packed {
            return self.set_flag(EXITS_LAYER, cells, true);
        }
        ensure!(!name.trim().is_empty(), "the trigger name is empty");
        self.end_preview()?;
        let has_name = |entry: ObjectEntry| {
            entry.object.properties.get(TRIGGER_PROPERTY).and_then(Value::as_text) == Some(name)
        };
        let mut cells = cells.to_vec();
        cells.sort_unstable_by_key(IVec2::to_array);
        cells.dedup();
        cells
            .retain(|&cell| self.contains_cell(cell) && !self.find_triggers(cell, z).any(has_name));
        if cells.is_empty() {
            return Ok(());
        }
        let (grid, offset) = (self.grid(), self.get_height_offset(z));
        self.edit_map(|tmx| {
            let layer = tmx.find_or_add_layer(OBJECT_LAYER, EVENTS_LAYER);
            let object = tmx
                .add_object(layer, None)?
                .set_attribute("name", name)
                .set_outline(&grid, &trace_outline(&grid, &cells));
            object
                .set_property(TRIGGER_PROPERTY, "string", name)
                .set_height(z)
                .translate(&grid, offset);
            Ok(())
        })
    }

    /// Removes the triggers that contain any of `cells` on the floor at height `z`.
    pub fn remove_triggers(&mut self, cells: &[IVec2], z: f64) -> Result<()> {
        if self.is_packed {
            return self.set_flag(EXITS_LAYER, cells, false);
        }
        self.end_preview()?;
        let ids: Vec<_> = cells
            .iter()
            .flat_map(|&cell| self.find_triggers(cell, z))
            .map(|entry| entry.id)
            .collect();
        self.remove_elements(&ids)
    }

    /// Moves the object named "start" to the floor at height `z` of `cell`, or adds one there.
    pub fn set_start(&mut self, cell: IVec2, z: f64) -> Result<()> {
        ensure!(self.contains_cell(cell), "the cell is outside the map");
        self.end_preview()?;
        let (grid, old_position) = (self.grid(), self.scene().map.start);
        let start = self.objects().find(|entry| is_start_object(entry.object));
        let start_move = start.zip(old_position).map(|(entry, old_position)| {
            let object_z = z - self
                .get_scene_layer(entry.layer_id)
                .and_then(|layer| layer.traits.z)
                .unwrap_or(0.0);
            let height_offset =
                self.get_height_offset(object_z - entry.object.traits.z.unwrap_or(0.0));
            (entry.id, object_z, grid.centre(cell) + height_offset - old_position)
        });
        if self.is_packed {
            self.set_flag(
                CHARACTERS_LAYER,
                old_position.map(|position| grid.cell_at(position)).as_slice(),
                false,
            )?;
            self.set_flag(CHARACTERS_LAYER, &[cell], true)?;
        }
        if let Some((id, object_z, offset)) = start_move {
            return self.edit_element(id, |object| {
                _ = object.set_height(object_z).translate(&grid, offset)
            });
        }
        let position = grid.centre(cell) + self.get_height_offset(z);
        self.edit_map(|tmx| {
            let layer = tmx.find_or_add_layer(OBJECT_LAYER, EVENTS_LAYER);
            let object = tmx.add_object(layer, None)?.set_attribute("name", "start");
            object.set_position(&grid, position).set_height(z).append_child("point");
            Ok(())
        })
    }

    /// The gid to mark cells with: the first tile without traits that would override its layer's,
    /// or else the first tile.
    pub(super) fn find_marker_gid(&self) -> Option<u32> {
        let mut tiles = self.tilesets().flat_map(|tileset| {
            tileset.tiles.iter().map(|(id, &art)| (tileset.first_id + id, art))
        });
        let has_no_traits =
            |art| self.scene().art.info(art).is_some_and(|info| info.traits == Traits::default());
        Some(tiles.clone().find(|&(_, art)| has_no_traits(art)).or(tiles.next())?.0)
    }

    fn find_triggers(&self, cell: IVec2, z: f64) -> impl Iterator<Item = ObjectEntry<'_>> {
        let position = self.grid().centre(cell) + self.get_height_offset(z);
        self.objects().filter(move |entry| {
            entry.object.properties.contains_key(TRIGGER_PROPERTY)
                && entry.object.contains(position)
        })
    }
}

/// A layer named "collision" would stop tall tiles from blocking, so this one blocks by its properties.
fn add_blocking_layer(tmx: &mut TmxMap) -> Result<ElementId> {
    let id = tmx.add_layer(TILE_LAYER, BLOCKING_LAYERS[1], None);
    let layer =
        tmx.find_element_mut(id)?.set_attribute("visible", 0).set_property("blocked", "bool", true);
    layer.set_property("level", "string", "corpse").set_property("size_z", "float", BARRIER_HEIGHT);
    Ok(id)
}
