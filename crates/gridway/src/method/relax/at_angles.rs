//! Settles tiles under the moves `any`: each pull takes the three ordinary steps from a line, and
//! then the two [`Fan`]s between them. The vector code here is `Fan::step`, operation for operation.

use fearless_simd::prelude::*;

use super::by_cells::{CellSettler, Cells};
use super::kernel::{self, Changes, Ground, Layer, Pull, Sweep};
use super::plane::{Line, Lines, Plane, SIDE, first_lines, lanes_up};
use super::pull::{Between, gated};
use super::task::{Settle, Task};
use super::tiling::Span;
use super::untried::Untried;
use crate::objective::{Cost, Costs, Fan, Fans, Label, RAYS, Rule, Seeds};
use crate::support::memory;
use crate::support::vector::dispatch;

/// A fan for each row of a tile.
type RowFans = Fan<[f64; SIDE]>;

pub(crate) fn at_angles<'a>(
    costs: &'a Costs<Cost>,
    fans: &'a Fans,
    seeds: &'a Seeds<f64>,
) -> Task<'a, f64> {
    Task {
        plan: costs.plan,
        seeds,
        worst: costs.worst_kept(),
        new_settler: Box::new(move |tiling| {
            let (steps, in_tile) = (CellSettler::new(costs, tiling)?, memory::zeroed(2)?);
            Ok(Box::new(FanSettler { steps, fans, in_tile, has_fans: false }))
        }),
    }
}

struct FanSettler<'a> {
    steps: CellSettler<'a, Cost>,
    fans: &'a Fans,
    /// Indexed as [`Fans::of_row`] is.
    in_tile: Vec<[RowFans; 2]>,
    has_fans: bool,
}

impl Settle<f64> for FanSettler<'_> {
    fn load(&mut self, spans: &[Span; 3]) {
        self.steps.load(spans);
        if self.has_fans {
            return;
        }
        for row in 0..SIDE {
            let fans = self.fans.of_row(spans[1].coordinate(row.min(spans[1].len() - 1)));
            for (kept, fan) in self.in_tile.as_flattened_mut().iter_mut().zip(fans.as_flattened()) {
                kept.least[row] = fan.least;
                for (kept, ray) in kept.rays.iter_mut().zip(&fan.rays) {
                    [kept.shares[0][row], kept.shares[1][row]] = ray.shares;
                    kept.length[row] = ray.length;
                }
            }
        }
        self.has_fans = self.steps.costs.plan.lattice.has_uniform_spacing();
    }

    fn layers(&mut self) -> &mut [Layer<f64>] {
        self.steps.layers()
    }

    fn settle(&mut self) {
        let CellSettler { costs, pulls, cells, tile, .. } = &mut self.steps;
        let is_uniform = costs.plan.lattice.has_uniform_spacing();
        let [_, height, width] = tile.size;
        let fresh = &mut tile.layers()[0].fresh;
        let untried = Untried::within(*fresh);
        // A fan also reads across the line that it sweeps from.
        *fresh = [first_lines(height), first_lines(width)];
        dispatch!(costs.plan.crew.level, simd => {
            cells.mirror(simd, tile.size);
            let ground = Fanned { cells, fans: &self.in_tile, is_uniform, untried };
            kernel::settle(simd, pulls, &ground, tile)
        });
    }
}

struct Fanned<'a> {
    cells: &'a Cells<Cost>,
    fans: &'a [[RowFans; 2]],
    is_uniform: bool,
    untried: Untried,
}

