use fastrand::Rng;
use isoframe::glam::BVec2;
use isoframe::{
    Animation, ArtId, Backdrop, Colour, Flip, Grid, GridKind, Layer, LayerKind, Level, Object,
    Rect, Scene, Shape, Stagger, Tile, Value, dvec2, ivec2,
};

use crate::{Files, render_view, round_trip_through_tmx};

fn generate_art(scene: &mut Scene, rng: &mut Rng) -> Vec<ArtId> {
    let mut art_ids = Vec::new();
    for _ in 0..4 {
        let (width, height) = (rng.u32(0..4) * 8, rng.u32(1..4) * 9);
        let offset = ivec2(rng.i32(0..2), rng.i32(-1..1)) * 3;
        let frames = [(); 2].map(|()| {
            let pixels: Vec<_> = (0..4 * width * height).map(|_| rng.u8(..)).collect();
            let art = scene.art.add(width, height, &pixels).unwrap();
            scene.art.update(art, |info| info.offset = offset).unwrap();
            (art, 100)
        });
        let animation = Animation { frames: frames.into(), once: rng.bool() };
        art_ids.extend([frames[0].0, scene.art.add_animation(animation).unwrap()]);
        let level = rng.choice([None, Some(Level::Corpse), Some(Level::Overhead)]).flatten();
        scene.art.update(frames[0].0, |info| info.traits.level = level).unwrap();
    }
    art_ids
}

fn generate_layer(art: &[ArtId], min_coordinate: i32, rng: &mut Rng) -> Layer {
    let mut layer = Layer::raised("layer", f64::from(rng.u8(..2)) * 8.0);
    layer.kind =
        rng.choice([LayerKind::Tiles, LayerKind::Objects, LayerKind::OrderedObjects]).unwrap();
    (layer.opacity, layer.tint) = (0.5 + rng.f64() / 2.0, Colour::rgb(255, rng.u8(..), 255));
    for _ in 0..12 {
        let flip = Flip::from_bits(rng.u32(..8) << 29);
        let tile = Tile { art: *rng.choice(art).unwrap(), flip };
        let cell = ivec2(rng.i32(min_coordinate..5), rng.i32(min_coordinate..5));
        let object = Object {
            align: dvec2(rng.u8(..3).into(), rng.u8(..3).into()) / 2.0,
            rotation: f64::from(rng.u8(..3)) * 45.0,
            size: rng.bool().then_some(dvec2(20.0, 12.0)),
            ..Object::new(tile, cell.as_dvec2() + 0.25)
        };
        match layer.kind {
            LayerKind::Tiles => _ = layer.set_tile(cell, Some(tile)),
            _ => _ = layer.add_object(object),
        }
    }
    layer
}

#[test]
fn random_scenes_render_the_same_after_export() {
    let hexagons = GridKind::Hexagonal { stagger: Stagger::EvenRows, side: 6 };
    let kinds =
        [GridKind::Diamond, GridKind::Square, GridKind::Staggered(Stagger::OddColumns), hexagons];
    for seed in 0..24 {
        let rng = &mut Rng::with_seed(seed);
        let mut scene = Scene::new(Grid::new(kinds[seed as usize % 4], 32, 16).unwrap());
        let (art, min_coordinate) = (generate_art(&mut scene, rng), -rng.i32(0..2));
        let mut backdrop = Layer::new("sky");
        backdrop.image = Some(Backdrop {
            art: art[0],
            corner: dvec2(5.0, 7.0),
            repeat: BVec2::new(true, false),
        });
        scene.map.add_layer(backdrop);
        (0..3).for_each(|_| _ = scene.map.add_layer(generate_layer(&art, min_coordinate, rng)));
        let (mut reloaded, view) = (round_trip_through_tmx(&scene), Rect::new(-120, -60, 320, 200));
        (scene.time, reloaded.time) = (250, 250);
        assert!(render_view(&reloaded, view) == render_view(&scene, view), "seed {seed}");
    }
}

#[test]
fn a_world_becomes_a_finite_map_that_renders_the_same() {
    for kind in [GridKind::Diamond, GridKind::Square, GridKind::Staggered(Stagger::OddRows)] {
        let rng = &mut Rng::with_seed(7);
        let mut scene = Scene::new(Grid::new(kind, 32, 16).unwrap());
        let art = generate_art(&mut scene, rng);
        (0..6).for_each(|_| _ = scene.map.add_layer(generate_layer(&art, -3, rng)));
        (scene.map.bounds, scene.map.frame) = (Rect::new(-3, -3, 8, 8), Some(Rect::default()));
        let (reloaded, grid) = (round_trip_through_tmx(&scene), scene.map.grid());
        assert_eq!(reloaded.map.bounds, Rect::new(0, 0, 9, 9));
        let project_cell = |cell| grid.project(grid.centre(ivec2(cell, cell))).as_ivec2();
        let view = Rect::new(-120, -60, 320, 200);
        assert!(
            render_view(&reloaded, view.shifted(project_cell(4) - project_cell(0)))
                == render_view(&scene, view)
        );
    }
}

