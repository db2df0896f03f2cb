//! Where what was loaded appears.

use isoframe::{Rect, Scene, Sprite, Thing, dvec2, ivec2};

use crate::{Files, make_layer, make_map, make_sheet, render_red_channel};

/// The smallest rectangle of world pixels around everything that is drawn.
fn find_drawn_bounds(scene: &Scene) -> Rect {
    let view = Rect::new(-200, -200, 400, 400);
    let shown = view.points().zip(render_red_channel(scene, view).1).filter(|&(_, red)| red != 0);
    shown.fold(Rect::default(), |all, (point, _)| all.union(Rect::at(point, ivec2(1, 1))))
}

fn load_with_image(height: u32, offset: &str, layers: &str) -> Scene {
    let set =
        format!("<tileset firstgid='9'>{offset}<tile><image source='own.png'/></tile></tileset>");
    Files::new()
        .with_file("own.png", make_sheet(64, height, 1, 1))
        .load_map(make_map(&(set + layers)))
        .unwrap()
}

#[test]
fn a_tall_tile_has_its_bottom_left_at_its_cells() {
    let cells = make_layer("a", "0,9,0,0");
    assert_eq!(find_drawn_bounds(&load_with_image(128, "", &cells)), Rect::new(0, -80, 64, 128));
    assert_eq!(
        find_drawn_bounds(&load_with_image(64, "<tileoffset x='3' y='5'/>", &cells)),
        Rect::new(3, -11, 64, 64)
    );
}

#[test]
fn an_object_has_its_bottom_centre_at_its_position() {
    let object =
        "<objectgroup><object gid='9' x='64' y='32' width='64' height='96'/></objectgroup>";
    assert_eq!(find_drawn_bounds(&load_with_image(96, "", object)), Rect::new(0, -48, 64, 96));
}

#[test]
fn a_cell_of_a_negative_chunk_is_drawn_and_picked() {
    let chunk =
        format!("<chunk x='0' y='-16' width='16' height='16'>5{}</chunk>", ",0".repeat(255));
    let scene = Files::new()
        .load_map(make_map(&make_layer("a", &chunk)).replace("<map", "<map infinite='1'"))
        .unwrap();
    let (renderer, reds) = render_red_channel(&scene, Rect::new(512, -240, 1, 1));
    assert_eq!(reds, [5]);
    assert_eq!(
        renderer.pick(&scene, ivec2(0, 0)),
        Some(Thing::Tile { layer: 0, cell: ivec2(0, -16) })
    );
}

#[test]
fn a_sprite_passes_over_flat_tiles_and_around_tall_ones() {
    let mut scene = load_with_image(
        96,
        "",
        &(make_layer("ground", "2,2,2,2") + &make_layer("trees", "0,0,0,9")),
    );
    let sprite_art = scene.art.add(200, 8, &[99, 0, 0, 255].repeat(1600)).unwrap();
    for (position, on_tree) in [(0.9, 1), (1.8, 99)] {
        scene.sprites = vec![Sprite::new(sprite_art, dvec2(position, position))];
        let reds = render_red_channel(&scene, Rect::new(0, (32.0 * position) as i32 - 2, 41, 1)).1;
        assert_eq!((reds[0], reds[40]), (on_tree, 99));
    }
}

#[test]
fn a_tree_overhangs_the_map_behind_it_in_a_world() {
    let tree = "<tileset firstgid='9'><tile><image source='tall.png'/></tile></tileset>";
    let near = make_map(
        &[tree, &make_layer("ground", "2,2,2,2"), &make_layer("trees", "9,0,0,0")].concat(),
    );
    let files = Files::new()
        .with_file("near", near)
        .with_file("far", make_map(&make_layer("ground", "3,3,3,3")));
    let world =
        r#"{"maps":[{"fileName":"near", "x":0, "y":32}, {"fileName":"far", "x":-64, "y":0}]}"#;
    assert_eq!(
        render_red_channel(&files.load_map(world).unwrap(), Rect::new(31, 24, 2, 1)).1,
        [3, 1]
    );
}
