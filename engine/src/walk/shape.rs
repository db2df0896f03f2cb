//! Collision shapes: polygons and polylines on the ground. They are never rasterised, so their
//! cost does not depend on their area.

use std::ops::Range;

use glam::DVec2;

use super::place::Height;
use crate::geometry::{Bounds, Segment, is_in_polygon, iter_edges};
use crate::scene::{Object, Shape};

/// The distance in cells that a walker keeps from a shape.
pub(super) const SHAPE_CLEARANCE: f64 = 0.125;
/// The distance in cells from a cell within which a shape can affect a move that starts in it:
/// the clearance plus one substep.
pub(super) const SHAPE_MARGIN: f64 = 0.25;

/// The union of some outlines.
#[derive(Debug)]
pub(super) struct CollisionShape {
    outlines: Vec<Outline>,
    pub bounds: Bounds,
    /// The heights that it blocks. If empty, it blocks a walker whose body contains its start.
    pub heights: Range<Height>,
}

#[derive(Debug)]
pub(super) struct Outline {
    pub vertices: Vec<DVec2>,
    pub is_closed: bool,
}

impl Outline {
    /// The outline of `object`, with `transform` applied to each vertex relative to its position.
    pub fn from_object(object: &Object, transform: impl Fn(DVec2) -> DVec2) -> Self {
        let vertices = object.outline.iter().copied().map(transform).collect();
        Self { vertices, is_closed: object.shape != Shape::Polyline }
    }
}

impl CollisionShape {
    /// Drops outlines that are empty or not finite, and returns `None` if none remains.
    pub fn new(
        outlines: impl IntoIterator<Item = Outline>,
        heights: Range<Height>,
    ) -> Option<Self> {
        let is_valid = |outline: &Outline| {
            !outline.vertices.is_empty() && outline.vertices.iter().all(|vertex| vertex.is_finite())
        };
        let outlines: Vec<Outline> = outlines.into_iter().filter(is_valid).collect();
        let bounds = Bounds::from_points(outlines.iter().flat_map(|o| o.vertices.iter().copied()));
        (!outlines.is_empty()).then_some(Self { outlines, bounds, heights })
    }

    pub fn vertex_count(&self) -> usize {
        self.outlines.iter().map(|outline| outline.vertices.len()).sum()
    }

    pub fn contains(&self, point: DVec2) -> bool {
        self.outlines
            .iter()
            .any(|outline| outline.is_closed && is_in_polygon(&outline.vertices, point))
    }

    pub fn edges(&self) -> impl Iterator<Item = Segment> {
        self.outlines.iter().flat_map(|outline| iter_edges(&outline.vertices, outline.is_closed))
    }
}

/// A shape, translated to `origin`.
#[derive(Clone, Copy)]
pub(super) struct ShapeInstance<'a> {
    pub shape: &'a CollisionShape,
    pub origin: DVec2,
}

impl<'a> ShapeInstance<'a> {
    pub fn contains(self, position: DVec2) -> bool {
        self.shape.contains(position - self.origin)
    }

    /// The edges that overlap `bounds`.
    pub fn find_edges(self, bounds: Bounds) -> impl Iterator<Item = Segment> + 'a {
        let bounds = bounds.shifted(-self.origin);
        let edges = self.shape.edges().filter(move |edge| edge.overlaps(bounds));
        edges.map(move |edge| edge.shifted(self.origin))
    }

    /// Whether a walker on `motion` ends inside the shape, or comes within [`SHAPE_CLEARANCE`].
    pub fn obstructs(self, motion: Segment) -> bool {
        let mut edges = self.find_edges(motion.bounds().grown(SHAPE_CLEARANCE));
        edges.any(|edge| edge.is_within(motion, SHAPE_CLEARANCE)) || self.contains(motion.end)
    }
}
