//! The renderer's heap usage. It is a test binary of its own, since it installs a global allocator.

#[allow(dead_code)]
#[path = "../render/random.rs"]
mod random;
#[allow(dead_code)]
#[path = "../render/support.rs"]
mod support;
#[allow(dead_code)]
#[path = "../render/swap_chain.rs"]
mod swap_chain;

use std::alloc::System;
use std::sync::Mutex;

use isoframe::{Camera, Layer, Rect, Renderer, Scene, Simd, Sprite, dvec2, glam::Vec3, ivec2};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

use random::RandomScene;
use support::{
    BLUE, Frame, GREEN, RED, add_diamond, add_rectangle, fill_layer, frame_view, make_pool,
};
use swap_chain::{SwapChain, run_random_frames};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Serializes the tests, since the counters are global.
static HEAP_LOCK: Mutex<()> = Mutex::new(());

const FRAMES_PER_ROUND: usize = 500;

/// Random edits, camera moves, zooms and resizes in 10,000 frames, so `ISOFRAME_SEEDS=20` makes 200,000. One renderer draws them all.
#[test]
#[ignore = "takes a minute"]
fn a_long_run_equals_the_reference_in_flat_memory() {
    let _guard = HEAP_LOCK.lock();
    let mut swap_chains = [SwapChain::new(Simd::default())];
    let round = |seed| {
        run_random_frames(
            &mut RandomScene::new(seed, 3, 12),
            &mut swap_chains,
            FRAMES_PER_ROUND,
            ivec2(70, 36),
            seed,
        );
        let stats = HEAP.stats();
        stats.bytes_allocated - stats.bytes_deallocated
    };
    let usages: Vec<_> = support::get_seeds(20).map(round).collect();
    // What is cached differs from round to round, but a leak would raise the minimum of them.
    let minimum = |usages: &[usize]| *usages.iter().min().unwrap();
    let (early, late) = usages.split_at(usages.len() / 2);
    println!("minimum heap: {} bytes early, {} late", minimum(early), minimum(late));
    assert!(minimum(late) < minimum(early) + (1 << 20), "{usages:?}");
}

/// The allocation calls of each of 12 laps of a crowd under a scrolling camera.
fn count_allocations(camera: &Camera, thread_count: usize) -> [usize; 12] {
    let (mut scene, mut renderer) = (Scene::default(), Renderer::new());
    let (grass, post) = (add_diamond(&mut scene, GREEN), add_rectangle(&mut scene, 20, 70, BLUE));
    fill_layer(&mut scene, Layer::new("ground"), Rect::new(-20, -20, 40, 40), grass);
    fill_layer(&mut scene, Layer::new("posts"), Rect::new(0, 0, 3, 1), post);
    let art = add_rectangle(&mut scene, 20, 40, RED);
    // Enough sprites for the frame to use every thread.
    scene.sprites.extend(Rect::new(-20, -20, 40, 40).points().map(|cell| Sprite {
        size: (cell.x == 0).then_some(Vec3::new(0.5, 0.5, 30.0)),
        ..Sprite::new(art, cell.as_dvec2() / 4.0)
    }));
    let mut frame = Frame::new_uninitialized(Rect::new(-300, -200, 600, 400));
    let mut draw_frame = |step: i32| {
        scene.sprites.iter_mut().for_each(|sprite| {
            sprite.position += dvec2(0.02, 0.0) * (f64::from(step) + 0.5).signum()
        });
        let camera = frame_view(&scene, camera, frame.view.shifted(ivec2(5, 3) * step.abs()));
        let region = Region::new(HEAP);
        renderer.draw(&scene, &camera, frame.surface());
        region.change().allocations + region.change().reallocations
    };
    make_pool(thread_count).install(|| [(); _].map(|()| (-20..20).map(&mut draw_frame).sum()))
}

#[test]
fn steady_frames_make_no_allocation_call_on_any_number_of_threads() {
    let _guard = HEAP_LOCK.lock();
    for (zoom, thread_count) in [(1.0, 1), (1.0, 2), (1.0, 4), (0.8, 2)] {
        let counts = count_allocations(&Camera { zoom, ..Camera::default() }, thread_count);
        // A worker's buffers grow when it first gets a band, which is up to the scheduler.
        let allocating_laps = counts[2..].iter().filter(|&&count| count > 0).count();
        let is_steady = counts[0] > 0 && allocating_laps <= 2 * (thread_count - 1);
        assert!(is_steady, "zoom {zoom}, {thread_count} threads: {counts:?}");
    }
}
