//! Line of sight by grid traversal, and the field of view that drives the fog of war.

use std::ops::Range;

use glam::IVec2;

use super::collision_map::CollisionMap;
use super::horizon::HorizonBuffer;
use super::line::traverse_cells;
use super::place::{Height, NavNode, Place, to_height, to_pixels};
use super::walk_map::WalkMap;
use crate::geometry::{GridKind, Rect};
use crate::scene::{Fog, SparseGrid};

/// The maximum range of [`Sight`], in cells.
const MAX_RANGE: f64 = 128.0;
/// The outer fraction of the range, over which visibility fades.
const FADE_FRACTION: f64 = 0.3;

impl WalkMap {
    /// Whether walkers at two places see each other. Their eyes are at two thirds of their
    /// headroom, so they see over low obstacles. In their own cells, only thin walls occlude.
    pub fn sees(&self, a: Place, b: Place) -> bool {
        // A canonical direction makes the result symmetric despite rounding.
        let (a, b) = if a.position.to_array() < b.position.to_array() { (a, b) } else { (b, a) };
        let map = &self.collision;
        let (mut previous, end) = (map.grid.cell_at(a.position), map.grid.cell_at(b.position));
        traverse_cells(map.grid, a.position, b.position).all(|(cell, t)| {
            let eye = get_eye_height(map, a.z + (b.z - a.z) * t);
            let from = std::mem::replace(&mut previous, cell);
            !is_border_closed(map, from, cell, eye)
                && (cell == end || !map.get_column(cell).is_opaque_at(eye))
        })
    }

    /// Whether a place's cell is opaque at the height of a walker's eyes.
    pub fn blocks_sight(&self, place: Place) -> bool {
        let map = &self.collision;
        map.get_column(map.grid.cell_at(place.position)).is_opaque_at(get_eye_height(map, place.z))
    }
}

fn get_eye_height(map: &CollisionMap, floor: f64) -> Height {
    to_height(floor) + map.columns.headroom / 3 * 2
}

/// Whether sight cannot pass from the cell `from` into the adjacent cell `to`: across an opaque
/// edge, or through a corner that is closed on both sides.
fn is_border_closed(map: &CollisionMap, from: IVec2, to: IVec2, eye: Height) -> bool {
    let (start, end) = (map.grid.to_lattice(from), map.grid.to_lattice(to));
    let get_column = |point| map.get_column(map.grid.from_lattice(point));
    let has_edge = |a: IVec2, b: IVec2| {
        let mut edges = get_column(a).opaque_edges.iter();
        edges.any(|(normal, heights)| *normal == b.wrapping_sub(a) && heights.contains(&eye))
    };
    let is_edge_opaque = |a, b| map.columns.has_opaque_edges && (has_edge(a, b) || has_edge(b, a));
    if start.x == end.x || start.y == end.y || map.grid.is_hexagonal() {
        return is_edge_opaque(start, end);
    }
    [start.with_x(end.x), start.with_y(end.y)].into_iter().all(|flank| {
        get_column(flank).is_opaque_at(eye)
            || is_edge_opaque(start, flank)
            || is_edge_opaque(flank, end)
    })
}

/// Clears the fog where a walker sees, and leaves [`Fog::EXPLORED`] where it saw before.
///
/// ```
/// use isoframe::{Fog, Scene, Sight, WalkMap, dvec2, ivec2};
///
/// let mut scene = Scene::default();
/// scene.fog.fill(Fog::HIDDEN);
/// let (ground, mut sight) = (WalkMap::new(&scene), Sight::new(8.0));
/// sight.look(&ground, dvec2(0.5, 0.5).into(), &mut scene.fog);
/// sight.look(&ground, dvec2(30.5, 0.5).into(), &mut scene.fog);
/// assert_eq!(scene.fog.get(ivec2(2, 0)), Fog::EXPLORED);
/// ```
#[derive(Clone, Debug)]
pub struct Sight {
    /// Its range in cells: 128 at most.
    pub range: f64,
    visible_cells: SparseGrid<Visibility>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Visibility {
    #[default]
    Hidden,
    Floor,
    /// A visible cell with no floor.
    Other,
}

impl Sight {
    /// Sight with no visible cell yet.
    pub fn new(range: f64) -> Self {
        Self { range, visible_cells: SparseGrid::default() }
    }

