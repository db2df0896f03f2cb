//! Bitmask autotiling: each cell stores a terrain kind, and its neighbours determine its shape.

use glam::IVec2;

use super::TileChange;
use super::sides::Sides;
use crate::error::Error;
use crate::geometry::{Grid, Rect};
use crate::scene::{Map, SparseGrid, Tile};

/// The distance in cells at which a kind affects other pieces: a coast depends on a bridge, which
/// depends on the adjacent water.
const DEPENDENCY_RADIUS: i32 = 2;

/// The kind of a cell of a [`TerrainMap`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Terrain {
    /// Dry land that joins nothing: a plain, a wood, a mountain.
    Land,
    /// Dry land at which a road may end.
    Building,
    /// Joins roads and the ends of bridges.
    Road,
    /// A bridge that runs from east to west, over a river or the sea.
    BridgeAlongX,
    /// A bridge that runs from north to south.
    BridgeAlongY,
    /// Joins rivers, passes under bridges and ends in the sea.
    River,
    /// Joins pipes.
    Pipe,
    /// Open water, with a coast wherever it meets land.
    Sea,
    /// Sea whose coast is a beach.
    Shoal,
    /// Sea with rocks in it.
    Reef,
}

impl Terrain {
    fn is_open_water(self) -> bool {
        matches!(self, Self::Sea | Self::Shoal | Self::Reef)
    }

    fn is_bridge(self) -> bool {
        matches!(self, Self::BridgeAlongX | Self::BridgeAlongY)
    }

    fn connects_road(self, step: IVec2) -> bool {
        match self {
            Self::BridgeAlongX => step.y == 0,
            Self::BridgeAlongY => step.x == 0,
            other => other == Self::Road,
        }
    }
}

/// Everything that a cell's image depends on. Equal pieces may share an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Piece {
    /// The cell's own kind.
    pub terrain: Terrain,
    /// The edges across which a road, bridge, pipe or shoal continues.
    pub joins: Sides,
    /// `Some` if the cell is in the sea, with the sides that have land: one of 47 shapes. Two
    /// adjacent edges make an inner corner, and a corner, listed only without them, an outer one.
    pub coast: Option<Sides>,
    /// The sides across which a river flows; in the sea, these are its mouths. A corner is listed
    /// where the river is wide enough to cover it.
    pub river: Sides,
}

/// A kind of terrain for each cell, from which it computes coasts, bends and crossings.
///
/// ```
/// use isoframe::{Grid, Sides, Terrain, TerrainMap, ivec2};
///
/// let mut board = TerrainMap::new(Grid::default())?;
/// board.set(ivec2(0, 0), Some(Terrain::Sea));
/// board.set(ivec2(1, 1), Some(Terrain::Land));
/// assert_eq!(board.piece(ivec2(0, 0)).unwrap().coast, Some(Sides::SOUTH_EAST));
/// # Ok::<(), isoframe::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TerrainMap {
    grid: Grid,
    /// By lattice point, so that every grid has the same neighbours.
    kinds: SparseGrid<Option<Terrain>>,
}

impl TerrainMap {
    /// An empty board, on any grid but the hexagonal.
    pub fn new(grid: Grid) -> Result<Self, Error> {
        super::check_grid(&grid).map(|()| Self { grid, kinds: SparseGrid::default() })
    }

    /// The kind of a cell. With none, it is off the board.
    pub fn get(&self, cell: IVec2) -> Option<Terrain> {
        self.kinds.get(self.grid.to_lattice(cell))
    }

    /// Sets the kind of a cell, and returns its previous kind.
    pub fn set(&mut self, cell: IVec2, terrain: Option<Terrain>) -> Option<Terrain> {
        self.kinds.set(self.grid.to_lattice(cell), terrain)
    }

    /// The shape that a cell has among its neighbours.
    pub fn piece(&self, cell: IVec2) -> Option<Piece> {
        let point = self.grid.to_lattice(cell);
        let terrain = self.kinds.get(point)?;
        let is_land = |next| self.kinds.get(next).is_some() && !self.is_in_sea(next);
        let coast =
            self.is_in_sea(point).then(|| match_sides(point, is_land).with_isolated_corners());
        Some(Piece {
            terrain,
            joins: self.get_joined_sides(point, terrain),
            coast,
            river: self.get_river_sides(point),
        })
    }

