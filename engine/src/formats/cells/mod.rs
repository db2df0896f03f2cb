//! Packed cell maps: 64x256 staggered cells of two words each, with no header and no art.

mod layout;
mod read;
mod write;

pub(super) use layout::{NUMBER_PROPERTY, TILE_SIZE};
pub(super) use read::{is_cells, read_scene};
