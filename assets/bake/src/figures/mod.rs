//! People and monsters: one rig, several costumes, eight facings.

mod cast;
mod pose;
mod rig;

use std::f32::consts::FRAC_PI_4;

use pose::Pose;
use rig::Figure;

use crate::model::{Model, about_z};
use crate::tiled::{Sheet, Tile};

pub fn sheets() -> Vec<Sheet> {
    let sheet = |path, figure: &'static Figure, actions: &'static [Action]| {
        let facings = move |action: &'static Action| (0..8).map(move |f| action.tile(figure, f));
        Sheet::sprites(path, "sprite", actions.iter().flat_map(facings))
    };
    vec![
        sheet("sprites/hero", &cast::MAGE, &[IDLE, WALK, CAST, DIE, CORPSE]),
        sheet("sprites/villager", &cast::VILLAGER, &[IDLE, WALK]).with_team_colour(),
        sheet("sprites/elder", &cast::ELDER, &[IDLE]).with_team_colour(),
        sheet("sprites/innkeeper", &cast::INNKEEPER, &[IDLE]).with_team_colour(),
        sheet("sprites/goblin", &cast::GOBLIN, MONSTER),
        sheet("sprites/skeleton", &cast::SKELETON, MONSTER),
        sheet("sprites/ogre", &cast::OGRE, MONSTER),
    ]
}

/// Turns a model that looks along x to a facing.
pub fn facing_turn(facing: i32) -> glam::Quat {
    about_z((facing - 1) as f32 * FRAC_PI_4)
}

struct Action {
    name: &'static str,
    pictures: usize,
    milliseconds: u32,
    pose: fn(f32) -> Pose,
}

const IDLE: Action = Action { name: "idle", pictures: 3, milliseconds: 260, pose: Pose::idle };
const WALK: Action = Action { name: "walk", pictures: 8, milliseconds: 75, pose: Pose::walk };
const STRIKE: Action =
    Action { name: "attack", pictures: 4, milliseconds: 120, pose: Pose::strike };
const CAST: Action = Action { pose: Pose::cast, ..STRIKE };
const DIE: Action = Action { name: "die", pictures: 3, milliseconds: 120, pose: Pose::die };
const CORPSE: Action =
    Action { name: "corpse", pictures: 1, milliseconds: 1000, pose: |_| Pose::die(1.0) };
const MONSTER: &[Action] = &[IDLE, WALK, STRIKE, DIE, CORPSE];

impl Action {
    fn tile(&self, figure: &'static Figure, facing: i32) -> Tile {
        let pose = self.pose;
        let tile = Tile::animated(self.name, self.pictures, self.milliseconds, move |phase| {
            Model::picture(|m| {
                m.at((0, 0, 0), facing_turn(facing), |m| figure.build(m, &pose(phase)))
            })
        });
        let tile = tile.with("animation", self.name).with("facing", facing);
        match self.name {
            "idle" => tile.swinging(),
            "attack" | "die" => tile.with("once", true),
            "corpse" => tile.with("level", "corpse"),
            _ => tile,
        }
    }
}
