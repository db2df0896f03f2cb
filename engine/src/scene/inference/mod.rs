//! Infers geometry from the art of a map that does not describe it with properties.
//!
//! `thick_floor` decides whether tall tiles are the ground. On the outlines from `silhouette`,
//! `blocks` recognises blocks and ramps, from which `stacks` assigns each layer its height. On
//! other maps, `walls` recognises thin walls, arches and large footprints.

mod blocks;
mod scope;
mod silhouette;
mod stacks;
mod thick_floor;
mod walls;

use self::scope::Scope;
use super::Scene;
use super::map::Map;

impl Scene {
    /// Infers the map's geometry from its art again, as loading does: [`Map::flat_height`], which
    /// is raised if the floor is thick, the [`InferredGeometry`](super::InferredGeometry) of a map
    /// of stacked blocks, and the footprints of thin walls and large tiles.
    pub fn settle_floor(&mut self) {
        self.clear_inferred_geometry();
        self.map.flat_height = Map::new(*self.map.grid()).flat_height;
        let thickness = self.measure_floor_thickness();
        self.map.flat_height += thickness.unwrap_or(0.0);
        let Some(scope) = Scope::new(self) else { return };
        if let Some(geometries) = stacks::infer_stacks(&scope, thickness) {
            for (layer, geometry) in self.map.layers_mut().iter_mut().zip(geometries) {
                layer.geometry = geometry.map(Into::into);
            }
            return;
        }
        for (index, plans) in walls::infer_ground_plans(&scope).into_iter().enumerate() {
            self.map.layers_mut()[index].ground_plans = plans;
        }
    }

    /// Discards all that was inferred for each layer, for a tool that edits the map as its file
    /// states it. [`Map::flat_height`] is kept.
    pub fn clear_inferred_geometry(&mut self) {
        if self
            .map
            .layers()
            .iter()
            .any(|layer| layer.geometry.is_some() || layer.ground_plans.is_some())
        {
            for layer in self.map.layers_mut() {
                (layer.geometry, layer.ground_plans) = (None, None);
            }
        }
    }
}
