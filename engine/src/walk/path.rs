//! Cheapest paths and movement ranges.
//!
//! A search starts as plain A*, which suffices for short paths, and restarts as jump point search
//! where that applies. A flood fill from the goal runs alongside, to detect an enclosed goal early.

use super::astar::{CELL_LENGTH, Search};
use super::collider::DEFAULT_COST;
use super::graph::{FloodFill, NavGraph};
use super::jump_table::{JumpScanner, JumpTable};
use super::place::{NavNode, Place};
use super::walk_map::WalkMap;

/// The flood fill expands one node for this many of the search's.
const FLOOD_INTERVAL: usize = 8;
/// The expansions of plain A* after which jump point search takes over.
const MAX_PLAIN_EXPANSIONS: usize = 256;
/// Once the goal is known to be unreachable, the search ends after this many expansions that get
/// no nearer to it.
const MAX_STALLED_EXPANSIONS: usize = 1024;
/// The initial scan credit of a jump point search, for each node of its budget and at most.
const CREDIT_PER_BUDGET: usize = 32;
const MAX_INITIAL_CREDIT: usize = 1 << 21;
/// The limit in cells of a movement range, since the grid is unbounded.
const MAX_REACH: f64 = 256.0;

/// The result of [`WalkMap::path`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// The centre of each cell after the first. If the goal was not reached, they lead to the
    /// nearest cell to it that was.
    pub places: Vec<Place>,
    /// Why the search ended.
    pub end: PathEnd,
    /// How much of the budget it used.
    pub searched: usize,
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathEnd {
    /// The path leads to the goal, and none is cheaper.
    Reached,
    /// No path leads to the goal.
    Unreachable,
    /// The budget was exhausted first.
    OverBudget,
}

/// The unit that [`WalkMap::path_with`] and [`WalkMap::reach_with`] search for.
#[derive(Clone, Copy)]
pub struct PathOptions<'a> {
    /// The side of the unit's square in cells, from 1 to 8. Places are the centre of that square.
    /// Among hexagons, the unit covers `size / 2` rings around its cell.
    pub size: u32,
    /// Maps the origin, the destination and the map's `cost` of a step to its cost per cell of
    /// length. Infinity forbids the step. A result is raised to 1, or to the map's lowest `cost`
    /// if that is less.
    pub cost: Option<&'a dyn Fn(Place, Place, f64) -> f64>,
}

impl Default for PathOptions<'_> {
    /// A unit of one cell, with the map's costs.
    fn default() -> Self {
        Self { size: 1, cost: None }
    }
}

impl WalkMap {
    /// Searches for the cheapest path to the floor nearest `to.z` in its cell, expanding at most
    /// `budget` cells. A goal that is blocked or enclosed is detected long before that.
    pub fn path(&self, from: Place, to: Place, budget: usize) -> Path {
        self.path_with(from, to, budget, PathOptions::default())
    }

    /// Like [`WalkMap::path`], for a unit with its own size or costs.
    pub fn path_with(&self, from: Place, to: Place, budget: usize, options: PathOptions) -> Path {
        let graph = NavGraph::new(&self.collision, options.size, from);
        let (start, goal) = (graph.find_start(from), graph.find_node(to));
        let goal_cell = goal.unwrap_or(NavGraph::new(graph.map, options.size, to).origin).cell;
        let create_search = || Search::new(&graph, options.cost, start, goal_cell);
        let mut query = PathQuery::new(&graph, goal, budget);
        let mut search = create_search();
        let is_uniform =
            graph.unit_size == 1 && options.cost.is_none() && !graph.map.grid.is_hexagonal();
        let mut found = None;
        if let Some(goal) = goal.filter(|_| is_uniform && budget > 2 * MAX_PLAIN_EXPANSIONS) {
            found = query.run(&mut search, None, MAX_PLAIN_EXPANSIONS);
            if query.end == PathEnd::OverBudget {
                // Concurrent searches do not wait for the shared table.
                let (mut shared_table, mut own_table) =
                    (self.jump_table.try_lock(), JumpTable::default());
                let table = shared_table.as_deref_mut().unwrap_or(&mut own_table);
                let credit = budget.saturating_mul(CREDIT_PER_BUDGET).min(MAX_INITIAL_CREDIT);
                let mut scanner = JumpScanner::new(graph.map, table, goal, credit as isize);
                let mut jump_search = create_search();
                found = query.run(&mut jump_search, Some(&mut scanner), usize::MAX);
                if query.end != PathEnd::Unreachable && jump_search.nearest.0 <= search.nearest.0 {
                    search = jump_search;
                }
            }
        }
        // Jumps skip cells, so only single steps find the nearest cell to an unreachable goal.
        let last =
            found.or_else(|| query.run(&mut search, None, usize::MAX)).unwrap_or(search.nearest.1);
        let detour = (start != graph.origin && graph.unit_size == 1).then_some(start);
        let nodes = detour.into_iter().chain(search.reconstruct_path(last));
        let places = nodes.map(|node| graph.to_place(node)).collect();
        Path { places, end: query.end, searched: budget - query.remaining_budget }
    }

