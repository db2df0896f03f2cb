//! What is found in a dungeon: the dead, their goods, and their traps.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

use super::dungeon::GRANITE;
use super::interior::candle;
use super::masonry::rock;
use super::{GOLD, IRON, boxed, burning, divide, obstacles, variants};
use crate::model::Grain::{Cloth, Glow, Metal, Plain, Stone, Wood};
use crate::model::{Material, Model, about_x, about_y, about_z};
use crate::noise::Dice;
use crate::tiled::{Sheet, Tile};

const BONE: Material = Cloth.of(0xe4dcc0);

pub fn sheets() -> Vec<Sheet> {
    let things = [
        variants("urns", 2, urns),
        variants("hoard", 2, hoard),
        variants("crystals", 2, crystals),
        variants("candles", 1, candles),
        variants("statue", 1, statue),
        vec![
            boxed("tomb", vec3(1.0, 2.0, 30.0), tomb),
            burning("brazier", vec3(1.0, 1.0, 56.0), vec3(20.0, 20.0, 33.0), 8.5, |m| {
                m.moved((20, 20, 0), brazier)
            }),
        ],
    ];
    let action = |name, pictures, milliseconds, build: fn(&mut Model, f32)| {
        Tile::animated(name, pictures, milliseconds, move |phase| {
            Model::picture(|m| build(m, phase))
        })
        .with("animation", name)
    };
    let chest = [
        action("idle", 1, 1000, chest),
        action("open", 4, 90, |m, phase| chest(m, phase + 0.25)).with("once", true),
    ];
    vec![
        obstacles("tiles/relics", things.into_iter().flatten().map(|t| t.with("opaque", false))),
        Sheet::sprites("sprites/chest", "sprite", chest),
        Sheet::sprites(
            "sprites/spikes",
            "sprite",
            [action("attack", 8, 70, spikes).with("once", true)],
        ),
    ]
}

/// It looks along x.
pub fn skull(m: &mut Model) {
    m.egg((0, 0, 4.6), (4.2, 3.7, 3.8), BONE);
    m.block((0, -2.2, 0), (3.8, 2.2, 3), BONE).bevel(1.0);
    for y in [-1.6, 1.6] {
        m.ball((3, y, 4.6), 1.3, Plain.of(0x181410));
    }
}

pub fn bones(m: &mut Model, dice: &mut Dice) {
    m.at(dice.spot(10.0), about_z(dice.between(0.0, 1.5)), skull);
    for _ in 0..5 {
        m.at(dice.spot(14.0), about_z(dice.spread(3.0)), |m| {
            m.limb((-5, 0, 1), (5, 0, 1), [0.9; 2], BONE);
            m.egg((-5, 0, 1), (1.2, 2.0, 1.2), BONE);
            m.egg((5, 0, 1), (1.2, 2.0, 1.2), BONE);
        });
    }
}

/// Coins over a heap of `radius` and `height`.
pub fn coins(m: &mut Model, dice: &mut Dice, count: usize, radius: f32, height: f32) {
    for _ in 0..count {
        let spot = dice.spot(radius);
        let place = spot.with_z(0.5 + height * (1.0 - spot.length() / radius));
        m.cone(place, place + Vec3::Z * 0.8 + dice.spot(0.4), [2.0; 2], GOLD.varied(dice, 0.15));
    }
}

fn hoard(m: &mut Model, dice: &mut Dice) {
    m.cone((0, 0, 0), (0, 0, 15), [18.0, 0.5], GOLD.times(0.75));
    coins(m, dice, 260, 20.0, 16.0);
    for gem in [0xe82838, 0x30c878, 0x4888ff] {
        m.ball((dice.heading() * 9.0).extend(10.5), 2.2, Metal.of(gem));
    }
}

fn urns(m: &mut Model, dice: &mut Dice) {
    for (x, y, size) in [(-6, -6, 1.15), (9, 0, 0.8), (-3, 11, 0.65)] {
        let clay = Stone.of(0xb07048).varied(dice, 0.18);
        m.moved((x, y, 0), |m| {
            m.scaled(Vec3::splat(size * dice.between(0.9, 1.1)), |m| {
                m.egg((0, 0, 11), (8, 8, 11.5), clay);
                m.ring((0, 0, 14), 7.3, 0.8, clay.times(0.5));
                m.ring((0, 0, 23), 4.0, 1.3, clay);
                m.cone((0, 0, 20), (0, 0, 23.2), [3.8; 2], clay.times(0.25));
            });
        });
    }
}

fn crystals(m: &mut Model, dice: &mut Dice) {
    rock(m, dice, (0, 0, 0), vec3(14.0, 14.0, 7.0), GRANITE.times(0.7));
    for _ in 0..9 {
        let root = dice.spot(9.0);
        let lean = glam::Quat::from_rotation_arc(Vec3::Z, root.with_z(13.0).normalize());
        let half = dice.between(15.0, 22.0) - root.length();
        m.at(root, lean, |m| {
            let shard =
                m.block((-3, -3, 0), (3, 3, half * 2.0), Metal.of(0x78e8f0).varied(dice, 0.15));
            for (x, y) in [(2, 0), (-2, 0), (0, 2), (0, -2)] {
                shard.cut((x, y, 1), half * 0.44);
            }
        });
    }
}

