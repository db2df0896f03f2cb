//! Decoding of the codes in a map's ground grid and unit grid.

use glam::{IVec2, ivec2};

use crate::raster::Colour;
use crate::terrain::Terrain;

/// An owner of buildings and units.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Army {
    pub name: &'static str,
    pub colour: Colour,
}

const ARMIES: [Army; 6] = [
    Army { name: "Orange Star", colour: Colour::rgb(250, 88, 48) },
    Army { name: "Blue Moon", colour: Colour::rgb(72, 122, 255) },
    Army { name: "Green Earth", colour: Colour::rgb(36, 190, 96) },
    Army { name: "Yellow Comet", colour: Colour::rgb(255, 214, 48) },
    Army { name: "Black Hole", colour: Colour::rgb(118, 84, 156) },
    Army { name: "neutral", colour: Colour::rgb(206, 206, 204) },
];
const NEUTRAL: usize = 5;

const BUILDINGS: [&str; 7] =
    ["HQ", "city", "base", "airport", "port", "communications tower", "lab"];

const UNITS: [[&str; 2]; 13] = [
    ["infantry", "mech"],
    ["medium tank", "tank"],
    ["recon", "APC"],
    ["artillery", "rockets"],
    ["anti-air", "missiles"],
    ["fighter", "bomber"],
    ["battle copter", "transport copter"],
    ["battleship", "cruiser"],
    ["lander", "submarine"],
    ["neotank", "black boat"],
    ["megatank", "carrier"],
    ["piperunner", "stealth"],
    ["oozium", "black bomb"],
];

/// The code of each structure's top left cell, its side in cells, and its name.
const STRUCTURES: [(u16, i32, &str); 15] = [
    (900, 1, "small cannon facing north"),
    (901, 1, "small cannon facing west"),
    (920, 1, "small cannon facing east"),
    (921, 1, "small cannon facing south"),
    (902, 1, "laser"),
    (923, 1, "crystal"),
    (940, 3, "cannon facing south"),
    (943, 3, "cannon facing north"),
    (1000, 3, "death ray"),
    (1003, 3, "obelisk"),
    (907, 4, "volcano"),
    (911, 4, "giant silo"),
    (987, 4, "fortress"),
    (991, 4, "Black Arc"),
    (ARC_AT_SEA, 4, "Black Arc"),
];
const ARC_AT_SEA: u16 = 995;

/// A wood, mountain, building, structure or unit, which has its own image.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Feature {
    pub kind: &'static str,
    pub army: Option<Army>,
    /// The side of the square of cells that it covers.
    pub side: i32,
    /// Which of those cells this is.
    pub part: IVec2,
}

impl Feature {
    fn new(kind: &'static str, army: Option<Army>) -> Self {
        Self { kind, army, side: 1, part: IVec2::ZERO }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Ground {
    pub terrain: Terrain,
    /// Whether a pipe can be broken here.
    pub seam: bool,
    /// Whether it is under a structure.
    pub is_under_structure: bool,
    pub feature: Option<Feature>,
}

impl Ground {
    pub fn decode(code: u16, is_first_game: bool) -> Option<Self> {
        let (terrain, feature) = match code {
            ..300 => decode_terrain(code)
                .map(|(terrain, kind)| (terrain, kind.map(|k| Feature::new(k, None))))?,
            300..500 => (Terrain::Building, Some(decode_building(code - 300, is_first_game)?)),
            _ => decode_structure(code).map(|(terrain, feature)| (terrain, Some(feature)))?,
        };
        Some(Self {
            terrain,
            seam: matches!(code, 196 | 226),
            is_under_structure: code >= 900,
            feature,
        })
    }
}

/// An author can pin an image, such as one bend of a road. Its code counts as the usual one.
fn decode_terrain(code: u16) -> Option<(Terrain, Option<&'static str>)> {
    Some(match (code % 30, code / 30) {
        (0, 0) => (Terrain::Land, None),
        (0, 1) => (Terrain::Reef, Some("reef")),
        (0, 2) | (7, 0..=4) => (Terrain::Sea, None),
        (0, 3) | (15, 6) => (Terrain::Land, Some("wood")),
        (0, 5 | 7) => (Terrain::Land, Some("mountain")),
        (1, 0..=2) | (1 | 2, 4..=7) | (15, 2 | 3) => (Terrain::Road, None),
        (2, 0) => (Terrain::BridgeAlongX, None),
        (2, 1) => (Terrain::BridgeAlongY, None),
        (3, 0..=2 | 4..=7) | (4, 0..=7) => (Terrain::River, None),
        (9 | 11 | 12, 0..=7) | (10 | 13 | 14, 0..=3) => (Terrain::Shoal, None),
        (16, 0..=7) | (17, 0..=3) => (Terrain::Pipe, None),
        (17, 5..=7) => (Terrain::Land, Some("rubble")),
        _ => return None,
    })
}

fn decode_building(number: u16, is_first_game: bool) -> Option<Feature> {
    let (owner, kind) = (usize::from(number / 10), usize::from(number % 10));
    let name = if (owner, kind) == (NEUTRAL, 0) { "missile silo" } else { BUILDINGS.get(kind)? };
    // The first game has no Black Hole, and its fifth owner is neutral.
    let owner = if is_first_game && owner == 4 { NEUTRAL } else { owner };
    Some(Feature::new(name, Some(*ARMIES.get(owner)?)))
}

fn decode_structure(code: u16) -> Option<(Terrain, Feature)> {
    STRUCTURES.into_iter().find_map(|(corner, side, kind)| {
        let step = i32::from(code.checked_sub(corner)?);
        let part = ivec2(step % 20, step / 20);
        let terrain = if corner == ARC_AT_SEA { Terrain::Sea } else { Terrain::Land };
        (part.max_element() < side).then_some((terrain, Feature { kind, army: None, side, part }))
    })
}

pub(super) fn decode_unit(code: u16) -> Option<Feature> {
    let number = usize::from(code.checked_sub(500)?);
    let army = *ARMIES[..NEUTRAL].get(number / 40)?;
    Some(Feature::new(UNITS.get(number % 20)?[number % 40 / 20], Some(army)))
}
