//! Independent jobs on scoped threads. There is no pool, so a forked process can read files too.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use crate::error::Result;

/// Does every job, and returns their results in order, or the error of the earliest that failed.
pub(crate) fn run<Job: Send, Done: Send>(
    threads: Option<usize>,
    jobs: Vec<Job>,
    work: impl Fn(Job) -> Result<Done> + Sync,
) -> Result<Vec<Done>> {
    if jobs.len() < 2 || threads == Some(1) {
        return jobs.into_iter().map(work).collect();
    }
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let threads = threads.unwrap_or(cores).min(cores).min(jobs.len());
    let queue = Mutex::new(jobs.into_iter().enumerate());
    let failed = AtomicBool::new(false);
    // Jobs start in order, so every job before a failed one still finishes.
    let worker = || {
        let mut finished = Vec::new();
        while !failed.load(Ordering::Relaxed) {
            let Some((index, job)) = queue.lock().ok().and_then(|mut queue| queue.next()) else {
                break;
            };
            let result = work(job);
            failed.fetch_or(result.is_err(), Ordering::Relaxed);
            finished.push((index, result));
        }
        finished
    };
    let mut finished = thread::scope(|scope| {
        // A thread that the system refuses leaves its share to the others.
        let others: Vec<_> = (1..threads)
            .filter_map(|_| thread::Builder::new().spawn_scoped(scope, worker).ok())
            .collect();
        let mut finished = worker();
        for other in others {
            finished.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        finished
    });
    finished.sort_by_key(|&(index, _)| index);
    finished.into_iter().map(|(_, result)| result).collect()
}
