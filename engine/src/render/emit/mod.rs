//! Stage 1: turns the parts of a scene into draw items, each with its image, position and depth.

pub(super) mod candidates;
pub(super) mod culling;
mod emitter;
pub(super) mod map;
mod overlays;
mod sprites;
mod transform;

pub(super) use emitter::ItemEmitter;
