//! The part of the window that shows the map: its camera, its renderer, and picking.

use anyhow::Result;
use isoframe::{Camera, Colour, DVec2, IVec2, Rect, Renderer, Surface};

use crate::document::Document;
use crate::tools::{PointerTarget, Selection};

const BACKGROUND: Colour = Colour::rgb(38, 41, 48);
/// The number of wheel notches that double the zoom.
const NOTCHES_PER_OCTAVE: f64 = 3.0;
/// The distance in pixels by which a click may miss, as beside a thin post or between leaves.
const PICK_TOLERANCE: i32 = 3;

pub struct Viewport {
    pub camera: Camera,
    /// In window pixels.
    pub area: Rect,
    renderer: Renderer,
    /// The last frame. It is separate from the window's buffer, which menus draw over.
    pixels: Vec<u32>,
    /// The `area` of the last frame.
    drawn_area: Rect,
}

impl Viewport {
    /// Centres the camera on the map.
    pub fn new(document: &Document) -> Self {
        let camera = Camera { parallax: false, ..Camera::looking_at(get_map_centre(document)) };
        let (area, drawn_area, pixels) = Default::default();
        Self { camera, area, renderer: Renderer::new(), pixels, drawn_area }
    }

    pub fn zoom_to_fit(&mut self, document: &Document) {
        let map_size = document.grid().pixel_bounds(document.scene().map.bounds).size().as_dvec2();
        let zoom = (self.area.size().as_dvec2() / map_size).min_element();
        self.set_zoom_notches((zoom.log2() * NOTCHES_PER_OCTAVE).floor().min(0.0));
        self.camera.position = get_map_centre(document);
    }

    /// Moves the map by `delta` window pixels.
    pub fn pan_by(&mut self, document: &Document, delta: IVec2) {
        let grid = document.grid();
        self.camera.position = grid
            .unproject(grid.project(self.camera.position) - delta.as_dvec2() / self.camera.zoom);
    }

    /// Zooms by `notches` about the window pixel `anchor`.
    pub fn zoom_by(&mut self, document: &Document, notches: f64, anchor: IVec2) {
        let old_position = self.to_ground_position(document, anchor);
        self.set_zoom_notches(self.camera.zoom.log2() * NOTCHES_PER_OCTAVE + notches);
        self.camera.position += old_position - self.to_ground_position(document, anchor);
    }

    pub fn pick_target(
        &self,
        document: &Document,
        window_pixel: IVec2,
        snaps_to_grid: bool,
    ) -> PointerTarget {
        let (scene, pixel) = (document.scene(), window_pixel - self.area.min);
        let samples = [IVec2::ZERO, IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y]
            .map(|direction| pixel + PICK_TOLERANCE * direction);
        let mut hits = samples.into_iter().flat_map(|sample| self.renderer.pick_all(scene, sample));
        let (floor_cell, floor_z) = scene.cell_under(&self.camera, self.area.size(), pixel);
        PointerTarget {
            ground_position: self.to_ground_position(document, window_pixel),
            floor_cell,
            floor_z,
            picked: hits.find_map(|thing| Selection::from_pick(document, thing)),
            snaps_to_grid,
        }
    }

    /// The viewport pixel of the point `z` pixels above `position`.
    pub fn project_point(&self, document: &Document, position: DVec2, z: f64) -> IVec2 {
        self.camera.to_screen(&document.grid(), self.area.size(), position, z).round().as_ivec2()
    }

    /// A bounding rectangle of the map's cells that are visible at height 0.
    pub fn get_visible_bounds(&self, document: &Document) -> Rect {
        let Rect { min, max } = self.area;
        let corners = [min, max, min.with_x(max.x), min.with_y(max.y)];
        let cells = corners.map(|pixel| {
            Rect::at(document.grid().cell_at(self.to_ground_position(document, pixel)), IVec2::ONE)
        });
        let bounds = cells.into_iter().fold(Rect::default(), Rect::union).grown(1);
        if document.tmx().is_infinite() {
            bounds
        } else {
            bounds.intersection(document.scene().map.bounds)
        }
    }

    /// Renders the map into `area` of `window_pixels`.
    pub fn draw(
        &mut self,
        document: &Document,
        window_pixels: &mut [u32],
        window_width: i32,
    ) -> Result<()> {
        if self.area.is_empty() {
            return Ok(());
        }
        let size = self.area.size().as_uvec2();
        let has_last_frame = std::mem::replace(&mut self.drawn_area, self.area) == self.area;
        self.pixels.resize(size.element_product() as usize, 0);
        let surface =
            Surface::new(&mut self.pixels, size.x, size.y)?.with_age(has_last_frame.into());
        self.camera.background = document.scene().map.background.or(Some(BACKGROUND));
        self.renderer.draw(document.scene(), &self.camera, surface);
        let window_rows =
            window_pixels.chunks_mut(window_width as usize).skip(self.area.min.y as usize);
        for (window_row, row) in window_rows.zip(self.pixels.chunks(size.x as usize)) {
            window_row[self.area.min.x as usize..][..row.len()].copy_from_slice(row);
        }
        Ok(())
    }

    fn to_ground_position(&self, document: &Document, window_pixel: IVec2) -> DVec2 {
        let point = (window_pixel - self.area.min).as_dvec2() + 0.5;
        self.camera.to_ground(&document.grid(), self.area.size(), point, 0.0)
    }

    fn set_zoom_notches(&mut self, notches: f64) {
        // Rounding lets the zoom return to exactly 1, where images are not resampled.
        let zoom = ((notches * 100.0).round() / 100.0 / NOTCHES_PER_OCTAVE).exp2();
        self.camera.zoom = zoom.clamp(Camera::MIN_ZOOM, Camera::MAX_ZOOM);
    }
}

fn get_map_centre(document: &Document) -> DVec2 {
    let bounds = document.grid().pixel_bounds(document.scene().map.bounds);
    document.grid().unproject((bounds.min.as_dvec2() + bounds.max.as_dvec2()) / 2.0)
}
