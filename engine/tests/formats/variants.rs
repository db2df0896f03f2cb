//! Files as people and other programs save them.

use std::fs;

use isoframe::{Colour, Scene, dvec2};

use crate::{Files, encode_base64, get_tile_numbers, make_layer, make_map, make_sheet};

#[test]
fn syntax_variants_load_the_same() {
    let clean = make_map(&make_layer("a", "\n1,2,\n3,4\n"));
    let cells = encode_base64(&[1u32, 2, 3, 4].map(u32::to_le_bytes).concat());
    let wrapped = format!("base64\">{}\r\n  {}", &cells[..10], &cells[10..]);
    let variants = [
        format!(
            "\u{feff}<?xml version='1.0'?>\n<!DOCTYPE map SYSTEM 'map.dtd'>\n<!-- hi -->{clean}\n\n"
        ),
        clean.replace('\n', "\r\n"),
        clean
            .replace("1,2,\n", " 1 , 2 ,\n\n<!-- next row -->\n")
            .replace("3,4", "<![CDATA[3,4,]]>"),
        clean.replace("csv\">\n1,2,\n3,4", &wrapped),
        clean.replace("tiles.png", "Mes dessins\\..\\Mes dessins\\.\\pré &amp; bois.PNG"),
        clean
            .replace("<image", "<image width='9' height='9'")
            .replace("name=\"tiles\"", "tilecount='4000000000' columns='1'"),
        clean.replace("</tileset>", "<tile id='99' type='lost'/></tileset>"),
        clean.replace("<layer", "<weather><layer/></weather><layer glow='1' mode='normal'"),
        clean.replace("tiles.png", "file:Mes%20dessins/pr%C3%A9%20%26%20bois.PNG"),
        format!("<?xml version='1.0' encoding='utf-16'?>{clean}"),
        clean.replace("isometric", "Isometric").replace("width=\"2\"", "width=' 2.0 '"),
    ];
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in variants.map(String::into_bytes).into_iter().chain([utf16]) {
        let files = Files::new().with_file("Mes dessins/pré & bois.PNG", make_sheet(64, 32, 4, 2));
        let scene = files.load_map(bytes).unwrap();
        assert_eq!((scene.map.layers().len(), get_tile_numbers(&scene, 0)), (1, [1, 2, 3, 4]));
    }
}

#[test]
fn on_disk_neither_letter_case_nor_extension_matters() {
    let directory = tempfile::tempdir().unwrap();
    let text = make_map(&make_layer("a", "1,2,3,4")).replace("tiles.png", "art/tiles.png");
    fs::create_dir(directory.path().join("Art")).unwrap();
    fs::write(directory.path().join("Art/TILES.PNG"), make_sheet(64, 32, 4, 2)).unwrap();
    fs::write(directory.path().join("map.JSON"), text).unwrap();
    assert_eq!(
        get_tile_numbers(&Scene::load(directory.path().join("map.JSON")).unwrap(), 0),
        [1, 2, 3, 4]
    );
}

#[test]
fn text_is_decoded_as_the_xml_declaration_says() {
    let load_name = |encoding: &str, name: &[u8]| {
        let text =
            format!("<?xml version='1.0' encoding='{encoding}'?>{}", make_map("<layer name='@'/>"));
        let (before, after) = text.split_once('@').unwrap();
        let scene = Files::new().load_map([before.as_bytes(), name, after.as_bytes()].concat());
        scene.map(|scene| scene.map.layers()[0].name.clone()).map_err(|error| error.to_string())
    };
    for (encoding, bytes, expected) in [
        ("GBK", &b"\xC2\xB7"[..], "路"),
        ("UTF-8", b"\xC2\xB7", "·"),
        ("windows-1252", b"For\xEAt", "Forêt"),
        ("iso-8859-1", b"\xE9", "é"),
        ("Shift_JIS", b"\x90\x58\x95\x5C", "森表"),
        ("ANSI", b"plain", "plain"),
    ] {
        assert_eq!(load_name(encoding, bytes), Ok(expected.into()));
    }
    assert!(load_name("ANSI", b"\xE9").unwrap_err().contains("the encoding \"ANSI\" is unknown"));
    assert!(
        load_name("Shift_JIS", b"\xFF").unwrap_err().contains("line 3: the text is not Shift_JIS")
    );
}

#[test]
fn a_png_needs_no_end_chunk() {
    let png = make_sheet(64, 32, 4, 2);
    let files = Files::new().with_file("tiles.png", &png[..png.len() - 12]);
    let scene = files.load_map(make_map(&make_layer("a", "1,2,3,8"))).unwrap();
    assert_eq!(get_tile_numbers(&scene, 0), [1, 2, 3, 8]);
}

#[test]
fn a_colour_may_have_three_digits() {
    let scene = Files::new().load_map(make_map("<layer tintcolor='#f80'/>")).unwrap();
    assert_eq!(scene.map.layers()[0].tint, Colour::rgb(255, 136, 0));
}

#[test]
fn an_image_layers_position_is_its_offset_only_in_old_tmx() {
    let json = r#"{"width":1, "height":1, "tilewidth":8, "tileheight":8,
        "layers":[{"type":"imagelayer", "x":3, "y":4, "offsety":9}]}"#;
    for (text, expected) in [
        (make_map("<imagelayer x='3' y='4'/>"), dvec2(3.0, 4.0)),
        (make_map("<imagelayer x='3' y='4' offsety='9'/>"), dvec2(3.0, 4.0)),
        (make_map("<imagelayer x='3' y='4' offsetx='0' offsety='9'/>"), dvec2(0.0, 9.0)),
        (make_map("<imagelayer offsety='9'/>"), dvec2(0.0, 9.0)),
        (json.into(), dvec2(0.0, 9.0)),
    ] {
        assert_eq!(Files::new().load_map(text).unwrap().map.layers()[0].offset, expected);
    }
}
