//! Heap statistics, from an allocator that a benchmark installs with `#[global_allocator]`.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

static LIVE_BYTES: AtomicUsize = AtomicUsize::new(0);
static PEAK_BYTES: AtomicUsize = AtomicUsize::new(0);
static ALLOCATION_COUNT: AtomicUsize = AtomicUsize::new(0);

/// The system allocator, with counters for [`measure_heap`].
pub struct CountingAllocator;

/// The heap usage of an operation, on all threads.
pub struct HeapUsage {
    /// The peak of the live bytes, above their level at the start, in MiB.
    pub peak_mib: f64,
    /// The number of allocations and reallocations.
    pub allocation_count: usize,
}

/// Runs `operation`. [`CountingAllocator`] must be the global allocator, and calls must not nest.
pub fn measure_heap(operation: impl FnOnce()) -> HeapUsage {
    let initial_bytes = LIVE_BYTES.load(Relaxed);
    assert!(initial_bytes > 0, "CountingAllocator is not the global allocator");
    PEAK_BYTES.store(initial_bytes, Relaxed);
    ALLOCATION_COUNT.store(0, Relaxed);
    operation();
    HeapUsage {
        peak_mib: (PEAK_BYTES.load(Relaxed) - initial_bytes) as f64 / f64::from(1 << 20),
        allocation_count: ALLOCATION_COUNT.load(Relaxed),
    }
}

fn update_counters(allocated_bytes: usize, freed_bytes: usize) {
    LIVE_BYTES.fetch_sub(freed_bytes, Relaxed);
    PEAK_BYTES.fetch_max(LIVE_BYTES.fetch_add(allocated_bytes, Relaxed) + allocated_bytes, Relaxed);
    ALLOCATION_COUNT.fetch_add(usize::from(allocated_bytes > 0), Relaxed);
}

// SAFETY: every call is forwarded unchanged to the system allocator.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        update_counters(layout.size(), 0);
        // SAFETY: the caller upholds the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        update_counters(layout.size(), 0);
        // SAFETY: the caller upholds the same contract.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        update_counters(size, layout.size());
        // SAFETY: the caller upholds the same contract.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        update_counters(0, layout.size());
        // SAFETY: the caller upholds the same contract.
        unsafe { System.dealloc(block, layout) }
    }
}
