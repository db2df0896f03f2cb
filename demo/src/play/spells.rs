//! Fireballs, their bursts, and the ring of lightning. Their art carries their levels.

use anyhow::Result;
use isoframe::{ArtId, Colour, DVec2, Facing, Light, Look, Place, Scene, Sprite, WalkMap};

use super::actor::is_within;

/// Cells per second.
const SPEED: f64 = 11.0;
/// How long a fireball flies, in milliseconds.
const FLIGHT: u64 = 1200;
/// How near a fireball comes to what it hits, in cells. It moves by less than this at once.
const TOUCH: f64 = 0.55;
const FIRE: Colour = Colour::rgb(255, 150, 60);
const LIGHTNING: Colour = Colour::rgb(120, 170, 255);

pub struct Spells {
    fireball: ArtId,
    burst: ArtId,
    ring: [ArtId; 2],
    fireballs: Vec<Fireball>,
    bursts: Vec<Sprite>,
}

pub struct Fireball {
    pub place: Place,
    pub heading: DVec2,
    pub damage: i64,
    pub from_hero: bool,
    pub thrown: u64,
}

/// Someone whom a fireball can hit.
pub struct Target {
    pub id: u64,
    pub place: Place,
    pub is_hero: bool,
}

impl Spells {
    /// `art` gives the picture of a kind of sprite.
    pub fn new(mut art: impl FnMut(&str) -> Result<ArtId>) -> Result<Self> {
        let (fireball, burst) = (art("fireball")?, art("hit")?);
        let ring = [art("ring_back")?, art("ring_front")?];
        Ok(Self { fireball, burst, ring, fireballs: Vec::new(), bursts: Vec::new() })
    }

    pub fn throw(&mut self, fireball: Fireball) {
        self.fireballs.push(fireball);
    }

    /// Moves the fireballs, and returns the id of each target that was hit, with the damage.
    pub fn update(
        &mut self,
        scene: &Scene,
        ground: &WalkMap,
        targets: &[Target],
        seconds: f64,
    ) -> Vec<(u64, i64)> {
        self.bursts.retain(|burst| !scene.has_ended(burst) && scene.time < burst.started + FLIGHT);
        let mut hits = Vec::new();
        self.fireballs.retain_mut(|fireball| {
            let Some(end) = fireball.fly(ground, targets, seconds) else {
                return scene.time < fireball.thrown + FLIGHT;
            };
            hits.extend(end.map(|target| (target.id, fireball.damage)));
            // It bursts on the side that it came from.
            let mut place = end.map_or(fireball.place, |target| target.place);
            place.position -= fireball.heading * 0.45;
            self.bursts.push(glowing(self.burst, place, scene.time));
            false
        });
        hits
    }

    /// Adds the spells' sprites and lights to the scene. `ring` is where one crackles.
    pub fn show(&self, scene: &mut Scene, ring: Option<Place>) {
        let first = scene.sprites.len();
        for fireball in &self.fireballs {
            let facing = Facing::of_step(scene.map.grid(), fireball.heading);
            scene
                .sprites
                .push(Sprite { facing, ..glowing(self.fireball, fireball.place, fireball.thrown) });
        }
        scene.sprites.extend(&self.bursts);
        let fires = scene.sprites[first..].iter().map(|sprite| (sprite.position, FIRE));
        let lights = fires.chain(ring.map(|place| (place.position, LIGHTNING)));
        scene.lights.extend(lights.map(|(position, colour)| Light {
            position,
            radius: 150.0,
            colour,
        }));
        scene
            .sprites
            .extend(ring.iter().flat_map(|&place| self.ring.map(|art| glowing(art, place, 0))));
    }
}

impl Fireball {
    /// Flies for `seconds`. If it bursts, this gives whom it hit: nobody, for a wall.
    fn fly<'a>(
        &mut self,
        ground: &WalkMap,
        targets: &'a [Target],
        seconds: f64,
    ) -> Option<Option<&'a Target>> {
        let steps = (SPEED * seconds / TOUCH).ceil();
        (0..steps as u32).find_map(|_| {
            self.place.position += self.heading * SPEED * seconds / steps;
            let mut others = targets.iter().filter(|target| target.is_hero != self.from_hero);
            let target = others.find(|target| is_within(TOUCH, target.place, self.place));
            (target.is_some() || ground.blocks_sight(self.place)).then_some(target)
        })
    }
}

fn glowing(art: ArtId, place: Place, started: u64) -> Sprite {
    let look = Look { glows: true, ..Look::default() };
    Sprite { z: place.z, started, look, ..Sprite::new(art, place.position) }
}
