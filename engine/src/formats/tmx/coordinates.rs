//! Conversion between map positions and the `x` and `y` of a Tiled object. These are in units of
//! the tile height along both cell axes on a diamond grid, and in world pixels on all other grids.

use glam::DVec2;

use super::Element;
use crate::geometry::{Grid, GridKind};

/// Converts a map position to object coordinates.
pub fn to_object_coordinates(grid: &Grid, position: DVec2) -> DVec2 {
    match grid.kind() {
        GridKind::Diamond => position * f64::from(grid.tile_size().y),
        _ => grid.project(position),
    }
}

/// The inverse of [`to_object_coordinates`].
pub fn from_object_coordinates(grid: &Grid, coordinates: DVec2) -> DVec2 {
    match grid.kind() {
        GridKind::Diamond => coordinates / f64::from(grid.tile_size().y),
        _ => grid.unproject(coordinates),
    }
}

/// Rounds to six decimals to remove floating-point error, and turns -0 into 0.
pub fn round_coordinates(coordinates: DVec2) -> DVec2 {
    (coordinates * 1e6).round() / 1e6 + 0.0
}

impl Element {
    /// Sets the `x` and `y` of an object to `coordinates`, rounded.
    pub fn set_coordinates(&mut self, coordinates: DVec2) -> &mut Self {
        self.set_pair(["x", "y"], round_coordinates(coordinates).to_array())
    }

    /// Sets the `points` of a polygon or a polyline, rounded.
    pub fn set_points(&mut self, points: impl IntoIterator<Item = DVec2>) -> &mut Self {
        let rounded = points.into_iter().map(round_coordinates);
        let pairs: Vec<_> = rounded.map(|DVec2 { x, y }| format!("{x},{y}")).collect();
        self.set_attribute("points", pairs.join(" "))
    }
}
