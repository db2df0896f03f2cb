//! The interface to the game that runs inside the editor's window.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use isoframe::IVec2;
use isoframe_host::window::Event;

/// A game session on the map that is being edited. Dropping it ends the session.
pub trait Playtest: Sized {
    /// Starts on the map at `map_path`. `unsaved_files` take precedence over the files on disk.
    fn start(map_path: PathBuf, unsaved_files: BTreeMap<PathBuf, Vec<u8>>) -> Result<Self>;

    /// Handles `events`, advances by `elapsed`, and returns a frame of `size` that shows `status`.
    fn run_frame(
        &mut self,
        events: &[Event],
        size: IVec2,
        elapsed: Duration,
        status: &str,
    ) -> Result<&[u32]>;
}
