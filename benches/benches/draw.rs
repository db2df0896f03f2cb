//! Each stage of a frame that the public API can isolate, and whole frames.
//!
//! `ISOFRAME_SCENE` names a directory with map.tmx and sprites/*.tsx. The default is the built-in
//! art.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput};
use isoframe::{Art, Format, Grid, IVec2, Map, Rect, Renderer, Scene, Simd, Surface, dvec2, ivec2};
use isoframe_benches::art::generate_image;
use isoframe_benches::{SceneOptions, city};
use isoframe_workload::{BenchScene, FULL_HD, Runner, STANDARD_WORKLOADS, Workload};

fn main() {
    let directory = std::env::var_os("ISOFRAME_SCENE").map(Into::into);
    let bench_scene = SceneOptions { directory, ..SceneOptions::default() }
        .load_scene()
        .expect("the scene loads");
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    for group in [
        bench_pack,
        bench_cull,
        bench_order,
        bench_blend,
        bench_ground,
        bench_output,
        bench_pick,
        bench_frame,
    ] {
        group(&mut criterion, &bench_scene);
    }
    criterion.final_summary();
}

/// Times the draw call alone, with `update` called before each frame.
fn bench_frames(
    criterion: &mut Criterion,
    name: &str,
    mut runner: Runner,
    mut update: impl FnMut(&mut Runner),
) {
    let mut draw_frame = move |_| {
        runner.workload.advance_frame();
        update(&mut runner);
        runner.draw_frame()
    };
    criterion.bench_function(name, |bencher| {
        bencher.iter_custom(|count| (0..count).map(&mut draw_frame).sum::<Duration>());
    });
}

fn create_runner(bench_scene: &BenchScene, sprite_count: usize) -> Runner {
    Runner::new(Workload::new(bench_scene, sprite_count, FULL_HD))
}

/// Returns a scene with no map, whose only sprite art is a square of `side` pixels.
fn generate_square_scene(side: i32, compute_alpha: impl Fn(IVec2) -> u8) -> BenchScene {
    let mut bench_scene = BenchScene::new(Scene::default());
    let shade_pixel = |point| [200, 120, 40, compute_alpha(point)];
    let art = generate_image(&mut bench_scene.scene.art, IVec2::splat(side), shade_pixel).unwrap();
    bench_scene.creature_art.push(art);
    bench_scene
}

fn bench_pack(criterion: &mut Criterion, bench_scene: &BenchScene) {
    let (art, id) = (&bench_scene.scene.art, bench_scene.creature_art[0]);
    let (size, rgba) = (art.size(id).unwrap().as_uvec2(), art.rgba(id).unwrap());
    let mut group = criterion.benchmark_group("pack");
    group.throughput(Throughput::Bytes(rgba.len() as u64));
    group.bench_function("creature", |b| b.iter(|| Art::default().add(size.x, size.y, &rgba)));
}

/// The surface is tiny, so that nearly all the time is spent culling sprites.
fn bench_cull(criterion: &mut Criterion, bench_scene: &BenchScene) {
    let mut bench_scene = bench_scene.clone();
    bench_scene.scene.map = Map::new(Grid::default());
    let runner = Runner::new(Workload::new(&bench_scene, 100_000, ivec2(16, 16)));
    bench_frames(criterion, "cull/100000 sprites", runner, |runner| {
        runner.workload.camera.position += dvec2(500.0, 0.0);
    });
}

/// With images of one pixel, only emitting, sorting and binning take time.
fn bench_order(criterion: &mut Criterion, _: &BenchScene) {
    let points = generate_square_scene(1, |_| 255);
    for sprite_count in [0, 2_000, 20_000, 100_000] {
        bench_frames(
            criterion,
            &format!("order/{sprite_count} points"),
            create_runner(&points, sprite_count),
            |_| (),
        );
    }
    let city = create_runner(&city::generate_city(&points, true).unwrap(), 2_000);
    bench_frames(criterion, "order/2000 points among boxes", city, |runner| {
        city::move_sprites_to_streets(&mut runner.workload.scene);
    });
}

fn bench_blend(criterion: &mut Criterion, _: &BenchScene) {
    let kinds = [
        ("opaque", generate_square_scene(64, |_| 255)),
        (
            "keyed",
            generate_square_scene(
                64,
                |point| if (point - 32).length_squared() < 900 { 255 } else { 0 },
            ),
        ),
        ("alpha", generate_square_scene(64, |point| (point.x + point.y + 64) as u8)),
    ];
    for (kind, bench_scene) in &kinds {
        for simd in Simd::available() {
            let runner =
                Runner { renderer: Renderer::with_simd(simd), ..create_runner(bench_scene, 1_000) };
            bench_frames(criterion, &format!("blend/{kind}/{}", simd.name()), runner, |_| ());
        }
    }
}

/// The ground cache: reused, scrolled, edited and rebuilt.
fn bench_ground(criterion: &mut Criterion, bench_scene: &BenchScene) {
    bench_frames(criterion, "ground/still", create_runner(bench_scene, 0), |runner| {
        runner.workload.is_scrolling = false
    });
    bench_frames(criterion, "ground/scrolling", create_runner(bench_scene, 0), |_| ());
    let mut removed_tile = None;
    bench_frames(
        criterion,
        "ground/edited",
        create_runner(bench_scene, 0),
        |Runner { workload, .. }| {
            let map = &mut workload.scene.map;
            removed_tile =
                map.set_tile(0, map.bounds.min + map.bounds.size() / 2, removed_tile).unwrap();
        },
    );
    bench_frames(criterion, "ground/new", create_runner(bench_scene, 0), |runner| {
        runner.renderer = Renderer::new()
    });
}

fn bench_output(criterion: &mut Criterion, bench_scene: &BenchScene) {
    let Runner { workload, mut renderer, mut pixels, .. } = create_runner(bench_scene, 0);
    let (bytes, size) = (bytemuck::cast_slice_mut(&mut pixels), FULL_HD.as_uvec2());
    for format in [Format::Words, Format::Rgba, Format::Bgra] {
        criterion.bench_function(&format!("output/{format:?}"), |bencher| {
            bencher.iter(|| {
                let surface = Surface::from_bytes(bytes, size.x, size.y, format).unwrap();
                renderer.draw(&workload.scene, &workload.camera, surface);
            });
        });
    }
}

fn bench_pick(criterion: &mut Criterion, bench_scene: &BenchScene) {
    let mut battle = create_runner(bench_scene, 2_000);
    battle.draw_frame();
    let (renderer, scene) = (&battle.renderer, &battle.workload.scene);
    let mut pixels = Rect::new(0, 0, 64, 36).points().map(|point| point * 30).cycle();
    criterion.bench_function("pick/pixel", |b| b.iter(|| renderer.pick(scene, pixels.next()?)));
    let dragged = Rect::new(700, 400, 400, 300);
    criterion.bench_function("pick/rectangle", |b| {
        b.iter(|| renderer.pick_rect(scene, black_box(dragged)))
    });
}

fn bench_frame(criterion: &mut Criterion, bench_scene: &BenchScene) {
    for (name, sprite_count) in STANDARD_WORKLOADS {
        bench_frames(
            criterion,
            &format!("frame/{name}"),
            create_runner(bench_scene, sprite_count),
            |_| (),
        );
    }
}
