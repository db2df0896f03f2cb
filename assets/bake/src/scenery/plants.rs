//! Small growing things, and stones lying on the ground.

use glam::{Vec3, vec3};

use super::masonry::rock;
use super::trees::foliage;
use super::{ASHLAR, divide, obstacles, variants};
use crate::model::Grain::{Cloth, Leaf, Mossy, Plain, Stone};
use crate::model::{Material, Model, about_y, about_z};
use crate::noise::Dice;
use crate::tiled::Sheet;

const BLADE: Material = Leaf.of(0x709838);

pub fn sheets() -> Vec<Sheet> {
    let flat = [
        variants("tuft", 4, |m, dice| (0..3).for_each(|_| tuft(m, dice, 16, 9.0, BLADE))),
        variants("flowers", 5, flowers),
        variants("pebbles", 3, |m, dice| pebbles(m, dice, ASHLAR)),
        variants("mushrooms", 1, mushrooms),
        variants("lilies", 3, lilies),
        variants("cobbles", 6, |m, dice| cobbles(m, dice, 0.97)),
        variants("loose cobbles", 5, |m, dice| cobbles(m, dice, 0.42)),
    ];
    let passable = [
        variants("fern", 2, fern),
        variants("reeds", 3, reeds),
        variants("wheat", 3, wheat),
        variants("long grass", 2, |m, dice| (0..4).for_each(|_| tuft(m, dice, 24, 17.0, BLADE))),
    ];
    let solid = [
        variants("bush", 4, bush),
        variants("rock", 4, boulders),
        variants("cabbages", 2, |m, dice| crop(m, dice, cabbage)),
        variants("pumpkins", 2, |m, dice| crop(m, dice, pumpkin)),
    ];
    vec![
        Sheet::tiles("tiles/details", flat.into_iter().flatten()).with("level", "ground"),
        Sheet::tiles("tiles/plants", passable.into_iter().flatten())
            .with("level", "sprite")
            .with("blocked", false),
        obstacles("tiles/shrubs", solid.into_iter().flatten()),
    ]
}

/// A stalk that arches over. Returns its tip.
fn stalk(m: &mut Model, root: Vec3, lean: Vec3, height: f32, material: Material) -> Vec3 {
    let (middle, tip) =
        (root + lean * 0.3 + Vec3::Z * height * 0.6, root + lean + Vec3::Z * height);
    m.limb(root, middle, [0.6, 0.55], material.times(0.85));
    m.limb(middle, tip, [0.55, 0.25], material.times(1.1));
    tip
}

pub fn tuft(m: &mut Model, dice: &mut Dice, blades: usize, height: f32, material: Material) {
    let centre = dice.spot(14.0);
    for _ in 0..blades {
        let lean = dice.spot(height * 0.7);
        stalk(
            m,
            centre + lean * 0.5,
            lean,
            height * dice.between(0.5, 1.1),
            material.varied(dice, 0.2),
        );
    }
}

fn flowers(m: &mut Model, dice: &mut Dice) {
    let petals = Leaf.of(dice.pick(&[0xfaf8ee, 0xffd43c, 0xe84838, 0x8c98f8]));
    for _ in 0..13 {
        let (root, lean, height) = (dice.spot(19.0), dice.spot(2.0), dice.between(4.0, 9.0));
        let tip = stalk(m, root, lean, height, BLADE);
        m.egg(tip, (1.8, 1.8, 0.9), petals.varied(dice, 0.08));
        m.ball(tip + Vec3::Z * 0.6, 0.6, Plain.of(0xf0c030));
    }
}

pub fn pebbles(m: &mut Model, dice: &mut Dice, material: Material) {
    for _ in 0..5 {
        let (place, size) = (dice.spot(17.0), dice.between(1.5, 4.5));
        rock(m, dice, place, vec3(1.2, 1.0, 0.8) * size, material);
    }
}

fn mushrooms(m: &mut Model, dice: &mut Dice) {
    for _ in 0..4 {
        let (root, size) = (dice.spot(11.0), dice.between(2.0, 3.6));
        let top = root + Vec3::Z * size * 1.5;
        m.limb(root, top, [1.0, 0.8], Plain.of(0xf0e8d4));
        m.egg(top, vec3(1.0, 1.0, 0.65) * size, Stone.of(0xcc4028)).cut((0, 0, -1), 0.0);
    }
}

fn lilies(m: &mut Model, dice: &mut Dice) {
    m.cast_no_shadow();
    for pad in 0..6 {
        let (place, radius) =
            (dice.spot(20.0) + Vec3::Z * 0.2 * pad as f32, dice.between(3.0, 5.5));
        m.cone(place, place + Vec3::Z, [radius; 2], Cloth.of(0x588c40).varied(dice, 0.15));
        if pad == 5 {
            m.ball(place + Vec3::Z * 2.0, 2.0, Leaf.of(0xffdce0)).rough(0.7, (1, 1, 1));
        }
    }
}

