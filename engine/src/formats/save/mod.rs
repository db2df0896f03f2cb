//! Writes a scene as a new TMX file.

mod error;
mod gids;
mod images;
mod layer;
mod layout;
mod map;
mod object;
mod properties;
mod tileset;
mod writer;

use std::collections::BTreeMap;

pub use error::SaveError;
use writer::MapWriter;

use super::tmx::Links;
use crate::scene::Scene;

/// A TMX file and its generated images.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TmxFiles {
    /// The text of the map, with its tilesets embedded.
    pub map: String,
    /// PNG files, by their paths relative to the map's directory. Each name contains a hash of the
    /// content, so writing these before the map never breaks an existing map.
    pub pictures: BTreeMap<String, Vec<u8>>,
}

impl Scene {
    /// Exports the map as a self-contained TMX file: all of its art is encoded as PNG files, whose
    /// paths are in `image_directory` beside the map.
    ///
    /// Sprites, marks, lights and [`Map::set_blocked`](crate::Map::set_blocked) are game state, and
    /// are omitted.
    ///
    /// ```
    /// use isoframe::{Layer, Scene, ivec2};
    ///
    /// let mut scene = Scene::default();
    /// let green = scene.art.add(1, 1, &[0, 160, 0, 255])?;
    /// let ground = scene.map.add_layer(Layer::new("ground"));
    /// scene.map.set_tile(ground, ivec2(4, 4), Some(green.into()))?;
    /// let files = scene.to_tmx("lawn_art")?;
    /// assert!(files.pictures.keys().all(|path| files.map.contains(path)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_tmx(&self, image_directory: &str) -> Result<TmxFiles, SaveError> {
        write_scene(self, &Links::default(), image_directory)
    }
}

/// Writes `scene` as TMX. Art that is not in `links` is encoded as PNG files in `image_directory`.
pub(super) fn write_scene(
    scene: &Scene,
    links: &Links,
    image_directory: &str,
) -> Result<TmxFiles, SaveError> {
    let mut writer = MapWriter::new(scene, links, image_directory)?;
    Ok(TmxFiles { map: writer.write_map()?.to_document(), pictures: writer.images.png_files })
}
