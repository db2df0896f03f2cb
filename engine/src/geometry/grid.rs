//! The projection of each grid kind, and its cell adjacency.

use std::ops::Range;

use glam::{DVec2, IVec2, dvec2, ivec2};

use super::hexagon::HexLayout;
use super::rect::Rect;
use super::stagger::Stagger;
use crate::error::Error;

const MAX_TILE_SIZE: u32 = 16384;

/// The shape of a grid's cells, and how they are numbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GridKind {
    /// Diamonds, with x running to the lower right and y to the lower left.
    Diamond,
    /// Diamonds, numbered in rows and columns of the screen.
    Staggered(Stagger),
    /// Rectangles.
    Square,
    /// HexLayout.
    Hexagonal {
        /// Which lines are shifted.
        stagger: Stagger,
        /// The length in pixels of the two sides that run along a screen axis.
        side: u32,
    },
}

/// Converts between cells, positions and world pixels.
///
/// A *cell* is an integer coordinate. A *position* is a point on the ground, measured in cells;
/// on a staggered grid it uses the diamond's axes, so convert a cell with [`Grid::centre`].
/// A *world pixel* is a point of the rendered map, before the camera and its zoom.
///
/// ```
/// use isoframe::{Grid, dvec2, ivec2};
///
/// let grid = Grid::diamond(64, 32)?;
/// assert_eq!(grid.project(dvec2(2.0, 1.0)), dvec2(32.0, 48.0));
/// assert_eq!(grid.cell_at(grid.unproject(dvec2(0.0, -2.0))), ivec2(-1, -1));
/// # Ok::<(), isoframe::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    kind: GridKind,
    tile: IVec2,
    /// The size of a cell's bounding rectangle, which for odd tile sizes may be a pixel less than `tile`.
    cell: DVec2,
    /// The world pixel of position (0, 0).
    origin: DVec2,
}

impl Default for Grid {
    /// Diamonds of 64x32.
    fn default() -> Self {
        let tile = ivec2(64, 32);
        Self { kind: GridKind::Diamond, tile, cell: tile.as_dvec2(), origin: DVec2::ZERO }
    }
}

impl Grid {
    /// A grid whose cells measure `width` by `height` pixels.
    pub fn new(kind: GridKind, width: u32, height: u32) -> Result<Self, Error> {
        let min_size = if matches!(kind, GridKind::Diamond | GridKind::Square) { 1 } else { 2 };
        if width.min(height) < min_size || width.max(height) > MAX_TILE_SIZE {
            return Err(Error::TileSize { width, height, least: min_size });
        }
        let tile = ivec2(width as i32, height as i32);
        if let GridKind::Hexagonal { stagger, side } = kind
            && side > stagger.to_row_major(tile).y as u32
        {
            return Err(Error::HexagonSide { side });
        }
        let mut grid = Self { kind, tile, cell: tile.as_dvec2(), origin: DVec2::ZERO };
        if let Some(layout) = grid.hex_layout() {
            grid.cell = layout.size();
            if grid.has_diamonds() {
                grid.origin = layout.cell_origin(IVec2::ZERO) + dvec2(grid.cell.x / 2.0, 0.0);
            }
        }
        Ok(grid)
    }

    /// The isometric grid.
    pub fn diamond(width: u32, height: u32) -> Result<Self, Error> {
        Self::new(GridKind::Diamond, width, height)
    }

    /// The grid of a top-down map.
    pub fn square(width: u32, height: u32) -> Result<Self, Error> {
        Self::new(GridKind::Square, width, height)
    }

    /// The shape of the cells.
    pub fn kind(&self) -> GridKind {
        self.kind
    }

    /// The size of a tile in pixels.
    pub fn tile_size(&self) -> IVec2 {
        self.tile
    }

    /// Whether depth decreases along both axes of a position. Otherwise it does only along y.
    #[inline]
    pub fn has_diamonds(&self) -> bool {
        matches!(self.kind, GridKind::Diamond | GridKind::Staggered(_))
    }

