//! Floods one block of up to 64 × 64 cells, held as one word a row with column *i* in bit *i*.
//!
//! A cell is *offered* once a step from a reached cell leads to it, and *reached* if it is also
//! open. Only offers are stored, so a wider window resumes the flood from the cells that it opens.

use super::corners::Land;
use crate::bits;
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

/// Offers to the blocks on the left, in line and on the right, by row from one above the block.
pub(super) struct Outflow {
    pub words: [[u64; SIDE + 2]; 3],
    /// A bit for each word that is not zero.
    pub rows: [u128; 3],
}

impl Spread {
    pub fn new(steps: impl Iterator<Item = Step>) -> Self {
        let mut enabled = [[[0; 3]; 3]; 3];
        for [layer, row, col] in steps.map(|step| step.map(|change| (change + 1) as usize)) {
            enabled[layer][row][col] = u64::MAX;
        }
        Self { enabled }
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
        let (mut flooded, mut count) = (0, 0);
        // Whole passes down and up let one visit to a row serve all the runs that wait in it.
        while pending != 0 {
            for is_downward in [true, false] {
                let mut ahead = pending;
                while ahead != 0 {
                    let row =
                        if is_downward { ahead.trailing_zeros() } else { ahead.ilog2() } as usize;
                    pending =
                        pending & !(1 << row) | self.flood_row(land, extent, row, open, offered);
                    (flooded, count) = (flooded | 1 << row, count + 1);
                    ahead =
                        pending & if is_downward { u64::MAX << row } else { !(u64::MAX << row) };
                }
            }
        }
        (flooded, count)
    }

    /// Floods along a row and offers to the rows beside it. Returns those of them that reach more.
    #[inline(always)]
    fn flood_row(
        &self,
        land: Option<&Land>,
        extent: Extent,
        row: usize,
        open: &[u64],
        offered: &mut [u64],
    ) -> u64 {
        let [leftward, _, rightward] = self.enabled[1][1];
        let mut reached = offered[row] & open[row];
        reached |=
            fill_right(reached, open[row]) & rightward | fill_left(reached, open[row]) & leftward;
        offered[row] |= reached | reached << 1 & rightward | reached >> 1 & leftward;
        let mut woken = 0;
        for change in [-1, 1] {
            let next = row.wrapping_add_signed(change.into());
            if next < extent.height {
                let [_, offer, _] = self.offers(land, extent, row, [0, change], reached);
                woken |= u64::from(offer & open[next] & !offered[next] != 0) << next;
                offered[next] |= offer;
            }
        }
        woken
    }

    /// The offers that the `reached` cells of a row make to the row and layer that are `change` away:
    /// to the last column of the block on the left, to this block's columns, and to the first on the right.
    #[inline(always)]
    pub fn offers(
        &self,
        land: Option<&Land>,
        extent: Extent,
        row: usize,
        change: [i8; 2],
        reached: u64,
    ) -> [u64; 3] {
        let line = [extent.first[0], extent.first[1] + row, extent.first[2]];
        let mut movers = self.enabled[(change[0] + 1) as usize][(change[1] + 1) as usize]
            .map(|enabled| enabled & reached);
        if let Some(land) = land {
            for (col, movers) in (-1..).zip(&mut movers).filter(|(_, movers)| **movers != 0) {
                *movers &= land.may_step(line, [change[0], change[1], col]);
            }
        }
        let [left, straight, right] = movers;
        [left & 1, left >> 1 | straight | right << 1, right >> (extent.width - 1)]
    }

    /// All the offers from the `flooded` rows that leave the block for the layer that is `layer` away.
    #[inline(always)]
    pub fn outflow(
        &self,
        land: Option<&Land>,
        extent: Extent,
        layer: i8,
        flooded: u64,
        reached: &[u64; SIDE],
        out: &mut Outflow,
    ) {
        let mut leaving = flooded;
        if layer == 0 {
            let sides = 1 | 1 << (extent.width - 1);
            leaving &= rows_where(reached.len(), |row| reached[row] & sides)
                | 1
                | 1 << (extent.height - 1);
        }
        out.rows = [0; 3];
        for row in bits::set(leaving) {
            for (target, change) in (row..).zip([-1, 0, 1]) {
                for (part, offer) in self
                    .offers(land, extent, row, [layer, change], reached[row])
                    .into_iter()
                    .enumerate()
                {
                    out.words[part][target] |= offer;
                    out.rows[part] |= u128::from(offer != 0) << target;
                }
            }
        }
    }
}

/// A bit for each of the first `count` rows whose word is not zero.
#[inline(always)]
pub(super) fn rows_where(count: usize, word: impl Fn(usize) -> u64) -> u64 {
    (0..count).fold(0, |rows, row| rows | u64::from(word(row) != 0) << row)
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
