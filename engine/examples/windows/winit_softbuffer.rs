//! winit with softbuffer, drawing and presenting only what changed:
//! `cargo run --release -p isoframe-window-examples --bin winit_softbuffer`

use std::error::Error;
use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::{Duration, Instant};

use isoframe::{Camera, DVec2, Facing, Rect, Renderer, Scene, Sprite, Surface};
use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

type WindowSurface = softbuffer::Surface<Rc<Window>, Rc<Window>>;

struct App {
    scene: Scene,
    camera: Camera,
    renderer: Renderer,
    start: Instant,
    window_surface: Option<WindowSurface>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut scene = Scene::load("assets/data/village.tmx")?;
    let walk = scene.load_tileset("assets/data/sprites/hero.tsx")?.animations["walk"];
    let camera = Camera::looking_at(scene.map.start.unwrap_or_default());
    scene.sprites.push(Sprite::new(walk, camera.position));
    let mut app = App {
        scene,
        camera,
        renderer: Renderer::new(),
        start: Instant::now(),
        window_surface: None,
    };
    Ok(EventLoop::new()?.run_app(&mut app)?)
}

impl App {
    fn move_hero(&mut self) {
        self.scene.time = self.start.elapsed().as_millis() as u64;
        let radial = DVec2::from_angle(self.scene.time as f64 / 800.0);
        self.scene.sprites[0].position = self.camera.position + 1.5 * radial;
        self.scene.sprites[0].facing = Facing::of_step(self.scene.map.grid(), radial.perp());
    }

    fn draw_frame(&mut self) -> Result<(), Box<dyn Error>> {
        let Some(window_surface) = &mut self.window_surface else { return Ok(()) };
        let size = window_surface.window().inner_size();
        let Some((width, height)) = NonZeroU32::new(size.width).zip(NonZeroU32::new(size.height))
        else {
            return Ok(());
        };
        window_surface.resize(width, height)?;
        let mut buffer = window_surface.buffer_mut()?;

        // softbuffer counts a buffer's age as the renderer does, with 0 for unknown content.
        let age = buffer.age().into();
        let surface = Surface::new(&mut buffer, size.width, size.height)?.with_age(age);
        self.renderer.draw(&self.scene, &self.camera, surface);
        let damage: Vec<_> = self.renderer.changed().iter().filter_map(to_damage_rect).collect();
        Ok(buffer.present_with_damage(&damage)?)
    }
}

fn to_damage_rect(rect: &Rect) -> Option<softbuffer::Rect> {
    let (corner, size) = (rect.min.as_uvec2(), rect.size().as_uvec2());
    let (width, height) = (NonZeroU32::new(size.x)?, NonZeroU32::new(size.y)?);
    Some(softbuffer::Rect { x: corner.x, y: corner.y, width, height })
}

fn open_window(event_loop: &ActiveEventLoop) -> Result<WindowSurface, Box<dyn Error>> {
    let attributes = Window::default_attributes().with_title("isoframe on softbuffer");
    let window = Rc::new(event_loop.create_window(attributes)?);
    Ok(WindowSurface::new(&softbuffer::Context::new(Rc::clone(&window))?, window)?)
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.window_surface = Some(open_window(event_loop).expect("cannot open a window"));
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        if matches!(cause, StartCause::Init | StartCause::ResumeTimeReached { .. }) {
            event_loop.set_control_flow(ControlFlow::wait_duration(Duration::from_millis(16)));
            self.move_hero();
            self.draw_frame().expect("cannot present the frame");
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            // The system has discarded the window contents, so the whole frame must be presented
            // again.
            WindowEvent::RedrawRequested => self.renderer = Renderer::new(),
            WindowEvent::CloseRequested => event_loop.exit(),
            _ => {}
        }
    }
}
