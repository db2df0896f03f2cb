//! The renderer, through its public API.

mod animation;
mod boxes;
#[cfg(feature = "formats")]
mod classic;
mod composite;
#[cfg(feature = "formats")]
mod cycle_map;
mod damage;
mod depth;
mod equality;
mod golden;
mod grids;
mod levels;
mod light;
mod looks;
mod nesting;
mod output;
mod parallax;
mod pathological;
mod picking;
mod placement;
mod random;
mod support;
mod swap_chain;
mod zoom;
