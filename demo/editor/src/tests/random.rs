//! Seeded random edits: the saved file loads as the scene that was shown, and undo restores the original.

use clap::ValueEnum;
use fastrand::Rng;
use isoframe::{Level, Rect};

use super::tools::{make_target, perform_stroke};
use super::*;
use crate::tmx::{OBJECT_LAYER, TILE_LAYER};
use crate::tools::{Selection, TOOLS, ToolState};

/// Applies one random command, which may fail.
pub fn apply_random_edit(
    rng: &mut Rng,
    tools: &mut ToolState,
    document: &mut Document,
) -> anyhow::Result<()> {
    tools.reset_stale_references(document);
    let area = document.scene().map.bounds.grown(1);
    let cells =
        [(); 3].map(|()| ivec2(rng.i32(area.min.x..area.max.x), rng.i32(area.min.y..area.max.y)));
    let layer = rng.choice(document.tmx().list_layers()).map(|layer| layer.id());
    let object = rng.choice(document.objects().map(|entry| entry.id).collect::<Vec<_>>());
    match (rng.u8(0..24), layer, object) {
        (0, ..) => document.edit_map(|tmx| {
            tmx.add_layer([TILE_LAYER, OBJECT_LAYER][rng.usize(..2)], "<new> & \"odd\"", layer);
            Ok(())
        }),
        (1, Some(id), _) if rng.bool() => document.remove_elements(&[id]),
        (2, Some(id), _) => document.edit_map(|tmx| tmx.move_layer(id, rng.bool())),
        (3, Some(id), _) | (4, _, Some(id)) => {
            let level = rng.choice(Level::ALL).unwrap().name();
            document.edit_element(id, |element| _ = element.set_property("level", "string", level))
        }
        (5, ..) => {
            document.resize_map(Rect::at(2 * (cells[0] % 2), document.tmx().size() + cells[1] % 3))
        }
        (6, ..) => document.undo(),
        (7, ..) => document.undo().and_then(|()| document.redo()),
        (8, _, Some(id)) => document.move_object(id, cells[0].as_dvec2() / 7.0),
        (9, _, Some(id)) => {
            tools.selection = Some(Selection::Object(id));
            tools.copy_selection(document).and_then(|()| tools.paste_clipboard(document, None))
        }
        (10, ..) => tools
            .copy_selection(document)
            .and_then(|()| tools.delete_selection(document))
            .and_then(|()| tools.paste_clipboard(document, None)),
        (11, Some(id), _) => {
            tools.select_layer(id);
            Ok(())
        }
        (12, ..) => {
            let target = make_target(document, cells[0]);
            tools.update_preview(document, &target)
        }
        _ => {
            select_random_tile(rng, tools, document);
            (tools.tool, tools.terrain.terrain) = (rng.choice(TOOLS).unwrap().0, rng.u8(1..=3));
            let near = cells.map(|cell| cells[0] + (cell - cells[0]) % 5);
            perform_stroke(tools, document, &near, rng.u8(..5) == 0)
        }
    }
}

pub fn select_random_tile(rng: &mut Rng, tools: &mut ToolState, document: &Document) {
    let tileset = rng.choice(document.tilesets().collect::<Vec<_>>());
    let gid = tileset.and_then(|set| Some(set.first_id + rng.choice(set.tiles.keys())?));
    tools.stamp = Stamp::from_gid(gid.unwrap_or(0) | u32::from(rng.bool()) << 31);
}

/// Checks a saved map through `count` edits, and returns how many steps they made.
pub fn check_random_edits(
    project: &mut Project,
    path: &std::path::Path,
    seed: u64,
    count: usize,
) -> usize {
    let (original_bytes, original_scene) = (fs::read(path).unwrap(), Scene::load(path).unwrap());
    let (mut rng, mut tools) = (Rng::with_seed(seed), ToolState::new(&project.document));
    for step in 1..=count {
        _ = apply_random_edit(&mut rng, &mut tools, &mut project.document);
        project.document.commit_step();
        if step % 20 == 0 {
            project.save(false).unwrap();
            assert_same_scene(project.document.scene(), &Scene::load(path).unwrap());
        }
    }
    let step_count = std::iter::from_fn(|| project.document.undo().ok()).count();
    project.save(false).unwrap();
    assert!(fs::read(path).unwrap() == original_bytes, "seed {seed}");
    assert_same_scene(project.document.scene(), &original_scene);
    step_count
}

#[test]
fn edits_round_trip_on_every_grid() {
    for (&grid, seed) in GridPreset::value_variants().iter().zip(0..) {
        let temp = TempProject::new();
        let map = NewMapOptions { grid, size: ivec2(9, 7), cell_size: ivec2(32, 16) };
        let art = TileSource::from_path(Some(temp.path("sheet.png")), map.cell_size);
        let mut project =
            Project::create(&temp.path("map.tmx"), &map, &art, &temp.settings).unwrap();
        temp.save(&mut project);
        assert!(check_random_edits(&mut project, &temp.path("map.tmx"), seed, 200) > 20);
    }
}

#[test]
fn edits_round_trip_in_unusual_files_with_groups() {
    for seed in 0..8 {
        let grouped = UNUSUAL_MAP
            .replace("<layer ", "<group offsetx='4'><layer ")
            .replace("</layer >", "</layer><objectgroup/></group>");
        let temp = TempProject::new();
        let mut project =
            temp.open(&grouped.replace("<map ", &format!("<map infinite='{}' ", seed % 2)));
        assert!(check_random_edits(&mut project, &temp.path("map.tmx"), seed, 100) > 10);
    }
}

#[test]
fn edits_round_trip_with_the_built_in_terrains_and_props() {
    let temp = TempProject::new();
    temp.save(&mut temp.create_with_grass(GridPreset::Diamond));
    assert!(check_random_edits(&mut temp.reopen(), &temp.path("map.tmx"), 1, 100) > 10);
}
