//! What each tool does to the scene.

use clap::ValueEnum;
use isoframe::{Camera, DVec2, Level, Rect, Renderer, Surface, Triggers, WalkMap, ivec2};

use super::*;
use crate::document::TerrainChoice;
use crate::tools::{PointerTarget, Selection, Tool, ToolState};

pub fn make_target(document: &Document, cell: IVec2) -> PointerTarget {
    PointerTarget {
        ground_position: document.grid().centre(cell),
        floor_cell: cell,
        floor_z: 0.0,
        picked: None,
        snaps_to_grid: true,
    }
}

/// One stroke through the cells.
pub fn perform_stroke(
    tools: &mut ToolState,
    document: &mut Document,
    cells: &[IVec2],
    is_secondary_button: bool,
) -> anyhow::Result<()> {
    let targets: Vec<_> = cells.iter().map(|&cell| make_target(document, cell)).collect();
    let pressed = tools.begin_stroke(document, &targets[0], is_secondary_button);
    let dragged = targets.iter().try_for_each(|target| tools.continue_stroke(document, target));
    pressed.and(dragged).and(tools.end_stroke(document, &targets[targets.len() - 1]))
}

fn count_cells(document: &Document, name: &str, gid: u32) -> usize {
    Rect::new(0, 0, 8, 8)
        .points()
        .filter(|&cell| document.get_gid(find_layer_id(document, name), cell) == gid)
        .count()
}

fn render_scene(scene: &Scene) -> Vec<u32> {
    let mut pixels = vec![0; 640 * 480];
    let camera = Camera::looking_at(scene.map.grid().centre(ivec2(4, 4)));
    Renderer::new().draw(scene, &camera, Surface::new(&mut pixels, 640, 480).unwrap());
    pixels
}

#[test]
fn a_quick_stroke_has_no_gaps_and_is_one_step() {
    let Project { mut document, .. } = TempProject::new().create(GridPreset::Diamond);
    let mut tools = ToolState::new(&document);
    perform_stroke(&mut tools, &mut document, &[ivec2(-3, 2), ivec2(3, 2), ivec2(20, 2)], false)
        .unwrap();
    assert_eq!(count_cells(&document, "ground", 1), 8);
    document.undo().unwrap();
    assert_eq!(count_cells(&document, "ground", 1), 0);
    assert!(!document.can_undo());
}

#[test]
fn a_preview_is_drawn_but_never_saved_or_undone() {
    let temp = TempProject::new();
    let mut project = temp.create(GridPreset::Diamond);
    let (mut tools, blank) = (ToolState::new(&project.document), temp.save(&mut project));
    for (tool, gid) in [
        (Tool::Brush, 1),
        (Tool::Terrain, 1),
        (Tool::Prop, find_first_gid(&project.document, "houses")),
    ] {
        (tools.tool, tools.stamp) = (tool, Stamp::from_gid(gid));
        for cell in [ivec2(1, 1), ivec2(4, 4)] {
            let target = make_target(&project.document, cell);
            tools.update_preview(&mut project.document, &target).unwrap();
        }
        assert!(render_scene(project.document.scene()) != render_scene(&temp.load_scene()));
        assert!(!project.has_unsaved_changes() && !project.document.can_undo());
        assert_eq!(temp.save(&mut project), blank);
        assert_same_scene(project.document.scene(), &temp.load_scene());
    }
}

#[test]
fn fill_stops_at_other_tiles_on_every_grid() {
    for &grid in GridPreset::value_variants() {
        let Project { mut document, .. } = TempProject::new().create(grid);
        let mut tools = ToolState::new(&document);
        tools.tool = Tool::Rectangle;
        perform_stroke(&mut tools, &mut document, &[ivec2(7, 3), ivec2(0, 0), ivec2(0, 4)], false)
            .unwrap();
        (tools.tool, tools.stamp) = (Tool::Fill, Stamp::from_gid(2));
        perform_stroke(&mut tools, &mut document, &[ivec2(2, 1)], false).unwrap();
        assert_eq!([1, 2].map(|gid| count_cells(&document, "ground", gid)), [16, 24], "{grid:?}");
    }
}

