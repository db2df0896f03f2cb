//! A conservative angular horizon buffer, which decides most lines of sight in constant time.
//!
//! Occluders are added in order of distance from the eye. Each angular bucket keeps the slopes that
//! may be blocked and an interval of slopes that is certainly blocked. A ray that neither decides
//! must be traced.

use std::ops::Range;

use glam::{DVec2, IVec2};

use crate::geometry::Grid;

/// The buckets for each cell of range. A cell at the limit spans about ten.
const BUCKETS_PER_CELL: f64 = 64.0;
/// An upper bound of the distance from a cell's centre to a point at which a ray is tested in it.
const CELL_RADIUS: f64 = 0.8;

#[derive(Clone, Copy)]
struct Bucket {
    /// No slope strictly between these two is blocked.
    clear: [f32; 2],
    /// Every slope strictly between these two is blocked, across the whole bucket.
    blocked: [f32; 2],
}

pub(super) struct HorizonBuffer {
    /// The length is a power of two.
    buckets: Vec<Bucket>,
    /// The corners of a cell, relative to its centre.
    cell_corners: Vec<DVec2>,
    /// The fraction of a cell's angle, at each side, in which it does not certainly block.
    inset: f64,
}

impl HorizonBuffer {
    pub fn new(grid: &Grid, range: f64) -> Self {
        let centre = grid.centre(IVec2::ZERO);
        let cell_corners =
            grid.outline(IVec2::ZERO).into_iter().map(|corner| corner - centre).collect();
        // A traced ray is sampled among hexagons, so it can miss a corner.
        let inset = if grid.is_hexagonal() { 0.1 } else { 0.0 };
        let empty =
            Bucket { clear: [f32::NEG_INFINITY, f32::INFINITY], blocked: [f32::NEG_INFINITY; 2] };
        let count = ((range * BUCKETS_PER_CELL) as usize).max(64).next_power_of_two();
        Self { buckets: vec![empty; count], cell_corners, inset }
    }

    /// Whether the point at `offset` from the eye and `height` above it is visible, if known.
    pub fn test_visibility(&self, offset: DVec2, height: f64) -> Option<bool> {
        let bucket = &self.buckets[self.get_angle(offset) as usize & (self.buckets.len() - 1)];
        let slope = (height / offset.length()) as f32;
        let is_within = |[low, high]: [f32; 2]| low < slope && slope < high;
        if is_within(bucket.blocked) {
            Some(false)
        } else {
            is_within(bucket.clear).then_some(true)
        }
    }

    /// Adds the cell at `offset` from the eye, which is opaque over `heights` relative to the eye.
    pub fn add_cell(&mut self, offset: DVec2, heights: Range<f64>) {
        let angles = self.get_angle_range(offset, &self.cell_corners);
        self.add_occluder(offset.length(), CELL_RADIUS, angles, heights);
    }

    /// Like [`Self::add_cell`], for the edge of that cell towards `normal`.
    pub fn add_edge(&mut self, offset: DVec2, normal: DVec2, heights: Range<f64>) {
        let (midpoint, half_edge) = (offset + normal / 2.0, normal.perp() / 2.0);
        let angles = self.get_angle_range(midpoint, &[half_edge, -half_edge]);
        // A ray's height is tested in the cell beyond the edge.
        self.add_occluder(midpoint.length(), 2.0 * CELL_RADIUS, angles, heights);
    }

    fn add_occluder(
        &mut self,
        distance: f64,
        radius: f64,
        (first, last): (i64, i64),
        heights: Range<f64>,
    ) {
        let distances = [(distance - radius).max(0.01), distance + radius];
        // The margin of a pixel covers the rounding of heights and slopes.
        let get_slope_range = |height: f64| {
            let [low, high] =
                [-1.0, 1.0].map(|margin| distances.map(|d| ((height + margin) / d) as f32));
            [low[0].min(low[1]), high[0].max(high[1])]
        };
        let ([outer_low, inner_low], [inner_high, outer_high]) =
            (get_slope_range(heights.start), get_slope_range(heights.end));
        let (mask, inset) =
            (self.buckets.len() - 1, ((last - first) as f64 * self.inset).ceil() as i64);
        for index in first - 1..=last + 1 {
            let Bucket { clear, blocked } = &mut self.buckets[index as usize & mask];
            if heights.start > 0.0 {
                clear[1] = clear[1].min(outer_low);
            } else {
                clear[0] = clear[0].max(outer_high);
            }
            if first + inset < index && index < last - inset && inner_low < inner_high {
                if inner_low < blocked[1] && blocked[0] < inner_high {
                    *blocked = [blocked[0].min(inner_low), blocked[1].max(inner_high)];
                } else if inner_low < 0.0 && inner_high > blocked[1] {
                    *blocked = [inner_low, inner_high];
                }
            }
        }
    }

    /// The first and last bucket of the polygon with `corners` around `offset`, not wrapped.
    fn get_angle_range(&self, offset: DVec2, corners: &[DVec2]) -> (i64, i64) {
        let (centre, full_turn) = (self.get_angle(offset), self.buckets.len() as i64);
        corners.iter().fold((centre, centre), |(first, last), &corner| {
            let difference = self.get_angle(offset + corner) - centre;
            let angle = centre + ((difference + full_turn / 2) & (full_turn - 1)) - full_turn / 2;
            (first.min(angle), last.max(angle))
        })
    }

    /// A monotonic pseudo-angle of `offset`, in buckets.
    fn get_angle(&self, offset: DVec2) -> i64 {
        let cosine = offset.x / offset.abs().element_sum();
        let quarters = if offset.y >= 0.0 { 1.0 - cosine } else { 3.0 + cosine };
        (quarters * (self.buckets.len() / 4) as f64) as i64
    }
}
