//! The public owner of the collision data. Other modules add its queries.

use std::sync::{Mutex, PoisonError};

use glam::IVec2;
use rustc_hash::FxHashSet;

use super::collision_map::{CollisionMap, WorkCounter};
use super::jump_table::JumpTable;
use super::place::{NavNode, Place, to_height, to_pixels};
use super::rebuild::{Builder, Changes};
use crate::geometry::Bounds;
use crate::scene::{DEFAULT_HEADROOM, Scene};

/// The floors and obstacles of a scene, in the form that walking, paths and sight need.
///
/// ```
/// use isoframe::{Rect, Scene, WalkMap, dvec2, ivec2};
///
/// let mut scene = Scene::default();
/// scene.map.bounds = Rect::new(0, 0, 8, 8);
/// scene.map.set_blocked(ivec2(3, 0), Some(true));
/// let ground = WalkMap::new(&scene);
/// let stopped = ground.slide(dvec2(0.5, 0.5).into(), dvec2(5.0, 0.0));
/// assert!(stopped.position.x < 3.0);
/// ```
pub struct WalkMap {
    pub(super) collision: CollisionMap,
    /// A cache that searches fill through a shared reference.
    pub(super) jump_table: Mutex<JumpTable>,
    builder: Builder,
}

impl WalkMap {
    /// For walkers who climb half a tile's height in a step, and are one and a half tall.
    pub fn new(scene: &Scene) -> Self {
        let tile_height = f64::from(scene.map.grid().tile_size().y);
        Self::with_limits(scene, tile_height / 2.0, tile_height * DEFAULT_HEADROOM)
    }

    /// For walkers who go up or down `step` pixels at most, and need `headroom` pixels.
    pub fn with_limits(scene: &Scene, step: f64, headroom: f64) -> Self {
        let collision = CollisionMap::new(to_height(step).max(0), to_height(headroom).max(1));
        let mut walk_map =
            Self { collision, jump_table: Mutex::default(), builder: Builder::default() };
        walk_map.update(scene);
        walk_map
    }

    /// Applies the edits of `scene` since the last call, or switches to another scene. With no
    /// edits it costs nothing, so call it every frame.
    pub fn update(&mut self, scene: &Scene) {
        let table = self.jump_table.get_mut().unwrap_or_else(PoisonError::into_inner);
        match self.builder.update(&mut self.collision, scene) {
            Changes::Regions(regions) => {
                regions.into_iter().for_each(|bounds| table.invalidate(bounds))
            }
            Changes::All => *table = JumpTable::default(),
        }
    }

    /// The heights at which a walker can stand at the centre of a cell, lowest first. A blocked
    /// cell has none.
    pub fn floors(&self, cell: IVec2) -> impl Iterator<Item = f64> {
        let heights = self.collision.get_column(cell).floors.iter().map(|floor| floor.height);
        let is_free = move |&floor: &_| {
            self.collision.is_centre_free(NavNode { cell, floor }, &WorkCounter::default())
        };
        heights.filter(is_free).map(to_pixels)
    }

    /// Replaces the set of places where other units stand. No step or path enters those cells on
    /// those floors, but a walker that is in one may move within it and leave.
    pub fn set_occupied(&mut self, places: impl IntoIterator<Item = Place>) {
        let grid = self.collision.grid;
        let occupied: FxHashSet<NavNode> =
            places.into_iter().map(|place| NavNode::from_place(&grid, place)).collect();
        let table = self.jump_table.get_mut().unwrap_or_else(PoisonError::into_inner);
        for node in occupied.symmetric_difference(&self.collision.occupied) {
            table.invalidate(Bounds::from_centre(grid.centre(node.cell), 0.0));
        }
        self.collision.occupied = occupied;
    }
}
