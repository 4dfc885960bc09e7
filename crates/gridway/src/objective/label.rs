//! The numbers by which routes are compared.

use std::cmp::Ordering;

use bytemuck::Pod;

/// A smaller label is better.
pub(crate) trait Label: Pod + PartialOrd + Send + Sync {
    /// The label of an unreached cell and the cost of a wall. It is worse than any other.
    const NONE: Self;

    /// Swaps `NONE` with zero bits, so that untouched memory reads as unreached.
    fn toggled(self) -> Self;

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        if other < self { other } else { self }
    }
}

/// Sorts labels, and those that tie by their places.
pub(crate) fn best_first<L: Label>(labelled: &mut [(L, usize)]) {
    labelled.sort_unstable_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
}

macro_rules! integer_labels {
    ($($int:ty),*) => {$(
        impl Label for $int {
            const NONE: Self = <$int>::MAX;
            #[inline(always)]
            fn toggled(self) -> Self {
                self ^ Self::NONE
            }
        }
    )*};
}
integer_labels!(u32, u64, i64, i128);

impl Label for f64 {
    const NONE: Self = f64::INFINITY;
    #[inline(always)]
    fn toggled(self) -> Self {
        f64::from_bits(self.to_bits() ^ Self::NONE.to_bits())
    }
}
