//! The hero's spells and wounds, and the blows of monsters.

use isoframe::{Colour, DVec2, Facing, Place, Sprite};

use super::actor::{FLINCH, REACH, Surroundings, WOUNDED, is_within};
use super::script::Moves;
use super::spells::{Fireball, Target};
use super::stage::Stage;
use super::stroll::HERO;

pub const FULL_HEALTH: i64 = 100;
const FIRE_DAMAGE: i64 = 12;
const RING_DAMAGE: i64 = 4;
/// In cells: how far the ring shocks, and how far a fireball finds its own mark.
const RING_REACH: f64 = 1.9;
const AIM: f64 = 10.0;
/// In milliseconds.
const CAST_TIME: u64 = 480;
const RING_TIME: u64 = 3000;
const RING_RECHARGE: u64 = 7000;
const RING_PULSE: u64 = 400;
const MEND_AFTER: u64 = 5000;
const MEND_EVERY: u64 = 400;
pub const NUMBER_TIME: u64 = 800;

/// The hero's condition. It lasts from map to map.
pub struct Fight {
    pub health: i64,
    /// The damage done lately, to show where it was done.
    pub wounds: Vec<Wound>,
    /// The script functions that deaths have called for.
    pub calls: Vec<String>,
    wounded_at: Option<u64>,
    cast_at: Option<u64>,
    ring_at: Option<u64>,
}

pub struct Wound {
    pub id: u64,
    pub place: Place,
    pub points: i64,
    pub time: u64,
}

impl Fight {
    pub fn new() -> Self {
        let (wounds, calls) = (Vec::new(), Vec::new());
        Self { health: FULL_HEALTH, wounds, calls, wounded_at: None, cast_at: None, ring_at: None }
    }

    /// When the hero fell, if so.
    pub fn fell_at(&self) -> Option<u64> {
        self.wounded_at.filter(|_| self.health <= 0)
    }

    /// How ready the ring is, from 0 to 1.
    pub fn charge(&self, now: u64) -> f64 {
        self.ring_at.map_or(1.0, |then| ((now - then) as f64 / RING_RECHARGE as f64).min(1.0))
    }

    /// Throws a fireball at a place, or else at the nearest foe in sight, or else straight ahead.
    pub fn cast_fire(&mut self, stage: &mut Stage, at: Option<Place>) {
        let (now, place) = (stage.scene.time, stage.stroll.hero.place);
        if is_recent(self.cast_at, CAST_TIME, now) {
            return;
        }
        let foes = stage.actors.iter().filter(|actor| actor.is_foe()).map(|foe| foe.walker.place);
        let seen =
            foes.filter(|&foe| is_within(AIM, place, foe) && stage.stroll.ground.sees(place, foe));
        let nearest = seen.min_by_key(|foe| foe.position.distance(place.position).to_bits());
        let (grid, hero) = (stage.scene.map.grid(), &mut stage.stroll.hero);
        let aim = at.or(nearest).and_then(|at| (at.position - place.position).try_normalize());
        let heading = aim.unwrap_or(hero.facing.step(grid));
        (hero.facing, self.cast_at) = (Facing::of_step(grid, heading), Some(now));
        stage.spells.throw(Fireball {
            place,
            heading,
            damage: FIRE_DAMAGE,
            from_hero: true,
            thrown: now,
        });
    }

    pub fn cast_ring(&mut self, now: u64) {
        if self.charge(now) == 1.0 {
            self.ring_at = Some(now);
        }
    }

    /// Wounds the hero or an actor. Negative points heal the hero.
    pub fn wound(&mut self, stage: &mut Stage, id: u64, points: i64) {
        let time = stage.scene.time;
        let place = if let Some(foe) = stage.actors.iter_mut().find(|a| a.id == id && a.is_foe()) {
            foe.wound(points, time);
            self.calls.extend(foe.options.on_death.clone().filter(|_| !foe.is_alive()));
            foe.walker.place
        } else if id == HERO && self.health > 0 {
            self.health = self.health.saturating_sub(points).clamp(0, FULL_HEALTH);
            self.wounded_at = if points > 0 { Some(time) } else { self.wounded_at };
            stage.stroll.hero.place
        } else {
            return;
        };
        self.wounds.push(Wound { id, place, points, time });
    }