impl Ground for Fanned<'_> {
    type Label = f64;
    type Vector<S: Simd> = S::f64s;

    #[inline(always)]
    fn sweep<S: Simd>(
        &self,
        simd: S,
        sweep: Sweep,
        moves: &Pull,
        labels: &mut Plane<f64>,
    ) -> Changes {
        // The fans whose diagonal neighbour is in the lane after, and in the lane before.
        let fans = match (sweep.view, &self.fans[sweep.view]) {
            (0, fans) => [&fans[usize::from(!sweep.is_forward)]; 2],
            (_, [above, below]) => [below, above],
        };
        let fans = (fans, self.cells.lengths_by_row(moves));
        let untried = self.untried.before(sweep);
        sweep.run(
            simd,
            labels,
            false,
            #[inline(always)]
            |labels, lines @ [line, next], _: &mut Line<S::f64s>| {
                let sources = untried[line].take();
                if sources == 0 {
                    return 0;
                }
                let (near, between) = (
                    sources | sources << 1 | sources >> 1,
                    self.cells.between(sweep, moves, lines),
                );
                let lines = labels.0.get_disjoint_mut(lines).expect("the two lines differ");
                let changed = match between.row.or(self.is_uniform.then_some(0)) {
                    Some(row) => pull(simd, fans, Some(row), near, &between, lines),
                    None => pull(simd, fans, None, near, &between, lines),
                };
                self.untried.add(next, changed);
                changed
            },
        )
    }

    #[inline(always)]
    fn pull_across<S: Simd>(
        &self,
        _: S,
        _: &Pull,
        _: [[usize; 2]; 2],
        _: &mut Line<S::f64s>,
        _: &mut [f64; SIDE],
    ) -> Lines {
        unreachable!("a plan refuses these moves in a volume")
    }
}

/// Improves the lanes of `target` that are `near` a new label in `from`, and returns those that changed.
/// `row` is that of every lane, or `None` if the lanes are the rows.
#[inline(always)]
fn pull<S: Simd>(
    simd: S,
    (fans, lengths): ([&RowFans; 2], [&[f64; SIDE]; 3]),
    row: Option<usize>,
    mut near: Lines,
    between: &Between<f64>,
    [from, target]: [&mut [f64; SIDE]; 2],
) -> Lines {
    let (lanes, [from_costs, to_costs], mut changed) = (S::f64s::LEN, between.costs, 0);
    while near != 0 {
        let part = near.trailing_zeros() as usize % SIDE / lanes;
        let (own, at) = (part * lanes..(part + 1) * lanes, (row, part));
        let old = S::f64s::from_slice(simd, &target[own.clone()]);
        let to = S::f64s::from_slice(simd, &to_costs[own.clone()]);
        let (labels, costs) = (around(simd, from, part), around(simd, from_costs, part));
        let sources @ [after, straight, before] =
            [[labels[0], costs[0] + to], [labels[1], costs[1] + to], [labels[2], costs[2] + to]];
        let mut stepped = old;
        for (nth, [label, cost]) in sources.into_iter().enumerate() {
            let label = label + vector(simd, lengths[nth], at) * cost;
            stepped = stepped.min(gated::<S, Cost>(simd, label, between.gates, nth, part));
        }
        let mut best = stepped;
        for (fan, diagonal) in fans.into_iter().zip([after, before]) {
            let least = vector(simd, &fan.least, at);
            let nearest =
                (straight[0] + least * straight[1]).min(diagonal[0] + least * diagonal[1]);
            let floor = nearest.max(straight[0].max(diagonal[0]));
            if floor.simd_lt(stepped).to_bitmask() & u64::from(near >> own.start) != 0 {
                best = best.min(best_ray(simd, fan, at, straight, diagonal).max(floor));
            }
        }
        changed |= (best.simd_lt(old).to_bitmask() as Lines) << own.start;
        near &= !(first_lines(lanes) << own.start);
        best.store_slice(&mut target[own]);
    }
    changed
}

/// One vector of a line, between those that lie a lane after it and a lane before.
#[inline(always)]
fn around<S: Simd>(simd: S, line: &[f64; SIDE], part: usize) -> [S::f64s; 3] {
    let (mut near, lanes) = ([S::f64s::splat(simd, f64::NONE); 3], S::f64s::LEN);
    for (nth, vector) in near.iter_mut().enumerate() {
        if let Some(items) = line.chunks_exact(lanes).nth((part + nth).wrapping_sub(1)) {
            *vector = S::f64s::from_slice(simd, items);
        }
    }
    [near[1].slide::<1>(near[2]), near[1], lanes_up::<S, _>(near[0], near[1])]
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
        None => S::f64s::from_slice(simd, &by_row[part * S::f64s::LEN..][..S::f64s::LEN]),
    }
}
