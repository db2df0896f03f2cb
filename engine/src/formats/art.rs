//! Loading of art from image files.

use std::collections::BTreeMap;
use std::path::Path;

use super::error::{Cause, LoadError};
use super::sheet::{Character, Sheet};
use super::source::{Disk, Source};
use super::transaction::LoadTransaction;
use crate::raster::Colour;
use crate::scene::{Art, ArtId, ArtInfo};

const IMAGE_EXTENSIONS: [&str; 9] =
    ["png", "bmp", "gif", "jpg", "jpeg", "webp", "tif", "tiff", "tga"];

impl Art {
    /// Adds a PNG, BMP, GIF, JPEG, WebP, TIFF or TGA image, or the first frame of an animated GIF or PNG.
    ///
    /// ```no_run
    /// # let mut scene = isoframe::Scene::default();
    /// let mage = scene.art.load("mage.png")?;
    /// # Ok::<(), isoframe::LoadError>(())
    /// ```
    pub fn load(&mut self, path: impl AsRef<Path>) -> Result<ArtId, LoadError> {
        self.load_from(&Disk, path, None)
    }

    /// Adds an image from any source. Its pixels of the colour `key` become transparent.
    pub fn load_from(
        &mut self,
        source: &dyn Source,
        path: impl AsRef<Path>,
        key: Option<Colour>,
    ) -> Result<ArtId, LoadError> {
        let path = path.as_ref();
        self.run_transaction(source, path, |transaction| add_image_file(transaction, path, key))
    }

    /// Adds the tiles of a sheet, row by row.
    pub fn load_sheet(
        &mut self,
        source: &dyn Source,
        path: impl AsRef<Path>,
        sheet: Sheet,
    ) -> Result<Vec<ArtId>, LoadError> {
        let path = path.as_ref();
        self.run_transaction(source, path, |transaction| {
            let file = transaction.open_image(path, sheet.key)?;
            let tiles = transaction.add_sheet(file, &sheet, &ArtInfo::default())?;
            let too_small = || Cause::Invalid("the image is smaller than one tile".into());
            Some(tiles).filter(|tiles| !tiles.is_empty()).ok_or_else(too_small)
        })
    }

    /// Adds the numbered images of a directory, where `100.png` is number 100. Other files are
    /// ignored.
    pub fn load_folder(
        &mut self,
        source: &dyn Source,
        directory: impl AsRef<Path>,
        key: Option<Colour>,
    ) -> Result<BTreeMap<u32, ArtId>, LoadError> {
        let directory = directory.as_ref();
        self.run_transaction(source, directory, |transaction| {
            let mut images = BTreeMap::new();
            for path in transaction.list_directory(directory)? {
                let Some(number) = parse_image_number(&path) else { continue };
                if images.insert(number, add_image_file(transaction, &path, key)?).is_some() {
                    return Err(Cause::Invalid(format!("two images have the number {number}")));
                }
            }
            let no_images =
                || Cause::Invalid("the directory has no numbered image, such as 1.png".into());
            Some(images).filter(|images| !images.is_empty()).ok_or_else(no_images)
        })
    }

    /// Adds a character's animations by name, each with all its facings.
    ///
    /// ```no_run
    /// use isoframe::{Character, Clip, Disk, Facing, Sheet, Sprite, dvec2};
    ///
    /// # let mut scene = isoframe::Scene::default();
    /// let layout = Character {
    ///     sheet: Sheet::new(64, 96),
    ///     facings: vec![Facing::South, Facing::West, Facing::East, Facing::North],
    ///     clips: vec![Clip::new("idle", 0..1, 500), Clip::new("walk", 1..5, 120)],
    ///     ..Character::default()
    /// };
    /// let mage = scene.art.load_character(&Disk, "mage.png", &layout)?;
    /// scene.sprites.push(Sprite::new(mage["walk"], dvec2(4.5, 4.5)));
    /// # Ok::<(), isoframe::LoadError>(())
    /// ```
    pub fn load_character(
        &mut self,
        source: &dyn Source,
        path: impl AsRef<Path>,
        character: &Character,
    ) -> Result<BTreeMap<String, ArtId>, LoadError> {
        let (path, sheet) = (path.as_ref(), &character.sheet);
        let (tiles, column_count) = self.run_transaction(source, path, |transaction| {
            let file = transaction.open_image(path, sheet.key)?;
            let tile_counts =
                sheet.count_tiles(transaction.get_image_bounds(file).size().as_uvec2())?;
            character.check_clips(tile_counts)?;
            let info = ArtInfo { offset: character.offset, ..ArtInfo::default() };
            Ok((transaction.add_sheet(file, sheet, &info)?, tile_counts.x))
        })?;
        character
            .add_clips(self, &tiles, column_count)
            .map_err(|error| LoadError::for_file(path, error))
    }

    /// Runs `add_art` in a transaction and commits it. Errors are attributed to `path`.
    fn run_transaction<T>(
        &mut self,
        source: &dyn Source,
        path: &Path,
        add_art: impl FnOnce(&mut LoadTransaction) -> Result<T, Cause>,
    ) -> Result<T, LoadError> {
        let mut transaction = LoadTransaction::new(source, self);
        let added =
            add_art(&mut transaction).and_then(|added| transaction.check_images().map(|()| added));
        let added = added.map_err(|cause| LoadError::for_file(path, cause))?;
        transaction.commit().map_err(|error| error.with_requested_path(path))?;
        Ok(added)
    }
}

fn add_image_file(
    transaction: &mut LoadTransaction,
    path: &Path,
    key: Option<Colour>,
) -> Result<ArtId, Cause> {
    let file = transaction.open_image(path, key)?;
    transaction.add_image(file, ArtInfo::default())
}

fn parse_image_number(path: &Path) -> Option<u32> {
    let extension = path.extension()?;
    let is_image = IMAGE_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known));
    path.file_stem()?.to_str()?.parse().ok().filter(|_| is_image)
}
