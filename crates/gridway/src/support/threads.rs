//! Work shared among scoped threads. There is no global pool, so a forked process works too.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use fearless_simd::Level;

use super::error::Result;
use super::monitor::Monitor;
use super::tuning::Tuning;
use super::{memory, vector};

/// How long the calling thread may wait for others before it must let the progress hook run.
pub(crate) const LONGEST_WAIT: Duration = Duration::from_millis(20);

/// What a search has to work with.
#[derive(Clone)]
pub(crate) struct Crew {
    pub threads: usize,
    /// The vector instructions to use.
    pub level: Level,
    pub tuning: Tuning,
    pub monitor: Arc<Monitor>,
}

impl Crew {
    /// Up to `most` threads, or one a core, for work on so many cells.
    pub fn new(most: Option<usize>, cells: usize, monitor: Monitor) -> Self {
        const MOST_THREADS: usize = 64;
        let tuning = Tuning::current();
        let threads = match (cells / tuning.cells_a_thread).min(MOST_THREADS) {
            0 | 1 => 1,
            useful => most.unwrap_or_else(cores).min(useful),
        };
        Self { threads, level: vector::level(), tuning, monitor: Arc::new(monitor) }
    }

    /// Those of the crew that work on so many cells has a use for.
    pub fn for_cells(&self, cells: usize) -> Self {
        let threads = Self::new(Some(self.threads), cells, Monitor::new(None, 0.0)).threads;
        Self { threads, ..self.clone() }
    }
}

/// The number of cores that this process may use.
pub fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
}

/// Runs `work` on the calling thread and on up to `threads - 1` more, and fails if any run fails.
/// The work must get done however few threads the system grants.
pub(crate) fn together(
    crew: &Crew,
    threads: usize,
    work: &(dyn Fn() -> Result<()> + Sync),
) -> Result<()> {
    run_beside(threads, work, &|| crew.monitor.record(0))
}

/// Runs `work` on each task. If some fail, the error is that of the first in order.
pub(crate) fn for_each<T>(
    crew: &Crew,
    tasks: impl ExactSizeIterator<Item = T> + Send,
    work: impl Fn(T) -> Result<()> + Sync,
) -> Result<()> {
    share(crew.threads, tasks, work, &|| crew.monitor.record(0))
}

/// Runs `work` on each task, on up to so many threads. If some fail, the error is that of the first in order.
pub fn for_each_task<T, E: Send>(
    threads: usize,
    tasks: impl ExactSizeIterator<Item = T> + Send,
    work: impl Fn(T) -> Result<(), E> + Sync,
) -> Result<(), E> {
    share(threads, tasks, work, &|| Ok(()))
}

fn share<T, E: Send>(
    threads: usize,
    tasks: impl ExactSizeIterator<Item = T> + Send,
    work: impl Fn(T) -> Result<(), E> + Sync,
    while_waiting: &dyn Fn() -> Result<(), E>,
) -> Result<(), E> {
    let (threads, tasks) = (threads.min(tasks.len()), Mutex::new(tasks.enumerate()));
    let do_next = || {
        let (number, task) = lock(&tasks).next()?;
        Some((number, work(task)))
    };
    repeat(threads, &do_next, while_waiting)
}

/// A task's number and its outcome, or `None` once none is left.
type Done<E> = Option<(usize, Result<(), E>)>;

/// It knows nothing of the tasks, and so is not compiled again for each kind.
fn repeat<E: Send>(
    threads: usize,
    do_next: &(dyn Fn() -> Done<E> + Sync),
    while_waiting: &dyn Fn() -> Result<(), E>,
) -> Result<(), E> {
    let failures = Mutex::new(Vec::new());
    let take_tasks = || {
        while lock(&failures).is_empty() {
            let Some((number, outcome)) = do_next() else { break };
            if let Err(error) = outcome {
                lock(&failures).push((number, error));
            }
        }
        Ok(())
    };
    run_beside(threads, &take_tasks, while_waiting)?;
    let first = lock(&failures).drain(..).min_by_key(|(number, _)| *number);
    first.map_or(Ok(()), |(_, error)| Err(error))
}

fn run_beside<E: Send>(
    threads: usize,
    work: &(dyn Fn() -> Result<(), E> + Sync),
    while_waiting: &dyn Fn() -> Result<(), E>,
) -> Result<(), E> {
    /// A thread that gets its stack but not its signal stack or its allocator's arena aborts the process.
    const ROOM_A_THREAD: usize = 136 << 20;
    if threads <= 1 || memory::ensure_room((threads - 1).saturating_mul(ROOM_A_THREAD)).is_err() {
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
                Err(RecvTimeoutError::Timeout) => outcome = outcome.and(while_waiting()),
                Err(RecvTimeoutError::Disconnected) => return outcome,
            }
        }
    })
}

/// A poisoned lock means that another thread has panicked, which its scope reports.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
