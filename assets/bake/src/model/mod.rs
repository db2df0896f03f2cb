//! Small 3D models, built from signed distance shapes and drawn from the isometric camera.
//!
//! A cell is [`CELL`] units wide, and a unit of height is one pixel.

mod depth;
mod light;
mod material;
mod part;
mod render;

use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

pub use material::{Grain, Material};
pub use part::Part;
use part::Shape;

use crate::picture::Picture;

pub const CELL: f32 = 40.0;

/// Where a point of a model is drawn.
pub fn to_screen(p: Vec3) -> Vec2 {
    vec2(0.8 * (p.x - p.y), 0.4 * (p.x + p.y) - p.z)
}

/// The point on the ground that is drawn at a pixel.
pub fn to_ground(p: Vec2) -> Vec2 {
    vec2(p.y * 2.0 + p.x, p.y * 2.0 - p.x) / 1.6
}

/// A position, written briefly, since models are made of little else.
pub trait Point {
    fn xyz(self) -> Vec3;
}

impl Point for Vec3 {
    fn xyz(self) -> Vec3 {
        self
    }
}

impl<X: Into<f64>, Y: Into<f64>, Z: Into<f64>> Point for (X, Y, Z) {
    fn xyz(self) -> Vec3 {
        vec3(self.0.into() as f32, self.1.into() as f32, self.2.into() as f32)
    }
}

/// Parts, and the frame of reference in which the next ones are added.
#[derive(Default)]
pub struct Model {
    parts: Vec<Part>,
    frame: Affine3A,
    shadowless: bool,
}

impl Model {
    /// Builds a model and draws it.
    pub fn picture(build: impl FnOnce(&mut Self)) -> Picture {
        let mut model = Self::default();
        build(&mut model);
        render::render(&model)
    }

    /// Leaves out the shadow on the ground.
    pub fn cast_no_shadow(&mut self) {
        self.shadowless = true;
    }

    /// Adds parts in a moved and turned frame.
    pub fn at(&mut self, origin: impl Point, turn: Quat, build: impl FnOnce(&mut Self)) {
        self.within(Affine3A::from_rotation_translation(turn, origin.xyz()), build);
    }

    pub fn moved(&mut self, origin: impl Point, build: impl FnOnce(&mut Self)) {
        self.at(origin, Quat::IDENTITY, build);
    }

    pub fn scaled(&mut self, scale: impl Point, build: impl FnOnce(&mut Self)) {
        self.within(Affine3A::from_scale(scale.xyz()), build);
    }

    /// Adds parts with x and y exchanged if `swap`, so that one model serves both grid axes.
    pub fn swapped(&mut self, swap: bool, build: impl FnOnce(&mut Self)) {
        let (x, y) = if swap { (Vec3::Y, Vec3::X) } else { (Vec3::X, Vec3::Y) };
        self.within(Affine3A::from_mat3(glam::mat3(x, y, Vec3::Z)), build);
    }

    fn within(&mut self, frame: Affine3A, build: impl FnOnce(&mut Self)) {
        let outer = self.frame;
        self.frame = outer * frame;
        build(self);
        self.frame = outer;
    }

    fn add(&mut self, shape: Shape, centre: Vec3, turn: Quat, material: Material) -> &mut Part {
        let place = self.frame * Affine3A::from_rotation_translation(turn, centre);
        let index = self.parts.len();
        self.parts.push(Part::new(shape, place, material, index));
        &mut self.parts[index]
    }

    /// A box between two opposite corners.
    pub fn block(&mut self, a: impl Point, b: impl Point, material: Material) -> &mut Part {
        let (a, b) = (a.xyz(), b.xyz());
        self.add(Shape::Block((b - a).abs() / 2.0), a.midpoint(b), Quat::IDENTITY, material)
    }

    /// A square bar from `a` to `b`.
    pub fn beam(
        &mut self,
        a: impl Point,
        b: impl Point,
        width: f32,
        material: Material,
    ) -> &mut Part {
        self.span(
            a.xyz(),
            b.xyz(),
            |half| Shape::Block(vec3(width / 2.0, width / 2.0, half)),
            material,
        )
    }

    /// A flat-ended cylinder or cone from `a` to `b`, with a radius for each end.
    pub fn cone(
        &mut self,
        a: impl Point,
        b: impl Point,
        radii: [f32; 2],
        material: Material,
    ) -> &mut Part {
        self.span(a.xyz(), b.xyz(), |half| Shape::Cone { half, radii }, material)
    }

    /// Like [`Self::cone`], with round ends.
    pub fn limb(
        &mut self,
        a: impl Point,
        b: impl Point,
        radii: [f32; 2],
        material: Material,
    ) -> &mut Part {
        self.span(a.xyz(), b.xyz(), |half| Shape::Limb { half, radii }, material)
    }

    fn span(
        &mut self,
        a: Vec3,
        b: Vec3,
        shape: impl Fn(f32) -> Shape,
        material: Material,
    ) -> &mut Part {
        let turn = Quat::from_rotation_arc(Vec3::Z, (b - a).normalize());
        self.add(shape(a.distance(b) / 2.0), a.midpoint(b), turn, material)
    }

    pub fn ball(&mut self, centre: impl Point, radius: f32, material: Material) -> &mut Part {
        self.egg(centre, Vec3::splat(radius), material)
    }

    /// An ellipsoid.
    pub fn egg(&mut self, centre: impl Point, radii: impl Point, material: Material) -> &mut Part {
        self.add(Shape::Egg(radii.xyz()), centre.xyz(), Quat::IDENTITY, material)
    }

    /// A level torus.
    pub fn ring(
        &mut self,
        centre: impl Point,
        radius: f32,
        thickness: f32,
        material: Material,
    ) -> &mut Part {
        self.add(Shape::Ring { radius, thickness }, centre.xyz(), Quat::IDENTITY, material)
    }
}

pub fn about_x(angle: f32) -> Quat {
    Quat::from_rotation_x(angle)
}

pub fn about_y(angle: f32) -> Quat {
    Quat::from_rotation_y(angle)
}

pub fn about_z(angle: f32) -> Quat {
    Quat::from_rotation_z(angle)
}
