//! The costumes.

use super::pose::Pose;
use super::rig::{Figure, Limbs};
use crate::model::Grain::{Cloth, Glow, Metal, Plain, Stone, Team, Wood};
use crate::model::{Material, Model, about_x, about_y};

const SKIN: Material = Plain.of(0xf0b890);
const LEATHER: Material = Cloth.of(0x6a4428);
const GOLD: Material = Metal.of(0xe8b840);
const STEEL: Material = Metal.of(0xb4bcc6);
const DARK: Material = Plain.of(0x1c1410);
const HAFT: Material = Wood.of(0x7c5430);
const ROBE: Material = Cloth.of(0x3460cc);
const CLOAK: Material = Cloth.of(0xb02c2c);
const BEARD: Material = Cloth.of(0xf4f2ec);
const LINEN: Material = Cloth.of(0xe6dcc0);
const GREEN: Material = Cloth.of(0x8cb040);
const BONE: Material = Cloth.of(0xeae2c8);
const HIDE: Material = Stone.of(0xbc9068);

/// Builds something on both sides of the body.
fn pair(mut build: impl FnMut(f32)) {
    build(1.0);
    build(-1.0);
}

fn human_face(m: &mut Model) {
    m.limb((0, 0, -1), (0.4, 0, 3), [1.8, 1.8], SKIN);
    m.egg((0.6, 0, 5), (4.0, 3.7, 4.4), SKIN);
    m.egg((4.6, 0, 4.6), (1.1, 0.8, 1.1), SKIN.towards(0xe08868, 0.4));
    pair(|side| _ = m.ball((3.9, 1.6 * side, 5.8), 0.7, DARK));
}

/// Cloth from the hips down, which follows the legs a little.
fn skirt(m: &mut Model, pose: &Pose, length: f32, radii: [f32; 2], cloth: Material) {
    let stride = (pose.legs[0].swing - pose.legs[1].swing).abs();
    m.scaled((0.88 + 0.26 * stride - 0.4 * pose.fall, 1, 1), |m| {
        m.cone((0, 0, 2), (0, 0, -length), radii, cloth).rough(0.7, (2.2, 2.2, 30));
    });
}

pub const MAGE: Figure = Figure {
    scale: 1.0,
    stoop: 0.0,
    back: 15.0,
    arms: Limbs { length: 15.0, apart: 6.2, radii: [2.5, 2.3, 2.7], materials: [ROBE, ROBE, SKIN] },
    legs: Limbs {
        length: 23.0,
        apart: 2.6,
        radii: [2.4, 2.1, 1.8],
        materials: [ROBE, LEATHER, LEATHER],
    },
    hips: |m, pose| {
        skirt(m, pose, 16.6, [4.7, 8.0], GOLD);
        skirt(m, pose, 17.0, [4.0, 6.8], ROBE.times(0.5));
        skirt(m, pose, 15.0, [5.2, 8.3], ROBE);
        m.at((-2.0 - pose.fall, 0, 14), about_y(0.13 + pose.lean * 1.3 + pose.fall * 0.05), |m| {
            m.scaled((0.62, 1, 1), |m| {
                let cloak = m.cone((0, 0, 0), (0, 0, -30), [6.0, 10.0], CLOAK);
                cloak.rough(0.9, (2.5, 2.5, 40)).cut((-1, 0, 0), 20.0);
            });
        });
    },
    torso: |m| {
        m.egg((0.6, 0, 8), (4.6, 5.8, 8.5), ROBE);
        m.egg((-0.4, 0, 14), (4.6, 8.0, 3.0), CLOAK);
        m.ring((0.3, 0, 2), 4.5, 1.1, LEATHER);
        m.ball((5.4, 0, 2), 1.3, GOLD);
        m.egg((2, -5.4, -1), (2.0, 1.5, 2.4), LEATHER);
    },
    head: |m| {
        human_face(m);
        m.egg((-1.2, 0, 4), (3.6, 4.2, 4.6), BEARD);
        m.limb((3.2, 0, 1.4), (5.6, 0, -5), [2.6, 0.8], BEARD);
        m.at((0, 0, 8.3), about_y(-0.24), |m| {
            let felt = ROBE.times(0.9);
            m.egg((0, 0, 0), (7.6, 7.6, 0.9), felt);
            m.cone((0, 0, 0), (-0.5, 0, 8), [4.3, 2.0], felt);
            m.limb((-0.5, 0, 7.6), (-3.2, 0, 12), [2.0, 0.5], felt);
            m.ring((0, 0, 1.4), 3.7, 0.9, GOLD);
        });
    },
    held: [
        |m, pose| {
            m.limb((0, 0, -24.0 + 10.0 * pose.fall), (0, 0, 20), [0.8, 1.1], HAFT);
            m.ring((0, 0, 23), 3.0, 0.8, GOLD).turn(about_x(1.57));
            m.ball(
                (0, 0, 23),
                2.2 + 2.0 * pose.power,
                Glow.of(0x7ce8ff).towards(0xfff0c0, pose.power),
            );
        },
        |_, _| {},
    ],
};

