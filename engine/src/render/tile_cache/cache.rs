//! The bands in view, and the changes to the scene that make them stale.

use std::collections::VecDeque;

use glam::IVec2;

use super::band::{CachedBand, EmitWorker};
use super::key::{CacheKey, LayerKey};
use super::lighting::LightChanges;
use crate::geometry::Rect;
use crate::raster::band::RASTER_TILE;
use crate::raster::kernels::resample::get_max_source_size;
use crate::raster::pixel::ALPHA;
use crate::raster::ring::RingLayout;
use crate::render::emit::ItemEmitter;
use crate::render::emit::culling::CullingBounds;
use crate::render::images::cache::VariantCache;
use crate::render::parallel;
use crate::render::view::{FrameView, Viewport};
use crate::scene::{JournalCursor, MapEdit};

#[derive(Default)]
pub(crate) struct TileCache {
    /// From top to bottom.
    pub bands: VecDeque<CachedBand>,
    /// The width of the bands' pixel buffers, in raster tiles.
    ring_columns: i32,
    /// The bands that left the view, for their memory.
    spare_bands: Vec<CachedBand>,
    /// The raster tiles in view.
    tiles: Rect,
    surface_size: IVec2,
    key: Option<CacheKey>,
    /// One for each visible layer.
    layers: Vec<LayerState>,
    bounds: CullingBounds,
    art_cursor: JournalCursor,
    map_cursor: JournalCursor,
    fog_cursor: JournalCursor,
    workers: Vec<EmitWorker>,
}

/// What the items of a layer were emitted from.
#[derive(Default)]
struct LayerState {
    key: Option<LayerKey>,
    cursor: JournalCursor,
}

/// What [`TileCache::sync_scene`] found.
pub(crate) struct SceneChanges {
    /// Whether a handle may refer to other pixels than in the previous frame.
    pub has_new_images: bool,
    pub light: LightChanges,
}

impl TileCache {
    /// Moves the cache to the view, and marks as stale what changed since the previous frame.
    pub fn sync_scene(
        &mut self,
        view: &FrameView,
        variants: &mut VariantCache,
        key: CacheKey,
        has_new_lights: bool,
    ) -> SceneChanges {
        let items = self.bands.iter().flat_map(|band| &band.layers).flat_map(|layer| &layer.items);
        variants.begin_frame(items.map(|item| item.image.handle));
        self.scroll_bands(view);
        self.resize_rings(view.viewport);
        let has_new_images = self.sync_art(view, variants) | self.sync_cache_key(key, variants);
        let is_map_changed = self.sync_map(view);
        // The fog beyond the map's border depends on the map.
        let is_fog_changed = view.scene.fog.journal.read_changes(&mut self.fog_cursor).is_none()
            || is_map_changed && !view.scene.fog.is_clear();
        SceneChanges {
            has_new_images,
            light: LightChanges {
                is_fog_changed,
                is_any_changed: is_fog_changed || has_new_lights,
            },
        }
    }

    /// The number of layers, summed over the bands, that [`TileCache::refresh_bands`] will emit.
    pub fn count_stale_layers(&self, time: u64) -> usize {
        self.bands.iter().map(|band| band.count_stale_layers(time)).sum()
    }

    /// Emits the stale layers of every band.
    pub fn refresh_bands(&mut self, emitter: ItemEmitter, thread_count: usize) {
        let time = emitter.view.scene.time;
        let is_stale = |band: &CachedBand| band.count_stale_layers(time) > 0;
        let worker_count =
            thread_count.min(self.bands.iter().filter(|band| is_stale(band)).count());
        self.workers.resize_with(self.workers.len().max(worker_count), EmitWorker::default);
        let workers = &mut self.workers[..worker_count];
        workers.iter_mut().for_each(|worker| worker.scratch.begin_frame());
        let bands = self.bands.iter_mut().filter(|band| is_stale(band));
        parallel::run_jobs(workers, bands, |worker, band| {
            band.refresh_layers(emitter, &self.bounds, worker)
        });
    }

    pub fn get_ring_layout(&self, view: &FrameView) -> RingLayout {
        RingLayout {
            column_count: self.ring_columns,
            has_alpha: view.get_ground_background() < ALPHA,
        }
    }

    /// The band at a `row` of raster tiles in view.
    pub fn get_band(&self, row: i32) -> &CachedBand {
        &self.bands[(row - self.tiles.min.y) as usize]
    }

