//! Relaxation for a route, which keeps only the labels in the seams between tiles.
//!
//! A tile's inner labels follow from those in its seams and its starts, so each visit works them
//! out again, and so does the trace back for the tiles that the route crosses.

use std::collections::VecDeque;
use std::sync::Mutex;

use super::kernel::Layer;
use super::lanes::{Lanes, Lines, Plane, SIDE};
use super::schedule::{Claim, Due, Outcome, Schedule, Wake};
use super::seams::{Chart, Seams, Selection};
use super::settler::Settler;
use super::tiling::{Span, Tiling};
use super::{MOST_THREADS, due, seeded};
use crate::error::{Error, Result};
use crate::grid::{Key, Keyed};
use crate::labels::{Costs, Label, back_from};
use crate::lattice::Position;
use crate::threads::{self, lock};
use crate::vector::dispatch;
use crate::{bits, memory};

/// Estimates of what a route has yet to add, which steer the search as in A*.
pub(crate) trait Guide<L>: Sync {
    /// A label plus the least that the rest of any route adds, and that rest alone.
    fn estimate(&self, at: Position, label: L) -> (L, L);
    /// A label that no estimate on a route with the final label `best` exceeds, rounding included.
    fn margin(&self, best: L) -> L;
    const STEERS: bool;
}

/// Leaves tiles in Dijkstra's order.
pub(crate) struct Unguided;

impl<L: Label> Guide<L> for Unguided {
    const STEERS: bool = false;

    fn estimate(&self, _: Position, label: L) -> (L, L) {
        (label, L::NONE)
    }

    fn margin(&self, best: L) -> L {
        best
    }
}

struct Search<'a, A: Lanes, G> {
    costs: &'a Costs<'a, A>,
    guide: &'a G,
    tiling: &'a Tiling,
    seams: Seams,
    /// Each with the number of the tile that owns it, sorted.
    starts: Vec<(usize, usize)>,
    ends: Vec<(usize, usize)>,
    /// The least label of an end, and the first end that has it.
    best: Mutex<(Due, usize)>,
}

pub(crate) fn route<A: Lanes, G: Guide<A::Label>>(
    costs: &Costs<A>,
    guide: &G,
) -> Result<Vec<usize>> {
    let (plan, lattice) = (costs.plan, &costs.plan.lattice);
    let worst = costs.worst_kept().ok_or(Error::NoRoute)?;
    let tiling = &Tiling::new(lattice);
    let by_tile = |cells: &[usize]| {
        let mut owned = memory::collect(
            cells
                .iter()
                .map(|&index| (tiling.number(tiling.owner(lattice.position(index))), index)),
        )?;
        owned.sort_unstable();
        Ok(owned)
    };
    let (seams, best) = (Seams::new(tiling, lattice.sides)?, Mutex::new((due(A::Label::NONE), 0)));
    let search = Search {
        costs,
        guide,
        tiling,
        seams,
        starts: by_tile(&plan.starts)?,
        ends: by_tile(&plan.ends)?,
        best,
    };
    let mut schedule =
        Schedule::new(tiling, &seeded(costs, tiling, |at, label| search.urgency(at, label))?)?;
    let mut settler = Settler::new(costs, tiling);
    if !(G::STEERS && search.dash(&mut schedule, &mut settler)?) {
        let spare = Mutex::new(Some(&mut settler));
        threads::together(plan, plan.threads.min(MOST_THREADS), &|| {
            let (taken, mut own) = (lock(&spare).take(), None);
            let settler = taken.unwrap_or_else(|| own.insert(Settler::new(costs, tiling)));
            schedule
                .work(&plan.monitor, &mut |claim, outcome| search.visit(settler, claim, outcome))
        })?;
    }
    let (label, end) = *lock(&search.best);
    if label > due(worst) || label == due(A::Label::NONE) {
        return Err(Error::NoRoute);
    }
    search.trace(&mut settler, end)
}

