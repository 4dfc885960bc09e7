//! Settles tiles under a rule with one cost a cell, whose step is cheap enough to work out on every sweep.

use fearless_simd::prelude::*;

use super::kernel::{self, Changes, Ground, Layer, Pull, Pulls, Sweep, Workspace};
use super::land::{Land, transposed};
use super::plane::{Line, Lines, Plane, SIDE, first_lines, transpose};
use super::pull::{Between, Lengths, pull};
use super::task::{Settle, Task};
use super::tiling::{Span, Tiling, patches};
use crate::objective::{Costs, Lanes, Rule, Seeds};
use crate::plan::stencil::Stencil;
use crate::support::error::Result;
use crate::support::memory;
use crate::support::vector::dispatch;

pub(crate) fn by_cells<'a, A: Lanes>(
    costs: &'a Costs<A>,
    seeds: &'a Seeds<A::Label>,
) -> Task<'a, A::Label> {
    Task {
        plan: costs.plan,
        seeds,
        worst: costs.worst_kept(),
        new_settler: Box::new(|tiling| Ok(Box::new(CellSettler::new(costs, tiling)?))),
    }
}

pub(super) struct CellSettler<'a, A: Lanes> {
    pub costs: &'a Costs<'a, A>,
    pub pulls: Pulls,
    pub cells: Cells<A>,
    land: Land,
    pub tile: Workspace<A::Label>,
    has_lengths: bool,
}

pub(super) struct Cells<A: Lanes> {
    /// For each layer, its costs and their transpose. Cells beyond the tile are walls.
    costs: Vec<[Plane<A::Label>; 2]>,
    /// For each step, its length into each row.
    lengths: Vec<Lengths<A::Label>>,
    /// For each layer and step, the lanes of each row that it may enter, and the transpose of that.
    /// It is empty if the corner rule blocks no step in the tile.
    gates: Vec<[[Lines; SIDE]; 2]>,
    step_count: usize,
}

impl<'a, A: Lanes> CellSettler<'a, A> {
    pub fn new(costs: &'a Costs<A>, tiling: &Tiling) -> Result<Self> {
        let lattice = &costs.plan.lattice;
        let cells = Cells {
            costs: memory::zeroed(tiling.most_layers())?,
            lengths: memory::zeroed(if A::USES_LENGTH { lattice.steps.len() } else { 0 })?,
            gates: Vec::new(),
            step_count: lattice.steps.len(),
        };
        let pulls =
            Pulls::new(&Stencil::of(lattice.steps.iter().copied()), lattice.has_diagonals());
        let tile = Workspace::new(tiling.most_layers())?;
        let land = Land::new(tiling.most_layers())?;
        Ok(Self { costs, pulls, cells, land, tile, has_lengths: false })
    }

    fn read_gates(&mut self, spans: &[Span; 3]) {
        let (lattice, size) = (&self.costs.plan.lattice, self.tile.size);
        self.land.read(self.costs.plan, spans);
        self.cells.gates.clear();
        if self.land.has_corners(lattice, size) {
            for layer in 0..size[0] {
                let gates =
                    lattice.steps.iter().map(|&step| self.land.may_enter(lattice, layer, step));
                self.cells.gates.extend(gates.map(|rows| [rows, transposed(rows)]));
            }
        }
    }
}

