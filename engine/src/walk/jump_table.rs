//! Jump point search (JPS) on cached bitboards, with no corner cutting.
//!
//! JPS needs a uniform grid, so each combination of floor height and cost is a separate *plane*.
//! In a plane a cell is open, closed, or *irregular*: a step, another cost, or touched by a shape.
//! Pruning treats irregular cells as closed, and jumps stop beside them, where A* takes the
//! graph's ordinary edges too. Paths therefore stay optimal.
//!
//! Bitboards are built on demand for pages of 64x64 lattice points.

use std::sync::Arc;

use glam::{IVec2, ivec2};
use rustc_hash::FxHashMap;

use super::collider::Cost;
use super::collision_map::{CollisionMap, WorkCounter};
use super::place::{Height, NavNode};
use super::shape::{SHAPE_CLEARANCE, ShapeInstance};
use crate::geometry::{Bounds, Rect};

const PAGE_SHIFT: i32 = 6;
const PAGE_SIZE: i32 = 1 << PAGE_SHIFT;
/// A page with a border of one cell.
const PADDED_SIZE: usize = PAGE_SIZE as usize + 2;
/// About 30 MiB.
const MAX_PAGE_COUNT: usize = 8192;
/// The credit that building a page uses, where scanning one word uses 1.
const PAGE_CREDIT: isize = 512;
/// The side of the blocks of cells that share one query of the shape index.
const SHAPE_BLOCK_SIZE: i32 = 8;

/// The four sides and then the four corners, in the order of the grid's neighbours. Corner `4 + i`
/// lies between sides `i` and `i + 1`.
pub(super) const DIRECTIONS: [IVec2; 8] = [
    ivec2(0, -1),
    ivec2(1, 0),
    ivec2(0, 1),
    ivec2(-1, 0),
    ivec2(1, -1),
    ivec2(1, 1),
    ivec2(-1, 1),
    ivec2(-1, -1),
];

/// One bit for each of [`DIRECTIONS`].
pub(super) type DirectionMask = u8;

/// The open directions for each 3x3 block of open bits, in row-major order.
const EXIT_MASKS: [DirectionMask; 512] = {
    let (mut masks, mut bits) = ([0; 512], 0);
    while bits < 512 {
        let sides =
            (bits >> 1 & 1) | (bits >> 5 & 1) << 1 | (bits >> 7 & 1) << 2 | (bits >> 3 & 1) << 3;
        let corners =
            (bits >> 2 & 1) | (bits >> 8 & 1) << 1 | (bits >> 6 & 1) << 2 | (bits & 1) << 3;
        masks[bits] = (sides | (corners & sides & (sides >> 1 | sides << 3)) << 4) as u8;
        bits += 1;
    }
    masks
};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Plane {
    pub floor: Height,
    pub cost: Cost,
}

#[derive(Clone, Copy, PartialEq)]
enum CellClass {
    Open,
    Closed,
    Irregular,
}

struct Page {
    key: IVec2,
    plane: Plane,
    /// Padded rows of open bits.
    open: [u128; PADDED_SIZE],
    /// Rows of the cells that are irregular or adjacent to an irregular cell.
    near_irregular: [u64; 64],
    /// For each side and each line along it, the cells at which a straight jump stops. Bits count
    /// in the direction of travel.
    stops: [[u64; 64]; 4],
}

/// The surroundings of an open cell.
#[derive(Clone, Copy)]
pub(super) struct Neighbourhood {
    /// The moves that involve only open cells.
    pub exits: DirectionMask,
    pub is_near_irregular: bool,
}

#[derive(Default)]
pub(super) struct JumpTable {
    pages: FxHashMap<IVec2, Vec<Arc<Page>>>,
    page_count: usize,
}

