//! Resolves the colliders of a cell into its floors and occluders.
//!
//! A map has few distinct combinations, so columns are hash-consed and a cell stores an index.

use std::ops::Range;

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::collider::{Collider, Cost, DEFAULT_COST, TileShapeRef};
use super::place::{Height, to_height};

/// The index of the column with no colliders.
pub(super) const EMPTY_COLUMN: u32 = 0;
/// The index of a column with no floor, which replaces any column that exceeds a limit.
pub(super) const CLOSED_COLUMN: u32 = 1;
/// The maximum number of distinct colliders in one cell.
const MAX_COLLIDERS_PER_COLUMN: usize = 64;
/// The approximate memory limit of the table.
const MAX_TABLE_BYTES: usize = 64 << 20;

#[derive(Clone, Copy)]
pub(super) struct Floor {
    pub height: Height,
    pub cost: Cost,
}

#[derive(Default)]
pub(super) struct Column {
    colliders: Vec<Collider>,
    /// Where a walker can stand unless a shape prevents it, lowest first.
    pub floors: Vec<Floor>,
    /// The height ranges that block sight.
    pub opaque_spans: Vec<Range<Height>>,
    /// The same for edges, each with the lattice step across it.
    pub opaque_edges: Vec<(IVec2, Range<Height>)>,
    pub shapes: Vec<TileShapeRef>,
    /// Whether an override opens the cell, regardless of shapes too.
    pub is_forced_open: bool,
}

pub(super) struct ColumnTable {
    columns: Vec<Column>,
    /// The result of appending a collider to a column.
    transitions: FxHashMap<(u32, Collider), u32>,
    byte_count: usize,
    pub headroom: Height,
    /// Whether every column has a floor at height 0.
    pub has_implicit_floor: bool,
    /// Whether any column is forced open.
    pub has_forced_open: bool,
    pub has_opaque_edges: bool,
    /// Whether any floor's cost is not the default.
    pub has_costs: bool,
    /// A lower bound of every floor's cost, at most [`DEFAULT_COST`].
    pub min_cost: Cost,
    /// The lowest and the highest floor of any column. With no floor, the first is the greater.
    pub height_range: (Height, Height),
}

impl ColumnTable {
    pub fn new(headroom: Height, has_implicit_floor: bool) -> Self {
        Self {
            columns: vec![Column::new(Vec::new(), headroom, has_implicit_floor), Column::default()],
            transitions: FxHashMap::default(),
            byte_count: 0,
            headroom,
            has_implicit_floor,
            has_forced_open: false,
            has_opaque_edges: false,
            has_costs: false,
            min_cost: DEFAULT_COST,
            height_range: if has_implicit_floor {
                (0, 0)
            } else {
                (to_height(f64::MAX), to_height(f64::MIN))
            },
        }
    }

    #[inline]
    pub fn get(&self, index: u32) -> &Column {
        &self.columns[index as usize]
    }

    pub fn is_full(&self) -> bool {
        self.byte_count >= MAX_TABLE_BYTES
    }

    /// Returns the index of the column that results from appending `collider` to column `index`.
    pub fn append(&mut self, index: u32, collider: Collider) -> u32 {
        if let Some(&result) = self.transitions.get(&(index, collider)) {
            return result;
        }
        let previous = &self.columns[index as usize].colliders;
        if previous.last() == Some(&collider) {
            return index;
        }
        if index == CLOSED_COLUMN || previous.len() == MAX_COLLIDERS_PER_COLUMN || self.is_full() {
            return CLOSED_COLUMN;
        }
        let others = previous.iter().copied().filter(|&other| other != collider);
        let column =
            Column::new(others.chain([collider]).collect(), self.headroom, self.has_implicit_floor);
        self.byte_count += 2 * (size_of::<Column>() + size_of_val(&*column.colliders));
        self.has_forced_open |= column.is_forced_open;
        self.has_opaque_edges |= !column.opaque_edges.is_empty();
        for &Floor { height, cost } in &column.floors {
            self.min_cost = self.min_cost.min(cost);
            self.has_costs |= cost != DEFAULT_COST;
            self.height_range = (self.height_range.0.min(height), self.height_range.1.max(height));
        }
        let result = self.columns.len() as u32;
        self.columns.push(column);
        self.transitions.insert((index, collider), result);
        result
    }
}

