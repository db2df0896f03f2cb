//! One shape of a model, and the march of a ray to it.

use glam::{Affine3A, BVec3, Quat, Vec3, vec2, vec3};

use super::{Material, Point};
use crate::noise::noise;

/// Centred on the origin. Shapes with an axis lie along z, and reach `half` each way.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    Block(Vec3),
    Egg(Vec3),
    Cone { half: f32, radii: [f32; 2] },
    Limb { half: f32, radii: [f32; 2] },
    Ring { radius: f32, thickness: f32 },
}

impl Shape {
    pub fn extent(self) -> Vec3 {
        match self {
            Self::Block(half) | Self::Egg(half) => half,
            Self::Cone { half, radii: [a, b] } => vec3(a.max(b), a.max(b), half),
            Self::Limb { half, radii: [a, b] } => Vec3::Z * half + a.max(b),
            Self::Ring { radius, thickness } => vec3(radius, radius, 0.0) + thickness,
        }
    }

    fn distance(self, p: Vec3, bevel: f32) -> f32 {
        let radius_at =
            |half: f32, [a, b]: [f32; 2]| a + (b - a) * (p.z / half * 0.5 + 0.5).clamp(0.0, 1.0);
        match self {
            Self::Block(half) => {
                let q = p.abs() - half + bevel;
                q.max(Vec3::ZERO).length() + q.max_element().min(0.0) - bevel
            }
            Self::Egg(radii) => {
                let k = (p / radii).length();
                k * (k - 1.0) / (p / (radii * radii)).length().max(1e-6)
            }
            Self::Cone { half, radii } => {
                let slope = vec2(2.0 * half, radii[1] - radii[0]).normalize().x;
                ((p.truncate().length() - radius_at(half, radii)) * slope).max(p.z.abs() - half)
            }
            Self::Limb { half, radii } => {
                p.with_z(p.z - p.z.clamp(-half, half)).length() - radius_at(half, radii)
            }
            Self::Ring { radius, thickness } => {
                vec2(p.truncate().length() - radius, p.z).length() - thickness
            }
        }
    }
}

/// A placed shape with a material.
pub struct Part {
    pub(super) shape: Shape,
    pub(super) material: Material,
    pub(super) to_local: Affine3A,
    /// Where in the noise this part takes its texture from.
    pub(super) seed: Vec3,
    /// It shades other parts but is not drawn.
    pub(super) unseen: bool,
    bevel: f32,
    roughness: f32,
    frequency: Vec3,
    cuts: Vec<(Vec3, f32)>,
}

impl Part {
    pub(super) fn new(shape: Shape, place: Affine3A, material: Material, index: usize) -> Self {
        Self {
            shape,
            material,
            to_local: place.inverse(),
            seed: vec3(3.7, 5.3, 1.9) * (index % 97) as f32,
            unseen: false,
            bevel: 0.0,
            roughness: 0.0,
            frequency: Vec3::ZERO,
            cuts: Vec::new(),
        }
    }

    /// Rounds the edges of a block or beam.
    pub fn bevel(&mut self, radius: f32) -> &mut Self {
        self.bevel = radius.min(self.shape.extent().min_element());
        self
    }

    /// Dents the surface by up to `depth`, with dents `size` apart along each axis.
    pub fn rough(&mut self, depth: f32, size: impl Point) -> &mut Self {
        (self.roughness, self.frequency) = (depth, size.xyz().recip());
        self
    }

    /// Slices off what lies more than `distance` from the centre along `normal`.
    pub fn cut(&mut self, normal: impl Point, distance: f32) -> &mut Self {
        self.cuts.push((normal.xyz().normalize(), distance));
        self
    }

    /// Turns the part about its centre.
    pub fn turn(&mut self, turn: Quat) -> &mut Self {
        self.to_local = Affine3A::from_quat(turn.inverse()) * self.to_local;
        self
    }

    /// Makes this a stand-in for a neighbouring tile, so that the light matches across the join.
    pub fn only_shade(&mut self) {
        self.unseen = true;
    }

    fn extent(&self) -> Vec3 {
        self.shape.extent() + self.roughness + 0.05
    }

    pub(super) fn corners(&self) -> [Vec3; 8] {
        let (place, extent) = (self.to_local.inverse(), self.extent());
        std::array::from_fn(|i| {
            let side = BVec3::new(i & 1 > 0, i & 2 > 0, i & 4 > 0);
            place.transform_point3(Vec3::select(side, extent, -extent))
        })
    }

    fn distance(&self, p: Vec3) -> f32 {
        let whole = self.shape.distance(p, self.bevel);
        let cut = self.cuts.iter().fold(whole, |d, (normal, at)| d.max(p.dot(*normal) - at));
        if self.roughness == 0.0 {
            return cut;
        }
        (cut + self.roughness * noise(p * self.frequency + self.seed)) * 0.8
    }

    /// How far along a ray, given in the part's own frame, its surface is, if before `limit`.
    pub(super) fn march(&self, origin: Vec3, step: Vec3, limit: f32) -> Option<f32> {
        let (a, b) = ((-self.extent() - origin) / step, (self.extent() - origin) / step);
        let (mut t, end) = (a.min(b).max_element(), a.max(b).min_element().min(limit));
        let speed = step.length_recip();
        for _ in 0..48 {
            if t > end {
                break;
            }
            let distance = self.distance(origin + step * t);
            if distance < 0.04 {
                return Some(t);
            }
            t += distance * speed;
        }
        None
    }

    /// The world's normal at a point in the part's own frame.
    pub(super) fn normal(&self, p: Vec3) -> Vec3 {
        let here = self.distance(p);
        let slope = Vec3::AXES.map(|axis| self.distance(p + axis * 0.05) - here);
        (self.to_local.matrix3.transpose() * Vec3::from_array(slope)).normalize_or(Vec3::Z)
    }
}
