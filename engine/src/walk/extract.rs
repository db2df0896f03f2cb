//! Converts tiles and objects to colliders and shapes, by the table in the manual's "What blocks".

use std::cell::Cell;
use std::ops::Range;

use glam::DVec2;

use super::collider::{Collider, Footprint, MAX_FOOTPRINT_SIZE, to_cost};
use super::place::{Height, get_object_anchor, get_object_z, to_height};
use super::rules::{FloorRules, is_collision_exclusive};
use super::shape::{CollisionShape, Outline};
use super::tile_shapes::{TileShapes, TilesetIndex};
use crate::geometry::Bounds;
use crate::scene::{GroundPlan, Layer, Level, Object, Properties, Role, Scene, Tile, Value};

/// The limit on the vertices that are copied from tile shapes, over all layers and objects.
const MAX_TILE_SHAPE_VERTICES: usize = 1 << 21;
const ALL_HEIGHTS: Range<Height> = Height::MIN..Height::MAX;

/// What a tile contributes, relative to its cell.
#[derive(Default)]
pub(super) struct TileColliders {
    pub colliders: Vec<Collider>,
    /// The footprint of `colliders`, in cells.
    pub size: DVec2,
    /// The position of the footprint's nearest corner, relative to that of its ground cell.
    pub corner_offset: DVec2,
    /// The lattice offset, along both axes, of the cell that it stands in.
    pub cell_shift: i32,
    pub shape: Option<CollisionShape>,
}

/// What an object contributes.
#[derive(Default)]
pub(super) struct ObjectColliders {
    pub collider: Option<(Collider, Footprint)>,
    pub shape: Option<CollisionShape>,
}

#[derive(Default)]
pub(super) struct Extractor {
    pub tilesets: TilesetIndex,
    pub floor_rules: FloorRules,
    /// Whether standing items block only if `blocked` or a shape says so.
    is_collision_exclusive: bool,
    /// The inferred height of the ground, on which items with no height of their own lie.
    ground_height: f64,
    vertex_count: Cell<usize>,
}

impl TileColliders {
    /// Narrows or widens the obstacle of a standing tile from its cell to `plan`.
    fn apply_ground_plan(&mut self, plan: GroundPlan) {
        if let GroundPlan::Solid(bounds) = plan {
            (self.size, self.corner_offset) = (bounds.max - bounds.min, bounds.max - 0.5);
            return;
        }
        let [Collider::Obstacle { base, top, opaque_top, blocks }] = self.colliders[..] else {
            return;
        };
        self.colliders[0] = Collider::Obstacle { base, top, opaque_top: base, blocks: false };
        for wall in plan.closed_walls().iter().filter(|_| opaque_top > base) {
            let top =
                if opaque_top == Height::MAX { opaque_top } else { base + to_height(wall.height) };
            self.colliders.push(Collider::OpaqueEdge { normal: wall.normal, base, top });
        }
        let walls = plan.closed_walls().iter().filter(|_| blocks);
        let outlines =
            walls.map(|wall| Outline { vertices: wall.bounds.corners().into(), is_closed: true });
        self.shape = CollisionShape::new(outlines, base..base);
    }
}

impl Extractor {
    pub fn new(scene: &Scene) -> Self {
        let tilesets = TilesetIndex::new(scene);
        Self {
            floor_rules: FloorRules::from_scene(scene, &tilesets),
            is_collision_exclusive: is_collision_exclusive(scene),
            ground_height: scene
                .map
                .layers()
                .iter()
                .find_map(Layer::inferred_geometry)
                .map_or(0.0, |g| g.ground.height),
            vertex_count: Cell::new(0),
            tilesets,
        }
    }

    pub fn is_over_limit(&self) -> bool {
        self.vertex_count.get() > MAX_TILE_SHAPE_VERTICES
    }

