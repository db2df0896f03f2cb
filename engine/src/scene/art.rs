//! The store of a scene's images and of the animations, facings and stacks composed from them.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{DVec2, DVec3, IVec2, ivec2};

use super::journal::Journal;
use super::parts::{Animation, MAX_NESTING_DEPTH, MAX_PART_COUNT, Nesting, OffsetOverride, Parts};
use super::properties::Properties;
use super::traits::{Level, Traits};
use crate::art_id::ArtId;
use crate::error::Error;
use crate::geometry::{Rect, round_to_pixel};
use crate::raster::image::SpanImage;
use crate::raster::pixmap::Pixmap;
use crate::raster::{Colour, Format};

const MAX_SIDE: u32 = 16384;

/// The metadata of a piece of art.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ArtInfo {
    /// Moves the image. Without it, a sprite's foot is at the bottom centre, and a tile's bottom
    /// left is at that of its cell.
    ///
    /// An animation, facings or a stack starts with its first part's offset, and each part is drawn
    /// at its own. Changing the offset of the whole moves every part by the difference.
    pub offset: IVec2,
    /// Its own traits.
    pub traits: Traits,
    /// The traits of its tileset, which a layer's traits override.
    pub tileset_traits: Traits,
    /// Its class in Tiled.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
}

/// One piece of art. The fields that emitting a sprite reads come first, to share cache lines.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct ArtEntry {
    pub id: ArtId,
    /// This and `size` are derived from `info`, for sprites.
    pub level: Level,
    pub offset_override: OffsetOverride,
    pub parts: Parts,
    pub size: Option<DVec3>,
    nesting: Nesting,
    /// Its own image, or that of its first part.
    pub image: Arc<SpanImage>,
    pub info: ArtInfo,
}

impl ArtEntry {
    /// The top left corner of the untrimmed image, relative to a sprite's foot.
    pub fn sprite_origin(&self) -> DVec2 {
        let size = self.image.size();
        self.info.offset.as_dvec2() - ivec2(size.x / 2, size.y).as_dvec2()
    }
}

/// The images and animations of a scene. Clones share their pixels.
#[derive(Clone, Default)]
pub struct Art {
    slots: Vec<Option<ArtEntry>>,
    /// The image of each slot, in a dense table for the renderer.
    pub(crate) images: Vec<SpanImage>,
    /// The id and the trimmed area, relative to a sprite's foot, of each slot that can be drawn as
    /// a single image.
    sprite_areas: Vec<Option<(ArtId, Rect)>>,
    /// The next id of each freed slot.
    free_ids: Vec<ArtId>,
    /// The largest image side and offset, and the number of offset overrides, that there have been.
    max_side: i32,
    max_offset: u32,
    override_count: u32,
    /// The art whose own traits can make a floor that its layer would not.
    pub(super) floor_candidates: BTreeSet<ArtId>,
    pub(crate) journal: Journal<ArtId>,
}

impl Art {
    /// Adds an image from rows of red, green, blue and alpha bytes, not premultiplied.
    /// Each side is at most 16,384.
    pub fn add(&mut self, width: u32, height: u32, rgba: &[u8]) -> Result<ArtId, Error> {
        self.insert_entry(
            Arc::new(compile_image(width, height, rgba)?),
            Parts::Still,
            ArtInfo::default(),
        )
    }

    /// Adds an animation. Like facings and stacks, it starts with its first part's info.
    pub fn add_animation(&mut self, animation: Animation) -> Result<ArtId, Error> {
        self.add_parts(Parts::from_animation(animation))
    }

    /// Adds art that shows one of eight parts, in the order of [`Facing::ALL`](super::Facing::ALL).
    pub fn add_facings(&mut self, facings: [ArtId; 8]) -> Result<ArtId, Error> {
        self.add_parts(Parts::Facings(facings))
    }

    /// Adds art that draws its parts bottom first and sorts as one thing: body, armour, weapon.
    /// A part is any art, nested up to 16 levels deep.
    pub fn add_stack(&mut self, parts: &[ArtId]) -> Result<ArtId, Error> {
        self.add_parts(Parts::Stack(parts.to_vec()))
    }

    /// Adds a copy that shares its pixels and has its own info.
    pub fn duplicate(&mut self, id: ArtId) -> Result<ArtId, Error> {
        let entry = self.require_entry(id)?.clone();
        let copy = self.insert_entry(entry.image, entry.parts, entry.info)?;
        self.modify_entry(copy, |copy| copy.offset_override = entry.offset_override).map(|()| copy)
    }

