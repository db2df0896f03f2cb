//! Saving, failing to save, other programs' changes, and recovery.

use isoframe::{Disk, Value, ivec2};

use super::*;
use crate::storage::{compute_checksum, list_orphaned_copies};

#[test]
fn a_file_that_changed_on_disk_is_overwritten_only_on_request() {
    let (temp, external_text) = (TempProject::new(), UNUSUAL_MAP.replace("1, 2, 3", "3, 3, 3"));
    let mut project = temp.open(UNUSUAL_MAP);
    paint_ground(&mut project, ivec2(0, 1), 2);
    fs::write(temp.path("map.tmx"), &external_text).unwrap();
    assert!(!project.poll_external_changes().unwrap());
    assert_eq!(project.save(false).unwrap(), SaveStatus::Conflict);
    assert_eq!(temp.read_map_text(), external_text);
    assert_eq!(project.save(true).unwrap(), SaveStatus::Saved);
    assert_eq!(temp.read_map_text(), UNUSUAL_MAP.replace("4, 1, 2", "2, 1, 2"));
}

#[test]
fn with_no_edits_an_external_change_is_loaded_as_an_undo_step() {
    let (temp, external_text) = (TempProject::new(), UNUSUAL_MAP.replace("1, 2, 3", "3, 3, 3"));
    let mut project = temp.open(UNUSUAL_MAP);
    fs::write(temp.path("map.tmx"), &external_text).unwrap();
    assert!(project.poll_external_changes().unwrap());
    assert_same_scene(project.document.scene(), &temp.load_scene());
    assert_eq!(temp.save(&mut project), external_text);
    project.document.undo().unwrap();
    assert_eq!(temp.save(&mut project), UNUSUAL_MAP);
    assert_same_scene(project.document.scene(), &temp.load_scene());
}

#[test]
fn art_that_changes_on_disk_is_shown_and_the_edits_stay() {
    let temp = TempProject::new();
    let mut project = temp.open(UNUSUAL_MAP);
    paint_ground(&mut project, ivec2(0, 1), 2);
    RgbaImage::new(160, 16).save(temp.path("sheet.png")).unwrap();
    assert!(project.poll_external_changes().unwrap() && !project.poll_external_changes().unwrap());
    paint_ground(&mut project, ivec2(1, 1), 5);
    assert_eq!(temp.save(&mut project), UNUSUAL_MAP.replace("4, 1, 2", "2, 5, 2"));
    assert_same_scene(project.document.scene(), &temp.load_scene());
}

#[test]
fn a_read_only_file_is_unchanged_and_a_copy_can_be_saved_elsewhere() {
    let temp = TempProject::new();
    let mut project = temp.open(UNUSUAL_MAP);
    project.document.set_elevation(&[ivec2(0, 0)], 8).unwrap();
    let mut permissions = temp.path("map.tmx").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(temp.path("map.tmx"), permissions).unwrap();
    assert!(format!("{:#}", project.save(false).unwrap_err()).contains("read-only"));
    assert_eq!(temp.read_map_text(), UNUSUAL_MAP);
    assert!(project.has_unsaved_changes());

    fs::create_dir(temp.path("elsewhere")).unwrap();
    project.save_copy(&temp.path("elsewhere/copy")).unwrap();
    assert_same_scene(
        project.document.scene(),
        &Scene::load(temp.path("elsewhere/copy.tmx")).unwrap(),
    );
    assert!(project.save_copy(&temp.path("elsewhere/copy.tmx")).is_err());
}

#[test]
fn the_map_is_not_written_when_its_art_cannot_be() {
    let temp = TempProject::new();
    let mut project = temp.open(UNUSUAL_MAP);
    project.document.add_tiles(&TileSource::BuiltIn).unwrap();
    fs::write(temp.path("isoframe-art"), "not a directory").unwrap();
    assert!(project.save(false).unwrap_err().to_string().contains("isoframe-art"));
    assert_eq!(temp.read_map_text(), UNUSUAL_MAP);
}

