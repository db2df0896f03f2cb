//! Generates a city of boxes: houses, long walls, stacks, and bridges over the streets.

use std::collections::HashMap;

use anyhow::Result;
use fastrand::Rng;
use isoframe::{ArtId, Grid, IVec2, Layer, LayerKind, Map, Object, Rect, Scene, Traits};
use isoframe::{dvec2, ivec2};
use isoframe_workload::BenchScene;

use crate::art::generate_box;

/// The side of a block in cells. A block is a square lot with a street along two of its sides.
const BLOCK_SIZE: i32 = 6;
const LOT_SIZE: i32 = 4;
const BLOCKS_PER_SIDE: i32 = 18;

/// A box on a lot: its far corner and footprint in cells, and its base and height in pixels.
type Building = (IVec2, IVec2, i32, i32);

const LOT_LAYOUTS: [&[Building]; 4] = [
    &[(ivec2(0, 0), ivec2(4, 3), 0, 48), (ivec2(1, 1), ivec2(2, 1), 48, 32)],
    &[
        (ivec2(0, 0), ivec2(4, 1), 0, 40),
        (ivec2(0, 1), ivec2(1, 3), 0, 40),
        (ivec2(2, 2), ivec2(1, 1), 0, 24),
    ],
    &[
        (ivec2(0, 0), ivec2(2, 2), 0, 72),
        (ivec2(2, 2), ivec2(2, 2), 0, 32),
        (ivec2(3, 0), ivec2(1, 1), 0, 24),
    ],
    // The deck extends over the street to the next lot.
    &[
        (ivec2(3, 1), ivec2(1, 2), 0, 96),
        (ivec2(3, 1), ivec2(3, 2), 96, 12),
        (ivec2(0, 0), ivec2(2, 4), 0, 32),
    ],
];

/// Returns `bench_scene` with a city as its map. Unless `has_boxes`, the buildings are only images.
pub fn generate_city(bench_scene: &BenchScene, has_boxes: bool) -> Result<BenchScene> {
    let mut city = bench_scene.clone();
    city.scene.map = Map::new(Grid::default());
    city.scene.map.bounds = Rect::at(IVec2::ZERO, IVec2::splat(BLOCKS_PER_SIDE * BLOCK_SIZE));
    add_ground(&mut city.scene)?;
    add_buildings(&mut city.scene, has_boxes)?;
    Ok(city)
}

/// Moves each sprite along one axis, onto a street of its block.
pub fn move_sprites_to_streets(scene: &mut Scene) {
    let (block_size, lot_size) = (f64::from(BLOCK_SIZE), f64::from(LOT_SIZE));
    for sprite in &mut scene.sprites {
        let coordinate = &mut sprite.position[sprite.id as usize % 2];
        let offset = coordinate.rem_euclid(block_size);
        *coordinate += lot_size + offset * (block_size - lot_size) / block_size - offset;
    }
}

fn add_ground(scene: &mut Scene) -> Result<()> {
    let (tile, mut layer) =
        (generate_box(&mut scene.art, IVec2::ONE, 0, 255)?, Layer::new("ground"));
    for cell in scene.map.bounds.points() {
        layer.set_tile(cell, Some(tile.into()));
    }
    scene.map.add_layer(layer);
    Ok(())
}

/// Adds an object layer with buildings on every block within the map's bounds.
pub fn add_buildings(scene: &mut Scene, has_boxes: bool) -> Result<()> {
    let (mut layer, mut rng) = (Layer::new("buildings"), Rng::with_seed(3));
    layer.kind = LayerKind::Objects;
    let mut images = HashMap::new();
    for &(_, footprint, _, height) in LOT_LAYOUTS.into_iter().flatten() {
        images.insert((footprint, height), generate_box(&mut scene.art, footprint, height, 255)?);
    }
    let Rect { min, max } = scene.map.bounds;
    for block in (Rect { min: min / BLOCK_SIZE, max: max / BLOCK_SIZE }).points() {
        for &(corner, footprint, z, height) in LOT_LAYOUTS[rng.usize(..LOT_LAYOUTS.len())] {
            let building = (block * BLOCK_SIZE + corner, footprint, z, height);
            let mut object = make_object(images[&(footprint, height)], building);
            if !has_boxes {
                object.traits = Traits::default();
            }
            layer.add_object(object);
        }
    }
    scene.map.add_layer(layer);
    Ok(())
}

fn make_object(art: ArtId, (corner, footprint, z, height): Building) -> Object {
    let (size, z) = (footprint.as_dvec2(), f64::from(z));
    let near_corner = corner.as_dvec2() + size + Grid::default().unproject(dvec2(0.0, -z));
    let traits = Traits {
        size_x: Some(size.x),
        size_y: Some(size.y),
        size_z: Some(height.into()),
        z: Some(z),
        ..Traits::default()
    };
    Object {
        align: dvec2(size.x / size.element_sum(), 1.0),
        traits,
        ..Object::new(art, near_corner)
    }
}
