//! Objectives that need one label a cell: the sums, and the fields of the bottlenecks.
//!
//! This module picks an algebra for the objective and the cell type, and a method for the moves:
//! the sweep where they cannot loop, and tile relaxation where they can.

mod algebra;
mod costs;
mod table;
mod trace;

pub(crate) use algebra::{Algebra, Cost, Label, Length, Peak, Sum};
pub(crate) use costs::Costs;
pub(crate) use trace::back_from;

use crate::answer::Table;
use crate::error::{Error, Result, invalid};
use crate::grid::{Key, Keyed};
use crate::plan::Plan;
use crate::relax::{self, Compass, Lanes, Unguided};
use crate::window::{Window, find_open};
use crate::{CellType, Objective, Value, flood, memory, sweep, with_element};

/// The best route for a sum, or for a bottleneck whose moves cannot loop.
pub(crate) fn route(plan: &Plan) -> Result<Vec<usize>> {
    let relaxes = plan.lattice.can_loop();
    if relaxes {
        refuse_negative_cells(plan)?;
        if !flood::has_route(plan)? {
            return Err(Error::NoRoute);
        }
    }
    match solver(plan, relaxes)?.route() {
        // Every route has a label too large to hold, so all are alike: measuring one gives the value or the overflow.
        Err(Error::NoRoute) if may_saturate(plan)? => {
            route_within(plan, Window::all(plan.grid.cell_type()))
        }
        found => found,
    }
}

/// The field of any objective but `min-range`.
pub(crate) fn field(plan: &Plan) -> Result<Table> {
    let (own, can_loop) = (plan.grid.cell_type(), plan.lattice.can_loop());
    if can_loop && plan.objective.is_sum() {
        refuse_negative_cells(plan)?;
    }
    // Relaxation stops at a limit, where a sweep would go on. It needs labels that never fall.
    let relaxes = can_loop
        || match plan.objective {
            _ if plan.limit.is_none() => false,
            Objective::MinSum | Objective::LeastCost => first_negative_cell(plan)?.is_none(),
            objective => objective != Objective::MaxSum,
        };
    let cell_type = match plan.objective {
        Objective::Minimax | Objective::Maximin => own,
        Objective::MinSum | Objective::MaxSum if own == CellType::U64 => own,
        Objective::MinSum | Objective::MaxSum if !own.is_float() => CellType::I64,
        _ => CellType::F64,
    };
    let mut table = solver(plan, relaxes)?.field(cell_type)?;
    if may_saturate(plan)? {
        settle_saturated(plan, &mut table)?;
    }
    Ok(table)
}

/// Traces a sum's route back through its field.
pub(crate) fn route_in_table(plan: &Plan, table: &Table) -> Result<Vec<usize>> {
    fn through<A: Algebra>(
        costs: Costs<A>,
        table: &Table,
        label: impl Fn(usize) -> A::Label,
    ) -> Result<Vec<usize>> {
        trace::to_best_end(&costs, &mut |at| {
            let index = costs.plan.lattice.index(at);
            Ok(if table.reached[index] { label(index) } else { A::Label::NONE })
        })
    }
    let (window, is_negated) =
        (Window::all(plan.grid.cell_type()), plan.objective.prefers_larger());
    let float = |index: usize| f64::from_bits(table.words[index]);
    if plan.objective == Objective::LeastCost {
        return through(Costs { plan, algebra: Cost, window }, table, float);
    }
    if table.cell_type == CellType::F64 {
        let algebra = Sum::<f64>::new(is_negated);
        return through(Costs { plan, algebra, window }, table, |index| {
            algebra.signed(float(index))
        });
    }
    through(Costs { plan, algebra: Sum::<i128>::new(is_negated), window }, table, |index| {
        let word = table.words[index];
        let sum = if table.cell_type == CellType::U64 {
            i128::from(word)
        } else {
            i128::from(word as i64)
        };
        if is_negated { -sum } else { sum }
    })
}

