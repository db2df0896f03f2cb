//! Where tiles and objects touch the ground. Depth sorting and collision both use these positions.

use glam::{DVec2, IVec2, dvec2};

use super::Scene;
use super::layer::Layer;
use super::object::Object;
use super::role::Role;
use super::traits::Level;
use crate::geometry::make_rotation;

impl Scene {
    /// The ground position of the centre of a tile's base. The layer's offset does not affect it.
    pub(crate) fn get_tile_base(&self, layer: &Layer, cell: IVec2, role: &Role) -> DVec2 {
        let grid = self.map.grid();
        let centre = grid.centre(cell);
        if let Some(offset) = role.plan_centre {
            return centre + offset;
        }
        let tile_z = role.z - layer.traits.z.unwrap_or(0.0);
        match role.size {
            _ if role.is_inferred => {
                centre + f64::from(layer.inferred_geometry().map_or(0, |g| g.cell_shift))
            }
            Some(size) => centre + 0.5 - size.truncate() / 2.0,
            None if tile_z == 0.0 || role.level < Level::Sprite => centre,
            None => grid.unproject(grid.project(centre) + dvec2(0.0, tile_z)),
        }
    }

    /// The ground position of the centre of an object's base: that of its box or, with no box, the
    /// point below the bottom centre of its rotated image.
    pub(crate) fn get_object_base(&self, layer: &Layer, object: &Object, role: &Role) -> DVec2 {
        let mut pixel_offset = layer.offset + dvec2(0.0, role.z);
        if role.size.is_none() {
            let image_size = object.tile.and_then(|tile| self.art.size(tile.art));
            let size = object.size.unwrap_or(image_size.unwrap_or_default().as_dvec2());
            let bottom_centre = (dvec2(0.5, 1.0) - object.align) * size;
            pixel_offset += make_rotation(object.rotation).as_dmat2() * bottom_centre;
        }
        let corner = object.position + self.map.grid().unproject_vector(pixel_offset);
        corner - role.size.unwrap_or_default().truncate() / 2.0
    }
}
