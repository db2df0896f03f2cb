//! Stage 2: emits the sprites, marks and overlays of a frame, sorts them, and bins them by band.
//!
//! Each thread does all of that for one chunk of the sprite list. A band then merges the chunks'
//! bins.

mod sort;

use std::cmp::Ordering;

use self::sort::{RadixSorter, merge_runs};
use super::emit::ItemEmitter;
use super::item::{DynamicItem, PositionedImage};
use super::order::SortKey;
use super::parallel;
use crate::collections::{Bins, clear_with_headroom};
use crate::raster::Simd;
use crate::raster::band::{RASTER_TILE, to_tile_coord};

/// Fewer sprites are not worth a thread. It is low, since the thread is woken for the bands anyway.
const MIN_CHUNK_LENGTH: usize = 64;
const INDEX_BITS: u32 = 26;
const MAX_CHUNKS: usize = 1 << (32 - INDEX_BITS);

/// Which items a pass draws.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Everything,
    /// Sprites and marks.
    World,
    Overlays,
}

/// A dynamic item's chunk, and its position in that chunk's sorted order.
#[derive(Clone, Copy, Default)]
pub(super) struct ItemId(u32);

/// The part of a [`DynamicItem`] that drawing reads, stored in sorted order for locality.
#[derive(Clone, Copy)]
pub(super) struct SortedItem {
    pub key: SortKey,
    pub image: PositionedImage,
    index: u32,
}

#[derive(Default)]
struct Chunk {
    /// In the order of emission.
    items: Vec<DynamicItem>,
    sorter: RadixSorter,
    /// Nearest first, as is each bin.
    sorted: Vec<SortedItem>,
    bands: Bins<ItemId>,
    has_boxes: bool,
}

#[derive(Default)]
pub(super) struct DynamicItems {
    /// Only the first `chunk_count` belong to the frame. The rest keep their memory.
    chunks: Vec<Chunk>,
    chunk_count: usize,
}

/// One thread's memory for [`DynamicItems::merge_band`].
#[derive(Default)]
pub(super) struct MergeScratch([Vec<ItemId>; 2]);

impl DynamicItems {
    /// Replaces the items with those of `content` that overlap `emitter.clip`.
    pub fn rebuild(
        &mut self,
        simd: Simd,
        emitter: ItemEmitter,
        content: Content,
        thread_count: usize,
    ) {
        let sprites =
            if content == Content::Overlays { &[] } else { &emitter.view.scene.sprites[..] };
        let count = thread_count.min(sprites.len() / MIN_CHUNK_LENGTH).clamp(1, MAX_CHUNKS);
        self.chunks.resize_with(self.chunks.len().max(count), Chunk::default);
        self.chunk_count = count;
        parallel::run_workers(&mut self.chunks[..count], |index, chunk| {
            let range = sprites.len() * index / count..sprites.len() * (index + 1) / count;
            simd.run_vectorized(
                #[inline(always)]
                || chunk.emit_sprites(&emitter, range),
            );
            if index + 1 == count {
                chunk.emit_marks_and_overlays(&emitter, content);
            }
            simd.run_vectorized(
                #[inline(always)]
                || chunk.sort_and_bin(&emitter, index),
            );
        });
    }

    #[inline(always)]
    pub fn get_sorted(&self, ItemId(id): ItemId) -> &SortedItem {
        &self.chunks[(id >> INDEX_BITS) as usize].sorted[id as usize % (1 << INDEX_BITS)]
    }

    #[inline(always)]
    pub fn get_item(&self, id: ItemId) -> &DynamicItem {
        &self.chunks[(id.0 >> INDEX_BITS) as usize].items[self.get_sorted(id).index as usize]
    }

    /// In the order of emission.
    pub fn iter_items(&self) -> impl Iterator<Item = &DynamicItem> {
        self.chunks[..self.chunk_count].iter().flat_map(|chunk| &chunk.items)
    }

    pub fn has_boxes(&self) -> bool {
        self.chunks[..self.chunk_count].iter().any(|chunk| chunk.has_boxes)
    }

