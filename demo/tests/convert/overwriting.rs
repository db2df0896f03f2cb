//! No command replaces an input, and `convert` replaces nothing else unless it is asked to.

use super::*;

const WOULD_REPLACE: &str = "would replace the map or one of its files";

/// A directory with `map.tmx`, which refers to `01-start.png` as `01-Start.PNG`. The tour's
/// first screenshot has that name.
fn create_map() -> TempDir {
    let directory = tempdir().unwrap();
    write_png(&directory, "01-start.png", 32, 32);
    let map = "<map width='2' height='1' tilewidth='32' tileheight='32'>\
        <tileset firstgid='1' tilewidth='32' tileheight='32'><image source='01-Start.PNG'/></tileset>\
        <layer><data encoding='csv'>1,1</data></layer></map>";
    write_file(&directory, "map.tmx", map);
    directory
}

/// A directory with `board` and its conversion `out.tmx`, and the path of one generated image.
fn convert_board() -> (TempDir, PathBuf) {
    let directory = tempdir().unwrap();
    write_file(&directory, "board", BOARD);
    run_successfully(&directory, &["convert", "board", "out.tmx"]);
    let art_directory = directory.path().join("out_art");
    let image_path = art_directory.join(&list_file_names(&art_directory)[0]);
    (directory, image_path)
}

#[test]
fn no_command_replaces_or_shadows_an_input_under_another_letter_case() {
    let directory = create_map();
    let read_inputs =
        || ["map.tmx", "01-start.png"].map(|name| fs::read(directory.path().join(name)).unwrap());
    let expected = read_inputs();
    for arguments in [
        "render map.tmx -o 01-start.png",
        "render map.tmx -o 01-Start.PNG",
        "render map.tmx -o 01-START.png",
        "convert MAP.tmx map.tmx --force",
        "convert map.tmx MAP.tmx",
        "play map.tmx --tour --size 320x320 --screenshots .",
    ] {
        assert_fails(&directory, &Vec::from_iter(arguments.split(' ')), WOULD_REPLACE);
        assert_eq!(list_file_names(&directory), ["01-start.png", "map.tmx"]);
        assert!(read_inputs() == expected, "{arguments}");
    }
}

#[cfg(unix)]
#[test]
fn links_to_an_input_are_the_input() {
    let directory = create_map();
    std::os::unix::fs::symlink("01-start.png", directory.path().join("soft.png")).unwrap();
    fs::hard_link(directory.path().join("01-start.png"), directory.path().join("hard.png"))
        .unwrap();
    for name in ["soft.png", "hard.png"] {
        assert_fails(&directory, &["render", "map.tmx", "-o", name], WOULD_REPLACE);
    }
}

#[test]
fn an_existing_map_is_replaced_only_with_force() {
    let directory = tempdir().unwrap();
    write_file(&directory, "board", BOARD);
    write_file(&directory, "out.tmx", "old");
    assert_fails(&directory, &["convert", "board", "out.tmx"], "--force");
    assert_eq!(read_text(&directory, "out.tmx"), "old");
    assert_eq!(list_file_names(&directory), ["board", "out.tmx"]);
    run_successfully(&directory, &["convert", "board", "out.tmx", "--force"]);
    assert!(read_text(&directory, "out.tmx").contains("<map"));
}

#[test]
fn a_modified_image_is_not_reverted() {
    let (directory, image_path) = convert_board();
    let mut image = image::open(&image_path).unwrap();
    image.invert();
    image.save(&image_path).unwrap();
    let expected = fs::read(&image_path).unwrap();
    let output = run_command(&directory, &["convert", "board", "out.tmx", "--force"]);
    assert!(
        output.status.success()
            && String::from_utf8_lossy(&output.stderr).contains("keeping the modified image")
    );
    assert!(fs::read(&image_path).unwrap() == expected);
}

#[cfg(unix)]
#[test]
fn no_image_is_written_through_a_symlink() {
    use std::os::unix::fs::symlink;

    let (directory, image_path) = convert_board();
    let arguments = ["convert", "board", "out.tmx", "--force"];
    write_file(&directory, "private/notes.txt", "notes");
    for target in ["../private/notes.txt", "../private/missing.txt"] {
        fs::remove_file(&image_path).unwrap();
        symlink(target, &image_path).unwrap();
        assert_fails(&directory, &arguments, "symlink");
    }
    fs::remove_dir_all(directory.path().join("out_art")).unwrap();
    symlink("private", directory.path().join("out_art")).unwrap();
    assert_fails(&directory, &arguments, "symlink");
    assert_eq!(list_file_names(directory.path().join("private")), ["notes.txt"]);
    assert_eq!(read_text(&directory, "private/notes.txt"), "notes");
}
