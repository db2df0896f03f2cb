//! The editor in a real window. It shares the game's display, and walks with the game.

use super::window::Desk;
use super::*;

const MAP: &str = "<map orientation='isometric' width='3' height='3' tilewidth='64' tileheight='32'>\r\n\
    <tileset firstgid='1' tilewidth='64' tileheight='32'><image source='tile.png'/></tileset>\r\n\
    <layer><!-- kept --><data encoding='csv'>0,0,0, 0,0,0, 0,0,0</data></layer></map>";

/// Waits until the window's title starts with a pattern, and gives it the focus.
fn wait_for_title(display: &Desk, pattern: &str) {
    display.act(&format!(
        "search --sync --name ^{pattern}.-.isoframe windowmove %1 0 0 windowfocus --sync %1"
    ));
}

fn start_editor(directory: &TempDir) -> Desk {
    let mut command = isoframe();
    command
        .current_dir(directory.path())
        .env("XDG_DATA_HOME", directory.path())
        .args(["edit", "map.tmx"]);
    let display = Desk::new(command);
    wait_for_title(&display, "map.tmx");
    display
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn it_paints_saves_undoes_walks_and_recovers() {
    let directory = TempDir::new().unwrap();
    let (path, painted) = (directory.path().join("map.tmx"), MAP.replace(" 0,0,0,", " 0,1,0,"));
    let tile = image::RgbaImage::from_pixel(64, 32, image::Rgba([0, 160, 0, 255]));
    tile.save(directory.path().join("tile.png")).unwrap();
    fs::write(&path, MAP).unwrap();
    let save = |display: &Desk| {
        wait_for_title(display, "[*]map.tmx");
        display.act("key ctrl+s");
        wait_for_title(display, "map.tmx");
        fs::read_to_string(&path).unwrap()
    };

    let display = start_editor(&directory);
    display.act("mousemove 620 360 mousedown 1");
    wait_for_title(&display, "[*]map.tmx");
    display.act("mouseup 1");
    assert_eq!(save(&display), painted);
    display.act("key ctrl+z");
    assert_eq!(save(&display), MAP);

    display.act("key ctrl+y key F5");
    wait_for_title(&display, "[*]map.tmx..walking.");
    display.act("key F5");
    wait_for_title(&display, "[*]map.tmx");
    // The process is killed once it has written the edit to its recovery copy.
    let has_recovery_copy = |_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        let entries = fs::read_dir(directory.path().join("isoframe/unsaved")).unwrap().flatten();
        entries
            .filter_map(|entry| fs::read_to_string(entry.path()).ok())
            .any(|text| text.contains("0,1,0"))
    };
    assert!((0..600).any(has_recovery_copy));
    drop(display);

    let display = start_editor(&directory);
    display.act("key Return");
    assert_eq!(save(&display), painted);
}
