//! Sprites, with their appearance and facing.

use std::f64::consts::FRAC_PI_4;

use glam::{DVec2, Vec3};

use super::traits::Level;
use crate::art_id::ArtId;
use crate::geometry::Grid;
use crate::raster::Colour;

/// An image or animation that moves freely. It is a plain value.
///
/// ```
/// # use isoframe::{Level, Scene, Sprite, dvec2};
/// # let mut scene = Scene::default();
/// # let bones = scene.art.add(1, 1, &[255; 4])?;
/// let corpse = Sprite { level: Some(Level::Corpse), ..Sprite::new(bones, dvec2(4.5, 4.5)) };
/// scene.sprites.push(corpse);
/// # Ok::<(), isoframe::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    /// What it shows.
    pub art: ArtId,
    /// Where its foot is on the ground.
    pub position: DVec2,
    /// How many pixels above the ground its foot is. This lifts the image.
    pub z: f64,
    /// Its direction, for art that has facings.
    pub facing: Facing,
    /// The [`Scene::time`](super::Scene::time) at which its animation starts.
    pub started: u64,
    /// Its level, if not its art's.
    pub level: Option<Level>,
    /// Its box, if not its art's: a footprint in cells, centred on its foot, and a height in
    /// pixels. With no box it is a thin column.
    pub size: Option<Vec3>,
    /// How it is coloured and blended.
    pub look: Look,
    /// A caller-defined id. Picks return it, and see-through effects select by it.
    pub id: u64,
}

impl Sprite {
    /// A sprite that stands on the ground at `position`.
    pub fn new(art: ArtId, position: DVec2) -> Self {
        Self {
            art,
            position,
            z: 0.0,
            facing: Facing::default(),
            started: 0,
            level: None,
            size: None,
            look: Look::default(),
            id: 0,
        }
    }
}

/// How a sprite is coloured and blended. The default shows the art as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    /// Mirrors it left to right about its foot.
    pub mirrored: bool,
    /// Flips it vertically in place. A stack is flipped as a whole.
    pub upside_down: bool,
    /// From 0, transparent, to 255.
    pub opacity: u8,
    /// Multiplies its colours.
    pub tint: Colour,
    /// Draws a line of one pixel around it.
    pub outline: Option<Colour>,
    /// Recolours its shades of magenta in this colour.
    pub team: Option<Colour>,
    /// Blends it additively, so that it occludes nothing.
    pub additive: bool,
    /// Keeps its own brightness in the dark, as a flame does. Fog still hides it.
    pub glows: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            mirrored: false,
            upside_down: false,
            opacity: 255,
            tint: Colour::WHITE,
            outline: None,
            team: None,
            additive: false,
            glows: false,
        }
    }
}

/// A direction on the screen, where north is up. A diamond grid's x axis runs south-east.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "compass directions are self-explanatory")]
pub enum Facing {
    East,
    SouthEast,
    #[default]
    South,
    SouthWest,
    West,
    NorthWest,
    North,
    NorthEast,
}

impl Facing {
    /// All eight, clockwise from east.
    pub const ALL: [Self; 8] = [
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
        Self::North,
        Self::NorthEast,
    ];

    /// A step of one cell's length this way on `grid`.
    pub fn step(self, grid: &Grid) -> DVec2 {
        DVec2::from_angle(f64::from(self as i8 - i8::from(grid.has_diamonds())) * FRAC_PI_4)
    }

    /// The facing nearest to a step from one position to another on `grid`.
    pub fn of_step(grid: &Grid, step: DVec2) -> Self {
        let rotation = if grid.has_diamonds() { FRAC_PI_4 } else { 0.0 };
        Self::ALL
            [(((step.to_angle() + rotation) / FRAC_PI_4).round() as i32).rem_euclid(8) as usize]
    }
}
