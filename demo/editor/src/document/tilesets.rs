//! Adds tilesets: the built-in ones, a tileset file, a sheet, or a directory of numbered images.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use image::{ImageFormat, RgbaImage};
use isoframe::tmx::format_path;
use isoframe::{Art, IVec2, Scene, Tileset, ivec2};

use super::Document;
use super::generated_art::render_plain_tiles;
use crate::storage::{ART_DIRECTORY, FileCache, compute_checksum};
use crate::tmx::Element;

/// The built-in art is drawn for diamond cells of this size.
const BUILT_IN_CELL_SIZE: IVec2 = ivec2(64, 32);
const MAX_PLAIN_TILE_SIDE: i32 = 1024;

#[derive(Clone, Debug, PartialEq)]
pub enum TileSource {
    BuiltIn,
    /// A tileset file, a directory of numbered images, or a sheet with tiles of `tile_size` pixels.
    Path {
        path: PathBuf,
        tile_size: IVec2,
    },
}

impl TileSource {
    /// With no `path`, the built-in art.
    pub fn from_path(path: Option<PathBuf>, tile_size: IVec2) -> Self {
        path.map_or(Self::BuiltIn, |path| Self::Path { path, tile_size })
    }
}

/// The gid of the first tile that `tileset` has.
pub fn get_first_tile_gid(tileset: &Tileset) -> Option<u32> {
    Some(tileset.first_id + tileset.tiles.keys().next()?)
}

impl Document {
    pub fn add_tiles(&mut self, source: &TileSource) -> Result<()> {
        self.end_preview()?;
        let TileSource::Path { path, tile_size } = source else {
            return self.add_built_in_tilesets();
        };
        let result = if path.is_dir() {
            self.add_image_directory(path)
        } else if has_tileset_extension(path) {
            self.directory
                .make_reference(path)
                .and_then(|source| self.add_tileset_files(vec![source.into()]))
        } else {
            self.add_sheet(path, *tile_size)
        };
        result.with_context(|| format!("cannot add tiles from {}", path.display()))
    }

    /// Like [`Self::add_tiles`], and generates plain tiles if the built-in art does not fit the grid.
    pub(super) fn add_initial_tiles(&mut self, source: &TileSource) -> Result<()> {
        let (grid, tile_size) = (self.grid(), self.grid().tile_size());
        if *source != TileSource::BuiltIn || grid.has_diamonds() && tile_size == BUILT_IN_CELL_SIZE
        {
            return self.add_tiles(source);
        }
        ensure!(
            tile_size.max_element() <= MAX_PLAIN_TILE_SIDE,
            "cells larger than {MAX_PLAIN_TILE_SIDE} pixels need your own tiles"
        );
        self.add_generated_tileset("plain", &render_plain_tiles(&grid), tile_size, |_| ()).map(drop)
    }

    /// Appends a tileset, which `initialize` fills in, and returns its first gid.
    pub(super) fn add_tileset(&mut self, initialize: impl FnOnce(&mut Element)) -> Result<u32> {
        let first_gid = self.find_unused_gid();
        self.edit_map(|tmx| {
            initialize(tmx.add_tileset(first_gid));
            Ok(first_gid)
        })
    }

    /// Appends a tileset whose sheet is `image`, which becomes a generated file, and returns its first gid.
    pub(super) fn add_generated_tileset(
        &mut self,
        name: &str,
        image: &RgbaImage,
        tile_size: IVec2,
        add_properties: impl FnOnce(&mut Element),
    ) -> Result<u32> {
        let mut png = Vec::new();
        image.write_to(&mut Cursor::new(&mut png), ImageFormat::Png)?;
        let stem = name.split(' ').next().unwrap_or_default();
        let path = format!("{ART_DIRECTORY}/{stem}-{:08x}.png", compute_checksum(&png));
        self.directory.add_generated_files([(path.clone().into(), png.into())].into());
        self.add_tileset(|tileset| {
            write_sheet(
                tileset,
                name,
                &path,
                ivec2(image.width() as i32, image.height() as i32),
                tile_size,
            );
            add_properties(tileset);
        })
    }

    fn find_unused_gid(&self) -> u32 {
        let range_ends =
            self.tmx().tilesets().zip(self.tmx().list_first_gids()).map(|(element, first_gid)| {
                let tileset = self.tilesets().find(|tileset| tileset.first_id == first_gid);
                // A file that is listed twice is loaded once, and is no larger than the largest tileset.
                let loaded_count = tileset
                    .map(count_gids)
                    .or_else(|| self.tilesets().map(count_gids).max())
                    .unwrap_or(1);
                first_gid.saturating_add(
                    loaded_count.max(element.get_number("tilecount").unwrap_or(0.0) as u32),
                )
            });
        range_ends.max().unwrap_or(1)
    }

