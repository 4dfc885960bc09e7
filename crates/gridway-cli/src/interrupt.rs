//! Ctrl-C ends the process at once, by the signal's own default. While an output is being written,
//! a handler first removes the unfinished temporary file; the output itself is not touched until that is whole.

use std::path::Path;

/// Runs `write`, which writes `output` through a temporary file.
pub(crate) fn writing<T>(output: &Path, write: impl FnOnce() -> T) -> T {
    #[cfg(unix)]
    let _cleaner = unix::Cleaner::new(&gridway_io::temporary_path(output));
    #[cfg(not(unix))]
    let _ = output;
    write()
}

#[cfg(unix)]
mod unix {
    use std::ffi::{CString, c_char, c_int};
    use std::os::unix::ffi::OsStrExt;
    use std::path::Path;
    use std::sync::atomic::{AtomicPtr, Ordering};

    use libc::{SIG_DFL, SIGHUP, SIGINT, SIGTERM, sighandler_t};

    /// The file to remove. Its string is never freed, as a handler on another thread may be reading it.
    static UNFINISHED: AtomicPtr<c_char> = AtomicPtr::new(std::ptr::null_mut());

    /// Handles the signals that it holds until it is dropped.
    pub struct Cleaner(Vec<c_int>);

    impl Cleaner {
        pub fn new(unfinished: &Path) -> Option<Self> {
            UNFINISHED.store(
                CString::new(unfinished.as_os_str().as_bytes()).ok()?.into_raw(),
                Ordering::SeqCst,
            );
            // A signal that is ignored, as under `nohup`, or that a host program handles, is left alone.
            let signals: Vec<_> = [SIGINT, SIGTERM, SIGHUP]
                .into_iter()
                .filter(|&signal| has_default(signal))
                .collect();
            for &signal in &signals {
                // SAFETY: the handler has the signature that `signal` expects, and is async-signal-safe.
                unsafe {
                    libc::signal(signal, remove_and_die as extern "C" fn(c_int) as sighandler_t)
                };
            }
            Some(Self(signals))
        }
    }

    impl Drop for Cleaner {
        fn drop(&mut self) {
            for &signal in &self.0 {
                // SAFETY: restoring the default action involves no pointer.
                unsafe { libc::signal(signal, SIG_DFL) };
            }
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

    extern "C" fn remove_and_die(signal: c_int) {
        // SAFETY: all three calls are async-signal-safe. `UNFINISHED` was set, before this handler was
        // installed, to a C string that lives for ever.
        unsafe {
            libc::unlink(UNFINISHED.load(Ordering::SeqCst));
            libc::signal(signal, SIG_DFL);
            libc::raise(signal);
        }
    }
}
