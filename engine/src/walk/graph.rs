//! The implicit navigation graph: its nodes are floors of cells, and its edges are single steps.

use std::cell::Cell;
use std::collections::VecDeque;

use glam::{DVec2, IVec2, ivec2};
use rustc_hash::FxHashSet;

use super::collider::{Cost, DEFAULT_COST};
use super::collision_map::{CollisionMap, WorkCounter};
use super::column::{Column, EMPTY_COLUMN};
use super::place::{NavNode, Place};
use crate::geometry::Segment;
use crate::scene::{to_chunk_key, to_chunk_offset};

/// The maximum side of a unit, in cells.
const MAX_UNIT_SIZE: usize = 8;

/// The edges of a node, in the order of the grid's neighbours.
pub(super) struct Exits {
    pub sides: [Option<NavNode>; 6],
    pub corners: [Option<NavNode>; 4],
}

impl Exits {
    /// The two sides that meet at `corner`.
    #[inline]
    pub fn get_flanks(&self, corner: usize) -> [Option<NavNode>; 2] {
        [self.sides[corner], self.sides[(corner + 1) % 4]]
    }

    pub fn iter(&self) -> impl Iterator<Item = NavNode> {
        self.sides.iter().chain(&self.corners).flatten().copied()
    }
}

/// The graph for one unit. A unit of several cells is represented by its anchor: the cell with the
/// least coordinates or, among hexagons, the central one.
pub(super) struct NavGraph<'a> {
    pub map: &'a CollisionMap,
    pub unit_size: i32,
    /// The unit's anchor at the start. The cells that it covers there do not count as occupied.
    pub origin: NavNode,
    /// Whether shapes remove nodes and edges.
    pub uses_shapes: bool,
    pub work: WorkCounter,
    /// The key and the column indices, empty if it has none, of the chunk that was read last.
    last_chunk: Cell<(IVec2, &'a [u32])>,
}

impl<'a> NavGraph<'a> {
    #[inline]
    pub fn new(map: &'a CollisionMap, unit_size: u32, from: Place) -> Self {
        let unit_size = unit_size.clamp(1, MAX_UNIT_SIZE as u32) as i32;
        let position = from.position - get_centre_offset(map, unit_size);
        let origin = NavNode::from_place(&map.grid, Place { position, ..from });
        Self {
            map,
            unit_size,
            origin,
            uses_shapes: map.has_shapes(),
            work: WorkCounter::default(),
            last_chunk: Cell::new((IVec2::MAX, &[])),
        }
    }

    /// The offset of the unit's centre from the centre of its anchor, along both axes.
    #[inline]
    pub fn centre_offset(&self) -> f64 {
        get_centre_offset(self.map, self.unit_size)
    }

    /// The unit's centre when `node` is its anchor.
    pub fn to_place(&self, node: NavNode) -> Place {
        let place = node.to_place(&self.map.grid);
        Place { position: place.position + self.centre_offset(), ..place }
    }

    /// The node nearest to `place` at which the unit fits. A unit of even size that is centred in
    /// a cell has four equally near anchors.
    pub fn find_node(&self, place: Place) -> Option<NavNode> {
        let tie_breaks = [(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)];
        let count = if self.unit_size % 2 == 0 { 4 } else { 1 };
        tie_breaks.into_iter().take(count).find_map(|direction| {
            let bias = DVec2::from(direction) * if count > 1 { 1e-6 } else { 0.0 };
            let position = place.position - self.centre_offset() + bias;
            let requested = NavNode::from_place(&self.map.grid, Place { position, ..place });
            let node = self.map.find_floor(requested.cell, requested.floor)?;
            let is_own = self.unit_size == 1 && node == self.origin;
            (self.map.is_centre_free(node, &self.work) && (is_own || self.fits_unit(node)))
                .then_some(node)
        })
    }

