//! Relaxes the steps within one tile until no label improves.
//!
//! A sweep takes, line after line, all the moves that lead to the next line, a whole line of
//! vectors at a time. Sweeps go down and up, then down and up a transposed copy, which is right and
//! left. Lines are only swept from if they changed since the last sweep that way.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;

use super::lanes::{Lanes, Line, Lines, Plane, SIDE, first_lines, transpose};
use super::pull::{Between, Lengths, Pull, pull};
use crate::labels::Label;
use crate::lattice::Lattice;

/// The lattice's steps, grouped as the sweeps take them.
pub(super) struct Moves {
    /// Indexed by whether the plane is transposed, then by whether the sweep goes forward.
    in_plane: [[Pull; 2]; 2],
    /// Indexed by whether the move goes to the next layer, then by its change of row plus one.
    across_layers: [[Pull; 3]; 2],
    has_diagonals: bool,
    is_guarded: bool,
}

impl Moves {
    pub fn new(lattice: &Lattice) -> Self {
        let find = |step| lattice.steps.iter().position(|&known| known == step);
        let by_row = |layer, row| [-1, 0, 1].map(|col| find([layer, row, col]));
        Self {
            in_plane: [
                [-1, 1].map(|row| by_row(0, row)),
                [-1, 1].map(|col| [-1, 0, 1].map(|row| find([0, row, col]))),
            ],
            across_layers: [-1, 1].map(|layer| [-1, 0, 1].map(|row| by_row(layer, row))),
            has_diagonals: lattice.has_diagonals(),
            is_guarded: lattice.guards_corners,
        }
    }
}

/// One layer of a tile. Each pair is the plane and its transpose. Cells beyond the tile are walls.
#[derive(Zeroable)]
pub(super) struct Layer<L> {
    pub labels: Plane<L>,
    pub costs: [Plane<L>; 2],
    /// `NONE` for a wall and zero for other cells. Only the corner rule reads them.
    pub walls: [Plane<L>; 2],
    /// The rows and the columns that are to be swept from.
    pub fresh: [Lines; 2],
    /// Those that have changed since the tile was loaded.
    pub changed: [Lines; 2],
}

pub(super) struct Workspace<L> {
    pub layers: Vec<Layer<L>>,
    /// The layers, rows and columns in use.
    pub size: [usize; 3],
    /// For each step, its length into each row.
    pub lengths: Vec<Lengths<L>>,
    transposed: Box<Plane<L>>,
}

impl<L: Label> Workspace<L> {
    pub fn new(layers: usize) -> Self {
        Self {
            layers: bytemuck::zeroed_vec(layers),
            size: [0; 3],
            lengths: Vec::new(),
            transposed: bytemuck::zeroed_box(),
        }
    }

    /// Sets the size of the tile, and makes walls of the cells beyond it.
    pub fn resize(&mut self, size: [usize; 3]) {
        if size != std::mem::replace(&mut self.size, size) {
            self.transposed.clear();
            for layer in &mut self.layers[..size[0]] {
                layer.labels.clear();
                layer.costs.iter_mut().for_each(Plane::clear);
            }
        }
    }
}

/// What a sweep changed.
#[derive(Clone, Copy, Default)]
struct Changes {
    lines: Lines,
    lanes: Lines,
}

impl Changes {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self { lines: self.lines | other.lines, lanes: self.lanes | other.lanes }
    }

    #[inline(always)]
    fn in_line(line: usize, lanes: Lines) -> Self {
        Self { lines: Lines::from(lanes != 0) << line, lanes }
    }

    #[inline(always)]
    fn add_to(self, [rows, cols]: &mut [Lines; 2]) {
        (*rows, *cols) = (*rows | self.lines, *cols | self.lanes);
    }
}

#[inline(always)]
pub(super) fn settle<S: Simd, A: Lanes>(simd: S, moves: &Moves, tile: &mut Workspace<A::Label>) {
    let [depth, height, width] = tile.size;
    for layer in &mut tile.layers[..depth] {
        for [plane, mirrored] in
            [&mut layer.costs, &mut layer.walls].into_iter().take(1 + usize::from(moves.is_guarded))
        {
            transpose::<S, A::Vector<S>>(
                simd,
                plane,
                mirrored,
                first_lines(height),
                first_lines(width),
            );
        }
    }
    // For each layer, the rows not yet offered to the layer before it and to the one after.
    let mut unsent = [[0; 2]; SIDE];
    unsent
        .iter_mut()
        .zip(&tile.layers[..depth])
        .for_each(|(unsent, layer)| *unsent = [layer.fresh[0]; 2]);
    let mut is_forward = true;
    loop {
        for nth in 0..depth {
            let layer = if is_forward { nth } else { depth - 1 - nth };
            let mut pulled = Changes::default();
            if nth > 0 {
                let source = if is_forward { layer - 1 } else { layer + 1 };
                let from_rows = std::mem::take(&mut unsent[source][usize::from(is_forward)]);
                pulled = pull_layer::<S, A>(simd, moves, tile, [source, layer], from_rows);
                pulled.add_to(&mut tile.layers[layer].fresh);
            }
            let changes = pulled.and(settle_plane::<S, A>(simd, moves, tile, layer));
            changes.add_to(&mut tile.layers[layer].changed);
            unsent[layer] = unsent[layer].map(|rows| rows | changes.lines);
        }
        is_forward = !is_forward;
        let senders = if is_forward { 0..depth - 1 } else { 1..depth };
        if unsent[senders].iter().all(|rows| rows[usize::from(is_forward)] == 0) {
            return;
        }
    }
}

