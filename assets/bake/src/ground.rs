//! Grass, dirt and water in every arrangement of corners, and wide patches to vary them.
//!
//! Smooth noise is the same along the edges of all tiles and differs only inside them, so any two
//! tiles whose corners agree join without a seam.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4, ivec2, ivec3, vec2};

use crate::model::{CELL, to_ground};
use crate::noise::{clouds, hash, mix, noise, ramp, tiling};
use crate::picture::{Picture, ink, rgb};
use crate::tiled::{Sheet, Tile};

pub const GRASS: usize = 0;
pub const DIRT: usize = 1;
pub const WATER: usize = 2;
const TERRAINS: &[(&str, u32)] = &[("grass", 0x5c7c30), ("dirt", 0x977850), ("water", 0x2c6078)];

/// The name of the tiles with these terrains at their top, right, bottom and left corners.
pub fn name(corners: [usize; 4]) -> String {
    format!("ground {corners:?}")
}

pub fn sheets() -> Vec<Sheet> {
    let arrangements = (0..81).map(|n| [n % 3, n / 3 % 3, n / 9 % 3, n / 27]);
    let ground = Sheet::tiles("tiles/ground", arrangements.flat_map(variants));
    let patches = [
        ("dry patch", 0x9aa03e, 1.0),
        ("lush patch", 0x2a5426, 1.0),
        ("deep patch", 0x0c3048, 0.6),
    ]
    .into_iter()
    .flat_map(|(name, colour, scale)| {
        (0..3).map(move |seed| Tile::new(name, move || patch(colour, seed, scale)))
    });
    let patches = Sheet::tiles("tiles/patches", patches.chain([Tile::new("shade", shade)]));
    vec![ground.with_terrains(TERRAINS).with("level", "ground"), patches.with("level", "ground")]
}

fn variants(corners: [usize; 4]) -> impl Iterator<Item = Tile> {
    let count = |terrain| corners.iter().filter(|&&corner| corner == terrain).count();
    let (grass, dirt, water) = (count(GRASS), count(DIRT), count(WATER));
    let variants = match (grass, dirt, water) {
        (4, ..) | (_, 4, _) => 8,
        (.., 4) => 5,
        (.., 0) => 3,
        (2, 0, 2) => 2,
        _ => 1,
    };
    (0..variants).map(move |variant| {
        let seed = corners.iter().fold(variant, |seed, &corner| seed * 3 + corner as i32);
        let draw = move |phase| diamond(|spot| spot.colour(corners, phase), seed);
        let tile = match water > 0 && (grass == 0 || dirt == 0) {
            true => Tile::animated(&name(corners), 8, 170, draw),
            false => Tile::new(&name(corners), move || draw(0.0)),
        };
        if water >= 2 { tile.with("blocked", true) } else { tile }.corners(corners)
    })
}

/// Paints exactly the pixels whose centres are in the cell.
pub fn diamond(colour: impl Fn(Spot) -> Vec3, seed: i32) -> Picture {
    Picture::paint(ivec2(-32, -16), ivec2(32, 16), |pixel| {
        let place = to_ground(pixel) / CELL + 0.5;
        let inside = place.min_element() >= 0.0 && place.max_element() < 1.0;
        if inside { ink(colour(Spot { pixel, place, seed }), 1.0) } else { Vec4::ZERO }
    })
}

/// Upright strokes three pixels long, from -1 at the root to 1 at the brightest tip.
fn blades(pixel: Vec2, seed: i32) -> f32 {
    let p = pixel.floor().as_ivec2();
    let y = p.y + (hash(ivec3(p.x, 99, seed)) * 3.0) as i32;
    let blade = hash(ivec3(p.x, y.div_euclid(3), seed)) * 2.0 - 1.0;
    0.55 * blade
        + 0.25 * (1 - y.rem_euclid(3)) as f32
        + 0.45 * noise((pixel / vec2(3.0, 2.0)).extend(seed as f32))
}

/// The colour of grass at a pixel.
pub fn grass(pixel: Vec2, seed: i32) -> Vec3 {
    rgb(0x3d5c24).lerp(rgb(0x76933a), 0.5 + 0.42 * blades(pixel, seed))
}

/// One pixel of a ground tile.
pub struct Spot {
    pub pixel: Vec2,
    /// From 0 to 1 across the cell.
    pub place: Vec2,
    seed: i32,
}

