//! Settles tiles under the moves `any`.

use std::cell::RefCell;

use bytemuck::Zeroable;
use fearless_simd::prelude::*;

use super::by_cells::{CellSettler, Cells};
use super::fan_pull::{Handover, RowFans, pull};
use super::kernel::{self, Changes, Ground, Layer, Pull, Sweep};
use super::plane::{Line, Lines, Plane, SIDE, first_lines};
use super::task::{Settle, Task};
use super::tiling::Span;
use super::untried::Untried;
use crate::objective::{Cost, Costs, Fans, Rule, Seeds};
use crate::support::memory;
use crate::support::vector::dispatch;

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
            let handover = RefCell::new(Handover::zeroed());
            let ground = Fanned { cells, fans: &self.in_tile, is_uniform, untried, handover };
            kernel::settle(simd, pulls, &ground, tile)
        });
    }
}

struct Fanned<'a> {
    cells: &'a Cells<Cost>,
    fans: &'a [[RowFans; 2]],
    is_uniform: bool,
    untried: Untried,
    handover: RefCell<Handover>,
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
                let read = (&between, &mut *self.handover.borrow_mut());
                let changed = match between.row.or(self.is_uniform.then_some(0)) {
                    Some(row) => pull(simd, fans, Some(row), near, read, lines),
                    None => pull(simd, fans, None, near, read, lines),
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
