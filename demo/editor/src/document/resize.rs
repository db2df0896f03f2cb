//! Resizes the map, along with its objects and its start position.

use anyhow::Result;
use isoframe::{IVec2, Rect};

use super::gameplay::is_start_object;
use super::{Document, ObjectEntry};

impl Document {
    /// Crops or pads the map to `area`. Objects whose cells are all cropped are removed, and a
    /// cropped start position moves to the nearest cell.
    pub fn resize_map(&mut self, area: Rect) -> Result<()> {
        self.end_preview()?;
        let (grid, bounds) = (self.grid(), self.scene().map.bounds);
        let is_cropped = |cells: &[IVec2]| {
            cells.iter().any(|&cell| bounds.contains(cell))
                && !cells.iter().any(|&cell| area.contains(cell))
        };
        let is_removed = |entry: &ObjectEntry| {
            !is_start_object(entry.object) && is_cropped(&self.sample_object_cells(entry.object))
        };
        let removed_ids: Vec<_> = self.objects().filter(is_removed).map(|entry| entry.id).collect();
        let cropped_start = self
            .scene()
            .map
            .start
            .map(|start| grid.cell_at(start))
            .filter(|&cell| is_cropped(&[cell]));
        self.edit_map(|tmx| {
            removed_ids.iter().for_each(|&id| tmx.remove_element(id));
            tmx.resize(&grid, area)
        })?;
        cropped_start.map_or(Ok(()), |cell| {
            let cell = (cell - area.min).clamp(IVec2::ZERO, area.size() - 1);
            self.set_start(cell, self.get_top_floor_height(cell))
        })
    }
}
