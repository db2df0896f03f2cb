//! The operating system interfaces that the `isoframe` program and its editor share: a window,
//! guarded file input and output, and terminal text.

pub mod convert;
pub mod input;
pub mod output;
pub mod terminal;
pub mod window;
