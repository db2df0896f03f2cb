//! Writes a tileset from a scene's art: as one sheet if its tiles have one size, or else as an
//! image collection.

use std::collections::BTreeMap;

use glam::{IVec2, UVec2};
use image::{GenericImage, RgbaImage};
use rustc_hash::FxHashMap;

use super::error::SaveError;
use super::images::{ImageWriter, to_rgba_image};
use super::object::write_collision_shapes;
use super::properties::{merge_traits, write_properties};
use crate::art_id::ArtId;
use crate::formats::tmx::Element;
use crate::scene::{Art, Flip, Tileset, Traits, Value, WangSet};

const MAX_SHEET_SIDE: u32 = 8192;
/// Tiled requires a colour for each terrain, and the scene does not store one.
const TERRAIN_COLOURS: [&str; 6] =
    ["#ff0000", "#00ff00", "#0000ff", "#ff7700", "#00e9ff", "#ff00d8"];

/// A tileset of the output that is built from the scene's art.
#[derive(Default)]
pub(super) struct GeneratedTileset<'a> {
    /// The scene's tileset that it represents, if any.
    pub source: Option<&'a Tileset>,
    pub first_gid: u32,
    pub offset: IVec2,
    pub traits: Traits,
    /// Its `objectalignment`. If `source` has none, the first object that uses it decides.
    pub alignment: Option<&'static str>,
    pub tiles: BTreeMap<u32, ArtId>,
    /// The inverse of `tiles`.
    pub tile_ids: FxHashMap<ArtId, u32>,
}

