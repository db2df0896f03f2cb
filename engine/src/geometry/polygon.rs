//! Bounding boxes, line segments and polygons in floating point.

use glam::{DVec2, dvec2};

/// A closed axis-aligned rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub min: DVec2,
    pub max: DVec2,
}

impl Bounds {
    pub fn from_points(points: impl IntoIterator<Item = DVec2>) -> Self {
        let empty = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };
        points
            .into_iter()
            .fold(empty, |b, point| Self { min: b.min.min(point), max: b.max.max(point) })
    }

    #[inline]
    pub fn from_centre(centre: DVec2, half_size: f64) -> Self {
        Self { min: centre - half_size, max: centre + half_size }
    }

    #[inline]
    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline]
    pub fn shifted(self, offset: DVec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    #[inline]
    pub fn centre(self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    pub fn corners(self) -> [DVec2; 4] {
        [self.min, dvec2(self.max.x, self.min.y), self.max, dvec2(self.min.x, self.max.y)]
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    pub fn distance_squared(self, point: DVec2) -> f64 {
        point.max(self.min).min(self.max).distance_squared(point)
    }
}

/// A directed line segment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    pub start: DVec2,
    pub end: DVec2,
}

impl Segment {
    #[inline]
    pub fn bounds(self) -> Bounds {
        Bounds { min: self.start.min(self.end), max: self.start.max(self.end) }
    }

    #[inline]
    pub fn shifted(self, offset: DVec2) -> Self {
        Self { start: self.start + offset, end: self.end + offset }
    }

    /// The separating axis test against `bounds`.
    #[inline]
    pub fn overlaps(self, bounds: Bounds) -> bool {
        let normal = (self.end - self.start).perp();
        self.bounds().overlaps(bounds)
            && normal.dot(bounds.centre() - self.start).abs()
                <= normal.abs().dot(bounds.max - bounds.min) / 2.0
    }

    pub fn find_closest_point(self, point: DVec2) -> DVec2 {
        let direction = self.end - self.start;
        let length_squared = direction.length_squared().max(f64::MIN_POSITIVE);
        self.start
            + direction * ((point - self.start).dot(direction) / length_squared).clamp(0.0, 1.0)
    }

    /// The parameter, from 0 to 1, at which `other` crosses this segment. A point on a line counts
    /// as being on one side of it, so segments that join end to end are crossed once.
    pub fn intersect(self, other: Self) -> Option<f64> {
        let get_sides = |line: Self, ends: Self| {
            [ends.start, ends.end].map(|point| (line.end - line.start).perp_dot(point - line.start))
        };
        let ([before, after], [left, right]) = (get_sides(other, self), get_sides(self, other));
        ((before > 0.0) != (after > 0.0) && (left > 0.0) != (right > 0.0))
            .then(|| before / (before - after))
    }

    /// Whether the minimum distance between the two segments is less than `distance`.
    pub fn is_within(self, other: Self, distance: f64) -> bool {
        let pairs =
            [(self, other.start), (self, other.end), (other, self.start), (other, self.end)];
        self.intersect(other).is_some()
            || pairs.iter().any(|(segment, point)| {
                segment.find_closest_point(*point).distance_squared(*point) < distance * distance
            })
    }
}

/// The edges of a polygon or, unless `is_closed`, of a polyline.
pub(crate) fn iter_edges(vertices: &[DVec2], is_closed: bool) -> impl Iterator<Item = Segment> {
    let ends = vertices.iter().skip(1).chain(vertices.first().filter(|_| is_closed));
    vertices.iter().zip(ends).map(|(&start, &end)| Segment { start, end })
}

/// The even-odd test of `point` against the polygon with `vertices`.
pub(crate) fn is_in_polygon(vertices: &[DVec2], point: DVec2) -> bool {
    let crossings = iter_edges(vertices, true).filter(|Segment { start: a, end: b }| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    });
    crossings.count() % 2 == 1
}
