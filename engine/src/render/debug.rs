//! The debug overlay.

use glam::{DVec2, IVec2, dvec2};
use rustc_hash::FxHashSet;

use super::renderer::Renderer;
use super::tile_cache::tiles::DirtyLevel;
use crate::geometry::{Grid, Rect, Volume};
use crate::raster::Colour;
use crate::raster::band::{RASTER_TILE, to_pixel_rect};
use crate::scene::{Camera, Overlay, Scene};

const GRID_COLOUR: Colour = Colour::rgba(255, 255, 255, 56);
const BOX_COLOUR: Colour = Colour::rgb(255, 220, 60);
const RASTERIZED_COLOUR: Colour = Colour::rgba(255, 40, 40, 60);
/// The height of a cell, in surface pixels, below which the grid would hide the scene.
const MIN_CELL_HEIGHT: f64 = 8.0;

impl Renderer {
    /// Overlays that explain the last frame: the grid in white, boxes in yellow, and in red the
    /// areas where the cached ground was rasterized again. Add them to [`Camera::overlays`] for the
    /// next.
    pub fn debug_overlays(&self, scene: &Scene, camera: &Camera) -> Vec<Overlay> {
        let grid = scene.map.grid();
        let size = self.viewport.output_area.size();
        let cache = &self.state.cache;
        let mut builder = OverlayBuilder { grid, camera, size, overlays: Vec::new() };
        if self.viewport.area.is_empty() {
            return builder.overlays;
        }
        let is_rasterized = |tile: IVec2| {
            cache.get_band(tile.y).derived.tiles.get_state(tile.x).change
                == Some(DirtyLevel::Ground)
        };
        let mut rasterized = Vec::new();
        self.viewport
            .area
            .to_block_coords(RASTER_TILE)
            .collect_rects(is_rasterized, &mut rasterized);
        for tiles in rasterized {
            let rect = self
                .viewport
                .to_output_rect(to_pixel_rect(tiles))
                .shifted(-camera.view(grid, size).min);
            builder.overlays.push(Overlay::Rect { rect, colour: RASTERIZED_COLOUR });
        }
        if grid.cell_size().y * camera.clamped_zoom() >= MIN_CELL_HEIGHT {
            builder.add_grid_lines();
        }
        let instances =
            cache.bands.iter().flat_map(|band| &band.layers).flat_map(|layer| &layer.instances);
        let depths = instances
            .map(|instance| &instance.depth)
            .chain(self.get_world_items().iter_items().map(|item| &item.depth));
        let mut drawn = FxHashSet::default();
        depths
            .filter(|depth| depth.has_box && drawn.insert(depth.volume))
            .for_each(|depth| builder.add_wireframe(&depth.volume));
        builder.overlays
    }
}

struct OverlayBuilder<'a> {
    grid: &'a Grid,
    camera: &'a Camera,
    size: IVec2,
    overlays: Vec<Overlay>,
}

impl OverlayBuilder<'_> {
    /// Each cell adds the first half of its outline, and its neighbours add the rest.
    fn add_grid_lines(&mut self) {
        let view = self.camera.view(self.grid, self.size);
        let [min, max] =
            [view.min, view.max].map(|pixel| pixel.as_dvec2() / self.camera.clamped_zoom());
        let all_cells = Rect { min: IVec2::MIN, max: IVec2::MAX };
        for (y, columns) in
            self.grid.rows_with_origins_in([min - self.grid.cell_size(), max], all_cells)
        {
            for x in columns {
                let outline = self.grid.outline(IVec2::new(x, y));
                for edge in outline.windows(2).take(outline.len() / 2) {
                    self.add_line((edge[0], 0.0), (edge[1], 0.0), GRID_COLOUR);
                }
            }
        }
    }

    fn add_wireframe(&mut self, volume: &Volume) {
        let [min, max] = volume.corners(self.camera.position);
        let corners = [(min.x, min.y), (max.x, min.y), (max.x, max.y), (min.x, max.y)]
            .map(|(x, y)| dvec2(x, y));
        for (index, &corner) in corners.iter().enumerate() {
            let next = corners[(index + 1) % corners.len()];
            self.add_line((corner, max.z), (next, max.z), BOX_COLOUR);
            if max.z > min.z {
                self.add_line((corner, min.z), (next, min.z), BOX_COLOUR);
                self.add_line((corner, min.z), (corner, max.z), BOX_COLOUR);
            }
        }
    }

    /// Each end is a ground position and a height.
    fn add_line(&mut self, from: (DVec2, f64), to: (DVec2, f64), colour: Colour) {
        let [from, to] = [from, to].map(|(position, z)| {
            self.camera.to_screen(self.grid, self.size, position, z).floor().as_ivec2()
        });
        self.overlays.push(Overlay::Line { from, to, colour });
    }
}