    /// Sets the kind of some cells, then gives them and their neighbours, in a layer of `map`, the
    /// tile that `tile_for` returns for each piece.
    pub fn paint(
        &mut self,
        map: &mut Map,
        layer: usize,
        edits: impl IntoIterator<Item = (IVec2, Option<Terrain>)>,
        mut tile_for: impl FnMut(Piece) -> Option<Tile>,
    ) -> Result<Vec<TileChange>, Error> {
        super::check_paintable(map, layer)?;
        let mut dirty_cells = SparseGrid::<bool>::default();
        for (cell, terrain) in edits {
            self.set(cell, terrain);
            dirty_cells.set(cell, true);
            let dependants =
                Rect::at(self.grid.to_lattice(cell), IVec2::ONE).grown(DEPENDENCY_RADIUS);
            for point in dependants.points().filter(|&point| self.kinds.get(point).is_some()) {
                dirty_cells.set(self.grid.from_lattice(point), true);
            }
        }
        let tiles =
            dirty_cells.iter().map(|(cell, _)| (cell, self.piece(cell).and_then(&mut tile_for)));
        super::apply_tiles(map, layer, tiles)
    }

    fn match_neighbours(&self, point: IVec2, predicate: impl Fn(Terrain) -> bool) -> Sides {
        match_sides(point, |next| self.kinds.get(next).is_some_and(&predicate))
    }

    fn is_in_sea(&self, point: IVec2) -> bool {
        let open =
            |kind: Terrain| kind.is_open_water() || kind.is_bridge() && !self.is_in_river(point);
        self.kinds.get(point).is_some_and(open)
    }

    fn is_in_river(&self, point: IVec2) -> bool {
        match self.kinds.get(point) {
            Some(kind) if kind.is_bridge() => {
                self.match_neighbours(point, Terrain::is_open_water).edges() == Sides::NONE
                    && self.match_neighbours(point, |kind| kind == Terrain::River) != Sides::NONE
            }
            kind => kind == Some(Terrain::River),
        }
    }

    fn get_river_sides(&self, point: IVec2) -> Sides {
        if self.is_in_river(point) {
            let water = match_sides(point, |next| self.is_in_river(next) || self.is_in_sea(next));
            let rivers = match_sides(point, |next| self.is_in_river(next));
            self.extend_past_border(point, water.edges()) | rivers.with_enclosed_corners()
        } else if self.is_in_sea(point) {
            match_sides(point, |next| self.is_in_river(next)).edges()
        } else {
            Sides::NONE
        }
    }

    fn get_joined_sides(&self, point: IVec2, terrain: Terrain) -> Sides {
        let same_kind = || self.match_neighbours(point, |kind| kind == terrain).edges();
        match terrain {
            Terrain::Road => self.extend_past_border(point, self.get_road_sides(point)),
            Terrain::BridgeAlongX => Sides::EAST | Sides::WEST,
            Terrain::BridgeAlongY => Sides::NORTH | Sides::SOUTH,
            Terrain::Pipe => self.extend_past_border(point, same_kind()),
            Terrain::Shoal => same_kind(),
            _ => Sides::NONE,
        }
    }

    /// A road turns to a building only where it would otherwise end.
    fn get_road_sides(&self, point: IVec2) -> Sides {
        let kind = |step| self.kinds.get(point.wrapping_add(step));
        let roads =
            Sides::from_predicate(|step| kind(step).is_some_and(|k| k.connects_road(step))).edges();
        if roads.steps().count() > 1 {
            return roads;
        }
        roads | self.match_neighbours(point, |kind| kind == Terrain::Building).edges()
    }

    /// Extends a dead end that points at the border of the board to that border.
    fn extend_past_border(&self, point: IVec2, joins: Sides) -> Sides {
        joins
            | Sides::from_predicate(|step| {
                joins.steps().eq([-step]) && self.kinds.get(point.wrapping_add(step)).is_none()
            })
    }
}

fn match_sides(point: IVec2, predicate: impl Fn(IVec2) -> bool) -> Sides {
    Sides::from_predicate(|step| predicate(point.wrapping_add(step)))
}
