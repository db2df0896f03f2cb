//! The map that is being edited: its TMX content, the scene that this loads as, and its undo history.
//!
//! Commands change only the [`TmxMap`], and the scene is updated through the engine's loader. So the
//! editor draws what a save would give, and rejects an edit that would not load.

mod elevation;
mod gameplay;
mod generated_art;
mod packed;
mod paint;
mod props;
mod region;
mod resize;
mod scene_sync;
mod tile_table;
mod tilesets;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use isoframe::{Grid, IVec2, Layer, Rect, Scene, Tileset, Warning};

use crate::storage::{GeneratedFiles, MapDirectory};
use crate::tmx::{Element, ElementId, OBJECT_LAYER, TILE_LAYER, TmxMap, validate_map_size};
pub use elevation::MAX_ELEVATION;
pub use gameplay::TRIGGER_PROPERTY;
pub use packed::EXITS_LAYER;
pub use paint::{Stamp, TerrainChoice};
pub use props::{get_nearest_corner, is_prop_tileset};
pub use scene_sync::ObjectEntry;
use scene_sync::SceneSync;
pub use tilesets::{TileSource, get_first_tile_gid};

pub struct Document {
    sync: SceneSync,
    /// The map without the preview, while `sync` contains one.
    map_before_preview: Option<TmxMap>,
    /// The map at the end of the last undo step.
    committed_map: TmxMap,
    undo_stack: Vec<TmxMap>,
    redo_stack: Vec<TmxMap>,
    pub directory: MapDirectory,
    /// Whether it is saved as a packed cell map.
    pub is_packed: bool,
}

impl Document {
    /// Loads the `text` of a TMX file in `directory`.
    pub fn from_text(text: &str, directory: MapDirectory) -> Result<Self> {
        let sync = SceneSync::from_text(text, &directory)?;
        let (map_before_preview, undo_stack, redo_stack) = Default::default();
        Ok(Self {
            committed_map: sync.tmx.clone(),
            sync,
            map_before_preview,
            undo_stack,
            redo_stack,
            directory,
            is_packed: false,
        })
    }

    /// Creates a map with the empty layers "ground", "things" and "props".
    pub fn new_empty(
        grid: &Grid,
        size: IVec2,
        tiles: &TileSource,
        directory: MapDirectory,
    ) -> Result<Self> {
        validate_map_size(size)?;
        let mut scene = Scene::new(*grid);
        scene.map.bounds = Rect::at(IVec2::ZERO, size);
        let mut document = Self::from_text(&scene.to_tmx("")?.map, directory)?;
        document.edit_element(document.tmx().root().id(), |root| {
            root.remove_attribute("parallaxoriginx")
        })?;
        document.add_initial_tiles(tiles)?;
        for (tag, name) in [(TILE_LAYER, "ground"), (TILE_LAYER, "things"), (OBJECT_LAYER, "props")]
        {
            document.edit_map(|tmx| Ok(tmx.add_layer(tag, name, None)))?;
        }
        document.committed_map = document.tmx().clone();
        Ok(document)
    }

    /// The content of the file, without any preview.
    pub fn tmx(&self) -> &TmxMap {
        self.map_before_preview.as_ref().unwrap_or(&self.sync.tmx)
    }

    /// The scene to draw, including any preview.
    pub fn scene(&self) -> &Scene {
        &self.sync.scene
    }

    /// The scene, for setting its time, lights and marks. Its map must not be changed.
    pub fn scene_mut(&mut self) -> &mut Scene {
        &mut self.sync.scene
    }

    pub fn grid(&self) -> Grid {
        *self.scene().map.grid()
    }

    /// The tilesets that the file lists. The scene may also have those of a template or a preview.
    pub fn tilesets(&self) -> impl Iterator<Item = &Tileset> + Clone {
        let first_gids = self.tmx().list_first_gids();
        self.scene().tilesets.iter().filter(move |tileset| first_gids.contains(&tileset.first_id))
    }

    /// A token that changes whenever the scene's art ids change their meaning.
    pub fn art_version(&self) -> ElementId {
        self.sync.art_version
    }

    /// The scene's layer for a layer element. A group has none.
    pub fn get_scene_layer(&self, id: ElementId) -> Option<&Layer> {
        self.scene().map.layers().get(self.sync.find_layer_index(id)?)
    }

    /// The paths of the tilesets, images and templates that the map refers to.
    pub fn list_dependencies(&self) -> Vec<PathBuf> {
        self.sync.file_cache.list_paths()
    }

    /// The generated files that the map refers to, which a save must create if they are missing.
    pub fn list_generated_files(&self) -> GeneratedFiles {
        self.directory.filter_generated_files(&self.list_dependencies())
    }