#[test]
fn a_pasted_area_keeps_its_shape_on_staggered_rows() {
    let mut project = TempProject::new().create(GridPreset::Staggered);
    let (grid, from) = (project.document.grid(), ivec2(1, 1));
    let get_neighbour = |cell| grid.neighbours(cell).nth(1).unwrap();
    paint_ground(&mut project, from, 2);
    paint_ground(&mut project, get_neighbour(from), 3);
    let (document, to) = (&mut project.document, ivec2(4, 4));
    let (mut tools, ground) = (ToolState::new(document), find_layer_id(document, "ground"));
    tools.tool = Tool::Select;
    perform_stroke(&mut tools, document, &[ivec2(0, 0), ivec2(2, 2)], false).unwrap();
    tools.copy_selection(document).and_then(|()| tools.delete_selection(document)).unwrap();
    tools.paste_clipboard(document, None).unwrap();
    perform_stroke(&mut tools, document, &[to], false).unwrap();
    assert_eq!([to, get_neighbour(to)].map(|cell| document.get_gid(ground, cell)), [2, 3]);
    assert_eq!(count_cells(document, "ground", 0), 62);
}

#[test]
fn the_right_button_picks_a_tile_from_the_layer_that_has_one() {
    let Project { mut document, .. } = TempProject::new().create(GridPreset::Diamond);
    let (mut tools, things) = (ToolState::new(&document), find_layer_id(&document, "things"));
    document.apply_stamp(things, &[ivec2(2, 2)], &Stamp::from_gid(7)).unwrap();
    perform_stroke(&mut tools, &mut document, &[ivec2(2, 2)], true).unwrap();
    assert_eq!((tools.active_layer, tools.stamp), (Some(things), Stamp::from_gid(7)));
}

#[test]
fn hidden_and_locked_layers_reject_painting() {
    for (attribute, word) in [("visible='0'", "hidden"), ("locked='1'", "locked")] {
        let temp = TempProject::new();
        let mut project =
            temp.open(&UNUSUAL_MAP.replace("<layer ", &format!("<layer {attribute} ")));
        let result = perform_stroke(
            &mut ToolState::new(&project.document),
            &mut project.document,
            &[ivec2(1, 0)],
            false,
        );
        assert!(result.unwrap_err().to_string().contains(word));
        assert!(!project.has_unsaved_changes());
    }
}

#[test]
fn the_terrain_brush_paints_a_coast_around_water() {
    let Project { mut document, .. } = TempProject::new().create_with_grass(GridPreset::Diamond);
    let (ground, water) =
        (find_layer_id(&document, "ground"), TerrainChoice { set_index: 0, terrain: 3 });
    document.paint_terrain(ground, &[ivec2(4, 4)], water).unwrap();
    let count_water_corners = |cell| {
        let (tile, set) = (
            document.get_tile(document.get_gid(ground, cell)),
            &document.scene().tilesets[0].wang_sets[0],
        );
        set.tiles
            .iter()
            .find(|element| Some(element.tile) == tile)
            .unwrap()
            .terrains
            .iter()
            .filter(|&&element| element == 3)
            .count()
    };
    assert_eq!(
        [ivec2(4, 4), ivec2(5, 4), ivec2(5, 5), ivec2(7, 7)].map(count_water_corners),
        [4, 2, 1, 0]
    );
}

#[test]
fn a_prop_looks_and_blocks_as_its_tile_does() {
    for grid in [GridPreset::Diamond, GridPreset::Staggered, GridPreset::Square] {
        for name in ["houses", "trees"] {
            let temp = TempProject::new();
            let Project { mut document, .. } = temp.create_with_grass(grid);
            document.add_tiles(&TileSource::BuiltIn).unwrap();
            let (things, cell) = (find_layer_id(&document, "things"), ivec2(5, 5));
            document
                .apply_stamp(things, &[cell], &Stamp::from_gid(find_first_gid(&document, name)))
                .unwrap();
            let observe = |scene: &Scene| {
                let ground = WalkMap::new(scene);
                (
                    render_scene(scene),
                    Rect::new(0, 0, 8, 8)
                        .points()
                        .map(|cell| ground.floors(cell).count())
                        .collect::<Vec<_>>(),
                )
            };
            let as_tile = observe(document.scene());
            document.convert_tile_to_prop(things, cell).unwrap();
            assert_eq!(document.get_gid(things, cell), 0);
            assert!(observe(document.scene()) == as_tile, "{name} on {grid:?}");
        }
    }
}

