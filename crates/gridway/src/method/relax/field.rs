//! Relaxation for a field, which keeps every label in the field's own array.

use std::ops::Range;
use std::sync::Mutex;

use super::goals::Goals;
use super::kernel::Layer;
use super::loans::{Extent, Lender, Loan};
use super::news::News;
use super::plane::{Lines, SIDE};
use super::schedule::{Outcome, Schedule, Wake};
use super::task::{Task, due};
use super::tiling::{Span, Tile, Tiling};
use crate::grid::Keyed;
use crate::objective::Label;
use crate::support::error::Result;
use crate::support::threads::{self, lock};
use crate::support::vector::dispatch;
use crate::support::{bits, memory};

/// Writes toggled labels over zeros, and returns the range of flat indices that it touched.
/// Labels are final up to the limit, or up to that of the furthest goal.
pub(crate) fn label_all<L: Label + Keyed>(
    task: &Task<L>,
    labels: &mut [L],
) -> Result<Range<usize>> {
    let (plan, lattice) = (task.plan, &task.plan.lattice);
    let tiling = Tiling::new(lattice);
    let first = task.first_wakes(&tiling, |_, label| (due(label), 0))?;
    let schedule = Schedule::new(&tiling, &first)?;
    let news = News::new(&tiling, first.woken.iter().map(|wake| wake.tile))?;
    sow(task, labels)?;
    let labels = Lender::new(labels, lattice.sides);
    let goals = Goals::new(plan, &tiling)?;
    let touched = Mutex::new((plan.starts[0], plan.starts[plan.starts.len() - 1]));
    threads::together(&plan.crew, task.threads(), &|| {
        let (mut settler, mut meter) = ((task.new_settler)(&tiling)?, plan.crew.monitor.meter());
        let (mut first, mut last) = *lock(&touched);
        schedule.work(&plan.crew.monitor, &mut |tile, outcome| {
            let spans = tiling.spans(tile);
            let mut loan = labels.lend(extent(&spans));
            prefetch(&mut loan, &spans);
            settler.load(&spans);
            let fresh = news.take(tile, &spans);
            dispatch!(plan.crew.level, _ => copy_in(settler.layers(), &mut loan, &spans, fresh));
            settler.settle();
            let zones = spans.map(|span| tiling.zones(&span));
            let least =
                dispatch!(plan.crew.level, _ => copy_back(settler.layers(), &mut loan, &spans, &zones));
            wake_around(&tiling, &news, tile, &least, outcome);
            goals.note(tiling.number(tile), &spans, settler.layers(), outcome);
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

/// Writes the starts' labels. Scattered ones are the first to touch most pages, which is worth sharing out.
fn sow<L: Label>(task: &Task<L>, labels: &mut [L]) -> Result<()> {
    let size = task.plan.crew.tuning.link_task;
    let seeds = |first: usize| task.seeds.from(first).take_while(move |seed| seed.0 < first + size);
    let parts = (0..).step_by(size).zip(labels.chunks_mut(size));
    let parts = memory::collect(parts.filter(|part| seeds(part.0).next().is_some()))?;
    threads::for_each(&task.plan.crew, parts.into_iter(), |(first, labels)| {
        seeds(first).for_each(|(start, label)| labels[start - first] = label.toggled());
        Ok(())
    })
}

fn extent(spans: &[Span; 3]) -> Extent {
    spans.map(|span| {
        let mut runs = span.runs().map(|(own, first)| first..first + own.len());
        std::array::from_fn(|_| runs.next().unwrap_or_default())
    })
}

/// Wakes the tiles that must hear of the improved zones.
fn wake_around<L: Label + Keyed>(
    tiling: &Tiling,
    news: &News,
    tile: Tile,
    least: &[[[L; 3]; 3]; 3],
    outcome: &mut Outcome,
) {
    for (part, &label) in least.as_flattened().as_flattened().iter().enumerate() {
        let part = [part / 9, part / 3 % 3, part % 3];
        if label != L::NONE && part != [1; 3] {
            for tile in tiling.hearers(tile, part) {
                news.tell(tile, part);
                outcome.woken.push(Wake { tile, due: due(label), tie: 0 });
            }
        }
    }
}

/// Asks for the first layer's labels, which then arrive while the cells are read.
fn prefetch<L>(loan: &mut Loan<L>, [layers, rows, cols]: &[Span; 3]) {
    for (own_cols, col) in cols.runs() {
        for row in 0..rows.len() {
            let cols = col..col + own_cols.len();
            memory::prefetch(loan.line(layers.coordinate(0), rows.coordinate(row), cols));
        }
    }
}

#[inline(always)]
fn copy_in<L: Label>(
    tile: &mut [Layer<L>],
    loan: &mut Loan<L>,
    [layers, rows, cols]: &[Span; 3],
    fresh: [Lines; 2],
) {
    for (nth, layer) in tile.iter_mut().enumerate() {
        for (own_cols, col) in cols.runs() {
            for (row, line) in layer.labels.0[..rows.len()].iter_mut().enumerate() {
                let stored = loan.line(
                    layers.coordinate(nth),
                    rows.coordinate(row),
                    col..col + own_cols.len(),
                );
                // A whole line has a length that the compiler knows.
                match <&[L; SIDE]>::try_from(&*stored) {
                    Ok(whole) => (0..SIDE).for_each(|col| line[col] = whole[col].toggled()),
                    Err(_) => line[own_cols.clone()]
                        .iter_mut()
                        .zip(stored)
                        .for_each(|(label, stored)| *label = stored.toggled()),
                }
            }
        }
        layer.fresh = fresh;
    }
}

/// Returns the least improved label in each zone of the tile.
#[inline(always)]
fn copy_back<L: Label>(
    tile: &[Layer<L>],
    loan: &mut Loan<L>,
    [layers, rows, cols]: &[Span; 3],
    zones: &[[Range<usize>; 3]; 3],
) -> [[[L; 3]; 3]; 3] {
    let mut least = [[[L::NONE; 3]; 3]; 3];
    for (layer_part, own_layers) in zones[0].iter().enumerate() {
        for (row_part, own_rows) in zones[1].iter().enumerate() {
            let mut improved = [L::NONE; SIDE];
            for (nth, layer) in own_layers.clone().zip(&tile[own_layers.clone()]) {
                for (own_cols, col) in cols.runs() {
                    for row in own_rows.clone().filter(|&row| bits::has(layer.changed[0], row)) {
                        let line = &layer.labels.0[row];
                        let stored = loan.line(
                            layers.coordinate(nth),
                            rows.coordinate(row),
                            col..col + own_cols.len(),
                        );
                        match <&mut [L; SIDE]>::try_from(&mut *stored) {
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
                least[layer_part][row_part] = zones[2]
                    .clone()
                    .map(|own_cols| improved[own_cols].iter().copied().fold(L::NONE, Label::least));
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
