use isoframe::{
    Flip, Grid, Layer, LoadError, LoadOptions, Object, Rect, Scene, Sprite, Tile, WalkMap, dvec2,
    ivec2,
};

use crate::{Files, render_view, round_trip_through_tmx};

/// A sheet of half-clear diamonds, each with its number in its red and green.
fn sheet(count: u32) -> Vec<u8> {
    let pixel = |x: u32, y: u32| {
        let [red, green, ..] = (y / 15 * 16 + x / 32).to_le_bytes();
        let inside = (2 * (x % 32)).abs_diff(31) + 4 * (y % 15).abs_diff(7) < 32;
        image::Rgba([
            red,
            green,
            0,
            if !inside {
                0
            } else if x % 32 < 20 {
                255
            } else {
                128
            },
        ])
    };
    let mut png = std::io::Cursor::new(Vec::new());
    let sheet = image::RgbaImage::from_fn(512, count / 16 * 15, pixel);
    sheet.write_to(&mut png, image::ImageFormat::Png).unwrap();
    png.into_inner()
}

fn load_with(name: &str, bytes: &[u8], tiles: u32) -> Result<Scene, LoadError> {
    let files =
        Files::from([(name.into(), bytes.to_vec()), ("sheet.png".into(), sheet(tiles.max(16)))]);
    let tiles = (tiles > 0).then(|| "sheet.png".into());
    Scene::load_with(&files, name, &LoadOptions { tiles, ..LoadOptions::default() })
}

fn load_scene(bytes: &[u8]) -> Scene {
    load_with("town.map", bytes, 512).unwrap()
}

/// A file with some entries set.
fn file(entries: &[(usize, [u16; 2])]) -> Vec<u8> {
    let mut cells = vec![[0; 2]; 16384];
    entries.iter().for_each(|&(index, words)| cells[index] = words);
    cells.into_iter().flatten().flat_map(u16::to_le_bytes).collect()
}

fn generate_noise(seed: u64) -> Vec<u8> {
    let mut bytes = vec![0; 65536];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    bytes
}

#[test]
fn entries_numbers_and_flags_are_where_the_layout_says() {
    let scene = load_scene(&file(&[(128 * 3 + 5, [0xF002, 8])]));
    let (cell, sheet) = (ivec2(2, 7), &scene.tilesets[0].tiles);
    assert_eq!(scene.pixel_bounds().size(), ivec2(2064, 2056));
    assert_eq!(scene.map.tile(0, cell), Some(sheet[&258].into()));
    assert_eq!(scene.map.layers()[1].tiles().collect::<Vec<_>>(), [(cell, sheet[&7].into())]);
    for name in ["collision", "characters", "exits"] {
        let layer = &scene.map.layers()[scene.map.find_layer(name).unwrap()];
        let cells: Vec<_> = layer.tiles().map(|(cell, _)| cell).collect();
        assert_eq!((layer.visible, cells), (false, vec![cell]));
    }
}

#[test]
fn only_the_blocked_flag_blocks() {
    let scene = load_scene(&file(&[(2, [0x2000, 0]), (4, [0xC300, 0x0502])]));
    let walk = WalkMap::new(&scene);
    assert_eq!([1, 2].map(|x| walk.floors(ivec2(x, 0)).next().is_none()), [true, false]);
}

#[test]
fn any_file_round_trips_byte_for_byte_also_through_tmx() {
    let scene = load_scene(&generate_noise(1));
    assert!(scene.to_cells().unwrap() == generate_noise(1));
    assert!(round_trip_through_tmx(&scene).to_cells().unwrap() == generate_noise(1));
}

#[test]
fn with_no_sprites_heights_do_not_change_the_frame() {
    let flat: Vec<u8> =
        generate_noise(2).chunks(2).flat_map(|word| [word[0], word[1] & 0xF0]).collect();
    let view = Rect::new(0, 0, 400, 400);
    assert!(
        render_view(&load_scene(&generate_noise(2)), view) == render_view(&load_scene(&flat), view)
    );
}

