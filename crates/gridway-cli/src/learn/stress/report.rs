//! Tells the learner what `stress` found.

use std::collections::HashSet;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use gridway::Cell;
use serde_json::json;

use super::runner::{Ending, OUTPUT_LIMIT};
use super::{Args, Failure, Verdict, system};
use crate::console;
use crate::error::{Error, Status};
use crate::learn::board::{Board, Mark};
use crate::learn::case::{Case, Layout};
use crate::learn::generate::{self, Input};
use crate::learn::problem::Problem;
use crate::learn::text;

/// An input with a larger N would scroll the verdict off a terminal, so it goes to a file.
const LARGEST_ON_SCREEN: usize = 30;
const LARGEST_TO_PASTE: usize = 8;
const QUOTED_LINES: usize = 12;
const QUOTED_LETTERS: usize = 200;

pub(super) struct Report<'a> {
    pub problem: &'a Problem,
    args: &'a Args,
    pub seed: u64,
    inputs: &'a [Input],
    /// How many of the inputs were run.
    pub tried: usize,
    /// The longest run, and its N.
    pub slowest: (Duration, usize),
    pub failure: Option<Failure>,
    /// The N of the failing input before it was shrunk.
    pub first_size: usize,
    pub was_cut_short: bool,
}

impl<'a> Report<'a> {
    pub fn new(problem: &'a Problem, args: &'a Args, seed: u64, inputs: &'a [Input]) -> Self {
        Self {
            problem,
            args,
            seed,
            inputs,
            tried: 0,
            slowest: (Duration::ZERO, 0),
            failure: None,
            first_size: 0,
            was_cut_short: false,
        }
    }

    pub fn print(&self) -> Result<Status, Error> {
        let text = match &self.failure {
            _ if self.args.json => self.json().to_string(),
            Some(failure) => self.failed(failure).join("\n"),
            None => self.passed(),
        };
        console::print(|out| writeln!(out, "{text}"))?;
        Ok(if self.failure.is_some() { Status::Failed } else { Status::Done })
    }

    fn json(&self) -> serde_json::Value {
        let failure = self.failure.as_ref();
        let cells = |failure: &Failure| -> Vec<Vec<usize>> {
            failure.best.cells().map(|cell| cell.to_vec()).collect()
        };
        json!({
            "problem": self.problem.name,
            "seed": self.seed,
            "verdict": match failure.map(|failure| failure.verdict) {
                None => "passed",
                Some(Verdict::WrongAnswer) => "wrong-answer",
                Some(Verdict::Crash) => "crash",
                Some(Verdict::Timeout) => "timeout",
                Some(Verdict::OutputLimit) => "output-limit",
            },
            "input": failure.map(|failure| failure.case.to_string()),
            "expected": failure.map(|failure| failure.best.value().to_string()),
            "actual": failure.map(|failure| failure.run.stdout.trim()),
            "stderr": failure.map(|failure| &failure.run.stderr),
            "cells": failure.map(cells).unwrap_or_default(),
        })
    }

    fn passed(&self) -> String {
        let (time, size) = self.slowest;
        format!(
            "{} {} with seed {}.\nThe slowest run took {:.2} s, at N = {size}.",
            text::styled(emphasis(AnsiColor::Green), "Passed"),
            generate::summary(self.inputs),
            self.seed,
            time.as_secs_f64(),
        )
    }

    fn failed(&self, failure: &Failure) -> Vec<String> {
        let (size, answer) = (failure.case.size(), failure.best.value().to_string());
        let (label, detail) = self.verdict(failure);
        let shrunk = match self.first_size {
            first if first > size => format!(", shrunk from N = {first}"),
            _ => String::new(),
        };
        let label = text::styled(emphasis(AnsiColor::Red), label);
        let mut lines = vec![format!("{label} at N = {size}{shrunk}{detail}.")];
        if self.was_cut_short {
            lines.push("Shrinking was cut short, so a smaller input may fail too.".into());
        }

        lines.extend([String::new(), text::bold("Input")]);
        let is_too_long = size > LARGEST_ON_SCREEN && io::stdout().is_terminal();
        match is_too_long.then(|| self.save(&failure.case)) {
            Some(Ok(path)) => lines.push(format!("It is long, so it is in {}", path.display())),
            _ => lines.push(failure.case.to_string().trim_end().to_owned()),
        }

        lines.extend([String::new(), format!("{}  {answer}", text::bold("Expected"))]);
        let (output, yours) = (failure.run.stdout.trim(), text::bold("Yours"));
        match &quoted(output)[..] {
            [] => lines.push(format!("{yours}     (no output)")),
            [line] => lines.push(format!("{yours}     {line}")),
            several => lines.extend(section("Yours", several)),
        }
        let ends_right = output.split_whitespace().next_back() == Some(&answer);
        if failure.verdict == Verdict::WrongAnswer && ends_right {
            lines.push("It ends with the right answer, but a judge allows no other output.".into());
        }
        let errors = quoted(&failure.run.stderr);
        if !errors.is_empty() {
            lines.push(String::new());
            lines.extend(section("Its standard error ends with", &errors));
        }

        lines.extend(self.best_route(failure));
        let (name, seed) = (self.problem.name, self.seed);
        let explain = if size <= LARGEST_TO_PASTE {
            let numbers = failure.case.to_string().trim_end().replace('\n', " ");
            format!("To see why, run: echo {numbers} | gridway explain {name}")
        } else {
            format!("To see why, give the input to `gridway explain {name}`.")
        };
        lines.extend([
            String::new(),
            explain,
            format!("To repeat this run, add --seed {seed} before the --."),
        ]);
        lines
    }

