//! The lie of the village's land: its river, roads and hills, in cells.

use glam::{IVec2, Vec2, vec2};

use crate::ground::{DIRT, GRASS, WATER};
use crate::noise::{distance_to_line, noise};

type Line = &'static [(f32, f32)];

/// The map reaches far enough that its edge is out of a 1080p view wherever the story goes.
pub const FIRST: IVec2 = IVec2::new(0, -16);
pub const END: IVec2 = IVec2::splat(100);
pub const SQUARE: Vec2 = vec2(48.0, 52.0);
pub const CLEARING: Vec2 = vec2(47.0, 25.0);

const RIVER: Line = &[
    (86.0, -18.0),
    (84.0, -2.0),
    (76.0, 20.0),
    (70.0, 38.0),
    (64.0, 47.0),
    (63.5, 51.0),
    (63.5, 56.0),
    (58.0, 62.5),
    (48.0, 67.0),
    (38.0, 72.0),
    (26.0, 82.0),
    (14.0, 102.0),
];
const POND: Vec2 = vec2(53.0, 64.5);

/// Each road, with half its width.
const ROADS: &[(Line, f32)] = &[
    (&[(47.0, 18.0), (47.0, 41.0), (48.0, 46.0), (48.0, 52.0)], 1.25),
    (&[(-1.0, 60.0), (18.0, 56.0), (29.0, 53.0), (69.0, 53.0), (78.0, 57.0), (101.0, 60.0)], 1.25),
    (&[(48.0, 52.0), (49.0, 57.0), (51.0, 59.5)], 0.9),
    (&[(42.0, 45.0), (44.0, 47.5), (47.0, 49.0)], 0.9),
    (&[(38.5, 50.0), (38.5, 53.0)], 0.8),
    (&[(54.5, 48.0), (54.5, 53.0)], 0.8),
    (&[(42.5, 61.5), (46.0, 61.5), (48.5, 57.0)], 0.8),
    (&[(31.0, 57.0), (36.0, 57.0), (36.0, 58.5), (31.0, 58.5), (31.0, 60.0), (36.0, 60.0)], 1.1),
];

/// Rectangles of raised cells, from the first corner to the last.
const HILLS: &[[i32; 4]] = &[
    [35, 32, 44, 40],
    [32, 31, 41, 38],
    [30, 33, 33, 36],
    [36, 29, 40, 32],
    [36, 39, 39, 41],
    [51, 33, 60, 39],
    [53, 31, 62, 37],
    [55, 29, 60, 32],
    [54, 38, 58, 40],
    [40, 10, 54, 16],
    [37, 11, 42, 18],
    [52, 12, 56, 18],
    [42, 8, 51, 11],
];

pub fn is_raised(cell: IVec2) -> bool {
    HILLS.iter().any(|&[x0, y0, x1, y1]| (x0..=x1).contains(&cell.x) && (y0..=y1).contains(&cell.y))
}

/// How far a point is outside the water.
pub fn from_water(p: Vec2) -> f32 {
    // The banks are straight where the footbridge crosses.
    let wobble = noise((p / 3.5).extend(0.0)) * ((p.y - 53.0).abs() / 6.0).min(1.0) * 0.8;
    (distance_to_line(p, RIVER) - 2.2).min(p.distance(POND) - 4.2) + wobble
}

/// How far a point is outside the roads and the square.
pub fn from_road(p: Vec2) -> f32 {
    let roads = ROADS.iter().map(|(line, half)| distance_to_line(p, line) - half);
    roads.fold((p.distance(SQUARE) - 4.6).min(p.distance(CLEARING) - 2.8), f32::min)
}

/// The terrain at a corner of the grid.
pub fn terrain(corner: IVec2) -> usize {
    let p = corner.as_vec2();
    if from_water(p) < 0.0 {
        WATER
    } else if from_road(p) + 0.4 * noise((p / 1.7).extend(4.0)) < 0.0 {
        DIRT
    } else {
        GRASS
    }
}
