//! The special structures, of one cell, of 3x3 and of 4x4.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::Vec3;

use super::Named;
use crate::model::{Grain, Material, Model, about_z};

/// Plain surfaces keep these large pictures small.
const ARMOUR: Material = Grain::Plain.of(0x555a6b);
const PLATE: Material = Grain::Plain.of(0x9299a8);
const BORE: Material = Grain::Plain.of(0x1d1e26);
const ENERGY: Material = Grain::Glow.of(0xff5a3c);
const CRYSTAL: Material = Grain::Plain.of(0x8f7bf0);

/// North and west are the screen's, which both boards can show.
const EAST: f32 = -0.6;

pub const ALL: &[Named] = &[
    ("small cannon facing north", |m| cannon(m, 1.0, EAST - FRAC_PI_2)),
    ("small cannon facing west", |m| cannon(m, 1.0, EAST + PI)),
    ("small cannon facing east", |m| cannon(m, 1.0, EAST)),
    ("small cannon facing south", |m| cannon(m, 1.0, EAST + FRAC_PI_2)),
    ("laser", laser),
    ("crystal", |m| obelisk(m, 1.0)),
    ("cannon facing south", |m| cannon(m, 3.0, EAST + FRAC_PI_2)),
    ("cannon facing north", |m| cannon(m, 3.0, EAST - FRAC_PI_2)),
    ("death ray", death_ray),
    ("obelisk", |m| obelisk(m, 2.8)),
    ("volcano", volcano),
    ("giant silo", giant_silo),
    ("fortress", fortress),
    ("Black Arc", arc),
];

fn plinth(m: &mut Model, radius: f32, height: f32) {
    m.cone((0, 0, 0), (0, 0, height), [radius, radius * 0.88], ARMOUR);
    m.ring((0, 0, height), radius * 0.84, radius * 0.035, ENERGY);
}

fn around(m: &mut Model, count: u8, build: impl Fn(&mut Model)) {
    for index in 0..count {
        m.at((0, 0, 0), about_z(TAU * f32::from(index) / f32::from(count)), &build);
    }
}

fn cannon(m: &mut Model, size: f32, heading: f32) {
    plinth(m, 20.0 * size, 5.0 * size);
    m.at((0, 0, 0), about_z(heading), |m| {
        let at = |x: f32, z: f32| Vec3::new(x, 0.0, z) * size;
        m.ball(at(-2.0, 8.0), 12.0 * size, PLATE);
        m.cone(at(2.0, 12.0), at(23.0, 18.0), [5.5 * size, 4.5 * size], ARMOUR);
        m.cone(at(19.0, 16.9), at(23.3, 18.1), [5.6 * size; 2], PLATE);
        m.cone(at(19.0, 16.9), at(23.6, 18.2), [3.6 * size; 2], BORE);
    });
}

fn laser(m: &mut Model) {
    plinth(m, 20.0, 5.0);
    m.cone((0, 0, 4), (0, 0, 20), [10.0, 7.0], PLATE);
    m.ball((0, 0, 23), 6.0, ENERGY);
    around(m, 4, |m| {
        m.cone((4, 0, 13), (18, 0, 13), [3.6, 2.6], ARMOUR);
        m.ball((18, 0, 13), 2.2, ENERGY);
    });
}

fn obelisk(m: &mut Model, size: f32) {
    plinth(m, 20.0 * size, 4.0 * size);
    let shard = |m: &mut Model, foot: Vec3, tip: Vec3, width: f32| {
        let length = foot.distance(tip) * size;
        let shard = m.beam(foot * size, tip * size, width * size, CRYSTAL);
        for (x, y) in [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)] {
            shard.cut((x, y, 0.5), length * 0.22);
        }
    };
    shard(m, Vec3::ZERO, Vec3::Z * 40.0, 10.0);
    around(m, 5, |m| shard(m, Vec3::X * 6.0, Vec3::new(14.0, 0.0, 20.0), 5.0));
}

fn death_ray(m: &mut Model) {
    plinth(m, 60.0, 12.0);
    m.cone((0, 0, 10), (0, 0, 50), [34.0, 20.0], ARMOUR);
    m.ball((0, 0, 62), 29.0, PLATE);
    m.cone((0, 0, 62), (23, 23, 62), [20.0, 17.0], BORE);
    m.ball((19, 19, 62), 12.0, ENERGY);
    around(m, 4, |m| _ = m.cone((44, 0, 10), (36, 0, 70), [8.0, 1.5], PLATE));
}

fn volcano(m: &mut Model) {
    let rock = Grain::Plain.of(0x77605a);
    m.cone((0, 0, -2), (0, 0, 84), [88.0, 20.0], rock).rough(6.0, (16, 16, 46));
    m.ring((0, 0, 84), 19.0, 5.0, rock).rough(2.0, (7, 7, 7));
    m.egg((0, 0, 86), (18, 18, 5), Grain::Glow.of(0xffa62e));
    around(m, 5, |m| {
        _ = m.limb((23, 0, 84), (58, 8, 40), [4.5, 2.5], ENERGY).rough(2.0, (9, 9, 9))
    });
}

fn giant_silo(m: &mut Model) {
    plinth(m, 80.0, 14.0);
    m.cone((0, 0, 10), (0, 0, 22), [46.0, 40.0], PLATE);
    m.cone((0, 0, 10), (0, 0, 22.5), [32.0; 2], BORE);
    super::missile(m, Vec3::Z * 20.0, Vec3::Z * 125.0, 20.0);
    around(m, 4, |m| _ = m.beam((54, 0, 10), (22, 0, 64), 9.0, ARMOUR));
}

fn fortress(m: &mut Model) {
    m.block((-56, -56, 0), (56, 56, 28), ARMOUR).bevel(3.0);
    m.block((-56.5, -50, 18), (56.5, 50, 21), ENERGY);
    m.block((-50, -56.5, 18), (50, 56.5, 21), ENERGY);
    m.moved((0, 0, 28), |m| cannon(m, 2.0, EAST + FRAC_PI_2));
    around(m, 4, |m| {
        m.cone((52, 52, 0), (52, 52, 42), [17.0, 13.0], PLATE);
        m.ball((52, 52, 42), 8.0, ARMOUR);
    });
}

fn arc(m: &mut Model) {
    m.egg((0, 0, 26), (78, 78, 16), ARMOUR);
    m.ring((0, 0, 29), 73.0, 2.4, ENERGY);
    m.egg((0, 0, 38), (36, 36, 26), PLATE);
    m.ball((0, 0, 62), 9.0, ENERGY);
    around(m, 6, |m| _ = m.limb((56, 0, 38), (76, 0, 6), [9.0, 5.0], PLATE));
}
