//! The validity of the cached pixels of each raster tile in a band.

use std::ops::Range;

use glam::IVec2;

use crate::geometry::Rect;
use crate::raster::band::to_columns;

/// Which cached pixels of a raster tile are out of date. Each value includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum DirtyLevel {
    Clean,
    Composite,
    Ground,
}

#[derive(Clone, Copy)]
pub(crate) struct TileState {
    pub dirty_level: DirtyLevel,
    /// The highest level that this frame invalidated, or `None` if the tile looks the same. A
    /// change to the backdrop, which is not cached, gives `Some(Clean)`.
    pub change: Option<DirtyLevel>,
    /// A bound on its out-of-date ground, which may extend beyond the tile.
    pub dirty_ground: Rect,
}

const UNBOUNDED: Rect = Rect { min: IVec2::MIN, max: IVec2::MAX };

impl TileState {
    const NEW: Self = Self {
        dirty_level: DirtyLevel::Ground,
        change: Some(DirtyLevel::Ground),
        dirty_ground: UNBOUNDED,
    };

    #[inline(always)]
    fn invalidate(&mut self, area: Rect, level: DirtyLevel) {
        self.dirty_level = self.dirty_level.max(level);
        self.change = self.change.max(Some(level));
        if level == DirtyLevel::Ground {
            self.dirty_ground = self.dirty_ground.union(area);
        }
    }
}

/// The states of the raster tiles in view.
#[derive(Default)]
pub(crate) struct TileStates {
    columns: Range<i32>,
    states: Vec<TileState>,
}

impl TileStates {
    /// Starts a frame that shows `columns`. Tiles that enter the view are invalid.
    pub(super) fn begin_frame(&mut self, columns: Range<i32>) {
        self.states.iter_mut().for_each(|state| state.change = None);
        let shift = columns.start - std::mem::replace(&mut self.columns, columns.clone()).start;
        if shift >= 0 {
            self.states.drain(..self.states.len().min(shift as usize));
        } else {
            let entering = columns.len().min(shift.unsigned_abs() as usize);
            self.states.truncate(columns.len() - entering);
            self.states.splice(..0, std::iter::repeat_n(TileState::NEW, entering));
        }
        self.states.resize(columns.len(), TileState::NEW);
    }

    /// Records a change to `area`, which invalidates the cached pixels up to `level`.
    #[inline]
    pub(super) fn invalidate_area(&mut self, area: Rect, level: DirtyLevel) {
        let (columns, view) = (to_columns(area), &self.columns);
        for column in columns.start.max(view.start)..columns.end.min(view.end) {
            self.states[(column - view.start) as usize].invalidate(area, level);
        }
    }

    pub(super) fn invalidate_all(&mut self, level: DirtyLevel) {
        self.states.iter_mut().for_each(|state| state.invalidate(UNBOUNDED, level));
    }

    /// Records that the tiles of `area` were rasterized, which lowers their dirty level to `level`.
    pub fn validate_area(&mut self, area: Rect, level: DirtyLevel) {
        for column in to_columns(area) {
            let state = &mut self.states[(column - self.columns.start) as usize];
            (state.dirty_level, state.dirty_ground) = (level, Rect::default());
        }
    }

    #[inline]
    pub fn get_state(&self, column: i32) -> TileState {
        self.states[(column - self.columns.start) as usize]
    }

    pub(super) fn is_all_invalid(&self) -> bool {
        self.states.iter().all(|state| {
            state.change == Some(DirtyLevel::Ground) && state.dirty_ground == UNBOUNDED
        })
    }
}
