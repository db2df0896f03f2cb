//! Measures one case. This runs in a child process, so that a frame that never ends can be stopped.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{process, thread};

use anyhow::{Context, Result};
use isoframe_benches::create_pool;
use isoframe_benches::features::add_features;
use isoframe_benches::heap::{CountingAllocator, measure_heap};
use isoframe_benches::scenario::Scenario;
use isoframe_workload::{FULL_HD, FrameTimes, Runner, Workload};

use crate::Arguments;
use crate::cases::parse_case;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// The exit code of a worker that exceeded its timeout.
pub const TIMEOUT_EXIT_CODE: i32 = 124;

/// The frame count; the median, 90th percentile, worst and first frame in ms; the peak heap in MiB.
pub type Report = (usize, [f64; 4], f64);

/// Measures the case `name`, and prints its [`Report`] as JSON.
pub fn run_worker(arguments: &Arguments, name: &str) -> Result<()> {
    let case = parse_case(name)?;
    let workload = Workload::new(&arguments.scene.load_scene()?, case.sprite_count, FULL_HD);
    let mut scenario = Scenario::new(arguments.scene.create_runner(workload));
    scenario.size_factor = case.size_factor;
    add_features(&mut scenario, case.features)?;

    let timeout = arguments.timeout();
    thread::spawn(move || {
        thread::sleep(timeout);
        process::exit(TIMEOUT_EXIT_CODE);
    });
    let pool = create_pool(arguments.threads.into());
    let report = pool.install(|| measure_scenario(&mut scenario, arguments));
    if let Some(directory) = &arguments.screenshots {
        let path = directory.join(format!("{name}.png"));
        save_frame(&scenario.runner, &path).with_context(|| path.display().to_string())?;
    }
    println!("{}", serde_json::to_string(&report)?);
    Ok(())
}

/// The first frame fills the caches, so it is reported separately.
fn measure_scenario(scenario: &mut Scenario, arguments: &Arguments) -> Report {
    let (mut first, mut times) = (Duration::ZERO, FrameTimes::default());
    let heap_usage = measure_heap(|| {
        first = scenario.measure_next_frame();
        let start = Instant::now();
        for _ in 0..arguments.frames {
            times.0.push(scenario.measure_next_frame());
            if start.elapsed() > arguments.budget() {
                break;
            }
        }
    });
    let [median, p90, worst] = [50, 90, 100].map(|percent| times.percentile_ms(percent));
    (times.0.len(), [median, p90, worst, first.as_secs_f64() * 1e3], heap_usage.peak_mib)
}

fn save_frame(runner: &Runner, path: &Path) -> Result<()> {
    let size = runner.workload.size.as_uvec2();
    let mut encoder = png::Encoder::new(BufWriter::new(File::create(path)?), size.x, size.y);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    let rgb = runner.pixels.iter().flat_map(|pixel| pixel.to_be_bytes().into_iter().skip(1));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb.collect::<Vec<_>>())?;
    Ok(writer.finish()?)
}
