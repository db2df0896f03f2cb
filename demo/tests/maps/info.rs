use serde_json::{Value, json};

use crate::{MAP, TempProject};

#[test]
fn json_gives_the_size_grid_layers_and_tilesets() {
    let summary: Value =
        serde_json::from_str(&TempProject::new().capture_stdout("info map.tmx --json")).unwrap();
    assert_eq!([&summary["width"], &summary["height"], &summary["picture_width"]], [3, 1, 12]);
    assert_eq!(summary["grid"], "square");
    assert_eq!(
        summary["layers"],
        json!([{"name": "floor", "kind": "tiles", "count": 2, "visible": true}])
    );
    assert_eq!(summary["tilesets"], json!([{"name": "paint", "first_id": 1, "tiles": 2}]));
}

#[test]
fn with_no_map_it_describes_the_village() {
    let text = TempProject::new().capture_stdout("info");
    assert!(text.contains("name      village") && text.contains("diamond, 64x32"), "{text}");
}

#[test]
fn control_characters_in_names_are_escaped() {
    let project = TempProject::new();
    project.write("odd.tmx", &MAP.replace("floor", "&#27;[2J&#155;é"));
    project.write("broken.tmx", &MAP.replace("paint.png", "&#27;[2J"));
    let (text, json) =
        (project.capture_stdout("info odd.tmx"), project.capture_stdout("info odd.tmx --json"));
    let message = String::from_utf8(project.run("info broken.tmx").stderr).unwrap();
    for shown in [&text, &json, &message] {
        assert!(shown.contains("[2J") && !shown.contains(['\x1b', '\u{9b}']), "{shown:?}");
    }
    let summary: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(summary["layers"][0]["name"], "\x1b[2J\u{9b}é");
}

#[test]
fn it_lists_the_files_that_a_map_reads() {
    let project = TempProject::new();
    project.write("a.tsx", "<tileset><tile><image source='PAINT.png'/></tile></tileset>");
    project.write("b.tmx", &MAP.replace("<layer", "<tileset firstgid='3' source='a.tsx'/><layer"));
    let summary: Value =
        serde_json::from_str(&project.capture_stdout("info b.tmx --json")).unwrap();
    let files = summary["files"].as_array().unwrap().iter().map(|path| path.as_str().unwrap());
    // A file system that ignores letter case opens the image under both names.
    assert!(files.filter(|&path| path != "PAINT.png" || cfg!(target_os = "linux")).eq([
        "a.tsx",
        "b.tmx",
        "paint.png"
    ]));
    assert!(
        project.capture_stdout("info b.tmx").ends_with("file      b.tmx\nfile      paint.png\n")
    );
}

#[test]
fn a_near_miss_is_reported_with_its_line() {
    let project = TempProject::new();
    let typo = "<properties><property name='level' value='overhed'/></properties><data";
    project.write("typo.tmx", &MAP.replace("<data", typo));
    for command in ["info typo.tmx", "render typo.tmx -o out.png"] {
        let output = project.run(command);
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success() && stderr.contains("typo.tmx, line 6: "), "{stderr}");
    }
    let summary: Value =
        serde_json::from_slice(&project.run("info typo.tmx --json").stdout).unwrap();
    assert_eq!(summary["warnings"][0]["line"], 6);
}

#[test]
fn it_reports_the_geometry_that_was_inferred_for_each_layer() {
    let project = TempProject::new();
    project.write_image("cube.png", (64, 64), |x, y| {
        let is_inside = (2 * x).abs_diff(63) / 2 + (2 * y).abs_diff(63) < 64;
        [90, 90, 90, if is_inside { 255 } else { 0 }]
    });
    let make_layer = |cells: &str| format!("<layer><data encoding='csv'>{cells}</data></layer>");
    let map = [
        "<map orientation='isometric' width='3' height='3' tilewidth='64' tileheight='32'>",
        "<tileset firstgid='1' tilewidth='64' tileheight='64'><image source='cube.png'/></tileset>",
        &make_layer("1,1,1,1,1,1,1,1,1"),
        &make_layer("1,0,0,0,0,0,0,0,0"),
        "</map>",
    ];
    project.write("cubes.tmx", &map.concat());
    let summary: Value =
        serde_json::from_str(&project.capture_stdout("info cubes.tmx --json")).unwrap();
    assert_eq!(summary["layers"][1]["inferred"], json!({"z": 32.0, "cell_shift": 1, "block": 1}));
    assert!(
        project
            .capture_stdout("info cubes.tmx")
            .contains("inferred z: 0.0, cell_shift: 0, block: 9")
    );
}
