//! Small files that describe a large amount of data. Each loads, or is rejected with its cause,
//! within 256 MiB. This is one test, since the peak heap size is global to the process.
#![cfg(feature = "formats")]

use std::io::{Cursor, ErrorKind, Write};
use std::path::Path;

use base64::Engine;
use image::{GrayImage, ImageFormat};
use isoframe::Scene;
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const MAX_HEAP_BYTES: usize = 256 << 20;
const TILESET: &str =
    "<tileset firstgid='1' tilewidth='32' tileheight='32'><image source='small.png'/></tileset>";

fn encode_png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    GrayImage::new(width, height).write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// Returns a 1x1 PNG whose header declares another size.
fn encode_png_header(width: u32, height: u32) -> Vec<u8> {
    let (mut bytes, mut checksum) = (encode_png(1, 1), flate2::Crc::new());
    bytes[16..24].copy_from_slice([width, height].map(u32::to_be_bytes).as_flattened());
    checksum.update(&bytes[12..29]);
    bytes[29..33].copy_from_slice(&checksum.sum().to_be_bytes());
    bytes
}

/// Returns a 1x1 PNG with a colour profile that decompresses to 300 MiB.
fn encode_png_with_large_profile() -> Vec<u8> {
    let chunk = b"iCCPa\0\0".to_vec();
    let mut encoder = flate2::write::ZlibEncoder::new(chunk, flate2::Compression::new(2));
    let block = vec![0; 1 << 20];
    (0..300).for_each(|_| encoder.write_all(&block).unwrap());
    let (png, chunk, mut checksum) =
        (encode_png(1, 1), encoder.finish().unwrap(), flate2::Crc::new());
    checksum.update(&chunk);
    let [length, checksum] = [chunk.len() as u32 - 4, checksum.sum()].map(u32::to_be_bytes);
    [&png[..33], &length, &chunk, &checksum, &png[33..]].concat()
}

fn make_map(body: &str) -> String {
    format!("<map width='1' height='1' tilewidth='32' tileheight='32'>{body}</map>")
}

/// Returns a layer that is filled with tile 1.
fn make_full_layer(width: usize, height: usize) -> String {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::new(2));
    let row = [1, 0, 0, 0].repeat(width);
    (0..height).for_each(|_| encoder.write_all(&row).unwrap());
    let data = base64::engine::general_purpose::STANDARD.encode(encoder.finish().unwrap());
    format!(
        "<layer width='{width}' height='{height}'>\
         <data encoding='base64' compression='zlib'>{data}</data></layer>"
    )
}

