//! Indoor floors, the pools sunk in them, and what lies flat on them.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4, ivec2, vec2, vec3};

use super::plants::pebbles;
use super::relics::{bones, coins};
use super::{IRON, PLANK, divide, variants};
use crate::effects::fire;
use crate::ground::{Spot, diamond};
use crate::model::Grain::{Plain, Stone};
use crate::model::{CELL, Material, Model, to_ground};
use crate::noise::{Dice, clouds, distance_to_line, hash, noise, ramp};
use crate::picture::{Picture, ink, rgb};
use crate::tiled::{Sheet, Tile};

const FLAG: Material = Stone.of(0x8a857e);
/// Whether there is an edge on a cell's far side along x, and along y.
const EDGES: [[bool; 2]; 4] = [[false, false], [true, false], [false, true], [true, true]];

pub fn sheets() -> Vec<Sheet> {
    let laid = [
        floor("boards", 8, boards),
        floor("flags", 12, |m, dice| flags(m, dice, FLAG)),
        floor("dais", 3, |m, dice| flags(m, dice, Stone.of(0xb89c78))),
        floor("grating", 1, grating),
    ];
    let pools = EDGES.into_iter().flat_map(|edges| {
        let count = if edges[1] { 1 } else { 4 };
        (0..count).flat_map(move |seed| {
            [pool("water", edges, seed, still_water), pool("lava", edges, seed, lava)]
        })
    });
    let litter = [
        variants("rubble", 3, |m, dice| pebbles(m, dice, FLAG)),
        variants("bones", 3, bones),
        variants("coins", 3, |m, dice| coins(m, dice, 26, 17.0, 0.0)),
        EDGES[1..]
            .iter()
            .map(|&walls| Tile::new(&format!("gloom {walls:?}"), move || gloom(walls)))
            .collect(),
    ];
    let spread = [
        Tile::new("red rug", || rug(vec2(3.0, 2.2), [0x98282c, 0x283858])),
        Tile::new("green rug", || rug(vec2(2.0, 2.8), [0x386850, 0x783020])),
        Tile::new("runes", runes),
    ];
    let stains =
        [("moss", 0x3c5c28), ("grime", 0x181410)].into_iter().flat_map(|(name, colour)| {
            (0..2).map(move |seed| Tile::new(name, move || stain(colour, seed)))
        });
    let sheets = [
        Sheet::tiles("tiles/floors", laid.into_iter().flatten().chain(pools)),
        Sheet::tiles("tiles/litter", litter.into_iter().flatten()),
        Sheet::tiles("tiles/rugs", spread.into_iter().chain(stains)),
    ];
    sheets.map(|sheet| sheet.with("level", "ground")).into()
}

/// Tiles cut from a model that is two units thick and spans the cell from the origin.
fn floor(name: &str, count: usize, build: fn(&mut Model, &mut Dice)) -> Vec<Tile> {
    let draw = move |seed| {
        let picture = Model::picture(|m| {
            m.block((-30, -30, -2), (30, 30, 0.6), Plain.of(0x584c40));
            m.moved((-17.5, -17.5, 0), |m| build(m, &mut Dice::new(seed)));
        });
        diamond(|spot| picture.get(spot.pixel.floor().as_ivec2()).truncate(), 0)
    };
    (0..count).map(|seed| Tile::new(name, move || draw(seed))).collect()
}

fn boards(m: &mut Model, dice: &mut Dice) {
    // Each row keeps its shade from tile to tile, so that a board seems to run on.
    for ((a, b), shade) in divide(0.0, CELL, 4).zip([1.0, 0.9, 1.05, 0.95]) {
        let joint = if dice.chance(0.4) { dice.between(6.0, 34.0) } else { 50.0 };
        for (from, to) in [(-12.0, joint - 0.4), (joint + 0.4, 70.0)] {
            let wood = PLANK.times(shade * 0.95).varied(dice, 0.03);
            m.block((from, a + 0.3, -2), (to, b - 0.3, 2), wood).bevel(0.5);
        }
    }
}

fn flags(m: &mut Model, dice: &mut Dice, stone: Material) {
    let (swap, split) = (dice.chance(0.5), dice.between(15.0, 25.0));
    m.swapped(swap, |m| {
        for (y0, y1) in [(0.0, split), (split, CELL)] {
            let joint = dice.pick(&[14.0, 18.0, 23.0, 27.0, CELL]);
            for (x0, x1) in [(0.0, joint), (joint, CELL)].into_iter().filter(|(a, b)| a < b) {
                let top = dice.between(1.6, 2.3);
                m.block(
                    (x0 + 0.3, y0 + 0.3, -4),
                    (x1 - 0.3, y1 - 0.3, top),
                    stone.varied(dice, 0.11),
                )
                .bevel(1.5)
                .rough(0.4, (5, 5, 5));
            }
        }
    });
}

fn grating(m: &mut Model, _: &mut Dice) {
    m.block((0.5, 0.5, -2), (39.5, 39.5, 2), IRON.towards(0x8c5838, 0.55)).bevel(0.8);
    for hole in super::relics::spike_holes() {
        let hole = hole + vec3(20.0, 20.0, 0.0);
        m.cone(hole, hole.with_z(2.2), [3.0; 2], Plain.of(0x0c0a08));
        m.ring(hole.with_z(2.0), 3.4, 0.6, IRON.times(1.8));
    }
}

