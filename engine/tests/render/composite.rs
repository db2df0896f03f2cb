//! A few sprites among static items, which are redrawn over the cached composite only where a
//! sprite is behind them.

use fastrand::Rng;
use isoframe::{
    ArtId, Camera, Colour, DVec2, Layer, Object, Rect, Renderer, Scene, Simd, Sprite, Traits,
    dvec2, ivec2, vec3,
};

use crate::support::*;

/// Mostly opaque, with a translucent stripe and a transparent one.
fn add_panel(scene: &mut Scene, rng: &mut Rng, max_size: i32) -> ArtId {
    let size = ivec2(rng.i32(4..max_size), rng.i32(4..max_size));
    let (red, green, stripes) = (rng.u8(..), rng.u8(..), [(); 2].map(|()| rng.i32(0..9)));
    add_image(scene, size, |at| {
        let stripe = stripes.iter().position(|&stripe| stripe == at.y / 10 + at.x / 30);
        Colour::rgba(red, green, at.x as u8, stripe.map_or(255, |which| [120, 0][which]))
    })
}

fn generate_position(rng: &mut Rng) -> DVec2 {
    (dvec2(rng.f64(), rng.f64()) * 5.0).floor() / 2.0
}

/// The boxes are unrelated to the images, so there are many cycles.
fn add_random_layer(scene: &mut Scene, rng: &mut Rng, has_boxes: bool) {
    let mut layer = Layer::new("objects");
    layer.opacity = rng.choice([1.0, 1.0, 1.0, 0.8]).unwrap();
    for _ in 0..rng.u8(1..6) {
        let mut object = Object::new(add_panel(scene, rng, 110), generate_position(rng));
        if has_boxes && rng.bool() {
            let [size_x, size_y] = [(); 2].map(|()| rng.choice([0.5, 4.0]));
            let z = rng.choice([0.0, 20.0]);
            object.traits = Traits { size_x, size_y, size_z: Some(20.0), z, ..Traits::default() };
        }
        layer.add_object(object);
    }
    // Tiles with no traits take the depth of what Tiled draws them over.
    layer.set_tile(generate_position(rng).as_ivec2(), Some(add_panel(scene, rng, 110).into()));
    scene.map.add_layer(layer);
}

#[test]
fn sprites_among_cached_static_items_equal_an_uncached_frame() {
    for seed in get_seeds(90) {
        let (mut scene, rng) = (Scene::default(), &mut Rng::with_seed(seed));
        (0..3).for_each(|_| add_random_layer(&mut scene, rng, seed % 3 != 0));
        let sprite_art = [(); 4].map(|()| add_panel(&mut scene, rng, 40));
        let background = Some(Colour::rgba(9, 9, 99, rng.choice([255, 100]).unwrap()));
        let view = Rect::new(-70, -40, 140, 110);
        let camera = frame_view(&scene, &Camera { background, ..Camera::default() }, view);
        let simd = rng.choice(Simd::available()).unwrap();
        let (mut renderer, mut frame) = (Renderer::with_simd(simd), Frame::new_uninitialized(view));
        for step in 0..40 {
            let sprite = |art| Sprite {
                z: rng.choice([0.0, 0.0, 20.0, 40.0]).unwrap(),
                size: (seed % 3 == 2 && rng.bool()).then_some(vec3(3.0, 0.5, 20.0)),
                ..Sprite::new(art, generate_position(rng))
            };
            scene.sprites = sprite_art.map(sprite).into();
            renderer.draw(&scene, &camera, frame.surface().with_age(step % 2));
            // A first frame has nothing cached. The reference is too slow for every step.
            let uncached = match step % 13 {
                12 => Frame::render_with(&scene, &camera, view),
                _ => Frame::draw_with(&mut Renderer::new(), &scene, &camera, view),
            };
            frame.assert_same(
                &uncached,
                &format!("an uncached frame, in step {step} of seed {seed}"),
            );
        }
    }
}
