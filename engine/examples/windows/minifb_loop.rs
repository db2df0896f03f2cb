//! A game loop on minifb, in which the arrow keys walk a hero:
//! `cargo run --release -p isoframe-window-examples --bin minifb_loop`

use std::time::Instant;

use isoframe::{Camera, Renderer, Scene, Surface, WalkMap, Walker, dvec2};
use minifb::{Key, Window, WindowOptions};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut scene = Scene::load("assets/data/village.tmx")?;
    let animations = scene.load_tileset("assets/data/sprites/hero.tsx")?.animations;
    let walk_map = WalkMap::new(&scene);
    let mut hero = Walker::new(walk_map.start(&scene).ok_or("the map has no walkable cell")?);

    let options = WindowOptions { resize: true, ..WindowOptions::default() };
    let mut window = Window::new("isoframe on minifb", 960, 540, options)?;
    window.set_target_fps(60);
    let (mut renderer, mut pixels, start) = (Renderer::new(), Vec::new(), Instant::now());

    while window.is_open() && !window.is_key_down(Key::Escape) {
        let now = start.elapsed().as_millis() as u64;
        let read_key = |key| f64::from(window.is_key_down(key));
        let direction = dvec2(
            read_key(Key::Right) - read_key(Key::Left),
            read_key(Key::Down) - read_key(Key::Up),
        );
        hero.update(&walk_map, direction, (now - scene.time) as f64 / 1000.0);

        scene.time = now;
        scene.sprites.clear();
        scene
            .sprites
            .push(hero.sprite(animations[if hero.is_walking() { "walk" } else { "idle" }]));
        let camera = Camera { z: hero.place.z, ..Camera::looking_at(hero.place.position) };

        let (width, height) = window.get_size();
        pixels.resize(width * height, 0);
        renderer.draw(&scene, &camera, Surface::new(&mut pixels, width as u32, height as u32)?);
        window.update_with_buffer(&pixels, width, height)?;
    }
    Ok(())
}
