//! Rasterizes the cached pixels of a band, and loads them into a target.

use fearless_simd::dispatch;

use super::flat::{FlatRenderer, make_scratch_target};
use super::frame::FrameContext;
use super::strips::StripRenderer;
use crate::geometry::Rect;
use crate::raster::Simd;
use crate::raster::band::{clip_to_columns, to_column, to_columns};
use crate::raster::clip::ClipRegion;
use crate::raster::image::SPAN_WIDTH;
use crate::raster::kernels::copy::{fill_rect, pack_rect, unpack_rect};
use crate::raster::kernels::light::{ModulationMap, light_rect};
use crate::raster::ring::RingBuffer;
use crate::raster::surface::Target;
use crate::render::item::{DynamicItem, LayerItems};
use crate::render::occluders::{Occluder, Search};
use crate::render::shading::see_through::SeeThroughEffects;
use crate::render::tile_cache::band::DerivedContent;
use crate::render::tile_cache::lighting::BandLight;
use crate::render::tile_cache::tiles::{DirtyLevel, TileStates};
use crate::render::visibility::draw_list::DrawContext;

/// The cost of a band's standing strips, in multiples of its area, above which a composite saves
/// time.
const MIN_STANDING_OVERDRAW: usize = 3;

/// One thread's memory for rasterizing raster tiles, before they are packed into the cache.
#[derive(Default)]
pub(super) struct CacheRasterizer {
    clip: ClipRegion,
    pixels: Vec<u32>,
}

impl CacheRasterizer {
    /// Rasterizes the invalid ground in `area`, whole raster tiles of a band, from its `layers`.
    pub fn rasterize_ground(
        &mut self,
        frame: &FrameContext,
        band: &mut DerivedContent,
        layers: &[LayerItems],
        area: Rect,
        flat: &mut FlatRenderer,
    ) {
        band.ground.set_layout(frame.ring_layout);
        let get_dirty_area = |tile: Rect| {
            let area = band.tiles.get_state(to_column(tile.min.x)).dirty_ground.intersection(tile);
            to_whole_spans(area)
        };
        let Some((clip, mut target)) = self.select_areas(area, get_dirty_area) else { return };
        clip.iter_runs()
            .for_each(|run| fill_rect(&mut target, run, frame.view.get_ground_background()));
        flat.draw_layers(frame.simd, &mut target, layers, &frame.images, clip, None);
        for run in clip.iter_runs() {
            pack_rect(frame.simd, &mut target, run, &mut band.ground);
            band.tiles.validate_area(run, DirtyLevel::Composite);
        }
    }

    /// Rasterizes the invalid composites in `area` that this frame did not change. So a raster tile
    /// that changes in every frame, or is drawn only once, never gets one.
    pub fn rasterize_composites(
        &mut self,
        frame: &FrameContext,
        band: &mut DerivedContent,
        area: Rect,
        strips: &mut StripRenderer,
    ) {
        band.composite.set_layout(frame.ring_layout);
        let get_dirty_area = |tile: Rect| {
            if needs_composite(&band.tiles, to_column(tile.min.x)) { tile } else { Rect::default() }
        };
        let Some((clip, mut target)) = self.select_areas(area, get_dirty_area) else { return };
        let context = DrawContext {
            images: &frame.images,
            standing: &band.standing,
            dynamic_items: frame.dynamic_items[0],
            dynamic_ids: &[],
            effects: &SeeThroughEffects::default(),
            has_diamonds: frame.view.grid().has_diamonds(),
            clip,
            static_clip: clip,
        };
        strips.draw_strips(frame.simd, &mut target, &context, &band.light, |target, map| {
            load_ground(frame, target, clip, &band.ground, &band.light, map);
        });
        for run in clip.iter_runs() {
            pack_rect(frame.simd, &mut target, run, &mut band.composite);
            band.tiles.validate_area(run, DirtyLevel::Clean);
        }
    }

