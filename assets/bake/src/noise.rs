//! Repeatable randomness: hashes, smooth noise and dice.

use glam::{IVec3, Vec2, Vec3, ivec3, vec2, vec3};

/// A number in 0..1 for each lattice point.
pub fn hash(p: IVec3) -> f32 {
    let mut h = (p.x as u32).wrapping_mul(0x8da6_b343)
        ^ (p.y as u32).wrapping_mul(0xd816_3841)
        ^ (p.z as u32).wrapping_mul(0xcb1a_b31f);
    h = (h ^ (h >> 15)).wrapping_mul(0x2c1b_3c6d);
    h = (h ^ (h >> 12)).wrapping_mul(0x297a_2d39);
    (h >> 8) as f32 / (1 << 24) as f32
}

pub fn mix(a: f32, b: f32, t: f32) -> f32 {
    a + (b - a) * t
}

/// Eases from 0 at `from` to 1 at `to`.
pub fn ramp(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Smooth noise in -1..1 that repeats every `period` along x and y.
pub fn tiling(p: Vec3, period: i32) -> f32 {
    let (cell, t) = (p.floor().as_ivec3(), p - p.floor());
    let t = t * t * (3.0 - 2.0 * t);
    let wrap = |n: i32| [n.rem_euclid(period), (n + 1).rem_euclid(period)];
    let (xs, ys) = (wrap(cell.x), wrap(cell.y));
    let row = |y, z| mix(hash(ivec3(xs[0], y, z)), hash(ivec3(xs[1], y, z)), t.x);
    let plane = |z| mix(row(ys[0], z), row(ys[1], z), t.y);
    mix(plane(cell.z), plane(cell.z + 1), t.z) * 2.0 - 1.0
}

/// Smooth noise in -1..1, with features about 1 apart.
pub fn noise(p: Vec3) -> f32 {
    tiling(p, 1 << 16)
}

/// Three octaves of [`noise`].
pub fn clouds(p: Vec3) -> f32 {
    0.6 * noise(p) + 0.3 * noise(p * 2.1 + 7.0) + 0.17 * noise(p * 4.3 + 13.0)
}

/// A seeded source of random choices.
pub struct Dice(fastrand::Rng);

impl Dice {
    pub fn new(seed: usize) -> Self {
        Self(fastrand::Rng::with_seed(seed as u64 * 7919 + 1))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        mix(low, high, self.0.f32())
    }

    pub fn spread(&mut self, reach: f32) -> f32 {
        self.between(-reach, reach)
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.0.f32() < probability
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.u32(..choices.len() as u32) as usize]
    }

    /// The first choice whose chance comes up.
    pub fn first<T: Copy>(&mut self, choices: &[(T, f32)]) -> Option<T> {
        choices.iter().find(|(_, chance)| self.chance(*chance)).map(|(choice, _)| *choice)
    }

    /// A unit vector in the plane.
    pub fn heading(&mut self) -> Vec2 {
        Vec2::from_angle(self.spread(std::f32::consts::PI))
    }

    /// A point on the ground within `radius` of the origin.
    pub fn spot(&mut self, radius: f32) -> Vec3 {
        (self.heading() * radius * self.0.f32().sqrt()).extend(0.0)
    }

    /// A unit vector in space.
    pub fn direction(&mut self) -> Vec3 {
        let z = self.spread(1.0);
        (self.heading() * (1.0 - z * z).sqrt()).extend(z)
    }

    /// A point in the box from `-reach` to `reach`.
    pub fn jitter(&mut self, reach: Vec3) -> Vec3 {
        vec3(self.spread(reach.x), self.spread(reach.y), self.spread(reach.z))
    }
}

/// How far `p` is from the line through `points`.
pub fn distance_to_line(p: Vec2, points: &[(f32, f32)]) -> f32 {
    let to_segment = |ends: &[(f32, f32)]| {
        let (a, b) = (vec2(ends[0].0, ends[0].1), vec2(ends[1].0, ends[1].1));
        p.distance(a.lerp(b, ((p - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)))
    };
    points.windows(2).map(to_segment).fold(f32::MAX, f32::min)
}
