//! Samples the outline of a tile's image, relative to its diamond cell.
//!
//! A *column* is a screen x in half cell widths from the cell's centre, which on the ground is
//! `x - y`. A height is in pixels above that centre.

use glam::{DVec2, dvec2, ivec2};

use crate::art_id::ArtId;
use crate::raster::image::SpanImage;
use crate::scene::Scene;

/// Fainter pixels, such as shadows, are not part of the outline.
const MIN_ALPHA: u32 = 128;

#[derive(Clone, Copy)]
pub(super) struct Silhouette<'a> {
    image: &'a SpanImage,
    /// The image pixel at the centre of the cell.
    origin: DVec2,
    /// The image pixels per column, negative if the view is mirrored.
    column_width: f64,
    pub cell_height: f64,
}

impl<'a> Silhouette<'a> {
    pub fn new(scene: &'a Scene, art: ArtId, is_flipped: bool) -> Option<Self> {
        let (entry, cell_size) = (scene.art.entry(art)?, scene.map.grid().cell_size());
        let (size, offset) = (entry.image.size().as_dvec2(), entry.info.offset.as_dvec2());
        let origin = dvec2(cell_size.x / 2.0, size.y - cell_size.y / 2.0) - offset;
        let silhouette = Self {
            image: &entry.image,
            origin,
            column_width: cell_size.x / 2.0,
            cell_height: cell_size.y,
        };
        Some(if is_flipped {
            Self { origin: origin.with_x(size.x - origin.x), ..silhouette.mirrored() }
        } else {
            silhouette
        })
    }

    /// The view that is mirrored about the cell's centre, which exchanges x and y on the ground.
    pub fn mirrored(self) -> Self {
        Self { column_width: -self.column_width, ..self }
    }

    /// The view that is centred on the visible pixels, if padding has moved them only slightly.
    pub fn recentred(self) -> Self {
        let [left, right] = self.get_column_range();
        let offset =
            Some(left.midpoint(right)).filter(|offset| offset.abs() <= 0.125).unwrap_or(0.0);
        Self { origin: self.origin + dvec2(offset * self.column_width, 0.0), ..self }
    }

    /// The pixels by which a measured height may differ from a straight edge.
    pub fn tolerance(&self) -> f64 {
        self.cell_height / 12.0 + 1.0
    }

    /// The left and right ends of the visible pixels.
    pub fn get_column_range(&self) -> [f64; 2] {
        let bounds = self.image.bounds();
        let [a, b] = [bounds.min.x, bounds.max.x]
            .map(|x| (f64::from(x) - self.origin.x) / self.column_width);
        [a.min(b), a.max(b)]
    }

    pub fn find_bottom(&self, column: f64) -> Option<f64> {
        let row = self.get_rows().rfind(|&row| self.is_opaque(column, row))?;
        Some(self.origin.y - f64::from(row + 1))
    }

    pub fn find_top(&self, column: f64) -> Option<f64> {
        let row = self.get_rows().find(|&row| self.is_opaque(column, row))?;
        Some(self.origin.y - f64::from(row))
    }

    /// Whether `column` has no gap between the heights `bottom` and `top`.
    pub fn is_solid(&self, column: f64, bottom: f64, top: f64) -> bool {
        let rows = (self.origin.y - top).round() as i32..(self.origin.y - bottom).round() as i32;
        rows.step_by((self.cell_height / 4.0).ceil() as usize)
            .all(|row| self.is_opaque(column, row))
    }

    fn get_rows(&self) -> std::ops::Range<i32> {
        self.image.bounds().min.y..self.image.bounds().max.y
    }

    fn is_opaque(&self, column: f64, row: i32) -> bool {
        let x = (self.origin.x + column * self.column_width).floor() as i32;
        self.image.get_pixel(ivec2(x, row)) >> 24 >= MIN_ALPHA
    }
}
