//! TMX, TSX and XML templates.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| isoframe_fuzz::check_tiled_bundle(input));
