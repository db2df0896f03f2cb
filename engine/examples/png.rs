//! Draws a map into a PNG, with no window: `cargo run -p isoframe --example png [MAP]`

use isoframe::{Camera, Format, Renderer, Scene, Surface};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let map = std::env::args_os().nth(1).unwrap_or("assets/data/village.tmx".into());
    let scene = Scene::load(map)?;
    let camera = Camera::looking_at(scene.map.start.unwrap_or_default());
    let mut frame_buffer = image::RgbaImage::new(1280, 720);
    let surface = Surface::from_bytes(&mut frame_buffer, 1280, 720, Format::RgbaStraight)?;
    Renderer::new().draw(&scene, &camera, surface);
    frame_buffer.save("map.png")?;
    println!("wrote map.png");
    Ok(())
}
