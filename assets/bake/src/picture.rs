//! Pictures in floating point, placed around an origin.

use glam::{IVec2, Vec2, Vec3, Vec4, ivec2, vec3};

/// An sRGB colour from `0xRRGGBB`.
pub const fn rgb(hex: u32) -> Vec3 {
    let [_, r, g, b] = hex.to_be_bytes();
    vec3(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0)
}

/// The premultiplied pixel of a colour and an opacity.
pub fn ink(colour: Vec3, alpha: f32) -> Vec4 {
    colour.clamp(Vec3::ZERO, Vec3::ONE).extend(1.0) * alpha.clamp(0.0, 1.0)
}

pub fn over(top: Vec4, bottom: Vec4) -> Vec4 {
    top + bottom * (1.0 - top.w)
}

/// Every point from `min` up to but without `max`, row by row.
pub fn points(min: IVec2, max: IVec2) -> impl Iterator<Item = IVec2> {
    (min.y..max.y).flat_map(move |y| (min.x..max.x).map(move |x| ivec2(x, y)))
}

/// Premultiplied sRGB pixels. The origin is a sprite's feet, or the centre of a tile's cell.
pub struct Picture {
    min: IVec2,
    max: IVec2,
    pixels: Vec<Vec4>,
}

impl Picture {
    /// Asks `shade` for the colour at each pixel's centre.
    pub fn paint(min: IVec2, max: IVec2, shade: impl Fn(Vec2) -> Vec4) -> Self {
        Self { min, max, pixels: points(min, max).map(|p| shade(p.as_vec2() + 0.5)).collect() }
    }

    pub fn get(&self, p: IVec2) -> Vec4 {
        if p.cmplt(self.min).any() || p.cmpge(self.max).any() {
            return Vec4::ZERO;
        }
        self.pixels[((p.y - self.min.y) * (self.max.x - self.min.x) + p.x - self.min.x) as usize]
    }

    /// This picture with `top` laid over it.
    pub fn under(&self, top: &Self) -> Self {
        Self::paint(self.min.min(top.min), self.max.max(top.max), |p| {
            let p = p.floor().as_ivec2();
            over(top.get(p), self.get(p))
        })
    }

    /// The pixels that can be seen.
    pub fn visible(&self) -> impl Iterator<Item = IVec2> {
        points(self.min, self.max).filter(|&p| self.bytes(p)[3] > 0)
    }

    /// A pixel as straight RGBA. Nearly clear and nearly opaque pixels are made wholly so, since
    /// those are the cheap ones to draw.
    pub fn bytes(&self, p: IVec2) -> [u8; 4] {
        let pixel = self.get(p);
        if pixel.w < 0.012 {
            return [0; 4];
        }
        let alpha = if pixel.w > 0.94 { 1.0 } else { pixel.w };
        (pixel.truncate() / pixel.w).extend(alpha).to_array().map(|c| (c * 255.0).round() as u8)
    }
}
