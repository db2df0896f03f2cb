//! Painting with Tiled's Wang sets.

use glam::{DVec2, IVec2};

use super::TileChange;
use super::sides::Sides;
use super::solver::WangSolver;
use super::wang_rules::WangRules;
use crate::error::Error;
use crate::geometry::Rect;
use crate::scene::{Map, WangSet};

/// Paints the terrains of a [`WangSet`], and updates the adjacent tiles to match.
///
/// Terrain 1 is the set's first, and 0 erases. Each method returns the cells that it changed.
/// Variants are chosen by their probability, deterministically for each cell.
#[derive(Clone, Debug)]
pub struct TerrainBrush {
    /// The cells that it may change, such as the bounds of a finite map. By default, all.
    pub limits: Option<Rect>,
    rules: WangRules,
}

impl TerrainBrush {
    /// A brush for a corner, edge or mixed set.
    pub fn new(set: &WangSet) -> Self {
        Self { limits: None, rules: WangRules::new(set) }
    }

    /// Covers whole cells with a terrain.
    pub fn fill(
        &self,
        map: &mut Map,
        layer: usize,
        cells: impl IntoIterator<Item = IVec2>,
        terrain: u8,
    ) -> Result<Vec<TileChange>, Error> {
        self.run_solver(map, layer, terrain, |solver| {
            cells.into_iter().for_each(|cell| solver.paint_cell(cell, terrain));
        })
    }

    /// Paints as a brush that is dragged along `path`. With an edge set this draws a road from each
    /// cell to the next, so pass the last cell of one call as the first of the next. With other
    /// sets, and when erasing, it is [`TerrainBrush::fill`].
    pub fn drag(
        &self,
        map: &mut Map,
        layer: usize,
        path: &[IVec2],
        terrain: u8,
    ) -> Result<Vec<TileChange>, Error> {
        if terrain == 0 || self.rules.sides.contains(&1) {
            return self.fill(map, layer, path.iter().copied(), terrain);
        }
        self.run_solver(map, layer, terrain, |solver| {
            path.windows(2).for_each(|ends| solver.paint_segment(ends[0], ends[1], terrain));
        })
    }

    /// Paints the one corner or edge that is nearest to a position, as Tiled's terrain brush does.
    pub fn dab(
        &self,
        map: &mut Map,
        layer: usize,
        position: DVec2,
        terrain: u8,
    ) -> Result<Vec<TileChange>, Error> {
        let from_centre = (position - position.floor()) * 2.0 - 1.0;
        let distance = |side: &&usize| Sides::OFFSETS[**side].as_dvec2().distance(from_centre);
        let nearest = self.rules.sides.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        self.run_solver(map, layer, terrain, |solver| {
            let point = position.floor().as_ivec2();
            nearest.into_iter().for_each(|&side| solver.paint_side(point, side, terrain));
        })
    }

    /// Makes the neighbours of `cells` match them, after those were set by other means.
    pub fn mend(
        &self,
        map: &mut Map,
        layer: usize,
        cells: impl IntoIterator<Item = IVec2>,
    ) -> Result<Vec<TileChange>, Error> {
        self.run_solver(map, layer, 0, |solver| {
            cells.into_iter().for_each(|cell| solver.fix_cell(cell))
        })
    }

    fn run_solver(
        &self,
        map: &mut Map,
        layer: usize,
        terrain: u8,
        paint: impl FnOnce(&mut WangSolver),
    ) -> Result<Vec<TileChange>, Error> {
        super::check_paintable(map, layer)?;
        if terrain != 0 && !self.rules.transitions.contains_key(&terrain) {
            return Err(Error::NoSuchTerrain(terrain));
        }
        let mut solver =
            WangSolver::new(&self.rules, self.limits, map.grid(), &map.layers()[layer]);
        paint(&mut solver);
        let tiles = solver.solve();
        super::apply_tiles(map, layer, tiles)
    }
}
