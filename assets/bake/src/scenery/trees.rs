//! Trees, leaf by leaf.

use glam::{Quat, Vec3, vec3};

use super::{obstacles, variants};
use crate::model::Grain::{Leaf, Stone, Wood};
use crate::model::{Material, Model};
use crate::noise::Dice;
use crate::tiled::Sheet;

const BARK: Material = Wood.of(0x64492f);

pub fn sheets() -> Vec<Sheet> {
    let trees = [
        variants("oak", 3, |m, dice| {
            broadleaf(m, dice, vec3(42.0, 42.0, 40.0), BARK, Leaf.of(0x5c8c2c))
        }),
        variants("maple", 1, |m, dice| {
            broadleaf(m, dice, vec3(36.0, 36.0, 38.0), BARK, Leaf.of(0xd0782a))
        }),
        variants("cherry", 1, |m, dice| {
            broadleaf(m, dice, vec3(34.0, 34.0, 27.0), BARK, Leaf.of(0xf0b8bc))
        }),
        variants("birch", 2, |m, dice| {
            broadleaf(m, dice, vec3(23.0, 23.0, 42.0), Stone.of(0xdcd8c8), Leaf.of(0x94b040))
        }),
        variants("pine", 3, pine),
        variants("dead tree", 1, dead),
    ];
    vec![obstacles("tiles/trees", trees.into_iter().flatten())]
}

/// A rounded bunch of leaves, lighter towards the top.
pub fn foliage(m: &mut Model, dice: &mut Dice, centre: Vec3, radius: f32, leaf: Material) {
    m.egg(centre, vec3(0.62, 0.62, 0.45) * radius, leaf.times(0.55));
    for _ in 0..(radius * radius * 1.05) as usize {
        let out = dice.direction();
        let place = centre + out * vec3(1.0, 1.0, 0.75) * radius * dice.between(0.6, 1.08);
        let facing = (out + dice.direction() * 0.7 + Vec3::Z * 0.5).normalize();
        let colour = leaf.varied(dice, 0.14).towards(0xe0e470, 0.16 * out.z.max(0.0));
        m.egg(place, (2.7, 1.7, 0.6), colour).turn(Quat::from_rotation_arc(Vec3::Z, facing));
    }
}

fn trunk(m: &mut Model, dice: &mut Dice, top: Vec3, radius: f32, bark: Material) {
    let knee = top * 0.5 + dice.spot(2.5);
    m.limb(Vec3::ZERO, knee, [radius, radius * 0.8], bark).rough(0.6, (2, 2, 9));
    m.limb(knee, top, [radius * 0.8, radius * 0.55], bark).rough(0.5, (2, 2, 9));
    for _ in 0..6 {
        let toe = (dice.heading() * radius * 2.1).extend(-0.5);
        m.limb((0, 0, radius * 1.4), toe, [radius * 0.6, radius * 0.25], bark);
    }
}

fn broadleaf(m: &mut Model, dice: &mut Dice, crown: Vec3, bark: Material, leaf: Material) {
    let crown = crown * dice.between(0.9, 1.05);
    let heart = dice.spot(4.0) + Vec3::Z * (50.0 + crown.z);
    trunk(m, dice, heart, crown.x * 0.14, bark);
    for bunch in 0..(crown.x * crown.z / 42.0) as usize {
        let out = dice.direction();
        let centre = heart + out.with_z(out.z * 0.85 + 0.1) * crown * dice.between(0.65, 1.0);
        if bunch % 2 == 0 {
            m.limb(heart * dice.between(0.4, 0.7), centre, [crown.x * 0.06, 0.8], bark);
        }
        let (radius, leaf) =
            (dice.between(0.8, 1.2) * (5.0 + crown.x * 0.2), leaf.varied(dice, 0.1));
        foliage(m, dice, centre, radius, leaf);
    }
}

fn pine(m: &mut Model, dice: &mut Dice) {
    let height = dice.between(125.0, 165.0);
    let needles = Leaf.of(0x38683c).varied(dice, 0.1);
    trunk(m, dice, Vec3::Z * height * 0.9, 4.2, BARK);
    m.cone((0, 0, 34), (0, 0, height), [13.0, 0.5], needles.times(0.6));
    for bough in 0..130 {
        let rise = (bough / 10) as f32 / 12.6;
        let root = Vec3::Z * (34.0 + (height - 36.0) * rise + dice.spread(2.5));
        let reach = (37.0 * (1.0 - rise) + 3.0) * dice.between(0.75, 1.1);
        let out = glam::Vec2::from_angle(bough as f32 * 2.4).extend(0.0);
        for _ in 0..(reach * 1.6) as usize {
            let along = dice.between(0.08, 1.0).sqrt();
            let base = root + (out - Vec3::Z * (0.55 - 0.2 * along)) * reach * along;
            let sprig = (out * 0.7 + dice.direction() * vec3(1.0, 1.0, 0.35)).normalize() * 6.0;
            let colour = needles.varied(dice, 0.12).towards(0x8cb050, 0.45 * along.powi(3));
            m.limb(base, base + sprig, [1.2, 0.4], colour);
        }
    }
}

fn dead(m: &mut Model, dice: &mut Dice) {
    let (fork, bark) = (vec3(2.0, 0.0, 40.0), BARK.towards(0x847c70, 0.5));
    trunk(m, dice, fork, 5.5, bark);
    branch(m, dice, fork, Vec3::Z, 3.2, bark);
}

fn branch(m: &mut Model, dice: &mut Dice, from: Vec3, heading: Vec3, radius: f32, bark: Material) {
    for _ in 0..if radius > 3.0 { 4 } else { 2 } {
        let heading = (heading + dice.direction() * 0.75 + Vec3::Z * 0.15).normalize();
        let to = from + heading * (8.0 + radius * 5.0);
        m.limb(from, to, [radius, radius * 0.64], bark);
        if radius > 0.9 {
            branch(m, dice, to, heading, radius * 0.64, bark);
        }
    }
}
