//! What a cell holds until it has its number. Numbers are below all of these.

use crate::plan::lattice::{Lattice, Position, offset, reversed};

/// With the number of the step by which the cell is entered.
pub(super) const STEP: u32 = 1 << 31;
/// With a bit for each tight step into the cell, all of which are level.
pub(super) const LEVEL: u32 = 0b11 << 30;
/// Marks a step that crosses a wrapped border.
const ROUND: u32 = 1 << 29;

/// The link to the cell from which the `nth` step leads to `at`.
#[inline(always)]
pub(super) fn by_step(lattice: &Lattice, at: Position, nth: usize) -> u32 {
    let step = lattice.steps[nth];
    let stays =
        |axis: usize| at[axis].wrapping_add_signed((-step[axis]).into()) < lattice.sides[axis];
    STEP | nth as u32 | if (0..3).all(stays) { 0 } else { ROUND }
}

/// Follows links.
pub(super) struct Links<'a> {
    lattice: &'a Lattice,
    offsets: [isize; 32],
    wraps: bool,
}

impl<'a> Links<'a> {
    pub fn new(lattice: &'a Lattice) -> Self {
        let mut offsets = [0; 32];
        for (slot, &step) in offsets.iter_mut().zip(&lattice.steps) {
            *slot = -offset(step, lattice.sides[1], lattice.sides[2]);
        }
        Self { lattice, offsets, wraps: lattice.wraps.contains(&true) }
    }

    /// The link by which the `nth` step enters a cell.
    #[inline(always)]
    pub fn back(&self, cell: usize, nth: usize) -> u32 {
        if self.wraps {
            by_step(self.lattice, self.lattice.position(cell), nth)
        } else {
            STEP | nth as u32
        }
    }

    /// Where a cell's `nth` step leads, and the link back. For a step over a border it may give
    /// any index, but not that of a cell which the step can enter.
    #[inline(always)]
    pub fn onward(&self, cell: usize, nth: usize) -> Option<(usize, u32)> {
        let lattice = self.lattice;
        if !self.wraps {
            return Some((cell.wrapping_add_signed(-self.offsets[nth % 32]), STEP | nth as u32));
        }
        let to = lattice.neighbour(lattice.position(cell), lattice.steps[nth])?;
        Some((lattice.index(to), by_step(lattice, to, nth)))
    }

    #[inline(always)]
    pub fn follow(&self, cell: usize, link: u32) -> usize {
        let nth = link as usize % 32;
        if link & ROUND == 0 {
            cell.wrapping_add_signed(self.offsets[nth])
        } else {
            self.round(cell, nth)
        }
    }

    /// Where a cell's word leads, if it is a link that crosses no border. It holds within any part of the grid.
    #[inline(always)]
    pub fn follow_straight(&self, cell: usize, held: u32) -> Option<usize> {
        (STEP..STEP | ROUND).contains(&held).then(|| self.follow(cell, held))
    }

    /// Where the `nth` step into a cell comes from, if that is as far off for every cell.
    #[inline(always)]
    pub fn origin(&self, cell: usize, nth: usize) -> Option<usize> {
        cell.checked_add_signed(self.offsets[nth % 32]).filter(|_| !self.wraps)
    }

    /// Likewise, where the `nth` step from a cell leads.
    #[inline(always)]
    pub fn target(&self, cell: usize, nth: usize) -> Option<usize> {
        cell.checked_add_signed(-self.offsets[nth % 32]).filter(|_| !self.wraps)
    }

    #[cold]
    fn round(&self, cell: usize, nth: usize) -> usize {
        let lattice = self.lattice;
        let from = lattice.neighbour(lattice.position(cell), reversed(lattice.steps[nth]));
        lattice.index(from.expect("a link is a step that can be taken"))
    }
}