#[test]
fn metadata_is_preserved() {
    let mut png = Scene::default();
    let art = png.art.add(8, 4, &[255; 128]).unwrap();
    png.map.add_layer(Layer::new(""));
    png.map.set_tile(0, ivec2(0, 0), Some(art.into())).unwrap();
    let png = png.to_tmx("").unwrap().pictures.into_values().next().unwrap();
    let files = Files::from([
        ("a.png".into(), png),
        ("a.tmx".into(), include_bytes!("undrawn.tmx").into()),
    ]);
    let scene = Scene::load_from(&files, "a.tmx").unwrap();
    let reloaded = round_trip_through_tmx(&scene);
    assert_eq!(
        (&reloaded.map.properties, &reloaded.map.class),
        (&scene.map.properties, &scene.map.class)
    );
    assert_eq!(reloaded.tilesets, scene.tilesets);
    assert_eq!(reloaded.tilesets[0].grid, Grid::diamond(4, 2).ok());
    assert_eq!(reloaded.map.objects().collect::<Vec<_>>(), scene.map.objects().collect::<Vec<_>>());
    assert_eq!(reloaded.map.objects().filter(|object| object.shape == Shape::Rectangle).count(), 2);
    assert_eq!(reloaded.map.objects().last().unwrap().text_style.len(), 2);
    assert_eq!(reloaded.map.layers()[0].shape_colour, Some(Colour::rgb(225, 0, 0)));
}

#[test]
fn text_is_escaped() {
    let mut scene = Scene::default();
    scene.map.add_layer(Layer::new("<a href=\"é\">&amp;'"));
    scene.map.properties.insert("note".into(), Value::Text(" a\r\n\tb\u{1}".into()));
    let reloaded = round_trip_through_tmx(&scene);
    assert_eq!(reloaded.map.layers()[0].name, scene.map.layers()[0].name);
    assert_eq!(reloaded.map.properties["note"].as_text(), Some(" a\r\n\tb\u{fffd}"));
}

#[test]
fn two_far_cells_cost_two_chunks() {
    let mut scene = Scene::default();
    let tile = scene.art.add(1, 1, &[255; 4]).unwrap().into();
    scene.map.add_layer(Layer::new("ground"));
    for cell in [ivec2(0, 0), ivec2(1_000_000, 3)] {
        scene.map.set_tile(0, cell, Some(tile)).unwrap();
    }
    assert!(scene.to_tmx("art").unwrap().map.len() < 1000);
    assert!(round_trip_through_tmx(&scene).map.tile(0, ivec2(1_000_000, 3)).is_some());
}

#[test]
fn an_unrepresentable_tile_or_object_is_named_in_the_error() {
    let mut scene = Scene::default();
    let art = scene.art.add(1, 1, &[255; 4]).unwrap();
    let stack = scene.art.add_stack(&[art, art]).unwrap();
    scene.map.add_layer(Layer::new("props"));
    let misaligned =
        Object { name: "sign".into(), align: dvec2(0.3, 1.0), ..Object::new(art, dvec2(1.0, 1.0)) };
    scene.map.add_object(0, misaligned).unwrap();
    let get_error = |scene: &Scene| scene.to_tmx("art").unwrap_err().to_string();
    assert!(get_error(&scene).starts_with("object 0 (\"sign\") of layer \"props\": "));
    scene.map.set_tile(0, ivec2(2, 3), Some(stack.into())).unwrap();
    assert!(get_error(&scene).starts_with("cell (2, 3) of layer \"props\": "));
}

#[test]
fn a_map_that_would_be_too_large_to_load_is_not_saved() {
    let (mut scene, mut layer) = (Scene::default(), Layer::new("far"));
    let art = scene.art.add(1, 1, &[255; 4]).unwrap();
    layer.set_tile(ivec2(-16, 268_435_455), Some(art.into()));
    scene.map.add_layer(layer);
    assert!(scene.to_tmx("art").unwrap_err().to_string().contains("more than 1e9 pixels"));
}

#[test]
fn a_vertical_offset_is_saved_with_the_horizontal_one_that_tiled_requires() {
    let mut scene = Scene::default();
    scene.map.add_layer(Layer::raised("deck", 16.0));
    let text = scene.to_tmx("art").unwrap().map;
    assert!(text.contains(r#"offsetx="0""#) && text.contains(r#"offsety="-16""#), "{text}");
}
