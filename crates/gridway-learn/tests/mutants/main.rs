//! Measures the generator: every mutant of a right solution that is wrong on some legal input must be
//! caught on each of ten seeds.
//!
//! A mutant is known to be wrong when a hunt through the generator's inputs and plain random ones finds it out.

mod code;
mod mazes;
mod solutions;

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;

use code::{Code, Mutant};
use fastrand::Rng;
use gridway::internal::{cores, for_each_task};
use gridway_learn::generate::{self, Sample};
use gridway_learn::{Case, Language, Problem, Shape, problems};
use solutions::Method;

/// The families with the largest answers, the most ties, and the longest and most winding routes.
const STRAINING: [&str; 5] = ["all-highest", "all-lowest", "snake-across", "detours", "corridor"];
/// As many as `gridway stress` tries.
const INPUTS: usize = 200;
/// A run times out when it does this many times the right solution's work, and more than `FEW_OPERATIONS`.
const PATIENCE: u64 = 20;
const FEW_OPERATIONS: u64 = 100_000;

struct Trial<'a> {
    problem: &'a Problem,
    method: Method,
}

impl Trial<'_> {
    fn run(&self, code: &Code, input: &[Case]) -> Option<Vec<i64>> {
        catch_unwind(AssertUnwindSafe(|| solutions::run(code, self.method, self.problem, input)))
            .ok()
    }

    /// Keeps the mutants that pass every input.
    fn sift(
        &self,
        mutants: &mut BTreeSet<Mutant>,
        mut inputs: impl Iterator<Item = Vec<Case>>,
        counts_time: bool,
    ) {
        while !mutants.is_empty()
            && let Some(input) = inputs.next()
        {
            self.attempt(mutants, &input, counts_time);
        }
    }

    /// Holds the right solution to the judge's answer.
    fn check(&self, input: &[Case]) {
        let right = self.run(&Code::new(None, u64::MAX), input).unwrap();
        let output = self.problem.output(input, Language::En).unwrap();
        let skipped = |line: &str| line.split(' ').count() - self.problem.objectives().count();
        let numbers = output.lines().flat_map(|line| line.split(' ').skip(skipped(line)));
        assert!(numbers.eq(right.iter().map(i64::to_string)), "{}", self.problem.write(input));
    }

    fn attempt(&self, mutants: &mut BTreeSet<Mutant>, input: &[Case], counts_time: bool) {
        let code = Code::new(None, u64::MAX);
        let right = self.run(&code, input).unwrap();
        let fuel = ((u64::MAX - code.fuel.get()) * PATIENCE).max(FEW_OPERATIONS);
        mutants.retain(|&mutant| {
            let code = Code::new(Some(mutant), fuel);
            self.run(&code, input).as_ref() == Some(&right) || !counts_time && code.fuel.get() == 0
        });
    }

    /// Those of every operator that the right solution uses on these inputs.
    fn mutants(&self, inputs: &[Vec<Case>]) -> BTreeSet<Mutant> {
        let mut code = Code::new(None, u64::MAX);
        code.found = Some(Default::default());
        for input in inputs.iter().take(40) {
            self.check(input);
            self.run(&code, input);
        }
        code.found.unwrap().into_inner()
    }
}

/// Legal inputs that owe nothing to the generator: cells drawn from a few random values.
fn random_inputs(problem: &Problem, count: usize) -> impl Iterator<Item = Vec<Case>> {
    let (mut rng, least) = (Rng::with_seed(1), *problem.sizes.start());
    let inputs = (0..count).map(move |_| {
        let flat = problem.layout.shape(rng.usize(least..=7), rng.usize(least..=7));
        let shape = Shape { layers: rng.usize(1..=4.min(*problem.layers.end())), ..flat };
        let mut few: Vec<i64> =
            (0..rng.usize(2..12)).map(|_| rng.i64(problem.values.clone())).collect();
        few.extend(
            [problem.values.start(), problem.values.end()].into_iter().filter(|_| rng.bool()),
        );
        let mut ranks: Vec<i64> = (0..(shape.lines() * shape.cols) as i64).collect();
        rng.shuffle(&mut ranks);
        let marks = problem.via.map_or(Vec::new(), |via| {
            vec![problem.start.mark().unwrap(), via, problem.end.mark().unwrap()]
        });
        few.iter_mut().filter(|value| marks.contains(value)).for_each(|value| *value = 0);
        let case = Case::new(shape, |row, col| match ranks[row * shape.cols + col] {
            rank if problem.name == "leetcode-778" => rank,
            rank => marks.get(rank as usize).copied().unwrap_or(few[rng.usize(..few.len())]),
        });
        vec![case.with_breaks(rng.usize(problem.breaks.clone()))]
    });
    inputs.filter(|input| {
        problem.read(problem.write(input).as_bytes(), Language::En).unwrap().1.is_empty()
    })
}