impl<A: Lanes, G: Guide<A::Label>> Search<'_, A, G> {
    #[inline(always)]
    fn urgency(&self, at: Position, label: A::Label) -> (Due, u64) {
        let (total, rest) = self.guide.estimate(at, label);
        (due(total), due(rest))
    }

    /// Tries to finish on one thread, and returns whether it did.
    ///
    /// Threads must settle every tie for the best label, or timing would pick the route. In the open,
    /// ties fill whole rectangles. One thread has a fixed order, and so may stop at the first of them.
    fn dash(&self, schedule: &mut Schedule, settler: &mut Settler<A>) -> Result<bool> {
        for _ in 0..self.tiling.crossing() * if cfg!(test) { 1 } else { 8 } {
            let best = lock(&self.best).0;
            if !schedule.step(best, &mut |claim, outcome| self.visit(settler, claim, outcome))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Settles a tile from its starts and from those of the `sources` that it owns in its seams.
    fn settle(&self, settler: &mut Settler<A>, number: usize, chart: &Chart, sources: Selection) {
        settler.load(&chart.spans);
        let layers = settler.layers();
        dispatch!(self.costs.plan.level, _ => for layer in &mut *layers {
            layer.labels.clear();
        });
        let mut set = |[layer, row, col]: Position, key: Due| {
            let (layer, is_reached) = (&mut layers[layer], Lines::from(key < due(A::Label::NONE)));
            layer.labels.0[row][col] =
                A::Label::from_key(Key::narrow(key.min(due(A::Label::NONE))));
            layer.fresh = [layer.fresh[0] | is_reached << row, layer.fresh[1] | is_reached << col];
        };
        let parts = chart.parts();
        chart.for_each([0, 1, 2].map(|axis| sources[axis] & parts[axis][1]), |local, slot| {
            set(local, slot.get())
        });
        // No route to a start is better than the start alone, since labels never fall.
        for start in owned_by(&self.starts, number) {
            set(self.local(&chart.spans, start), due(A::seed(self.costs.at(start))));
        }
        layers.iter_mut().for_each(|layer| layer.changed = layer.fresh);
        settler.settle();
    }

    fn local(&self, spans: &[Span; 3], index: usize) -> Position {
        let at = self.costs.plan.lattice.position(index);
        [0, 1, 2].map(|axis| spans[axis].local(at[axis]))
    }

    /// Spreads a tile's news. Its older labels have been spread before, and each route stands on its own.
    fn visit(
        &self,
        settler: &mut Settler<A>,
        claim: &mut Claim,
        outcome: &mut Outcome,
    ) -> Result<()> {
        let (number, chart) =
            (self.tiling.number(claim.tile()), self.seams.chart(self.tiling, claim.tile()));
        self.settle(settler, number, &chart, self.seams.take_news(number, &chart));
        let (layers, parts) = (&*settler.layers(), chart.parts());
        for part in (0..27)
            .map(|part| [part / 9, part / 3 % 3, part % 3])
            .filter(|part| parts[0][part[0]] != 0)
        {
            let (improved, (due, tie)) = self.keep(
                &chart,
                layers,
                [0, 1, 2].map(|axis| parts[axis][part[axis]]),
                part != [1; 3],
            );
            if due != Due::MAX {
                let tile = self.tiling.beside(claim.tile(), part);
                self.seams.add_news(self.tiling.number(tile), &chart, improved);
                outcome.woken.push(Wake { tile, due, tie });
            }
        }
        for end in owned_by(&self.ends, number) {
            let [layer, row, col] = self.local(&chart.spans, end);
            let (label, mut best) = (layers[layer].labels.0[row][col], lock(&self.best));
            *best = (due(label), end).min(*best);
            outcome.horizon = outcome.horizon.min(due(self.guide.margin(label)));
        }
        self.costs.plan.monitor.record(chart.spans.iter().map(Span::len).product())
    }

    /// Stores the better labels of one part of a tile. For a part of the ring, returns which they
    /// were and the most urgent of them.
    #[inline(always)]
    fn keep(
        &self,
        chart: &Chart,
        layers: &[Layer<A::Label>],
        part: Selection,
        is_ring: bool,
    ) -> (Selection, (Due, u64)) {
        let (mut improved, mut earliest) = ([0; 3], (Due::MAX, 0));
        for nth in bits::set(part[0].into()) {
            let Layer { labels, changed, .. } = &layers[nth];
            chart.for_each(
                [1 << nth, part[1] & changed[0], part[2] & changed[1]],
                #[inline(always)]
                |local, slot| {
                    let (label, kept) = (labels.0[local[1] % SIDE][local[2] % SIDE], slot.get());
                    slot.set(due(label).min(kept));
                    if is_ring && due(label) < kept.min(due(A::Label::NONE)) {
                        improved = [0, 1, 2].map(|axis| improved[axis] | 1 << local[axis]);
                        earliest = earliest.min(self.urgency(chart.position(local), label));
                    }
                },
            );
        }
        (improved, earliest)
    }

    fn trace(&self, settler: &mut Settler<A>, end: usize) -> Result<Vec<usize>> {
        /// The most layers of settled tiles that are kept. A walk seldom returns to a tile that it has left.
        const KEPT_LAYERS: usize = 64;
        let most_kept = (KEPT_LAYERS / self.tiling.most_layers()).max(8);
        // The tile that was used last comes first.
        let mut settled = VecDeque::<Settled<A::Label>>::new();
        back_from(self.costs, end, &mut |at| {
            if let Some(label) = settled.front().and_then(|tile| tile.label(at)) {
                return Ok(label);
            }
            let known = settled.iter().position(|tile| tile.label(at).is_some());
            let tile = known.and_then(|nth| settled.remove(nth)).unwrap_or_else(|| {
                let spare = settled.remove(most_kept);
                let mut planes = spare.map(|tile| tile.planes).unwrap_or_default();
                let tile = self.tiling.owner(at);
                let chart = self.seams.chart(self.tiling, tile);
                self.settle(settler, self.tiling.number(tile), &chart, [Lines::MAX; 3]);
                planes.clear();
                settler.layers().iter().for_each(|layer| {
                    planes.extend_from_slice(std::slice::from_ref(&layer.labels))
                });
                Settled { spans: chart.spans, planes }
            });
            let label = tile.label(at).expect("the tile owns the cell");
            settled.push_front(tile);
            Ok(label)
        })
    }
}

/// The final labels of a tile.
struct Settled<L> {
    spans: [Span; 3],
    planes: Vec<Plane<L>>,
}

impl<L: Label> Settled<L> {
    /// `None` for a cell that the tile does not own.
    #[inline(always)]
    fn label(&self, [layer, row, col]: Position) -> Option<L> {
        let [layers, rows, cols] = &self.spans;
        (cols.owns(col) && rows.owns(row) && layers.owns(layer))
            .then(|| self.planes[layers.local(layer)].0[rows.local(row)][cols.local(col)])
    }
}

fn owned_by(cells: &[(usize, usize)], number: usize) -> impl Iterator<Item = usize> {
    cells[cells.partition_point(|cell| cell.0 < number)..]
        .iter()
        .take_while(move |cell| cell.0 == number)
        .map(|cell| cell.1)
}