    /// The node from which a search starts. It is that of `from`, unless a shape separates `from`
    /// from the centre of its cell.
    pub fn find_start(&self, from: Place) -> NavNode {
        if self.unit_size > 1 {
            return self.find_node(from).unwrap_or(self.origin);
        }
        let (map, origin) = (self.map, self.origin);
        let is_reachable = |node: &NavNode| {
            let motion = Segment { start: from.position, end: map.grid.centre(node.cell) };
            let shapes = [origin, *node].into_iter().flat_map(|n| map.find_shapes(n, &self.work));
            let mut edges = shapes.flat_map(|shape| shape.find_edges(motion.bounds()));
            map.is_centre_free(*node, &self.work)
                && edges.all(|edge| motion.intersect(edge).is_none())
        };
        if !self.uses_shapes || is_reachable(&origin) {
            return origin;
        }
        let exits = Self { uses_shapes: false, ..Self::new(map, 1, from) }.get_exits(origin);
        let get_distance = |node: &NavNode| map.grid.centre(node.cell).distance(from.position);
        let nearest = exits
            .iter()
            .filter(is_reachable)
            .min_by(|a, b| get_distance(a).total_cmp(&get_distance(b)));
        nearest.unwrap_or(origin)
    }

    #[inline]
    pub fn get_exits(&self, from: NavNode) -> Exits {
        let (grid, mut exits) = (&self.map.grid, Exits { sides: [None; 6], corners: [None; 4] });
        for (side, cell) in exits.sides.iter_mut().zip(grid.neighbours(from.cell)) {
            *side = self.enter_cell(from, cell);
        }
        for (index, cell) in grid.corner_neighbours(from.cell).enumerate() {
            // No corner is cut: both routes around it must be open, and lead to the same floor.
            if let [Some(a), Some(b)] = exits.get_flanks(index) {
                exits.corners[index] = self.enter_cell(a, cell).filter(|&to| {
                    [b, from]
                        .iter()
                        .all(|&n| self.is_within_step(n, to) && self.is_edge_free(n, to))
                });
            }
        }
        exits
    }

    /// The cost of entering `node`.
    #[inline(always)]
    pub fn get_node_cost(&self, node: NavNode) -> Cost {
        if !self.map.columns.has_costs {
            return DEFAULT_COST;
        }
        self.get_column(node.cell).find_floor(node.floor).map_or(DEFAULT_COST, |floor| floor.cost)
    }

