//! Half-open integer rectangles.

use glam::{DVec2, IVec2, ivec2};

/// A rectangle of pixels or of cells. `min` is inclusive and `max` is exclusive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The top left corner.
    pub min: IVec2,
    /// One past the bottom right corner.
    pub max: IVec2,
}

impl Rect {
    /// The rectangle with its top left corner at `(x, y)`.
    pub fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self::at(ivec2(x, y), ivec2(width, height))
    }

    /// The rectangle with its top left corner at `min`.
    #[inline]
    pub fn at(min: IVec2, size: IVec2) -> Self {
        Self { min, max: min.saturating_add(size) }
    }

    /// The bounding rectangle of `points`, rounded outwards.
    pub(crate) fn from_points(points: impl IntoIterator<Item = DVec2>) -> Self {
        let empty = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        let (min, max) = points.into_iter().fold(empty, |(a, b), p| (a.min(p), b.max(p)));
        Self { min: min.floor().as_ivec2(), max: max.ceil().as_ivec2() }
    }

    /// Width and height, never negative.
    #[inline]
    pub fn size(self) -> IVec2 {
        self.max.saturating_sub(self.min).max(IVec2::ZERO)
    }

    /// Width times height.
    #[inline]
    pub(crate) fn point_count(self) -> usize {
        self.size().x as usize * self.size().y as usize
    }

    /// Whether it contains no point.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.min.x >= self.max.x || self.min.y >= self.max.y
    }

    /// Whether it contains `point`.
    #[inline]
    pub fn contains(self, point: IVec2) -> bool {
        self.min.cmple(point).all() && point.cmplt(self.max).all()
    }

    /// Whether no side of it lies beyond `outer`.
    #[inline(always)]
    pub(crate) fn is_within(self, outer: Self) -> bool {
        (self.min.cmpge(outer.min) & self.max.cmple(outer.max)).all()
    }

    /// Whether the intersection is not empty.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        let shared = self.intersection(other);
        (shared.min.x < shared.max.x) & (shared.min.y < shared.max.y)
    }

    /// The points that are in both.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// The smallest rectangle that contains both.
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self { min: self.min.min(other.min), max: self.max.max(other.max) },
        }
    }

    /// The rectangle translated by `offset`.
    #[inline]
    pub fn shifted(self, offset: IVec2) -> Self {
        Self { min: self.min.saturating_add(offset), max: self.max.saturating_add(offset) }
    }

    /// The same rectangle with `margin` added on every side.
    pub fn grown(self, margin: i32) -> Self {
        let margin = IVec2::splat(margin);
        Self { min: self.min.saturating_sub(margin), max: self.max.saturating_add(margin) }
    }

    /// Every point, row by row.
    pub fn points(self) -> impl Iterator<Item = IVec2> + Clone {
        (self.min.y..self.max.y)
            .flat_map(move |y| (self.min.x..self.max.x).map(move |x| ivec2(x, y)))
    }

    /// The coordinates of the aligned blocks of `block_size` that this rectangle overlaps.
    #[inline]
    pub(crate) fn to_block_coords(self, block_size: IVec2) -> Self {
        if self.is_empty() {
            return Self::default();
        }
        Self {
            min: self.min.div_euclid(block_size),
            max: (self.max - 1).div_euclid(block_size) + 1,
        }
    }

    /// Replaces `rects` with a partition of the points that satisfy `predicate`: row runs, merged
    /// vertically.
    pub(crate) fn collect_rects(self, predicate: impl Fn(IVec2) -> bool, rects: &mut Vec<Self>) {
        rects.clear();
        for y in self.min.y..self.max.y {
            let mut columns = self.min.x..self.max.x;
            while let Some(left) = columns.find(|&x| predicate(ivec2(x, y))) {
                let right = columns.find(|&x| !predicate(ivec2(x, y))).unwrap_or(self.max.x);
                let is_above = |rect: &&mut Self| rect.min.x == left && rect.max == ivec2(right, y);
                match rects.iter_mut().rfind(is_above) {
                    Some(rect) => rect.max.y += 1,
                    None => rects.push(Self::new(left, y, right - left, 1)),
                }
            }
        }
    }
}
