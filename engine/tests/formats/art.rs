use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use isoframe::{Character, Clip, Colour, DVec2, Facing, Rect, Scene, Sheet, Sprite, ivec2};

use crate::{Files, encode_image, get_tile_number, make_sheet, render_red_channel};

#[test]
fn every_image_format_is_detected_and_decoded() {
    let orange = RgbaImage::from_pixel(8, 4, Rgba([255, 128, 0, 255]));
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Tga, Tiff, WebP};
    for format in [Png, Bmp, Gif, Jpeg, WebP, Tiff, Tga] {
        let name = if format == Tga { "image.TGA" } else { "image.dat" };
        let mut bytes = std::io::Cursor::new(Vec::new());
        DynamicImage::from(orange.clone()).into_rgb8().write_to(&mut bytes, format).unwrap();
        let files = Files::new().with_file(name, bytes.into_inner());
        let mut scene = Scene::default();
        let art = scene.art.load_from(&files.0, name, None).unwrap();
        let pixels = scene.art.rgba(art).unwrap();
        assert_eq!(scene.art.size(art), Some(ivec2(8, 4)));
        assert!(pixels.iter().zip(&*orange).all(|(a, b)| a.abs_diff(*b) <= 2), "{format:?}");
    }
}

#[test]
fn a_key_clears_only_its_own_opaque_colour() {
    let pixels = vec![255, 0, 255, 255, 254, 0, 255, 255, 255, 0, 255, 128];
    let image = encode_image(&RgbaImage::from_raw(3, 1, pixels.clone()).unwrap(), ImageFormat::Png);
    let (files, mut scene) = (Files::new().with_file("keyed.png", image), Scene::default());
    let art = scene.art.load_from(&files.0, "keyed.png", Some(Colour::rgb(255, 0, 255))).unwrap();
    assert_eq!(scene.art.rgba(art).unwrap(), [&[0; 4], &pixels[4..]].concat());
}

#[test]
fn a_sheet_is_cut_inside_its_margin_and_spacing() {
    let (files, mut scene) =
        (Files::new().with_file("dots.png", make_sheet(1, 1, 9, 7)), Scene::default());
    let layout = Sheet { margin: 1, spacing: 1, ..Sheet::new(2, 2) };
    let tiles = scene.art.load_sheet(&files.0, "dots.png", layout).unwrap();
    assert!(tiles.iter().map(|&tile| get_tile_number(&scene, tile)).eq([11, 14, 17, 38, 41, 44]));
    for unfit in [Sheet::new(0, 2), Sheet::new(10, 2), Sheet { margin: u32::MAX, ..layout }] {
        assert!(scene.art.load_sheet(&files.0, "dots.png", unfit).is_err());
    }
}

#[test]
fn a_directory_is_numbered_by_its_names() {
    let files = Files::new()
        .with_file("art/100.png", make_sheet(1, 1, 1, 1))
        .with_file("art/007.PNG", make_sheet(2, 2, 1, 1));
    let (files, mut scene) =
        (files.with_file("art/1.txt", "notes").with_file("art/logo.png", ""), Scene::default());
    let images = scene.art.load_folder(&files.0, "art", None).unwrap();
    assert!(
        images.iter().map(|(&n, &art)| (n, scene.art.size(art).unwrap().x)).eq([(7, 2), (100, 1)])
    );
    let error =
        scene.art.load_folder(&files.with_file("art/7.gif", make_sheet(1, 1, 1, 1)).0, "art", None);
    assert_eq!(error.unwrap_err().to_string(), "art: two images have the number 7");
}

#[test]
fn a_character_has_its_clips_in_every_facing() {
    let mut layout = Character {
        sheet: Sheet::new(4, 4),
        facings: vec![Facing::South, Facing::West, Facing::East, Facing::North],
        clips: vec![Clip::new("idle", 0..1, 500), Clip::new("walk", 1..3, 100)],
        ..Character::default()
    };
    let (files, mut scene) =
        (Files::new().with_file("mage.png", make_sheet(4, 4, 3, 4)), Scene::default());
    let mage = scene.art.load_character(&files.0, "mage.png", &layout).unwrap();
    let mut shown = |facing, time| {
        scene.sprites = vec![Sprite { facing, ..Sprite::new(mage["walk"], DVec2::ZERO) }];
        scene.time = time;
        render_red_channel(&scene, Rect::new(0, -1, 1, 1)).1[0]
    };
    assert_eq!(Facing::ALL.map(|facing| shown(facing, 0)), [8, 8, 2, 5, 5, 5, 11, 8]);
    assert_eq!([100, 200].map(|time| shown(Facing::South, time)), [3, 2]);
    layout.clips[1].columns = 1..4;
    let error = scene.art.load_character(&files.0, "mage.png", &layout).unwrap_err();
    assert!(error.to_string().contains("the sheet has 3 columns and 4 rows"), "{error}");
}

#[test]
fn a_webp_is_rejected_if_it_is_animated_or_its_frame_exceeds_its_canvas() {
    let make_chunk =
        |name: &[u8], data: &[u8]| [name, &(data.len() as u32).to_le_bytes(), data].concat();
    let frame = make_chunk(b"VP8 ", b"\x10\x02\0\x9d\x01\x2a\xff\x3f\xff\x3f\0\0\0\0\0\0");
    let animation =
        [make_chunk(b"ANIM", &[0; 6]), make_chunk(b"ANMF", &[&[0; 16], &frame[..]].concat())];
    for (flags, chunks, expected) in
        [(0, frame.clone(), "canvas size"), (2, animation.concat(), "animated WebP")]
    {
        let header = make_chunk(b"VP8X", &[flags, 0, 0, 0, 7, 0, 0, 7, 0, 0]);
        let webp = make_chunk(b"RIFF", &[&b"WEBP"[..], &header, &chunks].concat());
        let files = Files::new().with_file("a.webp", webp);
        let error = Scene::default().art.load_from(&files.0, "a.webp", None).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
}