/// Settles one layer by itself, and returns the rows and columns that changed.
#[inline(always)]
fn settle_plane<S: Simd, A: Lanes>(
    simd: S,
    moves: &Moves,
    tile: &mut Workspace<A::Label>,
    layer: usize,
) -> Changes {
    let Workspace { layers, size: [_, height, width], lengths, transposed } = tile;
    let Layer { labels, costs, walls, fresh, .. } = &mut layers[layer];
    let mut fresh = std::mem::take(fresh);
    let (mut changed, mut is_copied, mut view) = (Changes::default(), false, 0);
    while fresh != [0; 2] {
        let (plane, other) = if view == 0 {
            (&mut *labels, &mut **transposed)
        } else {
            (&mut **transposed, &mut *labels)
        };
        let sweep = Sweep {
            costs: &costs[view],
            walls: moves.is_guarded.then_some(&walls[view]),
            lengths,
            is_transposed: view == 1,
            count: if view == 0 { *height } else { *width },
        };
        let (mut all, mut from_lines) = (Changes::default(), fresh[view]);
        for is_forward in [true, false] {
            let changes = sweep.run::<S, A>(
                simd,
                plane,
                &moves.in_plane[view][usize::from(is_forward)],
                is_forward,
                from_lines,
            );
            all = all.and(changes);
            // A straight step back cannot improve the cell that it came from, but a diagonal one can.
            fresh[view] = if moves.has_diagonals { changes.lines } else { 0 };
            from_lines |= fresh[view];
        }
        fresh[1 - view] |= all.lanes;
        changed = changed.and(if view == 0 {
            all
        } else {
            Changes { lines: all.lanes, lanes: all.lines }
        });
        let copied = if is_copied {
            all
        } else {
            Changes { lines: first_lines(*height), lanes: first_lines(*width) }
        };
        transpose::<S, A::Vector<S>>(simd, plane, other, copied.lines, copied.lanes);
        (is_copied, view) = (true, 1 - view);
    }
    changed
}

struct Sweep<'a, L> {
    costs: &'a Plane<L>,
    walls: Option<&'a Plane<L>>,
    lengths: &'a [Lengths<L>],
    is_transposed: bool,
    count: usize,
}

impl<L: Label> Sweep<'_, L> {
    /// Sweeps on from each of `from_lines` for as long as labels improve.
    #[inline(always)]
    fn run<S: Simd, A: Lanes<Label = L>>(
        &self,
        simd: S,
        labels: &mut Plane<L>,
        moves: &Pull,
        is_forward: bool,
        from_lines: Lines,
    ) -> Changes {
        let mut changes = Changes::default();
        let last = if is_forward { self.count - 1 } else { 0 };
        let mut waiting = from_lines & !(1 << last);
        while waiting != 0 {
            let mut line =
                if is_forward { waiting.trailing_zeros() } else { waiting.ilog2() } as usize % SIDE;
            let mut carried = Line::<A::Vector<S>>::load(simd, &labels.0[line]);
            loop {
                waiting &= !(1 << line);
                let next = if is_forward { line + 1 } else { line - 1 } % SIDE;
                let between = Between {
                    costs: [&self.costs.0[line], &self.costs.0[next]],
                    walls: self.walls.map(|walls| {
                        [&walls.0[line], &walls.0[next], &walls.0[line], &walls.0[next]]
                    }),
                    lengths: self.lengths,
                    row: (!self.is_transposed).then_some(next),
                };
                let lanes = pull::<S, A>(simd, moves, &between, &mut carried, &mut labels.0[next]);
                changes = changes.and(Changes::in_line(next, lanes));
                if next == last || lanes | waiting & 1 << next == 0 {
                    break;
                }
                line = next;
            }
        }
        changes
    }
}

/// Takes the moves from `from_rows` of one layer to the next.
#[inline(always)]
fn pull_layer<S: Simd, A: Lanes>(
    simd: S,
    moves: &Moves,
    tile: &mut Workspace<A::Label>,
    layers: [usize; 2],
    from_rows: Lines,
) -> Changes {
    let [source, target] = tile.layers.get_disjoint_mut(layers).expect("the two layers differ");
    let mut changes = Changes::default();
    for (change, pulls) in (-1..).zip(&moves.across_layers[usize::from(layers[1] > layers[0])]) {
        for row in 0..tile.size[1] {
            let next = row.wrapping_add_signed(change);
            if from_rows >> row & 1 == 0 || next >= tile.size[1] || pulls[1].is_none() {
                continue;
            }
            let ([near, _], [far, _]) = (&source.walls, &target.walls);
            let between = Between {
                costs: [&source.costs[0].0[row], &target.costs[0].0[next]],
                walls: moves.is_guarded.then_some([
                    &near.0[row],
                    &near.0[next],
                    &far.0[row],
                    &far.0[next],
                ]),
                lengths: &tile.lengths,
                row: Some(next),
            };
            let mut carried = Line::load(simd, &source.labels.0[row]);
            let lanes =
                pull::<S, A>(simd, pulls, &between, &mut carried, &mut target.labels.0[next]);
            changes = changes.and(Changes::in_line(next, lanes));
        }
    }
    changes
}
