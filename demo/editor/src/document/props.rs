//! Props: tile objects, which can have their own box and level.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use isoframe::{DVec2, Flip, Grid, GridKind, IVec2, Layer, Object, Tileset, dvec2};

use super::{Document, ObjectEntry};
use crate::tmx::{
    Element, ElementId, OBJECT_LAYER, ObjectElement, TmxMap, parse_tileset, rebase_paths,
};

const PROPS_LAYER: &str = "props";
const PROP_TILESET_SUFFIX: &str = " (as props)";

/// Whether `tileset` is a copy of another that is aligned for objects.
pub fn is_prop_tileset(tileset: &Tileset) -> bool {
    tileset.name.ends_with(PROP_TILESET_SUFFIX)
}

/// The corner of `cell` that is nearest to the viewer, where the box of its tile ends.
pub fn get_nearest_corner(grid: &Grid, cell: IVec2) -> DVec2 {
    grid.centre(cell) + 0.5
}

impl Document {
    pub fn objects(&self) -> impl Iterator<Item = ObjectEntry<'_>> {
        self.sync.objects()
    }

    /// The scene's object for an object element, with its layer.
    pub fn get_object(&self, id: ElementId) -> Option<(&Layer, &Object)> {
        let entry = self.objects().find(|entry| entry.id == id)?;
        Some((self.get_scene_layer(entry.layer_id)?, entry.object))
    }

    /// The element id of the scene's layer at `index`.
    pub fn get_layer_id(&self, index: usize) -> Option<ElementId> {
        Some(self.sync.tmx.leaf_layers().nth(index)?.id())
    }

    /// Adds the tile `gid` as a prop whose box has its nearest corner at `corner` and height `z`.
    /// It goes on `layer` if that is an object layer, and otherwise on the layer "props".
    pub fn add_prop(
        &mut self,
        layer: Option<ElementId>,
        gid: u32,
        corner: DVec2,
        z: f64,
    ) -> Result<ElementId> {
        let layer = self.find_prop_layer(layer)?;
        let scene_layer = layer.and_then(|id| self.get_scene_layer(id));
        let (layer_offset, layer_z) = scene_layer
            .map(|layer| (layer.offset, layer.traits.z.unwrap_or(0.0)))
            .unwrap_or_default();
        let size = self
            .get_tile(gid)
            .and_then(|tile| self.scene().art.size(tile.art))
            .context("select a tile")?;
        let (grid, (gid, anchor_offset)) = (self.grid(), self.resolve_prop_tile(gid)?);
        let position =
            grid.unproject(grid.project(corner) + anchor_offset - layer_offset - dvec2(0.0, z));
        self.edit_map(|tmx| {
            let object = add_prop_element(tmx, layer, None)?
                .set_attribute("gid", gid)
                .set_position(&grid, position);
            Ok(object.set_pair(["width", "height"], size.to_array()).set_height(z - layer_z).id())
        })
    }

    /// Replaces the tile in `cell` of `layer` by a prop.
    pub fn convert_tile_to_prop(&mut self, layer: ElementId, cell: IVec2) -> Result<ElementId> {
        let z = -self.get_scene_layer(layer).context("select a layer")?.offset.y;
        self.ensure_editable(layer)?;
        let prop = self.add_prop(
            None,
            self.get_gid(layer, cell),
            get_nearest_corner(&self.grid(), cell),
            z,
        )?;
        self.edit_map(|tmx| tmx.set_gids(layer, [(cell, 0)]).map(|()| prop))
    }

    /// Adds a copy of the object `prototype`, translated by `offset`.
    pub fn paste_object(
        &mut self,
        layer: Option<ElementId>,
        prototype: &Element,
        offset: DVec2,
    ) -> Result<ElementId> {
        let (grid, layer) = (self.grid(), self.find_prop_layer(layer)?);
        self.edit_map(|tmx| {
            Ok(add_prop_element(tmx, layer, Some(prototype))?.translate(&grid, offset).id())
        })
    }

    pub fn move_object(&mut self, id: ElementId, offset: DVec2) -> Result<()> {
        let grid = self.grid();
        self.edit_element(id, |object| _ = object.translate(&grid, offset))
    }

    /// The layer for a new prop, if it exists: `requested`, or else "props".
    fn find_prop_layer(&self, requested: Option<ElementId>) -> Result<Option<ElementId>> {
        ensure!(!self.is_packed, "a packed cell map cannot have props");
        let is_object_layer = |&id: &ElementId| {
            self.tmx().find_element(id).is_some_and(|element| element.name() == OBJECT_LAYER)
        };
        let layer =
            requested.filter(is_object_layer).or(self.tmx().find_layer(OBJECT_LAYER, PROPS_LAYER));
        layer.map(|id| self.ensure_editable(id).map(|()| id)).transpose()
    }

    /// The gid for a prop of the tile `gid`, and its offset in pixels from its cell's nearest corner.
    ///
    /// Tiled aligns a tile by its bottom left and an object by other rules. So a tileset whose offset
    /// centres wide tiles on their cells would draw props beside their boxes, and gets a copy for them.
    fn resolve_prop_tile(&mut self, gid: u32) -> Result<(u32, DVec2)> {
        let unflipped_gid = gid ^ Flip::from_bits(gid).bits();
        let candidates = self.tilesets().filter(|tileset| tileset.first_id <= unflipped_gid);
        let tileset = candidates.max_by_key(|tileset| tileset.first_id).context("select a tile")?;
        if is_prop_tileset(tileset) {
            return Ok((gid, DVec2::ZERO));
        }
        let gid_offset = gid - tileset.first_id;
        let Some(copy) = self.create_prop_tileset(tileset) else {
            return Ok((gid, dvec2(get_default_anchor_x(&self.grid()), 0.0)));
        };
        let get_identity = |tileset: &Element| {
            (
                tileset.get_attribute("name"),
                tileset.find_children("image").next().map(|image| image.get_attribute("source")),
            )
        };
        let existing =
            self.tmx().tilesets().find(|tileset| get_identity(tileset) == get_identity(&copy));
        let first_gid = match existing.and_then(|tileset| tileset.get_number("firstgid")) {
            Some(first_gid) => first_gid as u32,
            None => self.add_tileset(|element| element.merge_from(&copy))?,
        };
        Ok((first_gid + gid_offset, DVec2::ZERO))
    }

    /// A copy of `tileset` whose objects are drawn like its tiles, if it needs one.
    fn create_prop_tileset(&self, tileset: &Tileset) -> Option<Element> {
        let (grid, mut copy) = (self.grid(), self.read_embedded_tileset(tileset.first_id)?);
        let offset_x = copy.find_children("tileoffset").next()?.get_number("x")?;
        let mut object_tiles = self.scene().map.objects().filter_map(|object| object.tile);
        let is_used_by_objects =
            object_tiles.any(|tile| tileset.tiles.values().any(|&art| art == tile.art));
        if offset_x >= 0.0 || is_used_by_objects || copy.get_attribute("objectalignment").is_some()
        {
            return None;
        }
        let corner_x = f64::from(grid.tile_size().x) * if grid.has_diamonds() { 0.5 } else { 1.0 };
        copy.set_attribute("name", tileset.name.clone() + PROP_TILESET_SUFFIX)
            .set_attribute("objectalignment", "bottomleft");
        copy.get_or_insert_child("tileoffset", 0, |_| true)
            .set_attribute("x", (offset_x - corner_x).round());
        copy.remove_children(|child| ["wangsets", "terraintypes"].contains(&child.name()));
        if copy.get_property("size_x").is_none() {
            // Without a box, a prop would be sorted at its cell's corner instead of inside the cell.
            copy.set_property("size_x", "float", 1);
        }
        Some(copy)
    }

    /// The tileset with `first_gid` as it would be if it were embedded in the map.
    fn read_embedded_tileset(&self, first_gid: u32) -> Option<Element> {
        let element = self
            .tmx()
            .tilesets()
            .find(|tileset| tileset.get_number("firstgid") == Some(first_gid.into()))?;
        let Some(source) = element.get_attribute("source") else {
            return Some(Element::clone(element));
        };
        let bytes = self.directory.read_file(Path::new(&source)).ok()?;
        let mut tileset = parse_tileset(str::from_utf8(&bytes).ok()?).ok()?;
        rebase_paths(&mut tileset, Path::new(&source).parent()?, |_| true);
        Some(tileset)
    }
}

/// Adds an object to `layer`, or to a new layer "props".
fn add_prop_element<'a>(
    tmx: &'a mut TmxMap,
    layer: Option<ElementId>,
    prototype: Option<&Element>,
) -> Result<&'a mut Element> {
    let layer = layer.unwrap_or_else(|| tmx.add_layer(OBJECT_LAYER, PROPS_LAYER, None));
    tmx.add_object(layer, prototype)
}

/// The horizontal offset from a cell's nearest corner at which an object with Tiled's default
/// alignment is drawn like a tile in that cell.
fn get_default_anchor_x(grid: &Grid) -> f64 {
    let width = f64::from(grid.tile_size().x);
    match grid.kind() {
        GridKind::Diamond => 0.0,
        GridKind::Staggered(_) => -width / 2.0,
        _ => -width,
    }
}
