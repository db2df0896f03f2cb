//! The strips to draw in one band, merged by key, and the masks and depths behind them.

use fearless_simd::Simd;

use crate::collections::clear_with_headroom;
use crate::geometry::Rect;
use crate::raster::band::to_band_area;
use crate::raster::clip::{ClipRegion, Containment};
use crate::raster::image::MaskKind;
use crate::raster::mask::{BandMask, StripMask};
use crate::render::binning::{DynamicItems, ItemId, SortedItem};
use crate::render::images::table::ImageTable;
use crate::render::item::{PositionedImage, PositionedStrip};
use crate::render::order::{DepthInfo, SortKey};
use crate::render::shading::see_through::{Fade, SeeThroughEffects, Silhouette};
use crate::render::tile_cache::standing::{StandingStrip, StandingStrips};

/// What is drawn in one band, and where.
#[derive(Clone, Copy)]
pub(crate) struct DrawContext<'a> {
    pub images: &'a ImageTable<'a>,
    pub standing: &'a StandingStrips,
    pub dynamic_items: &'a DynamicItems,
    /// Those of the band, nearest first.
    pub dynamic_ids: &'a [ItemId],
    pub effects: &'a SeeThroughEffects,
    pub has_diamonds: bool,
    pub clip: &'a ClipRegion,
    /// The part of `clip` in which the target does not have the standing strips yet.
    pub static_clip: &'a ClipRegion,
}

#[derive(Clone, Copy)]
pub(crate) enum ItemSource {
    /// An index into [`StandingStrips::strips`].
    Static(u32),
    Dynamic(ItemId),
    /// The index of its mask in the draw list.
    Silhouette(u32),
}

#[derive(Clone, Copy)]
pub(crate) struct DrawItem {
    pub image: PositionedStrip,
    pub source: ItemSource,
    /// Whether it can be drawn without a mask.
    pub is_whole: bool,
    /// Whether it has a modulation per pixel.
    pub is_shaded: bool,
}

#[derive(Default)]
pub(crate) struct DrawList {
    /// Nearest first.
    pub items: Vec<DrawItem>,
    /// The sum of their areas.
    pub pixel_count: usize,
    /// For each silhouette strip, the opaque pixels that occlude its sprite.
    silhouette_masks: Vec<StripMask>,
    silhouette_coverage: BandMask,
}

impl DrawList {
    #[inline(always)]
    pub fn rebuild<S: Simd>(&mut self, simd: S, context: &DrawContext) {
        clear_with_headroom(&mut self.items);
        self.silhouette_masks.clear();
        self.pixel_count = 0;
        let ids = context.dynamic_ids;
        let is_overlay =
            |&id: &ItemId| context.dynamic_items.get_sorted(id).key == DepthInfo::OVERLAY.key;
        let (overlays, sprites) = ids.split_at(ids.partition_point(is_overlay));
        let mut next_static = 0;
        self.push_dynamic_items(context, overlays, &mut next_static);
        if !sprites.is_empty() {
            self.push_silhouettes(simd, context);
        }
        self.push_dynamic_items(context, sprites, &mut next_static);
        self.push_static_strips(context, &mut next_static, SortKey::default());
    }

    /// Sets `mask` to the pixels of `item` that are in `region`.
    #[inline(always)]
    pub fn load_mask<S: Simd>(
        &self,
        simd: S,
        context: &DrawContext,
        item: &DrawItem,
        region: &BandMask,
        mask: &mut StripMask,
    ) {
        mask.load_clipped(simd, context.images.get_mask(&item.image, MaskKind::Visible), region);
        if item.is_whole {
            return;
        }
        let clip = match item.source {
            ItemSource::Static(index) => {
                mask.intersect_band(simd, context.static_clip.mask());
                context.standing.get_clip(&context.standing.strips[index as usize])
            }
            ItemSource::Dynamic(_) => None,
            ItemSource::Silhouette(index) => Some(&self.silhouette_masks[index as usize]),
        };
        if let Some(clip) = clip {
            mask.intersect(simd, clip);
        }
    }

    /// Appends the items `ids`, each after the standing strips from index `next_static` that are
    /// nearer.
    #[inline(never)]
    fn push_dynamic_items(
        &mut self,
        context: &DrawContext,
        ids: &[ItemId],
        next_static: &mut usize,
    ) {
        let (band, interior) = (context.get_band_area(), context.clip.get_interior());
        let get_static_key =
            |index: usize| context.standing.strips.get(index).map_or_default(|strip| strip.key);
        let mut static_key = get_static_key(*next_static);
        for &id in ids {
            let &SortedItem { key, image, .. } = context.dynamic_items.get_sorted(id);
            if static_key > key {
                self.push_static_strips(context, next_static, key);
                static_key = get_static_key(*next_static);
            }
            match image.to_single_strip(band).filter(|strip| strip.strip.area.is_within(interior)) {
                Some(strip) => {
                    self.push_item(strip, ItemSource::Dynamic(id), Containment::Inside, false)
                }
                None => self.push_dynamic_strips(context, id, image),
            }
        }
    }