    pub fn chunk_count(&self) -> usize {
        self.chunk_count
    }

    /// The items of one chunk in a band, counted from the top of the clip, nearest first.
    #[inline]
    pub fn get_bin(&self, chunk_index: usize, band_index: usize) -> &[ItemId] {
        self.chunks[..self.chunk_count]
            .get(chunk_index)
            .map_or(&[], |chunk| chunk.bands.get_bin(band_index))
    }

    /// All the items in a band, nearest first.
    pub fn merge_band<'a>(
        &'a self,
        band_index: usize,
        scratch: &'a mut MergeScratch,
    ) -> &'a [ItemId] {
        if self.chunk_count == 1 {
            return self.get_bin(0, band_index);
        }
        let [merged, scratch] = &mut scratch.0;
        clear_with_headroom(merged);
        let get_run = |chunk_index| self.get_bin(chunk_index, band_index);
        merge_runs(
            0..self.chunk_count,
            &get_run,
            &|a, b| self.compare_items(a, b).is_gt(),
            merged,
            scratch,
        );
        merged
    }

    /// The order of two items. Greater is nearer.
    #[inline(always)]
    pub fn compare_items(&self, a: ItemId, b: ItemId) -> Ordering {
        let (sorted_a, sorted_b) = (self.get_sorted(a), self.get_sorted(b));
        if sorted_a.key != sorted_b.key {
            return sorted_a.key.cmp(&sorted_b.key);
        }
        let emission_order =
            (a.0 >> INDEX_BITS, sorted_a.index).cmp(&(b.0 >> INDEX_BITS, sorted_b.index));
        self.get_item(a).depth.compare_keys(&self.get_item(b).depth).then(emission_order)
    }
}

impl Chunk {
    #[inline(always)]
    fn emit_sprites(&mut self, emitter: &ItemEmitter, indices: std::ops::Range<usize>) {
        let (view, scene) = (emitter.view, emitter.view.scene);
        // Rounding and an outline add up to three pixels.
        let margin = scene.art.max_sprite_extent() * view.scale.factor() + 4.0;
        let min = emitter.clip.min.as_dvec2() - margin;
        let max = emitter.clip.max.as_dvec2() + margin;
        clear_with_headroom(&mut self.items);
        for (sprite, index) in scene.sprites[indices.clone()].iter().zip(indices) {
            let foot = view.project_to_render(sprite.position, sprite.z);
            if (foot.cmpge(min) & foot.cmple(max)).all() {
                emitter.emit_sprite(index, sprite, &mut self.items);
            }
        }
    }

    fn emit_marks_and_overlays(&mut self, emitter: &ItemEmitter, content: Content) {
        if content != Content::Overlays {
            emitter
                .view
                .scene
                .marks
                .iter()
                .for_each(|mark| emitter.emit_mark(mark, &mut self.items));
        }
        if content != Content::World {
            emitter.emit_overlays(&mut self.items);
        }
    }

    #[inline(always)]
    fn sort_and_bin(&mut self, emitter: &ItemEmitter, chunk_index: usize) {
        self.items.truncate(1 << INDEX_BITS);
        clear_with_headroom(&mut self.sorted);
        let (items, mut has_boxes) = (&self.items[..], false);
        self.sorted.extend(self.sorter.sort_items(items).map(|index| {
            let DynamicItem { image, depth, .. } = &items[index as usize];
            has_boxes |= depth.has_box;
            SortedItem { key: depth.key, image: *image, index }
        }));
        self.has_boxes = has_boxes;
        let tiles = emitter.clip.to_block_coords(RASTER_TILE);
        let entries =
            self.sorted.iter().zip((chunk_index as u32) << INDEX_BITS..).map(|(item, id)| {
                let first = to_tile_coord(item.image.area.min).y.max(tiles.min.y) - tiles.min.y;
                let end =
                    (to_tile_coord(item.image.area.max - 1).y + 1).min(tiles.max.y) - tiles.min.y;
                (first as usize..end as usize, ItemId(id))
            });
        self.bands.fill_bins::<4>(tiles.size().y as usize, entries);
    }
}
