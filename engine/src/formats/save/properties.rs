//! Writes typed custom properties, and traits as the properties that they are read from.

use crate::formats::tmx::Element;
use crate::raster::Colour;
use crate::scene::{Properties, Traits, Value};

/// Formats a colour as Tiled's `#AARRGGBB`.
pub(super) fn format_colour(Colour { r, g, b, a }: Colour) -> String {
    format!("#{a:02x}{r:02x}{g:02x}{b:02x}")
}

/// Replaces the `<properties>` element of `parent`. It is omitted if `properties` is empty.
pub(super) fn write_properties(parent: &mut Element, properties: &Properties) {
    parent.remove_children(|child| child.name() == "properties");
    if properties.is_empty() {
        return;
    }
    let list = parent.insert_element(0, Element::new("properties"));
    for (name, value) in properties {
        write_value(list.append_child("property").set_attribute("name", name), value);
    }
}

/// Adds the properties for those of `traits` that `properties` does not already specify. The others
/// keep their name, type and spelling.
pub(super) fn merge_traits(mut properties: Properties, traits: Traits) -> Properties {
    let specified = to_trait_values(Traits::from_properties(&properties));
    for ((name, value), (_, specified_value)) in to_trait_values(traits).into_iter().zip(specified)
    {
        if let Some(value) = value.filter(|value| Some(value) != specified_value.as_ref()) {
            properties.retain(|key, _| !key.eq_ignore_ascii_case(name));
            properties.insert(name.into(), value);
        }
    }
    properties
}

/// Whether `name` is the property of a trait that is set in `traits`.
pub(super) fn is_trait_property(name: &str, traits: Traits) -> bool {
    to_trait_values(traits)
        .iter()
        .any(|(key, value)| value.is_some() && key.eq_ignore_ascii_case(name))
}

fn to_trait_values(traits: Traits) -> [(&'static str, Option<Value>); 6] {
    [
        ("level", traits.level.map(|level| Value::Text(level.name().into()))),
        ("size_x", traits.size_x.map(Value::Float)),
        ("size_y", traits.size_y.map(Value::Float)),
        ("size_z", traits.size_z.map(Value::Float)),
        ("z", traits.z.map(Value::Float)),
        ("blocked", traits.blocked.map(Value::Bool)),
    ]
}

/// Writes the type and the value of a `<property>` or of a list's `<item>`.
fn write_value(element: &mut Element, value: &Value) {
    let (type_name, text) = match value {
        Value::Bool(value) => ("bool", value.to_string()),
        Value::Int(value) => ("int", value.to_string()),
        Value::Float(value) => ("float", value.to_string()),
        Value::Text(text) => ("string", text.clone()),
        // Tiled stores an unset colour as an empty value, which loads as `CLEAR`.
        Value::Colour(Colour::CLEAR) => ("color", String::new()),
        Value::Colour(colour) => ("color", format_colour(*colour)),
        Value::File(path) => ("file", path.clone()),
        Value::Object(id) => ("object", id.to_string()),
        Value::Class(members) => {
            return write_properties(element.set_attribute("type", "class"), members);
        }
        Value::List(items) => {
            element.set_attribute("type", "list");
            return items.iter().for_each(|item| write_value(element.append_child("item"), item));
        }
        Value::CustomType { type_name, value } => {
            write_value(element, value);
            element.set_attribute("propertytype", type_name);
            return;
        }
    };
    element.set_unless_default("type", type_name, "string").set_attribute("value", text);
}
