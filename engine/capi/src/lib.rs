//! The C interface of isoframe, from which `include/isoframe.h` is generated.
//!
//! A pointer to one value is passed as an `Option` of a reference, which has the same layout and
//! makes the null check part of the type. Only arrays and strings need `unsafe`.
#![allow(unsafe_code)]

mod art;
mod boundary;
mod camera;
mod geometry;
mod map;
mod renderer;
mod scene;
mod sprite;
mod tileset;

pub use art::*;
pub use boundary::{IsoStatus, iso_last_error};
pub use camera::*;
pub use geometry::*;
pub use map::*;
pub use renderer::*;
pub use scene::*;
pub use sprite::*;
pub use tileset::*;
