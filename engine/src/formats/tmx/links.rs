//! References from a scene's art to the files that it was loaded from.

use rustc_hash::FxHashMap;

use super::Element;
use crate::art_id::ArtId;
use crate::geometry::Rect;

/// The elements by which an output file refers to existing files, with their paths rebased.
#[derive(Default)]
pub(crate) struct Links {
    /// A `<tileset>` without `firstgid` for each of the scene's first tilesets, in order.
    pub tilesets: Vec<Element>,
    /// The images of image layers, and of tiles in the remaining tilesets.
    pub images: FxHashMap<ArtId, ImageLink>,
}

/// An `<image>` element, and the rectangle to take from it if that is not the whole image.
pub(crate) struct ImageLink {
    pub image: Element,
    pub area: Option<Rect>,
}
