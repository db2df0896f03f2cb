//! The topological sort of [`order`](crate::render::order) for single pixels, over an adjacency
//! matrix of bits. *Members* are the strips of one raster tile, and bit sets are indexed by member,
//! nearest key first.

use std::ops::ControlFlow;

use crate::collections::grow_scratch;
use crate::raster::band::TILE_WIDTH;

/// One thread's memory for sorting the pixels of a row.
#[derive(Default)]
pub(super) struct MemberSorter {
    word_count: usize,
    /// Sets of occluders. Most members are never reached, so each one's is appended on first use.
    adjacency: Vec<u64>,
    /// For each member, the start of its set in `adjacency`.
    set_starts: Vec<Option<usize>>,
    /// For each pixel of the row, the set of its members.
    pixel_sets: Vec<u64>,
    unvisited: Vec<u64>,
    stack: Vec<u32>,
}

impl MemberSorter {
    pub fn begin_tile(&mut self, member_count: usize) {
        self.word_count = member_count.div_ceil(64);
        self.adjacency.clear();
        grow_scratch(&mut self.stack, member_count);
        self.pixel_sets.resize(TILE_WIDTH * self.word_count, 0);
        self.set_starts.clear();
        self.set_starts.resize(member_count, None);
    }

    /// `masks` has each member's pixels in the row.
    #[inline(always)]
    pub fn begin_row(&mut self, mut masks: impl Iterator<Item = u64>) {
        for word in 0..self.word_count {
            let mut bits = [0; 64];
            bits.iter_mut().zip(&mut masks).for_each(|(bits, mask)| *bits = mask);
            transpose_bits(&mut bits);
            self.pixel_sets
                .chunks_mut(self.word_count)
                .zip(bits)
                .for_each(|(set, bits)| set[word] = bits);
        }
    }

    /// Calls `emit` with each member at pixel `x`, nearest first, until it breaks. `find_occluders`
    /// adds those of a member to a set.
    #[inline(always)]
    pub fn sort_pixel(
        &mut self,
        x: usize,
        find_occluders: &dyn Fn(usize, &mut [u64]),
        mut emit: impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let word_count = self.word_count;
        self.pixel_sets[x * word_count..][..word_count].clone_into(&mut self.unvisited);
        let unvisited = &mut self.unvisited[..word_count];
        for first_word in 0..word_count {
            while unvisited[first_word] != 0 {
                let mut top = 64 * first_word + unvisited[first_word].trailing_zeros() as usize;
                unvisited[first_word] &= unvisited[first_word] - 1;
                let mut depth = 0;
                loop {
                    let start = *self.set_starts[top].get_or_insert_with(|| {
                        let start = self.adjacency.len();
                        self.adjacency.resize(start + word_count, 0);
                        find_occluders(top, &mut self.adjacency[start..]);
                        start
                    });
                    let occluders = &self.adjacency[start..][..word_count];
                    if let Some(word) = (first_word..word_count)
                        .find(|&word| occluders[word] & unvisited[word] != 0)
                    {
                        let bit = (occluders[word] & unvisited[word]).trailing_zeros();
                        unvisited[word] ^= 1 << bit;
                        self.stack[depth] =
                            std::mem::replace(&mut top, 64 * word + bit as usize) as u32;
                        depth += 1;
                        continue;
                    }
                    emit(top)?;
                    let Some(parent) = depth.checked_sub(1) else { break };
                    (top, depth) = (self.stack[parent] as usize, parent);
                }
            }
        }
        ControlFlow::Continue(())
    }
}

/// Transposes a matrix of 64 by 64 bits, by swapping ever smaller blocks.
#[inline(always)]
fn transpose_bits(rows: &mut [u64; 64]) {
    let mut mask = u64::from(u32::MAX);
    for size in [32, 16, 8, 4, 2, 1] {
        for block in rows.chunks_exact_mut(2 * size) {
            let (upper, lower) = block.split_at_mut(size);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> size ^ *lower) & mask;
                (*upper, *lower) = (*upper ^ difference << size, *lower ^ difference);
            }
        }
        mask ^= mask << (size / 2);
    }
}
