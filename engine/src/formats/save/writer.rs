//! The state that is shared while the elements of one map are written.

use rustc_hash::FxHashSet;

use super::error::SaveError;
use super::gids::GidTable;
use super::images::ImageWriter;
use super::layout::FileLayout;
use crate::formats::tmx::Links;
use crate::scene::Scene;

pub(super) struct MapWriter<'a> {
    pub scene: &'a Scene,
    pub gids: GidTable<'a>,
    pub layout: FileLayout,
    pub images: ImageWriter<'a>,
    pub next_layer_id: u32,
    pub next_object_id: u64,
    used_object_ids: FxHashSet<u32>,
}

impl<'a> MapWriter<'a> {
    pub fn new(
        scene: &'a Scene,
        links: &'a Links,
        image_directory: &'a str,
    ) -> Result<Self, SaveError> {
        let max_object_id = scene.map.objects().map(|object| object.id).max().unwrap_or(0);
        Ok(Self {
            scene,
            gids: GidTable::new(scene, &links.tilesets)?,
            layout: FileLayout::from_map(&scene.map)?,
            images: ImageWriter::new(&scene.art, links, image_directory),
            next_layer_id: 1,
            next_object_id: u64::from(max_object_id) + 1,
            used_object_ids: FxHashSet::from_iter([0]),
        })
    }

    pub fn allocate_layer_id(&mut self) -> u32 {
        self.next_layer_id += 1;
        self.next_layer_id - 1
    }

    /// Returns `requested_id`, which properties may refer to, unless it is 0 or already in use.
    pub fn allocate_object_id(&mut self, requested_id: u32) -> u64 {
        if self.used_object_ids.insert(requested_id) {
            return requested_id.into();
        }
        self.next_object_id += 1;
        self.next_object_id - 1
    }
}
