//! A character controller: steering, and path following with string pulling.

use std::collections::VecDeque;

use glam::DVec2;

use super::graph::NavGraph;
use super::line::{MAX_LINE_LENGTH, traverse_cells};
use super::movement::{MAX_SUBSTEP, split_move};
use super::path::{PathEnd, PathOptions};
use super::place::{NavNode, Place, to_height};
use super::walk_map::WalkMap;
use crate::art_id::ArtId;
use crate::scene::{Facing, Sprite};

/// The number of waypoints that are tested for a shortcut.
const LOOK_AHEAD_COUNT: usize = 12;
/// The distance in cells for each stepping frame.
const DISTANCE_PER_FRAME: f64 = 0.5;
/// A substep that an obstacle shortens to less than this fraction counts as blocked.
const MIN_PROGRESS: f64 = 0.01;

/// A character that moves by direction keys or along a path, at the same speed at any frame rate.
///
/// ```
/// use isoframe::{DVec2, Facing, Scene, WalkMap, Walker, dvec2};
///
/// let ground = WalkMap::new(&Scene::default());
/// let mut hero = Walker::new(dvec2(0.5, 0.5).into());
/// hero.go_to(&ground, dvec2(4.5, 0.5).into(), 1000);
/// hero.update(&ground, DVec2::ZERO, 2.0);
/// assert_eq!((hero.place.position, hero.facing), (dvec2(4.5, 0.5), Facing::SouthEast));
/// ```
#[derive(Clone, Debug)]
pub struct Walker {
    /// Its location.
    pub place: Place,
    /// The direction that it faces.
    pub facing: Facing,
    /// Cells per second, 4 at first.
    pub speed: f64,
    /// Its side in cells, as in [`PathOptions::size`]; 1 at first.
    pub size: u32,
    /// The distance in cells since it last stood still.
    walked_distance: f64,
    route: VecDeque<Place>,
    takes_shortcuts: bool,
    trail: Vec<Place>,
}

impl Walker {
    /// A walker who stands at `place`.
    pub fn new(place: Place) -> Self {
        let (route, trail) = (VecDeque::new(), Vec::new());
        Self {
            place,
            facing: Facing::default(),
            speed: 4.0,
            size: 1,
            takes_shortcuts: true,
            walked_distance: 0.0,
            route,
            trail,
        }
    }

    /// Starts a route to the centre of a place's cell, or as near as [`WalkMap::path`] gets.
    pub fn go_to(&mut self, ground: &WalkMap, goal: Place, budget: usize) -> PathEnd {
        let path =
            ground.path_with(self.place, goal, budget, PathOptions { size: self.size, cost: None });
        self.set_route(ground, path.places);
        self.takes_shortcuts = true;
        self.skip_waypoints(ground);
        path.end
    }

    /// Follows the `places` of a path from its own place exactly, with no shortcuts. Use it for a
    /// path that a cost function has weighted.
    pub fn set_route(&mut self, ground: &WalkMap, places: impl IntoIterator<Item = Place>) {
        (self.route, self.takes_shortcuts) = (places.into_iter().collect(), false);
        // A path runs from centre to centre, and the walker may be anywhere in its cell.
        let graph = NavGraph::new(&ground.collision, self.size, self.place);
        let start = graph.to_place(graph.find_start(self.place));
        if self.route.front().is_some_and(|&first| first != start) {
            self.route.push_front(start);
        }
    }

    /// Cancels its route.
    pub fn stop(&mut self) {
        self.route.clear();
    }

    /// Walks for `seconds`. `keys` is a direction on the screen, with y downwards, in which
    /// diagonals follow the axes of a diamond grid. With none, it follows its route until that
    /// ends or is blocked.
    pub fn update(&mut self, ground: &WalkMap, keys: DVec2, seconds: f64) {
        self.trail.clear();
        let distance = (self.speed * seconds).min(MAX_LINE_LENGTH);
        if distance <= 0.0 || (self.speed * seconds).is_nan() {
            return;
        }
        match keys.try_normalize() {
            Some(keys) => self.steer(ground, keys, distance),
            None => self.follow_route(ground, distance),
        }
        if self.trail.is_empty() {
            self.walked_distance = 0.0;
        }
    }

