//! Conversion between staggered cell coordinates and the diamond lattice.

use glam::{IVec2, Vec2Swizzles, ivec2};

/// Which lines of a staggered or hexagonal grid are shifted by half a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Stagger {
    /// Odd rows are shifted right.
    #[default]
    OddRows,
    /// Even rows are shifted right.
    EvenRows,
    /// Odd columns are shifted down.
    OddColumns,
    /// Even columns are shifted down.
    EvenColumns,
}

impl Stagger {
    /// Whether rows are shifted, and not columns.
    pub fn shifts_rows(self) -> bool {
        matches!(self, Self::OddRows | Self::EvenRows)
    }

    /// 1 for a shifted row or column, otherwise 0.
    pub(super) fn get_shift(self, line: i32) -> i32 {
        (line & 1) ^ i32::from(matches!(self, Self::EvenRows | Self::EvenColumns))
    }

    /// Transposes `point` if columns are shifted, so that the formulas for rows apply.
    pub(super) fn to_row_major<V: Vec2Swizzles>(self, point: V) -> V {
        if self.shifts_rows() { point } else { point.yx() }
    }

    /// The cell's coordinates on the diamond lattice, where cell (0, 0) is also at (0, 0).
    pub(super) fn to_lattice(self, cell: IVec2) -> IVec2 {
        let cell = self.to_row_major(cell);
        let (line, shift) = (i64::from(cell.y), self.get_shift(cell.y) - self.get_shift(0));
        let along = 2 * i64::from(cell.x) + i64::from(shift);
        let (across, down) = if self.shifts_rows() { (along, line) } else { (line, along) };
        ivec2(((down + across) / 2) as i32, ((down - across) / 2) as i32)
    }

    /// The inverse of [`Self::to_lattice`].
    pub(super) fn to_cell(self, lattice: IVec2) -> IVec2 {
        let (x, y) = (i64::from(lattice.x), i64::from(lattice.y));
        let (along, line) = if self.shifts_rows() { (x - y, x + y) } else { (x + y, x - y) };
        let shift = self.get_shift(line as i32) - self.get_shift(0);
        self.to_row_major(ivec2(((along - i64::from(shift)) / 2) as i32, line as i32))
    }
}
