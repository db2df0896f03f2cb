//! A retained image of the panels. Only the part whose triangles changed is rasterized again.

use egui::TexturesDelta;
use egui::epaint::{ClippedPrimitive, Primitive};
use isoframe::{IVec2, Rect};

use super::rasterizer::{Rasterizer, Triangle, blend_over, list_triangles};

/// The number of consecutive pixels that are classified together.
const BLOCK_LENGTH: usize = 16;

/// How a block of the canvas is composited.
#[derive(Clone, Copy, PartialEq)]
enum BlockKind {
    /// Every pixel is black with this alpha: 0 over the map, more under a modal dialog.
    Black(u8),
    Opaque,
    Mixed,
}

#[derive(Default)]
pub struct Canvas {
    rasterizer: Rasterizer,
    size: IVec2,
    /// Premultiplied ARGB words.
    pixels: Vec<u32>,
    /// One for each block of `pixels`. Blocks may span rows.
    block_kinds: Vec<BlockKind>,
    /// What `pixels` shows.
    primitives: Vec<ClippedPrimitive>,
}

impl Canvas {
    /// Applies and clears `textures_delta`, and makes the canvas show `primitives` at `size`.
    pub fn update(
        &mut self,
        primitives: Vec<ClippedPrimitive>,
        textures_delta: &mut TexturesDelta,
        size: IVec2,
    ) {
        let needs_full_redraw =
            std::mem::replace(&mut self.size, size) != size || !textures_delta.set.is_empty();
        self.rasterizer.update_textures(textures_delta);
        let bounds = Rect::at(IVec2::ZERO, size);
        let damage = if needs_full_redraw {
            bounds
        } else {
            find_damage(&self.primitives, &primitives).intersection(bounds)
        };
        self.primitives = primitives;
        let (stride, pixel_count) = (size.x as usize, size.element_product() as usize);
        self.pixels.resize(pixel_count, 0);
        self.block_kinds.resize(pixel_count.div_ceil(BLOCK_LENGTH), BlockKind::Mixed);
        if damage.is_empty() {
            return;
        }
        let row_starts = (damage.min.y..damage.max.y).map(|y| y as usize * stride);
        let spans =
            row_starts.map(|start| start + damage.min.x as usize..start + damage.max.x as usize);
        spans.clone().for_each(|span| self.pixels[span].fill(0));
        self.rasterizer.draw_primitives(&self.primitives, &mut self.pixels, stride, damage);
        for index in
            spans.flat_map(|span| span.start / BLOCK_LENGTH..span.end.div_ceil(BLOCK_LENGTH))
        {
            let start = index * BLOCK_LENGTH;
            self.block_kinds[index] =
                classify_block(&self.pixels[start..pixel_count.min(start + BLOCK_LENGTH)]);
        }
    }

    /// Blends the canvas over `target`, which has the same size.
    pub fn composite_over(&self, target: &mut [u32]) {
        let mut start = 0;
        for run in self.block_kinds.chunk_by(|a, b| a == b) {
            let end = target.len().min(start + run.len() * BLOCK_LENGTH);
            let (source, destination) = (&self.pixels[start..end], &mut target[start..end]);
            match run[0] {
                BlockKind::Black(0) => {}
                BlockKind::Black(alpha) => darken_pixels(destination, alpha),
                BlockKind::Opaque => destination.copy_from_slice(source),
                BlockKind::Mixed => destination
                    .iter_mut()
                    .zip(source)
                    .for_each(|(pixel, &colour)| *pixel = blend_over(colour, *pixel)),
            }
            start = end;
        }
    }
}

/// The bounds of the triangles between the common prefix and the common suffix of two frames.
fn find_damage(old: &[ClippedPrimitive], new: &[ClippedPrimitive]) -> Rect {
    let are_equal = |a: &ClippedPrimitive, b: &ClippedPrimitive| match (&a.primitive, &b.primitive)
    {
        (Primitive::Mesh(mesh_a), Primitive::Mesh(mesh_b)) => {
            a.clip_rect == b.clip_rect && mesh_a == mesh_b
        }
        _ => false,
    };
    let [old, new] = trim_common_ends([old, new], are_equal)
        .map(|primitives| Vec::from_iter(primitives.iter().flat_map(list_triangles)));
    let changed_triangles = trim_common_ends([&old, &new], Triangle::eq).into_iter().flatten();
    changed_triangles.map(Triangle::compute_bounds).fold(Rect::default(), Rect::union)
}

