//! Inside the inn: a taproom, and a bedroom behind a partition.

use glam::{IVec2, ivec2, vec2};

use super::{Places, cells, each};
use crate::tiled::{Colour, Layer, Map, Object, Sheet};

const TILESETS: &[&str] =
    &["floors", "litter", "rugs", "interior", "furniture", "fittings", "props"];
/// The first and last cells of the floor. The map has room above for the far walls.
const FIRST: IVec2 = ivec2(4, 4);
const LAST: IVec2 = ivec2(21, 15);
const DOOR: IVec2 = ivec2(12, 16);

/// Runs of wall: the first cell, the axis, and a letter for each bay.
const WALLS: &[(IVec2, char, &str)] = &[
    (ivec2(4, 3), 'x', "/w-----c/w-/-w-cw-"),
    (ivec2(3, 4), 'y', "/wcs--scw/w-"),
    (ivec2(15, 4), 'y', "-c-/"),
];

const THINGS: Places = &[
    ("post", &[(3, 3)]),
    ("sill corner", &[(22, 16)]),
    ("fireplace", &[(4, 9)]),
    ("bottles", &[(7, 4), (8, 4), (9, 4)]),
    ("keg", &[(10, 4), (11, 4)]),
    ("counter", &[(7, 6), (8, 6), (9, 6), (10, 6), (11, 6)]),
    ("barrel", &[(12, 4), (12, 6), (4, 15), (21, 15), (20, 15)]),
    ("sacks", &[(4, 4), (6, 4), (21, 13)]),
    ("crates", &[(5, 4), (21, 14)]),
    ("logs", &[(4, 11)]),
    ("table", &[(9, 13), (18, 12)]),
    ("bench x", &[(16, 13), (17, 13), (18, 13), (13, 4)]),
    ("round table", &[(14, 9), (21, 8), (16, 15)]),
    (
        "stool",
        &[
            (7, 7),
            (11, 7),
            (7, 14),
            (9, 14),
            (8, 14),
            (13, 9),
            (14, 10),
            (15, 9),
            (6, 7),
            (21, 9),
            (17, 15),
            (6, 13),
            (19, 12),
        ],
    ),
    ("red bed", &[(18, 5)]),
    ("blue bed", &[(20, 5)]),
    ("books x", &[(16, 4), (21, 4)]),
    ("books y", &[(4, 13)]),
    ("pot plant", &[(4, 6), (10, 15), (14, 15), (19, 4)]),
];

const RUGS: Places = &[("red rug", &[(10, 9), (19, 7)]), ("green rug", &[(6, 9), (12, 13)])];

pub fn map(sheets: &[Sheet]) -> Map<'_> {
    let floor = || cells(FIRST.x, FIRST.y, LAST.x, LAST.y);
    let hearth = cells(4, 7, 5, 10).chain([DOOR]).map(|cell| (cell, "flags"));
    let mut properties = super::scripted("house.rhai");
    properties.set("ambient", Colour(0xb0a8a8));
    Map {
        sheets: super::tilesets(sheets, TILESETS),
        size: LAST + 3,
        origin: IVec2::ZERO,
        staggered: false,
        background: 0,
        properties,
        layers: vec![
            Layer::new("floor").with(floor().map(|cell| (cell, "boards")).chain(hearth)),
            Layer::new("rugs").with(each(RUGS)),
            super::gloom(floor(), |cell| cell.cmplt(FIRST).any()),
            walls().with(each(THINGS)),
        ],
        events: events(),
    }
}

fn walls() -> Layer {
    let along_x = cells(FIRST.x, DOOR.y, LAST.x, DOOR.y).filter(|&cell| cell != DOOR);
    let along_y = cells(LAST.x + 1, FIRST.y, LAST.x + 1, LAST.y);
    let sills = along_x.map(|cell| (cell, "sill x")).chain(along_y.map(|cell| (cell, "sill y")));
    let mut layer = Layer::new("things").with(sills);
    for &(start, axis, bays) in WALLS {
        let step = if axis == 'x' { IVec2::X } else { IVec2::Y };
        for (i, bay) in (0..).zip(bays.chars()) {
            let name = match bay {
                '/' => "braced",
                'w' => "window",
                's' => "shield",
                'c' => "sconce",
                _ => "wall",
            };
            layer.put(start + step * i, &format!("{name} {axis}"));
        }
    }
    layer
}

fn events() -> Vec<Object> {
    let mut events = vec![
        Object::point("start", vec2(12.5, 14.5)),
        Object::trigger("leave", DOOR, IVec2::ONE),
        Object::point("villager", vec2(9.5, 5.5)),
        Object::trigger("talk", ivec2(8, 7), ivec2(3, 2)),
        Object::trigger("rest", ivec2(18, 6), ivec2(3, 1)),
        Object::light(vec2(5.2, 9.0), 0x703810, 280.0),
    ];
    let candles = [(8.5, 13.5), (17.5, 12.5), (14.5, 9.5), (10.5, 5.0), (19.5, 5.0)];
    events.extend(candles.map(|place| Object::light(place.into(), 0x503820, 200.0)));
    events
}
