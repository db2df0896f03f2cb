//! The error type of every call that does not read or write a file.

use crate::art_id::ArtId;

/// The reason that a call failed. A failed call changes no state.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message names its fields")]
pub enum Error {
    /// A grid's tile width or height is out of range.
    #[error(
        "the tile size {width}x{height} is out of range: width and height must be {least} to 16384"
    )]
    TileSize { width: u32, height: u32, least: u32 },
    /// A hexagon's side length exceeds the tile size.
    #[error("the hexagon side length {side} exceeds the tile size")]
    HexagonSide { side: u32 },
    /// An image or a surface exceeds the maximum size.
    #[error("{width}x{height} pixels is too large: width and height must be at most {most}")]
    TooLarge { width: u32, height: u32, most: u32 },
    /// A buffer's length does not match the width and height.
    #[error("{width}x{height} pixels need {needed} bytes, but the buffer has {found}")]
    BufferSize { width: u32, height: u32, needed: u64, found: u64 },
    /// A surface's stride is less than its row length.
    #[error("a stride of {stride} bytes is less than one row of {row} bytes")]
    Stride { stride: u64, row: u64 },
    /// The art was freed, or belongs to another scene.
    #[error("{0:?} is not in this scene's art")]
    NoSuchArt(ArtId),
    /// An animation or a stack has no parts.
    #[error("an animation or a stack needs at least one part")]
    NoParts,
    /// Stacks, facings and animations are nested too deeply, or have too many parts in all.
    #[error("art may be nested at most 16 levels deep, and show at most 4096 parts at once")]
    TooManyParts,
    /// All art slots are allocated.
    #[error("a scene holds at most 1048575 art entries")]
    TooMuchArt,
    /// The map has no layer at this index.
    #[error("the map has no layer at index {0}")]
    NoSuchLayer(usize),
    /// Autotiling does not support hexagonal grids.
    #[error("terrain cannot be painted on a hexagonal grid")]
    HexagonalTerrain,
    /// No tile of the Wang set has this terrain.
    #[error("no tile of the Wang set has terrain {0}")]
    NoSuchTerrain(u8),
}