    /// The world pixel of a position on the ground.
    #[inline]
    pub fn project(&self, position: DVec2) -> DVec2 {
        if self.has_diamonds() {
            self.origin + dvec2(position.x - position.y, position.x + position.y) * self.cell / 2.0
        } else {
            position * self.cell
        }
    }

    /// The position on the ground at a world pixel.
    #[inline]
    pub fn unproject(&self, pixel: DVec2) -> DVec2 {
        let cells = (pixel - self.origin) / self.cell;
        if self.has_diamonds() { dvec2(cells.y + cells.x, cells.y - cells.x) } else { cells }
    }

    /// The displacement on the ground that corresponds to `offset` in world pixels.
    #[inline]
    pub(crate) fn unproject_vector(&self, offset: DVec2) -> DVec2 {
        self.unproject(offset) - self.unproject(DVec2::ZERO)
    }

    /// The position of a cell's centre.
    pub fn centre(&self, cell: IVec2) -> DVec2 {
        match self.kind {
            GridKind::Hexagonal { .. } => self.unproject(self.cell_origin(cell) + self.cell / 2.0),
            _ => self.to_lattice(cell).as_dvec2() + 0.5,
        }
    }

    #[inline]
    pub(crate) fn is_hexagonal(&self) -> bool {
        matches!(self.kind, GridKind::Hexagonal { .. })
    }

    /// The cell that contains a position. A border belongs to the cell with the larger coordinate.
    #[inline]
    pub fn cell_at(&self, position: DVec2) -> IVec2 {
        match self.hex_layout() {
            Some(layout) if !self.has_diamonds() => layout.cell_at(self.project(position)),
            _ => self.from_lattice(position.floor().as_ivec2()),
        }
    }

    /// A cell's coordinates along the axes of positions. Only a staggered grid changes it.
    #[inline]
    pub fn to_lattice(&self, cell: IVec2) -> IVec2 {
        if let GridKind::Staggered(stagger) = self.kind { stagger.to_lattice(cell) } else { cell }
    }

    /// The inverse of [`Grid::to_lattice`].
    #[inline]
    pub fn from_lattice(&self, point: IVec2) -> IVec2 {
        if let GridKind::Staggered(stagger) = self.kind { stagger.to_cell(point) } else { point }
    }

    /// The cells that share an edge with `cell`: four, or six for a hexagon.
    pub fn neighbours(&self, cell: IVec2) -> impl Iterator<Item = IVec2> + use<> {
        let (cells, count) = match self.hex_layout() {
            Some(layout) if !self.has_diamonds() => (layout.neighbours(cell), 6),
            _ => (self.offset_cell(cell, [(0, -1), (1, 0), (0, 1), (-1, 0), (0, 0), (0, 0)]), 4),
        };
        cells.into_iter().take(count)
    }

    /// The cells that share only a corner with `cell`: four, or none for a hexagon.
    pub fn corner_neighbours(&self, cell: IVec2) -> impl Iterator<Item = IVec2> + use<> {
        let count = if self.is_hexagonal() { 0 } else { 4 };
        self.offset_cell(cell, [(1, -1), (1, 1), (-1, 1), (-1, -1)]).into_iter().take(count)
    }

