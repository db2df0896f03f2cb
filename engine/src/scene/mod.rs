//! The scene data: art, map, sprites, lights and camera. Nothing here renders.

mod art;
mod camera;
mod floors;
mod frames;
mod ground_plan;
mod ground_position;
mod inference;
mod inferred_geometry;
mod journal;
mod layer;
mod light;
mod map;
mod map_lights;
mod object;
mod object_store;
mod overlay;
mod parts;
mod properties;
mod role;
mod sparse_grid;
mod sprite;
mod tile;
mod tileset;
mod traits;
mod usage;
mod warning;

pub(crate) use art::ArtEntry;
pub use art::{Art, ArtInfo};
pub use camera::{Camera, SeeThrough};
pub(crate) use floors::DEFAULT_HEADROOM;
pub(crate) use frames::{FrameImage, intersect_times};
pub(crate) use ground_plan::{GroundPlan, GroundPlans};
pub use inferred_geometry::InferredGeometry;
pub(crate) use journal::JournalCursor;
pub use layer::{Backdrop, Layer, LayerKind};
pub(crate) use layer::{ByAddress, LayerEdit, LayerStyle};
pub use light::{Fog, Light};
pub use map::{Map, RenderOrder};
pub(crate) use map::{MapEdit, MapStyle};
pub use object::{Object, Shape};
pub use overlay::{Mark, Overlay};
pub(crate) use parts::ALWAYS;
pub use parts::Animation;
#[cfg(feature = "formats")]
pub(crate) use parts::Parts;
pub use properties::{Properties, Value};
pub use role::Role;
pub(crate) use sparse_grid::{
    CHUNK_AREA, SparseGrid, get_chunk_cell, get_chunk_cells, to_chunk_key, to_chunk_keys,
    to_chunk_offset,
};
pub use sprite::{Facing, Look, Sprite};
pub use tile::{Flip, Tile};
pub use tileset::{Tileset, WangSet, WangTile};
pub use traits::{Level, Traits};
pub use warning::Warning;

use glam::{DVec2, IVec2};

pub use crate::art_id::ArtId;
use crate::geometry::{Grid, Rect};
use crate::raster::Colour;

/// Everything that a frame shows. Change any of it between frames: the renderer detects the
/// changes.
///
/// ```
/// use isoframe::{Grid, Layer, Scene, Sprite, dvec2, ivec2};
///
/// let mut scene = Scene::new(Grid::diamond(64, 32)?);
/// let green = scene.art.add(1, 1, &[0, 160, 0, 255])?;
/// let ground = scene.map.add_layer(Layer::new("ground"));
/// scene.map.set_tile(ground, ivec2(4, 4), Some(green.into()))?;
/// scene.sprites.push(Sprite::new(green, dvec2(4.5, 4.5)));
/// # Ok::<(), isoframe::Error>(())
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Scene {
    /// The images and animations that tiles and sprites reference.
    pub art: Art,
    /// The static content.
    pub map: Map,
    /// The dynamic content. A game may refill the list every frame, in any order.
    pub sprites: Vec<Sprite>,
    /// Highlighted cells.
    pub marks: Vec<Mark>,
    /// Point lights, which add to `ambient`.
    pub lights: Vec<Light>,
    /// The ambient light. At white, the default, point lights add nothing.
    pub ambient: Colour,
    /// The fog of war.
    pub fog: Fog,
    /// The animation time, in milliseconds. Only the caller advances it.
    pub time: u64,
    /// The tilesets that the map's file references, for lookup by games and tools.
    pub tilesets: Vec<Tileset>,
    /// The problems found while loading the map and any tilesets, up to 100 per load.
    pub warnings: Vec<Warning>,
}

impl Scene {
    /// An empty scene.
    pub fn new(grid: Grid) -> Self {
        Self {
            art: Art::default(),
            map: Map::new(grid),
            sprites: Vec::new(),
            marks: Vec::new(),
            lights: Vec::new(),
            ambient: Colour::WHITE,
            fog: Fog::default(),
            time: 0,
            tilesets: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// The map's bounding rectangle in world pixels, as Tiled measures it: its cells and images,
    /// extended by the offsets of its tile layers. Tall tiles and objects add nothing.
    pub fn pixel_bounds(&self) -> Rect {
        let mut bounds = self.map.grid().pixel_bounds(self.map.bounds);
        let (mut min_offset, mut max_offset) = (DVec2::ZERO, DVec2::ZERO);
        for layer in self.map.layers() {
            if layer.kind == LayerKind::Tiles {
                (min_offset, max_offset) =
                    (min_offset.min(layer.offset), max_offset.max(layer.offset));
            }
            let Some(image) = layer.image else { continue };
            let corner = image.corner + layer.offset;
            let size = self.art.size(image.art).unwrap_or_default().as_dvec2();
            let grown = bounds.union(Rect::from_points([corner, corner + size]));
            bounds.min = IVec2::select(image.repeat, bounds.min, grown.min);
            bounds.max = IVec2::select(image.repeat, bounds.max, grown.max);
        }
        let corners = [bounds.min.as_dvec2() + min_offset, bounds.max.as_dvec2() + max_offset];
        self.map.frame.unwrap_or(Rect::from_points(corners))
    }

    /// Whether a sprite's animation plays once and has finished.
    pub fn has_ended(&self, sprite: &Sprite) -> bool {
        self.art
            .get_play_time(sprite.art, sprite.facing)
            .is_some_and(|length| self.time >= sprite.started.saturating_add(length))
    }
}

impl Default for Scene {
    fn default() -> Self {
        Self::new(Grid::default())
    }
}
