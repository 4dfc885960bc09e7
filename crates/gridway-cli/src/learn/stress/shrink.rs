//! Makes a failing input small: first in size, then in its values.
//!
//! Cutting rows and columns alone gets stuck, because a trap rarely survives the loss of a row.
//! So each size below is also searched with remixes of the failing input and with fresh inputs.
//! Every candidate keeps to the problem's limits, and every step depends only on the seed.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use fastrand::Rng;
use gridway::Cell;

use crate::learn::case::Case;
use crate::learn::generate;
use crate::learn::problem::Problem;

/// Up to this N a run is cheap, so the search is wide.
const SMALL: usize = 10;
const REMIXES: usize = 30;
const FRESH_INPUTS: usize = 40;
/// Runs spent on values. A run counts once more for every `CELLS_A_RUN` cells.
const VALUE_RUNS: usize = 300;
const CELLS_A_RUN: usize = 500;

/// Shrinks `case`, on which `fails` is true. The last input on which `fails` says so is the
/// smallest that was found, even when `fails` stops the search with an error.
pub fn shrink<E>(
    problem: &Problem,
    case: Case,
    seed: u64,
    fails: impl FnMut(&Case) -> Result<bool, E>,
) -> Result<Case, E> {
    let mut search = Search {
        problem,
        best: case,
        fails,
        rng: Rng::with_seed(seed),
        tried: HashSet::new(),
        hasher: RandomState::new(),
        value_runs: 0,
    };
    loop {
        while search.cut()? || search.look_below()? {}
        search.value_runs = VALUE_RUNS;
        while search.keep_only_route()? || search.lower_together()? || search.lower_cells()? {}
        // Plainer values may have freed a row.
        if !search.cut()? {
            return Ok(search.best);
        }
    }
}

struct Search<'a, F> {
    problem: &'a Problem,
    best: Case,
    fails: F,
    rng: Rng,
    tried: HashSet<u64>,
    hasher: RandomState,
    value_runs: usize,
}

