//! Whole frames, driven by the events that a window would give.

use std::collections::BTreeMap;
use std::time::Duration;

use super::*;
use crate::Playtest;
use crate::app::App;
use crate::bench::{make_ctrl_key_events, make_left_button_event};
use crate::dialog::Dialog;
use crate::tools::Tool;
use isoframe_host::window::{Event, Key};

const WINDOW_SIZE: IVec2 = ivec2(900, 500);
/// The field for the layer's name.
const NAME_FIELD: IVec2 = ivec2(180, 226);

/// Fills each frame with the tile count of the map's first layer plus the number of events so far.
struct MockPlaytest {
    value: u32,
    pixels: Vec<u32>,
}

impl Playtest for MockPlaytest {
    fn start(map_path: PathBuf, unsaved_files: BTreeMap<PathBuf, Vec<u8>>) -> anyhow::Result<Self> {
        let scene = Scene::load_from(&unsaved_files, map_path)?;
        Ok(Self { value: scene.map.layers()[0].tiles().count() as u32, pixels: Vec::new() })
    }

    fn run_frame(
        &mut self,
        events: &[Event],
        size: IVec2,
        _: Duration,
        _: &str,
    ) -> anyhow::Result<&[u32]> {
        self.value += events.len() as u32;
        self.pixels = vec![self.value; size.element_product() as usize];
        Ok(&self.pixels)
    }
}

struct HeadlessEditor {
    app: App<MockPlaytest>,
    pixels: Vec<u32>,
    time: Duration,
}

impl HeadlessEditor {
    fn new(project: Project) -> Self {
        let pixels = vec![0; WINDOW_SIZE.element_product() as usize];
        let mut ui = Self { app: App::new(project), pixels, time: Duration::ZERO };
        ui.send_events(&[]);
        ui
    }

    /// Draws a frame with the events, and one more.
    fn send_events(&mut self, events: &[Event]) {
        for events in [events, &[]] {
            self.time += Duration::from_millis(100);
            self.app.run_frame(events, &mut self.pixels, WINDOW_SIZE, self.time).unwrap();
        }
    }

    fn click(&mut self, pixel: IVec2) {
        self.send_events(&[
            Event::Pointer(pixel),
            make_left_button_event(true),
            make_left_button_event(false),
        ]);
    }

    fn tap_key(&mut self, key: Key) {
        self.send_events(&[true, false].map(|down| Event::Key { key, down, repeat: false }));
    }

    fn get_viewport_centre(&self) -> IVec2 {
        let area = self.app.editor.viewport.area;
        area.min + area.size() / 2
    }
}

#[test]
fn the_first_click_paints_the_first_tile_in_the_middle_of_the_map() {
    let (temp, map) = (TempProject::new(), UNUSUAL_MAP.replace("1, 2, 3", "1, 4, 3"));
    let mut ui = HeadlessEditor::new(temp.open(&map));
    ui.click(ui.get_viewport_centre() + ivec2(8, -4));
    assert_eq!(ui.app.format_title(), "*map.tmx - isoframe");
    ui.send_events(&make_ctrl_key_events(Key::S));
    assert_eq!(temp.read_map_text(), map.replace("1, 4, 3", "1, 1, 3"));
    ui.send_events(&[make_ctrl_key_events(Key::Z), make_ctrl_key_events(Key::S)].concat());
    assert_eq!((temp.read_map_text(), ui.app.format_title()), (map, "map.tmx - isoframe".into()));
    ui.send_events(&make_ctrl_key_events(Key::Y));
    assert!(ui.app.editor.project.has_unsaved_changes());
}

#[test]
fn typing_in_a_field_selects_no_tool_and_is_one_step() {
    let temp = TempProject::new();
    let mut ui = HeadlessEditor::new(temp.open(UNUSUAL_MAP));
    ui.click(NAME_FIELD);
    ui.tap_key(Key::E);
    "<\u{e9}&".chars().for_each(|typed| ui.send_events(&[Event::Character(typed)]));
    ui.send_events(&make_ctrl_key_events(Key::S));
    assert_eq!(temp.load_scene().map.layers()[0].name, "ground<\u{e9}&");
    assert_eq!(ui.app.editor.tools.tool, Tool::Brush);
    ui.tap_key(Key::Enter);
    ui.send_events(&[make_ctrl_key_events(Key::Z), make_ctrl_key_events(Key::S)].concat());
    assert_eq!(temp.read_map_text(), UNUSUAL_MAP);
}

