//! A scanline rasterizer for egui's meshes, at one pixel per point.
//!
//! It samples at pixel centres with the top-left fill rule, so adjacent triangles cover each pixel
//! once. egui antialiases by feathering its meshes, and aligns glyphs and the editor's images with
//! pixels, so nearest-neighbour texture sampling is exact. Colours are premultiplied, and are
//! blended in gamma space, as egui expects.

use std::ops::Range;

use egui::epaint::{ClippedPrimitive, ImageData, Primitive, Vertex};
use egui::{Color32, TextureId, TexturesDelta};
use isoframe::glam::{Vec2, Vec4, vec2};
use isoframe::{IVec2, Rect, ivec2};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Rasterizer {
    textures: FxHashMap<TextureId, Texture>,
    /// The textures that were freed in this frame, and that its meshes may still use.
    freed_ids: Vec<TextureId>,
}

#[derive(Default)]
struct Texture {
    size: IVec2,
    /// Premultiplied ARGB words.
    texels: Vec<u32>,
}

#[derive(PartialEq)]
pub struct Triangle {
    vertices: [Vertex; 3],
    texture_id: TextureId,
    clip: Rect,
}

/// The pixels to draw to, and the part of them that may be written.
struct RenderTarget<'a> {
    pixels: &'a mut [u32],
    stride: usize,
    clip: Rect,
}

impl Rasterizer {
    /// Applies and clears `delta`. Call it once per frame, before drawing.
    pub fn update_textures(&mut self, delta: &mut TexturesDelta) {
        self.freed_ids.drain(..).for_each(|id| _ = self.textures.remove(&id));
        self.freed_ids.extend(delta.free.drain());
        for (id, updates) in delta.set.drain() {
            let texture = self.textures.entry(id).or_default();
            for update in updates {
                let ImageData::Color(image) = &update.image;
                let ([width, height], [x, y]) =
                    (image.resolution(), update.pos.unwrap_or_default());
                if update.is_whole() {
                    *texture = Texture {
                        size: ivec2(width as i32, height as i32),
                        texels: vec![0; width * height],
                    };
                }
                let rows = texture.texels.chunks_mut(texture.size.x.max(1) as usize).skip(y);
                for (row, colours) in rows.zip(image.pixels().chunks(width.max(1))) {
                    row[x..]
                        .iter_mut()
                        .zip(colours)
                        .for_each(|(texel, &colour)| *texel = to_argb(colour));
                }
            }
        }
    }

    /// Blends `primitives` over the part `clip` of `pixels`, which must contain it.
    pub fn draw_primitives(
        &self,
        primitives: &[ClippedPrimitive],
        pixels: &mut [u32],
        stride: usize,
        clip: Rect,
    ) {
        for primitive in primitives
            .iter()
            .filter(|primitive| !round_clip_rect(primitive).intersection(clip).is_empty())
        {
            for triangle in list_triangles(primitive) {
                let clip = triangle.compute_bounds().intersection(clip);
                if !clip.is_empty()
                    && let Some(texture) = self.textures.get(&triangle.texture_id)
                    && !texture.texels.is_empty()
                {
                    RenderTarget { pixels, stride, clip }.draw_triangle(triangle.vertices, texture);
                }
            }
        }
    }
}

impl Triangle {
    /// A rectangle that contains all pixels that it covers.
    pub fn compute_bounds(&self) -> Rect {
        let [a, b, c] = self.vertices.map(|vertex| vec2(vertex.pos.x, vertex.pos.y));
        let (min, max) = (a.min(b).min(c).as_ivec2(), a.max(b).max(c).as_ivec2());
        Rect { min, max: max.saturating_add(IVec2::ONE) }.intersection(self.clip)
    }
}

pub fn list_triangles(primitive: &ClippedPrimitive) -> impl Iterator<Item = Triangle> {
    let clip = round_clip_rect(primitive);
    let mesh = if let Primitive::Mesh(mesh) = &primitive.primitive { Some(mesh) } else { None };
    mesh.into_iter().flat_map(move |mesh| {
        mesh.indices.as_chunks().0.iter().map(move |indices| Triangle {
            vertices: indices.map(|index| mesh.vertices[index as usize]),
            texture_id: mesh.texture_id,
            clip,
        })
    })
}

