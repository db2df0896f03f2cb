//! A dungeon's masonry: walls a cell thick, pillars, and the ways out.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, ivec2, vec2, vec3};

use super::masonry::{rock, wall};
use super::relics::skull;
use super::{Build, GOLD, IRON, TIMBER, boxed, burning, divide, obstacles, variants};
use crate::model::Grain::{Cloth, Glow, Stone};
use crate::model::{CELL, Material, Model, about_x, about_y, about_z, to_screen};
use crate::noise::{Dice, noise, ramp};
use crate::picture::{Picture, ink, rgb};
use crate::tiled::{Sheet, Tile};

const HEIGHT: f32 = 96.0;
const LOW: f32 = 20.0;
pub const GRANITE: Material = Stone.of(0xaaa29a);
const COPING: Material = Stone.of(0x504e54);

pub fn sheets() -> Vec<Sheet> {
    let size = vec3(1.0, 1.0, HEIGHT);
    let plain = [("wall", HEIGHT), ("low wall", LOW)].into_iter().flat_map(|(name, height)| {
        let wall = move |seed| boxed(name, size.with_z(height), move |m| block(m, seed, height));
        // A wall is cut low for the player's sake, and the hero sees no more for it.
        (0..4).map(move |seed| wall(seed).with("opaque", true))
    });
    let dressings: [(&str, Build); 3] = [("banner", banner), ("niche", niche), ("chains", chains)];
    let dressed = [("x", false), ("y", true)].into_iter().flat_map(|(axis, swap)| {
        let fire = if swap { vec3(48.0, 20.0, 66.0) } else { vec3(20.0, 48.0, 66.0) };
        let torch =
            burning(&format!("torch {axis}"), size, fire, 5.5, move |m| dress(m, swap, torch));
        let tile =
            |(name, build)| boxed(&format!("{name} {axis}"), size, move |m| dress(m, swap, build));
        dressings.map(tile).into_iter().chain([torch])
    });
    let pillars = [variants("pillar", 2, pillar), variants("broken pillar", 2, broken_pillar)];
    let ways = [
        boxed("stairs", size.with_x(3.0), stairs),
        Tile::animated("portal", 8, 100, portal).boxed(size.with_x(3.0)),
    ];
    vec![
        obstacles("tiles/walls", plain.chain(dressed)),
        obstacles("tiles/pillars", pillars.into_iter().flatten().map(|t| t.with("opaque", false))),
        obstacles("tiles/arches", ways),
    ]
}

fn block(m: &mut Model, seed: usize, height: f32) {
    let dice = &mut Dice::new(seed);
    m.cast_no_shadow();
    m.block((-0.3, -0.3, 0), (38, 38, height - 1.5), COPING.times(0.5));
    // The shaded face laps over the block behind, whose sunlit end would show in the joint.
    for (swap, start) in [(false, -1.0), (true, -3.0)] {
        m.swapped(swap, |m| {
            wall(
                m,
                dice,
                [vec3(start, 33.0, 0.0), vec3(39.6, 40.5, 12.0)],
                [20.0, 12.0],
                GRANITE.towards(0x485838, 0.35),
            );
            wall(
                m,
                dice,
                [vec3(start, 33.0, 12.0), vec3(39.0, 39.2, height - 2.0)],
                [17.0, 10.0],
                GRANITE,
            );
        });
    }
    for (x, y) in [(0.0, 0.0), (20.0, 0.0), (0.0, 20.0), (20.0, 20.0)] {
        m.block(
            (x, y, height - 4.0),
            (x + 20.3, y + 20.3, height + dice.spread(0.5)),
            COPING.varied(dice, 0.1),
        )
        .bevel(1.3)
        .rough(0.4, (4, 4, 4));
    }
}

/// A wall with something on one face, which is built about the origin in the plane y = 0.
fn dress(m: &mut Model, swap: bool, build: Build) {
    block(m, 5, HEIGHT);
    m.swapped(swap, |m| m.moved((20, CELL, 0), build));
}

fn torch(m: &mut Model) {
    m.block((-3, 0, 42), (3, 1.4, 58), IRON);
    m.limb((0, 2, 44), (0, 8, 61), [1.2, 1.8], TIMBER);
    m.cone((0, 7, 58), (0, 8, 63), [2.0, 4.0], IRON);
}

fn banner(m: &mut Model) {
    m.limb((-15, 2, 85), (15, 2, 85), [1.2; 2], GOLD);
    m.block((-12, 0, 24), (12, 2, 85), Cloth.of(0xa82428))
        .cut((1, 0, -1), 21.5)
        .cut((-1, 0, -1), 21.5)
        .rough(0.6, (4, 4, 30));
    m.ring((0, 2.4, 62), 6.5, 1.0, GOLD).turn(about_x(TAU / 4.0));
    m.limb((0, 2.4, 76), (0, 2.4, 42), [1.2, 0.6], GOLD);
}

