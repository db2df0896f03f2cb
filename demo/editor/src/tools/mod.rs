//! The active tool, its settings and the selection, and the commands that pointer input produces.

mod selection;
mod stroke;
mod tool;

use anyhow::{Context, Result};
use isoframe::{DVec2, IVec2, Level};

use crate::document::{Document, Stamp, TerrainChoice, get_first_tile_gid};
use crate::tmx::ElementId;
use selection::Clipboard;
pub use selection::Selection;
use stroke::{PreviewKey, Stroke};
pub use tool::{TOOLS, Tool};

/// What is under the pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointerTarget {
    /// The position at height 0.
    pub ground_position: DVec2,
    /// The cell and the height of the visible floor.
    pub floor_cell: IVec2,
    pub floor_z: f64,
    /// The visible prop or tall tile.
    pub picked: Option<Selection>,
    pub snaps_to_grid: bool,
}

pub struct ToolState {
    pub tool: Tool,
    pub active_layer: Option<ElementId>,
    pub stamp: Stamp,
    pub terrain: TerrainChoice,
    /// The height that the Height tool sets, in pixels.
    pub elevation: u32,
    /// The name of new triggers.
    pub trigger_name: String,
    pub selection: Option<Selection>,
    clipboard: Option<Clipboard>,
    stroke: Option<Stroke>,
    preview_key: Option<PreviewKey>,
}

impl ToolState {
    /// Starts with the brush, the first tile and the first editable tile layer.
    pub fn new(document: &Document) -> Self {
        let mut tools = Self {
            tool: Tool::Brush,
            active_layer: None,
            stamp: Stamp::default(),
            terrain: TerrainChoice { set_index: 0, terrain: 1 },
            elevation: (document.grid().tile_size().y as u32 / 2).max(1),
            trigger_name: "event".into(),
            selection: None,
            clipboard: None,
            stroke: None,
            preview_key: None,
        };
        tools.reset_stale_references(document);
        tools
    }

    /// Resets the active layer, the selection and the stamp if `document` no longer has them.
    pub fn reset_stale_references(&mut self, document: &Document) {
        let layer = self.active_layer.filter(|&id| document.tmx().get_layer(id).is_some());
        self.active_layer = layer.or_else(|| find_default_tile_layer(document));
        self.selection = self.selection.filter(|selection| selection.exists_in(document));
        if self.stamp.first_gid().and_then(|gid| document.get_tile(gid)).is_none() {
            self.stamp = document
                .tilesets()
                .find_map(get_first_tile_gid)
                .map(Stamp::from_gid)
                .unwrap_or_default();
        }
    }

    pub fn select_layer(&mut self, layer: ElementId) {
        self.active_layer = Some(layer);
        self.selection =
            self.selection.filter(|selection| matches!(selection, Selection::Cells(_)));
    }

    /// Makes the tile `gid` the stamp, and switches to a tool that suits it.
    pub fn select_tile(&mut self, document: &Document, gid: u32) {
        self.stamp = Stamp::from_gid(gid);
        let layer = self.active_layer.and_then(|id| document.get_scene_layer(id));
        let role = layer
            .zip(document.get_tile(gid))
            .and_then(|(layer, tile)| document.scene().tile_role(layer, tile));
        let is_tall = !document.is_packed && role.is_some_and(|role| role.level != Level::Ground);
        let is_ground_layer = layer
            .is_some_and(|layer| layer.name.to_lowercase().split(" +").next() == Some("ground"));
        self.tool = match self.tool {
            // A tree that is painted on the ground layer would leave a hole in the ground.
            _ if is_tall && is_ground_layer => Tool::Prop,
            _ if layer.is_some() && self.get_active_tile_layer(document).is_none() => Tool::Prop,
            Tool::Prop if is_ground_layer => Tool::Brush,
            tool if tool.uses_stamp() => tool,
            _ => Tool::Brush,
        };
    }

    /// The cell that the tool would apply to, and the height at which that cell is drawn.
    pub fn get_target_cell(&self, document: &Document, target: &PointerTarget) -> (IVec2, f64) {
        let follows_floor = |layer| match self.tool.adds_tiles() {
            true => document.supports_floor(layer, target.floor_z),
            false => document.find_floor_layer(layer, target.floor_z).is_some(),
        };
        if !self.tool.uses_active_layer()
            || !self.is_dragging() && self.active_layer.is_some_and(follows_floor)
        {
            return (target.floor_cell, target.floor_z);
        }
        get_layer_cell(document, self.active_layer, target)
    }

    fn require_active_layer(&self) -> Result<ElementId> {
        self.active_layer.context("select a layer")
    }

    /// The active layer, if it is a tile layer.
    fn get_active_tile_layer(&self, document: &Document) -> Option<ElementId> {
        self.active_layer.filter(|&id| document.tmx().get_gids(id).is_some())
    }
}

/// The first tile layer, preferring one that is neither hidden nor locked.
fn find_default_tile_layer(document: &Document) -> Option<ElementId> {
    let layers = document.tmx().leaf_layers().filter(|layer| layer.is_tile_layer());
    layers.min_by_key(|layer| layer.is_hidden || layer.is_locked).map(|layer| layer.id())
}

/// The cell of `layer` that is drawn under the pointer, and the height that the layer's offset adds.
fn get_layer_cell(
    document: &Document,
    layer: Option<ElementId>,
    target: &PointerTarget,
) -> (IVec2, f64) {
    let grid = document.grid();
    let offset =
        layer.and_then(|id| document.get_scene_layer(id)).map_or(DVec2::ZERO, |layer| layer.offset);
    (grid.cell_at(grid.unproject(grid.project(target.ground_position) - offset)), -offset.y)
}
