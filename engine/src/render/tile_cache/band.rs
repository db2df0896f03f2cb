//! One band of the cache: its items, and the comparison that finds which of them changed.

use std::cmp::Ordering;

use super::lighting::BandLight;
use super::standing::StandingStrips;
use super::tiles::{DirtyLevel, TileStates};
use crate::geometry::Rect;
use crate::raster::band::RASTER_TILE;
use crate::raster::ring::RingBuffer;
use crate::render::emit::ItemEmitter;
use crate::render::emit::candidates::get_tile_order;
use crate::render::emit::culling::CullingBounds;
use crate::render::emit::map::MapScratch;
use crate::render::item::{ImageStore, LayerItems, MapSource, PackedItem};
use crate::render::view::FrameView;

#[derive(Default)]
pub(crate) struct CachedBand {
    /// The area whose items are kept: the view's part of the band, and a margin for scrolling.
    pub area: Rect,
    /// The items of each visible layer.
    pub layers: Vec<LayerItems>,
    /// Whether any item's image is deferred.
    pub has_deferred_images: bool,
    pub derived: DerivedContent,
}

/// What is computed from the items of a band.
#[derive(Default)]
pub(crate) struct DerivedContent {
    pub tiles: TileStates,
    pub standing: StandingStrips,
    /// Whether `standing`, and so the planes of `light`, must be rebuilt.
    pub is_standing_stale: bool,
    pub light: BandLight,
    /// The flat ground, unlit.
    pub ground: RingBuffer,
    /// The lit ground with the standing items. It is rasterized when it is first useful.
    pub composite: RingBuffer,
}

/// One thread's memory for [`CachedBand::refresh_layers`].
#[derive(Default)]
pub(super) struct EmitWorker {
    pub scratch: MapScratch,
    items: LayerItems,
}

impl CachedBand {
    /// Starts a frame in which the band at `row` of raster tiles shows the columns of `view`.
    pub(super) fn begin_frame(&mut self, row: i32, view: &FrameView, layer_count: usize) {
        let view_area = view.viewport.area;
        let tiles = view_area.to_block_coords(RASTER_TILE);
        let (top, Rect { min, max }) = (row * RASTER_TILE.y, view_area.grown(RASTER_TILE.x));
        let required = Rect { min: min.with_y(top), max: max.with_y(top + RASTER_TILE.y) };
        self.derived.tiles.begin_frame(tiles.min.x..tiles.max.x);
        if self.area.min.y != top || self.layers.len() != layer_count {
            self.layers.resize_with(layer_count, LayerItems::default);
            self.invalidate_all();
        }
        if !required.is_within(self.area) {
            // The margin varies with the row, so that a scroll makes few bands stale in any one
            // frame. It is wide only once the view has scrolled, and only where it holds few items.
            let is_wide = self.area.min.y == top && view.scale.minification == 1;
            let margin = (8 + (row.wrapping_mul(13) & 31)) * if is_wide { 12 } else { 3 };
            self.area = Rect {
                min: required.min.with_x(min.x - margin),
                max: required.max.with_x(max.x + margin),
            };
            self.derived.is_standing_stale = true;
            self.mark_layers_stale();
        }
    }

    pub(super) fn invalidate_all(&mut self) {
        self.derived.tiles.invalidate_all(DirtyLevel::Ground);
        self.derived.is_standing_stale = true;
        self.mark_layers_stale();
    }

    pub(super) fn mark_layers_stale(&mut self) {
        (0..self.layers.len()).for_each(|visible_index| self.mark_layer_stale(visible_index));
    }

    /// A stale layer is one that is valid at no time.
    pub(super) fn mark_layer_stale(&mut self, visible_index: usize) {
        self.layers[visible_index].valid_time = 0..0;
    }

    pub(super) fn count_stale_layers(&self, time: u64) -> usize {
        self.layers.iter().filter(|layer| !layer.valid_time.contains(&time)).count()
    }

