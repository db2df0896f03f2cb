//! Copies tilesets and images from the parsed tree to the writable one, for a conversion.

use std::path::Path;

use super::element::Element;
use crate::formats::tmx::{self, PathRebaser};

/// Attributes that hold arbitrary text. In all others, JSON's `true` and `false` are TMX's 1 and 0.
const TEXT_ATTRIBUTES: [&str; 8] =
    ["name", "value", "class", "type", "propertytype", "source", "template", "fontfamily"];
/// Attributes that the writer assigns, or that only JSON has.
const OMITTED_ATTRIBUTES: [&str; 4] = ["firstgid", "imagewidth", "imageheight", "transparentcolor"];

/// A `<tileset>` that refers to the tileset file at `path`.
pub fn link_tileset_file(path: &Path, rebaser: &PathRebaser) -> tmx::Element {
    link_resource(&rebaser.rebase_file(path))
}

/// A `<tileset>` whose `source` is written verbatim.
pub fn link_resource(source: &str) -> tmx::Element {
    let mut tileset = tmx::Element::new("tileset");
    tileset.set_attribute("source", source);
    tileset
}

/// A deep copy of `element` in TMX syntax, with its paths rebased.
pub fn copy_element(element: &Element, rebaser: &PathRebaser) -> tmx::Element {
    let mut copy = tmx::Element::new(element.name);
    // If a name is repeated, `Element::get` returns the first value.
    for (name, _) in element.attributes.iter().filter(|(name, _)| is_copied(element, name)) {
        let value = element.get(name).unwrap_or_default();
        match (&**name, value) {
            (name, _) if TEXT_ATTRIBUTES.contains(&name) => copy.set_attribute(name, value),
            ("wangid" | "terrain", _) => {
                copy.set_attribute(name, value.replace(char::is_whitespace, ""))
            }
            (_, "true" | "false") => copy.set_attribute(name, u8::from(value == "true")),
            _ => copy.set_attribute(name, value),
        };
    }
    if let Some((name, path)) =
        copy.path_attribute_name().and_then(|name| Some((name, element.get(name)?)))
    {
        match name {
            "value" => {
                copy.set_attribute(name, rebaser.rebase_property(element.document.path, path))
            }
            _ => copy
                .set_optional(name, element.get_path(name).map(|path| rebaser.rebase_file(&path))),
        };
    }
    for child in element.children.iter().filter(|child| is_plain_name(child.name)) {
        copy.append_element(copy_element(child, rebaser));
    }
    if element.children.is_empty() && !element.text.is_empty() {
        copy.append_text(&element.get_text());
    }
    copy
}

fn is_copied(element: &Element, attribute_name: &str) -> bool {
    match attribute_name {
        "type" => !matches!(element.name, "tileset" | "objectgroup"),
        "value" => !matches!(element.get("type"), Some("class" | "list")),
        name => is_plain_name(name) && !OMITTED_ATTRIBUTES.contains(&name),
    }
}

/// A JSON key can be any text, which must not become markup. All of TMX's names are alphabetic.
fn is_plain_name(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphabetic())
}
