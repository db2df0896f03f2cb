//! Compares the frame time of the C API with that of the Rust API. Both copy the sprite list and
//! draw.

use std::mem::MaybeUninit;

use clap::Parser;
use isoframe::Sprite;
use isoframe_benches::{BenchCase, Options};
use isoframe_c::*;
use isoframe_workload::{FULL_HD, Runner, STANDARD_WORKLOADS, Workload, measure_time};

#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    options: Options,
    /// `cargo bench` passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> anyhow::Result<()> {
    let Arguments { options, .. } = Arguments::parse();
    let bench_scene = options.scene.load_scene()?;
    for (name, sprite_count) in STANDARD_WORKLOADS {
        let workload = Workload::new(&bench_scene, sprite_count, FULL_HD);
        let times = options
            .measure_interleaved(&mut [make_c_case(workload.clone()), make_rust_case(workload)]);
        let (c, rust) = (times[0], times[1]);
        println!("{name}: C {c:.3} ms, Rust {rust:.3} ms, {:.3}x", c / rust);
    }
    Ok(())
}

fn make_rust_case(mut workload: Workload) -> BenchCase<'static> {
    let mut runner = Runner::new(workload.clone());
    Box::new(move || {
        workload.advance_frame();
        let Workload { scene, camera, .. } = &mut runner.workload;
        (scene.time, camera.position) = (workload.scene.time, workload.camera.position);
        measure_time(|| scene.sprites.clone_from(&workload.scene.sprites)) + runner.draw_frame()
    })
}

#[allow(unsafe_code)]
fn make_c_case(mut workload: Workload) -> BenchCase<'static> {
    let (mut scene, mut renderer) = (IsoScene(workload.scene.clone()), MaybeUninit::uninit());
    assert_eq!(iso_renderer_new(0, Some(&mut renderer)), IsoStatus::IsoOk);
    // SAFETY: the call succeeded, so it wrote the renderer.
    let mut renderer = unsafe { renderer.assume_init() };
    let (mut pixels, mut sprites) = (Runner::new(workload.clone()).pixels, Vec::new());
    Box::new(move || {
        workload.advance_frame();
        sprites.clear();
        sprites.extend(workload.scene.sprites.iter().map(to_c_sprite));
        let camera =
            IsoCamera { position: workload.camera.position.into(), ..IsoCamera::default() };
        let surface = to_c_surface(&mut pixels);
        // SAFETY: both arrays outlive the calls, and have the lengths that are passed.
        measure_time(|| unsafe {
            let statuses = [
                iso_scene_set_time(Some(&mut scene), workload.scene.time),
                iso_scene_set_sprites(Some(&mut scene), sprites.as_ptr(), sprites.len()),
                iso_draw(Some(&mut renderer), Some(&scene), Some(&camera), Some(&surface)),
            ];
            assert_eq!(statuses, [IsoStatus::IsoOk; 3]);
        })
    })
}

fn to_c_sprite(&Sprite { art, position, started, id, .. }: &Sprite) -> IsoSprite {
    IsoSprite { art: art.to_bits(), position: position.into(), started, id, ..IsoSprite::default() }
}

fn to_c_surface(pixels: &mut [u32]) -> IsoSurface {
    IsoSurface {
        pixels: pixels.as_mut_ptr().cast(),
        length: size_of_val(pixels),
        width: FULL_HD.x as u32,
        height: FULL_HD.y as u32,
        stride: 0,
        format: ISO_FORMAT_WORDS,
        age: 0,
    }
}
