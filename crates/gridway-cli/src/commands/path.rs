//! `gridway path`: the best route, as a report, as JSON and in files.

use gridway::{Grid, Moves, Objective, Prefer, Route};
use gridway_job::{Job, Task};
use gridway_picture::wording::{brief, duration, percentage, rounded};
use gridway_picture::{Extreme, largest_steps};

use super::Spec;
use crate::console;
use crate::error::Error;
use crate::report::{Report, length, located};
use crate::wording::joined;

/// A route of at most this many cells is listed in the report.
const MOST_LISTED: usize = 16;
/// The report locates this many of the cells that hold a deciding value. Any of them may be the pass.
const MOST_DECIDING: usize = 4;

pub(super) const SPEC: Spec = Spec {
    task: Task::Path,
    about: "Find the best route between two places",
    examples: "\
Examples:
  The lowest pass between two cells, with a picture:
    gridway path minimax examples/jacksboro.tif --moves 8 --start 45,26 --end 288,347 -o pass.png
  The quickest walk that is never steeper than 15%, for a GPS:
    gridway path least-time examples/jacksboro.tif --moves 16 --max-grade 15% \\
      --start-lonlat -84.39,36.69 --end-lonlat -84.12,36.49 -o trail.gpx
  A minimum-energy path between two points of a free-energy surface:
    gridway path minimax examples/fes.dat --prefer valley --moves any \\
      --start-xy -1.4,1 --end-xy 1.2,-0.9
  The cheapest way to the last cell of a pasted grid:
    echo '[[1,3,1],[1,5,1],[4,2,1]]' | gridway path min-sum --moves right,down",
    json: Some("the route and all its cells"),
    adjust: |command| command,
};

pub(super) fn print_report(job: &Job, route: &Route) -> Result<(), Error> {
    let (grid, dataset, mut report) = (job.dataset().grid()?, job.dataset(), Report::default());
    report.add(route.objective(), route.value());
    if let Some(walk) = route.walk() {
        report.add("time", duration(route.value().to_f64()));
        report.add("ascent", rounded(walk.ascent(), 5) + " m");
        report.add("descent", rounded(walk.descent(), 5) + " m");
        report.add("steepest", percentage(walk.steepest_grade()));
    }
    if route.objective() == Objective::MinStep {
        report.add_first(
            "step",
            largest_steps(&grid, route),
            MOST_DECIDING,
            "step",
            |(cells, _)| {
                let [from, to] = cells.map(|cell| located(cell, dataset));
                format!("{} from {from} to {to}", route.value())
            },
        );
    }
    let decides = |extreme: &Extreme| Extreme::deciding(route.objective()).contains(extreme);
    let mut extremes = [("high", Extreme::High), ("low", Extreme::Low)];
    extremes.sort_by_key(|(_, extreme)| !decides(extreme));
    for (label, extreme) in extremes {
        let value = extreme.value(route);
        let cells = extreme.cells(&grid, route).map(|(cell, _)| cell);
        let most = if decides(&extreme) { MOST_DECIDING } else { 1 };
        report.add_first(label, cells, most, "cell", |cell| {
            format!("{value} at {}", located(cell, dataset))
        });
    }
    let ends = [("start", route.cells().next()), ("end", route.cells().next_back())];
    for ((label, cell), name) in
        ends.into_iter().zip(job.places().names_at_ends(route, grid.shape()))
    {
        if let Some((cell, value)) = cell.and_then(|cell| Some((cell, grid.get(cell)?))) {
            let name = name.map_or(String::new(), |name| format!(", in {name}"));
            report.add(label, format_args!("{value} at {}{name}", located(cell, dataset)));
        }
    }
    if let (Some(Prefer::Valley), Some(barriers)) = (job.question().prefer, route.barriers()) {
        let [forward, back] = barriers.map(|barrier| brief(barrier, 7));
        report.add("barrier", format_args!("{forward} from the start, {back} from the end"));
    }
    report.add("steps", route.cells().len() - 1);
    report.add("length", length(job, route.length()));
    if route.cells().len() <= MOST_LISTED {
        report.add("cells", joined(route.cells(), " "));
    }
    report.print()?;
    note_ties(job, route, &grid);
    Ok(())
}

/// On a map, people look for one pass, and a shortest route may also brush its level elsewhere.
fn note_ties(job: &Job, route: &Route, grid: &Grid) {
    if let [extreme] = Extreme::deciding(route.objective())
        && job.question().prefer.is_none()
        && !job.dataset().coordinate_names().is_empty()
        && [Moves::FOUR, Moves::EIGHT].contains(&route.moves())
        && extreme.cells(grid, route).nth(1).is_some()
    {
        console::note(
            "this shortest route reaches its value in several cells; with --prefer valley it does so only at a pass",
        );
    }
}