#[test]
fn work_is_recovered_after_a_crash() {
    let temp = TempProject::new();
    let mut ui = HeadlessEditor::new(temp.open(UNUSUAL_MAP));
    ui.tap_key(Key::E);
    ui.send_events(&[
        Event::Pointer(ui.get_viewport_centre()),
        make_left_button_event(true),
        make_left_button_event(false),
    ]);
    drop(ui);

    let mut ui = HeadlessEditor::new(temp.reopen());
    ui.tap_key(Key::Escape);
    assert!(matches!(ui.app.editor.dialog, Some(Dialog::Recover(_))));
    ui.tap_key(Key::Enter);
    ui.send_events(&make_ctrl_key_events(Key::S));
    assert_eq!(temp.load_scene().map.layers()[0].tiles().count(), 5);
}

#[test]
fn no_key_overwrites_a_changed_file() {
    let (temp, external_text) = (TempProject::new(), UNUSUAL_MAP.replace("1, 2, 3", "3, 3, 3"));
    let mut ui = HeadlessEditor::new(temp.open(UNUSUAL_MAP));
    ui.tap_key(Key::E);
    ui.click(ui.get_viewport_centre());
    fs::write(temp.path("map.tmx"), &external_text).unwrap();
    ui.send_events(&make_ctrl_key_events(Key::S));
    ui.tap_key(Key::Enter);
    assert!(matches!(ui.app.editor.dialog, Some(Dialog::Conflict)));
    ui.tap_key(Key::Escape);
    assert!(ui.app.editor.dialog.is_none() && ui.app.editor.project.has_unsaved_changes());
    assert_eq!(temp.read_map_text(), external_text);
}

#[test]
fn f5_starts_and_ends_a_playtest_of_an_unsaved_map() {
    let temp = TempProject::new();
    let mut project = temp.create(GridPreset::Diamond);
    project.document.resize_map(isoframe::Rect::new(0, 0, 60, 60)).unwrap();
    project
        .document
        .flood_fill(find_layer_id(&project.document, "ground"), IVec2::ZERO, 1)
        .unwrap();
    let mut ui = HeadlessEditor::new(project);
    ui.tap_key(Key::F5);
    assert_eq!(ui.app.format_title(), "*map.tmx (walking) - isoframe");
    assert_eq!(ui.pixels[0], 60 * 60);
    ui.send_events(&[Event::Key { key: Key::D, down: true, repeat: false }]);
    assert_eq!(ui.pixels[0], 60 * 60 + 1);
    ui.tap_key(Key::F5);
    assert_eq!(ui.app.format_title(), "*map.tmx - isoframe");
    assert!(!temp.path("map.tmx").exists());
}

#[test]
fn zooming_keeps_the_cell_under_the_pointer() {
    let temp = TempProject::new();
    let mut ui = HeadlessEditor::new(temp.create_with_grass(GridPreset::Diamond));
    ui.send_events(&[Event::Pointer(ui.get_viewport_centre() + ivec2(100, 30))]);
    let before = ui.app.editor.pointer_target.unwrap().floor_cell;
    ui.send_events(&[Event::Wheel(3.0)]);
    assert_eq!(
        (ui.app.editor.viewport.camera.zoom, ui.app.editor.pointer_target.unwrap().floor_cell),
        (2.0, before)
    );
}

#[test]
fn a_window_of_any_size_draws() {
    let temp = TempProject::new();
    let mut app = App::<MockPlaytest>::new(temp.open(UNUSUAL_MAP));
    for size in [ivec2(1, 1), ivec2(300, 40), ivec2(2500, 90), ivec2(700, 500)] {
        let mut pixels = vec![0; size.element_product() as usize];
        app.run_frame(
            &[
                Event::Pointer(size / 2),
                make_left_button_event(true),
                make_left_button_event(false),
            ],
            &mut pixels,
            size,
            Duration::ZERO,
        )
        .unwrap();
        assert!(size.x == 1 || pixels.iter().any(|&pixel| pixel != 0));
    }
}

