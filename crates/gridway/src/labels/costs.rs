//! Reads cells as the costs of an algebra. Methods that use it need not know the cell type.

use bytemuck::Zeroable;

use super::algebra::{Algebra, Label};
use crate::grid::{Key, wide_key};
use crate::plan::Plan;
use crate::vector::dispatch;
use crate::window::{Rows, Window};
use crate::{Element, with_element};

/// Cells are read this many at a time, a fixed count that compiles to straight vector code.
const BATCH: usize = 32;

/// A grid as an algebra sees it. Walls and cells outside the window cost `NONE`.
#[derive(Clone, Copy)]
pub(crate) struct Costs<'a, A> {
    pub plan: &'a Plan<'a>,
    pub algebra: A,
    pub window: Window,
}

impl<A: Algebra> Costs<'_, A> {
    /// The worst label that the limit keeps, or `None` if it keeps none.
    pub fn worst_kept(&self) -> Option<A::Label> {
        let worst =
            self.plan.limit.map_or(Some(A::Label::NONE), |limit| self.algebra.worst_within(limit));
        worst.filter(|_| !self.window.is_empty())
    }

    pub fn at(&self, index: usize) -> A::Label {
        let grid = self.plan.grid;
        with_element!(grid.cell_type(), T => {
            let cell = grid.slice::<T>()[index];
            let is_open = grid.is_data(cell) && self.window.holds(wide_key(cell)) && !grid.is_masked(index);
            if is_open { self.algebra.cost(cell) } else { A::Label::NONE }
        })
    }

    /// Writes one of `rows` at the start of each `pitch` items of `out`. The window must not be empty.
    pub fn read(&self, rows: Rows, out: &mut [A::Label], pitch: usize) {
        let grid = self.plan.grid;
        with_element!(grid.cell_type(), T => {
            if const { T::TYPE.is_among(A::READS) } {
                dispatch!(self.plan.level, _ => self.read_typed::<T>(rows, out, pitch));
            } else {
                unreachable!("an algebra is only given the types that it reads");
            }
        });
        if grid.mask_bytes().is_some() {
            dispatch!(self.plan.level, _ => self.close_masked(rows, out, pitch));
        }
    }

    /// Like `read`, but `NONE` for walls alone, and zero for all other cells.
    pub fn read_walls(&self, rows: Rows, out: &mut [A::Label], pitch: usize) {
        for (row, out) in out.chunks_mut(pitch).enumerate() {
            for (batch, out) in out[..rows.width].chunks_mut(BATCH).enumerate() {
                let walls = &mut [false; BATCH][..out.len()];
                self.plan.grid.read_walls(rows.first + row * rows.stride + batch * BATCH, walls);
                out.iter_mut().zip(walls).for_each(|(out, wall)| {
                    *out = if *wall { A::Label::NONE } else { A::Label::zeroed() }
                });
            }
        }
    }

    #[inline(always)]
    fn read_typed<T: Element>(&self, rows: Rows, out: &mut [A::Label], pitch: usize) {
        let (cells, algebra) = (self.plan.grid.slice::<T>(), self.algebra);
        let (low, high) = (T::Key::narrow(self.window.low), T::Key::narrow(self.window.high));
        let (has_nodata, nodata) = (
            self.plan.grid.nodata_key.is_some(),
            T::Key::narrow(self.plan.grid.nodata_key.unwrap_or(0)),
        );
        let cost = |cell: T| {
            let key = cell.key();
            let is_open = (low <= key) & (key <= high) & !(has_nodata & (key == nodata));
            std::hint::select_unpredictable(is_open, algebra.cost(cell), A::Label::NONE)
        };
        for (row, out) in out.chunks_mut(pitch).enumerate() {
            let (batches, rest) =
                cells[rows.first + row * rows.stride..][..rows.width].as_chunks::<BATCH>();
            let (out_batches, out_rest) = out[..rows.width].as_chunks_mut::<BATCH>();
            for (out, batch) in out_batches.iter_mut().zip(batches) {
                let batch = *batch;
                for lane in 0..BATCH {
                    out[lane] = cost(batch[lane]);
                }
            }
            for (out, &cell) in out_rest.iter_mut().zip(rest) {
                *out = cost(cell);
            }
        }
    }

    #[inline(always)]
    fn close_masked(&self, rows: Rows, out: &mut [A::Label], pitch: usize) {
        let (mask, masked) =
            (self.plan.grid.mask_bytes().unwrap_or_default(), self.plan.grid.masked);
        for (row, out) in out.chunks_mut(pitch).enumerate() {
            for (out, &byte) in
                out.iter_mut().zip(&mask[rows.first + row * rows.stride..][..rows.width])
            {
                *out = if byte == masked { A::Label::NONE } else { *out };
            }
        }
    }
}
