//! The tiles and objects that survive culling, and their sort into Tiled's draw order.

use glam::IVec2;

use crate::collections::clear_with_headroom;
use crate::geometry::GridKind;
use crate::render::view::FrameView;
use crate::scene::{Layer, LayerKind, RenderOrder, Tile};

/// Tiles and object indices of one layer.
#[derive(Default)]
pub(crate) struct Candidates {
    pub tiles: Vec<(IVec2, Tile)>,
    pub objects: Vec<usize>,
    sorted_tiles: Vec<(IVec2, Tile)>,
    row_starts: Vec<usize>,
}

impl Candidates {
    pub fn clear(&mut self) {
        clear_with_headroom(&mut self.tiles);
        clear_with_headroom(&mut self.objects);
    }

    pub(super) fn sort(&mut self, view: &FrameView, layer: &Layer) {
        self.bucket_tiles_by_row(view);
        let get_order = |&(cell, _): &(IVec2, Tile)| get_tile_order(view, cell);
        if !self.tiles.is_sorted_by_key(get_order) {
            self.tiles.sort_unstable_by_key(get_order);
        }
        self.objects.sort_unstable_by_key(|&index| get_object_order(view, layer, index));
    }

    /// Culling finds cells by rows of the grid, which on a diamond grid cross the rows of the draw
    /// order from right to left. A counting sort that reverses each row then sorts them in O(n).
    fn bucket_tiles_by_row(&mut self, view: &FrameView) {
        let get_row = |&(cell, _): &(IVec2, Tile)| i64::from(cell.x) + i64::from(cell.y);
        let rows = self.tiles.iter().map(get_row);
        let (first, last) =
            rows.clone().fold((i64::MAX, i64::MIN), |(min, max), row| (min.min(row), max.max(row)));
        if view.grid().kind() != GridKind::Diamond
            || last.abs_diff(first) >= self.tiles.len() as u64
        {
            return;
        }
        clear_with_headroom(&mut self.row_starts);
        self.row_starts.resize((last - first) as usize + 1, 0);
        rows.for_each(|row| self.row_starts[(row - first) as usize] += 1);
        self.row_starts.iter_mut().fold(0, |total, count| {
            *count += total;
            *count
        });
        clear_with_headroom(&mut self.sorted_tiles);
        self.sorted_tiles.extend_from_slice(&self.tiles);
        for tile in &self.sorted_tiles {
            let start = &mut self.row_starts[(get_row(tile) - first) as usize];
            *start -= 1;
            self.tiles[*start] = *tile;
        }
    }
}

/// The sort key of a cell within its layer.
#[inline(always)]
pub(crate) fn get_tile_order(view: &FrameView, cell: IVec2) -> (i64, i64) {
    let [row, column] = view.grid().draw_order_key(cell);
    match view.scene.map.render_order {
        _ if view.grid().kind() != GridKind::Square => (row, column),
        RenderOrder::RightDown => (row, column),
        RenderOrder::RightUp => (-row, column),
        RenderOrder::LeftDown => (row, -column),
        RenderOrder::LeftUp => (-row, -column),
    }
}

/// The sort key of an object within its layer. Tiled sorts by the y in its file, which on a diamond
/// grid is not the screen's.
pub(super) fn get_object_order(view: &FrameView, layer: &Layer, index: usize) -> (i64, usize) {
    let object = layer.object(index).filter(|_| layer.kind != LayerKind::OrderedObjects);
    let y = object.map_or(0.0, |object| match view.grid().kind() {
        GridKind::Diamond => object.position.y * view.grid().cell_size().y,
        _ => view.project(object.position).y,
    });
    ((y * 4096.0).round() as i64, index)
}