impl Spot {
    /// Noise with `frequency` bumps to a cell, which is continuous from any tile to any other.
    pub fn noise(&self, frequency: i32, layer: i32, drift: Vec2) -> f32 {
        let p = self.place * frequency as f32 + drift;
        let inward = ramp(0.0, 0.28, self.place.min(1.0 - self.place).min_element());
        let own = tiling(p.extend((layer + 50 + self.seed * 7) as f32), frequency);
        mix(tiling(p.extend(layer as f32), frequency), own, inward)
    }

    /// How much of a terrain there is here, from 0 to 1, with a ragged border.
    fn share(&self, corners: [usize; 4], terrain: usize) -> f32 {
        let [top, right, bottom, left] = corners.map(|corner| f32::from(corner == terrain));
        let share =
            mix(mix(top, right, self.place.x), mix(left, bottom, self.place.x), self.place.y);
        let ragged = 0.15 * self.noise(3, 1, Vec2::ZERO) + 0.07 * self.noise(8, 2, Vec2::ZERO);
        share + ragged * 4.0 * share * (1.0 - share)
    }

    fn colour(&self, corners: [usize; 4], phase: f32) -> Vec3 {
        let (dirt, water) = (self.share(corners, DIRT), self.share(corners, WATER));
        let blades = blades(self.pixel, self.seed);
        let worn = grass(self.pixel, self.seed).lerp(rgb(0x858440), 0.55 * ramp(0.05, 0.6, dirt));
        let verge = self.dirt() * mix(0.8, 1.0, ramp(0.4, 0.85, dirt));
        let land = worn.lerp(verge, ramp(0.36, 0.62, dirt - 0.24 * blades));
        let bank = self.dirt() * mix(0.92, 0.55, ramp(0.26, 0.46, water));
        let land = land.lerp(bank, ramp(0.17, 0.27, water - 0.1 * blades));
        land.lerp(self.water(water, phase), ramp(0.42, 0.47, water))
    }

    fn dirt(&self) -> Vec3 {
        let pebble =
            |p: Vec2| ramp(0.72, 0.86, noise((p / vec2(2.4, 1.6)).extend(self.seed as f32)));
        let relief = 0.2 * pebble(self.pixel) - 0.2 * pebble(self.pixel - vec2(0.8, 1.0));
        let grit = hash(self.pixel.floor().as_ivec2().extend(self.seed)) - 0.5;
        let mottle = 0.035 * self.noise(4, 3, Vec2::ZERO) + 0.04 * self.noise(11, 4, Vec2::ZERO);
        rgb(0x987c56) * (1.0 + mottle + 0.1 * grit + relief)
    }

    pub fn water(&self, depth: f32, phase: f32) -> Vec3 {
        let swirl = Vec2::from_angle(phase * TAU) * 0.38;
        let waves = self.noise(5, 5, swirl) + 0.7 * self.noise(9, 6, -swirl.perp());
        let crest = ramp(0.75, 1.3, waves) * 0.3 + ramp(0.16, 0.0, waves.abs()) * 0.06;
        let body =
            rgb(0x5c8068).lerp(rgb(0x2e6a7c), ramp(0.42, 0.95, depth)) * (1.0 + 0.045 * waves);
        let tide = 0.5 + 0.025 * (phase * TAU).sin() + 0.02 * waves;
        body.lerp(rgb(0xc4e2e4), crest + 0.36 * ramp(0.045, 0.0, (depth - tide).abs()))
    }
}

/// A wide, faint stain that breaks up a lawn or a river.
fn patch(colour: u32, seed: i32, scale: f32) -> Picture {
    Picture::paint(ivec2(-128, -64), ivec2(128, 64), |p| {
        let place = p / vec2(128.0, 64.0) / scale;
        let body = ramp(1.0, 0.25, place.length())
            * (0.65 + 0.7 * clouds((place * 2.6).extend((seed as u32 + colour % 50) as f32 * 3.0)));
        ink(rgb(colour), (body * 14.0).round() / 40.0)
    })
}

/// One cell's share of the shadow of a cliff or bridge. Neighbours add up smoothly.
fn shade() -> Picture {
    Picture::paint(ivec2(-64, -48), ivec2(96, 48), |p| {
        let away = (to_ground(p) / CELL - vec2(0.45, -0.15)).abs();
        Vec4::W * (1.0 - 0.5_f32.powf(ramp(1.0, 0.0, away.x) * ramp(1.0, 0.0, away.y)))
    })
}
