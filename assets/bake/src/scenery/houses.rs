//! Half-timbered houses and a watchtower.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

use super::masonry::{drum, wall};
use super::trees::foliage;
use super::{ASHLAR, IRON, PLANK, TIMBER, boxed, divide, obstacles};
use crate::model::Grain::{Cloth, Glow, Leaf, Metal, Plain, Plaster, Stone, Wood};
use crate::model::{CELL, Material, Model, about_x, about_y, about_z};
use crate::noise::Dice;
use crate::tiled::{Sheet, Tile};

pub const TILES: Material = Stone.of(0xb0563a);
const SLATE: Material = Stone.of(0x5c6c84);
const THATCH: Material = Wood.of(0xb8964e);
/// The top of the chimney, from the centre of the inn's nearest cell.
pub const INN_CHIMNEY: Vec3 = vec3(-127.0, -26.0, 146.0);
const STOREY: f32 = 80.0;
/// A roof's rise for each unit across.
const PITCH: f32 = 0.8;

/// The front runs along x, under the eaves. Each letter is a bay one cell wide: `d` a door, `w` a
/// window, and anything else a braced panel.
#[derive(Clone, Copy)]
struct House {
    front: &'static str,
    side: &'static str,
    roofing: Material,
    plaster: Material,
    shutters: Material,
}

pub fn sheets() -> Vec<Sheet> {
    let cream = Plaster.of(0xeadcbc);
    let inn = House {
        front: "w/dww",
        side: "w/w",
        roofing: TILES,
        plaster: cream,
        shutters: Wood.of(0x3c6c58),
    };
    let cottage =
        House { front: "wdw/", side: "/w/", roofing: THATCH, shutters: Wood.of(0x4468a0), ..inn };
    let shop = House {
        front: "w/ww",
        side: "wdw",
        roofing: SLATE,
        plaster: Plaster.of(0xe4c48c),
        shutters: Wood.of(0x983828),
    };
    let houses = [
        inn.tile("inn", false),
        cottage.tile("cottage", false),
        shop.tile("shop", true),
        boxed("tower", vec3(2.0, 2.0, 200.0), |m| m.moved((40, 40, 0), tower)),
    ];
    vec![obstacles("tiles/houses", houses)]
}

impl House {
    fn tile(self, name: &str, swap: bool) -> Tile {
        let (length, depth) = (self.front.len() as f32, self.side.len() as f32);
        let height = STOREY + depth * CELL / 2.0 * PITCH;
        let size = if swap { vec3(depth, length, height) } else { vec3(length, depth, height) };
        boxed(name, size, move |m| m.swapped(swap, |m| self.build(m, length * CELL, depth * CELL)))
    }

    fn build(&self, m: &mut Model, length: f32, depth: f32) {
        let dice = &mut Dice::new(length as usize);
        let ridge = STOREY + depth / 2.0 * PITCH;
        let under_roof = ridge / 2.0 / (1.0 + PITCH * PITCH).sqrt() - 2.0;
        m.block((3, 3, 0), (length - 3.0, depth - 3.0, ridge), self.plaster)
            .cut((0, PITCH, 1), under_roof)
            .cut((0, -PITCH, 1), under_roof);
        m.moved((0, depth - 3.0, 0), |m| self.face(m, dice, self.front));
        m.swapped(true, |m| {
            m.moved((0, length - 3.0, 0), |m| {
                self.face(m, dice, self.side);
                gable(m, depth, ridge);
            });
        });
        m.moved((-5, depth / 2.0, ridge + 2.0), |m| {
            roof(m, dice, length + 13.0, depth / 2.0 + 9.0, self.roofing)
        });
        let chimney = vec3(length * 0.22, depth / 2.0 + 6.0, ridge - 24.0);
        wall(m, dice, [chimney, chimney + vec3(18.0, 16.0, 42.0)], [9.0, 6.0], ASHLAR);
        m.block(
            chimney + vec3(4.0, 4.0, 30.0),
            chimney + vec3(14.0, 12.0, 42.6),
            Plain.of(0x181412),
        );
    }

