//! `gridway info`: what was understood of a file.

use gridway::Grid;
use gridway_io::Dataset;
use gridway_job::{Census, Info, Task};

use super::{Command, Spec};
use crate::console;
use crate::error::{Error, Status};
use crate::report::{Report, coordinate};
use crate::wording::joined;

pub(super) const SPEC: Spec = Spec {
    task: Task::Info,
    about: "Show how a file is understood: its format, shape, values, walls and coordinates",
    examples: "\
Example:
  gridway info examples/jacksboro.tif",
    json: Some("what was understood"),
    adjust: |command| command,
};

pub(super) fn run(Command { request, as_json, .. }: &Command) -> Result<Status, Error> {
    let question = request.question(None)?;
    let (dataset, threads) = (request.open(&question)?.dataset, question.threads());
    if *as_json {
        let info = Info::of(&dataset, threads)?;
        console::print_plain(|out| writeln!(out, "{}", serde_json::to_string(&info)?))?;
    } else {
        report(&dataset, &dataset.grid()?, threads).print()?;
    }
    Ok(Status::Done)
}

fn report(dataset: &Dataset, grid: &Grid, threads: Option<usize>) -> Report {
    let (census, mut report) = (Census::of(grid, threads), Report::default());
    report.add("format", dataset.format());
    report.add(
        "shape",
        joined(grid.shape(), " × ") + if dataset.is_triangle() { ", a triangle" } else { "" },
    );
    report.add("type", grid.cell_type());
    if let Some((low, high)) = census.range {
        report.add("low", low);
        report.add("high", high);
    }
    report.add("walls", format_args!("{} of {} cells", census.cells - census.open, census.cells));
    if let Some(nodata) = dataset.nodata() {
        report.add("nodata", nodata);
    }
    let names = dataset.coordinate_names();
    for (nth, (name, (from, to))) in
        names.iter().zip(dataset.extent().unwrap_or_default()).enumerate()
    {
        let [from, to] = [from, to].map(|at| coordinate(at, nth, dataset));
        report.add(if nth == 0 { "extent" } else { "" }, format_args!("{name} {from} to {to}"));
    }
    if let Some(crs) = dataset.crs() {
        report.add("crs", crs);
    }
    if !dataset.periodic_axes().is_empty() {
        // Coordinates are listed x first, and x runs along the last axis.
        let describe = |&axis: &usize| match names.iter().rev().nth(axis) {
            Some(name) => format!("axis {axis} ({name})"),
            None => format!("axis {axis}"),
        };
        report.add("periodic", joined(dataset.periodic_axes().iter().map(describe), ", "));
    }
    report
}
