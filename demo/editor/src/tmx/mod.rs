//! An editable TMX map that serializes without changing anything that was not edited.
//!
//! It is a persistent value: clones share whatever neither has changed. The cells of tile layers are
//! stored beside the XML tree, and are written into it only during serialization.

mod encoding;
mod gid_grid;
mod layer_cells;
mod layers;
mod objects;
mod tilesets;

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
pub use isoframe::tmx::{Element, ElementId};
use isoframe::{Grid, IVec2, Rect};

pub use encoding::{as_editable_text, escape_for_declared_encoding};
pub use gid_grid::GidGrid;
use layer_cells::{LayerCells, read_area};
pub use layers::{LayerEntry, OBJECT_LAYER, TILE_LAYER};
pub use objects::ObjectElement;
pub use tilesets::{parse_tileset, rebase_paths};

/// The maximum width and height, in cells, of a new or resized map.
pub const MAX_MAP_SIDE: i32 = 4096;

/// One version of a map file.
#[derive(Clone, PartialEq)]
pub struct TmxMap {
    xml: Element,
    /// By the id of their layer element.
    cells: BTreeMap<ElementId, LayerCells>,
}

impl TmxMap {
    /// Parses `text`. `get_gids` returns the cells of a layer, given its index in [`Self::leaf_layers`].
    pub fn parse(text: &str, get_gids: impl Fn(usize) -> GidGrid) -> Result<Self> {
        let xml = Element::parse_document(text)?;
        ensure!(xml.find_children("map").next().is_some(), "the file has no <map> element");
        let mut tmx = Self { xml, cells: BTreeMap::new() };
        let tile_layers = tmx.leaf_layers().enumerate().filter(|(_, layer)| layer.is_tile_layer());
        let read_cells = |(index, layer): (_, LayerEntry)| {
            (
                layer.id(),
                LayerCells::from_stored(get_gids(index), tmx.get_stored_area(layer.element)),
            )
        };
        tmx.cells = tile_layers.map(read_cells).collect();
        Ok(tmx)
    }

    /// The text of the file.
    pub fn serialize(&self) -> Result<String> {
        let mut xml = self.xml.clone();
        for (&id, cells) in self.cells.iter().filter(|(_, cells)| cells.is_modified()) {
            cells.write(xml.find_descendant_mut(id).context("a layer element is missing")?)?;
        }
        Ok(escape_for_declared_encoding(xml.to_string()))
    }

    /// The text of the file without layer data, which loads quickly at any map size.
    pub fn serialize_structure(&self) -> String {
        let mut xml = self.xml.clone();
        for &id in self.cells.keys() {
            if let Some(layer) = xml.find_descendant_mut(id) {
                layer.remove_children(|child| child.name() == "data");
            }
        }
        escape_for_declared_encoding(xml.to_string())
    }

    /// Whether `other` differs at most in its cells.
    pub fn has_same_structure(&self, other: &Self) -> bool {
        self.xml == other.xml
    }

    /// The `<map>` element.
    pub fn root(&self) -> &Element {
        self.xml.find_children("map").next().expect("`parse` checks that there is a <map> element")
    }

    pub fn root_mut(&mut self) -> &mut Element {
        self.xml.get_or_insert_child("map", usize::MAX, |_| true)
    }

    /// The element of the map, a layer or an object.
    pub fn find_element(&self, id: ElementId) -> Option<&Element> {
        self.xml.find_descendant(id)
    }

    pub fn find_element_mut(&mut self, id: ElementId) -> Result<&mut Element> {
        self.xml.find_descendant_mut(id).context("the layer or object is no longer in the map")
    }

    /// Removes an object, a layer, or a group with its content.
    pub fn remove_element(&mut self, id: ElementId) {
        if let Some((parent, _)) = self.xml.find_parent_mut(id) {
            parent.remove_children(|child| child.id() == id);
        }
        self.cells.retain(|&layer, _| self.xml.find_descendant(layer).is_some());
    }

    pub fn is_infinite(&self) -> bool {
        self.root().get_number("infinite").is_some_and(|flag| flag != 0.0)
    }

