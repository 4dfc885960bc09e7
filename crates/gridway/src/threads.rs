//! Work shared among scoped threads. There is no global pool, so a forked process works too.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::error::Result;
use crate::plan::Plan;

/// How long the calling thread may wait for others before it must let the progress hook run.
pub(crate) const LONGEST_WAIT: Duration = Duration::from_millis(20);

/// Runs `work` on the calling thread and on up to `threads - 1` more, and fails if any run fails.
/// The work must get done however few threads the system grants.
pub(crate) fn together(
    plan: &Plan,
    threads: usize,
    work: &(dyn Fn() -> Result<()> + Sync),
) -> Result<()> {
    if threads <= 1 {
        return work();
    }
    std::thread::scope(|scope| {
        let (sender, receiver) = channel();
        for sender in vec![sender; threads - 1] {
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || sender.send(work()));
        }
        let mut outcome = work();
        loop {
            match receiver.recv_timeout(LONGEST_WAIT) {
                Ok(other) => outcome = outcome.and(other),
                Err(RecvTimeoutError::Timeout) => outcome = outcome.and(plan.monitor.record(0)),
                Err(RecvTimeoutError::Disconnected) => return outcome,
            }
        }
    })
}

/// Runs `work` on each task. If some fail, the error is that of the first in order.
pub(crate) fn for_each<T>(
    plan: &Plan,
    tasks: impl ExactSizeIterator<Item = T> + Send,
    work: impl Fn(T) -> Result<()> + Sync,
) -> Result<()> {
    let threads = plan.threads.min(tasks.len());
    let (tasks, failures) = (Mutex::new(tasks.enumerate()), Mutex::new(Vec::new()));
    together(plan, threads, &|| {
        while lock(&failures).is_empty() {
            let Some((number, task)) = lock(&tasks).next() else { break };
            if let Err(error) = work(task) {
                lock(&failures).push((number, error));
            }
        }
        Ok(())
    })?;
    let first = lock(&failures).drain(..).min_by_key(|(number, _)| *number);
    first.map_or(Ok(()), |(_, error)| Err(error))
}

/// A poisoned lock means that another thread has panicked, which its scope reports.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