    fn add_built_in_tilesets(&mut self) -> Result<()> {
        let mut asset_paths = isoframe_assets::paths();
        asset_paths.retain(|path| path.starts_with("tiles/"));
        asset_paths.sort_by_key(|&path| path != "tiles/ground.tsx");
        let to_relative_path =
            |path: &str| Path::new(ART_DIRECTORY).join(path.trim_prefix("tiles/"));
        let to_file =
            |path: &&str| Some((to_relative_path(path), isoframe_assets::file(path)?.into()));
        self.directory.add_generated_files(asset_paths.iter().filter_map(to_file).collect());
        self.add_tileset_files(
            asset_paths
                .into_iter()
                .filter(|path| path.ends_with(".tsx"))
                .map(to_relative_path)
                .collect(),
        )
    }

    /// Adds a reference to each of the tileset files `sources` that the map does not have yet.
    fn add_tileset_files(&mut self, mut sources: Vec<PathBuf>) -> Result<()> {
        let existing_sources: Vec<_> =
            self.tmx().tilesets().filter_map(|tileset| tileset.get_attribute("source")).collect();
        sources.retain(|source| {
            !existing_sources.iter().any(|existing| Path::new(existing) == source)
        });
        let read_file = |path: &Path| self.directory.read_file(path);
        let (tilesets, mut first_gid) =
            (Scene::default().load_tilesets(&read_file, &sources)?, self.find_unused_gid());
        self.edit_map(|tmx| {
            for (source, tileset) in sources.iter().zip(&tilesets) {
                tmx.add_tileset(first_gid).set_attribute("source", format_path(source));
                first_gid = first_gid.saturating_add(count_gids(tileset));
            }
            Ok(())
        })
    }

    fn add_sheet(&mut self, path: &Path, tile_size: IVec2) -> Result<()> {
        let (image_size, source) = (read_image_size(path)?, self.directory.make_reference(path)?);
        ensure!(
            tile_size.min_element() > 0 && tile_size.cmple(image_size).all(),
            "a tile of {}x{} does not fit in its {}x{} pixels",
            tile_size.x,
            tile_size.y,
            image_size.x,
            image_size.y
        );
        self.add_tileset(|tileset| {
            write_sheet(tileset, &get_stem(path), &source, image_size, tile_size)
        })
        .map(drop)
    }

    fn add_image_directory(&mut self, directory: &Path) -> Result<()> {
        let (mut art, cache) = (Art::default(), FileCache::default());
        let art_ids = art.load_folder(
            &cache.as_source(&self.directory, ""),
            std::path::absolute(directory)?,
            None,
        )?;
        let mut images = BTreeMap::new();
        for path in cache.list_paths() {
            let tile_id = get_stem(&path).parse::<u32>().ok();
            if let Some((tile_id, size)) =
                tile_id.and_then(|id| Some((id, art.size(*art_ids.get(&id)?)?)))
            {
                images.insert(tile_id, (self.directory.make_reference(&path)?, size));
            }
        }
        let max_size = images.values().map(|(_, size)| *size).reduce(IVec2::max);
        let max_size = max_size.context("it has no image with a name such as 100.png")?;
        let initialize = |tileset: &mut Element| {
            write_tileset_header(tileset, &get_stem(directory), max_size, [images.len() as i32, 0]);
            for (tile_id, (source, size)) in &images {
                append_image(
                    tileset.append_child("tile").set_attribute("id", tile_id),
                    source,
                    *size,
                );
            }
        };
        self.add_tileset(initialize).map(drop)
    }
}

/// The length of the gid range of `tileset`.
fn count_gids(tileset: &Tileset) -> u32 {
    tileset.tiles.keys().next_back().map_or(1, |last_id| last_id + 1)
}

fn has_tileset_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["tsx", "xml", "tsj", "json"].iter().any(|candidate| extension.eq_ignore_ascii_case(candidate))
}

fn get_stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

fn read_image_size(path: &Path) -> Result<IVec2> {
    let mut art = Art::default();
    let id = art.load(path)?;
    art.size(id).context("it is not an image")
}

fn write_sheet(
    tileset: &mut Element,
    name: &str,
    source: &str,
    image_size: IVec2,
    tile_size: IVec2,
) {
    let dimensions = image_size / tile_size;
    write_tileset_header(tileset, name, tile_size, [dimensions.element_product(), dimensions.x]);
    append_image(tileset, source, image_size);
}

fn write_tileset_header(
    tileset: &mut Element,
    name: &str,
    tile_size: IVec2,
    tile_and_column_count: [i32; 2],
) {
    tileset.set_attribute("name", name).set_pair(["tilewidth", "tileheight"], tile_size.to_array());
    tileset.set_pair(["tilecount", "columns"], tile_and_column_count);
}

fn append_image(parent: &mut Element, source: &str, size: IVec2) {
    parent
        .append_child("image")
        .set_attribute("source", source)
        .set_pair(["width", "height"], size.to_array());
}
