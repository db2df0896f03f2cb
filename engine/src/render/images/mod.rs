//! The images that items reference: the scene's own, and *variants* derived from them.
//!
//! Scaling, transforms and recolouring are applied once, when a variant is built, so the blend
//! kernels only ever map one source pixel to one target pixel.

pub(super) mod cache;
pub(super) mod table;
pub(super) mod variant;
