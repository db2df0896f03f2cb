//! The layers and art that inference may examine.

use glam::DVec2;
use rustc_hash::FxHashSet;

use crate::art_id::ArtId;
use crate::scene::{Layer, Level, Properties, Role, Scene, Value};

pub(super) struct Scope<'a> {
    pub scene: &'a Scene,
    excluded_art: FxHashSet<ArtId>,
}

impl<'a> Scope<'a> {
    /// `None` if nothing may be inferred for the map.
    pub fn new(scene: &'a Scene) -> Option<Self> {
        let tilesets =
            scene.tilesets.iter().filter(|tileset| !allows_inference(&tileset.properties));
        let art =
            tilesets.flat_map(|tileset| tileset.tiles.values().chain(tileset.fitted.values()));
        (scene.map.grid().has_diamonds() && allows_inference(&scene.map.properties))
            .then(|| Self { scene, excluded_art: art.copied().collect() })
    }

    pub fn includes_layer(&self, layer: &Layer) -> bool {
        layer.visible
            && layer.parallax == DVec2::ONE
            && !layer.is_collision()
            && allows_inference(&layer.properties)
    }

    pub fn includes_art(&self, art: ArtId) -> bool {
        !self.excluded_art.contains(&art)
            && self.scene.art.info(art).is_some_and(|info| allows_inference(&info.properties))
    }

    /// Whether any property gives an item a height, a box, or a level on the ground. The author
    /// then describes the map's geometry, and inferred boxes could contradict it.
    pub fn describes_geometry(&self) -> bool {
        let scene = self.scene;
        let is_described = |role: Option<Role>| {
            role.is_some_and(|role| role.marked && role.level <= Level::Sprite)
        };
        scene.map.layers().iter().any(|layer| {
            layer.traits.z.is_some_and(|z| z != 0.0)
                || layer
                    .used_art(&scene.art)
                    .any(|art| is_described(scene.tile_role(layer, art.into())))
                || layer.objects().any(|(_, object)| is_described(scene.object_role(layer, object)))
        })
    }
}

fn allows_inference(properties: &Properties) -> bool {
    properties.get("infer_geometry").and_then(Value::as_bool) != Some(false)
}
