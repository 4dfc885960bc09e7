//! The innermost step under the moves `any`: the three ordinary steps from one line to the next, and
//! then the two [`Fan`]s between them. The vector code here is `Fan::step`, operation for operation.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;

use super::plane::{Lines, SIDE, first_lines, lanes_up};
use super::pull::{Between, gated};
use crate::objective::{Cost, Fan, Label, RAYS};

/// A fan for each row of a tile.
pub(super) type RowFans = Fan<[f64; SIDE]>;

/// What the steps of a pull leave for its fans.
#[derive(Zeroable)]
#[repr(C, align(64))]
pub(super) struct Handover {
    straight_costs: [f64; SIDE],
    /// For each fan, the diagonal neighbours' labels and mean costs, and the floors.
    diagonals: [[[f64; SIDE]; 3]; 2],
}

/// Improves the lanes of `target` that are `near` a new label in `from`, and returns those that changed.
/// `row` is that of every lane, or `None` if the lanes are the rows.
///
/// The fans that may gain are listed first and then taken, as a branch for each is hard to predict.
#[inline(always)]
pub(super) fn pull<S: Simd>(
    simd: S,
    (fans, lengths): ([&RowFans; 2], [&[f64; SIDE]; 3]),
    row: Option<usize>,
    mut near: Lines,
    (between, kept): (&Between<f64>, &mut Handover),
    [from, target]: [&mut [f64; SIDE]; 2],
) -> Lines {
    let (lanes, [from_costs, to_costs]) = (S::f64s::LEN, between.costs);
    let (mut changed, mut hopeful) = (0, 0_u64);
    while near != 0 {
        let part = near.trailing_zeros() as usize % SIDE / lanes;
        let (first, at) = (part * lanes, (row, part));
        let (old, to) = (load(simd, target, part), load(simd, to_costs, part));
        let (labels, costs) = (around(simd, from, part), around(simd, from_costs, part));
        let sources @ [after, straight, before] = [
            [labels[0], costs[0] + (to + load(simd, &ENDS[0], part))],
            [labels[1], costs[1] + to],
            [labels[2], costs[2] + (to + load(simd, &ENDS[1], part))],
        ];
        let mut stepped = old;
        for (nth, [label, cost]) in sources.into_iter().enumerate() {
            let label = label + vector(simd, lengths[nth], at) * cost;
            stepped = stepped.min(gated::<S, Cost>(simd, label, between.gates, nth, part));
        }
        store::<S>(straight[1], &mut kept.straight_costs, part);
        for (side, diagonal) in [after, before].into_iter().enumerate() {
            let least = vector(simd, &fans[side].least, at);
            let nearest =
                (straight[0] + least * straight[1]).min(diagonal[0] + least * diagonal[1]);
            let floor = nearest.max(straight[0].max(diagonal[0]));
            let may_gain = floor.simd_lt(stepped).to_bitmask() & u64::from(near >> first) != 0;
            hopeful |= u64::from(may_gain) << (side * SIDE + first);
            for (line, vector) in
                kept.diagonals[side].iter_mut().zip([diagonal[0], diagonal[1], floor])
            {
                store::<S>(vector, line, part);
            }
        }
        changed |= (stepped.simd_lt(old).to_bitmask() as Lines) << first;
        near &= !(first_lines(lanes) << first);
        store::<S>(stepped, target, part);
    }
    while hopeful != 0 {
        let bit = hopeful.trailing_zeros() as usize;
        let (side, part) = (bit / SIDE % 2, bit % SIDE / lanes);
        let [labels, costs, floors] = &kept.diagonals[side];
        let straight = [load(simd, from, part), load(simd, &kept.straight_costs, part)];
        let diagonal = [load(simd, labels, part), load(simd, costs, part)];
        let best = best_ray(simd, fans[side], (row, part), straight, diagonal);
        let (best, old) = (best.max(load(simd, floors, part)), load(simd, target, part));
        changed |= (best.simd_lt(old).to_bitmask() as Lines) << (part * lanes);
        store::<S>(best.min(old), target, part);
        hopeful &= hopeful - 1;
    }
    changed
}

/// Added to the costs from the lane after and the lane before, it bars the way round the line's ends.
static ENDS: [[f64; SIDE]; 2] = {
    let mut ends = [[0.0; SIDE]; 2];
    (ends[0][SIDE - 1], ends[1][0]) = (f64::NONE, f64::NONE);
    ends
};

/// One vector of a line, between those that lie a lane after it and a lane before, as if it were a ring.
#[inline(always)]
fn around<S: Simd>(simd: S, line: &[f64; SIDE], part: usize) -> [S::f64s; 3] {
    let (parts, here) = (SIDE / S::f64s::LEN, load(simd, line, part));
    let after = here.slide::<1>(load(simd, line, (part + 1) % parts));
    [after, here, lanes_up::<S, _>(load(simd, line, (part + parts - 1) % parts), here)]
}

#[inline(always)]
fn load<S: Simd>(simd: S, line: &[f64; SIDE], part: usize) -> S::f64s {
    S::f64s::from_slice(simd, &line[part * S::f64s::LEN..][..S::f64s::LEN])
}

#[inline(always)]
fn store<S: Simd>(vector: S::f64s, line: &mut [f64; SIDE], part: usize) {
    vector.store_slice(&mut line[part * S::f64s::LEN..][..S::f64s::LEN]);
}

/// Each neighbour is its labels, and its mean costs with the cells.
#[inline(always)]
fn best_ray<S: Simd>(
    simd: S,
    fan: &RowFans,
    at: (Option<usize>, usize),
    [straight, straight_cost]: [S::f64s; 2],
    [diagonal, diagonal_cost]: [S::f64s; 2],
) -> S::f64s {
    let mut rays = [straight; RAYS];
    for (label, ray) in rays.iter_mut().zip(&fan.rays) {
        let length = vector(simd, &ray.length, at);
        *label = vector(simd, &ray.shares[0], at) * (straight + length * straight_cost)
            + vector(simd, &ray.shares[1], at) * (diagonal + length * diagonal_cost);
    }
    let [a, b, c, d, e, f, g] = rays;
    a.min(b).min(c.min(d)).min(e.min(f).min(g))
}

/// One row's number in every lane, or else one part of the rows' numbers.
#[inline(always)]
fn vector<S: Simd>(simd: S, by_row: &[f64; SIDE], (row, part): (Option<usize>, usize)) -> S::f64s {
    match row {
        Some(row) => S::f64s::splat(simd, by_row[row % SIDE]),
        None => load(simd, by_row, part),
    }
}
