//! Compares the engine with other software renderers.

mod chart;
mod check;
mod row;
mod workloads;

use std::path::PathBuf;
use std::sync::Mutex;
use std::{fs, thread};

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, RangedU64ValueParser};
use clap::{Parser, ValueEnum};
use isoframe::IVec2;
use isoframe_benches::peers::{Peer, PeerConfig, PeerInput};
use isoframe_benches::{BenchCase, Options, add_memory_traffic, create_pool, make_frame_copy_case};
use isoframe_workload::{Recording, Workload, measure_time};

use check::check_frames_match;
use row::{PeerTime, Row};
use workloads::{WORKLOADS, WorkloadKind, WorkloadSpec};

/// The memory that is modified before each frame of a paced workload. It exceeds a typical
/// last-level cache, and takes a few milliseconds.
const PACING_BUFFER_BYTES: usize = 64 << 20;

/// Compares the engine with other software renderers. Each ratio is the peer's time over
/// isoframe's.
///
/// isoframe's time is the whole draw call. A peer gets a culled and sorted list of trimmed images
/// over a precomposited ground, and its fastest configuration is reported. The list has no boxes,
/// heights, flips or tints, so the frames are checked for equality without them.
#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    options: Options,
    /// The workloads to run. Paced ones have other memory traffic between frames, and keyed ones
    /// are colour-keyed art at 640x480 [default: all]
    #[arg(long, value_delimiter = ',', value_parser = PossibleValuesParser::new(WORKLOADS.map(|spec| spec.name)))]
    workloads: Vec<String>,
    /// The peers to run, or with no value none [default: all that are available]
    #[arg(long, value_delimiter = ',', num_args = 0..)]
    peers: Option<Vec<Peer>>,
    /// The thread counts to run [default: 1, and one per core]
    #[arg(long, value_delimiter = ',', value_parser = RangedU64ValueParser::<usize>::new().range(1..=256))]
    threads: Vec<usize>,
    /// Prints each row as a line of JSON
    #[arg(long)]
    json: bool,
    /// Writes a chart of the rows
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let rows = arguments.measure_rows()?;
    let Some(path) = &arguments.chart else { return Ok(()) };
    fs::write(path, chart::format_svg(&rows)).with_context(|| path.display().to_string())
}

impl Arguments {
    fn measure_rows(&self) -> Result<Vec<Row>> {
        let Options { scene, rounds, frames, .. } = &self.options;
        let (peers, bench_scene) = (self.select_peers()?, scene.load_scene()?);
        eprintln!("isoframe uses {}", scene.create_renderer().simd().name());
        let mut rows = Vec::new();
        for spec in WORKLOADS.into_iter().filter(|spec| self.is_selected(spec.name)) {
            let workload = spec.create_workload(&bench_scene)?;
            // Frame 0 is for the equality check, and each batch starts with an untimed frame.
            let frame_count = if peers.is_empty() { 0 } else { 1 + rounds * (frames + 1) };
            let recording = Recording::new(&workload, frame_count);
            for thread_count in self.select_thread_counts() {
                let measure_row = || self.measure_row(spec, &workload, &recording, &peers);
                let row = create_pool(thread_count).install(measure_row).context(spec.name)?;
                println!("{}", if self.json { row.to_json() } else { row.to_text() });
                rows.push(row);
            }
        }
        Ok(rows)
    }

    fn is_selected(&self, workload_name: &str) -> bool {
        self.workloads.is_empty() || self.workloads.iter().any(|name| name == workload_name)
    }

    fn select_thread_counts(&self) -> Vec<usize> {
        let mut defaults = vec![1, thread::available_parallelism().map_or(1, usize::from)];
        defaults.dedup();
        if self.threads.is_empty() { defaults } else { self.threads.clone() }
    }

