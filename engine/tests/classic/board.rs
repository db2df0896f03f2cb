use std::collections::HashSet;
use std::path::Path;

use isoframe::{ArtInfo, IVec2, LoadError, LoadOptions, Scene, Value, ivec2};

use crate::{render_view, round_trip_through_tmx};

const NO_UNIT: u16 = 0xFFFF;

fn file(header: &[u8], ground: &[u16], units: &[u16], texts: &[&[u8]]) -> Vec<u8> {
    let units = units.iter().chain(std::iter::repeat(&NO_UNIT)).take(ground.len());
    let grids = ground.iter().chain(units).flat_map(|code| code.to_le_bytes());
    let texts = texts.iter().flat_map(|text| [&(text.len() as u32).to_le_bytes(), *text].concat());
    header.iter().copied().chain(grids).chain(texts).collect()
}

/// A map that is one row of cells.
fn row(theme: u8, ground: &[u16], units: &[u16]) -> Vec<u8> {
    file(&[b"AWSMap001\0", &[ground.len() as u8, 1, theme][..]].concat(), ground, units, &[])
}

fn load_on_grid(diamond: bool, bytes: &[u8]) -> Result<Scene, LoadError> {
    let options = LoadOptions { diamond, ..LoadOptions::default() };
    Scene::load_with(&|_: &Path| Ok(bytes.to_vec()), "misnamed.tmx", &options)
}

fn load_scene(bytes: &[u8]) -> Scene {
    load_on_grid(false, bytes).unwrap()
}

fn info<'a>(scene: &'a Scene, layer: &str, cell: IVec2) -> Option<&'a ArtInfo> {
    scene.art.info(scene.map.tile(scene.map.find_layer(layer)?, cell)?.art)
}

fn army<'a>(scene: &'a Scene, layer: &str, cell: IVec2) -> (&'a str, &'a str) {
    let info = info(scene, layer, cell).unwrap();
    (info.properties["army"].as_text().unwrap(), &info.class)
}

#[test]
fn each_kind_has_its_size_theme_and_owners() {
    let kinds: [(&[u8], _, _); 4] = [
        (b"AWSMap001\0\x1e\x14\x01", "snow", "Black Hole"),
        (b"AWDMap001\0\x03", "desert", "Black Hole"),
        (b"AW2Map001\0", "second game", "Black Hole"),
        (b"AWMap 001\0", "first game", "neutral"),
    ];
    let mut ground = [0; 600];
    (ground[2 * 20 + 1], ground[599]) = (341, 350);
    for (header, theme, owner) in kinds {
        let scene = load_scene(&file(
            header,
            &ground,
            &[NO_UNIT, 561],
            &["Île".as_bytes(), b"", b"a\xffb"],
        ));
        assert_eq!((scene.map.bounds.size(), &*scene.map.name), (ivec2(30, 20), "Île"));
        assert_eq!(scene.map.properties["theme"].as_text(), Some(theme));
        assert_eq!(scene.map.properties["description"].as_text(), Some("a\u{fffd}b"));
        assert_eq!(scene.map.properties["buildings"], Value::Int(2));
        assert_eq!(scene.map.properties["units"], Value::Int(1));
        assert_eq!(army(&scene, "features", ivec2(2, 1)), (owner, "city"));
        assert_eq!(army(&scene, "features", ivec2(29, 19)), ("neutral", "missile silo"));
        assert_eq!(army(&scene, "units", ivec2(0, 1)), ("Blue Moon", "tank"));
    }
}

#[test]
fn every_building_and_unit_has_a_distinct_image_in_each_colour() {
    let units: Vec<u16> = (500..700).filter(|code| code % 20 < 13).collect();
    let buildings: Vec<u16> = (300..360).filter(|code| code % 10 < 7).collect();
    for (ground, units, layer) in [(&[0; 130][..], &units[..], 2), (&buildings, &[], 1)] {
        let scene = load_scene(&row(0, ground, units));
        let tiles = scene.map.layers()[layer].tiles();
        let images: HashSet<_> = tiles.map(|(_, tile)| scene.art.rgba(tile.art).unwrap()).collect();
        assert_eq!(images.len(), ground.len());
        let is_magenta = |p: &[u8]| p[3] > 128 && p[0].min(p[2]) > 60.max(p[1].saturating_mul(3));
        assert!(!images.iter().flat_map(|render_view| render_view.chunks(4)).any(is_magenta));
    }
}

