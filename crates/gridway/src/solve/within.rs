//! Routes through the cells within a window of values, whatever the objective.

use super::choice::{Method, Need, choose};
use super::ways::{Swept, Way, ordered_route};
use crate::method::flood::Flooded;
use crate::method::relax::{self, Compass};
use crate::method::{detours, maze};
use crate::objective::{Costs, Length, Peak, Seeds};
use crate::plan::Plan;
use crate::plan::window::Window;
use crate::support::error::Result;
use crate::support::memory;
use crate::support::threads::{self, Crew};

/// A shortest one, where moves can loop.
pub(super) fn route(plan: &Plan, window: Window) -> Result<Vec<usize>> {
    route_after(plan, Flooded::unread(window))
}

/// The same, within the window that a flood has found.
pub(super) fn route_after(plan: &Plan, flooded: Flooded) -> Result<Vec<usize>> {
    let (window, pass) = (flooded.window, flooded.pass);
    let method = choose(plan, Need::WithinCells(window));
    let flooded = if method == Method::Detours { flooded } else { flooded.forgotten() };
    let Some(pass) = pass.filter(|_| plan.lattice.len() >= plan.crew.tuning.detours_cells) else {
        return route_by(method, plan, &flooded);
    };
    // A half that heads for the pass stays on its own side. But `detours` is quicker to leave a narrow place than to find one.
    let (first, second) =
        (plan.between(&plan.starts, &[pass])?, plan.between(&[pass], &plan.ends)?);
    let turns_second = method != Method::Detours;
    let halves = [first, if turns_second { second.backward()? } else { second }];
    // Relaxation has its own use for the threads.
    let threads = if method == Method::Relax { 1 } else { plan.crew.threads };
    let mut routes = [Vec::new(), Vec::new()];
    threads::for_each(
        &Crew { threads, ..plan.crew.clone() },
        halves.iter().zip(&mut routes),
        |(half, route)| route_by(method, half, &flooded).map(|cells| *route = cells),
    )?;
    let [first, mut second] = routes;
    if turns_second {
        second.reverse();
    }
    memory::collect(first.into_iter().chain(second.into_iter().skip(1)))
}

fn route_by(method: Method, plan: &Plan, flooded: &Flooded) -> Result<Vec<usize>> {
    let window = flooded.window;
    let costs = Costs { plan, rule: Length, window };
    match (method, plan.grid.cell_type().size()) {
        (Method::Detours, _) => detours::route(plan, flooded, None),
        (Method::Maze, _) => maze::route(plan, window),
        (Method::Sweep, _) if plan.lattice.can_loop() => swept_route(Swept(costs)),
        (Method::Sweep, 8) => swept_route(Swept(Peak::<u64>::flat(plan, window))),
        (Method::Sweep, _) => swept_route(Swept(Peak::<u32>::flat(plan, window))),
        _ => {
            let (seeds, compass) = (Seeds::of(&costs)?, Compass::new(plan));
            ordered_route(method, &costs, &seeds, &relax::by_cells(&costs, &seeds), &compass)
        }
    }
}

fn swept_route(way: impl Way) -> Result<Vec<usize>> {
    way.route(&Seeds::of(way.rule())?)
}
