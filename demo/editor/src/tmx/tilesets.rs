//! The map's tilesets, and its references to other files.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use isoframe::tmx::{Node, format_path, is_relative_path};

use super::{Element, TmxMap};

impl TmxMap {
    pub fn tilesets(&self) -> impl Iterator<Item = &Arc<Element>> {
        self.root().find_children("tileset")
    }

    pub fn list_first_gids(&self) -> Vec<u32> {
        self.tilesets().filter_map(|tileset| Some(tileset.get_number("firstgid")? as u32)).collect()
    }

    /// The first gid of the embedded tileset `name`.
    pub fn find_first_gid(&self, name: &str) -> Option<u32> {
        let tileset = self.tilesets().find(|tileset| tileset.has_attribute("name", name))?;
        Some(tileset.get_number("firstgid")? as u32)
    }

    /// The tilesets, images and templates, in load order. Maps with equal lists get the same art ids.
    pub fn list_art_sources(&self) -> Vec<String> {
        let mut sources: Vec<_> = self.tilesets().map(ToString::to_string).collect();
        for layer in self.leaf_layers() {
            sources.extend(layer.element.find_children("image").map(ToString::to_string));
            for template in layer
                .element
                .find_children("object")
                .filter_map(|object| object.get_attribute("template"))
            {
                sources.extend((!sources.contains(&template)).then_some(template));
            }
        }
        sources
    }

    /// Inserts an empty `<tileset>` with `first_gid` after the others.
    pub fn add_tileset(&mut self, first_gid: u32) -> &mut Element {
        let precedes_layers = |node: &Node| {
            node.as_element().is_some_and(|child| {
                ["editorsettings", "properties", "tileset"].contains(&child.name())
            })
        };
        let root = self.root_mut();
        let index = root.children.iter().rposition(precedes_layers).map_or(0, |last| last + 1);
        root.insert_element(index, Element::new("tileset")).set_attribute("firstgid", first_gid)
    }
}

/// The `<tileset>` element of a TSX file.
pub fn parse_tileset(text: &str) -> Result<Element> {
    let document = Element::parse_document(text)?;
    Ok(Element::clone(
        document.find_children("tileset").next().context("the file has no <tileset> element")?,
    ))
}

/// Prepends `prefix` to each relative path in `root` that matches `predicate`.
pub fn rebase_paths(root: &mut Element, prefix: &Path, predicate: impl Fn(&Path) -> bool) {
    if prefix == Path::new(".") {
        return;
    }
    root.visit_elements_mut(&mut |element| {
        if let Some(name) = element.path_attribute_name()
            && let Some(path) = element.get_attribute(name)
            && is_relative_path(&path)
            && predicate(Path::new(&path))
        {
            element.set_attribute(name, format_path(&prefix.join(path)));
        }
    });
}