impl<A: Lanes> Settle<A::Label> for CellSettler<'_, A> {
    fn load(&mut self, spans: &[Span; 3]) {
        let (size, plan) = (spans.map(|span| span.len()), self.costs.plan);
        let is_resized = self.tile.begin(size);
        for (nth, costs) in self.cells.costs[..size[0]].iter_mut().enumerate() {
            if is_resized {
                costs.iter_mut().for_each(Plane::clear);
            }
            for patch in patches(&plan.lattice, spans, nth) {
                patch.prefetch(plan.grid);
                self.costs.read(patch.source, patch.of(&mut costs[0]), SIDE);
            }
        }
        if plan.lattice.guards_corners() {
            self.read_gates(spans);
        }
        if A::USES_LENGTH && !self.has_lengths {
            let row_of = |row: usize| spans[1].coordinate(row.min(size[1] - 1));
            for (lengths, &step) in self.cells.lengths.iter_mut().zip(&plan.lattice.steps) {
                lengths.set(|row| A::length(plan.lattice.step_length(step, row_of(row))));
            }
            self.has_lengths = plan.lattice.has_uniform_spacing();
        }
    }

    fn layers(&mut self) -> &mut [Layer<A::Label>] {
        self.tile.layers()
    }

    fn settle(&mut self) {
        dispatch!(self.costs.plan.crew.level, simd => {
            self.cells.mirror(simd, self.tile.size);
            kernel::settle(simd, &self.pulls, &self.cells, &mut self.tile)
        });
    }
}

impl<A: Lanes> Cells<A> {
    #[inline(always)]
    pub fn mirror<S: Simd>(&mut self, simd: S, [depth, height, width]: [usize; 3]) {
        let (rows, cols) = (first_lines(height), first_lines(width));
        for [plane, mirrored] in &mut self.costs[..depth] {
            transpose::<S, A::Vector<S>>(simd, plane, mirrored, rows, cols);
        }
    }

    /// What a sweep's moves from one line to the next read.
    #[inline(always)]
    pub fn between(
        &self,
        sweep: Sweep,
        moves: &Pull,
        [line, next]: [usize; 2],
    ) -> Between<'_, A::Label> {
        let costs = &self.costs[sweep.layer][sweep.view].0;
        Between {
            costs: [&costs[line], &costs[next]],
            gates: self.gates(moves, sweep.layer, sweep.view, next),
            lengths: &self.lengths,
            row: (sweep.view == 0).then_some(next),
        }
    }

    /// The length into each row of three moves, which must all exist.
    #[inline(always)]
    pub fn lengths_by_row(&self, moves: &Pull) -> [&[A::Label; SIDE]; 3] {
        moves.map(|step| &self.lengths[step.expect("no move is left out")].by_row)
    }

    /// The lanes of a line that each of some moves may enter.
    #[inline(always)]
    fn gates(&self, moves: &Pull, layer: usize, view: usize, line: usize) -> Option<[Lines; 3]> {
        if self.gates.is_empty() {
            return None;
        }
        let gate = |step: usize| self.gates[layer * self.step_count + step][view][line];
        Some([moves[0].map_or(0, gate), moves[1].map_or(0, gate), moves[2].map_or(0, gate)])
    }
}

impl<A: Lanes> Ground for Cells<A> {
    type Label = A::Label;
    type Vector<S: Simd> = A::Vector<S>;

    #[inline(always)]
    fn sweep<S: Simd>(
        &self,
        simd: S,
        sweep: Sweep,
        moves: &Pull,
        labels: &mut Plane<A::Label>,
    ) -> Changes {
        sweep.run(
            simd,
            labels,
            false,
            #[inline(always)]
            |labels, lines @ [_, next], carried| {
                let between = self.between(sweep, moves, lines);
                pull::<S, A>(simd, moves, &between, carried, &mut labels.0[next])
            },
        )
    }

    #[inline(always)]
    fn pull_across<S: Simd>(
        &self,
        simd: S,
        moves: &Pull,
        [layers, [row, next]]: [[usize; 2]; 2],
        source: &mut Line<A::Vector<S>>,
        target: &mut [A::Label; SIDE],
    ) -> Lines {
        let between = Between {
            costs: [&self.costs[layers[0]][0].0[row], &self.costs[layers[1]][0].0[next]],
            gates: self.gates(moves, layers[1], 0, next),
            lengths: &self.lengths,
            row: Some(next),
        };
        pull::<S, A>(simd, moves, &between, source, target)
    }
}
