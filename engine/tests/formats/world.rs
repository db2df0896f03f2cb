use isoframe::{DVec2, Rect, Scene, dvec2, ivec2};

use crate::{Files, get_tile_number, get_tile_number_at, make_layer, make_map, make_sheet};

fn make_world(maps: &[(&str, i32, i32)]) -> String {
    let entry = |(name, x, y): &_| format!(r#"{{"fileName":"{name}", "x":{x}, "y":{y}}}"#);
    format!(
        r#"{{"type":"world", "maps":[{}]}}"#,
        maps.iter().map(entry).collect::<Vec<_>>().join(",")
    )
}

/// Every tile's number and the pixel of its cell's centre in the whole image, sorted.
fn list_tile_positions(scene: &Scene, shift: DVec2) -> Vec<(u8, [i32; 2])> {
    let (grid, corner) = (scene.map.grid(), scene.pixel_bounds().min.as_dvec2());
    let mut positions = Vec::new();
    for layer in scene.map.layers() {
        let pixel = |cell| grid.project(grid.centre(cell)) + layer.offset - corner + shift;
        let tiles = layer.tiles();
        positions.extend(tiles.map(|(cell, t)| {
            (get_tile_number(scene, t.art), pixel(cell).round().as_ivec2().into())
        }));
    }
    positions.sort_unstable();
    positions
}

#[test]
fn maps_are_at_their_pixel_positions_on_every_grid() {
    let mut random = fastrand::Rng::with_seed(3);
    let grids = ["'isometric'", "'orthogonal'", "'staggered'", "'staggered' staggeraxis='x'"];
    for grid in grids.into_iter().chain(["'hexagonal' hexsidelength='16'"]).cycle().take(60) {
        let [a, b] = ["1,2,3,4", "5,6,7,8"]
            .map(|cells| make_map(&make_layer("a", cells)).replace("\"isometric\"", grid));
        let step = [1, 16, 32][random.usize(..3)];
        let (x, y) = (step * random.i32(0..9), step * random.i32(0..9));
        let mut expected = list_tile_positions(&Files::new().load_map(&*a).unwrap(), DVec2::ZERO);
        expected.extend(list_tile_positions(
            &Files::new().load_map(&*b).unwrap(),
            ivec2(x, y).as_dvec2(),
        ));
        let files = Files::new().with_file("a", a).with_file("b", b);
        let scene = files.load_map(make_world(&[("a", -7, 5), ("b", x - 7, y + 5)])).unwrap();
        assert_eq!(list_tile_positions(&scene, DVec2::ZERO), expected, "{grid} at {x},{y}");
    }
}

#[test]
fn layers_that_correspond_become_one() {
    let start = "<objectgroup name='events'><object name='start' x='16' y='16'/></objectgroup>";
    let a = make_map(&(make_layer("ground", "1,1,1,1") + &make_layer("trees", "2,0,0,0")));
    let b = [
        make_layer("floor", "3,3,3,3"),
        make_layer("rugs", "4,0,0,0"),
        make_layer("trees", "5,0,0,0"),
    ];
    let files = Files::new().with_file("a", a).with_file("b", make_map(&(b.concat() + start)));
    let scene = files.load_map(make_world(&[("a", -64, 0), ("b", 0, 32)])).unwrap();
    let names: Vec<_> = scene.map.layers().iter().map(|layer| &layer.name).collect();
    assert_eq!(names, ["ground", "rugs", "trees", "events"]);
    assert_eq!([0, 1, 2].map(|layer| get_tile_number_at(&scene, layer, ivec2(2, 0))), [3, 4, 5]);
    assert_eq!((scene.map.bounds, scene.map.start), (Rect::new(0, 0, 4, 2), Some(dvec2(2.5, 0.5))));
}

#[test]
fn patterns_position_maps_by_their_names() {
    let square = |cells| make_map(&make_layer("a", cells)).replace("isometric", "orthogonal");
    let files = Files::new()
        .with_file("m0_0.tmx", square("1,0,0,0"))
        .with_file("m-1_2.tmx", square("2,0,0,0"));
    let text = r#"{"patterns":[{"regexp":"m(-?\\d+)_(\\d+)\\.tmx", "multiplierX":128, "multiplierY":64, "offsetX":64}]}"#;
    let scene = files.load_map(text).unwrap();
    assert_eq!([ivec2(1, 0), ivec2(-1, 4)].map(|cell| get_tile_number_at(&scene, 0, cell)), [1, 2]);
}

#[test]
fn maps_of_another_grid_are_rejected() {
    let files = Files::new()
        .with_file("a", make_map(""))
        .with_file("b", make_map("").replace("isometric", "orthogonal"));
    let error = files.load_map(make_world(&[("a", 0, 0), ("b", 0, 0)])).err().unwrap();
    assert!(error.to_string().contains("b has another orientation or tile size"), "{error}");
}

#[test]
fn a_pattern_skips_files_that_are_not_maps() {
    let files = Files::new().with_file("m0_0.tmx", make_map(&make_layer("a", "1,0,0,0")));
    let files = files.with_file("m0_0.tmx.import", "[remap]").with_file("m0_0.rhai", "fn f() {}");
    let files =
        files.with_file("m1_0.png", make_sheet(1, 1, 1, 1)).with_file("m2_0.tsx", "<tileset/>");
    let scene = files.load_map(r#"{"patterns":[{"regexp":"m(\\d+)_(\\d+)"}]}"#).unwrap();
    assert_eq!((scene.map.layers().len(), scene.map.bounds.size()), (1, ivec2(2, 2)));
}