fn round_clip_rect(ClippedPrimitive { clip_rect, .. }: &ClippedPrimitive) -> Rect {
    let [min, max] = [clip_rect.min, clip_rect.max]
        .map(|point| (vec2(point.x, point.y) + 0.5).as_ivec2().max(IVec2::ZERO));
    Rect { min, max }
}

impl Texture {
    fn sample_nearest(&self, texel_position: Vec2) -> u32 {
        let IVec2 { x, y } = texel_position.as_ivec2().min(self.size - 1).max(IVec2::ZERO);
        self.texels[(y * self.size.x + x) as usize]
    }
}

impl RenderTarget<'_> {
    /// Chooses the cheapest span shader for the attributes that vary across the triangle.
    fn draw_triangle(&mut self, vertices: [Vertex; 3], texture: &Texture) {
        let [a, b, c] = vertices;
        let points = vertices.map(|vertex| vec2(vertex.pos.x, vertex.pos.y));
        let texel_positions =
            vertices.map(|vertex| vec2(vertex.uv.x, vertex.uv.y) * texture.size.as_vec2());
        let (has_one_colour, has_one_texel) =
            (a.color == b.color && a.color == c.color, a.uv == b.uv && a.uv == c.uv);
        let (first_colour, first_texel) =
            (to_argb(a.color), texture.sample_nearest(texel_positions[0]));
        if has_one_colour && has_one_texel {
            let colour = modulate(first_colour, first_texel);
            return self.scan_triangle(points, |span, _| fill_span(span, colour));
        }
        let texel_gradient =
            Gradient::new(points, texel_positions.map(|position| position.extend(0.0).extend(0.0)));
        let sample = |position: Vec4| texture.sample_nearest(vec2(position.x, position.y));
        if has_one_colour {
            return self.scan_triangle(points, |span, start| {
                for (pixel, position) in span.iter_mut().zip(texel_gradient.iterate_from(start)) {
                    match sample(position) {
                        0 => {}
                        texel => *pixel = blend_over(modulate(first_colour, texel), *pixel),
                    }
                }
            });
        }
        let colour_gradient = Gradient::new(
            points,
            vertices.map(|vertex| Vec4::from(to_argb(vertex.color).to_le_bytes().map(f32::from))),
        );
        self.scan_triangle(points, |span, start| {
            let attributes =
                colour_gradient.iterate_from(start).zip(texel_gradient.iterate_from(start));
            for (pixel, (colour, position)) in span.iter_mut().zip(attributes) {
                let colour =
                    u32::from_le_bytes((colour + 0.5).to_array().map(|channel| channel as u8));
                *pixel = blend_over(
                    modulate(colour, if has_one_texel { first_texel } else { sample(position) }),
                    *pixel,
                );
            }
        });
    }

    /// Calls `shade_span` with the covered pixels of each row, and the centre of the first of them.
    fn scan_triangle(
        &mut self,
        mut points: [Vec2; 3],
        mut shade_span: impl FnMut(&mut [u32], Vec2),
    ) {
        points.sort_unstable_by(|a, b| a.y.total_cmp(&b.y));
        let ([top, middle, bottom], Rect { min, max }) = (points, self.clip);
        // Each edge is evaluated from its upper end, so that triangles that share it get the same x.
        let get_slope = |upper: Vec2, lower: Vec2| (lower.x - upper.x) / (lower.y - upper.y);
        let long_slope = get_slope(top, bottom);
        for (upper, lower) in [(top, middle), (middle, bottom)] {
            let short_slope = get_slope(upper, lower);
            for y in find_covered_range(upper.y, lower.y, min.y..max.y) {
                let centre_y = y as f32 + 0.5;
                let (long_x, short_x) = (
                    top.x + (centre_y - top.y) * long_slope,
                    upper.x + (centre_y - upper.y) * short_slope,
                );
                let (left, right) =
                    if long_x < short_x { (long_x, short_x) } else { (short_x, long_x) };
                let columns = find_covered_range(left, right, min.x..max.x);
                if !columns.is_empty() {
                    let start = vec2(columns.start as f32 + 0.5, centre_y);
                    shade_span(&mut self.pixels[y * self.stride..][columns], start);
                }
            }
        }
    }
}

