//! Runs a search without the GIL, and lets Python interrupt it.

use std::ops::ControlFlow;
use std::sync::{Arc, Weak};

use gridway::Progress;
use pyo3::prelude::*;

/// Runs `work` without the GIL. What the hook raised, if anything, is the reason why it ended.
pub fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    let outcome = py.detach(work);
    PyErr::take(py).map_or(Ok(outcome), Err)
}

/// For work that is `detached`, which then raises what a signal's handler did.
pub fn has_no_signal() -> bool {
    Python::try_attach(|py| py.check_signals().map_err(|error| error.restore(py)).is_ok())
        == Some(true)
}

/// Checks for signals during a search, and reports to the user's `progress` function.
pub struct Hook {
    progress: Option<Arc<Py<PyAny>>>,
}

impl Hook {
    pub fn new(progress: Option<Py<PyAny>>) -> Self {
        Self { progress: progress.map(Arc::new) }
    }

    pub fn for_engine(&self) -> impl Fn(Progress) -> ControlFlow<()> + Send + Sync + use<> {
        // A field keeps its query, but must not keep or call the user's function after this call.
        let progress = self.progress.as_ref().map_or_else(Weak::new, Arc::downgrade);
        move |Progress { fraction, .. }| {
            let may_go_on = Python::try_attach(|py| {
                // The engine calls from the thread that called it, so `detached` finds the error.
                report(py, &progress, fraction).map_err(|error| error.restore(py)).is_ok()
            });
            if may_go_on == Some(true) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        }
    }
}

fn report(py: Python<'_>, progress: &Weak<Py<PyAny>>, fraction: f64) -> PyResult<()> {
    if let Some(progress) = progress.upgrade() {
        progress.call1(py, (fraction,))?;
    }
    py.check_signals()
}
