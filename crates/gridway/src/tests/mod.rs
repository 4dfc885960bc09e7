//! Seeded property tests against a naive solver. They are unit tests so that they can choose the
//! vector back end, and force the methods that only large inputs would otherwise reach.

mod case;
mod check;
mod naive;
mod properties;

use std::cell::Cell;

use fearless_simd::{Level, Simd};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Knobs {
    pub level: Option<Level>,
    pub contract_at_once: bool,
}

thread_local!(static KNOBS: Cell<Knobs> = Cell::default());

pub(crate) fn knobs() -> Knobs {
    KNOBS.get()
}

/// Every back end that this CPU can run.
fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::fallback(), best];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [best.as_sse2().map(Simd::level), best.as_avx2().map(Simd::level)].into_iter().flatten(),
    );
    levels
}
