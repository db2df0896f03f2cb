//! Soldiers and vehicles.

use glam::vec3;

use super::{GLASS, IRON, Named, RUBBER, STEEL, TEAM, TEAM_DARK, WHITE, both_sides, missile};
use crate::model::{Grain, Model, about_y, about_z};

pub const UNITS: &[Named] = &[
    ("infantry", infantry),
    ("mech", mech),
    ("recon", recon),
    ("tank", |m| tank(m, 0.88, &[0.0])),
    ("medium tank", medium_tank),
    ("megatank", megatank),
    ("neotank", neotank),
    ("APC", carrier),
    ("artillery", artillery),
    ("rockets", rockets),
    ("anti-air", anti_air),
    ("missiles", missiles),
    ("piperunner", piperunner),
    ("oozium", oozium),
];

fn soldier(m: &mut Model) {
    let skin = Grain::Plain.of(0xf2c091);
    for (x, y) in [(3.5, -3.0), (-3.5, 3.0)] {
        m.limb((0, y, 11), (x, y, 3), [3.0, 2.4], TEAM_DARK);
        m.egg((x + 1.2, y, 1.8), (4, 2.6, 2.2), RUBBER);
    }
    m.egg((0, 0, 15.5), (5, 6.2, 7), TEAM);
    m.block((-8.5, -4, 12), (-3, 4, 21), Grain::Cloth.of(0x8a7a52)).bevel(1.5);
    m.ball((1, 0, 25), 5.2, skin);
    m.egg((0.3, 0, 28), (6.6, 6.6, 5.6), TEAM).cut((0, 0, -1), 0.5);
    both_sides(m, |m| {
        m.ball((5.6, 2, 24.8), 0.8, RUBBER);
        m.limb((0, 6, 19), (6, 5, 15), [2.3, 2.0], TEAM);
        m.ball((7.5, 4.5, 15), 2.0, skin);
    });
}

fn infantry(m: &mut Model) {
    soldier(m);
    m.beam((0, 6.5, 15), (11, 4, 17), 3.0, IRON);
    m.cone((11, 4, 17), (20, 2, 18.6), [1.0; 2], IRON);
}

fn mech(m: &mut Model) {
    soldier(m);
    m.cone((-14, 7, 19), (13, 7, 22), [3.2; 2], IRON);
    m.cone((11, 7, 21.8), (17, 7, 22.4), [3.2, 4.6], STEEL);
    m.cone((-16, 7, 18.8), (-12, 7, 19.2), [4.4, 3.2], STEEL);
}

fn tracks(m: &mut Model) {
    both_sides(m, |m| {
        m.block((-17, 6, 0), (17, 12, 8), RUBBER).bevel(3.0);
        for x in [-12, -4, 4, 12] {
            m.cone((x, 8, 4), (x, 12.4, 4), [2.6; 2], STEEL);
        }
    });
    m.block((-16, -10.5, 6), (17, 10.5, 12), TEAM).bevel(1.5).cut((1, 0, 1.6), 8.5);
}

fn truck(m: &mut Model, axles: &[i32]) {
    both_sides(m, |m| {
        for &x in axles {
            m.cone((x, 6, 4.5), (x, 10.5, 4.5), [4.5; 2], RUBBER);
            m.cone((x, 6, 4.5), (x, 10.9, 4.5), [2.0; 2], STEEL);
        }
    });
    m.block((-16, -8.5, 5), (18, 8.5, 11), TEAM).bevel(1.5);
}

fn cab(m: &mut Model, x: f32) {
    m.block((x, -7.5, 10), (x + 10.0, 7.5, 18), TEAM).bevel(1.8);
    m.block((x + 3.0, -6, 12.5), (x + 10.4, 6, 16), GLASS);
    m.block((x + 3.0, -7.9, 12.5), (x + 8.0, 7.9, 16), GLASS);
}

fn gun(m: &mut Model, from: glam::Vec3, to: glam::Vec3, radius: f32) {
    m.cone(from, to, [radius * 1.2, radius], STEEL);
    m.cone(from.lerp(to, 0.85), to + (to - from) * 0.02, [radius * 1.45; 2], IRON);
}

fn tank(m: &mut Model, size: f32, barrels: &[f32]) {
    m.scaled((size, size, size), |m| {
        tracks(m);
        m.block((-11, -7.5, 11), (6, 7.5, 20), TEAM).bevel(3.5);
        m.cone((-4, 1, 19), (-4, 1, 21.5), [3.4, 3.0], TEAM_DARK);
        barrels.iter().for_each(|&y| gun(m, vec3(4.0, y, 16.0), vec3(25.0, y, 17.5), 1.6));
    });
}

fn medium_tank(m: &mut Model) {
    tracks(m);
    m.block((-17, -12.6, 5), (15, 12.6, 11), TEAM_DARK).bevel(1.0);
    m.block((-14, -9.5, 11), (8, 9.5, 24), TEAM).bevel(2.0).cut((1, 0, 0.7), 9.5);
    m.cone((-6, 2, 23), (-6, 2, 27), [4.2, 3.6], IRON);
    gun(m, vec3(4.0, 0.0, 18.0), vec3(27.0, 0.0, 19.5), 2.6);
}

