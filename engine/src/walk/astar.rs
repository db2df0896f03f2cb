//! Incremental A* with the octile heuristic, by single steps or by jump points.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, IVec2};

use super::collider::{Cost, DEFAULT_COST, to_cost};
use super::graph::NavGraph;
use super::jump_table::{DIRECTIONS, DirectionMask, JumpScanner, Plane};
use super::place::{NavNode, Place};
use super::record_index::RecordIndex;

/// Lengths are integers, so that equal paths tie exactly.
pub(super) const CELL_LENGTH: u32 = 1000;
const DIAGONAL_LENGTH: u32 = 1414;
/// The scan credit that each expansion earns.
const CREDIT_PER_EXPANSION: isize = 32;
/// The range of a jump's maximum length, in cells.
const JUMP_LENGTH_RANGE: (u64, u64) = (64, 4096);
/// Beyond this lattice coordinate a jump could overflow.
const MAX_JUMP_COORDINATE: u32 = 1 << 30;

/// Maps the origin, the destination and the map's cost of a step to its cost.
pub(super) type CostFunction<'a> = &'a dyn Fn(Place, Place, f64) -> f64;

pub(super) struct Record {
    pub node: NavNode,
    parent: u32,
    /// The sum of length times cost from the start.
    pub path_cost: u64,
    /// The previous record of the same cell, as in [`Search::cell_records`].
    previous_in_cell: u32,
    /// The directions that all arrivals at `path_cost` require, and those of them not yet expanded.
    directions: DirectionMask,
    pending_directions: DirectionMask,
}

pub(super) struct Search<'a> {
    graph: &'a NavGraph<'a>,
    cost_function: Option<CostFunction<'a>>,
    /// The centre of the goal's cell.
    target: DVec2,
    pub records: Vec<Record>,
    /// One more than the index of each cell's latest record, or 0.
    cell_records: RecordIndex,
    /// From the top bits down: the estimated total cost, the distance to the goal, the record.
    open_set: BinaryHeap<Reverse<u128>>,
    /// The distance to the goal and the index of the nearest record that has been popped.
    pub nearest: (u32, usize),
    pub expansion_count: usize,
    /// The expansions since `nearest` changed.
    pub stalled_count: usize,
}

impl<'a> Search<'a> {
    pub fn new(
        graph: &'a NavGraph<'a>,
        cost_function: Option<CostFunction<'a>>,
        start: NavNode,
        goal_cell: IVec2,
    ) -> Self {
        let mut search = Self {
            graph,
            cost_function,
            target: graph.map.grid.centre(goal_cell),
            records: Vec::new(),
            cell_records: RecordIndex::default(),
            open_set: BinaryHeap::new(),
            nearest: (u32::MAX, 0),
            expansion_count: 0,
            stalled_count: 0,
        };
        search.relax(start, 0, 0, DirectionMask::MAX);
        search
    }

    /// Removes the best record from the open set. Returns its index and the directions to expand.
    pub fn pop_best(&mut self) -> Option<(usize, DirectionMask)> {
        loop {
            let Reverse(key) = self.open_set.pop()?;
            let (distance, index) = ((key >> 32) as u32, key as u32 as usize);
            let directions = std::mem::take(&mut self.records[index].pending_directions);
            if directions == 0 {
                continue;
            }
            self.expansion_count += 1;
            self.stalled_count += 1;
            if distance < self.nearest.0 {
                (self.nearest, self.stalled_count) = ((distance, index), 0);
            }
            return Some((index, directions));
        }
    }

    pub fn has_visited(&self, node: NavNode) -> bool {
        find_record(&self.records, self.cell_records.get(node.cell), node).is_some()
    }

    /// Relaxes the graph's edges from record `index`, except in the directions `excluded`.
    pub fn expand_steps(&mut self, index: usize, excluded: DirectionMask) {
        let Record { node, path_cost, parent, .. } = self.records[index];
        let (exits, parent) = (self.graph.get_exits(node), self.records[parent as usize].node);
        let grid = &self.graph.map.grid;
        let directions = (0..6).zip(exits.sides).chain((4..8).zip(exits.corners));
        for (direction, next) in directions {
            let Some(next) = next.filter(|&next| next != parent && excluded >> direction & 1 == 0)
            else {
                continue;
            };
            let Some(cost) = self.get_step_cost(node, next) else { continue };
            let length = match direction {
                _ if grid.is_hexagonal() => {
                    self.get_distance(grid.centre(node.cell), grid.centre(next.cell)) + 1
                }
                0..4 => CELL_LENGTH,
                _ => DIAGONAL_LENGTH,
            };
            self.relax(
                next,
                index,
                path_cost + u64::from(length) * u64::from(cost),
                DirectionMask::MAX,
            );
        }
    }

