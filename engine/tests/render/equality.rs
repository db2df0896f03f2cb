//! Caches, threads and SIMD only skip work: the bytes are the reference's.

use isoframe::{Camera, Colour, Layer, Overlay, Rect, Renderer, Scene, Simd, Sprite, dvec2, ivec2};

use crate::random::RandomScene;
use crate::support::*;
use crate::swap_chain::{SwapChain, render_reference, run_random_frames};

fn make_swap_chains() -> Vec<SwapChain> {
    Simd::available().into_iter().map(SwapChain::new).collect()
}

#[test]
fn random_scenes_edits_and_camera_paths_at_every_simd_level() {
    for seed in get_seeds(24) {
        run_random_frames(
            &mut RandomScene::new(seed, 5, 30),
            &mut make_swap_chains(),
            20,
            ivec2(150, 90),
            seed,
        );
    }
}

#[test]
fn huge_infinite_and_nan_values_equal_the_reference() {
    for seed in get_seeds(100) {
        let mut world = RandomScene::new(seed, 3, 5);
        let mut swap_chains = [SwapChain::new(Simd::default())];
        for _ in 0..5 {
            world.apply_extreme_edit();
            run_random_frames(&mut world, &mut swap_chains, 1, ivec2(70, 36), seed);
        }
    }
}

#[test]
fn crowds_on_any_number_of_threads() {
    for seed in get_seeds(2) {
        for threads in [1, 2, 3, 8] {
            let mut world = RandomScene::new(seed * 10 + threads as u64, 22, 3500);
            make_pool(threads).install(|| {
                run_random_frames(&mut world, &mut make_swap_chains(), 3, ivec2(260, 200), seed)
            });
        }
    }
}

#[test]
fn threads_share_the_row_that_scrolls_into_a_wide_view() {
    let mut scene = Scene::default();
    let (grass, post) = (add_diamond(&mut scene, GREEN), add_rectangle(&mut scene, 90, 70, BLUE));
    fill_layer(&mut scene, Layer::new("ground"), Rect::new(-30, -30, 60, 60), grass);
    let mut posts = Layer::new("posts");
    (-25..25).for_each(|at| _ = posts.set_tile(ivec2(at, at % 4 - at), Some(post.into())));
    scene.map.add_layer(posts);
    // Enough work to wake the threads.
    scene.sprites = vec![Sprite::new(post, dvec2(900.0, 900.0)); 2000];
    let views = [0, 32, 64, 32, -32].map(|top| Rect::new(-1300, top, 2600, 32));
    let frames = views.map(|view| (view, Frame::render(&scene, view)));
    for threads in [2, 3, 8] {
        let mut renderer = Renderer::new();
        for (view, expected) in &frames {
            let draw = || Frame::draw_with(&mut renderer, &scene, &Camera::default(), *view);
            make_pool(threads)
                .install(draw)
                .assert_same(expected, &format!("the reference at {view:?}"));
        }
    }
}

#[test]
fn eight_renderers_on_eight_threads_share_nothing() {
    let render_sequence = |seed| {
        let mut world = RandomScene::new(seed, 4, 20);
        let mut swap_chain = SwapChain::new(Simd::default());
        let render_frame = |_| {
            world.apply_random_edit();
            swap_chain.draw(&world, ivec2(96, 64), 0).clone()
        };
        (0..100).map(render_frame).collect::<Vec<_>>()
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> =
            (0..8).map(|seed| scope.spawn(move || render_sequence(seed))).collect();
        for (thread, seed) in threads.into_iter().zip(0..) {
            assert!(thread.join().unwrap() == render_sequence(seed));
        }
    });
}

#[test]
fn one_renderer_can_take_turns_between_scenes() {
    let (worlds, size) = ([1, 2, 3].map(|seed| RandomScene::new(seed, 5, 30)), ivec2(150, 90));
    let mut swap_chain = SwapChain::new(Simd::default());
    for world in worlds.iter().chain(&worlds) {
        swap_chain
            .draw(world, size, 1)
            .assert_same(&render_reference(world, size), "the reference");
    }
}

#[test]
fn hundreds_of_translucent_overlays_in_one_band_equal_the_reference() {
    let (mut world, size) = (RandomScene::new(1, 5, 30), ivec2(200, 20));
    world.camera.overlays = (0..500)
        .map(|at| Overlay::Rect {
            rect: Rect::new(at % 7, at % 3, 190, 40),
            colour: Colour::rgba(at as u8, 0, 200, 2),
        })
        .collect();
    SwapChain::new(Simd::default())
        .draw(&world, size, 0)
        .assert_same(&render_reference(&world, size), "the reference");
}
