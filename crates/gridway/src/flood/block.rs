//! Floods one block of up to 64 × 64 cells, held as one word a row with column *i* in bit *i*.
//!
//! A cell is *offered* once a step from a reached cell leads to it, and *reached* if it is also
//! open. Only offers are stored, so a wider window resumes the flood from the cells that it opens.

use super::corners::Land;
use super::set_bits;
use crate::lattice::Position;
use crate::query::Step;

pub(super) const SIDE: usize = 64;

/// The moves of one side of the flood.
pub(super) struct Spread {
    /// All ones for each move, indexed by its change of layer, row and column, each plus one.
    enabled: [[[u64; 3]; 3]; 3],
}

/// Where a block lies in the grid.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub first: Position,
    pub height: usize,
    pub width: usize,
}

/// Offers to one layer, by the block's rows with one more at each end.
pub(super) struct Outflow {
    /// For the blocks to the left and right, only bit 0 is used.
    pub left_centre_right: [[u64; SIDE + 2]; 3],
}

impl Spread {
    pub fn new(steps: impl Iterator<Item = Step>) -> Self {
        let mut enabled = [[[0; 3]; 3]; 3];
        for [layer, row, col] in steps.map(|step| step.map(|change| (change + 1) as usize)) {
            enabled[layer][row][col] = u64::MAX;
        }
        Self { enabled }
    }

    /// The cells of `reached` that may move left, straight and right while they change layer and row.
    #[inline(always)]
    fn movers(
        &self,
        land: Option<&Land>,
        line: Position,
        [layer, row]: [i8; 2],
        reached: u64,
    ) -> [u64; 3] {
        let mut movers =
            self.enabled[(layer + 1) as usize][(row + 1) as usize].map(|enabled| enabled & reached);
        if let Some(land) = land {
            for (col, movers) in (-1..).zip(&mut movers).filter(|(_, movers)| **movers != 0) {
                *movers &= land.may_step(line, [layer, row, col]);
            }
        }
        movers
    }

    /// Floods from the `pending` rows until nothing is new. Returns the rows that were flooded,
    /// and how many times.
    #[inline(always)]
    pub fn settle(
        &self,
        land: Option<&Land>,
        extent: Extent,
        open: &[u64],
        offered: &mut [u64],
        mut pending: u64,
    ) -> (u64, usize) {
        let [leftward, _, rightward] = self.enabled[1][1];
        let (mut flooded, mut count) = (0, 0);
        let mut flood_row = |row: usize| {
            let mut reached = offered[row] & open[row];
            reached |= fill_right(reached, open[row]) & rightward
                | fill_left(reached, open[row]) & leftward;
            offered[row] |= reached | reached << 1 & rightward | reached >> 1 & leftward;
            flooded |= 1 << row;
            count += 1;
            let line = [extent.first[0], extent.first[1] + row, extent.first[2]];
            let mut woken = 0;
            for change in [-1, 1] {
                let next = row.wrapping_add_signed(change.into());
                if next < extent.height {
                    let [left, straight, right] = self.movers(land, line, [0, change], reached);
                    let offer = left >> 1 | straight | right << 1;
                    woken |= u64::from(offer & open[next] & !offered[next] != 0) << next;
                    offered[next] |= offer;
                }
            }
            woken
        };
        // Whole passes down and up let one visit to a row serve all the runs that wait in it.
        while pending != 0 {
            let mut ahead = pending;
            while ahead != 0 {
                let row = ahead.trailing_zeros() as usize;
                pending = pending & !(1 << row) | flood_row(row);
                ahead = pending & u64::MAX << row;
            }
            ahead = pending;
            while ahead != 0 {
                let row = ahead.ilog2() as usize;
                pending = pending & !(1 << row) | flood_row(row);
                ahead = pending & !(u64::MAX << row);
            }
        }
        (flooded, count)
    }

    /// The offers that the `rows` of a block make to the layer that is `layer` away.
    #[inline(always)]
    pub fn outflow(
        &self,
        land: Option<&Land>,
        extent: Extent,
        layer: i8,
        rows: u64,
        reached: impl Fn(usize) -> u64,
    ) -> Outflow {
        let [mut to_left, mut centre, mut to_right] = [[0; SIDE + 2]; 3];
        for row in set_bits(rows) {
            let line = [extent.first[0], extent.first[1] + row, extent.first[2]];
            for (target, change) in (row..).zip([-1, 0, 1]) {
                let [left, straight, right] =
                    self.movers(land, line, [layer, change], reached(row));
                to_left[target] |= left & 1;
                centre[target] |= left >> 1 | straight | right << 1;
                to_right[target] |= right >> (extent.width - 1);
            }
        }
        Outflow { left_centre_right: [to_left, centre, to_right] }
    }
}

/// The open cells at or right of a seed in its run: the carry of an addition runs along them.
#[inline(always)]
fn fill_right(seeds: u64, open: u64) -> u64 {
    (open.wrapping_add(seeds) ^ open) & open
}

/// The open cells at or left of a seed in its run, by doubling strides.
#[inline(always)]
fn fill_left(mut seeds: u64, open: u64) -> u64 {
    let mut clear_stride = open;
    for stride in [1, 2, 4, 8, 16, 32] {
        // Runs in rough grids are short, so the long strides are seldom needed there.
        if stride == 8 && seeds >> 1 & open & !seeds == 0 {
            break;
        }
        seeds |= seeds >> stride & clear_stride;
        clear_stride &= clear_stride >> stride;
    }
    seeds
}
