//! `gridway judge`: the judge's output for the judge's input.

use std::path::PathBuf;

use super::case::Layout;
use super::input;
use super::problem::{PROBLEMS, Problem};
use super::text::{self, Align};
use crate::console;
use crate::error::{Error, Status};

#[derive(clap::Args)]
pub struct Args {
    /// The problem, such as boj-1981 [default: list the problems]
    problem: Option<String>,
    /// The judge's input [default: standard input]
    file: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Status, Error> {
    let Some(name) = &args.problem else { return list() };
    let problem = Problem::named(name)?;
    let case = input::read(problem, args.file.as_deref())?;
    let answer = problem.solve(&case).map_err(counting_from_one)?.value();
    console::print(|out| writeln!(out, "{answer}"))?;
    Ok(Status::Done)
}

/// The engine names a cell from 0, and a judge's statement from 1.
pub fn counting_from_one(error: gridway::Error) -> Error {
    match error {
        gridway::Error::Overflow { cell, .. } => Error::Input(format!(
            "overflow: the sum at row {}, column {} does not fit in 64 bits; use smaller numbers",
            cell[0] + 1,
            cell[1] + 1
        )),
        other => other.into(),
    }
}

fn list() -> Result<Status, Error> {
    let heading = ["problem", "objective", "moves", "grid", "N", "values", "title"];
    let rows = PROBLEMS.iter().map(|problem| {
        vec![
            problem.name.to_owned(),
            problem.objective.to_string(),
            problem.moves().to_string(),
            match problem.layout {
                Layout::Square => "N x N".to_owned(),
                Layout::Triangle => "triangle".to_owned(),
                Layout::Columns(count) => format!("N x {count}"),
            },
            format!("{}-{}", problem.sizes.start(), problem.sizes.end()),
            format!("{}-{}", problem.values.start(), problem.values.end()),
            problem.korean_title.to_owned(),
        ]
    });
    let rows: Vec<_> = std::iter::once(heading.map(text::bold).to_vec()).chain(rows).collect();
    let lines = text::columns(&rows, &[Align::Left; 7]);
    console::print(|out| writeln!(out, "{}", lines.join("\n")))?;
    Ok(Status::Done)
}
