//! Draws one band of a pass, from the tile cache or from a resampled frame.

use std::ops::Range;

use super::backdrop::BackdropRenderer;
use super::cached::{CacheRasterizer, find_redraw_region, is_composite_useful, load_ground};
use super::deferred::{COLUMNS_PER_STEP, materialize_layers};
use super::flat::FlatRenderer;
use super::frame::FrameContext;
use super::strips::StripRenderer;
use crate::geometry::Rect;
use crate::raster::band::{RASTER_TILE, clip_to_columns, to_columns, to_pixel_rect};
use crate::raster::clip::ClipRegion;
use crate::raster::kernels::copy::{convert_rect, unpack_rect};
use crate::raster::kernels::resample::Resampler;
use crate::raster::surface::Target;
use crate::raster::{Format, Simd};
use crate::render::binning::MergeScratch;
use crate::render::damage::BandDamage;
use crate::render::item::LayerItems;
use crate::render::shading::see_through::SeeThroughEffects;
use crate::render::tile_cache::band::{CachedBand, DerivedContent};
use crate::render::tile_cache::lighting::BandLight;
use crate::render::tile_cache::standing::{DonorIndex, StandingStrips};
use crate::render::visibility::draw_list::DrawContext;

/// One band of a pass.
pub(crate) struct BandJob<'a> {
    /// Counted from the top of the target.
    pub index: usize,
    pub target: Target<'a>,
    pub damage: BandDamage<'a>,
}

/// One thread's memory for drawing bands.
#[derive(Default)]
pub(crate) struct BandRenderer {
    /// The pixels to redraw, and the part of them that starts from the ground.
    clip: ClipRegion,
    static_clip: ClipRegion,
    merge_scratch: MergeScratch,
    donors: DonorIndex,
    rasterizer: CacheRasterizer,
    flat: FlatRenderer,
    strips: StripRenderer,
    backdrop: BackdropRenderer,
    resampled_row: Vec<u32>,
}

/// The items of part of a band.
struct BandContent<'a> {
    layers: &'a [LayerItems],
    /// The area that they were emitted for.
    area: Rect,
    /// The raster tiles to draw.
    columns: Range<i32>,
    /// Whether `layers` has transient images, in which case no composite is cached.
    is_transient: bool,
}

impl BandRenderer {
    /// Draws the map and the dynamic items.
    pub fn draw_scene(&mut self, frame: &FrameContext, mut job: BandJob, band: &mut CachedBand) {
        job.damage.damage_moved_items(job.index, frame.dynamic_items);
        if band.has_deferred_images {
            return self.draw_deferred_content(frame, job, band);
        }
        let columns = to_columns(job.target.area);
        let content =
            BandContent { layers: &band.layers, area: band.area, columns, is_transient: false };
        self.draw_content(frame, &mut job, &content, &mut band.derived);
    }

    /// Draws a band with deferred images, a few raster tiles at a time. Each step replaces the
    /// band's standing strips with its own, which refer to its transient images.
    fn draw_deferred_content(
        &mut self,
        frame: &FrameContext,
        mut job: BandJob,
        band: &mut CachedBand,
    ) {
        let (columns, derived) = (to_columns(job.target.area), &mut band.derived);
        for start in columns.clone().step_by(COLUMNS_PER_STEP) {
            let columns = start..columns.end.min(start + COLUMNS_PER_STEP as i32);
            let is_changed = |column| {
                job.damage.needs_redraw(column) || derived.tiles.get_state(column).change.is_some()
            };
            if frame.light_changes.is_any_changed || columns.clone().any(is_changed) {
                let area = clip_to_columns(band.area, columns.clone());
                let (layers, images) = materialize_layers(&band.layers, area, &frame.images);
                let frame =
                    FrameContext { images: frame.images.with_transient_images(&images), ..*frame };
                derived.is_standing_stale = true;
                self.draw_content(
                    &frame,
                    &mut job,
                    &BandContent { layers: &layers, area, columns, is_transient: true },
                    derived,
                );
                derived.is_standing_stale = true;
            }
        }
    }

    /// Draws the overlays over `source`, the scene at the render scale.
    pub fn draw_resampled(
        &mut self,
        frame: &FrameContext,
        mut job: BandJob,
        resampler: &Resampler,
        source: &[u32],
    ) {
        job.damage.damage_moved_items(job.index, frame.dynamic_items);
        if !self.select_damaged_tiles(job.target.area, &job.damage) {
            return;
        }
        let (format, target) = (job.target.format, &mut job.target);
        target.format = frame.view.get_blend_format(format);

        let context = DrawContext {
            images: &frame.images,
            standing: &StandingStrips::default(),
            dynamic_items: frame.dynamic_items[0],
            dynamic_ids: frame.dynamic_items[0].merge_band(job.index, &mut self.merge_scratch),
            effects: &SeeThroughEffects::default(),
            has_diamonds: false,
            clip: &self.clip,
            static_clip: &self.clip,
        };
        self.strips.draw_strips(
            frame.simd,
            target,
            &context,
            &BandLight::default(),
            |target, _| {
                self.clip.iter_runs().for_each(|run| {
                    resampler.resample_rect(
                        frame.simd,
                        target,
                        run,
                        source,
                        &mut self.resampled_row,
                    )
                });
            },
        );
        restore_format(frame.simd, target, &self.clip, format);
    }

