//! The static items of a band that are not flat ground, as strips sorted by key.
//!
//! Items that use layer order keep Tiled's order among themselves. Where Tiled draws one over a
//! *donor* with a nearer key, those pixels become a separate, masked strip with the donor's depth.

use std::cmp::Reverse;

use fearless_simd::{Simd, dispatch};

use crate::collections::clear_with_headroom;
use crate::geometry::{Grid, Rect};
use crate::raster::band::{to_column, to_columns};
use crate::raster::cpu;
use crate::raster::image::MaskKind;
use crate::raster::mask::StripMask;
use crate::render::images::table::ImageTable;
use crate::render::item::{LayerItems, LightSampling, PositionedStrip, StaticItem};
use crate::render::occluders::{Occluder, OccluderIndex};
use crate::render::order::{DepthInfo, SortKey};

/// The fixed cost of drawing a strip, in units of blending one pixel.
const STRIP_COST: usize = 300;

/// What every frame reads of a standing strip.
#[derive(Clone, Copy)]
pub(crate) struct StandingStrip {
    /// Its modulation includes light.
    pub image: PositionedStrip,
    pub key: SortKey,
    /// An index into [`StandingStrips::details`], which is in Tiled's order.
    pub detail_index: u32,
    pub has_clip: bool,
    pub is_lit_per_pixel: bool,
    pub is_hidden_by_fog: bool,
}

pub(crate) struct StandingDetail {
    pub depth: DepthInfo,
    pub light_sampling: LightSampling,
    pub unlit_modulation: u32,
    /// The index of its mask, unless it has all the pixels of its strip.
    clip_index: Option<u32>,
}

#[derive(Default)]
pub(crate) struct StandingStrips {
    /// Nearest first.
    pub strips: Vec<StandingStrip>,
    pub details: Vec<StandingDetail>,
    /// Its ranks are indices into `strips`.
    pub occluders: OccluderIndex,
    /// The time to draw all the strips, in units of blending one pixel.
    pub draw_cost: usize,
    clips: Vec<StripMask>,
}

/// One thread's memory for [`StandingStrips::rebuild`].
#[derive(Default)]
pub(crate) struct DonorIndex {
    /// For each column of raster tiles, the indices of the donor strips that overlap it.
    columns: Vec<Vec<u32>>,
    first_column: i32,
    max_key: SortKey,
    candidates: Vec<u32>,
}

impl StandingStrips {
    /// Rebuilds the strips, unlit, from the items that overlap `area` of a band.
    pub fn rebuild(
        &mut self,
        simd: cpu::Simd,
        layers: &[LayerItems],
        area: Rect,
        grid: &Grid,
        images: &ImageTable,
        donors: &mut DonorIndex,
    ) {
        clear_with_headroom(&mut self.strips);
        clear_with_headroom(&mut self.details);
        clear_with_headroom(&mut self.clips);
        donors.reset(area);
        for layer in layers {
            if layer.instances.is_empty() && donors.is_empty() {
                continue;
            }
            for packed in &layer.items {
                if !packed.is_ground || packed.uses_layer_order && !donors.is_empty() {
                    let item = layer.unpack_item(packed, grid);
                    packed
                        .image
                        .iter_strips(area)
                        .for_each(|strip| self.add_strip(simd, strip, &item, images, donors));
                }
            }
        }
        self.strips.sort_unstable_by_key(|strip| Reverse((strip.key, strip.detail_index)));
        let occluders = self.strips.iter().zip(0..).map(|(strip, rank)| Occluder {
            rank,
            area: strip.image.strip.area,
            bounds: self.details[strip.detail_index as usize].depth.bounds(),
        });
        self.occluders.rebuild(to_columns(area), occluders);
        self.draw_cost =
            self.strips.iter().map(|strip| STRIP_COST + strip.image.strip.area.point_count()).sum();
    }

    #[inline(always)]
    pub fn get_detail(&self, strip: &StandingStrip) -> &StandingDetail {
        &self.details[strip.detail_index as usize]
    }

    /// The pixels that `strip` is limited to.
    #[inline(always)]
    pub fn get_clip(&self, strip: &StandingStrip) -> Option<&StripMask> {
        let index = strip.has_clip.then(|| self.get_detail(strip).clip_index)??;
        Some(&self.clips[index as usize])
    }

