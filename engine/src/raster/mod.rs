//! Pixels, images, masks and the SIMD kernels that operate on them. Nothing here knows of maps.
//!
//! An image is compiled into *spans* of 8 pixels, grouped in vertical *strips* of 64 columns. A
//! frame is drawn in *bands* of 32 rows. The part of a strip within a band is one contiguous range
//! of spans, which a kernel blends straight into the target.

pub(crate) mod band;
pub(crate) mod clip;
pub(crate) mod cpu;
pub(crate) mod font;
pub(crate) mod image;
pub(crate) mod kernels;
pub(crate) mod mask;
pub(crate) mod pixel;
pub(crate) mod pixmap;
pub(crate) mod ring;
pub(crate) mod surface;

pub use cpu::Simd;
pub use pixel::Colour;
pub use surface::{Format, Surface};
