//! Frames as files: one as a PNG, or many as a GIF.

use std::path::Path;

use anyhow::{Context, Result};
use isoframe::{IVec2, Rect, ivec2};
use isoframe_host::input::InputFiles;

use crate::output::write_bytes;
use crate::play::view::View;

/// A film shows this much of the middle of the view, at one frame in three.
const SIZE: IVec2 = ivec2(800, 450);
const EVERY: usize = 3;
/// It ends after this many of the game's frames.
const LONGEST: usize = 4 * 60;
/// A pixel is drawn again once a channel is this far from what the film shows.
const TOLERANCE: u8 = 9;

pub fn save(view: &View, path: &Path, inputs: &InputFiles) -> Result<()> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, view.size.x as u32, view.size.y as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    let pixels: Vec<[u8; 3]> = view.pixels.iter().copied().map(rgb).collect();
    encoder.write_header()?.write_image_data(pixels.as_flattened())?;
    write(path, inputs, &bytes)
}

/// A GIF in the making. Each frame holds only what changed, with a palette of its own.
pub struct Film {
    encoder: gif::Encoder<Vec<u8>>,
    area: Rect,
    shown: Vec<Option<[u8; 3]>>,
    frames: usize,
}

impl Film {
    pub fn new(view: &View) -> Result<Self> {
        let size = SIZE.min(view.size);
        let mut encoder = gif::Encoder::new(Vec::new(), size.x as u16, size.y as u16, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let (area, shown) =
            (Rect::at((view.size - size) / 2, size), vec![None; size.element_product() as usize]);
        Ok(Self { encoder, area, shown, frames: 0 })
    }

    pub fn record(&mut self, view: &View) -> Result<()> {
        self.frames += 1;
        if self.frames % EVERY != 1 || self.frames > LONGEST {
            return Ok(());
        }
        let pixels =
            self.area.points().map(|p| rgb(view.pixels[(p.y * view.size.x + p.x) as usize]));
        let changes = pixels.zip(&mut self.shown).flat_map(|(new @ [r, g, b], shown)| {
            if shown.is_some_and(|old| (0..3).all(|i| old[i].abs_diff(new[i]) < TOLERANCE)) {
                return [0; 4];
            }
            *shown = Some(new);
            [r, g, b, 255]
        });
        let (mut changes, size) = (changes.collect::<Vec<u8>>(), self.area.size());
        let mut frame = gif::Frame::from_rgba_speed(size.x as u16, size.y as u16, &mut changes, 2);
        (frame.delay, frame.dispose) = ((100 * EVERY / 60) as u16, gif::DisposalMethod::Keep);
        Ok(self.encoder.write_frame(&frame)?)
    }

    pub fn save(self, path: &Path, inputs: &InputFiles) -> Result<()> {
        write(path, inputs, &self.encoder.into_inner()?)
    }
}

fn rgb(word: u32) -> [u8; 3] {
    let [_, r, g, b] = word.to_be_bytes();
    [r, g, b]
}

fn write(path: &Path, inputs: &InputFiles, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    write_bytes(path, inputs, bytes)
}