/// A liquid a little below the floor, with the floor's edge showing on the far sides.
fn pool(name: &str, edges: [bool; 2], seed: i32, liquid: fn(&Spot, f32) -> Vec3) -> Tile {
    let colour = move |spot: Spot, phase| {
        let [x, y] = [0, 1].map(|axis| if edges[axis] { spot.place[axis] } else { 1.0 });
        let (depth, side) = (x.min(y) / 0.34, if x < y { 0.45 } else { 0.7 });
        let along = (spot.place.x - spot.place.y) * 2.0 + (depth * 2.0).floor() * 0.5;
        let joint = ramp(0.0, 0.12, along.rem_euclid(1.0)) * ramp(0.0, 0.25, (depth * 2.0).fract());
        let stone =
            FLAG.colour * side * (0.6 + 0.4 * joint + 0.1 * noise(spot.pixel.extend(0.0) / 1.5));
        let liquid = liquid(&spot, phase);
        if depth < 1.0 {
            stone.lerp(liquid, 0.35 * depth * depth)
        } else {
            liquid * (0.7 + 0.3 * ramp(1.0, 1.9, depth))
        }
    };
    let draw = move |phase| diamond(|spot| colour(spot, phase), seed);
    Tile::animated(&format!("{name} {edges:?}"), 8, 170, draw).with("blocked", true)
}

fn still_water(spot: &Spot, phase: f32) -> Vec3 {
    spot.water(1.0, phase) * vec3(0.8, 1.05, 0.95)
}

fn lava(spot: &Spot, phase: f32) -> Vec3 {
    let swirl = Vec2::from_angle(phase * TAU) * 0.14;
    let crust = (0.8 * spot.noise(4, 7, swirl) + 0.5 * spot.noise(7, 8, -swirl)).abs();
    let glow = fire(0.68 - crust * 0.85);
    glow.truncate() + rgb(0x581c10) * (1.0 - glow.w)
}

fn gloom(walls: [bool; 2]) -> Picture {
    Picture::paint(ivec2(-32, -16), ivec2(32, 16), |pixel| {
        let place = to_ground(pixel) / CELL + 0.5;
        let light =
            |axis: usize| if walls[axis] { 1.0 - 0.5 * (1.0 - place[axis]).powi(2) } else { 1.0 };
        let inside = place.min_element() >= 0.0 && place.max_element() < 1.0;
        Vec4::W * (1.0 - light(0) * light(1)) * f32::from(inside)
    })
}

/// A picture that lies on the floor. `shade` is given cells from the centre.
fn decal(shade: impl Fn(Vec2) -> Vec4) -> Picture {
    let taps = [vec2(-0.3, -0.1), vec2(0.1, -0.3), vec2(0.3, 0.1), vec2(-0.1, 0.3)];
    Picture::paint(ivec2(-120, -60), ivec2(120, 60), |p| {
        taps.iter().map(|tap| shade(to_ground(p + tap) / CELL)).sum::<Vec4>() / 4.0
    })
}

fn rug(size: Vec2, [field, border]: [u32; 2]) -> Picture {
    decal(|p| {
        let inset = (size / 2.0 - p.abs()).min_element();
        let lozenge = |p: Vec2| p.abs().element_sum();
        let dots = lozenge((p * 4.0).rem_euclid(Vec2::ONE) - 0.5) < 0.25;
        let colour = match (inset, lozenge(p / size * 2.0)) {
            (..0.06 | 0.3..0.36, _) | (_, ..0.12 | 0.42..0.48) => 0xdcb870,
            (..0.3, _) | (_, ..0.42) if dots => 0xc8a878,
            (..0.3, _) | (_, ..0.42) => border,
            _ => field,
        };
        ink(
            rgb(colour) * (0.9 + 0.2 * hash((p * 30.0).as_ivec2().extend(0))),
            f32::from(inset > 0.0),
        )
    })
}

fn runes() -> Picture {
    let star: Vec<(f32, f32)> =
        (0..8).map(|i| (Vec2::from_angle(i as f32 * TAU * 3.0 / 7.0) * 1.8).into()).collect();
    decal(|p| {
        let rings = [0.55, 1.8, 2.3].map(|radius| (p.length() - radius).abs());
        let script =
            noise((p * 9.0).extend(0.0)).abs() * 0.2 + ramp(0.1, 0.2, (p.length() - 2.05).abs());
        let away = rings.into_iter().fold(distance_to_line(p, &star).min(script), f32::min);
        ink(
            rgb(0x60d0ff),
            0.85 * ramp(0.05, 0.015, away) * (0.8 + 0.4 * noise((p * 3.0).extend(1.0))),
        )
    })
}

fn stain(colour: u32, seed: i32) -> Picture {
    decal(|p| {
        let body =
            ramp(1.9, 0.2, p.length()) * (0.6 + 0.9 * clouds((p * 2.2).extend(seed as f32 * 5.0)));
        ink(
            rgb(colour),
            0.36 * ramp(0.1, 0.9, body + 0.2 * noise((p * 14.0).extend(0.0)) * body.min(0.5) * 3.0),
        )
    })
}
