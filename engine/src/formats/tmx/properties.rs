//! The custom properties of a map, a tileset, a tile, a layer or an object, as text.

use std::fmt::Display;

use super::{Element, Node};

/// One `<property>` element.
#[derive(Clone, Debug, PartialEq)]
pub struct Property {
    /// Its name.
    pub name: String,
    /// Its type in Tiled, such as `string` or `float`.
    pub type_name: String,
    /// Its value. Empty for a class or a list.
    pub value: String,
}

impl Element {
    /// Its custom properties, in file order.
    pub fn properties(&self) -> impl Iterator<Item = Property> {
        let elements =
            self.find_children("properties").flat_map(|list| list.find_children("property"));
        elements.map(|element| Property {
            name: element.get_attribute("name").unwrap_or_default(),
            type_name: element.get_attribute("type").unwrap_or_else(|| "string".into()),
            value: element
                .get_attribute("value")
                .unwrap_or_else(|| element.text().replace("\r\n", "\n")),
        })
    }

    /// The value of the custom property `name`.
    pub fn get_property(&self, name: &str) -> Option<String> {
        Some(self.properties().find(|property| property.name == name)?.value)
    }

    /// Changes the custom property `name` in place, or appends it.
    pub fn set_property(&mut self, name: &str, type_name: &str, value: impl Display) -> &mut Self {
        let new =
            Property { name: name.into(), type_name: type_name.into(), value: value.to_string() };
        if self.properties().any(|property| property == new) {
            return self;
        }
        let list = self.get_or_insert_child("properties", 0, |_| true);
        let property = list
            .get_or_insert_child("property", usize::MAX, |child| child.has_attribute("name", name));
        property.set_attribute("name", name);
        if type_name != "string" || property.get_attribute("type").is_some() {
            property.set_attribute("type", type_name);
        }
        // A multi-line value may have been stored as the element's text.
        property
            .set_attribute("value", new.value)
            .children
            .retain(|node| !matches!(node, Node::Text(_)));
        self
    }

    /// Removes the custom property `name`, and the `<properties>` element if that becomes empty.
    pub fn remove_property(&mut self, name: &str) {
        let is_match = |property: &Self| property.has_attribute("name", name);
        let contains_match = |list: &Self| {
            list.name() == "properties" && list.elements().any(|child| is_match(child))
        };
        let mut empty_lists = Vec::new();
        for list in self.elements_mut(contains_match) {
            list.remove_children(is_match);
            empty_lists.extend(list.children.is_empty().then(|| list.id()));
        }
        self.remove_children(|child| empty_lists.contains(&child.id()));
    }
}