    /// The remaining waypoints of its route.
    pub fn route(&self) -> impl DoubleEndedIterator<Item = Place> + ExactSizeIterator {
        self.route.iter().copied()
    }

    /// The places that it passed in its last update, for [`Triggers`](crate::Triggers).
    pub fn trail(&self) -> &[Place] {
        &self.trail
    }

    /// Whether it moved in its last update.
    pub fn is_walking(&self) -> bool {
        self.walked_distance > 0.0
    }

    /// Which of `count` stepping frames to show, changing every half cell. `None` when it stands.
    pub fn stepping_frame(&self, count: usize) -> Option<usize> {
        ((self.walked_distance / DISTANCE_PER_FRAME) as usize)
            .checked_rem(count)
            .filter(|_| self.is_walking())
    }

    /// A sprite in its place, with its facing.
    pub fn sprite(&self, art: ArtId) -> Sprite {
        Sprite { z: self.place.z, facing: self.facing, ..Sprite::new(art, self.place.position) }
    }

    fn steer(&mut self, ground: &WalkMap, keys: DVec2, distance: f64) {
        self.stop();
        let heading = Facing::East.step(&ground.collision.grid).rotate(keys);
        self.facing = Facing::of_step(&ground.collision.grid, heading);
        let (substep, count) = split_move(heading * distance);
        (0..count).all(|_| self.apply_substep(ground, substep));
    }

    fn follow_route(&mut self, ground: &WalkMap, mut distance: f64) {
        while let Some(&next) = self.route.front().filter(|_| distance > 1e-9) {
            let offset = next.position - self.place.position;
            let length = offset.length().min(distance).min(MAX_SUBSTEP);
            if length > 1e-9 {
                self.facing = Facing::of_step(&ground.collision.grid, offset);
                if !self.apply_substep(ground, offset.normalize() * length) {
                    return self.stop();
                }
                distance -= length;
            }
            if self.place.position.distance(next.position) <= 1e-9 {
                self.place.position = next.position;
                self.route.pop_front();
                self.skip_waypoints(ground);
            }
        }
    }

    /// Moves by `step`, and returns whether it made progress.
    fn apply_substep(&mut self, ground: &WalkMap, step: DVec2) -> bool {
        let next = ground.apply_substep(self.place, step, self.size);
        let progress = next.position.distance(self.place.position);
        let moved = progress > step.length() * MIN_PROGRESS;
        if moved {
            (self.place, self.walked_distance) = (next, self.walked_distance + progress);
            self.trail.push(next);
        }
        moved
    }

    /// Drops the waypoints that a straight line can skip without entering a more expensive cell.
    fn skip_waypoints(&mut self, ground: &WalkMap) {
        let map = &ground.collision;
        let graph = NavGraph::new(map, self.size, self.place);
        let offset = graph.centre_offset();
        let get_cost = |cell, z| graph.get_node_cost(NavNode { cell, floor: to_height(z) });
        let is_shortcut = |&index: &usize| {
            let (from, to) = (self.place, self.route[index]);
            let costs = self
                .route
                .range(1..=index)
                .map(|p| get_cost(map.grid.cell_at(p.position - offset), p.z));
            let (max_cost, mut cells) = (
                costs.min(),
                traverse_cells(map.grid, from.position - offset, to.position - offset),
            );
            cells.all(|(cell, t)| Some(get_cost(cell, from.z + (to.z - from.z) * t)) <= max_cost)
                && ground.is_clear_for_size(from, to, self.size)
        };
        let count = if self.takes_shortcuts { self.route.len().min(LOOK_AHEAD_COUNT) } else { 0 };
        let farthest = (1..count).rev().find(is_shortcut);
        self.route.drain(..farthest.unwrap_or(0));
    }
}
