//! Depth maps: the nearest part along each of a grid of parallel rays.
//!
//! Each part is marched only inside its own outline, so a tree of thousands of leaves costs little
//! more than a ball. The camera, the sun and the sky all see the model this way.

use glam::{IVec2, Mat3, Vec3};

use super::Part;
use crate::picture::points;

pub struct DepthMap {
    /// From the world to a column, a row and a distance along the rays.
    view: Mat3,
    unview: Mat3,
    min: IVec2,
    max: IVec2,
    hits: Vec<(f32, u32)>,
}

const MISS: (f32, u32) = (f32::MAX, u32::MAX);

/// The samples that the corners of some parts cover.
fn outline(view: Mat3, corners: impl IntoIterator<Item = Vec3>) -> (IVec2, IVec2) {
    (corners.into_iter().map(|corner| (view * corner).truncate().floor().as_ivec2()))
        .fold((IVec2::MAX, IVec2::MIN), |(min, max), p| (min.min(p), max.max(p + 1)))
}

impl DepthMap {
    /// `axes` measure columns, rows and distance.
    pub fn new(parts: &[Part], axes: [Vec3; 3], include: impl Fn(&Part) -> bool) -> Self {
        let view = Mat3::from_cols(axes[0], axes[1], axes[2]).transpose();
        let (min, max) = outline(view, parts.iter().flat_map(Part::corners));
        let hits = vec![MISS; (max - min).element_product() as usize];
        let mut map = Self { view, unview: view.inverse(), min, max, hits };
        for (index, part) in (0..).zip(parts).filter(|(_, part)| include(part)) {
            map.add(index, part);
        }
        map
    }

    /// The model as a light in `direction` sees it, with `density` samples to a unit.
    pub fn towards(parts: &[Part], direction: Vec3, density: f32) -> Self {
        let (across, down) = direction.any_orthonormal_pair();
        Self::new(parts, [across * density, down * density, -direction], |_| true)
    }

    fn add(&mut self, index: u32, part: &Part) {
        let (min, max) = outline(self.view, part.corners());
        let step = part.to_local.transform_vector3(self.unview.z_axis);
        for sample in points(min, max) {
            let (origin, slot) = (self.point(sample, 0.0), self.slot(sample));
            let ground = -origin.z / self.unview.z_axis.z;
            let limit = self.hits[slot].0.min(ground);
            if let Some(t) = part.march(part.to_local.transform_point3(origin), step, limit) {
                self.hits[slot] = (t, index);
            }
        }
    }

    fn slot(&self, sample: IVec2) -> usize {
        ((sample.y - self.min.y) * (self.max.x - self.min.x) + sample.x - self.min.x) as usize
    }

    fn point(&self, sample: IVec2, distance: f32) -> Vec3 {
        self.unview * (sample.as_vec2() + 0.5).extend(distance)
    }

    fn get(&self, sample: IVec2) -> (f32, u32) {
        let inside = sample.cmpge(self.min).all() && sample.cmplt(self.max).all();
        if inside { self.hits[self.slot(sample)] } else { MISS }
    }

    /// The part that a ray meets, and where.
    pub fn hit(&self, sample: IVec2) -> Option<(usize, Vec3)> {
        let (distance, part) = self.get(sample);
        (part != MISS.1).then(|| (part as usize, self.point(sample, distance)))
    }

    /// How far `point` lies behind the first surface on its ray; negative if nothing hides it.
    pub fn behind(&self, point: Vec3) -> f32 {
        let p = self.view * point;
        p.z - self.get(p.truncate().floor().as_ivec2()).0
    }
}
