//! The ordered search, for labels where moves can loop: Dijkstra's order, but over tiles.
//!
//! A tile is settled by itself with vector sweeps. Where that improves the ring around it, the
//! tiles that own those cells wait their turn, the least new label first. When no tile waits with a
//! label up to some bound, no step improves any such label, so they are all exact. They are also
//! unique, so the order in which threads take tiles cannot change an answer.
//!
//! On one thread, each visit makes at least one border cell final, so a tile gets a bounded number
//! of visits and the whole takes O(n log n) time, however the costs are spread. Memory is one label
//! for each cell near those reached. The idea is that of the heap-cell method (Chacon and
//! Vladimirsky 2012).

mod kernel;
mod lanes;
mod schedule;
mod tiling;
mod visit;

use std::ops::Range;
use std::sync::Mutex;

pub(crate) use lanes::Lanes;
use schedule::{Due, Outcome, Schedule};
use tiling::Tiling;
use visit::Visitor;

use crate::error::Result;
use crate::grid::Keyed;
use crate::labels::{Costs, Label};
use crate::threads::lock;
use crate::{memory, threads};

/// More threads than this mostly wait for the schedule's lock.
const MOST_THREADS: usize = 16;

/// Writes toggled labels over zeros, and returns the range of flat indices that it touched.
/// Labels up to the limit, or up to that of the best end, are final.
pub(crate) fn label<A: Lanes>(costs: &Costs<A>, labels: &mut [A::Label]) -> Result<Range<usize>> {
    let (plan, lattice) = (costs.plan, &costs.plan.lattice);
    let tiling = Tiling::new(lattice);
    let owner = |index: usize| tiling.owner(lattice.position(index));
    let mut seeded = Outcome { woken: Vec::new(), horizon: costs.worst_kept().map_or(0, due) };
    for &start in &plan.starts {
        let label = A::seed(costs.at(start));
        if label != A::Label::NONE {
            labels[start] = label.toggled();
            match seeded.woken.last_mut() {
                Some((tile, earliest)) if *tile == owner(start) => {
                    *earliest = due(label).min(*earliest)
                }
                _ => memory::push(&mut seeded.woken, (owner(start), due(label)))?,
            }
        }
    }
    let mut ends = memory::collect(plan.ends.iter().map(|&end| (tiling.number(owner(end)), end)))?;
    ends.sort_unstable();
    let touched = Mutex::new((plan.starts[0], plan.starts[plan.starts.len() - 1]));
    let schedule = Schedule::new(&tiling, labels, &seeded)?;
    threads::together(plan, plan.threads.min(MOST_THREADS), &|| {
        let (mut visitor, mut meter, (mut first, mut last)) =
            (Visitor::new(costs, &tiling), plan.monitor.meter(), *lock(&touched));
        schedule.work(&plan.monitor, &mut |claim, outcome| {
            let (number, spans) = (tiling.number(claim.tile), tiling.spans(claim.tile));
            let own_ends = ends[ends.partition_point(|end| end.0 < number)..]
                .iter()
                .take_while(|end| end.0 == number);
            visitor.visit(claim, own_ends.map(|end| end.1), outcome);
            first = first.min(lattice.index(spans.map(|span| span.extremes()[0])));
            last = last.max(lattice.index(spans.map(|span| span.extremes()[1])));
            meter.add(spans.iter().map(|span| span.len()).product())
        })?;
        let mut touched = lock(&touched);
        *touched = (touched.0.min(first), touched.1.max(last));
        Ok(())
    })?;
    let (first, last) = *lock(&touched);
    Ok(first..last + 1)
}

fn due<L: Keyed>(label: L) -> Due {
    label.key().into()
}
