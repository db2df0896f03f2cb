use isoframe::{Colour, LayerKind, Level, Shape, Value, dvec2, ivec2};

use crate::{
    Files, compress_zlib, encode_base64, get_tile_number, get_tile_number_at, get_tile_numbers,
};

const TILES: &str = r#"{"firstgid":1, "tilewidth":64, "tileheight":32, "image":"tiles.png"}"#;

fn make_map(tileset: &str, layers: &str) -> String {
    format!(
        r#"{{"orientation":"isometric", "width":2, "height":2, "tilewidth":64, "tileheight":32,
        "layers":[{layers}], "tilesets":[{tileset}]}}"#
    )
}

#[test]
fn layers_of_every_kind_and_encoding() {
    let packed = encode_base64(&compress_zlib(&[4u32, 3, 2, 1].map(u32::to_le_bytes).concat()))
        .replace('/', "\\/");
    let layers = format!(
        r##"{{"type":"tilelayer", "name":"caf\u00e9", "data":[1.0, "2",
          3, 4], "opacity":0.5, "visible":false}},
        {{"type":"group", "offsetx":2, "tintcolor":"#ff0000", "layers":[
          {{"type":"tilelayer", "encoding":"base64", "compression":"zlib", "data":"{packed}"}},
          {{"type":"tilelayer", "chunks":[{{"x":-5, "y":0, "width":1, "height":1, "data":[6]}}]}},
          {{"type":"imagelayer", "image":"tall.png", "repeatx":true}}, {{"type":"imagelayer", "image":""}}
        ]}}, {{"type":"soundlayer"}}"##
    );
    let scene = Files::new().load_map(make_map(TILES, &layers)).unwrap();
    let [first, packed, _, image, blank] = scene.map.layers() else { panic!("five layers") };
    assert_eq!((&*first.name, first.opacity, first.visible), ("café", 0.5, false));
    assert_eq!(
        (get_tile_numbers(&scene, 0), get_tile_numbers(&scene, 1)),
        ([1, 2, 3, 4], [4, 3, 2, 1])
    );
    assert_eq!((packed.offset.x, packed.tint), (2.0, Colour::rgb(255, 0, 0)));
    assert_eq!(get_tile_number_at(&scene, 2, ivec2(-5, 0)), 6);
    assert!(
        image.image.unwrap().repeat.x && blank.kind == LayerKind::Image && blank.image.is_none()
    );
}

#[test]
fn objects_templates_and_properties() {
    let layer = r#"{"type":"objectgroup", "objects":[
      {"x":32, "y":0, "polygon":[{"x":0,"y":0}, {"x":32,"y":0}, {"x":0,"y":32}], "properties":[
        {"name":"speed", "type":"float", "value":2},
        {"name":"who", "type":"class", "value":{"age":3, "tags":[{"type":"bool", "value":true}]}}]},
      {"ellipse":true, "width":8, "height":8}, {"text":{"text":"Hi\n", "wrap":true}},
      {"template":"box.tj"}]}"#;
    let template = r#"{"object":{"gid":3}, "tileset":{"firstgid":1, "source":"set.tsj"}}"#;
    let files = Files::new().with_file("box.tj", template).with_file("set.tsj", TILES);
    let scene = files.load_map(make_map(r#"{"firstgid":1, "source":"set.tsj"}"#, layer)).unwrap();
    let objects: Vec<_> = scene.map.objects().collect();
    assert_eq!((objects[0].position, objects[0].outline[2]), (dvec2(1.0, 0.0), dvec2(0.0, 1.0)));
    let tags = Value::List(vec![Value::Bool(true)]);
    let who = Value::Class([("age".into(), Value::Int(3)), ("tags".into(), tags)].into());
    assert!(objects[0].properties.values().eq(&[Value::Float(2.0), who]));
    assert_eq!(
        [&objects[1].shape, &objects[2].shape],
        [&Shape::Ellipse, &Shape::Text("Hi\n".into())]
    );
    assert_eq!(
        (get_tile_number(&scene, objects[3].tile.unwrap().art), scene.tilesets.len()),
        (3, 1)
    );
}

#[test]
fn tilesets_new_and_old() {
    let frames = r#""animation":[{"tileid":2, "duration":70}]"#;
    let new = format!(
        r#""tiles":[{{"id":1, {frames}, "properties":[{{"name":"level", "value":"free"}}]}}]"#
    );
    let old =
        format!(r#""tiles":{{"1":{{{frames}}}}}, "tileproperties":{{"1":{{"level":"free"}}}}"#);
    for tiles in [new, old] {
        let rest = r##""transparentcolor":"#010000", "tileoffset":{"x":1, "y":2}, "wangsets":[
            {"colors":[{"name":"a"}], "wangtiles":[{"tileid":0, "wangid":[0, 1, 0, 1, 0, 1, 0, 1]}]}]"##;
        let scene = Files::new()
            .load_map(make_map(&TILES.replace('}', &format!(",{tiles},{rest}}}")), ""))
            .unwrap();
        let set = &scene.tilesets[0];
        let info = scene.art.info(set.tiles[&1]).unwrap();
        assert_eq!((info.traits.level, info.offset), (Some(Level::Free), ivec2(1, 2)));
        assert_eq!(scene.art.animation(set.tiles[&1]).unwrap().frames, [(set.tiles[&2], 70)]);
        assert_eq!(scene.art.rgba(set.tiles[&0]).unwrap()[..4], [0; 4]);
        assert_eq!(set.wang_sets[0].tiles[0].terrains, [0, 1, 0, 1, 0, 1, 0, 1]);
    }
}
