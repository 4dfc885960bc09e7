//! Searches on one part of a grid that is too large to hold, for the package's Dask module.
//! It is no part of the public API.

use super::labelled::settle_saturated;
use super::pieces::{Stop, apart};
use super::solver::Boxed;
use super::table::{Purpose, length_within_limit, solver};
use crate::answer::Field;
use crate::grid::{CellType, Element, Grid, Key, Keyed, Table, Value, wide_key, with_element};
use crate::method::spill::{self, Flooded, Pass};
use crate::objective::{Itinerary, Saturation};
use crate::plan::{Plan, usual_moves};
use crate::query::{Moves, Objective, Query};
use crate::support::error::{Error, Result, invalid};
use crate::support::memory;

/// A search that begins at its part's own starts, and where routes from other parts have arrived.
///
/// Cells are flat indices. Moves must all be reversible, on 2 axes that do not wrap.
/// With [`Query::towards`] it runs backwards: its seeds are ends, and values are those *to* them.
pub struct Part<'a> {
    plan: Plan<'a>,
    query: Query,
    by_length: bool,
}

impl<'a> Part<'a> {
    /// Each seed is a cell with the value that it has so far, or with none if it is a start. Walls
    /// are skipped, and if that leaves no seed there is nothing to search.
    ///
    /// `by_length` makes the values the lengths of the routes that a bottleneck's limit keeps.
    pub fn new(
        grid: &'a Grid<'a>,
        query: &Query,
        seeds: &[(usize, Option<Value>)],
        by_length: bool,
    ) -> Result<Option<Self>> {
        let is_open = |&(cell, _): &(usize, _)| cell < grid.len() && grid.is_open(cell);
        let mut seeds = memory::collect(seeds.iter().copied().filter(is_open))?;
        // No route does better at a start than to begin there.
        seeds.sort_unstable_by_key(|&(cell, value)| (cell, value.is_some()));
        seeds.dedup_by_key(|seed| seed.0);
        if seeds.is_empty() {
            return Ok(None);
        }
        let (mut plan, query) = (Plan::unplaced(grid, query)?, query.clone());
        if query.towards {
            plan.lattice = plan.lattice.reversed();
        }
        if grid.ndim != 2 || grid.wraps.contains(&true) || !plan.lattice.is_symmetric() {
            return Err(invalid!("a part needs reversible moves, on 2 axes that do not wrap"));
        }
        seeds.retain(|(_, value)| by_length || value.is_none_or(|value| plan.keeps(value)));
        plan.starts = memory::collect(seeds.iter().map(|seed| seed.0))?;
        plan.start_values = memory::collect(seeds.iter().map(|seed| seed.1))?;
        Ok((!seeds.is_empty()).then_some(Self { plan, query, by_length }))
    }

    /// The best value that the seeds give each cell.
    pub fn field(&self) -> Result<Field> {
        let settled = self.solver()?.field().and_then(|mut table| {
            if let Some(saturation) = self.saturation(&table).filter(|_| !self.by_length) {
                settle_saturated(&self.plan.without_leaps(), saturation, &mut table)?;
            }
            Ok(table)
        });
        let grid = self.plan.grid;
        let table = settled.map_err(|error| match error {
            Error::Overflow { cell } => {
                Error::Overflow { cell: grid.named_cell(cell[0] * grid.sides[2] + cell[1]) }
            }
            other => other,
        })?;
        Ok(Field::new(&self.plan, &self.query, table))
    }

    /// The field, and for each cell the number of a seed that gives it its value. `number` tells a seed's.
    pub fn field_and_nearest(mut self, number: impl Fn(usize) -> u32) -> Result<Field> {
        // A seed that another improves on gives no cell its value.
        let (table, plan) = (self.field()?.table, &mut self.plan);
        let seeds = plan.starts.iter().copied().zip(plan.start_values.iter().copied());
        let is_final =
            |&(cell, value): &(_, Option<_>)| value.is_none() || value == table.get(cell);
        (plan.starts, plan.start_values) = seeds.filter(is_final).unzip();
        let numbered = memory::collect(plan.starts.iter().map(|&cell| (cell, number(cell))))?;
        let (_, numbers) =
            self.solver()?.labels_for("nearest", &self.plan)?.field_and_nearest(&numbered)?;
        let mut field = Field::new(&self.plan, &self.query, table);
        field.nearest = Some(numbers);
        Ok(field)
    }

