//! Clip regions within one band.

use std::ops::Range;

use super::band::{clip_to_columns, to_column, to_columns};
use super::image::SPAN_WIDTH;
use super::mask::BandMask;
use crate::geometry::Rect;

/// A region of one band that is a rectangle, possibly empty, in each raster tile.
#[derive(Default)]
pub(crate) struct ClipRegion {
    /// The rectangle that limits the region.
    bounds: Rect,
    rects: Vec<Rect>,
    /// Whether the region equals `bounds`, which makes containment a single test.
    is_full: bool,
    mask: BandMask,
}

/// How a rectangle relates to a [`ClipRegion`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Containment {
    Outside,
    Partial,
    Inside,
}

impl ClipRegion {
    /// Makes it the empty region within the non-empty `bounds`.
    pub fn reset(&mut self, bounds: Rect) {
        debug_assert!(!bounds.is_empty());
        (self.bounds, self.is_full) = (bounds, false);
        self.rects.clear();
        self.rects.resize(to_columns(bounds).len(), Rect::default());
    }

    /// Makes it the part of `bounds` in the columns of raster tiles that satisfy `predicate`.
    pub fn set_columns(&mut self, bounds: Rect, mut predicate: impl FnMut(i32) -> bool) {
        self.reset(bounds);
        for (rect, column) in self.rects.iter_mut().zip(to_columns(bounds)) {
            if predicate(column) {
                *rect = clip_to_columns(bounds, column..column + 1);
            }
        }
    }

    /// Makes it the finished region of `parts`, which are in different raster tiles of one band.
    /// Returns `false`, and changes nothing, if they are all empty.
    pub fn set_parts(&mut self, parts: impl Iterator<Item = Rect> + Clone) -> bool {
        let bounds = parts.clone().fold(Rect::default(), Rect::union);
        if !bounds.is_empty() {
            self.reset(bounds);
            parts.for_each(|part| self.add_rect(part));
            self.finish();
        }
        !bounds.is_empty()
    }

    /// Grows the rectangle of each raster tile to include its part of `area`.
    #[inline]
    pub fn add_rect(&mut self, area: Rect) {
        let area = area.intersection(self.bounds);
        if !area.is_empty() {
            let rects =
                &mut self.rects[(to_column(area.min.x) - to_column(self.bounds.min.x)) as usize..];
            for (rect, column) in rects.iter_mut().zip(to_columns(area)) {
                *rect = rect.union(clip_to_columns(area, column..column + 1));
            }
        }
    }

    /// `other` must have the same bounds.
    pub fn intersect(&mut self, other: &Self) {
        debug_assert_eq!(self.bounds, other.bounds);
        for (rect, &other) in self.rects.iter_mut().zip(&other.rects) {
            *rect = rect.intersection(other);
        }
    }

    /// Derives the data that [`ClipRegion::classify`] and [`ClipRegion::mask`] use.
    pub fn finish(&mut self) {
        self.is_full = self.pixel_count() == self.bounds.point_count();
        self.mask.set_rects(self.columns(), &self.rects);
    }

    #[inline(always)]
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    #[inline(always)]
    pub fn columns(&self) -> Range<i32> {
        to_columns(self.bounds)
    }

    #[inline(always)]
    pub fn mask(&self) -> &BandMask {
        &self.mask
    }

    pub fn pixel_count(&self) -> usize {
        self.rects.iter().map(|rect| rect.point_count()).sum()
    }

    /// Its rectangle in the raster tile of `column`.
    #[inline(always)]
    pub fn get_rect(&self, column: i32) -> Rect {
        self.rects[(column - to_column(self.bounds.min.x)) as usize]
    }

    /// Unlike [`ClipRegion::classify`], it needs no [`ClipRegion::finish`].
    #[inline(always)]
    pub fn overlaps(&self, area: Rect) -> bool {
        area.overlaps(self.bounds)
            && (self.is_full
                || to_columns(area.intersection(self.bounds))
                    .any(|column| self.get_rect(column).overlaps(area)))
    }

    /// A rectangle, possibly empty, whose every subset is [`Containment::Inside`].
    #[inline(always)]
    pub fn get_interior(&self) -> Rect {
        let Rect { min, max } = self.bounds;
        if self.is_full {
            Rect { min, max: max.with_x(max.x - SPAN_WIDTH as i32) }
        } else {
            Rect::default()
        }
    }

    /// Classifies the rows of `area` that are within the bounds. A strip's spans can extend beyond
    /// it, so an area that is inside is also that far from the right of the bounds.
    #[inline(always)]
    pub fn classify(&self, area: Rect) -> Containment {
        let shared = area.intersection(self.bounds);
        if shared.is_empty() {
            return Containment::Outside;
        }
        let mut is_inside = (area.min.x >= self.bounds.min.x)
            & (area.max.x + (SPAN_WIDTH as i32) <= self.bounds.max.x);
        let mut overlaps = self.is_full;
        if !self.is_full {
            for column in to_columns(shared) {
                let part = clip_to_columns(shared, column..column + 1);
                let rect = self.get_rect(column);
                is_inside &= part.is_within(rect);
                overlaps |= part.overlaps(rect);
            }
        }
        match (is_inside, overlaps) {
            (true, _) => Containment::Inside,
            (false, true) => Containment::Partial,
            (false, false) => Containment::Outside,
        }
    }

    /// Its non-empty rectangles from left to right, merged where their union is a rectangle.
    pub fn iter_runs(&self) -> impl Iterator<Item = Rect> {
        let continues = |a: &Rect, b: &Rect| {
            !a.is_empty() && a.max == b.max.with_x(b.min.x) && a.min.y == b.min.y
        };
        let runs = self.rects.chunk_by(continues).map(|run| run[0].union(run[run.len() - 1]));
        runs.filter(|run| !run.is_empty())
    }
}
