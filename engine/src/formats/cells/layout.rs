//! The byte layout of the format, and the layers and properties that represent it in a scene.

use glam::{IVec2, ivec2};

use crate::geometry::{Grid, GridKind, Rect, Stagger};

pub const FILE_SIZE: usize = 1 << 16;
pub const BOUNDS: Rect = Rect { min: IVec2::ZERO, max: ivec2(64, 256) };
pub const TILE_SIZE: IVec2 = ivec2(32, 15);
/// The pixels in one step of height, which is also the distance between rows.
pub const HEIGHT_STEP: f64 = 8.0;
pub const MAX_HEIGHT: u8 = 15;

/// The properties by which a raised copy of a tile names its original, and its height.
pub const NUMBER_PROPERTY: &str = "number";
pub const HEIGHT_PROPERTY: &str = "height";

/// The layers that hold the tiles of the two words.
pub const WORD_LAYER_NAMES: [&str; 2] = ["ground", "upper"];
/// The class of the tiles that represent flags.
pub const MARKER_CLASS: &str = "flag";

/// The hidden layers that hold the flags: each one's name, word and bit. The upper word's flags
/// get layers only if a map uses them.
pub const FLAG_LAYERS: [(&str, usize, u16); 6] = [
    ("collision", 0, 1 << 13),
    ("characters", 0, 1 << 14),
    ("exits", 0, 1 << 15),
    ("upper bit 13", 1, 1 << 13),
    ("upper characters", 1, 1 << 14),
    ("upper exits", 1, 1 << 15),
];

pub fn create_grid() -> Grid {
    Grid::new(GridKind::Staggered(Stagger::OddRows), 32, 16).expect("32x16 is a valid size")
}

/// Returns the index of a cell in the file, whose lines hold two rows each, interleaved.
pub fn get_cell_index(cell: IVec2) -> usize {
    (128 * (cell.y / 2) + 2 * cell.x + cell.y % 2) as usize
}

/// The tile and height fields of one word.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TileWord {
    /// The tile's number; in the upper word it is one more, and 0 is none.
    pub number: u16,
    pub height: u8,
}

impl TileWord {
    pub fn unpack(word: u16) -> Self {
        Self { number: word & 0xFF | word >> 4 & 0x100, height: (word >> 8 & 0xF) as u8 }
    }

    pub fn pack(self) -> u16 {
        self.number & 0xFF | (self.number & 0x100) << 4 | u16::from(self.height) << 8
    }
}
