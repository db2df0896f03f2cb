//! Only what was edited changes in the file.

use isoframe::{Rect, Value, ivec2};

use super::*;
use crate::tmx::{OBJECT_LAYER, TILE_LAYER};

/// A map of 3x2 cells with one layer, whose data is given.
fn make_map_with_data(infinite: u8, data: &str) -> String {
    let (start, end) =
        (UNUSUAL_MAP.find("<data").unwrap(), UNUSUAL_MAP.find("</data>").unwrap() + 7);
    let map = [&UNUSUAL_MAP[..start], data, &UNUSUAL_MAP[end..]].concat();
    map.replace("<map ", &format!("<map infinite=\"{infinite}\" "))
}

#[test]
fn painting_changes_one_number_and_undo_restores_the_original_bytes() {
    let temp = TempProject::new();
    let mut project = temp.open(UNUSUAL_MAP);
    assert_eq!(temp.save(&mut project), UNUSUAL_MAP);
    paint_ground(&mut project, ivec2(1, 1), 3);
    assert_eq!(temp.save(&mut project), UNUSUAL_MAP.replace("4, 1, 2", "4, 3, 2"));
    project.document.undo().unwrap();
    assert_eq!(temp.save(&mut project), UNUSUAL_MAP);
    project.document.redo().unwrap();
    assert!(temp.save(&mut project).contains("4, 3, 2"));
}

#[test]
fn every_encoding_is_preserved_and_stores_the_edit() {
    let encodings = ["", "encoding='csv'", "encoding='base64'"].map(String::from);
    let compressions =
        ["zlib", "gzip", "zstd"].map(|name| format!("encoding='base64' compression='{name}'"));
    for attributes in encodings.into_iter().chain(compressions) {
        let temp = TempProject::new();
        // An infinite map's layer may be blank in any encoding.
        let mut project = temp.open(&make_map_with_data(1, &format!("<data {attributes}></data>")));
        paint_ground(&mut project, ivec2(-20, 3), 2);
        temp.save(&mut project);
        let mut project = temp.reopen();
        paint_ground(&mut project, ivec2(-19, 3), 4);
        paint_ground(&mut project, ivec2(1_000_000, 0), 3);
        let text = temp.save(&mut project);
        assert!(text.contains(&format!("<data {attributes}>")), "{text}");
        assert_eq!(text.matches("<chunk").count(), 2);
        assert_eq!(text.matches('\n').count(), text.matches("\r\n").count());
        assert_eq!(temp.load_scene().map.layers()[0].tiles().count(), 3);
        assert_same_scene(project.document.scene(), &temp.load_scene());
    }
}

#[test]
fn tile_elements_are_changed_in_place() {
    let data =
        "<data><tile gid='1'/><!-- a --><tile/><tile gid='2' x='y'/><tile/><tile/><tile/></data>";
    let (temp, map) = (TempProject::new(), make_map_with_data(0, data));
    let mut project = temp.open(&map);
    paint_ground(&mut project, ivec2(0, 0), 0);
    paint_ground(&mut project, ivec2(2, 0), 4);
    assert_eq!(temp.save(&mut project), map.replace(" gid='1'", "").replace("gid='2'", "gid='4'"));
}

#[test]
fn new_elements_take_the_line_ends_and_indentation_of_the_file() {
    let temp = TempProject::new();
    let mut project = temp.open(UNUSUAL_MAP);
    project.document.edit_map(|tmx| Ok(tmx.add_layer(TILE_LAYER, "top", None))).unwrap();
    let added = "\r\n\t<layer id=\"1\" name=\"top\" width=\"3\" height=\"2\">\r\n\t <data encoding=\"csv\">\
                 \r\n0,0,0,\r\n0,0,0\r\n</data>\r\n\t</layer>\r\n</map>";
    let expected =
        UNUSUAL_MAP.replace("\r\n</map>", added).replace("&#65;\"", "&#65;\" nextlayerid=\"2\"");
    assert_eq!(temp.save(&mut project), expected);
}

#[test]
fn names_round_trip() {
    let name = "<a href=\"x\"> & 'd\u{e9}j\u{e0}' &amp; ]]> \u{65e5}\t\r\n  ";
    let temp = TempProject::new();
    let mut project = temp.open(UNUSUAL_MAP);
    let rename = |tmx: &mut crate::tmx::TmxMap| {
        let id = tmx.add_layer(OBJECT_LAYER, name, None);
        tmx.add_object(id, None)?.set_attribute("name", name).set_property(name, "string", name);
        Ok(())
    };
    project.document.edit_map(rename).unwrap();
    temp.save(&mut project);
    let scene = temp.load_scene();
    let object = scene.map.objects().next().unwrap();
    assert_eq!((&*scene.map.layers()[1].name, &*object.name), (name, name));
    assert_eq!(object.properties[name], Value::Text(name.into()));
    assert_eq!(temp.reopen().document.tmx().list_layers()[1].name(), name);
}

#[test]
fn adding_and_removing_a_property_restores_the_original_bytes() {
    let temp = TempProject::new();
    let mut project = temp.open(UNUSUAL_MAP);
    let ground = find_layer_id(&project.document, "ground");
    project
        .document
        .edit_element(ground, |element| _ = element.set_property("size_z", "float", 8))
        .unwrap();
    assert_eq!(project.document.scene().map.layers()[0].traits.size_z, Some(8.0));
    project.document.edit_element(ground, |element| element.remove_property("size_z")).unwrap();
    assert_eq!(temp.save(&mut project), UNUSUAL_MAP);
}

#[test]
fn an_edit_that_would_not_load_is_rejected() {
    let temp = TempProject::new();
    let mut project = temp.open(UNUSUAL_MAP);
    let ground = find_layer_id(&project.document, "ground");
    let result = project
        .document
        .edit_element(ground, |element| _ = element.set_attribute("opacity", "half"));
    assert!(result.unwrap_err().to_string().contains("opacity"));
    assert!(!project.has_unsaved_changes());
    assert_same_scene(project.document.scene(), &temp.load_scene());
}

#[test]
fn resizing_crops_pads_and_moves_objects_along() {
    let temp = TempProject::new();
    let mut project = temp.open(UNUSUAL_MAP);
    project.document.set_start(ivec2(2, 0), 0.0).unwrap();
    project.document.resize_map(Rect::new(1, -1, 3, 2)).unwrap();
    assert!(temp.save(&mut project).contains("\r\n 0, 0, 0,\r\n\r\n 2, 3, 0\r\n"));
    project.document.resize_map(Rect::new(0, 0, 2, 3)).unwrap();
    assert!(temp.save(&mut project).contains("\r\n0,0,\r\n2,3,\r\n0,0\r\n"));
    assert_eq!(temp.load_scene().map.start, Some(isoframe::dvec2(1.5, 1.5)));
    assert!(project.document.resize_map(Rect::new(0, 0, 0, 5)).is_err());
}
