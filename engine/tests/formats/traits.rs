//! The engine's properties: values as people type them, and a game's own use of the same names.

use isoframe::{Level, Scene, Traits, Value, WalkMap, dvec2};

use crate::{Files, load_body, make_layer, make_map};

fn make_properties(entries: &[(&str, &str)]) -> String {
    let make_entry = |(name, value): &_| format!("<property name='{name}' value='{value}'/>");
    format!("<properties>{}</properties>", entries.iter().map(make_entry).collect::<String>())
}

/// Loads a map whose one object, on line 3, has a 64x32 image and these properties.
fn load_object(entries: &[(&str, &str)]) -> (Scene, Traits) {
    let properties = make_properties(entries);
    let scene =
        load_body(&format!("<objectgroup><object gid='1'>{properties}</object></objectgroup>"));
    let traits = scene.map.objects().next().unwrap().traits;
    (scene, traits)
}

fn list_layer_heights(body: &str) -> Vec<Option<f64>> {
    let scene = load_body(body);
    assert_eq!(scene.warnings, []);
    scene.map.layers().iter().map(|layer| layer.traits.z).collect()
}

#[test]
fn values_are_read_as_people_type_them() {
    let none = Traits::default();
    for (name, value, expected) in [
        ("size_x", "1,5", Traits { size_x: Some(1.5), ..none }),
        ("Size_Y ", " 2 cells", Traits { size_y: Some(2.0), ..none }),
        ("size_x", "0,125", Traits { size_x: Some(0.125), ..none }),
        ("size_z", "48 Pixels", Traits { size_z: Some(48.0), ..none }),
        ("z", "16px", Traits { z: Some(16.0), ..none }),
        ("z", "\u{2212}8,5 PX", Traits { z: Some(-8.5), ..none }),
        ("blocked", "yes", Traits { blocked: Some(true), ..none }),
        ("blocked", "1", Traits { blocked: Some(true), ..none }),
        ("blocked", "No", Traits { blocked: Some(false), ..none }),
        ("blocked", "0", Traits { blocked: Some(false), ..none }),
        ("level", "SpellUnder", Traits { level: Some(Level::SpellUnder), ..none }),
        ("level", "over head", Traits { level: Some(Level::Overhead), ..none }),
    ] {
        let (scene, actual) = load_object(&[(name, value)]);
        assert_eq!((actual, &scene.warnings[..]), (expected, &[][..]), "{name}={value}");
    }
    let typed = "<properties><property name='blocked' type='bool' value='yes'/>
        <property name='size_x' type='float' value='1,5'/></properties>";
    let traits = load_body(&format!("<layer>{typed}</layer>")).map.layers()[0].traits;
    assert_eq!((traits.blocked, traits.size_x), (Some(true), Some(1.5)));
}

#[test]
fn a_near_miss_is_ignored_with_a_warning() {
    for (name, value, advice) in [
        ("level", "overhed", "did you mean overhead?"),
        ("level", "Gruond", "did you mean ground?"),
        ("blocked", "ture", "did you mean true?"),
        ("opaque", "flase", "did you mean false?"),
        ("size_x", "64px", "expected a number of cells"),
        ("z", "1,500", "expected a number of pixels"),
        ("size_z", "1.5.0", "expected a number of pixels"),
        ("size-x", "2", "did you mean size_x?"),
        ("onEnter", "door", "did you mean on_enter?"),
    ] {
        let (scene, traits) = load_object(&[(name, value)]);
        let [warning] = &scene.warnings[..] else { panic!("{name}: {:?}", scene.warnings) };
        let message = warning.to_string();
        assert!(message.starts_with("map.tmx, line 3: ") && message.contains(advice), "{message}");
        assert_eq!(traits, Traits::default());
    }
}

