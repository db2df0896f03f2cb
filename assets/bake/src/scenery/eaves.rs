//! What is above everyone's head: the roof of the village gate, and the inn's smoke.

use glam::{Vec2, Vec4, ivec2, vec2, vec3};

use super::houses::{INN_CHIMNEY, TILES, roof};
use super::{TIMBER, divide};
use crate::model::{Model, to_screen};
use crate::noise::{Dice, clouds, ramp};
use crate::picture::{Picture, ink, over, rgb};
use crate::tiled::{Sheet, Tile};

/// How high the gate's lintel is.
pub const LINTEL: f32 = 84.0;

pub fn sheets() -> Vec<Sheet> {
    let eaves =
        Sheet::tiles("tiles/eaves", [Tile::model("gate roof", |m| m.swapped(true, gate_roof))]);
    let smoke = Sheet::tiles("tiles/smoke", [Tile::animated("smoke", 12, 130, smoke)]);
    [eaves, smoke].map(|sheet| sheet.with("level", "overhead")).into()
}

/// It rests on posts in this cell and in the fourth one back.
fn gate_roof(m: &mut Model) {
    m.cast_no_shadow();
    m.beam((-176, 0, LINTEL + 3.0), (16, 0, LINTEL + 3.0), 8.0, TIMBER.times(1.3));
    for x in [-160, 0, 14] {
        m.beam((x, -24, LINTEL + 7.0), (x, 24, LINTEL + 7.0), 5.0, TIMBER.times(1.3));
        m.beam((x, 0, LINTEL), (x, 0, LINTEL + 26.0), 5.0, TIMBER.times(1.3));
    }
    m.moved(vec3(-180.0, 0.0, LINTEL + 30.0), |m| roof(m, &mut Dice::new(3), 200.0, 30.0, TILES));
}

fn smoke(phase: f32) -> Picture {
    let chimney = to_screen(INN_CHIMNEY);
    let puff = |p: Vec2, age: f32| {
        let p = (p - vec2(34.0 * age * age + 4.0 * (age * 7.0).sin(), -70.0 * age))
            / (6.0 + 14.0 * age);
        let body = ramp(1.0, 0.2, p.length() + 0.3 * clouds((p * 1.8).extend(age * 2.0)));
        ink(rgb(0xeceae6) * (0.92 - 0.1 * p.x), 0.85 * body * ramp(0.0, 0.08, age) * (1.0 - age))
    };
    let base = chimney.as_ivec2();
    Picture::paint(base - ivec2(24, 96), base + ivec2(60, 8), |p| {
        divide(0.0, 1.0, 5)
            .map(|(age, _)| puff(p - chimney, age + phase / 5.0))
            .fold(Vec4::ZERO, over)
    })
}
