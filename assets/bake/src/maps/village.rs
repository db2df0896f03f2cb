//! The village: what is built there is placed by name, and what grows there is scattered.

use std::collections::HashSet;

use glam::{IVec2, Vec2, ivec2, vec2};

use super::land::{self, CLEARING, END, FIRST, SQUARE, is_raised};
use super::{Places, cells};
use crate::ground::{self, GRASS, WATER};
use crate::noise::{Dice, noise, ramp};
use crate::picture::points;
use crate::scenery::{HILL, SIDES, cliff_name};
use crate::tiled::{Layer, Map, Object, Sheet};

const TILESETS: &[&str] = &[
    "ground", "patches", "details", "plants", "shrubs", "trees", "props", "market", "houses",
    "cliffs", "cave", "bridge", "animals", "eaves", "smoke",
];

/// Things of several cells: the nearest cell, and the size.
const BUILDINGS: &[(&str, [i32; 4])] = &[
    ("inn", [40, 49, 5, 3]),
    ("cottage", [56, 47, 4, 3]),
    ("shop", [43, 60, 3, 4]),
    ("cottage", [31, 50, 4, 3]),
    ("shop", [73, 51, 3, 4]),
    ("tower", [58, 35, 2, 2]),
    ("well", [48, 51, 2, 2]),
    ("stall", [51, 48, 2, 1]),
    ("blue stall", [46, 58, 2, 1]),
    ("washing", [60, 49, 2, 1]),
    ("cart", [55, 55, 2, 1]),
    ("boat", [54, 63, 2, 1]),
    ("cave", [48, 17, 4, 1]),
];

const PROPS: Places = &[
    ("barrel", &[(41, 49), (41, 48), (57, 47), (52, 48), (44, 58), (49, 60)]),
    ("crates", &[(35, 49), (44, 57), (50, 18)]),
    ("hay", &[(38, 58), (38, 60), (29, 56)]),
    ("logs", &[(57, 45), (32, 49)]),
    ("stump", &[(60, 46), (42, 24), (36, 37)]),
    ("lamp", &[(44, 51), (52, 51), (47, 56), (59, 51), (45, 43)]),
    ("gatepost", &[(26, 51), (26, 55)]),
    ("scarecrow", &[(33, 62)]),
    ("sheep", &[(37, 64), (39, 63), (38, 66), (35, 68), (39, 36), (41, 34), (62, 41)]),
    ("hen", &[(40, 55), (42, 51), (44, 49), (54, 50), (34, 51)]),
    ("duck", &[(50, 65), (49, 66), (57, 63), (64, 48)]),
    ("signpost", &[(49, 44), (68, 51)]),
    ("bench x", &[(36, 50), (56, 48)]),
    ("bench y", &[(52, 57)]),
    ("campfire", &[(43, 22), (53, 57)]),
    ("menhir", &[(42, 26), (44, 20), (51, 21), (52, 25), (51, 29), (44, 29)]),
    ("dead tree", &[(41, 21), (54, 22)]),
    ("cherry", &[(59, 45), (58, 57), (33, 43)]),
    ("maple", &[(38, 34), (44, 64), (68, 48)]),
    ("oak", &[(34, 34), (24, 46), (69, 58)]),
    ("birch", &[(51, 43), (61, 43), (40, 32), (40, 65)]),
    ("pine", &[(60, 32), (56, 31), (37, 31), (36, 44)]),
];

const EAVES: Places = &[("gate roof", &[(26, 55)]), ("smoke", &[(40, 49)])];

/// The layers at one height, from the bottom.
struct Storey {
    ground: Layer,
    patches: Layer,
    details: Layer,
    things: Layer,
}

struct Village {
    low: Storey,
    high: Storey,
    shade: Layer,
    /// Cliffs, steps, and the legs of the high bridge.
    cliffs: Layer,
    rails: Layer,
    decks: Layer,
    /// Where nothing may grow.
    taken: HashSet<IVec2>,
    dice: Dice,
}

pub fn map(sheets: &[Sheet]) -> Map<'_> {
    let mut village = Village::new();
    village.build();
    village.bridge();
    village.farm();
    for cell in points(FIRST, END) {
        village.lay(cell);
    }
    let Village { low, high, shade, cliffs, rails, decks, .. } = village;
    Map {
        sheets: super::tilesets(sheets, TILESETS),
        size: END - FIRST,
        origin: -FIRST,
        staggered: false,
        background: 0x16240f,
        properties: super::scripted("village.rhai"),
        layers: vec![
            low.ground,
            low.patches,
            low.details,
            shade,
            cliffs,
            high.ground,
            decks,
            high.details,
            rails,
            low.things,
            high.things,
            Layer::new("eaves").with(super::each(EAVES)),
        ],
        events: events(),
    }
}