impl HeadlessEditor {
    /// Opens `UNUSUAL_MAP`, and erases one cell.
    fn with_unsaved_edit(temp: &TempProject) -> Self {
        let mut ui = Self::new(temp.open(UNUSUAL_MAP));
        ui.tap_key(Key::E);
        ui.click(ui.get_viewport_centre());
        ui
    }

    /// Activates the widget of the open dialog that `tab_count` presses of Tab give the focus to.
    fn activate_by_tab(&mut self, tab_count: usize) {
        (0..tab_count).for_each(|_| self.tap_key(Key::Tab));
        self.tap_key(Key::Enter);
    }
}

#[test]
fn every_command_that_closes_the_map_asks_to_save() {
    let temp = TempProject::new();
    let mut ui = HeadlessEditor::with_unsaved_edit(&temp);
    let shortcuts = [Key::Q, Key::N, Key::O].map(|key| make_ctrl_key_events(key).to_vec());
    for events in shortcuts.into_iter().chain([vec![Event::Close]]) {
        ui.send_events(&events);
        assert!(matches!(ui.app.editor.dialog, Some(Dialog::UnsavedChanges(_))), "{events:?}");
        ui.tap_key(Key::Escape);
        assert!(ui.app.editor.dialog.is_none() && !ui.app.editor.should_exit);
    }
    assert_eq!(temp.read_map_text(), UNUSUAL_MAP);
    ui.send_events(&[Event::Close]);
    ui.tap_key(Key::Enter);
    assert!(ui.app.editor.should_exit);
    assert_eq!(temp.load_scene().map.layers()[0].tiles().count(), 5);
    drop(ui);
    assert!(temp.reopen().read_recovery_copy().unwrap().is_none());
}

#[test]
fn changes_are_discarded_only_when_the_map_is_closed() {
    let temp = TempProject::new();
    let mut ui = HeadlessEditor::with_unsaved_edit(&temp);
    ui.send_events(&make_ctrl_key_events(Key::O));
    ui.activate_by_tab(2);
    assert!(matches!(ui.app.editor.dialog, Some(Dialog::Open { .. })));
    ui.tap_key(Key::Escape);
    assert!(ui.app.editor.project.has_unsaved_changes());
    ui.send_events(&[Event::Close]);
    ui.activate_by_tab(2);
    assert!(ui.app.editor.should_exit);
    drop(ui);
    assert_eq!(temp.read_map_text(), UNUSUAL_MAP);
    assert!(temp.reopen().read_recovery_copy().unwrap().is_none());
}

#[test]
fn work_on_a_renamed_map_is_listed_at_the_start_and_can_be_loaded() {
    let temp = TempProject::new();
    drop(HeadlessEditor::with_unsaved_edit(&temp));
    fs::rename(temp.path("map.tmx"), temp.path("renamed.tmx")).unwrap();
    let mut ui =
        HeadlessEditor::new(Project::open(&temp.path("renamed.tmx"), &temp.settings).unwrap());
    let Some(Dialog::OrphanedCopies(copies)) = &ui.app.editor.dialog else {
        panic!("no list is shown")
    };
    assert!(copies.len() == 1 && copies[0].describe_map().ends_with("map.tmx"));
    ui.activate_by_tab(2);
    ui.send_events(&make_ctrl_key_events(Key::S));
    drop(ui);
    assert_eq!(Scene::load(temp.path("renamed.tmx")).unwrap().map.layers()[0].tiles().count(), 5);
    assert_eq!(fs::read_dir(temp.path("unsaved")).unwrap().count(), 0);
}

#[test]
fn typing_in_add_tiles_goes_to_the_path_field() {
    let temp = TempProject::new();
    let mut ui = HeadlessEditor::new(temp.open(UNUSUAL_MAP));
    ui.app.editor.run_command(crate::command::Command::AddTiles);
    ui.send_events(&[]);
    ui.send_events(&Vec::from_iter(
        temp.path("sheet.png").to_str().unwrap().chars().map(Event::Character),
    ));
    ui.tap_key(Key::Enter);
    assert_eq!(ui.app.editor.project.document.tilesets().count(), 2);
}
