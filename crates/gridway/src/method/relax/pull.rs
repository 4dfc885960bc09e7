//! The innermost step of relaxation under a cell rule: all the moves from one line of a tile to the next.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;

use super::kernel::Pull;
use super::plane::{Line, Lines, SIDE, lanes_up, with_next_lanes};
use crate::objective::{Label, Lanes};

/// The bytes in the widest vector of any CPU.
const WIDEST: usize = 64;

/// A step's length into each row of a tile.
#[derive(Zeroable)]
#[repr(C, align(64))]
pub(super) struct Lengths<L> {
    pub by_row: [L; SIDE],
    /// Each of those, repeated to fill the widest vector. The spare rows let the last be read as a whole line.
    in_row: [[u8; WIDEST]; SIDE + SIDE * size_of::<f64>() / WIDEST],
}

impl<L: Label> Lengths<L> {
    pub fn set(&mut self, of_row: impl Fn(usize) -> L) {
        self.by_row = std::array::from_fn(of_row);
        for (repeated, &length) in self.in_row.iter_mut().zip(&self.by_row) {
            bytemuck::cast_slice_mut(repeated).fill(length);
        }
    }

    /// A line that begins with a vector of one row's length.
    #[inline(always)]
    fn in_row(&self, row: usize) -> &[L] {
        &bytemuck::cast_slice(self.in_row[row % SIDE..].as_flattened())[..SIDE]
    }
}

/// The costs of the two lines of a pull, and the lengths and gates of its moves.
pub(super) struct Between<'a, L> {
    pub costs: [&'a [L; SIDE]; 2],
    /// The lanes that each move may enter, if the corner rule can block one.
    pub gates: Option<[Lines; 3]>,
    pub lengths: &'a [Lengths<L>],
    /// The row that is entered, or `None` if the lanes are the rows.
    pub row: Option<usize>,
}

/// Improves `target` by the moves from the line in `carried`, which then holds `target`.
/// Returns the lanes that changed.
#[inline(always)]
pub(super) fn pull<S: Simd, A: Lanes>(
    simd: S,
    moves: &Pull,
    between: &Between<A::Label>,
    carried: &mut Line<A::Vector<S>>,
    target: &mut [A::Label; SIDE],
) -> Lines {
    // The usual moves get loops without a branch, so that a line stays in registers.
    match (*moves, between.gates) {
        ([None, Some(step), None], None) => {
            take::<S, A>(simd, [None, Some(step), None], None, between, carried, target)
        }
        ([Some(a), Some(b), Some(c)], None) => {
            take::<S, A>(simd, [Some(a), Some(b), Some(c)], None, between, carried, target)
        }
        (moves, gates) => take::<S, A>(simd, moves, gates, between, carried, target),
    }
}

#[inline(always)]
fn take<S: Simd, A: Lanes>(
    simd: S,
    moves: Pull,
    gates: Option<[Lines; 3]>,
    between: &Between<A::Label>,
    carried: &mut Line<A::Vector<S>>,
    target: &mut [A::Label; SIDE],
) -> Lines {
    const { assert!(size_of::<A::Label>() * A::Vector::<S>::LEN <= WIDEST) };
    let (lanes, none) = (A::Vector::<S>::LEN, A::Vector::<S>::splat(simd, A::Label::NONE));
    let from = *carried;
    let lengths = [
        between.lengths::<A>(moves[0]),
        between.lengths::<A>(moves[1]),
        between.lengths::<A>(moves[2]),
    ];
    let mut changed: Lines = 0;
    for part in 0..SIDE / lanes {
        let own = part * lanes..(part + 1) * lanes;
        let to = A::Vector::<S>::from_slice(simd, &between.costs[1][own.clone()]);
        let (mut best, costs) = (none, between.costs[0]);
        if moves[1].is_some() {
            let labels = arrive::<S, A, 0>(simd, &from, costs, to, lengths[1], part);
            best = gated::<S, A>(simd, labels, gates, 1, part);
        }
        if moves[0].is_some() {
            let labels = arrive::<S, A, -1>(simd, &from, costs, to, lengths[0], part);
            best = best.min(gated::<S, A>(simd, labels, gates, 0, part));
        }
        if moves[2].is_some() {
            let labels = arrive::<S, A, 1>(simd, &from, costs, to, lengths[2], part);
            best = best.min(gated::<S, A>(simd, labels, gates, 2, part));
        }
        if !A::USES_LENGTH {
            // Every move costs the same, so only the best origin is extended.
            best = A::extend_lanes(best, to, to, to);
        }
        let old = A::Vector::<S>::from_slice(simd, &target[own.clone()]);
        changed = with_next_lanes(changed, best.simd_lt(old).to_bitmask(), lanes);
        carried.0[part] = best.min(old);
        carried.0[part].store_slice(&mut target[own]);
    }
    changed
}

