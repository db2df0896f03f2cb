//! The map: a stack of layers, whose edits are journalled.

use glam::{DVec2, IVec2};

use super::journal::Journal;
use super::layer::Layer;
use super::object::Object;
use super::properties::Properties;
use super::sparse_grid::SparseGrid;
use super::tile::Tile;
use crate::error::Error;
use crate::geometry::{Grid, Rect};
use crate::raster::Colour;

/// The order in which a square grid's tiles are drawn, as Tiled names it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is a direction along a row, then one from row to row")]
pub enum RenderOrder {
    #[default]
    RightDown,
    RightUp,
    LeftDown,
    LeftUp,
}

/// A change to one tile or object. It keeps the old value, whose area must be invalidated too.
pub(crate) enum MapEdit {
    Tile { layer: usize, cell: IVec2, old: Option<Tile> },
    Object { layer: usize, index: usize, old: Option<Box<Object>> },
}

/// The layers of a scene. It is unbounded: any cell may be set, and memory follows content.
#[derive(Clone)]
pub struct Map {
    /// Its name.
    pub name: String,
    /// Its class in Tiled.
    pub class: String,
    /// The cells that its file declares. Cells outside them are also drawn.
    pub bounds: Rect,
    /// Its bounding rectangle in world pixels, where `bounds` does not determine it, as for a world.
    pub frame: Option<Rect>,
    /// Where the hero starts.
    pub start: Option<DVec2>,
    /// The colour behind it, unless the camera has another.
    pub background: Option<Colour>,
    /// How many pixels a tile with no level may rise above its cell and still be flat ground.
    /// A quarter of the tile height by default.
    pub flat_height: f64,
    /// The order of tiles, on a square grid.
    pub render_order: RenderOrder,
    /// The world pixel that the camera looks at when parallax layers have no parallax offset.
    pub parallax_origin: DVec2,
    /// Its custom properties.
    pub properties: Properties,
    grid: Grid,
    layers: Vec<Layer>,
    blocked: SparseGrid<Option<bool>>,
    pub(crate) journal: Journal<MapEdit>,
    /// Separate from `journal`, since blocking a cell repaints nothing.
    pub(crate) blocked_journal: Journal<IVec2>,
}

/// The fields of a [`Map`], other than its layers and background, that its picture depends on.
#[derive(PartialEq)]
pub(crate) struct MapStyle {
    pub grid: Grid,
    /// Fog is extended beyond these.
    bounds: Rect,
    flat_height: f64,
    render_order: RenderOrder,
    parallax_origin: DVec2,
}

impl Map {
    /// A map with no layers.
    pub fn new(grid: Grid) -> Self {
        Self {
            name: String::new(),
            class: String::new(),
            bounds: Rect::default(),
            frame: None,
            start: None,
            background: None,
            flat_height: f64::from(grid.tile_size().y) / 4.0,
            render_order: RenderOrder::default(),
            parallax_origin: DVec2::ZERO,
            properties: Properties::new(),
            grid,
            layers: Vec::new(),
            blocked: SparseGrid::default(),
            journal: Journal::default(),
            blocked_journal: Journal::default(),
        }
    }

    /// Its grid.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Its layers, bottom first.
    #[inline]
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    pub(crate) fn get_style(&self) -> MapStyle {
        // The pattern is exhaustive, so that a new field cannot be forgotten.
        #[rustfmt::skip]
        let Self {
            grid, bounds, flat_height, render_order, parallax_origin,
            name: _, class: _, frame: _, start: _, background: _, properties: _,
            layers: _, blocked: _, journal: _, blocked_journal: _,
        } = *self;
        MapStyle { grid, bounds, flat_height, render_order, parallax_origin }
    }

    /// The layers, to restyle, reorder, remove or fill in bulk. The next frame repaints those that changed.
    pub fn layers_mut(&mut self) -> &mut Vec<Layer> {
        self.journal.record_reset();
        &mut self.layers
    }

    /// Adds a layer on top, and returns its index.
    pub fn add_layer(&mut self, layer: Layer) -> usize {
        self.layers_mut().push(layer);
        self.layers.len() - 1
    }

    /// The index of the first layer with this name, in any letter case.
    pub fn find_layer(&self, name: &str) -> Option<usize> {
        self.layers.iter().position(|layer| layer.name.eq_ignore_ascii_case(name))
    }

    /// The objects of every layer.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.layers.iter().flat_map(|layer| layer.objects().map(|(_, object)| object))
    }

    /// The tile in a cell of a layer.
    pub fn tile(&self, layer: usize, cell: IVec2) -> Option<Tile> {
        self.layers.get(layer)?.tile(cell)
    }

    /// Sets or clears a cell of a layer, and returns its previous tile.
    pub fn set_tile(
        &mut self,
        layer: usize,
        cell: IVec2,
        tile: Option<Tile>,
    ) -> Result<Option<Tile>, Error> {
        let old = self.layer_mut(layer)?.set_tile(cell, tile);
        if old != tile {
            self.journal.record(MapEdit::Tile { layer, cell, old });
        }
        Ok(old)
    }

    /// Adds an object to a layer: see [`Layer::add_object`].
    pub fn add_object(&mut self, layer: usize, object: Object) -> Result<usize, Error> {
        let index = self.layer_mut(layer)?.add_object(object);
        self.journal.record(MapEdit::Object { layer, index, old: None });
        Ok(index)
    }

    /// Replaces or removes an object of a layer: see [`Layer::set_object`].
    pub fn set_object(
        &mut self,
        layer: usize,
        index: usize,
        object: Option<Object>,
    ) -> Result<Option<Object>, Error> {
        let old = self.layer_mut(layer)?.set_object(index, object);
        self.journal.record(MapEdit::Object { layer, index, old: old.clone().map(Box::new) });
        Ok(old)
    }

    /// The override that [`Map::set_blocked`] stored for a cell.
    pub fn blocked(&self, cell: IVec2) -> Option<bool> {
        self.blocked.get(cell)
    }

    /// Blocks or opens a cell regardless of its contents. `None` removes the override.
    pub fn set_blocked(&mut self, cell: IVec2, blocked: Option<bool>) {
        if self.blocked.set(cell, blocked) != blocked {
            self.blocked_journal.record(cell);
        }
    }

    /// The overrides from [`Map::set_blocked`].
    pub(crate) fn blocked_overrides(&self) -> &SparseGrid<Option<bool>> {
        &self.blocked
    }

    fn layer_mut(&mut self, index: usize) -> Result<&mut Layer, Error> {
        self.layers.get_mut(index).ok_or(Error::NoSuchLayer(index))
    }
}
