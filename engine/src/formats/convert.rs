//! Converts a map file to a TMX file that refers to the input's images and tileset files.

use std::io::{self, Cursor};
use std::path::Path;

use glam::{IVec2, ivec2};

use super::save::{SaveError, TmxFiles, write_scene};
use super::tmx::{Element, ImageLink, Links, PathRebaser};
use super::{LoadError, LoadOptions, Source, board, cells, read_file, tiled};
use crate::geometry::Rect;
use crate::scene::{Scene, Value, Warning};

/// Why a map was not converted.
#[derive(Debug, thiserror::Error)]
pub enum ConvertError {
    /// The input could not be loaded.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// TMX cannot represent something that is drawn.
    #[error(transparent)]
    Save(#[from] SaveError),
    /// The output cannot refer to an input file.
    #[error(transparent)]
    Path(#[from] io::Error),
}

/// Converts the map at `input_path` to the content of a TMX file at `output_path`.
///
/// `source` must read from the file system. The output refers to existing files by relative path,
/// so it never contains their pixels. Only the images that loading generates are returned, with
/// paths in `image_directory`, along with the loader's warnings.
pub fn convert_map(
    source: &dyn Source,
    input_path: &Path,
    options: &LoadOptions,
    output_path: &Path,
    image_directory: &str,
) -> Result<(TmxFiles, Vec<Warning>), ConvertError> {
    let (bytes, rebaser) = (read_file(source, input_path)?, PathRebaser::new(output_path)?);
    let (scene, links) = if board::is_board(&bytes) || cells::is_cells(input_path, &bytes) {
        let scene = Scene::load_with(source, input_path, options)?;
        let links = match options.tiles.as_deref().filter(|_| !board::is_board(&bytes)) {
            Some(sheet_path) => link_cells_sheet(&scene, source, sheet_path, &rebaser)?,
            None => Links::default(),
        };
        (scene, links)
    } else {
        rebaser.rebase_input(&input_path.with_file_name("*"))?;
        let result = tiled::read_with_links(source, input_path, &bytes, Some(&rebaser));
        result.map_err(|error| error.with_requested_path(input_path))?
    };
    Ok((write_scene(&scene, &links, image_directory)?, scene.warnings))
}

/// Links the first tileset of a packed cell map to its sheet, and each raised copy of a tile to
/// that tile's rectangle in the sheet.
fn link_cells_sheet(
    scene: &Scene,
    source: &dyn Source,
    sheet_path: &Path,
    rebaser: &PathRebaser,
) -> io::Result<Links> {
    // TGA has no signature, so it is the format that remains if none is detected.
    let bytes = Cursor::new(source.read(sheet_path)?);
    let reader = image::ImageReader::with_format(bytes, image::ImageFormat::Tga);
    let (width, height) =
        reader.with_guessed_format()?.into_dimensions().map_err(io::Error::other)?;
    let mut image = Element::new("image");
    image
        .set_attribute("source", rebaser.rebase_input(sheet_path)?)
        .set_pair(["width", "height"], [width, height]);

    let (sheet, tile_size) = (&scene.tilesets[0], cells::TILE_SIZE);
    let column_count = width as i32 / tile_size.x;
    let mut tileset = Element::new("tileset");
    tileset
        .set_attribute("name", &sheet.name)
        .set_pair(["tilewidth", "tileheight"], tile_size.to_array());
    tileset.set_attribute("tilecount", sheet.tiles.len()).set_attribute("columns", column_count);
    tileset.append_element(image.clone());

    let get_corner = |art| -> Option<IVec2> {
        let &Value::Int(index @ 0..) =
            scene.art.info(art)?.properties.get(cells::NUMBER_PROPERTY)?
        else {
            return None;
        };
        Some(ivec2(index as i32 % column_count, index as i32 / column_count) * tile_size)
    };
    let images = scene.tilesets[1].tiles.values().filter_map(|&art| {
        Some((
            art,
            ImageLink { image: image.clone(), area: Some(Rect::at(get_corner(art)?, tile_size)) },
        ))
    });
    Ok(Links { tilesets: vec![tileset], images: images.collect() })
}
