//! The lighting that a map's properties and objects describe.

use super::{Light, Object, Scene, Value};
use crate::raster::Colour;

/// In world pixels.
const DEFAULT_RADIUS: f64 = 200.0;

impl Scene {
    /// Replaces [`Scene::ambient`] with the map's property `ambient`, and [`Scene::lights`] with one light
    /// for each object whose name or class is "light". A loaded map is unlit until this is called.
    pub fn apply_map_lighting(&mut self) {
        let ambient = self.map.properties.get("ambient").and_then(Value::as_colour);
        self.ambient = ambient.unwrap_or(Colour::WHITE);
        self.lights = self.map.objects().filter_map(read_light).collect();
    }
}

fn read_light(object: &Object) -> Option<Light> {
    let get_property = |name| object.properties.get(name);
    [&object.name, &object.class].iter().any(|name| name.eq_ignore_ascii_case("light")).then(|| {
        let radius = get_property("radius").and_then(Value::as_pixels).unwrap_or(DEFAULT_RADIUS);
        let colour = get_property("colour").or(get_property("color")).and_then(Value::as_colour);
        Light {
            position: object.position,
            radius: radius as f32,
            colour: colour.unwrap_or(Colour::WHITE),
        }
    })
}
