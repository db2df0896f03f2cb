//! tiny-skia. Its red and blue channels are swapped, which does not affect blending.

use anyhow::{Context, Result};
use isoframe::Rect;
use isoframe_workload::{BlitCommand, SourceImage};
use tiny_skia::{BlendMode, Pixmap, PixmapPaint, PixmapRef, Transform};

use super::strips::{cull_blits, split_into_strips};
use super::{PeerConfig, PeerInput, PeerRenderer};

struct Skia<'a> {
    area: Rect,
    target: Pixmap,
    images: Vec<(PixmapRef<'a>, PixmapPaint)>,
}

pub fn create_configs(input: PeerInput<'_>) -> Result<Vec<PeerConfig<'_>>> {
    let create_renderer =
        |area| Skia::new(input.sources, area).context("tiny-skia cannot create an image");
    Ok(vec![PeerConfig::new("strips", split_into_strips(input, create_renderer)?)])
}

impl<'a> Skia<'a> {
    fn new(sources: &'a [SourceImage], area: Rect) -> Option<Self> {
        let target = Pixmap::new(area.size().x as u32, area.size().y as u32)?;
        Some(Self { area, target, images: sources.iter().map(wrap_image).collect::<Option<_>>()? })
    }
}

fn wrap_image(source: &SourceImage) -> Option<(PixmapRef<'_>, PixmapPaint)> {
    let (bytes, size) = (bytemuck::cast_slice(&source.premultiplied), source.size.as_uvec2());
    let blend_mode = if source.is_opaque { BlendMode::Source } else { BlendMode::SourceOver };
    let paint = PixmapPaint { blend_mode, ..PixmapPaint::default() };
    Some((PixmapRef::from_bytes(bytes, size.x, size.y)?, paint))
}

impl PeerRenderer for Skia<'_> {
    fn draw_frame(&mut self, blits: &[BlitCommand]) {
        for (index, Rect { min, .. }) in cull_blits(blits, self.area) {
            let (image, paint) = &self.images[index];
            self.target.draw_pixmap(min.x, min.y, *image, paint, Transform::identity(), None);
        }
    }

    fn read_pixels(&self) -> Vec<u32> {
        self.target.data().as_chunks().0.iter().map(|&bytes| u32::from_ne_bytes(bytes)).collect()
    }
}
