//! Picks the method for each objective and set of moves.

use std::collections::VecDeque;

use crate::answer::Table;
use crate::error::{Error, Result, invalid};
use crate::grid::Keyed;
use crate::plan::Plan;
use crate::{CellType, Field, Grid, Objective, Query, Route, Value, with_element};

/// Finds the best route from the query's start to its end.
pub fn path(grid: &Grid, query: &Query) -> Result<Route> {
    search(&Plan::for_path(grid, query)?)
}

/// Finds, for every cell, the value of the best route from the query's start to it.
pub fn field(grid: &Grid, query: &Query) -> Result<Field> {
    let plan = Plan::for_field(grid, query)?;
    let own = grid.cell_type();
    let cell_type = match plan.objective {
        Objective::Minimax | Objective::Maximin => own,
        _ if own.is_float() || plan.objective == Objective::LeastCost => CellType::F64,
        Objective::MinRange => {
            [CellType::U8, CellType::U16, CellType::U32, CellType::U64][own.size().ilog2() as usize]
        }
        _ if own == CellType::U64 => own,
        _ => CellType::I64,
    };
    let mut table = Table::unreached(cell_type, grid.len())?;
    for low in lows(&plan) {
        for (index, label) in labels(&plan, plan.objective, low, None)?.into_iter().enumerate() {
            let Some((value, _)) = label.filter(|label| plan.keeps(label.0)) else { continue };
            with_element!(cell_type, T => {
                let (values, reached) = table.parts::<T>();
                let value = T::from_value(value).ok_or(Error::Overflow { cell: plan.lattice.cell(index) })?;
                if !reached[index] || value < values[index] {
                    (values[index], reached[index]) = (value, true);
                }
            });
        }
    }
    Ok(Field::new(&plan, query, table))
}

pub(crate) fn path_in_field(plan: &Plan, _: &Table) -> Result<Route> {
    search(plan)
}

fn lows(plan: &Plan) -> Vec<Option<Value>> {
    if plan.objective != Objective::MinRange {
        return vec![None];
    }
    let mut lows: Vec<_> = (0..plan.grid.len())
        .filter(|&i| plan.grid.is_open(i))
        .map(|i| Some(plan.grid.value(i)))
        .collect();
    lows.sort_by(|a, b| a.partial_cmp(b).unwrap());
    lows.dedup();
    lows
}

fn search(plan: &Plan) -> Result<Route> {
    let trace = |labels: &[Option<(Value, usize)>]| {
        let ends = plan.ends.iter().filter(|&&end| labels[end].is_some());
        let mut cells = vec![*ends.reduce(|a, b| {
            if better(plan.objective, labels[*b].unwrap().0, labels[*a].unwrap().0) { b } else { a }
        })?];
        while let Some((_, parent)) =
            labels[cells[cells.len() - 1]].filter(|label| label.1 != usize::MAX)
        {
            cells.push(parent);
        }
        cells.reverse();
        Some(Route::measure(plan, cells))
    };
    let mut best: Option<Route> = None;
    for low in lows(plan) {
        if let Some(route) = trace(&labels(plan, plan.objective, low, None)?).transpose()?
            && best.as_ref().is_none_or(|best| route.value() < best.value())
        {
            best = Some(route);
        }
    }
    best.ok_or(Error::NoRoute)
}

fn better(objective: Objective, a: Value, b: Value) -> bool {
    if objective.prefers_larger() { a > b } else { a < b }
}

fn add(a: Value, b: Value, sign: i8) -> Value {
    match (a, b) {
        (Value::Int(a), Value::Int(b)) => Value::Int(a + b * i128::from(sign)),
        _ => Value::Float(a.to_f64() + b.to_f64() * f64::from(sign)),
    }
}

fn labels(
    plan: &Plan,
    objective: Objective,
    low: Option<Value>,
    _: Option<Value>,
) -> Result<Vec<Option<(Value, usize)>>> {
    let (grid, lattice) = (plan.grid, &plan.lattice);
    if objective.is_sum()
        && lattice.can_loop()
        && let Some(index) =
            (0..grid.len()).find(|&i| grid.is_open(i) && grid.value(i) < Value::Int(0))
    {
        return Err(invalid!("cell {} is negative", lattice.cell(index)));
    }
    let open = |index: usize| grid.is_open(index) && low.is_none_or(|low| grid.value(index) >= low);
    let own = |index: usize| low.map_or(grid.value(index), |low| add(grid.value(index), low, -1));
    let mut labels = vec![None; grid.len()];
    let mut queue: VecDeque<usize> =
        plan.starts.iter().copied().filter(|&start| open(start)).collect();
    let mut queued = vec![false; grid.len()];
    for &start in &queue {
        labels[start] = Some((
            if objective == Objective::LeastCost { Value::Float(0.0) } else { own(start) },
            usize::MAX,
        ));
    }
    while let Some(index) = queue.pop_front() {
        plan.monitor.record(1)?;
        queued[index] = false;
        let (from, label) = (lattice.position(index), labels[index].unwrap().0);
        let mut next: Vec<_> = (lattice.steps.iter())
            .filter_map(|&step| {
                lattice.neighbour(from, step).filter(|_| lattice.clears_corners(grid, from, step))
            })
            .collect();
        if let Some(below) =
            lattice.neighbour(from, [0, 1, 0]).filter(|_| lattice.is_other_column())
        {
            next.extend(
                (0..lattice.sides[2]).filter(|&col| col != from[2]).map(|col| [0, below[1], col]),
            );
        }
        for to in next.into_iter().filter(|&to| open(lattice.index(to))) {
            let target = lattice.index(to);
            let value = match objective {
                Objective::MinSum | Objective::MaxSum => add(label, own(target), 1),
                Objective::LeastCost => Value::Float(
                    label.to_f64()
                        + lattice.distance(from, to)
                            * (own(index).to_f64() * 0.5 + own(target).to_f64() * 0.5),
                ),
                _ if better(objective, label, own(target)) => own(target),
                _ => label,
            };
            if labels[target].is_none_or(|(old, _)| better(objective, value, old)) {
                labels[target] = Some((value, index));
                if !std::mem::replace(&mut queued[target], true) {
                    queue.push_back(target);
                }
            }
        }
    }
    Ok(labels)
}
