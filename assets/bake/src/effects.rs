//! Spells, fire, birds and clouds.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4, ivec2, vec2};

use crate::figures::facing_turn;
use crate::model::{Grain, Model, about_x, to_screen};
use crate::noise::{Dice, clouds, distance_to_line, ramp};
use crate::picture::{Picture, ink, over, rgb};
use crate::tiled::{Sheet, Tile};

/// How far above its feet a spell is drawn.
const CHEST: Vec2 = vec2(0.0, -32.0);

pub fn sheets() -> Vec<Sheet> {
    let flying = |pictures, milliseconds, draw: fn(i32, f32) -> Picture| {
        (0..8).map(move |facing| {
            Tile::animated("fly", pictures, milliseconds, move |phase| draw(facing, phase))
                .with("animation", "fly")
                .with("facing", facing)
        })
    };
    let ring = |side| {
        [Tile::animated("ring", 8, 60, move |phase| lightning(side, phase))
            .with("animation", "idle")]
    };
    let hit = Tile::animated("hit", 8, 55, burst).with("animation", "hit").with("once", true);
    let cloud = Tile::animated("cloud", 1, 1000, |_| cloud()).with("animation", "idle");
    vec![
        Sheet::sprites("sprites/fireball", "spell-above", flying(4, 60, fireball)),
        Sheet::sprites("sprites/hit", "spell-hit", [hit]),
        Sheet::sprites("sprites/ring_back", "spell-under", ring(-1.0)),
        Sheet::sprites("sprites/ring_front", "spell-above", ring(1.0)),
        Sheet::sprites("sprites/bird", "free", flying(6, 80, bird)),
        Sheet::sprites("sprites/cloud", "overhead", [cloud]),
    ]
}

fn around(centre: Vec2, reach: i32, shade: impl Fn(Vec2) -> Vec4) -> Picture {
    let middle = centre.as_ivec2();
    Picture::paint(middle - reach, middle + reach, |p| shade(p - centre))
}

/// Clear at a heat of 0, then red, orange, yellow, and white at 1.
pub fn fire(heat: f32) -> Vec4 {
    let colour = (rgb(0xb42408).lerp(rgb(0xff8414), ramp(0.1, 0.45, heat)))
        .lerp(rgb(0xffd850), ramp(0.4, 0.75, heat))
        .lerp(rgb(0xfffce8), ramp(0.7, 1.05, heat));
    ink(colour, ramp(0.0, 0.36, heat))
}

/// A ball of fire with a tail, which `p.x` runs along. It loops as `phase` goes from 0 to 1.
fn comet(p: Vec2, radius: f32, tail: f32, phase: f32) -> Vec4 {
    let stream = |shift: f32| clouds(vec2(p.x / 8.0 - shift * 3.0, p.y / 3.2).extend(2.0));
    let flicker = stream(phase) * (1.0 - phase) + stream(phase - 1.0) * phase;
    let away = (p / vec2(if p.x > 0.0 { tail } else { radius }, radius)).length();
    let heat =
        (1.0 - away) * 1.25 + flicker * ramp(-radius, tail * 0.4, p.x) * ramp(1.3, 0.7, away) * 0.7;
    over(fire(heat), ink(rgb(0xff8420), 0.3 * ramp(radius * 2.0, 0.0, p.length())))
}

/// A flame that rises from a point of a picture.
pub fn flame(base: Vec2, radius: f32, phase: f32) -> Picture {
    around(base, (radius * 4.0) as i32, |p| comet(p.perp(), radius, radius * 3.0, phase))
}

fn fireball(facing: i32, phase: f32) -> Picture {
    let back = -to_screen(facing_turn(facing) * glam::Vec3::X).normalize();
    around(CHEST, 40, |p| comet(vec2(p.dot(back), p.perp_dot(back)), 10.0, 32.0, phase))
}

fn burst(phase: f32) -> Picture {
    let radius = 14.0 + 24.0 * phase.sqrt();
    let mut dice = Dice::new(3);
    let sparks: Vec<Vec2> = (0..16).map(|_| dice.heading() * dice.between(0.7, 1.2)).collect();
    around(CHEST, 50, |p| {
        let billow = clouds((p / (radius * 0.33)).extend(phase * 1.5));
        let body = 1.0 - p.length() / radius + 0.35 * billow * ramp(1.3, 0.8, p.length() / radius);
        let heat = body.min(0.6 + 0.5 * billow) * 2.0 * (1.0 - phase) - 0.3 * phase;
        let smoke = ink(rgb(0x383030), ramp(0.0, 0.4, body) * phase * (1.0 - phase) * 2.0);
        let spark = sparks.iter().map(|to| p.distance(*to * radius)).fold(f32::MAX, f32::min);
        over(fire(heat.max(ramp(2.2, 0.0, spark) * (1.1 - phase))), smoke)
    })
}

