//! Point lights projected to the ground, and a spatial index of those near the view.

use std::ops::Range;

use glam::{DVec2, IVec2, Vec2, Vec3, dvec2};

use crate::collections::Bins;
use crate::geometry::{Grid, Rect};
use crate::raster::Colour;
use crate::render::view::FrameView;
use crate::scene::Light;

const BIN_COUNT: usize = 128;
/// The indexed region extends beyond the view by once to twice this many render pixels, for the
/// feet of tall items. It moves in steps of the same size.
const REGION_MARGIN: i32 = 512;

/// The ellipse that a light makes on the ground, in world pixels.
#[derive(Clone, Copy, Default)]
pub(super) struct ProjectedLight {
    centre: DVec2,
    inverse_radii: Vec2,
    pub colour: Vec3,
    /// Its attenuation is zero outside this.
    pub area: Rect,
}

impl ProjectedLight {
    fn new(light: &Light, view: &FrameView) -> Option<Self> {
        let (centre, cell_size) = (view.project(light.position), view.grid().cell_size());
        let radii = f64::from(light.radius) * dvec2(1.0, cell_size.y / cell_size.x);
        let area =
            Rect { min: (centre - radii).as_ivec2(), max: (centre + radii).as_ivec2() }.grown(2);
        let colour = to_channels(light.colour) * f32::from(light.colour.a) / 255.0;
        let projected = Self { centre, inverse_radii: radii.recip().as_vec2(), colour, area };
        (centre.is_finite() && light.radius > 0.0).then_some(projected)
    }

    #[inline(always)]
    pub fn get_attenuation(&self, x: f64, y: f64) -> f32 {
        let x = (x - self.centre.x) as f32 * self.inverse_radii.x;
        let y = (y - self.centre.y) as f32 * self.inverse_radii.y;
        let falloff = 1.0 - (x * x + y * y);
        if falloff > 0.0 { falloff * falloff } else { 0.0 }
    }
}

/// The lights of a frame, binned by horizontal slab within a region around the view.
#[derive(Default)]
pub(crate) struct LightIndex {
    /// The inputs of the last update, to detect changes.
    lights: Vec<Light>,
    inputs: Option<(Colour, Grid)>,
    projected: Vec<ProjectedLight>,
    /// In world pixels. Queries outside it get every light.
    region: Rect,
    bins: Bins<ProjectedLight>,
}

impl LightIndex {
    /// Projects the lights of the scene. Returns `true` if they or the ambient light changed.
    pub fn update_lights(&mut self, view: &FrameView) -> bool {
        let (scene, inputs) = (view.scene, Some((view.scene.ambient, *view.grid())));
        let lights =
            if view.camera.lit && scene.ambient != Colour::WHITE { &scene.lights[..] } else { &[] };
        if self.lights == lights && self.inputs == inputs {
            return false;
        }
        lights.clone_into(&mut self.lights);
        self.projected.clear();
        self.projected.extend(lights.iter().filter_map(|light| ProjectedLight::new(light, view)));
        (self.inputs, self.region) = (inputs, Rect::default());
        true
    }

    /// Bins the lights near the view. Without this call every query returns every light.
    pub fn update_bins(&mut self, view: &FrameView) -> &Self {
        let steps = view.viewport.area.to_block_coords(IVec2::splat(REGION_MARGIN)).grown(1);
        let corners = [steps.min, steps.max]
            .map(|step| view.to_world(step.as_dvec2() * f64::from(REGION_MARGIN)));
        let region = Rect::from_points(corners);
        if std::mem::replace(&mut self.region, region) != region && !region.is_empty() {
            let near = self.projected.iter().filter(|light| light.area.overlaps(region));
            self.bins
                .fill_bins::<1>(BIN_COUNT, near.map(|light| (to_bins(region, light.area), *light)));
        }
        self
    }

    /// In list order, at least the lights that reach `area`, which must be one world pixel high.
    #[inline(always)]
    pub(super) fn find_lights(&self, area: Rect) -> &[ProjectedLight] {
        if !area.is_empty() && area.is_within(self.region) {
            self.bins.get_bin(to_bins(self.region, area).start)
        } else {
            &self.projected
        }
    }
}

#[inline(always)]
fn to_bins(region: Rect, area: Rect) -> Range<usize> {
    let shift = (region.size().y as u32 / BIN_COUNT as u32).bit_width();
    let Rect { min, max } = area.intersection(region);
    let to_bin = |y: i32| (y.abs_diff(region.min.y) >> shift) as usize;
    to_bin(min.y)..to_bin(max.y - 1) + 1
}

pub(super) fn to_channels(colour: Colour) -> Vec3 {
    Vec3::from_array([colour.r, colour.g, colour.b].map(f32::from))
}
