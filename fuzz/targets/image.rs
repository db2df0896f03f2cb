//! Image files in every format, as the image layer of a map.
#![no_main]

use std::io::Cursor;
use std::path::Path;

use image::{ImageFormat, ImageReader};
use isoframe::LoadOptions;

const MAP: &[u8] = b"<map width='1' height='1' tilewidth='8' tileheight='8'>\
    <imagelayer><image source='image.tga'/></imagelayer></map>";
/// A larger image rightly takes more time and memory, and would lower the execution rate.
const MAX_PIXEL_COUNT: u64 = 1 << 18;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let format = image::guess_format(input).ok().filter(ImageFormat::reading_enabled);
    let reader = ImageReader::with_format(Cursor::new(input), format.unwrap_or(ImageFormat::Tga));
    let (width, height) = reader.into_dimensions().unwrap_or_default();
    if u64::from(width) * u64::from(height) <= MAX_PIXEL_COUNT {
        let source = |path: &Path| Ok(if path == "map" { MAP } else { input }.to_vec());
        isoframe_fuzz::load_within_limits(&source, &LoadOptions::default());
    }
});
