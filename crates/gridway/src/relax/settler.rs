//! One thread's copy of a tile: its costs, read from the grid, and the labels that it settles.

use super::kernel::{self, Layer, Moves, Workspace};
use super::lanes::{Lanes, SIDE};
use super::pull::Lengths;
use super::tiling::{Span, Tiling};
use crate::labels::Costs;
use crate::vector::dispatch;
use crate::window::Rows;

pub(super) struct Settler<'a, A: Lanes> {
    pub costs: &'a Costs<'a, A>,
    moves: Moves,
    tile: Workspace<A::Label>,
    has_lengths: bool,
}

impl<'a, A: Lanes> Settler<'a, A> {
    pub fn new(costs: &'a Costs<A>, tiling: &Tiling) -> Self {
        let lattice = &costs.plan.lattice;
        let tile = Workspace::new(tiling.most_layers());
        Self { costs, moves: Moves::new(lattice), tile, has_lengths: false }
    }

    /// The layers of the present tile.
    pub fn layers(&mut self) -> &mut [Layer<A::Label>] {
        &mut self.tile.layers[..self.tile.size[0]]
    }

    /// Reads a tile's costs. The caller then sets its labels, and marks those to sweep from as fresh.
    pub fn load(&mut self, spans: &[Span; 3]) {
        let size = spans.map(|span| span.len());
        self.tile.resize(size);
        let (lattice, [layers, rows, cols]) = (&self.costs.plan.lattice, spans);
        for (nth, layer) in self.tile.layers[..size[0]].iter_mut().enumerate() {
            (layer.fresh, layer.changed) = ([0; 2], [0; 2]);
            for (own_rows, row) in rows.runs() {
                for (own_cols, col) in cols.runs() {
                    let first = lattice.index([layers.coordinate(nth), row, col]);
                    let source = Rows { first, width: own_cols.len(), stride: lattice.sides[2] };
                    (0..own_rows.len()).for_each(|row| source.prefetch(self.costs.plan.grid, row));
                    let slots = own_rows.start * SIDE + own_cols.start
                        ..(own_rows.end - 1) * SIDE + own_cols.end;
                    self.costs.read(
                        source,
                        &mut layer.costs[0].0.as_flattened_mut()[slots.clone()],
                        SIDE,
                    );
                    if lattice.guards_corners {
                        self.costs.read_walls(
                            source,
                            &mut layer.walls[0].0.as_flattened_mut()[slots],
                            SIDE,
                        );
                    }
                }
            }
        }
        if A::USES_LENGTH && !self.has_lengths {
            let length = |step, row: usize| {
                A::length(lattice.step_length(step, rows.coordinate(row.min(size[1] - 1))))
            };
            let of_step = |&step| Lengths::new(std::array::from_fn(|row| length(step, row)));
            self.tile.lengths.clear();
            self.tile.lengths.extend(lattice.steps.iter().map(of_step));
            self.has_lengths = lattice.has_uniform_spacing();
        }
    }

    pub fn settle(&mut self) {
        dispatch!(self.costs.plan.level, simd => kernel::settle::<_, A>(simd, &self.moves, &mut self.tile));
    }
}
