//! Animated tiles and objects in a map which is otherwise cached.

use fastrand::Rng;
use isoframe::{
    Animation, ArtId, Camera, Colour, Flip, Layer, Level, Object, Rect, Renderer, Scene, Tile,
    dvec2, ivec2,
};

use crate::support::*;

/// Frames of different sizes and offsets, so that each may reach raster tiles which the last did
/// not.
fn add_random_animation(scene: &mut Scene, rng: &mut Rng) -> ArtId {
    let frames = (0..3).map(|_| {
        let colour = Colour::rgba(rng.u8(..), rng.u8(..), 99, rng.choice([255, 130, 0]).unwrap());
        let frame = add_rectangle(scene, rng.i32(1..90), rng.i32(1..70), colour);
        let offset = ivec2(rng.i32(-40..40), rng.i32(-40..40));
        scene.art.update(frame, |info| info.offset = offset).unwrap();
        (frame, rng.choice([60, 60, 100]).unwrap())
    });
    let animation = Animation { frames: frames.collect(), once: rng.u8(..6) == 0 };
    scene.art.add_animation(animation).unwrap()
}

fn make_animated_layer(scene: &mut Scene, rng: &mut Rng) -> Layer {
    let (mut layer, art) = (Layer::new("animated"), add_random_animation(scene, rng));
    layer.offset = dvec2(rng.f64(), rng.f64()) * rng.choice([0.0, 50.0]).unwrap();
    layer.parallax.x = rng.choice([1.0, 1.0, 0.5]).unwrap();
    layer.traits.level = rng.choice([None, Some(Level::Ground), Some(Level::Sprite)]).unwrap();
    for _ in 0..rng.u8(1..30) {
        let tile = Tile { art, flip: Flip::from_bits(rng.u32(..) * u32::from(rng.bool())) };
        layer.set_tile(ivec2(rng.i32(-9..9), rng.i32(-9..9)), Some(tile));
    }
    layer.add_object(Object::new(art, dvec2(rng.f64(), rng.f64()) * 4.0));
    layer
}

#[test]
fn a_cached_map_shows_the_frames_at_any_time() {
    for seed in get_seeds(16) {
        let (mut scene, rng) = (Scene::default(), &mut Rng::with_seed(seed));
        let grass = add_diamond(&mut scene, GREEN);
        fill_layer(&mut scene, Layer::new("ground"), Rect::new(-9, -9, 18, 18), grass);
        for _ in 0..3 {
            let layer = make_animated_layer(&mut scene, rng);
            scene.map.add_layer(layer);
        }
        add_sprite(&mut scene, (0.5, 0.5), (20, 40), RED);
        let camera =
            Camera { zoom: rng.choice([1.0, 1.0, 0.7, 3.3]).unwrap(), ..Camera::default() };
        let (mut renderer, pool) = (Renderer::new(), make_pool(rng.usize(1..=3)));
        let mut frame = Frame::new_uninitialized(Rect::new(-300, -150, 600, 300));
        for step in 0..12 {
            let times = [scene.time, scene.time.saturating_add(40), rng.u64(..400), u64::MAX];
            scene.time = times[rng.choice([0, 1, 1, 1, 2, 3]).unwrap()];
            frame.view =
                frame.view.shifted(ivec2(rng.i32(-40..40), rng.i32(-40..40)) * (step as i32 % 2));
            let camera = frame_view(&scene, &camera, frame.view);
            pool.install(|| renderer.draw(&scene, &camera, frame.surface().with_age(step.min(1))));
            let uncached = Frame::draw_with(&mut Renderer::new(), &scene, &camera, frame.view);
            frame.assert_same(
                &uncached,
                &format!("an uncached frame, in step {step} of seed {seed}"),
            );
        }
    }
}
