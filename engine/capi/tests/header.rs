//! The header is generated, and committed so that C programs need no generator.

use std::path::Path;

#[test]
fn header_matches_source() {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(directory.join("cbindgen.toml")).unwrap();
    let builder =
        cbindgen::Builder::new().with_config(config).with_src(directory.join("src/lib.rs"));
    let (mut generated, path) = (Vec::new(), directory.join("include/isoframe.h"));
    builder.generate().unwrap().write(&mut generated);
    if std::env::var_os("UPDATE_HEADER").is_some() {
        std::fs::write(&path, &generated).unwrap();
    }
    let (generated, committed) = (String::from_utf8(generated), std::fs::read_to_string(path));
    let is_equal = generated.unwrap().lines().eq(committed.unwrap().lines());
    assert!(is_equal, "the header is out of date: run this test with UPDATE_HEADER=1");
}