fn trim_common_ends<T>([a, b]: [&[T]; 2], are_equal: impl Fn(&T, &T) -> bool) -> [&[T]; 2] {
    let prefix_length = a.iter().zip(b).take_while(|(a, b)| are_equal(a, b)).count();
    let [a, b] = [a, b].map(|items| &items[prefix_length..]);
    let suffix_length =
        a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| are_equal(a, b)).count();
    [a, b].map(|items| &items[..items.len() - suffix_length])
}

fn classify_block(pixels: &[u32]) -> BlockKind {
    let (common_bits, any_bits) =
        pixels.iter().fold((u32::MAX, 0), |(and, or), pixel| (and & pixel, or | pixel));
    match common_bits.to_be_bytes() {
        [255, ..] => BlockKind::Opaque,
        [alpha, 0, 0, 0] if common_bits == any_bits => BlockKind::Black(alpha),
        _ => BlockKind::Mixed,
    }
}

/// Blends black with `alpha` over the colour channels of `pixels`, in a form that vectorizes.
fn darken_pixels(pixels: &mut [u32], alpha: u8) {
    for channel in bytemuck::cast_slice_mut::<_, u8>(pixels) {
        let product = u16::from(*channel) * u16::from(255 - alpha) + 128;
        *channel = ((product + (product >> 8)) >> 8) as u8;
    }
}

#[cfg(test)]
mod tests {
    use egui::epaint::{ImageDelta, Mesh};
    use egui::{Color32, ColorImage, TextureId, TextureOptions, pos2, vec2};
    use fastrand::Rng;
    use isoframe::ivec2;

    use super::*;

    fn generate_primitive(rng: &mut Rng) -> ClippedPrimitive {
        let mut generate_rect = || {
            egui::Rect::from_min_size(
                pos2(rng.f32() * 60.0 - 15.0, rng.f32() * 40.0 - 10.0),
                vec2(rng.f32() * 50.0, rng.f32() * 30.0),
            )
        };
        let (clip_rect, rects, mut mesh) =
            (generate_rect().expand(9.0), [generate_rect(), generate_rect()], Mesh::default());
        for rect in rects {
            let colours =
                [Color32::RED, Color32::from_black_alpha(100), Color32::from_white_alpha(60)];
            mesh.add_colored_rect(rect, rng.choice(colours).unwrap());
        }
        ClippedPrimitive { clip_rect, primitive: Primitive::Mesh(mesh) }
    }

    fn create_white_texture() -> TexturesDelta {
        let mut delta = TexturesDelta::default();
        let image =
            ImageDelta::full(ColorImage::filled([1, 1], Color32::WHITE), TextureOptions::NEAREST);
        delta.set.insert(TextureId::default(), vec![image].into());
        delta
    }

    #[test]
    fn incremental_updates_match_a_full_redraw() {
        let (mut rng, mut canvas, mut rasterizer) =
            (Rng::with_seed(1), Canvas::default(), Rasterizer::default());
        let (mut primitives, mut delta) = (Vec::new(), create_white_texture());
        rasterizer.update_textures(&mut create_white_texture());
        for frame in 0..300 {
            let size = ivec2(45 + frame / 100, 31);
            if primitives.len() > rng.usize(..6) {
                primitives.remove(rng.usize(..primitives.len()));
            }
            if rng.u8(..4) > 0 {
                primitives.insert(rng.usize(..=primitives.len()), generate_primitive(&mut rng));
            }
            canvas.update(primitives.clone(), &mut delta, size);
            let (mut actual, mut layer) = (
                vec![0x20_80F0; size.element_product() as usize],
                vec![0; size.element_product() as usize],
            );
            canvas.composite_over(&mut actual);
            rasterizer.draw_primitives(
                &primitives,
                &mut layer,
                size.x as usize,
                Rect::at(IVec2::ZERO, size),
            );
            let expected = layer.into_iter().map(|colour| blend_over(colour, 0x20_80F0));
            assert!(
                actual.into_iter().zip(expected).all(|(a, b)| a << 8 == b << 8),
                "frame {frame}"
            );
        }
    }
}
