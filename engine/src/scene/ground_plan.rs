//! The inferred ground plan of a standing tile that does not simply fill its cell.

use glam::{DVec2, IVec2, Vec2Swizzles};
use rustc_hash::FxHashMap;

use super::tile::Tile;
use crate::art_id::ArtId;
use crate::geometry::Bounds;

/// The thickness in cells of the box by which a wall is sorted.
const SORT_THICKNESS: f64 = 1.0 / 16.0;
/// The distance in cells from an edge within which a wall is on it.
const MAX_EDGE_DISTANCE: f64 = 0.15;

/// Positions are relative to the centre of the tile's cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GroundPlan {
    /// A thin wall along an edge.
    Wall(Wall),
    /// Two thin walls that meet at the farthest corner.
    Corner([Wall; 2]),
    /// A thin wall with a doorway.
    Arch(Wall),
    /// A footprint of several cells.
    Solid(Bounds),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Wall {
    pub bounds: Bounds,
    /// The lattice step across the edge that is nearest to it.
    pub normal: IVec2,
    /// In pixels.
    pub height: f64,
}

/// The ground plans of one layer's tiles.
#[derive(Debug, PartialEq)]
pub(crate) struct GroundPlans {
    /// By art and horizontal flip.
    pub plans: FxHashMap<(ArtId, bool), GroundPlan>,
    /// Whether walls sort as boxes. Otherwise they sort by their centre.
    pub has_boxes: bool,
}

impl GroundPlans {
    pub fn get(&self, tile: Tile) -> Option<GroundPlan> {
        let is_upright = !tile.flip.vertical && !tile.flip.diagonal;
        self.plans.get(&(tile.art, tile.flip.horizontal)).copied().filter(|_| is_upright)
    }
}

impl GroundPlan {
    /// The walls that cannot be passed.
    pub fn closed_walls(&self) -> &[Wall] {
        match self {
            Self::Wall(wall) => std::slice::from_ref(wall),
            Self::Corner(walls) => walls,
            Self::Arch(_) | Self::Solid(_) => &[],
        }
    }

    /// The footprint by which it is sorted: a strip along an edge, or the centre of a cell.
    ///
    /// Among tiles with only these footprints, order by box agrees with order by centre wherever
    /// two overlap on screen, so Tiled's order is preserved.
    pub fn get_sort_bounds(&self) -> Bounds {
        match self {
            Self::Wall(wall) | Self::Arch(wall) if wall.is_on_edge() => {
                let (normal, along) = (wall.normal.as_dvec2(), wall.normal.perp().as_dvec2() / 2.0);
                Bounds::from_points([normal * (0.5 - SORT_THICKNESS) - along, normal / 2.0 + along])
            }
            Self::Solid(bounds) => {
                let (x, depth) = (bounds.centre().x.round(), bounds.centre().element_sum().round());
                Bounds::from_centre(DVec2::new(x, depth - x), 0.0)
            }
            _ => Bounds::from_centre(DVec2::ZERO, 0.0),
        }
    }

    /// The footprint of its box, if it is one wall along an edge.
    pub fn get_box_bounds(&self) -> Option<Bounds> {
        Some(self.get_sort_bounds()).filter(|bounds| bounds.min != bounds.max)
    }
}

impl Wall {
    pub fn is_on_edge(&self) -> bool {
        let normal = self.normal.as_dvec2();
        normal.dot(self.bounds.min).max(normal.dot(self.bounds.max)) > 0.5 - MAX_EDGE_DISTANCE
    }

    /// The wall with x and y exchanged, which is its mirror image on screen.
    pub fn transposed(self) -> Self {
        let bounds = Bounds { min: self.bounds.min.yx(), max: self.bounds.max.yx() };
        Self { bounds, normal: self.normal.yx(), ..self }
    }
}
