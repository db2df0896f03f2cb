//! Draws the images of docs/depth.md: `cargo run -p isoframe --example depth_pictures`

use isoframe::{
    ArtId, Camera, Colour, DVec2, Facing, Format, Grid, IVec2, Layer, Overlay, Rect, Renderer,
    Scene, Sprite, Surface, Vec3, dvec2, ivec2, vec3,
};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const BACKGROUND: Colour = Colour::rgb(30, 34, 42);
const STONE: Colour = Colour::rgb(205, 195, 175);
const RED: Colour = Colour::rgb(235, 95, 80);
const GREEN: Colour = Colour::rgb(120, 205, 110);
const BLUE: Colour = Colour::rgb(95, 155, 240);

fn main() -> Result {
    draw_levels()?;
    draw_unmarked()?;
    draw_boxes()?;
    draw_cycle()?;
    draw_height()?;
    draw_overlaps()
}

fn draw_levels() -> Result {
    let (mut scene, mut panels) = (create_floor(2, 2)?, Vec::new());
    // The highest level goes first in the list, which makes no difference.
    let mut add_panel = |caption, sprites: &[(&str, &str, f64)]| -> Result {
        for &(tileset, animation, z) in sprites {
            let sprite = load_sprite(&mut scene, tileset, animation, dvec2(1.2, 1.2))?;
            scene.sprites.insert(0, Sprite { z, ..sprite });
        }
        panels.push((caption, scene.clone()));
        Ok(())
    };
    add_panel("corpse", &[("ogre", "corpse", 0.0)])?;
    add_panel("+ spell-under", &[("ring_back", "idle", 0.0)])?;
    add_panel("+ sprite", &[("hero", "idle", 0.0)])?;
    add_panel("+ spell-above", &[("ring_front", "idle", 0.0)])?;
    add_panel("+ spell-hit", &[("hit", "hit", 0.0)])?;
    add_panel("+ free", &[("bird", "fly", 36.0)])?;
    save_panels("levels", Rect::new(-70, -52, 140, 136), &panels)
}

fn draw_unmarked() -> Result {
    let mut scene = create_floor(3, 3)?;
    let mut things = Layer::new("things");
    for (cell, height, colour) in [(ivec2(1, 1), 40.0, STONE), (ivec2(2, 0), 4.0, RED)] {
        things.set_tile(
            cell,
            Some(generate_box_image(&mut scene, vec3(1.0, 1.0, height), colour)?.into()),
        );
    }
    scene.map.add_layer(things);
    let hero = load_sprite(&mut scene, "hero", "idle", DVec2::ZERO)?;
    let with_hero = |x, y| {
        let mut scene = scene.clone();
        scene.sprites.push(Sprite { position: dvec2(x, y), ..hero });
        scene
    };
    let panels = [
        ("behind a tall tile", with_hero(0.7, 1.5)),
        ("in front of it", with_hero(1.5, 2.3)),
        ("over a flat tile", with_hero(2.4, 0.4)),
    ];
    save_panels("unmarked", Rect::new(-110, -44, 220, 162), &panels)
}

fn draw_boxes() -> Result {
    let mut boxed = create_floor(6, 3)?;
    add_box(&mut boxed, vec3(0.0, 1.25, 0.0), vec3(6.0, 0.5, 36.0), STONE)?;
    for position in [dvec2(0.9, 2.1), dvec2(5.1, 0.9)] {
        let hero = load_sprite(&mut boxed, "hero", "idle", position)?;
        boxed.sprites.push(hero);
    }
    let mut unboxed = boxed.clone();
    unboxed.sprites[0].size = None;
    let panels = [("no box: wrong at both ends", unboxed), ("a box of 6 x 0.5 cells", boxed)];
    save_panels("boxes", Rect::new(-112, -36, 320, 200), &panels)
}

fn draw_cycle() -> Result {
    let with_opacity = |a| -> Result<Scene> {
        let mut scene = create_floor(3, 3)?;
        add_box(&mut scene, vec3(0.0, 1.0, 0.0), vec3(3.0, 1.0, 32.0), Colour { a, ..RED })?;
        add_box(&mut scene, vec3(1.0, 0.0, 0.0), vec3(1.0, 1.0, 96.0), GREEN)?;
        add_box(&mut scene, vec3(0.0, 0.0, 32.0), vec3(1.0, 3.0, 32.0), Colour { a, ..BLUE })?;
        Ok(scene)
    };
    let panels = [("each covers the next", with_opacity(255)?), ("glass", with_opacity(150)?)];
    save_panels("cycle", Rect::new(-120, -90, 240, 208), &panels)
}

fn draw_height() -> Result {
    let mut scene = Scene::load("assets/data/village.tmx")?;
    for (tileset, animation, position, z) in [
        ("hero", "idle", dvec2(47.3, 52.9), 80.0),
        ("goblin", "corpse", dvec2(49.0, 52.8), 80.0),
        ("ogre", "idle", dvec2(47.9, 53.2), 0.0),
    ] {
        let sprite = load_sprite(&mut scene, tileset, animation, position)?;
        scene.sprites.push(Sprite { z, ..sprite });
    }
    save_panels("height", Rect::new(-370, 1420, 420, 270), &[("", scene)])
}

