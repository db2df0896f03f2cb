//! A workload with per-frame updates, which [features](crate::features) add to.

use std::time::Duration;

use isoframe_workload::{Runner, Workload};

use crate::BenchCase;

type Update = Box<dyn FnMut(&mut Workload) + Send>;

/// A runner, and the changes that are made to its workload before each frame.
pub struct Scenario {
    /// The workload, renderer and frame buffer.
    pub runner: Runner,
    /// Multiplies the number of lights, animations, boxes or layers that a feature adds.
    pub size_factor: usize,
    /// Draws the current frame, and returns the time to report for it.
    pub measure_frame: fn(&mut Runner) -> Duration,
    updates: Vec<Update>,
}

impl Scenario {
    /// Creates a scenario that times the draw call, and has no updates.
    pub fn new(runner: Runner) -> Self {
        Self { runner, size_factor: 1, measure_frame: Runner::draw_frame, updates: Vec::new() }
    }

    /// Runs `update` before each frame, untimed, after the sprites and the camera have moved.
    pub fn add_update(&mut self, update: impl FnMut(&mut Workload) + Send + 'static) {
        self.updates.push(Box::new(update));
    }

    /// Advances the workload by one frame, applies the updates, and measures the frame.
    pub fn measure_next_frame(&mut self) -> Duration {
        self.runner.workload.advance_frame();
        self.updates.iter_mut().for_each(|update| update(&mut self.runner.workload));
        (self.measure_frame)(&mut self.runner)
    }

    /// Converts the scenario for interleaved timing.
    pub fn into_case(mut self) -> BenchCase<'static> {
        Box::new(move || self.measure_next_frame())
    }
}
