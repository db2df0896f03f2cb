//! Unpacks the words into layers.

use std::path::Path;

use glam::{IVec2, dvec2};
use rustc_hash::FxHashMap;

use super::layout::{
    BOUNDS, FILE_SIZE, FLAG_LAYERS, HEIGHT_PROPERTY, HEIGHT_STEP, MARKER_CLASS, NUMBER_PROPERTY,
    TILE_SIZE, TileWord, WORD_LAYER_NAMES, create_grid, get_cell_index,
};
use crate::error::Error;
use crate::formats::error::{Cause, FilePlace, LoadError};
use crate::formats::sheet::Sheet;
use crate::formats::source::Source;
use crate::geometry::Rect;
use crate::scene::{ArtId, ArtInfo, Layer, Level, Scene, Tileset, Value};

/// How Tiled and the editor show each flag.
const MARKER_COLOURS: [[u8; 4]; 3] = [[230, 40, 40, 140], [40, 110, 255, 140], [255, 210, 0, 140]];

/// The format has no signature, so it matches any binary file with its size or its extension.
pub(in crate::formats) fn is_cells(path: &Path, bytes: &[u8]) -> bool {
    let has_extension =
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("cells"));
    let is_text = || {
        let content = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes).trim_ascii_start();
        matches!(content.first(), Some(b'<' | b'{'))
            && bytes.iter().all(|byte| *byte >= b' ' || byte.is_ascii_whitespace())
    };
    (has_extension || bytes.len() == FILE_SIZE) && !is_text()
}

pub(in crate::formats) fn read_scene(
    source: &dyn Source,
    path: &Path,
    bytes: &[u8],
    tiles: Option<&Path>,
) -> Result<Scene, LoadError> {
    if bytes.len() != FILE_SIZE {
        let message =
            format!("a packed cell map has {FILE_SIZE} bytes, but this has {}", bytes.len());
        return Err(LoadError::for_file(path, Cause::Malformed(message)));
    }
    let message =
        "a packed cell map references no art: pass a sheet of 32x15 tiles, as with --tiles";
    let tiles = tiles.ok_or_else(|| LoadError::for_file(path, Cause::Invalid(message.into())))?;
    let mut scene = Scene::new(create_grid());
    let sheet =
        scene.art.load_sheet(source, tiles, Sheet::new(TILE_SIZE.x as _, TILE_SIZE.y as _))?;
    let read_word = |&pair: &[u8; 2]| u16::from_le_bytes(pair);
    let cells: Vec<[u16; 2]> = bytes
        .as_chunks()
        .0
        .as_chunks()
        .0
        .iter()
        .map(|cell| cell.each_ref().map(read_word))
        .collect();
    check_tile_numbers(path, &cells, sheet.len())?;

    (scene.map.name, scene.map.bounds) = (get_file_stem(path), BOUNDS);
    let mut builder =
        SceneBuilder { scene, sheet, copies: FxHashMap::default(), extras: Vec::new() };
    builder.add_layers(&cells).map_err(|error| LoadError::for_file(path, error))?;
    Ok(builder.finish(get_file_stem(tiles)))
}

fn get_file_stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

fn check_tile_numbers(path: &Path, cells: &[[u16; 2]], tile_count: usize) -> Result<(), LoadError> {
    for cell @ IVec2 { x, y } in BOUNDS.points() {
        let [ground, upper] = cells[get_cell_index(cell)].map(|word| TileWord::unpack(word).number);
        let number = usize::from(ground.max(upper.saturating_sub(1)));
        if number >= tile_count {
            let message =
                format!("cell ({x}, {y}) has tile {number}, but the sheet has only {tile_count}");
            return Err(LoadError::new(
                path,
                FilePlace::Byte(4 * get_cell_index(cell)),
                Cause::Invalid(message),
            ));
        }
    }
    Ok(())
}

struct SceneBuilder {
    scene: Scene,
    sheet: Vec<ArtId>,
    /// Raised copies, by tile number, stored height and sort height.
    copies: FxHashMap<(Option<u16>, u8, u8), ArtId>,
    /// The art that is not on the sheet.
    extras: Vec<ArtId>,
}