/// The pixels within `clip` whose centres are in `start..end`. `clip` must not be negative.
fn find_covered_range(start: f32, end: f32, clip: Range<i32>) -> Range<usize> {
    // `f32::ceil` is a library call on baseline x86-64.
    let to_index = |edge: f32| {
        let truncated = (edge - 0.5) as i32;
        truncated
            .saturating_add(i32::from((truncated as f32) < edge - 0.5))
            .clamp(clip.start, clip.end) as usize
    };
    to_index(start)..to_index(end)
}

/// The linear interpolation of a vertex attribute in screen space.
struct Gradient {
    origin: Vec2,
    origin_value: Vec4,
    step_x: Vec4,
    step_y: Vec4,
}

impl Gradient {
    fn new([a, b, c]: [Vec2; 3], values: [Vec4; 3]) -> Self {
        let (edge_b, edge_c, delta_b, delta_c) =
            (b - a, c - a, values[1] - values[0], values[2] - values[0]);
        let inverse_area = edge_b.perp_dot(edge_c).recip();
        let step_x = (delta_b * edge_c.y - delta_c * edge_b.y) * inverse_area;
        let step_y = (delta_c * edge_b.x - delta_b * edge_c.x) * inverse_area;
        Self { origin: a, origin_value: values[0], step_x, step_y }
    }

    /// The values at `start` and at each further pixel along x.
    fn iterate_from(&self, start: Vec2) -> impl Iterator<Item = Vec4> {
        let offset = start - self.origin;
        let first = self.origin_value + self.step_x * offset.x + self.step_y * offset.y;
        std::iter::successors(Some(first), |value| Some(value + self.step_x))
    }
}

fn to_argb(colour: Color32) -> u32 {
    let [r, g, b, a] = colour.to_array();
    u32::from_be_bytes([a, r, g, b])
}

fn fill_span(span: &mut [u32], colour: u32) {
    match colour >> 24 {
        255 => span.fill(colour),
        _ => span.iter_mut().for_each(|pixel| *pixel = blend_over(colour, *pixel)),
    }
}

/// Multiplies two colours channel by channel.
fn modulate(colour: u32, texel: u32) -> u32 {
    match (colour, texel) {
        (u32::MAX, other) | (other, u32::MAX) => other,
        // The font atlas stores coverage in all four channels.
        _ if texel == texel.rotate_left(8) => scale_channels(colour, texel & 0xFF),
        _ => (0..32).step_by(8).fold(0, |product, shift| {
            product | scale_channels(colour & 0xFF << shift, texel >> shift & 0xFF)
        }),
    }
}

/// The source-over operator. The sum saturates, since egui allows additive colours.
pub fn blend_over(source: u32, destination: u32) -> u32 {
    let [source, remainder] = [source, scale_channels(destination, 255 - (source >> 24))];
    let add_lanes = |shift: u32| {
        let sum = (source >> shift & 0x00FF_00FF) + (remainder >> shift & 0x00FF_00FF);
        ((sum | (0x0100_0100 - (sum >> 8 & 0x0001_0001))) & 0x00FF_00FF) << shift
    };
    add_lanes(0) | add_lanes(8)
}

/// Multiplies each channel by `factor` / 255 with rounding, two channels at a time.
fn scale_channels(colour: u32, factor: u32) -> u32 {
    let scale_lanes = |shift: u32| {
        let product = (colour >> shift & 0x00FF_00FF) * factor + 0x0080_0080;
        ((product + (product >> 8 & 0x00FF_00FF)) >> 8 & 0x00FF_00FF) << shift
    };
    scale_lanes(0) | scale_lanes(8)
}

#[cfg(test)]
mod tests {
    use egui::epaint::{ImageDelta, Mesh};
    use egui::{ColorImage, Pos2, TextureOptions, pos2};

    use super::*;

    const SIZE: IVec2 = ivec2(24, 20);

