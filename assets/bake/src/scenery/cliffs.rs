//! The rims of hills, the steps up them, and a way in.

use glam::{IVec2, Vec3, ivec2, vec3};

use super::masonry::{rock, wall};
use super::trees::foliage;
use super::{ASHLAR, TIMBER, boxed, divide, obstacles};
use crate::model::Grain::{Glow, Leaf, Mossy, Stone, Turf};
use crate::model::{CELL, Material, Model, about_z};
use crate::noise::Dice;
use crate::tiled::{Sheet, Tile};

/// The height of raised ground, which leaves headroom under a bridge.
pub const HILL: f32 = 80.0;
/// A cell's neighbours, in the order of the bits of a cliff's mask.
pub const SIDES: [IVec2; 4] = [ivec2(1, 0), ivec2(0, 1), ivec2(-1, 0), ivec2(0, -1)];
const ROCK: Material = Mossy.of(0x94806a);
const TURF: Material = Turf.of(0);

/// The name of the blocks whose `open` sides face lower ground.
pub fn cliff_name(open: usize) -> String {
    format!("cliff {open}")
}

pub fn sheets() -> Vec<Sheet> {
    let masks = [(0, 1), (1, 4), (2, 4), (3, 3), (4, 2), (6, 2), (8, 2), (9, 2), (12, 1)];
    let blocks = masks.into_iter().flat_map(|(open, count)| {
        (0..count).map(move |seed| {
            Tile::model(&cliff_name(open), move |m| block(m, &mut Dice::new(seed + open * 9), open))
                .boxed(vec3(1.0, 1.0, HILL))
        })
    });
    let steps = (1..5).map(|step| {
        let height = step as f32 * 16.0;
        boxed(&format!("step {step}"), vec3(1.0, 1.0, height), move |m| steps(m, height))
    });
    vec![
        Sheet::tiles("tiles/cliffs", blocks.chain(steps)).with("level", "ground"),
        obstacles("tiles/cave", [boxed("cave", vec3(4.0, 1.0, 96.0), cave)]),
    ]
}

fn block(m: &mut Model, dice: &mut Dice, open: usize) {
    m.cast_no_shadow();
    m.block((-21, -21, HILL - 3.0), (21, 21, HILL), TURF);
    m.block((-18, -18, 0), (18, 18, HILL - 2.0), ROCK.times(0.5));
    for (side, offset) in SIDES.iter().enumerate() {
        if open >> side & 1 == 0 {
            let centre = offset.as_vec2().extend(0.0) * (CELL + 2.0);
            m.block(centre - vec3(17.0, 17.0, 0.0), centre + vec3(17.0, 17.0, HILL - 1.0), ROCK)
                .only_shade();
        } else {
            m.at((0, 0, 0), about_z(offset.as_vec2().to_angle()), |m| {
                crag(m, dice);
                if offset.element_sum() < 0 {
                    brink(m, dice);
                }
            });
        }
    }
}

/// Broken rock in the plane x = 20, under a lip of turf.
fn crag(m: &mut Model, dice: &mut Dice) {
    for (a, b) in divide(-21.0, 21.0, 3) {
        let mut z = dice.between(0.0, 8.0);
        while z < HILL {
            let radii =
                vec3(dice.between(7.0, 10.5), dice.between(8.5, 12.0), dice.between(8.0, 17.0));
            let centre = vec3(
                20.5 - z * 0.045,
                (a + b) / 2.0 + dice.spread(3.0),
                z.min(HILL - 2.0 - radii.z),
            );
            rock(m, dice, centre, radii, ROCK.times(0.88 + z * 0.003));
            z += radii.z * 1.15;
        }
        let (foot, size) = (vec3(27.0, a + 7.0, 1.0) + dice.spot(4.0), dice.between(2.0, 6.0));
        rock(m, dice, foot, Vec3::splat(size), ROCK);
    }
    for (y, _) in divide(-19.0, 24.0, 8) {
        let reach = dice.between(3.0, 9.0);
        m.egg((18, y, HILL - 3.0), (reach, 5.0, 3.4), TURF).rough(0.7, (1.5, 1.5, 1.5));
    }
    if dice.chance(0.45) {
        let top = vec3(26.0, dice.spread(12.0), HILL - 6.0);
        for drop in 0..dice.pick(&[2, 4, 6]) {
            let centre = top + dice.spot(3.0) + vec3(0.4, 0.0, -6.0) * drop as f32;
            foliage(m, dice, centre, 5.5 - 0.5 * drop as f32, Leaf.of(0x4c7c2c));
        }
    }
}

/// Stones along a far edge, whose face cannot be seen, to part it from the grass below.
fn brink(m: &mut Model, dice: &mut Dice) {
    for (y, _) in divide(-16.0, 24.0, 4) {
        let radii = vec3(6.0, 8.0, dice.between(3.0, 8.0));
        let centre = vec3(22.0, y, HILL - 1.0) + dice.spot(3.0);
        rock(m, dice, centre, radii, ROCK.times(1.1));
    }
}

/// Two treads that climb towards -y.
fn steps(m: &mut Model, height: f32) {
    let dice = &mut Dice::new(height as usize);
    m.cast_no_shadow();
    m.block((0, -20, 0), (CELL, -1, height + 9.0), ASHLAR).only_shade();
    for (back, top) in [(0.0, height + 3.0), (20.0, height - 5.0)] {
        m.swapped(true, |m| {
            wall(
                m,
                dice,
                [vec3(back, 0.0, 0.0), vec3(back + 20.0, 39.0, top - 2.5)],
                [13.0, 8.0],
                ASHLAR.times(0.72),
            )
        });
        wall(
            m,
            dice,
            [vec3(0.0, back, top - 3.0), vec3(CELL, back + 22.5, top)],
            [19.0, 6.0],
            Stone.of(0xaca494),
        );
    }
}

fn cave(m: &mut Model) {
    let dice = &mut Dice::new(5);
    m.block((44, 8, 0), (116, 22, 74), Glow.of(0x0a0808));
    m.block((52, 8, 0), (108, 34, 0.6), Glow.of(0x14100c));
    for (x, z, size) in [
        (14, 12, 20.0),
        (34, 16, 21.0),
        (22, 44, 19.0),
        (38, 52, 19.0),
        (50, 80, 18.0),
        (68, 88, 18.0),
    ] {
        for x in [x, 160 - x] {
            rock(m, dice, (x, 16, z), vec3(size, 22.0, size * 1.15), ROCK);
        }
    }
    for x in [55, 105] {
        m.beam((x, 34, 0), (x, 34, 66), 6.0, TIMBER.times(1.4)).bevel(1.0);
        m.ball((x, 39, 50), 3.4, Glow.of(0xffc860));
        m.cone((x, 39, 52), (x, 39, 57), [4.4, 0.6], super::IRON);
    }
    m.beam((47, 35, 67), (113, 35, 68), 7.0, TIMBER.times(1.5)).bevel(1.0);
}