/// A route through the cells within a window: a shortest one, where moves can loop.
pub(crate) fn route_within(plan: &Plan, window: Window) -> Result<Vec<usize>> {
    let costs = Costs { plan, algebra: Length, window };
    match (plan.lattice.can_loop(), plan.lattice.is_other_column()) {
        (false, _) => reach_solver(plan, window).route(),
        (true, true) => route_by_laps(&costs),
        (true, false) => relax::route(&costs, &Compass::new(plan)),
    }
}

/// An algebra and a method, chosen for a plan.
trait Solver {
    fn route(&self) -> Result<Vec<usize>>;
    fn field(&self, cell_type: CellType) -> Result<Table>;
}

struct Swept<'a, A>(Costs<'a, A>);
struct Relaxed<'a, A>(Costs<'a, A>);

impl<A: Algebra> Solver for Swept<'_, A> {
    fn route(&self) -> Result<Vec<usize>> {
        match self.0.plan.lattice.can_loop() {
            true => route_by_laps(&self.0),
            false => sweep::route(&self.0),
        }
    }

    fn field(&self, cell_type: CellType) -> Result<Table> {
        table::of_labels(&self.0, cell_type, |labels| sweep::label_all(&self.0, labels))
    }
}

impl<A: Lanes> Solver for Relaxed<'_, A> {
    fn route(&self) -> Result<Vec<usize>> {
        relax::route(&self.0, &Unguided)
    }

    fn field(&self, cell_type: CellType) -> Result<Table> {
        table::of_labels(&self.0, cell_type, |labels| relax::label_all(&self.0, labels))
    }
}

/// `other-column` on wrapped rows is swept until it settles, which needs every label.
fn route_by_laps<A: Algebra>(costs: &Costs<A>) -> Result<Vec<usize>> {
    let worst = costs.worst_kept().ok_or(Error::NoRoute)?;
    let mut labels = memory::zeroed::<A::Label>(costs.plan.grid.len())?;
    sweep::label_all(costs, &mut labels)?;
    trace::to_best_end(costs, &mut |at| {
        let label = labels[costs.plan.lattice.index(at)].toggled();
        Ok(if label <= worst { label } else { A::Label::NONE })
    })
}

fn solver<'a>(plan: &'a Plan, relaxes: bool) -> Result<Box<dyn Solver + 'a>> {
    let (cell_type, is_reversed) = (plan.grid.cell_type(), plan.objective.prefers_larger());
    let window = open_window(plan);
    Ok(match plan.objective {
        Objective::LeastCost => solver_for(Costs { plan, algebra: Cost, window }, relaxes),
        objective if !objective.is_sum() && cell_type.size() <= 4 => solver_for(
            Costs { plan, algebra: Peak::<u32>::new(cell_type, is_reversed), window },
            relaxes,
        ),
        objective if !objective.is_sum() => solver_for(
            Costs { plan, algebra: Peak::<u64>::new(cell_type, is_reversed), window },
            relaxes,
        ),
        _ if cell_type.is_float() => {
            solver_for(Costs { plan, algebra: Sum::<f64>::new(is_reversed), window }, relaxes)
        }
        _ if relaxes => {
            solver_for(Costs { plan, algebra: Sum::<u64>::new(false), window }, relaxes)
        }
        _ if has_cell_beyond(plan, i64::MAX as f64)? => {
            Box::new(Swept(Costs { plan, algebra: Sum::<i128>::new(is_reversed), window }))
        }
        _ => Box::new(Swept(Costs { plan, algebra: Sum::<i64>::new(is_reversed), window })),
    })
}

fn solver_for<'a, A: Lanes + 'a>(costs: Costs<'a, A>, relaxes: bool) -> Box<dyn Solver + 'a> {
    if relaxes && !costs.plan.lattice.is_other_column() {
        Box::new(Relaxed(costs))
    } else {
        Box::new(Swept(costs))
    }
}

fn reach_solver<'a>(plan: &'a Plan, window: Window) -> Box<dyn Solver + 'a> {
    match plan.grid.cell_type().size() {
        8 => solver_for(
            Costs { plan, algebra: Peak::<u64>::flat(), window },
            plan.lattice.can_loop(),
        ),
        _ => solver_for(
            Costs { plan, algebra: Peak::<u32>::flat(), window },
            plan.lattice.can_loop(),
        ),
    }
}

