//! Farm animals, which stay where they are put and fidget.

use glam::{Vec3, vec3};

use super::obstacles;
use crate::model::Grain::{Cloth, Metal, Plain};
use crate::model::{Material, Model, about_y, about_z};
use crate::noise::Dice;
use crate::tiled::{Sheet, Tile};

/// Builds an animal that looks along x, at a phase of its movement.
type Fidget = fn(&mut Model, f32);

const BEAK: Material = Plain.of(0xf0a020);

pub fn sheets() -> Vec<Sheet> {
    let kinds: [(&str, u32, Fidget); 3] =
        [("sheep", 420, sheep), ("hen", 170, hen), ("duck", 380, duck)];
    let tiles = kinds.into_iter().flat_map(|(name, milliseconds, build)| {
        // Each heading has its own pace, so that a flock does not move in step.
        [(0.1, 0), (1.9, 37), (-0.9, 71)].map(|(heading, lag)| {
            let draw = move |phase| {
                Model::picture(|m| m.at((0, 0, 0), about_z(heading), |m| build(m, phase)))
            };
            Tile::animated(name, 3, milliseconds + lag, draw).swinging()
        })
    });
    vec![obstacles("tiles/animals", tiles)]
}

fn sheep(m: &mut Model, phase: f32) {
    let (wool, skin, mut dice) = (Cloth.of(0xf4eee0), Plain.of(0x40342c), Dice::new(1));
    let radii = vec3(11.5, 6.5, 6.0);
    m.egg((0, 0, 15), radii, wool);
    for _ in 0..90 {
        m.ball(Vec3::Z * 15.0 + dice.direction() * radii, 2.6, wool.varied(&mut dice, 0.04));
    }
    for (x, y) in [(-8, -4), (-7, 4), (7, -4), (8, 4)] {
        m.limb((x, y, 1), (x, y, 11), [1.2, 1.6], skin);
    }
    m.at((9, 0, 16), about_y(0.05 + phase * 0.9), |m| {
        m.limb((0, 0, 0), (6, 0, 2), [4.4, 3.4], wool);
        m.limb((8, 0, 2), (12, 0, -1), [3.1, 1.9], skin);
        m.egg((7, 0, 3), (1.2, 6.0, 0.9), skin);
    });
}

fn hen(m: &mut Model, phase: f32) {
    let feathers = Cloth.of(0xc87034);
    for y in [-1.3, 1.3] {
        m.limb((0, y, 0), (0, y, 5), [0.5; 2], BEAK);
    }
    m.at((0, 0, 7), about_y(phase * phase * 2.4), |m| {
        m.egg((0, 0, 0), (5.0, 3.6, 3.6), feathers);
        m.limb((-3, 0, 1), (-6, 0, 5), [2.2, 0.9], feathers.times(0.5));
        m.limb((3, 0, 1), (4.4, 0, 5.5), [2.3, 1.7], feathers.times(1.2));
        m.egg((4.4, 0, 7.5), (1.7, 0.6, 1.3), Plain.of(0xe82820));
        m.limb((5.5, 0, 5.5), (7.4, 0, 5), [0.8, 0.3], BEAK);
    });
}

fn duck(m: &mut Model, phase: f32) {
    m.at((0, 0, 1.0 + phase), about_y(phase * 0.2), |m| {
        m.egg((0, 0, 0), (6.5, 4.0, 3.6), Cloth.of(0xd8ccb8));
        m.limb((-4, 0, 1), (-8, 0, 3.5), [2.2, 0.6], Plain.of(0x40342c));
        m.egg((3.6, 0, 0.5), (3.0, 3.2, 3.0), Cloth.of(0x804828));
        m.limb((4.4, 0, 3.5), (5, 0, 7), [1.3, 2.1], Metal.of(0x208050));
        m.egg((8, 0, 6.6), (2.0, 1.1, 0.6), BEAK);
    });
}
