//! The map-wide decisions that collider extraction depends on.

use glam::{DVec2, IVec2};

use super::place::get_object_anchor;
use super::tile_shapes::TilesetIndex;
use crate::art_id::ArtId;
use crate::scene::{Layer, Level, Role, Scene, Value};

/// The approximate number of standing items that are tested against the collision layers.
const COVERAGE_SAMPLE_COUNT: usize = 256;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct FloorRules {
    /// A map with no floor tiles has a floor everywhere within its bounds.
    pub has_implicit_floor: bool,
    /// The lowest floor layer, if all its floor tiles have collision shapes. Those shapes outline
    /// the ground, and do not block.
    pub outlined_layer: Option<usize>,
}

impl FloorRules {
    pub fn from_scene(scene: &Scene, tilesets: &TilesetIndex) -> Self {
        let mut layers = scene.map.layers().iter().enumerate();
        let lowest = layers.find(|(_, layer)| iter_floor_art(scene, layer).next().is_some());
        let outlined = lowest.filter(|(_, layer)| {
            iter_floor_art(scene, layer).all(|art| tilesets.get_shapes(scene, art).is_some())
        });
        Self {
            has_implicit_floor: lowest.is_none(),
            outlined_layer: outlined.map(|(index, _)| index),
        }
    }
}

fn iter_floor_art<'a>(scene: &'a Scene, layer: &'a Layer) -> impl Iterator<Item = ArtId> + 'a {
    let has_tiles = !layer.is_collision() && !layer.extent().is_empty();
    layer.used_art(&scene.art).take_while(move |_| has_tiles).filter(|&art| {
        scene.tile_role(layer, art.into()).is_some_and(|role| role.floor().is_some())
    })
}

/// Whether the collision layers replace the default that standing items block: if their property
/// `exclusive` says so, or else if they mark at least half of those items.
pub(super) fn is_collision_exclusive(scene: &Scene) -> bool {
    let layers = scene.map.layers();
    let collision_layers: Vec<&Layer> =
        layers.iter().filter(|layer| layer.is_collision()).collect();
    let declared = collision_layers.iter().find_map(|layer| get_exclusive_property(layer));
    if declared.is_some() || collision_layers.is_empty() {
        return declared == Some(true);
    }
    let grid = scene.map.grid();
    let is_marked = |cell: &&IVec2| {
        collision_layers.iter().any(|layer| {
            let mut shapes = layer.objects().map(|(_, object)| object);
            layer.tile(**cell).is_some()
                || shapes.any(|shape| {
                    let offset = get_object_anchor(scene, layer, shape) - shape.position;
                    shape.contains(grid.centre(**cell) - offset)
                })
        })
    };
    let samples = sample_standing_cells(scene);
    !samples.is_empty() && 2 * samples.iter().filter(is_marked).count() >= samples.len()
}

pub(super) fn get_exclusive_property(layer: &Layer) -> Option<bool> {
    layer.properties.get("exclusive").and_then(Value::as_bool)
}

/// An even sample of the cells of the standing tiles and objects that have no `blocked`.
fn sample_standing_cells(scene: &Scene) -> Vec<IVec2> {
    let is_standing = |role: Option<Role>| {
        role.is_some_and(|role| {
            role.level == Level::Sprite && role.floor().is_none() && role.blocked.is_none()
        })
    };
    let layers = scene.map.layers().iter();
    let layers = layers.filter(|l| l.visible && l.parallax == DVec2::ONE && !l.is_collision());
    let (mut samples, mut stride, mut item_count) = (Vec::new(), 1, 0_usize);
    for layer in layers {
        let is_standing_art = |art: ArtId| is_standing(scene.tile_role(layer, art.into()));
        let standing_art: rustc_hash::FxHashSet<ArtId> =
            layer.used_art(&scene.art).filter(|&art| is_standing_art(art)).collect();
        let tiles = layer.tiles().take_while(|_| !standing_art.is_empty());
        let tiles =
            tiles.filter(|(_, tile)| standing_art.contains(&tile.art)).map(|(cell, _)| cell);
        let objects = layer.objects().filter(|(_, o)| is_standing(scene.object_role(layer, o)));
        let objects =
            objects.map(|(_, o)| scene.map.grid().cell_at(get_object_anchor(scene, layer, o)));
        for cell in tiles.chain(objects) {
            if item_count.is_multiple_of(stride) {
                samples.push(cell);
            }
            item_count += 1;
            // An odd stride does not alias with the rows of a chunk.
            if samples.len() == 3 * COVERAGE_SAMPLE_COUNT {
                (samples, stride) = (samples.into_iter().step_by(3).collect(), 3 * stride);
            }
        }
    }
    samples
}
