//! Code shared by the benchmarks: options, interleaved timing, scene generators and peer adapters.

pub mod art;
pub mod city;
pub mod features;
pub mod heap;
mod measure;
mod options;
pub mod peers;
pub mod scenario;

pub use measure::{BenchCase, add_memory_traffic, create_pool, make_frame_copy_case};
pub use options::{Options, SceneOptions};
