//! Delimited text, which holds either the rows of a grid or one point a line.

use super::points::lattice::{self, Lattice};
use super::points::{names, profile, xyz};
use super::table::{self, Head};
use crate::Format;
use crate::content::{Content, Reading};
use crate::error::{Error, Result, invalid};
use crate::message;
use crate::messages::{Remedy, Setting};
use crate::text::{Separator, join_quoted_lines};

/// Reads points if `is_xyz`, or the names or the first columns say so, and otherwise a grid.
pub fn read(
    text: &str,
    separator: Option<Separator>,
    is_xyz: bool,
    reading: &mut Reading,
) -> Result<Content> {
    let text = &join_quoted_lines(text)?;
    let head = Head::analyse(text, separator, reading)?;
    if is_xyz {
        return xyz::read(text, &head, reading);
    }
    let checked = |grid: Content| head.check(text, grid.shape[1]).map(|()| grid);
    if reading.options.format.is_some() {
        return checked(table::read(text, &head, reading)?);
    }
    let note_points = |reason: &str, reading: &mut Reading| {
        reading.note(message![
            "read one point a line, as {reason}; ",
            as_grid(reading),
            " reads the columns as a grid"
        ]);
    };
    if names::are_of_points(&head.names) {
        note_points("the column names suggest", reading);
        return xyz::read(text, &head, reading);
    }
    let notes = reading.notes.len();
    let grid = table::read(text, &head, reading)?;
    // Under a size line or as digits, the lines are rows whatever they hold.
    let lines = || head.body.lines().filter(|&line| head.is_row(line));
    if head.dialect.separator == Separator::Digits
        || lines().next().is_some_and(|line| head.fields(line).nth(grid.shape[1] - 1).is_none())
    {
        return checked(grid);
    }
    let lattice = lattice::find(&grid)?;
    let is_lattice = lattice == Some(Lattice::Sure)
        || lattice.is_some() && names::find_axes(&head.names).is_some();
    let coordinate = if is_lattice { None } else { profile::find(text, &head, &grid, reading)? };
    if is_lattice || coordinate.is_some() {
        drop(grid);
        reading.notes.truncate(notes);
        let reason = match coordinate {
            None => "the first columns make a lattice",
            Some(0) => "the first column is a coordinate",
            Some(_) => "the second column is a coordinate",
        };
        note_points(reason, reading);
        let points = match coordinate {
            None => xyz::read(text, &head, reading),
            Some(column) => profile::read(text, &head, column, reading),
        };
        return points.map_err(|error| match error {
            Error::Invalid(_) => {
                invalid!(error, "; ", as_grid(reading), " reads the columns as a grid")
            }
            other => other,
        });
    }
    if lattice.is_some() {
        reading.note(message![
            "read the lines as rows of cells, though the first columns look like coordinates; ",
            Setting::FORMAT.to(Format::Xyz),
            " reads one point a line"
        ]);
    }
    checked(grid)
}

fn as_grid(reading: &Reading) -> Remedy {
    Setting::FORMAT.to(if reading.source.starts_with(b"PK\x03\x04") {
        Format::Xlsx
    } else {
        Format::Text
    })
}
