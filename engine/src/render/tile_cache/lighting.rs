//! The cached light of a band. After any change to the lights or the fog it is sampled again, and
//! the raster tiles in which a sample differs are invalidated.

use glam::ivec2;

use super::standing::StandingStrips;
use super::tiles::{DirtyLevel, TileStates};
use crate::geometry::Rect;
use crate::raster::Simd;
use crate::raster::kernels::light::{LATTICE_ROWS, LATTICE_STEP, LightLattice};
use crate::raster::pixel::modulate;
use crate::render::item::LightSampling;
use crate::render::shading::light::Lighting;

#[derive(Clone, Copy)]
pub(crate) struct LightChanges {
    pub is_fog_changed: bool,
    /// Whether the fog, the ambient light or a point light changed.
    pub is_any_changed: bool,
}

/// The light on one horizontal plane.
#[derive(Default)]
struct LightPlane {
    height: f64,
    /// The pixels that need it.
    area: Rect,
    lattice: LightLattice,
    fog: [Vec<u8>; LATTICE_ROWS],
}

#[derive(Default)]
pub(crate) struct BandLight {
    /// The first `plane_count` are in use, starting with the ground.
    planes: Vec<LightPlane>,
    plane_count: usize,
    previous_samples: Vec<u32>,
}

impl BandLight {
    /// The lattice of the plane at `height`, which the ground or a standing strip must use.
    #[inline]
    pub fn get_lattice(&self, height: f64) -> &LightLattice {
        &self.planes[self.find_plane(height).expect("the plane was added with its strip")].lattice
    }

    /// Lights `area` of a band and its newly built strips. There is nothing to compare with, so any
    /// change invalidates the whole band.
    pub fn rebuild(
        &mut self,
        simd: Simd,
        lighting: &Lighting,
        changes: LightChanges,
        area: Rect,
        standing: &mut StandingStrips,
        tiles: &mut TileStates,
    ) {
        self.plane_count = 0;
        self.add_plane(0.0, area);
        for strip in &mut standing.strips {
            if let LightSampling::Plane { height, .. } =
                standing.details[strip.detail_index as usize].light_sampling
            {
                strip.is_lit_per_pixel = true;
                let Rect { min, max } = strip.image.strip.area;
                self.add_plane(
                    height,
                    Rect { min: min.with_y(area.min.y), max: max.with_y(area.max.y) },
                );
            }
        }
        self.sample_light(simd, lighting, true, standing, &mut |_| ());
        if changes.is_any_changed {
            tiles.invalidate_all(DirtyLevel::Composite);
        }
    }

    pub fn update(
        &mut self,
        simd: Simd,
        lighting: &Lighting,
        changes: LightChanges,
        standing: &mut StandingStrips,
        tiles: &mut TileStates,
    ) {
        if changes.is_any_changed {
            self.sample_light(simd, lighting, changes.is_fog_changed, standing, &mut |area| {
                tiles.invalidate_area(area, DirtyLevel::Composite)
            });
        }
    }

    /// Calls `on_change` with each area whose light is not what it was.
    fn sample_light(
        &mut self,
        simd: Simd,
        lighting: &Lighting,
        samples_fog: bool,
        standing: &mut StandingStrips,
        on_change: &mut dyn FnMut(Rect),
    ) {
        for plane in &mut self.planes[..self.plane_count] {
            let cells = plane.area.to_block_coords(LATTICE_STEP);
            plane.lattice.first_column = cells.min.x;
            for ((samples, fog), y) in
                plane.lattice.rows.iter_mut().zip(&mut plane.fog).zip(cells.min.y..)
            {
                let (first, length) = (ivec2(cells.min.x, y), cells.size().x as usize + 1);
                if samples_fog {
                    resize_with_headroom(fog, length);
                    simd.run_vectorized(
                        #[inline(always)]
                        || lighting.sample_fog_row(first, plane.height, fog),
                    );
                }
                samples.clone_into(&mut self.previous_samples);
                resize_with_headroom(samples, length);
                simd.run_vectorized(
                    #[inline(always)]
                    || lighting.sample_light_row(first, plane.height, fog, samples),
                );
                // Four samples at a time, which is the width of a raster tile.
                let groups = samples
                    .chunks(4)
                    .zip(self.previous_samples.chunks(4))
                    .zip((first.x..).step_by(4));
                for (_, x) in groups.filter(|((new, old), _)| new.iter().ne(*old)) {
                    on_change(Rect::new((x - 1) * LATTICE_STEP.x, 0, 5 * LATTICE_STEP.x, 1));
                }
            }
        }
        for strip in &mut standing.strips {
            let detail = &standing.details[strip.detail_index as usize];
            let light = lighting.sample_item(detail.light_sampling);
            let lit = (modulate(detail.unlit_modulation, light.unwrap_or(0)), light.is_none());
            if (strip.image.modulation, strip.is_hidden_by_fog) != lit {
                (strip.image.modulation, strip.is_hidden_by_fog) = lit;
                on_change(strip.image.strip.area);
            }
        }
    }

    fn find_plane(&self, height: f64) -> Option<usize> {
        self.planes[..self.plane_count].iter().position(|plane| plane.height == height)
    }

    fn add_plane(&mut self, height: f64, area: Rect) {
        let index = self.find_plane(height).unwrap_or_else(|| {
            self.planes
                .resize_with(self.planes.len().max(self.plane_count + 1), LightPlane::default);
            (self.planes[self.plane_count].height, self.planes[self.plane_count].area) =
                (height, area);
            self.plane_count += 1;
            self.plane_count - 1
        });
        self.planes[index].area = self.planes[index].area.union(area);
    }
}

fn resize_with_headroom<T: Clone + Default>(vector: &mut Vec<T>, length: usize) {
    if vector.len() != length {
        vector.clear();
        vector.reserve(length.next_power_of_two());
        vector.resize(length, T::default());
    }
}
