//! Draws two views inside a larger buffer that the host owns: `cargo run -p isoframe --example inset`

use isoframe::{Camera, Format, Renderer, Scene, Surface};

const WIDTH: u32 = 960;
const STRIDE: usize = 4 * WIDTH as usize;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let scene = Scene::load("assets/data/village.tmx")?;
    let mut host = image::RgbaImage::from_pixel(WIDTH, 540, image::Rgba([48, 44, 56, 255]));
    let bytes: &mut [u8] = &mut host;

    // The slice starts at the view's top left pixel. The stride skips the rest of each row.
    for (x, y, width, height, zoom) in [(16, 16, 672, 508, 1.0), (704, 16, 240, 180, 0.125)] {
        let corner = &mut bytes[y * STRIDE + 4 * x..];
        let surface = Surface::with_stride(corner, width, height, STRIDE, Format::RgbaStraight)?;
        let camera = Camera { zoom, ..Camera::looking_at(scene.map.start.unwrap_or_default()) };
        // A game keeps one renderer for each view, from frame to frame.
        Renderer::new().draw(&scene, &camera, surface);
    }

    host.save("inset.png")?;
    println!("wrote inset.png");
    Ok(())
}
