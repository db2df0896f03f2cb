//! Measures the frame times and memory of worst cases, and of features in combination.

mod cases;
mod worker;

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use clap::{Parser, value_parser};
use isoframe_benches::SceneOptions;
use isoframe_benches::features::{list_features, list_pairs, parse_features};

use cases::{list_cases, parse_case};
use worker::{Report, TIMEOUT_EXIT_CODE, run_worker};

/// The environment variable that makes this program a worker, and names its case.
const WORKER_VARIABLE: &str = "ISOFRAME_STRESS_CASE";
/// The time that a case may take beyond its budget, for its first and last frames.
const GRACE_PERIOD: Duration = Duration::from_secs(4);
const SLOWEST_PAIR_COUNT: usize = 20;

/// Measures the frame times and memory of worst cases at 1920x1080, with all sprites in view.
#[derive(Parser)]
#[command(after_help = format!("Cases: {}\n\nFeatures: {}", list_cases(false).join(", "), list_features().join(", ")))]
struct Arguments {
    /// Case names, or features joined by + to add to battle. The suffix -x10 selects ten times the
    /// size [default: all cases]
    cases: Vec<String>,
    /// Measures every named case at ten times its size too
    #[arg(long, conflicts_with = "cases")]
    large: bool,
    /// Measures every pair of features, or those that include FEATURE, and lists the slowest
    #[arg(long, value_name = "FEATURE", num_args = 0..=1, default_missing_value = "", conflicts_with_all = ["cases", "large"])]
    pairs: Option<String>,
    #[command(flatten)]
    scene: SceneOptions,
    /// The maximum number of frames per case
    #[arg(long, default_value_t = 120, value_parser = value_parser!(u32).range(1..))]
    frames: u32,
    /// The time after which a case starts no more frames [default: 2000, or 250 with --pairs]
    #[arg(long, value_name = "MS")]
    budget: Option<u32>,
    /// The number of threads, or 0 for one per core
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(..=256))]
    threads: u16,
    /// Saves the last frame of each case as a PNG file in this directory
    #[arg(long, value_name = "DIR")]
    screenshots: Option<PathBuf>,
}

impl Arguments {
    fn budget(&self) -> Duration {
        let default_ms = if self.pairs.is_some() { 250 } else { 2000 };
        Duration::from_millis(self.budget.unwrap_or(default_ms).into())
    }

    fn timeout(&self) -> Duration {
        self.budget() + GRACE_PERIOD
    }

    fn select_cases(&self) -> Result<Vec<String>> {
        if let Some(features) = &self.pairs {
            let (required, mut pairs) = (parse_features(features)?, list_pairs());
            pairs.retain(|pair| {
                required.iter().all(|&name| pair.split('+').any(|part| part == name))
            });
            return Ok(pairs);
        }
        self.cases.iter().try_for_each(|name| parse_case(name).map(drop))?;
        Ok(if self.cases.is_empty() { list_cases(self.large) } else { self.cases.clone() })
    }
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    if let Ok(name) = env::var(WORKER_VARIABLE) {
        return run_worker(&arguments, &name);
    }
    let names = arguments.select_cases()?;
    if let Some(directory) = &arguments.screenshots {
        fs::create_dir_all(directory).with_context(|| directory.display().to_string())?;
    }
    println!("SIMD level: {}; times in ms", arguments.scene.create_renderer().simd().name());
    println!("{:<32}frames    median       p90     worst     first  heap MiB", "case");
    let mut rows = Vec::new();
    for name in names {
        let report = spawn_worker(&name)?;
        let row = format_row(&name, report, arguments.timeout());
        println!("{row}");
        rows.push((report.map_or(f64::INFINITY, |(_, [_, p90, ..], _)| p90), row));
    }
    if arguments.pairs.is_some() {
        rows.sort_by(|a, b| b.0.total_cmp(&a.0));
        println!("\nThe slowest pairs, by 90th percentile:");
        rows.iter().take(SLOWEST_PAIR_COUNT).for_each(|(_, row)| println!("{row}"));
    }
    Ok(())
}

/// Measures the case `name` in a child process. Returns `None` if it timed out.
fn spawn_worker(name: &str) -> Result<Option<Report>> {
    let mut command = Command::new(env::current_exe()?);
    command.args(env::args_os().skip(1)).env(WORKER_VARIABLE, name).stderr(Stdio::inherit());
    let output = command.output()?;
    if output.status.code() == Some(TIMEOUT_EXIT_CODE) {
        return Ok(None);
    }
    ensure!(output.status.success(), "case {name} failed: {}", output.status);
    Ok(Some(serde_json::from_slice(&output.stdout)?))
}

fn format_row(name: &str, report: Option<Report>, timeout: Duration) -> String {
    let Some((frame_count, times, heap_mib)) = report else {
        return format!("{name:<32}timed out after {timeout:?}");
    };
    let times = times.map(|time| format!("{time:>10.2}")).concat();
    format!("{name:<32}{frame_count:>6}{times}{heap_mib:>10.1}")
}
