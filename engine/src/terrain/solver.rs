//! Breadth-first constraint propagation for one call of a terrain brush.
//!
//! Each cell is solved once, in order of distance from the painted cells. Solving a cell fixes its
//! edges and corners, and queues the cells that share one that changed.

use std::collections::VecDeque;

use glam::{IVec2, ivec2};
use rustc_hash::FxHashMap;

use super::sides::Sides;
use super::wang_rules::{EMPTY_PATTERN, Pattern, WangRules};
use crate::geometry::{Grid, Rect};
use crate::scene::{Layer, SparseGrid, Tile};

/// The limit in cells of propagation, which might not terminate for a set with missing tiles.
const MAX_PROPAGATION_DISTANCE: u8 = 16;
/// The longest segment of a dragged path that is painted, in cells along each axis.
const MAX_SEGMENT_LENGTH: u32 = 1 << 16;

/// The priority of the constraint on one side, from lowest to highest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum ConstraintPriority {
    /// The side's current terrain, which may change.
    #[default]
    Current,
    /// Required by a neighbour's new tile.
    Propagated,
    /// Requested by the caller.
    Painted,
}

type Constraints = [(ConstraintPriority, u8); 8];

#[derive(Clone, Copy, Default, PartialEq)]
struct CellState {
    constraints: Constraints,
    is_queued: bool,
    /// Its tile must not change.
    is_fixed: bool,
}

/// Works in lattice points, where every grid has the same neighbours.
pub(super) struct WangSolver<'a> {
    rules: &'a WangRules,
    limits: Option<Rect>,
    grid: &'a Grid,
    layer: &'a Layer,
    cells: SparseGrid<CellState>,
    /// Points to solve, each with its distance from the painted cells.
    queue: VecDeque<(IVec2, u8)>,
    nearest_patterns: FxHashMap<Constraints, Option<Pattern>>,
}

impl<'a> WangSolver<'a> {
    pub fn new(
        rules: &'a WangRules,
        limits: Option<Rect>,
        grid: &'a Grid,
        layer: &'a Layer,
    ) -> Self {
        let (cells, queue, nearest_patterns) = Default::default();
        Self { rules, limits, grid, layer, cells, queue, nearest_patterns }
    }

    pub fn paint_side(&mut self, point: IVec2, side: usize, terrain: u8) {
        self.add_constraint(point, side, (ConstraintPriority::Painted, terrain), Some(0));
    }

    pub fn paint_cell(&mut self, cell: IVec2, terrain: u8) {
        let (rules, point) = (self.rules, self.grid.to_lattice(cell));
        rules.sides.iter().for_each(|&side| self.paint_side(point, side, terrain));
    }

    /// Paints the edges that a line from cell `from` to cell `to` crosses.
    pub fn paint_segment(&mut self, from: IVec2, to: IVec2, terrain: u8) {
        let (mut point, end) = (self.grid.to_lattice(from), self.grid.to_lattice(to));
        while (1..=MAX_SEGMENT_LENGTH).contains(&point.chebyshev_distance(end)) {
            let remaining = end - point;
            let step = remaining.signum()
                * if remaining.x.abs() > remaining.y.abs() { IVec2::X } else { IVec2::Y };
            self.paint_side(point, get_side_index(step), terrain);
            point += step;
        }
    }

    pub fn fix_cell(&mut self, cell: IVec2) {
        let (rules, point) = (self.rules, self.grid.to_lattice(cell));
        let pattern = self.get_pattern(self.layer.tile(cell));
        rules.sides.iter().for_each(|&side| self.paint_side(point, side, pattern[side]));
        self.cells.set(point, CellState { is_fixed: true, ..self.cells.get(point) });
    }