    #[inline(never)]
    fn push_dynamic_strips(&mut self, context: &DrawContext, id: ItemId, image: PositionedImage) {
        for strip in image.iter_strips(context.get_band_area()) {
            self.push_item(
                strip,
                ItemSource::Dynamic(id),
                context.clip.classify(strip.strip.area),
                false,
            );
        }
    }

    /// Appends the standing strips from index `next` that are nearer than `key`.
    #[inline(never)]
    fn push_static_strips(&mut self, context: &DrawContext, next: &mut usize, key: SortKey) {
        while let Some(strip) = context.standing.strips.get(*next).filter(|strip| strip.key > key) {
            let containment = match context.static_clip.classify(strip.image.strip.area) {
                _ if strip.is_hidden_by_fog => Containment::Outside,
                Containment::Inside if strip.has_clip => Containment::Partial,
                containment => containment,
            };
            if containment != Containment::Outside {
                let is_shaded =
                    strip.is_lit_per_pixel || context.iter_fades(strip).next().is_some();
                self.push_item(
                    strip.image,
                    ItemSource::Static(*next as u32),
                    containment,
                    is_shaded,
                );
            }
            *next += 1;
        }
    }

    #[inline(always)]
    fn push_item(
        &mut self,
        image: PositionedStrip,
        source: ItemSource,
        containment: Containment,
        is_shaded: bool,
    ) {
        if containment != Containment::Outside {
            self.pixel_count +=
                (image.strip.area.max - image.strip.area.min).element_product() as usize;
            let is_whole = containment == Containment::Inside && !is_shaded;
            self.items.push(DrawItem { image, source, is_whole, is_shaded });
        }
    }

    #[inline(always)]
    fn push_silhouettes<S: Simd>(&mut self, simd: S, context: &DrawContext) {
        for silhouette in context.effects.silhouettes.iter().rev() {
            for image in silhouette.image.iter_strips(context.get_band_area()) {
                if context.clip.classify(image.strip.area) != Containment::Outside {
                    let source = ItemSource::Silhouette(self.silhouette_masks.len() as u32);
                    let mask = self.find_occluded_pixels(simd, context, silhouette, &image);
                    self.silhouette_masks.push(mask);
                    self.push_item(image, source, Containment::Partial, false);
                }
            }
        }
    }

    /// The pixels of one strip of `silhouette` that an opaque item in front of its sprite covers.
    #[inline(always)]
    fn find_occluded_pixels<S: Simd>(
        &mut self,
        simd: S,
        context: &DrawContext,
        silhouette: &Silhouette,
        image: &PositionedStrip,
    ) -> StripMask {
        let DrawContext { images, standing, dynamic_items, has_diamonds, .. } = *context;
        let band = context.get_band_area();
        let area = image.strip.area.intersection(context.clip.bounds());
        let static_strips = standing.strips.iter().filter(|strip| !strip.is_hidden_by_fog);
        let static_strips = static_strips.map(|strip| {
            (strip.image, &standing.get_detail(strip).depth, standing.get_clip(strip))
        });
        let sprites = context
            .dynamic_ids
            .iter()
            .map(|&id| dynamic_items.get_item(id))
            .filter(|item| item.thing.is_some());
        let sprite_strips = sprites
            .flat_map(|item| item.image.iter_strips(band).map(|strip| (strip, &item.depth, None)));
        let mut mask = StripMask::default();
        self.silhouette_coverage.reset(context.clip.columns());
        for (strip, depth, clip) in static_strips.chain(sprite_strips) {
            if strip.strip.area.overlaps(area)
                && silhouette.is_occluded_by(strip.modulation, depth, has_diamonds)
            {
                mask.load(simd, images.get_mask(&strip, MaskKind::Opaque));
                if let Some(clip) = clip {
                    mask.intersect(simd, clip);
                }
                self.silhouette_coverage.add(simd, &mask);
            }
        }
        mask.load_clipped(
            simd,
            images.get_mask(image, MaskKind::Visible),
            &self.silhouette_coverage,
        );
        mask
    }
}

impl<'a> DrawContext<'a> {
    /// The columns of the clip, and all the rows of the band.
    #[inline(always)]
    pub fn get_band_area(&self) -> Rect {
        to_band_area(self.clip.bounds())
    }

    #[inline(always)]
    pub fn get_depth(&self, item: &DrawItem) -> &'a DepthInfo {
        match item.source {
            ItemSource::Static(index) => {
                &self.standing.get_detail(&self.standing.strips[index as usize]).depth
            }
            ItemSource::Dynamic(id) => &self.dynamic_items.get_item(id).depth,
            ItemSource::Silhouette(_) => &DepthInfo::SILHOUETTE,
        }
    }

    /// The fades that apply to `strip`.
    #[inline(always)]
    pub fn iter_fades(&self, strip: &StandingStrip) -> impl Iterator<Item = &'a Fade> {
        self.effects.fades.iter().filter(move |fade| {
            fade.area.overlaps(strip.image.strip.area)
                && fade.applies_to(&self.standing.get_detail(strip).depth, self.has_diamonds)
        })
    }
}
