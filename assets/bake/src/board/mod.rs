//! What stands on an Advance Wars board. Each model is centred on the origin, and serves the square
//! board and the diamond one. The engine embeds these sheets, and paints the ground itself.

mod air;
mod buildings;
mod land;
mod nature;
mod sea;
mod structures;

use glam::{IVec2, Vec4, ivec2};

use crate::model::{Grain, Material, Model, about_z};
use crate::picture::{Picture, over};
use crate::tiled::{Sheet, Tile};

const TEAM: Material = Grain::Team.of(0xd2d2d2);
const TEAM_DARK: Material = Grain::Team.of(0x8c8c8c);
const STEEL: Material = Grain::Metal.of(0x9aa2ab);
const IRON: Material = Grain::Metal.of(0x41464f);
const RUBBER: Material = Grain::Plain.of(0x2b2c31);
const WHITE: Material = Grain::Plain.of(0xf1efe8);
const CONCRETE: Material = Grain::Cloth.of(0xb9b6ad);
const GLASS: Material = Grain::Metal.of(0x8fd8f5);
const WARNING: Material = Grain::Plain.of(0xe2432f);

/// The name by which the engine asks for a model, and how to build it.
type Named = (&'static str, fn(&mut Model));

pub fn sheets() -> Vec<Sheet> {
    let units = [land::UNITS, air::UNITS, sea::UNITS].into_iter().flatten().map(unit);
    let sheet = |path, tiles: Vec<Tile>| Sheet::sprites(path, "sprite", tiles);
    vec![
        sheet("board/art/units", units.collect()).with_team_colour(),
        sheet("board/art/buildings", buildings::ALL.iter().map(still).collect()).with_team_colour(),
        sheet("board/art/nature", nature::tiles()),
        sheet("board/art/structures", structures::ALL.iter().map(still).collect()),
    ]
}

fn still(&(name, build): &Named) -> Tile {
    Tile::model(name, build).with("kind", name)
}

/// A unit points along x, and is turned a little to show its side. It stands forward of the
/// centre, so that a building in its cell still shows.
fn unit(&(name, build): &Named) -> Tile {
    let place =
        move |m: &mut Model| m.at((8, 3, 0), about_z(-0.3), |m| m.scaled((0.9, 0.9, 0.9), build));
    Tile::new(name, move || outlined(&Model::picture(place))).with("kind", name)
}

/// A line keeps a unit apart from what it stands on. Only black leaves magenta pure.
fn outlined(picture: &Picture) -> Picture {
    Picture::paint(IVec2::splat(-80), IVec2::splat(80), |p| {
        let p = p.floor().as_ivec2();
        let body =
            |step| Some(picture.get(p + step)).filter(|c: &Vec4| c.truncate().max_element() > 0.05);
        let steps = [ivec2(1, 0), ivec2(-1, 0), ivec2(0, 1), ivec2(0, -1)];
        let cover = steps.into_iter().filter_map(body).map(|c| c.w).fold(0.0, f32::max);
        over(picture.get(p), Vec4::W * cover * cover * 0.8)
    })
}

/// Adds parts and their mirror image across the x axis.
fn both_sides(m: &mut Model, build: impl Fn(&mut Model)) {
    for side in [1, -1] {
        m.scaled((1, side, 1), &build);
    }
}

/// A missile from its tail to its tip.
fn missile(m: &mut Model, tail: glam::Vec3, tip: glam::Vec3, radius: f32) {
    let neck = tail.lerp(tip, 0.72);
    m.cone(tail, neck, [radius; 2], WHITE);
    m.cone(neck, tip, [radius, 0.2], WARNING);
}
