//! Raised cells, in a form that Tiled can represent.
//!
//! A tile of the layer "ground" that is raised by 16 pixels moves to the layer "ground +16", which
//! has that `z` and the matching offset. The layer "ground +cliffs" fills the gap below it.

use anyhow::{Context, Result, ensure};
use isoframe::{DVec2, IVec2, Object, dvec2};

use super::Document;
use super::gameplay::BLOCKING_LAYERS;
use super::generated_art::render_cliff;
use crate::tmx::{ElementId, ObjectElement, TILE_LAYER, TmxMap};

/// In pixels.
pub const MAX_ELEVATION: u32 = 1024;
const CLIFFS_SUFFIX: &str = "cliffs";

/// A layer at height 0, and the layers that contain its raised tiles.
struct ElevationLayers {
    base_name: String,
    /// The id and the height of each layer. The base layer is first.
    layers: Vec<(ElementId, u32)>,
}

impl Document {
    /// Moves the tiles and objects of `cells` to `height`. Layers with their own `z` are unaffected.
    pub fn set_elevation(&mut self, cells: &[IVec2], height: u32) -> Result<()> {
        if self.is_packed {
            return self.set_packed_height(cells, height);
        }
        ensure!(
            height <= MAX_ELEVATION,
            "the height is {height} pixels, and the maximum is {MAX_ELEVATION}"
        );
        self.end_preview()?;
        let groups = self.list_elevation_layers();
        let ground = groups.first().context("add a tile layer first")?;
        let has_ground =
            |&cell: &IVec2| ground.layers.iter().any(|&(id, _)| self.get_gid(id, cell) != 0);
        let cells: Vec<_> = cells.iter().copied().filter(has_ground).collect();
        ensure!(!cells.is_empty(), "there is no tile of the layer {:?} to raise", ground.base_name);
        let (grid, object_moves) = (self.grid(), self.plan_object_moves(&cells, height.into()));
        let cliff_gid = if height == 0 { 0 } else { self.find_or_add_cliff_tile(height)? };
        self.edit_map(|tmx| {
            if cliff_gid != 0 || ground.find_layer(tmx, CLIFFS_SUFFIX).is_some() {
                let cliffs = ground
                    .find_layer(tmx, CLIFFS_SUFFIX)
                    .map_or_else(|| ground.add_layer(tmx, CLIFFS_SUFFIX), Ok)?;
                tmx.set_gids(cliffs, cells.iter().map(|&cell| (cell, cliff_gid)))?;
            }
            for (id, offset) in object_moves {
                tmx.find_element_mut(id)?.set_height(height.into()).translate(&grid, offset);
            }
            groups.iter().try_for_each(|group| group.move_tiles(tmx, &cells, height))
        })
    }

    /// Whether `layer` has, or can get, a counterpart on the floor at height `z`.
    pub fn supports_floor(&self, layer: ElementId, z: f64) -> bool {
        self.find_elevation_layers(layer, z).is_some()
    }

    /// The existing counterpart of `layer` on the floor at height `z`.
    pub fn find_floor_layer(&self, layer: ElementId, z: f64) -> Option<ElementId> {
        self.find_elevation_layers(layer, z)?.find_layer_at(z as u32)
    }

    /// The counterpart of `layer` on the floor at height `z`, which is added if it is missing.
    /// Returns `layer` if it cannot have one.
    pub fn find_or_add_floor_layer(&mut self, layer: ElementId, z: f64) -> Result<ElementId> {
        match self.find_elevation_layers(layer, z) {
            Some(group) => self.edit_map(|tmx| group.find_or_add_layer_at(tmx, z as u32)),
            None => Ok(layer),
        }
    }