#[test]
fn art_that_was_undone_is_not_written() {
    let temp = TempProject::new();
    let mut project = temp.open(UNUSUAL_MAP);
    project.document.add_tiles(&TileSource::BuiltIn).unwrap();
    project.document.undo().unwrap();
    assert_eq!(temp.save(&mut project), UNUSUAL_MAP);
    assert!(!temp.path("isoframe-art").exists());
}

#[cfg(unix)]
#[test]
fn saving_through_a_link_keeps_the_link() {
    let temp = TempProject::new();
    fs::write(temp.path("real.tmx"), UNUSUAL_MAP).unwrap();
    std::os::unix::fs::symlink("real.tmx", temp.path("map.tmx")).unwrap();
    let mut project = temp.reopen();
    paint_ground(&mut project, ivec2(0, 0), 4);
    assert_eq!(temp.save(&mut project), fs::read_to_string(temp.path("real.tmx")).unwrap());
    assert!(temp.path("map.tmx").is_symlink());
}

#[test]
fn unsaved_work_on_a_new_map_is_offered_until_it_is_saved() {
    let temp = TempProject::new();
    let mut first = temp.create_with_grass(GridPreset::Diamond);
    first.document.set_elevation(&[ivec2(2, 2)], 16).unwrap();
    first.update_recovery_copy().unwrap();
    let expected = first.document.tmx().serialize().unwrap();
    drop(first);
    // Closing the editor without answering the dialog keeps the copy.
    temp.create(GridPreset::Square).flush_recovery_copy().unwrap();

    let mut second = temp.create(GridPreset::Square);
    second.recover(&second.read_recovery_copy().unwrap().unwrap()).unwrap();
    second.update_recovery_copy().unwrap();
    assert_eq!(temp.save(&mut second), expected);
    assert_same_scene(second.document.scene(), &temp.load_scene());
    second.update_recovery_copy().unwrap();
    drop(second);
    assert!(temp.reopen().read_recovery_copy().unwrap().is_none());
    assert_eq!(fs::read_dir(temp.path("unsaved")).unwrap().count(), 0);
}

#[test]
fn two_editors_on_one_map_have_separate_recovery_copies() {
    let temp = TempProject::new();
    let mut first = temp.open(UNUSUAL_MAP);
    paint_ground(&mut first, ivec2(0, 0), 2);
    first.flush_recovery_copy().unwrap();
    let mut second = temp.reopen();
    assert!(second.read_recovery_copy().unwrap().is_none());
    paint_ground(&mut second, ivec2(0, 0), 3);
    second.flush_recovery_copy().unwrap();
    drop((first, second));
    let reopened = [temp.reopen(), temp.reopen()];
    let [a, b] =
        reopened.each_ref().map(|project| project.read_recovery_copy().unwrap().unwrap().map);
    assert!(a.contains(" 2, 2, 3") && b.contains(" 3, 2, 3"));
}

#[test]
fn recovered_work_asks_before_it_overwrites_a_newer_file() {
    let temp = TempProject::new();
    let mut first = temp.open(UNUSUAL_MAP);
    paint_ground(&mut first, ivec2(0, 0), 2);
    first.flush_recovery_copy().unwrap();
    drop(first);
    let mut second = temp.open(&UNUSUAL_MAP.replace("1, 2, 3", "3, 3, 3"));
    second.recover(&second.read_recovery_copy().unwrap().unwrap()).unwrap();
    assert_eq!(second.save(false).unwrap(), SaveStatus::Conflict);
}

#[test]
fn a_failure_to_write_the_recovery_copy_is_reported() {
    let temp = TempProject::new();
    fs::write(temp.path("unsaved"), "not a directory").unwrap();
    let mut project = temp.open(UNUSUAL_MAP);
    assert!(project.read_recovery_copy().is_err());
    project.flush_recovery_copy().unwrap();
    paint_ground(&mut project, ivec2(0, 0), 2);
    assert!(project.flush_recovery_copy().is_err());
}

