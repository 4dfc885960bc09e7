//! The ordered search, for labels where moves can loop: Dijkstra's order, but over tiles.
//!
//! A tile is settled by itself with vector sweeps. Where that improves the ring around it, the
//! tiles that own those cells wait their turn, the least new label first. When no tile waits with a
//! label up to some bound, no step improves any such label, so they are all exact. They are also
//! unique, so the order in which threads take tiles cannot change an answer.
//!
//! On one thread, each visit makes at least one border cell final, so a tile gets a bounded number
//! of visits and the whole takes O(n log n) time, however the costs are spread. A field needs one
//! label a cell, and a route one for every eight cells near those that it reaches.

mod compass;
mod field;
mod kernel;
mod lanes;
mod pull;
mod route;
mod schedule;
mod seams;
mod settler;
mod tiling;

pub(crate) use compass::Compass;
pub(crate) use field::label_all;
pub(crate) use lanes::Lanes;
pub(crate) use route::{Unguided, route};
use schedule::{Due, Outcome, Wake};
use tiling::Tiling;

use crate::error::Result;
use crate::grid::Keyed;
use crate::labels::{Costs, Label};
use crate::lattice::Position;
use crate::memory;

/// More threads than this mostly wait for the schedule's lock.
const MOST_THREADS: usize = 16;

/// Wakes the tiles that own a start. `urgency` gives when a label is due, and how its ties are broken.
fn seeded<A: Lanes>(
    costs: &Costs<A>,
    tiling: &Tiling,
    urgency: impl Fn(Position, A::Label) -> (Due, u64),
) -> Result<Outcome> {
    let mut woken: Vec<Wake> = Vec::new();
    for &start in &costs.plan.starts {
        let (at, label) = (costs.plan.lattice.position(start), A::seed(costs.at(start)));
        let (tile, (due, tie)) = (tiling.owner(at), urgency(at, label));
        match woken.last_mut() {
            _ if label == A::Label::NONE => {}
            Some(last) if last.tile == tile => {
                (last.due, last.tie) = (due, tie).min((last.due, last.tie))
            }
            _ => memory::push(&mut woken, Wake { tile, due, tie })?,
        }
    }
    Ok(Outcome { woken, horizon: costs.worst_kept().map_or(0, due) })
}

fn due<L: Keyed>(label: L) -> Due {
    label.key().into()
}
