//! The collision data of a map, and the primitive queries on it.

use std::cell::Cell;

use glam::{DVec2, IVec2};
use rustc_hash::FxHashSet;

use super::column::{CLOSED_COLUMN, Column, ColumnTable, EMPTY_COLUMN, intersects_body};
use super::place::{Height, NavNode};
use super::shape::{CollisionShape, SHAPE_MARGIN, ShapeInstance};
use super::shape_index::ShapeIndex;
use crate::geometry::{Bounds, Grid, GridKind, Rect, Segment};
use crate::scene::SparseGrid;

/// A count of elementary steps, by which searches with no budget from the caller bound their time.
#[derive(Default)]
pub(super) struct WorkCounter(Cell<usize>);

impl WorkCounter {
    /// The work of visiting one node, relative to that of testing one edge of a shape.
    pub const NODE: usize = 32;
    /// About two million nodes.
    const LIMIT: usize = Self::NODE << 21;

    #[inline]
    pub fn add(&self, amount: usize) {
        self.0.set(self.0.get().saturating_add(amount));
    }

    pub fn is_exhausted(&self) -> bool {
        self.0.get() > Self::LIMIT
    }
}

pub(super) struct CollisionMap {
    pub grid: Grid,
    pub bounds: Rect,
    /// The index into `columns` of each cell.
    pub cells: SparseGrid<u32>,
    pub columns: ColumnTable,
    /// Shapes relative to the centre of a tile's cell, which columns reference by index.
    pub tile_shapes: Vec<CollisionShape>,
    pub object_shapes: ShapeIndex,
    pub max_step: Height,
    pub occupied: FxHashSet<NavNode>,
}

impl CollisionMap {
    pub fn new(max_step: Height, headroom: Height) -> Self {
        Self {
            grid: Grid::default(),
            bounds: Rect::default(),
            cells: SparseGrid::default(),
            columns: ColumnTable::new(headroom, false),
            tile_shapes: Vec::new(),
            object_shapes: ShapeIndex::default(),
            max_step,
            occupied: FxHashSet::default(),
        }
    }

    /// The map's bounds or, if it declares none, the bounding rectangle of its cells.
    pub fn compute_extent(&self) -> Rect {
        if !self.bounds.is_empty() {
            return self.bounds;
        }
        let cells = self.cells.iter().map(|(cell, _)| Rect::at(cell, IVec2::ONE));
        cells.fold(Rect::default(), Rect::union)
    }

    #[inline]
    pub fn get_column(&self, cell: IVec2) -> &Column {
        self.resolve_column(cell, self.cells.get(cell))
    }

    /// The column of `cell`, whose value in `cells` is `index`.
    #[inline(always)]
    pub fn resolve_column(&self, cell: IVec2, index: u32) -> &Column {
        let is_outside =
            index == EMPTY_COLUMN && !self.bounds.contains(cell) && !self.bounds.is_empty();
        self.columns.get(if is_outside { CLOSED_COLUMN } else { index })
    }

    /// The floor of `cell` that is nearest to `height`, disregarding shapes.
    #[inline]
    pub fn find_floor(&self, cell: IVec2, height: Height) -> Option<NavNode> {
        Some(NavNode { cell, floor: self.get_column(cell).find_floor(height)?.height })
    }

    /// The floors of `cell` whose centre no shape obstructs, lowest first.
    pub fn iter_nodes(&self, cell: IVec2, work: &WorkCounter) -> impl Iterator<Item = NavNode> {
        let nodes = self.get_column(cell).floors.iter();
        let nodes = nodes.map(move |floor| NavNode { cell, floor: floor.height });
        nodes.filter(move |&node| self.is_centre_free(node, work))
    }

    #[inline]
    pub fn has_shapes(&self) -> bool {
        !self.object_shapes.is_empty() || !self.tile_shapes.is_empty()
    }

    pub fn is_centre_free(&self, node: NavNode, work: &WorkCounter) -> bool {
        !self.has_shapes() || self.is_position_free(node, self.grid.centre(node.cell), work)
    }

    /// Whether no shape obstructs `position`, which must be in the cell of `node`.
    pub fn is_position_free(&self, node: NavNode, position: DVec2, work: &WorkCounter) -> bool {
        let point = Segment { start: position, end: position };
        !self.find_shapes(node, work).any(|shape| shape.obstructs(point))
    }

    /// The shapes that can obstruct a walker in `node`, some more than once.
    pub fn find_shapes(
        &self,
        node: NavNode,
        work: &WorkCounter,
    ) -> impl Iterator<Item = ShapeInstance<'_>> {
        let (column, grid) = (self.get_column(node.cell), &self.grid);
        let bounds = Bounds::from_centre(grid.centre(node.cell), 0.5 + SHAPE_MARGIN);
        let tile_shapes = column.shapes.iter().map(move |reference| {
            let cell = grid.from_lattice(grid.to_lattice(node.cell).wrapping_add(reference.offset));
            ShapeInstance {
                shape: &self.tile_shapes[reference.index as usize],
                origin: grid.centre(cell),
            }
        });
        let shapes = tile_shapes.chain(self.find_object_shapes(bounds, work));
        shapes
            .filter(move |instance| {
                !column.is_forced_open && self.blocks_floor(instance.shape, node.floor)
            })
            .inspect(|instance| work.add(2 * instance.shape.vertex_count()))
    }

    /// The shapes of objects whose bounding boxes overlap `bounds`, some more than once.
    pub fn find_object_shapes(
        &self,
        bounds: Bounds,
        work: &WorkCounter,
    ) -> impl Iterator<Item = ShapeInstance<'_>> {
        let candidates = self.object_shapes.find_candidates(bounds).inspect(|_| work.add(1));
        let shapes = candidates.filter(move |shape| shape.bounds.overlaps(bounds));
        shapes.map(|shape| ShapeInstance { shape, origin: DVec2::ZERO })
    }

    pub fn blocks_floor(&self, shape: &CollisionShape, floor: Height) -> bool {
        intersects_body(&shape.heights, &(floor..floor + self.columns.headroom))
    }

    /// A rectangle that contains the centres of `cells`, which must not be empty.
    pub fn get_centre_bounds(&self, cells: Rect) -> Bounds {
        let corners =
            Bounds { min: cells.min.as_dvec2(), max: (cells.max - 1).as_dvec2() }.corners();
        let is_regular = matches!(self.grid.kind(), GridKind::Diamond | GridKind::Square);
        Bounds::from_points(corners.map(|corner| self.grid.centre(corner.as_ivec2())))
            .grown(if is_regular { 0.0 } else { 1.0 })
    }
}
