//! Packed cell maps. One that loads must be saved byte for byte.
#![no_main]

use std::path::Path;

use isoframe::LoadOptions;

const SHEET: &[u8] = include_bytes!("../seeds/sheet.png");

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // The format has one valid length, so inputs of even length are padded to it.
    let mut bytes = input.to_vec();
    if input.len().is_multiple_of(2) {
        bytes.resize(1 << 16, 0);
    }
    let source = |path: &Path| Ok(if path == "sheet" { SHEET } else { &bytes }.to_vec());
    let options = LoadOptions { tiles: Some("sheet".into()), ..LoadOptions::default() };
    // Text of any length is parsed as a Tiled map.
    let scene = isoframe_fuzz::load_within_limits(&source, &options);
    if let Some(scene) = scene.filter(|_| bytes.contains(&0)) {
        assert!(scene.to_cells().unwrap() == bytes);
    }
});