/// How hard to try to show that a mutant is wrong, and on how many seeds it must then be caught.
#[derive(Clone, Copy)]
struct Hunt {
    /// The first seed's inputs up to this size are tried.
    size: usize,
    random_inputs: usize,
    /// Whether its largest inputs of the families in `STRAINING` follow.
    tries_large: bool,
    seeds: u64,
}

/// One seed's inputs. Each is made once, and only if it is needed.
struct Suite {
    made: Vec<Sample>,
    rest: Box<dyn Iterator<Item = Sample>>,
}

impl Suite {
    fn new(problem: &Problem, seed: u64) -> Self {
        Self { made: Vec::new(), rest: Box::new(generate::suite(problem, INPUTS, seed)) }
    }

    fn inputs(&mut self, is_wanted: impl Fn(&Sample) -> bool) -> impl Iterator<Item = Vec<Case>> {
        let inputs = (0..).map_while(move |at| {
            if at == self.made.len() {
                self.made.push(self.rest.next()?);
            }
            Some(is_wanted(&self.made[at]).then(|| self.made[at].input.clone()))
        });
        inputs.flatten()
    }
}

/// Prints a row of figures, and gives the wrong mutants that some seed missed.
fn measure(problem: &Problem, hunt: Hunt) -> Vec<String> {
    let mut suites: Vec<Suite> = (0..hunt.seeds).map(|seed| Suite::new(problem, seed)).collect();
    let is_small = |input: &Vec<Case>| input.iter().all(|case| case.shape().size() <= hunt.size);
    let small: Vec<_> = suites[0].inputs(|_| true).take_while(is_small).collect();
    let random: Vec<_> = random_inputs(problem, hunt.random_inputs).collect();
    let strains = |sample: &Sample| {
        sample.shape().size() == *problem.sizes.end() && STRAINING.contains(&sample.family)
    };
    let (mut missed, mut mutants, mut wrong_ones) = (Vec::new(), 0, 0);
    for (name, method) in solutions::methods(problem) {
        let trial = Trial { problem, method };
        let all = trial.mutants(&small);
        let mut sound = all.clone();
        trial.sift(&mut sound, small.iter().cloned(), true);
        trial.sift(&mut sound, random.iter().cloned(), false);
        if hunt.tries_large {
            trial.sift(&mut sound, suites[0].inputs(strains), true);
        }
        let wrong = &all - &sound;

        let mut escapes = BTreeMap::<Mutant, Vec<usize>>::new();
        for (seed, suite) in suites.iter_mut().enumerate() {
            let mut alive = wrong.clone();
            trial.sift(&mut alive, suite.inputs(|_| true), true);
            alive.into_iter().for_each(|mutant| escapes.entry(mutant).or_default().push(seed));
        }
        let place = format!("{}, {name}", problem.name);
        missed.extend(
            escapes
                .iter()
                .map(|(mutant, seeds)| format!("{place}: {mutant:?} escaped the seeds {seeds:?}")),
        );
        for mutant in sound.iter().filter(|_| hunt.tries_large) {
            eprintln!("{place}: {mutant:?} was never wrong");
        }
        (mutants, wrong_ones) = (mutants + all.len(), wrong_ones + wrong.len());
    }
    println!("| `{}` | {mutants} | {wrong_ones} | {} |", problem.name, wrong_ones - missed.len());
    missed.iter().for_each(|line| println!("{line}"));
    assert!(wrong_ones * 3 > mutants, "many mutants are wrong");
    missed
}

/// The variable `PROBLEM` picks the problems whose names begin with one of its words.
fn measure_all(hunt: Hunt) {
    let wanted = std::env::var("PROBLEM").unwrap_or_default();
    let is_wanted =
        |problem: &&Problem| wanted.split(' ').any(|word| problem.name.starts_with(word));
    let (problems, missed) =
        (problems().filter(is_wanted).collect::<Vec<_>>(), Mutex::new(Vec::new()));
    let Ok(()) = for_each_task::<_, Infallible>(cores(), problems.into_iter(), |problem| {
        let found = measure(problem, hunt);
        missed.lock().unwrap().extend(found);
        Ok(())
    });
    let missed = missed.into_inner().unwrap();
    assert!(missed.is_empty(), "{}", missed.join("\n"));
}

#[test]
fn every_seed_catches_each_mutant_that_a_small_input_shows_wrong() {
    measure_all(Hunt { size: 5, random_inputs: 0, tries_large: false, seeds: 2 });
}

#[test]
#[ignore = "it takes minutes, and gives the figures in docs/contributing.md"]
fn every_seed_catches_each_wrong_mutant() {
    measure_all(Hunt { size: 13, random_inputs: 500, tries_large: true, seeds: 10 });
}