#[test]
fn another_format_is_saved_as_a_new_tmx_beside_it() {
    let json = r#"{"type":"map","width":2,"height":1,"tilewidth":32,"tileheight":16,"orientation":"isometric",
        "tilesets":[{"firstgid":1,"name":"sheet","image":"sheet.png","tilewidth":32,"tileheight":16}],
        "layers":[{"type":"tilelayer","name":"ground","width":2,"height":1,"data":[1,2]}]}"#;
    let temp = TempProject::new();
    fs::write(temp.path("map.json"), json).unwrap();
    fs::write(temp.path("map.tmx"), "someone else's").unwrap();
    let mut project = Project::open(&temp.path("map.json"), &temp.settings).unwrap();
    paint_ground(&mut project, ivec2(0, 0), 4);
    assert_eq!(temp.save(&mut project), "someone else's");
    assert_eq!(fs::read_to_string(temp.path("map.json")).unwrap(), json);
    assert_same_scene(project.document.scene(), &Scene::load(temp.path("map-2.tmx")).unwrap());
    assert!(fs::read_to_string(temp.path("map-2.tmx")).unwrap().contains("source=\"sheet.png\""));
    assert!(!temp.path("map_art").exists() && !temp.path("map-2_art").exists());
}

#[test]
fn packed_cells_save_as_themselves() {
    let mut temp = TempProject::new();
    RgbaImage::from_pixel(128, 15, Rgba([9, 9, 9, 255])).save(temp.path("tiles.png")).unwrap();
    temp.settings.load_options.tiles = Some(temp.path("tiles.png"));
    let mut rng = fastrand::Rng::with_seed(1);
    let mut words: Vec<u16> = (0..1 << 15).map(|_| rng.u16(..) & 0xEF03).collect();
    words[..8].fill(0);
    let bytes =
        |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let (path, original) = (temp.path("map.cells"), bytes(&words));
    fs::write(&path, &original).unwrap();

    let mut project = Project::open(&path, &temp.settings).unwrap();
    paint_ground(&mut project, ivec2(0, 0), 3);
    let document = &mut project.document;
    document.set_elevation(&[ivec2(0, 0)], 24).unwrap();
    document.set_blocked(&[ivec2(0, 1)], true).unwrap();
    document.add_trigger(&[ivec2(1, 0)], 0.0, "exit").unwrap();
    assert!(document.add_prop(None, 1, isoframe::DVec2::ONE, 0.0).is_err());
    project.save(false).unwrap();
    (words[0], words[2], words[4]) = (0x0302, 1 << 13, 1 << 15);
    assert!(fs::read(&path).unwrap() == bytes(&words));

    project.document.set_start(ivec2(0, 0), 0.0).unwrap();
    project.save(false).unwrap();
    let scene = Scene::load_with(&Disk, &path, &temp.settings.load_options).unwrap();
    assert_eq!(scene.map.start, Some(scene.map.grid().centre(ivec2(0, 0))));
    undo_all(&mut project.document);
    project.save(false).unwrap();
    assert!(fs::read(&path).unwrap() == original);
    assert!(!temp.path("map_art").exists());
}

#[test]
fn a_recovery_copy_of_format_version_1_opens() {
    let temp = TempProject::new();
    drop(temp.open(UNUSUAL_MAP));
    let expected = UNUSUAL_MAP.replace("sheet.png", "map_art/a.png").replace("1, 2, 3", "3, 3, 3");
    let png = base64::Engine::encode(
        &base64::prelude::BASE64_STANDARD,
        fs::read(temp.path("sheet.png")).unwrap(),
    );
    let copy = serde_json::json!({ "basis": compute_checksum(UNUSUAL_MAP.as_bytes()), "map": expected, "files": { "map_art/a.png": png } });
    let path_checksum = compute_checksum(
        temp.path("map.tmx").canonicalize().unwrap().as_os_str().as_encoded_bytes(),
    );
    fs::write(temp.path(&format!("unsaved/map-{path_checksum:08x}-0.json")), copy.to_string())
        .unwrap();
    assert_eq!(compute_checksum(b"123456789"), 0xCBF4_3926);
    assert_eq!(list_orphaned_copies(&temp.path("unsaved"))[0].describe_map(), "map");

    let mut project = temp.reopen();
    project.recover(&project.read_recovery_copy().unwrap().unwrap()).unwrap();
    assert_eq!(temp.save(&mut project), expected);
    assert_same_scene(project.document.scene(), &temp.load_scene());
}

