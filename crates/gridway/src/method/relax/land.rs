//! Which cells of a tile are not walls, and so which steps can be taken within it.

use super::plane::{Lines, SIDE, first_lines};
use super::tiling::{Span, patches};
use crate::plan::Plan;
use crate::plan::lattice::{Lattice, beside, reversed};
use crate::plan::window::{Window, scan};
use crate::query::{Corners, Step};
use crate::support::error::Result;
use crate::support::{bits, memory};

/// For each layer and row, the lanes that are in the tile and not walls.
pub(super) struct Land(Vec<[Lines; SIDE]>);

impl Land {
    pub fn new(layers: usize) -> Result<Self> {
        Ok(Self(memory::zeroed(layers)?))
    }

    pub fn read(&mut self, plan: &Plan, spans: &[Span; 3]) {
        self.0.fill([0; SIDE]);
        for (layer, open) in self.0[..spans[0].len()].iter_mut().enumerate() {
            for patch in patches(&plan.lattice, spans, layer) {
                let words = &mut [0; SIDE][..patch.rows.len()];
                scan(plan, Window::all(plan.grid.cell_type()), patch.source, words);
                for (lanes, word) in open[patch.rows].iter_mut().zip(words) {
                    *lanes |= (*word as Lines) << patch.cols.start;
                }
            }
        }
    }

    /// Whether the corner rule might block a step between two open cells of a tile of this size.
    pub fn has_corners(&self, lattice: &Lattice, [depth, height, width]: [usize; 3]) -> bool {
        let rows = |layer: usize| &self.0[layer][..height];
        if lattice.corners == Corners::NoSqueeze && lattice.ndim == 2 {
            // Two walls touch where a square of four cells is chequered.
            return rows(0).windows(2).any(|pair| {
                let differ = pair[0] ^ pair[1];
                differ & (differ >> 1) & (pair[0] ^ (pair[0] >> 1)) != 0
            });
        }
        (0..depth).flat_map(rows).any(|&open| open != first_lines(width))
    }

    /// For each row of a layer, the lanes that a step may enter from within the tile.
    #[inline(always)]
    pub fn may_enter(&self, lattice: &Lattice, layer: usize, step: Step) -> [Lines; SIDE] {
        let (back, mut allowed) = (reversed(step), [0; SIDE]);
        for &way in lattice.ways_past(step) {
            let sides = beside(back).enumerate().filter(|&(nth, _)| bits::has(way, nth));
            let mut clear = self.0[layer];
            for [layers, rows, shift] in sides.map(|(_, side)| side).chain([back]) {
                let other = self.0.get(layer.wrapping_add_signed(layers.into()));
                for (row, clear) in clear.iter_mut().enumerate() {
                    let row = row.wrapping_add_signed(rows.into());
                    let open = other.and_then(|rows| rows.get(row)).unwrap_or(&0);
                    *clear &= if shift < 0 { open << -shift } else { open >> shift };
                }
            }
            allowed.iter_mut().zip(clear).for_each(|(allowed, clear)| *allowed |= clear);
        }
        allowed
    }
}

/// Swaps the rows and the lanes of a square of bits, by swapping ever smaller blocks across its diagonal.
#[inline(always)]
pub(super) fn transposed(mut rows: [Lines; SIDE]) -> [Lines; SIDE] {
    // With a constant size, each round becomes a few vector operations.
    #[inline(always)]
    fn swap_blocks<const BLOCK: usize>(rows: &mut [Lines; SIDE]) {
        let low = Lines::MAX / ((1 << BLOCK) + 1);
        for [upper, lower] in rows.as_chunks_mut::<BLOCK>().0.as_chunks_mut().0 {
            for row in 0..BLOCK {
                let swapped = ((upper[row] >> BLOCK) ^ lower[row]) & low;
                upper[row] ^= swapped << BLOCK;
                lower[row] ^= swapped;
            }
        }
    }
    swap_blocks::<16>(&mut rows);
    swap_blocks::<8>(&mut rows);
    swap_blocks::<4>(&mut rows);
    swap_blocks::<2>(&mut rows);
    swap_blocks::<1>(&mut rows);
    rows
}
