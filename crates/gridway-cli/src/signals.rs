//! Handles signals for a while, on Unix.

use std::ffi::c_int;

use libc::{SIG_DFL, sighandler_t};

/// Gives the signals that it holds their default action back when it is dropped.
pub(crate) struct Handled(Vec<c_int>);

impl Handled {
    /// A signal that is ignored, as under `nohup`, or that a host program handles, is left alone.
    ///
    /// # Safety
    /// `handler` must be async-signal-safe.
    pub unsafe fn new(signals: &[c_int], handler: extern "C" fn(c_int)) -> Self {
        let signals: Vec<_> =
            signals.iter().copied().filter(|&signal| has_default(signal)).collect();
        for &signal in &signals {
            // SAFETY: the handler has the signature that `signal` expects, and the caller vouches for its body.
            unsafe { libc::signal(signal, handler as sighandler_t) };
        }
        Self(signals)
    }
}

impl Drop for Handled {
    fn drop(&mut self) {
        for &signal in &self.0 {
            // SAFETY: restoring the default action involves no pointer.
            unsafe { libc::signal(signal, SIG_DFL) };
        }
    }
}

/// Ends the process by a signal's default action, so that a shell loop stops too. It is async-signal-safe.
pub(crate) fn die_of(signal: c_int) {
    // SAFETY: neither call takes a pointer.
    unsafe {
        libc::signal(signal, SIG_DFL);
        libc::raise(signal);
    }
}

fn has_default(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`. Given no new action, the call only fills in `current`.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0
            && current.sa_sigaction == SIG_DFL
    }
}
