//! The tree of layers and groups.

use std::sync::Arc;

use anyhow::{Context, Result};
use isoframe::tmx::{DataEncoding, Node};
use isoframe::{IVec2, Rect};

use super::layer_cells::LayerCells;
use super::{Element, ElementId, TmxMap};

pub const TILE_LAYER: &str = "layer";
pub const OBJECT_LAYER: &str = "objectgroup";
pub(super) const GROUP: &str = "group";

/// A layer or a group in the flattened layer tree.
#[derive(Clone, Copy)]
pub struct LayerEntry<'a> {
    pub element: &'a Arc<Element>,
    /// Its outermost group, or itself. While that is unchanged, so is all that the layer inherits.
    pub top_level_element: &'a Arc<Element>,
    /// The number of its enclosing groups.
    pub depth: usize,
    /// Whether it or an enclosing group is hidden.
    pub is_hidden: bool,
    /// Whether it or an enclosing group is locked.
    pub is_locked: bool,
}

impl LayerEntry<'_> {
    pub fn id(&self) -> ElementId {
        self.element.id()
    }

    pub fn name(&self) -> String {
        self.element.get_attribute("name").unwrap_or_default()
    }

    pub fn is_group(&self) -> bool {
        self.element.name() == GROUP
    }

    pub fn is_tile_layer(&self) -> bool {
        self.element.name() == TILE_LAYER
    }
}

impl TmxMap {
    /// All layers and groups in post-order, bottom first.
    pub fn list_layers(&self) -> Vec<LayerEntry<'_>> {
        let mut entries = Vec::new();
        collect_layers(self.root(), None, &mut entries);
        entries
    }

    /// The layers that are not groups. They correspond to the scene's layers, in order.
    pub fn leaf_layers(&self) -> impl Iterator<Item = LayerEntry<'_>> {
        self.list_layers().into_iter().filter(|layer| !layer.is_group())
    }

    pub fn get_layer(&self, id: ElementId) -> Option<LayerEntry<'_>> {
        self.list_layers().into_iter().find(|layer| layer.id() == id)
    }

    /// The first layer with the element name `tag` and with `name` in any letter case.
    pub fn find_layer(&self, tag: &str, name: &str) -> Option<ElementId> {
        let mut layers = self.leaf_layers().filter(|layer| layer.element.name() == tag);
        Some(layers.find(|layer| layer.name().eq_ignore_ascii_case(name))?.id())
    }

    /// Adds a tile or an object layer directly above `below`, or else at the top.
    pub fn add_layer(&mut self, tag: &str, name: &str, below: Option<ElementId>) -> ElementId {
        let used_ids =
            self.list_layers().into_iter().filter_map(|layer| layer.element.get_number("id"));
        let layer_id = self.allocate_id("nextlayerid", used_ids.fold(0.0, f64::max));
        let (size, encoding) = (self.size(), self.choose_layer_encoding());
        let layer = match below.and_then(|id| self.xml.find_parent_mut(id)) {
            Some((parent, index)) => parent.insert_element(index + 1, Element::new(tag)),
            None => self.root_mut().append_child(tag),
        };
        let element_id = layer.set_attribute("id", layer_id).set_attribute("name", name).id();
        if tag == TILE_LAYER {
            encoding.append_data(layer.set_pair(["width", "height"], size.to_array()));
            let area = (!self.is_infinite()).then(|| Rect::at(IVec2::ZERO, size));
            self.cells.insert(element_id, LayerCells::new_empty(area));
        }
        element_id
    }

    /// Like [`Self::find_layer`], and adds the layer at the top if there is none.
    pub fn find_or_add_layer(&mut self, tag: &str, name: &str) -> ElementId {
        self.find_layer(tag, name).unwrap_or_else(|| self.add_layer(tag, name, None))
    }

    /// Swaps a layer with its next sibling layer above or below, if there is one.
    pub fn move_layer(&mut self, id: ElementId, is_upward: bool) -> Result<()> {
        let (parent, index) = self.xml.find_parent_mut(id).context("select a layer")?;
        let is_layer_node = |node: &Node| node.as_element().is_some_and(|child| is_layer(child));
        let sibling_index = if is_upward {
            parent.children[index + 1..]
                .iter()
                .position(is_layer_node)
                .map(|offset| index + 1 + offset)
        } else {
            parent.children[..index].iter().rposition(is_layer_node)
        };
        parent.children.swap(index, sibling_index.unwrap_or(index));
        Ok(())
    }

    /// The encoding for a new layer: that of the first, since Tiled uses one for all, but never XML.
    fn choose_layer_encoding(&self) -> DataEncoding {
        let data = self.leaf_layers().find_map(|layer| layer.element.find_children("data").next());
        let encoding = data.and_then(|data| DataEncoding::from_element(data));
        encoding.filter(|&encoding| encoding != DataEncoding::Xml).unwrap_or(DataEncoding::Csv)
    }
}

fn is_layer(element: &Element) -> bool {
    [TILE_LAYER, OBJECT_LAYER, "imagelayer", GROUP].contains(&element.name())
}

fn collect_layers<'a>(
    parent: &'a Element,
    group: Option<LayerEntry<'a>>,
    entries: &mut Vec<LayerEntry<'a>>,
) {
    for element in parent.elements().filter(|child| is_layer(child)) {
        let entry = LayerEntry {
            element,
            top_level_element: group.map_or(element, |group| group.top_level_element),
            depth: group.map_or(0, |group| group.depth + 1),
            is_hidden: element.get_number("visible") == Some(0.0)
                || group.is_some_and(|group| group.is_hidden),
            is_locked: element.get_number("locked") == Some(1.0)
                || group.is_some_and(|group| group.is_locked),
        };
        if entry.is_group() {
            collect_layers(element, Some(entry), entries);
        }
        entries.push(entry);
    }
}