    /// Updates `fog` from the centre of a place's cell, so once per cell is enough.
    pub fn look(&mut self, ground: &WalkMap, from: Place, fog: &mut Fog) {
        let (grid, range) = (&ground.collision.grid, self.range.min(MAX_RANGE));
        let from = NavNode::from_place(grid, from).to_place(grid);
        let previous =
            std::mem::replace(&mut self.visible_cells, compute_field_of_view(ground, from, range));
        let hidden =
            previous.iter().filter(|(cell, _)| self.visible_cells.get(*cell) == Visibility::Hidden);
        hidden.for_each(|(cell, _)| fog.set(cell, Fog::EXPLORED));
        for (cell, _) in self.visible_cells.iter() {
            let remaining = 1.0 - grid.centre(cell).distance(from.position) / range;
            let increase =
                f64::from(Fog::CLEAR - Fog::EXPLORED) * (remaining / FADE_FRACTION).min(1.0);
            fog.set(cell, Fog::EXPLORED + increase as u8);
        }
    }
}

/// The cells within `range` whose centres [`WalkMap::sees`] from `from`, and the walls beside them.
fn compute_field_of_view(ground: &WalkMap, from: Place, range: f64) -> SparseGrid<Visibility> {
    let (map, grid) = (&ground.collision, &ground.collision.grid);
    let (origin, eye) = (NavNode::from_place(grid, from), get_eye_height(map, from.z));
    let mut horizon = HorizonBuffer::new(grid, range);
    // A wall may be two cells beyond the range, and be adjacent to a cell within it.
    let cells = sort_cells_by_distance(map, origin.cell, range + 2.0);
    let floors = cells.iter().filter_map(|&cell| map.find_floor(cell, origin.floor));
    let lowest_eye =
        eye - origin.floor + floors.map(|node| node.floor).fold(origin.floor, Height::min);
    let (mut visible, mut hidden_walls) = (SparseGrid::default(), Vec::new());
    visible.set(origin.cell, Visibility::Other);
    for cell in cells {
        let (column, position) = (map.get_column(cell), grid.centre(cell));
        let (floor, offset) = (column.find_floor(origin.floor), position - from.position);
        let place = Place { position, z: floor.map_or(from.z, |floor| to_pixels(floor.height)) };
        let to_relative = |span: &Range<Height>| {
            to_pixels(span.start) - to_pixels(eye)..to_pixels(span.end) - to_pixels(eye)
        };
        let add_edges = |horizon: &mut HorizonBuffer, is_facing_eye: bool| {
            for (normal, span) in &column.opaque_edges {
                if (normal.as_dvec2().dot(offset) < -0.5) == is_facing_eye {
                    horizon.add_edge(offset, normal.as_dvec2(), to_relative(span));
                }
            }
        };
        add_edges(&mut horizon, true);
        let is_visible = offset.length() <= range
            && (cell == origin.cell
                || horizon
                    .test_visibility(offset, place.z - from.z)
                    .unwrap_or_else(|| ground.sees(from, place)));
        if is_visible {
            *visible.get_mut(cell) =
                if floor.is_some() { Visibility::Floor } else { Visibility::Other };
        } else if column.is_opaque_at(eye) || !column.opaque_edges.is_empty() {
            hidden_walls.push(cell);
        }
        add_edges(&mut horizon, false);
        let spans =
            column.opaque_spans.iter().filter(|span| span.end >= lowest_eye && cell != origin.cell);
        spans.for_each(|span| horizon.add_cell(offset, to_relative(span)));
    }
    // A wall that is seen at a grazing angle occludes its own centre, so an adjacent floor decides.
    for cell in hidden_walls {
        let mut neighbours = grid.neighbours(cell).chain(grid.corner_neighbours(cell));
        if neighbours.any(|neighbour| visible.get(neighbour) == Visibility::Floor) {
            visible.set(cell, Visibility::Other);
        }
    }
    visible
}

fn sort_cells_by_distance(map: &CollisionMap, origin: IVec2, range: f64) -> Vec<IVec2> {
    // The rows of other grids may be only half a cell apart.
    let is_regular = matches!(map.grid.kind(), GridKind::Diamond | GridKind::Square);
    let radius = (range * if is_regular { 1.0 } else { 1.5 }) as i32 + 1;
    let (window, centre) =
        (Rect::at(origin, IVec2::ONE).grown(radius.max(0)), map.grid.centre(origin));
    let keys =
        window.points().map(|cell| (map.grid.centre(cell).distance_squared(centre) as f32, cell));
    let mut keys: Vec<_> =
        keys.filter(|(distance, _)| f64::from(*distance) <= range * range).collect();
    keys.sort_unstable_by_key(|(distance, _)| distance.to_bits());
    keys.into_iter().map(|(_, cell)| cell).collect()
}