    /// Replaces the image of `id`, wherever it is used.
    pub fn replace(
        &mut self,
        id: ArtId,
        width: u32,
        height: u32,
        rgba: &[u8],
    ) -> Result<(), Error> {
        let image = Arc::new(compile_image(width, height, rgba)?);
        self.modify_entry(id, |entry| entry.image = image)
    }

    /// Makes `id` play an animation, which may have `id`'s own image among its frames.
    pub fn animate(&mut self, id: ArtId, animation: Animation) -> Result<(), Error> {
        let parts = Parts::from_animation(animation);
        self.validate_parts(&parts)?;
        let (offset, nesting) = (self.require_entry(id)?.info.offset, self.measure_nesting(&parts));
        let reference = parts.iter_ids().find(|&part| part != id).and_then(|part| self.entry(part));
        let reference = reference.map(|part| (part.id, part.info.offset));
        self.modify_entry(id, |entry| {
            (entry.parts, entry.nesting) = (parts, nesting);
            entry.offset_override = OffsetOverride::new(offset, reference);
        })
    }

    /// Changes the offset, traits or properties of `id`.
    pub fn update(&mut self, id: ArtId, change: impl FnOnce(&mut ArtInfo)) -> Result<(), Error> {
        self.modify_entry(id, |entry| change(&mut entry.info))
    }

    /// Frees `id`, but not its parts. Whatever still references it is not drawn.
    pub fn free(&mut self, id: ArtId) -> Result<(), Error> {
        self.require_entry(id)?;
        self.slots[id.slot()] = None;
        self.images[id.slot()] = SpanImage::default();
        self.sprite_areas[id.slot()] = None;
        self.floor_candidates.remove(&id);
        // A slot that has run out of generations is retired, so that no id is ever reused.
        self.free_ids.extend(id.next_generation());
        self.journal.record(id);
        Ok(())
    }

    /// The offset, traits and properties of `id`.
    pub fn info(&self, id: ArtId) -> Option<&ArtInfo> {
        Some(&self.entry(id)?.info)
    }

    /// The animation that `id` plays, if it is one.
    pub fn animation(&self, id: ArtId) -> Option<&Animation> {
        match &self.entry(id)?.parts {
            Parts::Frames { animation, .. } => Some(animation),
            _ => None,
        }
    }

    /// The size of its image, or of its first part's.
    pub fn size(&self, id: ArtId) -> Option<IVec2> {
        Some(self.entry(id)?.image.size())
    }

    /// The bytes of that image, laid out as [`Art::add`] takes them.
    pub fn rgba(&self, id: ArtId) -> Option<Vec<u8>> {
        let image = &self.entry(id)?.image;
        let pixels = Pixmap::from_image(image, Rect::at(IVec2::ZERO, image.size())).into_pixels();
        Some(
            pixels.into_iter().flat_map(|pixel| Format::RgbaStraight.encode_pixel(pixel)).collect(),
        )
    }

    #[cfg(feature = "formats")]
    pub(crate) fn add_image(
        &mut self,
        image: Arc<SpanImage>,
        info: ArtInfo,
    ) -> Result<ArtId, Error> {
        self.insert_entry(image, Parts::Still, info)
    }

    /// Like [`Art::replace`], with an image that is already compiled.
    #[cfg(feature = "formats")]
    pub(crate) fn set_image(&mut self, id: ArtId, image: SpanImage) {
        _ = self.modify_entry(id, |entry| entry.image = Arc::new(image));
    }

    #[inline]
    pub(crate) fn entry(&self, id: ArtId) -> Option<&ArtEntry> {
        self.get_slot(id.slot()).filter(|entry| entry.id == id)
    }

    #[inline]
    pub(crate) fn get_slot(&self, slot: usize) -> Option<&ArtEntry> {
        self.slots.get(slot)?.as_ref()
    }

    /// The trimmed area of the image of `id`, relative to a sprite's foot. `None` for facings and
    /// stacks.
    #[inline(always)]
    pub(crate) fn get_sprite_area(&self, id: ArtId) -> Option<Rect> {
        let (slot_id, area) = (*self.sprite_areas.get(id.slot())?)?;
        (slot_id == id).then_some(area)
    }

    /// An upper bound on the distance that offset overrides move any part, along each axis.
    pub(crate) fn max_part_shift(&self) -> f64 {
        // Each override sums four offsets.
        4.0 * f64::from(self.max_offset) * f64::from(self.override_count.min(MAX_NESTING_DEPTH))
    }

    /// An upper bound on the distance from a sprite's foot to any of its pixels, along each axis.
    pub(crate) fn max_sprite_extent(&self) -> f64 {
        f64::from(self.max_side) + f64::from(self.max_offset) + self.max_part_shift()
    }

