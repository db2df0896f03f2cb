//! Blend commands: ranges of spans, each drawn whole or through a mask.

use std::ops::Range;

use crate::collections::{clear_with_headroom, grow_scratch};
use crate::geometry::Rect;
use crate::raster::band::to_band_row;
use crate::raster::image::SpanImage;
use crate::raster::mask::StripMask;
use crate::render::item::{ImageHandle, PositionedStrip};

pub(crate) struct Command {
    pub handle: ImageHandle,
    pub spans: Range<u32>,
    /// The world column of the strip's left edge.
    pub left: i32,
    pub modulation: u32,
    /// The world row of the image's top, modulo the band's height.
    pub image_row: u8,
    /// An index into [`CommandList::masks`], unless the spans are drawn whole.
    pub mask_index: Option<u32>,
}

#[derive(Clone, Default)]
pub(crate) struct CommandMask {
    pub mask: StripMask,
    /// The rows of the strip in which the mask has pixels.
    pub area: Rect,
    /// The index of the draw item, if it needs a modulation per pixel.
    pub shaded_item: Option<u32>,
}

/// Each method takes a strip and the `source` image that its handle refers to.
#[derive(Default)]
pub(crate) struct CommandList {
    pub commands: Vec<Command>,
    /// Scratch memory, of which the first `mask_count` entries are in use.
    pub masks: Vec<CommandMask>,
    mask_count: usize,
}

impl CommandList {
    #[inline]
    pub fn clear(&mut self) {
        clear_with_headroom(&mut self.commands);
        self.mask_count = 0;
    }

    /// Appends the world rows `rows` of `image`. The target must contain its columns.
    #[inline(always)]
    pub fn push_rows(&mut self, source: &SpanImage, image: &PositionedStrip, rows: Range<i32>) {
        self.push_command(source, image, rows, None);
    }

    /// Appends the pixels of `image` in `mask`, a non-empty mask of the same strip.
    #[inline(always)]
    pub fn push_masked(
        &mut self,
        source: &SpanImage,
        image: &PositionedStrip,
        mask: &StripMask,
        shaded_item: Option<u32>,
    ) {
        debug_assert!(!mask.is_empty());
        let (rows, index) = (mask.get_row_range(image.strip.area.min.y), self.mask_count);
        self.mask_count += 1;
        grow_scratch(&mut self.masks, self.mask_count);
        self.masks[index] = CommandMask {
            mask: mask.clone(),
            area: image.strip.with_rows(rows.clone()).area,
            shaded_item,
        };
        self.push_command(source, image, rows, Some(index as u32));
    }

    #[inline(always)]
    fn push_command(
        &mut self,
        source: &SpanImage,
        image: &PositionedStrip,
        rows: Range<i32>,
        mask_index: Option<u32>,
    ) {
        let PositionedStrip { strip, handle, modulation } = *image;
        let image_row = to_band_row(strip.image_top) as u8;
        let spans = source.find_strip_spans(&strip.with_rows(rows));
        self.commands.push(Command {
            handle,
            spans,
            left: strip.area.min.x,
            modulation,
            image_row,
            mask_index,
        });
    }
}