    /// The tile for each cell that changes.
    pub fn solve(mut self) -> Vec<(IVec2, Option<Tile>)> {
        let mut tiles = Vec::new();
        while let Some((point, distance)) = self.queue.pop_front() {
            let cell = self.grid.from_lattice(point);
            let (state, old) = (self.cells.get(point), self.get_pattern(self.layer.tile(cell)));
            if state.is_fixed || self.limits.is_some_and(|limits| !limits.contains(cell)) {
                continue;
            }
            let Some(new) = self.choose_pattern(state.constraints, old) else { continue };
            if new != old {
                tiles.push((cell, self.rules.choose_variant(&new, cell)));
            }
            for &side in self
                .rules
                .sides
                .iter()
                .filter(|&&s| state.constraints[s].0 == ConstraintPriority::Current)
            {
                let propagates = new[side] != old[side] && distance < MAX_PROPAGATION_DISTANCE;
                self.add_constraint(
                    point,
                    side,
                    (ConstraintPriority::Propagated, new[side]),
                    propagates.then(|| distance + 1),
                );
            }
        }
        tiles
    }

    fn get_pattern(&self, tile: Option<Tile>) -> Pattern {
        tile.and_then(|tile| self.rules.patterns.get(&tile)).copied().unwrap_or(EMPTY_PATTERN)
    }

    /// Constrains every cell that shares `side` of `point`, and queues them if `distance` is given.
    fn add_constraint(
        &mut self,
        point: IVec2,
        side: usize,
        constraint: (ConstraintPriority, u8),
        distance: Option<u8>,
    ) {
        if self.cells.get(point).constraints[side] == constraint {
            return;
        }
        let step = Sides::OFFSETS[side];
        let offsets = [IVec2::ZERO, step, ivec2(step.x, 0), ivec2(0, step.y)];
        for &offset in &offsets[..2 + 2 * (side % 2)] {
            let neighbour = point.wrapping_add(offset);
            let mut state = self.cells.get(neighbour);
            state.constraints[get_side_index(step - 2 * offset)] = constraint;
            if let (Some(distance), false) = (distance, state.is_queued) {
                state.is_queued = true;
                self.queue.push_back((neighbour, distance));
            }
            self.cells.set(neighbour, state);
        }
    }

    /// The pattern for a cell that has `old`, or `None` to leave it unchanged.
    fn choose_pattern(&mut self, mut constraints: Constraints, old: Pattern) -> Option<Pattern> {
        for (constraint, terrain) in
            constraints.iter_mut().zip(old).filter(|(w, _)| w.0 == ConstraintPriority::Current)
        {
            constraint.1 = terrain;
        }
        let requested = constraints.map(|(_, terrain)| terrain);
        if requested == old
            || requested == EMPTY_PATTERN
            || self.rules.variants.contains_key(&requested)
        {
            return Some(requested);
        }
        let rules = self.rules;
        if old == EMPTY_PATTERN && !rules.has_empty_transition() {
            return None;
        }
        *self
            .nearest_patterns
            .entry(constraints)
            .or_insert_with(|| find_nearest_pattern(rules, &constraints))
    }
}

/// Among the patterns that satisfy all painted constraints, the one with the fewest transitions to
/// the propagated terrains, and then to the current ones.
fn find_nearest_pattern(rules: &WangRules, constraints: &Constraints) -> Option<Pattern> {
    let distances = constraints.map(|(_, terrain)| rules.compute_distances(terrain));
    let mismatch = |pattern: &Pattern, priority: ConstraintPriority| -> u32 {
        let sides = (0..8).filter(|&side| constraints[side].0 == priority);
        sides.map(|side| u32::from(distances[side][usize::from(pattern[side])])).sum()
    };
    let painted =
        rules.variants.keys().filter(|pattern| mismatch(pattern, ConstraintPriority::Painted) == 0);
    painted
        .min_by_key(|&p| {
            (
                mismatch(p, ConstraintPriority::Propagated),
                mismatch(p, ConstraintPriority::Current),
                p,
            )
        })
        .copied()
}

fn get_side_index(step: IVec2) -> usize {
    [[7, 0, 1], [6, 0, 2], [5, 4, 3]][(step.y + 1) as usize][(step.x + 1) as usize]
}