    /// Returns a predicate for the cells whose floor is at the height of `layer`. In any other cell,
    /// a tile of that layer would float or be buried.
    pub(super) fn make_floor_filter(&self, layer: ElementId) -> impl Fn(IVec2) -> bool + use<> {
        let (tmx, groups) = (self.tmx(), self.list_elevation_layers());
        let find_cliffs = || {
            let &(_, height) =
                groups.iter().flat_map(|group| &group.layers).find(|(id, _)| *id == layer)?;
            let expected_gid =
                if height == 0 { 0 } else { tmx.find_first_gid(&format_cliff_name(height))? };
            Some((tmx.get_gids(groups[0].find_layer(tmx, CLIFFS_SUFFIX)?)?.clone(), expected_gid))
        };
        let cliffs = find_cliffs();
        move |cell| {
            cliffs.as_ref().is_none_or(|(gids, expected_gid)| gids.get(cell) == *expected_gid)
        }
    }

    /// The difference of positions that appears on screen as a rise of `z` pixels.
    pub fn get_height_offset(&self, z: f64) -> DVec2 {
        self.grid().unproject(dvec2(0.0, -z)) - self.grid().unproject(DVec2::ZERO)
    }

    /// The height of the highest floor of `cell`, at least 0.
    pub fn get_top_floor_height(&self, cell: IVec2) -> f64 {
        self.scene().floors(cell).fold(0.0, f64::max)
    }

    /// The cell that `object` stands in, followed by a cell near each vertex of its outline.
    pub(super) fn sample_object_cells(&self, object: &Object) -> Vec<IVec2> {
        let ground_position =
            object.position - self.get_height_offset(object.traits.z.unwrap_or(0.0));
        // A prop's position is the nearest corner of its cell.
        let centre = match object.tile {
            Some(_) => DVec2::splat(-0.25),
            None => object.outline.iter().sum::<DVec2>() / object.outline.len().max(1) as f64,
        };
        let insets = object.outline.iter().map(|vertex| vertex.move_towards(centre, 0.25));
        [centre]
            .into_iter()
            .chain(insets)
            .map(|offset| self.grid().cell_at(ground_position + offset))
            .collect()
    }

    /// The group of `layer`, if the map has raised cells and `z` is 0 or one of their heights.
    fn find_elevation_layers(&self, layer: ElementId, z: f64) -> Option<ElevationLayers> {
        let groups = self.list_elevation_layers();
        let suffix = if z == 0.0 { CLIFFS_SUFFIX.into() } else { z.to_string() };
        groups.first()?.find_layer(self.tmx(), &suffix)?;
        groups.into_iter().find(|group| group.layers.iter().any(|&(id, _)| id == layer))
    }

    /// The objects on the top floors of `cells`, each with the offset that moves it to `new_z`.
    fn plan_object_moves(&self, cells: &[IVec2], new_z: f64) -> Vec<(ElementId, DVec2)> {
        let is_at_ground_level =
            |id| self.get_scene_layer(id).is_some_and(|layer| layer.traits.z.is_none());
        let moves = self.objects().filter_map(|entry| {
            let (z, cell) =
                (entry.object.traits.z.unwrap_or(0.0), self.sample_object_cells(entry.object)[0]);
            let is_moved = cells.contains(&cell)
                && self.get_top_floor_height(cell) == z
                && is_at_ground_level(entry.layer_id);
            is_moved.then(|| (entry.id, self.get_height_offset(new_z - z)))
        });
        moves.collect()
    }

    fn list_elevation_layers(&self) -> Vec<ElevationLayers> {
        let mut groups: Vec<ElevationLayers> = Vec::new();
        for layer in self.tmx().leaf_layers().filter(|layer| layer.is_tile_layer()) {
            let name = layer.name();
            let (base_name, suffix) = name.rsplit_once(" +").unwrap_or((&name, ""));
            let is_blocking = BLOCKING_LAYERS.contains(&name.to_lowercase().as_str());
            match (groups.iter_mut().find(|group| group.base_name == base_name), suffix.parse()) {
                (Some(_), _) if suffix == CLIFFS_SUFFIX => {}
                (Some(group), Ok(height)) => group.layers.push((layer.id(), height)),
                _ if is_blocking
                    || layer.is_locked
                    || layer.element.get_property("z").is_some() => {}
                _ => {
                    groups.push(ElevationLayers { base_name: name, layers: vec![(layer.id(), 0)] })
                }
            }
        }
        groups
    }

