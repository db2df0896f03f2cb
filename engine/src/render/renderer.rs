//! The public entry point, which runs the stages of a frame.

use glam::IVec2;

use super::binning::{Content, DynamicItems};
use super::composite::band::{BandJob, BandRenderer};
use super::composite::frame::{BandJobs, FrameContext};
use super::damage::Damage;
use super::emit::ItemEmitter;
use super::images::cache::VariantCache;
use super::images::table::ImageTable;
use super::parallel;
use super::shading::light::Lighting;
use super::shading::light_index::LightIndex;
use super::shading::see_through::SeeThroughEffects;
use super::tile_cache::TileCache;
use super::tile_cache::key::CacheKey;
use super::tile_cache::lighting::LightChanges;
use super::view::{FrameView, Viewport};
use crate::geometry::Rect;
use crate::raster::band::RASTER_TILE;
use crate::raster::kernels::resample::{Resampler, SOURCE_PADDING, get_max_source_size};
use crate::raster::surface::Target;
use crate::raster::{Format, Simd, Surface};
use crate::scene::{Camera, Scene};

/// The work that is worth a second thread, and each further one. The unit is copying one raster tile.
const MIN_PARALLEL_WORK: usize = 200;
const WORK_PER_THREAD: usize = 400;
const WORK_PER_SPRITE: usize = 2;
/// Emitting one layer of one raster tile, and rasterizing it.
const WORK_PER_STALE_TILE: usize = 2;

/// Draws one view of a scene, frame after frame.
///
/// It caches what consecutive frames have in common, and detects changes by itself. Use one for
/// each view. It runs on the rayon pool that it is called in.
///
/// ```
/// use isoframe::{Camera, Renderer, Scene, Sprite, Surface, dvec2};
///
/// let mut scene = Scene::default();
/// let red = scene.art.add(1, 1, &[255, 0, 0, 255])?;
/// scene.sprites.push(Sprite::new(red, dvec2(4.5, 4.5)));
///
/// let mut pixels = vec![0; 64 * 48];
/// let camera = Camera::looking_at(dvec2(4.5, 4.5));
/// Renderer::new().draw(&scene, &camera, Surface::new(&mut pixels, 64, 48)?);
/// assert_eq!(pixels[23 * 64 + 32], 0xFF0000);
/// # Ok::<(), isoframe::Error>(())
/// ```
#[derive(Default)]
pub struct Renderer {
    simd: Simd,
    lights: LightIndex,
    pub(super) state: FrameState,
    /// The viewport of the last frame, and whether light and fog applied to it.
    pub(super) viewport: Viewport,
    pub(super) is_lit: bool,
    changed_rects: Vec<Rect>,
}

/// What the stages of a frame write.
#[derive(Default)]
pub(super) struct FrameState {
    pub variants: VariantCache,
    pub cache: TileCache,
    pub effects: SeeThroughEffects,
    previous_effects: SeeThroughEffects,
    /// Draws to the caller's surface: the whole frame or, if that is resampled, only the overlays.
    output_pass: Pass,
    /// Draws the scene to `scaled_pixels`, if the frame is resampled.
    scaled_pass: Pass,
    scaled_pixels: Vec<u32>,
    resampler: Resampler,
    band_renderers: Vec<BandRenderer>,
}

/// The dynamic items and the damage of one target.
#[derive(Default)]
struct Pass {
    items: DynamicItems,
    previous_items: DynamicItems,
    damage: Damage,
}

/// The read-only inputs of a frame.
#[derive(Clone, Copy)]
struct FrameInputs<'a> {
    simd: Simd,
    view: &'a FrameView<'a>,
    lighting: Option<&'a Lighting<'a>>,
    light_changes: LightChanges,
    thread_count: usize,
}

impl Renderer {
    /// A renderer that uses the fastest SIMD instruction set of this processor.
    pub fn new() -> Self {
        Self::default()
    }

    /// A renderer that uses the given instruction set, for tests and benchmarks.
    pub fn with_simd(simd: Simd) -> Self {
        Self { simd, ..Self::default() }
    }

    /// The instruction set that it uses.
    pub fn simd(&self) -> Simd {
        self.simd
    }

    /// Draws a frame. It writes every pixel, unless the surface has an [age](Surface::with_age).
    pub fn draw(&mut self, scene: &Scene, camera: &Camera, surface: Surface) {
        let (view, state) = (&FrameView::new(scene, camera, surface.size), &mut self.state);
        let Viewport { output_area, resample_factor, .. } = view.viewport;
        (self.viewport, self.is_lit) = (view.viewport, camera.lit);
        state.output_pass.damage.begin_frame(
            output_area,
            resample_factor,
            surface.format,
            surface.age,
        );
        if !output_area.is_empty() {
            let has_new_lights = self.lights.update_lights(view);
            let lighting = Lighting::new(view, self.lights.update_bins(view));
            let key = CacheKey::new(view, lighting.is_some());
            let changes = state.cache.sync_scene(view, &mut state.variants, key, has_new_lights);
            state.begin_passes(view, changes.has_new_images);
            let thread_count = state.choose_thread_count(view);
            let inputs = FrameInputs {
                simd: self.simd,
                view,
                lighting: lighting.as_ref(),
                light_changes: changes.light,
                thread_count,
            };
            let target = Target {
                bytes: surface.bytes,
                stride: surface.stride,
                area: output_area,
                format: surface.format,
            };
            parallel::enter_pool(thread_count, || {
                state.emit_items(inputs);
                state.draw_passes(inputs, target);
            });
        }
        state.output_pass.damage.collect_redrawn_rects(output_area, &mut self.changed_rects);
    }

