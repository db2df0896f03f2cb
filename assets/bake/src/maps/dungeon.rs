//! The dungeon: its rooms are listed, and walls are raised around them.

use glam::{IVec2, Vec2, ivec2, vec2};

use super::{Places, cells, each};
use crate::noise::{Dice, noise, ramp};
use crate::picture::points;
use crate::tiled::{Colour, Layer, Map, Object, Sheet};

const TILESETS: &[&str] = &["floors", "litter", "rugs", "walls", "pillars", "arches", "relics"];

/// From the first cell to the last.
type Area = [i32; 4];

const ROOMS: &[Area] = &[
    [4, 26, 10, 33],  // The foot of the stairs.
    [11, 29, 17, 31], // The trapped corridor.
    [18, 24, 32, 36], // The hall.
    [24, 37, 26, 41],
    [19, 42, 31, 49], // The crypt.
    [33, 29, 36, 31],
    [37, 24, 46, 35], // The cistern.
    [24, 19, 26, 23],
    [18, 6, 32, 18], // The vault.
];

/// Floors that are not plain flagstones.
const FLOORS: &[(&str, Area)] =
    &[("grating", [12, 29, 12, 31]), ("dais", [22, 6, 28, 11]), ("dais", [24, 12, 26, 23])];
const POOLS: &[(&str, Area)] =
    &[("water", [40, 27, 44, 32]), ("lava", [19, 8, 20, 16]), ("lava", [30, 8, 31, 16])];

/// Walls of three cells, by the last of them.
const ARCHES: Places = &[("stairs", &[(8, 25)]), ("portal", &[(26, 5)])];

const THINGS: Places = &[
    (
        "torch x",
        &[
            (5, 25),
            (9, 25),
            (14, 28),
            (21, 23),
            (30, 23),
            (34, 28),
            (39, 23),
            (44, 23),
            (21, 41),
            (29, 41),
            (22, 5),
            (28, 5),
        ],
    ),
    ("torch y", &[(3, 30), (17, 26), (17, 34), (23, 21), (18, 45), (36, 26)]),
    ("banner x", &[(22, 23), (28, 23), (20, 5), (30, 5)]),
    ("banner y", &[(17, 8), (17, 11), (17, 14), (17, 17)]),
    ("niche x", &[(19, 41), (20, 41), (22, 41), (28, 41), (30, 41), (31, 41)]),
    ("niche y", &[(18, 43), (18, 44), (18, 46), (18, 47), (18, 48)]),
    ("chains x", &[(12, 28), (41, 23), (42, 23)]),
    ("chains y", &[(3, 28), (3, 32), (17, 25)]),
    ("pillar", &[(20, 27), (31, 26), (21, 34), (45, 26), (39, 33)]),
    ("broken pillar", &[(29, 34), (45, 33), (39, 26), (9, 33)]),
    ("brazier", &[(22, 28), (28, 28), (22, 32), (28, 32), (22, 11), (28, 11)]),
    ("statue", &[(23, 24), (27, 24), (23, 6), (27, 6)]),
    ("tomb", &[(21, 45), (23, 45), (27, 45), (29, 45), (22, 48), (28, 48)]),
    ("candles", &[(25, 47), (19, 48), (31, 47)]),
    (
        "urns",
        &[
            (4, 26),
            (4, 33),
            (10, 26),
            (18, 24),
            (19, 24),
            (32, 24),
            (18, 36),
            (19, 49),
            (31, 49),
            (18, 6),
        ],
    ),
    ("hoard", &[(22, 7), (28, 7), (28, 8), (22, 9), (21, 6)]),
    ("crystals", &[(37, 24), (46, 24), (46, 30), (42, 35), (37, 34)]),
];

fn holds([x0, y0, x1, y1]: Area, cell: IVec2) -> bool {
    (x0..=x1).contains(&cell.x) && (y0..=y1).contains(&cell.y)
}

fn is_open(cell: IVec2) -> bool {
    ROOMS.iter().any(|&room| holds(room, cell))
}

fn is_pool(cell: IVec2) -> bool {
    POOLS.iter().any(|&(_, pool)| holds(pool, cell))
}

fn everywhere() -> impl Iterator<Item = IVec2> {
    cells(0, 0, 50, 50)
}

fn open_cells() -> impl Iterator<Item = IVec2> {
    everywhere().filter(|&cell| is_open(cell))
}

pub fn map(sheets: &[Sheet]) -> Map<'_> {
    let mut properties = super::scripted("dungeon.rhai");
    properties.set("ambient", Colour(0x50546c));
    properties.set("fog", true);
    let [stains, litter] = litter();
    Map {
        sheets: super::tilesets(sheets, TILESETS),
        size: ivec2(36, 92),
        origin: ivec2(18, 0),
        staggered: true,
        background: 0,
        properties,
        layers: vec![
            floor(),
            stains,
            litter,
            super::gloom(open_cells(), |cell| !is_open(cell)),
            things(),
        ],
        events: events(),
    }
}