/// Each method says whether it found a smaller failing input.
impl<E, F: FnMut(&Case) -> Result<bool, E>> Search<'_, F> {
    fn attempt(&mut self, case: Case) -> Result<bool, E> {
        let fails = self.tried.insert(self.hasher.hash_one(&case)) && (self.fails)(&case)?;
        if fails {
            self.best = case;
        }
        Ok(fails)
    }

    fn spare_rows(&self) -> usize {
        self.best.size() - self.problem.sizes.start()
    }

    /// Removes a band of rows and a band of columns, wide bands first.
    fn cut(&mut self) -> Result<bool, E> {
        let before = self.best.size();
        let mut band = self.spare_rows();
        while band > 0 {
            if !self.cut_band(band)? {
                // Never skip 2: some bugs need an odd or an even N.
                band = if band == 3 { 2 } else { band / 2 };
            }
            band = band.min(self.spare_rows());
        }
        Ok(self.best.size() < before)
    }

    fn cut_band(&mut self, band: usize) -> Result<bool, E> {
        let left = self.best.size() - band;
        let places: Vec<(usize, usize)> = if band == 1 && left < SMALL {
            (0..=left).flat_map(|row| (0..=left).map(move |col| (row, col))).collect()
        } else {
            vec![(left, left), (left / 2, left / 2), (0, 0)]
        };
        for (row, col) in places {
            if self.attempt(self.best.without(row, col, band))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Tries other inputs of the next smaller size.
    fn look_below(&mut self) -> Result<bool, E> {
        if self.spare_rows() == 0 {
            return Ok(false);
        }
        let size = self.best.size() - 1;
        let seed = self.rng.u64(..);
        let candidates: Vec<Case> = if size <= SMALL {
            let remixes: Vec<Case> = (0..REMIXES).map(|_| self.remix()).collect();
            let fresh = generate::of_size(self.problem, size, seed, FRESH_INPUTS);
            [fresh, remixes].concat()
        } else {
            generate::demanding(self.problem, size, seed).map(|input| input.case).collect()
        };
        for case in candidates {
            if self.attempt(case)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The best input less one row and column, with some cells given others of its values.
    fn remix(&mut self) -> Case {
        let (size, rng) = (self.best.size(), &mut self.rng);
        let values: Vec<i64> = self.best.values().collect();
        let one_in = rng.usize(1..=size + 1);
        self.best.without(rng.usize(..size), rng.usize(..size), 1).map(|_, value| {
            if rng.usize(..one_in) == 0 { values[rng.usize(..values.len())] } else { value }
        })
    }

    /// Tries new values, given each cell's place in reading order and its value.
    fn lower(&mut self, change: impl FnMut(usize, i64) -> i64) -> Result<bool, E> {
        if self.value_runs == 0 {
            return Ok(false);
        }
        self.attempt_if_lower(self.best.map(change))
    }

    /// The total has to fall, so the search ends.
    fn attempt_if_lower(&mut self, case: Case) -> Result<bool, E> {
        if self.value_runs == 0 || case.values().sum::<i64>() >= self.best.values().sum() {
            return Ok(false);
        }
        let cost = 1 + case.values().count() / CELLS_A_RUN;
        self.value_runs = self.value_runs.saturating_sub(cost);
        self.attempt(case)
    }

    /// One value along the best route and another off it, which is the plainest input to read.
    fn keep_only_route(&mut self) -> Result<bool, E> {
        let Ok(route) = self.problem.solve(&self.best) else { return Ok(false) };
        let cells: HashSet<Cell> = route.cells().collect();
        let (problem, size) = (self.problem, self.best.size());
        let marked = |route_is_higher: bool| {
            Case::new(problem.layout, size, |row, col| {
                let is_higher = cells.contains(&[row, col].into()) == route_is_higher;
                problem.values.start() + i64::from(is_higher)
            })
        };
        Ok(self.attempt_if_lower(marked(true))? || self.attempt_if_lower(marked(false))?)
    }

    /// Changes that keep the order of the values, which is all that most bugs depend on.
    fn lower_together(&mut self) -> Result<bool, E> {
        let floor = *self.problem.values.start();
        let levels = self.best.levels();
        let rank = |value| levels.partition_point(|&level| level < value) as i64;
        let above = |value: i64| value - levels[0];
        let span = above(levels[levels.len() - 1]).max(1);
        if self.lower(|_, _| floor)?
            || self.lower(|_, value| floor + rank(value))?
            || self.lower(|_, value| floor + above(value) * span.min(8) / span)?
            || self.lower(|_, value| floor + above(value))?
        {
            return Ok(true);
        }
        for divisor in [1000, 10, 2] {
            if self.lower(|_, value| floor + (value - floor) / divisor)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Sets runs of cells to the least value, then lowers the values that are left one by one.
    fn lower_cells(&mut self) -> Result<bool, E> {
        let floor = *self.problem.values.start();
        let mut lowered = false;
        let mut run = self.best.values().count();
        while run > 1 && self.value_runs > 0 {
            run = run.div_ceil(2);
            // Making a candidate reads the whole grid, so runs with nothing to lower are skipped.
            let values: Vec<i64> = self.best.values().collect();
            for (part, cells) in values.chunks(run).enumerate() {
                if cells.iter().any(|&value| value > floor) {
                    lowered |=
                        self.lower(|at, value| if at / run == part { floor } else { value })?;
                }
            }
        }
        if lowered {
            return Ok(true);
        }
        for level in self.best.levels() {
            if self.value_runs == 0 {
                break;
            }
            // Whatever lies above keeps its distance, then the level moves alone.
            lowered |= self.descend(level, |value, from, to| match value >= from {
                true => value - (from - to),
                false => value,
            })? || self
                .descend(level, |value, from, to| if value == from { to } else { value })?;
            if lowered {
                break;
            }
        }
        Ok(lowered)
    }

    /// Bisects for the lowest value, down to the next level, to which `shift` can move `level`.
    fn descend(&mut self, level: i64, shift: fn(i64, i64, i64) -> i64) -> Result<bool, E> {
        let below = self.best.values().filter(|&value| value < level).max();
        let below = below.unwrap_or(*self.problem.values.start());
        for to in [below, below + 1] {
            if to < level && self.lower(|_, value| shift(value, level, to))? {
                return Ok(true);
            }
        }
        // A value that cannot drop by one is the very one that the bug needs.
        if below + 2 >= level || !self.lower(|_, value| shift(value, level, level - 1))? {
            return Ok(false);
        }
        let (mut passes, mut fails) = (below + 1, level - 1);
        while passes + 1 < fails {
            let middle = passes.midpoint(fails);
            if self.lower(|_, value| shift(value, fails, middle))? {
                fails = middle;
            } else {
                passes = middle;
            }
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use super::*;

    /// Shrinks the first input of `size` that fails, and checks the limits on the way.
    fn shrunk(name: &str, size: usize, seed: u64, fails: impl Fn(&Problem, &Case) -> bool) -> Case {
        let problem = Problem::named(name).unwrap();
        let mut inputs = generate::demanding(problem, size, seed).map(|input| input.case);
        let first = inputs.find(|case| fails(problem, case)).expect("some input fails");
        let Ok(case) = shrink::<Infallible>(problem, first, seed, |case| {
            assert!(problem.sizes.contains(&case.size()));
            assert!(case.values().all(|value| problem.values.contains(&value)));
            Ok(fails(problem, case))
        });
        case
    }

    #[test]
    fn a_large_maze_shrinks_to_the_smallest_that_needs_every_direction() {
        for seed in 0..3 {
            let case = shrunk("boj-1981", 30, seed, |problem, case| {
                let one_way = problem.query().moves("right,down".parse().unwrap());
                let wrong = gridway::path(&case.grid().unwrap(), &one_way).unwrap();
                wrong.value() != problem.solve(case).unwrap().value()
            });
            assert_eq!((case.size(), case.levels()), (5, vec![0, 1]), "{case}");
        }
    }

    #[test]
    fn a_bound_on_the_answer_gives_the_first_size_that_can_pass_it() {
        let case = shrunk("codetree-min-sum", 100, 0, |problem, case| {
            problem.solve(case).unwrap().value() > 20_000_000.into()
        });
        assert_eq!(case.size(), 11);
    }

    #[test]
    fn a_bug_of_the_largest_size_alone_shrinks_only_in_value() {
        let case = shrunk("boj-1932", 500, 0, |_, case| case.size() == 500);
        assert_eq!((case.size(), case.levels()), (500, vec![0]));
    }

    #[test]
    fn values_fall_to_the_least_that_still_fail() {
        let case = shrunk("boj-1932", 40, 0, |_, case| {
            case.size() >= 2 && case.at([case.size() - 1, 0]) >= 1234
        });
        assert_eq!(case.to_string(), "2\n0\n1234 0\n");
    }
}