    /// Lets everyone else act for the milliseconds since `before`.
    pub fn update(&mut self, stage: &mut Stage, before: u64) {
        let now = stage.scene.time;
        let (seconds, every) =
            ((now - before) as f64 / 1000.0, |period| now / period != before / period);
        self.wounds.retain(|wound| now < wound.time + NUMBER_TIME);
        let mut hits = self.act(stage, seconds);
        let targets = self.targets(stage);
        hits.extend(stage.spells.update(&stage.scene, &stage.stroll.ground, &targets, seconds));
        if let Some(ring) = self.ring(stage).filter(|_| every(RING_PULSE)) {
            let near =
                targets.iter().filter(|t| !t.is_hero && is_within(RING_REACH, ring, t.place));
            hits.extend(near.map(|target| (target.id, RING_DAMAGE)));
        }
        hits.into_iter().for_each(|(id, points)| self.wound(stage, id, points));
        if every(MEND_EVERY) && self.health > 0 && !is_recent(self.wounded_at, MEND_AFTER, now) {
            self.health = (self.health + 1).min(FULL_HEALTH);
        }
    }

    /// Where the ring of lightning is, while it lasts.
    pub fn ring(&self, stage: &Stage) -> Option<Place> {
        let lasts = self.health > 0 && is_recent(self.ring_at, RING_TIME, stage.scene.time);
        lasts.then_some(stage.stroll.hero.place)
    }

    /// The hero's sprite, casting, flinching or falling.
    pub fn hero_sprite(&self, stage: &Stage) -> Sprite {
        let (now, mut sprite) = (stage.scene.time, stage.stroll.sprite());
        let casting = self
            .cast_at
            .filter(|_| is_recent(self.cast_at, CAST_TIME, now) && !stage.stroll.hero.is_walking());
        let pose =
            self.fell_at().map(|then| ("die", then)).or(casting.map(|then| ("attack", then)));
        if let Some((name, started)) = pose {
            sprite = Sprite {
                art: stage.stroll.costume.animation(name).unwrap_or(sprite.art),
                started,
                ..sprite
            };
        }
        sprite.look.tint =
            if is_recent(self.wounded_at, FLINCH, now) { WOUNDED } else { Colour::WHITE };
        sprite
    }

    /// Moves the actors, and returns the blows that they land.
    fn act(&self, stage: &mut Stage, seconds: f64) -> Vec<(u64, i64)> {
        let hero = (self.health > 0).then_some(stage.stroll.hero.place);
        let solid = stage.actors.iter().filter(|actor| actor.is_solid());
        stage.stroll.ground.set_occupied(solid.map(|actor| actor.walker.place).chain(hero));
        let (scene, ground) = (&stage.scene, &stage.stroll.ground);
        let mut around = Surroundings { scene, ground, hero, dice: &mut stage.dice, seconds };
        let mut hits = Vec::new();
        for actor in &mut stage.actors {
            let Some(hero) = actor.update(&mut around).then_some(hero).flatten() else { continue };
            let (place, damage) = (actor.walker.place, actor.options.damage);
            if actor.options.moves == Moves::Shoot {
                let heading = (hero.position - place.position).normalize_or(DVec2::X);
                stage.spells.throw(Fireball {
                    place,
                    heading,
                    damage,
                    from_hero: false,
                    thrown: scene.time,
                });
            } else if is_within(REACH + 0.3, place, hero) {
                hits.push((HERO, damage));
            }
        }
        hits
    }

    fn targets(&self, stage: &Stage) -> Vec<Target> {
        let foes = stage.actors.iter().filter(|actor| actor.is_foe());
        let foes = foes.map(|foe| Target { id: foe.id, place: foe.walker.place, is_hero: false });
        let hero = Target { id: HERO, place: stage.stroll.hero.place, is_hero: true };
        foes.chain((self.health > 0).then_some(hero)).collect()
    }
}

fn is_recent(moment: Option<u64>, milliseconds: u64, now: u64) -> bool {
    moment.is_some_and(|then| now < then + milliseconds)
}