impl SceneBuilder {
    fn add_layers(&mut self, cells: &[[u16; 2]]) -> Result<(), Error> {
        let mut layers = WORD_LAYER_NAMES.map(Layer::new);
        for cell in BOUNDS.points() {
            let [ground, upper] = cells[get_cell_index(cell)].map(TileWord::unpack);
            let below = self.get_or_add_art(Some(ground.number), ground.height, ground.height)?;
            layers[0].set_tile(cell, Some(below.into()));
            if upper.pack() != 0 {
                // Each tile is drawn once, so it must stand at least as near as the one that it is on.
                let sort_height = upper.height.max(ground.height);
                let above =
                    self.get_or_add_art(upper.number.checked_sub(1), upper.height, sort_height)?;
                layers[1].set_tile(cell, Some(above.into()));
            }
        }
        self.scene.map.layers_mut().extend(layers);
        self.add_flags(cells)?;
        let character =
            BOUNDS.points().find(|&cell| cells[get_cell_index(cell)][0] & FLAG_LAYERS[1].2 != 0);
        self.scene.map.start = character.map(|cell| create_grid().centre(cell));
        Ok(())
    }

    fn add_flags(&mut self, cells: &[[u16; 2]]) -> Result<(), Error> {
        let markers = MARKER_COLOURS.map(|colour| self.add_diamond(colour));
        for ((name, word, bit), marker) in FLAG_LAYERS.into_iter().zip(markers.iter().cycle()) {
            let (mut layer, marker) = (Layer::new(name), marker.clone()?);
            self.scene.art.update(marker, |info| info.class = MARKER_CLASS.into())?;
            layer.visible = false;
            if layer.is_collision() {
                // The format's flag alone decides what blocks, however few cells have it.
                layer.properties.insert("exclusive".into(), Value::Bool(true));
            }
            let flagged =
                BOUNDS.points().filter(|&cell| cells[get_cell_index(cell)][word] & bit != 0);
            flagged.for_each(|cell| _ = layer.set_tile(cell, Some(marker.into())));
            if word == 0 || !layer.extent().is_empty() {
                self.scene.map.add_layer(layer);
            }
        }
        Ok(())
    }

    fn get_or_add_art(
        &mut self,
        number: Option<u16>,
        height: u8,
        sort_height: u8,
    ) -> Result<ArtId, Error> {
        let original = number.map(|number| self.sheet[usize::from(number)]);
        let find_copy = || self.copies.get(&(number, height, sort_height)).copied();
        if let Some(art) = original.filter(|_| sort_height == 0).or_else(find_copy) {
            return Ok(art);
        }
        let copy = match original {
            Some(original) => self.scene.art.duplicate(original).inspect(|&c| self.extras.push(c)),
            None => self.add_diamond([0; 4]),
        }?;
        self.scene.art.update(copy, |info| set_height_info(info, number, height, sort_height))?;
        self.copies.insert((number, height, sort_height), copy);
        Ok(copy)
    }

    fn add_diamond(&mut self, colour: [u8; 4]) -> Result<ArtId, Error> {
        let offset_from_centre =
            |pixel: IVec2| (pixel.as_dvec2() + 0.5 - TILE_SIZE.as_dvec2() / 2.0).abs();
        let pixels = Rect::at(IVec2::ZERO, TILE_SIZE).points().flat_map(|pixel| {
            if offset_from_centre(pixel).dot(dvec2(1.0, 2.0)) < 16.0 { colour } else { [0; 4] }
        });
        let art =
            self.scene.art.add(TILE_SIZE.x as _, TILE_SIZE.y as _, &pixels.collect::<Vec<_>>());
        art.inspect(|&art| self.extras.push(art))
    }

    fn finish(mut self, name: String) -> Scene {
        let make_tileset = |name, first_id, art: &[ArtId]| {
            let tiles = (0..).zip(art.iter().copied()).collect();
            Tileset { name, first_id, tiles, ..Tileset::default() }
        };
        let extras =
            make_tileset("heights and flags".into(), 1 + self.sheet.len() as u32, &self.extras);
        self.scene.tilesets = vec![make_tileset(name, 1, &self.sheet), extras];
        self.scene
    }
}

/// An upper word may have a height and no tile, which is kept as the number -1.
fn set_height_info(info: &mut ArtInfo, number: Option<u16>, height: u8, sort_height: u8) {
    info.properties.insert(NUMBER_PROPERTY.into(), Value::Int(number.map_or(-1, i64::from)));
    if height != sort_height {
        info.properties.insert(HEIGHT_PROPERTY.into(), Value::Int(height.into()));
    }
    info.traits.level = Some(Level::Sprite);
    info.traits.z = Some(HEIGHT_STEP * f64::from(sort_height));
}
