//! Cell highlights and screen-space overlays.

use glam::IVec2;

use crate::art_id::ArtId;
use crate::geometry::Rect;
use crate::raster::Colour;
use crate::raster::font::GLYPH_SIZE;

/// A highlighted cell, for ranges and paths. It lies on the floor, beneath corpses, and is not lit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    /// The cell.
    pub cell: IVec2,
    /// The height of the floor that it lies on.
    pub z: f64,
    /// Its colour, which is usually translucent.
    pub colour: Colour,
}

/// Something drawn over the finished scene, in screen pixels. It is not lit, zoomed or picked.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Overlay {
    /// An image or an animation, with its top left corner `at` a pixel.
    Picture { art: ArtId, at: IVec2 },
    /// A filled rectangle.
    Rect { rect: Rect, colour: Colour },
    /// A line one pixel wide, both ends included.
    Line { from: IVec2, to: IVec2, colour: Colour },
    /// Text with its top left corner `at` a pixel, in the built-in font enlarged `scale` times
    /// (1 to 16). The font has printable ASCII, and shows a box for anything else.
    Text { text: String, at: IVec2, scale: u8, colour: Colour },
}

impl Overlay {
    /// The size in pixels of one character at scale 1. A line feed starts a new line.
    pub const CHARACTER: IVec2 = GLYPH_SIZE;
}
