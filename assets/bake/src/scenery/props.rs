//! Things that people leave about a village.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

use super::eaves::LINTEL;
use super::houses::{TILES, roof};
use super::masonry::{drum, rock, wall};
use super::{ASHLAR, IRON, PLANK, TIMBER, both_ways, boxed, burning, divide, obstacles, variants};
use crate::model::Grain::{Cloth, Glow, Leaf, Mossy, Plain, Wood};
use crate::model::{Model, about_x, about_y, about_z};
use crate::noise::Dice;
use crate::tiled::Sheet;

pub fn sheets() -> Vec<Sheet> {
    let small = [
        variants("barrel", 1, barrel),
        variants("crates", 1, crates),
        variants("hay", 1, hay),
        variants("logs", 1, logs),
        variants("stump", 1, stump),
        variants("lamp", 1, lamp),
        variants("scarecrow", 1, scarecrow),
        variants("gatepost", 1, gatepost),
        variants("signpost", 1, signpost),
        variants("menhir", 3, |m, dice| {
            rock(m, dice, (0, 0, 18), vec3(11.0, 9.0, 40.0), Mossy.of(0x9a9a9c))
        }),
        both_ways("fence", vec3(1.0, 0.15, 28.0), fence).into(),
        both_ways("bench", vec3(1.0, 0.5, 16.0), bench).into(),
        vec![burning("campfire", vec3(1.0, 1.0, 36.0), vec3(20.0, 20.0, 9.0), 8.5, |m| {
            m.moved((20, 20, 0), hearth)
        })],
    ];
    let large = [
        boxed("well", vec3(2.0, 2.0, 84.0), |m| m.moved((40, 40, 0), well)),
        boxed("stall", vec3(2.0, 1.0, 70.0), |m| stall(m, 0xc83830)),
        boxed("blue stall", vec3(2.0, 1.0, 70.0), |m| stall(m, 0x3868a8)),
        boxed("washing", vec3(2.0, 0.2, 48.0), washing),
        boxed("cart", vec3(2.0, 1.0, 44.0), cart),
        boxed("boat", vec3(2.0, 1.0, 12.0), boat),
    ];
    vec![obstacles("tiles/props", small.into_iter().flatten()), obstacles("tiles/market", large)]
}

pub fn barrel(m: &mut Model, dice: &mut Dice) {
    for (angle, _) in divide(0.0, TAU, 14) {
        let wood = PLANK.times(0.88).varied(dice, 0.14);
        m.at((0, 0, 0), about_z(angle), |m| {
            m.beam((7, 0, 0), (9, 0, 13), 4.2, wood).bevel(0.6);
            m.beam((9, 0, 12), (7, 0, 25), 4.2, wood).bevel(0.6);
        });
    }
    m.cone((0, 0, 1), (0, 0, 23.5), [7.0; 2], PLANK);
    for z in [6, 19] {
        m.ring((0, 0, z), 9.8, 0.95, IRON);
    }
}

pub fn crates(m: &mut Model, dice: &mut Dice) {
    for (place, half) in
        [(vec3(-5.0, -4.0, 0.0), 11.0), (vec3(-5.0, -4.0, 22.0), 7.5), (vec3(12.0, 11.0, 0.0), 6.0)]
    {
        m.at(place, about_z(dice.spread(0.35)), |m| {
            for (a, b) in divide(-half, half, 4) {
                m.block((a, -half, 0), (b, half, half * 2.0), PLANK.varied(dice, 0.12)).bevel(0.6);
            }
            for side in 0..4 {
                m.at((0, 0, 0), about_z(side as f32 * TAU / 4.0), |m| {
                    let [a, b, c] = [(-half, 1.0), (half, 1.0), (half, half * 2.0 - 0.6)]
                        .map(|(y, z)| vec3(half - 0.4, y, z));
                    for (from, to) in [(a, b), (b, c), (a, c), (c, c.with_y(-half))] {
                        m.beam(from, to, 2.2, PLANK.times(0.78));
                    }
                });
            }
        });
    }
}

fn hay(m: &mut Model, dice: &mut Dice) {
    let (straw, radii) = (Leaf.of(0xd0ac54), vec3(18.0, 18.0, 32.0));
    m.egg((0, 0, 0), radii, straw.times(0.75));
    for _ in 0..900 {
        let out = dice.direction();
        let from = out.with_z(out.z.abs()) * radii;
        let to = from + (out.with_z(0.0) * 3.5 + dice.direction() * 2.0)
            - Vec3::Z * 5.0 * (1.1 - out.z.abs());
        m.limb(from, to, [0.6, 0.4], straw.varied(dice, 0.16));
    }
}

fn logs(m: &mut Model, dice: &mut Dice) {
    for (x, z) in
        [(-12, 4), (-4, 4), (4, 4), (12, 4), (-8, 11), (0, 11), (8, 11), (-4, 18), (4, 18)]
    {
        let end = 14.0 + dice.spread(2.0);
        m.cone((x, -14, z), (x, end, z), [4.2; 2], TIMBER.times(1.2).varied(dice, 0.15));
        m.cone((x, 0, z), (x, end + 0.3, z), [3.2; 2], Cloth.of(0xd4b078));
    }
}