    /// The map's width and height in cells.
    pub fn size(&self) -> IVec2 {
        read_area(self.root()).size()
    }

    /// The bounds of a tile layer. `None` if it is unbounded.
    pub fn get_layer_area(&self, layer: ElementId) -> Option<Rect> {
        self.cells.get(&layer)?.area
    }

    /// The cells of `layer`, if it is a tile layer.
    pub fn get_gids(&self, layer: ElementId) -> Option<&GidGrid> {
        Some(&self.cells.get(&layer)?.gids)
    }

    /// Sets those of `cells` that are within the bounds of `layer`.
    pub fn set_gids(
        &mut self,
        layer: ElementId,
        cells: impl IntoIterator<Item = (IVec2, u32)>,
    ) -> Result<()> {
        let LayerCells { gids, area, .. } =
            self.cells.get_mut(&layer).context("select a tile layer")?;
        let cells_in_bounds =
            cells.into_iter().filter(|(cell, _)| area.is_none_or(|area| area.contains(*cell)));
        cells_in_bounds.for_each(|(cell, gid)| gids.set(cell, gid));
        Ok(())
    }

    /// Crops or pads the map to `area`, whose minimum becomes cell (0, 0).
    pub fn resize(&mut self, grid: &Grid, area: Rect) -> Result<()> {
        ensure!(!self.is_infinite(), "an infinite map cannot be resized");
        let size = area.size();
        validate_map_size(size)?;
        let get_translation = |cell| grid.centre(cell - area.min) - grid.centre(cell);
        let translation = get_translation(IVec2::ZERO);
        ensure!(
            translation.abs_diff_eq(get_translation(IVec2::ONE), 1e-6),
            "staggered rows and columns can only be shifted by an even number"
        );
        self.root_mut().set_pair(["width", "height"], size.to_array());
        let new_area = Rect::at(IVec2::ZERO, size);
        for (&id, cells) in &mut self.cells {
            let retained_gids = std::mem::take(&mut cells.gids).read_area(area);
            cells.gids.write_area(new_area, &retained_gids);
            cells.area = cells.area.map(|_| new_area);
            let layer = self.xml.find_descendant_mut(id).context("a layer element is missing")?;
            layer.set_pair(["width", "height"], size.to_array());
            ensure!(read_area(layer).min == IVec2::ZERO, "a layer does not start at cell (0, 0)");
        }
        objects::visit_objects_mut(self.root_mut(), &mut |object| {
            _ = object.translate(grid, translation)
        });
        Ok(())
    }

    /// The cells that the data of `layer` covers. `None` if it is stored in chunks.
    fn get_stored_area(&self, layer: &Element) -> Option<Rect> {
        let data = layer.find_children("data").next();
        let has_chunks = data.is_some_and(|data| data.find_children("chunk").next().is_some());
        let is_empty = || {
            data.is_none_or(|data| {
                data.elements().next().is_none() && data.text().trim_ascii().is_empty()
            })
        };
        let declared_area = read_area(layer);
        let area = if declared_area.is_empty() {
            Rect::at(declared_area.min, self.size())
        } else {
            declared_area
        };
        (!(has_chunks || self.is_infinite() && is_empty())).then_some(area)
    }

    /// Takes an id above `max_used_id` from the map's attribute `counter_name`, and increments that.
    fn allocate_id(&mut self, counter_name: &str, max_used_id: f64) -> u64 {
        let id = self.root().get_number(counter_name).unwrap_or(1.0).max(max_used_id + 1.0) as u64;
        self.root_mut().set_attribute(counter_name, id.saturating_add(1));
        id
    }
}

pub fn validate_map_size(size: IVec2) -> Result<()> {
    let is_valid = size.min_element() >= 1 && size.max_element() <= MAX_MAP_SIDE;
    ensure!(
        is_valid,
        "the map size is {}x{}, but each side must be 1 to {MAX_MAP_SIDE} cells",
        size.x,
        size.y
    );
    Ok(())
}
