//! Decoding, cropping and resizing of image files.

use std::io::Cursor;
use std::panic::catch_unwind;
use std::path::PathBuf;

use glam::{DMat2, IVec2, UVec2, uvec2};
use image::{ImageFormat, ImageReader, RgbaImage};

use super::error::{Cause, LoadError, LoadResult};
use crate::geometry::Rect;
use crate::raster::Colour;
use crate::raster::image::SpanImage;
use crate::raster::pixmap::Pixmap;
use crate::scene::ArtId;

const PNG_SIGNATURE: &[u8] = b"\x89PNG";
const PNG_END_CHUNK: &[u8] = b"\0\0\0\0IEND\xAE\x42\x60\x82";
/// What a decoder may allocate besides pixels, such as for a compressed colour profile.
const MAX_METADATA_BYTES: u64 = 16 << 20;
/// The size of the largest pixel format in the output buffer and in one intermediate buffer.
const MAX_DECODER_BYTES_PER_PIXEL: u64 = 32;

/// An encoded image whose header has been read, and the art that is to be cropped from it.
pub(super) struct ImageFile {
    path: PathBuf,
    bytes: Vec<u8>,
    format: ImageFormat,
    colour_key: Option<Colour>,
    pub size: UVec2,
    pub crops: Vec<(Rect, ArtId)>,
}

impl ImageFile {
    pub fn new(
        path: PathBuf,
        mut bytes: Vec<u8>,
        colour_key: Option<Colour>,
    ) -> Result<Self, Cause> {
        // Tiled accepts a PNG that ends after its pixel data, but the decoder reads one more chunk.
        if bytes.starts_with(PNG_SIGNATURE) && !bytes.ends_with(PNG_END_CHUNK) {
            bytes.extend_from_slice(PNG_END_CHUNK);
        }
        // TGA has no signature, so only its extension identifies it.
        let by_extension = ImageFormat::from_path(&path).ok().filter(|&f| f == ImageFormat::Tga);
        let format = image::guess_format(&bytes).ok().filter(ImageFormat::reading_enabled);
        let Some(format) = format.or(by_extension) else {
            return Err(Cause::Unsupported(format!(
                "{} is not a PNG, BMP, GIF, JPEG, WebP, TIFF or TGA image",
                path.display()
            )));
        };
        let (width, height) = create_reader(&bytes, format, UVec2::ZERO)
            .into_dimensions()
            .map_err(|e| Cause::Malformed(format!("cannot decode {}: {e}", path.display())))?;
        let size = uvec2(width, height);
        if format == ImageFormat::WebP {
            check_webp_chunks(&bytes, size).map_err(|reason| {
                Cause::Unsupported(format!("cannot decode {}: {reason}", path.display()))
            })?;
        }
        Ok(Self { path, bytes, format, colour_key, size, crops: Vec::new() })
    }

    /// Makes crops with the same rectangle adjacent, for [`Self::group_crops`].
    pub fn sort_crops(&mut self) {
        self.crops.sort_by_key(|(area, _)| (area.min.y, area.min.x, area.max.y, area.max.x));
    }

    /// Returns the runs of crops with the same rectangle. The crops of a run share their pixels.
    pub fn group_crops(&self) -> impl Iterator<Item = &[(Rect, ArtId)]> {
        self.crops.chunk_by(|a, b| a.0 == b.0)
    }

    /// Decodes the file, unless it has no crops, and returns the image of each run of
    /// [`Self::group_crops`].
    pub fn decode_crops(&self, parallel: bool) -> LoadResult<Vec<SpanImage>> {
        let groups: Vec<_> = self.group_crops().collect();
        Ok(match groups[..] {
            [] => Vec::new(),
            [group] => {
                // The decoded image is freed first, which lowers the peak for a large one.
                let pixels = self.copy_pixels(&self.decode()?, group[0].0);
                vec![SpanImage::new(group[0].0.size(), &pixels)]
            }
            _ => {
                let decoded = self.decode()?;
                let crop =
                    |area: Rect| SpanImage::new(area.size(), &self.copy_pixels(&decoded, area));
                map_items(&groups, parallel, |group| crop(group[0].0))
            }
        })
    }