    /// The route from a seed that gives `end` its sum or its length.
    pub fn route(mut self, end: usize) -> Result<Vec<Stop>> {
        if self.plan.is_angled() {
            return Err(invalid!(
                "a route at any angle needs the whole grid in memory; ask for a field, or use the moves 16"
            ));
        }
        self.plan.ends = vec![end];
        let (table, solver) = (self.field()?.table, self.solver()?);
        let (cells, Plan { grid, lattice, .. }) = (solver.route_in(&table)?, &self.plan);
        let mut stops = Vec::new();
        for (nth, &index) in cells.iter().enumerate() {
            let step = match nth {
                0 => [0.0; 4],
                _ => {
                    let Itinerary { lengths, walk } = solver.itinerary(&cells[nth - 1..=nth])?;
                    let straight = || {
                        lattice.distance(lattice.position(cells[nth - 1]), lattice.position(index))
                    };
                    let [rise, fall, grade] = walk
                        .map_or([0.0; 3], |walk| [walk.ascent(), walk.descent(), walk.grades()[1]]);
                    [lengths.map_or_else(straight, |lengths| lengths[0]), rise, fall, grade]
                }
            };
            let (cell, value) = (grid.named_cell(index), table.get(index).ok_or(Error::NoRoute)?);
            memory::push(
                &mut stops,
                Stop { cell: [cell[0], cell[1]], number: grid.value(index), value, step },
            )?;
        }
        Ok(stops)
    }

    /// The moves that a query has on 2 axes.
    pub fn moves(query: &Query) -> Moves {
        query.moves.unwrap_or(usual_moves(query.objective, 2))
    }

    /// Checks a part's cells, and tells the type of its field unless they are all walls.
    pub fn check(grid: &Grid, query: &Query) -> Result<Option<CellType>> {
        let first_open = (0..grid.len()).find(|&cell| grid.is_open(cell)).map(|cell| (cell, None));
        // No value is this good, so nothing is searched.
        let best = if query.objective.prefers_larger() { f64::INFINITY } else { f64::NEG_INFINITY };
        let part = Part::new(grid, &query.clone().limit(best), first_open.as_slice(), false)?;
        part.map(|part| Ok(part.field()?.cell_type())).transpose()
    }

    /// The spill graph of a bottleneck's part, in which `rim[n]` is node `n + 1`.
    pub fn spill_graph(
        grid: &Grid,
        query: &Query,
        rim: &[usize],
        starts: &[usize],
    ) -> Result<Vec<Pass>> {
        let outlets = memory::collect(rim.iter().chain(starts).map(|&cell| (cell, None)))?;
        let Some(part) = Part::new(grid, query, &outlets, false)? else { return Ok(Vec::new()) };
        let (plan, table) = (&part.plan, part.field()?.table);
        let flip = flip(plan.objective, table.cell_type);
        with_element!(table.cell_type, T => {
            let (values, reached) = (table.slice::<T>(), &table.reached[..]);
            let rise = |from, to| T::from_value(apart(grid.value(from), grid.value(to)));
            let rise = |from, to| rise(from, to).map_or(u64::MAX, wide_key);
            let step_level = (plan.objective == Objective::MinStep).then_some(&rise as _);
            Flooded { plan, values, reached, flip, step_level }.forest(rim, starts)
        })
    }

    /// The value of each node of the parts' joined graphs, and whether it has one.
    pub fn spill_levels<T: Element>(
        objective: Objective,
        passes: &mut [Pass],
        count: usize,
    ) -> Result<(Vec<T>, Vec<bool>)> {
        let (mut values, mut reached) = (memory::zeroed(count)?, memory::zeroed(count)?);
        let flip = flip(objective, T::TYPE);
        spill::flood(passes, count, &mut |node, level| {
            (values[node], reached[node]) = (T::from_key(Key::narrow(level ^ flip)), true);
        })?;
        Ok((values, reached))
    }

    fn solver(&self) -> Result<Boxed<'_>> {
        match self.by_length {
            true => Ok(length_within_limit(&self.plan)),
            false => solver(&self.plan, Purpose::Field),
        }
    }

    /// As a rule's, but for the values that came from outside, which its grid does not show.
    fn saturation(&self, table: &Table) -> Option<Saturation> {
        let plan = &self.plan;
        let mut given = (plan.starts.iter().zip(&plan.start_values))
            .filter_map(|(&cell, &value)| Some((cell, value?)));
        if !plan.objective.is_sum() {
            return given.find(|seed| !table.reached[seed.0]).map(|seed| Saturation::Worst(seed.1));
        }
        let (largest, beyond) = match table.cell_type.is_float() {
            true => (f64::MAX, f64::INFINITY.into()),
            false => (u64::MAX as f64, u64::MAX.into()),
        };
        let is_near = given.any(|seed| seed.1.to_f64() >= largest / 2.0);
        // A walk that is too long to time counts as impossible.
        (is_near && plan.keeps(beyond) && !plan.objective.is_walk()).then_some(Saturation::Overflow)
    }
}

fn flip(objective: Objective, cell_type: CellType) -> u64 {
    if objective.prefers_larger() { u64::MAX >> (64 - 8 * cell_type.size()) } else { 0 }
}
