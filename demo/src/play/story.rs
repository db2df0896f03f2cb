//! Calls the map's script, and carries out what it orders.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Error, Result, ensure};

use super::game::Game;
use super::script::{CallOutput, Command, Script};
use super::stage::{Arrival, Stage};
use super::stroll::HERO;
use crate::terminal::escape_controls;

const MOST_TIMERS: usize = 100;
/// How long an error stays on the screen, in milliseconds.
const ERROR_TIME: u64 = 12_000;

/// What the scripts have told the player.
#[derive(Default)]
pub struct Story {
    pub goal: String,
    /// What is being said, and what waits its turn: each a speaker and a text.
    pub lines: VecDeque<(String, String)>,
    pub ending: Option<String>,
    /// The latest error, and when it leaves the screen.
    pub error: Option<(String, u64)>,
    line_since: u64,
}

impl Story {
    /// Moves on from what the player has had time to read.
    pub fn update(&mut self, now: u64) {
        self.error.take_if(|(_, until)| *until < now);
        if self
            .lines
            .front()
            .is_none_or(|(_, text)| now > self.line_since + 2000 + 50 * text.len() as u64)
        {
            self.next_line(now);
        }
    }

    pub fn next_line(&mut self, now: u64) {
        self.lines.pop_front();
        self.line_since = now;
    }

    /// Shows an error, and the game goes on.
    pub fn report(&mut self, error: &Error, now: u64) {
        let text = format!("{error:#}");
        if self.error.as_ref().is_none_or(|(last, _)| *last != text) {
            eprintln!("isoframe: {}", escape_controls(&text));
        }
        self.error = Some((text, now + ERROR_TIME));
    }
}

impl Game {
    /// Calls a function of the map's script. With no script, it only shows the function's name.
    pub(super) fn call(&mut self, function: &str) {
        let Some(script) = self.stage.script.clone() else {
            self.story.lines = [("on_enter".into(), function.into())].into();
            return self.story.line_since = self.now();
        };
        let output = self.scripts.call_function(&script, function, self.list_living_names());
        self.execute_commands(&script, output);
    }

    /// Runs the top-level statements of the map's script, once per arrival.
    pub(super) fn run_top_level(&mut self) {
        if let Some(script) = self.stage.script.clone().filter(|script| !script.has_run_top_level())
        {
            let output = self.scripts.run_top_level(&script, self.list_living_names());
            self.execute_commands(&script, output);
        }
    }

    fn list_living_names(&self) -> Vec<String> {
        let living = self.stage.actors.iter().filter(|actor| actor.is_alive());
        living.map(|actor| actor.options.name.clone()).collect()
    }

    fn execute_commands(&mut self, script: &Script, (orders, mut result): CallOutput) {
        if orders
            .iter()
            .any(|order| matches!(order.command, Command::Say { .. } | Command::Travel { .. }))
        {
            self.story.lines.clear();
            self.story.line_since = self.now();
        }
        for order in orders {
            let done = self.obey(order.command);
            result = result.and(done.map_err(|error| script.make_error(order.position, error)));
        }
        self.report(result);
    }

    pub(super) fn report(&mut self, result: Result<()>) {
        if let Err(error) = result {
            self.errors += 1;
            self.story.report(&error, self.stage.scene.time);
        }
    }

    /// Changes to another map, or starts this one afresh. If it cannot be opened, nothing changes.
    pub(super) fn travel(&mut self, map: &Path, arrival: Arrival) -> Result<()> {
        let mut stage = Stage::open(&self.files, map, &arrival)?;
        let script = match (stage.load_script(&self.files, &self.scripts), &arrival) {
            // A reload keeps the script that worked.
            (Err(error), Arrival::At(_)) if self.stage.script.is_some() => return Err(error),
            (script, _) => script,
        };
        stage.scene.time = self.now();
        stage.stroll.hero.facing = self.stage.stroll.hero.facing;
        if stage.scene.map.grid().tile_size() == self.stage.scene.map.grid().tile_size() {
            stage.stroll.camera.zoom = self.stage.stroll.camera.zoom;
        }
        if !matches!(arrival, Arrival::At(_)) {
            (self.arrival, self.arrived_at) = (arrival, Some(self.now()));
            // The direction that led into a door may lead straight back out.
            self.controls.release_all();
        }
        self.stage = stage;
        self.visits += 1;
        self.fight.wounds.clear();
        (self.errand, self.pointed, self.story.error) = (None, None, None);
        self.report(script);
        Ok(())
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        let (now, stage) = (self.now(), &mut self.stage);
        match command {
            Command::Say { speaker, text } => self.story.lines.push_back((speaker, text)),
            Command::Print(text) => _ = writeln!(io::stdout(), "{}", escape_controls(&text)),
            Command::Goal(text) => self.story.goal = text,
            Command::Win(text) => self.story.ending = Some(text),
            Command::Health(points) => self.fight.wound(stage, HERO, points.saturating_neg()),
            Command::Spawn { kind, place, options } => {
                stage.spawn(&self.files, &kind, &place, *options)?
            }
            Command::Remove(name) => stage.actors.retain(|actor| actor.options.name != name),
            Command::Animate { name, animation } => {
                for actor in stage.actors.iter_mut().filter(|actor| actor.options.name == name) {
                    ensure!(actor.play(&animation, now), "{name} has no animation \"{animation}\"");
                }
            }
            Command::After { milliseconds, function } => {
                ensure!(stage.timers.len() < MOST_TIMERS, "at most {MOST_TIMERS} calls can wait");
                stage.timers.push((now.saturating_add(milliseconds), function));
            }
            Command::Travel { map, place } => {
                let map = self.files.first_map().with_file_name(map);
                self.travel(&map, place.map_or(Arrival::Start, Arrival::Named))?;
            }
        }
        Ok(())
    }
}
