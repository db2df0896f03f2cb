//! A missing image or tileset fails the load only if something visible uses it.

use isoframe::ivec2;

use crate::{Files, get_tile_numbers, load_body, make_layer, make_map};

/// Tilesets whose tile 9 needs a missing file.
const TILESETS: [&str; 4] = [
    "<tileset firstgid='9' source='gone.tsx'/>",
    "<tileset firstgid='9' tilewidth='8' tileheight='8'><image source='gone.png'/></tileset>",
    "<tileset firstgid='9'><tile id='0'><image source='gone.png'/></tile></tileset>",
    "<tileset firstgid='9'><tile id='1'><image source='gone.png'/></tile>\
     <tile id='0'><image source='tall.png'/><animation><frame tileid='1'/></animation></tile></tileset>",
];

#[test]
fn an_unused_or_hidden_file_gives_a_warning() {
    let hidden = make_layer("collision", "9,0,1,9").replace("<layer", "<layer visible='0'");
    for tileset in TILESETS {
        let scene = load_body(&format!("{tileset}{}{hidden}", make_layer("a", "1,2,3,4")));
        assert_eq!(get_tile_numbers(&scene, 0), [1, 2, 3, 4]);
        assert_eq!(scene.map.tile(1, ivec2(1, 1)), Some(scene.tilesets[1].tiles[&0].into()));
        assert_eq!(scene.map.layers()[1].tiles().count(), 3);
        let [warning] = &scene.warnings[..] else { panic!("{:?}", scene.warnings) };
        assert!(warning.to_string().starts_with("map.tmx, line 3: cannot read gone."), "{warning}");
    }
    let scene = load_body("<imagelayer visible='0'><image source='gone.png'/></imagelayer>");
    assert_eq!((scene.map.layers()[0].image, scene.warnings.len()), (None, 1));
    assert_eq!(load_body("<tileset firstgid='9' source=':/automap-tiles.tsx'/>").warnings, []);
}

#[test]
fn a_visible_use_fails_with_the_missing_file() {
    let uses = [make_layer("a", "1,9,1,1"), "<objectgroup><object gid='9'/></objectgroup>".into()];
    let bodies =
        TILESETS.iter().flat_map(|tileset| uses.iter().map(move |u| format!("{tileset}{u}")));
    for body in bodies.chain(["<imagelayer><image source='gone.png'/></imagelayer>".into()]) {
        let message = Files::new().load_map(make_map(&body)).err().unwrap().to_string();
        assert!(message.starts_with("map.tmx, line 3: cannot read gone."), "{message}");
    }
    let files = Files::new().with_file("a.tsx", TILESETS[2]);
    assert!(isoframe::Scene::default().load_tilesets(&files.0, &["a.tsx"]).is_err());
}
