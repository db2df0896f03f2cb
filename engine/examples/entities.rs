//! Refills the sprites each frame from a game's own entities, and picks one of them:
//! `cargo run -p isoframe --example entities`

use isoframe::{Camera, DVec2, Facing, Format, Renderer, Scene, Sprite, Surface, Thing, ivec2};

/// The engine does not depend on this type, and keeps no handle to it.
struct Goblin {
    name: String,
    position: DVec2,
    velocity: DVec2,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut scene = Scene::load("assets/data/village.tmx")?;
    let walk = scene.load_tileset("assets/data/sprites/goblin.tsx")?.animations["walk"];
    let (grid, camera) =
        (*scene.map.grid(), Camera::looking_at(scene.map.start.unwrap_or_default()));
    let mut goblins: Vec<_> = (0..12).map(|index| Goblin::new(index, camera.position)).collect();
    let (mut renderer, mut frame_buffer) = (Renderer::new(), image::RgbaImage::new(640, 480));

    for frame_index in 0..120 {
        goblins.iter_mut().for_each(|goblin| goblin.position += goblin.velocity / 60.0);

        // Nothing is marked as changed: the renderer compares this list with the last.
        scene.time = frame_index * 1000 / 60;
        scene.sprites.clear();
        scene.sprites.extend(goblins.iter().zip(0..).map(|(goblin, id)| {
            let facing = Facing::of_step(&grid, goblin.velocity);
            Sprite { id, facing, ..Sprite::new(walk, goblin.position) }
        }));
        renderer.draw(
            &scene,
            &camera,
            Surface::from_bytes(&mut frame_buffer, 640, 480, Format::RgbaStraight)?,
        );
    }

    let chest = camera.to_screen(&grid, ivec2(640, 480), goblins[0].position, 20.0).as_ivec2();
    if let Some(Thing::Sprite { id, .. }) = renderer.pick(&scene, chest) {
        println!("{} is at pixel {chest}", goblins[id as usize].name);
    }
    frame_buffer.save("entities.png")?;
    println!("wrote entities.png");
    Ok(())
}

impl Goblin {
    fn new(index: u32, position: DVec2) -> Self {
        let velocity = DVec2::from_angle(f64::from(index * 30).to_radians());
        Self { name: format!("goblin {index}"), position, velocity }
    }
}
