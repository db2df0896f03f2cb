//! An isometric rendering engine that draws on the CPU into any pixel buffer.
//!
//! A [`Scene`] holds the [`Art`], the [`Map`] and the [`Sprite`]s. A [`Renderer`] draws it through a
//! [`Camera`] into a [`Surface`], which borrows your pixels. Change the scene freely between frames.
//!
//! ```
//! use isoframe::{Camera, Renderer, Scene, Sprite, Surface, dvec2};
//!
//! let mut scene = Scene::default();
//! let hero = scene.art.add(16, 32, &[255; 16 * 32 * 4])?;
//! scene.sprites.push(Sprite::new(hero, dvec2(4.5, 4.5)));
//!
//! let (mut renderer, mut pixels) = (Renderer::new(), vec![0; 640 * 480]);
//! let camera = Camera::looking_at(dvec2(4.5, 4.5));
//! renderer.draw(&scene, &camera, Surface::new(&mut pixels, 640, 480)?);
//! # Ok::<(), isoframe::Error>(())
//! ```
//!
//! Two features are on by default: `formats` reads and writes maps and pictures, starting from
//! `Scene::load`, and `threads` draws on the caller's rayon pool. The manual is in the package's
//! `docs` folder.

mod art_id;
mod collections;
mod error;
#[cfg(feature = "formats")]
mod formats;
mod geometry;
#[cfg(all(any(test, doctest), feature = "formats", feature = "threads"))]
mod manual;
mod raster;
mod render;
mod scene;
mod terrain;
mod walk;

/// The TMX writer, for this project's program, editor and asset baker. It is not a stable API.
#[cfg(feature = "formats")]
#[doc(hidden)]
pub mod tmx {
    pub use crate::formats::convert::{ConvertError, convert_map};
    pub use crate::formats::tmx::*;
}

pub use error::Error;
#[cfg(feature = "formats")]
pub use formats::{
    Cause, Character, Clip, Disk, FilePlace, LoadError, LoadOptions, SaveError, Sheet, Source,
    TmxFiles,
};
pub use geometry::{Grid, GridKind, Rect, Stagger};
pub use glam::{self, DVec2, IVec2, Vec3, dvec2, ivec2, vec3};
pub use raster::{Colour, Format, Simd, Surface};
pub use render::{Renderer, Thing, reference};
pub use scene::{
    Animation, Art, ArtId, ArtInfo, Backdrop, Camera, Facing, Flip, Fog, InferredGeometry, Layer,
    LayerKind, Level, Light, Look, Map, Mark, Object, Overlay, Properties, RenderOrder, Role,
    Scene, SeeThrough, Shape, Sprite, Tile, Tileset, Traits, Value, WangSet, WangTile, Warning,
};
pub use terrain::{Piece, Sides, Terrain, TerrainBrush, TerrainMap, TileChange};
pub use walk::{
    Follow, Path, PathEnd, PathOptions, Place, Sight, Trigger, TriggerSource, Triggers, WalkMap,
    Walker,
};
