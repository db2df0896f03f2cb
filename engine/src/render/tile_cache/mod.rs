//! Stage 3: the map's items and pixels, cached per band and anchored to the world.
//!
//! Each band keeps the items of every layer, the composited flat ground, and the *composite* of
//! that ground with the standing items. Scrolling reuses the bands and the raster tiles that leave
//! the view for those that enter it.
//!
//! All invalidation is in this module, in two steps. First, whatever may have changed a layer in a
//! band (an edit, an animation, parallax or scrolling) makes that layer *stale*, and it is emitted
//! again. Second, the new items are compared with the old, and each difference invalidates the
//! raster tiles under it. So the first step only needs to be conservative, and the result is still
//! exact.

pub(super) mod band;
mod cache;
pub(super) mod key;
pub(super) mod lighting;
pub(super) mod standing;
pub(super) mod tiles;

pub(super) use cache::TileCache;
