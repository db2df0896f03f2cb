//! The tour's hands: it presses keys, clicks and waits, a frame at a time.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use isoframe::{IVec2, Place, Rect};

use super::Records;
use super::film::{self, Film};
use crate::play::game::Game;
use crate::play::view::View;
use crate::window::{Button, Event, Key};

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// No step of the tour takes more frames than this.
const PATIENCE: usize = 60 * 60;
/// Frames that nobody will see are not drawn, but for this many before a scene's picture.
const LEAD_IN: usize = 10;

pub struct Player<'a> {
    pub game: Game,
    pub view: View,
    pub records: &'a Records,
    pub film: Option<Film>,
    /// Each scene so far, with the times of the frames that led to it.
    pub scenes: Vec<(String, Vec<Duration>)>,
    /// How far the hero has gone, in cells.
    pub walked: f64,
    size: IVec2,
    events: Vec<Event>,
    times: Vec<Duration>,
}

impl<'a> Player<'a> {
    pub fn new(game: Game, size: IVec2, records: &'a Records) -> Self {
        let (scenes, events, times) = Default::default();
        Self {
            game,
            view: View::new(),
            records,
            film: None,
            scenes,
            walked: 0.0,
            size,
            events,
            times,
        }
    }

    pub fn send(&mut self, event: Event) {
        self.events.push(event);
    }

    pub fn tap(&mut self, key: Key) {
        [true, false]
            .into_iter()
            .for_each(|down| self.send(Event::Key { key, down, repeat: false }));
    }

    pub fn hold(&mut self, keys: &[Key], frames: usize) -> Result<()> {
        keys.iter().for_each(|&key| self.send(Event::Key { key, down: true, repeat: false }));
        self.wait(frames)?;
        keys.iter().for_each(|&key| self.send(Event::Key { key, down: false, repeat: false }));
        Ok(())
    }

    pub fn wait(&mut self, frames: usize) -> Result<()> {
        (0..frames).try_for_each(|_| self.frame(false))
    }

    /// Waits until `done`, which may also act. `what` names it, should that never come.
    pub fn until(
        &mut self,
        what: &str,
        mut done: impl FnMut(&mut Self) -> Result<bool>,
    ) -> Result<()> {
        for _ in 0..PATIENCE {
            if done(self)? {
                return Ok(());
            }
            self.frame(false)?;
        }
        bail!("the tour got no farther than this step: {what}")
    }

    /// Moves the mouse to a point `height` pixels above a place.
    pub fn point_at(&mut self, place: Place, height: f64) -> Result<()> {
        self.send(Event::Pointer(self.pixel(Place { z: place.z + height, ..place })));
        self.frame(true)
    }

    pub fn click(&mut self) {
        [true, false]
            .into_iter()
            .for_each(|down| self.send(Event::Button { button: Button::Left, down }));
    }

    /// Moves the mouse out of the picture.
    pub fn rest_mouse(&mut self) {
        self.send(Event::Pointer(IVec2::NEG_ONE));
        self.game.pointed = None;
    }

    /// Clicks towards `goal` whenever the hero stands, until there or on another map.
    pub fn walk_to(&mut self, goal: Place) -> Result<()> {
        let visit = self.game.visits;
        self.until(
            &format!(
                "walking to {} from {}",
                goal.position, self.game.stage.stroll.hero.place.position
            ),
            |player| {
                let hero = &player.game.stage.stroll.hero;
                if player.game.visits != visit || hero.place == goal {
                    return Ok(true);
                }
                if hero.route().len() == 0 {
                    player.click_towards(goal)?;
                }
                Ok(false)
            },
        )
    }

    /// Plays a few frames more, and ends a scene with their last.
    pub fn scene(&mut self, name: &str) -> Result<()> {
        (0..LEAD_IN).try_for_each(|_| self.frame(true))?;
        self.snap(name)
    }

    /// Ends a scene with the frame that was last drawn.
    pub fn snap(&mut self, name: &str) -> Result<()> {
        let name = format!("{:02}-{name}", self.scenes.len() + 1);
        if let Some(folder) = &self.records.screenshots {
            film::save(
                &self.view,
                &folder.join(&name).with_extension("png"),
                &self.game.files.arguments.inputs,
            )?;
        }
        self.scenes.push((name, std::mem::take(&mut self.times)));
        Ok(())
    }

    pub fn frame(&mut self, seen: bool) -> Result<()> {
        let (start, from) = (Instant::now(), self.game.stage.stroll.hero.place.position);
        self.events.drain(..).for_each(|event| self.game.handle(event));
        self.game.update(self.size, FRAME);
        let trail = self.game.stage.stroll.hero.trail();
        self.walked += trail.last().map_or(0.0, |end| end.position.distance(from));
        if seen || self.records.timings || self.film.is_some() {
            self.view.draw(&mut self.game, self.size, "")?;
            self.times.push(start.elapsed());
        }
        self.film.as_mut().map_or(Ok(()), |film| film.record(&self.view))
    }

    /// Clicks on the farthest place of the way to `goal` that is in plain view.
    pub fn click_towards(&mut self, goal: Place) -> Result<()> {
        let (scene, stroll) = (&self.game.stage.scene, &self.game.stage.stroll);
        let middle = Rect::at(self.size / 8, self.size * 3 / 4);
        let in_view = |place: &&Place| {
            let under = scene.cell_under(&stroll.camera, self.size, self.pixel(**place));
            middle.contains(self.pixel(**place))
                && under == (scene.map.grid().cell_at(place.position), place.z)
        };
        let way = stroll.ground.path(stroll.hero.place, goal, 20_000).places;
        if let Some(&place) = way.iter().rfind(in_view) {
            self.point_at(place, 0.0)?;
            self.click();
            self.frame(false)?;
            self.rest_mouse();
        } else {
            // A monster is in the way.
            self.tap(Key::Space);
        }
        Ok(())
    }

    fn pixel(&self, place: Place) -> IVec2 {
        let (grid, camera) = (self.game.stage.scene.map.grid(), &self.game.stage.stroll.camera);
        camera.to_screen(grid, self.size, place.position, place.z).round().as_ivec2()
    }
}