impl JumpTable {
    /// Drops the pages that depend on positions within `bounds`.
    pub fn invalidate(&mut self, bounds: Bounds) {
        let points = Rect::from_points([bounds.min, bounds.max]).grown(3);
        let keys = points.to_block_coords(IVec2::splat(PAGE_SIZE));
        if keys.point_count() > self.pages.len() {
            self.pages.retain(|&key, _| !keys.contains(key));
            self.page_count = self.pages.values().map(Vec::len).sum();
        } else {
            let removed = keys.points().filter_map(|key| self.pages.remove(&key));
            self.page_count -= removed.map(|pages| pages.len()).sum::<usize>();
        }
    }
}

/// Generates the jump points of one search, in lattice coordinates.
pub(super) struct JumpScanner<'a> {
    map: &'a CollisionMap,
    table: &'a mut JumpTable,
    goal: (IVec2, Height),
    /// Consecutive scans are mostly in one page, and skip the hash lookup.
    last_page: Option<Arc<Page>>,
    /// The work that may still be done. While it is negative the search takes single steps, which
    /// bounds the overhead on maps where jumps overlap.
    pub credit: isize,
    /// The length at which a jump ends, so that short paths do not scan the whole map.
    pub max_length: i32,
}

impl<'a> JumpScanner<'a> {
    pub fn new(
        map: &'a CollisionMap,
        table: &'a mut JumpTable,
        goal: NavNode,
        credit: isize,
    ) -> Self {
        if table.page_count >= MAX_PAGE_COUNT {
            *table = JumpTable::default();
        }
        Self {
            map,
            table,
            goal: (map.grid.to_lattice(goal.cell), goal.floor),
            last_page: None,
            credit,
            max_length: 0,
        }
    }

    /// `None` if `point` is not open in `plane`, or if its page cannot be built.
    #[inline]
    pub fn get_neighbourhood(&mut self, point: IVec2, plane: Plane) -> Option<Neighbourhood> {
        self.get_page(point, plane)?.get_neighbourhood(point)
    }

    /// Jumps from `start` in `direction`, which must be among its exits. Calls `emit` with each
    /// jump point and the directions in which the search must continue from it.
    #[inline]
    pub fn find_jump_points(
        &mut self,
        start: IVec2,
        direction: usize,
        plane: Plane,
        emit: &mut impl FnMut(IVec2, DirectionMask),
    ) {
        if direction < 4 {
            return self.jump_straight(start, direction, plane, emit);
        }
        let sides = [direction - 4, (direction + 1) % 4];
        for length in 1.. {
            let point = start + DIRECTIONS[direction] * length;
            let is_end =
                length >= self.max_length || self.credit < 0 || (point, plane.floor) == self.goal;
            let neighbourhood = self.get_neighbourhood(point, plane);
            let Some(Neighbourhood { exits, .. }) =
                neighbourhood.filter(|n| !n.is_near_irregular && !is_end)
            else {
                return emit(point, 1 << direction | 1 << sides[0] | 1 << sides[1]);
            };
            let mut has_emitted = false;
            for side in sides.into_iter().filter(|side| exits >> side & 1 == 1) {
                self.jump_straight(point, side, plane, &mut |point, directions| {
                    has_emitted = true;
                    emit(point, directions);
                });
            }
            if exits >> direction & 1 == 0 {
                return;
            }
            // Away from the goal the estimate grows, so the remainder may never be needed.
            if has_emitted && self.goal.0.saturating_sub(point).signum() != DIRECTIONS[direction] {
                return emit(point, 1 << direction);
            }
        }
    }