#[test]
fn a_tile_covers_those_whose_foot_is_above_where_it_meets_the_ground() {
    for (height, upper) in [(1, false), (2, true), (7, false), (15, true)] {
        let words = if upper { [0, height << 8 | 10] } else { [height << 8 | 9, 0] };
        let mut scene = load_scene(&file(&[(128 + 4, words)]));
        let white = scene.art.add(64, 200, &[255; 64 * 200 * 4]).unwrap();
        let contact_y = 24.0 + 8.0 * f64::from(height);
        for (foot, red) in [(contact_y - 1.0, 9), (contact_y, 255), (contact_y + 1.0, 255)] {
            scene.sprites = vec![Sprite::new(white, scene.map.grid().unproject(dvec2(95.0, foot)))];
            assert_eq!(render_view(&scene, Rect::new(80, 22, 1, 1))[0], red, "{height} at {foot}");
        }
    }
}

#[test]
fn a_raised_layer_is_written_as_heights() {
    let mut scene = load_scene(&file(&[]));
    let mut raised = Layer::raised("roof", 16.0);
    raised.set_tile(ivec2(1, 2), Some(scene.tilesets[0].tiles[&4].into()));
    scene.map.add_layer(raised);
    assert!(scene.to_cells().unwrap() == file(&[(2, [0, 0x0205])]));
}

#[test]
fn showing_or_hiding_a_layer_loses_nothing() {
    let bytes = file(&[(0, [0xE001, 5])]);
    let mut scene = load_scene(&bytes);
    scene.map.layers_mut().iter_mut().for_each(|layer| layer.visible = true);
    assert!(scene.to_cells().unwrap() == bytes);
    scene.map.layers_mut()[1].visible = false;
    assert!(scene.to_cells().unwrap_err().to_string().starts_with("layer \"upper\": "));
}

#[test]
fn a_broken_file_is_rejected() {
    let message =
        |bytes: &[u8], tiles| load_with("a.CELLS", bytes, tiles).err().unwrap().to_string();
    assert!(message(&generate_noise(1)[1..], 512).contains("65536 bytes, but this has 65535"));
    assert!(message(&generate_noise(1), 0).contains("--tiles"));
    let out_of_range = message(&file(&[(3, [0, 17])]), 16);
    assert_eq!(
        out_of_range,
        "a.CELLS, byte 12: cell (1, 1) has tile 16, but the sheet has only 16"
    );
}

#[test]
fn the_format_is_detected_from_the_content() {
    let tmx = r#"<map width="9" height="9" tilewidth="8" tileheight="8"/>"#;
    let padded = tmx.to_owned() + &" ".repeat(65536 - tmx.len());
    assert_eq!(load_with("a.cells", padded.as_bytes(), 16).unwrap().map.bounds.max.x, 9);
    assert_eq!(load_scene(&file(&[(0, [b'<'.into(), 0])])).map.bounds.max.x, 64);
}

#[test]
fn what_does_not_fit_is_rejected_by_name() {
    type Spoil = fn(&mut Layer, Tile);
    let cases: [(Spoil, &str); 7] = [
        (
            |l, t| _ = l.set_tile(ivec2(64, 0), Some(t)),
            "cell (64, 0) of layer \"new\": it is outside",
        ),
        (|l, t| _ = l.set_tile(ivec2(0, 0), Some(t)), "cell (0, 0): it shows more than the two"),
        (
            |l, t| _ = l.set_tile(ivec2(3, 4), Some(Tile { flip: Flip::from_bits(1 << 31), ..t })),
            "flipped",
        ),
        (
            |l, t| _ = l.add_object(Object::new(t, dvec2(1.0, 1.0))),
            "layer \"new\": a packed map has no objects",
        ),
        (|l, _| l.opacity = 0.5, "opacity"),
        (|l, _| l.offset.x = 3.0, "between cells"),
        (|l, _| l.traits.z = Some(3.0), "multiple of 8"),
    ];
    let plain = load_scene(&file(&[(0, [0, 1])]));
    for (spoil, expected) in cases {
        let (mut scene, mut layer) = (plain.clone(), Layer::new("new"));
        let tile = scene.tilesets[0].tiles[&1].into();
        layer.set_tile(ivec2(5, 5), Some(tile));
        spoil(&mut layer, tile);
        scene.map.add_layer(layer);
        let message = scene.to_cells().unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    let mut with_hole = plain;
    with_hole.map.set_tile(0, ivec2(3, 4), None).unwrap();
    assert!(with_hole.to_cells().unwrap_err().to_string().starts_with("cell (3, 4): it is empty"));
    assert!(
        Scene::new(Grid::default()).to_cells().unwrap_err().to_string().starts_with("the grid")
    );
}