fn events() -> Vec<Object> {
    vec![
        Object::point("start", vec2(49.5, 53.5)),
        Object::point("villager", vec2(46.5, 53.5)),
        Object::trigger("talk", ivec2(45, 52), ivec2(3, 3)),
        Object::trigger("enter_house", ivec2(38, 50), ivec2(1, 1)),
        Object::point("from_house", vec2(38.5, 51.5)),
        Object::point("lookout", vec2(55.5, 36.5)),
        Object::trigger("encounter", ivec2(45, 29), ivec2(6, 1)),
        Object::point("fight", CLEARING + 0.5),
        Object::point("monster", vec2(46.5, 22.5)),
        Object::trigger("enter_dungeon", ivec2(46, 18), ivec2(2, 1)),
        Object::point("from_dungeon", vec2(47.5, 19.5)),
    ]
}

impl Storey {
    fn new(names: [&'static str; 4], z: i32) -> Self {
        let [ground, patches, details, things] = names.map(|name| Layer::raised(name, z));
        Self { ground, patches, details, things }
    }
}

impl Village {
    fn new() -> Self {
        Self {
            low: Storey::new(["ground", "patches", "details", "things"], 0),
            high: Storey::new(["hill", "hill patches", "hill details", "hill things"], HILL as i32),
            shade: Layer::new("shade"),
            cliffs: Layer::new("cliffs"),
            rails: Layer::new("rails"),
            decks: Layer::new("decks"),
            taken: HashSet::new(),
            dice: Dice::new(1),
        }
    }

    fn storey(&mut self, cell: IVec2) -> &mut Storey {
        if is_raised(cell) { &mut self.high } else { &mut self.low }
    }

    fn stand(&mut self, cell: IVec2, name: &str) {
        self.storey(cell).things.put(cell, name);
        self.taken.insert(cell);
    }

    fn build(&mut self) {
        for &(name, [x, y, width, depth]) in BUILDINGS {
            self.stand(ivec2(x, y), name);
            self.taken.extend(cells(x - width, y - depth, x + 1, y + 1));
        }
        super::each(PROPS).for_each(|(cell, name)| self.stand(cell, name));
        for cell in cells(41, 41, 42, 44) {
            self.cliffs.put(cell, &format!("step {}", 45 - cell.y));
            self.shade.put(cell, "shade");
        }
        cells(26, 50, 26, 53).for_each(|cell| self.shade.put(cell, "shade"));
        cells(26, 47, 26, 50)
            .chain(cells(26, 56, 26, 60))
            .for_each(|cell| self.stand(cell, "fence y"));
        // Nothing tall may stand in front of the gate, since its roof covers everything.
        self.taken.extend(cells(26, 51, 30, 59));
        let trail = cells(41, 38, 42, 40).chain(cells(42, 36, 44, 37)).chain(cells(51, 36, 57, 37));
        trail.for_each(|cell| self.high.details.put(cell, "loose cobbles"));
        self.taken.extend(cells(41, 36, 44, 46).chain(cells(51, 36, 57, 37)));
    }

    fn bridge(&mut self) {
        for (floor, rail, [x0, y, x1]) in
            [("deck", "high rail", [45, 36, 50]), ("planks x", "low rail", [60, 52, 66])]
        {
            cells(x0, y, x1, y + 1).for_each(|cell| self.decks.put(cell, floor));
            cells(x0, y, x1, y + 1).for_each(|cell| self.shade.put(cell, "shade"));
            for cell in cells(x0, y - 1, x1, y - 1).chain(cells(x0, y + 1, x1, y + 1)) {
                self.rails.put(cell, rail);
            }
            self.taken.extend(cells(x0, y - 1, x1, y + 2));
        }
        for cell in [(45, 37), (49, 37), (45, 35), (49, 35)] {
            self.cliffs.put(cell.into(), "trestle");
        }
        cells(51, 60, 51, 63).for_each(|cell| self.decks.put(cell, "planks y"));
    }

    fn farm(&mut self) {
        for cell in cells(31, 56, 36, 60) {
            self.stand(cell, ["cabbages", "pumpkins"][cell.y as usize / 2 % 2]);
        }
        cells(30, 63, 36, 66).for_each(|cell| self.stand(cell, "wheat"));
        let along_x =
            cells(31, 54, 37, 54).chain(cells(31, 61, 36, 61)).chain(cells(56, 50, 58, 50));
        along_x.for_each(|cell| self.stand(cell, "fence x"));
        cells(30, 55, 30, 61)
            .chain(cells(37, 55, 37, 61))
            .for_each(|cell| self.stand(cell, "fence y"));
    }

