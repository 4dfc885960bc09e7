//! Relaxes the steps within one tile until no label improves.
//!
//! A sweep takes, line after line, all the moves that lead to the next line, a whole line of
//! vectors at a time. Sweeps go down and up, then down and up a transposed copy, which is right and
//! left. Lines are only swept from if they changed since the last sweep that way.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;

use super::plane::{Line, Lines, Plane, SIDE, first_lines, transpose};
use crate::objective::Label;
use crate::plan::stencil::Stencil;
use crate::support::error::Result;
use crate::support::{bits, memory};

/// The moves from one line to another, by their shift along it plus one, as numbers of steps.
pub(super) type Pull = [Option<usize>; 3];

/// The steps to touching cells, grouped as the sweeps take them.
pub(super) struct Pulls {
    /// Indexed by the view, then by whether the sweep goes forward.
    in_plane: [[Pull; 2]; 2],
    /// Indexed by whether the move goes to the next layer, then by its change of row plus one.
    across_layers: [[Pull; 3]; 2],
    has_diagonals: bool,
}

impl Pulls {
    pub fn new(stencil: &Stencil, has_diagonals: bool) -> Self {
        let by_row = |layer, row| [-1, 0, 1].map(|col| stencil.number([layer, row, col]));
        let by_col = |col| [-1, 0, 1].map(|row| stencil.number([0, row, col]));
        Self {
            in_plane: [[-1, 1].map(|row| by_row(0, row)), [-1, 1].map(by_col)],
            across_layers: [-1, 1].map(|layer| [-1, 0, 1].map(|row| by_row(layer, row))),
            has_diagonals,
        }
    }
}

/// The labels of one layer of a tile. Cells beyond the tile are unreached.
#[derive(Zeroable)]
pub(super) struct Layer<L> {
    pub labels: Plane<L>,
    /// The rows and the columns that are to be swept from.
    pub fresh: [Lines; 2],
    /// Those that have changed since the tile was loaded.
    pub changed: [Lines; 2],
}

pub(super) struct Workspace<L> {
    /// The last one is not a layer of the tile, but holds the transposed labels of one.
    layers: Vec<Layer<L>>,
    /// The layers, rows and columns in use.
    pub size: [usize; 3],
}

impl<L: Label> Workspace<L> {
    pub fn new(layers: usize) -> Result<Self> {
        Ok(Self { layers: memory::zeroed(layers + 1)?, size: [0; 3] })
    }

    pub fn layers(&mut self) -> &mut [Layer<L>] {
        &mut self.layers[..self.size[0]]
    }

    /// Begins a tile, and returns whether its size differs from that of the last.
    pub fn begin(&mut self, size: [usize; 3]) -> bool {
        let is_resized = size != std::mem::replace(&mut self.size, size);
        if is_resized {
            self.layers.iter_mut().for_each(|layer| layer.labels.clear());
        }
        self.layers().iter_mut().for_each(|layer| (layer.fresh, layer.changed) = ([0; 2], [0; 2]));
        is_resized
    }
}

/// What the steps within a tile cost.
pub(super) trait Ground {
    type Label: Label;
    type Vector<S: Simd>: SimdBase<S, Element = Self::Label>;

    /// Runs a sweep with these moves between each line and the next.
    fn sweep<S: Simd>(
        &self,
        simd: S,
        sweep: Sweep,
        moves: &Pull,
        labels: &mut Plane<Self::Label>,
    ) -> Changes;

    /// Takes moves from a row of one layer to a row of another, and returns the lanes that changed.
    fn pull_across<S: Simd>(
        &self,
        simd: S,
        moves: &Pull,
        layers_and_rows: [[usize; 2]; 2],
        source: &mut Line<Self::Vector<S>>,
        target: &mut [Self::Label; SIDE],
    ) -> Lines;
}