    /// The contents of the map and of its dependencies, as they would be after a save.
    pub fn snapshot_files(&self) -> Result<BTreeMap<PathBuf, Vec<u8>>> {
        let mut files = self.sync.file_cache.clone_contents();
        files.insert(self.directory.map_path.clone(), self.tmx().serialize()?.into_bytes());
        Ok(files)
    }

    /// The loader's warnings for `text`, the serialized map, with its line numbers.
    pub fn collect_warnings(&self, text: &str) -> Vec<Warning> {
        let source = self.sync.file_cache.as_source(&self.directory, text);
        Scene::load_from(&source, &self.directory.map_path)
            .map(|scene| scene.warnings)
            .unwrap_or_default()
    }

    /// Applies `change` as part of the current undo step. On failure the document is unchanged.
    pub fn edit_map<T>(&mut self, change: impl FnOnce(&mut TmxMap) -> Result<T>) -> Result<T> {
        let mut tmx = self.tmx().clone();
        let value = change(&mut tmx)?;
        self.set_map(tmx).map(|()| value)
    }

    /// Like [`Self::edit_map`], for the element of the map, a layer or an object.
    pub fn edit_element(&mut self, id: ElementId, change: impl FnOnce(&mut Element)) -> Result<()> {
        self.edit_map(|tmx| tmx.find_element_mut(id).map(change))
    }

    /// Removes objects, layers or groups.
    pub fn remove_elements(&mut self, ids: &[ElementId]) -> Result<()> {
        self.edit_map(|tmx| {
            ids.iter().for_each(|&id| tmx.remove_element(id));
            Ok(())
        })
    }

    /// Shows the result of `command` until the next preview or edit, without changing the document.
    pub fn show_preview(&mut self, command: impl FnOnce(&mut Self) -> Result<()>) {
        let original = self.tmx().clone();
        // An error is reported when the command is actually executed. If the previous preview is
        // still shown, the command made no edit.
        if command(self).is_err() || self.is_previewing() {
            _ = self.set_map(original.clone());
        }
        self.map_before_preview = Some(original);
    }

    pub fn is_previewing(&self) -> bool {
        self.map_before_preview.is_some()
    }

    pub fn end_preview(&mut self) -> Result<()> {
        self.map_before_preview.clone().map_or(Ok(()), |original| self.set_map(original))
    }

    /// Pushes all edits since the last commit as one undo step, if they changed anything.
    pub fn commit_step(&mut self) {
        if *self.tmx() != self.committed_map {
            let current = self.tmx().clone();
            self.undo_stack.push(std::mem::replace(&mut self.committed_map, current));
            self.redo_stack.clear();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo_stack.is_empty() || *self.tmx() != self.committed_map
    }

    pub fn can_redo(&self) -> bool {
        !self.redo_stack.is_empty()
    }

    pub fn undo(&mut self) -> Result<()> {
        self.commit_step();
        self.set_map(self.undo_stack.last().context("there is nothing to undo")?.clone())?;
        self.redo_stack.extend(
            self.undo_stack
                .pop()
                .map(|previous| std::mem::replace(&mut self.committed_map, previous)),
        );
        Ok(())
    }

    pub fn redo(&mut self) -> Result<()> {
        self.commit_step();
        self.set_map(self.redo_stack.last().context("there is nothing to redo")?.clone())?;
        self.undo_stack.extend(
            self.redo_stack.pop().map(|next| std::mem::replace(&mut self.committed_map, next)),
        );
        Ok(())
    }

    /// Replaces the whole map by `text`, as a separate undo step.
    pub fn replace_text(&mut self, text: &str) -> Result<()> {
        self.commit_step();
        self.sync = SceneSync::from_text(text, &self.directory)?;
        self.map_before_preview = None;
        self.commit_step();
        Ok(())
    }

    /// Reloads the art if a dependency has changed, and returns whether one had.
    pub fn reload_stale_art(&mut self) -> Result<bool> {
        let is_stale = self.sync.file_cache.is_stale(&self.directory);
        if is_stale {
            self.sync.reload(self.tmx().clone(), &self.directory)?;
            self.map_before_preview = None;
        }
        Ok(is_stale)
    }

    /// Fails if `layer` is hidden or locked.
    pub fn ensure_editable(&self, layer: ElementId) -> Result<()> {
        let layer = self.tmx().get_layer(layer).context("select a layer")?;
        ensure!(!layer.is_hidden, "the layer {:?} is hidden", layer.name());
        ensure!(!layer.is_locked, "the layer {:?} is locked", layer.name());
        Ok(())
    }

    /// Whether `cell` is within the map's bounds.
    pub fn contains_cell(&self, cell: IVec2) -> bool {
        self.tmx().is_infinite() || self.scene().map.bounds.contains(cell)
    }

    fn set_map(&mut self, tmx: TmxMap) -> Result<()> {
        self.sync.update(tmx, &self.directory)?;
        self.map_before_preview = None;
        Ok(())
    }
}
