//! The game: events go in, time passes, and the scene is made ready to draw.

use std::time::Duration;

use anyhow::Result;
use isoframe::{Colour, IVec2, Rect, Thing};

use super::actor::is_within;
use super::controls::Controls;
use super::fight::Fight;
use super::files::Files;
use super::hover;
use super::hud::colour_of;
use super::script::Scripts;
use super::stage::{Arrival, Stage};
use super::story::Story;
use super::stroll::HERO;
use crate::open::MapArguments;
use crate::window::{Button, Event, Key};

/// After a stall, the game does not leap ahead by more than this.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// In milliseconds: how often the files are looked at, and how long the hero lies fallen.
const WATCH_EVERY: u64 = 300;
const FALLEN_FOR: u64 = 2500;
/// From how many cells away the hero can use what was clicked.
const ARM: f64 = 2.3;

pub struct Game {
    pub stage: Stage,
    pub story: Story,
    pub fight: Fight,
    pub controls: Controls,
    pub scripts: Scripts,
    pub files: Files,
    pub panels: Panels,
    /// What is under the mouse.
    pub pointed: Option<Thing>,
    /// How the hero came to this map, and when, unless it is the first.
    pub arrival: Arrival,
    pub arrived_at: Option<u64>,
    /// The actor that the hero is on the way to use.
    pub errand: Option<u64>,
    /// How many maps have been entered, and how many errors shown.
    pub visits: usize,
    pub errors: usize,
    clock: Duration,
}

/// What the player has switched on.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Panels {
    pub debug: bool,
    pub large_map: bool,
    pub hidden: bool,
}

impl Game {
    pub fn new(map: MapArguments) -> Result<Self> {
        Self::with_files(Files::new(map))
    }

    pub fn with_files(files: Files) -> Result<Self> {
        let scripts = Scripts::new();
        let mut stage = Stage::open(&files, files.first_map(), &Arrival::Start)?;
        let script = stage.load_script(&files, &scripts);
        let mut game = Self {
            stage,
            scripts,
            files,
            story: Story::default(),
            fight: Fight::new(),
            controls: Controls::default(),
            panels: Panels::default(),
            pointed: None,
            arrival: Arrival::Start,
            arrived_at: None,
            errand: None,
            visits: 1,
            errors: 0,
            // Animations start up to a second in, so that no two are in step.
            clock: Duration::from_secs(1),
        };
        game.stage.scene.time = game.clock.as_millis() as u64;
        game.report(script);
        Ok(game)
    }

    pub fn now(&self) -> u64 {
        self.stage.scene.time
    }

    pub fn is_large_map_open(&self) -> bool {
        self.panels.large_map && !self.panels.hidden
    }

    pub fn handle(&mut self, event: Event) {
        self.controls.handle(event);
        match event {
            Event::Key { key: Key::C, down: true, .. } => self.add_walkers(1000),
            Event::Key { key: Key::V, down: true, .. } => self.add_walkers(10_000),
            Event::Key { key, down: true, repeat: false } => self.press(key),
            Event::Button { button: Button::Right, down: true } => self.fight.cast_ring(self.now()),
            _ => {}
        }
    }

    /// Lets `elapsed` pass, for a view of `size`.
    pub fn update(&mut self, size: IVec2, elapsed: Duration) {
        let before = self.now();
        self.clock += elapsed.min(LONGEST_FRAME);
        self.stage.scene.time = self.clock.as_millis() as u64;
        let seconds = elapsed.min(LONGEST_FRAME).as_secs_f64();
        if before / WATCH_EVERY != self.now() / WATCH_EVERY && self.files.changed() {
            self.reload();
        }
        self.story.update(self.now());
        let mut calls = self.move_hero(size, seconds);
        self.fight.update(&mut self.stage, before);
        calls.append(&mut self.fight.calls);
        let now = self.now();
        calls
            .extend(self.stage.timers.extract_if(.., |(due, _)| *due <= now).map(|(_, name)| name));
        self.call_all(calls);
        self.dress(size, seconds);
        self.controls.end_frame(seconds);
    }

    /// The pixel that the mouse is on, if it is in the view.
    pub fn pointer(&self, size: IVec2) -> Option<IVec2> {
        self.controls.pointer.filter(|&pixel| Rect::at(IVec2::ZERO, size).contains(pixel))
    }

    fn pointed_sprite(&self) -> Option<u64> {
        if let Some(Thing::Sprite { id, .. }) = self.pointed { Some(id) } else { None }
    }

    fn press(&mut self, key: Key) {
        match key {
            Key::E => self.fight.cast_ring(self.now()),
            Key::Enter if self.story.ending.is_some() => self.restart(),
            Key::Enter => self.story.next_line(self.stage.scene.time),
            Key::X => self.stage.crowd.clear(&mut self.stage.scene),
            Key::G | Key::F3 => self.panels.debug ^= true,
            Key::M | Key::Tab => self.panels.large_map ^= true,
            Key::Escape => self.panels.large_map = false,
            Key::H => self.panels.hidden ^= true,
            _ => {}
        }
    }

