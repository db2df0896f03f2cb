//! The pipeline from a scene to pixels. Each module imports only from those listed before it.
//!
//! These modules define what a frame looks like, and both renderers share them:
//!
//! | Module | Job |
//! | --- | --- |
//! | [`view`] | The view transform and the render scale |
//! | [`order`] | Depth order between two items |
//! | [`item`] | Draw items |
//! | [`images`] | Scaled, transformed and recoloured images, and their cache |
//! | [`shading`] | Light, fog and see-through effects |
//! | [`emit`] | Stage 1: cull the scene and emit items |
//! | [`reference`] | The per-pixel definition of a frame, which picking also uses |
//!
//! The rest only skips work:
//!
//! | Module | Job |
//! | --- | --- |
//! | [`parallel`], [`occluders`] | Thread dispatch; a SIMD search for nearer items |
//! | [`binning`] | Stage 2: sort dynamic items, and bin them by band |
//! | [`tile_cache`] | Stage 3: cache and invalidate the map's items and pixels, per band |
//! | [`damage`] | Stage 4: find the raster tiles to redraw |
//! | [`visibility`] | Stage 5: merge a band's items, resolve box order and cull occluded spans |
//! | [`composite`] | Stage 6: load the cached pixels of a band, and blend the spans over them |
//! | [`renderer`], [`pick`], [`debug`] | The public entry points |

mod binning;
mod composite;
mod damage;
mod debug;
mod emit;
mod images;
mod item;
mod occluders;
mod order;
mod parallel;
mod pick;
pub mod reference;
mod renderer;
mod shading;
mod tile_cache;
mod view;
mod visibility;

pub use item::Thing;
pub use renderer::Renderer;
