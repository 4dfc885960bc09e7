//! The question that every search over windows asks.

use crate::plan::lattice::Position;
use crate::plan::window::Window;
use crate::support::error::Result;

/// What a probe learned, which often holds for more than the window that it was given.
#[derive(Clone, Copy, Debug)]
pub(super) enum Verdict {
    /// A route lies within this window, which the probed one covers.
    Joined(Window),
    /// No route lies within this window, which covers the probed one.
    Apart(Window),
}

pub(super) trait Probe {
    /// `window` must cover every window that was found apart since the last reset.
    fn probe(&mut self, window: Window) -> Result<Verdict>;
    fn reset(&mut self) -> Result<()>;
    /// The work done so far, in rows of up to 64 cells.
    fn work(&self) -> u64;
    /// The cells within a window, a word a row, of the 64 × 64 block at `first`, if they are known.
    fn open_rows(&self, _first: Position, _window: Window) -> Option<&[u64]> {
        None
    }
    /// The one cell of this key that borders the flood which last ran dry, if there is just one.
    fn only_outlet(&self, _key: u64) -> Option<usize> {
        None
    }
}

pub(super) type Boxed<'a> = Box<dyn Probe + Send + Sync + 'a>;
