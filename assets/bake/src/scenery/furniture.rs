//! What stands in an inn. Things that back on to a wall are built along x, facing +y.

use glam::{Vec3, vec3};

use super::interior::candle;
use super::masonry::wall;
use super::props::barrel;
use super::trees::foliage;
use super::{ASHLAR, GOLD, IRON, TIMBER, both_ways, boxed, burning, divide, obstacles, variants};
use crate::model::Grain::{Cloth, Glow, Leaf, Metal, Plain, Stone, Wood};
use crate::model::{CELL, Material, Model, about_x, about_y};
use crate::noise::Dice;
use crate::tiled::Sheet;

const OAK: Material = Wood.of(0x8c5a30);
const LINEN: Material = Cloth.of(0xf0ead8);

pub fn sheets() -> Vec<Sheet> {
    let small = [
        variants("stool", 1, stool),
        variants("pot plant", 1, pot_plant),
        variants("sacks", 1, sacks),
        variants("round table", 2, round_table),
        variants("keg", 1, keg),
        (0..3)
            .map(|seed| boxed("counter", vec3(1.0, 0.6, 30.0), move |m| counter(m, seed)))
            .collect(),
        (0..3)
            .map(|seed| boxed("bottles", vec3(1.0, 1.0, 74.0), move |m| shelves(m, seed, bottle)))
            .collect(),
        both_ways("books", vec3(1.0, 1.0, 74.0), |m| shelves(m, 7, books)).into(),
    ];
    let large = [
        boxed("table", vec3(3.0, 1.0, 26.0), table),
        boxed("red bed", vec3(1.0, 2.0, 22.0), |m| bed(m, 0xa83030)),
        boxed("blue bed", vec3(1.0, 2.0, 22.0), |m| bed(m, 0x385c98)),
        burning("fireplace", vec3(1.0, 2.0, 96.0), vec3(21.0, 42.0, 10.0), 8.0, |m| {
            m.swapped(true, fireplace)
        }),
    ];
    vec![
        obstacles("tiles/furniture", small.into_iter().flatten()),
        obstacles("tiles/fittings", large),
    ]
}

fn stool(m: &mut Model, _: &mut Dice) {
    m.cone((0, 0, 13), (0, 0, 16), [8.0; 2], OAK.times(1.15));
    for (x, y) in [(7, 0), (-4, 6), (-4, -6)] {
        m.limb((x, y, 0), (x / 2, y / 2, 13), [1.2, 1.4], OAK.times(0.8));
    }
}

fn pot_plant(m: &mut Model, dice: &mut Dice) {
    m.cone((0, 0, 0), (0, 0, 14), [6.0, 9.0], Stone.of(0xb86440));
    m.ring((0, 0, 14), 8.6, 1.4, Stone.of(0xc87450));
    for z in [21.0, 26.0, 34.0] {
        let centre = dice.spot(5.0) + Vec3::Z * z;
        foliage(m, dice, centre, 8.5, Leaf.of(0x4c9038));
    }
}

fn sacks(m: &mut Model, dice: &mut Dice) {
    for (x, y) in [(-7, -6), (8, -4), (-2, 9)] {
        let cloth = Cloth.of(0xc8b084).varied(dice, 0.1);
        m.egg((x, y, 8), (8.5, 8.5, 12), cloth).rough(0.8, (3, 3, 7));
        m.cone((x, y, 18), (x, y, 24), [2.0, 4.0], cloth).rough(0.6, (2, 2, 4));
    }
}

fn keg(m: &mut Model, dice: &mut Dice) {
    for y in [-11, 7] {
        m.block((-12, y, 0), (12, y + 4, 9), TIMBER);
    }
    m.at((0, 16, 19), about_x(1.57), |m| m.scaled(Vec3::splat(1.3), |m| barrel(m, dice)));
    m.limb((0, 14, 15), (0, 20, 14), [1.2; 2], GOLD);
}

fn mug(m: &mut Model, base: Vec3) {
    m.cone(base, base + Vec3::Z * 6.0, [2.8, 2.5], Metal.of(0x9098a0));
    m.egg(base + Vec3::Z * 6.0, (2.4, 2.4, 1.2), LINEN);
    m.ring(base + vec3(3.0, 0.0, 3.0), 1.7, 0.5, IRON).turn(about_x(1.57));
}

fn meal(m: &mut Model, dice: &mut Dice, base: Vec3) {
    m.cone(base, base + Vec3::Z * 1.2, [5.0, 6.5], LINEN);
    let food = Stone.of(dice.pick(&[0xc88838, 0x9c4424, 0xe8c050]));
    m.egg(base + Vec3::Z * 2.0, (4.4, 3.0, 2.6), food);
    mug(m, base + vec3(10.0, 0.0, 0.0) + dice.spot(2.0));
}

fn round_table(m: &mut Model, dice: &mut Dice) {
    m.cone((0, 0, 0), (0, 0, 4), [10.0, 3.0], TIMBER);
    m.cone((0, 0, 0), (0, 0, 22), [3.0; 2], TIMBER);
    m.cone((0, 0, 22), (0, 0, 25), [19.0; 2], OAK);
    meal(m, dice, vec3(-3.0, 8.0, 25.0));
    candle(m, vec3(-2.0, -7.0, 25.0), 7.0);
}

