//! Builders of small scenes, and frames to inspect.

use isoframe::{
    ArtId, Camera, Colour, Format, Grid, IVec2, Layer, Rect, Renderer, Scene, Sprite, Stagger,
    Surface, dvec2, ivec2, reference,
};

pub const RED: Colour = Colour::rgb(255, 0, 0);
pub const GREEN: Colour = Colour::rgb(0, 255, 0);
pub const BLUE: Colour = Colour::rgb(0, 0, 255);
pub const MAGENTA: Colour = Colour::rgb(255, 0, 255);
pub const STAGGERS: [Stagger; 4] =
    [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];

pub fn add_image(scene: &mut Scene, size: IVec2, mut at: impl FnMut(IVec2) -> Colour) -> ArtId {
    let colours = Rect::at(IVec2::ZERO, size).points().map(&mut at);
    let bytes: Vec<u8> = colours.flat_map(|c| [c.r, c.g, c.b, c.a]).collect();
    scene.art.add(size.x as u32, size.y as u32, &bytes).unwrap()
}

pub fn add_rectangle(scene: &mut Scene, width: i32, height: i32, colour: Colour) -> ArtId {
    add_image(scene, ivec2(width, height), |_| colour)
}

/// A tile that fills its cell of a diamond grid exactly.
pub fn add_diamond(scene: &mut Scene, colour: Colour) -> ArtId {
    let size = scene.map.grid().tile_size();
    let grid = Grid::diamond(size.x as u32, size.y as u32).unwrap();
    add_image(scene, size, |point| {
        let pixel = (point - ivec2(size.x / 2, 0)).as_dvec2() + 0.5;
        if grid.cell_at(grid.unproject(pixel)) == IVec2::ZERO { colour } else { Colour::CLEAR }
    })
}

/// Adds `layer` with `art` in all of `cells`.
pub fn fill_layer(scene: &mut Scene, mut layer: Layer, cells: Rect, art: ArtId) -> usize {
    cells.points().for_each(|cell| _ = layer.set_tile(cell, Some(art.into())));
    scene.map.add_layer(layer)
}

pub fn add_tile(scene: &mut Scene, x: i32, y: i32, art: ArtId) -> usize {
    fill_layer(scene, Layer::new("tile"), Rect::new(x, y, 1, 1), art)
}

/// Adds a sprite that is a plain rectangle, and returns it to be changed.
pub fn add_sprite(
    scene: &mut Scene,
    at: (f64, f64),
    size: (i32, i32),
    colour: Colour,
) -> &mut Sprite {
    let art = add_rectangle(scene, size.0, size.1, colour);
    scene.sprites.push(Sprite::new(art, dvec2(at.0, at.1)));
    scene.sprites.last_mut().unwrap()
}

/// A drawn rectangle of the zoomed world.
#[derive(Clone, PartialEq)]
pub struct Frame {
    pub view: Rect,
    pub bytes: Vec<u8>,
}

impl Frame {
    pub fn new_uninitialized(view: Rect) -> Self {
        Self { view, bytes: vec![0xA5; 4 * view.size().element_product() as usize] }
    }

    /// Draws `view`, and checks it against the reference renderer.
    pub fn render(scene: &Scene, view: Rect) -> Self {
        Self::render_with(scene, &Camera::default(), view)
    }

    pub fn render_with(scene: &Scene, camera: &Camera, view: Rect) -> Self {
        let frame = Self::draw_with(&mut Renderer::new(), scene, camera, view);
        let mut expected = Self::new_uninitialized(view);
        reference::draw(scene, &frame_view(scene, camera, view), expected.surface());
        frame.assert_same(&expected, "the reference");
        frame
    }

    pub fn draw_with(renderer: &mut Renderer, scene: &Scene, camera: &Camera, view: Rect) -> Self {
        let mut frame = Self::new_uninitialized(view);
        renderer.draw(scene, &frame_view(scene, camera, view), frame.surface());
        frame
    }

    pub fn surface(&mut self) -> Surface<'_> {
        let size = self.view.size().as_uvec2();
        Surface::from_bytes(&mut self.bytes, size.x, size.y, Format::Rgba).unwrap()
    }

    pub fn get_xy(&self, x: i32, y: i32) -> Colour {
        self.get_pixel(ivec2(x, y))
    }

    pub fn get_pixel(&self, pixel: IVec2) -> Colour {
        assert!(self.view.contains(pixel), "{pixel} is out of view");
        let at = pixel - self.view.min;
        let [r, g, b, a] = self.bytes.as_chunks().0[(at.y * self.view.size().x + at.x) as usize];
        Colour { r, g, b, a }
    }

    /// The pixels that have `colour`.
    pub fn find_pixels(&self, colour: Colour) -> Vec<IVec2> {
        self.view.points().filter(|&pixel| self.get_pixel(pixel) == colour).collect()
    }

    /// The pixels of this frame that differ from `other`, which may be larger.
    pub fn find_differences(&self, other: &Self) -> Vec<IVec2> {
        self.view
            .points()
            .filter(|&pixel| self.get_pixel(pixel) != other.get_pixel(pixel))
            .collect()
    }

    #[track_caller]
    pub fn assert_same(&self, other: &Self, description: &str) {
        if self != other
            && let differences @ [first, ..] = &self.find_differences(other)[..]
        {
            let (actual, expected) = (self.get_pixel(*first), other.get_pixel(*first));
            panic!(
                "{} pixels differ from {description}, first {first}: {actual:?}, {expected:?}",
                differences.len()
            );
        }
    }
}

pub fn frame_view(scene: &Scene, camera: &Camera, view: Rect) -> Camera {
    let mut camera = camera.clone();
    camera.frame(scene.map.grid(), view);
    camera
}

pub fn make_pool(threads: usize) -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

/// How many seeds a property test tries. `ISOFRAME_SEEDS` multiplies it.
pub fn get_seeds(default_count: u64) -> std::ops::Range<u64> {
    0..default_count * std::env::var("ISOFRAME_SEEDS").map_or(1, |times| times.parse().unwrap())
}
