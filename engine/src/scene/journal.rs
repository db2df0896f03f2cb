//! A bounded change log, from which caches learn of edits without dirty flags.

use std::collections::VecDeque;
use std::sync::Arc;

/// The number of changes retained. A reader that is further behind must rebuild its state.
const CAPACITY: usize = 4096;

/// The most recent changes of one value. Each reader keeps its own [`JournalCursor`].
#[derive(Debug)]
pub(crate) struct Journal<T> {
    /// The allocation's address identifies this journal. Cursors hold a reference to it, so the
    /// address is not reused while one exists.
    identity: Arc<()>,
    change_count: u64,
    changes: VecDeque<T>,
}

/// A reader's position in a [`Journal`]. The default belongs to no journal.
#[derive(Default)]
pub(crate) struct JournalCursor {
    identity: Arc<()>,
    change_count: u64,
}

impl<T> Journal<T> {
    pub fn record(&mut self, change: T) {
        if self.changes.len() == CAPACITY {
            self.changes.pop_front();
        }
        self.changes.push_back(change);
        self.change_count += 1;
    }

    /// Records that anything may have changed, so that every reader rebuilds its state.
    pub fn record_reset(&mut self) {
        self.changes.clear();
        self.change_count += 1;
    }

    /// Returns the changes after `cursor` and advances it to the end. Returns `None` if they are
    /// unknown: after a reset, an overflow, or with a cursor of another journal.
    pub fn read_changes<'a>(
        &'a self,
        cursor: &mut JournalCursor,
    ) -> Option<impl ExactSizeIterator<Item = &'a T> + Clone + use<'a, T>> {
        let read_count = std::mem::replace(&mut cursor.change_count, self.change_count);
        if !Arc::ptr_eq(&cursor.identity, &self.identity) {
            cursor.identity = Arc::clone(&self.identity);
            return None;
        }
        let unread_count = usize::try_from(self.change_count - read_count).ok()?;
        Some(self.changes.range(self.changes.len().checked_sub(unread_count)?..))
    }
}

impl<T> Default for Journal<T> {
    fn default() -> Self {
        Self { identity: Arc::default(), change_count: 0, changes: VecDeque::new() }
    }
}

impl<T> Clone for Journal<T> {
    /// A clone is edited independently, so it gets a new identity and no cursor is valid for it.
    fn clone(&self) -> Self {
        Self::default()
    }
}
