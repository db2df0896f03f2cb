//! The embedded files are complete and small, and Tiled can draw them.

use std::path::Path;
use std::process::Command;

use isoframe_assets::{file, paths};

fn ending_in(extensions: &[&str]) -> Vec<&'static str> {
    paths().into_iter().filter(|path| extensions.iter().any(|end| path.ends_with(end))).collect()
}

/// The tilesets, pictures and scripts that a map or tileset names, as paths from the root.
fn named_by(path: &str) -> Vec<String> {
    let text = std::str::from_utf8(file(path).unwrap()).unwrap();
    let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
    [r#" source=""#, r#"name="script" value=""#]
        .into_iter()
        .flat_map(|attribute| text.split(attribute).skip(1))
        .map(|rest| format!("{folder}{}", rest.split('"').next().unwrap()))
        .collect()
}

#[test]
fn every_file_that_is_named_is_embedded() {
    assert_eq!(ending_in(&[".tmx"]), ["dungeon.tmx", "house.tmx", "village.tmx"]);
    for path in ending_in(&[".tmx", ".tsx"]) {
        let named = named_by(path);
        assert!(!named.is_empty(), "{path} names nothing");
        for name in named {
            assert!(file(&name).is_some(), "{path} names {name}, which is missing");
        }
    }
}

#[test]
fn no_picture_or_map_tileset_is_left_over() {
    let named: Vec<String> = ending_in(&[".tmx", ".tsx"]).into_iter().flat_map(named_by).collect();
    for path in paths().iter().filter(|path| path.ends_with(".png") || path.starts_with("tiles/")) {
        assert!(named.iter().any(|name| name == path), "nothing names {path}");
    }
}

#[test]
fn everything_fits_in_four_and_a_half_megabytes() {
    let bytes: usize = paths().into_iter().map(|path| file(path).unwrap().len()).sum();
    assert!(bytes < 4_500_000, "{bytes} bytes");
}

#[test]
#[ignore = "needs tmxrasterizer"]
fn tiled_draws_every_map() {
    for map in ending_in(&[".tmx"]) {
        let output = Command::new("tmxrasterizer")
            .env("QT_QPA_PLATFORM", "offscreen")
            .args(["--size", "256"])
            .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("data").join(map))
            .arg(Path::new(env!("CARGO_TARGET_TMPDIR")).join(map).with_extension("png"))
            .output()
            .unwrap();
        assert!(output.status.success(), "{map}: {}", String::from_utf8_lossy(&output.stderr));
    }
}
