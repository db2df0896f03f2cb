//! The commands that a script issues, which the game executes after the call returns.

use rhai::Position;

use super::options::Options;

#[derive(Debug, PartialEq)]
pub enum Command {
    Say { speaker: String, text: String },
    Print(String),
    Goal(String),
    Travel { map: String, place: Option<String> },
    Spawn { kind: String, place: String, options: Box<Options> },
    Animate { name: String, animation: String },
    Remove(String),
    Health(i64),
    After { milliseconds: u64, function: String },
    Win(String),
}

/// A command with the source position that issued it.
pub struct ScriptCommand {
    pub command: Command,
    pub position: Position,
}
