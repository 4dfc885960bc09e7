//! Checks a query against its grid, once, and fills in its defaults.

mod places;

use std::sync::OnceLock;

use fearless_simd::Level;

use crate::error::{Result, invalid};
use crate::lattice::Lattice;
use crate::monitor::Monitor;
use crate::{Grid, Moves, Objective, Place, Prefer, Query, Value};

/// A question that has a meaning, in the form that the methods take.
pub(crate) struct Plan<'a> {
    pub grid: &'a Grid<'a>,
    pub lattice: Lattice,
    pub objective: Objective,
    pub prefer: Prefer,
    /// Sorted flat indices of open cells; never empty.
    pub starts: Vec<usize>,
    /// Likewise, but empty for a field.
    pub ends: Vec<usize>,
    pub limit: Option<Value>,
    pub threads: usize,
    /// The vector instructions to use.
    pub level: Level,
    pub monitor: Monitor,
}

impl<'a> Plan<'a> {
    pub fn for_field(grid: &'a Grid<'a>, query: &Query) -> Result<Self> {
        let lattice = Lattice::new(grid, checked_moves(grid, query)?, query.corner_cutting);
        check_options(&lattice, query)?;
        let default =
            if lattice.always_goes_down() { Place::Top } else { Place::Cell(vec![0; grid.ndim]) };
        let starts =
            places::resolve(grid, &lattice, query.start.as_deref().unwrap_or(&default), "start")?;
        let looks_at_each_cell = if query.objective == Objective::MinRange { 16.0 } else { 4.0 };
        Ok(Self {
            grid,
            objective: query.objective,
            prefer: query.prefer,
            starts,
            ends: Vec::new(),
            limit: query.limit,
            threads: thread_count(query, grid.len()),
            monitor: Monitor::new(query.hook.clone(), looks_at_each_cell * grid.len() as f64),
            level: crate::vector::level(),
            lattice,
        })
    }

    pub fn for_path(grid: &'a Grid<'a>, query: &Query) -> Result<Self> {
        let mut plan = Self::for_field(grid, query)?;
        let default = if plan.lattice.always_goes_down() {
            Place::Bottom
        } else {
            Place::Cell(vec![-1; grid.ndim])
        };
        plan.ends =
            places::resolve(grid, &plan.lattice, query.end.as_deref().unwrap_or(&default), "end")?;
        Ok(plan)
    }

    /// Whether a value is at least as good as the limit.
    pub fn keeps(&self, value: Value) -> bool {
        self.limit.is_none_or(|limit| {
            if self.objective.prefers_larger() { value >= limit } else { value <= limit }
        })
    }
}

fn checked_moves(grid: &Grid, query: &Query) -> Result<Moves> {
    match (query.moves, grid.ndim) {
        (Some(moves), ndim) if moves.ndim() == ndim => Ok(moves),
        (Some(moves), 2) => Err(invalid!(
            "the moves '{moves}' need 3 axes, but this grid has 2; use 4, 8 or steps such as right,down"
        )),
        (Some(moves), _) => Err(invalid!(
            "the moves '{moves}' need 2 axes, but this grid has 3; use 6 or 26 in a volume, or pick one band of an image"
        )),
        (None, 2) if grid.is_triangle => Ok(Moves::TRIANGLE),
        (None, 2) => Ok(Moves::FOUR),
        (None, _) => Ok(Moves::SIX),
    }
}

fn check_options(lattice: &Lattice, query: &Query) -> Result<()> {
    let (objective, moves) = (query.objective, lattice.moves);
    let valley = query.prefer == Prefer::Valley;
    if objective == Objective::MaxSum && lattice.can_loop() {
        let wrapped = if lattice.wraps.contains(&true) { " on this wrapped grid" } else { "" };
        return Err(invalid!(
            "max-sum needs moves that cannot loop, but '{moves}' can{wrapped}, which makes it the intractable \
             longest-path problem; use one-way moves such as right,down on 2 axes that do not wrap"
        ));
    }
    if valley && !matches!(objective, Objective::Minimax | Objective::Maximin) {
        return Err(invalid!(
            "prefer valley has no meaning for {objective}; use it with minimax or maximin, or prefer shortest"
        ));
    }
    if valley && !lattice.is_symmetric() {
        return Err(invalid!(
            "prefer valley needs moves that can all be reversed, such as 4 or 8, but '{moves}' cannot"
        ));
    }
    if lattice.is_other_column() && !query.corner_cutting {
        return Err(invalid!(
            "other-column has no diagonal steps with corners to guard; leave corner cutting on"
        ));
    }
    if query.limit.is_some_and(|limit| limit.to_f64().is_nan()) {
        return Err(invalid!("the limit is NaN; give a number"));
    }
    if query.threads == Some(0) {
        return Err(invalid!("threads must be at least 1; leave it out to use every core"));
    }
    Ok(())
}

fn thread_count(query: &Query, cells: usize) -> usize {
    /// With less than this to do, a thread costs more to start than it saves.
    const CELLS_A_THREAD: usize = if cfg!(test) { 256 } else { 1 << 16 };
    const MOST_THREADS: usize = 64;
    static CORES: OnceLock<usize> = OnceLock::new();
    let useful = (cells / CELLS_A_THREAD).clamp(1, MOST_THREADS);
    if useful == 1 {
        return 1;
    }
    let cores =
        || *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from));
    query.threads.unwrap_or_else(cores).min(useful)
}
