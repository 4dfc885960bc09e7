//! The window flood: the best window of values for `minimax`, `maximin` and `min-range`.
//!
//! All three ask one question many times: can an end be reached through the cells within a window?
//! A [`probe`] answers it. Widening a window never loses a route, so searches over windows are exact.
//! For `min-step` the window is one of steps' weights.

mod best;
mod bisect;
mod block;
mod contraction;
mod corners;
mod guard;
mod other_column;
mod probe;
mod staircase;
mod two_sided;

use bytemuck::Zeroable;
use probe::{Boxed, Verdict};

use crate::grid::{Key, Keyed};
use crate::method::gates;
use crate::objective::{Rule, StepRule, Steps, Weight};
use crate::plan::Plan;
use crate::plan::lattice::Position;
use crate::plan::window::Window;
use crate::support::error::{Error, Result};

fn new_probe<'a>(plan: &'a Plan) -> Result<Boxed<'a>> {
    Ok(if plan.lattice.is_other_column() {
        Box::new(other_column::RowByRow::new(plan))
    } else {
        Box::new(two_sided::Flood::new(plan, None)?)
    })
}

/// What is to be best about a window of values.
#[derive(Clone, Copy)]
pub(crate) enum Aim {
    LowestTop,
    HighestBottom,
    Narrowest,
}

/// A window that holds a route, with what was read of the grid on the way to it.
pub(crate) struct Flooded<'a> {
    pub window: Window,
    /// A cell that every route within it passes, if one is known.
    pub pass: Option<usize>,
    probe: Option<Boxed<'a>>,
}

impl Flooded<'_> {
    pub fn unread(window: Window) -> Self {
        Self { window, pass: None, probe: None }
    }

    /// Frees what was read.
    pub fn forgotten(self) -> Self {
        Self { probe: None, ..self }
    }

    /// The cells within it, a word a row, of the 64 × 64 block at `first`, if they are known.
    pub fn open_rows(&self, first: Position) -> Option<&[u64]> {
        self.probe.as_ref()?.open_rows(first, self.window)
    }
}

/// The best window. A bound that does not count is left wide open.
pub(crate) fn best_window<'a>(plan: &'a Plan, aim: Aim) -> Result<Flooded<'a>> {
    let (mut probe, all) = (new_probe(plan)?, Window::all(plan.grid.cell_type()));
    let best =
        match aim {
            Aim::LowestTop => bisect::lower_high(plan, &mut *probe, all)?
                .map(|best| Window { low: all.low, ..best }),
            Aim::HighestBottom => bisect::raise_low(plan, &mut *probe, all)?
                .map(|best| Window { high: all.high, ..best }),
            Aim::Narrowest => {
                return staircase::narrowest(plan, probe, &|| new_probe(plan))?
                    .map(Flooded::unread)
                    .ok_or(Error::NoRoute);
            }
        };
    let window = best.ok_or(Error::NoRoute)?;
    let bound = if matches!(aim, Aim::LowestTop) { window.high } else { window.low };
    Ok(Flooded { window, pass: probe.only_outlet(bound), probe: Some(probe) })
}

/// The least that the heaviest step of a route can weigh. The moves must not be `other-column`.
pub(crate) fn least_heaviest<W: StepRule>(rule: &Steps<W>) -> Result<Weight<W>> {
    let (zero, worst) = (Weight::<W>::zeroed(), rule.worst_kept().ok_or(Error::NoRoute)?);
    let outer = Window { low: zero.key().into(), high: worst.key().into() };
    let mut probe = two_sided::Flood::new(rule.plan, Some(gates::of(rule)?))?;
    let best = bisect::above(0, &mut probe, outer, |window| window)?.ok_or(Error::NoRoute)?;
    Ok(Keyed::from_key(Key::narrow(best.high)))
}

/// Whether any route leads from a start to an end.
pub(crate) fn has_route(plan: &Plan) -> Result<bool> {
    Ok(matches!(new_probe(plan)?.probe(Window::all(plan.grid.cell_type()))?, Verdict::Joined(_)))
}
