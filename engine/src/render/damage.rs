//! Stage 4: damage tracking. For each raster tile of a target it records the last frame that
//! changed it, so that a buffer of any age is brought up to date by redrawing only the tiles
//! changed since.

use std::ops::Range;

use glam::IVec2;

use super::binning::{DynamicItems, ItemId};
use super::view::Viewport;
use crate::geometry::Rect;
use crate::raster::Format;
use crate::raster::band::{RASTER_TILE, to_columns, to_pixel_rect};

#[derive(Default)]
pub(super) struct Damage {
    pub clock: DamageClock,
    /// What the previous frame was drawn for. Any difference damages everything.
    key: Option<(Rect, Option<f64>, Format)>,
    /// The raster tiles of the target.
    tiles: Rect,
    /// For each of them, row by row, the last frame in which it changed.
    changed_frames: Vec<u64>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct DamageClock {
    frame: u64,
    /// The last frame in which every tile may have changed.
    full_damage_frame: u64,
    /// How many frames ago the target's buffer was drawn. It is at least 1.
    age: u64,
}

/// The damage of one band.
pub(super) struct BandDamage<'a> {
    clock: DamageClock,
    columns: Range<i32>,
    changed_frames: &'a mut [u64],
}

impl DamageClock {
    /// Whether this frame's changes are worth finding.
    pub fn is_partial(self) -> bool {
        self.full_damage_frame != self.frame
    }

    /// Whether the buffer lacks a change to every tile.
    pub fn needs_full_redraw(self) -> bool {
        self.needs_redraw(0)
    }

    #[inline]
    fn needs_redraw(self, changed_frame: u64) -> bool {
        self.frame - changed_frame.max(self.full_damage_frame) < self.age
    }
}

impl Damage {
    /// Starts a frame that draws `area` of the world into a buffer of `age`, where 0 means unknown.
    pub fn begin_frame(
        &mut self,
        area: Rect,
        resample_factor: Option<f64>,
        format: Format,
        age: u32,
    ) {
        (self.clock.frame, self.clock.age) = (self.clock.frame + 1, age.max(1).into());
        if self.key.replace((area, resample_factor, format)) != self.key || age == 0 {
            self.damage_all();
        }
        self.tiles = area.to_block_coords(RASTER_TILE);
        self.changed_frames.resize(self.tiles.point_count(), 0);
    }

    pub fn damage_all(&mut self) {
        self.clock.full_damage_frame = self.clock.frame;
    }

    /// Makes the next frame damage everything.
    pub fn forget_target(&mut self) {
        self.key = None;
    }

    pub fn damage_area(&mut self, area: Rect) {
        for tile in area.to_block_coords(RASTER_TILE).intersection(self.tiles).points() {
            let index = self.to_index(tile);
            self.changed_frames[index] = self.clock.frame;
        }
    }

    /// Damages the output of what `source`, the damage of the frame before resampling, redrew.
    pub fn damage_resampled(&mut self, source: &Self, viewport: &Viewport) {
        if source.clock.needs_full_redraw() {
            return self.damage_all();
        }
        for tile in source.tiles.points().filter(|&tile| source.needs_redraw(tile)) {
            self.damage_area(viewport.to_output_rect(to_pixel_rect(Rect::at(tile, IVec2::ONE))));
        }
    }

    /// The bands from top to bottom.
    pub fn iter_bands(
        &mut self,
    ) -> impl DoubleEndedIterator<Item = BandDamage<'_>> + ExactSizeIterator + Send {
        let (clock, columns) = (self.clock, self.tiles.min.x..self.tiles.max.x);
        let rows = self.changed_frames.chunks_mut(columns.len().max(1));
        rows.map(move |changed_frames| BandDamage {
            clock,
            columns: columns.clone(),
            changed_frames,
        })
    }

    /// Replaces `rects` with disjoint rectangles, relative to `area`, that cover the redrawn
    /// pixels.
    pub fn collect_redrawn_rects(&self, area: Rect, rects: &mut Vec<Rect>) {
        self.tiles.collect_rects(|tile| self.needs_redraw(tile), rects);
        rects
            .iter_mut()
            .for_each(|rect| *rect = to_pixel_rect(*rect).intersection(area).shifted(-area.min));
    }

    fn needs_redraw(&self, tile: IVec2) -> bool {
        self.clock.needs_redraw(self.changed_frames[self.to_index(tile)])
    }

    fn to_index(&self, tile: IVec2) -> usize {
        let offset = (tile - self.tiles.min).as_uvec2();
        offset.y as usize * self.tiles.size().x as usize + offset.x as usize
    }
}

impl BandDamage<'_> {
    #[inline]
    pub fn needs_redraw(&self, column: i32) -> bool {
        self.clock.needs_redraw(self.changed_frames[(column - self.columns.start) as usize])
    }

    #[inline]
    pub fn damage_columns(&mut self, columns: Range<i32>) {
        for column in columns.start.max(self.columns.start)..columns.end.min(self.columns.end) {
            self.changed_frames[(column - self.columns.start) as usize] = self.clock.frame;
        }
    }

    /// Damages the area of each dynamic item that is in only one of two consecutive frames.
    pub fn damage_moved_items(&mut self, band_index: usize, frames: [&DynamicItems; 2]) {
        if self.clock.is_partial() {
            for chunk_index in 0..frames[0].chunk_count().max(frames[1].chunk_count()) {
                self.compare_bins(
                    frames,
                    frames.map(|items| items.get_bin(chunk_index, band_index)),
                );
            }
        }
    }

    /// Merges two sorted bins, and damages the items that have no equal in the other.
    fn compare_bins(&mut self, frames: [&DynamicItems; 2], mut bins: [&[ItemId]; 2]) {
        while bins.iter().any(|bin| !bin.is_empty()) {
            let items = [0, 1].map(|side| bins[side].first().map(|&id| frames[side].get_item(id)));
            // The index of a sprite does not affect its pixels, but silhouettes ignore unpickable
            // items.
            let [a, b] =
                items.map(|item| item.map(|item| (item.depth, item.image, item.thing.is_some())));
            let order = a.map(|a| a.0.key).cmp(&b.map(|b| b.0.key));
            for (side, is_taken) in [order.is_ge(), order.is_le()].into_iter().enumerate() {
                if let Some(item) = items[side].filter(|_| is_taken) {
                    bins[side] = &bins[side][1..];
                    if a != b {
                        self.damage_columns(to_columns(item.image.area));
                    }
                }
            }
        }
    }
}
