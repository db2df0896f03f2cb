//! A depth-first topological sort of whole strips.
//!
//! A strip that is in front of every pending strip that it overlaps, whether by box or by key,
//! comes first at each of its pixels in the order of [`order`](crate::render::order). So it can be
//! emitted at once.

use std::ops::Range;

use fearless_simd::Simd;

use super::{ResolvePass, Resolver, Status, get_clipped_rows};
use crate::render::occluders::Search;

impl Resolver {
    /// Emits the `occluders` of item `root`, each after what is in front of it. Returns `false` if
    /// a cycle or the budget stops that. The strips that were emitted until then remain emitted.
    #[inline(never)]
    pub(super) fn reorder_occluders<S: Simd>(
        &mut self,
        pass: &mut ResolvePass<S>,
        root: u32,
        occluders: Range<u32>,
    ) -> bool {
        self.states[root as usize].status = Status::Blocked;
        self.reorder_stack.clear();
        let mut top = (root, occluders);
        pass.simd.vectorize(
            #[inline(always)]
            || loop {
                let Some(list_index) = top.1.next() else {
                    let Some(parent) = self.reorder_stack.pop() else { return true };
                    let (index, _) = std::mem::replace(&mut top, parent);
                    self.states[index as usize].status = Status::Emitted;
                    self.emit_item(
                        pass,
                        index,
                        get_clipped_rows(pass, &pass.list.items[index as usize].image),
                    );
                    continue;
                };
                let occluder = self.occluder_lists[list_index as usize];
                match self.states[occluder as usize].status {
                    _ if self.step_budgets[self.budget_index] < 0 => return false,
                    _ if occluder < root => {}
                    Status::Emitted => {}
                    Status::Pending => {
                        self.states[occluder as usize].status = Status::Blocked;
                        let occluders = self.find_occluders(
                            pass,
                            occluder,
                            Search { min_rank: root, accepts_keys: true },
                        );
                        self.reorder_stack.push(std::mem::replace(&mut top, (occluder, occluders)));
                    }
                    Status::Blocked => return false,
                }
            },
        )
    }
}
