//! The `MAP` argument that the commands share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use isoframe::{LoadOptions, Scene, Source, Warning};
use isoframe_host::input::InputFiles;
use isoframe_host::terminal::escape_controls;

const DEFAULT_MAP: &str = "village.tmx";

/// Which map to load, and how. A command includes it with `#[command(flatten)]`.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct MapArguments {
    /// A map or a world [default: the built-in village]
    pub map: Option<PathBuf>,
    /// The sheet of 32x15 tiles for a .cells map
    #[arg(long, value_name = "SHEET.png")]
    pub tiles: Option<PathBuf>,
    /// Use a diamond grid for an Advance Wars map, instead of a square one
    #[arg(long)]
    pub diamond: bool,
    /// The files that have been read through [`Self::source`]. No output may replace them.
    #[arg(skip)]
    pub inputs: Arc<InputFiles>,
}

impl MapArguments {
    /// The source of the map and of the files that it refers to.
    pub fn source(&self) -> &dyn Source {
        if self.map.is_some() { &*self.inputs } else { &isoframe_assets::read }
    }

    /// The map's path in its source.
    pub fn path(&self) -> &Path {
        self.map.as_deref().unwrap_or(Path::new(DEFAULT_MAP))
    }

    pub fn load_options(&self) -> LoadOptions {
        LoadOptions { tiles: self.tiles.clone(), diamond: self.diamond }
    }

    /// Loads the map, and prints its warnings.
    pub fn load_scene(&self) -> Result<Scene> {
        let scene = Scene::load_with(self.source(), self.path(), &self.load_options())?;
        print_warnings(&scene.warnings);
        Ok(scene)
    }
}

/// Prints each of the loader's `warnings` to standard error, with its file and line.
pub fn print_warnings(warnings: &[Warning]) {
    for warning in warnings {
        eprintln!("isoframe: warning: {}", escape_controls(&warning.to_string()));
    }
}
