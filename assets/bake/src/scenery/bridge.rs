//! Timber bridges, which run along x, and a jetty.

use glam::vec3;

use super::props::fence;
use super::{HILL, IRON, PLANK, TIMBER, both_ways, boxed, divide};
use crate::model::{CELL, Model};
use crate::noise::Dice;
use crate::tiled::{Sheet, Tile};

const THICKNESS: f32 = 8.0;

pub fn sheets() -> Vec<Sheet> {
    let slab = vec3(1.0, 1.0, THICKNESS);
    let low = (0..2).flat_map(|seed| both_ways("planks", slab, move |m| pier(m, seed)));
    let high = (0..3).map(|seed| {
        let underside = HILL - THICKNESS;
        boxed("deck", slab, move |m| m.moved((0, 0, underside), |m| planks(m, seed)))
            .with("z", underside)
    });
    let floors = low.chain(high).map(|tile| tile.with("level", "ground"));
    // A rail shares its cell with the deck, and there is no floor beyond it to fall from.
    let rail = |name, z: f32| {
        let build = move |m: &mut Model| {
            m.cast_no_shadow();
            m.moved((0, 0, z), fence);
        };
        standing(boxed(name, vec3(1.0, 0.15, 28.0), build), false).with("z", z)
    };
    let trestle = standing(boxed("trestle", vec3(0.6, 0.25, HILL - THICKNESS), trestle), true);
    vec![Sheet::tiles(
        "tiles/bridge",
        floors.chain([rail("low rail", THICKNESS), rail("high rail", HILL), trestle]),
    )]
}

fn standing(tile: Tile, blocked: bool) -> Tile {
    tile.with("level", "sprite").with("blocked", blocked)
}

fn planks(m: &mut Model, seed: usize) {
    let dice = &mut Dice::new(seed);
    m.cast_no_shadow();
    m.block((-0.5, -0.5, 0), (CELL + 0.3, CELL - 1.0, THICKNESS - 1.5), TIMBER);
    for (a, b) in divide(0.0, CELL, 5) {
        let wood = PLANK.varied(dice, 0.12);
        m.block(
            (a + 0.25, -1.5, THICKNESS - 2.5),
            (b - 0.25, CELL + dice.between(0.4, 1.6), THICKNESS),
            wood,
        )
        .bevel(0.6);
    }
}

/// Planks on a pile, whose foot stands out from the edge and is hidden by any neighbour.
fn pier(m: &mut Model, seed: usize) {
    planks(m, seed);
    m.cone((20, 42, 0), (20, 42, THICKNESS - 0.5), [3.2; 2], TIMBER.times(1.2));
}

fn trestle(m: &mut Model) {
    let top = HILL - THICKNESS;
    m.block((4, -2, 0), (20, 12, 9), super::ASHLAR).bevel(2.0);
    m.beam((12, 5, 0), (12, 5, top), 8.0, TIMBER.times(1.35)).bevel(1.0);
    m.block((7.6, 0.6, top - 30.0), (16.4, 9.4, top - 27.0), IRON);
    for x in [-8, 32] {
        m.beam((12, 5, top - 24.0), (x, 5, top - 2.0), 4.4, TIMBER.times(1.25));
    }
}
