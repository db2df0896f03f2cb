//! Interleaved timing, so that drift in the machine's speed affects all cases equally.

use std::hint::black_box;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use isoframe::IVec2;
use isoframe_workload::{FrameTimes, measure_time};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Options;

/// A case's batch of frames ends early after this long, so that slow peers do not take minutes.
const MAX_BATCH_DURATION: Duration = Duration::from_millis(600);
const CACHE_LINE_BYTES: usize = 64;

/// Runs one frame, and returns the duration of its timed part.
pub type BenchCase<'a> = Box<dyn FnMut() -> Duration + Send + 'a>;

impl Options {
    /// Runs one batch of each case per round. Returns each case's statistic in milliseconds.
    pub fn measure_interleaved(&self, cases: &mut [BenchCase]) -> Vec<f64> {
        let mut samples = vec![FrameTimes::default(); cases.len()];
        for _ in 0..self.rounds {
            for (case, times) in cases.iter_mut().zip(&mut samples) {
                self.measure_batch(case, times);
            }
        }
        samples.iter().map(|times| self.compute_statistic(times)).collect()
    }

    fn measure_batch(&self, case: &mut BenchCase, times: &mut FrameTimes) {
        // An untimed frame refills the CPU caches after the previous case.
        case();
        let start = Instant::now();
        for _ in 0..self.frames {
            times.0.push(case());
            if start.elapsed() > MAX_BATCH_DURATION {
                break;
            }
        }
    }
}

/// Copies one frame of `size` on one thread: a lower bound for a renderer that writes every pixel.
pub fn make_frame_copy_case(size: IVec2) -> BenchCase<'static> {
    let source = vec![1_u32; size.element_product() as usize];
    let mut target = source.clone();
    Box::new(move || measure_time(|| black_box(&mut target).copy_from_slice(black_box(&source))))
}

/// Modifies every cache line of `buffer` before each frame of `case`, untimed. Like a game's update
/// step, this evicts the renderer's data from the CPU caches and lets its worker threads sleep.
pub fn add_memory_traffic<'a>(
    mut case: BenchCase<'a>,
    buffer: &'a Mutex<Vec<u8>>,
) -> BenchCase<'a> {
    Box::new(move || {
        let mut buffer = buffer.lock().expect("no case has panicked");
        for byte in black_box(&mut *buffer).iter_mut().step_by(CACHE_LINE_BYTES) {
            *byte = byte.wrapping_add(1);
        }
        case()
    })
}

/// Creates a pool of `thread_count` threads, or of one per core if that is 0.
pub fn create_pool(thread_count: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(thread_count).build().expect("the threads start")
}
