//! Advance Wars maps.
#![no_main]

use std::path::Path;

use isoframe::LoadOptions;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let options = LoadOptions { diamond: input.len() % 2 == 1, ..LoadOptions::default() };
    if input.starts_with(b"AW") {
        isoframe_fuzz::load_within_limits(&|_: &Path| Ok(input.to_vec()), &options);
    }
});
