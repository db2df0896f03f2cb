//! The commands of the menus and the keyboard.

use isoframe_host::window::Key;

use crate::tools::Tool;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    SelectTool(Tool),
    New,
    Open,
    Save,
    SaveCopy,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Delete,
    Deselect,
    FlipHorizontally,
    FlipVertically,
    AddTiles,
    Resize,
    Playtest,
    ToggleGrid,
    ZoomToFit,
    ResetZoom,
    ShowShortcuts,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shortcut {
    Plain(Key),
    Ctrl(Key),
}

/// Each command with its label and its shortcut.
pub const COMMANDS: [(Command, &str, Option<Shortcut>); 21] = [
    (Command::New, "New map…", Some(Shortcut::Ctrl(Key::N))),
    (Command::Open, "Open…", Some(Shortcut::Ctrl(Key::O))),
    (Command::Save, "Save", Some(Shortcut::Ctrl(Key::S))),
    (Command::SaveCopy, "Save a copy…", None),
    (Command::Quit, "Quit", Some(Shortcut::Ctrl(Key::Q))),
    (Command::Undo, "Undo", Some(Shortcut::Ctrl(Key::Z))),
    (Command::Redo, "Redo", Some(Shortcut::Ctrl(Key::Y))),
    (Command::Cut, "Cut", Some(Shortcut::Ctrl(Key::X))),
    (Command::Copy, "Copy", Some(Shortcut::Ctrl(Key::C))),
    (Command::Paste, "Paste", Some(Shortcut::Ctrl(Key::V))),
    (Command::Delete, "Delete", Some(Shortcut::Plain(Key::Delete))),
    (Command::Deselect, "Deselect", Some(Shortcut::Plain(Key::Escape))),
    (Command::FlipHorizontally, "Flip horizontally", Some(Shortcut::Plain(Key::X))),
    (Command::FlipVertically, "Flip vertically", Some(Shortcut::Plain(Key::Y))),
    (Command::AddTiles, "Add tiles…", None),
    (Command::Resize, "Resize…", None),
    (Command::Playtest, "Walk", Some(Shortcut::Plain(Key::F5))),
    (Command::ToggleGrid, "Grid", Some(Shortcut::Ctrl(Key::G))),
    (Command::ZoomToFit, "Whole map", Some(Shortcut::Plain(Key::Home))),
    (Command::ResetZoom, "Actual size", Some(Shortcut::Ctrl(Key::Key0))),
    (Command::ShowShortcuts, "Keys", Some(Shortcut::Plain(Key::F1))),
];

impl Command {
    pub fn from_shortcut(shortcut: Shortcut, has_shift: bool) -> Option<Self> {
        let entry = COMMANDS.iter().find(|(_, _, candidate)| *candidate == Some(shortcut));
        match (entry.map(|&(command, ..)| command), shortcut) {
            (Some(Self::Undo), _) if has_shift => Some(Self::Redo),
            (None, Shortcut::Plain(key)) => Tool::from_key(key).map(Self::SelectTool),
            (command, _) => command,
        }
    }
}

impl Shortcut {
    pub fn to_label(self) -> String {
        let (prefix, key) = match self {
            Self::Plain(key) => ("", key),
            Self::Ctrl(key) => ("Ctrl+", key),
        };
        format!("{prefix}{key:?}").replace("Key", "")
    }
}
