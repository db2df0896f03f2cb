//! Positions with a height, in floating point and as nodes of the navigation graph.

use glam::{DVec2, IVec2, dvec2};

use crate::geometry::Grid;
use crate::scene::{Layer, Object, Scene};

/// A height in 256ths of a pixel, so that heights can be compared and hashed exactly.
pub(super) type Height = i32;

pub(super) fn to_height(pixels: f64) -> Height {
    (pixels * 256.0).round().clamp(-5e8, 5e8) as Height
}

pub(super) fn to_pixels(height: Height) -> f64 {
    f64::from(height) / 256.0
}

/// A walker's location: a position, and the height in pixels of the floor beneath it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs, reason = "the summary names both")]
pub struct Place {
    pub position: DVec2,
    pub z: f64,
}

impl From<DVec2> for Place {
    /// The place at height 0.
    fn from(position: DVec2) -> Self {
        Self { position, z: 0.0 }
    }
}

impl Place {
    /// The ground under an object of `layer`: a point, an image's foot, or the centre of a shape.
    pub fn of_object(scene: &Scene, layer: &Layer, object: &Object) -> Self {
        let vertices = if object.tile.is_some() { &[] } else { &object.outline[..] };
        let centroid = vertices.iter().sum::<DVec2>() / vertices.len().max(1) as f64;
        let position = get_object_anchor(scene, layer, object) + centroid;
        Self { position, z: get_object_z(layer, object) }
    }
}

/// One floor of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct NavNode {
    pub cell: IVec2,
    pub floor: Height,
}

impl NavNode {
    #[inline]
    pub fn from_place(grid: &Grid, place: Place) -> Self {
        Self { cell: grid.cell_at(place.position), floor: to_height(place.z) }
    }

    /// The centre of its cell, on its floor.
    pub fn to_place(self, grid: &Grid) -> Place {
        Place { position: grid.centre(self.cell), z: to_pixels(self.floor) }
    }
}

pub(super) fn get_object_z(layer: &Layer, object: &Object) -> f64 {
    layer.traits.z.unwrap_or(0.0) + object.traits.z.unwrap_or(0.0)
}

/// The ground position of a shape's origin. For an object with an image, the point one pixel
/// behind its foot or the nearest corner of its box, which is inside the cell that it stands in.
pub(super) fn get_object_anchor(scene: &Scene, layer: &Layer, object: &Object) -> DVec2 {
    let grid = scene.map.grid();
    let Some(role) = scene.object_role(layer, object) else {
        let pixel_offset = layer.offset + dvec2(0.0, get_object_z(layer, object));
        return object.position + grid.unproject_vector(pixel_offset);
    };
    let half_size = role.size.unwrap_or_default().truncate() / 2.0;
    scene.get_object_base(layer, object, &role) + half_size - grid.unproject_vector(DVec2::Y)
}
