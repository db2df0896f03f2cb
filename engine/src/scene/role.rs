//! Resolves the traits of an object, its tile, its layer and its tileset into one [`Role`].

use glam::{DVec2, DVec3, dvec3};

use super::Scene;
use super::inferred_geometry::{Block, InferredGeometry};
use super::layer::Layer;
use super::object::Object;
use super::tile::Tile;
use super::traits::{Level, Traits};
use crate::art_id::ArtId;

/// The pixels by which an inferred item extends into its support. Otherwise it would be wholly above
/// a flat tile beside it, and their outlines could overlap in another order than Tiled's.
const BASE_OVERLAP: f64 = 1.0 / 256.0;

/// The resolved [`Traits`] of a tile or an object, with defaults applied.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Role {
    /// Its level.
    pub level: Level,
    /// The height of its base in pixels.
    pub z: f64,
    /// Its box: a footprint in cells that ends at its nearest corner, and a height in pixels.
    /// The inferred box of a thin wall lies where its image shows it.
    pub size: Option<DVec3>,
    /// Whether it blocks walkers, if any trait specifies that.
    pub blocked: Option<bool>,
    /// Whether any trait decides its order. Unmarked items keep Tiled's order among themselves.
    pub marked: bool,
    /// Whether its height comes from an [`InferredGeometry`].
    pub(crate) is_inferred: bool,
    /// The centre by which its inferred ground plan is sorted, relative to that of its cell.
    pub(crate) plan_centre: Option<DVec2>,
}

impl Role {
    /// The height of its top face, if it is a floor.
    pub fn floor(&self) -> Option<f64> {
        // An inferred block sorts as a standing box, which keeps it in Tiled's order.
        let is_floor = self.level == Level::Ground || self.is_inferred && self.size.is_some();
        is_floor.then(|| self.z + self.size.map_or(0.0, |size| size.z))
    }

    /// The same role, with its base exactly on its support.
    pub(crate) fn without_base_overlap(self) -> Self {
        let overlap =
            if self.is_inferred && self.level == Level::Sprite { BASE_OVERLAP } else { 0.0 };
        Self { z: self.z + overlap, size: self.size.map(|size| size - DVec3::Z * overlap), ..self }
    }

    /// Whether it is a floor that is not raised, and so is drawn under everything.
    pub(crate) fn is_ground(&self) -> bool {
        self.level == Level::Ground && (self.is_inferred || self.floor() <= Some(0.0))
    }
}

impl Scene {
    /// The role of `tile` in a cell of `layer`. `None` if its art was freed.
    pub fn tile_role(&self, layer: &Layer, tile: Tile) -> Option<Role> {
        // Where the floor is thick blocks, one that its layer lifts onto them stands.
        let (flat, thin) = (self.map.flat_height, f64::from(self.map.grid().tile_size().y) / 4.0);
        let flat = (flat - layer.excess_elevation()).max(thin).min(flat);
        let stands = self.get_height_above_cell(tile.art).is_some_and(|rise| rise > flat);
        let role = self.resolve_role(layer, tile, Traits::default(), stands)?;
        if let Some(plans) = &layer.ground_plans
            && let Some(plan) = plans.get(tile)
            && role.level == Level::Sprite
            && role.blocked.is_none()
            && !role.marked
        {
            let height = f64::from(self.art.size(tile.art)?.y);
            let bounds = plan.get_box_bounds().filter(|_| plans.has_boxes);
            let size = bounds.map(|bounds| (bounds.max - bounds.min).extend(height));
            return Some(Role { size, plan_centre: Some(plan.get_sort_bounds().centre()), ..role });
        }
        let geometry = layer.inferred_geometry().filter(|_| !role.marked);
        Some(geometry.map_or(role, |geometry| self.infer_role(geometry, tile.art, role)))
    }

    fn infer_role(&self, geometry: &InferredGeometry, art: ArtId, role: Role) -> Role {
        let (ground, surface) = (&geometry.ground, geometry.surface);
        let height = self.get_height_above_cell(art).unwrap_or(0.0) + geometry.z - surface;
        let is_flat = height <= self.map.flat_height - ground.flat_allowance;
        let is_solid = |block: &Block| role.blocked != Some(false) || block.top <= surface;
        let block = geometry.get_block(art).filter(is_solid);
        let (level, z, size) =
            match block.or(is_flat.then_some(Block { base: surface, top: surface })) {
                Some(Block { top, .. }) if top <= ground.height => (Level::Ground, top, None),
                Some(Block { base, top }) => {
                    let z = base - BASE_OVERLAP;
                    (Level::Sprite, z, Some(dvec3(1.0, 1.0, top - z)))
                }
                None => (Level::Sprite, surface - BASE_OVERLAP, None),
            };
        Role { level, z, size, is_inferred: true, ..role }
    }

    /// The pixels by which a tile's visible bounds extend above its cell. `None` if it is transparent.
    pub(crate) fn get_height_above_cell(&self, art: ArtId) -> Option<f64> {
        let entry = self.art.entry(art).filter(|entry| !entry.image.bounds().is_empty())?;
        let visible_height = entry.image.size().y - entry.image.bounds().min.y;
        let top = f64::from(visible_height) - f64::from(entry.info.offset.y);
        Some(top - self.map.grid().cell_size().y)
    }

    /// The role of an object of `layer`. `None` if it has no tile.
    pub fn object_role(&self, layer: &Layer, object: &Object) -> Option<Role> {
        let role = self.resolve_role(layer, object.tile?, object.traits, true)?;
        let geometry = layer.inferred_geometry().filter(|_| !role.marked);
        let z = geometry.map(|geometry| geometry.get_object_height(object.position) - BASE_OVERLAP);
        Some(Role { z: z.unwrap_or(role.z), is_inferred: z.is_some(), ..role })
    }

    /// The role of an image layer: flat, unless a trait overrides that.
    pub(crate) fn image_role(&self, layer: &Layer) -> Option<Role> {
        self.resolve_role(layer, layer.image?.art.into(), Traits::default(), false)
    }

    fn resolve_role(
        &self,
        layer: &Layer,
        tile: Tile,
        object_traits: Traits,
        stands: bool,
    ) -> Option<Role> {
        let entry = self.art.entry(tile.art)?;
        let layer_traits = Traits { z: None, ..layer.traits };
        let traits =
            object_traits.or(entry.info.traits).or(layer_traits).or(entry.info.tileset_traits);
        let stands = traits.size_z.map_or(stands, |height| height > 0.0);
        let level = traits.level.unwrap_or(if stands { Level::Sprite } else { Level::Ground });
        let height = if level < Level::Sprite { 0 } else { entry.image.size().y };
        let size = traits.size(height.into());
        let z = layer.traits.z.unwrap_or(0.0) + traits.z.unwrap_or(0.0);
        let marked = traits.level.is_some() || size.is_some() || z != 0.0;
        Some(Role {
            level,
            z,
            size,
            blocked: traits.blocked,
            marked,
            is_inferred: false,
            plan_centre: None,
        })
    }
}
