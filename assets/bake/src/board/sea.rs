//! Ships.

use glam::vec3;

use super::{GLASS, IRON, Named, STEEL, TEAM, TEAM_DARK, WHITE, both_sides, missile};
use crate::model::{Grain, Material, Model};

pub const UNITS: &[Named] = &[
    ("battleship", battleship),
    ("cruiser", cruiser),
    ("lander", lander),
    ("submarine", submarine),
    ("black boat", black_boat),
    ("carrier", carrier),
];

fn foam(m: &mut Model, length: f32, beam: f32) {
    m.cast_no_shadow();
    let spray = Grain::Glow.of(0xd9f1f7);
    m.egg((-1, 0, 0), (length + 1.5, beam + 2.0, 0.8), spray);
}

fn hull(m: &mut Model, length: f32, beam: f32, material: Material) {
    foam(m, length * 0.92, beam * 0.9);
    m.egg((0, 0, 7), (length, beam, 16), material).cut((0, 0, 1), 0.0);
    m.egg((0, 0, 6.8), (length - 2.5, beam - 1.6, 0.8), STEEL);
}

fn bridge(m: &mut Model, x: f32, top: f32) {
    m.block((x - 6.0, -4.5, 6), (x + 6.0, 4.5, top - 5.0), TEAM).bevel(1.2);
    m.block((x - 2.0, -3.5, 6), (x + 5.0, 3.5, top), WHITE).bevel(0.8);
    m.block((x, -3.8, top - 3.6), (x + 5.3, 3.8, top - 1.6), GLASS.times(0.6));
    m.cone((x, 0, top), (x, 0, top + 6.0), [0.8, 0.5], IRON);
}

fn turret(m: &mut Model, x: f32, reach: f32) {
    m.cone((x, 0, 7), (x, 0, 12.5), [5.0, 4.0], TEAM);
    both_sides(m, |m| _ = m.cone((x, 1.8, 10), (x + reach, 1.8, 16), [1.2; 2], IRON));
}

fn battleship(m: &mut Model) {
    hull(m, 26.0, 9.5, TEAM);
    bridge(m, -2.0, 24.0);
    m.cone((-7, 0, 12), (-8, 0, 23), [2.6; 2], IRON);
    turret(m, 11.0, 13.0);
    turret(m, -15.0, -10.0);
}

fn cruiser(m: &mut Model) {
    hull(m, 23.0, 7.5, TEAM);
    bridge(m, -3.0, 19.0);
    m.ball((-13, 0, 10), 3.4, WHITE);
    m.block((7, -3, 7), (13, 3, 10), TEAM_DARK);
    both_sides(m, |m| missile(m, vec3(6.0, 2.2, 9.0), vec3(17.0, 2.2, 18.0), 1.5));
}

fn lander(m: &mut Model) {
    foam(m, 22.0, 11.0);
    m.block((-18, -9, 0), (17, 9, 4), IRON);
    both_sides(m, |m| _ = m.block((-18, 7.5, 0), (17, 10, 9), TEAM).bevel(1.0));
    m.block((16, -8.5, 0), (18.5, 8.5, 12), TEAM_DARK).turn(crate::model::about_y(0.45));
    m.block((-19, -9.5, 0), (-7, 9.5, 9), TEAM).bevel(1.0);
    bridge(m, -13.0, 18.0);
}

fn submarine(m: &mut Model) {
    foam(m, 22.0, 6.5);
    m.egg((0, 0, 1), (23, 7, 7), TEAM);
    m.block((-3, -2.6, 5), (8, 2.6, 16), TEAM_DARK).bevel(2.4);
    m.egg((3, 0, 12), (2, 7, 0.7), IRON);
    m.cone((2, 0, 15), (2, 0, 22), [0.8; 2], STEEL);
    m.cone((1.4, 0, 22), (5.5, 0, 22), [1.0; 2], STEEL);
    m.block((-22, -0.7, 0), (-16, 0.7, 10), TEAM_DARK).cut((1, 0, 0.5), 1.5);
}

fn black_boat(m: &mut Model) {
    hull(m, 20.0, 9.0, IRON);
    m.egg((3, 0, 7), (11, 6.5, 8), TEAM);
    m.egg((9, 0, 11), (4, 4.4, 2.4), GLASS);
    m.beam((-12, 0, 7), (-12, 0, 21), 2.2, TEAM_DARK);
    m.beam((-12, 0, 20), (-22, 0, 25), 1.6, STEEL);
}

fn carrier(m: &mut Model) {
    hull(m, 26.0, 9.5, TEAM);
    m.block((-23, -9.5, 7), (22, 9.5, 10), TEAM).bevel(1.0);
    m.block((-22, -4, 8), (21, 7.5, 10.4), IRON);
    for x in [-18, -8, 2, 12] {
        m.block((x, 1, 8), (x + 6, 2.4, 10.6), WHITE);
    }
    m.moved((0, -7, 3), |m| m.scaled((1, 0.7, 1), |m| bridge(m, -4.0, 19.0)));
}