impl Column {
    fn new(colliders: Vec<Collider>, headroom: Height, has_implicit_floor: bool) -> Self {
        let blocked = colliders.iter().rev().find_map(|collider| match collider {
            Collider::Override(blocked) => Some(*blocked),
            _ => None,
        });
        let is_forced_open = blocked == Some(false);
        let surfaces = collect_surfaces(&colliders, has_implicit_floor, is_forced_open).into_iter();
        let bodies = surfaces.map(|floor| floor..floor + headroom).filter(|body| {
            !is_covered(&colliders, body)
                && !blocked.unwrap_or_else(|| is_blocked(&colliders, body))
        });
        let floors =
            bodies.map(|body| Floor { height: body.start, cost: get_cost(&colliders, &body) });
        let opaque_spans = colliders.iter().filter_map(|collider| match *collider {
            Collider::Floor { base, top, .. } => Some(base..top),
            Collider::Obstacle { base, opaque_top, .. } => Some(base..opaque_top),
            _ => None,
        });
        let opaque_edges = colliders.iter().filter_map(|collider| match *collider {
            Collider::OpaqueEdge { normal, base, top } => Some((normal, base..top)),
            _ => None,
        });
        Self {
            opaque_edges: opaque_edges.collect(),
            floors: floors.collect(),
            opaque_spans: opaque_spans.filter(|span| !span.is_empty()).collect(),
            shapes: collect_shapes(&colliders),
            is_forced_open,
            colliders,
        }
    }

    /// The floor nearest to `height`.
    #[inline]
    pub fn find_floor(&self, height: Height) -> Option<Floor> {
        match self.floors[..] {
            [floor] => Some(floor),
            _ => self.floors.iter().copied().min_by_key(|floor| floor.height.abs_diff(height)),
        }
    }

    pub fn is_opaque_at(&self, height: Height) -> bool {
        self.opaque_spans.iter().any(|span| span.contains(&height))
    }
}

/// Whether an obstacle over `heights`, which may be empty, intersects a walker's `body`.
#[inline]
pub(super) fn intersects_body(heights: &Range<Height>, body: &Range<Height>) -> bool {
    heights.start < body.end && (heights.end > body.start || heights.start >= body.start)
}

/// The tops of the floors. With none, an obstacle at height 0 implies a floor beneath it.
fn collect_surfaces(
    colliders: &[Collider],
    has_implicit_floor: bool,
    is_open: bool,
) -> Vec<Height> {
    let tops = colliders.iter().filter_map(|collider| match collider {
        Collider::Floor { top, .. } => Some(*top),
        _ => None,
    });
    let mut heights: Vec<Height> = tops.chain(has_implicit_floor.then_some(0)).collect();
    if heights.is_empty() {
        let base = colliders.iter().find_map(|collider| match collider {
            Collider::Obstacle { base, .. } => Some(*base),
            _ => None,
        });
        heights.extend(base.filter(|&base| base == 0).or(is_open.then_some(0)));
    }
    heights.sort_unstable();
    heights.dedup();
    heights
}

fn is_covered(colliders: &[Collider], body: &Range<Height>) -> bool {
    colliders.iter().any(|collider| {
        matches!(*collider, Collider::Floor { base, top, .. } if top > body.start && base < body.end)
    })
}

fn is_blocked(colliders: &[Collider], body: &Range<Height>) -> bool {
    let is_obstacle = |collider: &Collider| {
        matches!(*collider, Collider::Obstacle { base, top, blocks: true, .. }
            if intersects_body(&(base..top), body))
    };
    get_floor_override(colliders, body.start) == Some(true) || colliders.iter().any(is_obstacle)
}

/// The last `blocked` among the floors at `height`, so that a bridge opens the water beneath it.
fn get_floor_override(colliders: &[Collider], height: Height) -> Option<bool> {
    colliders.iter().rev().find_map(|collider| match *collider {
        Collider::Floor { top, blocked, .. } if top == height => blocked,
        _ => None,
    })
}

fn get_cost(colliders: &[Collider], body: &Range<Height>) -> Cost {
    let cost = colliders.iter().rev().find_map(|collider| match *collider {
        Collider::Cost { height, cost } if body.contains(&height) => Some(cost),
        _ => None,
    });
    cost.unwrap_or(DEFAULT_COST)
}

/// The tile shapes, except those of floors that a bridge opens.
fn collect_shapes(colliders: &[Collider]) -> Vec<TileShapeRef> {
    let is_bridged = |height| get_floor_override(colliders, height) == Some(false);
    let shapes = colliders.iter().filter_map(|collider| match collider {
        Collider::Shape(shape) if !shape.floor.is_some_and(is_bridged) => Some(*shape),
        _ => None,
    });
    shapes.collect()
}