/// The values that a route may cross. A bottleneck's limit closes the cells beyond it.
fn open_window(plan: &Plan) -> Window {
    let cell_type = plan.grid.cell_type();
    match plan.objective {
        Objective::Minimax if plan.limit.is_some() => {
            Window::lowest_while(cell_type, |value| plan.keeps(value))
        }
        Objective::Maximin if plan.limit.is_some() => {
            Window::highest_while(cell_type, |value| plan.keeps(value))
        }
        _ => Window::all(cell_type),
    }
}

fn first_negative_cell(plan: &Plan) -> Result<Option<usize>> {
    find_open(plan, Window::lowest_while(plan.grid.cell_type(), |value| value.to_f64() < 0.0))
}

fn refuse_negative_cells(plan: &Plan) -> Result<()> {
    let Some(index) = first_negative_cell(plan)? else { return Ok(()) };
    let (cell, value, objective) =
        (plan.lattice.cell(index), plan.grid.value(index), plan.objective);
    Err(invalid!(
        "cell {cell} is negative ({value}), and {objective} cannot take a negative cell where moves can loop; \
         use one-way moves such as right,down, make the cell a wall with nodata, or raise the values"
    ))
}

/// Whether some cell is so far from zero that a sum over the whole grid might pass `largest`.
fn has_cell_beyond(plan: &Plan, largest: f64) -> Result<bool> {
    let (cell_type, safe) = (plan.grid.cell_type(), largest / 2.0 / plan.grid.len() as f64);
    Ok(find_open(plan, Window::highest_while(cell_type, |value| value.to_f64() > safe))?.is_some()
        || find_open(plan, Window::lowest_while(cell_type, |value| value.to_f64() < -safe))?
            .is_some())
}

/// Whether a reachable cell's label might be `NONE`, which would make it look unreached.
fn may_saturate(plan: &Plan) -> Result<bool> {
    let cell_type = plan.grid.cell_type();
    let largest = match plan.objective {
        Objective::Minimax | Objective::Maximin if cell_type.is_float() || cell_type.size() < 4 => {
            return Ok(false);
        }
        Objective::Minimax | Objective::Maximin => {
            let key = worst_key(plan);
            return Ok(find_open(plan, open_window(plan).overlap(Window { low: key, high: key }))?
                .is_some());
        }
        Objective::LeastCost => f64::MAX / plan.lattice.longest_move(),
        _ if cell_type.is_float() => f64::MAX,
        _ => u64::MAX as f64,
    };
    let saturated = if largest == u64::MAX as f64 {
        Value::from(u64::MAX)
    } else {
        Value::Float(f64::INFINITY)
    };
    Ok(plan.keeps(if plan.objective.prefers_larger() { saturated.negated() } else { saturated })
        && has_cell_beyond(plan, largest)?)
}

fn worst_key(plan: &Plan) -> u64 {
    let all = Window::all(plan.grid.cell_type());
    if plan.objective.prefers_larger() { all.low } else { all.high }
}

/// A reachable cell without a label has the type's worst value as its bottleneck, or a sum that overflows.
fn settle_saturated(plan: &Plan, table: &mut Table) -> Result<()> {
    let reachable = reach_solver(plan, open_window(plan)).field(plan.grid.cell_type())?.reached;
    with_element!(table.cell_type, T => {
        let (values, reached) = table.parts::<T>();
        for index in (0..reachable.len()).filter(|&index| reachable[index]) {
            if !std::mem::replace(&mut reached[index], true) {
                if plan.objective.is_sum() {
                    return Err(Error::Overflow { cell: plan.lattice.cell(index) });
                }
                values[index] = T::from_key(Key::narrow(worst_key(plan)));
            }
        }
    });
    Ok(())
}
