//! Picks the method for each objective and set of moves.

use crate::answer::Table;
use crate::error::Result;
use crate::plan::Plan;
use crate::{Field, Grid, Objective, Prefer, Query, Route, flood, labels, range_field, valley};

/// Finds the best route from the query's start to its end.
///
/// Fails with [`Error::NoRoute`](crate::Error::NoRoute) if there is none, and with
/// [`Error::Invalid`](crate::Error::Invalid) if the query has no meaning on this grid.
///
/// ```
/// use gridway::ndarray::array;
/// use gridway::{Grid, Objective, Query, Value};
///
/// let cells = array![[5, 7, 9], [4, 5, 7]];
/// let route = gridway::path(&Grid::new(cells.view())?, &Query::new(Objective::MinRange))?;
/// assert_eq!((route.value(), route.low(), route.high()), (Value::Int(2), Value::Int(5), Value::Int(7)));
/// # Ok::<(), gridway::Error>(())
/// ```
pub fn path(grid: &Grid, query: &Query) -> Result<Route> {
    search(&Plan::for_path(grid, query)?)
}

/// Finds, for every cell, the value of the best route from the query's start to it.
///
/// Fails with [`Error::Invalid`](crate::Error::Invalid) if the query has no meaning on this grid.
///
/// ```
/// use gridway::ndarray::array;
/// use gridway::{Grid, Objective, Place, Query, Value};
///
/// let pit = array![[9, 9, 9], [9, 1, 7], [9, 9, 9]];
/// let filled = gridway::field(&Grid::new(pit.view())?, &Query::new(Objective::Minimax).start(Place::Edge))?;
/// assert_eq!(filled.get([1, 1]), Some(Value::Int(7)));
/// # Ok::<(), gridway::Error>(())
/// ```
pub fn field(grid: &Grid, query: &Query) -> Result<Field> {
    let plan = Plan::for_field(grid, query)?;
    let table = match plan.objective {
        Objective::MinRange => range_field::field(&plan)?,
        _ => labels::field(&plan)?,
    };
    Ok(Field::new(&plan, query, table))
}

fn search(plan: &Plan) -> Result<Route> {
    let cells = match plan.objective {
        _ if plan.prefer == Prefer::Valley => valley::route(plan)?,
        Objective::MinSum | Objective::MaxSum | Objective::LeastCost => labels::route(plan)?,
        Objective::Minimax | Objective::Maximin if !plan.lattice.can_loop() => labels::route(plan)?,
        Objective::Minimax | Objective::Maximin | Objective::MinRange => {
            labels::route_within(plan, flood::best_window(plan)?)?
        }
    };
    Route::measure(plan, cells)
}

pub(crate) fn path_in_field(plan: &Plan, table: &Table) -> Result<Route> {
    // With one-way moves a sum can fall, so a route may pass through cells that a limit left out.
    if plan.objective.is_sum() && (plan.limit.is_none() || plan.lattice.can_loop()) {
        Route::measure(plan, labels::route_in_table(plan, table)?)
    } else {
        search(plan)
    }
}
