//! What a tile or an object contributes to the cells that it covers.

use glam::{DVec2, IVec2};

use super::place::Height;
use crate::geometry::{Bounds, Grid, Rect};

/// The distance in cells that a footprint may extend into a cell without covering it.
const OVERHANG_TOLERANCE: f64 = 0.25;
/// The maximum side of a footprint, in cells.
pub(super) const MAX_FOOTPRINT_SIZE: f64 = 256.0;

/// The cost of moving one cell, in 256ths.
pub(super) type Cost = u32;
pub(super) const DEFAULT_COST: Cost = 256;

/// Converts `cost` to fixed point, clamped to the range from 1/16 to 1,000.
pub(super) fn to_cost(cost: f64) -> Cost {
    (cost.clamp(1.0 / 16.0, 1000.0) * f64::from(DEFAULT_COST)).round() as Cost
}

/// One contribution to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Collider {
    /// A slab to stand on.
    Floor { base: Height, top: Height, blocked: Option<bool> },
    /// An item on a floor. If it `blocks`, it stops walkers up to `top`. It stops sight up to
    /// `opaque_top`.
    Obstacle { base: Height, top: Height, opaque_top: Height, blocks: bool },
    /// Stops sight across the edge towards the lattice step `normal`, from `base` to `top`.
    OpaqueEdge { normal: IVec2, base: Height, top: Height },
    /// Blocks or opens every floor.
    Override(bool),
    /// The cost of entering the floor at or just below `height`.
    Cost { height: Height, cost: Cost },
    /// The collision shape of a tile in this cell or near it.
    Shape(TileShapeRef),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct TileShapeRef {
    /// The index into the collision map's tile shapes.
    pub index: u32,
    /// The lattice offset of the tile's cell from this cell.
    pub offset: IVec2,
    /// The top of the tile, if it is a floor.
    pub floor: Option<Height>,
}

/// A rectangle of lattice points.
#[derive(Clone, Copy, Debug)]
pub(super) struct Footprint(Rect);

impl Footprint {
    /// The cells that a box of `size` covers when its nearest corner is at position `corner`.
    pub fn from_box(grid: &Grid, corner: DVec2, size: DVec2) -> Self {
        let centre = (corner - size / 2.0).floor();
        let min = (corner - size + OVERHANG_TOLERANCE).floor().min(centre);
        let max = (corner - OVERHANG_TOLERANCE).ceil().max(centre + 1.0);
        if !grid.is_hexagonal() {
            return Self(Rect { min: min.as_ivec2(), max: max.as_ivec2() });
        }
        // Hexagons do not lie on the lattice of positions, so anchor the nearest cell.
        let nearest_cell = grid.cell_at(corner - size.min(DVec2::ONE) / 2.0);
        let size = (max - min).as_ivec2();
        Self(Rect::at(nearest_cell.saturating_sub(size).saturating_add(IVec2::ONE), size))
    }

    /// A superset of the cells that overlap `bounds`.
    pub fn from_bounds(grid: &Grid, bounds: Bounds) -> Self {
        // Converting positions beyond the range of `i32` saturates, which keeps the size bounded.
        let to_point = |position: DVec2| {
            if grid.is_hexagonal() { grid.cell_at(position) } else { position.floor().as_ivec2() }
        };
        let (min, max) = (to_point(bounds.min), to_point(bounds.max).saturating_add(IVec2::ONE));
        Self(Rect { min, max }.grown(grid.is_hexagonal().into()))
    }

    pub fn cell_count(self) -> usize {
        self.0.point_count()
    }

    pub fn to_central_cell(self) -> Self {
        Self(self.0.intersection(Rect::at(self.0.min + self.0.size() / 2, IVec2::ONE)))
    }

    pub fn cells(self, grid: Grid) -> impl Iterator<Item = IVec2> {
        self.0.points().map(move |point| grid.from_lattice(point))
    }
}
