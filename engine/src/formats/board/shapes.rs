//! Distance functions for the shapes in one cell, whose coordinates run from -0.5 to 0.5.
//!
//! Each shape meets an edge at a right angle at its midpoint, so neighbouring images join.

use glam::Vec2;

use crate::terrain::Sides;

/// How much of an inner corner of the coast is rounded off.
const ROUNDING: f32 = 0.35;

/// The land beyond some of a cell's sides.
pub(super) struct Shore(Vec<Vec2>);

impl Shore {
    pub fn new(sides: Sides) -> Self {
        Self(sides.steps().map(|step| step.as_vec2()).collect())
    }

    /// The distance to it, up to 1.
    pub fn distance(&self, p: Vec2) -> f32 {
        let to_side = |step: &Vec2| match step.x * step.y == 0.0 {
            true => 0.5 - p.dot(*step),
            false => (0.5 - p * step).max(Vec2::ZERO).length(),
        };
        self.0.iter().map(to_side).reduce(smooth_min).map_or(1.0, |distance| distance.min(1.0))
    }
}

fn smooth_min(a: f32, b: f32) -> f32 {
    let overlap = (1.0 - (a - b).abs() / ROUNDING).max(0.0);
    a.min(b) - overlap * overlap * ROUNDING / 4.0
}

/// The centreline of a road, river or pipe.
pub(super) enum Centreline {
    /// A quarter circle about a corner.
    Bend(Vec2),
    /// A line from the centre through each of these edges, and a filled quarter for each corner.
    Spokes(Vec<Vec2>),
}

impl Centreline {
    pub fn new(sides: Sides) -> Self {
        let steps: Vec<_> = sides.steps().map(|step| step.as_vec2()).collect();
        match steps[..] {
            [a, b] if a.dot(b) == 0.0 => Self::Bend((a + b) / 2.0),
            _ => Self::Spokes(steps),
        }
    }

    /// Returns the offset to `p` from the nearest point of the centreline, and how many cells along it that is.
    pub fn project_point(&self, p: Vec2) -> (Vec2, f32) {
        match self {
            Self::Bend(corner) => {
                let out = p - corner;
                let turned = out.x.abs().atan2(out.y.abs()) / std::f32::consts::FRAC_PI_2;
                (out - out.normalize_or_zero() / 2.0, turned - 0.5)
            }
            Self::Spokes(steps) => {
                let on_spoke = |step: &Vec2| (p * step).max(Vec2::ZERO) * step;
                let nearer =
                    |a: &Vec2, b: &Vec2| p.distance_squared(*a).total_cmp(&p.distance_squared(*b));
                let nearest = steps.iter().map(on_spoke).min_by(nearer).unwrap_or_default();
                (p - nearest, nearest.abs().max_element())
            }
        }
    }

    pub fn distance(&self, p: Vec2) -> f32 {
        match self {
            Self::Bend(corner) => (p.distance(*corner) - 0.5).abs(),
            Self::Spokes(_) => self.project_point(p).0.length(),
        }
    }
}
