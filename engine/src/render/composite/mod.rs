//! Stage 6: produces the pixels of a band.
//!
//! [`band`] copies the cached pixels to the target and blends the band's strips over them, in
//! place. It uses [`flat`] for the ground and the backdrop, which need no depth order, and
//! [`strips`] for the rest.

mod backdrop;
pub(super) mod band;
mod blend;
mod cached;
mod deferred;
mod flat;
pub(super) mod frame;
mod per_pixel;
mod pixel_order;
mod strips;
