use isoframe::{Cause, FilePlace, Scene};

use crate::{Files, compress_zlib, encode_base64, make_layer, make_map, make_sheet};

#[track_caller]
fn assert_rejected(files: Files, text: impl Into<Vec<u8>>, expected: &str) {
    let message = files.load_map(text).err().expect(expected).to_string();
    assert!(message.starts_with("map.tmx") && message.contains(expected), "{message}");
}

#[test]
fn each_error_is_named_with_its_line() {
    let clean = make_map(&make_layer("a", "1,2,\n3,4"));
    for (valid, invalid, expected) in [
        ("3,4", "3", "line 3: the layer \"a\" has only 3 cells for its 2x2"),
        ("3,4", "3,4,5", "too many cells"),
        ("3,4", "3,x4", "line 4: a cell holds \"x4\""),
        ("3,4", "3,4.05", "a cell holds \"4.05\""),
        ("3,4", "3,,4", "a cell holds \"\""),
        ("3,4", "3 4", "a cell holds \"3 4\""),
        ("3,4", "3,4294967296", "a cell holds"),
        ("3,4", "3,9", "cell (1, 1) of the layer \"a\" has tile 9, which is in no tileset"),
        ("csv", "morse", "encoding is \"morse\", but must be one of csv, base64"),
        ("csv", "base64", "not base64"),
        ("tiles.png", "gone.png", "line 2: cannot read gone.png"),
        ("tiles.png", "map.tmx", "not a PNG, BMP, GIF, JPEG"),
        (
            "\"tiles\" tilewidth=\"64\"",
            "'t' tilewidth='0'",
            "line 2: the tileset's tilewidth is \"0\"",
        ),
        ("\"2\" tilewidth=\"64\"", "'2' tilewidth='0'", "line 1: the map's tilewidth is \"0\""),
        ("width=\"2\"", "", "the map has no width"),
        ("width=\"2\"", "width='2000000000'", "an integer from 1 to 65536"),
        ("isometric", "oblique", "orientation is \"oblique\""),
        ("<layer", "<layer width='60000' height='60000'", "more than 8192x8192"),
        ("<layer", "<layer width='8192' height='8192'", "only 4 cells"),
        ("<layer", "<layer opacity='NaN'", "opacity is \"NaN\""),
        ("<layer", "<layer offsetx='1e300'", "offsetx is \"1e300\""),
        ("<layer", "<layer tintcolor='#12'", "must be a colour"),
        ("<layer", "<layer mode='multiply'", "blend mode \"multiply\""),
        ("<layer", "<objectgroup><object gid='77'/></objectgroup><layer", "tile 77"),
        ("</layer>", "</layers>", "line 4: invalid XML: expected `</layer>`"),
        (
            "</tileset>",
            "<tile><animation><frame tileid='8'/></animation></tile></tileset>",
            "tile 8",
        ),
    ] {
        assert_rejected(Files::new(), clean.replace(valid, invalid), expected);
    }
}

#[test]
fn a_file_truncated_anywhere_is_rejected() {
    let json = r#"{"width":1, "height":1, "tilewidth":8, "tileheight":8, "layers":[{"data":[0]}]}"#;
    for text in [&make_map(&make_layer("a", "1,2,3,4")), json] {
        assert!(Files::new().load_map(text).is_ok());
        for end in 0..text.len() {
            let error = Files::new().load_map(&text[..end]).err().unwrap();
            assert!(matches!(error.cause, Cause::Malformed(_)), "{error}");
        }
    }
}