    /// An unavailable peer is an error if `--peers` names it, and is otherwise skipped.
    fn select_peers(&self) -> Result<Vec<Peer>> {
        let probe = PeerInput { sources: &[], size: IVec2::ONE, thread_count: 1, simd: None };
        let mut available = Vec::new();
        for &peer in self.peers.as_deref().unwrap_or(Peer::value_variants()) {
            match peer.create_configs(probe) {
                Ok(_) => available.push(peer),
                Err(error) if self.peers.is_some() => return Err(error.context(peer.name())),
                Err(error) => eprintln!("skipping {}: {error:#}", peer.name()),
            }
        }
        Ok(available)
    }

    /// Measures the engine and `peers` on the current thread pool.
    fn measure_row(
        &self,
        spec: WorkloadSpec,
        workload: &Workload,
        recording: &Recording,
        peers: &[Peer],
    ) -> Result<Row> {
        let (thread_count, size) = (rayon::current_num_threads(), workload.size);
        let mut configs = self.create_checked_configs(workload, recording, peers)?;
        let mut runner = self.options.scene.create_runner(workload.clone());
        let pacing_buffer =
            (spec.kind == WorkloadKind::Paced).then(|| Mutex::new(vec![1; PACING_BUFFER_BYTES]));
        let mut cases: Vec<BenchCase> =
            vec![Box::new(|| runner.draw_next_frame()), make_frame_copy_case(size)];
        cases.extend(configs.iter_mut().map(|(_, config)| make_replay_case(config, recording)));
        if let Some(buffer) = &pacing_buffer {
            cases = cases.into_iter().map(|case| add_memory_traffic(case, buffer)).collect();
        }
        let times = self.options.measure_interleaved(&mut cases);
        drop(cases);
        let (engine_ms, copy_ms) = (times[0], times[1]);
        let peers = select_fastest_configs(&configs, &times[2..]);
        Ok(Row { workload_name: spec.name, size, thread_count, engine_ms, copy_ms, peers })
    }

    /// Creates every configuration of `peers`, and checks that each draws frame 0 as the engine
    /// does.
    fn create_checked_configs<'a>(
        &self,
        workload: &Workload,
        recording: &'a Recording,
        peers: &[Peer],
    ) -> Result<Vec<(Peer, PeerConfig<'a>)>> {
        let (thread_count, simd) = (rayon::current_num_threads(), self.options.scene.simd);
        let input =
            PeerInput { sources: &recording.images, size: workload.size, thread_count, simd };
        let mut runner = self.options.scene.create_runner(workload.to_flattened());
        runner.draw_frame();
        let mut configs = Vec::new();
        for &peer in peers {
            for mut config in peer.create_configs(input)? {
                config.renderer.draw_frame(&recording.frames[0]);
                check_frames_match(&runner.pixels, &config.renderer.read_pixels())
                    .with_context(|| format!("{} ({})", peer.name(), config.name))?;
                configs.push((peer, config));
            }
        }
        Ok(configs)
    }
}

fn make_replay_case<'a>(config: &'a mut PeerConfig, recording: &'a Recording) -> BenchCase<'a> {
    let mut frames = recording.frames.iter().skip(1);
    Box::new(move || {
        let blits = frames.next().expect("the recording has a frame for every call");
        measure_time(|| config.renderer.draw_frame(blits))
    })
}

/// Returns the fastest configuration of each peer, fastest peer first.
fn select_fastest_configs(configs: &[(Peer, PeerConfig)], times_ms: &[f64]) -> Vec<PeerTime> {
    let results = configs.iter().zip(times_ms).map(|((peer, config), &time_ms)| PeerTime {
        name: peer.name(),
        config_name: config.name,
        time_ms,
    });
    let mut results: Vec<_> = results.collect();
    results.sort_by(|a, b| a.name.cmp(b.name).then(a.time_ms.total_cmp(&b.time_ms)));
    results.dedup_by_key(|result| result.name);
    results.sort_by(|a, b| a.time_ms.total_cmp(&b.time_ms));
    results
}
