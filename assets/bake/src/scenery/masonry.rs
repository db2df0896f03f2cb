//! Stones, laid or loose.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

use super::divide;
use crate::model::{Material, Model, Point, about_z};
use crate::noise::Dice;

/// Fills a box with courses of stones about `stone` long and high, running along x.
pub fn wall(
    m: &mut Model,
    dice: &mut Dice,
    [a, b]: [Vec3; 2],
    stone: [f32; 2],
    material: Material,
) {
    m.block(a + vec3(0.3, 0.8, 0.0), b - vec3(0.8, 0.8, 0.8), material.times(0.5));
    let courses = ((b.z - a.z) / stone[1]).round().max(1.0) as usize;
    for (course, (bottom, top)) in divide(a.z, b.z, courses).enumerate() {
        let (mut x, mut length) = (a.x, stone[0] * if course % 2 == 0 { 1.0 } else { 0.5 });
        while x < b.x {
            let end = if x + length > b.x - stone[0] * 0.35 { b.x } else { x + length };
            let proud = dice.between(0.0, 0.7);
            m.block((x, a.y, bottom), (end, b.y + proud, top), material.varied(dice, 0.15))
                .bevel(1.3)
                .rough(0.35, (3, 3, 3));
            (x, length) = (end, stone[0] * dice.between(0.75, 1.25));
        }
    }
}

/// A round wall of `radius`, from `bottom` to `top`.
pub fn drum(
    m: &mut Model,
    dice: &mut Dice,
    radius: f32,
    [bottom, top]: [f32; 2],
    material: Material,
) {
    let count = (radius * TAU / 11.0) as usize;
    let half = radius * TAU / count as f32 / 2.0;
    for (course, (low, high)) in divide(bottom, top, ((top - bottom) / 6.5) as usize).enumerate() {
        for (angle, _) in divide(0.0, TAU, count) {
            m.at((0, 0, 0), about_z(angle + course as f32 * half / radius), |m| {
                let face = radius + dice.spread(0.5);
                m.block(
                    (radius - 5.0, -half, low),
                    (face, half, high),
                    material.varied(dice, 0.15),
                )
                .bevel(1.3);
            });
        }
    }
}

/// A boulder with flat, broken faces.
pub fn rock(m: &mut Model, dice: &mut Dice, centre: impl Point, radii: Vec3, material: Material) {
    let rock = m.egg(centre, radii * 1.2, material.varied(dice, 0.12));
    for _ in 0..14 {
        let normal = dice.direction();
        rock.cut(normal, (normal * radii).length() * dice.between(0.72, 0.95));
    }
    rock.rough(0.5, (4, 4, 3));
}