fn floor() -> Layer {
    let mut layer = Layer::new("floor").with(open_cells().map(|cell| (cell, "flags")));
    for &(name, [x0, y0, x1, y1]) in FLOORS {
        cells(x0, y0, x1, y1).for_each(|cell| layer.put(cell, name));
    }
    for &(name, [x0, y0, x1, y1]) in POOLS {
        for cell in cells(x0, y0, x1, y1) {
            layer.put(cell, &format!("{name} {:?}", [cell.x == x0, cell.y == y0]));
        }
    }
    layer
}

fn litter() -> [Layer; 2] {
    let (mut stains, mut litter, mut dice) =
        (Layer::new("stains"), Layer::new("litter"), Dice::new(2));
    let is_dry = |cell| is_open(cell) && !is_pool(cell);
    for cell in open_cells().filter(|&cell| is_dry(cell) && !holds(FLOORS[0].1, cell)) {
        let p = cell.as_vec2();
        let by_wall = !points(cell - 1, cell + 2).all(is_dry);
        let damp = ramp(0.0, 0.7, noise((p / 6.0).extend(3.0))) + ramp(34.0, 40.0, p.x);
        if let Some(stain) =
            dice.first(&[("moss", 0.2 * damp), ("grime", 0.1)]).filter(|_| !by_wall)
        {
            stains.put(cell, stain);
        }
        let choices = [
            ("coins", 0.7 * ramp(5.0, 2.0, p.distance(vec2(25.0, 7.5)))),
            ("rubble", if by_wall { 0.25 } else { 0.04 }),
            ("bones", 0.035 + 0.3 * ramp(3.0, 1.0, p.distance(vec2(12.0, 30.0)))),
        ];
        dice.first(&choices).into_iter().for_each(|name| litter.put(cell, name));
    }
    stains.put(ivec2(25, 30), "runes");
    [stains, litter]
}

fn things() -> Layer {
    let in_arch =
        |cell| each(ARCHES).any(|(last, _)| holds([last.x - 2, last.y, last.x, last.y], cell));
    let walls = everywhere().filter(|&cell| !is_open(cell) && !in_arch(cell));
    let walls = walls.filter(|&cell| points(cell - 1, cell + 2).any(is_open)).map(|cell| {
        // The walls on a room's near sides are low, so that they do not hide it.
        let faces_a_room = points(cell, cell + 2).any(is_open);
        let hides_a_room = points(cell - 1, cell + 1).any(is_open);
        (cell, if faces_a_room && !hides_a_room { "wall" } else { "low wall" })
    });
    Layer::new("things").with(walls.chain(each(ARCHES)).chain(each(THINGS)))
}

/// The light that a thing gives, if any. Lights add up, and orange that overflows turns green, so
/// each is far from full strength.
fn light((cell, name): (IVec2, &str)) -> Option<Object> {
    let (offset, colour, radius) = match name {
        "torch x" => (vec2(0.0, 0.8), 0xa85828, 210.0),
        "torch y" => (vec2(0.8, 0.0), 0xa85828, 210.0),
        "brazier" => (Vec2::ZERO, 0xb05c28, 210.0),
        "candles" => (Vec2::ZERO, 0x906030, 190.0),
        "crystals" => (Vec2::ZERO, 0x209890, 200.0),
        "stairs" => (vec2(-1.0, 0.8), 0x606058, 200.0),
        "portal" => (vec2(-1.0, 0.8), 0x205898, 240.0),
        _ => return None,
    };
    Some(Object::light(cell.as_vec2() + 0.5 + offset, colour, radius))
}

fn events() -> Vec<Object> {
    let mut events = vec![
        Object::point("start", vec2(7.5, 28.5)),
        Object::trigger("leave", ivec2(7, 26), IVec2::ONE),
        Object::trigger("trap", ivec2(12, 29), ivec2(1, 3)),
        Object::point("spikes", vec2(12.5, 30.5)),
        Object::trigger("encounter", ivec2(18, 28), ivec2(2, 5)),
        Object::point("fight", vec2(25.5, 30.5)),
        Object::point("monster", vec2(30.5, 30.5)),
        Object::point("crypt", vec2(25.5, 45.5)),
        Object::point("cistern", vec2(38.5, 30.5)),
        Object::trigger("guardian", ivec2(24, 19), ivec2(3, 1)),
        Object::point("boss", vec2(25.5, 12.5)),
        Object::point("chest", vec2(25.5, 9.5)),
        Object::trigger("treasure", ivec2(24, 8), ivec2(3, 3)),
        Object::light(vec2(42.5, 30.0), 0x307890, 200.0),
        Object::trigger("ending", ivec2(25, 6), IVec2::ONE),
    ];
    events.extend(each(ARCHES).chain(each(THINGS)).filter_map(light));
    let lava = [(20.0, 10.0), (20.0, 15.0), (31.0, 10.0), (31.0, 15.0)];
    events.extend(lava.map(|place| Object::light(place.into(), 0xc05818, 240.0)));
    events
}