pub const VILLAGER: Figure = Figure {
    scale: 1.0,
    stoop: 0.02,
    back: 14.5,
    arms: Limbs {
        length: 15.0,
        apart: 6.2,
        radii: [2.4, 1.9, 1.4],
        materials: [LINEN, SKIN, SKIN],
    },
    legs: Limbs {
        length: 22.0,
        apart: 2.8,
        radii: [3.0, 2.3, 1.8],
        materials: [Cloth.of(0x7c6a4c), Cloth.of(0x7c6a4c), LEATHER],
    },
    hips: |m, pose| skirt(m, pose, 6.0, [5.2, 6.8], Team.of(0xc8c8c8)),
    torso: |m| {
        m.egg((0.3, 0, 7.5), (4.8, 5.9, 8.5), Team.of(0xd0d0d0));
        m.egg((0, 0, 13.5), (3.2, 6.0, 2.2), Team.of(0xd0d0d0));
        m.ring((0.2, 0, 2), 4.7, 1.1, LEATHER);
        m.ball((5.5, 0, 2), 1.1, STEEL);
    },
    head: |m| {
        human_face(m);
        m.egg((-1, 0, 5.4), (3.7, 4.1, 3.9), Cloth.of(0x70401c));
        m.egg((4.1, 0, 3.2), (0.9, 2.2, 0.7), Cloth.of(0x70401c));
        m.at((0, 0, 8.4), about_y(-0.26), |m| {
            m.cone((0, 0, -0.4), (0, 0, 1.2), [7.4, 3.5], Stone.of(0xdcbc68));
            m.egg((0, 0, 1), (3.9, 3.9, 3.3), Stone.of(0xdcbc68));
            m.ring((0, 0, 1.4), 3.6, 0.6, LEATHER);
        });
    },
    held: [
        |m, _| {
            m.limb((0, 0, -22), (0, 0, 18), [0.7, 0.7], HAFT);
            m.limb((0, -2.6, 18), (0, 2.6, 18), [0.6, 0.6], STEEL);
            for y in [-2.6, 0.0, 2.6] {
                m.limb((0, y, 18), (0.6, y, 25), [0.6, 0.3], STEEL);
            }
        },
        |_, _| {},
    ],
};

pub const GOBLIN: Figure = Figure {
    scale: 1.0,
    stoop: 0.35,
    back: 11.5,
    arms: Limbs {
        length: 14.0,
        apart: 5.4,
        radii: [2.0, 1.4, 1.4],
        materials: [GREEN, GREEN, GREEN],
    },
    legs: Limbs {
        length: 14.0,
        apart: 2.8,
        radii: [2.3, 1.6, 1.5],
        materials: [GREEN, GREEN, GREEN],
    },
    hips: |m, pose| skirt(m, pose, 4.5, [4.3, 5.6], CLOAK.times(0.85)),
    torso: |m| {
        m.egg((0.4, 0, 5.5), (4.4, 5.0, 7.0), LEATHER);
        m.ring((0.2, 0, 1.6), 4.0, 0.9, DARK);
        m.egg((0, -5, 11.6), (3.0, 3.0, 1.9), STEEL.times(0.7));
    },
    head: |m| {
        m.egg((2, 0, 3.6), (4.8, 4.7, 4.4), GREEN);
        m.limb((6, 0, 3.6), (9, 0, 2.4), [1.3, 0.6], GREEN);
        m.egg((5.2, 0, 1.1), (1.4, 2.7, 0.7), DARK);
        m.egg((0.6, 0, 7.4), (3.8, 1.1, 2.2), Cloth.of(0x802818));
        pair(|side| {
            m.limb((1, 4.0 * side, 4), (-1, 10.0 * side, 7), [1.9, 0.3], GREEN);
            m.ball((5.7, 2.1 * side, 4.9), 1.0, Glow.of(0xffd820));
            m.limb((6.1, 1.6 * side, 0.6), (6.6, 1.7 * side, 2), [0.5, 0.3], BONE);
        });
    },
    held: [
        |m, _| {
            m.at((0, 0, 0), about_y(0.5), |m| {
                m.limb((0, 0, -2.5), (0, 0, 3), [0.8, 0.8], HAFT);
                m.egg((0.5, 0, 8.5), (2.0, 0.7, 7.0), STEEL);
            });
        },
        |_, _| {},
    ],
};

