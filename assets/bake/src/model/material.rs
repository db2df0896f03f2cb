//! What surfaces are made of.

use glam::{Vec3, vec3};

use super::{Part, to_screen};
use crate::ground;
use crate::noise::{Dice, clouds, noise, ramp};
use crate::picture::rgb;

/// A kind of surface.
#[derive(Clone, Copy, PartialEq)]
pub enum Grain {
    Plain,
    Cloth,
    /// Streaked along the part's longest side.
    Wood,
    Stone,
    /// Stone with moss where it faces up.
    Mossy,
    Plaster,
    Metal,
    /// Lets some light through.
    Leaf,
    /// Gives its own light.
    Glow,
    /// The grass of the ground tiles, to the pixel.
    Turf,
    /// Drawn in pure magenta, for the engine to recolour.
    Team,
}

#[derive(Clone, Copy)]
pub struct Material {
    pub colour: Vec3,
    pub grain: Grain,
}

impl Grain {
    pub const fn of(self, colour: u32) -> Material {
        Material { colour: rgb(colour), grain: self }
    }
}

impl Material {
    pub fn times(self, brightness: f32) -> Self {
        Self { colour: self.colour * brightness, ..self }
    }

    pub fn towards(self, colour: u32, amount: f32) -> Self {
        Self { colour: self.colour.lerp(rgb(colour), amount), ..self }
    }

    /// A little lighter or darker, warmer or cooler, as no two stones or planks are alike.
    pub fn varied(self, dice: &mut Dice, amount: f32) -> Self {
        let warmth = vec3(0.25, 0.0, -0.3) * dice.spread(amount);
        Self { colour: self.colour * (1.0 + dice.spread(amount) + warmth), ..self }
    }
}

impl Part {
    /// The unlit sRGB colour at a point on the surface.
    pub(super) fn colour(&self, world: Vec3, normal: Vec3) -> Vec3 {
        let p = self.to_local.transform_point3(world) + self.seed;
        let colour = self.material.colour;
        let stone = || colour * (1.0 + 0.17 * clouds(p / 5.0) + 0.11 * noise(p / 1.1));
        match self.material.grain {
            Grain::Plain | Grain::Leaf | Grain::Glow => colour,
            Grain::Cloth | Grain::Team | Grain::Metal => colour * (1.0 + 0.1 * clouds(p / 2.5)),
            Grain::Wood => {
                let mut scale = Vec3::splat(0.75);
                scale[self.shape.extent().max_position()] = 0.07;
                colour * (1.0 + 0.26 * clouds(p * scale))
            }
            Grain::Stone => stone(),
            Grain::Mossy => {
                let moss = ramp(0.55, 1.05, normal.z * 0.7 + clouds(world / 7.0));
                stone().lerp(rgb(0x5a7030) * (1.0 + 0.25 * noise(p)), moss * 0.85)
            }
            Grain::Plaster => {
                let damp = 0.2 * ramp(42.0, 8.0, world.z + 14.0 * noise(world / 9.0));
                colour * (1.0 + 0.07 * clouds(world / 8.0) + 0.03 * noise(p) - damp)
            }
            Grain::Turf => {
                ground::grass(to_screen(world), self.shape.extent().element_sum() as i32)
            }
        }
    }
}
