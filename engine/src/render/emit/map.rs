//! Emits the tiles, objects and image of a layer, in Tiled's order.

use std::ops::Range;

use glam::{DVec2, DVec3, IVec2, dvec2};
use rustc_hash::FxHashMap;

use super::candidates::{Candidates, get_object_order};
use super::emitter::ItemEmitter;
use super::transform::Anchor;
use crate::art_id::ArtId;
use crate::collections::clear_with_headroom;
use crate::geometry::{Rect, round_to_pixel, round_to_world_pixel};
use crate::raster::Colour;
use crate::raster::pixel::{ALPHA, modulate, splat_channels};
use crate::raster::pixmap::AlphaFilter;
use crate::render::images::cache::Usage;
use crate::render::images::variant::{BLOCK_SIZE, VariantKey, VariantSource};
use crate::render::item::{
    ImageHandle, LayerItems, LightSampling, MapInstance, MapSource, PackedItem, PositionedImage,
    Thing,
};
use crate::render::order::DepthInfo;
use crate::scene::{
    ALWAYS, Backdrop, Facing, FrameImage, Layer, Object, Role, Tile, intersect_times,
};

/// One thread's memory for emitting layers.
#[derive(Default)]
pub(crate) struct MapScratch {
    pub candidates: Candidates,
    /// Memoizes what tiles have in common, by layer, packed tile and position within a render
    /// pixel.
    templates: FxHashMap<[u32; 3], Option<TileTemplate>>,
    template_parts: Vec<TemplatePart>,
}

impl MapScratch {
    /// Templates are valid for one frame.
    pub fn begin_frame(&mut self) {
        self.templates.clear();
        self.template_parts.clear();
    }
}

struct TileTemplate {
    role: Role,
    is_ground: bool,
    parts: Range<usize>,
    valid_time: Range<u64>,
}

struct TemplatePart {
    /// The render pixel of the variant's corner, relative to the aligned origin of the cell.
    origin: DVec2,
    /// The trimmed area and the handle, unless the variant has several blocks.
    image: Option<(Rect, ImageHandle)>,
    variant: VariantKey,
}

/// Emits one layer.
struct LayerEmitter<'a> {
    emitter: &'a ItemEmitter<'a>,
    layer: &'a Layer,
    parallax_offset: IVec2,
    output: &'a mut LayerItems,
}

impl ItemEmitter<'_> {
    /// Replaces `output` with the items of a layer's image and of `scratch.candidates`.
    pub fn emit_layer(
        &self,
        layer_index: usize,
        scratch: &mut MapScratch,
        output: &mut LayerItems,
    ) {
        let layer = &self.view.scene.map.layers()[layer_index];
        clear_with_headroom(&mut output.items);
        clear_with_headroom(&mut output.instances);
        (output.layer_index, output.valid_time) = (layer_index, ALWAYS);
        let parallax_offset = self.view.get_parallax_offset(layer);
        let mut emitter = LayerEmitter { emitter: self, layer, parallax_offset, output };
        if let Some(image) = layer.image {
            emitter.emit_image(image);
        }
        scratch.candidates.sort(self.view, layer);
        emitter.emit_tiles(scratch);
        for &index in &scratch.candidates.objects {
            if let Some(object) = layer.object(index).filter(|object| object.visible) {
                emitter.emit_object(index, object);
            }
        }
    }
}