impl GeneratedTileset<'_> {
    pub fn insert_tile(&mut self, tile_id: u32, art_id: ArtId) {
        self.tiles.insert(tile_id, art_id);
        self.tile_ids.entry(art_id).or_insert(tile_id);
    }

    /// Adds `art_id` under the next tile id, unless the tileset contains it.
    pub fn append_tile(&mut self, art_id: ArtId) {
        if !self.tile_ids.contains_key(&art_id) {
            self.insert_tile(self.next_tile_id(), art_id);
        }
    }

    /// The column and row count of a nearly square sheet for all tile ids, with the fewest unused slots.
    pub fn compute_sheet_dimensions(&self) -> UVec2 {
        let count = self.next_tile_id();
        let side = count.isqrt().max(1);
        let column_count =
            (side..=2 * side).min_by_key(|columns| (columns - count % columns) % columns);
        column_count.map_or([1, count], |columns| [columns, count.div_ceil(columns)]).into()
    }

    pub fn write(
        &self,
        element: &mut Element,
        art: &Art,
        images: &mut ImageWriter,
    ) -> Result<(), SaveError> {
        let name =
            self.source.map_or(format!("tiles {}", self.first_gid), |source| source.name.clone());
        let sizes = self.tiles.values().filter_map(|&id| art.size(id));
        let (tile_size, dimensions) =
            (sizes.clone().fold(IVec2::ONE, IVec2::max), self.compute_sheet_dimensions());
        let is_sheet = sizes.clone().all(|size| size == tile_size)
            && !self.tiles.values().any(|&id| images.is_linked(id))
            && self.next_tile_id() as usize <= 2 * self.tiles.len()
            && dimensions.saturating_mul(tile_size.as_uvec2()).max_element() <= MAX_SHEET_SIDE;
        let counts = if is_sheet {
            [dimensions.element_product(), dimensions.x]
        } else {
            [self.tiles.len() as u32, 0]
        };
        element
            .set_attribute("firstgid", self.first_gid)
            .set_attribute("name", &name)
            .set_unless_default("class", self.source.map_or("", |source| &source.class), "")
            .set_pair(["tilewidth", "tileheight"], tile_size.to_array())
            .set_pair(["tilecount", "columns"], counts)
            .set_optional("objectalignment", self.alignment);
        self.write_settings(element);
        if is_sheet {
            images.write_png(element, &name, &self.compose_sheet(art, tile_size.as_uvec2()))?;
        }
        for (&tile_id, &art_id) in &self.tiles {
            let tile = element.append_child("tile").set_attribute("id", tile_id);
            if !is_sheet {
                images.write_art(tile, &name, art_id)?;
            }
            self.write_tile(tile, art, tile_id, art_id);
        }
        element.remove_children(|child| {
            child.name() == "tile" && child.children.is_empty() && child.attributes().count() == 1
        });
        if let Some(source) = self.source.filter(|source| !source.wang_sets.is_empty()) {
            let list = element.append_child("wangsets");
            source
                .wang_sets
                .iter()
                .for_each(|set| self.write_wang_set(list.append_child("wangset"), set));
        }
        Ok(())
    }

    fn next_tile_id(&self) -> u32 {
        self.tiles.last_key_value().map_or(0, |(tile_id, _)| tile_id.saturating_add(1))
    }

    fn write_settings(&self, element: &mut Element) {
        if self.offset != IVec2::ZERO {
            element.append_child("tileoffset").set_pair(["x", "y"], self.offset.to_array());
        }
        if let Some(grid) = self.source.and_then(|source| source.grid) {
            let orientation = if grid.has_diamonds() { "isometric" } else { "orthogonal" };
            let child = element.append_child("grid").set_attribute("orientation", orientation);
            child.set_pair(["width", "height"], grid.tile_size().to_array());
        }
        let properties = self.source.map(|source| source.properties.clone()).unwrap_or_default();
        write_properties(element, &merge_traits(properties, self.traits));
    }

    fn compose_sheet(&self, art: &Art, tile_size: UVec2) -> RgbaImage {
        let UVec2 { x: column_count, y: row_count } = self.compute_sheet_dimensions();
        let mut sheet = RgbaImage::new(column_count * tile_size.x, row_count * tile_size.y);
        for (tile_id, &art_id) in &self.tiles {
            let (x, y) =
                (tile_id % column_count * tile_size.x, tile_id / column_count * tile_size.y);
            sheet
                .copy_from(&to_rgba_image(art, art_id), x, y)
                .expect("the sheet has a slot for every tile id");
        }
        sheet
    }

    /// Writes the class, probability, properties, collision shapes and animation of a tile.
    fn write_tile(&self, element: &mut Element, art: &Art, tile_id: u32, art_id: ArtId) {
        let (Some(info), animation) = (art.info(art_id), art.animation(art_id)) else { return };
        element.set_unless_default("type", &*info.class, "").set_unless_default(
            "probability",
            self.find_probability(art_id),
            1.0,
        );
        let mut properties = merge_traits(info.properties.clone(), info.traits);
        if animation.is_some_and(|animation| animation.once) {
            properties.insert("once".into(), Value::Bool(true));
        }
        write_properties(element, &properties);
        if let Some(shapes) = self.source.and_then(|source| source.shapes.get(&tile_id)) {
            write_collision_shapes(element, shapes);
        }
        if let Some(animation) = animation {
            let list = element.append_child("animation");
            for (frame, duration) in &animation.frames {
                let Some(frame_id) = self.tile_ids.get(frame) else { continue };
                list.append_child("frame").set_pair(["tileid", "duration"], [frame_id, duration]);
            }
        }
    }

    fn find_probability(&self, art_id: ArtId) -> f64 {
        let sets = self.source.into_iter().flat_map(|source| &source.wang_sets);
        let wang_tile =
            sets.flat_map(|set| &set.tiles).find(|wang_tile| wang_tile.tile.art == art_id);
        wang_tile.map_or(1.0, |wang_tile| wang_tile.probability)
    }

    fn write_wang_set(&self, element: &mut Element, set: &WangSet) {
        let type_name = match (set.uses_edges(), set.uses_corners()) {
            (true, false) => "edge",
            (false, true) => "corner",
            _ => "mixed",
        };
        element
            .set_attribute("name", &set.name)
            .set_attribute("type", type_name)
            .set_attribute("tile", -1);
        for (name, colour) in set.terrains.iter().zip(TERRAIN_COLOURS.iter().cycle()) {
            let terrain = element.append_child("wangcolor").set_attribute("name", name);
            terrain
                .set_attribute("color", colour)
                .set_attribute("tile", -1)
                .set_attribute("probability", 1);
        }
        for wang_tile in set.tiles.iter().filter(|wang_tile| wang_tile.tile.flip == Flip::default())
        {
            let Some(tile_id) = self.tile_ids.get(&wang_tile.tile.art) else { continue };
            let wang_id = wang_tile.terrains.map(|terrain| terrain.to_string()).join(",");
            element
                .append_child("wangtile")
                .set_attribute("tileid", tile_id)
                .set_attribute("wangid", wang_id);
        }
    }
}