    /// The gid of the cliff tile for `height`, whose tileset is added on first use.
    fn find_or_add_cliff_tile(&mut self, height: u32) -> Result<u32> {
        let (grid, name) = (self.grid(), format_cliff_name(height));
        if let Some(gid) = self.tmx().find_first_gid(&name) {
            return Ok(gid);
        }
        let (image, size) =
            (render_cliff(&grid, height as i32), grid.tile_size() + IVec2::Y * height as i32);
        self.add_generated_tileset(&name, &image, size, |tileset| {
            tileset
                .set_property("level", "string", "ground")
                .set_property("size_z", "float", height);
        })
    }
}

impl ElevationLayers {
    fn format_name(&self, suffix: &str) -> String {
        format!("{} +{suffix}", self.base_name)
    }

    fn find_layer(&self, tmx: &TmxMap, suffix: &str) -> Option<ElementId> {
        tmx.find_layer(TILE_LAYER, &self.format_name(suffix))
    }

    fn find_layer_at(&self, height: u32) -> Option<ElementId> {
        Some(self.layers.iter().find(|layer| layer.1 == height)?.0)
    }

    fn move_tiles(&self, tmx: &mut TmxMap, cells: &[IVec2], height: u32) -> Result<()> {
        let gid_grids: Vec<_> =
            self.layers.iter().filter_map(|&(id, _)| tmx.get_gids(id)).collect();
        let find_gid = |cell| gid_grids.iter().map(|gids| gids.get(cell)).find(|&gid| gid != 0);
        let tiles: Vec<_> =
            cells.iter().filter_map(|&cell| Some((cell, find_gid(cell)?))).collect();
        if tiles.is_empty() {
            return Ok(());
        }
        let target = self.find_or_add_layer_at(tmx, height)?;
        for &(id, _) in &self.layers {
            tmx.set_gids(id, tiles.iter().map(|&(cell, _)| (cell, 0)))?;
        }
        tmx.set_gids(target, tiles)
    }

    fn find_or_add_layer_at(&self, tmx: &mut TmxMap, height: u32) -> Result<ElementId> {
        if let Some(id) =
            self.find_layer_at(height).or_else(|| self.find_layer(tmx, &height.to_string()))
        {
            return Ok(id);
        }
        let id = self.add_layer(tmx, &height.to_string())?;
        let layer = tmx.find_element_mut(id)?;
        let offset_y = layer.get_number("offsety").unwrap_or(0.0) - f64::from(height);
        layer.set_attribute("offsety", offset_y).set_height(height.into());
        Ok(id)
    }

    /// Adds the layer with `suffix` above the others of the group, with the base layer's attributes.
    fn add_layer(&self, tmx: &mut TmxMap, suffix: &str) -> Result<ElementId> {
        let base =
            tmx.find_element(self.layers[0].0).context("a layer element is missing")?.clone();
        let top_layer = tmx
            .list_layers()
            .into_iter()
            .rfind(|layer| layer.name().starts_with(&self.format_name("")));
        let below = top_layer.map_or(base.id(), |layer| layer.id());
        let id = tmx.add_layer(TILE_LAYER, &self.format_name(suffix), Some(below));
        let layer = tmx.find_element_mut(id)?;
        for name in ["visible", "opacity", "tintcolor", "offsetx", "offsety"] {
            layer.set_optional(name, base.get_attribute(name));
        }
        for properties in base.find_children("properties").filter(|_| suffix != CLIFFS_SUFFIX) {
            layer.get_or_insert_child("properties", 0, |_| true).merge_from(properties);
        }
        Ok(id)
    }
}

fn format_cliff_name(height: u32) -> String {
    format!("cliff {height}")
}
