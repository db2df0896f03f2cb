//! The state that all the files of one load share.

use std::path::{Path, PathBuf};

use glam::UVec2;
use rustc_hash::FxHashMap;

use super::element::{Element, WithLocation};
use super::project::{load_property_types, uses_custom_types};
use super::properties::{PropertyTypes, inherit_properties};
use super::raw_object::RawObject;
use super::traits::find_near_miss;
use crate::formats::error::{Cause, FilePlace, LoadError, LoadResult};
use crate::formats::limits::{Budget, estimate_properties_size};
use crate::formats::source::Source;
use crate::formats::tmx::{Links, PathRebaser};
use crate::formats::transaction::LoadTransaction;
use crate::scene::{Art, ArtId, ArtInfo, Properties, Tileset, Warning};

const MAX_WARNINGS: usize = 100;
/// More missing files than this fail the load, since each costs a directory search.
const MAX_MISSING_FILES: usize = 256;

pub struct LoadedTileset {
    pub tileset: Tileset,
    /// Whether cells draw its tiles at the grid's tile size, and those copies are not yet made.
    pub needs_grid_fit: bool,
    /// Whether resized tiles keep their aspect ratio, centred in the target rectangle.
    pub preserves_aspect: bool,
    /// Set if its file or its sheet is missing. Its tiles are then placeholders, made on demand.
    pub missing_file: Option<MissingFileId>,
}

/// An index in [`LoadContext::missing_files`].
#[derive(Clone, Copy)]
pub struct MissingFileId(usize);

pub struct LoadContext<'a> {
    pub transaction: LoadTransaction<'a>,
    pub cell_budget: Budget,
    pub tilesets: Vec<LoadedTileset>,
    /// Indices in `tilesets`, by file.
    pub tileset_indices: FxHashMap<PathBuf, usize>,
    pub templates: FxHashMap<PathBuf, RawObject>,
    /// For tiles that got class defaults, the properties without them. Objects inherit only these.
    pub explicit_tile_properties: FxHashMap<ArtId, Properties>,
    /// The art that needs a missing file in order to be drawn.
    pub placeholders: FxHashMap<ArtId, MissingFileId>,
    pub property_types: PropertyTypes,
    pub warnings: Vec<Warning>,
    /// Set during a conversion, for which `links` is collected.
    pub rebaser: Option<&'a PathRebaser>,
    pub links: Links,
    /// The error for each missing image or tileset, which is returned if the file is needed.
    missing_files: Vec<LoadError>,
    /// The file whose project has not been searched for yet.
    pending_project_search: Option<&'a Path>,
}

impl<'a> LoadContext<'a> {
    pub fn new(source: &'a dyn Source, art: &'a mut Art, root_path: &'a Path) -> Self {
        Self {
            transaction: LoadTransaction::new(source, art),
            cell_budget: Budget::CELLS,
            tilesets: Vec::new(),
            tileset_indices: FxHashMap::default(),
            templates: FxHashMap::default(),
            explicit_tile_properties: FxHashMap::default(),
            placeholders: FxHashMap::default(),
            property_types: PropertyTypes::default(),
            warnings: Vec::new(),
            rebaser: None,
            links: Links::default(),
            missing_files: Vec::new(),
            pending_project_search: Some(root_path),
        }
    }

    /// Loads the project's types if `root` is the first to use any. An invalid project file gives a
    /// warning, since the map is complete without it.
    pub fn load_project_for(&mut self, root: &Element) {
        let Some(path) = self.pending_project_search.take_if(|_| uses_custom_types(root)) else {
            return;
        };
        match load_property_types(&mut self.transaction, path, self.rebaser) {
            Ok(types) => self.property_types = types,
            Err(error) => self.add_error_as_warning(&error, "its classes are ignored"),
        }
    }

    /// Returns the properties that `element` sets itself.
    pub fn read_properties(&mut self, element: &Element) -> LoadResult<Properties> {
        self.property_types.read_properties(element, &mut self.transaction.expansion)
    }

    /// Like [`Self::read_properties`], for an element that can have traits. Adds a warning for each
    /// property that is a near miss.
    pub fn read_checked_properties(&mut self, element: &Element) -> LoadResult<Properties> {
        for property in element.iter_nested("properties", "property") {
            if self.warnings.len() < MAX_WARNINGS
                && let Some(message) = find_near_miss(property)
            {
                let line = Some(property.document.find_line(property.offset));
                self.warnings.push(Warning { file: property.document.path.into(), line, message });
            }
        }
        self.read_properties(element)
    }

    /// Adds the defaults of the class of `element`, a `usage` such as `layer`, to `properties`.
    pub fn inherit_class_defaults(
        &mut self,
        element: &Element,
        usage: &str,
        properties: &mut Properties,
    ) -> LoadResult<()> {
        let class = element.get_class().unwrap_or_default();
        if let Some(defaults) = self.property_types.get_class_defaults(class, usage) {
            let size = estimate_properties_size(defaults);
            self.transaction.expansion.charge(size, "class defaults").locate_at(element)?;
            inherit_properties(properties, defaults);
        }
        Ok(())
    }

    /// Defers `error` if it is about a file that does not exist, and returns any other.
    pub fn defer_missing_file(&mut self, error: LoadError) -> LoadResult<MissingFileId> {
        if !error.cause.is_file_not_found() || self.missing_files.len() == MAX_MISSING_FILES {
            return Err(error);
        }
        self.add_error_as_warning(&error, "nothing visible uses it");
        self.missing_files.push(error);
        Ok(MissingFileId(self.missing_files.len() - 1))
    }

    /// Returns the deferred error, which ends the load.
    pub fn take_missing_file_error(&mut self, file: MissingFileId) -> LoadError {
        self.missing_files.swap_remove(file.0)
    }

    /// Fails if any file is missing.
    pub fn require_all_files(&mut self) -> LoadResult<()> {
        self.missing_files.drain(..).next().map_or(Ok(()), Err)
    }

    /// Adds transparent art that stands in for a tile of a missing file.
    pub fn add_placeholder(&mut self, file: MissingFileId) -> Result<ArtId, Cause> {
        let art = self.transaction.add_transparent(UVec2::ONE, ArtInfo::default())?;
        self.placeholders.insert(art, file);
        Ok(art)
    }

    /// Returns the art of a tile, or `None` if the tileset does not have it.
    pub fn resolve_tile(&mut self, tileset_index: usize, id: u32) -> Result<Option<ArtId>, Cause> {
        let loaded = &self.tilesets[tileset_index];
        match (loaded.tileset.tiles.get(&id), loaded.missing_file) {
            (None, Some(file)) => {
                let art = self.add_placeholder(file)?;
                self.tilesets[tileset_index].tileset.tiles.insert(id, art);
                Ok(Some(art))
            }
            (art, _) => Ok(art.copied()),
        }
    }

    fn add_error_as_warning(&mut self, error: &LoadError, consequence: &str) {
        let line = if let FilePlace::Line(line) = error.place { Some(line) } else { None };
        let message = format!("{}; {consequence}", error.cause);
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(Warning { file: error.file.clone(), line, message });
        }
    }
}
