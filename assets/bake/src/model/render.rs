//! Turns a model into an antialiased picture with its shadow.

use glam::{IVec2, Vec2, Vec3, Vec4, vec2, vec3};

use super::depth::DepthMap;
use super::light::{EYE, Lights, SUN};
use super::{Grain, Model, Part, to_ground, to_screen};
use crate::picture::{Picture, ink, over, points};

/// Rays along each side of a pixel.
const SAMPLES: i32 = 3;

pub fn render(model: &Model) -> Picture {
    let axes = [vec3(0.8, -0.8, 0.0), vec3(0.4, 0.4, -1.0)].map(|axis| axis * SAMPLES as f32);
    let camera = DepthMap::new(&model.parts, [axes[0], axes[1], -EYE], |part| !part.unseen);
    let lights = Lights::new(&model.parts);
    let (min, max) = bounds(&model.parts);
    Picture::paint(min, max, |p| {
        let body = body(&model.parts, &camera, &lights, p.floor().as_ivec2());
        if model.shadowless || body.w >= 1.0 {
            return body;
        }
        over(body, Vec4::W * shadow(&lights, p))
    })
}

/// The pixels that the parts and their shadows may cover.
fn bounds(parts: &[Part]) -> (IVec2, IVec2) {
    let corners = parts.iter().flat_map(Part::corners);
    let (min, max) = (corners.flat_map(|p| [p, p - SUN * p.z / SUN.z]).map(to_screen))
        .fold((Vec2::MAX, Vec2::MIN), |(min, max), p| (min.min(p), max.max(p)));
    (min.as_ivec2() - 14, max.as_ivec2() + 14)
}

fn body(parts: &[Part], camera: &DepthMap, lights: &Lights, pixel: IVec2) -> Vec4 {
    let (mut sum, mut team) = (Vec4::ZERO, 0.0);
    for sample in points(pixel * SAMPLES, (pixel + 1) * SAMPLES) {
        if let Some((index, point)) = camera.hit(sample) {
            sum += ink(lights.shade(&parts[index], point), 1.0);
            team += f32::from(parts[index].material.grain == Grain::Team);
        }
    }
    // A pixel is wholly the team's or not at all: a blend would keep a pink fringe when recoloured.
    if team > sum.w / 2.0 {
        sum = (vec3(1.0, 0.12, 1.0) * sum.truncate().dot(Vec3::ONE / 3.0)).extend(sum.w);
    }
    sum / (SAMPLES * SAMPLES) as f32
}

fn shadow(lights: &Lights, pixel: Vec2) -> f32 {
    let taps = [vec2(-0.7, -0.2), vec2(0.3, -0.5), vec2(0.7, 0.2), vec2(-0.3, 0.5)];
    let shade: f32 = taps.iter().map(|tap| lights.shadow(to_ground(pixel + tap).extend(0.0))).sum();
    // The faintest fringe is not worth the pixels, and a few steps of opacity compress well.
    ((shade / 4.0 - 0.03).max(0.0) * 40.0).round() / 40.0
}
