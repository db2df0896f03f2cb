use std::fs;

use isoframe::{Camera, Colour, Format, Rect, Renderer, Scene, Surface};

use crate::{GLASS, MAP, RED, TempProject};

const CLEAR: [u8; 4] = [0; 4];

#[test]
fn the_default_is_tileds_bounds_on_nothing() {
    let picture = TempProject::new().render("map.tmx");
    assert_eq!(picture.size, (12, 4));
    assert_eq!(picture.pixels, [[RED; 4], [GLASS; 4], [CLEAR; 4]].as_flattened().repeat(4));
}

#[test]
fn each_option_changes_the_picture() {
    let project = TempProject::new();
    let pixels = |options: &str| project.render(&format!("map.tmx {options}")).pixels;
    assert_eq!(pixels("--view -1,0,2,1"), [CLEAR, RED]);
    assert_eq!(pixels("--view 0,0,1,1 --time 150"), [GLASS]);
    assert_eq!(pixels("--view 7,7,2,1 --zoom 2"), [RED, GLASS]);
    assert_eq!(pixels("--view 7,0,2,1 --background #ffffff"), [[127, 127, 255, 255], [255; 4]]);
    assert_eq!(project.render("map.tmx --zoom 0.5").size, (6, 2));
}

#[test]
fn the_map_is_lit_only_on_request() {
    let project = TempProject::new();
    let lighting = r##"<properties><property name="ambient" value="#400000"/></properties>
        <objectgroup><object name="Light" x="900" y="2"><point/><properties>
        <property name="radius" value="100000"/><property name="colour" value="#800000"/>
        </properties></object></objectgroup></map>"##;
    project.write("map.tmx", &MAP.replace("</map>", lighting));
    assert_eq!(project.render("map.tmx --view 0,0,1,1").pixels, [RED]);
    assert_eq!(project.render("map.tmx --view 0,0,1,1 --lit").pixels, [[0xC0, 0, 0, 255]]);
}

#[test]
fn bands_and_threads_leave_no_trace() {
    let project = TempProject::new();
    let village = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/data/village.tmx");
    let scene = Scene::load(village).unwrap();
    let mut camera = Camera { background: Some(Colour::BLACK), ..Camera::default() };
    camera
        .frame(scene.map.grid(), Rect::new(2000, 700, 2501, 999).shifted(scene.pixel_bounds().min));
    let mut whole = vec![0; 4 * 2501 * 999];
    let surface = Surface::from_bytes(&mut whole, 2501, 999, Format::Rgba).unwrap();
    Renderer::new().draw(&scene, &camera, surface);
    for threads in [1, 3] {
        let options = format!("--view 2000,700,2501,999 --background black --threads {threads}");
        assert!(project.render(&options).pixels.as_flattened() == whole);
    }
}

#[test]
fn bad_input_is_named_and_nothing_is_written() {
    let project = TempProject::new();
    project.write("cut.tmx", &MAP[..200]);
    project.write("vast.tmx", "<map width='60000' height='60000' tilewidth='64' tileheight='64'/>");
    project.write("old.png", "as it was");
    for (arguments, code, words) in [
        ("gone.tmx -o new.png", 1, "gone.tmx: "),
        (". -o new.png", 1, ".: it is not a regular file"),
        ("cut.tmx -o old.png", 1, "cut.tmx, line 3: "),
        ("vast.tmx -o new.png", 1, "vast.tmx: an image of 3840000x3840000 is too large"),
        ("map.tmx -o map.tmx", 1, "would replace the map"),
        ("map.tmx -o ./paint.png", 1, "would replace the map or one of its files"),
        ("map.tmx -o cut.tmx", 1, "name it .png"),
        ("map.tmx -o nowhere/new.png", 1, "cannot write nowhere/new.png"),
        ("map.tmx -o new.png --view 2147483647,0,5,5", 1, "1e9 pixels"),
        ("map.tmx -o new.png --view 0,0,0,5", 2, "X,Y,W,H"),
        ("map.tmx -o new.png --zoom NaN", 2, "0.125 to 8"),
        ("map.tmx -o new.png --threads 0", 2, "--threads"),
        ("map.tmx -o new.png --background plaid", 2, "RRGGBB"),
    ] {
        let output = project.run(&format!("render {arguments}"));
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(code) && message.contains(words), "{output:?}");
    }
    assert_eq!(fs::read_dir(&project.0).unwrap().count(), 5);
    let content = |name| fs::read_to_string(project.path(name)).unwrap();
    assert_eq!(["old.png", "map.tmx"].map(content), ["as it was", MAP]);
}

#[cfg(unix)]
#[test]
fn links_and_pipes_are_written_through() {
    let project = TempProject::new();
    project.write("real.png", "");
    std::os::unix::fs::symlink("real.png", project.path("out.png")).unwrap();
    assert_eq!(project.render("map.tmx"), project.read_image("real.png"));
    let piped = project.run("render map.tmx -o /dev/stdout").stdout;
    assert_eq!(piped, fs::read(project.path("real.png")).unwrap());
}

#[cfg(unix)]
#[test]
fn a_read_only_file_and_a_link_to_nothing_are_left_alone() {
    let project = TempProject::new();
    project.write("kept.png", "as it was");
    let read_only = std::os::unix::fs::PermissionsExt::from_mode(0o444);
    fs::set_permissions(project.path("kept.png"), read_only).unwrap();
    std::os::unix::fs::symlink("gone.png", project.path("link.png")).unwrap();
    for (name, cause) in [("kept.png", "read-only"), ("link.png", "a dangling symlink")] {
        let output = project.run(&format!("render map.tmx -o {name}"));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
    assert_eq!(fs::read_to_string(project.path("kept.png")).unwrap(), "as it was");
    assert!(project.path("link.png").is_symlink());
}

#[test]
fn a_world_is_not_converted_onto_one_of_its_maps() {
    let project = TempProject::new();
    project.write("all.world", r#"{"type":"world","maps":[{"fileName":"map.tmx","x":0,"y":0}]}"#);
    let output = project.run("convert all.world map.tmx");
    assert!(String::from_utf8_lossy(&output.stderr).contains("would replace"), "{output:?}");
    assert_eq!(fs::read_to_string(project.path("map.tmx")).unwrap(), MAP);
}
