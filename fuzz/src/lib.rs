//! Code shared by the fuzz targets.
//!
//! Each input is loaded, drawn once and turned into a [`WalkMap`]. That must not panic, and must
//! stay within [`MAX_CPU_TIME`] and [`MAX_HEAP_BYTES`]. A scene that is saved must load again.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use cpu_time::ProcessTime;
use isoframe::{Camera, LoadOptions, Renderer, Scene, Source, Surface, WalkMap};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// The 2 s that an ordinary build may take, times the slowdown from coverage instrumentation.
const MAX_CPU_TIME: Duration = Duration::from_secs(10);
/// Peak heap growth per input, in addition to [`HEAP_BYTES_PER_TILE`].
const MAX_HEAP_BYTES: usize = 256 << 20;
const HEAP_BYTES_PER_TILE: usize = 16;
const FRAME_SIZE: (u32, u32) = (160, 96);
/// Larger maps are not saved, since that would only lower the execution rate.
const MAX_SAVED_CELLS: f64 = 16384.0;
/// A sheet of 2x2 tiles of 32x15 pixels.
const IMAGE: &[u8] = include_bytes!("../seeds/tiles.png");

/// Loads the file `map` from `source`, draws one frame and builds the walk map. Returns `None` if
/// the file is rejected.
pub fn load_within_limits(source: &dyn Source, options: &LoadOptions) -> Option<Scene> {
    HEAP.reset_peak_usage();
    let (start_time, start_bytes) = (ProcessTime::now(), HEAP.current_usage());
    let result = Scene::load_with(source, "map", options);
    match &result {
        Ok(scene) => {
            draw_frame(scene);
            WalkMap::new(scene);
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
    let (cpu_time, heap_bytes) = (start_time.elapsed(), HEAP.peak_usage() - start_bytes);
    assert!(cpu_time <= MAX_CPU_TIME, "the input took {cpu_time:?}");
    if heap_bytes > MAX_HEAP_BYTES {
        let tile_bytes = HEAP_BYTES_PER_TILE * result.as_ref().map_or(0, count_tiles);
        assert!(heap_bytes <= MAX_HEAP_BYTES + tile_bytes, "the input took {heap_bytes} bytes");
    }
    result.ok()
}

fn draw_frame(scene: &Scene) {
    let (width, height) = FRAME_SIZE;
    let first_cell = scene.map.grid().centre(scene.map.bounds.min);
    let camera = Camera::looking_at(scene.map.start.unwrap_or(first_cell));
    let mut pixels = vec![0; (width * height) as usize];
    Renderer::new().draw(scene, &camera, Surface::new(&mut pixels, width, height).unwrap());
}

fn count_tiles(scene: &Scene) -> usize {
    scene.map.layers().iter().map(|layer| layer.tiles().count()).sum()
}

/// Several files in one input: the map, then for each other file a form feed, its name, a line feed
/// and its bytes. Every path that ends in `.png` is [`IMAGE`].
struct Bundle<'a>(&'a [u8]);

impl Bundle<'_> {
    fn iter_files(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        let mut parts = self.0.split(|&byte| byte == b'\x0c');
        let map = parts.next().map(|bytes| (Path::new("map"), bytes));
        map.into_iter().chain(parts.filter_map(|part| {
            let (name, bytes) = part.split_at(part.iter().position(|&byte| byte == b'\n')?);
            Some((Path::new(str::from_utf8(name).ok()?), &bytes[1..]))
        }))
    }
}

impl Source for Bundle<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let is_image = path.extension().is_some_and(|extension| extension == "png");
        let find_file = || Some(self.iter_files().find(|(name, _)| *name == path)?.1);
        let bytes = is_image.then_some(IMAGE).or_else(find_file);
        bytes.map(Vec::from).ok_or(ErrorKind::NotFound.into())
    }

    fn list(&self, _directory: &Path) -> io::Result<Vec<PathBuf>> {
        Ok(self.iter_files().map(|(name, _)| name.into()).collect())
    }
}

/// Checks a bundle of Tiled files with [`load_within_limits`], then saves it in both formats.
pub fn check_tiled_bundle(input: &[u8]) {
    let Some(scene) = load_within_limits(&Bundle(input), &LoadOptions::default()) else { return };
    if scene.map.bounds.size().as_dvec2().element_product() <= MAX_SAVED_CELLS {
        _ = scene.to_cells();
        assert_tmx_reloads(&scene);
    }
}

fn assert_tmx_reloads(scene: &Scene) {
    let Ok(saved) = scene.to_tmx("art") else { return };
    let files = saved.pictures.into_iter().chain([("map".into(), saved.map.into_bytes())]);
    let files: BTreeMap<PathBuf, _> = files.map(|(name, bytes)| (name.into(), bytes)).collect();
    match Scene::load_from(&files, "map") {
        Ok(reloaded) => assert_eq!(count_tiles(&reloaded), count_tiles(scene)),
        Err(error) => panic!("a saved map does not load: {error}"),
    }
}