#[test]
fn a_prop_is_moved_pasted_and_deleted() {
    let Project { mut document, .. } = TempProject::new().create_with_grass(GridPreset::Diamond);
    let mut tools = ToolState::new(&document);
    tools.select_tile(&document, find_first_gid(&document, "houses"));
    perform_stroke(&mut tools, &mut document, &[ivec2(4, 4)], false).unwrap();
    let list_positions = |document: &Document| {
        document
            .objects()
            .map(|entry| (entry.object.id, entry.object.position.as_ivec2()))
            .collect::<Vec<_>>()
    };
    assert_eq!(list_positions(&document), [(1, ivec2(5, 5))]);

    tools.tool = Tool::Move;
    let (from, to) = (
        PointerTarget { picked: tools.selection, ..make_target(&document, ivec2(3, 3)) },
        make_target(&document, ivec2(5, 2)),
    );
    tools.begin_stroke(&mut document, &from, false).unwrap();
    tools
        .continue_stroke(&mut document, &to)
        .and_then(|()| tools.end_stroke(&mut document, &to))
        .unwrap();
    tools
        .copy_selection(&document)
        .and_then(|()| tools.paste_clipboard(&mut document, Some(&from)))
        .unwrap();
    assert_eq!(list_positions(&document), [(1, ivec2(7, 4)), (2, ivec2(4, 4))]);
    tools.delete_selection(&mut document).unwrap();
    assert_eq!(list_positions(&document), [(1, ivec2(7, 4))]);
}

#[test]
fn a_level_changes_which_prop_is_in_front() {
    let Project { mut document, .. } = TempProject::new().create_with_grass(GridPreset::Diamond);
    let house = find_first_gid(&document, "houses") + 3;
    let [far, near] =
        [3.0, 5.0].map(|at| document.add_prop(None, house, DVec2::splat(at), 0.0).unwrap());
    let pick_front = |document: &Document| {
        let (mut renderer, camera) = (Renderer::new(), Camera::looking_at(DVec2::splat(1.0)));
        renderer.draw(document.scene(), &camera, Surface::new(&mut [0; 4], 2, 2).unwrap());
        Selection::from_pick(document, renderer.pick(document.scene(), IVec2::ONE).unwrap())
    };
    assert_eq!(pick_front(&document), Some(Selection::Object(near)));
    document
        .edit_element(far, |element| {
            _ = element.set_property("level", "string", Level::Free.name())
        })
        .unwrap();
    assert_eq!(pick_front(&document), Some(Selection::Object(far)));
}

#[test]
fn a_walker_is_affected_by_the_heights_blocks_triggers_and_start_that_were_painted() {
    for &grid in GridPreset::value_variants() {
        let temp = TempProject::new();
        let mut project = temp.create_with_grass(grid);
        let (document, [raised, blocked, trap]) =
            (&mut project.document, [ivec2(2, 2), ivec2(3, 4), ivec2(6, 6)]);
        document
            .set_elevation(&[raised, blocked], 32)
            .and_then(|()| document.set_elevation(&[raised], 16))
            .unwrap();
        document
            .set_blocked(&[blocked, trap], true)
            .and_then(|()| document.set_blocked(&[trap], false))
            .unwrap();
        document.set_start(trap, 0.0).and_then(|()| document.set_start(raised, 16.0)).unwrap();
        document.set_start(blocked, 32.0).and_then(|()| document.set_start(raised, 16.0)).unwrap();
        (0..2).for_each(|_| document.add_trigger(&[trap], 0.0, "trap").unwrap());
        temp.save(&mut project);

        let (scene, centre) = (temp.load_scene(), |cell| project.document.grid().centre(cell));
        let ground = WalkMap::new(&scene);
        let floors = [raised, blocked, trap].map(|cell| ground.floors(cell).collect::<Vec<_>>());
        assert_eq!(floors, [vec![16.0], vec![], vec![0.0]], "{grid:?}");
        assert!(scene.map.start.unwrap().abs_diff_eq(centre(raised), 1e-6), "{grid:?}");
        let entered = Triggers::at(centre(ivec2(7, 7)).into()).follow(
            &scene,
            &ground,
            &[centre(trap).into()],
        );
        assert_eq!(
            entered.iter().map(|trigger| &*trigger.name).collect::<Vec<_>>(),
            ["trap"],
            "{grid:?}"
        );
    }
}

