//! The contents of a cell, and its packed encoding.

use glam::{DVec2, Mat2, Vec2, Vec2Swizzles};

use crate::art_id::ArtId;
use crate::geometry::{Grid, make_rotation};

/// How an image is mirrored or rotated. As in Tiled, `diagonal` is applied first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flip {
    /// Left becomes right.
    pub horizontal: bool,
    /// Top becomes bottom.
    pub vertical: bool,
    /// Transposes x and y. A tile of a hexagonal grid rotates by 60 degrees instead.
    pub diagonal: bool,
    /// A tile of a hexagonal grid rotates by 120 degrees.
    pub third_turn: bool,
}

impl Flip {
    /// The flip in the top four bits of a Tiled tile id.
    #[inline]
    pub fn from_bits(id: u32) -> Self {
        let bit = |n: u32| id >> n & 1 == 1;
        Self { horizontal: bit(31), vertical: bit(30), diagonal: bit(29), third_turn: bit(28) }
    }

    /// The top four bits of a Tiled tile id.
    #[inline]
    pub fn bits(self) -> u32 {
        let bit = |on: bool, n: u32| u32::from(on) << n;
        bit(self.horizontal, 31)
            | bit(self.vertical, 30)
            | bit(self.diagonal, 29)
            | bit(self.third_turn, 28)
    }

    /// The matrix about the centre of an image of `size`, and the size of the rectangle by whose
    /// bottom left corner the result is anchored.
    pub(crate) fn to_transform(self, grid: &Grid, size: DVec2) -> (Mat2, DVec2) {
        let signs = [self.horizontal, self.vertical].map(|is_set| if is_set { -1.0 } else { 1.0 });
        let mirror = Mat2::from_diagonal(signs.into());
        if grid.is_hexagonal() {
            let sixths = u8::from(self.diagonal) + 2 * u8::from(self.third_turn);
            (make_rotation(60.0 * f64::from(sixths)) * mirror, size)
        } else if self.diagonal {
            (mirror * Mat2::from_cols(Vec2::Y, Vec2::X), size.yx())
        } else {
            (mirror, size)
        }
    }
}

/// The contents of a cell of a layer. `art.into()` makes one that is not flipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    /// Its image or animation.
    pub art: ArtId,
    /// How it is mirrored.
    pub flip: Flip,
}

impl Tile {
    /// Four bytes for a cell, zero for an empty one.
    #[inline]
    pub(crate) fn pack(tile: Option<Self>) -> u32 {
        tile.map_or(0, |tile| tile.art.to_bits() | tile.flip.bits())
    }

    #[inline]
    pub(crate) fn unpack(bits: u32) -> Option<Self> {
        Some(Self { art: ArtId::from_bits(bits << 4 >> 4)?, flip: Flip::from_bits(bits) })
    }
}

impl From<ArtId> for Tile {
    fn from(art: ArtId) -> Self {
        Self { art, flip: Flip::default() }
    }
}
