//! The sweep for `other-column` under a rule that weighs each step: every pair of columns is a step of its own.
//!
//! A row's labels come from the row before, whose cells are tried from the least label on, until
//! one is no better than what has been found. Labels must never fall along a route. It takes
//! O(n × columns) time at worst for each time round wrapped rows, and O(columns) memory.

use std::ops::Range;

use crate::objective::{Label, Rule, Seeds, best_first};
use crate::plan::lattice::Direction;
use crate::support::error::Result;
use crate::support::memory;

/// Writes toggled labels over zeros, and returns the range of flat indices that it touched.
pub(crate) fn label_all<R: Rule>(
    rule: &R,
    seeds: &Seeds<R::Label>,
    labels: &mut [R::Label],
) -> Result<Range<usize>> {
    let (plan, [_, rows, cols]) = (rule.plan(), rule.plan().lattice.sides);
    let (lattice, mut meter) = (&plan.lattice, plan.crew.monitor.meter());
    seeds.iter().for_each(|(start, label)| labels[start] = label.toggled());
    let mut origins = memory::filled(cols, (R::Label::NONE, 0))?;
    loop {
        let mut has_improved = false;
        for row in (0..rows).map(|nth| if lattice.is_backward { rows - 1 - nth } else { nth }) {
            for (col, origin) in origins.iter_mut().enumerate() {
                *origin = (labels[row * cols + col].toggled(), col);
            }
            best_first(&mut origins);
            for col in 0..cols {
                let beside = [0, row, (col + 1) % cols];
                let Some(to) = lattice.moved(plan.grid, beside, col, Direction::Forward) else {
                    continue;
                };
                let cell = lattice.index(to);
                if !plan.grid.is_open(cell) {
                    continue;
                }
                let mut best = labels[cell].toggled();
                for &(label, from) in origins.iter().filter(|origin| origin.1 != col) {
                    if label >= best {
                        break;
                    }
                    best = best.least(rule.extend(label, &rule.crossing([0, row, from], to, col)));
                    meter.add(1)?;
                }
                has_improved |= best < labels[cell].toggled();
                labels[cell] = best.toggled();
            }
        }
        if !(has_improved && lattice.wraps[1]) {
            return Ok(0..labels.len());
        }
    }
}
