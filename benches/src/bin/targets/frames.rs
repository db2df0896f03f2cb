//! Idle, slow, cold and small frames; parallel scaling; loading; and memory.

use anyhow::{Result, ensure};
use isoframe::{IVec2, ivec2};
use isoframe_benches::heap::measure_heap;
use isoframe_benches::{BenchCase, create_pool, make_frame_copy_case};
use isoframe_workload::{BATTLE_SPRITE_COUNT, HORDE_SPRITE_COUNT, TOWN_SPRITE_COUNT};
use isoframe_workload::{FULL_HD, FrameTimes, STANDARD_WORKLOADS, Workload, measure_time};

use crate::{Bench, Measurement};

/// The number of frames after which the camera's path repeats.
const CAMERA_PERIOD: usize = 120;
/// Enough frames that a single outlier does not determine the 99th percentile.
const STUTTER_FRAME_COUNT: usize = 5 * CAMERA_PERIOD;

pub fn measure_damage_tracking(bench: &Bench) -> Result<Vec<Measurement>> {
    let create_runner = |sprite_count| {
        let mut runner = bench.create_runner(bench.create_workload(sprite_count));
        runner.workload.is_scrolling = false;
        runner.draw_next_frame();
        runner.buffer_age = 1;
        runner
    };
    let (mut idle, mut moving) = (create_runner(TOWN_SPRITE_COUNT), create_runner(20));
    let measure_case =
        |title, case| bench.measure_ratio(title, [case, make_frame_copy_case(FULL_HD)]);
    Ok(vec![
        measure_case("an idle frame of town / one frame copy", Box::new(move || idle.draw_frame())),
        measure_case(
            "20 moving sprites / one frame copy",
            Box::new(move || moving.draw_next_frame()),
        ),
    ])
}

pub fn measure_stutter(bench: &Bench) -> Result<Vec<Measurement>> {
    let measure_case = |name: &str, mut case: BenchCase| {
        case();
        let times = FrameTimes((0..STUTTER_FRAME_COUNT).map(|_| case()).collect());
        let title = format!("{name}: 99th percentile / median");
        Measurement::from_ratio(title, times.percentile_ms(99), times.median_ms())
    };
    let standard = STANDARD_WORKLOADS
        .map(|(name, sprite_count)| measure_case(name, bench.create_standard_case(sprite_count)));
    let (mut workload, velocity) = (bench.create_workload(TOWN_SPRITE_COUNT), ivec2(3, 2));
    workload.is_scrolling = false;
    workload.centre -= velocity * STUTTER_FRAME_COUNT as i32 / 2;
    let mut scenario = bench.create_scenario(workload);
    scenario.add_update(move |workload| workload.centre += velocity);
    let one_way = measure_case("town, scrolling one way", scenario.into_case());
    Ok(standard.into_iter().chain([one_way]).collect())
}

pub fn measure_cold_frames(bench: &Bench) -> Result<Vec<Measurement>> {
    let measure_workload = |(name, sprite_count)| {
        let mut runner = bench.create_runner(bench.create_workload(sprite_count));
        let first = Box::new(move || {
            runner.renderer = bench.options.scene.create_renderer();
            runner.draw_next_frame()
        });
        let [jump, next] =
            [1, 2].map(|frame_count| create_jump_case(bench, sprite_count, frame_count));
        let steady = bench.create_standard_case(sprite_count);
        let times = bench.options.measure_interleaved(&mut [first, jump, next, steady]);
        let kinds = ["the first frame", "the frame after a jump", "the frame after that"];
        [0, 1, 2].map(|index| {
            let title = format!("{name}: {} / a steady one", kinds[index]);
            Measurement::from_ratio(title, times[index], times[3])
        })
    };
    Ok(STANDARD_WORKLOADS.into_iter().flat_map(measure_workload).collect())
}

