//! The SIMD kernels. Each is written once over a SIMD token, and matches the scalar arithmetic of
//! [`pixel`](super::pixel) exactly at every instruction set.

pub(crate) mod blend;
pub(crate) mod copy;
pub(crate) mod light;
pub(crate) mod resample;
mod select;
mod vector;
