//! Emits overlays. They are positioned in output pixels, in front of all other items.

use glam::{DVec2, IVec2, Mat2, ivec2};

use super::emitter::ItemEmitter;
use crate::art_id::ArtId;
use crate::geometry::Rect;
use crate::raster::band::RASTER_TILE;
use crate::raster::pixmap::AlphaFilter;
use crate::raster::{Colour, font};
use crate::render::images::cache::Usage;
use crate::render::images::variant::{VariantKey, VariantSource};
use crate::render::item::{DynamicItem, PositionedImage};
use crate::render::order::DepthInfo;
use crate::render::view::Scale;
use crate::scene::{Facing, FrameImage, Overlay};

/// The length in pixels of the segments that a line is split into, which bounds their variants.
const SEGMENT_LENGTH: usize = 48;

/// Receives a variant and the surface pixel of its corner.
type Visitor<'a> = &'a mut dyn FnMut(VariantKey, IVec2);

impl ItemEmitter<'_> {
    /// Appends the camera's overlays, bottom first. The clip must be the output area.
    pub fn emit_overlays(&self, items: &mut Vec<DynamicItem>) {
        debug_assert_eq!(self.clip, self.view.viewport.output_area);
        for overlay in &self.view.camera.overlays {
            let modulation = get_colour(overlay).to_pixel();
            let visit = &mut |variant, corner: IVec2| {
                self.emit_variant(
                    variant,
                    corner.saturating_add(self.clip.min),
                    Usage::Dynamic,
                    |area, handle| {
                        let image = PositionedImage { area, handle, modulation };
                        items.push(DynamicItem { image, depth: DepthInfo::OVERLAY, thing: None });
                    },
                );
            };
            match *overlay {
                Overlay::Picture { art, at } => self.visit_art(art, at, visit),
                Overlay::Rect { rect, .. } => visit_rectangle(
                    rect.intersection(Rect::at(IVec2::ZERO, self.clip.size())),
                    visit,
                ),
                Overlay::Line { from, to, .. } => visit_line(from, to, self.clip.size(), visit),
                Overlay::Text { ref text, at, scale, .. } => {
                    visit_text(text, at, scale.clamp(1, 16), visit)
                }
            }
        }
    }

    fn visit_art(&self, art: ArtId, corner: IVec2, visit: Visitor) {
        let scene = self.view.scene;
        scene.art.visit_frame_images(
            art,
            Facing::default(),
            scene.time,
            &mut |FrameImage { entry, .. }| {
                visit(
                    VariantKey::new(
                        VariantSource::Art(entry.id),
                        entry.image.size(),
                        Mat2::IDENTITY,
                    ),
                    corner,
                );
            },
        );
    }
}

/// A rectangle is split into pieces of at most one raster tile, which bounds their variants.
fn visit_rectangle(rect: Rect, visit: Visitor) {
    for piece in Rect::at(IVec2::ZERO, rect.size()).to_block_coords(RASTER_TILE).points() {
        let area = Rect::at(rect.min + piece * RASTER_TILE, RASTER_TILE).intersection(rect);
        visit(VariantKey::new(VariantSource::Rectangle, area.size(), Mat2::IDENTITY), area.min);
    }
}

fn visit_line(from: IVec2, to: IVec2, surface_size: IVec2, visit: Visitor) {
    let extent = (to.as_dvec2() - from.as_dvec2()).abs();
    // Swaps the axes of a steep line, so that x is the major one.
    let transpose =
        |point: IVec2| if extent.x >= extent.y { point } else { ivec2(point.y, point.x) };
    let (from, to) = (transpose(from), transpose(to));
    let (from, to) = if from.x <= to.x { (from, to) } else { (to, from) };
    let slope = (f64::from(to.y) - f64::from(from.y)) / extent.max_element().max(1.0);
    let get_point = |x: i32| {
        let y = f64::from(from.y) + (f64::from(x) - f64::from(from.x)) * slope;
        transpose(ivec2(x, y.round() as i32))
    };
    let last_x = to.x.min(transpose(surface_size).x - 1);
    for x in (from.x.max(0)..=last_x).step_by(SEGMENT_LENGTH) {
        let (start, end) = (get_point(x), get_point(last_x.min(x + SEGMENT_LENGTH as i32 - 1)));
        let source = VariantSource::Line { is_rising: (end - start).element_product() < 0 };
        visit(VariantKey::new(source, (end - start).abs() + 1, Mat2::IDENTITY), start.min(end));
    }
}

fn visit_text(text: &str, corner: IVec2, scale: u8, visit: Visitor) {
    for (line, y) in text.lines().zip(0..) {
        for (character, x) in line.chars().zip(0..) {
            let source = VariantSource::Glyph(font::get_glyph_index(character));
            let mut variant = VariantKey::new(source, font::GLYPH_SIZE, Mat2::IDENTITY);
            variant.apply_scale(Scale::from_magnification(scale), DVec2::ZERO, AlphaFilter::Mean);
            visit(
                variant,
                corner.saturating_add(
                    ivec2(x, y).saturating_mul(font::GLYPH_SIZE * i32::from(scale)),
                ),
            );
        }
    }
}

fn get_colour(overlay: &Overlay) -> Colour {
    match *overlay {
        Overlay::Picture { .. } => Colour::WHITE,
        Overlay::Rect { colour, .. }
        | Overlay::Line { colour, .. }
        | Overlay::Text { colour, .. } => colour,
    }
}
