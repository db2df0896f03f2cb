//! The reference renderer, which defines what a frame is.
//!
//! It has no culling, caches, threads or SIMD: it emits the whole scene, and computes every pixel
//! separately. [`Renderer`](crate::Renderer) produces the same bytes much faster.

pub(super) mod pixel;

use glam::{IVec2, ivec2};

use self::pixel::ShadingContext;
use super::emit::ItemEmitter;
use super::emit::map::MapScratch;
use super::images::cache::VariantCache;
use super::images::table::ImageTable;
use super::item::{DynamicItem, ImageStore, LayerItems, StaticItem};
use super::shading::light::Lighting;
use super::shading::light_index::LightIndex;
use super::shading::see_through::SeeThroughEffects;
use super::view::{FrameView, Viewport};
use crate::art_id::ArtId;
use crate::geometry::Rect;
use crate::raster::Surface;
use crate::raster::kernels::resample::Taps;
use crate::raster::pixel::{blend_over, modulate};
use crate::scene::{Camera, Scene};

/// Draws a frame.
pub fn draw(scene: &Scene, camera: &Camera, surface: Surface) {
    let (view, mut lights) = (FrameView::new(scene, camera, surface.size), LightIndex::default());
    lights.update_lights(&view);
    let lighting = Lighting::new(&view, &lights);
    let items = FrameItems::new(&view, lighting.as_ref());
    let images = ImageTable::new(scene, &items.variants);
    let context = ShadingContext {
        images,
        lighting: lighting.as_ref(),
        effects: &items.effects,
        has_diamonds: view.grid().has_diamonds(),
    };
    let Viewport { area, output_area, resample_factor } = view.viewport;
    let rendered: Vec<_> =
        (area.min.y..area.max.y).map(|y| render_row(&view, &context, &items, y)).collect();
    let get_rendered =
        |pixel: IVec2| rendered[(pixel.y - area.min.y) as usize][(pixel.x - area.min.x) as usize];
    for (row, y) in
        surface.bytes.chunks_mut(surface.stride.max(1)).zip(output_area.min.y..output_area.max.y)
    {
        let overlays = bin_by_column(&items.overlays, |item| item.image.area, output_area, y);
        for ((bytes, overlays), x) in
            row.as_chunks_mut().0.iter_mut().zip(overlays).zip(output_area.min.x..)
        {
            let pixel = ivec2(x, y);
            let colour = resample_factor.map_or_else(
                || get_rendered(pixel),
                |factor| resample_pixel(pixel, factor, get_rendered),
            );
            let overlays = overlays
                .iter()
                .map(|item| modulate(images.get_pixel(&item.image, pixel), item.image.modulation));
            *bytes = surface
                .format
                .encode_pixel(overlays.fold(colour, |below, overlay| blend_over(overlay, below)));
        }
    }
}

/// One image of a [`draw_list`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blit {
    /// A still image.
    pub art: ArtId,
    /// The pixel of the surface at its top left corner.
    pub corner: IVec2,
    /// Whether it is flat ground, which comes first in the list.
    pub ground: bool,
}

/// The images in a view of `size`, far to near, for another renderer to draw.
///
/// A list cannot express everything that a frame can. It ignores boxes, tint, opacity and light,
/// and omits whatever is zoomed, flipped, rotated or recoloured.
pub fn draw_list(scene: &Scene, camera: &Camera, size: IVec2) -> Vec<Blit> {
    let (view, lights) = (FrameView::new(scene, camera, size), LightIndex::default());
    let items = FrameItems::new(&view, Lighting::new(&view, &lights).as_ref());
    let static_items = items.static_items.iter().map(|item| (item.image, item.instance.depth));
    let mut sorted: Vec<_> = static_items
        .chain(items.dynamic_items.iter().map(|item| (item.image, item.depth)))
        .collect();
    sorted.retain(|(image, _)| {
        image.handle.is_in(ImageStore::Art) && view.viewport.resample_factor.is_none()
    });
    sorted.sort_by_key(|(_, depth)| depth.key);
    let blits = sorted.into_iter().filter_map(|(image, depth)| {
        let entry = scene.art.get_slot(image.handle.index())?;
        let corner = image.area.min - entry.image.bounds().min - view.viewport.area.min;
        Some(Blit { art: entry.id, corner, ground: depth.is_ground() })
    });
    blits.collect()
}

