//! The selection, and the commands that move, copy, paste and delete it.

use anyhow::{Context, Result};
use isoframe::{DVec2, IVec2, Level, Object, Rect, Thing};

use super::{PointerTarget, Tool, ToolState};
use crate::document::{Document, Stamp};
use crate::tmx::{Element, ElementId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selection {
    /// An area of the active layer.
    Cells(Rect),
    Object(ElementId),
    Tile {
        layer: ElementId,
        cell: IVec2,
    },
}

pub(super) enum Clipboard {
    Tiles(Stamp),
    Object { element: Element, source_cell: IVec2 },
}

impl Selection {
    /// Converts a result of picking, if it is a prop or a tall tile on an editable layer.
    pub fn from_pick(document: &Document, thing: Thing) -> Option<Self> {
        let get_editable_layer =
            |index| document.get_layer_id(index).filter(|&id| document.ensure_editable(id).is_ok());
        match thing {
            Thing::Object { layer, index } => {
                let layer_id = get_editable_layer(layer)?;
                let entry =
                    document.objects().filter(|entry| entry.layer_id == layer_id).nth(index)?;
                Some(Self::Object(entry.id))
            }
            Thing::Tile { layer: index, cell } => {
                let layer = document.scene().map.layers().get(index)?;
                let role = document.scene().tile_role(layer, layer.tile(cell)?)?;
                (role.level != Level::Ground)
                    .then_some(Self::Tile { layer: get_editable_layer(index)?, cell })
            }
            _ => None,
        }
    }

    /// The point object in the cell under the pointer, or else the shape that contains the pointer.
    pub(super) fn find_shape(document: &Document, target: &PointerTarget) -> Option<Self> {
        let grid = document.grid();
        let is_hit = |object: &Object| match object.outline.is_empty() {
            true => grid.cell_at(object.position) == grid.cell_at(target.ground_position),
            false => object.contains(target.ground_position),
        };
        let shapes =
            document.objects().filter(|entry| entry.object.tile.is_none() && is_hit(entry.object));
        let editable_shapes =
            shapes.filter(|entry| document.ensure_editable(entry.layer_id).is_ok());
        editable_shapes
            .max_by_key(|entry| entry.object.outline.is_empty())
            .map(|entry| Self::Object(entry.id))
    }

    pub(super) fn exists_in(&self, document: &Document) -> bool {
        match *self {
            Self::Cells(_) => true,
            Self::Object(id) => document.tmx().find_element(id).is_some(),
            Self::Tile { layer, cell } => document.get_gid(layer, cell) != 0,
        }
    }

    /// Moves the selected object or tile by the pointer's displacement, and returns the new selection.
    pub(super) fn move_by_drag(
        self,
        document: &mut Document,
        start: &PointerTarget,
        end: &PointerTarget,
    ) -> Result<Self> {
        let (grid, offset) = (document.grid(), end.ground_position - start.ground_position);
        let origin = grid.centre(IVec2::ZERO);
        let snapped_offset = grid.centre(grid.cell_at(origin + offset)) - origin;
        match self {
            Self::Cells(_) => Ok(self),
            Self::Object(id) => document
                .move_object(id, if end.snaps_to_grid { snapped_offset } else { offset })
                .map(|()| self),
            Self::Tile { layer, cell } => {
                let new_cell = grid.cell_at(grid.centre(cell) + snapped_offset);
                document
                    .move_tile(layer, cell, new_cell)
                    .map(|()| Self::Tile { layer, cell: new_cell })
            }
        }
    }
}

impl ToolState {
    pub fn copy_selection(&mut self, document: &Document) -> Result<()> {
        self.clipboard = Some(match self.require_selection()? {
            Selection::Cells(area) => {
                let stamp = document.copy_stamp(self.require_active_layer()?, area)?;
                Clipboard::Tiles(stamp.context("the active layer has no tiles in the selection")?)
            }
            Selection::Tile { layer, cell } => {
                Clipboard::Tiles(Stamp::from_gid(document.get_gid(layer, cell)))
            }
            Selection::Object(id) => {
                let position =
                    document.get_object(id).map_or(DVec2::ZERO, |(_, object)| object.position);
                let element = document
                    .tmx()
                    .find_element(id)
                    .context("the object is no longer in the map")?
                    .clone();
                Clipboard::Object { element, source_cell: document.grid().cell_at(position - 0.25) }
            }
        });
        Ok(())
    }

    pub fn delete_selection(&mut self, document: &mut Document) -> Result<()> {
        match self.require_selection()? {
            Selection::Cells(area) => {
                document.fill_rectangle(self.require_active_layer()?, area, 0)
            }
            Selection::Tile { layer, cell } => {
                document.apply_stamp(layer, &[cell], &Stamp::from_gid(0))
            }
            Selection::Object(id) => document.remove_elements(&[id]),
        }
    }

    /// Makes copied tiles the stamp, or adds a copied object at `target` or else beside the original.
    pub fn paste_clipboard(
        &mut self,
        document: &mut Document,
        target: Option<&PointerTarget>,
    ) -> Result<()> {
        match self.clipboard.as_ref().context("the clipboard is empty")? {
            Clipboard::Tiles(stamp) => {
                (self.tool, self.stamp, self.selection) = (Tool::Brush, stamp.clone(), None)
            }
            Clipboard::Object { element, source_cell } => {
                let grid = document.grid();
                let cell = target
                    .map_or(*source_cell + IVec2::X, |target| grid.cell_at(target.ground_position));
                let id = document.paste_object(
                    self.active_layer,
                    element,
                    grid.centre(cell) - grid.centre(*source_cell),
                )?;
                (self.tool, self.selection) = (Tool::Move, Some(Selection::Object(id)));
            }
        }
        Ok(())
    }

    fn require_selection(&self) -> Result<Selection> {
        self.selection
            .context("nothing is selected: use Select (R) for cells, or Move (S) for props")
    }
}
