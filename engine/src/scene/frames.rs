//! Traversal of composed art, down to the images that it shows for a facing and a time.

use std::ops::Range;

use glam::DVec2;
use rustc_hash::FxHashSet;

use super::art::{Art, ArtEntry};
use super::parts::{ALWAYS, MAX_NESTING_DEPTH, MAX_PART_COUNT, Parts};
use super::sprite::Facing;
use crate::art_id::ArtId;
use crate::geometry::Rect;

/// One image that a piece of art shows.
#[derive(Clone, Copy)]
pub(crate) struct FrameImage<'a> {
    pub entry: &'a ArtEntry,
    /// What the offsets of the enclosing art add to the image's own, in whole pixels.
    pub shift: DVec2,
}

/// The state of one depth-first traversal.
struct Traversal<'a, 'b> {
    art: &'a Art,
    facing: Facing,
    elapsed: u64,
    /// The enclosing art. [`Art::animate`] can create cycles, which this detects.
    ancestors: [Option<ArtId>; MAX_NESTING_DEPTH as usize],
    /// The nodes that may still be visited, since `animate` can also deepen existing art.
    budget: u32,
    valid_time: Range<u64>,
    visit: &'b mut dyn FnMut(FrameImage<'a>),
}

impl Art {
    /// Visits the images that `id` shows `elapsed` milliseconds after its start, bottom first.
    /// Returns the range of `elapsed` in which they stay the same.
    pub(crate) fn visit_frame_images<'a>(
        &'a self,
        id: ArtId,
        facing: Facing,
        elapsed: u64,
        visit: &mut dyn FnMut(FrameImage<'a>),
    ) -> Range<u64> {
        let (budget, ancestors) = (MAX_PART_COUNT * (MAX_NESTING_DEPTH + 1), [None; _]);
        let mut traversal =
            Traversal { art: self, facing, elapsed, ancestors, budget, valid_time: ALWAYS, visit };
        traversal.visit_part(id, 0, DVec2::ZERO, false);
        traversal.valid_time
    }

    /// The fast path of [`Art::visit_frame_images`], for facings of animations of images and their
    /// subsets: the one image, and its trimmed area relative to a sprite's foot. `None` otherwise.
    #[inline(always)]
    pub(crate) fn find_single_image(
        &self,
        entry: &ArtEntry,
        facing: Facing,
        elapsed: u64,
    ) -> Option<(ArtId, Rect)> {
        let faced = match &entry.parts {
            Parts::Facings(ids) => self.entry(ids[facing as usize])?,
            _ => entry,
        };
        let id = match &faced.parts {
            Parts::Frames { timing, animation } => timing.find_frame(&animation.frames, elapsed).0,
            _ => faced.id,
        };
        let is_shifted = entry.offset_override.is_active() | faced.offset_override.is_active();
        self.get_sprite_area(id).filter(|_| !is_shifted).map(|area| (id, area))
    }

    /// Collects `id` and all art that it is composed of, including parts that were freed.
    pub(crate) fn collect_parts(&self, id: ArtId, parts: &mut FxHashSet<ArtId>) {
        let mut pending = Vec::new();
        let mut next = Some(id);
        while let Some(id) = next {
            if parts.insert(id) {
                pending.extend(self.entry(id).into_iter().flat_map(|entry| entry.parts.iter_ids()));
            }
            next = pending.pop();
        }
    }

    /// The length of the longest animation of `id` that plays once, if there is one.
    pub(crate) fn get_play_time(&self, id: ArtId, facing: Facing) -> Option<u64> {
        match &self.entry(id)?.parts {
            Parts::Still => None,
            Parts::Frames { timing, animation } => animation.once.then_some(timing.length),
            Parts::Facings(ids) => self.get_play_time(ids[facing as usize], facing),
            Parts::Stack(ids) => ids.iter().filter_map(|&id| self.get_play_time(id, facing)).max(),
        }
    }
}

impl Traversal<'_, '_> {
    fn visit_part(&mut self, id: ArtId, depth: usize, shift: DVec2, is_frame: bool) {
        let Some(entry) = self.art.entry(id).filter(|_| self.budget > 0) else { return };
        self.budget -= 1;
        let is_leaf = match entry.parts {
            Parts::Still => true,
            Parts::Frames { .. } => is_frame || self.ancestors[..depth].contains(&Some(id)),
            Parts::Facings(_) | Parts::Stack(_) => false,
        };
        if is_leaf || depth == self.ancestors.len() {
            return (self.visit)(FrameImage { entry, shift });
        }
        self.ancestors[depth] = Some(id);
        let get_offset = |part| Some(self.art.info(part)?.offset);
        let part_shift = shift + entry.offset_override.get_shift(entry.info.offset, get_offset);
        match &entry.parts {
            Parts::Still => {}
            Parts::Facings(ids) => {
                self.visit_part(ids[self.facing as usize], depth + 1, part_shift, false)
            }
            Parts::Stack(ids) => {
                ids.iter().for_each(|&id| self.visit_part(id, depth + 1, part_shift, false))
            }
            Parts::Frames { timing, animation } => {
                let (frame, time) = timing.find_frame(&animation.frames, self.elapsed);
                self.valid_time = intersect_times(&self.valid_time, &time);
                // Its own image already has its offset.
                self.visit_part(
                    frame,
                    depth + 1,
                    if frame == id { shift } else { part_shift },
                    true,
                );
            }
        }
    }
}

#[inline]
pub(crate) fn intersect_times(a: &Range<u64>, b: &Range<u64>) -> Range<u64> {
    a.start.max(b.start)..a.end.min(b.end)
}
