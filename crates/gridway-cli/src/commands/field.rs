//! `gridway field`: the value of the best route to every cell.

use gridway::Field;
use gridway::ndarray::Zip;
use gridway_job::{Job, Task};
use gridway_picture::wording::counted;

use super::Spec;
use crate::error::Error;
use crate::report::Report;

/// The report gives the size of this many catchments.
const MOST_LISTED: usize = 12;

pub(super) const SPEC: Spec = Spec {
    task: Task::Field,
    about: "Find the value of the best route from the start to every cell, or from every cell to the end",
    examples: "\
Examples:
  Fill the depressions of an elevation model:
    gridway field minimax examples/jacksboro.tif --moves 8 --start outline -o filled.tif
  Draw all that lies within a budget of one cell:
    gridway field min-sum examples/jacksboro.npy --start 170,200 --limit 60000 -o reach.png
  The walking time to the nearest clinic, with each one's catchment:
    gridway field least-time examples/terrain/heights.tif --end examples/terrain/clinics.csv \\
      -o seconds.tif --nearest catchments.tif",
    json: None,
    adjust: |command| {
        command
            .mut_arg("output", |output| output.required_unless_present_any(["nearest", "coverage"]))
    },
};

pub(super) fn report(job: &Job, field: &Field) -> Result<Report, Error> {
    let mut report = Report::default();
    report.add_field("reached", job, field)?;
    add_catchments(&mut report, job, field);
    Ok(report)
}

fn add_catchments(report: &mut Report, job: &Job, field: &Field) {
    let Some(nearest) = field.nearest() else { return };
    let mut sizes = [0; MOST_LISTED];
    Zip::from(nearest).and(field.reached()).for_each(|&number, &is_reached| {
        if let Some(size) = sizes.get_mut(number as usize) {
            *size += usize::from(is_reached);
        }
    });
    let starts = job.places().sources().iter().enumerate();
    report.add_first(
        "nearest",
        starts,
        MOST_LISTED,
        if field.is_towards() { "end" } else { "start" },
        |(number, site)| {
            format!(
                "{number} is {}: {}",
                site.name().unwrap_or(site.origin()),
                counted(sizes[number], "cell")
            )
        },
    );
}
