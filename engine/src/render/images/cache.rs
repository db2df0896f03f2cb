//! The least-recently-used cache of variants.
//!
//! While items are emitted the cache is shared: a hit takes no lock, and a miss is built by the
//! thread that needs it and added to a locked list. [`VariantCache::commit`] then merges that list.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use glam::IVec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::variant::VariantKey;
use crate::art_id::ArtId;
use crate::geometry::Rect;
use crate::raster::image::SpanImage;
use crate::render::item::{ImageHandle, ImageStore};
use crate::scene::Scene;

/// The size above which variants that no item references are evicted, down to 7/8 of it.
const CAPACITY_BYTES: usize = 128 << 20;
/// The size of the map's variants above which further ones are deferred. A small file can stretch
/// objects to gigabytes.
const MAP_BUDGET_BYTES: usize = 96 << 20;

/// One block of a variant.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct BlockKey {
    pub variant: VariantKey,
    pub block: IVec2,
    /// Part of the key, since a block of the map may be deferred and a dynamic item's must not be.
    pub usage: Usage,
}

/// The result of a lookup.
#[derive(Clone, Copy)]
pub(crate) struct CachedBlock {
    pub handle: ImageHandle,
    /// The pixels of the stored image, relative to the variant's corner.
    pub area: Rect,
}

/// Whether a variant is for the map, and so counts towards [`MAP_BUDGET_BYTES`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Usage {
    Dynamic,
    Map,
}

struct Slot {
    key: BlockKey,
    byte_count: usize,
}

#[derive(Default)]
pub(crate) struct VariantCache {
    index: FxHashMap<BlockKey, CachedBlock>,
    /// These three are indexed by handle.
    slots: Vec<Option<Slot>>,
    images: Vec<SpanImage>,
    last_used_frames: Vec<AtomicU64>,
    frame: u64,
    /// The total and the map's byte count after the last eviction.
    retained_bytes: [usize; 2],
    pending: Mutex<Pending>,
}

/// What changes while the cache is shared.
#[derive(Default)]
struct Pending {
    index: FxHashMap<BlockKey, CachedBlock>,
    entries: Vec<(usize, Slot, SpanImage)>,
    free_slots: Vec<usize>,
    slot_count: usize,
    total_bytes: usize,
    map_bytes: usize,
    has_deferred_blocks: bool,
}

impl VariantCache {
    /// Finds or builds a block. Its handle is valid after the next [`VariantCache::commit`].
    #[inline]
    pub fn get_block(&self, key: &BlockKey, scene: &Scene) -> CachedBlock {
        let Some(&block) = self.index.get(key) else { return self.build_block(key, scene) };
        self.mark_used(block.handle);
        block
    }

    #[cold]
    fn build_block(&self, key: &BlockKey, scene: &Scene) -> CachedBlock {
        let pending = self.lock_pending();
        if let Some(&block) = pending.index.get(key) {
            return block;
        }
        let is_deferred = key.usage == Usage::Map && pending.map_bytes > MAP_BUDGET_BYTES;
        drop(pending);
        let area = key.variant.get_block_area(key.block);
        if is_deferred {
            return self.lock_pending().insert_block(
                key,
                ImageStore::Deferred,
                area,
                SpanImage::default(),
            );
        }
        let image = key.variant.rasterize_area(area, scene).compile();
        let area = image.bounds().shifted(area.min);
        self.lock_pending().insert_block(key, ImageStore::Variant, area, image)
    }

    /// Makes the blocks that were built since the last call available.
    pub fn commit(&mut self) {
        let pending = self.pending.get_mut().unwrap_or_else(PoisonError::into_inner);
        if pending.entries.is_empty() {
            return;
        }
        self.slots.resize_with(pending.slot_count, || None);
        self.images.resize_with(pending.slot_count, SpanImage::default);
        self.last_used_frames.resize_with(pending.slot_count, AtomicU64::default);
        self.index.extend(pending.index.drain());
        for (index, slot, image) in pending.entries.drain(..) {
            (self.slots[index], self.images[index]) = (Some(slot), image);
            self.last_used_frames[index] = self.frame.into();
        }
    }

