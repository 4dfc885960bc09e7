//! A best route and its measures.

use std::fmt;

use crate::error::{Error, Result};
use crate::lattice::Lattice;
use crate::plan::Plan;
use crate::{Cell, Element, Moves, Objective, Value, with_element};

/// An optimal route. It never repeats a cell, and is the same on every CPU and thread count.
#[derive(Clone)]
pub struct Route {
    objective: Objective,
    value: Value,
    low: Value,
    high: Value,
    length: f64,
    indices: Vec<usize>,
    lattice: Lattice,
}

impl Route {
    /// Measures the route through the cells at `indices`. Every reported number comes from here.
    pub(crate) fn measure(plan: &Plan, indices: Vec<usize>) -> Result<Self> {
        let (grid, lattice) = (plan.grid, &plan.lattice);
        let Totals { low, high, sum, cost, length } =
            with_element!(grid.cell_type(), T => totals::<T>(plan, &indices))?;
        let value = match (plan.objective, low, high) {
            (Objective::Minimax, ..) => high,
            (Objective::Maximin, ..) => low,
            (Objective::MinRange, Value::Int(low), Value::Int(high)) => Value::Int(high - low),
            (Objective::MinRange, ..) => Value::Float(high.to_f64() - low.to_f64()),
            (Objective::MinSum | Objective::MaxSum, ..) => sum,
            (Objective::LeastCost, ..) => Value::Float(cost),
        };
        let fits = match value {
            Value::Int(int) => (i64::MIN.into()..=u64::MAX.into()).contains(&int),
            Value::Float(float) => float.is_finite(),
        };
        // A sum that overflows may not be the least that does, so only a limit that fits can rule it out.
        let may_be_kept = !fits
            && plan.objective == Objective::MinSum
            && plan.keeps(u64::MAX.into())
            && matches!(value, Value::Int(_));
        if !(plan.keeps(value) || may_be_kept) {
            return Err(Error::NoRoute);
        }
        if !fits {
            return Err(Error::Overflow { cell: lattice.cell(indices[indices.len() - 1]) });
        }
        Ok(Self {
            objective: plan.objective,
            value,
            low,
            high,
            length,
            indices,
            lattice: lattice.clone(),
        })
    }

    /// The objective that the route is best for.
    pub fn objective(&self) -> Objective {
        self.objective
    }

    /// The objective's value for this route.
    pub fn value(&self) -> Value {
        self.value
    }

    /// The lowest cell on the route.
    pub fn low(&self) -> Value {
        self.low
    }

    /// The highest cell on the route.
    pub fn high(&self) -> Value {
        self.high
    }

    /// The geometric length, in the units of the grid's spacing.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// The cells from start to end, both included.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + DoubleEndedIterator + Clone {
        self.indices.iter().map(|&index| self.lattice.cell(index))
    }

    /// For each cell, the length of the route up to it.
    pub fn distances(&self) -> impl Iterator<Item = f64> + Clone {
        let first = self.lattice.position(self.indices[0]);
        let totals = self.indices[1..].iter().scan((first, 0.0), |(from, total), &index| {
            let to = self.lattice.position(index);
            *total += self.lattice.distance(std::mem::replace(from, to), to);
            Some(*total)
        });
        std::iter::once(0.0).chain(totals)
    }

    /// The moves that the route was allowed: the query's, or the default for the grid.
    pub fn moves(&self) -> Moves {
        self.lattice.moves
    }
}

struct Totals {
    low: Value,
    high: Value,
    sum: Value,
    cost: f64,
    length: f64,
}

fn totals<T: Element>(plan: &Plan, indices: &[usize]) -> Result<Totals> {
    let cells = plan.grid.slice::<T>();
    let whole = |cell: T| if T::TYPE.is_float() { 0 } else { cell.into().floor() };
    let first = cells[indices[0]];
    let (mut low, mut high, mut previous) = (first, first, first);
    let (mut int_sum, mut float_sum, mut cost, mut length) =
        (whole(first), first.as_f64(), 0.0, 0.0);
    let mut meter = plan.monitor.meter();
    let mut from = plan.lattice.position(indices[0]);
    for &index in &indices[1..] {
        let (cell, to) = (cells[index], plan.lattice.position(index));
        let step = plan.lattice.distance(std::mem::replace(&mut from, to), to);
        low = if cell < low { cell } else { low };
        high = if cell > high { cell } else { high };
        int_sum += whole(cell);
        float_sum += cell.as_f64();
        cost += step * (previous.as_f64() * 0.5 + cell.as_f64() * 0.5);
        length += step;
        previous = cell;
        meter.add(1)?;
    }
    let sum = if T::TYPE.is_float() { Value::Float(float_sum) } else { Value::Int(int_sum) };
    Ok(Totals { low: low.into(), high: high.into(), sum, cost, length })
}

impl fmt::Debug for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Route")
            .field("objective", &self.objective)
            .field("value", &self.value)
            .field("low", &self.low)
            .field("high", &self.high)
            .field("length", &self.length)
            .field("cells", &self.indices.len())
            .finish()
    }
}
