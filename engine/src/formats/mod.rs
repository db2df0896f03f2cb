//! File formats: one module for each, which reads into a scene or writes from one.

mod art;
mod board;
mod cells;
pub(crate) mod convert;
mod error;
mod image_file;
mod limits;
mod save;
mod sheet;
mod source;
mod tiled;
pub(crate) mod tmx;
mod transaction;

use std::path::{Path, PathBuf};

pub use error::{Cause, FilePlace, LoadError};
pub use save::{SaveError, TmxFiles};
pub use sheet::{Character, Clip, Sheet};
pub use source::{Disk, Source};

use crate::scene::{Map, Scene, Tileset};

/// Options for the classic formats. Other formats ignore them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LoadOptions {
    /// The sheet of 32x15 tiles for a packed cell map, which references no art.
    pub tiles: Option<PathBuf>,
    /// Lays an Advance Wars map on diamonds, and not on squares.
    pub diamond: bool,
}

impl Scene {
    /// Loads a map with its art: Tiled's TMX, JSON or world, or an Advance Wars map. The format is
    /// detected from the content.
    ///
    /// The scene has a layer for each of the file's that is not a group, in the file's order.
    /// Problems that do not prevent loading are listed in [`Scene::warnings`].
    ///
    /// ```no_run
    /// let scene = isoframe::Scene::load("farm.tmx")?;
    /// println!("{} layers", scene.map.layers().len());
    /// # Ok::<(), isoframe::LoadError>(())
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::load_from(&Disk, path)
    }

    /// Like [`Scene::load`], with every file read from `source`.
    pub fn load_from(source: &dyn Source, path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::load_with(source, path, &LoadOptions::default())
    }

    /// Like [`Scene::load_from`], and also for a packed cell map.
    ///
    /// ```no_run
    /// use isoframe::{Disk, LoadOptions, Scene};
    ///
    /// let options = LoadOptions { tiles: Some("tiles.png".into()), ..LoadOptions::default() };
    /// let scene = Scene::load_with(&Disk, "town.cells", &options)?;
    /// # Ok::<(), isoframe::LoadError>(())
    /// ```
    pub fn load_with(
        source: &dyn Source,
        path: impl AsRef<Path>,
        options: &LoadOptions,
    ) -> Result<Self, LoadError> {
        let path = path.as_ref();
        let bytes = read_file(source, path)?;
        read_scene(source, path, &bytes, options).map_err(|error| error.with_requested_path(path))
    }

    /// Adds the art of a Tiled tileset, TSX or JSON. It is not appended to [`Scene::tilesets`].
    ///
    /// ```no_run
    /// # use isoframe::{Scene, Sprite, dvec2};
    /// # let mut scene = Scene::default();
    /// let hero = scene.load_tileset("sprites/hero.tsx")?;
    /// scene.sprites.push(Sprite::new(hero.animations["walk"], dvec2(4.5, 4.5)));
    /// # Ok::<(), isoframe::LoadError>(())
    /// ```
    pub fn load_tileset(&mut self, path: impl AsRef<Path>) -> Result<Tileset, LoadError> {
        Ok(self.load_tilesets(&Disk, &[path])?.remove(0))
    }

    /// Like [`Scene::load_tileset`], for several from any source. Their images are decoded in
    /// parallel.
    pub fn load_tilesets(
        &mut self,
        source: &dyn Source,
        paths: &[impl AsRef<Path>],
    ) -> Result<Vec<Tileset>, LoadError> {
        let paths: Vec<&Path> = paths.iter().map(AsRef::as_ref).collect();
        tiled::read_tilesets(source, &paths, self)
    }
}

impl Map {
    /// Loads a Tiled map without decoding its images, which is most of a small map's cost.
    ///
    /// Its tiles reference the art that [`Scene::load_from`] gives for any file with the same tilesets,
    /// image layers and templates. So a tool can put it in such a scene, and then call
    /// [`Scene::settle_floor`].
    pub fn load_from(source: &dyn Source, path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let path = path.as_ref();
        let map = tiled::read_map_without_art(source, path, &read_file(source, path)?);
        map.map_err(|error| error.with_requested_path(path))
    }
}

fn read_file(source: &dyn Source, path: &Path) -> Result<Vec<u8>, LoadError> {
    source.read(path).map_err(|error| LoadError::for_file(path, Cause::from_io(path, error)))
}

/// Detects the format from the content. Tiled's text formats have no signature, so they come last.
fn read_scene(
    source: &dyn Source,
    path: &Path,
    bytes: &[u8],
    options: &LoadOptions,
) -> Result<Scene, LoadError> {
    if board::is_board(bytes) {
        board::read_scene(path, bytes, options.diamond)
    } else if cells::is_cells(path, bytes) {
        cells::read_scene(source, path, bytes, options.tiles.as_deref())
    } else {
        tiled::read_scene(source, path, bytes)
    }
}
