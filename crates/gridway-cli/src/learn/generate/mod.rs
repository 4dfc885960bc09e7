//! Test inputs for a problem, from the smallest N to the largest. They depend only on the seed.

mod families;
mod traps;

use std::collections::HashSet;

use clap::builder::RangedU64ValueParser;
use fastrand::Rng;

use super::case::Case;
use super::problem::Problem;
use families::{FAMILIES, Family, Maker};

/// The small sizes with their shares of the inputs. Most bugs show by N = 5, and are clearest there.
const SMALL_SIZES: [(usize, usize); 10] =
    [(1, 2), (2, 10), (3, 24), (4, 18), (5, 17), (6, 9), (7, 8), (8, 3), (10, 3), (13, 2)];
/// The middle sizes, as divisors of the largest. Each has a share of one.
const MIDDLE_DIVISORS: [usize; 4] = [5, 4, 3, 2];

/// An input, and the name of the family that it is from.
pub struct Input {
    pub family: &'static str,
    pub case: Case,
}

/// `count` different inputs, in order of size.
pub fn suite(problem: &Problem, count: usize, seed: u64) -> Vec<Input> {
    let largest = *problem.sizes.end();
    let last: Vec<Input> = demanding(problem, largest, seed).take(count.div_ceil(4)).collect();
    let middle = MIDDLE_DIVISORS.map(|divisor| (largest / divisor, 1));
    let sizes =
        SMALL_SIZES.into_iter().chain(middle).filter(|(size, _)| problem.sizes.contains(size));
    let all_shares: usize = sizes.clone().map(|(_, share)| share).sum();

    let mut dealer = Dealer::new(problem, seed);
    let (mut inputs, mut shares) = (Vec::new(), 0);
    for (size, share) in sizes {
        shares += share;
        let due = ((count - last.len()) * shares).div_ceil(all_shares) - inputs.len();
        inputs.extend(dealer.deal(size).take(due));
    }
    inputs.extend(last);
    inputs
}

/// Reads `--count`. A suite is held in memory, so there is a most.
pub fn count_parser() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=10_000)
}

/// Such as "100 inputs (N = 2 to 100)", for inputs in order of size.
pub fn summary(inputs: &[Input]) -> String {
    match inputs {
        [first, .., last] => {
            format!("{} inputs (N = {} to {})", inputs.len(), first.case.size(), last.case.size())
        }
        _ => "1 input".to_owned(),
    }
}

/// Different inputs of one size, from each family in turn.
pub fn of_size(problem: &Problem, size: usize, seed: u64, count: usize) -> Vec<Case> {
    Dealer::new(problem, seed).deal(size).take(count).map(|input| input.case).collect()
}

/// One input from each family that strains a program at a large size: its arrays, its stack, its
/// integers or its time.
pub fn demanding(problem: &Problem, size: usize, seed: u64) -> impl Iterator<Item = Input> {
    let mut dealer = Dealer::new(problem, seed);
    (FAMILIES.iter().filter(|family| family.is_demanding))
        .filter_map(move |family| dealer.draw(family, size))
}

/// Takes the families in turn, and never gives an input twice.
struct Dealer<'a> {
    problem: &'a Problem,
    rng: Rng,
    turn: usize,
    dealt: HashSet<Case>,
}

impl<'a> Dealer<'a> {
    fn new(problem: &'a Problem, seed: u64) -> Self {
        Self { problem, rng: Rng::with_seed(seed), turn: 0, dealt: HashSet::new() }
    }

    fn draw(&mut self, family: &Family, size: usize) -> Option<Input> {
        let case = (family.make)(&mut Maker { problem: self.problem, size, rng: self.rng.fork() })?;
        self.dealt.insert(case.clone()).then_some(Input { family: family.name, case })
    }

    /// It ends when a whole round gives nothing new, as can happen with N = 1.
    fn deal(&mut self, size: usize) -> impl Iterator<Item = Input> {
        std::iter::from_fn(move || {
            (0..FAMILIES.len()).find_map(|_| {
                let family = &FAMILIES[self.turn % FAMILIES.len()];
                self.turn += 1;
                self.draw(family, size)
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::problem::PROBLEMS;

    #[test]
    fn a_suite_keeps_to_the_limits_and_reaches_each_of_them() {
        for problem in PROBLEMS {
            let inputs = suite(problem, 100, 1);
            let sizes: Vec<usize> = inputs.iter().map(|input| input.case.size()).collect();
            assert_eq!(sizes.len(), 100);
            assert!(sizes.is_sorted());
            assert_eq!(sizes[0]..=sizes[99], problem.sizes, "{}", problem.name);
            let values = || inputs.iter().flat_map(|input| input.case.values());
            assert_eq!(values().min().unwrap()..=values().max().unwrap(), problem.values);
        }
    }

    #[test]
    fn every_family_is_dealt() {
        let inputs = suite(Problem::named("boj-1981").unwrap(), 100, 0);
        for family in FAMILIES {
            assert!(inputs.iter().any(|input| input.family == family.name), "{}", family.name);
        }
    }
}
