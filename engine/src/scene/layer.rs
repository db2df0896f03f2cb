//! One layer of a map, with its tiles, objects and style.

use std::ops::Range;
use std::sync::Arc;

use glam::{BVec2, DVec2, IVec2};

use super::art::Art;
use super::ground_plan::{GroundPlan, GroundPlans};
use super::inferred_geometry::InferredGeometry;
use super::journal::Journal;
use super::object::Object;
use super::object_store::ObjectStore;
use super::properties::Properties;
use super::sparse_grid::SparseGrid;
use super::tile::Tile;
use super::traits::Traits;
use super::usage::LayerUsage;
use crate::art_id::ArtId;
use crate::geometry::{Grid, Rect};
use crate::raster::Colour;

/// A layer's type, for tools. The renderer draws all contents of a layer regardless.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LayerKind {
    /// Tiles in cells.
    #[default]
    Tiles,
    /// Objects, drawn from the top down by the y that Tiled stores.
    Objects,
    /// Objects, drawn in the order in which they were added.
    OrderedObjects,
    /// One image.
    Image,
}

/// The image of an image layer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Backdrop {
    /// The image.
    pub art: ArtId,
    /// The world pixel of its top left corner, before the layer's offset.
    pub corner: DVec2,
    /// The axes along which it repeats infinitely.
    pub repeat: BVec2,
}

/// One layer of a map: tiles, objects or an image.
///
/// Fill it and pass it to [`Map::add_layer`](super::Map::add_layer). After that, edit it through
/// the map, which then repaints only what changed.
#[derive(Clone, Debug)]
pub struct Layer {
    /// Its name.
    pub name: String,
    /// Its class in Tiled.
    pub class: String,
    /// Its type.
    pub kind: LayerKind,
    /// Whether it is drawn.
    pub visible: bool,
    /// Translates its images, in pixels.
    pub offset: DVec2,
    /// From 0, transparent, to 1. It applies to each image separately.
    pub opacity: f64,
    /// Multiplies its colours, as Tiled does.
    pub tint: Colour,
    /// The colour in which Tiled shows its shapes.
    pub shape_colour: Option<Colour>,
    /// How fast it scrolls with the camera: 1 as the world does, 0 not at all.
    pub parallax: DVec2,
    /// The level, box and height of its contents.
    pub traits: Traits,
    /// Its custom properties.
    pub properties: Properties,
    /// Its image, for an image layer.
    pub image: Option<Backdrop>,
    tiles: SparseGrid<u32>,
    objects: ObjectStore,
    pub(crate) usage: LayerUsage,
    pub(crate) geometry: Option<Arc<InferredGeometry>>,
    pub(crate) ground_plans: Option<Arc<GroundPlans>>,
    /// Unlike the map's journal, it remains complete across [`Map::layers_mut`](super::Map::layers_mut).
    pub(crate) journal: Journal<LayerEdit>,
}

/// The fields of a [`Layer`], other than its contents, that its drawn items depend on.
#[derive(PartialEq)]
pub(crate) struct LayerStyle {
    kind: LayerKind,
    offset: DVec2,
    opacity: f64,
    tint: Colour,
    traits: Traits,
    image: Option<Backdrop>,
    geometry: Option<ByAddress<InferredGeometry>>,
    ground_plans: Option<ByAddress<GroundPlans>>,
}

/// A shared immutable value, which is compared in constant time.
pub(crate) struct ByAddress<T>(pub Arc<T>);

impl<T> PartialEq for ByAddress<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// The cell or the object index that an edit changed.
#[derive(Clone, Copy, Debug)]
pub(crate) enum LayerEdit {
    Tile(IVec2),
    Object(usize),
}

