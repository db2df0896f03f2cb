//! The walls of a house, from inside. The near ones are cut away, to show the room.

use glam::{Vec3, vec3};

use super::houses::{panel, window};
use super::masonry::wall;
use super::{ASHLAR, Build, GOLD, IRON, PLANK, TIMBER, both_ways, boxed, divide, obstacles};
use crate::model::Grain::{Cloth, Glow, Metal, Plain, Plaster};
use crate::model::{CELL, Model};
use crate::noise::Dice;
use crate::tiled::Sheet;

const HEIGHT: f32 = 92.0;
const THICKNESS: f32 = 10.0;

pub fn sheets() -> Vec<Sheet> {
    let size = vec3(1.0, THICKNESS / CELL, HEIGHT);
    let bays: [(&str, Build); 5] = [
        ("wall", |_| {}),
        ("braced", |m| panel(m, '/', 26.0, HEIGHT)),
        ("window", curtained_window),
        ("shield", shield),
        ("sconce", sconce),
    ];
    let far =
        bays.into_iter().flat_map(|(name, dress)| both_ways(name, size, move |m| bay(m, dress)));
    let corners = [
        boxed("post", size.with_x(size.y), |m| post(m, HEIGHT + 2.0)),
        boxed("sill corner", vec3(1.0, 1.0, 20.0), |m| post(m, 20.0)),
    ];
    let near = both_ways("sill", vec3(1.0, 1.0, 16.0), sill);
    vec![obstacles("tiles/interior", far.chain(near).chain(corners))]
}

fn bay(m: &mut Model, dress: Build) {
    let mut dice = Dice::new(3);
    m.cast_no_shadow();
    m.block((0, 0, 0), (CELL - 1.0, THICKNESS - 2.0, HEIGHT - 1.0), Plaster.of(0xfcdca8));
    m.block((CELL - 2.0, 0, 0), (CELL, THICKNESS, HEIGHT - 1.0), TIMBER);
    m.block((-0.3, -0.3, HEIGHT - 3.0), (CELL + 0.3, THICKNESS + 0.4, HEIGHT), TIMBER.times(0.9));
    m.moved((0, THICKNESS - 2.0, 0), |m| {
        for (a, b) in divide(0.0, CELL, 6) {
            m.block((a, -1, 0), (b, 1.2, 27), PLANK.times(0.8).varied(&mut dice, 0.1)).bevel(0.6);
        }
        panel(m, ' ', 26.0, HEIGHT);
        dress(m);
    });
}

fn curtained_window(m: &mut Model) {
    m.moved((-6, 0, -7), |m| m.scaled((1.3, 1, 1.35), |m| window(m, Glow.of(0xc8e8f8))));
    m.block((7, 0, 37), (33, 5, 40), PLANK);
    m.limb((4, 3, 75), (36, 3, 75), [0.8; 2], IRON);
    for x in [5.5, 8.0, 10.5, 29.5, 32.0, 34.5] {
        m.limb((x, 3, 74), (x + (x - 20.0) * 0.06, 3, 43), [1.7, 1.2], Cloth.of(0xb03830));
    }
}

fn shield(m: &mut Model) {
    for (a, b) in [(7, 33), (33, 7)] {
        m.limb((a, 1, 44), (b, 1, 76), [1.2, 0.5], Metal.of(0xc4ccd4));
    }
    m.cone((20, 0, 58), (20, 2.6, 58), [10.0; 2], GOLD);
    m.cone((20, 0, 58), (20, 3.0, 58), [8.4; 2], Cloth.of(0x3058a0));
    m.ball((20, 2.5, 58), 2.6, GOLD);
}

fn sconce(m: &mut Model) {
    m.block((18, 0, 48), (22, 1.2, 62), IRON);
    for x in [13, 27] {
        m.limb((20, 1, 51), (x, 5, 55), [0.7; 2], IRON);
        candle(m, vec3(x as f32, 5.0, 55.0), 7.0);
    }
}

pub fn candle(m: &mut Model, base: Vec3, height: f32) {
    m.cone(base, base + Vec3::Z, [2.8; 2], GOLD);
    m.cone(base, base + Vec3::Z * height, [1.4; 2], Plain.of(0xfff4d8));
    m.egg(base + Vec3::Z * (height + 2.6), (1.4, 1.4, 2.8), Glow.of(0xffd860));
}

fn post(m: &mut Model, height: f32) {
    m.cast_no_shadow();
    m.block((-0.5, -0.5, 0), (THICKNESS + 0.5, THICKNESS + 0.5, height), TIMBER).bevel(0.8);
}

fn sill(m: &mut Model) {
    m.cast_no_shadow();
    wall(m, &mut Dice::new(2), [Vec3::X * -2.0, vec3(CELL, THICKNESS, 13.0)], [12.0, 6.5], ASHLAR);
    m.block((-0.3, -0.3, 13), (CELL + 0.3, THICKNESS + 0.8, 16), TIMBER.times(1.1));
}
