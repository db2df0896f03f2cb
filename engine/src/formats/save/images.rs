//! Writes `<image>` elements, and encodes a PNG file for each image that is not linked.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use image::RgbaImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use super::error::SaveError;
use crate::art_id::ArtId;
use crate::formats::tmx::{Element, Links};
use crate::scene::Art;

const MAX_STEM_LENGTH: usize = 32;

pub(super) struct ImageWriter<'a> {
    art: &'a Art,
    links: &'a Links,
    directory: &'a str,
    /// By path relative to the map's directory.
    pub png_files: BTreeMap<String, Vec<u8>>,
}

impl<'a> ImageWriter<'a> {
    pub fn new(art: &'a Art, links: &'a Links, directory: &'a str) -> Self {
        Self { art, links, directory, png_files: BTreeMap::new() }
    }

    pub fn is_linked(&self, id: ArtId) -> bool {
        self.links.images.contains_key(&id)
    }

    /// Appends the image of `id` to `parent`, which is a tile or an image layer.
    pub fn write_art(
        &mut self,
        parent: &mut Element,
        name: &str,
        id: ArtId,
    ) -> Result<(), SaveError> {
        let Some(link) = self.links.images.get(&id) else {
            return self.write_png(parent, name, &to_rgba_image(self.art, id));
        };
        if let Some(area) = link.area {
            parent
                .set_pair(["x", "y"], area.min.to_array())
                .set_pair(["width", "height"], area.size().to_array());
        }
        parent.append_child("image").merge_from(&link.image);
        Ok(())
    }

    /// Encodes `image` as a file whose name starts with `name`, and appends a reference to `parent`.
    pub fn write_png(
        &mut self,
        parent: &mut Element,
        name: &str,
        image: &RgbaImage,
    ) -> Result<(), SaveError> {
        let mut png = Vec::new();
        let encoder =
            PngEncoder::new_with_quality(&mut png, CompressionType::Level(2), FilterType::Adaptive);
        image
            .write_with_encoder(encoder)
            .map_err(|error| SaveError::new(name, error.to_string()))?;
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&png);
        let stem: String =
            name.chars().filter(|c| c.is_alphanumeric()).take(MAX_STEM_LENGTH).collect();
        let separator = if self.directory.is_empty() { "" } else { "/" };
        let path = format!("{}{separator}{stem}-{hash:016x}.png", self.directory);
        let element = parent.append_child("image").set_attribute("source", &path);
        element.set_pair(["width", "height"], [image.width(), image.height()]);
        self.png_files.insert(path, png);
        Ok(())
    }
}

/// The pixels of `id`. A PNG cannot be empty, so empty art becomes one transparent pixel.
pub(super) fn to_rgba_image(art: &Art, id: ArtId) -> RgbaImage {
    let pixels = art.size(id).filter(|size| size.min_element() > 0).zip(art.rgba(id));
    let image = pixels.and_then(|(size, rgba)| RgbaImage::from_raw(size.x as _, size.y as _, rgba));
    image.unwrap_or_else(|| RgbaImage::new(1, 1))
}
