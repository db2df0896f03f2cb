use std::collections::BTreeSet;
use std::path::Path;

use super::*;

fn screenshots() -> Vec<Vec<u8>> {
    let folder = TempDir::new().unwrap();
    let mut command = isoframe();
    command.args(["play", "--tour", "--size", "960x540", "--screenshots"]);
    let output = command.arg(folder.path().join("new")).output().unwrap();
    assert!(text(&output.stdout).contains("reached the ending"), "{}", text(&output.stderr));
    assert!(output.status.success());
    let files = fs::read_dir(folder.path().join("new")).unwrap().map(|entry| entry.unwrap().path());
    files.collect::<BTreeSet<_>>().iter().map(|path| fs::read(path).unwrap()).collect()
}

#[test]
fn the_tour_reaches_the_ending_with_the_same_pictures_every_time() {
    let pictures = screenshots();
    assert!(pictures.iter().collect::<BTreeSet<_>>().len() >= 8);
    assert!(pictures == screenshots());
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_so_and_plays_by_itself() {
    let folder = TempDir::new().unwrap();
    let output = isoframe().env("TMPDIR", folder.path()).output().unwrap();
    let said = text(&output.stdout);
    assert!(output.status.success() && said.starts_with("No display") && said.contains(" ms"));
    let picture = said.lines().last().unwrap().strip_prefix("Wrote ").unwrap();
    assert_eq!(image::image_dimensions(picture).unwrap(), (1920, 1080));
}

#[test]
fn a_map_that_cannot_be_played_is_named_and_nothing_is_written() {
    let adventure = Adventure::new("");
    adventure.write("map.tmx", "<map");
    let output = adventure.play().args(["--tour", "--screenshots", "out"]).output().unwrap();
    assert!(output.status.code() == Some(1) && text(&output.stderr).contains("map.tmx"));
    assert!(!adventure.0.path().join("out").exists());
}

#[test]
#[ignore = "needs ../shared"]
fn a_hero_walks_on_every_shared_map() {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared");
    let manifest = fs::read_to_string(shared.join("tiled/manifest.tsv")).unwrap();
    let maps =
        manifest.lines().skip(1).map(|row| format!("tiled/{}", row.split('\t').next().unwrap()));
    for map in maps.chain(["scenes/farm/map.tmx".into()]) {
        let mut command = isoframe();
        let output = command.args(["play", "--tour", "--size", "320x320"]).arg(shared.join(&map));
        let output = output.output().unwrap();
        assert!(output.status.success(), "{map}: {}", text(&output.stderr));
        assert!(!text(&output.stdout).contains("walked 0 cells"), "{map}");
    }
}
