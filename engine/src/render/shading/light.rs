//! Light and fog as modulations: sampled once for a standing item, and on a lattice for floors.

use glam::{DVec2, IVec2, Vec3, dvec2, ivec2};

use super::fog::FogSampler;
use super::light_index::{LightIndex, to_channels};
use crate::geometry::Rect;
use crate::raster::Colour;
use crate::raster::kernels::light::LATTICE_STEP;
use crate::raster::pixel::{ALPHA, IDENTITY_MODULATION, modulate, splat_channels};
use crate::render::item::LightSampling;
use crate::render::view::FrameView;
use crate::scene::Fog;

/// The samples of a lattice row that are accumulated at once.
const BATCH_SIZE: usize = 64;

/// The light and fog of one frame.
#[derive(Clone, Copy)]
pub(crate) struct Lighting<'a> {
    view: &'a FrameView<'a>,
    ambient: Vec3,
    lights: &'a LightIndex,
    fog: Option<FogSampler<'a>>,
}

impl<'a> Lighting<'a> {
    /// `None` if the frame is unlit.
    pub fn new(view: &'a FrameView<'a>, lights: &'a LightIndex) -> Option<Self> {
        let (ambient, fog) = (view.scene.ambient, FogSampler::new(view));
        let is_lit = view.camera.lit && (fog.is_some() || ambient != Colour::WHITE);
        is_lit.then_some(Self { view, ambient: to_channels(ambient), lights, fog })
    }

    /// The modulation of an item that stands at `position`. `None` if fog hides it.
    #[inline(always)]
    pub fn sample_position(&self, position: DVec2) -> Option<u32> {
        (!self.is_hidden(position)).then(|| {
            apply_fog(self.sample_light(self.view.project(position)), self.sample_fog(position))
        })
    }

    /// The modulation of the whole of a static item. `None` if fog hides it.
    #[inline(always)]
    pub fn sample_item(&self, sampling: LightSampling) -> Option<u32> {
        match sampling {
            LightSampling::Point(position) => self.sample_position(position),
            LightSampling::Plane { centre, .. } => {
                (!self.is_hidden(centre)).then_some(IDENTITY_MODULATION)
            }
            LightSampling::Ambient => Some(to_modulation(self.ambient)),
        }
    }

    /// The modulation of one render pixel of the plane at `height`. This is the definition, which
    /// the lattice functions and [`ModulationMap`](crate::raster::kernels::light::ModulationMap)
    /// match.
    pub fn sample_pixel(&self, pixel: IVec2, height: f64) -> u32 {
        let (cell, offset) = (pixel.div_euclid(LATTICE_STEP), pixel.rem_euclid(LATTICE_STEP));
        let mut sums = [LATTICE_STEP.element_product() / 2; 4];
        for step in Rect::new(0, 0, 2, 2).points() {
            let point = self.get_ground_pixel(cell + step, height);
            let sample =
                apply_fog(self.sample_light(point), self.sample_fog(self.view.unproject(point)));
            let weight = IVec2::select(step.cmpeq(IVec2::ONE), offset, LATTICE_STEP - offset);
            for (sum, channel) in sums.iter_mut().zip(sample.to_le_bytes()) {
                *sum += i32::from(channel) * weight.element_product();
            }
        }
        u32::from_le_bytes(sums.map(|sum| (sum / LATTICE_STEP.element_product()) as u8))
    }

    /// Samples the fog on the plane at `height`, at the lattice points from `first` to the right.
    #[inline(always)]
    pub fn sample_fog_row(&self, first: IVec2, height: f64, visibilities: &mut [u8]) {
        for (visibility, x) in visibilities.iter_mut().zip(first.x..) {
            *visibility = self
                .sample_fog(self.view.unproject(self.get_ground_pixel(first.with_x(x), height)));
        }
    }

    /// The modulations at the same points, given their `visibilities`.
    #[inline(always)]
    pub fn sample_light_row(
        &self,
        first: IVec2,
        height: f64,
        visibilities: &[u8],
        samples: &mut [u32],
    ) {
        let batches = samples.chunks_mut(BATCH_SIZE).zip(visibilities.chunks(BATCH_SIZE));
        for ((samples, visibilities), x) in batches.zip((first.x..).step_by(BATCH_SIZE)) {
            let [red, green, blue] = self.accumulate_batch(first.with_x(x), height, samples.len());
            for (index, (sample, &visibility)) in samples.iter_mut().zip(visibilities).enumerate() {
                *sample = apply_fog(
                    to_modulation(Vec3::new(red[index], green[index], blue[index])),
                    visibility,
                );
            }
        }
    }