    /// Keeps the bands that stay in view, and reuses those that leave it for those that enter.
    fn scroll_bands(&mut self, view: &FrameView) {
        let tiles = view.viewport.area.to_block_coords(RASTER_TILE);
        let (previous, mut top) = (std::mem::replace(&mut self.tiles, tiles), tiles.min.y);
        let leaving = self.bands.len().min((top - previous.min.y).max(0) as usize);
        self.spare_bands.extend(self.bands.drain(..leaving));
        let entering = (previous.min.y - top).clamp(0, tiles.size().y) as usize;
        self.spare_bands
            .extend(self.bands.drain(self.bands.len().min(tiles.size().y as usize - entering)..));
        let mut take_band = || {
            let mut band = self.spare_bands.pop().unwrap_or_default();
            band.area = Rect::at(IVec2::MIN, IVec2::ZERO);
            band
        };
        (0..entering).for_each(|_| self.bands.push_front(take_band()));
        self.bands.resize_with(tiles.size().y as usize, take_band);
        let layer_count = view.iter_layers().count();
        for band in &mut self.bands {
            band.begin_frame(top, view, layer_count);
            top += 1;
        }
    }

    /// Chooses the width of the ring buffers. From the first resampled frame on it suffices for
    /// every zoom, so that an animated zoom does not reallocate them.
    fn resize_rings(&mut self, Viewport { area, output_area, resample_factor }: Viewport) {
        let width = if resample_factor.is_some() {
            get_max_source_size(output_area.size()).x
        } else {
            area.size().x
        };
        let ring_columns = (width + 2 * RASTER_TILE.x - 2) / RASTER_TILE.x;
        let is_resized =
            std::mem::replace(&mut self.surface_size, output_area.size()) != output_area.size();
        if is_resized {
            self.spare_bands.clear();
        }
        if ring_columns > self.ring_columns || is_resized && ring_columns < self.ring_columns {
            self.ring_columns = ring_columns;
            self.invalidate_all();
        }
    }

    /// Returns `true` if any art changed.
    fn sync_art(&mut self, view: &FrameView, variants: &mut VariantCache) -> bool {
        match view.scene.art.journal.read_changes(&mut self.art_cursor) {
            Some(changed) if changed.len() == 0 => return false,
            Some(mut changed) => {
                variants.invalidate_art(&changed.clone().copied().collect());
                if !changed.any(|&art| self.bounds.depends_on(art)) {
                    return true;
                }
            }
            None => *variants = VariantCache::default(),
        }
        self.bounds.update(view.scene);
        self.invalidate_all();
        true
    }

    /// Invalidates all raster tiles if `key` changed. Returns `true` if the variant cache was
    /// cleared.
    fn sync_cache_key(&mut self, key: CacheKey, variants: &mut VariantCache) -> bool {
        // Marks are variants of the grid's cell.
        let is_grid_changed =
            self.key.as_ref().is_some_and(|previous| previous.map.grid != key.map.grid);
        if is_grid_changed {
            *variants = VariantCache::default();
        }
        if self.key.replace(key) != self.key {
            self.invalidate_all();
        }
        is_grid_changed
    }

    /// Marks the layers that changed as stale. Returns `true` if the map may have changed.
    fn sync_map(&mut self, view: &FrameView) -> bool {
        let map = &view.scene.map;
        let edits = map.journal.read_changes(&mut self.map_cursor);
        self.sync_layers(view, edits.is_some());
        if edits.as_ref().is_some_and(|edits| edits.len() == 0) {
            return false;
        }
        self.bounds.update(view.scene);
        for edit in edits.into_iter().flatten() {
            let (&MapEdit::Tile { layer: layer_index, .. }
            | &MapEdit::Object { layer: layer_index, .. }) = edit;
            let layer = &map.layers()[layer_index];
            let areas = match edit {
                &MapEdit::Tile { cell, old, .. } => [old, layer.tile(cell)]
                    .map(|tile| Some(self.bounds.get_tile_area(view, layer, cell, tile?))),
                MapEdit::Object { index, old, .. } => [old.as_deref(), layer.object(*index)]
                    .map(|object| Some(self.bounds.get_object_area(view, layer, object?))),
            };
            let visible_index = view.iter_layers().position(|(index, _)| index == layer_index);
            for (area, visible_index) in
                areas.into_iter().filter_map(|area| area.zip(visible_index))
            {
                let bands = self.bands.iter_mut().filter(|band| band.area.overlaps(area));
                bands.for_each(|band| band.mark_layer_stale(visible_index));
            }
        }
        true
    }

    /// Marks the layers that were shown, hidden, restyled or moved by parallax as stale, and those
    /// that were edited, unless `are_edits_known`: the map's journal then locates each edit.
    fn sync_layers(&mut self, view: &FrameView, are_edits_known: bool) {
        self.layers.resize_with(view.iter_layers().count(), LayerState::default);
        for (visible_index, (state, (index, layer))) in
            self.layers.iter_mut().zip(view.iter_layers()).enumerate()
        {
            let is_edited = layer
                .journal
                .read_changes(&mut state.cursor)
                .is_none_or(|edits| edits.len() > 0 && !are_edits_known);
            if state.key.replace(LayerKey::new(view, index, layer)) != state.key || is_edited {
                self.bands.iter_mut().for_each(|band| band.mark_layer_stale(visible_index));
            }
        }
    }

    fn invalidate_all(&mut self) {
        self.bands.iter_mut().for_each(CachedBand::invalidate_all);
    }
}
