//! Offset coordinates of hexagonal and staggered grids.

use glam::{DVec2, IVec2, dvec2, ivec2};

use super::stagger::Stagger;

/// The dimensions of a hexagonal grid, transposed if necessary so that rows are shifted.
/// A staggered grid is the case with a side length of 0. Halves are rounded down, as in Tiled.
#[derive(Clone, Copy)]
pub(super) struct HexLayout {
    stagger: Stagger,
    half_width: f64,
    /// The height of the triangle at the top of a cell, and of that at the bottom.
    cap_height: f64,
    side: f64,
}

impl HexLayout {
    pub fn new(tile: IVec2, side: i32, stagger: Stagger) -> Self {
        let tile = stagger.to_row_major(tile);
        let (half_width, cap_height) = (f64::from(tile.x / 2), f64::from((tile.y - side) / 2));
        Self { stagger, half_width, cap_height, side: f64::from(side) }
    }

    /// The size of one cell.
    pub fn size(self) -> DVec2 {
        self.stagger.to_row_major(dvec2(2.0 * self.half_width, 2.0 * self.cap_height + self.side))
    }

    /// The distance between adjacent cells, excluding the shift.
    pub fn pitch(self) -> DVec2 {
        self.stagger.to_row_major(dvec2(2.0 * self.half_width, self.cap_height + self.side))
    }

    /// The pixel size of a block of `count` cells, minus `count` pitches.
    pub fn get_margin(self, count: IVec2) -> DVec2 {
        let shifted = if self.stagger.to_row_major(count).y > 1 { self.half_width } else { 0.0 };
        self.stagger.to_row_major(dvec2(shifted, self.cap_height))
    }

    /// The top left corner of a cell's bounding rectangle.
    pub fn cell_origin(self, cell: IVec2) -> DVec2 {
        let shift =
            f64::from(self.stagger.get_shift(self.stagger.to_row_major(cell).y)) * self.half_width;
        cell.as_dvec2() * self.pitch() + self.stagger.to_row_major(dvec2(shift, 0.0))
    }

    pub fn cell_at(self, pixel: DVec2) -> IVec2 {
        let pixel = self.stagger.to_row_major(pixel);
        let column = |row: f64| {
            let shift = f64::from(self.stagger.get_shift(row as i32));
            (pixel.x / self.half_width - shift) / 2.0
        };
        let mut row = (pixel.y / (self.cap_height + self.side)).floor();
        let centre_distance = (2.0 * column(row).rem_euclid(1.0) - 1.0).abs();
        if pixel.y - row * (self.cap_height + self.side) < self.cap_height * centre_distance {
            row -= 1.0;
        }
        self.stagger.to_row_major(dvec2(column(row).floor(), row).as_ivec2())
    }

    /// The six corners, relative to the cell's origin.
    pub fn outline(self) -> [DVec2; 6] {
        let (w, low) = (self.half_width, self.cap_height + self.side);
        [
            (w, 0.0),
            (2.0 * w, self.cap_height),
            (2.0 * w, low),
            (w, low + self.cap_height),
            (0.0, low),
            (0.0, self.cap_height),
        ]
        .map(|(x, y)| self.stagger.to_row_major(dvec2(x, y)))
    }

    pub fn neighbours(self, cell: IVec2) -> [IVec2; 6] {
        let right = self.stagger.get_shift(self.stagger.to_row_major(cell).y);
        [(right, -1), (1, 0), (right, 1), (right - 1, 1), (-1, 0), (right - 1, -1)]
            .map(|(x, y)| cell.wrapping_add(self.stagger.to_row_major(ivec2(x, y))))
    }
}
