//! Turns steps into bits, one for each step whose weight is within a bound, 64 × 64 cells at a time.
//!
//! The weights must be the same both ways, and must not depend on a step's length.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;

use crate::grid::{Key, Keyed};
use crate::objective::{Crossing, Join, Label, MOST_PLANES, Rule, StepRule, Steps, Weight};
use crate::plan::lattice::{Position, reversed, shifted};
use crate::plan::window::{Rows, Slack, Window};
use crate::query::Step;
use crate::support::error::Result;
use crate::support::memory;
use crate::support::vector::dispatch;

/// The side of a square, whose rows are words.
pub(crate) const SIDE: usize = 64;
/// The rows and the columns that are read: a square's own, and one more on each side.
const HELD: usize = SIDE + 2;

pub(crate) trait Gates: Send + Sync {
    /// The lattice's steps, and then those of their reverses that it lacks.
    fn steps(&self) -> &[Step];

    /// Fills `words` with a word for each step and row of the square at `first`: the cells from which
    /// the step's weight has a key of at most `bound`. Steps off the grid or onto a wall give any bits.
    fn read(&mut self, first: Position, bound: u64, words: &mut [u64]) -> Slack;
}

pub(crate) fn of<'a, W: StepRule>(rule: &'a Steps<W>) -> Result<Box<dyn Gates + 'a>> {
    let own = &rule.plan.lattice.steps;
    let reverses = own.iter().copied().map(reversed).filter(|step| !own.contains(step));
    let steps = own.iter().copied().chain(reverses).collect();
    Ok(Box::new(Reader { rule, steps, numbers: memory::zeroed(3 * HELD * HELD)? }))
}

struct Reader<'a, W: StepRule> {
    rule: &'a Steps<'a, W>,
    steps: Vec<Step>,
    /// The layer before the square's, its own, and the one after.
    numbers: Vec<W::Number>,
}

impl<W: StepRule> Gates for Reader<'_, W> {
    fn steps(&self) -> &[Step] {
        &self.steps
    }

    fn read(&mut self, first: Position, bound: u64, words: &mut [u64]) -> Slack {
        let (plan, lattice) = (self.rule.plan, &self.rule.plan.lattice);
        let reach = (lattice.ndim - 2) as i8;
        for change in -reach..=reach {
            if let Some(layer) = shifted(first[0], change, lattice.sides[0], lattice.wraps[0]) {
                self.read_layer([layer, first[1], first[2]], (change + 1) as usize);
            }
        }
        let (bound, height) =
            (Keyed::from_key(Key::narrow(bound)), SIDE.min(lattice.sides[1] - first[1]));
        let [heaviest_open, lightest_shut] =
            dispatch!(plan.crew.level, simd => self.compare(simd, bound, height, words));
        let key = |weight: Weight<W>| weight.key().into();
        Slack {
            tightest: Window { low: key(Zeroable::zeroed()), high: key(heaviest_open) },
            widest: Window { low: 0, high: key(lightest_shut) - u64::from(lightest_shut > bound) },
        }
    }
}

impl<W: StepRule> Reader<'_, W> {
    fn read_layer(&mut self, [layer, top, left]: Position, slot: usize) {
        let (plan, lattice) = (self.rule.plan, &self.rule.plan.lattice);
        let ([_, rows, cols], wraps) = (lattice.sides, lattice.wraps);
        let (bottom, right) = (rows.min(top + SIDE), cols.min(left + SIDE));
        let (first_col, end_col) = (left.saturating_sub(1), cols.min(right + 1));
        let held_rows = (top..bottom).map(Some);
        let held_rows = [shifted(top, -1, rows, wraps[1])]
            .into_iter()
            .chain(held_rows)
            .chain([shifted(bottom - 1, 1, rows, wraps[1])]);
        let inner =
            Rows { first: lattice.index([layer, top, left]), width: right - left, stride: cols };
        (0..bottom - top).for_each(|row| inner.prefetch(plan.grid, row));
        for (line, row) in self.numbers[slot * HELD * HELD..].chunks_mut(HELD).zip(held_rows) {
            let Some(row) = row else { continue };
            let line_start = lattice.index([layer, row, 0]);
            let source =
                Rows { first: line_start + first_col, width: end_col - first_col, stride: 0 };
            self.rule.read(plan.grid, source, &mut line[first_col + 1 - left..], HELD);
            if wraps[2] {
                line[0] = self.rule.at(line_start + (left + cols - 1) % cols)[0];
                line[right - left + 1] = self.rule.at(line_start + right % cols)[0];
            }
        }
    }

    /// Returns the greatest weight within the bound, and the least beyond it.
    #[inline(always)]
    fn compare<S: Simd>(
        &self,
        simd: S,
        bound: Weight<W>,
        height: usize,
        words: &mut [u64],
    ) -> [Weight<W>; 2] {
        type Vector<W, S> = <<W as StepRule>::Join as Join>::Vector<S>;
        let [bound, zero, none] = [bound, Zeroable::zeroed(), Label::NONE].map(
            #[inline(always)]
            |weight| Vector::<W, S>::splat(simd, weight),
        );
        let (mut heaviest_open, mut lightest_shut) = (zero, none);
        let pitch = words.len() / self.steps.len();
        for (&step, words) in self.steps.iter().zip(words.chunks_mut(pitch)) {
            for (row, word) in words[..height].iter_mut().enumerate() {
                let (from, to) = (self.line(row, [0; 3]), self.line(row, step));
                let weights =
                    self.rule.rule.weigh(&Crossing { from, to, leapt: None, length: 1.0 });
                *word = 0;
                for (part, weights) in weights.chunks_exact(Vector::<W, S>::LEN).enumerate() {
                    let weights = Vector::<W, S>::from_slice(simd, weights);
                    let (is_open, is_shut) = (weights.simd_le(bound), weights.simd_gt(bound));
                    heaviest_open = heaviest_open.max(is_open.select(weights, zero));
                    lightest_shut = lightest_shut.min(is_shut.select(weights, none));
                    *word |= is_open.to_bitmask() << (part * Vector::<W, S>::LEN);
                }
            }
        }
        [heaviest_open.reduce_max(), lightest_shut.reduce_min()]
    }

    /// The cells that a step leads to from a row.
    #[inline(always)]
    fn line(&self, row: usize, step: Step) -> [&[W::Number; SIDE]; MOST_PLANES] {
        let [layers, rows, cols] =
            [(step[0] + 1) as usize, (step[1] + 1) as usize, (step[2] + 1) as usize];
        let first = (layers * HELD + rows + row) * HELD + cols;
        [self.numbers[first..].first_chunk().expect("a whole line is held"); MOST_PLANES]
    }
}
