//! The transforms of tiles and objects, as Tiled applies them.

use glam::{DVec2, IVec2, Mat2, dvec2, vec2};

use crate::geometry::{Grid, make_rotation};
use crate::scene::{Flip, Object};

/// What positions an image of the map.
#[derive(Clone, Copy)]
pub(super) enum Anchor<'a> {
    /// A tile, with the world pixel at the top left of its cell.
    Tile(DVec2, Flip),
    /// An object, with the world pixel of its position.
    Object(DVec2, Flip, &'a Object),
    /// An image layer, with the world pixel of its corner and the size that it is repeated to fill.
    Image(DVec2, Option<IVec2>),
}

impl Anchor<'_> {
    /// The matrix of an image of `size` and `offset`, and the world pixel of its centre.
    pub fn get_transform(self, grid: &Grid, size: DVec2, offset: DVec2) -> (Mat2, DVec2) {
        match self {
            Self::Tile(cell_origin, flip) => {
                let mut bottom_left = cell_origin + dvec2(0.0, grid.cell_size().y) + offset;
                // Diamonds of odd width fall on half pixels. Tiled halves the width as an integer.
                bottom_left.x = bottom_left.x.floor();
                let (matrix, flipped_size) = flip.to_transform(grid, size);
                (matrix, bottom_left + flipped_size * dvec2(0.5, -0.5))
            }
            Self::Object(position, flip, object) => {
                let stretched = object.size.unwrap_or(size);
                let rotation = make_rotation(object.rotation);
                let (matrix, flipped_size) = flip.to_transform(grid, stretched);
                let bottom_left = (DVec2::Y - object.align) * stretched + offset * stretched / size;
                let centre = rotation.as_dmat2() * (bottom_left + flipped_size * dvec2(0.5, -0.5));
                (
                    rotation * matrix * Mat2::from_diagonal((stretched / size).as_vec2()),
                    position + centre,
                )
            }
            Self::Image(corner, _) => (Mat2::IDENTITY, corner + size / 2.0),
        }
    }
}

#[inline]
pub(super) fn make_mirror(horizontal: bool, vertical: bool) -> Mat2 {
    let to_sign = |is_mirrored| if is_mirrored { -1.0 } else { 1.0 };
    Mat2::from_diagonal(vec2(to_sign(horizontal), to_sign(vertical)))
}
