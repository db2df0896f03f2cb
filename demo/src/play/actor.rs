//! Everything that a script puts on the map: villagers, monsters, chests, birds and clouds.

use std::f64::consts::TAU;
use std::rc::Rc;

use fastrand::Rng;
use isoframe::{ArtId, Colour, DVec2, Facing, Look, Place, Scene, Sprite, WalkMap, Walker, dvec2};

use super::costume::Costume;
use super::script::{Moves, Options};

/// Distances in cells, at which a monster notices the hero, strikes, and throws fire.
const NOTICE: f64 = 9.0;
pub const REACH: f64 = 1.6;
const RANGE: f64 = 5.5;
/// Milliseconds from the start of an attack to its blow, and to the next attack.
const WIND_UP: u64 = 300;
const RECOVERY: u64 = 1400;
const RETHINK: u64 = 350;
const BUDGET: usize = 400;
/// How long a wound shows, in milliseconds.
pub const FLINCH: u64 = 140;
pub const WOUNDED: Colour = Colour::rgb(255, 120, 110);

pub struct Actor {
    pub id: u64,
    pub options: Rc<Options>,
    pub costume: Rc<Costume>,
    pub walker: Walker,
    pub health: i64,
    home: Place,
    /// Where it is in its loop or its drift, from 0 to 1.
    phase: f64,
    /// What it shows in place of standing or walking, and since when.
    pose: Option<(ArtId, u64)>,
    next_thought: u64,
    blow_due: Option<u64>,
    wounded_at: Option<u64>,
    roused: bool,
}

/// What an actor knows when it acts.
pub struct Surroundings<'a> {
    pub scene: &'a Scene,
    pub ground: &'a WalkMap,
    /// Where the hero is, while alive.
    pub hero: Option<Place>,
    pub dice: &'a mut Rng,
    pub seconds: f64,
}

impl Actor {
    pub fn new(
        id: u64,
        costume: Rc<Costume>,
        options: Rc<Options>,
        home: Place,
        phase: f64,
    ) -> Self {
        let mut walker = Walker::new(home);
        walker.speed = options.speed;
        let health = options.health;
        let (pose, blow_due, wounded_at) = (None, None, None);
        let (next_thought, roused) = (0, false);
        Self {
            id,
            options,
            costume,
            walker,
            health,
            home,
            phase,
            pose,
            next_thought,
            blow_due,
            wounded_at,
            roused,
        }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    pub fn is_foe(&self) -> bool {
        self.is_alive() && matches!(self.options.moves, Moves::Hunt | Moves::Shoot)
    }

    pub fn is_solid(&self) -> bool {
        self.is_alive() && self.options.solid && !self.options.moves.flies()
    }

    /// Starts an animation, if its costume has one of that name.
    pub fn play(&mut self, animation: &str, now: u64) -> bool {
        let art = self.costume.animation(animation);
        self.pose = art.map(|art| (art, now)).or(self.pose);
        art.is_some()
    }

    pub fn wound(&mut self, points: i64, now: u64) {
        (self.health, self.wounded_at, self.roused) = (self.health - points, Some(now), true);
        if !self.is_alive() {
            self.play("die", now);
        }
    }

    /// Acts for one frame, and tells whether its attack lands now.
    pub fn update(&mut self, around: &mut Surroundings) -> bool {
        let now = around.scene.time;
        if !self.is_alive() {
            if around.scene.has_ended(&self.sprite(now)) {
                self.play("corpse", now);
            }
            return false;
        }
        match self.options.moves {
            Moves::Circle | Moves::Drift => self.fly(around),
            Moves::Stand => {}
            Moves::Wander => self.wander(around),
            Moves::Hunt | Moves::Shoot => self.hunt(around),
        }
        self.walker.update(around.ground, DVec2::ZERO, around.seconds);
        self.blow_due.take_if(|due| *due <= now).is_some()
    }

    pub fn sprite(&self, now: u64) -> Sprite {
        let moving = if self.walker.is_walking() { self.costume.walk } else { self.costume.idle };
        // Each starts its loop at another moment, so that no two move as one.
        let (art, started) = self.pose.unwrap_or((moving, (self.phase * 1000.0) as u64));
        let flinching = self.wounded_at.is_some_and(|then| now < then + FLINCH);
        let tint = if flinching { WOUNDED } else { self.options.tint.unwrap_or(Colour::WHITE) };
        let look = Look { tint, team: self.options.team, ..Look::default() };
        let z = self.walker.place.z + self.options.height;
        Sprite { id: self.id, started, look, z, ..self.walker.sprite(art) }
    }

    pub fn face(&mut self, scene: &Scene, place: Place) {
        self.walker.facing =
            Facing::of_step(scene.map.grid(), place.position - self.walker.place.position);
    }

    fn wander(&mut self, around: &mut Surroundings) {
        if around.scene.time >= self.next_thought {
            self.next_thought = around.scene.time + around.dice.u64(2500..7000);
            let position = self.home.position + scatter(around.dice, 3.0);
            self.walker.go_to(around.ground, Place { position, ..self.home }, BUDGET);
        }
    }

    fn hunt(&mut self, around: &mut Surroundings) {
        let (now, place) = (around.scene.time, self.walker.place);
        self.pose = self.pose.filter(|_| !around.scene.has_ended(&self.sprite(now)));
        let Some(hero) = around.hero.filter(|_| now >= self.next_thought) else { return };
        self.next_thought = now + RETHINK;
        let distance = hero.position.distance(place.position);
        let sees = distance < NOTICE && around.ground.sees(place, hero);
        self.roused = (self.roused || sees) && distance < 3.0 * NOTICE;
        let shoots = self.options.moves == Moves::Shoot;
        if sees && if shoots { distance < RANGE } else { is_within(REACH, place, hero) } {
            self.walker.stop();
            self.face(around.scene, hero);
            self.play("attack", now);
            (self.blow_due, self.next_thought) = (Some(now + WIND_UP), now + RECOVERY);
        } else if self.roused {
            self.walker.go_to(around.ground, hero, BUDGET);
        }
    }

    fn fly(&mut self, around: &Surroundings) {
        let flown = around.scene.time as f64 / 1000.0 * self.options.speed;
        let size = self.options.spread.max(1.0);
        let offset = if self.options.moves == Moves::Circle {
            // A figure of eight, which crosses the middle twice.
            let angle = flown / size + self.phase * TAU;
            let eight = dvec2(angle.sin(), (2.0 * angle).sin() / 2.0) * size;
            DVec2::from_angle(self.phase * 5.0 * TAU).rotate(eight)
        } else {
            let along = (self.phase + flown / size / 2.0).fract() * 2.0 - 1.0;
            dvec2(along, (self.phase * 13.0).fract() * 2.0 - 1.0) * size
        };
        let position = self.home.position + offset;
        self.face(around.scene, position.into());
        self.walker.place.position = position;
    }
}

/// Whether two places are within `cells` of each other, and not one above the other.
pub fn is_within(cells: f64, a: Place, b: Place) -> bool {
    a.position.distance(b.position) <= cells && (a.z - b.z).abs() <= 32.0
}

/// A step of at most `radius`, with every end equally likely.
pub fn scatter(dice: &mut Rng, radius: f64) -> DVec2 {
    DVec2::from_angle(dice.f64() * TAU) * radius * dice.f64().sqrt()
}
