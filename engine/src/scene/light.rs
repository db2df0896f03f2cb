//! Point lights and the fog of war.

use glam::{DVec2, IVec2};

use super::journal::Journal;
use super::sparse_grid::SparseGrid;
use crate::geometry::{Grid, GridKind, Rect};
use crate::raster::Colour;

/// A point light. It casts no shadows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Where it is on the ground.
    pub position: DVec2,
    /// How far it reaches to the left and right, in world pixels. The lit area is a circle on the ground.
    pub radius: f32,
    /// Its colour at the centre.
    pub colour: Colour,
}

/// The fog of war: the visibility of each cell, from [`Fog::HIDDEN`] to [`Fog::CLEAR`].
///
/// Fog darkens the ground with soft edges. What stands in a hidden cell is neither drawn nor picked.
#[derive(Clone, Default)]
pub struct Fog {
    /// The complement of the visibility of the cells that were not set.
    darkness: u8,
    cells: SparseGrid<Option<u8>>,
    pub(crate) journal: Journal<()>,
}

impl Fog {
    /// Not seen at all.
    pub const HIDDEN: u8 = 0;
    /// A suitable value for cells that were seen earlier.
    pub const EXPLORED: u8 = 110;
    /// In full view, as every cell is at first.
    pub const CLEAR: u8 = 255;

    /// Sets every cell of the unbounded grid.
    pub fn fill(&mut self, visibility: u8) {
        self.darkness = !visibility;
        self.cells = SparseGrid::default();
        self.journal.record_reset();
    }

    /// Sets one cell.
    pub fn set(&mut self, cell: IVec2, visibility: u8) {
        if self.get(cell) != visibility {
            self.cells.set(cell, Some(visibility));
            self.journal.record_reset();
        }
    }

    /// The visibility of `cell`.
    #[inline]
    pub fn get(&self, cell: IVec2) -> u8 {
        self.cells.get(cell).unwrap_or(!self.darkness)
    }

    /// The values set for the 2x2 cells from the lattice point `first`, row by row. A cell that has
    /// only the value of the last [`Fog::fill`] gives `None`.
    #[inline(always)]
    pub(crate) fn get_quad(&self, grid: &Grid, first: IVec2) -> [Option<u8>; 4] {
        let get_cell = |step: (i32, i32)| {
            self.get_explicit(grid.from_lattice(first.wrapping_add(step.into())))
        };
        match grid.kind() {
            GridKind::Staggered(_) => [(0, 0), (1, 0), (0, 1), (1, 1)].map(get_cell),
            _ => self.cells.get_quad(first),
        }
    }

    #[inline]
    pub(crate) fn get_explicit(&self, cell: IVec2) -> Option<u8> {
        self.cells.get(cell)
    }

    /// The value of the last [`Fog::fill`].
    #[inline]
    pub(crate) fn fill_value(&self) -> u8 {
        !self.darkness
    }

    /// A rectangle around every cell that was set since the last fill.
    pub(crate) fn extent(&self) -> Rect {
        self.cells.extent()
    }

    /// Whether no cell has been darkened since the last fill.
    pub(crate) fn is_clear(&self) -> bool {
        self.darkness == 0 && self.cells.extent().is_empty()
    }
}