    pub fn extract_tile(&self, scene: &Scene, layer_index: usize, tile: Tile) -> TileColliders {
        let layer = &scene.map.layers()[layer_index];
        let Some(mut role) = scene.tile_role(layer, tile) else { return TileColliders::default() };
        let item = Item { scene, layer, tile, properties: &Properties::new() };
        let plan = role.plan_centre.and_then(|_| layer.ground_plans.as_ref()?.get(tile));
        role.size = role.size.filter(|_| plan.is_none());
        let is_outlined_floor =
            role.floor().is_some() && self.floor_rules.outlined_layer == Some(layer_index);
        let shapes = self.get_shapes(&item, &role).filter(|_| !is_outlined_floor);
        let outlines = shapes.and_then(|shapes| shapes.project_for_cell(scene, layer, tile, &role));
        role = self.place_on_ground(role);
        let mut shape =
            outlines.and_then(|o| CollisionShape::new(o, item.get_shape_heights(&role)));
        // The author's shapes take precedence over an inferred plan.
        let plan = plan.filter(|_| shape.is_none());
        // Columns are cheaper to query than shapes.
        if shape.take_if(|shape| fills_cell(shape)).is_some() {
            role.blocked = Some(true);
        }
        let mut extracted = TileColliders {
            colliders: Vec::from_iter(self.make_collider(&item, &role, shape.is_some())),
            size: get_footprint_size(&role).unwrap_or(DVec2::ONE),
            corner_offset: DVec2::ZERO,
            cell_shift: layer
                .inferred_geometry()
                .filter(|_| role.is_inferred)
                .map_or(0, |g| g.cell_shift),
            shape,
        };
        plan.into_iter().for_each(|plan| extracted.apply_ground_plan(plan));
        extracted.colliders.extend(self.make_cost_collider(&item, &role));
        extracted
    }

    fn make_cost_collider(&self, item: &Item, role: &Role) -> Option<Collider> {
        let from_tileset =
            || self.tilesets.get_tileset(item.scene, item.tile.art)?.properties.get("cost");
        let cost = item
            .get_property("cost")
            .or_else(from_tileset)?
            .as_number()
            .filter(|&cost| cost > 0.0)?;
        Some(Collider::Cost {
            height: to_height(role.floor().unwrap_or(role.z)),
            cost: to_cost(cost),
        })
    }

    pub fn extract_object(&self, scene: &Scene, layer: &Layer, object: &Object) -> ObjectColliders {
        let Some((tile, role)) = object.tile.zip(scene.object_role(layer, object)) else {
            return ObjectColliders { collider: None, shape: extract_shape(scene, layer, object) };
        };
        let item = Item { scene, layer, tile, properties: &object.properties };
        let shapes = self.get_shapes(&item, &role);
        let outlines =
            shapes.and_then(|shapes| shapes.project_for_object(scene, layer, object, &role));
        let shape = outlines.and_then(|o| {
            CollisionShape::new(o, item.get_shape_heights(&self.place_on_ground(role)))
        });
        let corner = match role.size {
            Some(size) => scene.get_object_base(layer, object, &role) + size.truncate() / 2.0,
            None => get_object_anchor(scene, layer, object),
        };
        let size = get_footprint_size(&role).unwrap_or_default();
        let footprint = Footprint::from_box(scene.map.grid(), corner, size);
        let collider = self
            .make_collider(&item, &self.place_on_ground(role), shape.is_some())
            .map(|c| (c, footprint));
        ObjectColliders { collider, shape }
    }

    fn place_on_ground(&self, role: Role) -> Role {
        let role = role.without_base_overlap();
        if role.is_inferred || role.z != 0.0 {
            role
        } else {
            Role { z: self.ground_height, ..role }
        }
    }

