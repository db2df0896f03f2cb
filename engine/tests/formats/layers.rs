use isoframe::{Colour, LayerKind, Level, Rect, Scene, Value, dvec2, ivec2};

use crate::{Files, load_body, make_layer, make_map, make_sheet};

#[test]
fn layers_inherit_everything_from_their_groups() {
    let scene = load_body(
        r##"<group offsetx="3" opacity="0.5" tintcolor="#ff8000" parallaxx="0.5" visible="0">
          <properties><property name="z" value="8"/><property name="level" value="overhead"/></properties>
          <group offsety="-4"><objectgroup name="inner" offsetx="1" opacity="0.5" tintcolor="#80ffff"
              parallaxx="0.5" draworder="index">
            <properties><property name="z" type="int" value="16"/></properties>
          </objectgroup></group>
        </group><layer name="after"/>"##,
    );
    let [inner, after] = scene.map.layers() else { panic!("groups are not layers") };
    assert_eq!((inner.offset, inner.opacity, inner.visible), (dvec2(4.0, -4.0), 0.25, false));
    assert_eq!((inner.tint, inner.parallax), (Colour::rgb(128, 128, 0), dvec2(0.25, 1.0)));
    assert_eq!((inner.traits.z, inner.traits.level), (Some(24.0), Some(Level::Overhead)));
    assert_eq!(inner.kind, LayerKind::OrderedObjects);
    assert!(after.visible && after.properties.is_empty());
}

#[test]
fn images_and_offsets_enlarge_the_image() {
    let scene = load_body(
        r#"<imagelayer offsetx="100" offsety="-10" repeaty="1"><image source="tall.png"/></imagelayer>
        <imagelayer name="blank"/><layer offsety="-2.5"/><objectgroup offsetx="-500"/>"#,
    );
    assert_eq!(scene.map.layers()[0].image.unwrap().corner, dvec2(-64.0, 0.0));
    assert_eq!(scene.pixel_bounds(), Rect::new(-64, -3, 164, 67));
}

#[test]
fn properties_keep_their_types() {
    let scene = load_body(
        r##"<properties>
          <property name="on" type="bool" value="true"/><property name="n" type="int" value="-3"/>
          <property name="c" type="color" value="#80ff0000"/><property name="f" type="file" value="a\b.txt"/>
          <property name="poem">one &amp;
two</property>
          <property name="who" type="class"><properties><property name="o" type="object" value="7"/></properties></property>
          <property name="all" type="list"><item type="float" value="0.5"/><item value="x"/></property>
        </properties>"##,
    );
    let expected = [
        ("on", Value::Bool(true)),
        ("n", Value::Int(-3)),
        ("c", Value::Colour(Colour::rgba(255, 0, 0, 128))),
        ("f", Value::File("a/b.txt".into())),
        ("poem", Value::Text("one &\ntwo".into())),
        ("who", Value::Class([("o".into(), Value::Object(7))].into())),
        ("all", Value::List(vec![Value::Float(0.5), Value::Text("x".into())])),
    ];
    assert_eq!(scene.map.properties, expected.map(|(name, value)| (name.into(), value)).into());
}

#[test]
fn the_most_specific_level_wins_and_a_games_own_is_left_alone() {
    let level =
        |name: &str| format!("<properties><property name='level' value='{name}'/></properties>");
    let (set, tile, own, layer, game) =
        (level("corpse"), level("Spell_Under"), level("free"), level("overhead"), level("3"));
    let scene = load_body(&format!(
        "<tileset firstgid='9' tilewidth='64' tileheight='32'>{set}<image source='tiles.png'/>
           <tile id='1'>{tile}</tile></tileset>
         <objectgroup><object gid='9'/><object gid='1'>{game}</object></objectgroup>
         <objectgroup>{layer}<object gid='9'/><object gid='10'/><object gid='10'>{own}</object></objectgroup>"
    ));
    let layers = scene.map.layers().iter();
    let roles = layers.flat_map(|layer| layer.objects().map(|(_, o)| scene.object_role(layer, o)));
    let levels: Vec<_> = roles.map(|role| role.unwrap().level.name()).collect();
    assert_eq!(levels, ["corpse", "sprite", "overhead", "spell-under", "free"]);
}

/// A map of 6x6 whose tile 9 is a block 32 pixels thick, and whose tile 11 is a tree.
fn load_block_map(layers: &str) -> Scene {
    let sets =
        "<tileset firstgid='9' tilewidth='64' tileheight='64'><image source='block.png'/></tileset>
        <tileset firstgid='11' tilewidth='64' tileheight='96'><image source='tall.png'/></tileset>";
    let text = make_map(&format!("{sets}{layers}")).replace("\"2\"", "'6'");
    Files::new().with_file("block.png", make_sheet(64, 64, 1, 1)).load_map(text).unwrap()
}

fn get_first_cell_level(scene: &Scene, layer: usize) -> Level {
    let layer = &scene.map.layers()[layer];
    scene.tile_role(layer, layer.tile(ivec2(0, 0)).unwrap()).unwrap().level
}

#[test]
fn a_floor_of_thick_blocks_is_ground() {
    let one = |gid: u32| make_layer("one", &format!("{gid}{}", ",0".repeat(35)));
    let stacked = one(9).replace("<layer", "<layer offsety='-32'");
    let scene =
        load_block_map(&[make_layer("floor", &["9"; 36].join(",")), one(11), stacked].concat());
    let levels = [0, 1, 2].map(|layer| get_first_cell_level(&scene, layer));
    assert_eq!(levels, [Level::Ground, Level::Sprite, Level::Sprite]);
}

#[test]
fn a_floor_may_be_lifted_or_only_partly_long_grass() {
    let lifted =
        make_layer("floor", &["9"; 36].join(",")).replace("<layer", "<layer offsety='-40'");
    assert_eq!(get_first_cell_level(&load_block_map(&lifted), 0), Level::Ground);
    let grass = "<tileset firstgid='20'><tileoffset y='16'/><tile><image source='block.png'/></tile></tileset>";
    for (gid, level) in [(20, Level::Ground), (11, Level::Sprite)] {
        let cells = make_layer("floor", &format!("{gid},1,1,1,").repeat(9));
        assert_eq!(get_first_cell_level(&load_block_map(&format!("{grass}{cells}")), 0), level);
    }
}

#[test]
fn a_ring_of_walls_is_not_a_floor() {
    let ring = format!("9,9,9,9,9,9,{}9,9,9,9,9,9", "9,0,0,0,0,9,".repeat(4));
    assert_eq!(
        get_first_cell_level(&load_block_map(&make_layer("walls", &ring)), 0),
        Level::Sprite
    );
}