fn candles(m: &mut Model, dice: &mut Dice) {
    m.block((-12, -12, 0), (12, 12, 16), GRANITE).bevel(1.5);
    m.at((2, 2, 16), about_z(0.8), skull);
    for (x, y) in [(-7.0, -7.0), (7.0, -7.0), (-7.0, 7.0), (0.0, -8.0)] {
        candle(m, vec3(x, y, 16.0), dice.between(5.0, 14.0));
    }
}

/// A hooded knight who leans on a sword, and looks along y.
fn knight(m: &mut Model, stone: Material) {
    m.cone((0, 0, 0), (0, 0, 44), [10.0, 6.5], stone).rough(0.9, (2.5, 2.5, 40));
    m.egg((0, 0, 44), (11.5, 6.5, 5), stone);
    m.egg((0, 0, 53), (5.4, 5.6, 7), stone);
    m.egg((0, 3.4, 52.5), (3.2, 2.6, 4), stone.times(0.3));
    for side in [-1, 1] {
        m.limb((10 * side, 0, 43), (9 * side, 4, 32), [3.2, 2.8], stone);
        m.limb((9 * side, 4, 32), (side, 9, 34), [2.8, 2.2], stone);
    }
    m.block((-1.8, 9, 0), (1.8, 11, 37), stone.times(1.15));
    m.limb((-6, 10, 29), (6, 10, 29), [1.2; 2], stone.times(1.15));
}

fn statue(m: &mut Model, _: &mut Dice) {
    m.block((-16, -16, 0), (16, 16, 6), GRANITE.times(0.85)).bevel(1.5);
    m.block((-13, -13, 6), (13, 13, 20), GRANITE).bevel(1.5);
    m.moved((0, 0, 20), |m| knight(m, Stone.of(0xb0b8b0)));
}

fn tomb(m: &mut Model) {
    m.block((2, 2, 0), (38, 78, 4), GRANITE.times(0.85)).bevel(1.2);
    m.block((6, 6, 4), (34, 74, 19), GRANITE.times(0.9));
    for (y, _) in divide(5.0, 93.0, 4) {
        m.block((4.5, y, 4), (35.5, y + 4.0, 19), GRANITE).bevel(1.0);
    }
    m.block((3, 3, 19), (37, 77, 24), GRANITE.times(1.05)).bevel(1.8);
    m.at((20, 70, 24), about_x(TAU / 4.0), |m| {
        m.scaled((1, 0.7, 1), |m| knight(m, Stone.of(0xc4c4b8)))
    });
}

fn brazier(m: &mut Model) {
    for (angle, _) in divide(0.3, 0.3 + TAU, 3) {
        m.at((0, 0, 0), about_z(angle), |m| {
            m.limb((11, 0, 0), (4, 0, 12), [1.5; 2], IRON);
            m.limb((4, 0, 12), (8, 0, 24), [1.5; 2], IRON);
        });
    }
    m.cone((0, 0, 19), (0, 0, 27), [5.0, 12.0], IRON);
    m.ring((0, 0, 27), 12.0, 1.3, GOLD.times(0.7));
    m.egg((0, 0, 27), (10, 10, 2.5), Glow.of(0xe05814)).rough(1.0, (2, 2, 2));
}

/// It faces +y, and is `open` from 0 to 1.
fn chest(m: &mut Model, open: f32) {
    let wood = Wood.of(0x904c24);
    m.block((-17, -11, 0), (17, 11, 16), wood).bevel(0.8);
    m.block((-3, 10, 9), (3, 12.2, 16), GOLD).bevel(0.8);
    for x in [-15.0, 12.0] {
        m.block((x, -11.6, 0), (x + 3.0, 11.6, 16.2), GOLD);
    }
    m.moved((0, 0, 16), |m| m.scaled((1.5, 1, 1), |m| coins(m, &mut Dice::new(1), 90, 8.5, 4.0)));
    m.at((0, -11, 16), about_x(open * 1.8), |m| {
        for (from, to, radius, material) in
            [(-17, 17, 11.0, wood), (-15, -12, 11.7, GOLD), (12, 15, 11.7, GOLD)]
        {
            // A cone's own axes are turned, so its cut is made in an upright frame.
            m.at((from, 11, 0), about_y(TAU / 4.0), |m| {
                _ = m.cone((0, 0, 0), (0, 0, to - from), [radius; 2], material).cut((1, 0, 0), 0.0)
            });
        }
    });
}

/// Where a trap's spikes come through, from the centre of its cell.
pub fn spike_holes() -> impl Iterator<Item = Vec3> {
    (0..9).map(|i| vec3((i % 3 - 1) as f32, (i / 3 - 1) as f32, 0.0) * 12.0)
}

fn spikes(m: &mut Model, phase: f32) {
    let top = 28.0 * (0.4 + phase * 5.0).min(1.0).min((0.9 - phase) * 3.0);
    for hole in spike_holes() {
        m.cone(hole.with_z(top - 28.0), hole.with_z(top), [2.8, 0.2], Metal.of(0xc8d0d8));
    }
}