#[test]
fn lowering_a_cell_restores_its_tiles() {
    let Project { mut document, .. } = TempProject::new().create_with_grass(GridPreset::Diamond);
    document
        .apply_stamp(
            find_layer_id(&document, "things"),
            &[ivec2(4, 4)],
            &Stamp::from_gid(find_first_gid(&document, "trees")),
        )
        .unwrap();
    let flat = render_scene(document.scene());
    document.set_elevation(&[ivec2(4, 4)], 48).unwrap();
    assert!(render_scene(document.scene()) != flat);
    document.set_elevation(&[ivec2(4, 4)], 0).unwrap();
    assert!(render_scene(document.scene()) == flat);
}

#[test]
fn tiles_come_from_a_tileset_a_sheet_or_a_directory() {
    let temp = TempProject::new();
    let tileset = r#"<tileset name="element" tilewidth="64" tileheight="16"><image source="sheet.png"/></tileset>"#;
    fs::write(temp.path("own.tsx"), tileset).unwrap();
    fs::create_dir(temp.path("images")).unwrap();
    for name in ["7.png", "100.PNG", "notes.png"] {
        fs::copy(temp.path("sheet.png"), temp.path("images").join(name)).unwrap();
    }
    let make_source = |name| TileSource::from_path(Some(temp.path(name)), ivec2(32, 16));
    let mut project = Project::create(
        &temp.path("map.tmx"),
        &NewMapOptions::default(),
        &make_source("own.tsx"),
        &temp.settings,
    )
    .unwrap();
    ["images", "sheet.png"]
        .into_iter()
        .for_each(|name| project.document.add_tiles(&make_source(name)).unwrap());
    assert!(project.document.add_tiles(&make_source("missing.png")).is_err());
    assert!(temp.save(&mut project).contains("source=\"images/100.PNG\""));
    let list_gids =
        |set: &isoframe::Tileset| set.tiles.keys().map(|id| set.first_id + id).collect::<Vec<_>>();
    assert_eq!(
        temp.load_scene().tilesets.iter().flat_map(list_gids).collect::<Vec<_>>(),
        [1, 2, 10, 103, 104, 105, 106, 107]
    );
}

#[test]
fn props_rise_with_their_cell_and_the_brush_paints_on_top() {
    let Project { mut document, .. } = TempProject::new().create_with_grass(GridPreset::Diamond);
    let (cell, tree) = (ivec2(4, 4), find_first_gid(&document, "trees"));
    let prop = document.add_prop(None, tree, DVec2::splat(5.0), 0.0).unwrap();
    document.set_elevation(&[cell, cell + IVec2::X], 32).unwrap();
    let object = document.get_object(prop).unwrap().1;
    assert_eq!((object.traits.z, object.position), (Some(32.0), DVec2::splat(4.0)));

    let mut tools = ToolState::new(&document);
    (tools.active_layer, tools.stamp) =
        (Some(find_layer_id(&document, "things")), Stamp::from_gid(tree));
    let target = PointerTarget {
        floor_cell: cell + IVec2::X,
        floor_z: 32.0,
        ..make_target(&document, cell - IVec2::Y)
    };
    tools
        .begin_stroke(&mut document, &target, false)
        .and_then(|()| tools.end_stroke(&mut document, &target))
        .unwrap();
    assert_eq!(document.get_gid(find_layer_id(&document, "things +32"), cell + IVec2::X), tree);
    perform_stroke(&mut tools, &mut document, &[ivec2(0, 7)], false).unwrap();
    assert_eq!(count_cells(&document, "things", tree), 1);
}

/// A map with grass whose cells (2, 2) to (3, 3) are raised by 32 pixels, and a target on them.
fn create_hill() -> (Document, PointerTarget) {
    let Project { mut document, .. } = TempProject::new().create_with_grass(GridPreset::Diamond);
    document.set_elevation(&Vec::from_iter(Rect::new(2, 2, 2, 2).points()), 32).unwrap();
    document.commit_step();
    let target = PointerTarget {
        floor_cell: ivec2(2, 2),
        floor_z: 32.0,
        ..make_target(&document, ivec2(1, 1))
    };
    (document, target)
}

