//! Buildings, whose roofs take their owner's colour.

use glam::vec3;

use super::{CONCRETE, GLASS, IRON, Named, STEEL, TEAM, TEAM_DARK, WARNING, WHITE, missile};
use crate::model::{Grain, Material, Model, about_y, about_z};

const WALL: Material = Grain::Cloth.of(0xf0ebdd);
const WINDOW: Material = Grain::Plain.of(0x39597a);

pub const ALL: &[Named] = &[
    ("HQ", headquarters),
    ("city", city),
    ("base", base),
    ("airport", airport),
    ("port", port),
    ("communications tower", tower),
    ("lab", lab),
    ("missile silo", silo),
];

fn plot(m: &mut Model) {
    m.block((-17, -17, 0), (17, 17, 1.6), CONCRETE).bevel(0.7);
}

/// A block with rows of windows and a flat roof.
fn storeys(m: &mut Model, [x0, y0, x1, y1]: [f32; 4], count: u8) {
    let top = 4.0 + 6.5 * f32::from(count);
    m.block((x0, y0, 0), (x1, y1, top), WALL);
    m.block((x0 - 0.7, y0 - 0.7, top - 1.5), (x1 + 0.7, y1 + 0.7, top + 1.6), TEAM).bevel(0.6);
    let along = |from: f32, to: f32| {
        let count = ((to - from) / 4.5).floor();
        (0..count as u8).map(move |i| from + (to - from) * (f32::from(i) + 0.5) / count)
    };
    for z in (0..count).map(|floor| 4.0 + 6.5 * f32::from(floor)) {
        along(x0, x1)
            .for_each(|x| _ = m.block((x - 1.3, y0, z), (x + 1.3, y1 + 0.2, z + 3.4), WINDOW));
        along(y0, y1)
            .for_each(|y| _ = m.block((x0, y - 1.3, z), (x1 + 0.2, y + 1.3, z + 3.4), WINDOW));
    }
}

fn headquarters(m: &mut Model) {
    plot(m);
    m.block((-14, -14, 0), (14, 14, 11), TEAM).bevel(1.0);
    m.block((-4, 10, 1), (4, 14.4, 8), IRON);
    m.block((10, -4, 1), (14.4, 4, 8), IRON);
    m.moved((0, 0, 10), |m| storeys(m, [-9.5, -9.5, 9.5, 9.5], 3));
    m.cone((0, 0, 34), (0, 0, 41), [7.0, 3.5], TEAM_DARK);
    m.cone((0, 0, 40), (0, 0, 56), [0.7; 2], WHITE);
    m.at((0, 0, 52), about_z(-0.7), |m| _ = m.block((0, -0.5, -4), (12, 0.5, 4), TEAM));
}

fn city(m: &mut Model) {
    plot(m);
    storeys(m, [-14.0, -14.0, 0.0, 0.0], 4);
    storeys(m, [3.0, -14.0, 14.0, 5.0], 2);
    storeys(m, [-14.0, 3.5, 0.0, 14.0], 1);
    m.block((-10, -10, 31), (-5, -5, 35), STEEL);
    m.ball((9, 11, 6), 4.2, Grain::Leaf.of(0x4c9440)).rough(0.9, (2, 2, 2));
}

fn base(m: &mut Model) {
    plot(m);
    m.block((-15, -9, 0), (15, 14, 12), WALL);
    for x in [-15, -5, 5] {
        m.block((x, -10, 11.5), (x + 10, 15, 19.5), TEAM).cut((-0.7, 0, 1), 0.4);
        m.block((x + 9, -7, 13), (f64::from(x) + 10.3, 12, 17), GLASS);
        m.block((x + 2, 10, 1), (x + 8, 14.3, 9), IRON);
    }
    for x in [-10, 0] {
        m.cone((x, -13, 0), (x, -13, 33), [3.2, 2.4], STEEL);
        m.cone((x, -13, 26), (x, -13, 30), [2.9; 2], TEAM);
    }
}

fn airport(m: &mut Model) {
    plot(m);
    m.block((-17, 3, 0), (17, 16, 2), IRON);
    for x in [-14, -4, 6] {
        m.block((x, 8.7, 1), (x + 7, 10.3, 2.2), WHITE);
    }
    m.cone((6.5, -15, 1), (6.5, 0, 1), [10.0; 2], TEAM);
    m.cone((6.5, -14, 1), (6.5, 0.3, 1), [7.0; 2], WINDOW);
    m.cone((-10, -7, 0), (-10, -7, 22), [4.5, 3.2], WALL);
    m.cone((-10, -7, 21), (-10, -7, 28), [4.8, 6.4], GLASS);
    m.cone((-10, -7, 28), (-10, -7, 32), [7.4, 3.0], TEAM);
}

fn port(m: &mut Model) {
    plot(m);
    m.block((-1, 1, 0), (17.2, 17.2, 1.9), Grain::Glow.of(0x3f9fd0));
    m.block((-15, -15, 0), (14, -3, 10), WALL);
    m.block((-16, -16, 9), (15, -2, 17), TEAM).cut((0, 1, 1.3), 1.5).cut((0, -1, 1.3), 1.5);
    [-2, 6].into_iter().for_each(|x| _ = m.block((x, -5, 1), (x + 5, -2.7, 7), IRON));
    m.beam((-10, 9, 0), (-10, 9, 27), 3.6, TEAM);
    m.beam((-15, 9, 24), (13, 9, 31), 2.6, TEAM);
    m.cone((11, 9, 30), (11, 9, 14), [0.5; 2], IRON);
    m.block((6, 6, 9), (16, 12, 15), Grain::Cloth.of(0xc98b3d));
}

fn tower(m: &mut Model) {
    plot(m);
    m.block((-10, -10, 0), (10, 10, 8), TEAM).bevel(1.0);
    for (x, y) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
        m.beam((7 * x, 7 * y, 8), (x, y, 42), 1.8, WHITE);
    }
    for (z, half) in [(19.0, 6.4), (30.0, 4.4)] {
        m.block((-half, -half, z), (half, half, z + 2.4), TEAM);
    }
    m.at((3, 3, 39), about_z(0.2) * about_y(1.0), |m| {
        m.cone((0, 0, 0), (0, 0, 3), [2.0, 7.5], TEAM);
        m.cone((0, 0, 3), (0, 0, 8), [1.0, 0.5], WHITE);
    });
    m.ball((0, 0, 48), 1.7, WARNING);
}

fn lab(m: &mut Model) {
    plot(m);
    m.cone((-2, -2, 0), (-2, -2, 12), [13.0; 2], WALL);
    m.ball((-2, -2, 12), 12.4, TEAM);
    m.ring((-2, -2, 7), 12.4, 1.3, GLASS);
    m.cone((-2, -2, 16), (9, -6, 30), [2.6, 3.2], STEEL);
    storeys(m, [4.0, 5.0, 15.0, 15.0], 1);
}

fn silo(m: &mut Model) {
    plot(m);
    m.cone((0, 0, 0), (0, 0, 5), [13.0, 11.0], STEEL);
    m.ring((0, 0, 5), 9.0, 1.4, Grain::Plain.of(0xf0c030));
    m.cone((0, 0, 0), (0, 0, 5.3), [8.0; 2], IRON);
    missile(m, vec3(0.0, 0.0, 4.0), vec3(0.0, 0.0, 38.0), 4.8);
    m.egg((0, 0, 8), (9, 0.9, 7), WARNING);
    m.egg((0, 0, 8), (0.9, 9, 7), WARNING);
}
