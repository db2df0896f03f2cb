//! Everything that maps are built from, apart from the ground.

mod animals;
mod bridge;
mod cliffs;
mod dungeon;
mod eaves;
mod floors;
mod furniture;
mod houses;
mod interior;
mod masonry;
mod plants;
mod props;
mod relics;
mod trees;

use std::sync::LazyLock;

use glam::Vec3;

pub use cliffs::{HILL, SIDES, cliff_name};

use crate::effects::flame;
use crate::model::Grain::{Metal, Stone, Wood};
use crate::model::{CELL, Material, Model, to_screen};
use crate::noise::Dice;
use crate::tiled::{Sheet, Tile};

/// Adds parts to a model.
type Build = fn(&mut Model);

const GOLD: Material = Metal.of(0xf0c040);
const TIMBER: Material = Wood.of(0x5c3e28);
const PLANK: Material = Wood.of(0xa07c50);
const IRON: Material = Metal.of(0x484a50);
const ASHLAR: Material = Stone.of(0x9c968a);

pub fn sheets() -> Vec<Sheet> {
    let growing = [trees::sheets, plants::sheets, animals::sheets, cliffs::sheets];
    let built = [props::sheets, houses::sheets, eaves::sheets, bridge::sheets];
    let indoors =
        [floors::sheets, interior::sheets, furniture::sheets, dungeon::sheets, relics::sheets];
    growing.iter().chain(&built).chain(&indoors).flat_map(|sheets| sheets()).collect()
}

/// A sheet of things that stand in the way.
fn obstacles(path: &'static str, tiles: impl IntoIterator<Item = Tile>) -> Sheet {
    Sheet::tiles(path, tiles).with("level", "sprite").with("blocked", true)
}

/// Several tiles of one name, each built around the cell's centre with its own dice.
fn variants(name: &str, count: usize, build: fn(&mut Model, &mut Dice)) -> Vec<Tile> {
    let tile = |seed| Tile::model(name, move |m| build(m, &mut Dice::new(seed)));
    (0..count).map(tile).collect()
}

/// A tile with a box of `size` (cells, cells, pixels), built from the box's far bottom corner.
fn boxed(name: &str, size: Vec3, build: impl Fn(&mut Model) + Send + Sync + 'static) -> Tile {
    let corner = (0.5 - size.truncate()) * CELL;
    Tile::model(name, move |m| m.moved(corner.extend(0.0), &build)).boxed(size)
}

/// Like [`boxed`], with a flame of `radius` that rises from `fire`.
fn burning(
    name: &str,
    size: Vec3,
    fire: Vec3,
    radius: f32,
    build: impl Fn(&mut Model) + Send + Sync + 'static,
) -> Tile {
    let corner = ((0.5 - size.truncate()) * CELL).extend(0.0);
    let still = LazyLock::new(move || Model::picture(|m| m.moved(corner, build)));
    let draw = move |phase| still.under(&flame(to_screen(corner + fire), radius, phase));
    Tile::animated(name, 6, 90, draw).boxed(size)
}

/// A boxed tile that is built along x, as "NAME x", and the same along y, as "NAME y".
fn both_ways(
    name: &str,
    size: Vec3,
    build: impl Fn(&mut Model) + Copy + Send + Sync + 'static,
) -> [Tile; 2] {
    let turned = Vec3::new(size.y, size.x, size.z);
    [
        boxed(&format!("{name} x"), size, build),
        boxed(&format!("{name} y"), turned, move |m| m.swapped(true, build)),
    ]
}

/// The start and end of each of `count` equal parts of a length.
fn divide(from: f32, to: f32, count: usize) -> impl Iterator<Item = (f32, f32)> {
    let width = (to - from) / count as f32;
    (0..count).map(move |i| (from + width * i as f32, from + width * (i + 1) as f32))
}
