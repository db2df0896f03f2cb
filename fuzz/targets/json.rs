//! JSON maps, tilesets and templates, and worlds. It differs from the TMX target in its seeds.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if input.starts_with(b"{") {
        isoframe_fuzz::check_tiled_bundle(input);
    }
});