    /// Starts a frame, and evicts the least recently used blocks if the cache is full. It keeps
    /// those of the previous frame, and `retained`, which is iterated only in that case.
    pub fn begin_frame(&mut self, retained: impl Iterator<Item = ImageHandle>) {
        if self.is_over_capacity() {
            retained.for_each(|handle| self.mark_used(handle));
            self.evict_blocks();
        }
        self.frame += 1;
    }

    /// Stops returning the variants of `changed` art. Their memory is evicted like any other.
    pub fn invalidate_art(&mut self, changed: &FxHashSet<ArtId>) {
        self.index.retain(|key, _| key.variant.get_art().is_none_or(|id| !changed.contains(&id)));
    }

    /// Whether any block has ever been deferred.
    pub fn has_deferred_blocks(&self) -> bool {
        self.lock_pending().has_deferred_blocks
    }

    #[inline(always)]
    pub fn images(&self) -> &[SpanImage] {
        &self.images
    }

    /// The key of a variant or a deferred `handle`.
    pub fn get_key(&self, handle: ImageHandle) -> &BlockKey {
        &self.slots[handle.index()].as_ref().expect("a referenced block is not evicted").key
    }

    #[inline]
    fn mark_used(&self, handle: ImageHandle) {
        if !handle.is_in(ImageStore::Art) {
            // Writing only on a change keeps the cache line shared between threads.
            let last_used_frame = &self.last_used_frames[handle.index()];
            if last_used_frame.load(Relaxed) != self.frame {
                last_used_frame.store(self.frame, Relaxed);
            }
        }
    }

    /// If more than a limit was retained, the next eviction waits for growth of an eighth.
    fn is_over_capacity(&self) -> bool {
        let (pending, [total, map]) =
            (self.lock_pending(), self.retained_bytes.map(|bytes| bytes + bytes / 8));
        pending.total_bytes > CAPACITY_BYTES.max(total)
            || pending.map_bytes > (MAP_BUDGET_BYTES / 2).max(map)
    }

    fn evict_blocks(&mut self) {
        let frames = self.last_used_frames.iter().map(|frame| frame.load(Relaxed));
        let mut unused: Vec<_> = frames.zip(0..).filter(|&(frame, _)| frame < self.frame).collect();
        unused.sort_unstable();
        let pending = self.pending.get_mut().unwrap_or_else(PoisonError::into_inner);
        for (_, index) in unused {
            let is_map_full = pending.map_bytes > MAP_BUDGET_BYTES * 3 / 8;
            let is_full = pending.total_bytes > CAPACITY_BYTES / 8 * 7;
            let is_evicted =
                |slot: &mut Slot| is_full || is_map_full && slot.key.usage == Usage::Map;
            let Some(slot) = self.slots[index].take_if(is_evicted) else { continue };
            if self.index.get(&slot.key).is_some_and(|block| block.handle.index() == index) {
                self.index.remove(&slot.key);
            }
            self.images[index] = SpanImage::default();
            pending.free_slots.push(index);
            pending.total_bytes -= slot.byte_count;
            pending.map_bytes -= if slot.key.usage == Usage::Map { slot.byte_count } else { 0 };
        }
        self.retained_bytes = [pending.total_bytes, pending.map_bytes];
    }

    fn lock_pending(&self) -> MutexGuard<'_, Pending> {
        self.pending.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Pending {
    /// Adds a block, unless another thread has added it meanwhile.
    fn insert_block(
        &mut self,
        key: &BlockKey,
        store: ImageStore,
        area: Rect,
        image: SpanImage,
    ) -> CachedBlock {
        *self.index.entry(*key).or_insert_with(|| {
            let index = self.free_slots.pop().unwrap_or(self.slot_count);
            self.slot_count = self.slot_count.max(index + 1);
            let byte_count = image.byte_count() + 2 * size_of::<Slot>();
            self.total_bytes += byte_count;
            self.has_deferred_blocks |= store == ImageStore::Deferred;
            self.map_bytes += if key.usage == Usage::Map { byte_count } else { 0 };
            self.entries.push((index, Slot { key: *key, byte_count }, image));
            CachedBlock { handle: ImageHandle::new(store, index), area }
        })
    }
}
