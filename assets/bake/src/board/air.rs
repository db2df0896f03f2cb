//! Aircraft, which hang above their shadows.

use glam::vec3;

use super::{GLASS, IRON, Named, RUBBER, STEEL, TEAM, TEAM_DARK, WARNING, both_sides, missile};
use crate::model::{Material, Model, about_z};

pub const UNITS: &[Named] = &[
    ("fighter", |m| aloft(m, fighter)),
    ("bomber", |m| aloft(m, bomber)),
    ("stealth", |m| aloft(m, stealth)),
    ("battle copter", |m| aloft(m, battle_copter)),
    ("transport copter", |m| aloft(m, transport_copter)),
    ("black bomb", |m| aloft(m, bomb)),
];

fn aloft(m: &mut Model, build: fn(&mut Model)) {
    m.moved((0, 0, 15), build);
}

/// A pair of swept wings, whose roots run from `back` to `front`.
fn wings(m: &mut Model, [back, front]: [f32; 2], span: f32, tip: f32, material: Material) {
    let sweep = vec3(span, front - back - tip, 0.0).normalize();
    let through_root = sweep.dot(vec3(front - back, -span, 0.0)) / 2.0;
    both_sides(m, |m| {
        m.block((back, 0, -0.8), (front, span, 0.8), material).cut(sweep, through_root);
    });
}

fn fin(m: &mut Model, x: f32, y: f32, height: f32) {
    m.block((x, y - 0.7, 0), (x + 9.0, y + 0.7, height), TEAM).cut((1, 0, 0.6), 1.0);
}

fn fighter(m: &mut Model) {
    m.egg((1, 0, 0), (21, 4.2, 3.8), TEAM);
    m.cone((18, 0, 0), (26, 0, 0), [2.2, 0.2], STEEL);
    m.egg((9, 0, 3), (5.5, 2.3, 2.5), GLASS);
    wings(m, [-10.0, 9.0], 18.0, 4.0, TEAM);
    wings(m, [-20.0, -11.0], 10.0, 3.0, TEAM_DARK);
    both_sides(m, |m| {
        fin(m, -18.0, 3.5, 10.0);
        missile(m, vec3(-11.0, 17.5, 0.0), vec3(2.0, 17.5, 0.0), 1.2);
    });
}

fn bomber(m: &mut Model) {
    m.limb((-19, 0, 1), (16, 0, 0), [2.8, 5.6], TEAM);
    m.egg((17, 0, 2.6), (3.8, 4, 2.8), GLASS);
    m.moved((0, 0, 2), |m| wings(m, [-4.0, 9.0], 25.0, 6.0, TEAM));
    m.moved((0, 0, 2), |m| wings(m, [-22.0, -14.0], 11.0, 4.0, TEAM_DARK));
    fin(m, -21.0, 0.0, 13.0);
    both_sides(m, |m| {
        for y in [10, 17] {
            m.limb((0, y, 1), (9, y, 1), [2.3; 2], STEEL);
        }
    });
}

fn stealth(m: &mut Model) {
    wings(m, [-13.0, 23.0], 21.0, 1.0, TEAM_DARK);
    m.egg((0, 0, 1), (16, 5.5, 3.6), IRON);
    m.egg((8, 0, 3.4), (4, 2.2, 1.7), GLASS);
    both_sides(m, |m| fin(m, -15.0, 7.0, 7.0));
}

fn rotor(m: &mut Model, x: f32, z: f32, radius: f32) {
    m.cone((x, 0, z - 5.0), (x, 0, z + 1.0), [1.6; 2], IRON);
    for angle in [0.35, 1.92] {
        m.egg((x, 0, z), (radius, 1.5, 0.5), STEEL).turn(about_z(angle + x));
    }
}

fn battle_copter(m: &mut Model) {
    m.egg((4, 0, 0), (12.5, 6, 6.5), TEAM);
    m.egg((10, 0, 1.8), (6.4, 4.5, 4.4), GLASS);
    m.limb((-4, 0, 1), (-21, 0, 3), [3.4, 1.5], TEAM);
    fin(m, -23.0, 0.0, 10.0);
    both_sides(m, |m| missile(m, vec3(-2.0, 8.0, -3.0), vec3(13.0, 8.0, -3.0), 1.9));
    rotor(m, 2.0, 10.0, 19.0);
}

fn transport_copter(m: &mut Model) {
    m.block((-17, -6, -6), (17, 6, 6), TEAM).bevel(4.5);
    m.egg((14.5, 0, 1.5), (4, 5, 3.4), GLASS);
    m.block((-17, -2.5, 2), (-8, 2.5, 11), TEAM_DARK).bevel(2.0);
    for x in [-8, -1, 6] {
        m.cone((x, -6.3, 0.5), (x, 6.3, 0.5), [1.7; 2], GLASS);
    }
    rotor(m, 10.0, 10.0, 13.0);
    rotor(m, -12.0, 14.0, 13.0);
}

fn bomb(m: &mut Model) {
    m.egg((2, 0, 0), (16, 8, 8), RUBBER.times(1.4));
    m.cone((0, 0, 0), (5, 0, 0), [8.3; 2], TEAM);
    m.ball((16, 0, 0), 3.0, WARNING);
    wings(m, [-19.0, -6.0], 13.0, 5.0, TEAM);
    fin(m, -18.0, 0.0, 13.0);
}
