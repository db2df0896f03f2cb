//! Draws the standing and the dynamic strips of a band, in depth order.

use fearless_simd::dispatch;

use super::blend::CommandExecutor;
use super::per_pixel::{PixelSorter, SortInputs};
use crate::raster::Simd;
use crate::raster::kernels::light::ModulationMap;
use crate::raster::surface::Target;
use crate::render::item::LightSampling;
use crate::render::tile_cache::lighting::BandLight;
use crate::render::visibility::commands::{CommandList, CommandMask};
use crate::render::visibility::draw_list::{DrawContext, DrawList, ItemSource};
use crate::render::visibility::resolve::Resolver;

/// One thread's memory for drawing strips.
#[derive(Default)]
pub(super) struct StripRenderer {
    list: DrawList,
    resolver: Resolver,
    commands: CommandList,
    pixel_sorter: PixelSorter,
    executor: CommandExecutor,
}

impl StripRenderer {
    /// `load_base` writes the pixels under the strips. It is called just before blending, so that
    /// they are still in the processor's cache.
    pub fn draw_strips(
        &mut self,
        simd: Simd,
        target: &mut Target,
        context: &DrawContext,
        light: &BandLight,
        load_base: impl FnOnce(&mut Target, &mut ModulationMap),
    ) {
        self.resolve_strips(simd, context);
        let Self { list, resolver, commands, pixel_sorter, executor } = self;
        load_base(target, &mut executor.map);
        let shade = |mask: &CommandMask, map: &mut ModulationMap| {
            fill_modulation_map(simd, context, list, light, mask, map)
        };
        executor.execute_commands(simd, target, commands, context.images, &shade);
        for &column in &resolver.per_pixel_columns {
            pixel_sorter.draw_tile(
                SortInputs { simd, context, list, boxes: &resolver.boxes, shade: &shade },
                target,
                column,
                executor,
            );
        }
    }

    fn resolve_strips(&mut self, simd: Simd, context: &DrawContext) {
        dispatch!(simd.level, simd => {
            self.list.rebuild(simd, context);
            self.resolver.resolve_band(simd, context, &self.list, &mut self.commands);
        });
    }
}

/// Computes the light of a raised floor and the fades, over the area of `mask`.
fn fill_modulation_map(
    simd: Simd,
    context: &DrawContext,
    list: &DrawList,
    light: &BandLight,
    mask: &CommandMask,
    map: &mut ModulationMap,
) {
    let Some(ItemSource::Static(index)) =
        mask.shaded_item.map(|index| list.items[index as usize].source)
    else {
        unreachable!("only static strips are shaded per pixel");
    };
    let (strip, area) = (&context.standing.strips[index as usize], mask.area);
    dispatch!(simd.level, simd => {
        match context.standing.get_detail(strip).light_sampling {
            LightSampling::Plane { height, .. } if strip.is_lit_per_pixel => {
                map.fill_light(simd, area, light.get_lattice(height));
            }
            _ => map.fill_identity(area),
        }
        for fade in context.iter_fades(strip).filter(|fade| fade.area.overlaps(area)) {
            map.modulate_area(
                fade.area.intersection(area),
                #[inline(always)]
                |pixel| fade.get_modulation(pixel),
            );
        }
    });
}
