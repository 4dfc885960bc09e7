//! The kinds of input. Each aims at mistakes that uniform noise seldom shows.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use fastrand::Rng;
use gridway::{Cell, Moves, Objective, Query, Rules};

use super::traps;
use crate::learn::case::Case;
use crate::learn::problem::Problem;

pub struct Family {
    pub name: &'static str,
    /// Whether it is worth a run at the largest size.
    pub is_demanding: bool,
    /// `None` where the family has no input for this problem and size.
    pub make: fn(&mut Maker) -> Option<Case>,
}

const fn small(name: &'static str, make: fn(&mut Maker) -> Option<Case>) -> Family {
    Family { name, is_demanding: false, make }
}

const fn any_size(name: &'static str, make: fn(&mut Maker) -> Option<Case>) -> Family {
    Family { name, is_demanding: true, make }
}

pub const FAMILIES: &[Family] = &[
    any_size("all-highest", |maker| Some(maker.flat(maker.highest()))),
    any_size("all-lowest", |maker| Some(maker.flat(maker.lowest()))),
    any_size("noise", |maker| Some(maker.uniform(maker.problem.values.clone()))),
    small("greedy-trap", traps::against_greed),
    small("extreme-ends", |maker| Some(maker.extreme_ends())),
    small("one-range-trap", traps::against_one_range),
    small("small-numbers", |maker| Some(maker.small_numbers())),
    small("needs-up", |maker| traps::needing(maker, &["down,left,right"])),
    small("needs-left", |maker| traps::needing(maker, &["up,down,right"])),
    small("extremes", |maker| Some(maker.drawn_from(&[maker.lowest(), maker.highest()]))),
    any_size("corridor", |maker| maker.corridor()),
    small("bisection-trap", traps::against_bisecting_low),
    any_size("near-highest", |maker| Some(maker.near_highest())),
    small("few-values", |maker| Some(maker.few_values())),
    small("winding", |maker| traps::needing(maker, &["down,left,right", "up,down,right"])),
    any_size("snake-across", |maker| maker.snake(false)),
    any_size("snake-down", |maker| maker.snake(true)),
    small("barrier", |maker| Some(maker.barrier())),
    small("checkerboard", |maker| Some(maker.checkerboard())),
    any_size("border", |maker| Some(maker.border())),
    any_size("ramp", |maker| Some(maker.ramp())),
];

/// Makes inputs of one size.
pub struct Maker<'a> {
    pub problem: &'a Problem,
    pub size: usize,
    pub rng: Rng,
}

