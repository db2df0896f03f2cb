//! The equivalent of village.c in the Rust API. The two output images must be equal.

use isoframe::{Camera, Colour, Facing, Format, Renderer, Scene, Sprite, Surface, dvec2, ivec2};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut scene = Scene::load("assets/data/village.tmx")?;
    let start = scene.map.start.ok_or("no start")?;
    let things = scene.map.find_layer("things").ok_or("no such layer")?;
    let tree = scene.load_tileset("assets/data/tiles/trees.tsx")?.tiles[&0];
    scene.map.set_tile(things, start.as_ivec2() + ivec2(-3, 1), Some(tree.into()))?;

    let walk = scene.load_tileset("assets/data/sprites/goblin.tsx")?.animations["walk"];
    let make_goblin = |i: usize| Sprite {
        facing: Facing::ALL[i],
        ..Sprite::new(walk, start + dvec2(i as f64, 0.0))
    };
    scene.sprites.extend((0..3).map(make_goblin));
    scene.sprites[0].look.outline = Some(Colour::rgb(255, 220, 90));
    scene.time = 250;

    let mut pixels = vec![0; 4 * 640 * 400];
    let surface = Surface::from_bytes(&mut pixels, 640, 400, Format::Rgba)?;
    Renderer::new().draw(&scene, &Camera::looking_at(start), surface);

    let mut file = b"P6 640 400 255\n".to_vec();
    file.extend(pixels.chunks(4).flat_map(|pixel| &pixel[..3]));
    Ok(std::fs::write(std::env::args_os().nth(1).unwrap_or("village.ppm".into()), file)?)
}
