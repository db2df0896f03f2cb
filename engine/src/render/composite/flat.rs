//! Draws flat items in Tiled's order, with no depth test.

use fearless_simd::{Simd, dispatch};
use glam::ivec2;

use super::blend::CommandExecutor;
use crate::collections::grow_scratch;
use crate::geometry::Rect;
use crate::raster::band::{TILE_WIDTH, to_band_area};
use crate::raster::clip::ClipRegion;
use crate::raster::cpu;
use crate::raster::image::{MaskKind, SPAN_WIDTH};
use crate::raster::mask::{BandMask, StripMask};
use crate::raster::surface::Target;
use crate::render::images::table::ImageTable;
use crate::render::item::{LayerItems, PackedItem};
use crate::render::visibility::commands::CommandList;

/// The items whose commands are executed at once, few enough to stay in the first-level cache.
const BATCH_LENGTH: usize = 128;

/// One thread's memory for drawing flat items.
#[derive(Default)]
pub(super) struct FlatRenderer {
    commands: CommandList,
    mask: StripMask,
    /// The pixels that no donor covers so far, where an item that uses layer order is still ground.
    unclaimed: BandMask,
    /// A bound on the pixels that donors cover.
    claimed: ClipRegion,
    executor: CommandExecutor,
}

impl FlatRenderer {
    /// Draws the ground items of `layers` within `clip` or, if given, within `stencil`, a sparse
    /// part of it. The other pixels of `target`, which must be from [`make_scratch_target`], become
    /// unspecified: that avoids a mask at the edges of the clip.
    pub fn draw_layers(
        &mut self,
        simd: cpu::Simd,
        target: &mut Target,
        layers: &[LayerItems],
        images: &ImageTable,
        clip: &ClipRegion,
        stencil: Option<&BandMask>,
    ) {
        self.unclaimed.copy_from(stencil.unwrap_or(clip.mask()));
        self.claimed.reset(clip.bounds());
        for items in layers.iter().flat_map(|layer| layer.items.chunks(BATCH_LENGTH)) {
            self.commands.clear();
            dispatch!(simd.level, simd => for item in items {
                if (item.is_ground || item.uses_layer_order) && clip.overlaps(item.image.area) {
                    self.push_item(simd, item, images, clip, stencil);
                }
            });
            if !self.commands.commands.is_empty() {
                self.commands.commands.reverse();
                self.executor.execute_commands(simd, target, &self.commands, images, &|_, _| ());
            }
        }
    }

    #[inline(always)]
    fn push_item<S: Simd>(
        &mut self,
        simd: S,
        item: &PackedItem,
        images: &ImageTable,
        clip: &ClipRegion,
        stencil: Option<&BandMask>,
    ) {
        let source = images.get_image(item.image.handle);
        for image in item.image.iter_strips(to_band_area(clip.bounds())) {
            let area = image.strip.area;
            if item.is_ground
                && stencil.is_none()
                && !(item.uses_layer_order && self.claimed.overlaps(area))
            {
                let Rect { min, max } = area.intersection(clip.bounds());
                self.commands.push_rows(source, &image, min.y..max.y);
                continue;
            }
            let visible = images.get_mask(&image, MaskKind::Visible);
            let writable = stencil.filter(|_| !item.uses_layer_order).unwrap_or(&self.unclaimed);
            self.mask.load_clipped(simd, visible, writable);
            if !item.is_ground {
                self.unclaimed.subtract_filtered(simd, &self.mask, visible);
                self.claimed.add_rect(area);
            } else if !self.mask.is_empty() {
                self.commands.push_masked(source, &image, &self.mask, None);
            }
        }
    }
}

/// A target in `pixels` that contains `area`, and the spans of every strip that overlaps it.
pub(super) fn make_scratch_target(pixels: &mut Vec<u32>, area: Rect) -> Target<'_> {
    let margin = ivec2((TILE_WIDTH + SPAN_WIDTH) as i32, 0);
    let area = Rect { min: area.min - margin, max: area.max + margin };
    grow_scratch(pixels, area.point_count());
    Target::from_pixels(pixels, area)
}
