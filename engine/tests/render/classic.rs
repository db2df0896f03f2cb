//! Whole games in the classic designs. Packed cells and the board are tested beside their loaders.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::PathBuf;

use image::{ImageFormat, Rgba, RgbaImage};
use isoframe::{
    Animation, Camera, Character, Clip, Colour, DVec2, Facing, Follow, Grid, Layer, Level, Mark,
    Object, Properties, Rect, Renderer, Scene, Sheet, Traits, Triggers, Value, WalkMap, Walker,
    dvec2, ivec2,
};

use crate::support::{
    BLUE, Frame, GREEN, MAGENTA, RED, add_diamond, add_rectangle, add_sprite, add_tile, fill_layer,
};

const GREY: Colour = Colour::rgb(128, 128, 128);

type Files = BTreeMap<PathBuf, Vec<u8>>;

fn encode_image(
    format: ImageFormat,
    width: u32,
    height: u32,
    at: impl Fn(u32, u32) -> Colour,
) -> Vec<u8> {
    let pixel = |Colour { r, g, b, a }| Rgba([r, g, b, a]);
    let mut bytes = Cursor::new(Vec::new());
    let picture = RgbaImage::from_fn(width, height, |x, y| pixel(at(x, y)));
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn make_trigger(script: &str) -> Properties {
    [("on_enter".into(), Value::Text(script.into()))].into()
}

/// Walks with `keys` held for `seconds`, and returns the names of the triggers that fired.
fn run_walker(scene: &Scene, hero: &mut Walker, keys: DVec2, seconds: f64) -> Vec<String> {
    let (ground, mut triggers) = (WalkMap::new(scene), Triggers::arriving(hero.place));
    hero.update(&ground, keys, seconds);
    triggers.follow(scene, &ground, hero.trail()).into_iter().map(|trigger| trigger.name).collect()
}

/// Green and blue water, with two images in cell (2, 2), a trap, and a blocked cell beyond it.
fn make_diamond_map() -> Scene {
    let mut scene = Scene::new(Grid::diamond(32, 16).unwrap());
    let frames = [GREEN, BLUE].map(|colour| (add_diamond(&mut scene, colour), 100)).into();
    let water = scene.art.add_animation(Animation { frames, once: false }).unwrap();
    fill_layer(&mut scene, Layer::new("ground"), Rect::new(0, 0, 8, 8), water);
    for (width, height, colour) in [(32, 48, GREY), (8, 32, RED)] {
        let art = add_rectangle(&mut scene, width, height, colour);
        add_tile(&mut scene, 2, 2, art);
    }
    let (spikes, traps) = (add_diamond(&mut scene, GREY), Layer::new("traps"));
    scene.art.update(spikes, |info| info.properties = make_trigger("trap")).unwrap();
    fill_layer(&mut scene, traps, Rect::new(3, 6, 1, 1), spikes);
    scene.map.set_blocked(ivec2(5, 6), Some(true));
    (scene.map.start, scene.map.properties) = (Some(dvec2(0.5, 6.5)), make_trigger("arrive"));
    scene
}

#[test]
fn the_diamond_map_has_scenery_in_cells_and_between_them_and_a_tile_cursor() {
    let (mut scene, view) = (make_diamond_map(), Rect::new(-128, -16, 256, 160));
    let post = add_rectangle(&mut scene, 4, 24, MAGENTA);
    scene.map.add_object(2, Object::new(post, dvec2(3.25, 2.75))).unwrap();
    let frame = Frame::render(&scene, view);
    assert_eq!([-12, 0, 8].map(|x| frame.get_xy(x, 40)), [RED, GREY, MAGENTA]);

    // Just above the map's top corner is not cell (0, 0).
    let under = |y| scene.cell_under(&Camera::default(), ivec2(2, 2), ivec2(1, 1 + y)).0;
    assert_eq!([under(-2), under(2), under(120)], [ivec2(-1, -1), ivec2(0, 0), ivec2(7, 7)]);
    scene.marks.push(Mark { cell: under(120), z: 0.0, colour: Colour::WHITE });
    assert_eq!(Frame::render(&scene, view).find_pixels(Colour::WHITE).len(), 32 * 16 / 2);
}

#[test]
fn the_diamond_maps_background_follows_one_axis_edits_and_animation() {
    let (mut scene, mut renderer) = (make_diamond_map(), Renderer::new());
    let mut draw_view = |scene: &Scene, x, y| {
        let view = Rect::new(x, y, 160, 120);
        let frame = Frame::draw_with(&mut renderer, scene, &Camera::default(), view);
        frame.assert_same(&Frame::render(scene, view), "an uncached frame");
        frame.get_xy(0, 88)
    };
    for (x, y) in [(-128, -16), (-40, -16), (-40, 40)] {
        assert_eq!(draw_view(&scene, x, y), GREEN);
    }
    scene.time = 100;
    assert_eq!(draw_view(&scene, -40, 40), BLUE);
    scene.map.set_tile(0, ivec2(5, 5), None).unwrap();
    assert_eq!(draw_view(&scene, -40, 40), Colour::BLACK);
}

#[test]
fn the_diamond_map_runs_its_scripts_and_stops_the_hero() {
    let scene = make_diamond_map();
    let mut hero = Walker::new(WalkMap::new(&scene).start(&scene).unwrap());
    assert_eq!(run_walker(&scene, &mut hero, dvec2(1.0, 1.0), 3.0), ["arrive", "trap"]);
    assert_eq!(scene.map.grid().cell_at(hero.place.position), ivec2(4, 6));
}

/// A mountain over cells (10, 9) to (12, 10), and a door that stands in cell (7, 12).
fn make_scrolling_scene() -> Scene {
    let mut scene = Scene::new(Grid::square(32, 32).unwrap());
    let [grass, rock, door] = [(32, 32, GREEN), (96, 96, GREY), (32, 64, BLUE)]
        .map(|(width, height, colour)| add_rectangle(&mut scene, width, height, colour));
    fill_layer(&mut scene, Layer::new("ground"), Rect::new(0, 0, 40, 40), grass);
    scene.art.update(door, |info| info.properties = make_trigger("door")).unwrap();
    let things = add_tile(&mut scene, 7, 12, door);
    let traits = Traits { size_x: Some(3.0), size_y: Some(2.0), ..Traits::default() };
    let mountain = Object { traits, align: DVec2::ONE, ..Object::new(rock, dvec2(13.0, 11.0)) };
    scene.map.add_object(things, mountain).unwrap();
    scene
}

#[test]
fn in_the_scrolling_scene_a_keyed_hero_steps_in_the_middle_of_the_screen() {
    let pose = |column: u32, row: u32| Colour::rgb(200, 50 * column as u8, 50 * row as u8);
    let sheet = encode_image(ImageFormat::Gif, 3 * 32, 4 * 32, |x, y| {
        if (8..24).contains(&(x % 32)) { pose(x / 32, y / 32) } else { MAGENTA }
    });
    let layout = Character {
        sheet: Sheet { key: Some(MAGENTA), ..Sheet::new(32, 32) },
        facings: vec![Facing::South, Facing::East, Facing::North, Facing::West],
        clips: vec![Clip::new("stand", 0..1, 100), Clip::new("step", 1..3, 100)],
        ..Character::default()
    };
    let (mut scene, files) = (make_scrolling_scene(), Files::from([("hero.gif".into(), sheet)]));
    let art = scene.art.load_character(&files, "hero.gif", &layout).unwrap();
    let (ground, mut hero) = (WalkMap::new(&scene), Walker::new(dvec2(20.5, 20.5).into()));
    let (mut follow, mut camera) = (Follow::new(&ground), Camera::default());
    let mut renderer = Renderer::new();
    let mut screen = Frame::new_uninitialized(Rect::new(0, 0, 640, 480));
    follow.lag = 0.0;
    for (keys, row) in [DVec2::Y, DVec2::X, DVec2::NEG_Y, DVec2::NEG_X].into_iter().zip(0..) {
        for (keys, time, column) in [(keys, 0, 1), (keys, 100, 2), (DVec2::ZERO, 200, 0)] {
            hero.update(&ground, keys, 0.1);
            follow.update(&mut camera, ivec2(640, 480), hero.place, 0.1);
            let clip = if hero.is_walking() { "step" } else { "stand" };
            (scene.time, scene.sprites) = (time, vec![hero.sprite(art[clip])]);
            renderer.draw(&scene, &camera, screen.surface());
            let expected = pose(column, row);
            let actual = [311, 312, 327, 328].map(|x| screen.get_xy(x, 239));
            assert_eq!(actual, [GREEN, expected, expected, GREEN]);
        }
    }
}

#[test]
fn in_the_scrolling_scene_a_mountain_refuses_steps_and_a_door_does_not() {
    let mut scene = make_scrolling_scene();
    for column in 9..=13 {
        let mut hero = Walker::new(dvec2(f64::from(column) + 0.5, 5.5).into());
        run_walker(&scene, &mut hero, DVec2::Y, 2.0);
        let row = if (10..=12).contains(&column) { 8 } else { 13 };
        assert_eq!(scene.map.grid().cell_at(hero.place.position), ivec2(column, row));
    }
    let mut hero = Walker::new(dvec2(7.5, 14.5).into());
    assert_eq!(run_walker(&scene, &mut hero, DVec2::NEG_Y, 0.5), ["door"]);

    add_sprite(&mut scene, (10.5, 8.75), (16, 32), RED);
    add_sprite(&mut scene, (12.5, 11.25), (16, 32), RED);
    let frame = Frame::render(&scene, Rect::new(320, 240, 96, 120));
    let [head, body, in_front] =
        [(336, 250), (336, 270), (400, 340)].map(|(x, y)| frame.get_xy(x, y));
    assert_eq!([head, body, in_front], [RED, GREY, RED]);
}

#[test]
fn three_layers_of_numbered_pictures_are_under_beside_and_over_the_hero() {
    let images = [(100, 32, GREEN), (101, 64, GREY), (102, 8, BLUE)];
    let files = Files::from(images.map(|(number, height, colour)| {
        (
            format!("art/{number}.png").into(),
            encode_image(ImageFormat::Png, 32, height, |_, _| colour),
        )
    }));
    let mut scene = Scene::new(Grid::square(32, 32).unwrap());
    let art = scene.art.load_folder(&files, "art", None).unwrap();
    fill_layer(&mut scene, Layer::new("earth"), Rect::new(0, 0, 3, 4), art[&100]);
    fill_layer(&mut scene, Layer::new("trees"), Rect::new(1, 3, 1, 1), art[&101]);
    let mut eaves = Layer::new("eaves");
    eaves.traits.level = Some(Level::Overhead);
    fill_layer(&mut scene, eaves, Rect::new(1, 0, 1, 1), art[&102]);

    let mut hero = Walker::new(dvec2(1.5, 0.5).into());
    run_walker(&scene, &mut hero, DVec2::Y, 2.0);
    assert_eq!(scene.map.grid().cell_at(hero.place.position), ivec2(1, 2));
    add_sprite(&mut scene, hero.place.position.into(), (16, 64), RED);
    let frame = Frame::render(&scene, Rect::new(0, 0, 96, 128));
    assert_eq!([10, 28, 48, 80].map(|y| frame.get_xy(48, y)), [GREEN, BLUE, RED, GREY]);
}

#[test]
fn a_hero_walks_from_one_stitched_map_to_the_next() {
    let map = |number| {
        format!(
            "<map orientation='orthogonal' width='2' height='1' tilewidth='32' tileheight='32'>
            <tileset firstgid='1'><tile id='0'><image source='{number}.png'/></tile></tileset>
            <layer name='earth'><data encoding='csv'>1,1</data></layer></map>"
        )
    };
    let world = r#"{"type": "world", "maps": [
        {"fileName": "west.tmx", "x": 0, "y": 0}, {"fileName": "east.tmx", "x": 64, "y": 0}]}"#;
    let files = Files::from([
        ("100.png".into(), encode_image(ImageFormat::Png, 32, 32, |_, _| GREEN)),
        ("101.png".into(), encode_image(ImageFormat::Png, 32, 32, |_, _| BLUE)),
        ("west.tmx".into(), map(100).into()),
        ("east.tmx".into(), map(101).into()),
        ("land.world".into(), world.into()),
    ]);
    let scene = Scene::load_from(&files, "land.world").unwrap();
    let frame = Frame::render(&scene, scene.pixel_bounds());
    assert_eq!([0, 63, 64, 127].map(|x| frame.get_xy(x, 16)), [GREEN, GREEN, BLUE, BLUE]);
    let mut hero = Walker::new(dvec2(0.5, 0.5).into());
    run_walker(&scene, &mut hero, DVec2::X, 2.0);
    assert_eq!(scene.map.grid().cell_at(hero.place.position), ivec2(3, 0));
}