    /// The centre of each cell that a path of cost at most `length` leads to, on each floor, with
    /// that of `from` first: a unit's range in one turn. It extends at most 256 cells.
    pub fn reach(&self, from: Place, length: f64) -> Vec<Place> {
        self.reach_with(from, length, PathOptions::default())
    }

    /// Like [`WalkMap::reach`], for a unit with its own size or costs.
    pub fn reach_with(&self, from: Place, length: f64, options: PathOptions) -> Vec<Place> {
        let graph = NavGraph::new(&self.collision, options.size, from);
        let start = graph.find_start(from);
        let max_cost = (length * f64::from(CELL_LENGTH * DEFAULT_COST)) as u64;
        let (mut search, mut places) =
            (Search::new(&graph, options.cost, start, start.cell), Vec::new());
        while let Some((index, _)) = search.pop_best() {
            let record = &search.records[index];
            let place = graph.to_place(record.node);
            let is_in_range = place.position.distance(graph.to_place(start).position) <= MAX_REACH;
            if record.path_cost <= max_cost && is_in_range {
                places.push(place);
                search.expand_steps(index, 0);
            }
        }
        places
    }
}

/// The state that the phases of one search share.
struct PathQuery<'a> {
    graph: &'a NavGraph<'a>,
    goal: Option<NavNode>,
    /// From the goal, until it meets the search or is complete.
    flood: Option<FloodFill>,
    remaining_budget: usize,
    /// The outcome if the query ended now.
    end: PathEnd,
}

impl<'a> PathQuery<'a> {
    fn new(graph: &'a NavGraph<'a>, goal: Option<NavNode>, budget: usize) -> Self {
        let flood = goal.map(|goal| {
            let mut flood = FloodFill::default();
            flood.add_seed(goal);
            flood
        });
        let end = if goal.is_some() { PathEnd::OverBudget } else { PathEnd::Unreachable };
        Self { graph, goal, flood, remaining_budget: budget, end }
    }

    /// Continues `search` until it has made `max_expansions`. Returns the goal's record if reached.
    fn run(
        &mut self,
        search: &mut Search,
        mut scanner: Option<&mut JumpScanner>,
        max_expansions: usize,
    ) -> Option<usize> {
        let max_stalled = if scanner.is_some() { 0 } else { MAX_STALLED_EXPANSIONS };
        while self.remaining_budget > 0
            && search.expansion_count < max_expansions
            && (self.end != PathEnd::Unreachable || search.stalled_count < max_stalled)
        {
            let Some((index, directions)) = search.pop_best() else {
                self.end = PathEnd::Unreachable;
                break;
            };
            self.remaining_budget -= 1;
            if Some(search.records[index].node) == self.goal {
                self.end = PathEnd::Reached;
                return Some(index);
            }
            match &mut scanner {
                Some(scanner) => search.expand_jumps(index, directions, scanner),
                None => search.expand_steps(index, 0),
            }
            if search.expansion_count.is_multiple_of(FLOOD_INTERVAL) {
                self.advance_flood(search);
            }
        }
        None
    }

    fn advance_flood(&mut self, search: &Search) {
        let Some(flood) = &mut self.flood else { return };
        let Some(node) = flood.expand_next(self.graph, |_| true) else {
            (self.flood, self.end) = (None, PathEnd::Unreachable);
            return;
        };
        // The start may be occupied or blocked, in which case the flood cannot enter it.
        let (grid, start) = (&self.graph.map.grid, search.records[0].node);
        if search.has_visited(node) || grid.neighbours(start.cell).any(|cell| cell == node.cell) {
            self.flood = None;
        }
    }
}
