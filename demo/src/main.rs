//! The `isoframe` program.

mod bench;
mod convert;
mod info;
mod open;
mod play;
mod render;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use isoframe_host::{output, terminal, window};

/// An isometric engine that draws on the CPU. With no command, it plays its demo.
#[derive(Parser)]
#[command(name = "isoframe", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Walk a hero about a map, or play the built-in adventure
    Play(play::Arguments),
    /// Build or change a map, and walk in it
    Edit(isoframe_editor::Arguments),
    /// Draw a map into a PNG, as Tiled does
    Render(render::Arguments),
    /// Time crowds of 200, 2,000 and 20,000 sprites on a map
    Bench(bench::Arguments),
    /// Describe a map: its size, grid, layers and tilesets
    Info(info::Arguments),
    /// Write any map as TMX, or as packed cells if that format can represent it
    Convert(convert::Arguments),
}

fn main() -> ExitCode {
    match run_command(Arguments::parse().command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("isoframe: {}", terminal::escape_controls(&format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}

fn run_command(command: Option<Command>) -> anyhow::Result<()> {
    match command {
        Some(Command::Convert(arguments)) => convert::run(&arguments),
        Some(Command::Bench(arguments)) => bench::run(arguments),
        Some(Command::Edit(arguments)) => isoframe_editor::run::<play::Trial>(&arguments),
        Some(Command::Info(arguments)) => info::run(&arguments),
        Some(Command::Render(arguments)) => render::run(&arguments),
        Some(Command::Play(arguments)) => play::run(arguments),
        None => play::run(play::Arguments::default()),
    }
}
