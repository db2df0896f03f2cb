//! Floor queries: the floor heights of a cell, and picking by ray marching.

use glam::{DVec2, IVec2, dvec2};

use super::Scene;
use super::camera::Camera;
use super::layer::Layer;
use super::role::Role;
use super::traits::Level;

/// The maximum sample count of a ray along one vertical face.
const MAX_RAY_SAMPLES: f64 = 1024.0;
/// The default headroom of a walker, in tile heights. Picking treats a smaller vertical gap
/// between adjacent floors as a solid riser.
pub(crate) const DEFAULT_HEADROOM: f64 = 1.5;

impl Scene {
    /// The floor heights of a cell, in layer order. Hidden layers count.
    pub fn floors(&self, cell: IVec2) -> impl Iterator<Item = f64> {
        self.map.layers().iter().filter_map(move |layer| self.get_cell_role(layer, cell)?.floor())
    }

    /// The cell under a pixel of a view of `size`, and the height of its floor. Raised ground takes
    /// precedence over what it occludes. A cliff, or the gap between two steps, belongs to the cell
    /// on top of it. Where there is no floor, it is the cell at height 0.
    pub fn cell_under(&self, camera: &Camera, size: IVec2, pixel: IVec2) -> (IVec2, f64) {
        let grid = self.map.grid();
        let pixel = grid.project(camera.to_ground(grid, size, pixel.as_dvec2() + 0.5, 0.0));
        let ray = Ray { scene: self, camera, pixel };
        let hits = ray.iter_visible_layers().flat_map(|layer| {
            let slabs = self.collect_floor_roles(layer).into_iter();
            slabs.filter(|role| camera.is_level_visible(role.level, role.z)).filter_map(
                move |role| {
                    let hit = ray.intersect_slab(layer, &role);
                    let (height, cell) = hit.or_else(|| ray.intersect_riser(layer, &role))?;
                    Some((height, cell, role.floor()?))
                },
            )
        });
        let highest = hits.max_by(|a, b| a.0.total_cmp(&b.0));
        highest.map_or((ray.get_cell(0.0), 0.0), |(_, cell, z)| (cell, z))
    }

    fn get_cell_role(&self, layer: &Layer, cell: IVec2) -> Option<Role> {
        self.tile_role(layer, layer.tile(layer.to_stored_cell(self.map.grid(), cell))?)
    }

    /// One role for each distinct base and top that the floors of `layer` may have.
    fn collect_floor_roles(&self, layer: &Layer) -> Vec<Role> {
        let (level, z) =
            (layer.traits.level.unwrap_or(Level::Ground), layer.traits.z.unwrap_or(0.0));
        let default = Role {
            level,
            z,
            size: layer.traits.size(0.0),
            blocked: None,
            marked: false,
            is_inferred: false,
            plan_centre: None,
        };
        let candidates = self.art.floor_candidates.iter().filter(|&&art| layer.usage.contains(art));
        let inferred = layer.used_art(&self.art).take_while(|_| layer.geometry.is_some());
        let candidates = candidates.copied().chain(inferred);
        let mut roles: Vec<Role> = Vec::new();
        for role in candidates.filter_map(|art| self.tile_role(layer, art.into())).chain([default])
        {
            if role.floor().is_some() && !roles.iter().any(|other| is_same_slab(other, &role)) {
                roles.push(role);
            }
        }
        roles
    }
}

/// The view ray through a world pixel, parameterised by height.
#[derive(Clone, Copy)]
struct Ray<'a> {
    scene: &'a Scene,
    camera: &'a Camera,
    pixel: DVec2,
}

impl<'a> Ray<'a> {
    fn iter_visible_layers(self) -> impl Iterator<Item = &'a Layer> {
        let layers = self.scene.map.layers().iter().enumerate();
        layers
            .filter(move |(index, layer)| self.camera.is_layer_visible(*index, layer))
            .map(|(_, l)| l)
    }

    fn get_cell(self, height: f64) -> IVec2 {
        let grid = self.scene.map.grid();
        grid.cell_at(grid.unproject(self.pixel + dvec2(0.0, height)))
    }

    /// The height and cell of the first hit between the top and the base of `slab`.
    fn intersect_slab(self, layer: &Layer, slab: &Role) -> Option<(f64, IVec2)> {
        self.march(layer, slab, slab.floor()?, slab.z)
    }

    /// The hit on the vertical face that joins the base of `slab` to a lower floor in front of it.
    fn intersect_riser(self, layer: &Layer, slab: &Role) -> Option<(f64, IVec2)> {
        let max_gap = DEFAULT_HEADROOM * f64::from(self.scene.map.grid().tile_size().y);
        let (height, cell) = self.march(layer, slab, slab.z, slab.z - max_gap)?;
        let previous_cell = self.get_cell(height + (max_gap / MAX_RAY_SAMPLES).max(1.0));
        let floors = self.iter_visible_layers();
        let mut floors = floors.filter_map(|l| self.scene.get_cell_role(l, previous_cell)?.floor());
        floors
            .any(|floor| floor <= height + 1.0 && slab.z - floor < max_gap)
            .then_some((height, cell))
    }

    /// Samples the ray at most one pixel apart from `top` to `bottom`, until its cell has `slab`.
    fn march(self, layer: &Layer, slab: &Role, top: f64, bottom: f64) -> Option<(f64, IVec2)> {
        let step_count = (top - bottom).ceil().min(MAX_RAY_SAMPLES);
        let mut previous_cell = None;
        (0..=step_count as u32).find_map(|step| {
            let height = top - (top - bottom) * f64::from(step) / step_count.max(1.0);
            let cell =
                Some(self.get_cell(height)).filter(|&c| previous_cell.replace(c) != Some(c))?;
            is_same_slab(&self.scene.get_cell_role(layer, cell)?, slab).then_some((height, cell))
        })
    }
}

fn is_same_slab(a: &Role, b: &Role) -> bool {
    a.z == b.z && a.floor() == b.floor()
}