    fn add_strip(
        &mut self,
        simd: cpu::Simd,
        strip: PositionedStrip,
        item: &StaticItem,
        images: &ImageTable,
        donors: &mut DonorIndex,
    ) {
        let (depth, mut remainder) = (item.instance.depth, None);
        if item.uses_layer_order
            && donors.find_candidates(&self.strips, strip.strip.area, depth.key)
        {
            remainder = dispatch!(simd.level, simd => {
                self.split_by_donors(simd, strip, item, images, &donors.candidates)
            });
        }
        if !depth.is_ground() && !remainder.as_ref().is_some_and(StripMask::is_empty) {
            if item.uses_layer_order {
                donors.add_donor(self.strips.len() as u32, strip.strip.area, depth.key);
            }
            self.push_strip(strip, item, depth, remainder);
        }
    }

    /// Adds a strip for the pixels that each of `donors`, nearest first, takes. Returns the rest,
    /// or `None` if they take nothing.
    #[inline(always)]
    fn split_by_donors<S: Simd>(
        &mut self,
        simd: S,
        strip: PositionedStrip,
        item: &StaticItem,
        images: &ImageTable,
        donors: &[u32],
    ) -> Option<StripMask> {
        let ([mut remainder, mut shared, mut donor_mask], mut is_split) =
            (<[StripMask; 3]>::default(), false);
        remainder.load(simd, images.get_mask(&strip, MaskKind::Visible));
        for &index in donors {
            let donor = self.strips[index as usize];
            donor_mask.load(simd, images.get_mask(&donor.image, MaskKind::Visible));
            shared.load_intersection(simd, &remainder, &donor_mask);
            if !shared.is_empty() {
                remainder.subtract(simd, &shared);
                self.push_strip(strip, item, self.get_detail(&donor).depth, Some(shared.clone()));
                is_split = true;
            }
            if remainder.is_empty() {
                break;
            }
        }
        is_split.then_some(remainder)
    }

    fn push_strip(
        &mut self,
        image: PositionedStrip,
        item: &StaticItem,
        depth: DepthInfo,
        clip: Option<StripMask>,
    ) {
        let (detail_index, has_clip) = (self.details.len() as u32, clip.is_some());
        self.strips.push(StandingStrip {
            image,
            key: depth.key,
            detail_index,
            has_clip,
            is_lit_per_pixel: false,
            is_hidden_by_fog: false,
        });
        let clip_index = has_clip.then_some(self.clips.len() as u32);
        let light_sampling = item.instance.light_sampling;
        self.details.push(StandingDetail {
            depth,
            light_sampling,
            unlit_modulation: image.modulation,
            clip_index,
        });
        self.clips.extend(clip);
    }
}

impl DonorIndex {
    fn reset(&mut self, area: Rect) {
        // Strips can overhang the area by one column.
        (self.first_column, self.max_key) = (to_column(area.min.x) - 1, SortKey::default());
        self.columns.resize_with(self.columns.len().max(to_columns(area).len() + 2), Vec::new);
        self.columns.iter_mut().for_each(clear_with_headroom);
    }

    fn is_empty(&self) -> bool {
        self.max_key == SortKey::default()
    }

    fn add_donor(&mut self, index: u32, area: Rect, key: SortKey) {
        to_columns(area)
            .for_each(|column| self.columns[(column - self.first_column) as usize].push(index));
        self.max_key = self.max_key.max(key);
    }

    /// Lists the donors that overlap `area` and are nearer than `key`, nearest first. Returns
    /// `true` if there are any.
    fn find_candidates(&mut self, strips: &[StandingStrip], area: Rect, key: SortKey) -> bool {
        if self.max_key <= key {
            return false;
        }
        clear_with_headroom(&mut self.candidates);
        for column in to_columns(area) {
            let donors = self.columns[(column - self.first_column) as usize].iter();
            self.candidates.extend(donors.filter(|&&index| {
                let donor = &strips[index as usize];
                (donor.key > key) & donor.image.strip.area.overlaps(area)
            }));
        }
        self.candidates.sort_unstable_by_key(|&index| Reverse((strips[index as usize].key, index)));
        self.candidates.dedup();
        !self.candidates.is_empty()
    }
}
