//! Rasterizes the deferred images of a few raster tiles at a time, which bounds their memory.

use crate::geometry::Rect;
use crate::raster::image::SpanImage;
use crate::render::images::table::ImageTable;
use crate::render::item::{ImageHandle, ImageStore, LayerItems};

/// The width, in raster tiles, of the part of a band that is materialized at once.
pub(super) const COLUMNS_PER_STEP: usize = 2;

/// The items of `layers` that overlap `area`, and the transient images that replace the deferred
/// ones.
pub(super) fn materialize_layers(
    layers: &[LayerItems],
    area: Rect,
    images: &ImageTable,
) -> (Vec<LayerItems>, Vec<SpanImage>) {
    let mut transient_images = Vec::new();
    let layers = layers.iter().map(|layer| {
        let mut items: Vec<_> =
            layer.items.iter().filter(|item| item.image.area.overlaps(area)).copied().collect();
        for item in items.iter_mut().filter(|item| item.image.handle.is_in(ImageStore::Deferred)) {
            let part = item.image.area.intersection(area);
            let image = images.rasterize_deferred(&item.image, part);
            item.image.area = image.bounds().shifted(part.min);
            item.image.handle = ImageHandle::new(ImageStore::Transient, transient_images.len());
            transient_images.push(image);
        }
        LayerItems { items, instances: layer.instances.clone(), valid_time: 0..0, ..*layer }
    });
    (layers.collect(), transient_images)
}
