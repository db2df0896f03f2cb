//! The editor without a window: its document, its files, and whole frames driven by events.

mod corpus;
mod frames;
mod lossless;
mod random;
mod saving;
mod tools;

use std::fs;
use std::path::PathBuf;

use image::{Rgba, RgbaImage};
use isoframe::{IVec2, Layer, LoadOptions, Object, Scene, ivec2};
use tempfile::TempDir;

use super::document::{Document, Stamp, TileSource};
use super::new_map::{GridPreset, NewMapOptions};
use super::project::{Project, SaveStatus, Settings};
use super::tmx::ElementId;

/// A map of 3x2 cells, with a BOM, CRLF, unknown markup and irregular whitespace.
const UNUSUAL_MAP: &str = "\u{feff}<?xml version='1.0'?>\r\n<!DOCTYPE map>\r\n<!-- caf\u{e9} -->\r\n\
<map tileheight='16' tilewidth = \"32\" orientation=\"isometric\" height=\"2\" width=\"3\" odd=\"&#65;\">\r\n\
\t<tileset firstgid=\"1\" name=\"sheet\" tilewidth=\"32\" tileheight=\"16\"><image source=\"sheet.png\"/></tileset>\r\n\
\t<future><![CDATA[ <kept> ]]></future>\r\n\
\t<layer name=\"ground\" width=\"3\" height=\"2\">\r\n\
\t\t<data encoding=\"csv\">\r\n 1, 2, 3,\r\n\r\n 4, 1, 2\r\n</data>\r\n\
\t</layer >\r\n\
</map>";

/// A temporary directory with a sheet of four tiles of 32x16, each of one colour.
struct TempProject {
    directory: TempDir,
    settings: Settings,
}

impl TempProject {
    fn new() -> Self {
        let directory = tempfile::tempdir().unwrap();
        let sheet = RgbaImage::from_fn(128, 16, |x, _| Rgba([60 * (x / 32) as u8, 200, 90, 255]));
        sheet.save(directory.path().join("sheet.png")).unwrap();
        let recovery_directory = directory.path().join("unsaved");
        Self {
            directory,
            settings: Settings { load_options: LoadOptions::default(), recovery_directory },
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    /// Opens `map.tmx` with this text.
    fn open(&self, text: &str) -> Project {
        fs::write(self.path("map.tmx"), text).unwrap();
        self.reopen()
    }

    fn reopen(&self) -> Project {
        Project::open(&self.path("map.tmx"), &self.settings).unwrap()
    }

    /// A new `map.tmx` of 8x8 cells of 64x32, with the default art.
    fn create(&self, grid: GridPreset) -> Project {
        let map = NewMapOptions { grid, size: ivec2(8, 8), ..NewMapOptions::default() };
        Project::create(&self.path("map.tmx"), &map, &TileSource::BuiltIn, &self.settings).unwrap()
    }

    /// Like `create`, with the ground filled by the first tile.
    fn create_with_grass(&self, grid: GridPreset) -> Project {
        let mut project = self.create(grid);
        let ground = find_layer_id(&project.document, "ground");
        project.document.flood_fill(ground, IVec2::ZERO, 1).unwrap();
        project.document.commit_step();
        project
    }

    /// Saves, and returns the text of `map.tmx`.
    fn save(&self, project: &mut Project) -> String {
        assert_eq!(project.save(false).unwrap(), SaveStatus::Saved);
        self.read_map_text()
    }

    fn read_map_text(&self) -> String {
        fs::read_to_string(self.path("map.tmx")).unwrap()
    }

    fn load_scene(&self) -> Scene {
        Scene::load(self.path("map.tmx")).unwrap()
    }
}

fn find_layer_id(document: &Document, name: &str) -> ElementId {
    document.tmx().list_layers().iter().find(|layer| layer.name() == name).unwrap().id()
}

/// Paints one cell of the layer "ground", as one undo step.
fn paint_ground(project: &mut Project, cell: IVec2, gid: u32) {
    let ground = find_layer_id(&project.document, "ground");
    project.document.apply_stamp(ground, &[cell], &Stamp::from_gid(gid)).unwrap();
    project.document.commit_step();
}

/// The first gid of a tileset.
fn find_first_gid(document: &Document, name: &str) -> u32 {
    document.tilesets().find(|tileset| tileset.name == name).unwrap().first_id
}

fn undo_all(document: &mut Document) {
    while document.can_undo() {
        document.undo().unwrap();
    }
}

#[track_caller]
fn assert_same_scene(a: &Scene, b: &Scene) {
    let summarize_map = |scene: &Scene| {
        let map = &scene.map;
        (*map.grid(), map.start, map.properties.clone(), map.flat_height, map.layers().len())
    };
    assert_eq!(summarize_map(a), summarize_map(b));
    assert!(a.tilesets == b.tilesets, "the tilesets differ");
    for (a, b) in a.map.layers().iter().zip(b.map.layers()) {
        let summarize_layer = |l: &Layer| {
            (l.name.clone(), l.kind, l.visible, l.offset, l.traits, l.image, l.properties.clone())
        };
        let objects = |layer: &Layer| {
            layer.objects().map(|(_, object)| object.clone()).collect::<Vec<Object>>()
        };
        assert_eq!(summarize_layer(a), summarize_layer(b));
        assert_eq!(objects(a), objects(b));
        assert_eq!(a.tiles().count(), b.tiles().count(), "in {}", a.name);
        assert!(a.tiles().all(|(cell, tile)| b.tile(cell) == Some(tile)), "in {}", a.name);
    }
}