    fn verdict(&self, failure: &Failure) -> (&'static str, String) {
        match (failure.verdict, failure.run.ending) {
            (Verdict::Crash, Ending::Exited(status)) => {
                let cause = match status.code() {
                    Some(code) => format!("exit status {code}"),
                    None => system::fatal_signal(status).unwrap_or_else(|| status.to_string()),
                };
                ("Crash", format!(": the program ended with {cause}"))
            }
            (Verdict::Timeout, _) => {
                let seconds = self.args.timeout.as_secs_f64();
                ("Time-out", format!(": the program still ran after {seconds} s (--timeout)"))
            }
            (Verdict::OutputLimit, _) => (
                "Too much output",
                format!(": the program printed over {} MiB", OUTPUT_LIMIT >> 20),
            ),
            _ => ("Wrong answer", String::new()),
        }
    }

    fn best_route(&self, Failure { case, best, .. }: &Failure) -> Vec<String> {
        let cells: Vec<Cell> = best.cells().collect();
        let on_route: HashSet<Cell> = cells.iter().copied().collect();
        let layout = self.problem.layout;
        let board = Board {
            shape: &[case.size(), layout.width(case.size(), case.size() - 1)],
            is_triangle: layout == Layout::Triangle,
            origin: 1,
        };
        let entry = |cell: Cell| {
            let mark = if on_route.contains(&cell) { Mark::Route } else { Mark::Plain };
            (case.at(cell).to_string(), mark)
        };
        let title = "A best route, counting from 1";
        let drawn = board.draw(&[(title.to_owned(), &entry)], text::screen_width());
        let names = text::chain(&cells, "", |&cell| text::cell_name(cell, 1));
        let listed = text::filled(names, text::prose_width());
        [vec![String::new()], drawn.unwrap_or_else(|| vec![text::bold(title)]), listed].concat()
    }

    fn save(&self, case: &Case) -> io::Result<PathBuf> {
        let prefix = format!("{}-", self.problem.name);
        let mut file = tempfile::Builder::new().prefix(&prefix).suffix(".in").tempfile()?;
        file.write_all(case.to_string().as_bytes())?;
        Ok(file.keep()?.1)
    }
}

fn emphasis(colour: AnsiColor) -> Style {
    Style::new().bold().fg_color(Some(colour.into()))
}

fn section(title: &str, quoted: &[String]) -> Vec<String> {
    std::iter::once(text::bold(title))
        .chain(quoted.iter().map(|line| format!("  {line}")))
        .collect()
}

/// The last lines of a program's output, with nothing left in them that a terminal would obey.
fn quoted(output: &str) -> Vec<String> {
    let harmless = |line: &str| {
        let mut shown = String::new();
        for letter in line.chars().take(QUOTED_LETTERS) {
            match letter {
                _ if letter != '\t' && (letter.is_control() || letter == '\u{feff}') => {
                    shown.extend(letter.escape_default());
                }
                _ => shown.push(letter),
            }
        }
        if line.chars().nth(QUOTED_LETTERS).is_some() { shown + "..." } else { shown }
    };
    let lines: Vec<&str> = output.trim_end().lines().collect();
    let skipped = lines.len().saturating_sub(QUOTED_LINES);
    let gap = (skipped > 0).then(|| "...".to_owned());
    gap.into_iter().chain(lines[skipped..].iter().copied().map(harmless)).collect()
}
