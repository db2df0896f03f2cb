//! `isoframe play`, run as a user runs it.

#[cfg(target_os = "linux")]
mod editor;
mod scripts;
mod tour;
#[cfg(target_os = "linux")]
mod window;

use std::fs;
use std::process::{Command, Output};

use tempfile::TempDir;

fn isoframe() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_isoframe"));
    command.env_remove("DISPLAY");
    command
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

/// A user's adventure: `map.tmx`, a bare square grid of 12x9 cells, with `map.rhai` beside it.
/// The hero starts in cell (2, 4), and the trigger `east` is two cells to the right.
struct Adventure(TempDir);

impl Adventure {
    fn new(script: &str) -> Self {
        let adventure = Self(TempDir::new().unwrap());
        adventure.write_map("map.tmx", "arrive");
        adventure.write("map.rhai", script);
        adventure
    }

    fn write_map(&self, name: &str, on_enter: &str) {
        let hook = |name| {
            format!(r#"<properties><property name="on_enter" value="{name}"/></properties>"#)
        };
        let (arrive, east) = (hook(on_enter), hook("east"));
        let map = format!(
            r#"<map orientation="orthogonal" width="12" height="9" tilewidth="32" tileheight="32">
            {arrive}<objectgroup name="events">
            <object id="1" name="start" x="80" y="144"><point/></object>
            <object id="2" name="east" x="128" y="0" width="32" height="288">{east}</object>
            </objectgroup></map>"#
        );
        self.write(name, &map);
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn play(&self) -> Command {
        let mut command = isoframe();
        command.current_dir(self.0.path()).args(["play", "map.tmx", "--size", "480x320"]);
        command
    }

    /// Walks east over the trigger, round in a ring, and back over it.
    fn tour(&self) -> Output {
        self.play().arg("--tour").output().unwrap()
    }
}
