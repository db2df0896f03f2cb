//! The state that all kinds of items are emitted with, and the lookup of their images.

use glam::IVec2;

use crate::geometry::{Rect, WORLD_LIMIT};
use crate::render::images::cache::{BlockKey, Usage, VariantCache};
use crate::render::images::variant::{BLOCK_SIZE, VariantKey};
use crate::render::item::ImageHandle;
use crate::render::shading::light::Lighting;
use crate::render::view::FrameView;

/// Emits the items that overlap `clip`.
#[derive(Clone, Copy)]
pub(crate) struct ItemEmitter<'a> {
    pub view: &'a FrameView<'a>,
    pub lighting: Option<&'a Lighting<'a>>,
    pub variants: &'a VariantCache,
    pub clip: Rect,
}

impl ItemEmitter<'_> {
    /// Calls `emit` with the area and the handle of each block that overlaps the clip, of the
    /// variant whose untrimmed corner is at `origin`.
    #[inline(always)]
    pub(super) fn emit_variant(
        &self,
        variant: VariantKey,
        origin: IVec2,
        usage: Usage,
        mut emit: impl FnMut(Rect, ImageHandle),
    ) {
        let mut emit_clipped = |area: Rect, handle| {
            let area = area.shifted(origin);
            if area.overlaps(self.clip) {
                emit(area, handle);
            }
        };
        if let Some(entry) = variant.as_unchanged_art().and_then(|id| self.view.scene.art.entry(id))
        {
            return emit_clipped(entry.image.bounds(), ImageHandle::from_art(entry.id));
        }
        let extent = variant.get_extent().shifted(origin);
        let visible = extent.intersection(self.clip);
        if visible.is_empty() || extent.size().max_element() > WORLD_LIMIT as i32 {
            return;
        }
        let blocks = Rect { min: visible.min - extent.min, max: visible.max - extent.min }
            .to_block_coords(BLOCK_SIZE);
        blocks.points().for_each(|block| {
            let cached =
                self.variants.get_block(&BlockKey { variant, block, usage }, self.view.scene);
            emit_clipped(cached.area, cached.handle);
        });
    }
}