    fn require_entry(&self, id: ArtId) -> Result<&ArtEntry, Error> {
        self.entry(id).ok_or(Error::NoSuchArt(id))
    }

    /// Returns the first part.
    fn validate_parts(&self, parts: &Parts) -> Result<&ArtEntry, Error> {
        parts.iter_ids().try_for_each(|id| self.require_entry(id).map(drop))?;
        let Nesting { depth, part_count } = self.measure_nesting(parts);
        if depth > MAX_NESTING_DEPTH || part_count > MAX_PART_COUNT {
            return Err(Error::TooManyParts);
        }
        self.require_entry(parts.iter_ids().next().ok_or(Error::NoParts)?)
    }

    fn measure_nesting(&self, parts: &Parts) -> Nesting {
        // An animation that is a frame is not played, so its own nesting does not count.
        let is_played = |part: &&ArtEntry| parts.is_group() || part.parts.is_group();
        let entries = parts.iter_ids().filter_map(|id| self.entry(id));
        parts.combine_nesting(
            entries.map(|part| if is_played(&part) { part.nesting } else { Nesting::IMAGE }),
        )
    }

    fn add_parts(&mut self, parts: Parts) -> Result<ArtId, Error> {
        let first = self.validate_parts(&parts)?;
        let (image, info) = (Arc::clone(&first.image), first.info.clone());
        let offset_override = OffsetOverride::new(info.offset, Some((first.id, info.offset)));
        let id = self.insert_entry(image, parts, info)?;
        self.modify_entry(id, |entry| entry.offset_override = offset_override).map(|()| id)
    }

    fn insert_entry(
        &mut self,
        image: Arc<SpanImage>,
        parts: Parts,
        info: ArtInfo,
    ) -> Result<ArtId, Error> {
        let new_id = ArtId::from_bits(self.slots.len().max(1) as u32).filter(|id| id.slot() != 0);
        let id = self.free_ids.pop().or(new_id).ok_or(Error::TooMuchArt)?;
        let slot_count = self.slots.len().max(id.slot() + 1);
        self.slots.resize(slot_count, None);
        self.images.resize_with(slot_count, SpanImage::default);
        self.sprite_areas.resize(slot_count, None);
        let (offset_override, nesting) =
            (OffsetOverride::new(info.offset, None), self.measure_nesting(&parts));
        self.slots[id.slot()] = Some(ArtEntry {
            id,
            level: Level::Sprite,
            offset_override,
            parts,
            size: None,
            nesting,
            image,
            info,
        });
        self.modify_entry(id, |_| ()).map(|()| id)
    }

    /// Applies `modify`, and updates everything that is derived from the entry.
    fn modify_entry(&mut self, id: ArtId, modify: impl FnOnce(&mut ArtEntry)) -> Result<(), Error> {
        let slot = self.slots.get_mut(id.slot()).and_then(Option::as_mut);
        let entry = slot.filter(|entry| entry.id == id).ok_or(Error::NoSuchArt(id))?;
        modify(entry);
        let traits = entry.info.traits.or(entry.info.tileset_traits);
        entry.level = traits.level.unwrap_or_default();
        entry.size = traits.size(entry.image.size().y.into());
        if traits.z.or(traits.size_z).is_some() || traits.level == Some(Level::Ground) {
            self.floor_candidates.insert(id);
        }
        let is_override_new = entry.offset_override.update(entry.info.offset);
        self.override_count = self.override_count.saturating_add(is_override_new.into());
        self.images[id.slot()] = SpanImage::clone(&entry.image);
        let origin = round_to_pixel(entry.sprite_origin()).filter(|_| !entry.parts.is_group());
        self.sprite_areas[id.slot()] =
            origin.map(|origin| (id, entry.image.bounds().shifted(origin)));
        self.max_side = self.max_side.max(entry.image.size().max_element());
        let IVec2 { x, y } = entry.info.offset;
        self.max_offset = self.max_offset.max(x.unsigned_abs()).max(y.unsigned_abs());
        self.journal.record(id);
        Ok(())
    }
}

fn compile_image(width: u32, height: u32, rgba: &[u8]) -> Result<SpanImage, Error> {
    if width.max(height) > MAX_SIDE {
        return Err(Error::TooLarge { width, height, most: MAX_SIDE });
    }
    let (needed, found) = (4 * u64::from(width) * u64::from(height), rgba.len() as u64);
    if needed != found {
        return Err(Error::BufferSize { width, height, needed, found });
    }
    let pixels = rgba.as_chunks().0.iter().map(|&[r, g, b, a]| Colour { r, g, b, a }.to_pixel());
    Ok(SpanImage::new(ivec2(width as i32, height as i32), &pixels.collect::<Vec<_>>()))
}
