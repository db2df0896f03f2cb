//! Small scenes that would take unbounded time or memory without a path of their own.

use fastrand::Rng;
use isoframe::{
    Camera, Colour, DVec2, Grid, IVec2, Layer, Level, Light, Object, Rect, Renderer, Scene,
    SeeThrough, Simd, Sprite, Thing, Traits, dvec2, ivec2, vec3,
};

use crate::support::{
    BLUE, Frame, RED, add_diamond, add_image, add_rectangle, add_sprite, add_tile, fill_layer,
    frame_view, get_seeds,
};

#[test]
fn a_heap_of_intersecting_translucent_boxes_equals_the_reference() {
    for seed in get_seeds(6) {
        let (mut scene, mut layer, rng) =
            (Scene::default(), Layer::new("heap"), &mut Rng::with_seed(seed));
        let floor = add_diamond(&mut scene, Colour::rgba(0, 200, 0, 200));
        fill_layer(&mut scene, Layer::raised("floor", 10.0), Rect::new(0, 0, 2, 2), floor);
        // Equal colours never converge, so the last heap is sorted in full after several attempts.
        let (alpha, max_channel) = [(30, 255), (130, 255), (130, 0)][seed as usize / 2 % 3];
        for index in 0..140 {
            let colour = Colour::rgba(
                255 - rng.u8(..=max_channel),
                rng.u8(..=max_channel),
                rng.u8(..=max_channel) / 2 + 99,
                if index % 50 == 0 { 255 } else { alpha },
            );
            let art = add_image(&mut scene, ivec2(40, 30), |point| {
                if (point.x + 2 * point.y) % 23 < 19 { colour } else { Colour::CLEAR }
            });
            let (position, z) = (dvec2(rng.f64(), rng.f64()) * 1.5, rng.f64() * 20.0);
            if index % 2 == 0 {
                scene.sprites.push(Sprite {
                    z,
                    size: Some(vec3(0.7, 0.7, 9.0)),
                    id: index,
                    ..Sprite::new(art, position)
                });
            } else {
                let traits = Traits { size_z: Some(9.0), z: Some(z), ..Traits::default() };
                layer.add_object(Object { traits, ..Object::new(art, position) });
            }
        }
        scene.map.add_layer(layer);
        let mut camera = Camera::default();
        if seed % 3 == 1 {
            scene.ambient = Colour::rgb(90, 90, 120);
            scene.lights.push(Light { position: DVec2::ONE, radius: 70.0, colour: RED });
            camera.see_through =
                vec![(2, SeeThrough::Fade(20.0)), (4, SeeThrough::Silhouette(BLUE))];
        }
        let expected = Frame::render_with(&scene, &camera, Rect::new(-37, -22, 80, 50));
        for simd in Simd::available() {
            let mut renderer = Renderer::with_simd(simd);
            for _ in 0..2 {
                Frame::draw_with(&mut renderer, &scene, &camera, expected.view)
                    .assert_same(&expected, "the reference");
            }
        }
    }
}

#[test]
fn a_huge_tile_offset_costs_only_the_tiles_of_its_layer() {
    let mut scene = Scene::new(Grid::square(32, 32).unwrap());
    let [near, far] = [RED, BLUE].map(|colour| add_rectangle(&mut scene, 32, 32, colour));
    scene.art.update(far, |info| info.offset = IVec2::splat(32 - 320_000_000)).unwrap();
    let layer = add_tile(&mut scene, 0, 0, near);
    scene.map.set_tile(layer, IVec2::splat(10_000_000), Some(far.into())).unwrap();
    let frame = Frame::render(&scene, Rect::new(0, 0, 64, 64));
    assert_eq!((frame.get_xy(5, 5), frame.get_xy(40, 40)), (RED, BLUE));
}

/// Adds 440 objects. Each size is a variant of its own, and together they exceed the cache's budget
/// for the map.
fn add_stretched_objects(scene: &mut Scene) -> usize {
    let mut layer = Layer::new("objects");
    let art = add_image(scene, ivec2(4, 4), |point| {
        Colour::rgba(60 * point.x as u8, 60 * point.y as u8, 9, 3)
    });
    for index in 0..440 {
        let size = dvec2(256.0 + f64::from(index), 256.0);
        layer.add_object(Object {
            size: Some(size),
            align: DVec2::ZERO,
            ..Object::new(art, DVec2::ZERO)
        });
    }
    scene.map.add_layer(layer)
}

#[test]
fn a_sprite_can_share_its_variant_with_a_tile_beyond_the_cache() {
    let mut scene = Scene::new(Grid::square(1, 1).unwrap());
    add_stretched_objects(&mut scene);
    let sprite = add_sprite(&mut scene, (11.0, 12.0), (6, 6), RED);
    sprite.level = Some(Level::Overhead);
    let art = sprite.art;
    add_tile(&mut scene, 4, 10, art);
    let camera = Camera { zoom: 2.0, ..Camera::default() };
    let frame = Frame::draw_with(&mut Renderer::new(), &scene, &camera, Rect::new(16, 16, 12, 4));
    assert_eq!((frame.get_xy(17, 18), frame.get_xy(26, 18)), (RED, RED));
}

#[test]
fn objects_stretched_beyond_the_cache_are_drawn_and_picked() {
    let mut scene = Scene::new(Grid::square(1, 1).unwrap());
    let layer = add_stretched_objects(&mut scene);
    add_sprite(&mut scene, (126.0, 66.0), (6, 6), RED);
    let mut renderer = Renderer::new();
    let mut frame = Frame::new_uninitialized(Rect::new(120, 60, 140, 6));
    let camera = frame_view(&scene, &Camera::default(), frame.view);
    for age in [0, 1] {
        scene.sprites[0].position.x += 1.0;
        renderer.draw(&scene, &camera, frame.surface().with_age(age));
    }
    let mut expected = Frame::new_uninitialized(Rect::new(126, 62, 4, 3));
    isoframe::reference::draw(
        &scene,
        &frame_view(&scene, &camera, expected.view),
        expected.surface(),
    );
    expected.assert_same(&frame, "the renderer's frame");
    assert_eq!(renderer.pick_all(&scene, ivec2(100, 3)).len(), 440);
    assert_eq!(renderer.pick_all(&scene, ivec2(100, 3))[0], Thing::Object { layer, index: 439 });
}

#[test]
fn evicting_variants_does_not_change_the_picture() {
    let (mut scene, mut renderer) = (Scene::default(), Renderer::new());
    let art = add_rectangle(&mut scene, 32, 32, Colour::rgb(255, 0, 255));
    add_tile(&mut scene, 0, -1, art);
    let (camera, view) = (Camera { zoom: 8.0, ..Camera::default() }, Rect::new(-4, -4, 12, 8));
    // Each colour is a variant of 256 KiB, so these fill the cache twice.
    for step in (0..1100).chain(0..10) {
        let team = Colour::rgb((step / 256) as u8, step as u8, 7);
        scene.sprites = vec![Sprite::new(art, dvec2(-0.25, 0.25))];
        scene.sprites[0].look.team = Some(team);
        let frame = Frame::draw_with(&mut renderer, &scene, &camera, view);
        assert_eq!(
            (frame.get_xy(-2, -2), frame.get_xy(2, -2)),
            (team, Colour::rgb(255, 0, 255)),
            "step {step}"
        );
    }
}
