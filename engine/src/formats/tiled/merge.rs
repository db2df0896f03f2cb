//! Merges the maps of a world into one map.
//!
//! Tiled draws each map whole, so one map's ground clips its neighbour's trees. Here corresponding
//! layers are merged, so the border between two maps is like any other border between cells.
//!
//! The merged layers form an ordered list of *groups*. A group holds the layers that correspond:
//! one, or more where maps overlap or differ in style. Both the search for a group and the search
//! within it are bounded, which keeps the time linear in the number of layers.

use std::path::Path;

use glam::{DVec2, IVec2};

use crate::formats::error::Cause;
use crate::formats::limits::check_pixel_bounds;
use crate::geometry::{Grid, GridKind, Rect};
use crate::scene::{Layer, Map, Object};

/// The number of groups or layers that are searched ahead for a name.
const MAX_NAME_LOOKAHEAD: usize = 256;
/// The number of layers at the end of a group that are tried as the target of a merge.
const MAX_MERGE_CANDIDATES: usize = 16;

/// A map that is to be merged, once or several times.
pub struct SourceMap {
    /// Its layers are empty.
    map: Map,
    /// The tiles and objects of each layer.
    contents: Vec<Layer>,
    /// The world pixel of Tiled's pixel origin.
    origin: DVec2,
}

impl SourceMap {
    pub fn new(mut map: Map, origin: DVec2) -> Self {
        let contents = map.layers_mut().iter_mut().map(Layer::take_content).collect();
        Self { map, contents, origin }
    }
}

pub struct MapMerger {
    map: Map,
    groups: Vec<Vec<Layer>>,
    /// Subtracted from every position, so that the first map's cells align with the world's.
    alignment: DVec2,
}

impl MapMerger {
    /// Starts an empty world with the settings of `first`, which is at the pixel `position`.
    pub fn new(first: &SourceMap, position: DVec2) -> Self {
        let grid = *first.map.grid();
        let mut map = Map::new(grid);
        map.background = first.map.background;
        map.render_order = first.map.render_order;
        map.parallax_origin = first.map.parallax_origin;
        map.properties.clone_from(&first.map.properties);
        let alignment = GridTransform::new(grid, grid, position - first.origin).residual;
        Self { map, groups: Vec::new(), alignment }
    }

    /// Merges `source` at the pixel `position`. `path` names it in errors.
    pub fn add_map(
        &mut self,
        source: &SourceMap,
        position: DVec2,
        path: &Path,
    ) -> Result<(), Cause> {
        let (world, map) = (&mut self.map, &source.map);
        check_grids_match(world.grid(), map.grid(), path)?;
        let shift = position - source.origin - self.alignment;
        let frame = map.grid().pixel_bounds(map.bounds).shifted(shift.round().as_ivec2());
        check_pixel_bounds(frame)?;
        let transform = GridTransform::new(*map.grid(), *world.grid(), shift);
        world.frame = Some(frame.union(world.frame.unwrap_or_default()));
        world.bounds = world.bounds.union(transform.map_bounds(map.bounds));
        world.start = world.start.or(map.start.map(|start| transform.map_position(start)));
        let mut next_group = 0;
        for (index, content) in source.contents.iter().enumerate() {
            let mut layer = map.layers()[index].clone();
            layer.offset += transform.residual;
            layer.image.iter_mut().for_each(|image| image.corner += transform.translation);
            let group_index =
                self.select_group(next_group, &layer.name, &map.layers()[index + 1..]);
            next_group = 1 + self.merge_layer(group_index, layer, content, &transform);
        }
        Ok(())
    }

    pub fn into_map(mut self) -> Map {
        *self.map.layers_mut() = self.groups.into_iter().flatten().collect();
        self.map
    }

    /// Returns the group, from `start` on, that corresponds to the layer `name`: the one with that
    /// name, or else the next one, unless one of `later_layers` has its name, or else a new one.
    fn select_group(&mut self, start: usize, name: &str, later_layers: &[Layer]) -> usize {
        let mut names = self.groups[start..].iter().map(|group| &group[0].name);
        if let Some(offset) = names.clone().take(MAX_NAME_LOOKAHEAD).position(|n| n == name) {
            return start + offset;
        }
        let is_claimed =
            |next: &String| later_layers.iter().take(MAX_NAME_LOOKAHEAD).any(|l| l.name == *next);
        if names.next().is_none_or(is_claimed) {
            self.groups.insert(start, Vec::new());
        }
        start
    }

