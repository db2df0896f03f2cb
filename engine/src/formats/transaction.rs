//! The files and art of one load, which is either committed or rolled back as a whole.
//!
//! Art gets its id and size when an image's header is read, and its pixels on commit. So an invalid
//! or oversized map is rejected before any image is decoded, and all images decode in parallel.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{IVec2, UVec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::error::{Cause, LoadResult};
use super::image_file::{ImageFile, count_pixels, map_items, resize_nearest};
use super::limits::{self, Budget, ExpansionBudget};
use super::sheet::Sheet;
use super::source::Source;
use crate::error::Error;
use crate::geometry::Rect;
use crate::raster::Colour;
use crate::raster::image::SpanImage;
use crate::scene::{Art, ArtId, ArtInfo};

/// Below this pixel count, waking other threads takes longer than decoding.
const PARALLEL_PIXEL_THRESHOLD: u64 = 1 << 16;

/// The index of an image file in a [`LoadTransaction`].
#[derive(Clone, Copy)]
pub(super) struct ImageFileId(usize);

/// A load in progress. Dropping it without [`LoadTransaction::commit`] frees the art that it added.
pub(super) struct LoadTransaction<'a> {
    pub art: &'a mut Art,
    pub expansion: ExpansionBudget,
    source: &'a dyn Source,
    file_bytes: Budget,
    decoded_pixels: Budget,
    stored_pixels: Budget,
    /// In lower case, so that spellings of one path count as one input.
    input_paths: FxHashSet<String>,
    images: Vec<ImageFile>,
    /// By path and colour key.
    image_ids: FxHashMap<(PathBuf, Option<Colour>), ImageFileId>,
    /// Pairs of an original and its resized copy.
    resized_art: Vec<(ArtId, ArtId)>,
    added_art: Vec<ArtId>,
}

impl<'a> LoadTransaction<'a> {
    pub fn new(source: &'a dyn Source, art: &'a mut Art) -> Self {
        Self {
            art,
            expansion: ExpansionBudget::default(),
            source,
            file_bytes: Budget::FILE_BYTES,
            decoded_pixels: Budget::PIXELS,
            stored_pixels: Budget::PIXELS,
            input_paths: FxHashSet::default(),
            images: Vec::new(),
            image_ids: FxHashMap::default(),
            resized_art: Vec::new(),
            added_art: Vec::new(),
        }
    }

    pub fn read_file(&mut self, path: &Path) -> Result<Vec<u8>, Cause> {
        let bytes = self.source.read(path).map_err(|error| Cause::from_io(path, error))?;
        self.record_input(path, &bytes).map(|()| bytes)
    }