    fn decode(&self) -> LoadResult<RgbaImage> {
        let make_error = |reason: String| {
            let cause = Cause::Malformed(format!("cannot decode the image: {reason}"));
            LoadError::for_file(&self.path, cause)
        };
        // The decoders are third-party code, and some have panicked on corrupt data.
        let (bytes, format, size) = (&self.bytes, self.format, self.size);
        let decoded = catch_unwind(|| create_reader(bytes, format, size).decode());
        let decoded = decoded.map_err(|_| make_error("the decoder failed on its data".into()))?;
        let decoded = decoded.map_err(|error| make_error(error.to_string()))?.into_rgba8();
        if UVec2::from(decoded.dimensions()) != self.size {
            return Err(make_error("its size differs from the size in its header".into()));
        }
        Ok(decoded)
    }

    /// Returns the premultiplied pixels of `area`, with the colour key applied.
    fn copy_pixels(&self, decoded: &RgbaImage, area: Rect) -> Vec<u32> {
        let (width, left) = (area.size().x as usize, area.min.x as usize);
        let mut pixels = Vec::with_capacity(width * area.size().y as usize);
        for y in area.min.y as usize..area.max.y as usize {
            let row = &decoded.as_raw().as_chunks().0[y * self.size.x as usize + left..][..width];
            pixels.extend(row.iter().map(|&[r, g, b, a]| Colour { r, g, b, a }.to_pixel()));
        }
        if let Some(key) = self.colour_key.map(|key| Colour { a: 255, ..key }.to_pixel()) {
            pixels.iter_mut().for_each(|pixel| *pixel = if *pixel == key { 0 } else { *pixel });
        }
        pixels
    }
}

/// Rejects the WebP files that the decoder does not validate: it allocates a lossy frame before it
/// compares that with the canvas `size`, and never compares the frames of an animation.
fn check_webp_chunks(bytes: &[u8], size: UVec2) -> Result<(), &'static str> {
    const RIFF_HEADER_LENGTH: usize = 12;
    let mut remaining = bytes.get(RIFF_HEADER_LENGTH..).unwrap_or_default();
    while let Some((&[name @ .., a, b, c, d], data)) = remaining.split_first_chunk::<8>() {
        let read_side = |low, high| u32::from(u16::from_le_bytes([low, high]) & 0x3FFF);
        match (&name, data.get(6..10)) {
            (b"ANMF", _) => return Err("animated WebP is not supported"),
            (b"VP8 ", Some(&[w0, w1, h0, h1]))
                if uvec2(read_side(w0, w1), read_side(h0, h1)) != size =>
            {
                return Err("its frame size differs from its canvas size");
            }
            _ => {}
        }
        let length = u32::from_le_bytes([a, b, c, d]) as usize;
        remaining = data.get(length.saturating_add(length % 2)..).unwrap_or_default();
    }
    Ok(())
}

/// Creates a reader whose allocations are limited to what an image of `size` needs.
fn create_reader(bytes: &[u8], format: ImageFormat, size: UVec2) -> ImageReader<Cursor<&[u8]>> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(MAX_METADATA_BYTES + MAX_DECODER_BYTES_PER_PIXEL * count_pixels(size));
    reader.limits(limits);
    reader
}

pub(super) fn count_pixels(size: UVec2) -> u64 {
    u64::from(size.x) * u64::from(size.y)
}

/// Resizes `image` with nearest-neighbour sampling.
pub(super) fn resize_nearest(image: &SpanImage, size: IVec2) -> SpanImage {
    let step = image.size().as_dvec2() / size.as_dvec2();
    Pixmap::from_transformed(
        image,
        Rect::at(IVec2::ZERO, size),
        DMat2::from_diagonal(step),
        step / 2.0,
    )
    .compile()
}

/// Applies `function` to each item, on the rayon pool if `parallel` is set.
#[cfg_attr(not(feature = "threads"), allow(unused_variables))]
pub(super) fn map_items<T: Sync, U: Send>(
    items: &[T],
    parallel: bool,
    function: impl Fn(&T) -> U + Sync + Send,
) -> Vec<U> {
    #[cfg(feature = "threads")]
    if parallel {
        use rayon::prelude::*;
        return items.par_iter().with_max_len(1).map(function).collect();
    }
    items.iter().map(function).collect()
}