/// Cycles through four disjoint views, draws `frame_count` frames in each, and times the last.
fn create_jump_case(bench: &Bench, sprite_count: usize, frame_count: usize) -> BenchCase<'_> {
    let mut corners = [ivec2(-1, -1), ivec2(1, 1), ivec2(1, -1), ivec2(-1, 1)].into_iter().cycle();
    let mut runner = bench.create_runner(bench.create_workload(sprite_count));
    let centre = runner.workload.centre;
    Box::new(move || {
        runner.workload.centre = centre + corners.next().unwrap_or_default() * (FULL_HD / 2 + 8);
        (1..frame_count).for_each(|_| _ = runner.draw_next_frame());
        runner.draw_next_frame()
    })
}

pub fn measure_small_frames(bench: &Bench) -> Result<Vec<Measurement>> {
    let measure_case = |(size, full_hd_count): (IVec2, usize)| {
        let sprite_count =
            full_hd_count * size.element_product() as usize / FULL_HD.element_product() as usize;
        let workload = Workload::new(&bench.scene, sprite_count, size);
        let [parallel_ms, serial_ms] = measure_parallel_and_serial(bench, workload);
        let title = format!("{}x{} with {sprite_count} sprites: all threads / one", size.x, size.y);
        Measurement::from_ratio(title, parallel_ms, serial_ms)
    };
    let cases = [ivec2(320, 240), ivec2(640, 480)]
        .map(|size| [(size, TOWN_SPRITE_COUNT), (size, BATTLE_SPRITE_COUNT)]);
    Ok(cases.into_iter().flatten().map(measure_case).collect())
}

/// Solves Amdahl's law for the serial fraction, which thus includes contention between threads.
pub fn measure_serial_fraction(bench: &Bench) -> Result<Vec<Measurement>> {
    let thread_count = rayon::current_num_threads() as f64;
    if thread_count < 2.0 {
        return Ok(Vec::new());
    }
    let [parallel_ms, serial_ms] =
        measure_parallel_and_serial(bench, bench.create_workload(HORDE_SPRITE_COUNT));
    let fraction = (thread_count * parallel_ms / serial_ms - 1.0) / (thread_count - 1.0);
    let mut measurement = Measurement::new("horde: serial fraction", fraction * 100.0, "%");
    measurement.detail =
        format!("{parallel_ms:.3} ms on {thread_count} threads, {serial_ms:.3} ms on one");
    Ok(vec![measurement])
}

fn measure_parallel_and_serial(bench: &Bench, workload: Workload) -> [f64; 2] {
    let mut cases = [rayon::current_num_threads(), 1].map(|thread_count| -> BenchCase {
        let (pool, mut case) = (create_pool(thread_count), bench.create_case(workload.clone()));
        Box::new(move || pool.install(&mut case))
    });
    let times = bench.options.measure_interleaved(&mut cases);
    [times[0], times[1]]
}

pub fn measure_loading(bench: &Bench) -> Result<Vec<Measurement>> {
    let mut is_ok = true;
    let case = Box::new(|| measure_time(|| is_ok &= bench.options.scene.load_scene().is_ok()));
    let time_ms = bench.options.measure_interleaved(&mut [case])[0];
    ensure!(is_ok, "reloading the scene failed");
    Ok(vec![Measurement::new("loading the map and the creatures", time_ms, " ms")])
}

pub fn measure_memory(bench: &Bench) -> Result<Vec<Measurement>> {
    let measure_workload = |(name, sprite_count)| {
        let mut case = bench.create_standard_case(sprite_count);
        let mut draw_period = || (0..CAMERA_PERIOD).for_each(|_| _ = case());
        let peak_mib = measure_heap(|| (0..2).for_each(|_| draw_period())).peak_mib;
        let allocation_count = measure_heap(draw_period).allocation_count as f64;
        let title = format!("{name}: allocations in {CAMERA_PERIOD} steady frames");
        [
            Measurement::new(format!("{name}: the renderer's peak heap"), peak_mib, " MiB"),
            Measurement::new(title, allocation_count, ""),
        ]
    };
    Ok(STANDARD_WORKLOADS.into_iter().flat_map(measure_workload).collect())
}
