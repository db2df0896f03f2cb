//! Parallax layers in a map that is otherwise cached.

use fastrand::Rng;
use isoframe::glam::BVec2;
use isoframe::{
    Animation, Backdrop, Camera, Colour, DVec2, IVec2, Layer, Level, Light, Rect, Renderer, Scene,
    dvec2, ivec2,
};

use crate::support::*;

/// Opaque ground with holes, and posts that stand by being tall. A sprite is among them.
fn add_ground_and_posts(scene: &mut Scene, rng: &mut Rng) {
    let grass = add_diamond(scene, GREEN);
    let post = add_rectangle(scene, 20, 70, Colour::rgba(90, 60, 0, 200));
    let ground = fill_layer(scene, Layer::new("ground"), Rect::new(-9, -9, 18, 18), grass);
    let mut posts = Layer::new("posts");
    let mut cell = || ivec2(rng.i32(-4..4), rng.i32(-4..4));
    for _ in 0..4 {
        scene.map.set_tile(ground, cell(), None).unwrap();
        posts.set_tile(cell(), Some(post.into()));
    }
    scene.map.add_layer(posts);
    scene.map.layers_mut()[ground].opacity = rng.choice([1.0, 1.0, 1.0, 0.6]).unwrap();
    add_sprite(scene, (0.5, 0.5), (20, 40), RED);
}

/// An image or some tiles, flat or not, opaque or not, and perhaps animated.
fn make_parallax_layer(scene: &mut Scene, rng: &mut Rng) -> Layer {
    let (size, alpha) = (ivec2(rng.i32(30..140), rng.i32(20..90)), rng.choice([255, 120]).unwrap());
    let stripes = |at: IVec2| Colour::rgba(at.x as u8, 3 * (at.y % 80) as u8, 200, alpha);
    let frames =
        vec![(add_image(scene, size, stripes), 100), (add_rectangle(scene, 40, 40, BLUE), 100)];
    let still = frames[0].0;
    let art = if rng.bool() {
        still
    } else {
        scene.art.add_animation(Animation { frames, once: false }).unwrap()
    };
    let mut layer = Layer::new("parallax");
    if rng.bool() {
        layer.image =
            Some(Backdrop { art, corner: DVec2::ZERO, repeat: BVec2::new(true, rng.bool()) });
    } else {
        (0..8).for_each(|_| {
            _ = layer.set_tile(ivec2(rng.i32(-4..4), rng.i32(-4..4)), Some(art.into()))
        });
    }
    layer.traits.level =
        rng.choice([None, None, Some(Level::Ground), Some(Level::Overhead)]).unwrap();
    layer.parallax = dvec2(rng.f64(), rng.choice([1.0, 0.5]).unwrap());
    layer
}

#[test]
fn parallax_layers_under_between_and_over_others_leave_no_trace() {
    for seed in get_seeds(40) {
        let (mut scene, rng) = (Scene::default(), &mut Rng::with_seed(seed));
        add_ground_and_posts(&mut scene, rng);
        for _ in 0..rng.u8(1..=3) {
            let layer = make_parallax_layer(&mut scene, rng);
            let index = rng.usize(..=scene.map.layers().len());
            scene.map.layers_mut().insert(if rng.bool() { 0 } else { index }, layer);
        }
        scene.ambient = rng.choice([Colour::WHITE, Colour::rgb(90, 120, 200)]).unwrap();
        let (mut renderer, mut view) = (Renderer::new(), Rect::new(-100, -50, 200, 100));
        for step in 0..10 {
            view = view.shifted(ivec2(rng.i32(-9..=9), rng.i32(-9..=9)) * rng.i32(0..3));
            let position = dvec2(f64::from(step) / 4.0, 0.0);
            scene.lights = vec![Light { position, radius: 150.0, colour: RED }];
            scene.time = if rng.u8(..4) == 0 { rng.u64(..400) } else { scene.time };
            let frame = Frame::draw_with(&mut renderer, &scene, &Camera::default(), view);
            let uncached = Frame::render(&scene, view);
            frame.assert_same(
                &uncached,
                &format!("an uncached frame, in step {step} of seed {seed}"),
            );
        }
    }
}

