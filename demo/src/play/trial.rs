//! The game inside the editor's window, on a map that need not be saved.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use isoframe::IVec2;

use super::files::Files;
use super::game::Game;
use super::view::View;
use crate::open::MapArguments;
use crate::window::Event;

pub struct Trial {
    game: Game,
    view: View,
}

impl isoframe_editor::Playtest for Trial {
    fn start(map: PathBuf, unsaved: BTreeMap<PathBuf, Vec<u8>>) -> Result<Self> {
        let mut files = Files::new(MapArguments { map: Some(map), ..MapArguments::default() });
        files.unsaved = unsaved;
        Ok(Self { game: Game::with_files(files)?, view: View::new() })
    }

    fn run_frame(
        &mut self,
        events: &[Event],
        size: IVec2,
        elapsed: Duration,
        status: &str,
    ) -> Result<&[u32]> {
        events.iter().for_each(|&event| self.game.handle(event));
        self.game.update(size, elapsed);
        self.view.draw(&mut self.game, size, status)?;
        Ok(&self.view.pixels)
    }
}

#[cfg(test)]
mod tests {
    use isoframe::ivec2;
    use isoframe_editor::Playtest;

    use super::*;
    use crate::window::Key;

    #[test]
    fn a_key_scrolls_a_map_that_is_not_on_disk() {
        let read_file = |path: &str| Some((path.into(), isoframe_assets::file(path)?.to_vec()));
        let files = isoframe_assets::paths().into_iter().filter_map(read_file).collect();
        let mut playtest = Trial::start("village.tmx".into(), files).unwrap();
        let mut run_frame = |events: &[Event]| {
            let elapsed = Duration::from_millis(100);
            playtest.run_frame(events, ivec2(900, 500), elapsed, "").unwrap().to_vec()
        };
        let before = run_frame(&[]);
        run_frame(&[Event::Key { key: Key::D, down: true, repeat: false }]);
        let changed_count = run_frame(&[]).iter().zip(&before).filter(|(a, b)| a != b).count();
        assert!(changed_count > 100_000, "{changed_count} pixels changed");
    }
}
