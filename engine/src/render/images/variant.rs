//! The description of a derived image, and its rasterization.

use glam::{DMat2, DVec2, IVec2, Mat2};

use crate::art_id::ArtId;
use crate::geometry::Rect;
use crate::raster::pixel::{
    ALPHA, IDENTITY_MODULATION, get_alpha, multiply_exact, splat_channels, zip_channels,
};
use crate::raster::pixmap::{AlphaFilter, Pixmap};
use crate::raster::{Colour, font};
use crate::render::view::Scale;
use crate::scene::Scene;

/// Variants are built in blocks of this size, so that a huge one costs only the part in view.
pub(crate) const BLOCK_SIZE: IVec2 = IVec2::splat(256);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum VariantSource {
    Art(ArtId),
    /// The art, repeated to fill the source size.
    RepeatedArt(ArtId),
    /// The remaining sources are white.
    Glyph(u8),
    /// The shape of one cell of the grid.
    Cell,
    Rectangle,
    /// A diagonal of the source rectangle, from its top left or its bottom left corner.
    Line {
        is_rising: bool,
    },
}

/// A filter that is applied after scaling, and gives a white image.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Effect {
    /// A line of one pixel around the image.
    Outline,
    /// The opaque pixels of the image.
    Silhouette,
}

/// Identifies a variant. Its steps are applied in the order of the fields.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct VariantKey {
    pub source: VariantSource,
    source_size: IVec2,
    /// The bits of a matrix that mirrors, stretches and rotates about the centre.
    matrix: [u32; 4],
    pub team: Option<Colour>,
    /// Mixes translucent pixels with white, as Tiled does before it tints.
    pub is_whitened: bool,
    scale: Scale,
    /// The offset in world pixels of the image within its first render pixel.
    phase: [u8; 2],
    alpha_filter: AlphaFilter,
    pub effect: Option<Effect>,
}

impl VariantKey {
    #[inline(always)]
    pub fn new(source: VariantSource, source_size: IVec2, matrix: Mat2) -> Self {
        Self {
            source,
            source_size,
            matrix: bytemuck::cast(matrix.to_cols_array()),
            team: None,
            is_whitened: false,
            scale: Scale::ONE,
            phase: [0; 2],
            alpha_filter: AlphaFilter::Mean,
            effect: None,
        }
    }

    /// Scales the image whose top left corner is at the whole world pixel `origin`, and returns the
    /// render pixel of the result's corner.
    #[inline(always)]
    pub fn apply_scale(&mut self, scale: Scale, origin: DVec2, alpha_filter: AlphaFilter) -> DVec2 {
        self.scale = scale;
        if scale.minification == 1 {
            return origin * f64::from(scale.magnification);
        }
        let (aligned, phase) = scale.split_phase(origin);
        (self.phase, self.alpha_filter) = ([phase.x as u8, phase.y as u8], alpha_filter);
        aligned * scale.factor()
    }

    /// The art whose own image is the result, if no step changes it.
    #[inline(always)]
    pub fn as_unchanged_art(&self) -> Option<ArtId> {
        let is_recoloured = self.team.is_some() || self.is_whitened || self.effect.is_some();
        let is_unchanged =
            !is_recoloured && self.scale == Scale::ONE && self.get_matrix() == DMat2::IDENTITY;
        if let VariantSource::Art(id) = self.source
            && is_unchanged
        {
            Some(id)
        } else {
            None
        }
    }

    pub fn get_art(&self) -> Option<ArtId> {
        match self.source {
            VariantSource::Art(id) | VariantSource::RepeatedArt(id) => Some(id),
            _ => None,
        }
    }

    /// The size in world pixels after the matrix is applied.
    #[inline]
    pub fn get_transformed_size(&self) -> DVec2 {
        self.get_matrix().abs() * self.source_size.as_dvec2()
    }

    /// The untrimmed pixels of the result, relative to its corner.
    #[inline]
    pub fn get_extent(&self) -> Rect {
        let size = (self.get_transformed_size() + 0.5).as_ivec2();
        if size.min_element() <= 0 {
            return Rect::default();
        }
        let Scale { magnification, minification } = self.scale;
        let padded = size.saturating_add(self.get_phase() + i32::from(minification - 1));
        let size =
            (padded >> minification.ilog2()).saturating_mul(IVec2::splat(magnification.into()));
        Rect::at(IVec2::ZERO, size).grown((self.effect == Some(Effect::Outline)).into())
    }

    /// The pixels of a block, counted from the corner of [`VariantKey::get_extent`].
    pub fn get_block_area(&self, block: IVec2) -> Rect {
        let extent = self.get_extent();
        Rect::at(extent.min + block * BLOCK_SIZE, BLOCK_SIZE).intersection(extent)
    }

    /// Rasterizes `area` of the result.
    pub fn rasterize_area(&self, area: Rect, scene: &Scene) -> Pixmap {
        match self.effect {
            None => self.rasterize_scaled(area, scene),
            Some(Effect::Outline) => self.rasterize_scaled(area.grown(1), scene).trace_outline(),
            Some(Effect::Silhouette) => {
                let mut pixmap = self.rasterize_scaled(area, scene);
                pixmap.map_pixels(|pixel| to_white(pixel >= ALPHA));
                pixmap
            }
        }
    }

