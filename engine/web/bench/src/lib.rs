//! The standard workloads in a browser: the functions that `page.js` calls.
//!
//! An invalid call panics, which the browser reports as an exception.
#![allow(unsafe_code, reason = "exports are named with no_mangle")]

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use isoframe::{Format, LoadError, Scene, Surface};
use isoframe_workload::{
    BenchScene, FULL_HD, Recording, Runner, SourceImage, Workload, load_village,
};

/// One workload, and the files that it is loaded from.
#[derive(Default)]
pub struct Bench {
    files: BTreeMap<PathBuf, Vec<u8>>,
    /// Bytes written by the script.
    input_buffer: Vec<u8>,
    /// Words for the script to read, preceded by their count.
    output_buffer: Vec<u32>,
    loaded: Option<(Runner, Recording)>,
    /// The workload to time, stored here while its flattened copy is compared with Canvas 2D.
    unflattened: Option<Workload>,
}

impl Bench {
    /// Loads the scene in `files`, or the built-in one if there are none.
    fn load_scene(&self) -> Result<BenchScene, LoadError> {
        if self.files.is_empty() {
            return BenchScene::with_built_in_sprites(load_village()?);
        }
        let is_sprite_tileset = |path: &&PathBuf| {
            path.starts_with("sprites") && path.extension() == Some("tsx".as_ref())
        };
        let paths: Vec<_> = self.files.keys().filter(is_sprite_tileset).collect();
        let scene = Scene::load_from(&self.files, "map.tmx")?;
        BenchScene::with_sprite_tilesets(scene, &self.files, &paths)
    }

    fn get_loaded(&mut self) -> &mut (Runner, Recording) {
        self.loaded.as_mut().expect("bench_load_workload has been called")
    }

    fn write_output(&mut self, words: Vec<u32>) -> *const u32 {
        self.output_buffer = [vec![words.len() as u32], words].concat();
        self.output_buffer.as_ptr()
    }
}

/// Creates a benchmark with no files.
#[unsafe(no_mangle)]
pub extern "C" fn bench_new() -> Box<Bench> {
    Box::default()
}

/// Returns a buffer of `length` bytes, for the script to write a file's path and contents to.
#[unsafe(no_mangle)]
pub extern "C" fn bench_allocate_input(bench: &mut Bench, length: usize) -> *mut u8 {
    bench.input_buffer.resize(length, 0);
    bench.input_buffer.as_mut_ptr()
}

/// Stores the file in the input buffer, whose first `path_length` bytes are its path.
#[unsafe(no_mangle)]
pub extern "C" fn bench_add_file(bench: &mut Bench, path_length: usize) {
    let (path, bytes) = bench.input_buffer.split_at(path_length);
    bench.files.insert(Path::new(&*String::from_utf8_lossy(path)).into(), bytes.into());
}

/// Creates and records a flattened workload. Returns the number of images in the recording.
#[unsafe(no_mangle)]
pub extern "C" fn bench_load_workload(
    bench: &mut Bench,
    sprite_count: usize,
    frame_count: u32,
) -> usize {
    let workload =
        Workload::new(&bench.load_scene().expect("the scene loads"), sprite_count, FULL_HD);
    let recording = Recording::new(&workload, frame_count.into());
    let runner = Runner::new(bench.unflattened.insert(workload).to_flattened());
    bench.loaded.insert((runner, recording)).1.images.len()
}

/// Replaces the engine's flattened workload with the original.
#[unsafe(no_mangle)]
pub extern "C" fn bench_restore_workload(bench: &mut Bench) {
    let workload = bench.unflattened.take().expect("bench_load_workload has been called");
    bench.get_loaded().0 = Runner::new(workload);
}

/// Outputs the width of image `index`, and then its pixels as straight RGBA.
#[unsafe(no_mangle)]
pub extern "C" fn bench_get_image(bench: &mut Bench, index: usize) -> *const u32 {
    let SourceImage { size, straight, .. } = &bench.get_loaded().1.images[index];
    let rgba = straight.iter().map(|argb| argb.rotate_left(8).swap_bytes());
    let words = [size.x as u32].into_iter().chain(rgba).collect();
    bench.write_output(words)
}

/// Outputs the image index, x and y of each blit of frame `frame_index`.
#[unsafe(no_mangle)]
pub extern "C" fn bench_get_blits(bench: &mut Bench, frame_index: usize) -> *const u32 {
    let blits = bench.get_loaded().1.frames[frame_index].iter();
    let words = blits
        .flat_map(|blit| [blit.image_index, blit.rect.min.x as u32, blit.rect.min.y as u32])
        .collect();
    bench.write_output(words)
}

/// Moves the workload to frame `frame_index`.
#[unsafe(no_mangle)]
pub extern "C" fn bench_seek_frame(bench: &mut Bench, frame_index: u32) {
    bench.get_loaded().0.workload.seek_frame(frame_index.into());
}

/// Draws every pixel of the current frame, and returns the address of its RGBA bytes.
#[unsafe(no_mangle)]
pub extern "C" fn bench_draw_frame(bench: &mut Bench) -> *const u32 {
    let Runner { workload, renderer, pixels, .. } = &mut bench.get_loaded().0;
    let (bytes, size) = (bytemuck::cast_slice_mut(pixels), workload.size.as_uvec2());
    let surface = Surface::from_bytes(bytes, size.x, size.y, Format::RgbaStraight);
    renderer.draw(&workload.scene, &workload.camera, surface.expect("pixels has the frame's size"));
    pixels.as_ptr()
}
