//! Inputs on which a well-known wrong method fails.
//!
//! Each trap holds a model of the mistake, and draws inputs until the model and the engine disagree.

use std::collections::{BTreeSet, HashMap};

use gridway::{Cell, Moves, Objective, Rules, Value};

use super::families::Maker;
use crate::learn::case::Case;

/// At some sizes no trap exists, so the search has to end. It draws about this many cells.
const CELLS_DRAWN: usize = 3000;
/// Noise springs these traps by itself on a larger grid.
const LARGEST: usize = 13;

fn search(
    maker: &mut Maker,
    draw: fn(&mut Maker) -> Option<Case>,
    is_fooled: impl Fn(&Case, &Rules, Value) -> bool,
) -> Option<Case> {
    let problem = maker.problem;
    let fools = |case: &Case| {
        let (grid, answer) = (case.grid().ok()?, problem.solve(case).ok()?.value());
        Some(is_fooled(case, &Rules::new(&grid, &problem.query()).ok()?, answer))
    };
    let draws =
        if (2..=LARGEST).contains(&maker.size) { CELLS_DRAWN / maker.size.pow(2) } else { 0 };
    (0..draws.min(200)).filter_map(|_| draw(maker)).find(|case| fools(case) == Some(true))
}

fn noise(maker: &mut Maker) -> Option<Case> {
    let wide = maker.rng.bool();
    Some(if wide { maker.uniform(maker.problem.values.clone()) } else { maker.small_numbers() })
}

/// What a program knows of the route so far.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Tally {
    low: i64,
    high: i64,
    sum: i64,
}

impl Tally {
    const EMPTY: Self = Self { low: i64::MAX, high: i64::MIN, sum: 0 };

    fn with(self, value: i64) -> Self {
        Self { low: self.low.min(value), high: self.high.max(value), sum: self.sum + value }
    }

    /// Lower is better.
    fn cost(self, objective: Objective) -> i64 {
        match objective {
            Objective::Minimax => self.high,
            Objective::Maximin => -self.low,
            Objective::MinRange => self.high - self.low,
            Objective::MaxSum => -self.sum,
            _ => self.sum,
        }
    }

    /// No problem has a negative value, so a cost's size is its answer.
    fn misses(self, objective: Objective, answer: Value) -> bool {
        Value::from(self.cost(objective).abs()) != answer
    }
}

/// Always stepping to the cell that looks best.
pub fn against_greed(maker: &mut Maker) -> Option<Case> {
    let objective = maker.problem.objective;
    search(maker, noise, |case, rules, answer| {
        let (mut tally, mut visited, mut choices) = (Tally::EMPTY, Vec::new(), rules.starts());
        let ends = rules.ends();
        loop {
            let looks = |&cell: &Cell| {
                let value = case.at(cell);
                (tally.with(value).cost(objective), Tally::EMPTY.with(value).cost(objective))
            };
            let fresh = choices.into_iter().filter(|cell| !visited.contains(cell));
            let Some(cell) = fresh.min_by_key(looks) else { return false };
            tally = tally.with(case.at(cell));
            if ends.contains(&cell) {
                return tally.misses(objective, answer);
            }
            visited.push(cell);
            choices = rules.after(cell);
        }
    })
}

/// Keeping one best range for each cell, by any of the usual meanings of "best".
pub fn against_one_range(maker: &mut Maker) -> Option<Case> {
    const ORDERS: [fn(Tally) -> [i64; 2]; 4] = [
        |tally| [tally.high - tally.low, tally.low],
        |tally| [tally.high - tally.low, -tally.low],
        |tally| [tally.high, -tally.low],
        |tally| [-tally.low, tally.high],
    ];
    if maker.problem.objective != Objective::MinRange {
        return None;
    }
    // An input that fools them all is rare at the smallest size, so each draw takes on a pair.
    let orders = ORDERS.chunks(2).nth(maker.rng.usize(..3) / 2)?;
    search(maker, noise, |case, rules, answer| {
        orders.iter().all(|order| {
            let entry = |tally: Tally, cell| {
                let tally = tally.with(case.at(cell));
                (order(tally), cell, tally)
            };
            let mut queue = BTreeSet::from([entry(Tally::EMPTY, rules.starts()[0])]);
            let mut kept = HashMap::new();
            while let Some((_, cell, tally)) = queue.pop_first() {
                kept.entry(cell).or_insert_with(|| {
                    queue.extend(rules.after(cell).into_iter().map(|next| entry(tally, next)));
                    tally
                });
            }
            kept[&rules.ends()[0]].misses(Objective::MinRange, answer)
        })
    })
}

/// Bisecting the lower bound, as if the width fell and then rose with it. Here the best window has
/// neither the lowest upper bound nor the highest lower one.
pub fn against_bisecting_low(maker: &mut Maker) -> Option<Case> {
    if maker.problem.objective != Objective::MinRange {
        return None;
    }
    let problem = maker.problem;
    search(maker, noise, |case, rules, _| {
        let bound = |objective| {
            let query = gridway::Query::new(objective).moves(rules.moves());
            gridway::path(&case.grid()?, &query).map(|route| route.value())
        };
        match (problem.solve(case), bound(Objective::Minimax), bound(Objective::Maximin)) {
            (Ok(best), Ok(high), Ok(low)) => best.high() > high && best.low() < low,
            _ => false,
        }
    })
}

/// Leaving out a direction: a maze that has a worse answer under each of `lesser_moves`.
pub fn needing(maker: &mut Maker, lesser_moves: &[&str]) -> Option<Case> {
    /// A corridor needs five rows to turn back without touching itself.
    const SMALLEST: usize = 5;
    if maker.problem.moves() != Moves::FOUR || maker.size < SMALLEST {
        return None;
    }
    let query = maker.problem.query();
    search(
        maker,
        |maker| maker.corridor(),
        |case, _, answer| {
            lesser_moves.iter().all(|moves| {
                let solve = || gridway::path(&case.grid()?, &query.clone().moves(moves.parse()?));
                solve().is_ok_and(|route| route.value() != answer)
            })
        },
    )
}
