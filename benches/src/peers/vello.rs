//! vello_cpu. Its red and blue channels are swapped, which does not affect blending.

use std::sync::Arc;

use anyhow::Result;
use isoframe::Rect;
use isoframe_workload::{BlitCommand, SourceImage};
use vello_cpu::kurbo::{self, Affine};
use vello_cpu::peniko::{ImageAlphaType, ImageQuality, ImageSampler};
use vello_cpu::{
    Image, ImageSource, PixelMetadata, Pixmap, RenderContext, RenderSettings, Resources,
};

use super::strips::{cull_blits, split_into_strips};
use super::{PeerConfig, PeerInput, PeerRenderer};

struct Vello {
    area: Rect,
    context: RenderContext,
    resources: Resources,
    target: Pixmap,
    images: Vec<Image>,
}

pub fn create_configs(input: PeerInput<'_>) -> Result<Vec<PeerConfig<'_>>> {
    let images: Vec<_> = input.sources.iter().map(convert_image).collect();
    let strips = split_into_strips(input, |area| Ok(Vello::new(&images, area, 0)))?;
    let mut configs = vec![PeerConfig::new("strips", strips)];
    if input.thread_count > 1 {
        let frame = Rect { max: input.size, ..Rect::default() };
        let renderer = Vello::new(&images, frame, input.thread_count as u16);
        configs.push(PeerConfig::new("own threads", renderer));
    }
    Ok(configs)
}

fn convert_image(source: &SourceImage) -> Image {
    let (bytes, size) = (bytemuck::cast_slice(&source.premultiplied).to_vec(), source.size);
    let metadata = PixelMetadata::new(ImageAlphaType::AlphaPremultiplied, !source.is_opaque);
    let pixmap = Pixmap::from_parts(bytes, size.x as u16, size.y as u16, metadata);
    let sampler = ImageSampler { quality: ImageQuality::Low, ..ImageSampler::default() };
    Image { image: ImageSource::Pixmap(Arc::new(pixmap)), sampler }
}

impl Vello {
    fn new(images: &[Image], area: Rect, num_threads: u16) -> Self {
        let [width, height] = area.size().to_array().map(|side| side as u16);
        let settings = RenderSettings { num_threads, ..RenderSettings::default() };
        Self {
            area,
            context: RenderContext::new_with(width, height, settings),
            resources: Resources::new(),
            target: Pixmap::new(width, height),
            images: images.to_vec(),
        }
    }
}

impl PeerRenderer for Vello {
    fn draw_frame(&mut self, blits: &[BlitCommand]) {
        self.context.reset();
        for (index, rect) in cull_blits(blits, self.area) {
            let (min, max) = (rect.min.as_dvec2(), rect.max.as_dvec2());
            self.context.set_paint(self.images[index].clone());
            self.context.set_paint_transform(Affine::translate((min.x, min.y)));
            self.context.fill_rect(&kurbo::Rect::new(min.x, min.y, max.x, max.y));
        }
        self.context.flush();
        self.context.render(&mut self.target, &mut self.resources);
    }

    fn read_pixels(&self) -> Vec<u32> {
        self.target.data().iter().map(|pixel| pixel.to_u32()).collect()
    }
}
