//! Removes the features of a workload that a sorted list of blits cannot express.

use isoframe::{Colour, DVec2, Layer, Level, Object, Role, Scene, Tile, Traits};

use crate::Workload;

impl Workload {
    /// Returns a copy without boxes, heights, flips, scaling, tints or parallax, of which a
    /// [`Recording`](crate::Recording) is exact. Every tile and object gets an explicit level,
    /// because those without one follow Tiled's layer order per pixel.
    pub fn to_flattened(&self) -> Self {
        let mut flattened = self.clone();
        let layers = self.scene.map.layers().iter().map(|layer| flatten_layer(&self.scene, layer));
        *flattened.scene.map.layers_mut() = layers.collect();
        let default_layer = Layer::new("");
        for &id in self.scene.tilesets.iter().flat_map(|tileset| tileset.tiles.values()) {
            let fallback = make_role_traits(self.scene.tile_role(&default_layer, id.into()));
            // This fails only for freed art, which is not drawn.
            _ = flattened.scene.art.update(id, |info| {
                info.traits = make_level_traits(info.traits.level);
                info.tileset_traits = fallback;
            });
        }
        flattened
    }
}

fn flatten_layer(scene: &Scene, layer: &Layer) -> Layer {
    let mut flattened = layer.clone();
    (flattened.opacity, flattened.tint, flattened.parallax) = (1.0, Colour::WHITE, DVec2::ONE);
    flattened.traits = make_level_traits(layer.traits.level);
    for (cell, tile) in layer.tiles() {
        flattened.set_tile(cell, Some(remove_flip(tile)));
    }
    for (index, object) in layer.objects() {
        let object = Object {
            tile: object.tile.map(remove_flip),
            traits: make_role_traits(scene.object_role(layer, object)),
            size: None,
            rotation: 0.0,
            opacity: 1.0,
            ..object.clone()
        };
        flattened.set_object(index, Some(object));
    }
    flattened
}

fn make_role_traits(role: Option<Role>) -> Traits {
    make_level_traits(role.map(|role| role.level))
}

fn make_level_traits(level: Option<Level>) -> Traits {
    Traits { level, ..Traits::default() }
}

fn remove_flip(tile: Tile) -> Tile {
    tile.art.into()
}