    /// The shapes of the item's tile, unless a property takes precedence or it cannot block.
    fn get_shapes<'a>(&self, item: &Item<'a>, role: &Role) -> Option<TileShapes<'a>> {
        let shapes = self.tilesets.get_shapes(item.scene, item.tile.art)?;
        let can_block = matches!(role.level, Level::Ground | Level::Sprite)
            && item.layer.parallax == DVec2::ONE
            && item.get_property("on_enter").is_none();
        let has_box = role.size.is_some() && role.level == Level::Sprite;
        if !can_block || has_box || role.blocked.is_some() {
            return None;
        }
        self.vertex_count.update(|count| count.saturating_add(shapes.vertex_count()));
        (!self.is_over_limit()).then_some(shapes)
    }

    /// If the item `has_shape`, that shape blocks instead of its footprint.
    fn make_collider(&self, item: &Item, role: &Role, has_shape: bool) -> Option<Collider> {
        let (layer, base) = (item.layer, to_height(role.z));
        if layer.is_collision() {
            let barrier = layer.traits.z.map(to_height).map_or(Collider::Override(true), |base| {
                Collider::Obstacle { base, top: base, opaque_top: base, blocks: true }
            });
            return (!has_shape).then_some(barrier);
        }
        if let Some(top) = role.floor().map(to_height) {
            return Some(Collider::Floor { base, top, blocked: role.blocked });
        }
        let is_standing = role.level == Level::Sprite && layer.parallax == DVec2::ONE;
        let is_solid =
            role.blocked.unwrap_or(is_standing && item.get_property("on_enter").is_none());
        let blocks_by_default = !self.is_collision_exclusive && layer.visible && !has_shape;
        let blocks = role.blocked.unwrap_or(is_solid && blocks_by_default);
        // With no box, it blocks only its own floor, and occludes up to the top of its image.
        let cell_height = item.scene.map.grid().cell_size().y;
        let image_height = item.scene.art.entry(item.tile.art)?.image.bounds().size().y;
        let [top, visible_top] = [cell_height, f64::from(image_height) - cell_height / 2.0]
            .map(|default| to_height(role.z + role.size.map_or(default, |size| size.z)));
        let opaque_top = match item.get_property("opaque").and_then(Value::as_bool) {
            Some(true) => Height::MAX,
            None if is_standing && is_solid && layer.visible => visible_top,
            _ => base,
        };
        (is_standing || blocks || opaque_top > base).then_some(Collider::Obstacle {
            base,
            top,
            opaque_top,
            blocks,
        })
    }
}

/// A tile in a cell, or an object that shows a tile.
struct Item<'a> {
    scene: &'a Scene,
    layer: &'a Layer,
    tile: Tile,
    /// The object's own properties.
    properties: &'a Properties,
}

impl<'a> Item<'a> {
    fn get_property(&self, name: &str) -> Option<&'a Value> {
        let from_tile = || self.scene.art.info(self.tile.art)?.properties.get(name);
        self.properties.get(name).or_else(from_tile).or_else(|| self.layer.properties.get(name))
    }

    fn get_shape_heights(&self, role: &Role) -> Range<Height> {
        if self.layer.is_collision() && self.layer.traits.z.is_none() {
            return ALL_HEIGHTS;
        }
        let height = to_height(role.floor().unwrap_or(role.z));
        height..height
    }
}

/// The shape of an object with no tile, if it blocks.
fn extract_shape(scene: &Scene, layer: &Layer, object: &Object) -> Option<CollisionShape> {
    let traits = object.traits.or(layer.traits);
    if object.tile.is_some() || !traits.blocked.unwrap_or(layer.is_collision()) {
        return None;
    }
    let (origin, height) =
        (get_object_anchor(scene, layer, object), to_height(get_object_z(layer, object)));
    let heights = if traits.z.is_some() { height..height } else { ALL_HEIGHTS };
    CollisionShape::new([Outline::from_object(object, |vertex| origin + vertex)], heights)
}

fn get_footprint_size(role: &Role) -> Option<DVec2> {
    Some(role.size?.truncate().min(DVec2::splat(MAX_FOOTPRINT_SIZE)))
}

/// Whether `shape`, relative to the centre of a cell, is approximately that cell.
fn fills_cell(shape: &CollisionShape) -> bool {
    let mut probes =
        Bounds::from_centre(DVec2::ZERO, 0.4).corners().into_iter().chain([DVec2::ZERO]);
    shape.bounds.max.max(-shape.bounds.min).max_element() < 0.65
        && probes.all(|p| shape.contains(p))
}
