//! Time and peak memory.

use std::time::Instant;

pub struct Cost {
    pub seconds: f64,
    /// The most that resident memory grew, where the system tells.
    pub bytes: Option<usize>,
}

impl Cost {
    pub fn bytes_a_cell(&self, cells: usize) -> String {
        self.bytes.map_or("?".to_owned(), |bytes| format!("{:.2}", bytes as f64 / cells as f64))
    }
}

pub fn once<R>(work: impl FnOnce() -> R) -> (f64, R) {
    let started = Instant::now();
    let result = work();
    (started.elapsed().as_secs_f64(), result)
}

/// The least time of up to five runs, as many as start within a second, and the first run's memory.
pub fn best_of_several<R>(work: impl Fn() -> R) -> (Cost, R) {
    release_freed_memory();
    let before =
        std::fs::write("/proc/self/clear_refs", "5").ok().and_then(|()| status_bytes("VmRSS:"));
    let (mut seconds, mut result) = once(&work);
    let bytes =
        before.zip(status_bytes("VmHWM:")).map(|(before, peak)| peak.saturating_sub(before));
    for _ in 0..((1.0 / seconds) as usize).min(4) {
        drop(result);
        let again;
        (again, result) = once(&work);
        seconds = seconds.min(again);
    }
    (Cost { seconds, bytes }, result)
}

/// Memory that the allocator has kept would hide what a run needs.
fn release_freed_memory() {
    // SAFETY: the call only returns unused pages to the system.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::malloc_trim(0);
    }
}

fn status_bytes(key: &str) -> Option<usize> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes =
        status.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?;
    Some(kilobytes.parse::<usize>().ok()? * 1024)
}

/// Milliseconds, to about three figures.
pub fn millis(seconds: f64) -> String {
    let decimals = if seconds < 0.001 { 2 } else { usize::from(seconds < 0.1) };
    format!("{:.decimals$}", seconds * 1e3)
}

pub fn print_header(columns: &[&str]) {
    println!("| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}
