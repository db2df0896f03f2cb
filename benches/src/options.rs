//! Command-line options shared by the benchmarks.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum, value_parser};
use isoframe::{Disk, Renderer, Scene, Simd, Source};
use isoframe_workload::{BenchScene, FrameTimes, Runner, Workload, load_village};

/// The scene to draw, and the SIMD level to draw it at.
#[derive(Args, Default)]
pub struct SceneOptions {
    /// A directory with map.tmx and sprites/*.tsx [default: the built-in art]
    #[arg(long = "scene", value_name = "DIR")]
    pub directory: Option<PathBuf>,
    /// A map to use in place of the scene's
    #[arg(long, value_name = "FILE")]
    pub map: Option<PathBuf>,
    /// The SIMD level, such as avx2. Blend2D is limited to it too [default: the highest]
    #[arg(long, value_name = "LEVEL", value_parser = parse_simd_level)]
    pub simd: Option<Simd>,
}

/// The options of a benchmark that uses interleaved timing.
#[derive(Args)]
pub struct Options {
    /// The scene options.
    #[command(flatten)]
    pub scene: SceneOptions,
    /// The number of rounds, each of which runs one batch of every case
    #[arg(long, default_value_t = 6, value_parser = value_parser!(u64).range(1..))]
    pub rounds: u64,
    /// The number of frames in a batch
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u64).range(1..))]
    pub frames: u64,
    /// The statistic of the frame times to report
    #[arg(long, value_enum, default_value_t = Statistic::Median)]
    statistic: Statistic,
}

#[derive(Clone, Copy, ValueEnum)]
enum Statistic {
    Median,
    /// Includes work that only some frames do
    Mean,
    /// The most repeatable on a busy machine
    Min,
}

impl Options {
    /// Returns the selected statistic of `times`, in milliseconds.
    pub(crate) fn compute_statistic(&self, times: &FrameTimes) -> f64 {
        match self.statistic {
            Statistic::Median => times.median_ms(),
            Statistic::Mean => times.mean_ms(),
            Statistic::Min => times.percentile_ms(0),
        }
    }
}

impl SceneOptions {
    /// Loads the selected map and sprite art.
    pub fn load_scene(&self) -> Result<BenchScene> {
        let map = self.map.clone().or_else(|| Some(self.directory.as_ref()?.join("map.tmx")));
        let scene = map.map_or_else(load_village, Scene::load)?;
        let Some(directory) = &self.directory else {
            return Ok(BenchScene::with_built_in_sprites(scene)?);
        };
        let directory = directory.join("sprites");
        let loaded = BenchScene::with_sprite_tilesets(scene, &Disk, &list_tilesets(&directory)?)?;
        ensure!(
            !loaded.creature_art.is_empty(),
            "{} has no animated creatures",
            directory.display()
        );
        Ok(loaded)
    }

    /// Creates a runner for `workload` at the selected SIMD level.
    pub fn create_runner(&self, workload: Workload) -> Runner {
        Runner { renderer: self.create_renderer(), ..Runner::new(workload) }
    }

    /// Creates a renderer at the selected SIMD level.
    pub fn create_renderer(&self) -> Renderer {
        self.simd.map_or_else(Renderer::new, Renderer::with_simd)
    }
}

fn list_tilesets(directory: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Disk.list(directory).with_context(|| directory.display().to_string())?;
    paths.retain(|path| path.extension().is_some_and(|name| name.eq_ignore_ascii_case("tsx")));
    paths.sort();
    Ok(paths)
}

fn parse_simd_level(name: &str) -> Result<Simd, String> {
    let normalise_name = |name: &str| name.replace(['-', '.'], "").to_ascii_lowercase();
    let levels = Simd::available();
    let names: Vec<_> = levels.iter().map(|level| normalise_name(level.name())).collect();
    let index = names.iter().position(|available| *available == normalise_name(name));
    let describe_error = || format!("this CPU supports {}", names.join(", "));
    index.map(|index| levels[index]).ok_or_else(describe_error)
}