    /// Accounts for a file that has been read.
    pub fn record_input(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Cause> {
        /// Approximate size of the parsed form of a file, per byte.
        const PARSED_RATIO: u64 = 8;
        let length = bytes.len() as u64;
        self.file_bytes.charge(length)?;
        if self.input_paths.insert(path.to_string_lossy().to_lowercase()) {
            self.expansion.input_bytes += length;
            return Ok(());
        }
        self.expansion.charge(PARSED_RATIO * length, "repeated reads of one file")
    }

    /// Returns the entries of `directory`, sorted.
    pub fn list_directory(&self, directory: &Path) -> Result<Vec<PathBuf>, Cause> {
        let mut paths = self.source.list(directory).map_err(|e| Cause::from_io(directory, e))?;
        paths.sort();
        Ok(paths)
    }

    /// Opens an image file, once per colour key. Pixels of the colour `key` become transparent.
    pub fn open_image(&mut self, path: &Path, key: Option<Colour>) -> Result<ImageFileId, Cause> {
        let cache_key = (path.to_owned(), key);
        if let Some(&id) = self.image_ids.get(&cache_key) {
            return Ok(id);
        }
        let bytes = self.read_file(path)?;
        let id = self.open_image_bytes(path, bytes, key)?;
        self.image_ids.insert(cache_key, id);
        Ok(id)
    }

    /// Opens an image from its encoded `bytes`. `path` names the file that holds them.
    pub fn open_image_bytes(
        &mut self,
        path: &Path,
        bytes: Vec<u8>,
        key: Option<Colour>,
    ) -> Result<ImageFileId, Cause> {
        let image = ImageFile::new(path.into(), bytes, key)?;
        self.decoded_pixels.charge(count_pixels(image.size))?;
        self.images.push(image);
        Ok(ImageFileId(self.images.len() - 1))
    }

    pub fn get_image_bounds(&self, image: ImageFileId) -> Rect {
        Rect::at(IVec2::ZERO, self.images[image.0].size.as_ivec2())
    }

    /// Adds a whole image.
    pub fn add_image(&mut self, image: ImageFileId, info: ArtInfo) -> Result<ArtId, Cause> {
        self.add_crop(image, self.get_image_bounds(image), info)
    }

    /// Adds the part of an image that lies in `area`.
    pub fn add_crop(
        &mut self,
        image: ImageFileId,
        area: Rect,
        info: ArtInfo,
    ) -> Result<ArtId, Cause> {
        let area = area.intersection(self.get_image_bounds(image));
        let area = if area.is_empty() { Rect::default() } else { area };
        let id = self.add_transparent(area.size().as_uvec2(), info)?;
        self.images[image.0].crops.push((area, id));
        Ok(id)
    }

    /// Adds every whole tile of a sheet, in row-major order.
    pub fn add_sheet(
        &mut self,
        image: ImageFileId,
        sheet: &Sheet,
        info: &ArtInfo,
    ) -> Result<Vec<ArtId>, Cause> {
        let tile_counts = sheet.count_tiles(self.images[image.0].size)?;
        let placeholder = self.create_placeholder(sheet.tile_size(), count_pixels(tile_counts))?;
        let add_tile = |tile_coord| {
            let id = self.insert_art(Arc::clone(&placeholder), info.clone())?;
            self.images[image.0].crops.push((sheet.get_tile_rect(tile_coord), id));
            Ok(id)
        };
        Rect::at(IVec2::ZERO, tile_counts.as_ivec2()).points().map(add_tile).collect()
    }

    /// Adds a copy of `original` at another size, with its offset scaled to match.
    pub fn add_resized(&mut self, original: ArtId, size: IVec2) -> Result<ArtId, Cause> {
        let (old_size, info) = self
            .art
            .size(original)
            .zip(self.art.info(original))
            .ok_or(Error::NoSuchArt(original))?;
        let byte_count = 4 * count_stored_pixels(size.as_uvec2())
            + limits::estimate_properties_size(&info.properties)
            + limits::estimate_string_size(&info.class);
        self.expansion.charge(byte_count, &format!("tiles resized to {}x{}", size.x, size.y))?;
        let scale = size.as_dvec2() / old_size.max(IVec2::ONE).as_dvec2();
        let offset = (info.offset.as_dvec2() * scale + 0.5).floor().as_ivec2();
        let copy = self.add_transparent(size.as_uvec2(), ArtInfo { offset, ..info.clone() })?;
        self.resized_art.push((original, copy));
        Ok(copy)
    }

    /// Adds a fully transparent image.
    pub fn add_transparent(&mut self, size: UVec2, info: ArtInfo) -> Result<ArtId, Cause> {
        let placeholder = self.create_placeholder(size, 1)?;
        Ok(self.insert_art(placeholder, info)?)
    }

    /// Checks the limits that depend on all the images. Call it once, after the last image is added
    /// and before anything large is allocated.
    pub fn check_images(&mut self) -> Result<(), Cause> {
        self.expansion.check_decoded_pixels(self.count_decoded_pixels())?;
        for image in &mut self.images {
            image.sort_crops();
            let sizes = image.group_crops().map(|group| group[0].0.size().as_uvec2());
            let stored_pixels: u64 = sizes.map(count_stored_pixels).sum();
            let excess = stored_pixels.saturating_sub(count_pixels(image.size));
            self.expansion.charge(4 * excess, "overlapping or narrow tiles")?;
        }
        Ok(())
    }

    /// Decodes the images and keeps the art. [`Self::check_images`] must have succeeded.
    pub fn commit(mut self) -> LoadResult<()> {
        let parallel = self.count_decoded_pixels() > PARALLEL_PIXEL_THRESHOLD;
        let results = map_items(&self.images, parallel, |file| file.decode_crops(parallel));
        for (file, images) in self.images.iter().zip(results) {
            for (group, image) in file.group_crops().zip(images?) {
                group.iter().for_each(|&(_, id)| self.art.set_image(id, image.clone()));
            }
        }
        for &(original, copy) in &self.resized_art {
            if let Some((entry, size)) = self.art.entry(original).zip(self.art.size(copy)) {
                self.art.set_image(copy, resize_nearest(&entry.image, size));
            }
        }
        self.added_art.clear();
        Ok(())
    }

    fn count_decoded_pixels(&self) -> u64 {
        let used_images = self.images.iter().filter(|image| !image.crops.is_empty());
        used_images.map(|image| count_pixels(image.size)).sum()
    }

    /// Charges for `tile_count` images of `size`, and returns a transparent one that stands in for
    /// them until the commit.
    fn create_placeholder(
        &mut self,
        size: UVec2,
        tile_count: u64,
    ) -> Result<Arc<SpanImage>, Cause> {
        if size.max_element() > limits::MAX_IMAGE_SIDE {
            let (width, height) = size.into();
            return Err(Error::TooLarge { width, height, most: limits::MAX_IMAGE_SIDE }.into());
        }
        let tile_pixels = count_stored_pixels(size).max(limits::MIN_CHARGED_TILE_PIXELS);
        self.stored_pixels.charge(tile_count.saturating_mul(tile_pixels))?;
        self.expansion.charge(tile_count * limits::ART_ENTRY_BYTES, "the tiles")?;
        Ok(Arc::new(SpanImage::new(size.as_ivec2(), &[])))
    }

    fn insert_art(&mut self, image: Arc<SpanImage>, info: ArtInfo) -> Result<ArtId, Error> {
        self.art.add_image(image, info).inspect(|&id| self.added_art.push(id))
    }
}

impl Drop for LoadTransaction<'_> {
    fn drop(&mut self) {
        self.added_art.drain(..).for_each(|id| drop(self.art.free(id)));
    }
}

fn count_stored_pixels(size: UVec2) -> u64 {
    count_pixels(size.with_x(size.x.max(limits::MIN_CHARGED_TILE_WIDTH)))
}
