use std::error::Error;

use isoframe::{ArtId, Camera, Colour, DVec2, Format, IVec2, Mark, Place, Renderer, Scene};
use isoframe::{Sprite, Surface, Thing, WalkMap, Walker, dvec2, ivec2};

/// The tileset of each NPC, and its offset in cells from the start. IDs count from 1; the hero's is
/// 0.
const NPCS: [(&str, DVec2); 2] = [("villager", dvec2(2.0, -1.0)), ("goblin", dvec2(-1.0, 2.0))];
const SELECTION_COLOUR: Colour = Colour::rgb(255, 220, 90);
/// The maximum number of cells that a path search visits.
const PATH_SEARCH_BUDGET: usize = 20_000;
/// The maximum width or height of a canvas, which keeps a frame well inside the module's memory.
const MAX_CANVAS_SIDE: u32 = 8192;

/// A hero who walks about the village. This type is independent of the browser.
pub struct Village {
    scene: Scene,
    walk_map: WalkMap,
    hero: Walker,
    idle: ArtId,
    walk: ArtId,
    renderer: Renderer,
    size: IVec2,
    pixels: Vec<u8>,
}

impl Village {
    /// Loads the map and the characters from the embedded files.
    pub fn new() -> Result<Self, Box<dyn Error>> {
        let mut scene = Scene::load_from(&isoframe_assets::read, "village.tmx")?;
        let walk_map = WalkMap::new(&scene);
        let hero = Walker::new(walk_map.start(&scene).ok_or("the map has no walkable cell")?);
        let [idle, walk] = load_animations(&mut scene, "hero")?;
        scene.sprites.push(hero.sprite(idle));
        for ((name, offset), id) in NPCS.into_iter().zip(1..) {
            let [idle, _] = load_animations(&mut scene, name)?;
            scene.sprites.push(Sprite { id, ..Sprite::new(idle, hero.place.position + offset) });
        }
        let (renderer, size, pixels) = (Renderer::new(), IVec2::ZERO, Vec::new());
        Ok(Self { scene, walk_map, hero, idle, walk, renderer, size, pixels })
    }

    /// Advances the simulation. `direction` is that of the pressed arrow keys, or zero.
    pub fn advance_time(&mut self, milliseconds: u32, direction: DVec2) {
        self.scene.time += u64::from(milliseconds);
        self.hero.update(&self.walk_map, direction, f64::from(milliseconds) / 1000.0);
        let is_walking = self.hero.is_walking();
        let sprite = self.hero.sprite(if is_walking { self.walk } else { self.idle });
        self.scene.sprites[0] = Sprite { look: self.scene.sprites[0].look, ..sprite };
        self.scene.marks.retain(|_| self.hero.route().len() > 0);
    }

    /// Selects the character at `pixel` and returns its ID. If there is none, the hero walks there.
    pub fn handle_click(&mut self, pixel: IVec2) -> Option<u64> {
        let picked_id = match self.renderer.pick(&self.scene, pixel) {
            Some(Thing::Sprite { id, .. }) => Some(id),
            _ => None,
        };
        for sprite in &mut self.scene.sprites {
            sprite.look.outline = (picked_id == Some(sprite.id)).then_some(SELECTION_COLOUR);
        }
        if picked_id.is_none() {
            self.walk_to(pixel);
        }
        picked_id
    }

    /// Draws a frame as straight RGBA, or returns `None` if a side exceeds `MAX_CANVAS_SIDE`.
    pub fn draw_frame(&mut self, width: u32, height: u32) -> Option<&[u8]> {
        let size =
            (width.max(height) <= MAX_CANVAS_SIDE).then(|| ivec2(width as i32, height as i32))?;
        // While the size stays the same, the buffer holds the last frame.
        let age = u32::from(std::mem::replace(&mut self.size, size) == size);
        let camera = self.make_camera();
        self.pixels.resize(4 * size.element_product() as usize, 0);
        let surface =
            Surface::from_bytes(&mut self.pixels, width, height, Format::RgbaStraight).ok()?;
        self.renderer.draw(&self.scene, &camera, surface.with_age(age));
        Some(&self.pixels)
    }

    fn make_camera(&self) -> Camera {
        Camera { z: self.hero.place.z, ..Camera::looking_at(self.hero.place.position) }
    }

    fn walk_to(&mut self, pixel: IVec2) {
        let (cell, z) = self.scene.cell_under(&self.make_camera(), self.size, pixel);
        let position = self.scene.map.grid().centre(cell);
        self.hero.go_to(&self.walk_map, Place { position, z }, PATH_SEARCH_BUDGET);
        self.scene.marks = vec![Mark { cell, z, colour: Colour { a: 110, ..SELECTION_COLOUR } }];
    }
}

fn load_animations(scene: &mut Scene, name: &str) -> Result<[ArtId; 2], Box<dyn Error>> {
    let tilesets = scene.load_tilesets(&isoframe_assets::read, &[format!("sprites/{name}.tsx")])?;
    Ok(["idle", "walk"].map(|animation| tilesets[0].animations[animation]))
}
