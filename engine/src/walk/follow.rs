//! A camera that follows a target with exponential smoothing.

use glam::{DVec2, IVec2, dvec2};

use super::place::{Place, to_pixels};
use super::walk_map::WalkMap;
use crate::geometry::{Grid, Rect};
use crate::scene::Camera;

/// Moves a camera after a target, smoothly, and no farther than the map's edge.
///
/// ```
/// use isoframe::{Camera, Follow, Scene, WalkMap, dvec2, ivec2};
///
/// let mut follow = Follow::new(&WalkMap::new(&Scene::default()));
/// let mut camera = Camera::default();
/// follow.update(&mut camera, ivec2(640, 480), dvec2(4.0, 4.0).into(), 1.0 / 60.0);
/// assert_eq!(camera.position, dvec2(4.0, 4.0));
/// ```
#[derive(Clone, Debug)]
pub struct Follow {
    /// The world pixels that the view keeps within. If they do not fill it, they are centred.
    pub area: Option<Rect>,
    /// How many seconds it trails a moving target by. At 0 it is locked to it.
    pub lag: f64,
    grid: Grid,
    /// The world pixel in the middle of the view, before it is rounded.
    smoothed: Option<DVec2>,
}

impl Follow {
    /// Keeps within the bounds of a map at the heights of its floors, with a margin for a walker at
    /// the far edge. Its first update jumps to the target.
    pub fn new(ground: &WalkMap) -> Self {
        let map = &ground.collision;
        let (lowest, highest) =
            Some(map.columns.height_range).filter(|(a, b)| a <= b).unwrap_or_default();
        let area = Some(map.compute_extent()).filter(|cells| !cells.is_empty()).map(|cells| {
            let Rect { min, max } = map.grid.pixel_bounds(cells);
            let to_offset = |height: f64| IVec2::new(0, height as i32);
            let top = to_pixels(highest) + 2.0 * to_pixels(map.columns.headroom);
            Rect {
                min: min.saturating_sub(to_offset(top)),
                max: max.saturating_sub(to_offset(to_pixels(lowest))),
            }
        });
        Self { area, lag: 0.12, grid: map.grid, smoothed: None }
    }

    /// Moves `camera`, whose view has `size`, towards `target` for `seconds`.
    pub fn update(&mut self, camera: &mut Camera, size: IVec2, target: Place, seconds: f64) {
        let (zoom, before) = (camera.clamped_zoom(), camera.project_centre(&self.grid));
        let half = size.as_dvec2() / zoom / 2.0;
        let goal =
            self.clamp_to_area(self.grid.project(target.position) - dvec2(0.0, target.z), half);
        let decay = if self.lag > 0.0 { (-seconds.max(0.0) / self.lag).exp() } else { 0.0 };
        let previous = self.smoothed.filter(|smoothed| smoothed.is_finite());
        let smoothed =
            previous.map_or(goal, |smoothed| self.clamp_to_area(goal.lerp(smoothed, decay), half));
        self.smoothed = Some(smoothed);
        // Trailing by whole pixels keeps the target from jittering on the screen, and the
        // rounding must not take the view backwards.
        let rounded = goal + ((smoothed - goal) * zoom).round() / zoom;
        let middle = self.clamp_to_area(rounded.max(before.min(goal)).min(before.max(goal)), half);
        camera.z = target.z;
        camera.position = self.grid.unproject(middle + dvec2(0.0, target.z));
    }

    fn clamp_to_area(&self, centre: DVec2, half: DVec2) -> DVec2 {
        let Some(area) = self.area else { return centre };
        let (min, max) = (area.min.as_dvec2(), area.max.as_dvec2());
        let midpoint = min.midpoint(max);
        centre.max((min + half).min(midpoint)).min((max - half).max(midpoint))
    }
}
