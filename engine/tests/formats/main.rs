//! Loading maps and art, from files that each test writes for itself.
#![cfg(feature = "formats")]

mod art;
mod cells;
mod corpus;
mod invalid;
mod json;
mod layers;
mod missing_files;
mod objects;
mod placement;
mod project;
mod tilesets;
mod traits;
mod variants;
mod world;

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::PathBuf;

use image::{ImageFormat, Rgba, RgbaImage};
use isoframe::{ArtId, Camera, IVec2, LoadError, Rect, Renderer, Scene, Surface, ivec2};

/// Eight tiles of 64x32, numbered from 1.
const TILES: &str = r#"<tileset firstgid="1" name="tiles" tilewidth="64" tileheight="32"><image source="tiles.png"/></tileset>"#;

/// Files in memory, among them `tiles.png` and a `tall.png` of 64x96.
struct Files(BTreeMap<PathBuf, Vec<u8>>);

impl Files {
    fn new() -> Self {
        let files = Self(BTreeMap::new()).with_file("tiles.png", make_sheet(64, 32, 4, 2));
        files.with_file("tall.png", make_sheet(64, 96, 1, 1))
    }

    fn with_file(mut self, path: &str, content: impl Into<Vec<u8>>) -> Self {
        self.0.insert(path.into(), content.into());
        self
    }

    fn load_map(self, map: impl Into<Vec<u8>>) -> Result<Scene, LoadError> {
        Scene::load_from(&self.with_file("map.tmx", map).0, "map.tmx")
    }
}

/// A diamond map of 2x2 with `TILES`.
fn make_map(body: &str) -> String {
    let head =
        r#"<map orientation="isometric" width="2" height="2" tilewidth="64" tileheight="32">"#;
    format!("{head}\n{TILES}\n{body}\n</map>")
}

fn load_body(body: &str) -> Scene {
    Files::new().load_map(make_map(body)).unwrap()
}

fn make_layer(name: &str, cells: &str) -> String {
    format!(r#"<layer name="{name}"><data encoding="csv">{cells}</data></layer>"#)
}

fn encode_image(image: &RgbaImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// A PNG of solid tiles, each with its number, counted from 1, in the red channel.
fn make_sheet(width: u32, height: u32, columns: u32, rows: u32) -> Vec<u8> {
    let paint = |x, y| Rgba([(1 + x / width + y / height * columns) as u8, 0, 0, 255]);
    encode_image(&RgbaImage::from_fn(width * columns, height * rows, paint), ImageFormat::Png)
}

/// The red channel of an image's first pixel.
fn get_tile_number(scene: &Scene, art: ArtId) -> u8 {
    scene.art.rgba(art).unwrap()[0]
}

fn get_tile_number_at(scene: &Scene, layer: usize, cell: IVec2) -> u8 {
    scene.map.tile(layer, cell).map_or(0, |tile| get_tile_number(scene, tile.art))
}

/// The tile numbers of a layer of 2x2.
fn get_tile_numbers(scene: &Scene, layer: usize) -> [u8; 4] {
    [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| get_tile_number_at(scene, layer, ivec2(x, y)))
}

fn encode_base64(bytes: &[u8]) -> String {
    base64::Engine::encode(&base64::engine::general_purpose::STANDARD, bytes)
}

fn compress_zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut encoder, bytes).unwrap();
    encoder.finish().unwrap()
}

/// Draws the world pixels in `view`, and returns the red channel of each.
fn render_red_channel(scene: &Scene, view: Rect) -> (Renderer, Vec<u8>) {
    let (mut renderer, mut camera) = (Renderer::new(), Camera::default());
    let [width, height] = view.size().as_uvec2().to_array();
    let mut pixels = vec![0; (width * height) as usize];
    camera.frame(scene.map.grid(), view);
    renderer.draw(scene, &camera, Surface::new(&mut pixels, width, height).unwrap());
    (renderer, pixels.into_iter().map(|pixel| (pixel >> 16) as u8).collect())
}
