//! A workload as input for other renderers: culled and sorted blits of trimmed images, over a
//! precomposited ground.

use std::collections::HashMap;

use isoframe::{Art, ArtId, Colour, IVec2, Rect, reference};

use crate::Workload;

/// An image without transparent borders, as rows of `0xAARRGGBB` words.
#[derive(Default)]
pub struct SourceImage {
    /// The width and height.
    pub size: IVec2,
    /// The pixels with premultiplied alpha.
    pub premultiplied: Vec<u32>,
    /// The pixels with straight alpha.
    pub straight: Vec<u32>,
    /// Whether every alpha is 255, so that a copy can replace blending.
    pub is_opaque: bool,
}

/// One image drawn at one position.
#[derive(Clone, Copy)]
pub struct BlitCommand {
    /// An index into [`Recording::images`].
    pub image_index: u32,
    /// The destination pixels.
    pub rect: Rect,
}

/// The frames of a workload as lists of blits.
pub struct Recording {
    /// The images. The first is the ground under the camera's whole path, at the time of frame 0.
    pub images: Vec<SourceImage>,
    /// The blits of each frame, back to front, starting with the ground.
    pub frames: Vec<Vec<BlitCommand>>,
    /// The blit that draws each art at the origin, or `None` if the art is fully transparent.
    blit_cache: HashMap<ArtId, Option<BlitCommand>>,
}

impl Recording {
    /// Records the first `frame_count` frames of `workload`, [flattened](Workload::to_flattened).
    pub fn new(workload: &Workload, frame_count: u64) -> Self {
        let mut workload = workload.to_flattened();
        let images = vec![SourceImage::default()];
        let mut recording = Self { images, frames: Vec::new(), blit_cache: HashMap::new() };
        workload.seek_frame(0);
        recording.images[0] = recording.composite_ground(&workload);
        for frame_index in 0..frame_count {
            workload.seek_frame(frame_index);
            let view = workload.compute_view(frame_index);
            let rect = workload.compute_view_union().shifted(-view.min);
            let mut blits = vec![BlitCommand { image_index: 0, rect }];
            blits.extend(recording.list_blits(&workload, view, false));
            recording.frames.push(blits);
        }
        recording
    }

    fn composite_ground(&mut self, workload: &Workload) -> SourceImage {
        let view = workload.compute_view_union();
        let background = workload.camera.background.or(workload.scene.map.background);
        let background = pack_argb(Colour { a: 255, ..background.unwrap_or(Colour::BLACK) });
        let (size, bounds) = (view.size(), Rect::at(IVec2::ZERO, view.size()));
        let mut pixels = vec![background; size.element_product() as usize];
        for BlitCommand { image_index, rect } in self.list_blits(workload, view, true) {
            let fragments = rect.points().zip(&self.images[image_index as usize].premultiplied);
            for (point, &source) in fragments.filter(|(point, _)| bounds.contains(*point)) {
                let destination = &mut pixels[(point.y * size.x + point.x) as usize];
                *destination = source + scale_channels(*destination, !source >> 24);
            }
        }
        SourceImage::new(size, pixels)
    }

    /// Lists either the ground in `view` or everything else in it.
    fn list_blits(&mut self, workload: &Workload, view: Rect, is_ground: bool) -> Vec<BlitCommand> {
        let (scene, mut camera) = (&workload.scene, workload.camera.clone());
        camera.frame(scene.map.grid(), view);
        let entries = reference::draw_list(scene, &camera, view.size()).into_iter();
        let blits = entries.filter(|entry| entry.ground == is_ground).filter_map(|entry| {
            let add_image = || add_trimmed_image(&scene.art, entry.art, &mut self.images);
            let blit = (*self.blit_cache.entry(entry.art).or_insert_with(add_image))?;
            Some(BlitCommand { rect: blit.rect.shifted(entry.corner), ..blit })
        });
        blits.collect()
    }
}

impl SourceImage {
    fn new(size: IVec2, straight: Vec<u32>) -> Self {
        let premultiply = |&pixel: &u32| scale_channels(pixel | 255 << 24, pixel >> 24);
        let premultiplied = straight.iter().map(premultiply).collect();
        let is_opaque = straight.iter().all(|pixel| pixel >> 24 == 255);
        Self { size, premultiplied, straight, is_opaque }
    }
}

/// Appends the trimmed image of `id` to `images`, unless it is fully transparent.
fn add_trimmed_image(art: &Art, id: ArtId, images: &mut Vec<SourceImage>) -> Option<BlitCommand> {
    let (size, bytes) = (art.size(id)?, art.rgba(id)?);
    let read_pixel = |point: IVec2| {
        let [r, g, b, a] = bytes.as_chunks().0[(point.y * size.x + point.x) as usize];
        Colour { r, g, b, a }
    };
    let visible = Rect::at(IVec2::ZERO, size).points().filter(|&point| read_pixel(point).a != 0);
    let rect = visible.map(|point| Rect::at(point, IVec2::ONE)).reduce(Rect::union)?;
    let pixels = rect.points().map(read_pixel).map(pack_argb).collect();
    images.push(SourceImage::new(rect.size(), pixels));
    Some(BlitCommand { image_index: images.len() as u32 - 1, rect })
}

fn pack_argb(Colour { r, g, b, a }: Colour) -> u32 {
    u32::from_be_bytes([a, r, g, b])
}

/// Multiplies every channel of `pixel` by `factor / 255`.
fn scale_channels(pixel: u32, factor: u32) -> u32 {
    u32::from_be_bytes(pixel.to_be_bytes().map(|c| ((u32::from(c) * factor + 127) / 255) as u8))
}