    fn lay(&mut self, cell: IVec2) {
        let corners = [(0, 0), (1, 0), (1, 1), (0, 1)]
            .map(|corner| land::terrain(cell + IVec2::from(corner)));
        let on_rim = is_raised(cell) && !points(cell - 1, cell + 2).all(is_raised);
        if on_rim {
            let open = (0..4).filter(|&side| !is_raised(cell + SIDES[side])).map(|side| 1 << side);
            self.cliffs.put(cell, &cliff_name(open.sum()));
            self.shade.put(cell, "shade");
            self.low.ground.put(cell, &ground::name([GRASS; 4]));
        } else {
            self.storey(cell).ground.put(cell, &ground::name(corners));
        }
        let centre = cell.as_vec2() + 0.5;
        if let Some(patch) = self.patch(centre) {
            self.low.patches.put(cell, patch);
        }
        if self.decks.has(cell) || self.cliffs.has(cell) && !on_rim {
            return;
        }
        if let Some(detail) = self.detail(centre, corners) {
            self.storey(cell).details.put(cell, detail);
        }
        if !self.taken.contains(&cell)
            && let Some(plant) = self.plant(cell, corners)
        {
            self.stand(cell, plant);
        }
    }

    fn patch(&mut self, p: Vec2) -> Option<&'static str> {
        let cell = p.as_ivec2();
        if land::from_water(p) < -1.5 {
            return self.dice.first(&[("deep patch", 0.7)]);
        }
        // Darker grass behind a hill makes its far edge stand out.
        if !is_raised(cell + 1) && is_raised(cell + 2) && land::from_road(p) > 1.5 {
            return Some("lush patch");
        }
        let dryness = noise((p / 7.0).extend(9.0));
        let inland = land::from_water(p) > 1.8 && land::from_road(p) > 1.0;
        let inside = (cell - FIRST).min(END - cell).min_element() > 3;
        (inland && inside && self.dice.chance(0.04 + 0.16 * dryness.abs()))
            .then_some(if dryness > 0.1 { "dry patch" } else { "lush patch" })
    }

    /// What lies flat on a cell.
    fn detail(&mut self, p: Vec2, corners: [usize; 4]) -> Option<&'static str> {
        let paving = p.distance(SQUARE) + self.dice.spread(0.5);
        let meadow = ramp(0.15, 0.7, noise((p / 4.0).extend(2.0)));
        let choices: &[(&str, f32)] = match corners {
            [WATER, WATER, WATER, WATER] => {
                &[("lilies", 0.3 * ramp(-2.2, -1.0, land::from_water(p)))]
            }
            _ if corners.contains(&WATER) => &[("pebbles", 0.25)],
            _ if paving < 3.5 => &[("cobbles", 1.0)],
            _ if paving < 4.7 => &[("loose cobbles", 0.9)],
            [GRASS, GRASS, GRASS, GRASS] => &[
                ("flowers", 0.02 + 0.4 * meadow),
                ("tuft", 0.17),
                ("pebbles", 0.015),
                ("mushrooms", 0.008),
            ],
            _ => &[
                (
                    "loose cobbles",
                    0.4 * ramp(13.0, 4.0, paving) * ramp(0.0, -0.6, land::from_road(p)),
                ),
                ("pebbles", 0.06),
            ],
        };
        self.dice.first(choices)
    }

    /// What grows tall on a cell.
    fn plant(&mut self, cell: IVec2, corners: [usize; 4]) -> Option<&'static str> {
        let p = cell.as_vec2() + 0.5;
        if corners.contains(&WATER) {
            let shore = corners.contains(&GRASS);
            return if shore { self.dice.first(&[("reeds", 0.28), ("rock", 0.05)]) } else { None };
        }
        // Tiled draws these layers whole, so a plant just behind a hill would show in front of it.
        let hidden = !is_raised(cell) && points(cell, cell + 5).any(is_raised);
        if hidden || land::from_road(p) < 0.9 || p.distance(CLEARING) < 5.0 {
            return None;
        }
        let in_view = |spot: Vec2, radius| ramp(radius, radius + 7.0, p.distance(spot));
        let wild = in_view(vec2(47.0, 50.0), 15.0)
            * in_view(vec2(55.0, 67.0), 1.5)
            * in_view(CLEARING + 2.0, 6.0)
            * ramp(1.0, 4.0, land::from_road(p));
        let crowded = points(cell - 1, cell + 2).any(|near| self.taken.contains(&near));
        let wood = if crowded { 0.0 } else { wild * (0.2 + 0.2 * noise((p / 8.0).extend(5.0))) };
        let pines = ramp(-0.3, 0.3, noise((p / 11.0).extend(7.0)) + (45.0 - p.y) / 60.0);
        let sheltered = 1.0
            + 4.0
                * f32::from(
                    points(cell - 1, cell + 1).any(|near| is_raised(near) != is_raised(cell)),
                );
        self.dice.first(&[
            ("pine", wood * pines),
            ("oak", wood * (1.0 - pines) * 0.7),
            ("birch", wood * 0.14),
            ("maple", wood * 0.05),
            ("bush", 0.022 * sheltered),
            ("fern", 0.015 * sheltered + 0.03 * wild),
            ("long grass", 0.025 * sheltered),
            ("rock", 0.009),
        ])
    }
}
