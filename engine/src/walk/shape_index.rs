//! A hierarchical spatial hash. Each shape is stored at the level whose buckets are at least its
//! size, so it occupies at most four buckets however large it is.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use super::shape::CollisionShape;
use crate::geometry::{Bounds, Rect};

/// The side in cells of a bucket at level 0. It quadruples with each level.
const MIN_BUCKET_SIZE: f64 = 16.0;
/// A bucket of this level spans the range of `i32`.
const MAX_LEVEL: u32 = 14;

#[derive(Default)]
pub(super) struct ShapeIndex {
    buckets: FxHashMap<(u32, IVec2), Vec<Arc<CollisionShape>>>,
    /// One bit for each level that has had a shape.
    level_mask: u32,
}

impl ShapeIndex {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.buckets.is_empty()
    }

    pub fn insert(&mut self, shape: &Arc<CollisionShape>) {
        let level = select_level(shape.bounds);
        self.level_mask |= 1 << level;
        for key in get_bucket_keys(shape.bounds, level).points() {
            self.buckets.entry((level, key)).or_default().push(Arc::clone(shape));
        }
    }

    pub fn remove(&mut self, shape: &Arc<CollisionShape>) {
        let level = select_level(shape.bounds);
        for key in get_bucket_keys(shape.bounds, level).points() {
            if let Entry::Occupied(mut bucket) = self.buckets.entry((level, key)) {
                bucket.get_mut().retain(|other| !Arc::ptr_eq(other, shape));
                if bucket.get().is_empty() {
                    bucket.remove();
                }
            }
        }
    }

    /// The shapes in the buckets that `bounds` overlaps, some more than once. The time is
    /// proportional to the area of `bounds`.
    pub fn find_candidates(&self, bounds: Bounds) -> impl Iterator<Item = &CollisionShape> {
        let levels =
            (0..self.level_mask.bit_width()).filter(|level| self.level_mask >> level & 1 == 1);
        let keys = levels.flat_map(move |level| {
            get_bucket_keys(bounds, level).points().map(move |key| (level, key))
        });
        keys.filter_map(|key| self.buckets.get(&key)).flatten().map(Arc::as_ref)
    }
}

fn get_bucket_size(level: u32) -> f64 {
    MIN_BUCKET_SIZE * f64::from(1_u32 << (2 * level))
}

fn select_level(bounds: Bounds) -> u32 {
    let size = (bounds.max - bounds.min).max_element();
    (0..MAX_LEVEL).find(|&level| size <= get_bucket_size(level)).unwrap_or(MAX_LEVEL)
}

fn get_bucket_keys(bounds: Bounds, level: u32) -> Rect {
    let to_key = |point: DVec2| point.floor().as_ivec2() >> (4 + 2 * level).min(31);
    Rect { min: to_key(bounds.min), max: to_key(bounds.max) + 1 }
}
