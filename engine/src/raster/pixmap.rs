//! Row-major images, and the filters that derive one image from another.

use glam::{DMat2, DVec2, IVec2, ivec2};

use super::image::{SPAN_WIDTH, SpanImage};
use super::pixel::{ALPHA, IDENTITY_MODULATION, get_alpha};
use crate::geometry::Rect;

/// The premultiplied pixels of a rectangle.
pub(crate) struct Pixmap {
    area: Rect,
    pixels: Vec<u32>,
}

/// How the alpha of a minified pixel is derived. Its colour is always the mean of what it covers.
///
/// Averaging the alpha of abutting images lets the background through at their shared edge
/// (conflation). Point sampling commutes with compositing, so it cannot.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum AlphaFilter {
    /// The mean, for images that abut nothing.
    Mean,
    /// The alpha of the centre source pixel, so that abutting images neither part nor overlap.
    Point,
    /// The greater of `Point` and the opaque coverage, which keeps thin opaque features.
    PointOrCoverage,
}

impl Pixmap {
    #[inline]
    pub fn from_fn(area: Rect, mut get_pixel: impl FnMut(IVec2) -> u32) -> Self {
        let mut pixels = Vec::with_capacity(area.point_count());
        for y in area.min.y..area.max.y {
            pixels.extend((area.min.x..area.max.x).map(|x| get_pixel(ivec2(x, y))));
        }
        Self { area, pixels }
    }

    /// Decodes `area` of the untrimmed `image`, which is transparent beyond its edges.
    pub fn from_image(image: &SpanImage, area: Rect) -> Self {
        let (width, mut pixels) = (area.size().x as usize, vec![0; area.point_count()]);
        image.iter_spans(area).for_each(|(start, span)| {
            let start = start - area.min;
            let row = &mut pixels[start.y as usize * width..][..width];
            match row.get_mut(start.x as usize..).and_then(<[_]>::first_chunk_mut::<SPAN_WIDTH>) {
                Some(lanes) => {
                    lanes.iter_mut().zip(span.0).for_each(|(lane, pixel)| *lane |= pixel)
                }
                None => (start.x..).zip(span.0).for_each(|(x, pixel)| {
                    row.get_mut(x as usize).into_iter().for_each(|lane| *lane |= pixel);
                }),
            }
        });
        Self { area, pixels }
    }

    /// Samples `image` with the nearest-neighbour filter, as Tiled does. The pixel at `point` of
    /// `area` is the source pixel that contains `origin + inverse * point`.
    pub fn from_transformed(image: &SpanImage, area: Rect, inverse: DMat2, origin: DVec2) -> Self {
        let to_source = |point: IVec2| origin + inverse * point.as_dvec2();
        let corners =
            [area.min, area.min.with_x(area.max.x), area.min.with_y(area.max.y), area.max];
        let source_area = Rect::from_points(corners.map(to_source)).grown(1);
        let source_area = source_area.intersection(image.bounds());
        let to_source = |point| to_source(point).floor().as_ivec2();
        // Strong minification reads too few of the source pixels to be worth decoding them.
        if source_area.point_count() > 16 * area.point_count() {
            return Self::from_fn(area, |point| image.get_pixel(to_source(point)));
        }
        let source = Self::from_image(image, source_area);
        if inverse.x_axis.y != 0.0 || inverse.y_axis.x != 0.0 {
            return Self::from_fn(area, |point| source.get_pixel(to_source(point)));
        }
        source.remap_axes(area, |x| to_source(ivec2(x, 0)).x, |y| to_source(ivec2(0, y)).y)
    }

    /// The pixmap of `area` whose pixel `(x, y)` is this one's `(map_x(x), map_y(y))`.
    pub fn remap_axes(
        &self,
        area: Rect,
        map_x: impl Fn(i32) -> i32,
        map_y: impl Fn(i32) -> i32,
    ) -> Self {
        let to_index = |x| map_x(x).wrapping_sub(self.area.min.x) as u32 as usize;
        let indices: Vec<_> = (area.min.x..area.max.x).map(to_index).collect();
        let (mut pixels, mut previous_y) = (Vec::with_capacity(area.point_count()), None);
        for y in (area.min.y..area.max.y).map(map_y) {
            if previous_y.replace(y) == Some(y) {
                pixels.extend_from_within(pixels.len() - indices.len()..);
            } else {
                let row = self.get_row(y);
                pixels.extend(indices.iter().map(|&index| row.get(index).copied().unwrap_or(0)));
            }
        }
        Self { area, pixels }
    }