fn table(m: &mut Model) {
    let dice = &mut Dice::new(2);
    for (a, b) in divide(2.0, 38.0, 4) {
        m.block((3, a, 22), (117, b, 25), OAK.varied(dice, 0.08)).bevel(0.6);
    }
    for (x, y) in [(10, 7), (110, 7), (10, 33), (110, 33)] {
        m.beam((x, y, 0), (x, y, 22), 4.5, TIMBER);
    }
    for (x, y) in [(16.0, 29.0), (38.0, 11.0), (72.0, 30.0), (96.0, 12.0)] {
        meal(m, dice, vec3(x, y, 25.0));
    }
    candle(m, vec3(58.0, 20.0, 25.0), 9.0);
}

fn counter(m: &mut Model, seed: usize) {
    let dice = &mut Dice::new(seed);
    for (a, b) in divide(0.0, CELL, 5) {
        m.block((a, 3, 0), (b, 21, 27), OAK.times(0.85).varied(dice, 0.1)).bevel(0.7);
    }
    m.block((0, 2, 0), (CELL, 22, 4), TIMBER);
    m.block((-0.3, 0, 27), (CELL + 0.3, 24, 30), OAK.times(1.2));
    match seed {
        0 => meal(m, dice, vec3(14.0, 12.0, 30.0)),
        1 => mug(m, vec3(24.0, 14.0, 30.0)),
        _ => bottle(m, dice, vec3(18.0, 9.0, 30.0)),
    }
}

fn shelves(m: &mut Model, seed: usize, item: fn(&mut Model, &mut Dice, Vec3)) {
    let dice = &mut Dice::new(seed);
    m.cast_no_shadow();
    m.block((1, 0, 0), (39, 6, 72), TIMBER);
    m.block((1, 0, 0), (39, 15, 18), OAK);
    for x in [0.5, 37.5] {
        m.block((x, 0, 0), (x + 2.0, 15, 72), OAK);
    }
    for z in [18.0, 36.0, 54.0] {
        m.block((1, 0, z), (39, 16, z + 2.0), OAK.times(1.1));
        divide(7.0, 39.5, 5).for_each(|(x, _)| item(m, dice, vec3(x, 12.5, z + 2.0)));
    }
    m.block((0, 0, 72), (CELL, 14, 74), OAK.times(1.1));
}

fn bottle(m: &mut Model, dice: &mut Dice, base: Vec3) {
    let glass = Metal.of(dice.pick(&[0x48a058, 0xb04838, 0xe0b050, 0x5888c8, 0xe8e0d0]));
    let shoulder = base + Vec3::Z * dice.between(4.0, 7.0);
    m.limb(base + Vec3::Z, shoulder, [2.4; 2], glass);
    m.limb(shoulder, shoulder + Vec3::Z * 5.0, [1.0; 2], glass);
}

fn books(m: &mut Model, dice: &mut Dice, base: Vec3) {
    for x in [-3.2, 0.0] {
        let cover = Cloth.of(dice.pick(&[0xb03830, 0x386898, 0x488048, 0xd0a858, 0x784828]));
        m.block(
            base + vec3(x, -6.0, 0.0),
            base + vec3(x + 3.0, 2.5, dice.between(9.0, 13.5)),
            cover,
        )
        .bevel(0.6)
        .turn(about_y(dice.spread(0.06)));
    }
}

fn bed(m: &mut Model, blanket: u32) {
    m.block((3, 3, 6), (37, 76, 12), OAK);
    for (y, height) in [(2, 36), (76, 22)] {
        m.block((3, y - 1, 8), (37, y + 1, height - 4), OAK.times(1.1));
        for x in [3, 37] {
            m.limb((x, y, 0), (x, y, height), [2.2; 2], OAK.times(0.85));
        }
    }
    m.block((4, 4, 10), (36, 74, 18), LINEN).bevel(3.0);
    m.egg((20, 13, 19), (12, 7, 3.6), LINEN);
    m.block((2, 26, 8), (38, 74, 20), Cloth.of(blanket)).bevel(4.0).rough(0.6, (7, 5, 7));
    m.block((2, 23, 9), (38, 31, 21), LINEN).bevel(3.5);
}

fn fireplace(m: &mut Model) {
    let dice = &mut Dice::new(9);
    let masonry = [
        [vec3(0.0, 0.0, 0.0), vec3(80.0, 38.0, 3.0)],
        [vec3(3.0, 0.0, 0.0), vec3(17.0, 24.0, 44.0)],
        [vec3(63.0, 0.0, 0.0), vec3(77.0, 24.0, 44.0)],
        [vec3(3.0, 0.0, 44.0), vec3(77.0, 24.0, 52.0)],
        [vec3(15.0, 0.0, 52.0), vec3(65.0, 15.0, 96.0)],
    ];
    m.cast_no_shadow();
    masonry.into_iter().for_each(|corners| wall(m, dice, corners, [13.0, 7.0], ASHLAR));
    m.block((17, 0, 3), (63, 5, 44), Glow.of(0x30180c));
    m.block((0, 0, 52), (80, 27, 56), OAK).bevel(0.8);
    m.egg((41, 18, 3), (18, 10, 2), Glow.of(0xe06818)).rough(1.0, (2, 2, 2));
    for (a, b) in [((27, 24, 5), (52, 15, 9)), ((54, 25, 5), (30, 14, 9))] {
        m.limb(a, b, [2.6; 2], Plain.of(0x482818));
    }
    candle(m, vec3(9.0, 20.0, 56.0), 8.0);
    candle(m, vec3(71.0, 20.0, 56.0), 6.0);
}