    fn rasterize_scaled(&self, area: Rect, scene: &Scene) -> Pixmap {
        let Scale { magnification, minification } = self.scale;
        if minification > 1 {
            let [min, max] = [area.min, area.max]
                .map(|pixel| pixel * i32::from(minification) - self.get_phase());
            let source = self.rasterize_recoloured(Rect { min, max }, scene);
            source.minify(area, minification.into(), self.alpha_filter)
        } else if magnification > 1 {
            let to_source = |value: i32| value.div_euclid(magnification.into());
            let source_area = area.to_block_coords(IVec2::splat(magnification.into()));
            self.rasterize_recoloured(source_area, scene).remap_axes(area, to_source, to_source)
        } else {
            self.rasterize_recoloured(area, scene)
        }
    }

    fn rasterize_recoloured(&self, area: Rect, scene: &Scene) -> Pixmap {
        let mut pixmap = self.rasterize_source(area, scene);
        if let Some(team) = self.team {
            pixmap.map_pixels(|pixel| apply_team_colour(pixel, team));
        }
        if self.is_whitened {
            pixmap.map_pixels(whiten_pixel);
        }
        pixmap
    }

    fn rasterize_source(&self, area: Rect, scene: &Scene) -> Pixmap {
        let source_area = Rect::at(IVec2::ZERO, self.source_size);
        let rasterize_shape = |contains: &dyn Fn(IVec2) -> bool| {
            Pixmap::from_fn(area, |point| to_white(source_area.contains(point) && contains(point)))
        };
        let image = self.get_art().and_then(|id| Some(&*scene.art.entry(id)?.image));
        match (self.source, image) {
            (VariantSource::RepeatedArt(_), Some(image)) => {
                let size = image.size().max(IVec2::ONE);
                let wrap =
                    |axis: usize, value: i32| match (0..self.source_size[axis]).contains(&value) {
                        true => value % size[axis],
                        false => -1,
                    };
                let is_wrapped = area.max.cmpgt(size);
                let min = IVec2::select(is_wrapped, IVec2::ZERO, area.min);
                let max = area.max.min(size);
                Pixmap::from_image(image, Rect { min, max }).remap_axes(
                    area,
                    |x| wrap(0, x),
                    |y| wrap(1, y),
                )
            }
            (_, Some(image)) if self.get_matrix() == DMat2::IDENTITY => {
                Pixmap::from_image(image, area)
            }
            (_, Some(image)) => {
                let inverse = self.get_matrix().inverse();
                let origin = self.source_size.as_dvec2() / 2.0
                    + inverse * (0.5 - self.get_transformed_size() / 2.0);
                Pixmap::from_transformed(image, area, inverse, origin)
            }
            (VariantSource::Glyph(index), _) => {
                rasterize_shape(&|point| font::is_pixel_set(index, point))
            }
            (VariantSource::Cell, _) => {
                rasterize_shape(&|point| scene.map.grid().is_pixel_in_cell(point))
            }
            (VariantSource::Rectangle, _) => rasterize_shape(&|_| true),
            (VariantSource::Line { is_rising }, _) => {
                rasterize_shape(&|point| is_on_line(self.source_size - 1, is_rising, point))
            }
            // The art was freed after the frame that a pick is about.
            (VariantSource::Art(_) | VariantSource::RepeatedArt(_), None) => {
                rasterize_shape(&|_| false)
            }
        }
    }

    #[inline(always)]
    fn get_matrix(&self) -> DMat2 {
        Mat2::from_cols_array(&bytemuck::cast(self.matrix)).as_dmat2()
    }

    #[inline(always)]
    fn get_phase(&self) -> IVec2 {
        IVec2::from_array(self.phase.map(i32::from))
    }
}

fn to_white(is_set: bool) -> u32 {
    if is_set { IDENTITY_MODULATION } else { 0 }
}

/// Whether `point` is on the diagonal of the rectangle from the origin to `last`, inclusive.
fn is_on_line(last: IVec2, is_rising: bool, point: IVec2) -> bool {
    let point = if is_rising { point.with_y(last.y - point.y) } else { point };
    let (major, minor) = if last.x >= last.y { (0, 1) } else { (1, 0) };
    point[minor] == (2 * point[major] * last[minor] + last[major]) / (2 * last[major]).max(1)
}

/// Replaces the magenta in `pixel` with `team`, and keeps the grey that it is mixed with.
#[inline(always)]
fn apply_team_colour(pixel: u32, team: Colour) -> u32 {
    let [a, r, g, b] = pixel.to_be_bytes();
    let magenta = r.min(b).saturating_sub(g);
    if magenta <= g / 2 || r.abs_diff(b) > magenta / 4 {
        return pixel;
    }
    let mix = |channel| g + multiply_exact(channel, magenta);
    u32::from_be_bytes([a, mix(team.r), mix(team.g), mix(team.b)])
}

fn whiten_pixel(pixel: u32) -> u32 {
    let over_white = zip_channels(pixel, splat_channels(!get_alpha(pixel)), u8::saturating_add);
    zip_channels(over_white, splat_channels(get_alpha(pixel)), multiply_exact)
}
