//! The effects that keep chosen sprites visible when they are occluded.

use glam::{IVec2, Vec2};

use crate::geometry::Rect;
use crate::raster::pixel::{ALPHA, splat_channels};
use crate::render::item::PositionedImage;
use crate::render::order::DepthInfo;

/// The opacity at the centre of a fade.
const MIN_OPACITY: f32 = 64.0;

/// A circle in which the static items in front of a sprite become translucent.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Fade {
    pub sprite_depth: DepthInfo,
    /// The bounding square of the circle.
    pub area: Rect,
}

impl Fade {
    pub fn applies_to(&self, item_depth: &DepthInfo, has_diamonds: bool) -> bool {
        item_depth.is_in_front(&self.sprite_depth, has_diamonds)
    }

    #[inline]
    pub fn get_modulation(&self, pixel: IVec2) -> u32 {
        let radius = self.area.size().as_vec2() / 2.0;
        let offset = (pixel.saturating_sub(self.area.min).as_vec2() + 0.5) / radius - Vec2::ONE;
        let weight = (offset.length_squared() * 1.5 - 0.5).clamp(0.0, 1.0);
        splat_channels((MIN_OPACITY + (255.0 - MIN_OPACITY) * weight) as u8)
    }
}

/// The opaque pixels of one image of a sprite, which are drawn in a colour where they are occluded.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Silhouette {
    pub sprite_depth: DepthInfo,
    pub image: PositionedImage,
}

impl Silhouette {
    /// Whether the opaque pixels of a pickable item with `modulation` and `depth` occlude the
    /// sprite.
    pub fn is_occluded_by(&self, modulation: u32, depth: &DepthInfo, has_diamonds: bool) -> bool {
        modulation >= ALPHA && depth.is_in_front(&self.sprite_depth, has_diamonds)
    }
}

#[derive(Default, PartialEq)]
pub(crate) struct SeeThroughEffects {
    pub fades: Vec<Fade>,
    pub silhouettes: Vec<Silhouette>,
}

impl SeeThroughEffects {
    /// The rectangles outside which they change nothing.
    pub fn iter_areas(&self) -> impl Iterator<Item = Rect> {
        let silhouettes = self.silhouettes.iter().map(|silhouette| silhouette.image.area);
        self.fades.iter().map(|fade| fade.area).chain(silhouettes)
    }
}
