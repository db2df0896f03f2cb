//! Composites the backdrop under the finished pixels of a band, where the ground is not opaque.

use fearless_simd::dispatch;
use glam::ivec2;

use super::flat::{FlatRenderer, make_scratch_target};
use super::frame::FrameContext;
use crate::collections::clear_with_headroom;
use crate::geometry::Rect;
use crate::raster::Simd;
use crate::raster::band::{RASTER_TILE, to_band_area};
use crate::raster::clip::ClipRegion;
use crate::raster::image::SPAN_WIDTH;
use crate::raster::kernels::blend::blend_row_under;
use crate::raster::kernels::copy::fill_rect;
use crate::raster::kernels::light::{ModulationMap, light_rect};
use crate::raster::mask::BandMask;
use crate::raster::ring::RingBuffer;
use crate::raster::surface::Target;
use crate::render::item::LayerItems;
use crate::render::tile_cache::lighting::BandLight;

/// The ratio of the clip's area to that of the holes above which drawing through a mask is faster.
const MIN_SPARSITY: usize = 4;

/// One thread's memory for drawing backdrops.
#[derive(Default)]
pub(super) struct BackdropRenderer {
    /// The pixels at which the ground is not opaque. Antialiased tiles leave a few in every raster
    /// tile.
    holes: BandMask,
    /// The holes of each row of each raster tile, widened to whole vectors.
    runs: Vec<Rect>,
    region: ClipRegion,
    pixels: Vec<u32>,
    map: ModulationMap,
}

impl BackdropRenderer {
    /// Selects the holes of `ground` that are in `clip`. Returns `true` if there are any.
    pub fn select_holes(&mut self, simd: Simd, clip: &ClipRegion, ground: &RingBuffer) -> bool {
        let (bounds, mut first_run) = (clip.bounds(), 0);
        self.holes.copy_from(clip.mask());
        clear_with_headroom(&mut self.runs);
        self.region.reset(bounds);
        simd.run_vectorized(
            #[inline(always)]
            || {
                for column in clip.columns() {
                    let rows =
                        self.holes.get_tile_mut(column).iter_mut().zip(ground.get_holes(column));
                    for ((bits, holes), y) in rows.zip(to_band_area(bounds).min.y..) {
                        *bits &= holes;
                        if *bits != 0 {
                            self.runs.push(to_run(*bits, column, y).intersection(bounds));
                        }
                    }
                    if std::mem::replace(&mut first_run, self.runs.len()) < self.runs.len() {
                        self.region.add_rect(clip.get_rect(column));
                    }
                }
            },
        );
        self.region.finish();
        !self.runs.is_empty()
    }

    /// Draws `layers` under the selected holes of `target`, which must have an alpha channel.
    pub fn draw_backdrop(
        &mut self,
        frame: &FrameContext,
        target: &mut Target,
        layers: &[LayerItems],
        light: &BandLight,
        flat: &mut FlatRenderer,
    ) {
        let (simd, region, background) = (frame.simd, &self.region, frame.view.get_background());
        let mut scratch = make_scratch_target(&mut self.pixels, region.bounds());
        simd.run_vectorized(
            #[inline(always)]
            || {
                for &run in &self.runs {
                    fill_rect(&mut scratch, run, background);
                }
            },
        );
        let hole_area: usize = self.runs.iter().map(|run| (run.max.x - run.min.x) as usize).sum();
        let stencil = (hole_area * MIN_SPARSITY < region.pixel_count()).then_some(&self.holes);
        flat.draw_layers(simd, &mut scratch, layers, &frame.images, region, stencil);
        if frame.lighting.is_some() {
            region.iter_runs().for_each(|run| {
                light_rect(simd, &mut scratch, run, light.get_lattice(0.0), &mut self.map)
            });
        }
        dispatch!(simd.level, simd => for &run in &self.runs {
            let below = &scratch.bytes[scratch.get_offset(run.min)..];
            blend_row_under(simd, target.get_row_mut(run, run.min.y), below);
        });
    }
}

/// The whole vectors that contain the set `bits`, of row `y` of the raster tile in `column`.
#[inline(always)]
fn to_run(bits: u64, column: i32, y: i32) -> Rect {
    let left = column * RASTER_TILE.x;
    let start = left + (bits.trailing_zeros() & !(SPAN_WIDTH as u32 - 1)) as i32;
    let end = left + bits.bit_width().next_multiple_of(SPAN_WIDTH as u32) as i32;
    Rect { min: ivec2(start, y), max: ivec2(end, y + 1) }
}