    /// The rectangles of the surface that the last frame wrote. They do not overlap.
    pub fn changed(&self) -> &[Rect] {
        &self.changed_rects
    }

    /// The sprites and marks of the last frame.
    pub(super) fn get_world_items(&self) -> &DynamicItems {
        match self.viewport.resample_factor {
            Some(_) => &self.state.scaled_pass.items,
            None => &self.state.output_pass.items,
        }
    }
}

impl FrameState {
    fn begin_passes(&mut self, view: &FrameView, has_new_images: bool) {
        let Viewport { area, output_area, resample_factor } = view.viewport;
        if resample_factor.is_some() {
            self.scaled_pass.damage.begin_frame(area, None, Format::Bgra, 1);
            if self.scaled_pixels.len() < area.point_count() + SOURCE_PADDING {
                // Enough for every zoom. The pages that are never written take no memory.
                let size = get_max_source_size(output_area.size());
                self.scaled_pixels =
                    vec![0; Rect::at(IVec2::ZERO, size).point_count() + SOURCE_PADDING];
            }
        } else {
            self.scaled_pass.damage.forget_target();
        }
        if has_new_images {
            self.output_pass.damage.damage_all();
            self.scaled_pass.damage.damage_all();
        }
    }

    fn choose_thread_count(&self, view: &FrameView) -> usize {
        let tiles = view.viewport.area.to_block_coords(RASTER_TILE);
        let copy_work =
            if self.output_pass.damage.clock.needs_full_redraw() { tiles.point_count() } else { 0 };
        let stale_work = self.cache.count_stale_layers(view.scene.time)
            * tiles.size().x as usize
            * WORK_PER_STALE_TILE;
        let work = copy_work + stale_work + view.scene.sprites.len() * WORK_PER_SPRITE;
        if work < MIN_PARALLEL_WORK {
            1
        } else {
            parallel::get_thread_count().min((work / WORK_PER_THREAD).max(2))
        }
    }

    /// Stages 1 to 3, for both passes.
    fn emit_items(&mut self, FrameInputs { simd, view, lighting, thread_count, .. }: FrameInputs) {
        let emitter =
            ItemEmitter { view, lighting, variants: &self.variants, clip: view.viewport.area };
        self.cache.refresh_bands(emitter, thread_count);
        let world_pass = if view.viewport.resample_factor.is_some() {
            let overlay_emitter = ItemEmitter { clip: view.viewport.output_area, ..emitter };
            self.output_pass.emit_items(simd, overlay_emitter, Content::Overlays, 1);
            self.scaled_pass.emit_items(simd, emitter, Content::World, thread_count)
        } else {
            self.output_pass.emit_items(simd, emitter, Content::Everything, thread_count)
        };
        std::mem::swap(&mut self.effects, &mut self.previous_effects);
        emitter.emit_see_through_effects(&mut self.effects);
        if self.effects != self.previous_effects {
            let areas = self.effects.iter_areas().chain(self.previous_effects.iter_areas());
            areas.for_each(|area| world_pass.damage.damage_area(area));
        }
        self.variants.commit();
    }

    /// Stages 4 to 6.
    fn draw_passes(
        &mut self,
        FrameInputs { simd, view, lighting, light_changes, thread_count }: FrameInputs,
        target: Target,
    ) {
        self.band_renderers
            .resize_with(self.band_renderers.len().max(thread_count), BandRenderer::default);
        let renderers = &mut self.band_renderers[..thread_count];
        let images = ImageTable::new(view.scene, &self.variants);
        let ring_layout = self.cache.get_ring_layout(view);
        let make_context = |dynamic_items| FrameContext {
            simd,
            view,
            images,
            lighting,
            light_changes,
            effects: &self.effects,
            dynamic_items,
            ring_layout,
        };
        let mut draw_scene = |items, damage: &mut Damage, target: Target| {
            let frame = make_context(items);
            let jobs =
                BandJobs::new(target, damage.iter_bands().enumerate().zip(&mut self.cache.bands));
            parallel::run_jobs(renderers, jobs, |renderer, (target, ((index, damage), band))| {
                renderer.draw_scene(&frame, BandJob { index, target, damage }, band);
            });
        };
        let Pass { items, previous_items, damage } = &mut self.output_pass;
        let Some(factor) = view.viewport.resample_factor else {
            return draw_scene([items, previous_items], damage, target);
        };
        let scaled = &mut self.scaled_pass;
        let scaled_target = Target::from_pixels(&mut self.scaled_pixels, view.viewport.area);
        draw_scene([&scaled.items, &scaled.previous_items], &mut scaled.damage, scaled_target);

        damage.damage_resampled(&scaled.damage, &view.viewport);
        self.resampler.configure(view.viewport.output_area, factor);
        let frame = make_context([items, previous_items]);
        parallel::run_jobs(
            renderers,
            BandJobs::new(target, damage.iter_bands().enumerate()),
            |renderer, (target, (index, damage))| {
                renderer.draw_resampled(
                    &frame,
                    BandJob { index, target, damage },
                    &self.resampler,
                    &self.scaled_pixels,
                );
            },
        );
    }
}

impl Pass {
    fn emit_items(
        &mut self,
        simd: Simd,
        emitter: ItemEmitter,
        content: Content,
        thread_count: usize,
    ) -> &mut Self {
        // The previous frame's items are only needed for a comparison.
        if self.damage.clock.is_partial() {
            std::mem::swap(&mut self.items, &mut self.previous_items);
        }
        self.items.rebuild(simd, emitter, content, thread_count);
        self
    }
}