fn make_world(entries: impl Iterator<Item = (String, usize)>) -> String {
    let entries: Vec<_> =
        entries.map(|(name, x)| format!(r#"{{"fileName":"{name}","x":{x}}}"#)).collect();
    format!(r#"{{"maps":[{}]}}"#, entries.join(","))
}

fn repeat_numbered(count: usize, make_item: impl Fn(usize) -> String) -> String {
    (0..count).map(make_item).collect()
}

/// Loads `map`. Every path that does not end in `small.png` has the content `other_file`.
#[track_caller]
fn load_within_limit(map: &str, other_file: &[u8]) -> Result<Scene, String> {
    let source = |path: &Path| match path.to_str() {
        Some("map") => Ok(map.into()),
        Some("small.png") => Ok(encode_png(32, 32)),
        Some(_) => Ok(other_file.into()),
        None => Err(ErrorKind::NotFound.into()),
    };
    HEAP.reset_peak_usage();
    let start_bytes = HEAP.current_usage();
    let result = Scene::load_from(&source, "map").map_err(|error| error.to_string());
    let used_bytes = HEAP.peak_usage() - start_bytes;
    assert!(used_bytes <= MAX_HEAP_BYTES, "the load took {used_bytes} bytes");
    result
}

#[track_caller]
fn assert_rejected(map: &str, other_file: impl AsRef<[u8]>, expected: &str) {
    let message = load_within_limit(map, other_file.as_ref()).err().expect(expected);
    assert!(message.contains(expected), "{message}");
}

#[test]
fn small_files_stay_within_the_memory_limit() {
    check_cells();
    check_images();
    check_inherited_properties();
    check_worlds();
}

fn check_cells() {
    let layer = make_full_layer(4096, 4096);
    assert_rejected(&make_map(&(TILESET.to_owned() + &layer.repeat(17))), "", "268,435,456 cells");
    let world = make_world((0..17).map(|index| (format!("{index}.tmx"), 0)));
    assert_rejected(&world, make_map(&format!("{TILESET}{layer}")), "268,435,456 cells");
    let oversized_image =
        format!("{TILESET}{}<imagelayer><image source='a'/></imagelayer>", layer.repeat(8));
    assert_rejected(&make_map(&oversized_image), encode_png_header(20_000, 1), "at most 16384");
    let columns = make_full_layer(1, 65536).repeat(200);
    assert_rejected(&make_map(&format!("{TILESET}{columns}")), "", "rounded up to 16x16");
}

fn check_images() {
    let fitted = make_map(&TILESET.replace("<tileset", "<tileset tilerendersize='grid'"));
    let huge_cell = fitted.replacen("'32'", "'16384'", 2);
    assert_rejected(&huge_cell, "", "tiles resized to 16384x16384");
    let tiny_tiles =
        "<tileset firstgid='1' tilewidth='1' tileheight='1'><image source='a'/></tileset>";
    assert_rejected(&make_map(tiny_tiles), encode_png(512, 511), "the tiles expand");
    load_within_limit(&make_map(tiny_tiles), &encode_png(340, 340)).unwrap();
    let image_layer = "<imagelayer><image source='a'/></imagelayer>";
    assert_rejected(&make_map(image_layer), encode_png_header(16384, 16384), "images decode to");

    load_within_limit(&make_map(image_layer), &encode_png_with_large_profile()).unwrap();
    // The screen is 1x1, and the frame is 20,000 pixels a side.
    let gif =
        b"GIF89a\x01\0\x01\0\x80\0\0\0\0\0\0\0\0,\0\0\0\0\x20\x4E\x20\x4E\0\x02\x02\x44\x01\0;";
    assert_rejected(&make_map(image_layer), gif, "cannot decode");

    let image = encode_png(1024, 1024);
    let scene = load_within_limit(&make_map(&image_layer.repeat(250)), &image).unwrap();
    assert_eq!(scene.map.layers().len(), 250);
    let repeating_layer = image_layer.replace("<imagelayer", "<imagelayer repeatx='1' repeaty='1'");
    load_within_limit(&make_map(&repeating_layer.repeat(100)), &encode_png(32, 32)).unwrap();
    assert_rejected(
        &make_map(&repeating_layer.repeat(14_000)),
        encode_png(32, 32),
        "repeating image layers",
    );
    let crops = repeat_numbered(250, |id| {
        format!("<tile id='{id}' width='1024' height='{}'><image source='a'/></tile>", 1024 - id)
    });
    assert_rejected(
        &make_map(&format!("<tileset firstgid='1'>{crops}</tileset>")),
        &image,
        "overlapping",
    );
    let frames = "<frame tileid='1'/>".repeat(250);
    let animated = format!(
        "<tileset firstgid='1'><tile><image source='a'/><animation>{frames}</animation></tile>\
         <tile id='1'><image source='small.png'/></tile></tileset>"
    );
    assert_rejected(&make_map(&animated), &image, "tiles resized to 1024x1024");
}

fn check_inherited_properties() {
    let entries = repeat_numbered(2000, |index| format!("<property name='p{index}' value='x'/>"));
    let properties = format!("<properties>{entries}</properties>");
    let group = format!("<group>{properties}{}</group>", "<layer/>".repeat(20_000));
    assert_rejected(&make_map(&group), "", "layers with their inherited properties");
    let instances =
        format!("<objectgroup>{}</objectgroup>", "<object template='a'/>".repeat(20_000));
    let template = format!("<template><object>{properties}</object></template>");
    assert_rejected(&make_map(&instances), template, "objects with their inherited data");
    let tileset = TILESET.replace("</tileset>", &format!("<tile>{properties}</tile></tileset>"));
    let objects =
        format!("{tileset}<objectgroup>{}</objectgroup>", "<object gid='1'/>".repeat(20_000));
    assert_rejected(&make_map(&objects), "", "objects with their inherited data");
}

fn check_worlds() {
    let small_map = make_map(&format!("{TILESET}{}", make_full_layer(1, 1)));
    for (step, layer_count) in [(32, 1), (0, 20_000)] {
        let world = make_world((0..20_000).map(|index| ("a".into(), step * index)));
        let scene = load_within_limit(&world, small_map.as_bytes()).unwrap();
        let layers = scene.map.layers();
        assert_eq!(layers.len(), layer_count);
        assert_eq!(layers.iter().map(|layer| layer.tiles().count()).sum::<usize>(), 20_000);
    }
    let world = make_world((0..250).map(|index| ("a".into(), 32768 * index)));
    let large_map = make_map(&format!("{TILESET}{}", make_full_layer(1024, 1024)));
    assert_rejected(&world, large_map, "250 instances of a");
}
