//! Builds art and a map with no files: `cargo run -p isoframe --example map_in_code`

use isoframe::{Camera, Format, Grid, Layer, Rect, Renderer, Scene, Surface, dvec2, ivec2};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut scene = Scene::new(Grid::diamond(64, 32)?);
    let grass = scene.art.add(64, 32, &generate_block([86, 150, 70], 0))?;
    let moss = scene.art.add(64, 32, &generate_block([74, 134, 64], 0))?;
    // A tile that rises above its cell stands, and sprites pass behind it.
    let wall = scene.art.add(64, 32 + 40, &generate_block([190, 176, 150], 40))?;

    let ground = scene.map.add_layer(Layer::new("ground"));
    let walls = scene.map.add_layer(Layer::new("walls"));
    for cell in Rect::new(0, 0, 10, 10).points() {
        let floor = if cell.element_sum() % 2 == 0 { grass } else { moss };
        scene.map.set_tile(ground, cell, Some(floor.into()))?;
    }
    for step in 2..8 {
        scene.map.set_tile(walls, ivec2(step, 2), Some(wall.into()))?;
        scene.map.set_tile(walls, ivec2(2, step), Some(wall.into()))?;
    }

    let mut frame_buffer = image::RgbaImage::new(720, 400);
    let surface = Surface::from_bytes(&mut frame_buffer, 720, 400, Format::RgbaStraight)?;
    Renderer::new().draw(&scene, &Camera::looking_at(dvec2(5.0, 5.0)), surface);
    frame_buffer.save("map_in_code.png")?;
    println!("wrote map_in_code.png");
    Ok(())
}

/// Returns the RGBA bytes of a 64x32 diamond on top of two shaded sides.
fn generate_block(colour: [u8; 3], height: i32) -> Vec<u8> {
    let pixels = Rect::new(0, 0, 64, 32 + height).points().map(|point| {
        let edge = (2 * point.x - 63).abs() / 4;
        let shade = if point.y < 32 - edge { 1.0 } else { [0.75, 0.55][point.x as usize / 32] };
        let [r, g, b] = colour.map(|channel| (f64::from(channel) * shade) as u8);
        let is_inside = (edge..32 + height - edge).contains(&point.y);
        [r, g, b, if is_inside { 255 } else { 0 }]
    });
    pixels.flatten().collect()
}