fn stump(m: &mut Model, dice: &mut Dice) {
    m.cone((0, 0, 0), (0, 0, 11), [9.5, 7.5], TIMBER.times(1.2)).rough(0.8, (2, 2, 12));
    m.cone((0, 0, 8), (0, 0, 11.8), [6.2; 2], Cloth.of(0xc8a470));
    for _ in 0..6 {
        m.limb((0, 0, 5), (dice.heading() * 14.0).extend(0.0), [4.0, 1.5], TIMBER.times(1.1));
    }
}

fn lamp(m: &mut Model, _: &mut Dice) {
    m.cone((0, 0, 0), (0, 0, 7), [5.5, 4.0], ASHLAR);
    m.limb((0, 0, 0), (0, 0, 54), [1.8, 1.2], IRON);
    m.cone((0, 0, 54), (0, 0, 64), [3.0, 4.6], Glow.of(0xffd880));
    m.cone((0, 0, 64), (0, 0, 70), [6.0, 0.6], IRON);
    for (x, y) in [(1.0, 0.3), (0.3, 1.0), (-1.0, 0.0), (0.0, -1.0)] {
        m.limb((x * 3.0, y * 3.0, 54), (x * 4.6, y * 4.6, 64), [0.5; 2], IRON);
    }
}

fn signpost(m: &mut Model, _: &mut Dice) {
    m.beam((0, 0, 0), (0, 0, 46), 3.6, TIMBER.times(1.3));
    m.block((-12, 2, 35), (15, 3.5, 43), PLANK.times(1.15))
        .cut((1, 0, 1), 9.5)
        .cut((1, 0, -1), 9.5);
    m.block((2, -16, 24), (3.5, 10, 32), PLANK.times(1.15))
        .cut((0, -1, 1), 9.0)
        .cut((0, -1, -1), 9.0);
    m.block((-8, 3, 38.4), (8, 3.7, 39.6), TIMBER).rough(0.5, (1, 1, 1));
}

fn scarecrow(m: &mut Model, _: &mut Dice) {
    let (coat, straw) = (Cloth.of(0x587098), Wood.of(0xdcbc68));
    m.limb((0, 0, 0), (0, 0, 44), [1.3; 2], TIMBER);
    m.limb((-17, 5, 37), (17, -5, 39), [1.5; 2], straw);
    m.limb((-12, 3.5, 37), (12, -3.5, 38.5), [2.8; 2], coat);
    m.cone((0, 0, 18), (0, 0, 39), [6.5, 4.5], coat).rough(0.9, (2, 2, 8));
    m.ball((0, 0, 45), 4.6, Cloth.of(0xe47c20));
    m.cone((-1, -1, 49), (-1.5, -1.5, 51), [8.0, 3.5], straw);
    m.egg((-1.5, -1.5, 51), (4, 4, 3.5), straw);
}

fn gatepost(m: &mut Model, dice: &mut Dice) {
    wall(m, dice, [vec3(-10.0, -10.0, 0.0), vec3(10.0, 10.0, 26.0)], [12.0, 6.5], ASHLAR);
    m.beam((0, 0, 26), (0, 0, LINTEL), 9.0, TIMBER.times(1.35)).bevel(1.0);
    for y in [-16, 16] {
        m.beam((0, 0, LINTEL - 20.0), (0, y, LINTEL), 4.0, TIMBER.times(1.3));
    }
}

fn washing(m: &mut Model) {
    for x in [2, 78] {
        m.beam((x, 4, 0), (x, 4, 47), 2.6, TIMBER.times(1.4));
    }
    m.limb((2, 4, 44), (78, 4, 44), [0.5; 2], Plain.of(0xd8c8a0));
    for (from, to, hem, colour) in
        [(8, 32, 16, 0xf4f0e4), (36, 47, 28, 0xc84838), (51, 72, 21, 0x88b0d8)]
    {
        m.block((from, 3, hem), (to, 5.5, 45), Leaf.of(colour)).rough(1.0, (4, 9, 24));
    }
}

pub fn fence(m: &mut Model) {
    let (wood, mut dice) = (Wood.of(0x94744c), Dice::new(2));
    for x in [2, 38] {
        m.beam((x, 3, 0), (x, 3, 27), 4.0, wood.times(0.85)).bevel(1.0);
    }
    for z in [10.0, 20.0] {
        m.beam(
            (0, 4.5, z + dice.spread(1.0)),
            (40, 4.5, z + dice.spread(1.0)),
            3.0,
            wood.varied(&mut dice, 0.1),
        )
        .bevel(0.8);
    }
}

pub fn bench(m: &mut Model) {
    for (a, b) in divide(3.0, 17.0, 2) {
        m.block((1, a, 12), (39, b, 15), PLANK).bevel(0.8);
    }
    for x in [5, 32] {
        m.block((x, 4, 0), (x + 3, 16, 12), TIMBER);
    }
}

