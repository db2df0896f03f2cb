//! Classes and enums from a Tiled project file.

use isoframe::{Colour, Level, Properties, Scene, Value};

use crate::{Files, make_map};

const PROJECT: &str = r##"{"folders":["."], "propertyTypes":[
  {"name":"Cave", "type":"class", "useAs":["map"], "members":[
    {"name":"fog", "type":"bool", "value":true}, {"name":"script", "type":"file", "value":"cave.rhai"}]},
  {"name":"Monster", "type":"class", "useAs":["property", "object"], "members":[
    {"name":"speed", "type":"float", "value":1}, {"name":"target", "type":"object", "value":0},
    {"name":"skin", "type":"class", "propertyType":"Skin", "value":{"shine":2}}]},
  {"name":"Skin", "type":"class", "useAs":["property"], "members":[
    {"name":"shine", "type":"float", "value":0}, {"name":"tint", "type":"color", "value":""}]},
  {"name":"Wall", "type":"class", "useAs":["tile", "object", "layer"], "members":[
    {"name":"blocked", "type":"bool", "value":true}, {"name":"speed", "type":"float", "value":0},
    {"name":"level", "type":"int", "propertyType":"Level", "value":1}]},
  {"name":"Level", "type":"enum", "storageType":"int", "values":["Ground", "Sprite", "Overhead"]},
  {"name":"Loop", "type":"class", "useAs":["layer"], "members":[
    {"name":"next", "type":"class", "propertyType":"Loop", "value":{}}]}]}"##;

fn load_in_project(text: &str) -> Scene {
    Files::new().with_file("game.tiled-project", PROJECT).load_map(text).unwrap()
}

fn collect_properties<const N: usize>(entries: [(&str, Value); N]) -> Properties {
    entries.map(|(name, value)| (name.into(), value)).into()
}

#[test]
fn a_map_in_a_subdirectory_gets_its_class_defaults() {
    let text = "<map class='Cave' width='1' height='1' tilewidth='8' tileheight='8'/>";
    let files =
        Files::new().with_file("game.tiled-project", PROJECT).with_file("a/b/map.tmx", text);
    let expected = [("fog", Value::Bool(true)), ("script", Value::File("../../cave.rhai".into()))];
    let scene = Scene::load_from(&files.0, "a/b/map.tmx").unwrap();
    assert_eq!(scene.map.properties, collect_properties(expected));
}

#[test]
fn json_class_members_get_their_declared_types() {
    let scene = load_in_project(
        r##"{"width":1, "height":1, "tilewidth":8, "tileheight":8, "layers":[], "properties":[
          {"name":"boss", "type":"class", "propertytype":"Monster",
           "value":{"speed":2, "target":7, "skin":{"tint":"#ff102030"}}}]}"##,
    );
    let skin = [("shine", Value::Float(2.0)), ("tint", Value::Colour(Colour::rgb(16, 32, 48)))];
    let expected = [
        ("speed", Value::Float(2.0)),
        ("target", Value::Object(7)),
        ("skin", Value::Class(collect_properties(skin))),
    ];
    assert_eq!(scene.map.properties["boss"], Value::Class(collect_properties(expected)));
}

#[test]
fn class_defaults_have_the_lowest_precedence_and_can_be_traits() {
    let text = make_map(
        "<objectgroup><object gid='1'/><object gid='1' type='Monster'/><object type='Wall'><properties>
           <property name='level' type='int' propertytype='Level' value='2'/></properties></object>
         </objectgroup><layer class='Wall'/><layer class='Cave'/><layer class='Loop'/>",
    );
    let scene =
        load_in_project(&text.replace("</tileset>", "<tile id='0' type='Wall'/></tileset>"));
    let objects: Vec<_> = scene.map.objects().collect();
    let speeds: Vec<_> = objects.iter().map(|object| &object.properties["speed"]).collect();
    assert_eq!(speeds, [0.0, 1.0, 0.0].map(Value::Float).each_ref());
    assert_eq!(
        (objects[2].traits.level, objects[2].traits.blocked),
        (Some(Level::Overhead), Some(true))
    );
    assert_eq!(scene.art.info(scene.tilesets[0].tiles[&0]).unwrap().traits.blocked, Some(true));
    let [_, wall, wrong_usage, cyclic] = scene.map.layers() else { panic!("expected four layers") };
    assert_eq!(wall.traits.level, Some(Level::Sprite));
    assert!(wrong_usage.properties.is_empty() && cyclic.properties.is_empty());
}

#[test]
fn an_invalid_project_file_gives_a_warning() {
    let files = Files::new().with_file("game.tiled-project", "{\n<<<<<<< HEAD");
    let scene = files.load_map(make_map("<layer class='Wall'/>")).unwrap();
    assert!(scene.warnings[0].to_string().starts_with("game.tiled-project, line 2: invalid JSON"));
}
