//! The view transform of one frame. No other module of `render` projects a position.
//!
//! A position is projected to a *world pixel*, and multiplied by the [`Scale`] to a *render pixel*,
//! in which all items are positioned. If the scale is not the camera's zoom, the finished frame is
//! resampled by the remaining factor to *output pixels*. Images are therefore never resampled
//! separately by a fractional factor, which would open seams between them.

use glam::{DVec2, IVec2, dvec2};

use crate::geometry::{Grid, Rect, WORLD_LIMIT, floor_to_i64, round_to_pixel};
use crate::raster::kernels::resample::{MIN_FACTOR, to_source_rect};
use crate::raster::pixel::ALPHA;
use crate::raster::{Colour, Format};
use crate::scene::{Camera, Layer, Scene};

/// Render pixels per world pixel: a whole number, or the reciprocal of a power of two.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Scale {
    /// At least one of the two is 1.
    pub magnification: u8,
    pub minification: u8,
}

impl Scale {
    pub const ONE: Self = Self::from_magnification(1);

    pub const fn from_magnification(magnification: u8) -> Self {
        Self { magnification, minification: 1 }
    }

    /// A whole zoom is rendered directly. Others use a power of two, so that an animated zoom
    /// seldom changes the scale.
    fn from_zoom(zoom: f64) -> Self {
        if zoom >= 1.0 {
            let whole = zoom as u8;
            return Self::from_magnification(if zoom == f64::from(whole) {
                whole
            } else {
                1 << whole.ilog2()
            });
        }
        let mut minification = 1;
        while zoom * f64::from(minification) < MIN_FACTOR {
            minification *= 2;
        }
        Self { magnification: 1, minification }
    }

    #[inline(always)]
    pub fn factor(self) -> f64 {
        f64::from(self.magnification) / f64::from(self.minification)
    }

    /// Splits a world pixel into the nearest one, up and to the left, that starts a render pixel,
    /// and the remainder.
    #[inline(always)]
    pub fn split_phase(self, world_pixel: DVec2) -> (DVec2, DVec2) {
        let mask = -i64::from(self.minification);
        let aligned = world_pixel.map(|value| (floor_to_i64(value) & mask) as f64);
        (aligned, world_pixel - aligned)
    }
}

/// What part of the world a surface shows.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Viewport {
    /// In render pixels.
    pub area: Rect,
    /// In output pixels. Its size is the surface's.
    pub output_area: Rect,
    /// Output pixels per render pixel, unless that is 1.
    pub resample_factor: Option<f64>,
}

impl Viewport {
    /// The render pixel at the centre of a pixel of the surface.
    pub fn to_render_pixel(self, surface_pixel: IVec2) -> IVec2 {
        let output_pixel = surface_pixel.saturating_add(self.output_area.min);
        ((output_pixel.as_dvec2() + 0.5) / self.resample_factor.unwrap_or(1.0)).floor().as_ivec2()
    }

    /// The output pixels that `area`, in render pixels, contributes to.
    pub fn to_output_rect(self, area: Rect) -> Rect {
        let scale =
            |factor| Rect::from_points([area.min, area.max].map(|pixel| pixel.as_dvec2() * factor));
        self.resample_factor.map_or(area, |factor| scale(factor).grown(1))
    }
}

/// The inputs of one frame.
pub(super) struct FrameView<'a> {
    pub scene: &'a Scene,
    pub camera: &'a Camera,
    pub viewport: Viewport,
    pub scale: Scale,
    /// The layers before this index are the *backdrop*: flat images at the bottom, of which the
    /// last has parallax. They are composited under the finished frame, so scrolling invalidates no
    /// cache.
    pub backdrop_end: usize,
    grid: Grid,
    scale_factor: f64,
}

