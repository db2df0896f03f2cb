//! `isoframe edit`: the map editor.
//!
//! Imports go one way: a module uses only those in the rows above it.
//!
//! | Modules | Job |
//! | --- | --- |
//! | `tmx` | One version of the map file, edited without loss |
//! | `storage` | The map file, its dependencies and recovery copies |
//! | `document` | Editing commands, undo, and the scene that the map loads as |
//! | `new_map`, `project`, `tools` | Opening and saving; the tools and the selection |
//! | `viewport`, `guides`, `command`, `dialog`, `input` | The camera, overlays and other UI state |
//! | `editor` | All of that state, and the execution of commands |
//! | `controls`, `ui` | Input on the map; the panels and dialogs |
//! | `playtest`, `app`, `bench` | One frame, from events to pixels |
//!
//! Only this module opens a window.

mod app;
mod bench;
mod command;
mod controls;
mod dialog;
mod document;
mod editor;
mod guides;
mod input;
mod new_map;
mod playtest;
mod project;
mod storage;
#[cfg(test)]
mod tests;
mod tmx;
mod tools;
mod ui;
mod viewport;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use isoframe::{IVec2, LoadOptions, ivec2};
use isoframe_host::terminal::escape_controls;
use isoframe_host::window::Window;

use app::App;
use document::TileSource;
use new_map::{NewMapOptions, parse_size};
pub use playtest::Playtest;
use project::{Project, Settings};

const WINDOW_SIZE: IVec2 = ivec2(1280, 720);

/// The command-line arguments of `isoframe edit`.
#[derive(clap::Args)]
pub struct Arguments {
    /// The map to edit, or a name ending in .tmx for a new one
    #[arg(required_unless_present = "bench")]
    map: Option<PathBuf>,
    /// The sheet of a .cells map; for a new map, a tileset, a sheet or a directory of numbered images
    #[arg(long, value_name = "PATH")]
    tiles: Option<PathBuf>,
    /// Use a diamond grid for an Advance Wars map, instead of a square one
    #[arg(long)]
    diamond: bool,
    /// Time strokes, fills, undo and saving on a 1024x1024 map, with no window
    #[arg(long, conflicts_with = "map")]
    bench: bool,
    #[command(flatten)]
    new_map: NewMapOptions,
    /// The size of a sheet's tiles in pixels [default: the size of a cell]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    tile_size: Option<IVec2>,
}

/// Runs the editor until its window is closed. F5 starts a session of the game `P`.
pub fn run<P: Playtest>(arguments: &Arguments) -> Result<()> {
    let Arguments { map: Some(path), tiles, diamond, new_map, tile_size, .. } = arguments else {
        return bench::run_benchmark::<P>();
    };
    let data_directory = dirs::data_local_dir().unwrap_or_else(std::env::temp_dir);
    let settings = Settings {
        load_options: LoadOptions { tiles: tiles.clone(), diamond: *diamond },
        recovery_directory: data_directory.join("isoframe").join("unsaved"),
    };
    let tile_source = TileSource::from_path(tiles.clone(), tile_size.unwrap_or(new_map.cell_size));
    run_event_loop(App::<P>::new(Project::open_or_create(path, new_map, &tile_source, &settings)?))
}

fn run_event_loop(mut app: App<impl Playtest>) -> Result<()> {
    let mut title = app.format_title();
    let mut window = Window::open(&escape_controls(&title), WINDOW_SIZE)?;
    let (start_time, mut pixels) = (Instant::now(), Vec::new());
    while !app.editor.should_exit {
        let (events, size) = (window.wait_for_events(), window.size());
        pixels.resize(size.element_product() as usize, 0);
        app.run_frame(&events, &mut pixels, size, start_time.elapsed())?;
        window.present(&pixels, size)?;
        if std::mem::replace(&mut title, app.format_title()) != title {
            window.set_title(&escape_controls(&title));
        }
    }
    Ok(())
}
