//! A hero who walks about a map, with a camera that follows. The game adds its story to this.

use anyhow::{Context, Result};
use isoframe::{
    Camera, Colour, Follow, IVec2, Mark, PathEnd, Place, Scene, SeeThrough, Sprite, Trigger,
    Triggers, WalkMap, Walker, ivec2,
};

use super::controls::Controls;
use super::costume::{self, Costume};

/// The id of the hero's sprite.
pub const HERO: u64 = 1;
/// How many cells a click may search, and how many a held button may in every frame.
const CLICK_BUDGET: usize = 70_000;
const DRAG_BUDGET: usize = 2_000;
/// The tallest wall, in pixels, on which a click leads to the floor at its foot.
const WALL: f64 = 96.0;
const NOTCHES_TO_DOUBLE: f64 = 3.0;
const CURSOR: Colour = Colour::rgba(255, 255, 255, 56);
const BARRED: Colour = Colour::rgba(255, 60, 40, 64);
const GOAL: Colour = Colour::rgba(255, 214, 90, 96);

pub struct Stroll {
    pub hero: Walker,
    pub costume: Costume,
    pub ground: WalkMap,
    pub camera: Camera,
    follow: Follow,
    triggers: Triggers,
    /// Where a click sent the hero, while there is a way there.
    goal: Option<Place>,
}

impl Stroll {
    /// Puts the hero as near to `place` as one can stand, or else at the map's start.
    pub fn new(scene: &Scene, costume: Costume, place: Option<Place>) -> Result<Self> {
        let ground = WalkMap::new(scene);
        let place = place.map_or_else(|| ground.start(scene), |place| ground.nearest(place));
        let place = place.context("there is nowhere to stand: every cell is blocked")?;
        let layers = scene.map.layers().iter().enumerate();
        let scale = costume::scale(scene.map.grid());
        let camera = Camera {
            zoom: (1.0 / scale).round().clamp(1.0, 4.0),
            hidden_layers: layers.filter(|(_, l)| l.is_collision()).map(|(i, _)| i).collect(),
            see_through: vec![(HERO, SeeThrough::Fade(64.0 * scale))],
            ..Camera::looking_at(place.position)
        };
        let (follow, triggers) = (Follow::new(&ground), Triggers::arriving(place));
        Ok(Self { hero: Walker::new(place), costume, ground, camera, follow, triggers, goal: None })
    }

    /// Sends the hero to what a click or a held button points at.
    pub fn follow_mouse(&mut self, scene: &Scene, size: IVec2, controls: &Controls) {
        let pressed = controls.clicked() || controls.holds_button();
        if let Some(pointer) = controls.pointer.filter(|_| pressed) {
            let goal = self.place_under(scene, size, pointer);
            if controls.clicked() {
                self.go_to(goal);
            } else if self.goal != Some(goal) {
                self.search(goal, DRAG_BUDGET);
            }
        }
    }

    pub fn go_to(&mut self, goal: Place) {
        self.search(goal, CLICK_BUDGET);
    }

    pub fn stop(&mut self) {
        self.hero.stop();
        self.goal = None;
    }

    /// Walks for `seconds`, and returns the triggers that the hero entered.
    pub fn walk(&mut self, scene: &Scene, controls: &Controls, seconds: f64) -> Vec<Trigger> {
        self.ground.update(scene);
        self.hero.update(&self.ground, controls.direction(), seconds);
        let barred = self.hero.route().len() == 0 && controls.direction().length() == 0.0;
        // Someone has stepped into the way.
        if let Some(goal) = self.goal.filter(|&goal| barred && goal != self.hero.place) {
            self.search(goal, DRAG_BUDGET);
        }
        self.goal = self.goal.filter(|_| self.hero.route().len() > 0);
        self.triggers.follow(scene, &self.ground, self.hero.trail())
    }

    /// Zooms by the wheel, and moves the camera after the hero.
    pub fn aim_camera(&mut self, size: IVec2, controls: &Controls, seconds: f64) {
        if controls.notches() != 0.0 {
            let level = (self.camera.zoom.log2() * NOTCHES_TO_DOUBLE + controls.notches()).round();
            let zoom = (level / NOTCHES_TO_DOUBLE).exp2();
            self.camera.zoom = zoom.clamp(Camera::MIN_ZOOM, Camera::MAX_ZOOM);
        }
        let chest =
            Place { z: self.hero.place.z + (self.costume.height / 2.0).round(), ..self.hero.place };
        self.follow.update(&mut self.camera, size, chest, seconds);
    }

    pub fn sprite(&self) -> Sprite {
        let art = if self.hero.is_walking() { self.costume.walk } else { self.costume.idle };
        Sprite { id: HERO, ..self.hero.sprite(art) }
    }

    /// The tile cursor, and the end of the hero's route.
    pub fn marks(&self, scene: &Scene, size: IVec2, pointer: Option<IVec2>) -> Vec<Mark> {
        let mark = |place: Place, colour| Mark {
            cell: scene.map.grid().cell_at(place.position),
            z: place.z,
            colour,
        };
        let cursor = pointer.map(|pointer| {
            let place = self.place_under(scene, size, pointer);
            mark(place, if self.can_stand(scene, place) { CURSOR } else { BARRED })
        });
        self.hero.route().next_back().map(|end| mark(end, GOAL)).into_iter().chain(cursor).collect()
    }

    /// The floor at a pixel. A pixel of a wall or a door means the floor in front of it.
    fn place_under(&self, scene: &Scene, size: IVec2, pixel: IVec2) -> Place {
        let at = |pixel| {
            let (cell, z) = scene.cell_under(&self.camera, size, pixel);
            Place { position: scene.map.grid().centre(cell), z }
        };
        let (own, step) = (at(pixel), (4.0 * self.camera.zoom).ceil() as i32);
        if self.can_stand(scene, own) || !self.is_wall(scene, own) {
            return own;
        }
        let mut below = (1..=WALL as i32 / 4).map(|n| at(pixel + ivec2(0, n * step)));
        below.find(|&place| self.can_stand(scene, place)).unwrap_or(own)
    }

    fn can_stand(&self, scene: &Scene, place: Place) -> bool {
        self.ground.floors(scene.map.grid().cell_at(place.position)).any(|z| z == place.z)
    }

    /// Whether a place is in something tall, or off the floor, as opposed to in water.
    fn is_wall(&self, scene: &Scene, place: Place) -> bool {
        let cell = scene.map.grid().cell_at(place.position);
        let mut layers = scene.map.layers().iter();
        !layers.any(|layer| {
            let role = layer.tile(cell).and_then(|tile| scene.tile_role(layer, tile));
            role.is_some_and(|role| role.floor().is_some() && role.blocked == Some(true))
        })
    }

    fn search(&mut self, goal: Place, budget: usize) {
        let reached = self.hero.go_to(&self.ground, goal, budget) == PathEnd::Reached;
        self.goal = reached.then_some(goal);
    }
}
