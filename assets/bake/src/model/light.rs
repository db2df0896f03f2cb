//! The one light that all the art shares: a warm sun from the left, and a cool sky.

use glam::{Vec2, Vec3, vec3};

use super::depth::DepthMap;
use super::{Grain, Part};
use crate::noise::ramp;

pub const SUN: Vec3 = vec3(-0.12, 0.54, 0.833);
pub const EYE: Vec3 = vec3(0.6155, 0.6155, 0.4924);
const SUNLIGHT: Vec3 = vec3(0.93, 0.84, 0.69);
const SKYLIGHT: Vec3 = vec3(0.33, 0.38, 0.48);
const GOLDEN_ANGLE: f32 = 2.399_963;

/// The model as seen from points on the sun's disc and across the sky.
pub struct Lights {
    sun: Vec<DepthMap>,
    sky: Vec<(Vec3, DepthMap)>,
}

/// Points spread evenly over the unit disc.
fn disc(count: usize) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |i| {
        Vec2::from_angle(i as f32 * GOLDEN_ANGLE) * ((i as f32 + 0.5) / count as f32).sqrt()
    })
}

impl Lights {
    pub fn new(parts: &[Part]) -> Self {
        let sun = disc(6).map(|p| (SUN + p.extend(0.0) * 0.06).normalize());
        let sky = disc(18).map(|p| p.extend((1.0 - p.length_squared()).sqrt()));
        Self {
            sun: sun.map(|to| DepthMap::towards(parts, to, 1.2)).collect(),
            sky: sky.map(|to| (to, DepthMap::towards(parts, to, 0.7))).collect(),
        }
    }

    /// The share of the sun that a point sees.
    fn sun(&self, point: Vec3) -> f32 {
        self.sun.iter().filter(|map| map.behind(point) < 0.6).count() as f32 / self.sun.len() as f32
    }

    /// The share of the sky that a surface sees. Only things within `reach` hide it.
    fn sky(&self, point: Vec3, normal: Vec3, reach: f32) -> f32 {
        let (mut hidden, mut total) = (0.0, 0.3);
        for (direction, map) in &self.sky {
            let (weight, behind) = (normal.dot(*direction).max(0.0), map.behind(point));
            total += weight;
            if behind > 1.0 {
                hidden += weight * ramp(reach, reach * 0.3, behind);
            }
        }
        1.0 - hidden / total
    }

    /// How dark the model makes a point on the ground.
    pub fn shadow(&self, point: Vec3) -> f32 {
        1.0 - (0.58 + 0.42 * self.sun(point)) * (0.45 + 0.55 * self.sky(point, Vec3::Z, 26.0))
    }

    /// The lit sRGB colour of a point on a part.
    pub fn shade(&self, part: &Part, point: Vec3) -> Vec3 {
        let normal = part.normal(part.to_local.transform_point3(point));
        let (colour, grain) = (part.colour(point, normal), part.material.grain);
        let facing = match grain {
            Grain::Glow => return colour,
            Grain::Leaf => 0.4 + 0.7 * normal.dot(SUN).abs(),
            _ => ((normal.dot(SUN) + 0.08) * 1.5).clamp(0.0, 1.0 + 0.1 * normal.dot(SUN)),
        };
        let sun = facing * self.sun(point + normal * 0.8);
        let sky = self.sky(point + normal * 1.1, normal, 90.0);
        // Light from beside the camera keeps shaded sides readable and darkens outlines.
        let fill = vec3(0.2, 0.18, 0.15) * normal.dot(EYE).max(0.0) * (0.25 + 0.75 * sky);
        let light = SUNLIGHT * sun + SKYLIGHT * (0.08 + sky * (0.62 + 0.3 * normal.z)) + fill;
        if grain == Grain::Turf {
            return colour * (light / vec3(1.43, 1.37, 1.3)).powf(0.5);
        }
        let gleam = normal.dot((SUN + EYE).normalize()).max(0.0).powi(16);
        let gleam = if grain == Grain::Metal { gleam * (0.1 + 0.35 * sun) } else { 0.0 };
        colour * (light * 0.85).powf(0.55) + gleam
    }
}