fn niche(m: &mut Model) {
    for z in [26.0, 58.0] {
        m.block((-13, -2, z), (13, 0.6, z + 20.0), Glow.of(0x18161a)).bevel(1.0);
        m.block((-15, 0, z - 3.0), (15, 6, z), GRANITE).bevel(1.0);
        for x in [-6, 5] {
            m.at((x, 2.5, z), about_z(1.3), skull);
        }
    }
}

fn chains(m: &mut Model) {
    for (x, links) in [(-9, 9), (8, 6)] {
        for link in 0..links {
            let turn = about_z(link as f32 * 1.2) * about_x(TAU / 4.0);
            m.ring(
                (x, 2, 78 - link * 4),
                if link == links - 1 { 3.4 } else { 2.0 },
                0.8,
                IRON.times(0.7),
            )
            .turn(turn);
        }
    }
}

/// A plinth and `drums` lengths of fluted shaft.
fn column(m: &mut Model, dice: &mut Dice, drums: usize) {
    m.block((-16, -16, 0), (16, 16, 8), GRANITE.times(0.9)).bevel(1.5);
    m.ring((0, 0, 10), 11.5, 2.8, GRANITE);
    for (low, high) in divide(10.0, 90.0, 4).take(drums) {
        let stone = GRANITE.times(1.08).varied(dice, 0.07);
        m.cone((0, 0, low), (0, 0, high - 0.5), [10.0; 2], stone);
        for (angle, _) in divide(0.0, TAU, 12) {
            let foot = about_z(angle) * Vec3::X * 9.4;
            m.cone(foot.with_z(low), foot.with_z(high - 0.8), [2.1; 2], stone);
        }
    }
}

fn pillar(m: &mut Model, dice: &mut Dice) {
    column(m, dice, 4);
    m.cone((0, 0, 87), (0, 0, 94), [11.0, 15.0], GRANITE);
    m.block((-15, -15, 94), (15, 15, 101), GRANITE.times(0.85)).bevel(1.5);
}

fn broken_pillar(m: &mut Model, dice: &mut Dice) {
    column(m, dice, 1);
    rock(m, dice, (0, 0, 31), vec3(9.5, 9.5, 11.0), GRANITE);
    for _ in 0..5 {
        let place = (dice.heading() * 19.0).extend(2.0);
        rock(m, dice, place, Vec3::splat(4.5), GRANITE);
    }
}

/// Three cells of wall, with a round-headed opening in the middle that is filled with `colour`.
fn archway(m: &mut Model, colour: u32) {
    let dice = &mut Dice::new(4);
    (0..3).for_each(|cell| m.moved((cell as f32 * CELL, 0, 0), |m| block(m, cell, HEIGHT)));
    m.moved((60, CELL, 0), |m| {
        m.block((-28, 0, 0), (28, 1.6, 54), Glow.of(colour));
        m.cone((0, 0, 54), (0, 1.6, 54), [28.0; 2], Glow.of(colour));
        for (low, high) in divide(0.0, 54.0, 4) {
            for x in [-37.0, 27.0] {
                m.block((x, 0, low), (x + 10.0, 5, high), GRANITE.times(1.2).varied(dice, 0.08))
                    .bevel(1.3);
            }
        }
        for (a, b) in divide(0.0, PI, 9) {
            m.at((0, 0, 54), about_y(-a.midpoint(b)), |m| {
                m.block((27, 0, -5.6), (38, 5, 5.6), GRANITE.times(1.2).varied(dice, 0.08))
                    .bevel(1.3);
            });
        }
    });
}

fn stairs(m: &mut Model) {
    archway(m, 0xfff0c8);
    // The flight is flattened on to the wall, where it looks the same from the one camera.
    for (step, (low, high)) in divide(0.0, 56.0, 7).enumerate() {
        let lit = |shade: f32| Glow.of(0x787068).towards(0xfff0c8, step as f32 / 7.5).times(shade);
        m.block((33, CELL, low), (87, CELL + 2.0, high - 3.5), lit(0.65));
        m.block((33, CELL, high - 3.5), (87, CELL + 2.0, high), lit(1.0));
    }
}

fn portal(phase: f32) -> Picture {
    let corner = vec3(-2.5, -0.5, 0.0) * CELL;
    let centre = to_screen(corner + vec3(60.0, CELL + 2.0, 42.0));
    let whirl = Picture::paint(ivec2(-100, -100), ivec2(0, 40), |pixel| {
        let p = pixel - centre;
        let p = vec2(p.x / 0.8 / 25.0, (p.y - p.x / 2.0) / 39.0);
        let turn = p.to_angle() + p.length() * 3.5 - phase * TAU / 3.0;
        let arms = 0.5 + 0.35 * (turn * 3.0).sin() + 0.15 * noise((p * 6.0).extend(phase * 8.0));
        let colour = rgb(0x2860e0).lerp(rgb(0xe8fcff), arms * 0.7 + ramp(0.6, 0.0, p.length()));
        ink(colour, ramp(1.08, 0.7, p.length()))
    });
    Model::picture(|m| m.moved(corner, |m| archway(m, 0x142060))).under(&whirl)
}