    /// Copies `content` into a layer of the group that matches the empty `layer` and has those cells
    /// free, or else into `layer` itself. Returns the index of the group that received it.
    fn merge_layer(
        &mut self,
        mut group_index: usize,
        layer: Layer,
        content: &Layer,
        transform: &GridTransform,
    ) -> usize {
        let tiles = || content.tiles().map(|(cell, tile)| (transform.map_cell(cell), tile));
        let group = &self.groups[group_index];
        let target_index =
            (group.len().saturating_sub(MAX_MERGE_CANDIDATES)..group.len()).find(|&i| {
                have_same_style(&group[i], &layer)
                    && tiles().all(|(cell, _)| group[i].tile(cell).is_none())
            });
        if target_index.is_none() && group.first().is_some_and(|first| first.name != layer.name) {
            group_index += 1;
            self.groups.insert(group_index, Vec::new());
        }
        let group = &mut self.groups[group_index];
        let target = match target_index {
            Some(index) => &mut group[index],
            None => {
                // Most groups have one layer, and a vector's first growth would make room for four.
                group.reserve_exact(usize::from(group.is_empty()));
                group.push_mut(layer)
            }
        };
        tiles().for_each(|(cell, tile)| _ = target.set_tile(cell, Some(tile)));
        for (_, object) in content.objects() {
            let position = transform.map_position(object.position);
            target.add_object(Object { position, ..object.clone() });
        }
        group_index
    }
}

/// Whether two layers draw their content in the same way. Each image needs a layer of its own.
fn have_same_style(a: &Layer, b: &Layer) -> bool {
    let get_style =
        |l: &Layer| (l.kind, l.visible, l.offset, l.opacity, l.tint, l.parallax, l.traits);
    get_style(a) == get_style(b)
        && a.is_collision() == b.is_collision()
        && a.properties == b.properties
        && a.image.or(b.image).is_none()
}

/// The cell shapes must match. The stagger index may differ, as it does after an odd row count.
fn check_grids_match(world: &Grid, map: &Grid, path: &Path) -> Result<(), Cause> {
    let get_shape = |grid: &Grid| match grid.kind() {
        GridKind::Staggered(_) => (None, None),
        GridKind::Hexagonal { stagger, side } => (None, Some((stagger.shifts_rows(), side))),
        kind => (Some(kind), None),
    };
    if get_shape(world) == get_shape(map) && world.tile_size() == map.tile_size() {
        return Ok(());
    }
    let path = path.display();
    Err(Cause::Unsupported(format!(
        "{path} has another orientation or tile size than the first map"
    )))
}

/// A pixel translation from a map's grid to the world's, split into whole cells and a residual.
struct GridTransform {
    source: Grid,
    target: Grid,
    /// The part that maps cells to cells, in pixels.
    translation: DVec2,
    /// The remainder, which becomes a layer offset.
    residual: DVec2,
    /// The translation in cells, indexed by the parities of x and y. `None` between grids that are
    /// staggered along different axes, where it is not periodic.
    cell_offsets: Option<[IVec2; 4]>,
}

impl GridTransform {
    fn new(source: Grid, target: Grid, shift: DVec2) -> Self {
        let exact = source.project(source.centre(IVec2::ZERO)) + shift;
        let residual =
            exact - target.project(target.centre(target.cell_at(target.unproject(exact))));
        let translation = shift - residual;
        let transform = Self { source, target, translation, residual, cell_offsets: None };
        let is_periodic = match (source.kind(), target.kind()) {
            (GridKind::Staggered(a), GridKind::Staggered(b)) => a.shifts_rows() == b.shifts_rows(),
            _ => true,
        };
        let cells = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];
        let cell_offsets = cells.map(|cell| transform.map_cell(cell).saturating_sub(cell));
        Self { cell_offsets: is_periodic.then_some(cell_offsets), ..transform }
    }

    fn map_position(&self, position: DVec2) -> DVec2 {
        self.target.unproject(self.source.project(position) + self.translation)
    }

    fn map_cell(&self, cell: IVec2) -> IVec2 {
        match &self.cell_offsets {
            Some(offsets) => {
                cell.saturating_add(offsets[((cell.x & 1) + 2 * (cell.y & 1)) as usize])
            }
            None => self.target.cell_at(self.map_position(self.source.centre(cell))),
        }
    }

    /// Returns the bounds of the mapped `cells`. Two cells inwards from each corner cover both
    /// parities of a staggered grid.
    fn map_bounds(&self, cells: Rect) -> Rect {
        let list_ends =
            |min: i32, max: i32| [min, min + 1, max - 2, max - 1].map(|v| v.clamp(min, max - 1));
        let (columns, rows) =
            (list_ends(cells.min.x, cells.max.x), list_ends(cells.min.y, cells.max.y));
        let corners = columns.into_iter().flat_map(|x| rows.map(|y| IVec2::new(x, y)));
        let mapped = corners.map(|cell| Rect::at(self.map_cell(cell), IVec2::ONE));
        mapped.fold(Rect::default(), Rect::union)
    }
}
