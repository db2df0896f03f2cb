//! Adapters that draw a [`Recording`](isoframe_workload::Recording) with other software renderers.
//!
//! A peer is measured in every configuration that may be its fastest, and the fastest is reported.

mod blend2d;
mod library;
mod pixman;
mod sdl;
#[cfg(feature = "rust-peers")]
mod skia;
mod strips;
#[cfg(feature = "rust-peers")]
mod vello;

use anyhow::Result;
use clap::ValueEnum;
use isoframe::{IVec2, Simd};
use isoframe_workload::{BlitCommand, SourceImage};

/// A renderer with the source images loaded, and its own frame buffer.
pub trait PeerRenderer: Send {
    /// Draws `blits` in order, and returns when the frame buffer is complete.
    fn draw_frame(&mut self, blits: &[BlitCommand]);
    /// Returns the last frame as `0xAARRGGBB` words, with unspecified alpha.
    fn read_pixels(&self) -> Vec<u32>;
}

/// One configuration of a peer.
pub struct PeerConfig<'a> {
    /// The name of the configuration in reports.
    pub name: &'static str,
    /// The configured renderer.
    pub renderer: Box<dyn PeerRenderer + 'a>,
}

impl<'a> PeerConfig<'a> {
    fn new(name: &'static str, renderer: impl PeerRenderer + 'a) -> Self {
        Self { name, renderer: Box::new(renderer) }
    }
}

/// The parameters with which a peer is created.
#[derive(Clone, Copy)]
pub struct PeerInput<'a> {
    /// The images that blits refer to by index.
    pub sources: &'a [SourceImage],
    /// The frame size.
    pub size: IVec2,
    /// The number of threads that the peer may use.
    pub thread_count: usize,
    /// The highest SIMD level that the peer may use, if it supports such a limit.
    pub simd: Option<Simd>,
}

/// A renderer to compare with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum Peer {
    /// Blend2D 0.22, from BLEND2D_LIB
    Blend2d,
    /// From SDL3_LIB
    Sdl3,
    /// From PIXMAN_LIB
    Pixman,
    /// With the feature rust-peers
    VelloCpu,
    /// With the feature rust-peers
    TinySkia,
}

impl Peer {
    /// The peer's name in reports and options.
    pub fn name(self) -> &'static str {
        ["blend2d", "sdl3", "pixman", "vello_cpu", "tiny_skia"][self as usize]
    }

    /// Creates a renderer for each configuration. Fails if the peer's library is unavailable.
    pub fn create_configs(self, input: PeerInput<'_>) -> Result<Vec<PeerConfig<'_>>> {
        match self {
            Self::Blend2d => blend2d::create_configs(input),
            Self::Sdl3 => sdl::create_configs(input),
            Self::Pixman => pixman::create_configs(input),
            #[cfg(feature = "rust-peers")]
            Self::VelloCpu => vello::create_configs(input),
            #[cfg(feature = "rust-peers")]
            Self::TinySkia => skia::create_configs(input),
            #[cfg(not(feature = "rust-peers"))]
            Self::VelloCpu | Self::TinySkia => anyhow::bail!("build with --features rust-peers"),
        }
    }
}