    #[inline(always)]
    fn get_column(&self, cell: IVec2) -> &'a Column {
        let key = to_chunk_key(cell);
        if self.last_chunk.get().0 != key {
            let chunk = self.map.cells.get_chunk(key);
            self.last_chunk.set((key, chunk.map_or(&[], |chunk| chunk.as_flattened())));
        }
        let index = self.last_chunk.get().1.get(to_chunk_offset(cell));
        self.map.resolve_column(cell, index.copied().unwrap_or(EMPTY_COLUMN))
    }

    /// The node that the unit reaches by a step from `from` into the adjacent `cell`.
    #[inline(always)]
    pub fn enter_cell(&self, from: NavNode, cell: IVec2) -> Option<NavNode> {
        self.step_into(from, cell).filter(|&node| self.fits_unit(node))
    }

    /// Like [`Self::enter_cell`], disregarding unit size and occupancy.
    #[inline(always)]
    fn step_into(&self, from: NavNode, cell: IVec2) -> Option<NavNode> {
        let to = NavNode { cell, floor: self.get_column(cell).find_floor(from.floor)?.height };
        (self.is_within_step(from, to) && self.is_edge_free(from, to)).then_some(to)
    }

    #[inline]
    fn is_within_step(&self, from: NavNode, to: NavNode) -> bool {
        (from.floor - to.floor).abs() <= self.map.max_step
    }

    #[inline]
    fn is_edge_free(&self, from: NavNode, to: NavNode) -> bool {
        !self.uses_shapes || !self.is_obstructed_by_shape(from, to)
    }

    fn is_obstructed_by_shape(&self, from: NavNode, to: NavNode) -> bool {
        let map = self.map;
        if map.columns.has_forced_open
            && [from, to].iter().any(|n| map.get_column(n.cell).is_forced_open)
        {
            return !map.is_centre_free(to, &self.work);
        }
        let motion = Segment { start: map.grid.centre(from.cell), end: map.grid.centre(to.cell) };
        // A walker that a shape has been placed on may leave it.
        let is_escaping = || from == self.origin && !map.is_centre_free(from, &self.work);
        let mut shapes = [to, from].into_iter().flat_map(|node| map.find_shapes(node, &self.work));
        shapes.any(|shape| shape.obstructs(motion))
            && !(is_escaping() && map.is_centre_free(to, &self.work))
    }

    /// Whether the cells that the unit covers from `anchor` are connected and unoccupied.
    #[inline(always)]
    fn fits_unit(&self, anchor: NavNode) -> bool {
        match self.unit_size {
            1 => self.map.occupied.is_empty() || !self.map.occupied.contains(&anchor),
            size if self.map.grid.is_hexagonal() => self.fits_hexagon(anchor, size / 2),
            _ => self.fits_square(anchor).is_some(),
        }
    }

    fn fits_square(&self, anchor: NavNode) -> Option<()> {
        let (grid, size) = (&self.map.grid, self.unit_size as usize);
        let mut row = [anchor; MAX_UNIT_SIZE];
        for (x, y) in (0..size).flat_map(|y| (0..size).map(move |x| (x, y))) {
            let cell = grid
                .from_lattice(grid.to_lattice(anchor.cell).wrapping_add(ivec2(x as i32, y as i32)));
            let previous = [(x > 0).then(|| row[x - 1]), (y > 0).then(|| row[x])];
            for from in previous.into_iter().flatten() {
                row[x] = self.step_into(from, cell)?;
            }
            self.is_vacant(row[x]).then_some(())?;
        }
        Some(())
    }

    fn fits_hexagon(&self, centre: NavNode, radius: i32) -> bool {
        let fits_neighbour =
            |cell| self.step_into(centre, cell).is_some_and(|n| self.fits_hexagon(n, radius - 1));
        self.is_vacant(centre)
            && (radius == 0 || self.map.grid.neighbours(centre.cell).all(fits_neighbour))
    }

    fn is_vacant(&self, node: NavNode) -> bool {
        let offset = || self.map.grid.centre(node.cell) - self.to_place(self.origin).position;
        let half_size = f64::from(self.unit_size | i32::from(self.map.grid.is_hexagonal())) / 2.0;
        !self.map.occupied.contains(&node) || offset().abs().max_element() < half_size - 0.25
    }
}

#[inline]
fn get_centre_offset(map: &CollisionMap, unit_size: i32) -> f64 {
    if map.grid.is_hexagonal() { 0.0 } else { f64::from(unit_size - 1) / 2.0 }
}

/// An incremental breadth-first flood fill. Diagonal edges add no connectivity, so it omits them.
#[derive(Default)]
pub(super) struct FloodFill {
    pub visited: FxHashSet<NavNode>,
    queue: VecDeque<NavNode>,
}

impl FloodFill {
    pub fn add_seed(&mut self, seed: NavNode) {
        self.queue.extend(self.visited.insert(seed).then_some(seed));
    }

    /// Expands the next node into the cells that satisfy `predicate`, and returns it.
    pub fn expand_next(
        &mut self,
        graph: &NavGraph,
        predicate: impl Fn(IVec2) -> bool,
    ) -> Option<NavNode> {
        let node = self.queue.pop_front()?;
        let cells = graph.map.grid.neighbours(node.cell).filter(|&cell| predicate(cell));
        cells.filter_map(|cell| graph.enter_cell(node, cell)).for_each(|next| self.add_seed(next));
        Some(node)
    }
}
