//! The cells of a tile that have changed since a sweep last left them. Steps from the others give nothing new.

use std::cell::Cell;

use super::kernel::Sweep;
use super::land::transposed;
use super::plane::{Lines, SIDE};
use crate::support::bits;

type Lanes = [Cell<Lines>; SIDE];

pub(super) struct Untried {
    view: Cell<usize>,
    /// Indexed by whether the sweep goes forward.
    in_view: [Lanes; 2],
    /// Those of the other view, as this one sees them.
    across: Lanes,
}

impl Untried {
    /// All the cells of some rows and columns.
    pub fn within([rows, cols]: [Lines; 2]) -> Self {
        let of_row = |row| Cell::new(if bits::has(rows, row) { Lines::MAX } else { cols });
        let lanes: Lanes = std::array::from_fn(of_row);
        Self { view: Cell::new(0), in_view: [lanes.clone(), lanes.clone()], across: lanes }
    }

    /// The lanes of each line that a sweep has to try. It takes them as it goes.
    #[inline(always)]
    pub fn before(&self, sweep: Sweep) -> &Lanes {
        if self.view.replace(sweep.view) != sweep.view {
            self.turn();
        }
        &self.in_view[usize::from(sweep.is_forward)]
    }

    /// A view ends with its backward sweep, so only the forward one has cells left.
    #[inline(always)]
    fn turn(&self) {
        let ([backward, forward], mut turned) = (&self.in_view, [[0; SIDE]; 2]);
        for line in 0..SIDE {
            (turned[0][line], turned[1][line]) = (self.across[line].get(), forward[line].get());
        }
        let (coming, left) = (transposed(turned[0]), transposed(turned[1]));
        for line in 0..SIDE {
            backward[line].set(coming[line]);
            forward[line].set(coming[line]);
            self.across[line].set(left[line]);
        }
    }

    #[inline(always)]
    pub fn add(&self, line: usize, lanes: Lines) {
        for lines in [&self.in_view[0], &self.in_view[1], &self.across] {
            lines[line].update(|known| known | lanes);
        }
    }
}
