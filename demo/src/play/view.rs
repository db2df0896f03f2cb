//! Draws the game into a buffer: the scene, what is written over it, and the minimap.

use anyhow::Result;
use isoframe::{Camera, Colour, Fog, Format, IVec2, Overlay, Rect, Renderer, Scene, Surface};

use super::game::Game;
use super::hover;
use super::hud::{self, Hud};

const MIN_LARGE_MAP_ZOOM: f64 = 0.25;
/// The fraction of the large map that a small map fills. The margin is for its walls.
const LARGE_MAP_FILL: f64 = 0.8;

pub struct View {
    /// The latest frame, as 0RGB words.
    pub pixels: Vec<u32>,
    pub size: IVec2,
    renderer: Renderer,
    /// A second view of the same scene.
    minimap: Renderer,
    /// Where the minimap was drawn over the latest frame.
    covered: Rect,
}

impl View {
    pub fn new() -> Self {
        let (renderer, minimap) = (Renderer::new(), Renderer::new());
        Self { pixels: Vec::new(), size: IVec2::ZERO, renderer, minimap, covered: Rect::default() }
    }

    /// Draws a frame, with `status` in a corner, and tells the game what the mouse is on.
    pub fn draw(&mut self, game: &mut Game, size: IVec2, status: &str) -> Result<()> {
        let area = hud::minimap_area(game, size);
        let intact = (self.size, self.covered) == (size, area);
        (self.size, self.covered) = (size, area);
        self.pixels.resize(size.element_product() as usize, 0);

        let (scene, mut camera) = (&game.stage.scene, game.stage.stroll.camera.clone());
        if game.panels.debug {
            camera.overlays = self.renderer.debug_overlays(scene, &camera);
        }
        camera.overlays.extend(Hud::new(game, size).overlays(status));
        let surface = Surface::new(&mut self.pixels, size.x as u32, size.y as u32)?;
        self.renderer.draw(scene, &camera, surface.with_age(intact.into()));

        game.pointed =
            game.pointer(size).and_then(|pixel| hover::pick(&self.renderer, &game.stage, pixel));
        if area.is_empty() { Ok(()) } else { self.draw_minimap(game, area) }
    }

    fn draw_minimap(&mut self, game: &mut Game, area: Rect) -> Result<()> {
        let camera = minimap_camera(game, area.size());
        let start = (area.min.y * self.size.x + area.min.x) as usize;
        let (bytes, stride) =
            (bytemuck::cast_slice_mut(&mut self.pixels[start..]), 4 * self.size.x as usize);
        let [width, height] = area.size().as_uvec2().to_array();
        let surface = Surface::with_stride(bytes, width, height, stride, Format::Words)?;
        // It shows the map alone, and still.
        let scene = &mut game.stage.scene;
        let moving = (std::mem::take(&mut scene.sprites), std::mem::take(&mut scene.marks));
        let lit = (
            std::mem::take(&mut scene.lights),
            std::mem::replace(&mut scene.ambient, Colour::WHITE),
        );
        let time = std::mem::take(&mut scene.time);
        self.minimap.draw(scene, &camera, surface);
        ((scene.sprites, scene.marks), (scene.lights, scene.ambient), scene.time) =
            (moving, lit, time);
        Ok(())
    }
}

fn minimap_camera(game: &Game, size: IVec2) -> Camera {
    let (scene, stroll) = (&game.stage.scene, &game.stage.stroll);
    let mut camera = Camera {
        zoom: Camera::MIN_ZOOM,
        hidden_layers: stroll.camera.hidden_layers.clone(),
        ..Camera::looking_at(stroll.hero.place.position)
    };
    if game.panels.large_map {
        fit_large_map(&mut camera, scene, size);
    }
    let seen = |position| scene.fog.get(scene.map.grid().cell_at(position)) > Fog::EXPLORED;
    let actors = game
        .stage
        .actors
        .iter()
        .filter(|actor| actor.is_solid() && seen(actor.walker.place.position));
    let dots = actors.map(|actor| (actor.walker.place, hud::colour_of(actor)));
    for (place, colour) in dots.chain([(stroll.hero.place, Colour::WHITE)]) {
        let pixel =
            camera.to_screen(scene.map.grid(), size, place.position, place.z).round().as_ivec2();
        let rect = Rect::at(pixel, IVec2::ZERO).grown(2);
        camera.overlays.push(Overlay::Rect { rect: rect.grown(1), colour: Colour::BLACK });
        camera.overlays.push(Overlay::Rect { rect, colour });
    }
    camera.overlays.extend(hud::get_fade_overlay(game, size));
    camera
}

/// Centres and enlarges a map that fits in `size`. A larger one stays centred on the hero.
fn fit_large_map(camera: &mut Camera, scene: &Scene, size: IVec2) {
    let (grid, cells) = (scene.map.grid(), scene.map.bounds);
    let bounds = grid.pixel_bounds(cells);
    let zoom = (LARGE_MAP_FILL * size.as_dvec2() / bounds.size().as_dvec2()).min_element();
    camera.zoom = MIN_LARGE_MAP_ZOOM;
    if zoom > camera.zoom && !cells.is_empty() {
        camera.zoom = zoom.min(Camera::MAX_ZOOM);
        camera.position = grid.unproject((bounds.min.as_dvec2() + bounds.max.as_dvec2()) / 2.0);
    }
}
