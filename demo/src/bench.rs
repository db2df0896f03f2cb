//! `isoframe bench`: times the standard workloads on a map.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Args, value_parser};
use isoframe::Renderer;
use isoframe_workload::{BenchScene, FULL_HD, FrameTimes, Runner, STANDARD_WORKLOADS, Workload};

use crate::open::MapArguments;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    map: MapArguments,
    /// The number of frames to time for each workload
    #[arg(long, default_value_t = 240, value_parser = value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    /// The number of threads to draw on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

pub fn run(Arguments { map, frames, threads }: Arguments) -> Result<()> {
    let bench_scene = BenchScene::with_built_in_sprites(map.load_scene()?)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0).into()).build()?;
    let (simd, threads) = (Renderer::new().simd().name(), pool.current_num_threads());
    let mut out = io::stdout();
    writeln!(out, "{}x{}, SIMD level: {simd}, threads: {threads}", FULL_HD.x, FULL_HD.y)?;
    writeln!(out, "workload  sprites     median  99th percentile  sprites/s   pixels/s")?;
    for (name, sprite_count) in STANDARD_WORKLOADS {
        let workload = Workload::new(&bench_scene, sprite_count, FULL_HD);
        let times = pool.install(|| measure_frames(workload, frames));
        writeln!(out, "{}", format_row(name, sprite_count, &times))?;
    }
    Ok(())
}

fn measure_frames(workload: Workload, frame_count: u32) -> FrameTimes {
    let mut runner = Runner::new(workload);
    // The first frame fills the caches.
    runner.draw_frame();
    FrameTimes((0..frame_count).map(|_| runner.draw_next_frame()).collect())
}

fn format_row(name: &str, sprite_count: usize, times: &FrameTimes) -> String {
    let (median, p99) = (times.median_ms(), times.percentile_ms(99));
    let to_millions_per_second = |count: f64| count / median / 1e3;
    let sprite_rate = to_millions_per_second(sprite_count as f64);
    let pixel_rate = to_millions_per_second(FULL_HD.element_product().into());
    format!(
        "{name:<8} {sprite_count:>8} {median:>7.2} ms {p99:>13.2} ms {sprite_rate:>8.2} M {pixel_rate:>8.0} M"
    )
}
