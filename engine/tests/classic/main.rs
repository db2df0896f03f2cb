//! Advance Wars maps, packed cell maps, and writing TMX.

mod board;
mod cells;
mod save;

use std::collections::BTreeMap;
use std::path::PathBuf;

use isoframe::{Camera, Colour, Format, Rect, Renderer, Scene, Surface};

type Files = BTreeMap<PathBuf, Vec<u8>>;

fn render_view(scene: &Scene, view: Rect) -> Vec<u8> {
    let mut camera = Camera { background: Some(Colour::CLEAR), ..Camera::default() };
    camera.frame(scene.map.grid(), view);
    let size = view.size().as_uvec2();
    let mut bytes = vec![0; 4 * size.element_product() as usize];
    let surface = Surface::from_bytes(&mut bytes, size.x, size.y, Format::Rgba).unwrap();
    Renderer::new().draw(scene, &camera, surface);
    bytes
}

fn round_trip_through_tmx(scene: &Scene) -> Scene {
    let written = scene.to_tmx("art").unwrap();
    let files = written.pictures.into_iter().chain([("map.tmx".into(), written.map.into_bytes())]);
    let files: Files = files.map(|(name, bytes)| (name.into(), bytes)).collect();
    Scene::load_from(&files, "map.tmx").unwrap()
}