    /// Obeys the player, and returns the script functions that are now due.
    fn move_hero(&mut self, size: IVec2, seconds: f64) -> Vec<String> {
        if let Some(then) = self.fight.fell_at() {
            if self.now() > then + FALLEN_FOR {
                self.revive();
            }
            return Vec::new();
        }
        self.use_mouse(size);
        if self.controls.is_down(Key::Space) {
            self.fight.cast_fire(&mut self.stage, None);
        }
        let entered = self.stage.stroll.walk(&self.stage.scene, &self.controls, seconds);
        let mut calls: Vec<String> = entered.into_iter().map(|trigger| trigger.name).collect();
        calls.extend(self.run_errand(&calls));
        calls
    }

    fn use_mouse(&mut self, size: IVec2) {
        let pointed = self.pointed_sprite().and_then(|id| self.stage.actor(id));
        let (clicked, held) = (self.controls.clicked(), self.controls.holds_button());
        match pointed.map(|actor| (actor.walker.place, actor.is_foe())) {
            Some((place, true)) if clicked || held => {
                self.stage.stroll.stop();
                self.fight.cast_fire(&mut self.stage, Some(place));
            }
            Some((place, false)) if clicked => {
                self.errand = self.pointed_sprite();
                self.stage.stroll.go_to(place);
            }
            _ => {
                self.errand = self.errand.filter(|_| !clicked);
                self.stage.stroll.follow_mouse(&self.stage.scene, size, &self.controls);
            }
        }
    }

    /// Once the hero is at what was clicked, its function, unless a trigger has just called that.
    fn run_errand(&mut self, triggered: &[String]) -> Option<String> {
        let (id, Stage { actors, stroll, scene, .. }) = (self.errand.take()?, &mut self.stage);
        let actor = actors.iter_mut().find(|actor| actor.id == id)?;
        let function = actor.options.on_click.clone().filter(|name| !triggered.contains(name))?;
        if stroll.hero.route().len() > 0 {
            self.errand = Some(id);
            return None;
        }
        actor.face(scene, stroll.hero.place);
        is_within(ARM, actor.walker.place, stroll.hero.place).then_some(function)
    }

    /// Calls each function in turn, until one leaves the map.
    fn call_all(&mut self, functions: Vec<String>) {
        let visit = self.visits;
        self.scripts.start_frame();
        self.run_top_level();
        for function in functions {
            if self.visits == visit {
                self.call(&function);
            }
        }
    }

    /// Fills the scene's lists for this frame, and points the camera.
    fn dress(&mut self, size: IVec2, seconds: f64) {
        let (mut hero, ring) = (self.fight.hero_sprite(&self.stage), self.fight.ring(&self.stage));
        let pointed = self.pointed_sprite();
        let pointer = self.pointer(size).filter(|_| pointed.is_none());
        self.stage.light();
        let Stage { scene, stroll, actors, crowd, spells, dice, .. } = &mut self.stage;
        stroll.aim_camera(size, &self.controls, seconds);
        crowd.update(scene, &stroll.ground, dice, seconds);
        scene.marks = stroll.marks(scene, size, pointer);
        scene.sprites.truncate(crowd.len());
        for actor in actors.iter() {
            let mut sprite = actor.sprite(scene.time);
            sprite.look.outline = (pointed == Some(actor.id)).then(|| colour_of(actor));
            scene.sprites.push(sprite);
        }
        hero.look.outline = (pointed == Some(HERO)).then_some(Colour::WHITE);
        scene.sprites.push(hero);
        let outline = self.pointed.and_then(|thing| hover::outline_scenery(scene, thing));
        scene.sprites.extend(outline);
        spells.show(scene, ring);
    }

    fn add_walkers(&mut self, count: usize) {
        let added = self.stage.costume(&self.files, "villager").map(|costume| {
            let Stage { scene, stroll, crowd, .. } = &mut self.stage;
            crowd.add(scene, &stroll.ground, &costume, stroll.hero.place, count);
        });
        self.report(added);
    }

    fn reload(&mut self) {
        let (map, place) = (self.stage.path.clone(), self.stage.stroll.hero.place);
        let reloaded = self.travel(&map, Arrival::At(place));
        self.report(reloaded);
    }

    fn revive(&mut self) {
        self.fight = Fight::new();
        let revived = self.travel(&self.stage.path.clone(), self.arrival.clone());
        self.report(revived);
    }

    fn restart(&mut self) {
        (self.fight, self.story) = (Fight::new(), Story::default());
        self.scripts.reset_counters();
        let map = self.files.first_map().to_owned();
        let restarted = self.travel(&map, Arrival::Start);
        self.report(restarted);
    }
}