impl Maker<'_> {
    fn lowest(&self) -> i64 {
        *self.problem.values.start()
    }

    fn highest(&self) -> i64 {
        *self.problem.values.end()
    }

    fn build(&mut self, mut value: impl FnMut(&mut Rng, usize, usize) -> i64) -> Case {
        Case::new(self.problem.layout, self.size, |row, col| value(&mut self.rng, row, col))
    }

    fn flat(&mut self, value: i64) -> Case {
        self.build(|_, _, _| value)
    }

    pub fn uniform(&mut self, values: RangeInclusive<i64>) -> Case {
        self.build(|rng, _, _| rng.i64(values.clone()))
    }

    fn drawn_from(&mut self, values: &[i64]) -> Case {
        self.build(|rng, _, _| values[rng.usize(..values.len())])
    }

    pub fn small_numbers(&mut self) -> Case {
        let spread = self.rng.i64(2..=9);
        self.uniform(self.lowest()..=self.lowest() + spread)
    }

    fn near_highest(&mut self) -> Case {
        let spread = self.rng.i64(1..=4);
        self.uniform(self.highest() - spread..=self.highest())
    }

    fn few_values(&mut self) -> Case {
        let (count, values) = (self.rng.usize(2..=4), &self.problem.values);
        let few: Vec<i64> = (0..count).map(|_| self.rng.i64(values.clone())).collect();
        self.drawn_from(&few)
    }

    /// Middling values, with the limits at the corners, where routes start and end.
    fn extreme_ends(&mut self) -> Case {
        let (low, high, size, layout) =
            (self.lowest(), self.highest(), self.size, self.problem.layout);
        let third = (high - low) / 3;
        let limits = if self.rng.bool() { [low, high] } else { [high, low] };
        let rows = [[true, true], [true, false], [false, true]][self.rng.usize(..3)];
        self.build(|rng, row, col| {
            let at_side = col == 0 || col + 1 == layout.width(size, row);
            match at_side {
                true if row == 0 && rows[0] => limits[0],
                true if row + 1 == size && rows[1] => limits[1],
                _ => rng.i64(low + third..=high - third),
            }
        })
    }

    /// Gives the cells where `is_good` values that suit the objective, and the others values that
    /// do not. Both kinds are often the very limits.
    fn two_tone(&mut self, is_good: impl Fn(usize, usize) -> bool) -> Case {
        let (low, high) = (self.lowest(), self.highest());
        let spread = [0, 2, (high - low) / 4][self.rng.usize(..3)];
        let (lower, upper) = (low..=low + spread, high - spread..=high);
        let middle = low.midpoint(high);
        let (good, bad) = match (self.problem.objective, self.rng.usize(..3)) {
            (Objective::MinRange, 0) => (middle..=middle + spread / 4, [lower, upper]),
            (Objective::MinRange, 1) | (Objective::Maximin | Objective::MaxSum, _) => {
                (upper, [lower.clone(), lower])
            }
            _ => (lower, [upper.clone(), upper]),
        };
        self.build(|rng, row, col| {
            let values = if is_good(row, col) { &good } else { &bad[rng.usize(..2)] };
            rng.i64(values.clone())
        })
    }

    /// Good cells along a random route, or through a maze where moves go every way.
    pub fn corridor(&mut self) -> Option<Case> {
        let noise = self.uniform(1..=1000);
        let grid = noise.grid().ok()?;
        let open: HashSet<Cell> = if self.problem.moves() == Moves::FOUR {
            maze(&Rules::new(&grid, &Query::new(Objective::Minimax)).ok()?, &mut self.rng)
        } else {
            self.problem.solve(&noise).ok()?.cells().collect()
        };
        Some(self.two_tone(|row, col| open.contains(&[row, col].into())))
    }

    /// The longest corridor, back and forth over the whole grid.
    fn snake(&mut self, downwards: bool) -> Option<Case> {
        let last = self.size - 1;
        (self.problem.moves() == Moves::FOUR && self.size >= 5).then(|| {
            self.two_tone(|row, col| {
                let (lane, along) = if downwards { (col, row) } else { (row, col) };
                lane % 2 == 0 || lane == last || along == if lane % 4 == 1 { last } else { 0 }
            })
        })
    }

    /// A row, a column or a diagonal of bad cells, which every route must cross or go round.
    fn barrier(&mut self) -> Case {
        let (kind, at, last) = (self.rng.usize(..4), self.rng.usize(..self.size), self.size - 1);
        self.two_tone(|row, col| [row != at, col != at, row + col != last, row != col][kind])
    }

    /// It rewards a program that takes a diagonal step, or skips a cell.
    fn checkerboard(&mut self) -> Case {
        let parity = self.rng.usize(..2);
        self.two_tone(|row, col| (row + col) % 2 == parity)
    }

    /// Good cells only along one side and the first or last row, where tables have special cases.
    fn border(&mut self) -> Case {
        let (size, layout) = (self.size, self.problem.layout);
        let (good_row, left) = (if self.rng.bool() { 0 } else { size - 1 }, self.rng.bool());
        self.two_tone(|row, col| {
            row == good_row || col == if left { 0 } else { layout.width(size, row) - 1 }
        })
    }

    /// A rough slope from one limit to the other, on which searches get far before they fail.
    fn ramp(&mut self) -> Case {
        let (low, high, rising) = (self.lowest(), self.highest(), self.rng.bool());
        let steps = (self.size + self.problem.layout.width(self.size, self.size - 1) - 2).max(1);
        let roughness = (high - low) / 20;
        self.build(|rng, row, col| {
            let height = (high - low) * (row + col) as i64 / steps as i64;
            let value = if rising { low + height } else { high - height };
            (value + rng.i64(-roughness..=roughness)).clamp(low, high)
        })
    }
}

/// Digs depth first from the start, never beside an earlier corridor, so that one way leads to
/// each cell. The end is opened last, if the digging missed it.
fn maze(rules: &Rules, rng: &mut Rng) -> HashSet<Cell> {
    let mut trail = rules.starts();
    let mut open: HashSet<Cell> = trail.iter().copied().collect();
    while let Some(&cell) = trail.last() {
        let mut choices = rules.after(cell);
        choices.retain(|&next| {
            let is_apart = |other: &Cell| *other == cell || !open.contains(other);
            !open.contains(&next) && rules.after(next).iter().all(is_apart)
        });
        match rng.choice(choices) {
            Some(next) => {
                open.insert(next);
                trail.push(next);
            }
            None => trail.truncate(trail.len() - 1),
        }
    }
    for end in rules.ends() {
        if open.insert(end) {
            open.extend(rules.before(end));
        }
    }
    open
}
