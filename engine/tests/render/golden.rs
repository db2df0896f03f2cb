//! Golden images. The reference renderer shares positioning, lighting and image filtering with the
//! fast one, so only a stored picture catches a change there.
//!
//! `ISOFRAME_UPDATE_GOLDEN=1` rewrites the images. Look at them before committing.

use std::path::Path;

use isoframe::{
    Camera, Colour, Flip, Fog, IVec2, Layer, Light, Look, Mark, Object, Overlay, Rect, Scene,
    SeeThrough, Sprite, Tile, dvec2, ivec2,
};

use crate::boxes::make_cuboid;
use crate::support::{Frame, MAGENTA, add_diamond, add_image, fill_layer};

fn assert_matches_golden(name: &str, scene: &Scene, camera: &Camera) {
    let frame = Frame::render_with(scene, camera, Rect::new(-160, -40, 320, 200));
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/render/golden/{name}.png"));
    if std::env::var_os("ISOFRAME_UPDATE_GOLDEN").is_some() {
        image::save_buffer(&path, &frame.bytes, 320, 200, image::ColorType::Rgba8).unwrap();
    }
    frame.assert_same(
        &Frame { view: frame.view, bytes: image::open(&path).unwrap().into_rgba8().into_raw() },
        name,
    );
}

/// A chequered floor, a raised deck, a wall, and a letter F in every transform and look.
fn make_scene() -> Scene {
    let (mut scene, mut letters) = (Scene::default(), Layer::new("letters"));
    let tiles = [Colour::rgb(90, 150, 80), Colour::rgb(120, 175, 100), Colour::rgb(170, 120, 70)]
        .map(|colour| add_diamond(&mut scene, colour));
    let ground = fill_layer(&mut scene, Layer::new("ground"), Rect::new(-4, -4, 12, 12), tiles[0]);
    for cell in Rect::new(-4, -4, 12, 12).points().filter(|cell| cell.element_sum() % 2 == 0) {
        scene.map.set_tile(ground, cell, Some(tiles[1].into())).unwrap();
    }
    fill_layer(&mut scene, Layer::raised("deck", 14.0), Rect::new(1, 4, 2, 1), tiles[2]);
    make_cuboid(4.0..4.3, 1.0..3.0, 0.0..30.0, Colour::rgb(110, 110, 130))
        .add_as_object(&mut scene);
    let letter = add_image(&mut scene, ivec2(12, 18), |IVec2 { x, y }| match (x, y) {
        (..4, _) => Colour::rgb(240, 230, 210),
        (_, ..4) => MAGENTA,
        (..9, 7..11) => Colour::rgba(20, 40, 200, 150),
        _ => Colour::CLEAR,
    });
    for index in 0..8 {
        letters.set_tile(
            ivec2(index / 2 - 2, 1 - index / 2 + index % 2 - 1),
            Some(Tile { art: letter, flip: Flip::from_bits((index as u32) << 29) }),
        );
    }
    letters.add_object(Object {
        size: Some(dvec2(20.0, 40.0)),
        rotation: 30.0,
        ..Object::new(letter, dvec2(0.5, 3.5))
    });
    scene.map.add_layer(letters);
    let (plain, orange) = (Look::default(), Colour::rgb(255, 140, 0));
    let looks = [
        Look { mirrored: true, team: Some(orange), ..plain },
        Look { upside_down: true, outline: Some(Colour::BLACK), ..plain },
        Look { opacity: 120, tint: orange, ..plain },
        Look { additive: true, glows: true, ..plain },
    ];
    scene.sprites.extend(looks.into_iter().zip(1..).map(|(look, id)| Sprite {
        look,
        id,
        ..Sprite::new(letter, dvec2(1.0 + 0.7 * id as f64, 2.2))
    }));
    scene.marks.push(Mark { cell: ivec2(3, 4), z: 0.0, colour: Colour::rgba(0, 80, 255, 110) });
    scene
}

#[test]
fn transforms_and_looks_match_their_golden_image() {
    let text =
        Overlay::Text { text: "Golden".into(), at: ivec2(4, 178), scale: 2, colour: Colour::WHITE };
    let camera = Camera {
        see_through: vec![(4, SeeThrough::Fade(24.0))],
        overlays: vec![text],
        ..Camera::default()
    };
    assert_matches_golden("transforms", &make_scene(), &camera);
}

#[test]
fn light_and_fog_match_their_golden_image() {
    let mut scene = make_scene();
    scene.ambient = Colour::rgb(70, 80, 130);
    scene.lights.push(Light {
        position: dvec2(2.0, 3.5),
        radius: 130.0,
        colour: Colour::rgb(255, 190, 110),
    });
    Rect::new(1, -2, 3, 2).points().for_each(|cell| scene.fog.set(cell, Fog::HIDDEN));
    Rect::new(5, 2, 2, 3).points().for_each(|cell| scene.fog.set(cell, Fog::EXPLORED));
    assert_matches_golden("light", &scene, &Camera::default());
}

#[test]
fn zooms_match_their_golden_images() {
    for zoom in [0.4, 1.5] {
        assert_matches_golden(
            &format!("zoom-{zoom}"),
            &make_scene(),
            &Camera { zoom, ..Camera::default() },
        );
    }
}
