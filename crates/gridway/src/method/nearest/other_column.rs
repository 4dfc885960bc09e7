//! The numbers under `other-column`, where a cell has too many steps to try them all.

use super::tight::Ground;
use crate::objective::{Rule, best_first};
use crate::support::error::Result;
use crate::support::memory;

/// Numbers each row from the one before. Wrapped rows take laps until nothing changes.
pub(super) fn number<'a, R: Rule>(
    ground: &Ground<R>,
    roots: impl Iterator<Item = &'a (usize, u32)>,
    numbers: &mut [u32],
) -> Result<()> {
    let plan = ground.rule.plan();
    let (lattice, [_, rows, cols]) = (&plan.lattice, plan.lattice.sides);
    let mut is_numbered = memory::zeroed::<bool>(numbers.len())?;
    roots.for_each(|&(cell, number)| (numbers[cell], is_numbered[cell]) = (number, true));
    // If a step is the same from any cell, the best of the others in a row is tight or none is.
    let tries = if R::USES_ORIGIN { cols } else { 1 };
    let (mut sources, mut meter) = (Vec::new(), plan.crew.monitor.meter());
    memory::reserve(&mut sources, cols)?;
    loop {
        let mut has_changed = false;
        for nth in usize::from(!lattice.wraps[1])..rows {
            let in_order = |nth: usize| if lattice.is_backward { rows - 1 - nth } else { nth };
            let [row, before] = [nth, (nth + rows - 1) % rows].map(in_order);
            sources.clear();
            let numbered = (0..cols).filter(|col| is_numbered[before * cols + col]);
            sources.extend(numbered.map(|col| (ground.label(before * cols + col), col)));
            best_first(&mut sources);
            for (col, cell) in (row * cols..).take(cols).enumerate() {
                if is_numbered[cell] || !ground.counts(cell) {
                    continue;
                }
                let source = sources
                    .iter()
                    .map(|source| source.1)
                    .filter(|&other| other != col)
                    .take(tries)
                    .find(|&other| ground.is_tight(before * cols + other, cell, col));
                if let Some(other) = source {
                    numbers[cell] = numbers[before * cols + other];
                    (is_numbered[cell], has_changed) = (true, true);
                }
                meter.add(tries)?;
            }
        }
        if !(has_changed && lattice.wraps[1]) {
            return Ok(());
        }
    }
}
