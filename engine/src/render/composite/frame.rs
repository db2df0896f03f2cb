//! What the bands of one pass share, and the division of its target into bands.

use crate::raster::Simd;
use crate::raster::band::RASTER_TILE;
use crate::raster::ring::RingLayout;
use crate::raster::surface::Target;
use crate::render::binning::DynamicItems;
use crate::render::images::table::ImageTable;
use crate::render::shading::light::Lighting;
use crate::render::shading::see_through::SeeThroughEffects;
use crate::render::tile_cache::lighting::LightChanges;
use crate::render::view::FrameView;

#[derive(Clone, Copy)]
pub(crate) struct FrameContext<'a> {
    pub simd: Simd,
    pub view: &'a FrameView<'a>,
    pub images: ImageTable<'a>,
    pub lighting: Option<&'a Lighting<'a>>,
    pub light_changes: LightChanges,
    pub effects: &'a SeeThroughEffects,
    /// Those of this frame and of the previous one.
    pub dynamic_items: [&'a DynamicItems; 2],
    pub ring_layout: RingLayout,
}

/// Pairs each band of a target with the next of `states`, of which there must be one per band.
pub(crate) struct BandJobs<'a, I> {
    remainder: Option<Target<'a>>,
    states: I,
}

impl<'a, I> BandJobs<'a, I> {
    pub fn new(target: Target<'a>, states: I) -> Self {
        Self { remainder: Some(target), states }
    }
}

impl<'a, I: Iterator> Iterator for BandJobs<'a, I> {
    type Item = (Target<'a>, I::Item);

    fn next(&mut self) -> Option<Self::Item> {
        let (state, target) = (self.states.next()?, self.remainder.take()?);
        let next_top = (target.area.min.y | (RASTER_TILE.y - 1)) + 1;
        let [band, remainder] = target.split_at_row(next_top);
        self.remainder = Some(remainder);
        Some((band, state))
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for BandJobs<'_, I> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let (state, target) = (self.states.next_back()?, self.remainder.take()?);
        let top = (target.area.max.y - 1) & !(RASTER_TILE.y - 1);
        let [remainder, band] = target.split_at_row(top);
        self.remainder = Some(remainder);
        Some((band, state))
    }
}
