//! The inputs, besides tiles, objects and art, that the cache depends on.

use glam::{DVec2, IVec2};

use crate::render::view::FrameView;
use crate::scene::{Camera, Layer, LayerStyle, MapStyle};

#[derive(PartialEq)]
pub(crate) struct CacheKey {
    camera: Camera,
    pub map: MapStyle,
    background: u32,
    /// The visible layers of the backdrop. A band compares its layers with those at the same index
    /// among the visible ones, so each index must stay in or out of the backdrop.
    backdrop_layer_count: usize,
    is_lit: bool,
}

impl CacheKey {
    pub fn new(view: &FrameView, is_lit: bool) -> Self {
        // The key holds the whole camera, less the fields that are handled elsewhere. So a new
        // field invalidates the cache by default, or, if it is not `Copy`, fails to compile here.
        let camera = Camera {
            position: DVec2::ZERO,
            z: 0.0,
            zoom: view.scale.factor(),
            hidden_layers: Vec::new(),
            see_through: Vec::new(),
            overlays: Vec::new(),
            ..*view.camera
        };
        let backdrop_layers =
            view.iter_layers().take_while(|&(index, _)| index < view.backdrop_end);
        Self {
            camera,
            map: view.scene.map.get_style(),
            background: view.get_background(),
            backdrop_layer_count: backdrop_layers.count(),
            is_lit,
        }
    }
}

/// The inputs of one layer.
#[derive(PartialEq)]
pub(super) struct LayerKey {
    index: usize,
    parallax_offset: IVec2,
    style: LayerStyle,
}

impl LayerKey {
    pub fn new(view: &FrameView, index: usize, layer: &Layer) -> Self {
        Self { index, parallax_offset: view.get_parallax_offset(layer), style: layer.get_style() }
    }
}
