//! A route through the cells within a window: a shortest one, where moves can loop.

mod jump;
mod jump_tile;
mod queues;

use crate::error::Result;
use crate::labels;
use crate::plan::Plan;
use crate::window::Window;

pub(crate) fn route_within(plan: &Plan, window: Window) -> Result<Vec<usize>> {
    let lattice = &plan.lattice;
    if !lattice.can_loop() {
        return labels::any_route(plan, window);
    }
    if lattice.is_other_column() || !lattice.has_uniform_spacing() {
        return labels::shortest_route(plan, window);
    }
    match jump::shortest(plan, window)? {
        Some(route) => Ok(route),
        None => queues::shortest(plan, window),
    }
}