pub const SKELETON: Figure = Figure {
    scale: 1.0,
    stoop: 0.1,
    back: 16.0,
    arms: Limbs { length: 16.0, apart: 6.2, radii: [1.4, 1.1, 0.9], materials: [BONE; 3] },
    legs: Limbs { length: 23.0, apart: 3.0, radii: [1.5, 1.3, 1.0], materials: [BONE; 3] },
    hips: |m, _| {
        m.egg((0, 0, 0.5), (2.6, 4.6, 2.2), BONE);
        m.block((2.2, -2.2, 1), (3, 2.2, -8), CLOAK.times(0.6)).rough(0.5, (2, 2, 3));
    },
    torso: |m| {
        m.limb((-1, 0, 0), (-1.2, 0, 17), [1.1, 1.1], BONE);
        m.egg((0, 0, 11), (2.4, 3.2, 4.4), DARK);
        for (z, radius) in [(7.0, 3.2), (9.6, 4.0), (12.2, 4.3)] {
            m.scaled((0.8, 1, 1), |m| _ = m.ring((0.4, 0, z), radius, 0.72, BONE));
        }
        m.limb((0, -6, 15), (0, 6, 15), [1.1, 1.1], BONE);
        m.egg((0, 6.2, 15.8), (3.0, 2.8, 1.8), Metal.of(0x80705c));
    },
    head: |m| {
        m.egg((0.6, 0, 5.4), (4.2, 3.7, 3.9), BONE);
        m.block((0.6, -2.1, 0.2), (4.2, 2.1, 3.4), BONE).bevel(1.0);
        m.block((2, -2.2, 1.4), (4.3, 2.2, 2), DARK);
        pair(|side| {
            m.ball((3.6, 1.6 * side, 5.2), 1.35, DARK);
            m.ball((4.5, 1.7 * side, 5.3), 0.55, Glow.of(0xff5020));
        });
    },
    held: [
        |m, _| {
            m.at((0, 0, 0), about_y(0.35), |m| {
                m.limb((-3, 0, 2), (3, 0, 2), [0.7, 0.7], GOLD.times(0.7));
                m.egg((0, 0, 9.5), (1.6, 0.7, 11.5), STEEL);
            });
        },
        |m, _| {
            m.cone((1, -1, 2), (2, -1.8, 2), [6.6, 6.6], STEEL.times(0.6));
            m.cone((0.8, -0.84, 2), (2.3, -2.04, 2), [5.5, 5.5], Wood.of(0x8c3828));
            m.ball((2.2, -2, 2), 1.7, STEEL);
        },
    ],
};

