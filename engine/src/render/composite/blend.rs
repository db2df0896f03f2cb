//! Executes blend commands.

use fearless_simd::dispatch;

use crate::raster::cpu::{Simd, prefetch};
use crate::raster::kernels::blend::{BlendScratch, BlendSource, Blender};
use crate::raster::kernels::light::ModulationMap;
use crate::raster::surface::Target;
use crate::render::images::table::ImageTable;
use crate::render::visibility::commands::{CommandList, CommandMask};

/// How many commands ahead an image's header, and then its spans, are prefetched.
const IMAGE_PREFETCH_DISTANCE: usize = 6;
const SPAN_PREFETCH_DISTANCE: usize = 2;

/// Fills the modulation map for a mask that has a [`CommandMask::shaded_item`].
pub(super) type Shader<'a> = &'a dyn Fn(&CommandMask, &mut ModulationMap);

/// One thread's memory for executing commands.
#[derive(Default)]
pub(super) struct CommandExecutor {
    scratch: BlendScratch,
    pub map: ModulationMap,
}

impl CommandExecutor {
    /// Executes the commands of `list`, from the last to the first.
    pub fn execute_commands(
        &mut self,
        simd: Simd,
        target: &mut Target,
        list: &CommandList,
        images: &ImageTable,
        shade: Shader,
    ) {
        dispatch!(simd.level, simd => {
            let mut blender = Blender::new(simd, target, &mut self.scratch);
            let commands = &list.commands[..];
            for (index, command) in commands.iter().enumerate().rev() {
                let get_upcoming = |distance| &commands[index.saturating_sub(distance)];
                prefetch(images.get_image(get_upcoming(IMAGE_PREFETCH_DISTANCE).handle));
                let next = get_upcoming(SPAN_PREFETCH_DISTANCE);
                let source = &BlendSource {
                    slice: images.get_image(command.handle).get_spans(command.spans.clone()),
                    left: command.left,
                    image_row: command.image_row,
                    modulation: command.modulation,
                    upcoming_spans: images.get_image(next.handle).prefetch_spans(next.spans.start),
                };
                let Some(mask_index) = command.mask_index else {
                    blender.blend_spans(source);
                    continue;
                };
                let mask = &list.masks[mask_index as usize];
                if mask.shaded_item.is_some() {
                    shade(mask, &mut self.map);
                }
                blender.blend_masked(source, &mask.mask, mask.shaded_item.map(|_| &self.map));
            }
        });
    }
}
