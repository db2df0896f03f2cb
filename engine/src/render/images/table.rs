//! The lookup of images by handle.

use glam::IVec2;

use super::cache::{BlockKey, VariantCache};
use crate::geometry::Rect;
use crate::raster::image::{MaskKind, SpanImage};
use crate::raster::mask::ImageMask;
use crate::render::item::{ImageHandle, ImageStore, PositionedImage, PositionedStrip};
use crate::scene::Scene;

#[derive(Clone, Copy)]
pub(crate) struct ImageTable<'a> {
    /// Indexed by [`ImageStore`].
    stores: [&'a [SpanImage]; 4],
    scene: &'a Scene,
    variants: &'a VariantCache,
}

impl<'a> ImageTable<'a> {
    pub fn new(scene: &'a Scene, variants: &'a VariantCache) -> Self {
        Self { stores: [&scene.art.images, variants.images(), &[], &[]], scene, variants }
    }

    pub fn with_transient_images(mut self, images: &'a [SpanImage]) -> Self {
        self.stores[ImageStore::Transient as usize] = images;
        self
    }

    /// `handle` must be from this frame, and not deferred.
    #[inline(always)]
    pub fn get_image(&self, handle: ImageHandle) -> &'a SpanImage {
        &self.stores[handle.store_index()][handle.index()]
    }

    #[inline(always)]
    pub fn get_mask(&self, strip: &PositionedStrip, kind: MaskKind) -> ImageMask<'a> {
        ImageMask::new(self.get_image(strip.handle), &strip.strip, kind)
    }

    /// The unmodulated pixel of `image` at a render pixel.
    #[inline]
    pub fn get_pixel(&self, image: &PositionedImage, pixel: IVec2) -> u32 {
        if !image.area.contains(pixel) {
            return 0;
        }
        let get_pixel = |image: &SpanImage, origin| image.get_pixel(pixel - origin);
        self.with_image(image, Rect::at(pixel, IVec2::ONE), get_pixel).unwrap_or(0)
    }

    /// Calls `read` with an image that has at least the part of `image` in `area`, and with the
    /// render pixel of its untrimmed corner. A pick may come after the art was removed, which gives
    /// `None`.
    #[inline]
    pub fn with_image<T>(
        &self,
        image: &PositionedImage,
        area: Rect,
        read: impl FnOnce(&SpanImage, IVec2) -> T,
    ) -> Option<T> {
        if image.handle.is_in(ImageStore::Deferred) {
            return Some(read(&self.rasterize_deferred(image, area), area.min));
        }
        let stored = self.stores[image.handle.store_index()].get(image.handle.index())?;
        Some(read(stored, image.area.min - stored.bounds().min))
    }

    /// Rasterizes `area`, which must be within `image.area`, of a deferred variant.
    #[cold]
    pub fn rasterize_deferred(&self, image: &PositionedImage, area: Rect) -> SpanImage {
        let BlockKey { variant, block, .. } = self.variants.get_key(image.handle);
        let offset = variant.get_block_area(*block).min - image.area.min;
        variant.rasterize_area(area.shifted(offset), self.scene).compile()
    }
}
