//! Continuous movement: collide and slide, in substeps that are too short to tunnel.

use glam::DVec2;

use super::graph::{Exits, NavGraph};
use super::line::MAX_LINE_LENGTH;
use super::place::{Place, to_pixels};
use super::shape::{SHAPE_CLEARANCE, SHAPE_MARGIN};
use super::walk_map::WalkMap;
use crate::geometry::{Bounds, Segment};

/// The distance in cells that a walker keeps from a blocked cell.
const CELL_CLEARANCE: f64 = 0.25;
/// The same among hexagons, whose sides are shorter.
const HEXAGON_CLEARANCE: f64 = 0.1;
/// The maximum length of a substep, in cells.
pub(super) const MAX_SUBSTEP: f64 = SHAPE_MARGIN - SHAPE_CLEARANCE;

impl WalkMap {
    /// Where a move of `step` from `from` ends. It goes up and down steps, and slides along walls,
    /// corners and shapes.
    pub fn slide(&self, from: Place, step: DVec2) -> Place {
        if !step.length().is_normal() {
            return from;
        }
        let (substep, count) = split_move(step);
        (0..count).fold(from, |place, _| self.apply_substep(place, substep, 1))
    }

    /// Whether a walker can go straight from one place to another without a collision.
    pub fn is_clear(&self, from: Place, to: Place) -> bool {
        self.is_clear_for_size(from, to, 1)
    }

    pub(super) fn is_clear_for_size(&self, from: Place, to: Place, unit_size: u32) -> bool {
        let step = to.position - from.position;
        let (substep, count) = split_move(step);
        let end = (0..count).try_fold(from, |place, _| {
            let next = self.apply_substep(place, substep, unit_size);
            (next.position == place.position + substep).then_some(next)
        });
        end.is_some_and(|end| end.z == to.z && step.length() <= MAX_LINE_LENGTH)
    }

    /// Moves by `step`, whose length must be at most [`MAX_SUBSTEP`].
    pub(super) fn apply_substep(&self, from: Place, mut step: DVec2, unit_size: u32) -> Place {
        let mut graph = NavGraph::new(&self.collision, unit_size, from);
        // Large units, and cells that an override opens inside a shape, need whole cells.
        let slides_on_shapes =
            graph.uses_shapes && graph.unit_size == 1 && !is_near_override(&graph);
        graph.uses_shapes &= !slides_on_shapes;
        let (exits, position) =
            (graph.get_exits(graph.origin), from.position - graph.centre_offset());
        let edges = if slides_on_shapes { collect_edges(&graph, position) } else { Vec::new() };
        for edge in &edges {
            let end = position + step;
            if edge.find_closest_point(end).distance(end) < SHAPE_CLEARANCE {
                let offset = edge.find_closest_point(position) - position;
                step = clip_step(step, offset, offset.normalize_or_zero(), SHAPE_CLEARANCE);
            }
        }
        step = clip_to_cells(&graph, &exits, position, step);
        // In a concave corner, one constraint can undo another.
        let motion = Segment { start: position, end: position + step };
        if edges.iter().any(|&edge| penetrates_edge(motion, edge)) {
            return from;
        }
        let cell = graph.map.grid.cell_at(motion.end);
        let node = exits.iter().chain([graph.origin]).find(|node| node.cell == cell);
        node.map_or(from, |node| Place { position: from.position + step, z: to_pixels(node.floor) })
    }
}

/// Returns a substep and its count, for at most [`MAX_LINE_LENGTH`] of `step`.
pub(super) fn split_move(step: DVec2) -> (DVec2, u32) {
    let count = (step.length() / MAX_SUBSTEP).ceil();
    (step / count, count.min(MAX_LINE_LENGTH / MAX_SUBSTEP) as u32)
}

fn is_near_override(graph: &NavGraph) -> bool {
    let (map, cell) = (graph.map, graph.origin.cell);
    let mut cells = map.grid.neighbours(cell).chain(map.grid.corner_neighbours(cell)).chain([cell]);
    map.columns.has_forced_open && cells.any(|cell| map.get_column(cell).is_forced_open)
}

/// The edges near `position`. A shape that contains it is omitted, so that a walker can leave it.
fn collect_edges(graph: &NavGraph, position: DVec2) -> Vec<Segment> {
    let shapes = graph.map.find_shapes(graph.origin, &graph.work).filter(|s| !s.contains(position));
    shapes.flat_map(|shape| shape.find_edges(Bounds::from_centre(position, SHAPE_MARGIN))).collect()
}

/// Whether `motion` crosses `edge`, or approaches it to well within the clearance.
fn penetrates_edge(motion: Segment, edge: Segment) -> bool {
    let [before, after] =
        [motion.start, motion.end].map(|p| edge.find_closest_point(p).distance(p));
    motion.intersect(edge).is_some() || after < before.min(SHAPE_CLEARANCE / 2.0)
}

/// Clips `step` against the closed sides and corners of the walker's cell.
fn clip_to_cells(graph: &NavGraph, exits: &Exits, position: DVec2, mut step: DVec2) -> DVec2 {
    let (grid, cell) = (&graph.map.grid, graph.origin.cell);
    let clearance = if grid.is_hexagonal() { HEXAGON_CLEARANCE } else { CELL_CLEARANCE };
    let centre = grid.centre(cell);
    let get_border = |neighbour| centre.midpoint(grid.centre(neighbour));
    for (index, neighbour) in grid.corner_neighbours(cell).enumerate() {
        if exits.corners[index].is_none() && exits.get_flanks(index).iter().all(Option::is_some) {
            let offset = get_border(neighbour) - position;
            step = clip_step(step, offset, offset.normalize_or_zero(), clearance);
        }
    }
    for (neighbour, _) in grid.neighbours(cell).zip(exits.sides).filter(|(_, exit)| exit.is_none())
    {
        let border = get_border(neighbour);
        step = clip_step(step, border - position, (border - centre).normalize_or_zero(), clearance);
    }
    step
}

/// Removes from `step` the component that would end within `clearance` of the line that passes
/// through `offset` and is perpendicular to `normal`.
fn clip_step(step: DVec2, offset: DVec2, normal: DVec2, clearance: f64) -> DVec2 {
    let free_distance = (offset.dot(normal) - clearance).max(0.0);
    step - normal * (step.dot(normal) - free_distance).max(0.0)
}
