//! `isoframe play`: a small action game on any map, using only the engine's public API.
//!
//! `stroll` is a hero who walks about a scene. `stage` adds everyone else on one map, `game`
//! the player's commands and the scripts, and `view` draws it all.

mod actor;
pub mod controls;
pub mod costume;
mod crowd;
mod fight;
mod files;
mod game;
mod hover;
mod hud;
mod script;
mod spells;
mod stage;
mod story;
pub mod stroll;
mod tour;
mod trial;
mod view;

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use isoframe::{IVec2, ivec2};

use crate::open::MapArguments;
use crate::terminal::escape_controls;
use crate::window::{Event, Key, Window};
use game::Game;
pub use trial::Trial;
use view::View;

const WINDOW: IVec2 = ivec2(1280, 720);
/// The frame time on the screen is the mean over this long.
const METER_PERIOD: Duration = Duration::from_millis(500);

#[derive(clap::Args, Default)]
pub struct Arguments {
    #[command(flatten)]
    map: MapArguments,
    /// The size of the picture [default: 1280x720, or 1920x1080 for the tour]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<IVec2>,
    /// Play by itself, with no window, and fail unless the adventure reaches its ending
    #[arg(long)]
    tour: bool,
    #[command(flatten)]
    records: tour::Records,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { map, size, tour, records } = arguments;
    let (own_map, game) = (map.map.is_some(), Game::new(map)?);
    if tour {
        return tour::run(game, own_map, size, &records);
    }
    let name = game.stage.path.file_name().unwrap_or_default().to_string_lossy();
    let title =
        if own_map { format!("isoframe - {}", escape_controls(&name)) } else { "isoframe".into() };
    match Window::open(&title, size.unwrap_or(WINDOW)) {
        Ok(window) => play(game, window),
        Err(error) => {
            _ = writeln!(io::stdout(), "No display ({error:#}), so the game plays by itself.");
            tour::run(game, own_map, size, &tour::Records::last_picture())
        }
    }
}

fn play(mut game: Game, mut window: Window) -> Result<()> {
    let (mut view, mut meter, mut last) = (View::new(), Meter::default(), Instant::now());
    loop {
        let events = window.wait_for_events();
        let (start, size) = (Instant::now(), window.size());
        for event in events {
            match event {
                Event::Close => return Ok(()),
                Event::Key { key: Key::Escape, down: true, repeat: false }
                    if !game.is_large_map_open() =>
                {
                    return Ok(());
                }
                event => game.handle(event),
            }
        }
        let elapsed = start - std::mem::replace(&mut last, start);
        game.update(size, elapsed);
        let status =
            format!("{:.1} ms a frame\n{} sprites", meter.shown, game.stage.scene.sprites.len());
        view.draw(&mut game, size, &status)?;
        meter.record(start.elapsed(), elapsed);
        window.present(&view.pixels, size)?;
    }
}

/// The time that frames take to update and draw.
#[derive(Default)]
struct Meter {
    /// In milliseconds.
    shown: f64,
    work: Duration,
    passed: Duration,
    frames: u32,
}

impl Meter {
    fn record(&mut self, work: Duration, passed: Duration) {
        (self.work, self.passed, self.frames) =
            (self.work + work, self.passed + passed, self.frames + 1);
        if self.passed >= METER_PERIOD || self.shown == 0.0 {
            *self =
                Self { shown: (self.work / self.frames).as_secs_f64() * 1000.0, ..Self::default() };
        }
    }
}

fn parse_size(text: &str) -> Result<IVec2, &'static str> {
    let side = |side: &str| side.parse().ok().filter(|side| (320..=8192).contains(side));
    let sides =
        text.split_once(['x', 'X']).and_then(|(width, height)| side(width).zip(side(height)));
    sides.map(IVec2::from).ok_or("give a size such as 1280x720, with sides from 320 to 8192")
}