    /// One wall, in the plane y = 0.
    fn face(&self, m: &mut Model, dice: &mut Dice, bays: &str) {
        for (i, bay) in bays.chars().enumerate() {
            m.moved((i as f32 * CELL, 0, 0), |m| {
                if bay != 'd' {
                    wall(
                        m,
                        dice,
                        [vec3(0.0, -3.0, 0.0), vec3(CELL, 2.5, 19.0)],
                        [12.0, 6.5],
                        ASHLAR,
                    );
                }
                panel(m, bay, 19.0, STOREY);
                match bay {
                    'd' => door(m, dice),
                    'w' => self.dressed_window(m, dice),
                    _ => {}
                }
            });
        }
    }

    fn dressed_window(&self, m: &mut Model, dice: &mut Dice) {
        window(m, Metal.of(0x38546c));
        for x in [6.0, 28.5] {
            m.block((x, 0, 36), (x + 5.5, 2.4, 57), self.shutters).bevel(0.5);
        }
        m.block((10, 0, 29), (30, 6, 34), PLANK.times(0.8));
        let petals = Leaf.of(dice.pick(&[0xf04838, 0xffd040, 0xf890a8]));
        for x in [14.0, 20.0, 26.0] {
            foliage(m, dice, vec3(x, 4.0, 35.0), 3.0, Leaf.of(0x4c8830));
            m.ball(vec3(x, 6.0, 38.0) + dice.jitter(Vec3::ONE), 1.6, petals);
        }
    }
}

/// The timbers of one bay of a wall in the plane y = 0.
pub fn panel(m: &mut Model, bay: char, sill: f32, top: f32) {
    m.block((-0.2, -2, 0), (2.4, 2, top), TIMBER);
    m.block((37.6, -2, 0), (40.2, 2, top), TIMBER);
    m.block((0, -2, top - 7.0), (CELL, 2.2, top - 1.0), TIMBER);
    if bay != 'd' {
        m.block((0, -2, sill), (CELL, 2.2, sill + 4.0), TIMBER);
    }
    if bay == '/' {
        m.beam((2, 0, sill + 3.0), (38, 0, top - 6.0), 3.2, TIMBER);
        m.beam((38, 0, sill + 3.0), (2, 0, top - 6.0), 3.0, TIMBER);
    }
}

pub fn window(m: &mut Model, glass: Material) {
    m.block((12, -1, 36), (28, 0.6, 57), glass);
    for x in [12, 20, 28] {
        m.beam((x, 0.6, 35), (x, 0.6, 58), 1.6, PLANK);
    }
    for z in [36, 47, 57] {
        m.beam((11, 0.6, z), (29, 0.6, z), 1.6, PLANK);
    }
}

pub fn door(m: &mut Model, dice: &mut Dice) {
    for (a, b) in divide(6.0, 34.0, 5) {
        m.block((a, -1, 0), (b, 1.2, 60), Wood.of(0x94582c).varied(dice, 0.12)).bevel(0.6);
    }
    for z in [14, 46] {
        m.block((6, 0, z), (27, 1.8, z + 2), IRON);
    }
    for (a, b) in [((2, -1, 0), (6, 3, 62)), ((34, -1, 0), (38, 3, 62)), ((1, -1, 59), (39, 4, 64))]
    {
        m.block(a, b, TIMBER.times(1.15));
    }
    m.ball((30, 2.2, 29), 1.5, Metal.of(0xe0b040));
    m.block((3, 0, 0), (37, 9, 3), ASHLAR).bevel(1.2);
}

fn gable(m: &mut Model, width: f32, ridge: f32) {
    let middle = width / 2.0;
    m.beam((middle, 0, STOREY), (middle, 0, ridge - 4.0), 4.0, TIMBER);
    for side in [-1.0, 1.0] {
        m.beam(
            (middle, 0, STOREY),
            (middle * (1.0 + side * 0.5), 0, ridge.midpoint(STOREY) - 3.0),
            3.4,
            TIMBER,
        );
        let eave = vec3(middle + side * (middle + 8.0), 9.0, STOREY - 8.0 * PITCH - 1.5);
        m.beam((middle, 9, ridge - 1.5), eave, 4.0, TIMBER.times(1.2));
    }
}