#[test]
fn a_pick_finds_a_hidden_sky_at_its_parallax_offset() {
    let (mut scene, mut sky, mut renderer) = (Scene::default(), Layer::new("sky"), Renderer::new());
    let (moon, grass) = (add_rectangle(&mut scene, 4, 4, BLUE), add_diamond(&mut scene, GREEN));
    sky.image = Some(Backdrop { art: moon, corner: DVec2::ZERO, repeat: BVec2::FALSE });
    sky.parallax = DVec2::ZERO;
    scene.map.add_layer(sky);
    fill_layer(&mut scene, Layer::new("ground"), Rect::new(-9, -9, 18, 18), grass);
    for left in [-50, -40, -20] {
        Frame::draw_with(&mut renderer, &scene, &Camera::default(), Rect::new(left, -50, 100, 100));
        let found = [49, 50, 53, 54].map(|x| renderer.pick_all(&scene, ivec2(x, 50)).len());
        assert_eq!(found, [1, 2, 2, 1]);
    }
}

#[test]
fn a_parallax_tile_whose_art_is_freed_out_of_view_leaves_no_trace() {
    let (mut scene, mut renderer) = (Scene::default(), Renderer::new());
    let art = add_diamond(&mut scene, BLUE);
    let layer = add_tile(&mut scene, 5, 0, art);
    scene.map.layers_mut()[layer].parallax = dvec2(-2.0, 1.0);
    scene.map.parallax_origin = dvec2(100.0, 0.0);
    let mut draw = |scene: &Scene, left| {
        Frame::draw_with(&mut renderer, scene, &Camera::default(), Rect::new(left, 50, 100, 100))
    };
    assert!(!draw(&scene, 50).find_pixels(BLUE).is_empty());
    // The raster tile that had the tile leaves the view, but not the cache.
    draw(&scene, 10);
    scene.map.set_tile(layer, ivec2(5, 0), None).unwrap();
    draw(&scene, 10);
    scene.art.free(art).unwrap();
    draw(&scene, 50)
        .assert_same(&Frame::render(&scene, Rect::new(50, 50, 100, 100)), "an uncached frame");
}

#[test]
fn a_scrolling_sky_leaves_the_cached_ground_valid() {
    let (mut scene, mut sky, mut renderer) = (Scene::default(), Layer::new("sky"), Renderer::new());
    let art = add_image(&mut scene, ivec2(40, 30), |point| {
        Colour::rgb(point.x as u8, point.y as u8, 200)
    });
    (sky.image, sky.parallax) =
        (Some(Backdrop { art, corner: DVec2::ZERO, repeat: BVec2::TRUE }), DVec2::splat(0.3));
    scene.map.add_layer(sky);
    add_ground_and_posts(&mut scene, &mut Rng::with_seed(1));
    let rasterized_counts = [-60, -50, -40].map(|left| {
        let view = Rect::new(left, -50, 100, 100);
        Frame::draw_with(&mut renderer, &scene, &Camera::default(), view)
            .assert_same(&Frame::render(&scene, view), "the reference");
        let overlays = renderer.debug_overlays(&scene, &Camera::default());
        overlays.iter().filter(|overlay| matches!(overlay, isoframe::Overlay::Rect { .. })).count()
    });
    assert_eq!(rasterized_counts, [1, 0, 0]);
}

/// The number of visible layers and the last backdrop layer stay the same.
#[test]
fn showing_a_backdrop_layer_while_hiding_a_ground_layer_removes_that_ground() {
    let (mut scene, mut renderer) = (Scene::default(), Renderer::new());
    let (sky, grass) = (add_rectangle(&mut scene, 8, 8, BLUE), add_diamond(&mut scene, GREEN));
    for _ in 0..2 {
        let mut layer = Layer::new("sky");
        layer.image = Some(Backdrop { art: sky, corner: DVec2::ZERO, repeat: BVec2::TRUE });
        layer.parallax = DVec2::splat(0.5);
        scene.map.add_layer(layer);
    }
    let ground = add_tile(&mut scene, 0, 0, grass);
    let view = Rect::new(-40, -10, 80, 50);
    for (hidden_layer, expected) in [(0, GREEN), (ground, BLUE), (0, GREEN)] {
        let camera = Camera { hidden_layers: vec![hidden_layer], ..Camera::default() };
        let frame = Frame::draw_with(&mut renderer, &scene, &camera, view);
        frame.assert_same(&Frame::render_with(&scene, &camera, view), "the reference");
        assert_eq!(frame.get_xy(0, 16), expected);
    }
}
