//! The labels with which a search begins. Every method takes them from here.

use super::label::Label;
use super::rule::{Rule, Valued};
use crate::support::error::Result;
use crate::support::memory;

/// The plan's starts, each with its label.
pub(crate) struct Seeds<'a, L> {
    cells: &'a [usize],
    labels: Vec<L>,
}

impl<'a, L: Label> Seeds<'a, L> {
    /// Each start as a route of one cell.
    pub fn of(rule: &'a impl Rule<Label = L>) -> Result<Self> {
        let cells = &rule.plan().starts;
        Self::labelled(cells, cells.iter().map(|&start| rule.seed(start)))
    }

    /// Likewise, but a start for which the plan has a value goes on from that value.
    pub fn resumed(rule: &'a impl Valued<Label = L>) -> Result<Self> {
        let plan = rule.plan();
        let label = |(nth, &start): (usize, &usize)| match plan.start_values.get(nth) {
            Some(&Some(value)) => rule.label_of(value),
            _ => rule.seed(start),
        };
        Self::labelled(&plan.starts, plan.starts.iter().enumerate().map(label))
    }

    /// `cells` must be sorted. A start with the label `NONE` is no start.
    pub fn labelled(cells: &'a [usize], labels: impl Iterator<Item = L>) -> Result<Self> {
        Ok(Self { cells, labels: memory::collect(labels)? })
    }

    /// Flat indices in order, with their labels.
    pub fn iter(&self) -> impl Iterator<Item = (usize, L)> {
        self.from(0)
    }

    /// Likewise, from a flat index on.
    pub fn from(&self, first: usize) -> impl Iterator<Item = (usize, L)> {
        let skipped = self.cells.partition_point(|&cell| cell < first);
        let seeds =
            self.cells[skipped..].iter().copied().zip(self.labels[skipped..].iter().copied());
        seeds.filter(|&(_, label)| label != L::NONE)
    }

    /// Whether a route may begin at a cell with this label.
    #[inline]
    pub fn holds(&self, cell: usize, label: L) -> bool {
        self.cells.binary_search(&cell).is_ok_and(|nth| self.labels[nth] == label)
    }
}