    /// Relaxes the jump points from record `index` in `directions`.
    pub fn expand_jumps(
        &mut self,
        index: usize,
        directions: DirectionMask,
        scanner: &mut JumpScanner,
    ) {
        let Record { node, path_cost, .. } = self.records[index];
        let (grid, cost) = (&self.graph.map.grid, self.graph.get_node_cost(node));
        let (start, plane) = (grid.to_lattice(node.cell), Plane { floor: node.floor, cost });
        scanner.credit += CREDIT_PER_EXPANSION;
        let can_jump =
            scanner.credit > 0 && start.chebyshev_distance(IVec2::ZERO) < MAX_JUMP_COORDINATE;
        let Some(neighbourhood) =
            can_jump.then(|| scanner.get_neighbourhood(start, plane)).flatten()
        else {
            return self.expand_steps(index, 0);
        };
        if neighbourhood.is_near_irregular {
            self.expand_steps(index, neighbourhood.exits);
        }
        let centre = grid.centre(node.cell);
        let estimate =
            path_cost / u64::from(DEFAULT_COST) + u64::from(self.get_distance(centre, self.target));
        scanner.max_length = (estimate / u64::from(CELL_LENGTH))
            .clamp(JUMP_LENGTH_RANGE.0, JUMP_LENGTH_RANGE.1) as i32;
        let mut emit = |point: IVec2, directions| {
            let length = u64::from(self.get_distance(centre, point.as_dvec2() + 0.5));
            let next = NavNode { cell: grid.from_lattice(point), floor: node.floor };
            self.relax(next, index, path_cost + length * u64::from(cost), directions);
        };
        let directions = directions & neighbourhood.exits;
        for direction in (0..DIRECTIONS.len()).filter(|direction| directions >> direction & 1 == 1)
        {
            scanner.find_jump_points(start, direction, plane, &mut emit);
        }
    }

    /// Every node after the start on the path to record `index`.
    pub fn reconstruct_path(&self, mut index: usize) -> Vec<NavNode> {
        let (grid, mut nodes) = (&self.graph.map.grid, Vec::new());
        while index != 0 {
            let Record { node, parent, .. } = self.records[index];
            let start = grid.to_lattice(self.records[parent as usize].node.cell);
            let offset = grid.to_lattice(node.cell).wrapping_sub(start);
            // A jump is diagonal first, and then straight.
            for length in (1..=offset.abs().max_element()).rev() {
                let point =
                    start.wrapping_add(offset.clamp(IVec2::splat(-length), IVec2::splat(length)));
                nodes.push(NavNode { cell: grid.from_lattice(point), floor: node.floor });
            }
            index = parent as usize;
        }
        nodes.reverse();
        nodes
    }

    #[inline(always)]
    fn relax(&mut self, node: NavNode, parent: usize, path_cost: u64, directions: DirectionMask) {
        let latest = self.cell_records.get_mut(node.cell);
        let mut record = Record {
            node,
            parent: parent as u32,
            path_cost,
            previous_in_cell: *latest,
            directions,
            pending_directions: directions,
        };
        let index = match find_record(&self.records, *latest, node) {
            Some(index) => {
                let known = &mut self.records[index];
                let added = directions & !known.directions;
                if path_cost < known.path_cost {
                    record.previous_in_cell = known.previous_in_cell;
                    *known = record;
                } else if path_cost == known.path_cost && added != 0 {
                    known.directions |= added;
                    known.pending_directions |= added;
                } else {
                    return;
                }
                index
            }
            None => {
                self.records.push(record);
                *latest = self.records.len() as u32;
                self.records.len() - 1
            }
        };
        let map = self.graph.map;
        let distance = self.get_distance(map.grid.centre(node.cell), self.target);
        let estimate = path_cost + u64::from(distance) * u64::from(map.columns.min_cost);
        self.open_set
            .push(Reverse(u128::from(estimate) << 64 | u128::from(distance) << 32 | index as u128));
    }

    /// `None` if the cost function forbids the step.
    #[inline]
    fn get_step_cost(&self, from: NavNode, to: NavNode) -> Option<Cost> {
        let cost = self.graph.get_node_cost(to);
        let Some(cost_function) = self.cost_function else { return Some(cost) };
        let [from, to] = [from, to].map(|node| self.graph.to_place(node));
        let cost = cost_function(from, to, f64::from(cost) / f64::from(DEFAULT_COST));
        // A cost below the heuristic's would make it inadmissible.
        (cost < f64::INFINITY).then(|| to_cost(cost).max(self.graph.map.columns.min_cost))
    }

    /// The length of an unobstructed path between two centres or, for hexagons, a lower bound.
    #[inline]
    fn get_distance(&self, from: DVec2, to: DVec2) -> u32 {
        let (offset, cell) = ((to - from).abs(), f64::from(CELL_LENGTH));
        if self.graph.map.grid.is_hexagonal() {
            return (offset.length() * cell) as u32;
        }
        (offset.max_element() * cell
            + offset.min_element() * f64::from(DIAGONAL_LENGTH - CELL_LENGTH)) as u32
    }
}

/// Searches the linked list of a cell's records, which starts at `link`, for `node`.
#[inline]
fn find_record(records: &[Record], mut link: u32, node: NavNode) -> Option<usize> {
    loop {
        let index = link.checked_sub(1)? as usize;
        if records[index].node.floor == node.floor {
            return Some(index);
        }
        link = records[index].previous_in_cell;
    }
}