    /// The corners of a cell in order, as positions.
    pub fn outline(&self, cell: IVec2) -> Vec<DVec2> {
        match self.hex_layout() {
            Some(layout) if !self.has_diamonds() => {
                layout.outline().map(|point| self.unproject(self.cell_origin(cell) + point)).into()
            }
            _ => [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
                .map(|(x, y)| self.centre(cell) + dvec2(x, y))
                .into(),
        }
    }

    /// The bounding rectangle of `cells` in world pixels, as Tiled measures a map.
    pub fn pixel_bounds(&self, cells: Rect) -> Rect {
        let (min, count) = (cells.min.as_dvec2(), cells.size().as_dvec2());
        let (corner, size) = match self.hex_layout() {
            Some(layout) => {
                (min * layout.pitch(), count * layout.pitch() + layout.get_margin(cells.size()))
            }
            None if self.has_diamonds() => (
                dvec2(min.x - min.y - count.y, min.x + min.y) * self.cell / 2.0,
                count.element_sum() * self.cell / 2.0,
            ),
            None => (min * self.cell, count * self.cell),
        };
        Rect::at(corner.as_ivec2(), size.as_ivec2())
    }

    /// The size in pixels of a cell's bounding rectangle.
    pub(crate) fn cell_size(&self) -> DVec2 {
        self.cell
    }

    /// The world pixel at the top left of a cell's bounding rectangle.
    #[inline]
    pub(crate) fn cell_origin(&self, cell: IVec2) -> DVec2 {
        match self.hex_layout() {
            Some(layout) => layout.cell_origin(cell),
            None => self.project(cell.as_dvec2() + 0.5) - self.cell / 2.0,
        }
    }

    /// Whether the centre of `pixel`, relative to a cell's bounding rectangle, is in that cell.
    pub(crate) fn is_pixel_in_cell(&self, pixel: IVec2) -> bool {
        let centre = self.cell_origin(IVec2::ZERO) + pixel.as_dvec2() + 0.5;
        self.cell_at(self.unproject(centre)) == IVec2::ZERO
    }

    /// Yields each row and its column range: a superset of the cells of `within` whose
    /// [`Grid::cell_origin`] lies between the minimum and maximum in `area`.
    pub(crate) fn rows_with_origins_in(
        &self,
        area: [DVec2; 2],
        within: Rect,
    ) -> impl Iterator<Item = (i32, Range<i32>)> + use<> {
        let is_diamond = self.kind == GridKind::Diamond;
        let pitch = match self.hex_layout() {
            Some(layout) => layout.pitch(),
            None if is_diamond => self.cell / 2.0,
            None => self.cell,
        };
        // A margin of one pitch covers shifted lines, and the offset of a diamond's origin.
        let steps = Rect::from_points(area.map(|point| point / pitch)).grown(1);
        let [left, top] = steps.min.to_array().map(i64::from);
        let [right, bottom] = steps.max.to_array().map(i64::from);
        let rows =
            if is_diamond { (top - right) / 2 - 1..(bottom - left) / 2 + 1 } else { top..bottom };
        clamp_range(rows, within.min.y..within.max.y).map(move |row| {
            let y = i64::from(row);
            let skewed = (left + y).max(top - y)..(right + y).min(bottom - y) + 1;
            (
                row,
                clamp_range(
                    if is_diamond { skewed } else { left..right },
                    within.min.x..within.max.x,
                ),
            )
        })
    }

    /// The sort key that orders a layer's cells as Tiled draws them, except on a square grid.
    pub(crate) fn draw_order_key(&self, cell: IVec2) -> [i64; 2] {
        let (x, y) = (i64::from(cell.x), i64::from(cell.y));
        match self.kind {
            GridKind::Diamond => [x + y, x],
            GridKind::Staggered(stagger) | GridKind::Hexagonal { stagger, .. }
                if !stagger.shifts_rows() =>
            {
                [2 * y + i64::from(stagger.get_shift(cell.x)), x]
            }
            _ => [y, x],
        }
    }

    #[inline]
    fn hex_layout(&self) -> Option<HexLayout> {
        match self.kind {
            GridKind::Staggered(stagger) => Some(HexLayout::new(self.tile, 0, stagger)),
            GridKind::Hexagonal { stagger, side } => {
                Some(HexLayout::new(self.tile, side as i32, stagger))
            }
            GridKind::Diamond | GridKind::Square => None,
        }
    }

    fn offset_cell<const N: usize>(&self, cell: IVec2, offsets: [(i32, i32); N]) -> [IVec2; N] {
        let start = self.to_lattice(cell);
        offsets.map(|(x, y)| self.from_lattice(start.wrapping_add(ivec2(x, y))))
    }
}

fn clamp_range(range: Range<i64>, limits: Range<i32>) -> Range<i32> {
    let clamp = |value: i64| value.max(limits.start.into()).min(limits.end.into()) as i32;
    clamp(range.start)..clamp(range.end)
}
