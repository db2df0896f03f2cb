//! The caller's pixel buffer, and the views of it that kernels write to.

use glam::{IVec2, ivec2};

use super::pixel::{ALPHA, Colour};
use crate::error::Error;
use crate::geometry::Rect;

const MAX_SIDE: u32 = 1 << 17;

/// The layout of a pixel in the caller's buffer.
///
/// Premultiplied and straight alpha differ only over a background that is not opaque.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A `u32` of `0x00RRGGBB`, as minifb and softbuffer take.
    #[default]
    Words,
    /// The bytes red, green, blue, alpha, premultiplied.
    Rgba,
    /// The bytes blue, green, red, alpha, premultiplied.
    Bgra,
    /// The bytes red, green, blue, alpha, not premultiplied, as a PNG or a browser's canvas takes.
    RgbaStraight,
}

impl Format {
    /// The bytes of `pixel` in this format.
    #[inline(always)]
    pub(crate) fn encode_pixel(self, pixel: u32) -> [u8; 4] {
        match self {
            Self::Words => (pixel & !ALPHA).to_ne_bytes(),
            Self::Rgba => pixel.rotate_left(8).to_be_bytes(),
            Self::Bgra => pixel.to_le_bytes(),
            Self::RgbaStraight => {
                let Colour { r, g, b, a } = Colour::from_pixel(pixel);
                [r, g, b, a]
            }
        }
    }
}

/// A borrowed pixel buffer to draw into.
pub struct Surface<'a> {
    pub(crate) bytes: &'a mut [u8],
    pub(crate) size: IVec2,
    pub(crate) stride: usize,
    pub(crate) format: Format,
    pub(crate) age: u32,
}

impl<'a> Surface<'a> {
    /// A buffer of exactly `width * height` [`Format::Words`].
    pub fn new(pixels: &'a mut [u32], width: u32, height: u32) -> Result<Self, Error> {
        Self::from_bytes(bytemuck::cast_slice_mut(pixels), width, height, Format::Words)
    }

    /// A buffer of exactly `4 * width * height` bytes.
    pub fn from_bytes(
        bytes: &'a mut [u8],
        width: u32,
        height: u32,
        format: Format,
    ) -> Result<Self, Error> {
        let (needed, found) = (u64::from(width) * u64::from(height), bytes.len() as u64);
        let needed = needed.saturating_mul(4);
        if needed != found {
            return Err(Error::BufferSize { width, height, needed, found });
        }
        Self::with_stride(bytes, width, height, (width as usize).saturating_mul(4), format)
    }

    /// A rectangle of a larger buffer, whose rows start `stride` bytes apart. `bytes` starts at its
    /// top left pixel, and nothing outside the rectangle is written.
    pub fn with_stride(
        bytes: &'a mut [u8],
        width: u32,
        height: u32,
        stride: usize,
        format: Format,
    ) -> Result<Self, Error> {
        if width.max(height) > MAX_SIDE {
            return Err(Error::TooLarge { width, height, most: MAX_SIDE });
        }
        let (row, found) = (4 * u64::from(width), bytes.len() as u64);
        if (stride as u64) < row {
            return Err(Error::Stride { stride: stride as u64, row });
        }
        let before_last_row = (stride as u64).saturating_mul(height.saturating_sub(1).into());
        let needed = if height == 0 { 0 } else { before_last_row.saturating_add(row) };
        if found < needed {
            return Err(Error::BufferSize { width, height, needed, found });
        }
        let size = ivec2(width as i32, height as i32);
        Ok(Self { bytes: &mut bytes[..needed as usize], size, stride, format, age: 0 })
    }

    /// Declares that the buffer holds the frame that this renderer drew `age` frames ago, so that
    /// only damaged areas are redrawn. 1 is the previous frame; 0, the default, is unknown content.
    pub fn with_age(self, age: u32) -> Self {
        Self { age, ..self }
    }

    /// Width and height in pixels.
    pub fn size(&self) -> IVec2 {
        self.size
    }
}

/// A mutable view of the pixels of `area`, addressed in world coordinates.
pub(crate) struct Target<'a> {
    /// Starts at the top left pixel of `area`.
    pub bytes: &'a mut [u8],
    pub stride: usize,
    pub area: Rect,
    pub format: Format,
}

impl<'a> Target<'a> {
    /// A view of `pixels`, which holds `area` without padding in the engine's own layout.
    pub fn from_pixels(pixels: &'a mut [u32], area: Rect) -> Self {
        let bytes = bytemuck::cast_slice_mut(&mut pixels[..area.point_count()]);
        Self { bytes, stride: 4 * area.size().x as usize, area, format: Format::Bgra }
    }

    /// Splits it into the rows above `y` and the rest.
    pub fn split_at_row(self, y: i32) -> [Self; 2] {
        let Self { bytes, stride, area: Rect { min, max }, format } = self;
        let y = y.clamp(min.y, max.y);
        let length = stride.saturating_mul((y - min.y) as usize).min(bytes.len());
        let (above, below) = bytes.split_at_mut(length);
        [
            Self { bytes: above, stride, area: Rect { min, max: max.with_y(y) }, format },
            Self { bytes: below, stride, area: Rect { min: min.with_y(y), max }, format },
        ]
    }

    /// The pixels of row `y` in the columns of `rect`, which must be within `area`.
    #[inline(always)]
    pub fn get_row_mut(&mut self, rect: Rect, y: i32) -> &mut [[u8; 4]] {
        debug_assert_eq!(rect.intersection(self.area), rect);
        let start = self.get_offset(rect.min.with_y(y));
        self.bytes[start..][..4 * (rect.max.x - rect.min.x) as usize].as_chunks_mut().0
    }

    /// The index in `bytes` of `pixel`, which must be within `area`.
    #[inline(always)]
    pub fn get_offset(&self, pixel: IVec2) -> usize {
        debug_assert!(self.area.contains(pixel));
        let pixel = pixel - self.area.min;
        pixel.y as usize * self.stride + 4 * pixel.x as usize
    }
}
