//! Nearest-neighbour search for walkable cells: best-first traversal of an implicit k-d tree,
//! which prunes rectangles that have no floor or lie inside a shape.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, IVec2};

use super::collision_map::{CollisionMap, WorkCounter};
use super::place::{NavNode, Place, to_pixels};
use super::walk_map::WalkMap;
use crate::geometry::{Bounds, Rect};

/// The area at which a rectangle is split into its cells.
const LEAF_AREA: usize = 64;
/// The cells that are searched on a map with an implicit floor and no bounds.
const UNBOUNDED: Rect = Rect { min: IVec2::splat(-(1 << 29)), max: IVec2::splat(1 << 29) };

impl WalkMap {
    /// `place` on the floor nearest its height or, if a walker cannot stand there, the centre of
    /// the nearest cell where one can. `None` if the map has no such cell.
    pub fn nearest(&self, place: Place) -> Option<Place> {
        let (map, work) = (&self.collision, WorkCounter::default());
        let NavNode { cell, floor: height } = NavNode::from_place(&map.grid, place);
        let node = map.find_floor(cell, height);
        if let Some(node) = node.filter(|&node| map.is_position_free(node, place.position, &work)) {
            return Some(Place { z: to_pixels(node.floor), ..place });
        }
        let node = CellsByDistance::new(map, place.position, &work).find_map(|cell| {
            map.iter_nodes(cell, &work).min_by_key(|node| node.floor.abs_diff(height))
        });
        Some(node?.to_place(&map.grid))
    }
}

/// Yields the cells that have a floor, nearest first, until the work counter is exhausted. It may
/// omit those that are inside a shape.
pub(super) struct CellsByDistance<'a> {
    map: &'a CollisionMap,
    position: DVec2,
    work: &'a WorkCounter,
    queue: BinaryHeap<Reverse<QueueEntry>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct QueueEntry {
    /// The bits of a lower bound of the squared distance, which is exact for a single cell.
    distance_bits: u64,
    is_cell: bool,
    min: [i32; 2],
    max: [i32; 2],
}

impl<'a> CellsByDistance<'a> {
    pub fn new(map: &'a CollisionMap, position: DVec2, work: &'a WorkCounter) -> Self {
        let mut cells = Self { map, position, work, queue: BinaryHeap::new() };
        cells.push(map.cells.extent().union(get_implicit_floor(map)));
        cells
    }

    fn push(&mut self, cells: Rect) {
        let distance = match cells.point_count() {
            0 => return,
            1 if self.map.get_column(cells.min).floors.is_empty() => return,
            1 => self.map.grid.centre(cells.min).distance_squared(self.position),
            _ => self.map.get_centre_bounds(cells).distance_squared(self.position),
        };
        let is_cell = cells.point_count() == 1;
        let (min, max) = (cells.min.into(), cells.max.into());
        self.queue.push(Reverse(QueueEntry {
            distance_bits: distance.to_bits(),
            is_cell,
            min,
            max,
        }));
    }

    fn may_have_floor(&self, cells: Rect) -> bool {
        let has_chunk = || {
            let mut probes = self.map.cells.probe_chunks(cells).inspect(|_| self.work.add(1));
            probes.any(|is_hit| is_hit)
        };
        let has_floor = cells.overlaps(get_implicit_floor(self.map)) || has_chunk();
        has_floor
            && !(self.is_inside_shape(cells) && !(self.map.columns.has_forced_open && has_chunk()))
    }

    /// Whether one shape that blocks every floor contains the centres of all `cells`.
    fn is_inside_shape(&self, cells: Rect) -> bool {
        let (bounds, (lowest, highest)) =
            (self.map.get_centre_bounds(cells), self.map.columns.height_range);
        let mut shapes =
            self.map.find_object_shapes(Bounds::from_centre(bounds.centre(), 0.0), self.work);
        shapes.any(|instance| {
            self.work.add(2 * instance.shape.vertex_count());
            [lowest, highest].iter().all(|&floor| self.map.blocks_floor(instance.shape, floor))
                && instance.contains(bounds.centre())
                && instance.find_edges(bounds).next().is_none()
        })
    }
}

impl Iterator for CellsByDistance<'_> {
    type Item = IVec2;

    fn next(&mut self) -> Option<IVec2> {
        while !self.work.is_exhausted() {
            let Reverse(QueueEntry { is_cell, min, max, .. }) = self.queue.pop()?;
            let cells = Rect { min: min.into(), max: max.into() };
            self.work.add(WorkCounter::NODE);
            if is_cell {
                return Some(cells.min);
            }
            if !self.may_have_floor(cells) {
                continue;
            }
            if cells.point_count() <= LEAF_AREA {
                self.work.add(2 * LEAF_AREA);
                cells.points().for_each(|cell| self.push(Rect::at(cell, IVec2::ONE)));
            } else {
                let (axis, mut halves) = (cells.size().max_position(), [cells; 2]);
                let middle = cells.min[axis].midpoint(cells.max[axis]);
                (halves[0].max[axis], halves[1].min[axis]) = (middle, middle);
                halves.into_iter().for_each(|half| self.push(half));
            }
        }
        None
    }
}

/// The cells that have a floor without being stored.
fn get_implicit_floor(map: &CollisionMap) -> Rect {
    match (map.columns.has_implicit_floor, map.bounds.is_empty()) {
        (false, _) => Rect::default(),
        (true, false) => map.bounds,
        (true, true) => UNBOUNDED,
    }
}