    #[inline]
    fn jump_straight(
        &mut self,
        start: IVec2,
        side: usize,
        plane: Plane,
        emit: &mut impl FnMut(IVec2, DirectionMask),
    ) {
        let (step, max_length) = (DIRECTIONS[side], self.max_length);
        let to_goal = self.goal.0.saturating_sub(start).max(-IVec2::MAX);
        let is_goal_ahead = self.goal.1 == plane.floor && to_goal.signum() == step;
        let goal_length = if is_goal_ahead { to_goal.abs().max_element() } else { i32::MAX };
        let mut length = 1;
        loop {
            let point = start + step * length;
            let Some(page) = self.get_page(point, plane) else {
                return emit(point, DirectionMask::MAX);
            };
            let (line, offset) = to_line_coords(point, side);
            let stops = page.stops[side][line] >> offset;
            let is_last = stops != 0 || length >= max_length;
            length += (stops.trailing_zeros() as i32).min(PAGE_SIZE - 1 - offset);
            if goal_length <= length {
                return emit(start + step * goal_length, DirectionMask::MAX);
            }
            if is_last {
                let point = start + step * length;
                let Some(neighbourhood) = page.get_neighbourhood(point) else { return };
                let directions = (1 << side | get_forced_directions(neighbourhood.exits, side))
                    & neighbourhood.exits;
                if directions != 0 || neighbourhood.is_near_irregular {
                    emit(point, directions | 1 << side);
                }
                return;
            }
            length += 1;
        }
    }

    #[inline(always)]
    fn get_page(&mut self, point: IVec2, plane: Plane) -> Option<&Page> {
        self.credit -= 1;
        let key = point >> PAGE_SHIFT;
        if self.last_page.as_ref().is_none_or(|page| page.key != key || page.plane != plane) {
            self.last_page = self.find_or_build_page(key, plane);
        }
        self.last_page.as_deref()
    }

    fn find_or_build_page(&mut self, key: IVec2, plane: Plane) -> Option<Arc<Page>> {
        let mut pages = self.table.pages.get(&key).into_iter().flatten();
        if let Some(page) = pages.find(|page| page.plane == plane) {
            return Some(Arc::clone(page));
        }
        if self.credit < 0 || self.table.page_count >= MAX_PAGE_COUNT {
            return None;
        }
        self.credit -= PAGE_CREDIT;
        self.table.page_count += 1;
        let page = Arc::new(Page::new(self.map, key, plane));
        Some(Arc::clone(self.table.pages.entry(key).or_default().push_mut(page)))
    }
}

impl Page {
    #[cold]
    fn new(map: &CollisionMap, key: IVec2, plane: Plane) -> Self {
        let points = Rect::at(key << PAGE_SHIFT, IVec2::splat(PAGE_SIZE)).grown(1);
        // For open and for irregular cells, the padded rows and the padded columns.
        let mut lines = [[[0_u128; PADDED_SIZE]; 2]; 2];
        let work = WorkCounter::default();
        for block in points.to_block_coords(IVec2::splat(SHAPE_BLOCK_SIZE)).points() {
            let block = Rect::at(block * SHAPE_BLOCK_SIZE, IVec2::splat(SHAPE_BLOCK_SIZE))
                .intersection(points);
            let bounds = Bounds { min: block.min.as_dvec2(), max: block.max.as_dvec2() }
                .grown(SHAPE_CLEARANCE);
            let mut shapes: Vec<ShapeInstance> = map.find_object_shapes(bounds, &work).collect();
            shapes.retain(|shape| {
                shape.find_edges(bounds).next().is_some() || shape.contains(bounds.centre())
            });
            for point in block.points() {
                let class = classify_cell(map, point, plane, &shapes);
                if class != CellClass::Closed {
                    let [x, y] = (point - points.min).to_array().map(|offset| offset as usize);
                    let [rows, columns] = &mut lines[usize::from(class == CellClass::Irregular)];
                    rows[y] |= 1 << x;
                    columns[x] |= 1 << y;
                }
            }
        }
        let [open, irregular] = lines;
        let near_irregular = irregular.map(|lines| dilate_lines(&lines));
        let stops = std::array::from_fn(|side| {
            let axis = 1 - side % 2;
            compute_stops(&open[axis], &near_irregular[axis], DIRECTIONS[side].element_sum() > 0)
        });
        Self { key, plane, open: open[0], near_irregular: near_irregular[0], stops }
    }