/// The far (`side` -1) or near (1) half of a ring of lightning. The halves meet exactly.
fn lightning(side: f32, phase: f32) -> Picture {
    let mut dice = Dice::new((phase * 8.0) as usize);
    let mut strand = |height: f32| {
        let mut point = |step| {
            let on_ring = Vec2::from_angle(step as f32 * TAU / 26.0) * vec2(38.0, 19.0);
            (on_ring + vec2(dice.spread(2.5), dice.spread(4.5) - height)).into()
        };
        let mut points: Vec<(f32, f32)> = (0..26).map(&mut point).collect();
        points.push(points[0]);
        points
    };
    let (bright, faint) = (strand(16.0), strand(19.0));
    Picture::paint(ivec2(-54, -54), ivec2(54, 20), |p| {
        let away = distance_to_line(p, &bright).min(distance_to_line(p, &faint) + 0.7);
        let glow = ink(rgb(0x4890ff), 0.6 * ramp(9.0, -1.0, away).powi(2));
        let bolt = over(ink(rgb(0xf0faff), ramp(1.7, 0.4, away)), glow);
        if (p.y + 17.0) * side > 0.0 { bolt } else { Vec4::ZERO }
    })
}

fn bird(facing: i32, phase: f32) -> Picture {
    let feathers = Grain::Leaf.of(0xf4f4f0);
    let flap = (phase * TAU).sin();
    let wing = |m: &mut Model| {
        m.at((0.5, 1, 0.5), about_x(0.15 + flap * 0.7), |m| {
            m.egg((0, 3.5, 0), (3.0, 5.0, 0.6), feathers);
            m.at((0, 7, 0), about_x((phase * TAU - 1.0).sin() * 0.5 - 0.2), |m| {
                m.egg((-0.6, 2.4, 0), (2.2, 4.2, 0.5), feathers.times(0.85));
                m.egg((-1.4, 5.6, 0), (1.2, 2.2, 0.6), feathers.times(0.3));
            });
        });
    };
    Model::picture(|m| {
        m.cast_no_shadow();
        m.at((0, 0, 14.0 - flap), facing_turn(facing), |m| {
            m.egg((0, 0, 0), (5.5, 2.1, 2.0), feathers);
            m.ball((5.2, 0, 1), 1.7, feathers);
            m.limb((6.4, 0, 0.9), (8.6, 0, 0.5), [0.7, 0.3], Grain::Plain.of(0xf0a020));
            m.egg((-6.4, 0, 0.2), (3.0, 2.0, 0.5), feathers.times(0.8));
            wing(m);
            m.scaled((1, -1, 1), wing);
        });
    })
}

/// A heap of round puffs, shaded by the slope of their combined surface.
fn cloud() -> Picture {
    let mut dice = Dice::new(4);
    let puff = |_| {
        let across = dice.spread(1.0);
        let radius = dice.between(14.0, 22.0) + 18.0 * (1.0 - across.abs());
        let rise = dice.between(-22.0, 34.0) * (1.15 - across.abs());
        (vec2(across * 120.0, 36.0 - radius * 0.7 - rise), radius, 0.6 - rise / 56.0)
    };
    let puffs: Vec<(Vec2, f32, f32)> = (0..30).map(puff).collect();
    let height = |p: Vec2| {
        let dome = |&(centre, radius, front): &(Vec2, f32, f32)| {
            let inside = 1.0 - ((p - centre) * vec2(1.0, 1.2) / radius).length_squared();
            inside * (radius + 14.0 * front)
        };
        let sum: f32 = puffs.iter().map(|puff| (dome(puff) / 5.0).exp()).sum();
        5.0 * sum.max(1e-9).ln() + 9.0 * clouds((p / 13.0).extend(0.5))
    };
    Picture::paint(ivec2(-170, -90), ivec2(170, 70), |p| {
        let slope = height(p) - height(p - vec2(4.0, 6.0));
        let lit = ramp(-17.0, 7.0, slope) * (0.55 + 0.45 * ramp(40.0, -5.0, p.y));
        ink(rgb(0xacbcdc).lerp(rgb(0xfffdf8), lit), 0.76 * ramp(-8.0, 26.0, height(p)))
    })
}
