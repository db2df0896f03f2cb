//! Walkers by the thousand. They are the first of the scene's sprites, and are moved in place.

use std::f64::consts::TAU;

use fastrand::Rng;
use isoframe::{Colour, DVec2, Facing, Look, Place, Scene, Sprite, WalkMap};

use super::actor::scatter;
use super::costume::Costume;

pub const MOST: usize = 100_000;
/// Cells per second.
const SPEED: f64 = 1.5;
/// A walker looks for a way on in one frame of this many, so that not all look at once.
const TURNS: usize = 4;
const TEAMS: [Colour; 6] = [
    Colour::rgb(200, 56, 48),
    Colour::rgb(56, 104, 200),
    Colour::rgb(232, 184, 56),
    Colour::rgb(72, 152, 80),
    Colour::rgb(144, 80, 176),
    Colour::rgb(224, 220, 208),
];

#[derive(Default)]
pub struct Crowd {
    legs: Vec<Leg>,
    frames: usize,
}

/// A straight stretch that was found clear, so that walking it needs no more checks.
#[derive(Clone, Copy, Default)]
struct Leg {
    velocity: DVec2,
    seconds: f64,
}

impl Crowd {
    pub fn len(&self) -> usize {
        self.legs.len()
    }

    pub fn clear(&mut self, scene: &mut Scene) {
        scene.sprites.drain(..self.len());
        self.legs.clear();
    }

    /// Adds `count` around a place, in a ring that widens as the crowd grows.
    pub fn add(
        &mut self,
        scene: &mut Scene,
        ground: &WalkMap,
        costume: &Costume,
        middle: Place,
        count: usize,
    ) {
        let total = (self.len() + count).min(MOST);
        let (radius, mut dice) = (14.0 + (total as f64).sqrt() / 8.0, Rng::with_seed(total as u64));
        scene.sprites.truncate(self.len());
        while scene.sprites.len() < total {
            let mut tries = (0..32)
                .map(|n| middle.position + scatter(&mut dice, radius / f64::from(1 + n / 4)));
            let floor = |position| ground.floors(scene.map.grid().cell_at(position)).last();
            let place = tries.find_map(|position| Some(Place { position, z: floor(position)? }));
            let Place { position, z } = place.unwrap_or(middle);
            let look = Look { team: dice.choice(TEAMS), ..Look::default() };
            let started = dice.u64(..1000);
            scene.sprites.push(Sprite { z, look, started, ..Sprite::new(costume.walk, position) });
        }
        self.legs.resize(total, Leg::default());
    }

    pub fn update(&mut self, scene: &mut Scene, ground: &WalkMap, dice: &mut Rng, seconds: f64) {
        let grid = *scene.map.grid();
        self.frames += 1;
        for (turn, (sprite, leg)) in
            (self.frames..).zip(scene.sprites.iter_mut().zip(&mut self.legs))
        {
            sprite.position += leg.velocity * seconds.min(leg.seconds);
            leg.seconds = (leg.seconds - seconds).max(0.0);
            if leg.seconds == 0.0 && turn.is_multiple_of(TURNS) {
                *leg = next_leg(ground, Place { position: sprite.position, z: sprite.z }, dice);
                if leg.seconds > 0.0 {
                    sprite.facing = Facing::of_step(&grid, leg.velocity);
                }
            }
        }
    }
}

/// A random leg on the same floor, or none if something is in its way.
fn next_leg(ground: &WalkMap, from: Place, dice: &mut Rng) -> Leg {
    let velocity = DVec2::from_angle(f64::from(dice.u8(..8)) * TAU / 8.0) * SPEED;
    let seconds = 0.6 + dice.f64() * 1.4;
    let end = Place { position: from.position + velocity * seconds, ..from };
    if ground.is_clear(from, end) { Leg { velocity, seconds } } else { Leg::default() }
}
