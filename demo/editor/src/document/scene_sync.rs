//! Incrementally keeps a scene equal to what a [`TmxMap`] would load as.
//!
//! Changed cells are set individually. A change to layers or objects reloads the map's structure,
//! and reuses the art and the cells. Only a change to the art causes a full reload.

use std::sync::Arc;

use anyhow::Result;
use isoframe::{IVec2, Layer, Map, Object, Rect, Scene};

use super::tile_table::TileTable;
use crate::storage::{FileCache, MapDirectory};
use crate::tmx::{ElementId, GidGrid, LayerEntry, TmxMap, escape_for_declared_encoding};

/// The bounds of an infinite map grow in chunks with this side length.
const CHUNK_SIDE: i32 = 16;

pub struct SceneSync {
    pub tmx: TmxMap,
    pub scene: Scene,
    pub tile_table: TileTable,
    pub file_cache: FileCache,
    pub art_version: ElementId,
}

/// An object of the scene, with the ids of its element and of its layer's.
#[derive(Clone, Copy)]
pub struct ObjectEntry<'a> {
    pub id: ElementId,
    pub layer_id: ElementId,
    pub object: &'a Object,
}

impl SceneSync {
    pub fn from_text(text: &str, directory: &MapDirectory) -> Result<Self> {
        let text = escape_for_declared_encoding(text.into());
        Self::load(&text, directory, |scene, table| {
            let collect_gids = |layer: &Layer| {
                layer.tiles().map(|(cell, tile)| (cell, table.get_gid(tile))).collect()
            };
            TmxMap::parse(&text, |index| {
                scene.map.layers().get(index).map(collect_gids).unwrap_or_default()
            })
        })
    }

    /// Switches to `tmx`. On failure nothing changes.
    pub fn update(&mut self, tmx: TmxMap, directory: &MapDirectory) -> Result<()> {
        if tmx.has_same_structure(&self.tmx) {
            self.update_cells(&tmx, |_| true)?;
        } else if tmx.list_art_sources() == self.tmx.list_art_sources() {
            self.update_structure(&tmx, directory)?;
        } else {
            return self.reload(tmx, directory);
        }
        self.tmx = tmx;
        self.scene.settle_floor();
        self.scene.clear_inferred_geometry();
        Ok(())
    }

    /// Like [`Self::update`], and reads all art again.
    pub fn reload(&mut self, tmx: TmxMap, directory: &MapDirectory) -> Result<()> {
        *self = Self::load(&tmx.serialize()?, directory, |_, _| Ok(tmx))?;
        Ok(())
    }

    pub fn find_layer_index(&self, id: ElementId) -> Option<usize> {
        self.tmx.leaf_layers().position(|layer| layer.id() == id)
    }

    pub fn objects(&self) -> impl Iterator<Item = ObjectEntry<'_>> {
        self.tmx.leaf_layers().zip(self.scene.map.layers()).flat_map(|(entry, layer)| {
            let pairs = entry.element.find_children("object").zip(layer.objects());
            pairs.map(move |(element, (_, object))| ObjectEntry {
                id: element.id(),
                layer_id: entry.id(),
                object,
            })
        })
    }

    fn load(
        text: &str,
        directory: &MapDirectory,
        make_tmx: impl FnOnce(&Scene, &TileTable) -> Result<TmxMap>,
    ) -> Result<Self> {
        let file_cache = FileCache::default();
        let mut scene =
            Scene::load_from(&file_cache.as_source(directory, text), &directory.map_path)?;
        // The tools edit heights as the file states them.
        scene.clear_inferred_geometry();
        let tile_table = TileTable::new(&scene.tilesets);
        Ok(Self {
            tmx: make_tmx(&scene, &tile_table)?,
            scene,
            tile_table,
            file_cache,
            art_version: ElementId::generate(),
        })
    }

    fn update_structure(&mut self, tmx: &TmxMap, directory: &MapDirectory) -> Result<()> {
        let text = tmx.serialize_structure();
        let mut map =
            Map::load_from(&self.file_cache.as_source(directory, &text), &directory.map_path)?;
        if tmx.is_infinite() {
            map.bounds = self.scene.map.bounds;
        }
        let (old_entries, mut reused_ids) = (Vec::from_iter(self.tmx.leaf_layers()), Vec::new());
        for (entry, layer) in
            tmx.leaf_layers().zip(map.layers_mut()).filter(|(entry, _)| entry.is_tile_layer())
        {
            let is_unchanged = |old: &LayerEntry| {
                old.id() == entry.id()
                    && Arc::ptr_eq(old.top_level_element, entry.top_level_element)
            };
            if let Some(index) = old_entries.iter().position(is_unchanged) {
                // Whether a `z` is a height also depends on other layers.
                let (traits, properties) = (layer.traits, std::mem::take(&mut layer.properties));
                std::mem::swap(layer, &mut self.scene.map.layers_mut()[index]);
                (layer.traits, layer.properties) = (traits, properties);
                reused_ids.push(entry.id());
            }
        }
        self.scene.map = map;
        self.update_cells(tmx, |id| reused_ids.contains(&id))
    }

    /// Sets the cells that differ in `tmx`. The scene's layers for which `has_old_cells` is false are empty.
    fn update_cells(
        &mut self,
        tmx: &TmxMap,
        has_old_cells: impl Fn(ElementId) -> bool,
    ) -> Result<()> {
        let (map, empty_gids) = (&mut self.scene.map, GidGrid::default());
        for (index, id) in tmx.leaf_layers().map(|layer| layer.id()).enumerate() {
            let Some(new_gids) = tmx.get_gids(id) else { continue };
            let old_gids =
                self.tmx.get_gids(id).filter(|_| has_old_cells(id)).unwrap_or(&empty_gids);
            for area in new_gids.find_changed_blocks(old_gids) {
                let gid_pairs = new_gids.read_area(area).into_iter().zip(old_gids.read_area(area));
                for (cell, (gid, _)) in
                    area.points().zip(gid_pairs).filter(|(_, (new, old))| new != old)
                {
                    map.set_tile(index, cell, self.tile_table.get_tile(gid))?;
                    if !map.bounds.contains(cell) && tmx.is_infinite() {
                        map.bounds = map
                            .bounds
                            .union(Rect::at(cell & !(CHUNK_SIDE - 1), IVec2::splat(CHUNK_SIDE)));
                    }
                }
            }
        }
        Ok(())
    }
}
