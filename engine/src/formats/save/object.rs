//! Writes objects and the collision shapes of tiles.

use glam::DVec2;

use super::properties::{is_trait_property, merge_traits, write_properties};
use super::writer::MapWriter;
use crate::formats::tmx::{Element, round_coordinates, to_object_coordinates};
use crate::geometry::Grid;
use crate::scene::{Object, Properties, Shape, Value};

impl MapWriter<'_> {
    pub fn write_object(&mut self, element: &mut Element, object: &Object) {
        let (art, grid) = (&self.scene.art, self.scene.map.grid());
        let translation = grid.unproject(self.layout.translation) - grid.unproject(DVec2::ZERO);
        let coordinates = to_object_coordinates(grid, object.position + translation);
        let mut properties = object.properties.clone();
        if let Some(info) = object.tile.and_then(|tile| art.info(tile.art)) {
            // The object inherits these again when it is loaded.
            properties.retain(|name, value| {
                info.properties.get(name) != Some(value) || is_trait_property(name, object.traits)
            });
        }
        write_object_header(
            element,
            self.allocate_object_id(object.id),
            coordinates,
            object,
            properties,
        );
        let gid_and_size = object.tile.and_then(|tile| {
            let size = object.size.unwrap_or(art.size(tile.art)?.as_dvec2());
            Some((self.gids.get_gid(tile, Some(object.align))?, self.get_stored_size(object, size)))
        });
        match gid_and_size {
            Some((gid, size)) => {
                _ = element.set_attribute("gid", gid).set_pair(["width", "height"], size.to_array())
            }
            None => write_shape(element, grid, object),
        }
    }

    /// Inverts `fillmode="preserve-aspect-fit"`, for which the loader shrinks an object to
    /// `drawn_size` and moves its alignment away from the centre by the same ratio.
    fn get_stored_size(&self, object: &Object, drawn_size: DVec2) -> DVec2 {
        match object.tile.and_then(|tile| self.gids.get_linked_alignment(tile.art)) {
            Some(alignment) if alignment != object.align => {
                let ratio = (object.align - 0.5) / (alignment - 0.5);
                round_coordinates(DVec2::select(
                    ratio.is_finite_mask(),
                    drawn_size * ratio,
                    drawn_size,
                ))
            }
            _ => drawn_size,
        }
    }
}

/// Appends the collision `shapes`, which are in pixels of the tile's image, to `tile`.
pub(super) fn write_collision_shapes(tile: &mut Element, shapes: &[Object]) {
    let pixel_grid = Grid::square(1, 1).expect("1x1 is a valid size for a square grid");
    let group = tile.append_child("objectgroup").set_attribute("draworder", "index");
    for shape in shapes {
        let element = group.append_child("object");
        write_object_header(
            element,
            shape.id.into(),
            shape.position,
            shape,
            shape.properties.clone(),
        );
        write_shape(element, &pixel_grid, shape);
    }
}

fn write_object_header(
    element: &mut Element,
    id: u64,
    coordinates: DVec2,
    object: &Object,
    properties: Properties,
) {
    element
        .set_attribute("id", id)
        .set_unless_default("name", &*object.name, "")
        .set_unless_default("type", &*object.class, "")
        .set_coordinates(coordinates)
        .set_unless_default("rotation", object.rotation, 0.0)
        .set_unless_default("opacity", object.opacity, 1.0)
        .set_unless_default("visible", u8::from(object.visible), 1);
    write_properties(element, &merge_traits(properties, object.traits));
}

fn write_shape(element: &mut Element, grid: &Grid, object: &Object) {
    // The outline is already rotated, and Tiled rotates in screen space.
    let (inverse_rotation, origin) =
        (DVec2::from_angle(-object.rotation.to_radians()), grid.project(DVec2::ZERO));
    let points = object.outline.iter().map(|&offset| {
        let unrotated =
            grid.unproject(origin + inverse_rotation.rotate(grid.project(offset) - origin));
        to_object_coordinates(grid, unrotated) - to_object_coordinates(grid, DVec2::ZERO)
    });
    if !matches!(object.shape, Shape::Point | Shape::Polygon | Shape::Polyline) {
        // A rounded outline is inset from its rectangle by the same distance on opposite sides.
        let [min, max] = [DVec2::min, DVec2::max]
            .map(|select| points.clone().reduce(select).unwrap_or_default());
        element.set_pair_unless_default(
            ["width", "height"],
            round_coordinates(min + max).to_array(),
            0.0,
        );
    }
    match &object.shape {
        Shape::Rectangle => {}
        Shape::Point => _ = element.append_child("point"),
        Shape::Ellipse => _ = element.append_child("ellipse"),
        Shape::Capsule => _ = element.append_child("capsule"),
        Shape::Polygon => _ = element.append_child("polygon").set_points(points),
        Shape::Polyline => _ = element.append_child("polyline").set_points(points),
        Shape::Text(text) => write_text(element.append_child("text"), text, &object.text_style),
    }
}

fn write_text(element: &mut Element, text: &str, style: &Properties) {
    for name in Object::TEXT_STYLE {
        // A style that was read from JSON has `true` and `false` where TMX has 1 and 0.
        let value = style.get(name).and_then(Value::as_text).map(|value| match value {
            "true" => "1",
            "false" => "0",
            other => other,
        });
        element.set_optional(name, value);
    }
    element.append_text(text);
}