#[test]
fn a_deleted_or_truncated_file_makes_the_document_unsaved() {
    for damage_file in [fs::remove_file, |path| fs::write(path, "")] {
        let temp = TempProject::new();
        let mut project = temp.open(UNUSUAL_MAP);
        damage_file(temp.path("map.tmx")).unwrap();
        assert!(project.poll_external_changes().is_err() && project.has_unsaved_changes());
        project.save(true).unwrap();
        assert!(temp.read_map_text() == UNUSUAL_MAP && !project.has_unsaved_changes());
    }
}

#[test]
fn a_copy_keeps_its_script_and_its_file_properties() {
    let temp = TempProject::new();
    let properties = "<properties><property name='l' type='list'><item type='file' value='a.txt'/></property></properties>";
    let mut project = temp.open(&UNUSUAL_MAP.replace("<future>", &format!("{properties}<future>")));
    fs::write(temp.path("map.rhai"), "").unwrap();
    fs::create_dir(temp.path("other")).unwrap();
    project.save_copy(&temp.path("other/copy.tmx")).unwrap();
    let properties = Scene::load(temp.path("other/copy.tmx")).unwrap().map.properties;
    assert_eq!(properties["script"], Value::File("../map.rhai".into()));
    assert_eq!(properties["l"], Value::List(vec![Value::File("../a.txt".into())]));
}

#[test]
fn text_is_saved_correctly_in_a_file_that_declares_another_encoding() {
    let body = &UNUSUAL_MAP[UNUSUAL_MAP.find("<map").unwrap()..];
    let (temp, text) = (TempProject::new(), format!("<?xml version='1.0' encoding='GBK'?>{body}"));
    let mut project = temp.open(&text);
    let ground = find_layer_id(&project.document, "ground");
    project
        .document
        .edit_element(ground, |layer| _ = layer.set_attribute("name", "\u{b7}"))
        .unwrap();
    assert_eq!(temp.save(&mut project), text.replace("ground", "&#183;"));

    // The UTF-8 bytes of U+00B7 are U+8DEF in GBK.
    let mut project = temp.open(&text.replace("ground", "\u{b7}"));
    project.save(false).unwrap();
    assert_eq!(Scene::load(temp.path("map-2.tmx")).unwrap().map.layers()[0].name, "\u{8def}");
}

#[test]
fn warnings_have_their_line_and_are_updated_by_saving() {
    let temp = TempProject::new();
    let properties = "<properties><property name='level' value='overhed'/></properties>";
    let mut project = temp.open(&UNUSUAL_MAP.replace("<data", &format!("{properties}<data")));
    assert_eq!(Vec::from_iter(project.warnings.iter().map(|warning| warning.line)), [Some(8)]);
    let ground = find_layer_id(&project.document, "ground");
    project.document.edit_element(ground, |layer| layer.remove_property("level")).unwrap();
    temp.save(&mut project);
    assert!(project.warnings.is_empty());
}

#[test]
fn tiles_of_a_missing_file_are_kept_but_cannot_be_painted() {
    let hidden_layer = "<tileset firstgid='9' source='missing.tsx'/>\
        <layer name='hidden' visible='0'><data encoding='csv'>9,0,0,0,0,12</data></layer><future>";
    let temp = TempProject::new();
    let mut project = temp.open(&UNUSUAL_MAP.replace("<future>", hidden_layer));
    let (ground, area) =
        (find_layer_id(&project.document, "ground"), isoframe::Rect::new(0, 0, 3, 3));
    assert!(project.document.apply_stamp(ground, &[IVec2::ZERO], &Stamp::from_gid(9)).is_err());
    assert!(project.document.fill_rectangle(ground, area, 9).is_err());
    assert!(project.document.flood_fill(ground, IVec2::ZERO, 12).is_err());
    project.document.resize_map(area).unwrap();
    assert!(temp.save(&mut project).contains("9,0,0,0,0,12,0,0,0"));
    assert_same_scene(project.document.scene(), &temp.load_scene());
}
