//! Writes the changed cells of a layer into its `<data>` element, in that element's encoding.

use core::fmt::NumBuffer;
use std::collections::BTreeSet;

use anyhow::{Context, Result};
use isoframe::tmx::{DataEncoding, Element, Node, set_tile_gid};
use isoframe::{IVec2, Rect, ivec2};

use super::gid_grid::GidGrid;

/// Tiled's default.
const DEFAULT_CHUNK_SIZE: IVec2 = IVec2::splat(16);

/// The current cells of a layer, and the cells that its element stores.
#[derive(Clone, PartialEq)]
pub struct LayerCells {
    pub gids: GidGrid,
    /// The layer's bounds. `None` if it is stored in chunks, and so unbounded.
    pub area: Option<Rect>,
    stored_gids: GidGrid,
    stored_area: Option<Rect>,
}

impl LayerCells {
    /// The cells of a layer whose element stores `gids`.
    pub fn from_stored(gids: GidGrid, area: Option<Rect>) -> Self {
        Self { gids: gids.clone(), area, stored_gids: gids, stored_area: area }
    }

    /// The cells of a new layer, whose element stores none.
    pub fn new_empty(area: Option<Rect>) -> Self {
        Self { stored_area: None, ..Self::from_stored(GidGrid::default(), area) }
    }

    /// Whether the element is out of date.
    pub fn is_modified(&self) -> bool {
        self.gids != self.stored_gids || self.area != self.stored_area
    }

    /// Updates the data of `layer`.
    pub fn write(&self, layer: &mut Element) -> Result<()> {
        let origin = read_area(layer).min;
        let data = layer.get_or_insert_child("data", usize::MAX, |_| true);
        let encoding = DataEncoding::from_element(data)
            .context("a layer has an unknown encoding or compression")?;
        match self.area {
            Some(area) if self.area == self.stored_area => self.patch_block(data, encoding, area),
            Some(area) => self.encode_block(data, encoding, area),
            None => self.write_chunks(data, encoding, origin),
        }
        Ok(())
    }

    fn encode_block(&self, block: &mut Element, encoding: DataEncoding, area: Rect) {
        encoding.write_gids(block, &self.gids.read_area(area), area.size().x as usize);
    }

    /// Changes only the modified cells of `block` if its encoding allows that, or else encodes all.
    fn patch_block(&self, block: &mut Element, encoding: DataEncoding, area: Rect) {
        let (old_gids, new_gids) = (self.stored_gids.read_area(area), self.gids.read_area(area));
        let is_patched = match encoding {
            DataEncoding::Csv => patch_csv(block, &old_gids, &new_gids),
            DataEncoding::Xml => patch_tile_elements(block, &old_gids, &new_gids),
            DataEncoding::Base64(_) => false,
        };
        if !is_patched {
            encoding.write_gids(block, &new_gids, area.size().x as usize);
        }
    }

    /// Patches the existing chunks, and appends chunks for the modified cells outside them.
    fn write_chunks(&self, data: &mut Element, encoding: DataEncoding, origin: IVec2) {
        let mut written_gids = self.stored_gids.clone();
        for chunk in data.elements_mut(|child| child.name() == "chunk") {
            let area = read_area(chunk).shifted(origin);
            let gids = self.gids.read_area(area);
            if gids != self.stored_gids.read_area(area) {
                self.patch_block(chunk, encoding, area);
                written_gids.write_area(area, &gids);
            }
        }
        let first_size = data.find_children("chunk").next().map(|chunk| read_area(chunk).size());
        let size = first_size.filter(|size| size.min_element() > 0).unwrap_or(DEFAULT_CHUNK_SIZE);
        let candidates = self.gids.find_changed_blocks(&written_gids).flat_map(Rect::points);
        let unwritten_cells =
            candidates.filter(|&cell| self.gids.get(cell) != written_gids.get(cell));
        let corners = unwritten_cells.map(|cell| (cell - origin).div_euclid(size) * size);
        for (y, x) in corners.map(|corner| (corner.y, corner.x)).collect::<BTreeSet<_>>() {
            let chunk = data
                .append_child("chunk")
                .set_pair(["x", "y"], [x, y])
                .set_pair(["width", "height"], size.to_array());
            self.encode_block(chunk, encoding, Rect::at(origin + ivec2(x, y), size));
        }
    }
}

/// The `x`, `y`, `width` and `height` of a map, a layer or a chunk.
pub fn read_area(element: &Element) -> Rect {
    let [x, y, width, height] =
        ["x", "y", "width", "height"].map(|name| element.get_number(name).unwrap_or(0.0) as i32);
    Rect::new(x, y, width, height)
}

/// Replaces changed numbers in place, which preserves whitespace and comments. Returns `false` if the
/// text does not have one number per cell, in which case the caller must encode the block again.
fn patch_csv(block: &mut Element, old_gids: &[u32], new_gids: &[u32]) -> bool {
    let (mut gid_pairs, mut digits) = (old_gids.iter().zip(new_gids), NumBuffer::new());
    for node in &mut block.children {
        let Node::Text(text) = node else { continue };
        let (mut patched, mut copied_end, mut token_end) =
            (String::with_capacity(text.len()), 0, 0);
        for token in text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
            token_end += token.len();
            if !token[0].is_ascii_digit() {
                continue;
            }
            let Some((old_gid, new_gid)) = gid_pairs.next() else { return false };
            if old_gid != new_gid {
                patched.extend([
                    &text[copied_end..token_end - token.len()],
                    new_gid.format_into(&mut digits),
                ]);
                copied_end = token_end;
            }
        }
        *text = (patched + &text[copied_end..]).into();
    }
    gid_pairs.next().is_none()
}

/// Like [`patch_csv`], for a block with one `<tile>` element per cell.
fn patch_tile_elements(block: &mut Element, old_gids: &[u32], new_gids: &[u32]) -> bool {
    let tiles =
        block.elements_mut(|child| child.name() == "tile").zip(old_gids.iter().zip(new_gids));
    tiles
        .filter(|(_, (old, new))| old != new)
        .for_each(|(tile, (_, &gid))| set_tile_gid(tile, gid));
    block.find_children("tile").count() == new_gids.len()
}
