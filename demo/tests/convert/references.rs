//! A converted map refers to existing files by relative path, and keeps their metadata.

use isoframe::{Grid, Scene};

use super::*;

/// Converts `input` to `out/map.tmx`, checks that no other file is written, and returns its text.
fn convert_into_subdirectory(directory: &TempDir, input: &str) -> String {
    prepare_path(directory, "out/map.tmx");
    run_successfully(directory, &["convert", input, "out/map.tmx", "--force"]);
    assert_eq!(list_file_names(directory.path().join("out")), ["map.tmx"]);
    read_text(directory, "out/map.tmx")
}

#[test]
fn no_image_on_disk_is_copied() {
    let directory = tempdir().unwrap();
    write_png(&directory, "private/scan.png", 32, 32);
    let image = "<image source='../private/SCAN.png'/>";
    let layer = "<layer><data encoding='csv'>1</data></layer>";
    for content in [
        format!("<imagelayer visible='0'>{image}</imagelayer>"),
        format!("<tileset firstgid='1' tilewidth='8' tileheight='8'>{image}</tileset>"),
        format!(
            "<tileset firstgid='1'><tile id='0' x='1' y='1' width='9' height='9'>{image}</tile></tileset>{layer}"
        ),
        format!(
            "<tileset firstgid='1' tilerendersize='grid'><tile id='0'>{image}</tile></tileset>{layer}"
        ),
    ] {
        write_file(
            &directory,
            "download/map.tmx",
            format!("<map width='1' height='1' tilewidth='16' tileheight='16'>{content}</map>"),
        );
        write_file(
            &directory,
            "all.world",
            r#"{"maps":[{"fileName":"download/map.tmx","x":0,"y":0}]}"#,
        );
        for input in ["download/map.tmx", "all.world"] {
            let text = convert_into_subdirectory(&directory, input);
            assert!(text.contains("source=\"../private/scan.png\""), "{text}");
        }
    }
}

#[test]
fn custom_types_file_properties_and_the_tileset_grid_are_kept() {
    let directory = tempdir().unwrap();
    write_png(&directory, "in/sheet.png", 32, 32);
    let template = "<template><object><properties><property name='target' type='file' value='cellar.tmx'/>\
        </properties></object></template>";
    write_file(&directory, "in/lib/door.tx", template);
    let map = "<map orientation='isometric' width='4' height='4' tilewidth='32' tileheight='16'><properties>\
        <property name='items' type='list'><item type='file' value='d\\x.txt'/><item type='class' propertytype='Loot'/></property>\
        <property name='kind' type='int' propertytype='Kind' value='2'/>\
        <property name='script' type='file' value='d/s.rhai'/>\
        <property name='site' type='file' value='https://example.com/a'/>\
        <property name='unset' type='color' value=''/></properties>\
        <tileset firstgid='1' tilewidth='32' tileheight='32'><image source='sheet.png'/>\
        <grid orientation='isometric' width='32' height='16'/></tileset>\
        <objectgroup><properties><property name='level' propertytype='Level' value='free'/></properties>\
        <object id='1' template='lib/door.tx'/></objectgroup></map>";
    write_file(&directory, "in/map.tmx", map);
    let text = convert_into_subdirectory(&directory, "in/map.tmx");
    for expected in [
        r#"<item type="file" value="../in/d/x.txt"/>"#,
        r#"<item type="class" propertytype="Loot"/>"#,
        r#"name="kind" type="int" value="2" propertytype="Kind""#,
        r#"name="level" value="free" propertytype="Level""#,
        r#"value="../in/d/s.rhai""#,
        r#"value="../in/lib/cellar.tmx""#,
        r#"value="https://example.com/a""#,
        r#"name="unset" type="color" value="""#,
        r#"<grid orientation="isometric" width="32" height="16"/>"#,
    ] {
        assert!(text.contains(expected), "{expected} is not in {text}");
    }
    let scene = Scene::load(directory.path().join("out/map.tmx")).unwrap();
    assert_eq!(scene.tilesets[0].grid, Grid::diamond(32, 16).ok());
}