#[test]
fn a_drag_off_a_hill_leaves_no_floating_tiles() {
    for tool in [Tool::Brush, Tool::Rectangle, Tool::Terrain] {
        let (mut document, start) = create_hill();
        let (mut tools, end) = (ToolState::new(&document), make_target(&document, ivec2(6, 6)));
        (tools.tool, tools.stamp, tools.terrain.terrain) = (tool, Stamp::from_gid(2), 3);
        tools.begin_stroke(&mut document, &start, false).unwrap();
        tools
            .continue_stroke(&mut document, &end)
            .and_then(|()| tools.end_stroke(&mut document, &end))
            .unwrap();
        assert_ne!(
            document.get_gid(find_layer_id(&document, "ground +32"), ivec2(3, 3)),
            1,
            "{tool:?}"
        );
        assert_eq!(count_cells(&document, "ground +32", 0), 60, "{tool:?}");
    }
}

#[test]
fn a_click_that_adds_no_tile_adds_no_layer() {
    for (tool, is_secondary_button) in
        [(Tool::Select, false), (Tool::Eraser, false), (Tool::Brush, true)]
    {
        let (mut document, target) = create_hill();
        let (mut tools, expected) = (ToolState::new(&document), document.tmx().clone());
        (tools.tool, tools.active_layer) = (tool, Some(find_layer_id(&document, "things")));
        tools
            .begin_stroke(&mut document, &target, is_secondary_button)
            .and_then(|()| tools.end_stroke(&mut document, &target))
            .unwrap();
        assert!(*document.tmx() == expected, "{tool:?}");
    }
}

#[test]
fn a_dragged_trigger_is_one_region() {
    let Project { mut document, .. } = TempProject::new().create_with_grass(GridPreset::Diamond);
    let mut tools = ToolState::new(&document);
    tools.tool = Tool::Trigger;
    perform_stroke(&mut tools, &mut document, &[ivec2(2, 4), ivec2(4, 4)], false).unwrap();
    let (scene, path) =
        (document.scene(), [2, 3, 4, 5].map(|x| document.grid().centre(ivec2(x, 4)).into()));
    assert_eq!(
        Triggers::at(DVec2::new(1.5, 4.5).into()).follow(scene, &WalkMap::new(scene), &path).len(),
        1
    );
    assert_eq!(
        Vec::from_iter(scene.map.objects().map(|object| &object.shape)),
        [&isoframe::Shape::Rectangle]
    );
}

#[test]
fn a_trigger_contains_exactly_its_cells_on_every_grid() {
    let mut rng = fastrand::Rng::with_seed(1);
    for &grid in GridPreset::value_variants() {
        let Project { mut document, .. } = TempProject::new().create(grid);
        for _ in 0..10 {
            let cells: Vec<_> =
                Rect::new(0, 0, 8, 8).points().filter(|_| rng.u8(..3) > 0).collect();
            document.add_trigger(&cells, 0.0, "event").unwrap();
            let object = document.scene().map.objects().next().unwrap();
            let actual = Rect::new(-1, -1, 10, 10)
                .points()
                .filter(|&cell| object.contains(document.grid().centre(cell)));
            assert_eq!(actual.collect::<Vec<_>>(), cells, "{grid:?}");
            document.undo().unwrap();
        }
    }
}

#[test]
fn shrinking_the_map_removes_cropped_props_and_keeps_the_start_inside() {
    let Project { mut document, .. } = TempProject::new().create_with_grass(GridPreset::Diamond);
    let tree = find_first_gid(&document, "trees");
    let [retained, _] =
        [4.0, 5.0].map(|corner| document.add_prop(None, tree, DVec2::splat(corner), 0.0).unwrap());
    document.set_start(ivec2(7, 1), 0.0).unwrap();
    document.resize_map(Rect::new(0, 0, 4, 4)).unwrap();
    let props = document.objects().filter(|entry| entry.object.tile.is_some());
    assert_eq!(Vec::from_iter(props.map(|entry| entry.id)), [retained]);
    assert_eq!(document.scene().map.start, Some(DVec2::new(3.5, 1.5)));
}

#[test]
fn the_default_tiles_cover_the_cells_of_every_grid() {
    for &grid in GridPreset::value_variants() {
        let Project { document, .. } = TempProject::new().create_with_grass(grid);
        let pixels = render_scene(document.scene());
        let mut central_pixels = Rect::new(290, 225, 60, 30)
            .points()
            .map(|pixel| pixels[(pixel.y * 640 + pixel.x) as usize]);
        assert!(central_pixels.all(|pixel| pixel & 0xFF_FFFF != 0), "{grid:?}");
    }
}