/// A ridge from the origin along x, and two slopes that reach `half` each way.
pub fn roof(m: &mut Model, dice: &mut Dice, length: f32, half: f32, roofing: Material) {
    let slope = half * (1.0 + PITCH * PITCH).sqrt();
    for side in [1, -1] {
        m.scaled((1, side, 1), |m| {
            m.at((0, 0, 0), about_x(-PITCH.atan()), |m| {
                m.block((1, 0, -2), (length - 1.0, slope - 1.0, 0), roofing.times(0.6));
                let cover = if roofing.grain == Wood { thatch } else { shingles };
                cover(m, dice, [length, slope], roofing);
            });
        });
    }
    for (a, b) in divide(0.0, length, (length / 11.0) as usize) {
        m.cone((a, 0, 1.2), (b, 0, 1.2), [3.2, 3.9], roofing.times(0.9).varied(dice, 0.1));
    }
}

fn shingles(m: &mut Model, dice: &mut Dice, [length, slope]: [f32; 2], roofing: Material) {
    for (row, (top, bottom)) in divide(0.0, slope, (slope / 8.0) as usize).enumerate() {
        let shift = (row % 2) as f32 * 4.5;
        for (a, b) in divide(-4.5, length, (length / 9.0) as usize) {
            let colour =
                roofing.varied(dice, 0.13).towards(0x6c7440, dice.between(0.0, 0.85).powi(5));
            let (a, b) = ((a + shift).max(0.0) + 0.2, (b + shift).min(length) - 0.2);
            m.block((a, top - 1.5, 0.4), (b, bottom + dice.spread(0.7), 2.2), colour)
                .bevel(0.8)
                .turn(about_x(0.2));
        }
    }
}

fn thatch(m: &mut Model, dice: &mut Dice, [length, slope]: [f32; 2], straw: Material) {
    for (top, bottom) in divide(0.0, slope, 6) {
        for (x, _) in divide(0.0, length, length as usize) {
            let end = vec3(x + dice.spread(1.5), bottom + dice.spread(2.5), dice.between(2.0, 5.0));
            m.limb((x, (top - 3.0).max(0.0), 0.5), end, [1.2, 0.9], straw.varied(dice, 0.14));
        }
    }
}

fn tower(m: &mut Model) {
    let dice = &mut Dice::new(8);
    m.cone((0, 0, 0), (0, 0, 140), [33.0; 2], ASHLAR.times(0.5));
    drum(m, dice, 36.0, [0.0, 118.0], ASHLAR);
    drum(m, dice, 39.5, [118.0, 139.0], ASHLAR);
    m.moved((-14, 36, 0), |m| m.scaled((0.7, 1, 0.85), |m| door(m, dice)));
    for (angle, z) in [(0.5, 70), (1.5, 88)] {
        m.at((0, 0, z), about_z(angle), |m| {
            _ = m.block((30, -3.5, 0), (37, 3.5, 18), Glow.of(0x201c20)).bevel(3.0)
        });
    }
    m.cone((0, 0, 138), (0, 0, 196), [44.0, 0.5], SLATE.times(0.6));
    for (rise, _) in divide(0.0, 1.0, 10) {
        let radius = 44.0 * (1.0 - rise);
        for (angle, _) in divide(rise * 9.0, rise * 9.0 + TAU, 3 + (radius * 0.7) as usize) {
            m.at((0, 0, 140.0 + 58.0 * rise), about_z(angle), |m| {
                m.block((radius - 5.5, -4, 0), (radius + 4.5, 4, 1.8), SLATE.varied(dice, 0.14))
                    .bevel(0.8)
                    .turn(about_y(0.75));
            });
        }
    }
    m.limb((0, 0, 190), (0, 0, 218), [1.2, 0.7], IRON);
    m.at((0, 0, 212), about_z(-0.6), |m| {
        m.block((0, -0.5, -5), (22, 0.5, 5), Cloth.of(0xe04030))
            .cut((0.2, 0, 1), 2.8)
            .cut((0.2, 0, -1), 2.8);
    });
}
