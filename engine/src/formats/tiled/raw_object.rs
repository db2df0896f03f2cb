//! Objects in the units of the file, and their conversion to grid positions and outlines.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use super::element::{Element, parse_number};
use crate::formats::error::LoadResult;
use crate::formats::limits::{estimate_properties_size, estimate_string_size};
use crate::formats::tmx::from_object_coordinates;
use crate::geometry::Grid;
use crate::scene::{Object, Properties, Shape, Value};

/// The number of vertices that approximate an ellipse or a capsule.
const ROUND_VERTEX_COUNT: u32 = 32;

/// An object in the units of the file. A template provides one, and an instance overrides it.
#[derive(Clone, Default)]
pub struct RawObject {
    pub object: Object,
    pub size: DVec2,
    /// The index of its tile's tileset.
    pub tileset_index: usize,
    points: Vec<DVec2>,
    /// Whether a child element has set the shape. Otherwise it is a rectangle.
    has_explicit_shape: bool,
}

impl RawObject {
    /// Applies `element` and its `properties`, except for the tile, the id and the position.
    pub fn apply_element(&mut self, element: &Element, properties: Properties) -> LoadResult<()> {
        let object = &mut self.object;
        element.get("name").into_iter().for_each(|name| object.name = name.into());
        element.get_class().into_iter().for_each(|class| object.class = class.into());
        object.rotation = element.get_number("rotation")?.unwrap_or(object.rotation);
        object.opacity = element.get_number("opacity")?.unwrap_or(object.opacity).clamp(0.0, 1.0);
        object.visible = element.get_bool("visible")?.unwrap_or(object.visible);
        object.properties.extend(properties);
        let size = element.get_vector("width", "height", 0.0)?;
        if size.min_element() > 0.0 || self.size == DVec2::ZERO {
            self.size = size;
        }
        element.children.iter().try_for_each(|child| self.apply_shape(child))
    }

    fn apply_shape(&mut self, child: &Element) -> LoadResult<()> {
        self.object.shape = match child.name {
            "point" => {
                self.size = DVec2::ZERO;
                Shape::Point
            }
            "ellipse" => Shape::Ellipse,
            "capsule" => Shape::Capsule,
            "polygon" => Shape::Polygon,
            "polyline" => Shape::Polyline,
            "text" => Shape::Text(child.get_text()),
            _ => return Ok(()),
        };
        self.has_explicit_shape = true;
        let read_style = |name: &str| Some((name.into(), Value::Text(child.get(name)?.into())));
        self.object.text_style = Object::TEXT_STYLE.into_iter().filter_map(read_style).collect();
        let parse_point = |pair: &str| {
            let (x, y) = pair.split_once(',')?;
            Some(dvec2(parse_number(x)?, parse_number(y)?))
        };
        let parse_points = |text: &str| text.split_ascii_whitespace().map(parse_point).collect();
        let points = child.parse_attribute("points", || "pairs x,y".into(), parse_points)?;
        self.points = points.unwrap_or_default();
        Ok(())
    }

    /// Converts to grid units, with the id and position of `element`.
    pub fn into_object(mut self, element: &Element, grid: &Grid) -> LoadResult<Object> {
        let to_position = |stored| from_object_coordinates(grid, stored);
        let Object { shape, tile, rotation, .. } = &mut self.object;
        let is_point = self.has_explicit_shape && self.size == DVec2::ZERO;
        if *shape == Shape::Point && tile.is_none() && !is_point {
            *shape = Shape::Rectangle;
        }
        // Tiled rotates a shape in screen space, not in the ground plane.
        let (rotor, origin) = (DVec2::from_angle(rotation.to_radians()), grid.project(DVec2::ZERO));
        let to_offset = |vertex| {
            let offset = to_position(vertex) - to_position(DVec2::ZERO);
            let rotate = || grid.unproject(origin + rotor.rotate(grid.project(offset) - origin));
            if *rotation == 0.0 { offset } else { rotate() }
        };
        Ok(Object {
            id: element.get_integer("id", 0..=u32::MAX)?.unwrap_or(0),
            position: to_position(element.get_vector("x", "y", 0.0)?),
            outline: list_vertices(shape, self.size, self.points)
                .into_iter()
                .map(to_offset)
                .collect(),
            ..self.object
        })
    }
}

fn list_vertices(shape: &Shape, size: DVec2, points: Vec<DVec2>) -> Vec<DVec2> {
    let list_rounded_vertices = |radius: DVec2| {
        let get_vertex = |index| {
            let angle = TAU * (f64::from(index) + 0.5) / f64::from(ROUND_VERTEX_COUNT);
            let direction = DVec2::from_angle(angle);
            size / 2.0 + (size / 2.0 - radius) * direction.signum() + radius * direction
        };
        (0..ROUND_VERTEX_COUNT).map(get_vertex).collect()
    };
    match shape {
        Shape::Point => Vec::new(),
        Shape::Rectangle if size == DVec2::ZERO => Vec::new(),
        Shape::Polygon | Shape::Polyline => points,
        Shape::Ellipse => list_rounded_vertices(size / 2.0),
        Shape::Capsule => list_rounded_vertices(DVec2::splat(size.min_element() / 2.0)),
        Shape::Rectangle | Shape::Text(_) => {
            vec![DVec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)]
        }
    }
}

/// Estimates the memory that `object` takes in a growing vector, in bytes.
pub fn estimate_object_size(object: &Object) -> u64 {
    let text = if let Shape::Text(text) = &object.shape { text } else { "" };
    (2 * size_of::<Object>() + size_of_val(&*object.outline)) as u64
        + [text, &object.name, &object.class].map(estimate_string_size).iter().sum::<u64>()
        + estimate_properties_size(&object.text_style)
        + estimate_properties_size(&object.properties)
}