    /// Updates the cache under `content`, and redraws the damaged raster tiles.
    fn draw_content(
        &mut self,
        frame: &FrameContext,
        job: &mut BandJob,
        content: &BandContent,
        band: &mut DerivedContent,
    ) {
        self.update_standing(frame, content, band);
        for column in
            content.columns.clone().filter(|&column| band.tiles.get_state(column).change.is_some())
        {
            job.damage.damage_columns(column..column + 1);
        }
        let area = clip_to_columns(job.target.area, content.columns.clone());
        let (backdrop_layers, layers) = content.layers.split_at(
            content.layers.partition_point(|layer| layer.layer_index < frame.view.backdrop_end),
        );
        self.rasterizer.rasterize_ground(frame, band, layers, to_whole_tiles(area), &mut self.flat);
        if !self.select_damaged_tiles(area, &job.damage) {
            return;
        }
        let (format, target) = (job.target.format, &mut job.target);
        // A backdrop needs the alpha of what is over it.
        let shows_backdrop = frame.view.backdrop_end > 0
            && self.backdrop.select_holes(frame.simd, &self.clip, &band.ground);
        target.format =
            if shows_backdrop { Format::Bgra } else { frame.view.get_blend_format(format) };
        self.composite_clip(frame, job.index, target, band, !content.is_transient);
        if shows_backdrop {
            self.backdrop.draw_backdrop(
                frame,
                target,
                backdrop_layers,
                &band.light,
                &mut self.flat,
            );
        }
        restore_format(frame.simd, target, &self.clip, format);
    }

    /// Brings the standing strips and the light of a band up to date.
    fn update_standing(
        &mut self,
        frame: &FrameContext,
        content: &BandContent,
        band: &mut DerivedContent,
    ) {
        let DerivedContent { tiles, standing, light, .. } = band;
        let is_stale = std::mem::take(&mut band.is_standing_stale);
        if is_stale {
            standing.rebuild(
                frame.simd,
                content.layers,
                content.area,
                frame.view.grid(),
                &frame.images,
                &mut self.donors,
            );
        }
        match frame.lighting {
            Some(lighting) if is_stale => light.rebuild(
                frame.simd,
                lighting,
                frame.light_changes,
                content.area,
                standing,
                tiles,
            ),
            Some(lighting) => {
                light.update(frame.simd, lighting, frame.light_changes, standing, tiles)
            }
            None => {}
        }
    }

    /// Loads the cached pixels of the clip into `target`, and blends the rest over them.
    fn composite_clip(
        &mut self,
        frame: &FrameContext,
        band_index: usize,
        target: &mut Target,
        band: &mut DerivedContent,
        allows_composite: bool,
    ) {
        let (dynamic_items, bounds) = (frame.dynamic_items[0], self.clip.bounds());
        let dynamic_ids = dynamic_items.merge_band(band_index, &mut self.merge_scratch);
        let dynamic_areas = dynamic_ids.iter().map(|&id| dynamic_items.get_sorted(id).image.area);
        let uses_composite =
            allows_composite && is_composite_useful(frame, band, bounds, dynamic_areas);
        if uses_composite {
            self.rasterizer.rasterize_composites(
                frame,
                band,
                to_whole_tiles(bounds),
                &mut self.strips,
            );
        }
        let mut context = DrawContext {
            images: &frame.images,
            standing: &band.standing,
            dynamic_items,
            dynamic_ids,
            effects: frame.effects,
            has_diamonds: frame.view.grid().has_diamonds(),
            clip: &self.clip,
            static_clip: &self.clip,
        };
        if uses_composite {
            find_redraw_region(frame.simd, &context, &band.tiles, &mut self.static_clip);
            context.static_clip = &self.static_clip;
        }
        self.strips.draw_strips(frame.simd, target, &context, &band.light, |target, map| {
            if uses_composite {
                let small_runs =
                    context.static_clip.iter_runs().filter(|run| run.size().x < 2 * RASTER_TILE.x);
                small_runs.for_each(|run| band.ground.prefetch_area(run));
                self.clip
                    .iter_runs()
                    .for_each(|run| unpack_rect(frame.simd, target, run, &band.composite));
            }
            load_ground(frame, target, context.static_clip, &band.ground, &band.light, map);
        });
    }

    /// Sets the clip to the part of `area` that must be redrawn. Returns `false` if that is empty.
    fn select_damaged_tiles(&mut self, area: Rect, damage: &BandDamage) -> bool {
        let is_damaged = to_columns(area).any(|column| damage.needs_redraw(column));
        if is_damaged {
            self.clip.set_columns(area, |column| damage.needs_redraw(column));
            self.clip.finish();
        }
        is_damaged
    }
}

/// Converts the pixels of `clip` from the working format of `target` to `format`.
fn restore_format(simd: Simd, target: &mut Target, clip: &ClipRegion, format: Format) {
    if target.format == Format::Bgra && format != Format::Bgra {
        clip.iter_runs().for_each(|run| convert_rect(simd, target, run, format));
    }
    target.format = format;
}

fn to_whole_tiles(area: Rect) -> Rect {
    to_pixel_rect(area.to_block_coords(RASTER_TILE))
}