    fn render_mesh(
        mesh: Mesh,
        clip_rect: egui::Rect,
        texture_updates: Vec<ImageDelta>,
    ) -> Vec<u32> {
        let (mut rasterizer, mut delta) = (Rasterizer::default(), TexturesDelta::default());
        delta.set.insert(mesh.texture_id, texture_updates.into());
        rasterizer.update_textures(&mut delta);
        let mut pixels = vec![0; SIZE.element_product() as usize];
        rasterizer.draw_primitives(
            &[ClippedPrimitive { clip_rect, primitive: Primitive::Mesh(mesh) }],
            &mut pixels,
            SIZE.x as usize,
            Rect::at(IVec2::ZERO, SIZE),
        );
        pixels
    }

    fn create_white_texture() -> Vec<ImageDelta> {
        vec![ImageDelta::full(ColorImage::filled([1, 1], Color32::WHITE), TextureOptions::NEAREST)]
    }

    #[test]
    fn a_random_triangle_fan_covers_each_clipped_pixel_once() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            // Half-pixel coordinates put vertices and edges exactly on pixel centres.
            let centre = pos2(rng.u8(..48) as f32 / 2.0, rng.u8(..40) as f32 / 2.0);
            let (mut mesh, colour) =
                (Mesh::default(), Color32::from_rgba_premultiplied(1, 2, 3, 0));
            for point in
                [centre, pos2(-9.5, -9.5), pos2(40.5, -9.5), pos2(40.5, 40.5), pos2(-9.5, 40.5)]
            {
                mesh.colored_vertex(point, colour);
            }
            (1..=4).for_each(|index| mesh.add_triangle(0, index, index % 4 + 1));
            let pixels = render_mesh(
                mesh,
                egui::Rect::from_min_max(pos2(2.0, -5.0), pos2(99.0, 17.0)),
                create_white_texture(),
            );
            let expected = Rect::at(IVec2::ZERO, SIZE)
                .points()
                .map(|pixel| if pixel.x >= 2 && pixel.y < 17 { 0x010203 } else { 0 });
            assert_eq!(pixels, expected.collect::<Vec<_>>(), "{centre}");
        }
    }

    #[test]
    fn an_aligned_image_is_copied_with_its_partial_update_and_its_tint() {
        let colours = (1..=6).map(|index| Color32::from_rgb(index * 40, 200, 100)).collect();
        let updates = vec![
            ImageDelta::full(ColorImage::new([3, 2], colours), TextureOptions::NEAREST),
            ImageDelta::partial(
                [2, 1],
                ColorImage::filled([1, 1], Color32::TRANSPARENT),
                TextureOptions::NEAREST,
            ),
        ];
        let (mut mesh, uv) =
            (Mesh::default(), egui::Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)));
        mesh.add_rect_with_uv(
            egui::Rect::from_min_max(pos2(1.0, 0.0), pos2(4.0, 2.0)),
            uv,
            Color32::from_rgb(255, 51, 0),
        );
        let pixels = render_mesh(mesh, egui::Rect::EVERYTHING, updates);
        assert_eq!(pixels[..5], [0, 0xFF28_2800, 0xFF50_2800, 0xFF78_2800, 0]);
        assert_eq!(pixels[24..29], [0, 0xFFA0_2800, 0xFFC8_2800, 0, 0]);
    }

    #[test]
    fn vertex_colours_are_interpolated_at_pixel_centres() {
        let mut mesh = Mesh::default();
        for (point, red) in [(Pos2::ZERO, 0), (pos2(10.0, 0.0), 200), (pos2(0.0, 100.0), 0)] {
            mesh.colored_vertex(point, Color32::from_rgb(red, 0, 0));
        }
        mesh.add_triangle(0, 1, 2);
        let pixels = render_mesh(mesh, egui::Rect::EVERYTHING, create_white_texture());
        assert_eq!(pixels[..3], [0xFF0A_0000, 0xFF1E_0000, 0xFF32_0000]);
    }

    #[test]
    fn blending_rounds_and_saturates() {
        assert_eq!(blend_over(0x8040_0080, 0x00FF_6400), 0x80BF_3280);
        assert_eq!(blend_over(0x00F0_0102, 0x0020_FF03), 0x00FF_FF05);
    }
}
