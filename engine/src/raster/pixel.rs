//! Colours, and the scalar pixel arithmetic that every kernel must match.
//!
//! A *pixel* is a premultiplied `0xAARRGGBB`. A *modulation* has the same layout and multiplies a
//! pixel per channel: it carries tint, opacity and light, and with zero alpha it blends additively.

/// A colour with straight (not premultiplied) alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the channel names are standard")]
pub struct Colour {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub a: u8,
}

impl Colour {
    /// Transparent black.
    pub const CLEAR: Self = Self::rgba(0, 0, 0, 0);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Opaque white, which as a tint or a light changes nothing.
    pub const WHITE: Self = Self::rgb(255, 255, 255);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// A colour with an opacity, where 255 is opaque.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// Parses `#RRGGBB` or `#AARRGGBB`, as Tiled writes them. The `#` is optional.
    pub fn from_hex(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        let well_formed = matches!(digits.len(), 6 | 8) && !digits.starts_with('+');
        let [a, r, g, b] =
            u32::from_str_radix(digits, 16).ok().filter(|_| well_formed)?.to_be_bytes();
        Some(Self { r, g, b, a: if digits.len() == 6 { 255 } else { a } })
    }

    /// The colour of four premultiplied bytes, such as a frame drawn as
    /// [`Format::Rgba`](crate::Format::Rgba) over a background that is not opaque.
    #[inline]
    pub fn from_premultiplied([r, g, b, a]: [u8; 4]) -> Self {
        if a == 255 || a == 0 {
            return Self { r, g, b, a };
        }
        let divide =
            |c: u8| ((u32::from(c) * 255 + u32::from(a) / 2) / u32::from(a)).min(255) as u8;
        Self { r: divide(r), g: divide(g), b: divide(b), a }
    }

    /// The premultiplied pixel, exactly rounded.
    #[inline]
    pub(crate) fn to_pixel(self) -> u32 {
        let premultiply = |channel| multiply_exact(channel, self.a);
        u32::from_be_bytes([self.a, premultiply(self.r), premultiply(self.g), premultiply(self.b)])
    }

    /// The inverse of [`Colour::to_pixel`].
    #[inline]
    pub(crate) fn from_pixel(pixel: u32) -> Self {
        Self::from_premultiplied(pixel.rotate_left(8).to_be_bytes())
    }
}

/// The modulation that leaves a pixel unchanged. As a pixel it is opaque white.
pub(crate) const IDENTITY_MODULATION: u32 = u32::MAX;
/// The bits of the alpha channel. A pixel is opaque if it is at least this value.
pub(crate) const ALPHA: u32 = 0xFF00_0000;

/// `a * b / 255`, exactly rounded.
#[inline]
pub(crate) fn multiply_exact(a: u8, b: u8) -> u8 {
    let product = u32::from(a) * u32::from(b) + 128;
    ((product + (product >> 8)) >> 8) as u8
}

/// `value * factor / 255` as a Q15 rounding multiply, which is one SIMD instruction. It is exact
/// if either argument is 0 or 255, and otherwise within 1 of [`multiply_exact`].
#[inline(always)]
pub(crate) fn scale_channel(value: u8, factor: u8) -> u8 {
    ((u32::from(value) * ((u32::from(factor) * 257) >> 1) + (1 << 14)) >> 15) as u8
}

#[inline(always)]
pub(crate) fn modulate(pixel: u32, modulation: u32) -> u32 {
    zip_channels(pixel, modulation, scale_channel)
}

/// Porter-Duff source-over. The sum saturates, since an additive source exceeds its alpha.
#[inline]
pub(crate) fn blend_over(source: u32, destination: u32) -> u32 {
    let covered = modulate(destination, splat_channels(get_alpha(source)));
    zip_channels(source, destination - covered, u8::saturating_add)
}

#[inline(always)]
pub(crate) fn get_alpha(pixel: u32) -> u8 {
    (pixel >> 24) as u8
}

/// The pixel with `value` in all four channels.
#[inline(always)]
pub(crate) fn splat_channels(value: u8) -> u32 {
    u32::from(value) * 0x0101_0101
}

#[inline(always)]
pub(crate) fn zip_channels(a: u32, b: u32, combine: impl Fn(u8, u8) -> u8) -> u32 {
    let channel = |shift: u32| u32::from(combine((a >> shift) as u8, (b >> shift) as u8)) << shift;
    channel(0) | channel(8) | channel(16) | channel(24)
}
