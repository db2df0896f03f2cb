//! Layouts of tile sheets and character sheets.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{IVec2, UVec2, uvec2};

use super::error::Cause;
use crate::error::Error;
use crate::geometry::Rect;
use crate::raster::Colour;
use crate::scene::{Animation, Art, ArtId, Facing};

/// The layout of an image that holds a grid of equally sized tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sheet {
    /// The width of a tile.
    pub width: u32,
    /// The height of a tile.
    pub height: u32,
    /// The pixels above and to the left of the first tile.
    pub margin: u32,
    /// The pixels between tiles.
    pub spacing: u32,
    /// The colour key: pixels of this colour become transparent.
    pub key: Option<Colour>,
}

impl Sheet {
    /// Tiles with no margin, spacing or colour key.
    pub fn new(width: u32, height: u32) -> Self {
        Self { width, height, ..Self::default() }
    }

    pub(super) fn tile_size(&self) -> UVec2 {
        uvec2(self.width, self.height)
    }

    /// Returns the number of columns and rows of whole tiles in an image of `size`.
    pub(super) fn count_tiles(&self, size: UVec2) -> Result<UVec2, Cause> {
        if self.tile_size().min_element() == 0 {
            return Err(Error::TileSize { width: self.width, height: self.height, least: 1 }.into());
        }
        let count_along = |side: u32, tile: u32| {
            let after_first = side.checked_sub(self.margin.saturating_add(tile));
            after_first.map_or(0, |rest| 1 + rest / tile.saturating_add(self.spacing))
        };
        Ok(uvec2(count_along(size.x, self.width), count_along(size.y, self.height)))
    }

    /// Returns the pixel rectangle of a tile. `tile_coord` must be below [`Sheet::count_tiles`].
    pub(super) fn get_tile_rect(&self, tile_coord: IVec2) -> Rect {
        let tile_coord = tile_coord.as_uvec2();
        let corner = tile_coord * self.tile_size() + tile_coord * self.spacing + self.margin;
        Rect::at(corner.as_ivec2(), self.tile_size().as_ivec2())
    }
}

/// A character's sheet: a row for each facing, and a range of columns for each animation.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Character {
    /// The size and spacing of its frames.
    pub sheet: Sheet,
    /// The facing of each row, from the top. A facing with no row shows the nearest that has one.
    pub facings: Vec<Facing>,
    /// Its animations.
    pub clips: Vec<Clip>,
    /// Moves every frame, whose bottom centre is otherwise on the sprite's foot.
    pub offset: IVec2,
}

/// One animation of a [`Character`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clip {
    /// Its name.
    pub name: String,
    /// The row of its first facing, for sheets whose animations are one below another.
    pub row: u32,
    /// The columns of its frames.
    pub columns: Range<u32>,
    /// The duration of each frame, in milliseconds.
    pub millis: u32,
    /// Whether it stays on its last frame, and does not loop.
    pub once: bool,
}

impl Clip {
    /// A looping animation that starts in the top row.
    pub fn new(name: impl Into<String>, columns: Range<u32>, millis: u32) -> Self {
        Self { name: name.into(), row: 0, columns, millis, once: false }
    }
}

impl Character {
    /// Checks that every clip lies on a sheet of `tile_counts` columns and rows.
    pub(super) fn check_clips(&self, tile_counts: UVec2) -> Result<(), Cause> {
        let rows = self.facings.len() as u64;
        let fits = |clip: &&Clip| {
            let inside = clip.columns.end <= tile_counts.x
                && u64::from(clip.row) + rows <= tile_counts.y.into();
            inside && rows > 0 && !clip.columns.is_empty()
        };
        self.clips.iter().find(|clip| !fits(clip)).map_or(Ok(()), |clip| {
            let Clip { name, row, columns, .. } = clip;
            Err(Cause::Invalid(format!(
                "the clip {name:?} needs columns {columns:?} of {rows} rows from row {row}, \
                 but the sheet has {} columns and {} rows",
                tile_counts.x, tile_counts.y
            )))
        })
    }

    /// Adds the clips. `tiles` are the sheet's, in rows of `column_count`.
    pub(super) fn add_clips(
        &self,
        art: &mut Art,
        tiles: &[ArtId],
        column_count: u32,
    ) -> Result<BTreeMap<String, ArtId>, Error> {
        let mut clips = BTreeMap::new();
        for clip in &self.clips {
            let mut art_by_facing = Vec::new();
            for (&facing, row) in self.facings.iter().zip(clip.row..) {
                let frame = |column| (tiles[(row * column_count + column) as usize], clip.millis);
                let frames = clip.columns.clone().map(frame).collect();
                art_by_facing
                    .push((facing, art.add_animation(Animation { frames, once: clip.once })?));
            }
            clips.insert(clip.name.clone(), join_facings(art, &art_by_facing)?);
        }
        Ok(clips)
    }
}

/// Adds art that shows, for each facing, the entry of `art_by_facing` at the smallest angle from it. Ties
/// go to the entry that is closer to a side view.
pub(super) fn join_facings(
    art: &mut Art,
    art_by_facing: &[(Facing, ArtId)],
) -> Result<ArtId, Error> {
    let &(_, first) = art_by_facing.first().ok_or(Error::NoParts)?;
    let angle_between = |a: Facing, b: Facing| (a as i32 - b as i32 + 4).rem_euclid(8).abs_diff(4);
    let find_nearest = |requested| {
        let from_side =
            |facing| angle_between(facing, Facing::East).min(angle_between(facing, Facing::West));
        let distance = |facing| (angle_between(facing, requested), from_side(facing));
        art_by_facing
            .iter()
            .min_by_key(|&&(facing, _)| distance(facing))
            .map_or(first, |&(_, id)| id)
    };
    art.add_facings(Facing::ALL.map(find_nearest))
}