fn cobbles(m: &mut Model, dice: &mut Dice, share: f32) {
    for (row, (y0, y1)) in divide(-20.0, 20.0, 4).enumerate() {
        for (x0, x1) in divide(-20.0, 20.0, 3 + row % 2) {
            if dice.chance(share) {
                let (gap, height) = (dice.between(0.4, 1.0), dice.between(0.9, 1.6));
                m.block(
                    (x0 + gap, y0 + gap, -4),
                    (x1 - gap, y1 - gap, height),
                    Stone.of(0x8e8778).varied(dice, 0.12),
                )
                .bevel(2.6)
                .rough(0.35, (4, 4, 4))
                .turn(about_z(dice.spread(0.35 - 0.25 * share)));
            }
        }
    }
}

fn fern(m: &mut Model, dice: &mut Dice) {
    for frond in 0..13 {
        let (length, green) = (dice.between(13.0, 21.0), Leaf.of(0x54963c).varied(dice, 0.15));
        let rise = dice.between(0.8, 1.9);
        m.at((0, 0, 0), about_z(frond as f32 * 2.4), |m| {
            for (_, t) in divide(0.1, 1.0, 8) {
                let place = vec3(t, 0.0, rise * t * (1.0 - 0.62 * t)) * length;
                m.egg(place, (1.1, 4.6 * (1.12 - t), 0.6), green);
            }
        });
    }
}

fn reeds(m: &mut Model, dice: &mut Dice) {
    for reed in 0..30 {
        let (root, height) = (dice.spot(12.0), dice.between(13.0, 30.0));
        let tip = stalk(m, root, root * 0.4 + dice.spot(3.0), height, BLADE.varied(dice, 0.2));
        if reed % 5 == 0 {
            m.limb(tip, tip + Vec3::Z * 4.0, [1.1, 1.1], Plain.of(0x6a4020));
        }
    }
}

fn wheat(m: &mut Model, dice: &mut Dice) {
    for _ in 0..120 {
        let (root, straw) =
            (dice.jitter(vec3(20.0, 15.0, 0.0)), Leaf.of(0xd8b458).varied(dice, 0.12));
        let lean = dice.spot(3.0) + Vec3::X * 2.0;
        let tip = stalk(m, root, lean, dice.between(15.0, 21.0), straw);
        m.limb(tip, tip + lean * 0.4 + Vec3::Z * 3.0, [1.1, 0.7], straw.times(1.15));
    }
}

fn bush(m: &mut Model, dice: &mut Dice) {
    let leaf = Leaf.of(0x4c8030).varied(dice, 0.18);
    for _ in 0..7 {
        let centre = dice.spot(12.0) + Vec3::Z * dice.between(7.0, 18.0);
        foliage(m, dice, centre, 10.0, leaf);
    }
}

fn boulders(m: &mut Model, dice: &mut Dice) {
    let (stone, radii) =
        (Mossy.of(0x96918a), vec3(15.0, 14.0, 15.0) + dice.jitter(Vec3::splat(4.0)));
    rock(m, dice, (0, 0, 6), radii, stone);
    for _ in 0..3 {
        let place = (dice.heading() * 15.0).extend(2.0);
        rock(m, dice, place, Vec3::splat(6.0), stone);
    }
    tuft(m, dice, 20, 11.0, BLADE);
}

fn crop(m: &mut Model, dice: &mut Dice, plant: fn(&mut Model, &mut Dice)) {
    m.limb((-20, 0, -7), (20, 0, -7), [11.0; 2], Stone.of(0x5e432c)).rough(0.8, (2, 2, 2));
    for x in [-10, 10] {
        m.at((x, dice.spread(2.0), 4), about_z(dice.spread(3.0)), |m| plant(m, dice));
    }
}

fn rosette(m: &mut Model, dice: &mut Dice, count: usize, leaf: Material) {
    for i in 0..count {
        m.at((0, 0, 1), about_z(i as f32 * 2.4) * about_y(-dice.between(0.1, 0.7)), |m| {
            m.egg((5.5, 0, 0), (4.2, 3.3, 0.8), leaf.varied(dice, 0.15));
        });
    }
}

fn cabbage(m: &mut Model, dice: &mut Dice) {
    rosette(m, dice, 9, Leaf.of(0x4c9058));
    m.ball((0, 0, 4), 4.0, Cloth.of(0xa0cc80));
}

fn pumpkin(m: &mut Model, dice: &mut Dice) {
    rosette(m, dice, 4, Leaf.of(0x4c7c30));
    let size = dice.between(3.4, 4.8);
    for lobe in 0..8 {
        let out = glam::Vec2::from_angle(lobe as f32 * 0.785) * size * 0.65;
        m.egg(out.extend(size), vec3(0.75, 0.75, 1.05) * size, Cloth.of(0xe47c20));
    }
    m.limb((0, 0, size), (1, 0, size * 2.4), [1.0, 0.7], BLADE.times(0.7));
}
