//! Parallelises a single-threaded peer: each thread draws one horizontal strip of the frame.

use anyhow::Result;
use isoframe::{Rect, ivec2};
use isoframe_workload::BlitCommand;
use rayon::prelude::*;

use super::{PeerInput, PeerRenderer};

/// One renderer per strip, from top to bottom.
pub struct Strips<R>(Vec<R>);

/// Calls `create_renderer` with the area of each of `input.thread_count` strips.
pub fn split_into_strips<R>(
    input: PeerInput,
    create_renderer: impl Fn(Rect) -> Result<R>,
) -> Result<Strips<R>> {
    let strip_count = (input.thread_count as i32).min(input.size.y);
    let areas = (0..strip_count).map(|index| {
        let [top, bottom] = [index, index + 1].map(|index| input.size.y * index / strip_count);
        Rect { min: ivec2(0, top), max: ivec2(input.size.x, bottom) }
    });
    Ok(Strips(areas.map(create_renderer).collect::<Result<_>>()?))
}

impl<R: PeerRenderer> PeerRenderer for Strips<R> {
    fn draw_frame(&mut self, blits: &[BlitCommand]) {
        self.0.par_iter_mut().for_each(|strip| strip.draw_frame(blits));
    }

    fn read_pixels(&self) -> Vec<u32> {
        self.0.iter().flat_map(R::read_pixels).collect()
    }
}

/// Yields the image index and destination, relative to `area`, of each blit that overlaps `area`.
pub fn cull_blits(blits: &[BlitCommand], area: Rect) -> impl Iterator<Item = (usize, Rect)> {
    let visible = blits.iter().filter(move |blit| blit.rect.overlaps(area));
    visible.map(move |blit| (blit.image_index as usize, blit.rect.shifted(-area.min)))
}
