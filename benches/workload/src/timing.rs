//! Timing of draw calls, and statistics of the results.

use std::time::{Duration, Instant};

use isoframe::{Renderer, Surface};

use crate::Workload;

/// Returns the wall time of `operation`.
pub fn measure_time(operation: impl FnOnce()) -> Duration {
    let start = Instant::now();
    operation();
    start.elapsed()
}

/// A workload with its own renderer and frame buffer.
pub struct Runner {
    /// The workload.
    pub workload: Workload,
    /// The renderer.
    pub renderer: Renderer,
    /// The last frame, as 0RGB words.
    pub pixels: Vec<u32>,
    /// The age that is passed to the renderer. At 0 every pixel is written.
    pub buffer_age: u32,
}

impl Runner {
    /// Allocates the frame buffer. Nothing is drawn yet.
    pub fn new(workload: Workload) -> Self {
        // A zeroed buffer would be mapped lazily, adding page faults to the first frame.
        let pixels = vec![1; workload.size.element_product() as usize];
        Self { workload, renderer: Renderer::new(), pixels, buffer_age: 0 }
    }

    /// Advances the workload by one frame and draws it. Returns the time of the draw call alone.
    pub fn draw_next_frame(&mut self) -> Duration {
        self.workload.advance_frame();
        self.draw_frame()
    }

    /// Draws the current frame, and returns the time of the draw call.
    pub fn draw_frame(&mut self) -> Duration {
        let Workload { scene, camera, size, .. } = &self.workload;
        let surface = Surface::new(&mut self.pixels, size.x as u32, size.y as u32);
        let surface = surface.expect("pixels has the workload's size").with_age(self.buffer_age);
        measure_time(|| self.renderer.draw(scene, camera, surface))
    }
}

/// A sample of frame times. Each statistic is NaN if the sample is empty.
#[derive(Clone, Debug, Default)]
pub struct FrameTimes(pub Vec<Duration>);

impl FrameTimes {
    /// The nearest-rank percentile, in milliseconds. `percent` is at most 100.
    pub fn percentile_ms(&self, percent: usize) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_unstable();
        let rank = (sorted.len() * percent).div_ceil(100).saturating_sub(1);
        sorted.get(rank).map_or(f64::NAN, |time| time.as_secs_f64() * 1e3)
    }

    /// The median, in milliseconds.
    pub fn median_ms(&self) -> f64 {
        self.percentile_ms(50)
    }

    /// The mean, in milliseconds.
    pub fn mean_ms(&self) -> f64 {
        self.0.iter().sum::<Duration>().as_secs_f64() * 1e3 / self.0.len() as f64
    }
}
