//! Tilesets and their Wang sets.

use std::collections::BTreeMap;

use glam::DVec2;

use super::object::Object;
use super::properties::Properties;
use super::tile::Tile;
use crate::art_id::ArtId;
use crate::geometry::Grid;

/// A numbered set of tiles, as a file described it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tileset {
    /// Its name.
    pub name: String,
    /// Its class in Tiled.
    pub class: String,
    /// The number that its tile 0 has in the map's file.
    pub first_id: u32,
    /// Its tiles by number.
    pub tiles: BTreeMap<u32, ArtId>,
    /// The copies that cells show instead of `tiles`, if it is drawn at the grid's size.
    pub fitted: BTreeMap<u32, ArtId>,
    /// Its tiles by their property `animation`. Those with one name are joined by `facing`.
    pub animations: BTreeMap<String, ArtId>,
    /// The collision shapes of its tiles by number, in pixels from the image's top left.
    pub shapes: BTreeMap<u32, Vec<Object>>,
    /// The grid that Tiled draws `shapes` on, if the file declares one.
    pub grid: Option<Grid>,
    /// The [`Object::align`] of the objects that show its tiles, if it has one of its own.
    pub align: Option<DVec2>,
    /// Its custom properties.
    pub properties: Properties,
    /// Its rules for choosing tiles from their neighbours.
    pub wang_sets: Vec<WangSet>,
}

/// Tiles that fit together by the terrains along their borders.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WangSet {
    /// Its name.
    pub name: String,
    /// The names of its terrains. Terrain 1 is the first.
    pub terrains: Vec<String>,
    /// Its tiles.
    pub tiles: Vec<WangTile>,
}

impl WangSet {
    pub(crate) fn uses_edges(&self) -> bool {
        self.uses_alternate_indices(0)
    }

    pub(crate) fn uses_corners(&self) -> bool {
        self.uses_alternate_indices(1)
    }

    fn uses_alternate_indices(&self, first: usize) -> bool {
        self.tiles.iter().any(|tile| tile.terrains[first..].iter().step_by(2).any(|&t| t != 0))
    }
}

/// One tile of a [`WangSet`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WangTile {
    /// The tile.
    pub tile: Tile,
    /// The terrain of each edge and corner in turn, clockwise from the edge towards -y; 0 is none.
    pub terrains: [u8; 8],
    /// Its relative weight among tiles that fit equally well.
    pub probability: f64,
}