fn draw_overlaps() -> Result {
    let mut intersecting = create_floor(3, 3)?;
    add_box(&mut intersecting, vec3(0.5, 0.5, 0.0), vec3(2.0, 2.0, 32.0), STONE)?;
    add_box(&mut intersecting, vec3(0.75, 1.25, 8.0), vec3(0.75, 0.75, 56.0), BLUE)?;

    let mut wide = create_floor(3, 3)?;
    add_box(&mut wide, vec3(0.0, 1.0, 0.0), vec3(3.0, 0.25, 36.0), STONE)?;
    let ogre = load_sprite(&mut wide, "ogre", "idle", dvec2(1.5, 1.5))?;
    wide.sprites.push(Sprite { size: Some(vec3(0.5, 0.5, 64.0)), ..ogre });
    let panels =
        [("intersecting: the higher base covers", intersecting), ("art goes with its box", wide)];
    save_panels("overlaps", Rect::new(-120, -64, 240, 182), &panels)
}

fn create_floor(width: i32, height: i32) -> Result<Scene> {
    let (mut scene, mut layer) = (Scene::default(), Layer::new("floor"));
    let light = generate_box_image(&mut scene, vec3(1.0, 1.0, 0.0), Colour::rgb(84, 94, 108))?;
    let dark = generate_box_image(&mut scene, vec3(1.0, 1.0, 0.0), Colour::rgb(72, 81, 94))?;
    for cell in Rect::new(0, 0, width, height).points() {
        layer.set_tile(cell, Some(if cell.element_sum() % 2 == 0 { light } else { dark }.into()));
    }
    scene.map.add_layer(layer);
    Ok(scene)
}

/// Returns a sprite of the built-in art, at the level that its tileset gives.
fn load_sprite(
    scene: &mut Scene,
    tileset: &str,
    animation: &str,
    position: DVec2,
) -> Result<Sprite> {
    let art = scene.load_tileset(format!("assets/data/sprites/{tileset}.tsx"))?.animations;
    scene.time = 110;
    Ok(Sprite { facing: Facing::SouthEast, ..Sprite::new(art[animation], position) })
}

/// Adds a box by its farthest bottom corner.
fn add_box(scene: &mut Scene, corner: Vec3, size: Vec3, colour: Colour) -> Result {
    let art = generate_box_image(scene, size, colour)?;
    scene.art.update(art, |info| info.offset.y = (8.0 * (size.x + size.y)) as i32)?;
    let foot = (corner + size / 2.0).truncate().as_dvec2();
    scene.sprites.push(Sprite { z: corner.z.into(), size: Some(size), ..Sprite::new(art, foot) });
    Ok(())
}

/// Adds the image of a box, with each pixel shaded by the face through which its ray enters.
fn generate_box_image(scene: &mut Scene, size: Vec3, colour: Colour) -> Result<ArtId> {
    let [width, height] = [32.0 * (size.x + size.y), 16.0 * (size.x + size.y) + size.z];
    let far_corner = dvec2((32.0 * size.y).into(), size.z.into());
    let pixels = Rect::new(0, 0, width as i32, height as i32).points().map(|point| {
        let ground = Grid::default().unproject(point.as_dvec2() + 0.5 - far_corner).as_vec2();
        let ray_exit = (-32.0 * ground).extend(0.0);
        let ray_entry = ray_exit + size * vec3(32.0, 32.0, 1.0);
        let shade = [0.6, 0.8, 1.0][ray_entry.min_position()];
        let [r, g, b] = [colour.r, colour.g, colour.b].map(|c| (f32::from(c) * shade) as u8);
        [r, g, b, if ray_exit.max_element() <= ray_entry.min_element() { colour.a } else { 0 }]
    });
    Ok(scene.art.add(width as u32, height as u32, &pixels.flatten().collect::<Vec<_>>())?)
}

/// Draws the same world pixels of each scene side by side, above its caption.
fn save_panels(name: &str, view: Rect, panels: &[(&str, Scene)]) -> Result {
    let [width, height] = view.size().as_uvec2().to_array();
    let mut output = image::RgbaImage::new(width * panels.len() as u32, height);
    let (bytes, row_bytes): (&mut [u8], _) = (&mut output, 4 * width as usize);
    for (index, (caption, scene)) in panels.iter().enumerate() {
        let overlays = vec![make_caption(caption, view.size())];
        let mut camera = Camera { background: Some(BACKGROUND), overlays, ..Camera::default() };
        camera.frame(scene.map.grid(), view);
        let (panel, stride) = (&mut bytes[index * row_bytes..], panels.len() * row_bytes);
        let surface = Surface::with_stride(panel, width, height, stride, Format::RgbaStraight)?;
        Renderer::new().draw(scene, &camera, surface);
    }
    Ok(output.save(format!("docs/images/depth-{name}.png"))?)
}

fn make_caption(caption: &str, size: IVec2) -> Overlay {
    let at = ivec2((size.x - Overlay::CHARACTER.x * caption.len() as i32) / 2, size.y - 14);
    Overlay::Text { text: caption.into(), at, scale: 1, colour: Colour::WHITE }
}