fn megatank(m: &mut Model) {
    m.scaled((1.12, 1.15, 1.3), tracks);
    m.block((-17, -11, 14), (9, 11, 26), TEAM).bevel(2.5);
    m.block((-13, -6, 25), (0, 6, 33), TEAM_DARK).bevel(2.0);
    gun(m, vec3(-2.0, 0.0, 29.5), vec3(13.0, 0.0, 31.0), 1.2);
    for y in [-6.5, 0.0, 6.5] {
        gun(m, vec3(6.0, y, 20.0), vec3(26.0, y, 22.0), 1.8);
    }
}

fn neotank(m: &mut Model) {
    m.ball((0, 0, 17), 11.5, TEAM);
    m.ring((0, 0, 15), 11.2, 1.4, IRON);
    for (x, y) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
        m.limb((7.0 * x, 6.0 * y, 13), (12.0 * x, 10.0 * y, 7), [3.0, 3.8], TEAM_DARK);
        m.ball((12.5 * x, 10.5 * y, 3.6), 3.6, RUBBER);
    }
    gun(m, vec3(8.0, 0.0, 20.0), vec3(24.0, 0.0, 21.0), 3.0);
}

fn recon(m: &mut Model) {
    m.scaled((0.9, 0.95, 1), |m| {
        truck(m, &[-10, 11]);
        cab(m, -3.0);
        m.block((-13, -7, 10), (-2, 7, 17), TEAM_DARK).bevel(1.5);
        m.block((-6, -2, 17), (0, 2, 22), IRON).bevel(1.0);
        gun(m, vec3(-2.0, 0.0, 21.0), vec3(10.0, 0.0, 22.0), 0.8);
        both_sides(m, |m| _ = m.ball((18, 5.5, 9), 1.6, WHITE));
    });
}

fn carrier(m: &mut Model) {
    tracks(m);
    m.block((-16, -9.5, 10), (15, 9.5, 22), TEAM).bevel(1.8).cut((1, 0, 0.9), 10.5);
    m.block((-12, -5, 21), (-3, 5, 23), TEAM_DARK).bevel(0.8);
    m.cone((2, 0, 21), (2, 0, 24), [3.4; 2], IRON);
    for x in [-11, -4, 3] {
        m.block((x, -9.9, 15), (x + 4, 9.9, 18), GLASS);
    }
}

fn artillery(m: &mut Model) {
    m.scaled((0.92, 0.92, 1), tracks);
    m.block((-14, -7, 11), (-1, 7, 18), TEAM_DARK).bevel(2.0);
    m.limb((-8, 0, 16), (1, 0, 23), [4.4, 3.6], TEAM);
    gun(m, vec3(0.0, 0.0, 22.0), vec3(17.0, 0.0, 36.0), 2.1);
}

fn anti_air(m: &mut Model) {
    m.scaled((0.9, 0.9, 1), tracks);
    m.cone((-3, 0, 11), (-3, 0, 22), [7.5, 6.0], TEAM);
    m.egg((-9, 0, 27), (1.3, 5, 4), WHITE).turn(about_z(0.7));
    m.cone((-8, 0, 20), (-9, 0, 26), [1.0; 2], IRON);
    both_sides(m, |m| {
        m.limb((-5, 8, 17), (1, 8, 20), [2.8; 2], IRON);
        gun(m, vec3(0.0, 8.0, 19.5), vec3(16.0, 8.0, 29.0), 1.1);
    });
}

fn rockets(m: &mut Model) {
    truck(m, &[-11, -1, 12]);
    cab(m, 8.0);
    m.at((-5, 0, 20), about_y(-0.5), |m| {
        m.block((-12, -8, -5), (11, 8, 5), TEAM).bevel(1.0);
        m.block((-4, -8.3, -5.3), (-1, 8.3, 5.3), IRON);
        for (y, z) in [-5.0, 0.0, 5.0].into_iter().flat_map(|y| [(y, -2.4), (y, 2.4)]) {
            missile(m, vec3(4.0, y, z), vec3(16.0, y, z), 2.0);
        }
    });
}

fn missiles(m: &mut Model) {
    truck(m, &[-11, -1, 12]);
    cab(m, 8.0);
    m.beam((-12, 0, 11), (-1, 0, 21), 7.0, TEAM_DARK);
    both_sides(m, |m| {
        missile(m, vec3(-16.0, 5.0, 13.0), vec3(9.0, 5.0, 37.0), 3.0);
        m.egg((-13, 5, 16), (4, 5.5, 0.9), TEAM).turn(about_y(-0.76));
    });
}

fn piperunner(m: &mut Model) {
    m.block((-16, -9, 7), (16, 9, 17), TEAM).bevel(4.0);
    both_sides(m, |m| {
        for x in [-10, 10] {
            m.limb((x, 9, 11), (x, 12, 2), [3.4, 2.4], IRON);
        }
    });
    m.ball((-3, 0, 18), 7.0, TEAM_DARK);
    gun(m, vec3(0.0, 0.0, 21.0), vec3(21.0, 0.0, 30.0), 2.4);
}

fn oozium(m: &mut Model) {
    m.egg((0, 0, 7), (14, 14, 18), TEAM).rough(1.6, (8, 8, 12));
    m.egg((0, 0, 0), (18, 17, 5), TEAM_DARK).rough(2.0, (6, 6, 6));
    m.at((0, 0, 0), about_z(0.7), |m| {
        both_sides(m, |m| {
            m.ball((11, 5, 14), 3.6, WHITE);
            m.ball((14, 5, 14.8), 1.6, RUBBER);
        });
    });
}
