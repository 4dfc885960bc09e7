//! Links the cells on level ground, by a flood from those that have a link or a number.
//!
//! It takes a run of a row at a time, and the newest first, so that it stays within the cache.

use std::ops::Range;

use super::link::{LEVEL, Links};
use crate::plan::Plan;
use crate::support::error::Result;
use crate::support::vector::dispatch;
use crate::support::{bits, memory, threads};

/// The cells that are passed over together where none is on the shore.
const RUN: usize = 16;

pub(super) fn link_all(plan: &Plan, links: &mut [u32]) -> Result<()> {
    let (steps, mut meter) = (Links::new(&plan.lattice), plan.crew.monitor.meter());
    let [leftward, rightward] =
        [-1, 1].map(|col| plan.lattice.steps.iter().position(|&step| step == [0, 0, col]));
    let shore = shore(plan, &steps, links)?;
    shore.iter().flatten().for_each(|&(cell, link)| links[cell] = link);
    let mut runs = Vec::new();
    for (cell, _) in shore.into_iter().flatten() {
        memory::push(&mut runs, cell..cell + 1)?;
        while let Some(run) = runs.pop() {
            for nth in 0..plan.lattice.steps.len() {
                if !may_enter(&steps, links, &run, nth) {
                    continue;
                }
                for from in run.clone() {
                    let Some(cell) = enter(&steps, links, from, nth) else { continue };
                    let (mut first, mut end) = (cell, cell + 1);
                    while first > 0 && extend(&steps, links, [first, first - 1], leftward) {
                        first -= 1;
                    }
                    while extend(&steps, links, [end - 1, end], rightward) {
                        end += 1;
                    }
                    memory::push(&mut runs, first..end)?;
                }
            }
            meter.add(4 * run.len())?;
        }
    }
    Ok(())
}

/// Links the cell beside a run's end, if a step leads there that does not go round a wrapped border.
#[inline(always)]
fn extend(steps: &Links, links: &mut [u32], [from, to]: [usize; 2], nth: Option<usize>) -> bool {
    let Some(nth) = nth else { return false };
    matches!(steps.onward(from, nth), Some((cell, _)) if cell == to)
        && enter(steps, links, from, nth).is_some()
}

/// A look at a whole run, which rules out most steps.
#[inline(always)]
fn may_enter(steps: &Links, links: &[u32], run: &Range<usize>, nth: usize) -> bool {
    let cells = steps.target(run.start, nth).and_then(|first| links.get(first..)?.get(..run.len()));
    cells.is_none_or(|cells| cells.iter().fold(false, |any, &held| any | is_level_by(held, nth)))
}

/// Links the cell that the `nth` step leads to, if that is level and the step is tight.
#[inline(always)]
fn enter(steps: &Links, links: &mut [u32], from: usize, nth: usize) -> Option<usize> {
    let (cell, link) = steps.onward(from, nth)?;
    *links.get_mut(cell).filter(|held| is_level_by(**held, nth))? = link;
    Some(cell)
}

#[inline(always)]
fn is_level_by(held: u32, nth: usize) -> bool {
    let wanted = LEVEL | 1 << nth;
    held & wanted == wanted
}

/// The level cells that a tight step enters from other ground, in order, each with that link.
fn shore(plan: &Plan, steps: &Links, links: &[u32]) -> Result<Vec<Vec<(usize, u32)>>> {
    let size = plan.crew.tuning.link_task / 2;
    let mut found = memory::collect(links.chunks(size).map(|_| Vec::new()))?;
    let tasks = links.chunks(size).enumerate().zip(&mut found);
    threads::for_each(&plan.crew, tasks, |((task, own), found)| {
        for (first, run) in (task * size..).step_by(RUN).zip(own.chunks(RUN)) {
            if !dispatch!(plan.crew.level, _ => may_hold_shore(plan, steps, links, first)) {
                continue;
            }
            for (cell, held) in (first..).zip(run).filter(|(_, held)| **held > LEVEL) {
                let mut tight = bits::set((held & !LEVEL).into()).map(|nth| steps.back(cell, nth));
                if let Some(link) = tight.find(|&link| links[steps.follow(cell, link)] < LEVEL) {
                    memory::push(found, (cell, link))?;
                }
            }
        }
        plan.crew.monitor.record(size / 2)
    })?;
    Ok(found)
}

#[inline(always)]
fn may_hold_shore(plan: &Plan, steps: &Links, links: &[u32], first: usize) -> bool {
    let run_at = |first: usize| links.get(first..)?.first_chunk::<RUN>();
    let (Some(run), mut entering) = (run_at(first), [0; RUN]) else { return true };
    for nth in 0..plan.lattice.steps.len() {
        let Some(origins) = steps.origin(first, nth).and_then(run_at) else { return true };
        for lane in 0..RUN {
            entering[lane] |= if origins[lane] < LEVEL { 1 << nth } else { 0 };
        }
    }
    (0..RUN)
        .fold(0, |any, lane| any | if run[lane] > LEVEL { run[lane] & entering[lane] } else { 0 })
        != 0
}
