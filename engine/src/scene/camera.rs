//! The parameters of one view, and conversions between positions and surface pixels.

use glam::{DVec2, IVec2, dvec2};

use super::layer::Layer;
use super::overlay::Overlay;
use super::traits::Level;
use crate::geometry::{Grid, Rect, WORLD_LIMIT, round_to_pixel};
use crate::raster::Colour;

/// One view of a scene: its position and zoom, and what it hides or adds.
///
/// ```
/// use isoframe::{Camera, Grid, dvec2, ivec2};
///
/// let camera = Camera { zoom: 2.0, ..Camera::looking_at(dvec2(4.5, 4.5)) };
/// let pixel = camera.to_screen(&Grid::default(), ivec2(640, 480), dvec2(4.5, 4.5), 0.0);
/// assert_eq!(pixel, dvec2(320.0, 240.0));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    /// The position at the centre of the view.
    pub position: DVec2,
    /// The height in pixels of the point that it looks at.
    pub z: f64,
    /// Screen pixels per world pixel, clamped to the range from 1/8 to 8.
    pub zoom: f64,
    /// The colour behind the scene. With none it is the map's, or black.
    pub background: Option<Colour>,
    /// Layers that this view hides, by index.
    pub hidden_layers: Vec<usize>,
    /// Hides everything whose base is this high or higher: roofs and upper floors.
    pub ceiling: Option<f64>,
    /// Whether things at [`Level::Overhead`] are drawn.
    pub overhead: bool,
    /// Whether layers scroll at their own rates.
    pub parallax: bool,
    /// Whether light and fog apply.
    pub lit: bool,
    /// Sprites that stay visible when occluded, each by its [`id`](super::Sprite::id).
    pub see_through: Vec<(u64, SeeThrough)>,
    /// What is drawn on top, bottom first.
    pub overlays: Vec<Overlay>,
}

/// How a sprite stays visible when it is occluded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SeeThrough {
    /// Scenery in front of it fades, in a circle of this many world pixels around it.
    Fade(f64),
    /// Its occluded pixels are drawn in this colour.
    Silhouette(Colour),
}

impl Default for Camera {
    fn default() -> Self {
        Self::looking_at(DVec2::ZERO)
    }
}

impl Camera {
    /// The smallest zoom.
    pub const MIN_ZOOM: f64 = 0.125;
    /// The largest zoom.
    pub const MAX_ZOOM: f64 = 8.0;

    /// A camera with `position` at the centre of its view.
    pub fn looking_at(position: DVec2) -> Self {
        Self {
            position,
            z: 0.0,
            zoom: 1.0,
            background: None,
            hidden_layers: Vec::new(),
            ceiling: None,
            overhead: true,
            parallax: true,
            lit: true,
            see_through: Vec::new(),
            overlays: Vec::new(),
        }
    }

    /// Moves the camera so that a surface of `view`'s size shows exactly `view`, a rectangle of
    /// the zoomed world.
    pub fn frame(&mut self, grid: &Grid, view: Rect) {
        let centre = view.min.as_dvec2() + (view.size() / 2).as_dvec2();
        self.position = grid.unproject(centre / self.clamped_zoom());
        self.z = 0.0;
    }

    /// The rectangle of the zoomed world that a surface of `size` shows.
    pub fn view(&self, grid: &Grid, size: IVec2) -> Rect {
        let limit = DVec2::splat(WORLD_LIMIT);
        let centre = round_to_pixel(
            (self.project_centre(grid) * self.clamped_zoom()).min(limit).max(-limit),
        );
        Rect::at(centre.unwrap_or_default() - size / 2, size)
    }

    /// Where a point `z` pixels above `position` appears on a surface of `size`.
    pub fn to_screen(&self, grid: &Grid, size: IVec2, position: DVec2, z: f64) -> DVec2 {
        (grid.project(position) - dvec2(0.0, z)) * self.clamped_zoom()
            - self.view(grid, size).min.as_dvec2()
    }

    /// The position at height `z` that appears at a point of a surface of `size`.
    pub fn to_ground(&self, grid: &Grid, size: IVec2, point: DVec2, z: f64) -> DVec2 {
        let world = (point + self.view(grid, size).min.as_dvec2()) / self.clamped_zoom();
        grid.unproject(world + dvec2(0.0, z))
    }

    /// The world pixel at the centre of the view.
    pub(crate) fn project_centre(&self, grid: &Grid) -> DVec2 {
        grid.project(self.position) - dvec2(0.0, self.z)
    }

    /// The zoom, clamped to its range. NaN counts as 1.
    pub(crate) fn clamped_zoom(&self) -> f64 {
        if self.zoom.is_nan() { 1.0 } else { self.zoom.clamp(Self::MIN_ZOOM, Self::MAX_ZOOM) }
    }

    pub(crate) fn is_layer_visible(&self, index: usize, layer: &Layer) -> bool {
        layer.visible && !self.hidden_layers.contains(&index)
    }

    #[inline]
    pub(crate) fn is_level_visible(&self, level: Level, z: f64) -> bool {
        (self.overhead || level != Level::Overhead)
            && self.ceiling.is_none_or(|ceiling| z < ceiling)
    }
}
