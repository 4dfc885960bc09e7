//! One visit to a tile: copy it in, settle it, copy it back, and wake the owners of its changed ring.

use crate::vector::dispatch;

use super::due;
use super::kernel::{self, Moves, Workspace};
use super::lanes::{Lanes, Lines, Plane, SIDE};
use super::schedule::{Claim, Outcome};
use super::tiling::{Span, Tiling};
use crate::labels::{Costs, Label};
use crate::window::Rows;

/// One thread's means to visit tiles.
pub(super) struct Visitor<'a, A: Lanes> {
    costs: &'a Costs<'a, A>,
    tiling: &'a Tiling,
    moves: Moves,
    tile: Workspace<A::Label>,
    has_lengths: bool,
}

impl<'a, A: Lanes> Visitor<'a, A> {
    pub fn new(costs: &'a Costs<A>, tiling: &'a Tiling) -> Self {
        let lattice = &costs.plan.lattice;
        let tile = Workspace::new(tiling.most_layers(), lattice.steps.len());
        Self { costs, tiling, moves: Moves::new(lattice), tile, has_lengths: false }
    }

    /// `ends` are the flat indices of the ends that the tile owns.
    pub fn visit(
        &mut self,
        mut claim: Claim<A::Label>,
        ends: impl Iterator<Item = usize>,
        outcome: &mut Outcome,
    ) {
        let (spans, level) = (self.tiling.spans(claim.tile), self.costs.plan.level);
        let size = spans.map(|span| span.len());
        if size != self.tile.size {
            for layer in &mut self.tile.layers {
                (layer.labels, layer.costs[0]) = (Plane::NONE, Plane::NONE);
            }
            self.tile.size = size;
        }
        dispatch!(level, _ => self.load_labels(&mut claim, &spans));
        self.load_costs(&spans);
        dispatch!(level, simd => kernel::settle::<_, A>(simd, &self.moves, &mut self.tile));
        let least = dispatch!(level, _ => self.store_labels(&mut claim, &spans));
        for (part, &label) in least.as_flattened().as_flattened().iter().enumerate() {
            let part = [part / 9, part / 3 % 3, part % 3];
            if label != A::Label::NONE && part != [1; 3] {
                outcome.woken.push((self.tiling.beside(claim.tile, part), due(label)));
            }
        }
        for end in ends {
            // SAFETY: the tile owns its ends.
            outcome.horizon =
                outcome.horizon.min(due(unsafe { claim.labels(end..end + 1) }[0].toggled()));
        }
    }

    fn load_costs(&mut self, [layers, rows, cols]: &[Span; 3]) {
        let lattice = &self.costs.plan.lattice;
        for (nth, layer) in self.tile.layers[..layers.len()].iter_mut().enumerate() {
            for (own_rows, row) in rows.runs() {
                for (own_cols, col) in cols.runs() {
                    let first = lattice.index([layers.coordinate(nth), row, col]);
                    let source = Rows { first, width: own_cols.len(), stride: lattice.sides[2] };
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
            for (lengths, &step) in self.tile.lengths.iter_mut().zip(&lattice.steps) {
                *lengths = std::array::from_fn(|row| {
                    A::length(lattice.step_length(step, rows.coordinate(row.min(rows.len() - 1))))
                });
            }
            self.has_lengths = lattice.has_uniform_spacing();
        }
    }

    #[inline(always)]
    fn load_labels(&mut self, claim: &mut Claim<A::Label>, [layers, rows, cols]: &[Span; 3]) {
        let lattice = &self.costs.plan.lattice;
        for (nth, layer) in self.tile.layers[..layers.len()].iter_mut().enumerate() {
            for (own_cols, col) in cols.runs() {
                for (row, line) in layer.labels.0[..rows.len()].iter_mut().enumerate() {
                    let first = lattice.index([layers.coordinate(nth), rows.coordinate(row), col]);
                    // SAFETY: the spans are those of the claimed tile.
                    let stored = unsafe { claim.labels(first..first + own_cols.len()) };
                    match <&mut [A::Label; SIDE]>::try_from(&mut *stored) {
                        Ok(whole) => copy_toggled(whole, line),
                        Err(_) => copy_toggled(stored, &mut line[own_cols.clone()]),
                    }
                }
            }
            (layer.fresh, layer.changed) = (Lines::MAX >> (SIDE - rows.len()), 0);
        }
    }

    /// Returns the least improved label in each part of the tile.
    #[inline(always)]
    fn store_labels(
        &self,
        claim: &mut Claim<A::Label>,
        [layers, rows, cols]: &[Span; 3],
    ) -> [[[A::Label; 3]; 3]; 3] {
        let lattice = &self.costs.plan.lattice;
        let mut least = [[[A::Label::NONE; 3]; 3]; 3];
        for (layer_part, own_layers) in layers.parts().into_iter().enumerate() {
            for (row_part, own_rows) in rows.parts().into_iter().enumerate() {
                let mut improved = [A::Label::NONE; SIDE];
                for (own_cols, col) in cols.runs() {
                    for (nth, layer) in self
                        .tile
                        .layers
                        .iter()
                        .enumerate()
                        .take(own_layers.end)
                        .skip(own_layers.start)
                    {
                        for row in own_rows.clone().filter(|row| layer.changed >> row & 1 == 1) {
                            let (first, line) = (
                                lattice.index([layers.coordinate(nth), rows.coordinate(row), col]),
                                &layer.labels.0[row],
                            );
                            // SAFETY: the spans are those of the claimed tile.
                            let stored = unsafe { claim.labels(first..first + own_cols.len()) };
                            match <&mut [A::Label; SIDE]>::try_from(&mut *stored) {
                                Ok(whole) => merge(line, whole, &mut improved),
                                Err(_) => merge(
                                    &line[own_cols.clone()],
                                    stored,
                                    &mut improved[own_cols.clone()],
                                ),
                            }
                        }
                    }
                }
                for (col_part, own_cols) in cols.parts().into_iter().enumerate() {
                    least[layer_part][row_part][col_part] = improved[own_cols]
                        .iter()
                        .fold(A::Label::NONE, |least, &label| least.least(label));
                }
            }
        }
        least
    }
}

#[inline(always)]
fn copy_toggled<L: Label>(stored: &[L], labels: &mut [L]) {
    for (label, stored) in labels.iter_mut().zip(stored) {
        *label = stored.toggled();
    }
}

/// Stores the better labels, and keeps the least of them in each lane of `improved`.
/// Around a short wrapped axis a tile holds a cell twice, so a stored label can be the better one.
#[inline(always)]
fn merge<L: Label>(labels: &[L], stored: &mut [L], improved: &mut [L]) {
    for ((&label, stored), improved) in labels.iter().zip(stored).zip(improved) {
        let old = stored.toggled();
        *improved = improved.least(if label < old { label } else { L::NONE });
        *stored = old.least(label).toggled();
    }
}
