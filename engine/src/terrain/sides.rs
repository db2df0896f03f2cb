//! The 8-bit neighbour mask.

use std::ops::BitOr;

use glam::{IVec2, ivec2};

/// A set of a cell's four edges and four corners. North is towards -y and east towards +x, so on
/// a grid of diamonds north is at the upper right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sides(u8);

#[allow(missing_docs, reason = "the names are compass directions")]
impl Sides {
    pub const NONE: Self = Self(0);
    pub const NORTH: Self = Self(1);
    pub const NORTH_EAST: Self = Self(2);
    pub const EAST: Self = Self(4);
    pub const SOUTH_EAST: Self = Self(8);
    pub const SOUTH: Self = Self(16);
    pub const SOUTH_WEST: Self = Self(32);
    pub const WEST: Self = Self(64);
    pub const NORTH_WEST: Self = Self(128);
}

impl Sides {
    /// The offset of each neighbour, clockwise from north. Edges have the even indices.
    pub(crate) const OFFSETS: [IVec2; 8] = [
        ivec2(0, -1),
        ivec2(1, -1),
        ivec2(1, 0),
        ivec2(1, 1),
        ivec2(0, 1),
        ivec2(-1, 1),
        ivec2(-1, 0),
        ivec2(-1, -1),
    ];

    /// One bit for each side, clockwise from north in the lowest: an index into a table of tiles.
    pub fn bits(self) -> u8 {
        self.0
    }

    /// Whether it contains all of `other`.
    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// The step from a cell across each of these sides.
    pub fn steps(self) -> impl Iterator<Item = IVec2> + Clone {
        (0..8).filter(move |side| self.0 >> side & 1 == 1).map(|side| Self::OFFSETS[side])
    }

    /// The sides whose offset satisfies `predicate`.
    pub(crate) fn from_predicate(mut predicate: impl FnMut(IVec2) -> bool) -> Self {
        Self(
            Self::OFFSETS.iter().rev().fold(0, |bits, &step| bits << 1 | u8::from(predicate(step))),
        )
    }

    pub(crate) fn edges(self) -> Self {
        Self(self.0 & 0b0101_0101)
    }

    /// The edges, and the corners that have both their edges.
    pub(crate) fn with_enclosed_corners(self) -> Self {
        self.edges() | Self(self.0 & self.0.rotate_left(1) & self.0.rotate_right(1))
    }

    /// The edges, and the corners that have neither of their edges.
    pub(crate) fn with_isolated_corners(self) -> Self {
        self.edges() | Self(self.0 & !self.0.rotate_left(1) & !self.0.rotate_right(1))
    }
}

impl BitOr for Sides {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
