//! Detects a floor of thick blocks or long grass, which must not be classified as standing.

use glam::{DVec2, IVec2};

use crate::geometry::Rect;
use crate::scene::{Layer, Level, Scene, Tile};

/// The maximum number of cells sampled from the floor layer.
const MAX_SAMPLE_COUNT: usize = 2048;

impl Scene {
    /// The pixels by which the floor's tiles rise above their cells, if they are thick.
    ///
    /// The floor is the lowest visible tile layer, if most of its tiles are contiguous and they
    /// are not walls on an image layer.
    pub(super) fn measure_floor_thickness(&self) -> Option<f64> {
        let (layers, grid) = (self.map.layers(), self.map.grid());
        let index = layers.iter().position(|layer| layer.visible && !layer.extent().is_empty())?;
        let floor = &layers[index];
        let is_standing = |tile: Tile| {
            self.tile_role(floor, tile)
                .is_some_and(|role| role.level == Level::Sprite && !role.marked)
        };
        floor.used_art(&self.art).find(|&art| is_standing(art.into()))?;
        let stride = (floor.tiles().count() / MAX_SAMPLE_COUNT) | 1;
        let samples: Vec<_> = floor.tiles().step_by(stride).collect();
        let standing = samples.iter().filter(|(_, tile)| is_standing(*tile));
        let mut heights: Vec<f64> =
            standing.filter_map(|(_, tile)| self.get_height_above_cell(tile.art)).collect();
        heights.sort_by(f64::total_cmp);
        let (median, cell_height) = (*heights.get(heights.len() / 2)?, grid.cell_size().y);

        let has_tile = |cell: &IVec2| floor.tile(*cell).is_some();
        let cells = || samples.iter().map(|(cell, _)| *cell);
        let contiguous =
            cells().filter(|&cell| grid.neighbours(cell).filter(has_tile).count() >= 3);
        // Tall tiles may be houses among streets, so they need a majority. Long grass needs less.
        let min_fraction = if 2.0 * median <= cell_height { 0.125 } else { 0.5 };
        let is_floor = 2 * contiguous.count() >= samples.len()
            && heights.len() as f64 > min_fraction * samples.len() as f64;

        // An image below is the ground or a sky. Walls are taller than a cube, or have no interior.
        let interior = cells().filter(|&cell| {
            grid.neighbours(cell).chain(grid.corner_neighbours(cell)).all(|cell| has_tile(&cell))
        });
        let is_wall_shaped = median > 1.5 * cell_height || 4 * interior.count() < samples.len();
        let bounds =
            cells().map(|cell| Rect::at(cell, IVec2::ONE)).fold(Rect::default(), Rect::union);
        let is_on_image = || {
            let neighbours = cells().flat_map(|cell| grid.neighbours(cell));
            let mut gaps = neighbours.filter(|cell| bounds.contains(*cell) && !has_tile(cell));
            gaps.any(|cell| layers[..index].iter().any(|layer| self.is_image_under(layer, cell)))
        };
        (is_floor && !(is_wall_shaped && is_on_image()))
            .then(|| median + floor.excess_elevation().max(0.0))
    }

    /// Whether `layer` has an image that scrolls with the map and is visible at the centre of `cell`.
    fn is_image_under(&self, layer: &Layer, cell: IVec2) -> bool {
        let image = layer.image.filter(|_| layer.visible && layer.parallax == DVec2::ONE);
        let Some((image, entry)) = image.and_then(|i| Some((i, self.art.entry(i.art)?))) else {
            return false;
        };
        let grid = self.map.grid();
        let pixel = (grid.project(grid.centre(cell)) - image.corner - layer.offset).as_ivec2();
        let wrapped = pixel.rem_euclid(entry.image.size().max(IVec2::ONE));
        entry.image.bounds().contains(IVec2::select(image.repeat, wrapped, pixel))
    }
}