/// One vector of the labels of the `nth` move, with `NONE` in the lanes that it may not enter.
#[inline(always)]
pub(super) fn gated<S: Simd, A: Lanes>(
    simd: S,
    labels: A::Vector<S>,
    gates: Option<[Lines; 3]>,
    nth: usize,
    part: usize,
) -> A::Vector<S> {
    let Some(gates) = gates else { return labels };
    let lanes = u64::from(gates[nth] >> (part * A::Vector::<S>::LEN));
    <A::Vector<S> as SimdBase<S>>::Mask::from_bitmask(simd, lanes)
        .select(labels, A::Vector::<S>::splat(simd, A::Label::NONE))
}

/// The labels with which one move arrives at a vector of cells, or its origins' where lengths do not count.
#[inline(always)]
fn arrive<S: Simd, A: Lanes, const SHIFT: i8>(
    simd: S,
    from: &Line<A::Vector<S>>,
    from_costs: &[A::Label; SIDE],
    to: A::Vector<S>,
    (lengths, pitch): (&[A::Label], usize),
    part: usize,
) -> A::Vector<S> {
    let (lanes, none) = (A::Vector::<S>::LEN, A::Vector::<S>::splat(simd, A::Label::NONE));
    let label = from.shifted::<S, SHIFT>(part, none);
    if !A::USES_LENGTH {
        return label;
    }
    A::extend_lanes(
        label,
        shifted_costs::<S, A, SHIFT>(simd, from_costs, part),
        to,
        A::Vector::<S>::from_slice(simd, &lengths[part * lanes * pitch..][..lanes]),
    )
}

/// One vector of a line's costs, after their lanes have moved up by `SHIFT`.
#[inline(always)]
fn shifted_costs<S: Simd, A: Lanes, const SHIFT: i8>(
    simd: S,
    costs: &[A::Label; SIDE],
    part: usize,
) -> A::Vector<S> {
    let (lanes, none) = (A::Vector::<S>::LEN, A::Vector::<S>::splat(simd, A::Label::NONE));
    // Costs do not change, so an unaligned load shifts them for nothing.
    let first = (part * lanes).wrapping_add_signed((-SHIFT).into());
    // The ends must stay this short, or the compiler does not unroll a line of eight vectors.
    match costs.get(first..first.wrapping_add(lanes)) {
        Some(costs) => A::Vector::<S>::from_slice(simd, costs),
        None if SHIFT > 0 => lanes_up(none, A::Vector::<S>::from_slice(simd, &costs[..lanes])),
        None => A::Vector::<S>::from_slice(simd, &costs[SIDE - lanes..]).slide::<1>(none),
    }
}

impl<L: Label> Between<'_, L> {
    /// A move's lengths, and 1 if each vector of the line has its own or 0 if all share the first.
    #[inline(always)]
    fn lengths<A: Lanes>(&self, step: Option<usize>) -> (&[L], usize) {
        match (step, self.row) {
            (Some(step), Some(row)) if A::USES_LENGTH => (self.lengths[step].in_row(row), 0),
            (Some(step), None) if A::USES_LENGTH => (&self.lengths[step].by_row, 1),
            _ => (self.costs[1], 1),
        }
    }
}
