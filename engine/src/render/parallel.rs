//! Thread dispatch on the caller's rayon pool. Without the `threads` feature these are plain loops.

use std::sync::{Mutex, PoisonError};

#[cfg(feature = "threads")]
use rayon::prelude::*;

pub(super) fn get_thread_count() -> usize {
    cfg_select! {
        feature = "threads" => { rayon::current_num_threads() }
        _ => { 1 }
    }
}

fn get_thread_index() -> usize {
    cfg_select! {
        feature = "threads" => { rayon::current_thread_index().unwrap_or(0) }
        _ => { 0 }
    }
}

/// Runs `work` on a thread of the pool if `thread_count` exceeds 1, so that its parallel stages do
/// not each have to wake the pool.
pub(super) fn enter_pool(thread_count: usize, work: impl FnOnce() + Send) {
    #[cfg(feature = "threads")]
    if thread_count > 1 {
        return rayon::scope(|_| work());
    }
    _ = thread_count;
    work();
}

/// Calls `work` in parallel with the index and the state of each of `workers`.
pub(super) fn run_workers<W: Send>(workers: &mut [W], work: impl Fn(usize, &mut W) + Sync) {
    let run = |(index, worker)| work(index, worker);
    #[cfg(feature = "threads")]
    if workers.len() > 1 {
        return workers.par_iter_mut().enumerate().with_max_len(1).for_each(run);
    }
    workers.iter_mut().enumerate().for_each(run);
}

/// Runs `jobs` on `workers`. Even threads take jobs from the front and odd ones from the back, so
/// that a thread tends to get the same jobs in every frame, and the first and the last band, which
/// scrolling makes slow, start early.
pub(super) fn run_jobs<W: Send, T>(
    workers: &mut [W],
    jobs: impl DoubleEndedIterator<Item = T> + Send,
    work: impl Fn(&mut W, T) + Sync,
) {
    let (jobs, is_serial) = (Mutex::new(jobs), workers.len() == 1);
    run_workers(workers, |_, worker| {
        let is_forward = is_serial || get_thread_index().is_multiple_of(2);
        let take_job = || {
            let mut jobs = jobs.lock().unwrap_or_else(PoisonError::into_inner);
            if is_forward { jobs.next() } else { jobs.next_back() }
        };
        std::iter::from_fn(take_job).for_each(|job| work(worker, job));
    });
}