#[test]
fn a_warning_names_the_file_that_has_it_once() {
    let typo = make_properties(&[("level", "overhed")]);
    let json = r#"{"tilewidth":64, "tileheight":32, "image":"tiles.png", "tiles":[{"id":0,
        "properties":[{"name":"level", "value":"corps"}]}]}"#;
    let template = format!("<template>\n\n\n<object>{typo}</object></template>");
    let files = Files::new().with_file("a.tx", template).with_file("a.tsj", json);
    let mut sprites = Scene::default();
    sprites.load_tilesets(&files.0, &["a.tsj"]).unwrap();
    let instances = "<object template='a.tx'/>".repeat(3);
    let body =
        format!("<tileset firstgid='9' source='a.tsj'/><objectgroup>{instances}</objectgroup>");
    let scene = files.load_map(make_map(&body)).unwrap();
    let locations = scene.warnings.iter().map(|w| (w.file.to_str().unwrap(), w.line.unwrap()));
    assert_eq!(locations.collect::<Vec<_>>(), [("a.tsj", 2), ("a.tx", 4)]);
    assert_eq!(sprites.warnings, scene.warnings[..1]);
    assert_eq!(load_body(&format!("<layer>{typo}</layer>").repeat(500)).warnings.len(), 100);
}

#[test]
fn a_value_that_cannot_be_ours_is_left_to_the_game() {
    for (name, value) in [
        ("size_x", "-1"),
        ("size_z", "1e30"),
        ("z", "NaN"),
        ("z", "front"),
        ("level", "3"),
        ("level", "dungeon"),
        ("blocked", "north"),
        ("locked", "true"),
        ("size_x", "32"),
    ] {
        let (scene, traits) = load_object(&[(name, value)]);
        assert_eq!((traits, &scene.warnings[..]), (Traits::default(), &[][..]), "{name}={value}");
        assert_eq!(scene.map.objects().next().unwrap().properties[name], Value::Text(value.into()));
    }
    assert_eq!(load_object(&[("size_x", "32"), ("size_z", "8")]).1.size_x, Some(32.0));
}

#[test]
fn a_layers_z_is_a_height_only_if_something_confirms_it() {
    let z = ("z", "16");
    let boxed_object = format!("<object gid='1'>{}</object>", make_properties(&[("size_z", "8")]));
    for (attributes, entries, content, expected) in [
        ("", &[z][..], "", None),
        ("", &[z, ("blocked", "true")], "<object gid='1'/>", None),
        ("offsety='-64'", &[z], "", None),
        ("offsety='16'", &[z], "", None),
        ("offsety='-16'", &[z], "", Some(16.0)),
        ("offsety='-15'", &[z], "", Some(16.0)),
        ("name='Collision'", &[z], "", Some(16.0)),
        ("", &[z, ("level", "ground")], "", Some(16.0)),
        ("", &[z, ("size_z", "4")], "", Some(16.0)),
        ("", &[z], &boxed_object, Some(16.0)),
    ] {
        let properties = make_properties(entries);
        let body = format!("<objectgroup {attributes}>{properties}{content}</objectgroup>");
        assert_eq!(list_layer_heights(&body), [expected], "{body}");
    }
}

#[test]
fn groups_and_base_layers_take_part_in_confirming_a_height() {
    let [z_1, z_16] = ["1", "16"].map(|z| make_properties(&[("z", z)]));
    let raised = format!("<layer offsety='-16'>{z_16}</layer>");
    for (body, expected) in [
        (format!("<group>{z_1}{raised}<layer/></group>"), [Some(16.0), None]),
        (format!("<group>{z_16}<layer offsety='-16'/><layer/></group>"), [Some(16.0), None]),
        (format!("<group offsety='-16'><layer>{z_16}</layer><layer/></group>"), [Some(16.0), None]),
        (format!("<group offsety='90'>{raised}<layer/></group>"), [Some(16.0), None]),
        (
            format!("<group offsety='-16'>{z_16}{raised}<layer>{z_1}</layer></group>"),
            [Some(32.0), Some(16.0)],
        ),
        (format!("<layer offsety='16'/><layer>{z_16}</layer>"), [None, Some(16.0)]),
    ] {
        assert_eq!(list_layer_heights(&body), expected, "{body}");
    }
}

#[test]
fn a_draw_order_named_z_does_not_block_a_walker() {
    let z = make_properties(&[("z", "20")]);
    let rugs = make_layer("rugs", "0,2,0,2").replace("<data", &format!("{z}<data"));
    let scene = load_body(&(make_layer("floor", "1,1,1,1") + &rugs));
    assert_eq!(scene.map.layers()[1].properties["z"].as_number(), Some(20.0));
    let path = WalkMap::new(&scene).path(dvec2(0.5, 0.5).into(), dvec2(1.5, 0.5).into(), 100);
    assert_eq!(path.places.last(), Some(&dvec2(1.5, 0.5).into()));
}
