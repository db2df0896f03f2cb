//! Draw items: what the scene is turned into before it is drawn.

use std::ops::Range;

use glam::{DVec2, IVec2};

use super::order::DepthInfo;
use crate::art_id::ArtId;
use crate::geometry::{Grid, Rect};
use crate::raster::band::RASTER_TILE;
use crate::raster::image::Strip;

/// Something in a scene that a pick can find.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Thing {
    /// A sprite, by its index in the list when it was drawn, and its id.
    Sprite { index: usize, id: u64 },
    /// The tile in a cell of a layer.
    Tile { layer: usize, cell: IVec2 },
    /// An object, by its index in a layer.
    Object { layer: usize, index: usize },
    /// The image of an image layer.
    Image { layer: usize },
}

/// An index into one of the tables of images, with the [`ImageStore`] in its two top bits.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct ImageHandle(u32);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ImageStore {
    /// A slot of the scene's art.
    Art,
    /// A variant whose pixels are cached.
    Variant,
    /// A variant that exceeded the cache's budget, and is rasterized each time it is needed.
    Deferred,
    /// The part of a deferred variant that one thread is drawing.
    Transient,
}

impl ImageHandle {
    const INDEX_BITS: u32 = 30;

    #[inline(always)]
    pub fn new(store: ImageStore, index: usize) -> Self {
        debug_assert!(index >> Self::INDEX_BITS == 0);
        Self((store as u32) << Self::INDEX_BITS | index as u32)
    }

    #[inline(always)]
    pub fn from_art(art: ArtId) -> Self {
        Self::new(ImageStore::Art, art.slot())
    }

    #[inline(always)]
    pub fn is_in(self, store: ImageStore) -> bool {
        self.store_index() == store as usize
    }

    /// The discriminant of its [`ImageStore`].
    #[inline(always)]
    pub fn store_index(self) -> usize {
        (self.0 >> Self::INDEX_BITS) as usize
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        (self.0 % (1 << Self::INDEX_BITS)) as usize
    }
}

/// An image at a position.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct PositionedImage {
    /// The render pixels of the trimmed image.
    pub area: Rect,
    pub handle: ImageHandle,
    /// Tint, opacity and, for a sprite, light.
    pub modulation: u32,
}

impl PositionedImage {
    /// Its strips that overlap `clip`, which must be within one band.
    #[inline(always)]
    pub fn iter_strips(self, clip: Rect) -> impl Iterator<Item = PositionedStrip> {
        let Self { area, handle, modulation } = self;
        Strip::split(area, clip).map(move |strip| PositionedStrip { strip, handle, modulation })
    }

    /// Its part in the rows of `band`, which it must overlap, if it is no wider than one strip.
    #[inline(always)]
    pub fn to_single_strip(self, band: Rect) -> Option<PositionedStrip> {
        let Self { area: Rect { min, max }, handle, modulation } = self;
        let area =
            Rect { min: min.with_y(min.y.max(band.min.y)), max: max.with_y(max.y.min(band.max.y)) };
        let strip = Strip { area, image_top: min.y, index: 0 };
        (max.x - min.x <= RASTER_TILE.x).then_some(PositionedStrip { strip, handle, modulation })
    }
}

/// The part of a [`PositionedImage`] in one strip and one band.
#[derive(Clone, Copy, Default)]
pub(super) struct PositionedStrip {
    pub strip: Strip,
    pub handle: ImageHandle,
    pub modulation: u32,
}

/// An item that is emitted in every frame: an image of a sprite, a mark or an overlay.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct DynamicItem {
    pub image: PositionedImage,
    pub depth: DepthInfo,
    pub thing: Option<Thing>,
}

/// An item of the map. It outlives the frame, so light is applied only when it is drawn.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct StaticItem {
    pub image: PositionedImage,
    pub instance: MapInstance,
    /// Whether it keeps Tiled's order among such items, because no trait sets its order.
    pub uses_layer_order: bool,
}

/// What the images of one tile, object or image layer share.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct MapInstance {
    pub depth: DepthInfo,
    pub light_sampling: LightSampling,
    pub thing: Thing,
}

/// Where a static item samples light and fog.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LightSampling {
    /// Once, at a ground position.
    Point(DVec2),
    /// Per pixel, on the plane at `height`. The fog at `centre` can hide it.
    Plane { centre: DVec2, height: f64 },
    /// An image layer has no position, and takes only ambient light.
    Ambient,
}

impl LightSampling {
    pub fn get_position(self) -> Option<DVec2> {
        match self {
            Self::Point(position) | Self::Plane { centre: position, .. } => Some(position),
            Self::Ambient => None,
        }
    }
}

/// A [`StaticItem`] in less than half the memory, since a distant view has 100,000 of them.
#[derive(Clone, Copy)]
pub(super) struct PackedItem {
    pub image: PositionedImage,
    pub source: MapSource,
    /// An index into [`LayerItems::instances`], or [`PackedItem::NO_INSTANCE`].
    pub instance: u32,
    pub is_ground: bool,
    pub uses_layer_order: bool,
}

impl PackedItem {
    /// Marks a flat tile without a box, whose instance follows from its cell.
    pub const NO_INSTANCE: u32 = u32::MAX;
}

/// What a [`PackedItem`] was emitted from, with enough data to compare draw orders.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum MapSource {
    Image,
    Tile(IVec2),
    /// The object's sort key within its layer, truncated.
    Object([i32; 2]),
}

/// The items of part of one layer, in Tiled's order.
#[derive(Default)]
pub(super) struct LayerItems {
    pub layer_index: usize,
    pub items: Vec<PackedItem>,
    pub instances: Vec<MapInstance>,
    /// The range of [`Scene::time`](crate::Scene::time) in which no animation changes them.
    pub valid_time: Range<u64>,
}

impl LayerItems {
    #[inline]
    pub fn get_instance(&self, item: &PackedItem) -> Option<&MapInstance> {
        self.instances.get(item.instance as usize)
    }

    #[inline]
    pub fn unpack_item(&self, item: &PackedItem, grid: &Grid) -> StaticItem {
        let instance = match (self.get_instance(item), item.source) {
            (Some(instance), _) => *instance,
            (None, MapSource::Tile(cell)) => MapInstance {
                depth: DepthInfo::default(),
                light_sampling: LightSampling::Point(grid.centre(cell)),
                thing: Thing::Tile { layer: self.layer_index, cell },
            },
            (None, _) => unreachable!("only a tile can lack an instance"),
        };
        StaticItem { image: item.image, instance, uses_layer_order: item.uses_layer_order }
    }
}
