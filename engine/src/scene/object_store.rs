//! The objects of a layer: a map from stable indices to objects, with a spatial hash for culling.

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use super::object::Object;
use crate::geometry::Rect;

/// The side, in cells, of a bucket of the spatial hash.
const BUCKET_SIZE: f64 = 4.0;

/// Indices are never reused, and a removed object occupies no memory.
#[derive(Clone, Debug, Default)]
pub(super) struct ObjectStore {
    objects: FxHashMap<usize, Box<Object>>,
    /// The keys of `objects`, for iteration in insertion order.
    indices: BTreeSet<usize>,
    next_index: usize,
    /// The indices of the objects that have a tile, by the bucket of their position.
    buckets: FxHashMap<IVec2, Vec<usize>>,
}

impl ObjectStore {
    #[inline]
    pub fn get(&self, index: usize) -> Option<&Object> {
        self.objects.get(&index).map(Box::as_ref)
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &Object)> {
        self.indices.iter().map(|index| (*index, &*self.objects[index]))
    }

    pub fn allocate_index(&mut self) -> usize {
        self.next_index += 1;
        self.next_index - 1
    }

    pub fn is_allocated(&self, index: usize) -> bool {
        index < self.next_index
    }

    /// Stores `object` at `index`, which must be allocated and vacant.
    pub fn insert(&mut self, index: usize, object: Object) {
        debug_assert!(self.is_allocated(index) && self.get(index).is_none());
        if object.tile.is_some() {
            self.buckets.entry(to_bucket_key(object.position)).or_default().push(index);
        }
        self.indices.insert(index);
        self.objects.insert(index, Box::new(object));
    }

    pub fn remove(&mut self, index: usize) -> Option<Object> {
        let object = self.objects.remove(&index)?;
        self.indices.remove(&index);
        if let Entry::Occupied(mut bucket) = self.buckets.entry(to_bucket_key(object.position)) {
            bucket.get_mut().retain(|&other| other != index);
            if bucket.get().is_empty() {
                bucket.remove();
            }
        }
        // Shrinking only far below the capacity keeps removal amortised O(1).
        self.objects.shrink_to(4 * self.objects.len() + 16);
        self.buckets.shrink_to(4 * self.buckets.len() + 16);
        Some(*object)
    }

    /// Visits a superset of the objects that have a tile and a position in the bounding rectangle
    /// of `corners`.
    pub fn visit_region(&self, corners: [DVec2; 4], mut visit: impl FnMut(usize, &Object)) {
        let mut keys = Rect::from_points(corners.map(|corner| (corner / BUCKET_SIZE).floor()));
        keys.max = keys.max.saturating_add(IVec2::ONE);
        let visit_bucket = |bucket: &Vec<usize>| {
            bucket.iter().for_each(|index| visit(*index, &self.objects[index]));
        };
        if keys.size().as_dvec2().element_product() < self.buckets.len() as f64 {
            keys.points().filter_map(|key| self.buckets.get(&key)).for_each(visit_bucket);
        } else {
            let overlapping = self.buckets.iter().filter(|(key, _)| keys.contains(**key));
            overlapping.map(|(_, bucket)| bucket).for_each(visit_bucket);
        }
    }
}

fn to_bucket_key(position: DVec2) -> IVec2 {
    (position / BUCKET_SIZE).floor().as_ivec2()
}