    #[inline]
    fn get_neighbourhood(&self, point: IVec2) -> Option<Neighbourhood> {
        let [x, y] = (point & (PAGE_SIZE - 1)).to_array().map(|offset| offset as usize);
        let get_row = |row: usize| (self.open[y + row] >> x) as usize & 7;
        let bits = get_row(0) | get_row(1) << 3 | get_row(2) << 6;
        let is_near_irregular = self.near_irregular[y] >> x & 1 == 1;
        (bits >> 4 & 1 == 1).then(|| Neighbourhood { exits: EXIT_MASKS[bits], is_near_irregular })
    }
}

/// `shapes` must include every object shape that touches the cell at lattice `point`.
#[inline]
fn classify_cell(
    map: &CollisionMap,
    point: IVec2,
    plane: Plane,
    shapes: &[ShapeInstance],
) -> CellClass {
    let cell = map.grid.from_lattice(point);
    let column = map.get_column(cell);
    let floor = column.find_floor(plane.floor);
    let Some(floor) = floor.filter(|floor| (floor.height - plane.floor).abs() <= map.max_step)
    else {
        return CellClass::Closed;
    };
    if (Plane { floor: floor.height, cost: floor.cost }) != plane || !column.shapes.is_empty() {
        return CellClass::Irregular;
    }
    if !map.occupied.is_empty() && map.occupied.contains(&NavNode { cell, floor: plane.floor }) {
        return CellClass::Closed;
    }
    let bounds = Bounds::from_centre(point.as_dvec2() + 0.5, 0.5 + SHAPE_CLEARANCE);
    let mut class = CellClass::Open;
    for shape in shapes.iter().filter(|instance| map.blocks_floor(instance.shape, plane.floor)) {
        if column.is_forced_open || shape.find_edges(bounds).next().is_some() {
            class = CellClass::Irregular;
        } else if shape.contains(bounds.centre()) {
            return CellClass::Closed;
        }
    }
    class
}

/// Dilates padded `lines` by one cell in all eight directions, and removes the padding.
fn dilate_lines(lines: &[u128; PADDED_SIZE]) -> [u64; 64] {
    std::array::from_fn(|index| {
        let union = lines[index] | lines[index + 1] | lines[index + 2];
        (union | union >> 1 | union >> 2) as u64
    })
}

/// A jump along a line stops before a cell that is not open, beside an irregular cell, and where
/// an adjacent line changes from not open to open, which forces a neighbour.
fn compute_stops(
    open: &[u128; PADDED_SIZE],
    near_irregular: &[u64; 64],
    is_forward: bool,
) -> [u64; 64] {
    let (behind, ahead) = if is_forward { (0, 2) } else { (2, 0) };
    std::array::from_fn(|index| {
        let get_forced = |line: u128| line >> 1 & !(line >> behind);
        let stops =
            get_forced(open[index]) | get_forced(open[index + 2]) | !(open[index + 1] >> ahead);
        let stops = stops as u64 | near_irregular[index];
        if is_forward { stops } else { stops.reverse_bits() }
    })
}

/// The line of `point` within its page, and its offset along that line in the direction `side`.
#[inline]
fn to_line_coords(point: IVec2, side: usize) -> (usize, i32) {
    let IVec2 { x, y } = point & (PAGE_SIZE - 1);
    let (line, offset) = [(x, PAGE_SIZE - 1 - y), (y, x), (x, y), (y, PAGE_SIZE - 1 - x)][side];
    (line as usize, offset)
}

/// After a straight move towards `side`, a perpendicular exit is forced if the previous cell could
/// not reach it diagonally. The diagonal between the two is then forced too.
#[inline]
fn get_forced_directions(exits: DirectionMask, side: usize) -> DirectionMask {
    let [right, back, left] = [1, 2, 3].map(|turns| (side + turns) % 4);
    let get_forced = |perpendicular: usize, rear_corner: usize, front_corner: usize| {
        let is_forced = exits >> perpendicular & !(exits >> (4 + rear_corner)) & 1;
        is_forced << perpendicular | is_forced << (4 + front_corner)
    };
    get_forced(right, right, side) | get_forced(left, back, left)
}
