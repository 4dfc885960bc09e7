//! Relaxation for a field, which keeps every label in the field's own array.

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::Mutex;

use super::lanes::{Lanes, SIDE, first_lines};
use super::schedule::{Claim, Outcome, Schedule, Wake};
use super::settler::Settler;
use super::tiling::{Span, Tiling};
use super::{MOST_THREADS, due, seeded};
use crate::error::Result;
use crate::labels::{Costs, Label};
use crate::threads::{self, lock};
use crate::vector::dispatch;

/// Writes toggled labels over zeros, and returns the range of flat indices that it touched.
/// Labels up to the limit are final.
pub(crate) fn label_all<A: Lanes>(
    costs: &Costs<A>,
    labels: &mut [A::Label],
) -> Result<Range<usize>> {
    let (plan, lattice) = (costs.plan, &costs.plan.lattice);
    let tiling = Tiling::new(lattice);
    let schedule = Schedule::new(&tiling, &seeded(costs, &tiling, |_, label| (due(label), 0))?)?;
    plan.starts.iter().for_each(|&start| labels[start] = A::seed(costs.at(start)).toggled());
    let labels = SharedLabels(labels.as_mut_ptr(), labels.len(), PhantomData);
    let touched = Mutex::new((plan.starts[0], plan.starts[plan.starts.len() - 1]));
    threads::together(plan, plan.threads.min(MOST_THREADS), &|| {
        let (mut settler, mut meter, (mut first, mut last)) =
            (Settler::new(costs, &tiling), plan.monitor.meter(), *lock(&touched));
        schedule.work(&plan.monitor, &mut |claim, outcome| {
            let spans = visit(&mut settler, &tiling, &labels, claim, outcome);
            first = first.min(lattice.index(spans.map(|span| span.extremes()[0])));
            last = last.max(lattice.index(spans.map(|span| span.extremes()[1])));
            meter.add(spans.iter().map(Span::len).product())
        })?;
        let mut touched = lock(&touched);
        *touched = (touched.0.min(first), touched.1.max(last));
        Ok(())
    })?;
    let (first, last) = *lock(&touched);
    Ok(first..last + 1)
}

/// All labels, shared among threads by giving each the cells of the tile that it has claimed.
struct SharedLabels<'a, L>(*mut L, usize, PhantomData<&'a mut [L]>);

// SAFETY: the pointer is only used under a claim from one schedule, and no two of those hold the same cell.
unsafe impl<L: Send> Sync for SharedLabels<'_, L> {}

impl<L> SharedLabels<'_, L> {
    /// # Safety
    /// The claimed tile must hold every cell in `cells`.
    #[inline(always)]
    unsafe fn of<'a>(&'a self, _: &'a mut Claim, cells: Range<usize>) -> &'a mut [L] {
        assert!(cells.start <= cells.end && cells.end <= self.1);
        // SAFETY: the range is within the borrowed slice. No other claim holds these cells, since
        // tiles that are out never touch, and the schedule's lock orders this claim after earlier ones.
        unsafe { std::slice::from_raw_parts_mut(self.0.add(cells.start), cells.len()) }
    }
}

/// Copies a tile in, settles it, copies it back, and wakes the owners of its improved ring.
fn visit<A: Lanes>(
    settler: &mut Settler<A>,
    tiling: &Tiling,
    labels: &SharedLabels<A::Label>,
    claim: &mut Claim,
    outcome: &mut Outcome,
) -> [Span; 3] {
    let (spans, level) = (tiling.spans(claim.tile()), settler.costs.plan.level);
    settler.load(&spans);
    dispatch!(level, _ => copy_in(settler, labels, claim, &spans));
    settler.settle();
    let least = dispatch!(level, _ => copy_back(settler, labels, claim, &spans));
    for (part, &label) in least.as_flattened().as_flattened().iter().enumerate() {
        let part = [part / 9, part / 3 % 3, part % 3];
        if label != A::Label::NONE && part != [1; 3] {
            outcome.woken.push(Wake {
                tile: tiling.beside(claim.tile(), part),
                due: due(label),
                tie: 0,
            });
        }
    }
    spans
}

#[inline(always)]
fn copy_in<A: Lanes>(
    settler: &mut Settler<A>,
    labels: &SharedLabels<A::Label>,
    claim: &mut Claim,
    [layers, rows, cols]: &[Span; 3],
) {
    let lattice = &settler.costs.plan.lattice;
    for (nth, layer) in settler.layers().iter_mut().enumerate() {
        for (own_cols, col) in cols.runs() {
            for (row, line) in layer.labels.0[..rows.len()].iter_mut().enumerate() {
                let first = lattice.index([layers.coordinate(nth), rows.coordinate(row), col]);
                // SAFETY: the spans are those of the claimed tile.
                let stored = unsafe { labels.of(claim, first..first + own_cols.len()) };
                // A whole line has a length that the compiler knows.
                match <&[A::Label; SIDE]>::try_from(&*stored) {
                    Ok(whole) => *line = whole.map(Label::toggled),
                    Err(_) => line[own_cols.clone()]
                        .iter_mut()
                        .zip(stored)
                        .for_each(|(label, stored)| *label = stored.toggled()),
                }
            }
        }
        layer.fresh = [first_lines(rows.len()), first_lines(cols.len())];
    }
}

/// Returns the least improved label in each part of the tile.
#[inline(always)]
fn copy_back<A: Lanes>(
    settler: &mut Settler<A>,
    labels: &SharedLabels<A::Label>,
    claim: &mut Claim,
    [layers, rows, cols]: &[Span; 3],
) -> [[[A::Label; 3]; 3]; 3] {
    let lattice = &settler.costs.plan.lattice;
    let mut least = [[[A::Label::NONE; 3]; 3]; 3];
    for (layer_part, own_layers) in layers.parts().into_iter().enumerate() {
        for (row_part, own_rows) in rows.parts().into_iter().enumerate() {
            let mut improved = [A::Label::NONE; SIDE];
            for (nth, layer) in own_layers.clone().zip(&settler.layers()[own_layers.clone()]) {
                for (own_cols, col) in cols.runs() {
                    for row in own_rows.clone().filter(|row| layer.changed[0] >> row & 1 == 1) {
                        let (first, line) = (
                            lattice.index([layers.coordinate(nth), rows.coordinate(row), col]),
                            &layer.labels.0[row],
                        );
                        // SAFETY: the spans are those of the claimed tile.
                        let stored = unsafe { labels.of(claim, first..first + own_cols.len()) };
                        match <&mut [A::Label; SIDE]>::try_from(&mut *stored) {
                            Ok(whole) => merge(line, whole, &mut improved),
                            Err(_) => merge(
                                &line[own_cols.clone()],
                                stored,
                                &mut improved[own_cols.clone()],
                            ),
                        }
                    }
                }
            }
            if !own_layers.is_empty() {
                least[layer_part][row_part] = cols.parts().map(|own_cols| {
                    improved[own_cols].iter().copied().fold(A::Label::NONE, Label::least)
                });
            }
        }
    }
    least
}

/// Stores the better labels, and keeps the least of them in each lane of `improved`.
/// Around a short wrapped axis a tile holds a cell twice, so a stored label can be the better one.
#[inline(always)]
fn merge<L: Label>(labels: &[L], stored: &mut [L], improved: &mut [L]) {
    for ((&label, stored), improved) in labels.iter().zip(stored).zip(improved) {
        let old = stored.toggled();
        *improved = improved.least(if label < old { label } else { L::NONE });
        *stored = old.least(label).toggled();
    }
}
