//! Writes Tiled's files: tilesets with their sheets, and maps.

mod map;
mod sheet;

use std::fmt;

use isoframe::tmx::{Element, Property};
pub use map::{Layer, Map, Object};
pub use sheet::{Sheet, Tile};

/// A Rust value that can be a Tiled property.
pub trait Value: fmt::Display {
    const TYPE: &str;
}

impl Value for &str {
    const TYPE: &'static str = "string";
}

impl Value for bool {
    const TYPE: &str = "bool";
}

impl Value for i32 {
    const TYPE: &str = "int";
}

impl Value for f32 {
    const TYPE: &str = "float";
}

/// A colour property, as `0xRRGGBB`.
#[derive(Clone, Copy)]
pub struct Colour(pub u32);

impl Value for Colour {
    const TYPE: &str = "color";
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#ff{:06x}", self.0)
    }
}

/// Custom properties, in insertion order.
#[derive(Default)]
pub struct Properties(Vec<Property>);

impl Properties {
    pub fn set<V: Value>(&mut self, name: &str, value: V) {
        self.0.push(Property {
            name: name.into(),
            type_name: V::TYPE.into(),
            value: value.to_string(),
        });
    }

    /// Appends a `<properties>` element to `parent`, on one line, unless there are no properties.
    fn write(&self, parent: &mut Element) {
        // The children of an element outside a tree are not indented.
        let mut detached = Element::new("parent");
        for Property { name, type_name, value } in &self.0 {
            detached.set_property(name, type_name, value);
        }
        detached.elements().for_each(|list| _ = parent.append_element(Element::clone(list)));
    }
}