impl<'a> FrameView<'a> {
    pub fn new(scene: &'a Scene, camera: &'a Camera, surface_size: IVec2) -> Self {
        let (grid, zoom) = (*scene.map.grid(), camera.clamped_zoom());
        let (scale, output_area) = (Scale::from_zoom(zoom), camera.view(&grid, surface_size));
        let resample_factor = Some(zoom / scale.factor()).filter(|&factor| factor != 1.0);
        let area =
            resample_factor.map_or(output_area, |factor| to_source_rect(output_area, factor));
        let viewport = Viewport { area, output_area, resample_factor };
        let view = Self {
            scene,
            camera,
            viewport,
            scale,
            backdrop_end: 0,
            grid,
            scale_factor: scale.factor(),
        };
        Self { backdrop_end: view.find_backdrop_end(), ..view }
    }

    /// The grid, for its cells. Use the methods of the view to project.
    #[inline(always)]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The world pixel of a ground position.
    #[inline(always)]
    pub fn project(&self, position: DVec2) -> DVec2 {
        self.grid.project(position)
    }

    /// The ground position at a world pixel.
    #[inline(always)]
    pub fn unproject(&self, world_pixel: DVec2) -> DVec2 {
        self.grid.unproject(world_pixel)
    }

    /// The world pixel at the top left of a cell's bounding box.
    #[inline(always)]
    pub fn project_cell(&self, cell: IVec2) -> DVec2 {
        self.grid.cell_origin(cell)
    }

    /// The render pixel, unrounded, of the point `z` pixels above `position`.
    #[inline(always)]
    pub fn project_to_render(&self, position: DVec2, z: f64) -> DVec2 {
        self.to_render(self.project(position) - dvec2(0.0, z))
    }

    #[inline(always)]
    pub fn to_render(&self, world_pixel: DVec2) -> DVec2 {
        world_pixel * self.scale_factor
    }

    #[inline(always)]
    pub fn to_world(&self, render_pixel: DVec2) -> DVec2 {
        render_pixel * self.scale_factor.recip()
    }

    pub fn get_background(&self) -> u32 {
        self.camera.background.or(self.scene.map.background).unwrap_or(Colour::BLACK).to_pixel()
    }

    /// The colour under the ground. With a backdrop, the background goes under that instead.
    pub fn get_ground_background(&self) -> u32 {
        if self.backdrop_end > 0 { 0 } else { self.get_background() }
    }

    /// The format in which pixels can be blended into a surface in `format`.
    pub fn get_blend_format(&self, format: Format) -> Format {
        match format {
            Format::RgbaStraight if self.get_background() >= ALPHA => Format::Rgba,
            Format::RgbaStraight => Format::Bgra,
            _ => format,
        }
    }

    /// The visible layers, bottom first, with their indices.
    pub fn iter_layers(&self) -> impl Iterator<Item = (usize, &'a Layer)> + use<'a> {
        let (camera, layers) = (self.camera, self.scene.map.layers().iter().enumerate());
        layers.filter(move |(index, layer)| camera.is_layer_visible(*index, layer))
    }

    /// How far parallax moves `layer`, in render pixels.
    pub fn get_parallax_offset(&self, layer: &Layer) -> IVec2 {
        if !self.has_parallax(layer) {
            return IVec2::ZERO;
        }
        let Viewport { output_area, resample_factor, .. } = self.viewport;
        let centre =
            (output_area.min + output_area.size() / 2).as_dvec2() / resample_factor.unwrap_or(1.0);
        let offset =
            (centre - self.to_render(self.scene.map.parallax_origin)) * (1.0 - layer.parallax);
        round_to_pixel(offset).unwrap_or(IVec2::splat(WORLD_LIMIT as i32))
    }

    fn has_parallax(&self, layer: &Layer) -> bool {
        self.camera.parallax && layer.parallax != DVec2::ONE
    }

    fn find_backdrop_end(&self) -> usize {
        let is_flat_image = |layer: &Layer| {
            let height = self.scene.image_role(layer).and_then(|role| role.floor());
            height.is_some_and(|height| height <= 0.0) && layer.usage.art_ids().next().is_none()
        };
        let flat_images = self.iter_layers().take_while(|(_, layer)| is_flat_image(layer));
        flat_images
            .filter(|(_, layer)| self.has_parallax(layer))
            .last()
            .map_or(0, |(index, _)| index + 1)
    }
}