/// What a sweep changed.
#[derive(Clone, Copy, Default)]
pub(super) struct Changes {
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
pub(super) fn settle<S: Simd, G: Ground>(
    simd: S,
    pulls: &Pulls,
    ground: &G,
    tile: &mut Workspace<G::Label>,
) {
    let depth = tile.size[0];
    // For each layer, the rows not yet offered to the layer before it and to the one after.
    let mut unsent = [[0; 2]; SIDE];
    unsent.iter_mut().zip(tile.layers()).for_each(|(unsent, layer)| *unsent = [layer.fresh[0]; 2]);
    let mut is_forward = true;
    loop {
        for nth in 0..depth {
            let layer = if is_forward { nth } else { depth - 1 - nth };
            let mut pulled = Changes::default();
            if nth > 0 {
                let source = if is_forward { layer - 1 } else { layer + 1 };
                let from_rows = std::mem::take(&mut unsent[source][usize::from(is_forward)]);
                pulled = pull_layer(simd, pulls, ground, tile, [source, layer], from_rows);
                pulled.add_to(&mut tile.layers[layer].fresh);
            }
            let changes = pulled.and(settle_plane(simd, pulls, ground, tile, layer));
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
fn settle_plane<S: Simd, G: Ground>(
    simd: S,
    pulls: &Pulls,
    ground: &G,
    tile: &mut Workspace<G::Label>,
    layer: usize,
) -> Changes {
    let [_, height, width] = tile.size;
    let (spare, layers) = tile.layers.split_last_mut().expect("there is a spare layer");
    let (Layer { labels, fresh, .. }, transposed) = (&mut layers[layer], &mut spare.labels);
    let mut fresh = std::mem::take(fresh);
    let (mut changed, mut is_copied, mut view) = (Changes::default(), false, 0);
    // The sweeps right and left would undo most of the first ones down and up.
    let mut skips = pulls.has_diagonals && fresh[1] != 0 && labels.is_entered_sideways();
    while fresh != [0; 2] {
        let (plane, other, count) = if view == 0 {
            (&mut *labels, &mut *transposed, height)
        } else {
            (&mut *transposed, &mut *labels, width)
        };
        let (mut all, mut from_lines) = (Changes::default(), fresh[view]);
        for is_forward in [true, false] {
            if skips {
                break;
            }
            let sweep = Sweep { layer, view, is_forward, count, from_lines };
            let changes =
                ground.sweep(simd, sweep, &pulls.in_plane[view][usize::from(is_forward)], plane);
            all = all.and(changes);
            // A straight step back cannot improve the cell that it came from, but a diagonal one can.
            fresh[view] = if pulls.has_diagonals { changes.lines } else { 0 };
            from_lines |= fresh[view];
        }
        fresh[1 - view] |= all.lanes;
        changed = changed.and(if view == 0 {
            all
        } else {
            Changes { lines: all.lanes, lanes: all.lines }
        });
        if view == 0 && fresh == [0; 2] {
            break;
        }
        let copied = if is_copied {
            all
        } else {
            Changes { lines: first_lines(height), lanes: first_lines(width) }
        };
        transpose::<S, G::Vector<S>>(simd, plane, other, copied.lines, copied.lanes);
        (is_copied, skips, view) = (true, false, 1 - view);
    }
    changed
}

#[derive(Clone, Copy)]
pub(super) struct Sweep {
    pub layer: usize,
    /// 0 where the lines are rows, and 1 where they are columns.
    pub view: usize,
    pub is_forward: bool,
    /// The lines in use.
    count: usize,
    from_lines: Lines,
}

impl Sweep {
    /// Sweeps on from each of `from_lines` for as long as labels improve.
    ///
    /// `pull` improves the second of two lines from the first, which it is handed in registers and
    /// replaces with the second. It returns the lanes that changed. With leaps it also takes those
    /// from the line before the first, so each changed line is followed for one line more.
    #[inline(always)]
    pub fn run<S: Simd, V: SimdBase<S>>(
        self,
        simd: S,
        labels: &mut Plane<V::Element>,
        has_leaps: bool,
        pull: impl Fn(&mut Plane<V::Element>, [usize; 2], &mut Line<V>) -> Lines,
    ) -> Changes {
        let Self { is_forward, count, from_lines, .. } = self;
        let mut changes = Changes::default();
        let last = if is_forward { count - 1 } else { 0 };
        let senders = bits::without(first_lines(count).into(), last);
        let followers = |lines: Lines| match (has_leaps, is_forward) {
            (false, _) => 0,
            (true, true) => u64::from(lines << 1) & senders,
            (true, false) => u64::from(lines >> 1) & senders,
        };
        let mut waiting = bits::without(from_lines.into(), last) | followers(from_lines);
        while waiting != 0 {
            let mut line =
                if is_forward { waiting.trailing_zeros() } else { waiting.ilog2() } as usize % SIDE;
            let mut carried = Line::<V>::load(simd, &labels.0[line]);
            loop {
                waiting = bits::without(waiting, line);
                let next = if is_forward { line + 1 } else { line - 1 } % SIDE;
                let lanes = pull(labels, [line, next], &mut carried);
                changes = changes.and(Changes::in_line(next, lanes));
                waiting |= followers(Changes::in_line(next, lanes).lines);
                let goes_on = (lanes != 0) | bits::has(waiting, next);
                if next == last || !goes_on {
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
fn pull_layer<S: Simd, G: Ground>(
    simd: S,
    pulls: &Pulls,
    ground: &G,
    tile: &mut Workspace<G::Label>,
    layers: [usize; 2],
    from_rows: Lines,
) -> Changes {
    let [source, target] = tile.layers.get_disjoint_mut(layers).expect("the two layers differ");
    let mut changes = Changes::default();
    for (change, moves) in (-1..).zip(&pulls.across_layers[usize::from(layers[1] > layers[0])]) {
        if *moves == [None; 3] {
            continue;
        }
        for row in 0..tile.size[1] {
            let next = row.wrapping_add_signed(change);
            if bits::has(from_rows, row) && next < tile.size[1] {
                let mut carried = Line::load(simd, &source.labels.0[row]);
                let (between, target) = ([layers, [row, next]], &mut target.labels.0[next]);
                let lanes = ground.pull_across(simd, moves, between, &mut carried, target);
                changes = changes.and(Changes::in_line(next, lanes));
            }
        }
    }
    changes
}