    /// Sets the clip to `select(tile)` of each raster tile in `area`. Returns it and a scratch
    /// target for it, unless it is empty.
    fn select_areas(
        &mut self,
        area: Rect,
        select: impl Fn(Rect) -> Rect,
    ) -> Option<(&ClipRegion, Target<'_>)> {
        let parts =
            to_columns(area).map(|column| select(clip_to_columns(area, column..column + 1)));
        self.clip
            .set_parts(parts)
            .then(|| (&self.clip, make_scratch_target(&mut self.pixels, self.clip.bounds())))
    }
}

/// Widens `area` to multiples of the vector width, since a partial vector is slow.
fn to_whole_spans(area: Rect) -> Rect {
    const MASK: i32 = SPAN_WIDTH as i32 - 1;
    let Rect { min, max } = area;
    if area.is_empty() {
        Rect::default()
    } else {
        Rect { min: min.with_x(min.x & !MASK), max: max.with_x((max.x + MASK) & !MASK) }
    }
}

/// Copies the ground in `region` to `target`, and lights it.
pub(super) fn load_ground(
    frame: &FrameContext,
    target: &mut Target,
    region: &ClipRegion,
    ground: &RingBuffer,
    light: &BandLight,
    map: &mut ModulationMap,
) {
    for run in region.iter_runs() {
        unpack_rect(frame.simd, target, run, ground);
        if frame.lighting.is_some() {
            light_rect(frame.simd, target, run, light.get_lattice(0.0), map);
        }
    }
}

/// Whether starting `bounds` of a band from its composite is faster than starting from its ground.
/// That takes light or dense scenery, few changed raster tiles, and dynamic items whose areas sum
/// to less than that of `bounds`.
pub(super) fn is_composite_useful(
    frame: &FrameContext,
    band: &DerivedContent,
    bounds: Rect,
    mut dynamic_areas: impl Iterator<Item = Rect>,
) -> bool {
    let is_changed = |&column: &i32| band.tiles.get_state(column).change > Some(DirtyLevel::Clean);
    let (columns, area) = (to_columns(bounds), bounds.point_count());
    let subtract_item = |free_area: usize, item: Rect| {
        free_area.checked_sub(item.intersection(bounds).point_count())
    };
    (frame.lighting.is_some() || band.standing.draw_cost > MIN_STANDING_OVERDRAW * area)
        && 2 * columns.clone().filter(is_changed).count() <= columns.len()
        && dynamic_areas.try_fold(area, subtract_item).is_some()
}

/// Sets `region` to the part of the clip that cannot start from the composite: where it is invalid,
/// where a standing strip may be in front of a dynamic item, and in fades.
pub(super) fn find_redraw_region(
    simd: Simd,
    context: &DrawContext,
    tiles: &TileStates,
    region: &mut ClipRegion,
) {
    let DrawContext { standing, has_diamonds, .. } = *context;
    let band_area = context.get_band_area();
    region.set_columns(context.clip.bounds(), |column| {
        tiles.get_state(column).dirty_level != DirtyLevel::Clean
    });
    context.effects.fades.iter().for_each(|fade| region.add_rect(fade.area));
    let mut rank = 0;
    dispatch!(simd.level, simd => for &id in context.dynamic_ids {
        let DynamicItem { image, depth, .. } = context.dynamic_items.get_item(id);
        rank += standing.strips[rank..].iter().take_while(|strip| strip.key > depth.key).count();
        let area = image.area.intersection(band_area);
        if !area.is_empty() {
            let target = Occluder { rank: rank as u32, area, bounds: depth.bounds() };
            let search = Search { min_rank: 0, accepts_keys: true };
            standing.occluders.visit_occluders(simd, &target, search, has_diamonds, |index| {
                let occluder = &standing.strips[index as usize];
                region.add_rect(occluder.image.strip.area.intersection(area));
            });
        }
    });
    region.intersect(context.clip);
    region.finish();
}

fn needs_composite(tiles: &TileStates, column: i32) -> bool {
    let state = tiles.get_state(column);
    state.dirty_level != DirtyLevel::Clean
        && state.change.is_none_or(|level| level == DirtyLevel::Clean)
}
