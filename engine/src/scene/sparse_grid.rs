//! An unbounded two-dimensional array, stored as a hash map of chunks.

use std::ops::Range;

use glam::{IVec2, ivec2};
use rustc_hash::FxHashMap;

use crate::geometry::Rect;

const CHUNK_SHIFT: i32 = 4;
const CHUNK_SIZE: usize = 1 << CHUNK_SHIFT;

pub(crate) const CHUNK_AREA: usize = CHUNK_SIZE * CHUNK_SIZE;

type Chunk<T> = [[T; CHUNK_SIZE]; CHUNK_SIZE];

/// A value for every cell. Only chunks that have had a non-default value are allocated.
#[derive(Clone, Debug, Default)]
pub(crate) struct SparseGrid<T> {
    chunks: FxHashMap<IVec2, Box<Chunk<T>>>,
    extent: Rect,
}

impl<T: Copy + Default + PartialEq> SparseGrid<T> {
    #[inline]
    pub fn get(&self, cell: IVec2) -> T {
        let chunk = self.chunks.get(&(cell >> CHUNK_SHIFT));
        chunk.map_or_else(T::default, |chunk| chunk[to_chunk_index(cell.y)][to_chunk_index(cell.x)])
    }

    /// The 2x2 cells from `first`, in row-major order.
    #[inline]
    pub fn get_quad(&self, first: IVec2) -> [T; 4] {
        let (x, y) = (to_chunk_index(first.x), to_chunk_index(first.y));
        if x == CHUNK_SIZE - 1 || y == CHUNK_SIZE - 1 {
            return [(0, 0), (1, 0), (0, 1), (1, 1)]
                .map(|step| self.get(first.wrapping_add(step.into())));
        }
        let read_quad =
            |chunk: &Chunk<T>| [chunk[y][x], chunk[y][x + 1], chunk[y + 1][x], chunk[y + 1][x + 1]];
        self.chunks.get(&(first >> CHUNK_SHIFT)).map_or([T::default(); 4], |chunk| read_quad(chunk))
    }

    /// Sets one cell, and returns its previous value.
    pub fn set(&mut self, cell: IVec2, value: T) -> T {
        match self.chunk_mut(cell, value != T::default()) {
            Some(chunk) => {
                std::mem::replace(&mut chunk[to_chunk_index(cell.y)][to_chunk_index(cell.x)], value)
            }
            None => value,
        }
    }

    /// Sets cells from `start` to the right, a chunk at a time.
    pub fn set_row<S>(&mut self, mut start: IVec2, mut values: &[S], convert: impl Fn(&S) -> T) {
        while !values.is_empty() {
            let (run, rest) =
                values.split_at(values.len().min(CHUNK_SIZE - to_chunk_index(start.x)));
            let has_values = run.iter().any(|value| convert(value) != T::default());
            if let Some(chunk) = self.chunk_mut(start, has_values) {
                let row = &mut chunk[to_chunk_index(start.y)][to_chunk_index(start.x)..];
                row.iter_mut().zip(run).for_each(|(cell, value)| *cell = convert(value));
            }
            start.x = start.x.wrapping_add(run.len() as i32);
            values = rest;
        }
    }

    /// Sets rows of `width` cells with the first at `corner`, looking each chunk up once.
    #[cfg(feature = "formats")]
    pub fn set_block(&mut self, corner: IVec2, width: usize, values: &[T]) {
        let side = IVec2::splat(CHUNK_SIZE as i32);
        let block = Rect::at(corner, ivec2(width as i32, (values.len() / width) as i32));
        for key in block.to_block_coords(side).points() {
            let part = block.intersection(Rect::at(key << CHUNK_SHIFT, side));
            let (from, size) = ((part.min - corner).as_uvec2(), part.size().as_uvec2());
            let rows = values[from.y as usize * width..].chunks(width).take(size.y as usize);
            let runs = rows.map(|row| &row[from.x as usize..][..size.x as usize]);
            let has_values = runs.clone().any(|run| run.iter().any(|&value| value != T::default()));
            let Some(chunk) = self.chunk_mut(part.min, has_values) else { continue };
            for (row, run) in chunk[to_chunk_index(part.min.y)..].iter_mut().zip(runs) {
                match run.try_into() {
                    Ok(full_row) => *row = full_row,
                    Err(_) => row[to_chunk_index(part.min.x)..][..run.len()].copy_from_slice(run),
                }
            }
        }
    }