#[test]
fn json_errors_are_named_with_their_line() {
    let make_map = |layer| {
        format!(
            "{{\"width\":1, \"height\":1, \"tilewidth\":8, \"tileheight\":8,\n\"layers\":[{layer}]}}"
        )
    };
    assert_rejected(
        Files::new(),
        make_map(r#"{"data":[]}"#),
        "line 2: the layer \"\" has only 0 cells",
    );
    assert_rejected(
        Files::new(),
        make_map(r#"{"type":"tiles", "data":[0]}"#),
        "line 2: the layer's type is",
    );
    assert_rejected(Files::new(), make_map(r#"{"opacity":NaN}"#), "line 2: invalid JSON");
    assert_rejected(Files::new(), make_map("7"), "line 2: expected an object");
}

#[test]
fn compressed_data_must_fit_its_layer() {
    let packed = |bytes: &[u8]| {
        make_map(&make_layer("a", &encode_base64(bytes)))
            .replace("\"csv\"", "'base64' compression='zlib'")
    };
    let whole = compress_zlib(&[0; 16]);
    assert_rejected(Files::new(), packed(&compress_zlib(&vec![0; 1 << 24])), "too many cells");
    assert_rejected(Files::new(), packed(&compress_zlib(&[0; 15])), "in the middle of a cell");
    assert_rejected(Files::new(), packed(&whole[..whole.len() - 2]), "invalid data");
    assert_rejected(Files::new(), packed(&whole).replace("zlib", "zstd"), "invalid data");
}

#[test]
fn deep_nesting_and_cycles_are_rejected() {
    let nest = |open: &str, close: &str| open.repeat(20_000) + &close.repeat(20_000);
    assert_rejected(Files::new(), make_map(&nest("<group>", "</group>")), "nested more than 100");
    assert_rejected(Files::new(), nest("{\"layers\":[", "]}"), "nested more than 100");
    assert_rejected(
        Files::new(),
        format!("{{\"properties\":{}}}", nest("[", "]")),
        "nested more than 100",
    );
    let instance = "<object template='self.tx'/>";
    let files = Files::new().with_file("self.tx", format!("<template>\n{instance}</template>"));
    let text = make_map(&format!("<objectgroup>{instance}</objectgroup>"));
    assert_rejected(files, text, "in self.tx, line 2: a template may not reference a template");
    let reference = "<tileset firstgid='9' source='self.tsx'/>";
    assert_rejected(
        Files::new().with_file("self.tsx", reference),
        make_map(reference),
        "may not reference another",
    );
    assert_rejected(Files::new(), r#"{"maps":[{"fileName":"map.tmx"}]}"#, "expected a map");
}

#[test]
fn other_formats_and_oversized_files_are_rejected() {
    assert_rejected(Files::new(), "Dear diary", "no known format");
    assert_rejected(Files::new(), "<svg/>", "expected a map, but the file holds \"svg\"");
    assert_rejected(
        Files::new(),
        b"<map>\n<layer name='pr\xe9'/></map>",
        "line 2: the text is not UTF-8",
    );
    let tiny_tiles = make_map("").replace("\"64\"", "'1'").replace("\"32\"", "'1'");
    assert_rejected(
        Files::new().with_file("tiles.png", make_sheet(600, 600, 1, 1)),
        tiny_tiles,
        "images total more",
    );
    let narrow_tiles = make_map("").replace("\"64\"", "'1'").replace("\"32\"", "'16384'");
    let files = Files::new().with_file("tiles.png", make_sheet(1025, 16384, 1, 1));
    assert_rejected(files, narrow_tiles, "images total more");
    let far = make_layer("a", "<chunk x='900000000' width='1' height='1'>1</chunk>");
    assert_rejected(
        Files::new(),
        make_map(&far).replace("<map", "<map infinite='1'"),
        "1e9 pixels",
    );
}

#[test]
fn a_rejected_load_is_typed_and_leaves_no_art() {
    let tileset = |image| format!("<tileset><tile><image source='{image}'/></tile></tileset>");
    let mut truncated = make_sheet(64, 32, 4, 2);
    truncated.truncate(truncated.len() - 40);
    let files = Files::new().with_file("truncated.png", truncated);
    let files = files
        .with_file("valid.tsx", tileset("tall.png"))
        .with_file("invalid.tsx", tileset("truncated.png"));
    let next_art_id =
        Scene::default().load_tilesets(&files.0, &["valid.tsx"]).unwrap()[0].tiles[&0];
    let mut scene = Scene::default();
    let error = scene.load_tilesets(&files.0, &["valid.tsx", "invalid.tsx"]).unwrap_err();
    assert_eq!((error.file.to_str(), error.place), (Some("truncated.png"), FilePlace::Whole));
    assert!(matches!(error.cause, Cause::Malformed(_)) && scene.art.size(next_art_id).is_none());
}