fn hearth(m: &mut Model) {
    let mut dice = Dice::new(1);
    m.egg((0, 0, 0), (12, 12, 1.5), Cloth.of(0x302824));
    for (angle, _) in divide(0.0, TAU, 10) {
        let out = glam::Vec2::from_angle(angle).extend(0.0);
        rock(m, &mut dice, out * 14.0 + Vec3::Z, Vec3::splat(4.4), ASHLAR);
        m.limb(out * 8.0, (0, 0, 8), [1.5, 1.2], TIMBER.times(0.7));
    }
}

fn well(m: &mut Model) {
    let mut dice = Dice::new(4);
    drum(m, &mut dice, 24.0, [0.0, 21.0], ASHLAR);
    m.cone((0, 0, 0), (0, 0, 8), [21.0; 2], Plain.of(0x1c4058));
    for x in [-22, 22] {
        m.beam((x, 0, 18), (x, 0, 76), 4.0, TIMBER.times(1.2));
    }
    m.cone((-27, 0, 46), (27, 0, 46), [2.4; 2], PLANK);
    m.limb((0, 2, 46), (0, 2, 32), [0.6; 2], Plain.of(0xc8b488));
    m.cone((0, 2, 25), (0, 2, 33), [3.4, 4.4], PLANK);
    m.moved((-28, 0, 80), |m| roof(m, &mut dice, 56.0, 22.0, TILES));
    m.moved((25, 24, 0), |m| m.scaled(Vec3::splat(0.5), |m| barrel(m, &mut dice)));
}

fn stall(m: &mut Model, stripe: u32) {
    let mut dice = Dice::new(stripe as usize);
    for (x, y, z) in [(4, 3, 68), (76, 3, 68), (4, 36, 57), (76, 36, 57)] {
        m.beam((x, y, 0), (x, y, z), 3.0, TIMBER.times(1.3));
    }
    for (i, (a, b)) in divide(0.0, 80.0, 9).enumerate() {
        let cloth = Cloth.of(if i % 2 == 0 { stripe } else { 0xeee4cc });
        m.at((0, 0, 70), about_x(-0.3), |m| _ = m.block((a, 0, 0), (b, 41, 1), cloth));
        m.egg(((a + b) / 2.0, 39.4, 57), (4.6, 0.7, 5.0), cloth).cut((0, 0, 1), 1.0);
        m.block((a * 0.9 + 4.0, 14, 0), (b * 0.9 + 4.0, 38, 20), PLANK.varied(&mut dice, 0.12))
            .bevel(0.7);
    }
    for (x, fruit) in [(17.0, 0xd83828), (40.0, 0x90c040), (63.0, 0xf0a428)] {
        m.block((x - 10.0, 19, 20), (x + 10.0, 37, 23), TIMBER);
        for _ in 0..22 {
            let place = vec3(x, 28.0, 24.5) + dice.jitter(vec3(7.5, 6.5, 1.5));
            m.ball(place, 2.4, Leaf.of(fruit).varied(&mut dice, 0.12));
        }
    }
}

fn cart(m: &mut Model) {
    let mut dice = Dice::new(6);
    m.block((4, 6, 14), (54, 34, 17), PLANK);
    for y in [5.0, 35.0] {
        for (a, b) in divide(17.0, 29.0, 2) {
            m.block((4, y - 1.0, a), (54, y + 1.0, b), PLANK.varied(&mut dice, 0.12)).bevel(0.7);
        }
        m.beam((50, y, 15), (79, y * 0.7 + 6.0, 2), 2.4, TIMBER.times(1.3));
        m.at((26, y * 1.2 - 4.0, 13), about_x(TAU / 4.0), |m| {
            m.ring((0, 0, 0), 11.6, 1.6, TIMBER);
            for (angle, _) in divide(0.0, TAU, 8) {
                m.limb(Vec3::ZERO, about_z(angle) * Vec3::X * 11.0, [1.1, 0.8], TIMBER.times(1.3));
            }
        });
    }
    for (x, y, z) in [(14, 14, 24), (15, 27, 24), (33, 14, 24), (40, 26, 24), (22, 20, 33)] {
        m.egg((x, y, z), (11, 7, 6.5), Cloth.of(0xc8b488).varied(&mut dice, 0.08))
            .rough(0.8, (4, 4, 4))
            .turn(about_y(dice.spread(0.3)));
    }
}

fn boat(m: &mut Model) {
    let side = |t: f32, flare: f32, z: f32| {
        vec3(40.0 + t * (30.0 + z), 20.0 + flare * (1.0 - t * t), z + 3.0 * t * t)
    };
    m.egg((40, 20, 0), (31, 11, 2), TIMBER.times(1.3));
    for (a, b) in divide(-1.0, 1.0, 10) {
        for (flare, z, wood) in
            [(10.5, 1.0, PLANK), (12.5, 4.0, PLANK), (14.0, 7.0, Wood.of(0xa84430))]
        {
            m.beam(side(a, flare, z), side(b, flare, z), 3.0, wood);
            m.beam(side(a, -flare, z), side(b, -flare, z), 3.0, wood);
        }
    }
    for x in [26, 48] {
        m.block((x, 8, 5), (x + 6, 32, 7), PLANK.times(1.15));
    }
}