    /// Visits the cells of part of a row that have a non-default value.
    #[inline]
    pub fn visit_row(&self, y: i32, columns: Range<i32>, mut visit: impl FnMut(IVec2, T)) {
        let mut x = columns.start;
        while x < columns.end {
            let end = columns.end.min((x | (CHUNK_SIZE as i32 - 1)).saturating_add(1));
            if let Some(chunk) = self.chunks.get(&(ivec2(x, y) >> CHUNK_SHIFT)) {
                let run = (x..end).zip(&chunk[to_chunk_index(y)][to_chunk_index(x)..]);
                run.filter(|(_, v)| **v != T::default()).for_each(|(x, v)| visit(ivec2(x, y), *v));
            }
            x = end;
        }
    }

    /// Every cell that has a non-default value, in arbitrary order.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, T)> {
        self.chunk_keys().flat_map(|key| self.iter_chunk(key))
    }

    /// The cells of one chunk that have a non-default value, in row-major order.
    pub fn iter_chunk(&self, key: IVec2) -> impl Iterator<Item = (IVec2, T)> {
        let values = self.get_chunk(key).map_or(&[][..], |chunk| chunk.as_flattened());
        let values = values.iter().zip(0..).filter(|(value, _)| **value != T::default());
        values.map(move |(&value, index)| (get_chunk_cell(key, index), value))
    }

    /// A reference to one cell, whose chunk is allocated if necessary.
    #[inline]
    pub fn get_mut(&mut self, cell: IVec2) -> &mut T {
        &mut self.allocate_chunk(to_chunk_key(cell))[to_chunk_index(cell.y)][to_chunk_index(cell.x)]
    }

    pub fn get_chunk(&self, key: IVec2) -> Option<&Chunk<T>> {
        self.chunks.get(&key).map(Box::as_ref)
    }

    pub fn set_chunk(&mut self, key: IVec2, values: &Chunk<T>) {
        *self.allocate_chunk(key) = *values;
    }

    pub fn remove_chunk(&mut self, key: IVec2) {
        self.chunks.remove(&key);
    }

    pub fn chunk_keys(&self) -> impl Iterator<Item = IVec2> {
        self.chunks.keys().copied()
    }

    pub fn chunk_count(&self) -> usize {
        self.chunks.len()
    }

    /// Searches for an allocated chunk that overlaps `cells`, and yields the result of each probe.
    pub fn probe_chunks(&self, cells: Rect) -> impl Iterator<Item = bool> {
        let keys = to_chunk_keys(cells);
        let is_small = keys.point_count() < self.chunks.len();
        let by_key =
            keys.points().take_while(move |_| is_small).map(|key| self.chunks.contains_key(&key));
        by_key.chain(
            self.chunk_keys().take_while(move |_| !is_small).map(move |key| keys.contains(key)),
        )
    }

    /// A rectangle that contains every cell that ever had a non-default value.
    pub fn extent(&self) -> Rect {
        self.extent
    }

    pub fn allocated_cell_count(&self) -> usize {
        self.chunks.len() * CHUNK_AREA
    }

    fn chunk_mut(&mut self, cell: IVec2, create: bool) -> Option<&mut Chunk<T>> {
        let key = to_chunk_key(cell);
        if create {
            Some(self.allocate_chunk(key))
        } else {
            self.chunks.get_mut(&key).map(Box::as_mut)
        }
    }

    #[inline]
    fn allocate_chunk(&mut self, key: IVec2) -> &mut Chunk<T> {
        self.chunks.entry(key).or_insert_with(|| {
            self.extent = self.extent.union(get_chunk_cells(key));
            Box::default()
        })
    }
}

/// The key of the chunk that contains `cell`.
#[inline]
pub(crate) fn to_chunk_key(cell: IVec2) -> IVec2 {
    cell >> CHUNK_SHIFT
}

/// The row-major index of `cell` within its chunk.
#[inline]
pub(crate) fn to_chunk_offset(cell: IVec2) -> usize {
    to_chunk_index(cell.y) * CHUNK_SIZE + to_chunk_index(cell.x)
}

/// The keys of the chunks that overlap `cells`.
pub(crate) fn to_chunk_keys(cells: Rect) -> Rect {
    cells.to_block_coords(IVec2::splat(CHUNK_SIZE as i32))
}

pub(crate) fn get_chunk_cells(key: IVec2) -> Rect {
    Rect::at(key << CHUNK_SHIFT, IVec2::splat(CHUNK_SIZE as i32))
}

/// The cell at row-major `index` in the chunk with `key`.
#[inline]
pub(crate) fn get_chunk_cell(key: IVec2, index: usize) -> IVec2 {
    (key << CHUNK_SHIFT) + ivec2((index % CHUNK_SIZE) as i32, (index / CHUNK_SIZE) as i32)
}

#[inline]
fn to_chunk_index(coordinate: i32) -> usize {
    coordinate as usize % CHUNK_SIZE
}