    /// Emits the stale layers again, and invalidates the raster tiles in which they differ.
    pub(super) fn refresh_layers(
        &mut self,
        emitter: ItemEmitter,
        bounds: &CullingBounds,
        worker: &mut EmitWorker,
    ) {
        let (emitter, view, mut has_donors) =
            (ItemEmitter { clip: self.area, ..emitter }, emitter.view, false);
        let EmitWorker { scratch, items: new } = worker;
        for (old, (layer_index, _)) in self.layers.iter_mut().zip(view.iter_layers()) {
            let is_stale = !old.valid_time.contains(&view.scene.time);
            if is_stale {
                bounds.find_candidates(view, layer_index, self.area, &mut scratch.candidates);
                emitter.emit_layer(layer_index, scratch, new);
                let is_backdrop = layer_index < view.backdrop_end;
                self.derived.invalidate_differences(view, [old, new], is_backdrop, has_donors);
                copy_layer(new, old);
            }
            has_donors |= !old.instances.is_empty()
                && old.items.iter().any(|item| item.uses_layer_order && !item.is_ground);
        }
        let mut items = self.layers.iter().flat_map(|layer| &layer.items);
        self.has_deferred_images = emitter.variants.has_deferred_blocks()
            && items.any(|item| item.image.handle.is_in(ImageStore::Deferred));
    }
}

impl DerivedContent {
    /// Invalidates the raster tiles under the items that are in only one of two versions of a
    /// layer. `has_donors` says whether a lower layer may lend its depth to this one's ground
    /// items.
    fn invalidate_differences(
        &mut self,
        view: &FrameView,
        layers: [&LayerItems; 2],
        is_backdrop: bool,
        has_donors: bool,
    ) {
        if self.is_standing_stale && self.tiles.is_all_invalid() {
            return;
        }
        let has_donors = has_donors || layers.iter().any(|layer| !layer.instances.is_empty());
        // A donor takes pixels from the ground, whatever its modulation.
        let mut invalidate = |item: &PackedItem, is_same_shape: bool| {
            let level = match item.is_ground || item.uses_layer_order && !is_same_shape {
                _ if is_backdrop => DirtyLevel::Clean,
                true => DirtyLevel::Ground,
                false => DirtyLevel::Composite,
            };
            self.tiles.invalidate_area(item.image.area, level);
            self.is_standing_stale |=
                !item.is_ground || item.uses_layer_order && has_donors && !is_backdrop;
        };
        // A merge by draw order. Any common subsequence gives a correct result.
        let ([old, new], mut old_index, mut new_index) = (layers, 0, 0);
        while let (Some(old_item), Some(new_item)) =
            (old.items.get(old_index), new.items.get(new_index))
        {
            let order = compare_sources(view, old_item.source, new_item.source);
            let get_shape =
                |item: &PackedItem| (item.image.area, item.image.handle, item.uses_layer_order);
            let is_same_shape = order.is_eq()
                && get_shape(old_item) == get_shape(new_item)
                && old.get_instance(old_item) == new.get_instance(new_item);
            if !is_same_shape && order.is_le() {
                invalidate(old_item, false);
            }
            if order.is_ge()
                && !(is_same_shape && old_item.image.modulation == new_item.image.modulation)
            {
                invalidate(new_item, is_same_shape);
            }
            old_index += usize::from(order.is_le());
            new_index += usize::from(order.is_ge());
        }
        let unmatched = old.items[old_index..].iter().chain(&new.items[new_index..]);
        unmatched.for_each(|item| invalidate(item, false));
    }
}

#[inline]
fn compare_sources(view: &FrameView, a: MapSource, b: MapSource) -> Ordering {
    let get_order = |source| match source {
        MapSource::Image => (0, (0, 0)),
        MapSource::Tile(cell) => (1, get_tile_order(view, cell)),
        MapSource::Object([y, index]) => (2, (y.into(), index.into())),
    };
    if a == b { Ordering::Equal } else { get_order(a).cmp(&get_order(b)) }
}

/// Copies instead of swapping, so that each list keeps a capacity that suits it.
fn copy_layer(source: &LayerItems, destination: &mut LayerItems) {
    fn copy_list<T: Copy>(source: &[T], destination: &mut Vec<T>) {
        destination.clear();
        if destination.capacity() < source.len() {
            destination.reserve_exact(source.len() + source.len() / 2 + 8);
        }
        destination.extend_from_slice(source);
    }
    copy_list(&source.items, &mut destination.items);
    copy_list(&source.instances, &mut destination.instances);
    (destination.layer_index, destination.valid_time) =
        (source.layer_index, source.valid_time.clone());
}
