//! Woods, mountains and rocks, in each climate.

use glam::{Vec3, vec3};

use super::{CONCRETE, IRON, STEEL};
use crate::model::{Grain, Material, Model};
use crate::noise::Dice;
use crate::tiled::Tile;

const SNOW: Material = Grain::Plain.of(0xf4f8ff);
const BARK: Material = Grain::Wood.of(0x6b4a2f);

type Tree = fn(&mut Model, &mut Dice);

/// Each climate's name, tree, rock and mountain top.
const CLIMATES: [(&str, Tree, u32, u32); 4] = [
    ("normal", oak, 0xa8875a, 0xe9dfc8),
    ("snow", fir, 0x8793a8, 0xf4f8ff),
    ("desert", palm, 0xcf8b4e, 0xe9b873),
    ("wasteland", dead_tree, 0x7a6763, 0x9c8880),
];

pub fn tiles() -> Vec<Tile> {
    let mut tiles = vec![super::still(&("rubble", rubble))];
    for seed in 0..2 {
        tiles.push(Tile::model("reef", move |m| reef(m, seed)).with("kind", "reef"));
        for (climate, tree, rock, top) in CLIMATES {
            let wood = Tile::model("wood", move |m| wood(m, tree, seed)).with("kind", "wood");
            let peak = Tile::model("mountain", move |m| mountain(m, [rock, top], seed));
            tiles.extend([wood, peak.with("kind", "mountain")].map(|t| t.with("theme", climate)));
        }
    }
    tiles
}

fn wood(m: &mut Model, tree: Tree, seed: usize) {
    let dice = &mut Dice::new(seed);
    for (x, y) in
        [(-19.0, -4.0), (-5.0, -19.0), (-7.0, 12.0), (12.0, -7.0), (0.0, 0.0), (14.0, 14.0)]
    {
        let (foot, size) = (vec3(x, y, 0.0) + dice.spot(2.5), dice.between(0.85, 1.1));
        m.moved(foot, |m| m.scaled(Vec3::splat(size), |m| tree(m, dice)));
    }
}

fn oak(m: &mut Model, dice: &mut Dice) {
    let leaves = Grain::Plain.of(0x3f8f3a).varied(dice, 0.14);
    m.cone((0, 0, 0), (0, 0, 10), [1.9, 1.4], BARK);
    m.ball((0, 0, 14), 6.8, leaves.times(0.85));
    for _ in 0..14 {
        let out = dice.direction() * vec3(5.4, 5.4, 5.8);
        m.ball(Vec3::Z * 14.5 + out, 3.4, leaves.towards(0x9ccb48, (out.z / 12.0).max(0.0)));
    }
}

fn fir(m: &mut Model, dice: &mut Dice) {
    let needles = Grain::Cloth.of(0x2c6653).varied(dice, 0.12);
    m.cone((0, 0, 0), (0, 0, 6), [1.6; 2], BARK);
    for (z, radius) in [(4.0, 8.5), (10.5, 6.6), (16.5, 4.6)] {
        m.cone((0, 0, z), (0, 0, z + 10.0), [radius, 0.2], needles).rough(0.5, (2, 2, 3));
        m.cone((0, 0, z + 4.0), (0, 0, z + 10.8), [radius * 0.68, 0.3], SNOW).rough(0.5, (2, 2, 2));
    }
}

fn palm(m: &mut Model, dice: &mut Dice) {
    let (crown, leaves) = (dice.spot(3.0) + Vec3::Z * 18.0, Grain::Leaf.of(0x4f9636));
    m.cone((0, 0, 0), crown, [1.8, 1.1], BARK.times(1.3));
    for frond in 0..7_u8 {
        let out = glam::Vec2::from_angle(f32::from(frond) * 0.9 + dice.spread(0.2)).extend(0.0);
        let (bend, leaves) = (crown + out * 5.0 + Vec3::Z * 2.0, leaves.varied(dice, 0.15));
        m.limb(crown, bend, [0.8, 1.7], leaves);
        m.limb(bend, crown + out * 9.5 - Vec3::Z * 2.5, [1.7, 0.4], leaves);
    }
}

fn dead_tree(m: &mut Model, dice: &mut Dice) {
    let (bark, top) = (BARK.times(0.7), dice.spot(2.0) + Vec3::Z * 21.0);
    m.cone((0, 0, 0), top, [2.2, 0.6], bark);
    for _ in 0..6 {
        let fork = top * dice.between(0.35, 0.8);
        let tip = fork + (dice.heading() * 6.5).extend(5.0);
        m.cone(fork, tip, [1.1, 0.5], bark);
        m.egg(tip, (3, 3, 1.9), Grain::Plain.of(0x8f7a38).varied(dice, 0.2)).rough(0.8, (2, 2, 2));
    }
}

fn mountain(m: &mut Model, [rock, top]: [u32; 2], seed: usize) {
    let dice = &mut Dice::new(seed + 4);
    for (x, y, radius, height) in
        [(-3.0, -3.0, 21.0, 42.0), (-3.0, 12.0, 13.0, 21.0), (13.0, 0.0, 13.0, 25.0)]
    {
        let foot = vec3(x, y, -1.0) + dice.spot(3.0);
        let peak = foot + dice.spot(3.0) + Vec3::Z * height * dice.between(0.9, 1.05);
        m.cone(foot, peak, [radius, 1.2], Grain::Stone.of(rock)).rough(2.6, (5, 5, 13));
        let cap = [radius * 0.36 + 1.2, 1.4];
        m.cone(foot.lerp(peak, 0.66), peak + Vec3::Z, cap, Grain::Cloth.of(top))
            .rough(1.7, (4, 4, 9));
    }
}

fn reef(m: &mut Model, seed: usize) {
    let dice = &mut Dice::new(seed + 9);
    m.cast_no_shadow();
    for (x, y, radius) in
        [(-13.0, -9.0, 5.5), (9.0, -9.0, 4.0), (-7.0, 11.0, 4.5), (13.0, 11.0, 5.8)]
    {
        let foot = vec3(x, y, 0.0) + dice.spot(3.0);
        m.egg(foot, (radius + 2.2, radius + 2.2, 0.6), Grain::Glow.of(0xcdeef3));
        m.egg(foot, (radius, radius, radius * 1.5), Grain::Stone.of(0x8b7a66))
            .rough(1.6, (3, 3, 4));
    }
}

fn rubble(m: &mut Model) {
    let dice = &mut Dice::new(2);
    for _ in 0..16 {
        let (at, half) = (dice.spot(15.0), dice.jitter(Vec3::ONE) + 2.4);
        let turn = glam::Quat::from_scaled_axis(dice.direction());
        m.block(at - half, at + half, dice.pick(&[CONCRETE, STEEL, IRON])).turn(turn);
    }
}