    pub fn map_pixels(&mut self, map: impl Fn(u32) -> u32) {
        self.pixels.iter_mut().for_each(|pixel| *pixel = map(*pixel));
    }

    /// Box-filters each square of `factor` by `factor` pixels into one pixel of `area`. This pixmap
    /// must be exactly `factor` times the size of `area`.
    pub fn minify(&self, area: Rect, factor: usize, filter: AlphaFilter) -> Self {
        debug_assert!(self.area.size() == area.size() * factor as i32 && factor <= 16);
        let width = self.area.size().x as usize;
        let mut pixels = Vec::with_capacity(area.point_count());
        // Column sums of the even channels, of the odd channels and of the opaque pixels.
        let mut sums = [(); 3].map(|()| vec![0_u32; width]);
        for rows in self.pixels.chunks_exact(width.max(1) * factor) {
            sums.iter_mut().for_each(|sums| sums.fill(0));
            let [even, odd, opaque] = sums.each_mut().map(|sums| &mut sums[..width]);
            for row in rows.chunks_exact(width) {
                for x in 0..width {
                    even[x] += row[x] & 0x00FF_00FF;
                    odd[x] += (row[x] >> 8) & 0x00FF_00FF;
                    opaque[x] += u32::from(row[x] >= ALPHA);
                }
            }
            pixels.extend((0..width).step_by(factor).map(|x| {
                let sums = sums.each_ref().map(|sums| sums[x..][..factor].iter().sum());
                resolve_pixel(sums, rows[factor / 2 * width + x + factor / 2], factor, filter)
            }));
        }
        Self { area, pixels }
    }

    /// A white line around the pixels that are at least half opaque. The result is one pixel
    /// smaller on every side.
    pub fn trace_outline(&self) -> Self {
        let (area, width) = (self.area.grown(-1), self.area.size().x as usize);
        let mut pixels = Vec::with_capacity(area.point_count());
        for y in area.min.y..area.max.y {
            let [above, row, below] = [y - 1, y, y + 1].map(|y| &self.get_row(y)[..width]);
            pixels.extend((1..width - 1).map(|x| {
                let neighbours = above[x] | below[x] | row[x - 1] | row[x + 1];
                if get_alpha(neighbours & !row[x]) >= 128 { IDENTITY_MODULATION } else { 0 }
            }));
        }
        Self { area, pixels }
    }

    pub fn compile(&self) -> SpanImage {
        SpanImage::new(self.area.size(), &self.pixels)
    }

    pub fn into_pixels(self) -> Vec<u32> {
        self.pixels
    }

    #[inline]
    fn get_pixel(&self, point: IVec2) -> u32 {
        let index = point.x.wrapping_sub(self.area.min.x) as u32 as usize;
        self.get_row(point.y).get(index).copied().unwrap_or(0)
    }

    /// Row `y`, or an empty slice outside the area.
    #[inline]
    fn get_row(&self, y: i32) -> &[u32] {
        if !(self.area.min.y..self.area.max.y).contains(&y) {
            return &[];
        }
        let width = self.area.size().x as usize;
        &self.pixels[(y - self.area.min.y) as usize * width..][..width]
    }
}

/// One minified pixel, from the sums over its square and the source pixel at its centre.
#[inline]
fn resolve_pixel(sums: [u32; 3], centre: u32, factor: usize, filter: AlphaFilter) -> u32 {
    let ([even, odd, opaque_count], shift) = (sums, 2 * factor.ilog2());
    let (alpha_sum, point_alpha) = (odd >> 16, u32::from(get_alpha(centre)));
    let alpha = match filter {
        AlphaFilter::Mean => None,
        AlphaFilter::Point => Some(point_alpha),
        AlphaFilter::PointOrCoverage => Some(point_alpha.max((opaque_count * 255) >> shift)),
    };
    match alpha.filter(|alpha| alpha << shift != alpha_sum) {
        None => {
            let get_mean = |sum: u32| ((sum + (0x0001_0001 << (shift - 1))) >> shift) & 0x00FF_00FF;
            get_mean(even) | get_mean(odd) << 8
        }
        Some(alpha) => {
            let scale = |sum: u32| ((sum & 0xFFFF) * alpha + alpha_sum / 2) / alpha_sum;
            alpha << 24 | scale(even >> 16) << 16 | scale(odd) << 8 | scale(even)
        }
    }
}
