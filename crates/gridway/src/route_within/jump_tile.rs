//! A square of open bits that can be searched along a row or a column in a few instructions.

use crate::plan::Plan;
use crate::window::{Rows, Window, scan};

/// The cells that a tile owns along each side. A ring of their neighbours makes that 64.
pub(super) const OWNED: usize = 62;

/// A row and a column within a tile, where the owned cells run from 1 to `OWNED`.
pub(super) type Local = [usize; 2];
/// A change of row and of column.
pub(super) type Heading = [i8; 2];

pub(super) struct Tile {
    /// Indexed by the axis that a word runs along, then by the position on the other.
    open: [[u64; 64]; 2],
    ends: Option<Box<[[u64; 64]; 2]>>,
}

impl Tile {
    /// Reads the tile whose first owned cell is at `top`, `left`.
    pub fn read(plan: &Plan, window: Window, [top, left]: [usize; 2]) -> Self {
        let [_, rows, cols] = plan.lattice.sides;
        let (first_row, first_col) = (top.saturating_sub(1), left.saturating_sub(1));
        let (height, width) =
            (rows.min(top + OWNED + 1) - first_row, cols.min(left + OWNED + 1) - first_col);
        let (skipped_rows, skipped_cols) = (usize::from(top == 0), usize::from(left == 0));
        let (first, mut open) = (first_row * cols + first_col, [0; 64]);
        scan(
            plan,
            window,
            Rows { first, width, stride: cols },
            &mut open[skipped_rows..][..height],
        );
        let mut ends = [0; 64];
        if plan.ends_among(first, height * cols).next().is_some() {
            for (row, word) in ends[skipped_rows..][..height].iter_mut().enumerate() {
                *word =
                    plan.ends_among(first + row * cols, width).fold(0, |bits, bit| bits | 1 << bit);
            }
        }
        let both_ways = |by_row: [u64; 64]| {
            let by_row = by_row.map(|word| word << skipped_cols);
            [transposed(by_row), by_row]
        };
        Self { open: both_ways(open), ends: (ends != [0; 64]).then(|| Box::new(both_ways(ends))) }
    }

    pub fn is_open(&self, [row, col]: Local) -> bool {
        self.open[1][row] >> col & 1 == 1
    }

    pub fn is_end(&self, [row, col]: Local) -> bool {
        self.ends.as_ref().is_some_and(|ends| ends[1][row] >> col & 1 == 1)
    }

    /// Goes straight from `from` to the first cell that is an end, is not owned, or lets a shortest
    /// route turn. Returns the steps to it, or `None` if a closed cell comes first.
    #[inline(always)]
    pub fn run(&self, from: Local, heading: Heading, has_diagonals: bool) -> Option<usize> {
        const RING: u64 = 1 | 1 << 63;
        let axis = usize::from(heading[0] == 0);
        let (lines, line, at, is_forward) =
            (&self.open[axis], from[1 - axis], from[axis], heading[axis] > 0);
        let (back, on) = if is_forward { (63, 1) } else { (1, 63) };
        // Beside the run, an opening follows a closed cell. A diagonal enters it a step earlier.
        let turns = |beside: u64| match has_diagonals {
            true => !beside & beside.rotate_left(back),
            false => beside & !beside.rotate_left(on),
        };
        let ends = self.ends.as_ref().map_or(0, |ends| ends[axis][line]);
        let stops = !lines[line] | RING | ends | turns(lines[line - 1]) | turns(lines[line + 1]);
        let steps = 1 + if is_forward {
            (stops >> (at + 1)).trailing_zeros()
        } else {
            (stops << (64 - at)).leading_zeros()
        } as usize;
        (lines[line] >> if is_forward { at + steps } else { at - steps } & 1 == 1).then_some(steps)
    }
}

/// Swaps the two off-diagonal quarters of every square, from the whole down to 2 × 2.
fn transposed(mut words: [u64; 64]) -> [u64; 64] {
    for half in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << half) + 1);
        for square in words.chunks_exact_mut(2 * half) {
            let (upper, lower) = square.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = (*upper >> half ^ *lower) & low_halves;
                *upper ^= swapped << half;
                *lower ^= swapped;
            }
        }
    }
    words
}
