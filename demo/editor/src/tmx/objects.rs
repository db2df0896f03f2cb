//! Adds objects, and sets their position, shape and height.

use anyhow::Result;
use isoframe::tmx::{round_coordinates, to_object_coordinates};
use isoframe::{DVec2, Grid, GridKind, dvec2};

use super::layers::{GROUP, OBJECT_LAYER};
use super::{Element, ElementId, TmxMap};

impl TmxMap {
    /// Appends an empty object, or a copy of `prototype`, with a new id to `layer`.
    pub fn add_object(
        &mut self,
        layer: ElementId,
        prototype: Option<&Element>,
    ) -> Result<&mut Element> {
        let objects = self.leaf_layers().flat_map(|layer| layer.element.find_children("object"));
        let max_used_id = objects.filter_map(|object| object.get_number("id")).fold(0.0, f64::max);
        let id = self.allocate_id("nextobjectid", max_used_id);
        let object = prototype.map_or_else(|| Element::new("object"), Element::clone_with_new_ids);
        Ok(self.find_element_mut(layer)?.append_element(object).set_attribute("id", id))
    }
}

/// Visits the objects of a map or a group. The collision shapes of tiles are not visited.
pub(super) fn visit_objects_mut(parent: &mut Element, visit: &mut impl FnMut(&mut Element)) {
    for child in
        parent.elements_mut(|child| [GROUP, OBJECT_LAYER, "object"].contains(&child.name()))
    {
        if child.name() == "object" { visit(child) } else { visit_objects_mut(child, visit) }
    }
}

/// Edits of an `<object>` element, in map positions.
pub trait ObjectElement {
    fn set_position(&mut self, grid: &Grid, position: DVec2) -> &mut Self;

    /// Moves the object by `offset`, which is a difference of positions.
    fn translate(&mut self, grid: &Grid, offset: DVec2) -> &mut Self;

    /// Makes a new object the polygon `vertices`, whose edges are along those of cells. It is stored
    /// as a rectangle where the grid allows that.
    fn set_outline(&mut self, grid: &Grid, vertices: &[DVec2]) -> &mut Self;

    /// Sets the property `z` of an object, a tile or a layer, or removes it if `z` is 0.
    fn set_height(&mut self, z: f64) -> &mut Self;
}

impl ObjectElement for Element {
    fn set_position(&mut self, grid: &Grid, position: DVec2) -> &mut Self {
        self.set_coordinates(to_object_coordinates(grid, position))
    }

    fn translate(&mut self, grid: &Grid, offset: DVec2) -> &mut Self {
        if offset == DVec2::ZERO {
            return self;
        }
        let [x, y] = ["x", "y"].map(|name| self.get_number(name).unwrap_or(0.0));
        self.set_coordinates(
            dvec2(x, y) + to_object_coordinates(grid, offset)
                - to_object_coordinates(grid, DVec2::ZERO),
        )
    }

    fn set_outline(&mut self, grid: &Grid, vertices: &[DVec2]) -> &mut Self {
        let points: Vec<_> =
            vertices.iter().map(|&vertex| to_object_coordinates(grid, vertex)).collect();
        if let (GridKind::Diamond | GridKind::Square, &[a, _, c, _]) = (grid.kind(), &*points) {
            let size = round_coordinates((c - a).abs());
            return self.set_coordinates(a.min(c)).set_pair(["width", "height"], size.to_array());
        }
        self.set_coordinates(points[0])
            .append_child("polygon")
            .set_points(points.iter().map(|point| point - points[0]));
        self
    }

    fn set_height(&mut self, z: f64) -> &mut Self {
        if z == 0.0 {
            self.remove_property("z");
            return self;
        }
        self.set_property("z", "float", z)
    }
}
