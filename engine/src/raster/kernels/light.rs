//! Per-pixel modulation, interpolated bilinearly from a lattice of light samples.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u16x16, u32x8};
use glam::{IVec2, ivec2};

use super::vector::{Channels, Encoder, map_row, modulate};
use crate::geometry::Rect;
use crate::raster::band::{BAND_HEIGHT, TILE_WIDTH, clip_to_columns, to_band_row, to_columns};
use crate::raster::cpu;
use crate::raster::image::SPAN_WIDTH;
use crate::raster::pixel::{self, IDENTITY_MODULATION};
use crate::raster::surface::Target;

const CELL_WIDTH: usize = 16;
const CELL_HEIGHT: usize = 8;
/// The distance in pixels between light samples. The lattice is anchored to the world.
pub(crate) const LATTICE_STEP: IVec2 = ivec2(CELL_WIDTH as i32, CELL_HEIGHT as i32);
/// The rows of samples that a band needs, including the first row of the next band.
pub(crate) const LATTICE_ROWS: usize = BAND_HEIGHT / CELL_HEIGHT + 1;

/// The light samples of a horizontal range of one band.
#[derive(Default)]
pub(crate) struct LightLattice {
    /// The lattice column of the first sample of each row.
    pub first_column: i32,
    pub rows: [Vec<u32>; LATTICE_ROWS],
}

/// A modulation for each pixel of an area of one band that is at most one strip wide.
#[repr(align(32))]
pub(crate) struct ModulationMap {
    rows: [[u32; TILE_WIDTH + CELL_WIDTH + SPAN_WIDTH]; BAND_HEIGHT],
    /// The world column of the first entry of each row.
    left: i32,
}

impl Default for ModulationMap {
    fn default() -> Self {
        Self { rows: [[0; _]; _], left: 0 }
    }
}

impl ModulationMap {
    pub fn fill_identity(&mut self, area: Rect) {
        self.left = area.min.x;
        (area.min.y..area.max.y).for_each(|y| self.rows[to_band_row(y)].fill(IDENTITY_MODULATION));
    }

    /// Interpolates `area`, and the rest of the lattice cells that it overlaps.
    #[inline(always)]
    pub fn fill_light<S: Simd>(&mut self, simd: S, area: Rect, lattice: &LightLattice) {
        let cells = area.to_block_coords(LATTICE_STEP);
        self.left = cells.min.x * LATTICE_STEP.x;
        for y in cells.min.y..cells.max.y {
            let first_row = to_band_row(y * LATTICE_STEP.y);
            let first_sample = (cells.min.x - lattice.first_column) as usize;
            let top = &lattice.rows[first_row / CELL_HEIGHT][first_sample..];
            let bottom = &lattice.rows[first_row / CELL_HEIGHT + 1][first_sample..];
            for vector in 0..cells.size().x as usize * (CELL_WIDTH / SPAN_WIDTH) {
                let x = vector * SPAN_WIDTH;
                let (top, bottom) = (interpolate(simd, top, x), interpolate(simd, bottom, x));
                // The sums are in 128ths, with one half added for rounding.
                let (mut even, mut odd) = ((top.even << 3) + 64, (top.odd << 3) + 64);
                for row in &mut self.rows[first_row..][..CELL_HEIGHT] {
                    let modulation = Channels { even: even >> 7, odd: odd >> 7 }.pack();
                    modulation.store_slice(&mut row[x..][..SPAN_WIDTH]);
                    even += bottom.even - top.even;
                    odd += bottom.odd - top.odd;
                }
            }
        }
    }

    /// Multiplies each entry in `area` by `get_modulation(pixel)`.
    #[inline(always)]
    pub fn modulate_area(&mut self, area: Rect, get_modulation: impl Fn(IVec2) -> u32) {
        for y in area.min.y..area.max.y {
            let row = &mut self.rows[to_band_row(y)][(area.min.x - self.left) as usize..];
            for (entry, x) in row.iter_mut().zip(area.min.x..area.max.x) {
                *entry = pixel::modulate(*entry, get_modulation(ivec2(x, y)));
            }
        }
    }

    /// The entries from world column `x` in a `row` of the band.
    #[inline(always)]
    pub(super) fn load_vector<S: Simd>(&self, simd: S, x: i32, row: usize) -> u32x8<S> {
        let entries = &self.rows[row % BAND_HEIGHT][(x - self.left) as usize..];
        u32x8::from_slice(simd, &entries[..SPAN_WIDTH])
    }
}

/// Modulates `rect` of `target` by `lattice`. `map` is scratch memory.
pub(crate) fn light_rect(
    simd: cpu::Simd,
    target: &mut Target,
    rect: Rect,
    lattice: &LightLattice,
    map: &mut ModulationMap,
) {
    dispatch!(simd.level, simd => for column in to_columns(rect) {
        let part = clip_to_columns(rect, column..column + 1);
        let encoder = Encoder::new(simd, target.format);
        map.fill_light(simd, part, lattice);
        for y in part.min.y..part.max.y {
            map_row(simd, target.get_row_mut(part, y), #[inline(always)] |x, pixels| {
                let modulation = map.load_vector(simd, part.min.x + x as i32, to_band_row(y));
                modulate(pixels, Channels::from_modulation(encoder.encode(modulation)))
            });
        }
    });
}

/// The horizontal interpolation, in sixteenths, of the vector `x` pixels right of `samples[0]`.
#[inline(always)]
fn interpolate<S: Simd>(simd: S, samples: &[u32], x: usize) -> Channels<S> {
    let lanes = u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + (x % CELL_WIDTH) as u32;
    let weight: u16x16<S> = (lanes | lanes << 16).bitcast();
    let left = Channels::unpack(u32x8::splat(simd, samples[x / CELL_WIDTH]));
    let right = Channels::unpack(u32x8::splat(simd, samples[x / CELL_WIDTH + 1]));
    Channels {
        even: (left.even << 4) + (right.even - left.even) * weight,
        odd: (left.odd << 4) + (right.odd - left.odd) * weight,
    }
}