impl Layer {
    /// An empty layer.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            class: String::new(),
            kind: LayerKind::Tiles,
            visible: true,
            offset: DVec2::ZERO,
            opacity: 1.0,
            tint: Colour::WHITE,
            shape_colour: None,
            parallax: DVec2::ONE,
            traits: Traits::default(),
            properties: Properties::new(),
            image: None,
            tiles: SparseGrid::default(),
            objects: ObjectStore::default(),
            usage: LayerUsage::default(),
            geometry: None,
            ground_plans: None,
            journal: Journal::default(),
        }
    }

    /// An empty layer that is `z` pixels above the ground, both on screen and in depth order.
    pub fn raised(name: impl Into<String>, z: f64) -> Self {
        let traits = Traits { z: Some(z), ..Traits::default() };
        Self { offset: DVec2::new(0.0, -z), traits, ..Self::new(name) }
    }

    /// The tile in a cell.
    #[inline]
    pub fn tile(&self, cell: IVec2) -> Option<Tile> {
        Tile::unpack(self.tiles.get(cell))
    }

    /// Every cell that has a tile, in arbitrary order.
    pub fn tiles(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        self.tiles.iter().filter_map(|(cell, bits)| Some((cell, Tile::unpack(bits)?)))
    }

    /// Sets or clears a cell, and returns its previous tile.
    pub fn set_tile(&mut self, cell: IVec2, tile: Option<Tile>) -> Option<Tile> {
        tile.into_iter().for_each(|tile| self.usage.add_tile(tile));
        let previous = Tile::unpack(self.tiles.set(cell, Tile::pack(tile)));
        if previous != tile {
            self.journal.record(LayerEdit::Tile(cell));
        }
        previous
    }

    /// Sets the cells from `start` to the right. This is the fastest way to fill a layer.
    pub fn set_row(&mut self, start: IVec2, tiles: &[Option<Tile>]) {
        self.usage.add_packed_tiles(tiles.iter().map(|&tile| Tile::pack(tile)));
        self.journal.record_reset();
        self.tiles.set_row(start, tiles, |&tile| Tile::pack(tile));
    }

    /// Sets rows of `width` packed tiles, with the first at `corner`.
    #[cfg(feature = "formats")]
    pub(crate) fn set_packed(&mut self, corner: IVec2, width: usize, tiles: &[u32]) {
        self.usage.add_packed_tiles(tiles.iter().copied());
        self.journal.record_reset();
        self.tiles.set_block(corner, width, tiles);
    }

    /// Moves its tiles and objects into a new layer.
    #[cfg(feature = "formats")]
    pub(crate) fn take_content(&mut self) -> Self {
        use std::mem::take;
        self.journal.record_reset();
        let (tiles, objects) = (take(&mut self.tiles), take(&mut self.objects));
        Self { tiles, objects, usage: take(&mut self.usage), ..Self::new("") }
    }

    /// The object at an index.
    pub fn object(&self, index: usize) -> Option<&Object> {
        self.objects.get(index)
    }

    /// The objects with their indices, in the order in which they were added.
    pub fn objects(&self) -> impl Iterator<Item = (usize, &Object)> {
        self.objects.iter()
    }

    /// Adds an object, and returns its index, which is never given to another object.
    pub fn add_object(&mut self, object: Object) -> usize {
        let index = self.objects.allocate_index();
        self.set_object(index, Some(object));
        index
    }

    /// Replaces, removes or restores the object at an index that [`Layer::add_object`] returned,
    /// and returns the previous object. Any other index changes nothing.
    pub fn set_object(&mut self, index: usize, object: Option<Object>) -> Option<Object> {
        self.journal.record(LayerEdit::Object(index));
        let previous = self.objects.remove(index);
        if let Some(object) = object.filter(|_| self.objects.is_allocated(index)) {
            self.usage.add_object(&object);
            self.objects.insert(index, object);
        }
        previous
    }

    /// Whether it is named "collision", in any letter case. Its tiles and shapes block walkers,
    /// and a game usually hides it.
    pub fn is_collision(&self) -> bool {
        self.name.trim().eq_ignore_ascii_case("collision")
    }

    /// Where it was inferred to be, on a map of stacked blocks.
    pub fn inferred_geometry(&self) -> Option<&InferredGeometry> {
        self.geometry.as_deref()
    }

    /// What `tile` was inferred to be on this layer: "block", "wall", "corner", "arch" or "large".
    pub fn get_inferred_kind(&self, tile: Tile) -> Option<&'static str> {
        let block = self.inferred_geometry().and_then(|geometry| geometry.get_block(tile.art));
        block.map(|_| "block").or_else(|| {
            Some(match self.ground_plans.as_ref()?.get(tile)? {
                GroundPlan::Wall(_) => "wall",
                GroundPlan::Corner(_) => "corner",
                GroundPlan::Arch(_) => "arch",
                GroundPlan::Solid(_) => "large",
            })
        })
    }

    /// The cell that stores the tile which stands in `ground_cell`.
    pub(crate) fn to_stored_cell(&self, grid: &Grid, ground_cell: IVec2) -> IVec2 {
        self.geometry
            .as_ref()
            .map_or(ground_cell, |geometry| geometry.to_stored_cell(grid, ground_cell))
    }

    /// A superset of the live art of its tiles and objects, in arbitrary order.
    pub(crate) fn used_art<'a>(&'a self, art: &'a Art) -> impl Iterator<Item = ArtId> + 'a {
        self.usage.art_ids().filter(|&id| art.entry(id).is_some())
    }

    /// The upward offset in pixels, minus the part that its `z` accounts for.
    pub(crate) fn excess_elevation(&self) -> f64 {
        -self.offset.y - self.traits.z.unwrap_or(0.0)
    }

    pub(crate) fn get_style(&self) -> LayerStyle {
        // The pattern is exhaustive, so that a new field cannot be forgotten.
        #[rustfmt::skip]
        let Self {
            kind, offset, opacity, tint, traits, image, ref geometry, ref ground_plans,
            name: _, class: _, visible: _, shape_colour: _, parallax: _, properties: _,
            tiles: _, objects: _, usage: _, journal: _,
        } = *self;
        let (geometry, ground_plans) =
            (geometry.clone().map(ByAddress), ground_plans.clone().map(ByAddress));
        LayerStyle { kind, offset, opacity, tint, traits, image, geometry, ground_plans }
    }

    /// The number of cells that [`Layer::tiles`] scans.
    pub(crate) fn allocated_cell_count(&self) -> usize {
        self.tiles.allocated_cell_count()
    }

    /// Its tiles in the encoding of [`Tile::pack`].
    pub(crate) fn packed_tiles(&self) -> &SparseGrid<u32> {
        &self.tiles
    }

    /// A rectangle of cells that contains all its tiles.
    pub(crate) fn extent(&self) -> Rect {
        self.tiles.extent()
    }

    #[inline]
    pub(crate) fn visit_row(
        &self,
        y: i32,
        columns: Range<i32>,
        mut visit: impl FnMut(IVec2, Tile),
    ) {
        self.tiles.visit_row(y, columns, |cell, bits| {
            Tile::unpack(bits).into_iter().for_each(|tile| visit(cell, tile));
        });
    }

    /// Visits a superset of the objects that have a tile and a position in the bounding rectangle
    /// of `corners`.
    pub(crate) fn visit_objects(&self, corners: [DVec2; 4], visit: impl FnMut(usize, &Object)) {
        self.objects.visit_region(corners, visit);
    }
}