#[test]
fn a_json_key_does_not_become_markup() {
    let directory = tempdir().unwrap();
    let map = r#"{"width":1,"height":1,"tilewidth":8,"tileheight":8,"layers":[],
        "tilesets":[{"firstgid":1,"name":"true","a=\"\"/><layer b":1}]}"#;
    write_file(&directory, "map.json", map);
    assert!(
        convert_into_subdirectory(&directory, "map.json")
            .contains(r#"<tileset firstgid="1" name="true"/>"#)
    );
}

#[cfg(unix)]
#[test]
fn a_directory_that_tmx_cannot_name_is_an_error() {
    let directory = tempdir().unwrap();
    write_file(
        &directory,
        "a\\b/map.tmx",
        "<map width='1' height='1' tilewidth='8' tileheight='8'/>",
    );
    assert_fails(&directory, &["convert", "a\\b/map.tmx", "out.tmx"], "backslashes");
    run_successfully(&directory, &["convert", "a\\b/map.tmx", "a\\b/out.tmx"]);
}

#[test]
fn class_defaults_and_member_types_survive_outside_their_project() {
    let directory = tempdir().unwrap();
    write_png(&directory, "in/sheet.png", 8, 8);
    let project = r#"{"propertyTypes":[{"name":"Roof","type":"class","useAs":["tile","property"],"members":[
        {"name":"level","type":"string","value":"overhead"},{"name":"mass","type":"float","value":1}]}]}"#;
    write_file(&directory, "in/game.tiled-project", project);
    let tileset = "<tileset tilewidth='8' tileheight='8'><image source='../sheet.png'/><tile id='0' type='Roof'/></tileset>";
    write_file(&directory, "in/sets/roofs.tsx", tileset);
    let map = r#"{"width":1,"height":1,"tilewidth":8,"tileheight":8,"layers":[],
        "properties":[{"name":"roof","type":"class","propertytype":"Roof","value":{"mass":2}}],
        "tilesets":[{"firstgid":1,"source":"sets/roofs.tsx"}]}"#;
    write_file(&directory, "in/map.json", map);
    assert!(
        convert_into_subdirectory(&directory, "in/map.json")
            .contains(r#"name="mass" type="float" value="2""#)
    );
    let scene = Scene::load(directory.path().join("out/map.tmx")).unwrap();
    let info = scene.art.info(scene.tilesets[0].tiles[&0]).unwrap();
    assert_eq!(info.traits.level, Some(isoframe::Level::Overhead));
}

#[test]
fn commands_report_a_mistyped_value_with_its_line() {
    let directory = tempdir().unwrap();
    let map = "<map width='1' height='1' tilewidth='8' tileheight='8'>\n\
        <objectgroup><properties><property name='level' value='overhed'/></properties></objectgroup></map>";
    write_file(&directory, "map.tmx", map);
    for arguments in [
        "convert map.tmx out.tmx",
        "render map.tmx -o out.png",
        "play map.tmx --tour --size 320x320",
    ] {
        let output = run_command(&directory, &Vec::from_iter(arguments.split(' ')));
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.success() && message.matches("map.tmx, line 2: ").count() == 1,
            "{arguments}: {message}"
        );
        assert!(message.contains("did you mean overhead?"), "{arguments}: {message}");
    }
}

#[test]
fn a_converted_map_runs_the_same_script() {
    let directory = tempdir().unwrap();
    write_file(&directory, "in/town.rhai", "");
    for properties in ["", "<properties><property name='script' value='town.rhai'/></properties>"] {
        write_file(
            &directory,
            "in/town.tmx",
            format!("<map width='1' height='1' tilewidth='8' tileheight='8'>{properties}</map>"),
        );
        convert_into_subdirectory(&directory, "in/town.tmx");
        let scene = Scene::load(directory.path().join("out/map.tmx")).unwrap();
        assert_eq!(scene.map.properties["script"].as_text(), Some("../in/town.rhai"));
    }
}