    /// The sum of the lights, per channel, at `count` lattice points from `first` to the right.
    #[inline(always)]
    fn accumulate_batch(&self, first: IVec2, height: f64, count: usize) -> [[f32; BATCH_SIZE]; 3] {
        let mut xs = [0.0; BATCH_SIZE];
        for (index, x) in xs.iter_mut().enumerate() {
            *x = self.get_ground_pixel(first + ivec2(index as i32, 0), height).x;
        }
        let (y, inverse_step) = (self.get_ground_pixel(first, height).y, (xs[1] - xs[0]).recip());
        let area = to_pixel_area(dvec2(xs[0], y)).union(to_pixel_area(dvec2(xs[count - 1], y)));
        let [mut red, mut green, mut blue] =
            self.ambient.to_array().map(|channel| [channel; BATCH_SIZE]);
        for light in self.lights.find_lights(area) {
            if area.is_empty() || light.area.overlaps(area) {
                let to_index = |x: i32| ((f64::from(x) - xs[0]) * inverse_step + 1.0) as usize;
                let indices = if area.is_empty() {
                    0..count
                } else {
                    to_index(light.area.min.x)..to_index(light.area.max.x)
                };
                for index in indices.start..indices.end.min(count).min(BATCH_SIZE) {
                    let colour = light.colour * light.get_attenuation(xs[index], y);
                    red[index] += colour.x;
                    green[index] += colour.y;
                    blue[index] += colour.z;
                }
            }
        }
        [red, green, blue]
    }

    /// The modulation, without fog, at a world pixel on the ground.
    #[inline(always)]
    fn sample_light(&self, point: DVec2) -> u32 {
        let lights = self.lights.find_lights(to_pixel_area(point)).iter();
        to_modulation(lights.fold(self.ambient, |sum, light| {
            sum + light.colour * light.get_attenuation(point.x, point.y)
        }))
    }

    #[inline(always)]
    fn sample_fog(&self, position: DVec2) -> u8 {
        self.fog.as_ref().map_or(Fog::CLEAR, |fog| fog.sample(position))
    }

    #[inline(always)]
    fn is_hidden(&self, position: DVec2) -> bool {
        self.fog.as_ref().is_some_and(|fog| fog.is_hidden(position))
    }

    /// The world pixel on the ground below a lattice point of the plane at `height`.
    #[inline(always)]
    fn get_ground_pixel(&self, lattice_point: IVec2, height: f64) -> DVec2 {
        self.view.to_world(lattice_point.as_dvec2() * LATTICE_STEP.as_dvec2() + 0.5)
            + dvec2(0.0, height)
    }
}

/// The pixel within 1 of `point`. It is empty if `point` exceeds the range of `i32`.
#[inline(always)]
fn to_pixel_area(point: DVec2) -> Rect {
    if point.abs().max_element() < 2e9 {
        Rect::at(point.as_ivec2(), IVec2::ONE)
    } else {
        Rect::default()
    }
}

/// Light beyond white is scaled back as a whole, which keeps its hue.
#[inline(always)]
fn to_modulation(light: Vec3) -> u32 {
    let light = light * (255.0 / light.max_element().max(255.0)) + 0.5;
    ALPHA
        | truncate_to_byte(light.x) << 16
        | truncate_to_byte(light.y) << 8
        | truncate_to_byte(light.z)
}

/// `value as u8` for values below 256, without the saturation that prevents vectorization.
#[inline(always)]
fn truncate_to_byte(value: f32) -> u32 {
    const MAGIC: f32 = (1 << 23) as f32;
    let rounded = value + MAGIC;
    (rounded.to_bits() & 0x1FF) - u32::from(rounded - MAGIC > value)
}

#[inline(always)]
fn apply_fog(light: u32, visibility: u8) -> u32 {
    modulate(light, splat_channels(visibility) | ALPHA)
}