#[test]
fn a_pinned_image_counts_as_its_terrain() {
    let scene = load_scene(&row(0, &[212, 214, 107, 196, 104, 127, 195, 210, 227], &[]));
    let class = |x| info(&scene, "features", ivec2(x, 0)).or(info(&scene, "ground", ivec2(x, 0)));
    let classes: Vec<_> = (0..9).map(|x| &class(x).unwrap().class).collect();
    let expected =
        ["road", "river", "pipe", "pipe seam", "shoal", "sea", "wood", "mountain", "rubble"];
    assert_eq!(classes, expected);
}

#[test]
fn a_structure_is_drawn_once_and_blocks_all_its_cells() {
    let small = [900, 901, 920, 921, 902, 923].map(|code| (code, 1));
    let large = [940, 943, 1000, 1003].map(|code| (code, 3));
    let huge = [907, 911, 987, 991, 995].map(|code| (code, 4));
    for (corner, side) in small.into_iter().chain(large).chain(huge) {
        let ground: Vec<u16> =
            (0..side * side).map(|i| corner + i / side + 20 * (i % side)).collect();
        let header = [b"AWSMap001\0", &[side as u8, side as u8, 0][..]].concat();
        let scene = load_scene(&file(&header, &ground, &[], &[]));
        assert_eq!(scene.map.layers()[1].tiles().count(), 1, "{corner}");
        let blocked = |cell| info(&scene, "ground", cell).unwrap().traits.blocked == Some(true);
        assert!(scene.map.bounds.points().all(blocked), "{corner}");
    }
}

#[test]
fn themes_differ() {
    let scenes = (0..6).map(|theme| load_scene(&row(theme, &[90, 150, 60], &[])));
    let images: HashSet<_> =
        scenes.map(|scene| render_view(&scene, scene.pixel_bounds())).collect();
    assert_eq!(images.len(), 6);
}

#[test]
fn the_ground_has_no_gap_and_renders_the_same_as_tmx() {
    let mut rng = fastrand::Rng::with_seed(3);
    let codes = [0, 1, 2, 32, 3, 16, 226, 30, 39, 60, 90, 150, 301];
    let ground: Vec<u16> = (0..36).map(|_| rng.choice(codes).unwrap()).collect();
    for (diamond, area) in [(false, 56 * 56), (true, 80 * 40 / 2)] {
        let bytes = file(b"AWSMap001\0\x06\x06\0", &ground, &[500, 545], &[]);
        let mut scene = load_on_grid(diamond, &bytes).unwrap();
        let view = scene.pixel_bounds();
        assert!(render_view(&round_trip_through_tmx(&scene), view) == render_view(&scene, view));
        scene.map.layers_mut().truncate(1);
        assert_eq!(render_view(&scene, view).chunks(4).filter(|p| p[3] == 255).count(), 36 * area);
    }
}

#[test]
fn a_truncated_file_is_rejected_unless_it_ends_with_its_grids() {
    let whole = file(b"AWSMap001\0\x02\x01\0", &[0, 0], &[], &[b"name", b"me", b"text"]);
    let loads: Vec<_> =
        (0..=whole.len()).filter(|&n| load_on_grid(false, &whole[..n]).is_ok()).collect();
    assert_eq!(loads, [21, whole.len()]);
}

#[test]
fn an_error_names_its_location() {
    let invalid_cases = [
        (row(0, &[0, 5], &[]), "byte 15: cell (1, 0) has the unknown ground code 5"),
        (row(0, &[0], &[700]), "byte 15: cell (0, 0) has the unknown unit code 700"),
        (row(6, &[0], &[]), "byte 12: the theme is not one of the six"),
        (row(0, &[], &[]), "byte 10: a size of 0x1 has no cells"),
        (b"AWSMap002\0".to_vec(), "only version 001"),
        ([row(0, &[0], &[]), vec![255; 4]].concat(), "byte 21: the name needs 4294967295 bytes"),
    ];
    for (bytes, expected) in invalid_cases {
        let message = load_on_grid(false, &bytes).err().unwrap().to_string();
        assert!(message.starts_with("misnamed.tmx, ") && message.contains(expected), "{message}");
    }
}
