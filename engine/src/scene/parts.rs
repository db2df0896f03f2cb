//! The ways in which art is composed of other art: animations, facings and stacks.

use std::num::NonZeroU64;
use std::ops::Range;

use glam::{DVec2, IVec2};

use crate::art_id::ArtId;

/// The time range in which a still image is shown.
pub(crate) const ALWAYS: Range<u64> = 0..u64::MAX;
pub(super) const MAX_NESTING_DEPTH: u32 = 16;
/// The most images that one piece of art shows at once.
pub(super) const MAX_PART_COUNT: u32 = 4096;

/// Art shown in sequence.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Animation {
    /// Each frame, and its duration in milliseconds. As in Tiled, the animation stops on a frame of
    /// duration 0, and a frame that is itself an animation shows only its own image.
    pub frames: Vec<(ArtId, u32)>,
    /// Whether it stays on its last frame, and does not loop.
    pub once: bool,
}

#[derive(Clone)]
pub(crate) enum Parts {
    Still,
    Frames { timing: Timing, animation: Animation },
    Facings([ArtId; 8]),
    Stack(Vec<ArtId>),
}

/// What is precomputed from an [`Animation`].
#[derive(Clone, Copy)]
pub(crate) struct Timing {
    /// The time until it loops or stops.
    pub length: u64,
    is_looping: bool,
    /// The duration of every frame, if it loops and they are all equal.
    frame_duration: Option<NonZeroU64>,
}

/// The size of the tree of parts below a piece of art.
#[derive(Clone, Copy)]
pub(super) struct Nesting {
    pub depth: u32,
    /// The most images that it shows at once.
    pub part_count: u32,
}

impl Nesting {
    pub const IMAGE: Self = Self { depth: 0, part_count: 1 };
}

impl Parts {
    pub fn from_animation(animation: Animation) -> Self {
        let durations = animation.frames.iter().map(|&(_, duration)| u64::from(duration));
        let is_looping = !animation.once && durations.clone().all(|duration| duration != 0);
        let is_uniform = animation.frames.is_sorted_by(|a, b| a.1 == b.1);
        let first_duration = durations.clone().next().filter(|_| is_looping && is_uniform);
        let length = durations.take_while(|&duration| duration != 0).sum();
        let timing =
            Timing { length, is_looping, frame_duration: first_duration.and_then(NonZeroU64::new) };
        Self::Frames { timing, animation }
    }

    /// Whether it is facings or a stack, which have no image of their own to show.
    #[inline]
    pub fn is_group(&self) -> bool {
        matches!(self, Self::Facings(_) | Self::Stack(_))
    }

    pub fn iter_ids(&self) -> impl Iterator<Item = ArtId> {
        let (frames, others): (&[(ArtId, u32)], &[ArtId]) = match self {
            Self::Still => (&[], &[]),
            Self::Frames { animation, .. } => (&animation.frames, &[]),
            Self::Facings(ids) => (&[], ids),
            Self::Stack(ids) => (&[], ids),
        };
        frames.iter().map(|&(id, _)| id).chain(others.iter().copied())
    }

    /// Its nesting, given that of each part.
    pub(super) fn combine_nesting(&self, parts: impl Iterator<Item = Nesting>) -> Nesting {
        let combine = if matches!(self, Self::Stack(_)) { u32::saturating_add } else { u32::max };
        let combined = parts.reduce(|a, b| Nesting {
            depth: a.depth.max(b.depth),
            part_count: combine(a.part_count, b.part_count),
        });
        combined.map_or(Nesting::IMAGE, |nesting| Nesting { depth: nesting.depth + 1, ..nesting })
    }
}

impl Timing {
    /// The frame shown `elapsed` milliseconds after the start, and the range of times that show it.
    /// `frames` must not be empty.
    #[inline(always)]
    pub fn find_frame(&self, frames: &[(ArtId, u32)], elapsed: u64) -> (ArtId, Range<u64>) {
        if let Some(duration) = self.frame_duration {
            let (count, start) = (elapsed / duration, elapsed - elapsed % duration);
            let frame = frames[(count % frames.len() as u64) as usize];
            return (frame.0, start..start.saturating_add(duration.get()));
        }
        let mut start = if self.is_looping { elapsed - elapsed % self.length } else { 0 };
        for &(id, duration) in frames {
            let end = if duration == 0 { u64::MAX } else { start.saturating_add(duration.into()) };
            if elapsed < end || duration == 0 {
                return (id, start..end);
            }
            start = end;
        }
        (frames[frames.len() - 1].0, start..u64::MAX)
    }
}

/// Tells how far the offset of composed art moves its parts.
///
/// The whole inherits an offset that its parts already apply, so only a later change counts. A change
/// that was also made to the parts, as when every tile of a tileset is moved, counts once.
#[derive(Clone, Copy)]
pub(crate) struct OffsetOverride {
    is_active: bool,
    initial_offset: IVec2,
    /// One of the parts, and its offset when the whole was composed.
    reference: Option<(ArtId, IVec2)>,
}

impl OffsetOverride {
    pub(super) fn new(initial_offset: IVec2, reference: Option<(ArtId, IVec2)>) -> Self {
        Self { is_active: false, initial_offset, reference }
    }

    /// Records the current `offset` of the whole. Returns `true` if that activates the override.
    pub(super) fn update(&mut self, offset: IVec2) -> bool {
        let is_active = self.reference.is_some() && offset != self.initial_offset;
        !std::mem::replace(&mut self.is_active, is_active) && is_active
    }

    #[inline(always)]
    pub fn is_active(&self) -> bool {
        self.is_active
    }

    /// The shift of the parts, given the `offset` of the whole and a lookup of a part's offset.
    pub(super) fn get_shift(
        &self,
        offset: IVec2,
        get_offset: impl Fn(ArtId) -> Option<IVec2>,
    ) -> DVec2 {
        let Some((part, part_offset)) = self.reference.filter(|_| self.is_active) else {
            return DVec2::ZERO;
        };
        let part_change =
            get_offset(part).unwrap_or(part_offset).as_dvec2() - part_offset.as_dvec2();
        offset.as_dvec2() - self.initial_offset.as_dvec2() - part_change
    }
}
