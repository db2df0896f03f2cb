//! The game played by a program, through the same events as a player's.

mod adventure;
mod film;
mod player;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use isoframe::{IVec2, ivec2};

use super::game::Game;
use crate::window::Key;
use player::Player;

const SIZE: IVec2 = ivec2(1920, 1080);

/// What a tour writes down.
#[derive(clap::Args, Default)]
pub struct Records {
    /// Write a PNG of each scene of the tour into this folder
    #[arg(long, value_name = "DIR", requires = "tour")]
    screenshots: Option<PathBuf>,
    /// Write the tour's fight as a GIF
    #[arg(long, value_name = "FILE", requires = "tour", conflicts_with = "map")]
    animation: Option<PathBuf>,
    /// Draw every frame of the tour, and print each scene's time to update and draw
    #[arg(long, requires = "tour")]
    timings: bool,
    #[arg(skip)]
    last_picture: bool,
}

impl Records {
    /// Only the last frame, in a new temporary file.
    pub fn last_picture() -> Self {
        Self { last_picture: true, ..Self::default() }
    }
}

pub fn run(game: Game, own_map: bool, size: Option<IVec2>, records: &Records) -> Result<()> {
    let size = size.unwrap_or(SIZE);
    // In a smaller view, it fails to reach the ending.
    ensure!(
        own_map || size.cmpge(ivec2(640, 360)).all(),
        "the tour needs a size of 640x360 or more"
    );
    let mut player = Player::new(game, size, records);
    if own_map {
        wander(&mut player)?
    } else {
        adventure::play(&mut player)?
    }
    // A reader who has left is no failure of the tour.
    _ = report(&mut player, records.timings);
    if records.last_picture {
        let file = tempfile::Builder::new().prefix("isoframe-").suffix(".png").tempfile()?;
        let path = file.into_temp_path().keep()?;
        film::save(&player.view, &path, &player.game.files.arguments.inputs)?;
        _ = writeln!(io::stdout(), "Wrote {}", path.display());
    }
    ensure!(player.game.errors == 0, "the tour met an error in a map or a script");
    Ok(())
}

/// On a map that it does not know, it walks a little in each direction.
fn wander(player: &mut Player) -> Result<()> {
    use Key::{Down, Left, Right, Up};
    player.scene("start")?;
    for (name, keys) in [
        ("east", &[Right][..]),
        ("south-east", &[Down, Right]),
        ("south", &[Down]),
        ("south-west", &[Down, Left]),
        ("west", &[Left]),
        ("north-west", &[Up, Left]),
        ("north", &[Up]),
        ("north-east", &[Up, Right]),
    ] {
        player.hold(keys, 40)?;
        player.scene(name)?;
    }
    Ok(())
}

fn report(player: &mut Player, each_scene: bool) -> io::Result<()> {
    let mut out = io::stdout();
    let summary = |times: &mut Vec<Duration>| {
        times.sort();
        [50, 99].map(|percent| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1000.0)
    };
    if each_scene {
        writeln!(out, "{:<24}{:>8}{:>12}{:>12}", "scene", "frames", "median ms", "99% ms")?;
        for (name, times) in &mut player.scenes {
            let [median, worst] = summary(times);
            writeln!(out, "{name:<24}{:>8}{median:>12.2}{worst:>12.2}", times.len())?;
        }
    }
    let mut times: Vec<Duration> =
        player.scenes.iter().flat_map(|(_, t)| t.iter().copied()).collect();
    let ([median, worst], IVec2 { x, y }) = (summary(&mut times), player.view.size);
    let end = if player.game.story.ending.is_some() { ", and reached the ending" } else { "" };
    writeln!(
        out,
        "Played for {} s and walked {:.0} cells{end}.",
        player.game.now() / 1000,
        player.walked
    )?;
    writeln!(
        out,
        "{} frames at {x}x{y}: median {median:.2} ms, 99th percentile {worst:.2} ms.",
        times.len()
    )
}