impl LayerEmitter<'_> {
    fn emit_tiles(&mut self, scratch: &mut MapScratch) {
        let (view, modulation) = (self.emitter.view, self.get_modulation(1.0));
        let MapScratch { candidates, templates, template_parts } = scratch;
        for &(cell, tile) in &candidates.tiles {
            let cell_origin = view.project_cell(cell);
            if round_to_world_pixel(cell_origin).is_none() {
                continue;
            }
            // Cell origins are multiples of half a pixel.
            let (aligned, phase) = view.scale.split_phase(cell_origin);
            let phase_bits = ((phase.x * 2.0) as u32) << 16 | (phase.y * 2.0) as u32;
            let template = templates
                .entry([self.output.layer_index as u32, Tile::pack(Some(tile)), phase_bits])
                .or_insert_with(|| self.make_template(tile, phase, modulation, template_parts));
            if let Some(template) = template {
                let parts = &template_parts[template.parts.clone()];
                self.emit_tile(cell, view.to_render(aligned), template, parts, modulation);
            }
        }
    }

    /// `None` if the tile is not drawn. `phase` replaces its cell's origin.
    #[cold]
    fn make_template(
        &self,
        tile: Tile,
        phase: DVec2,
        modulation: u32,
        parts: &mut Vec<TemplatePart>,
    ) -> Option<TileTemplate> {
        let role = self
            .emitter
            .view
            .scene
            .tile_role(self.layer, tile)
            .filter(|role| self.is_visible(role, modulation))?;
        let start = parts.len();
        let valid_time = self.visit_variants(
            tile.art,
            Anchor::Tile(phase, tile.flip),
            modulation,
            |variant, origin| {
                let extent = variant.get_extent();
                let mut image = None;
                if variant.as_unchanged_art().is_some() || extent.size().cmple(BLOCK_SIZE).all() {
                    let emitter = ItemEmitter { clip: extent, ..*self.emitter };
                    emitter.emit_variant(variant, IVec2::ZERO, Usage::Map, |area, handle| {
                        image = Some((area, handle))
                    });
                }
                parts.push(TemplatePart { origin, image, variant });
            },
        );
        Some(TileTemplate {
            role,
            is_ground: role.is_ground(),
            parts: start..parts.len(),
            valid_time,
        })
    }

    #[inline(always)]
    fn emit_tile(
        &mut self,
        cell: IVec2,
        aligned_origin: DVec2,
        template: &TileTemplate,
        parts: &[TemplatePart],
        modulation: u32,
    ) {
        let TileTemplate { ref role, is_ground, .. } = *template;
        self.output.valid_time = intersect_times(&self.output.valid_time, &template.valid_time);
        let (emitter, first_item) = (self.emitter, self.output.items.len());
        let instance = PackedItem::NO_INSTANCE;
        for part in parts {
            let Some(origin) = round_to_pixel(aligned_origin + part.origin) else { continue };
            let origin = origin + self.parallax_offset;
            let mut push_item = |area, handle| {
                let image = PositionedImage { area, handle, modulation };
                let source = MapSource::Tile(cell);
                self.output.items.push(PackedItem {
                    image,
                    source,
                    instance,
                    is_ground,
                    uses_layer_order: !role.marked,
                });
            };
            match part.image.map(|(area, handle)| (area.shifted(origin), handle)) {
                Some((area, handle)) if area.overlaps(emitter.clip) => push_item(area, handle),
                Some(_) => {}
                None => emitter.emit_variant(part.variant, origin, Usage::Map, push_item),
            }
        }
        if !is_ground || role.size.is_some() {
            let base = emitter.view.scene.get_tile_base(self.layer, cell, role);
            self.add_instance(
                first_item,
                Thing::Tile { layer: self.output.layer_index, cell },
                role,
                base,
            );
        }
    }

    fn emit_object(&mut self, index: usize, object: &Object) {
        let (view, first_item) = (self.emitter.view, self.output.items.len());
        let Some((tile, role)) = object.tile.zip(view.scene.object_role(self.layer, object)) else {
            return;
        };
        let (order, _) = get_object_order(view, self.layer, index);
        let source = MapSource::Object([(order >> 10) as i32, index as i32]);
        let anchor = Anchor::Object(view.project(object.position), tile.flip, object);
        self.emit_art(tile.art, anchor, source, &role, object.opacity);
        let base = view.scene.get_object_base(self.layer, object, &role);
        self.add_instance(
            first_item,
            Thing::Object { layer: self.output.layer_index, index },
            &role,
            base,
        );
    }

    fn emit_image(&mut self, image: Backdrop) {
        let (view, layer) = (self.emitter.view, self.layer);
        let Some((role, size)) = view.scene.image_role(layer).zip(view.scene.art.size(image.art))
        else {
            return;
        };
        let size = size.max(IVec2::ONE).as_dvec2();
        // A small image is repeated within one variant, which bounds the number of items.
        let copies_per_item =
            (view.to_world(BLOCK_SIZE.as_dvec2()) / size).as_ivec2().max(IVec2::ONE);
        let period = size * IVec2::select(image.repeat, copies_per_item, IVec2::ONE).as_dvec2();
        let clip = self.emitter.clip.shifted(-self.parallax_offset).grown(8);
        let to_copy =
            |pixel: IVec2| (view.to_world(pixel.as_dvec2()) - image.corner - layer.offset) / period;
        let repeated = Rect::from_points([to_copy(clip.min), to_copy(clip.max)]);
        let copies = Rect {
            min: IVec2::select(image.repeat, repeated.min, IVec2::ZERO),
            max: IVec2::select(image.repeat, repeated.max, IVec2::ONE),
        };
        for copy in copies.points() {
            let anchor = Anchor::Image(
                image.corner + copy.as_dvec2() * period,
                image.repeat.any().then(|| period.as_ivec2()),
            );
            self.emit_art(image.art, anchor, MapSource::Image, &role, 1.0);
        }
        let base = view.unproject(image.corner + layer.offset + size * dvec2(0.5, 1.0));
        self.add_instance(0, Thing::Image { layer: self.output.layer_index }, &role, base);
    }

    /// Emits the items of an object or an image, which then need [`LayerEmitter::add_instance`].
    fn emit_art(
        &mut self,
        art: ArtId,
        anchor: Anchor,
        source: MapSource,
        role: &Role,
        opacity: f64,
    ) {
        let modulation = self.get_modulation(opacity);
        if !self.is_visible(role, modulation) {
            return;
        }
        let mut items = std::mem::take(&mut self.output.items);
        let (instance, is_ground) = (PackedItem::NO_INSTANCE, role.is_ground());
        let valid_time = self.visit_variants(art, anchor, modulation, |variant, origin| {
            let Some(origin) = round_to_pixel(origin) else { return };
            self.emitter.emit_variant(
                variant,
                origin + self.parallax_offset,
                Usage::Map,
                |area, handle| {
                    let image = PositionedImage { area, handle, modulation };
                    items.push(PackedItem {
                        image,
                        source,
                        instance,
                        is_ground,
                        uses_layer_order: !role.marked,
                    });
                },
            );
        });
        self.output.items = items;
        self.output.valid_time = intersect_times(&self.output.valid_time, &valid_time);
    }

    /// Gives the items from index `first_item` a new instance, whose base is centred on `base`.
    fn add_instance(&mut self, first_item: usize, thing: Thing, role: &Role, base: DVec2) {
        let LayerItems { items, instances, .. } = self.output;
        if items.len() == first_item {
            return;
        }
        let size = role.size.or(role.floor().map(|_| DVec3::new(1.0, 1.0, 0.0)));
        let depth = match role.is_ground() {
            true => DepthInfo::default(),
            false => DepthInfo::new(self.emitter.view, role.level, base, role.z, size),
        };
        let light_sampling = match role.floor() {
            _ if matches!(thing, Thing::Image { .. }) => LightSampling::Ambient,
            Some(height) if height > 0.0 => LightSampling::Plane { centre: base, height },
            _ => LightSampling::Point(base),
        };
        items[first_item..].iter_mut().for_each(|item| item.instance = instances.len() as u32);
        instances.push(MapInstance { depth, light_sampling, thing });
    }

    /// Visits the variant of each image that `art` shows now, with the render pixel of its corner.
    /// Returns the time range in which they stay the same.
    fn visit_variants(
        &self,
        art: ArtId,
        anchor: Anchor,
        modulation: u32,
        mut visit: impl FnMut(VariantKey, DVec2),
    ) -> Range<u64> {
        let (view, layer) = (self.emitter.view, self.layer);
        // Overlapping edges would show as a grid where the modulation makes them translucent.
        let alpha_filter =
            if modulation >= ALPHA { AlphaFilter::PointOrCoverage } else { AlphaFilter::Point };
        view.scene.art.visit_frame_images(
            art,
            Facing::default(),
            view.scene.time,
            &mut |FrameImage { entry, shift }| {
                let (source, size) = match anchor {
                    Anchor::Image(_, Some(size)) if size != entry.image.size() => {
                        (VariantSource::RepeatedArt(entry.id), size)
                    }
                    _ => (VariantSource::Art(entry.id), entry.image.size()),
                };
                let (matrix, centre) = anchor.get_transform(
                    view.grid(),
                    size.as_dvec2(),
                    entry.info.offset.as_dvec2() + shift,
                );
                let mut variant = VariantKey::new(source, size, matrix);
                variant.is_whitened = layer.tint != Colour::WHITE;
                if let Some(origin) = round_to_world_pixel(
                    centre + layer.offset - variant.get_transformed_size() / 2.0,
                ) {
                    let origin = variant.apply_scale(view.scale, origin, alpha_filter);
                    visit(variant, origin);
                }
            },
        )
    }

    fn get_modulation(&self, opacity: f64) -> u32 {
        let opacity = (self.layer.opacity * opacity * 255.0 + 0.5) as u8;
        modulate(self.layer.tint.to_pixel(), splat_channels(opacity))
    }

    fn is_visible(&self, role: &Role, modulation: u32) -> bool {
        modulation != 0 && self.emitter.view.camera.is_level_visible(role.level, role.z)
    }
}
