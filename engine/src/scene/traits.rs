//! The properties that determine depth order and collision.

use glam::{DVec3, dvec3};

use super::properties::{Properties, Value};

/// The draw order of items in one cell, from the bottom up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// A floor, under everything that is on it.
    Ground,
    /// Lies on its floor, and never covers what stands there.
    Corpse,
    /// Like a corpse, but above corpses.
    SpellUnder,
    /// Stands: nearer covers farther.
    #[default]
    Sprite,
    /// Stands just behind the nearest corner of its tile, so it covers the sprites on that tile.
    SpellAbove,
    /// Like `SpellAbove`, but above it.
    SpellHit,
    /// Covers all of the above, wherever they are: birds and butterflies.
    Free,
    /// Covers everything: clouds and eaves.
    Overhead,
}

impl Level {
    /// Every level, from the bottom up.
    pub const ALL: [Self; 8] = [
        Self::Ground,
        Self::Corpse,
        Self::SpellUnder,
        Self::Sprite,
        Self::SpellAbove,
        Self::SpellHit,
        Self::Free,
        Self::Overhead,
    ];

    /// Its value for the property `level`, such as `spell-under`.
    pub fn name(self) -> &'static str {
        [
            "ground",
            "corpse",
            "spell-under",
            "sprite",
            "spell-above",
            "spell-hit",
            "free",
            "overhead",
        ][self as usize]
    }

    /// The level with this name, ignoring letter case, spaces, hyphens and underscores.
    pub fn from_name(name: &str) -> Option<Self> {
        let list_letters = |name| {
            let letters = str::chars(name).filter(|&c| !c.is_whitespace() && c != '-' && c != '_');
            letters.map(|letter| letter.to_ascii_lowercase())
        };
        Self::ALL.into_iter().find(|level| list_letters(level.name()).eq(list_letters(name)))
    }
}

/// The engine's own properties, on an object, a tile, a layer or a tileset. The first of those
/// four to set one wins, except that a layer's `z` is added. They never move an image.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Traits {
    /// With none, a tall tile or an object stands and a flat tile is ground.
    pub level: Option<Level>,
    /// The box's length along x in cells. Any of the three sizes makes a box; this one is then 1.
    pub size_x: Option<f64>,
    /// The box's length along y in cells, 1 by default.
    pub size_y: Option<f64>,
    /// The box's height in pixels. By default a floor has none, and other items have their image's.
    pub size_z: Option<f64>,
    /// The height of its base in pixels.
    pub z: Option<f64>,
    /// Whether it stops walkers.
    pub blocked: Option<bool>,
}

impl Traits {
    /// The traits among custom properties, whose names may be in any letter case. A value that is
    /// not valid as a trait, such as a monster's `level` of 3 or a negative size, is left to the game.
    pub fn from_properties(properties: &Properties) -> Self {
        const MAX: f64 = 1e9;
        let get = |name| {
            Some(properties.iter().find(|(key, _)| key.trim().eq_ignore_ascii_case(name))?.1)
        };
        let is_size = |size: &f64| (0.0..=MAX).contains(size);
        Self {
            level: get("level").and_then(Value::as_text).and_then(Level::from_name),
            size_x: get("size_x").and_then(Value::as_cells).filter(is_size),
            size_y: get("size_y").and_then(Value::as_cells).filter(is_size),
            size_z: get("size_z").and_then(Value::as_pixels).filter(is_size),
            z: get("z").and_then(Value::as_pixels).filter(|z| z.abs() <= MAX),
            blocked: get("blocked").and_then(Value::as_bool),
        }
    }

    /// These traits, with each unset field taken from `fallback`.
    pub fn or(self, fallback: Self) -> Self {
        Self {
            level: self.level.or(fallback.level),
            size_x: self.size_x.or(fallback.size_x),
            size_y: self.size_y.or(fallback.size_y),
            size_z: self.size_z.or(fallback.size_z),
            z: self.z.or(fallback.z),
            blocked: self.blocked.or(fallback.blocked),
        }
    }

    pub(crate) fn size(&self, default_height: f64) -> Option<DVec3> {
        self.size_x.or(self.size_y).or(self.size_z)?;
        let height = self.size_z.unwrap_or(default_height);
        Some(dvec3(self.size_x.unwrap_or(1.0), self.size_y.unwrap_or(1.0), height).max(DVec3::ZERO))
    }
}