pub const OGRE: Figure = Figure {
    scale: 1.25,
    stoop: 0.22,
    back: 20.0,
    arms: Limbs { length: 19.0, apart: 10.4, radii: [4.6, 3.3, 2.9], materials: [HIDE; 3] },
    legs: Limbs {
        length: 17.0,
        apart: 4.8,
        radii: [4.6, 3.6, 2.8],
        materials: [HIDE, LEATHER, HIDE],
    },
    hips: |m, pose| skirt(m, pose, 6.5, [8.8, 10.0], Stone.of(0x58402c)),
    torso: |m| {
        m.egg((1.8, 0, 7), (8.6, 8.8, 8.2), HIDE.times(1.08));
        m.egg((-0.5, 0, 15.5), (7.0, 10.2, 7.0), HIDE);
        m.ring((0.8, 0, 2), 8.0, 1.3, DARK);
        m.ball((9.6, 0, 2), 2.0, BONE);
        m.ring((0.3, 0, 12.5), 8.8, 1.1, LEATHER).turn(about_x(-0.85));
        m.egg((0, -10, 21), (5.2, 5.2, 3.2), STEEL.times(0.55));
        m.limb((0, -11, 23), (0, -13, 28), [1.4, 0.3], BONE);
    },
    head: |m| {
        m.egg((3.6, 0, 3.6), (4.6, 4.4, 4.8), HIDE);
        m.egg((5.4, 0, 0.6), (4.0, 4.4, 2.6), HIDE.times(0.9));
        m.egg((8.2, 0, 1.7), (1.2, 2.8, 0.6), DARK);
        m.ball((8.2, 0, 3.4), 1.2, HIDE.towards(0xb05040, 0.4));
        m.egg((1.6, 0, 8), (2.6, 1.8, 1.8), DARK);
        pair(|side| {
            m.ball((7.3, 1.9 * side, 4.8), 0.8, Glow.of(0xe83010));
            m.limb((8.4, 2.6 * side, 1), (9.4, 3.0 * side, 4), [0.8, 0.3], BONE);
            m.limb((3, 3.6 * side, 6), (3.4, 6.6 * side, 9.6), [1.3, 0.3], BONE);
        });
    },
    held: [
        |m, _| {
            m.at((0, 0, 0), about_y(0.3), |m| {
                m.limb((0, 0, -4), (0, 0, 15), [1.3, 3.6], HAFT.times(0.8)).rough(0.5, (3, 3, 5));
                m.ring((0, 0, 13), 3.3, 0.8, STEEL.times(0.6));
                m.egg((0, 0, 15.5), (6.0, 0.8, 0.8), STEEL);
                m.egg((0, 0, 15.5), (0.8, 6.0, 0.8), STEEL);
            });
        },
        |_, _| {},
    ],
};

const GREY: Material = Cloth.of(0xd0ccc8);

pub const ELDER: Figure = Figure {
    stoop: 0.24,
    arms: Limbs { radii: [2.5, 2.2, 2.4], materials: [LINEN, LINEN, SKIN], ..VILLAGER.arms },
    hips: |m, pose| skirt(m, pose, 19.0, [5.2, 7.8], Team.of(0xc8c8c8)),
    head: |m| {
        human_face(m);
        m.egg((-1.2, 0, 4), (3.6, 4.4, 2.8), GREY);
        m.limb((3.2, 0, 1.4), (5.0, 0, -2.5), [2.6, 1.4], GREY);
    },
    held: [
        |m, _| {
            m.limb((0, 0, -23), (0, 0, 14), [0.8, 1.0], HAFT);
            m.ring((2.4, 0, 15), 2.6, 0.9, HAFT).turn(about_x(1.57));
        },
        |_, _| {},
    ],
    ..VILLAGER
};

pub const INNKEEPER: Figure = Figure {
    scale: 0.98,
    hips: |m, pose| {
        skirt(m, pose, 19.0, [4.8, 9.0], Team.of(0xc8c8c8));
        m.cone((1.6, 0, 1), (3.2, 0, -14), [3.8, 5.4], LINEN);
    },
    head: |m| {
        let hair = Cloth.of(0xb85820);
        human_face(m);
        m.egg((-0.8, 0, 6), (4.0, 4.4, 4.2), hair);
        m.ball((-3.4, 0, 10), 2.5, hair);
        pair(|side| _ = m.limb((0, 3.8 * side, 5), (1.6, 4.2 * side, -2), [1.4, 1.0], hair));
    },
    held: [
        |m, _| {
            m.cone((1.5, 0, -2), (1.5, 0, 4), [2.4, 2.2], STEEL);
            m.egg((1.5, 0, 4), (2.2, 2.2, 1.3), BEARD);
        },
        |_, _| {},
    ],
    ..VILLAGER
};
