//! The demo's three maps.

mod dungeon;
mod house;
mod land;
mod village;

use glam::{IVec2, ivec2};

use crate::picture::points;
use crate::tiled::{Layer, Map, Properties, Sheet};

/// Names of tiles, each with the cells that hold it.
type Places = &'static [(&'static str, &'static [(i32, i32)])];

/// Each map, with its path under `assets/data`.
pub fn all(sheets: &[Sheet]) -> Vec<(&'static str, Map<'_>)> {
    vec![
        ("village.tmx", village::map(sheets)),
        ("house.tmx", house::map(sheets)),
        ("dungeon.tmx", dungeon::map(sheets)),
    ]
}

/// The cells from one corner to another, both included.
fn cells(x0: i32, y0: i32, x1: i32, y1: i32) -> impl Iterator<Item = IVec2> {
    points(ivec2(x0, y0), ivec2(x1, y1) + 1)
}

fn each(places: Places) -> impl Iterator<Item = (IVec2, &'static str)> {
    places.iter().flat_map(|&(name, cells)| cells.iter().map(move |&cell| (cell.into(), name)))
}

/// A layer that darkens the floor along the foot of the far walls.
fn gloom(floor: impl Iterator<Item = IVec2>, is_wall: impl Fn(IVec2) -> bool) -> Layer {
    let mut layer = Layer::new("gloom");
    for cell in floor {
        match [IVec2::X, IVec2::Y].map(|step| is_wall(cell - step)) {
            [false, false] => {}
            walls => layer.put(cell, &format!("gloom {walls:?}")),
        }
    }
    layer
}

/// The sheets in `tiles/` with these names.
fn tilesets<'a>(sheets: &'a [Sheet], names: &[&str]) -> Vec<&'a Sheet> {
    let wanted = |sheet: &&Sheet| {
        sheet.path.strip_prefix("tiles/").is_some_and(|name| names.contains(&name))
    };
    sheets.iter().filter(wanted).collect()
}

/// The properties of a map that runs a script.
fn scripted(script: &str) -> Properties {
    let mut properties = Properties::default();
    properties.set("script", script);
    properties.set("on_enter", "arrive");
    properties
}
