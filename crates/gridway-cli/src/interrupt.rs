//! Ctrl-C ends the process at once, by the signal's own default. While an output is being written,
//! a handler first removes the unfinished temporary file; the output itself is not touched until that is whole.

use std::path::Path;

/// Runs `write`, which writes `output` through a temporary file.
pub(crate) fn writing<T>(output: &Path, write: impl FnOnce() -> T) -> T {
    #[cfg(unix)]
    let _handled = unix::remove_on_signal(&gridway_io::temporary_path(output));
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

    use libc::{SIGHUP, SIGINT, SIGTERM};

    use crate::signals::{Handled, die_of};

    /// The file to remove. Its string is never freed, as a handler on another thread may be reading it.
    static UNFINISHED: AtomicPtr<c_char> = AtomicPtr::new(std::ptr::null_mut());

    pub fn remove_on_signal(unfinished: &Path) -> Option<Handled> {
        UNFINISHED.store(
            CString::new(unfinished.as_os_str().as_bytes()).ok()?.into_raw(),
            Ordering::SeqCst,
        );
        // SAFETY: the handler makes only async-signal-safe calls.
        Some(unsafe { Handled::new(&[SIGINT, SIGTERM, SIGHUP], remove_and_die) })
    }

    extern "C" fn remove_and_die(signal: c_int) {
        // SAFETY: `UNFINISHED` was set, before this handler was installed, to a C string that lives for ever.
        unsafe { libc::unlink(UNFINISHED.load(Ordering::SeqCst)) };
        die_of(signal);
    }
}