#[derive(Default)]
struct FrameItems {
    variants: VariantCache,
    /// In Tiled's order.
    static_items: Vec<StaticItem>,
    /// From the farthest to the nearest. The overlays are among them unless the frame is resampled.
    dynamic_items: Vec<DynamicItem>,
    overlays: Vec<DynamicItem>,
    effects: SeeThroughEffects,
}

impl FrameItems {
    fn new(view: &FrameView, lighting: Option<&Lighting>) -> Self {
        let (mut items, scene) = (Self::default(), view.scene);
        let emitter =
            ItemEmitter { view, lighting, variants: &items.variants, clip: view.viewport.area };
        let (mut scratch, mut layer_items) = (MapScratch::default(), LayerItems::default());
        for (index, layer) in view.iter_layers() {
            scratch.candidates.tiles = layer.tiles().collect();
            scratch.candidates.objects = layer.objects().map(|(index, _)| index).collect();
            emitter.emit_layer(index, &mut scratch, &mut layer_items);
            items.static_items.extend(
                layer_items.items.iter().map(|item| layer_items.unpack_item(item, view.grid())),
            );
        }
        for (index, sprite) in scene.sprites.iter().enumerate() {
            emitter.emit_sprite(index, sprite, &mut items.dynamic_items);
        }
        scene.marks.iter().for_each(|mark| emitter.emit_mark(mark, &mut items.dynamic_items));
        emitter.emit_see_through_effects(&mut items.effects);
        ItemEmitter { clip: view.viewport.output_area, ..emitter }.emit_overlays(
            match view.viewport.resample_factor {
                Some(_) => &mut items.overlays,
                None => &mut items.dynamic_items,
            },
        );
        items.dynamic_items.sort_by(|a, b| a.depth.compare_keys(&b.depth));
        items.variants.commit();
        items
    }
}

/// Row `y` of the frame, in render pixels.
fn render_row(view: &FrameView, context: &ShadingContext, items: &FrameItems, y: i32) -> Vec<u32> {
    let area = view.viewport.area;
    let static_items = bin_by_column(&items.static_items, |item| item.image.area, area, y);
    let dynamic_items = bin_by_column(&items.dynamic_items, |item| item.image.area, area, y);
    let columns = static_items.into_iter().zip(dynamic_items).zip(area.min.x..);
    let pixels = columns.map(|((static_items, dynamic_items), x)| {
        let fragments = context.collect_fragments(
            ivec2(x, y),
            static_items.into_iter().copied(),
            dynamic_items.into_iter(),
        );
        context.composite_pixel(ivec2(x, y), &fragments, view.get_background(), view.backdrop_end)
    });
    pixels.collect()
}

/// The mean of the render pixels that an output pixel covers, rounded after each axis.
fn resample_pixel(pixel: IVec2, factor: f64, get_rendered: impl Fn(IVec2) -> u32) -> u32 {
    let filter = |output: i32, get_source: &dyn Fn(i32) -> u32| {
        let (Taps { first, weights }, mut sums) = (Taps::new(output, factor), [128; 4]);
        for (weight, source) in weights.into_iter().zip(first..) {
            for (sum, channel) in sums.iter_mut().zip(get_source(source).to_le_bytes()) {
                *sum += u32::from(weight) * u32::from(channel);
            }
        }
        u32::from_le_bytes(sums.map(|sum| (sum >> 8) as u8))
    };
    filter(pixel.x, &|x| filter(pixel.y, &|y| get_rendered(ivec2(x, y))))
}

/// For each pixel of row `y` of `area`, the items that contain it.
fn bin_by_column<T>(
    items: &[T],
    get_area: impl Fn(&T) -> Rect,
    area: Rect,
    y: i32,
) -> Vec<Vec<&T>> {
    let row = Rect::new(area.min.x, y, area.size().x, 1);
    let mut columns = vec![Vec::new(); area.size().x as usize];
    for item in items {
        for point in get_area(item).intersection(row).points() {
            columns[(point.x - area.min.x) as usize].push(item);
        }
    }
    columns
}
