//! Profiles: a coordinate in one column, and values beside it.

use super::scan::{Columns, Points, note_column, value_column};
use crate::axis::Axis;
use crate::content::{Content, Reading};
use crate::error::Result;
use crate::formats::table::Head;
use crate::{Format, memory};

/// With fewer rows, a column of a grid could rise evenly by chance.
const FEWEST: usize = 6;

/// The column of the coordinate, if a table is declared to be a profile, as in an `.xvg` or by WHAM, or has the two
/// columns of one.
pub fn find(text: &str, head: &Head, table: &Content, reading: &Reading) -> Result<Option<usize>> {
    let (rows, cols) = (table.shape[0], table.shape[1]);
    let is_declared = reading.source.extension() == "xvg"
        || opening(text).any(|line| line.starts_with('@') && line.contains("xaxis"))
        || head.names.first().is_some_and(|name| name == "Coor");
    if table.is_triangle || rows < 2 || cols < 2 {
        return Ok(None);
    }
    // Two columns of whole numbers with no names, or two that both rise evenly, are more likely a narrow grid.
    let is_measured = table.cells.kind().is_float() || !head.names.is_empty();
    if is_declared || cols > 2 || rows < FEWEST || !is_measured {
        return Ok(is_declared.then_some(0));
    }
    let is_even = |col: usize| -> Result<bool> {
        let column =
            memory::collect((0..rows).map(|row| table.cells.get(row * cols + col).to_f64()))?;
        Ok(Axis::listed("", &column, 0.0).is_ok())
    };
    let (first, second) = (is_even(0)?, is_even(1)?);
    Ok((first != second).then_some(usize::from(second)))
}

/// Reads one whose coordinate is in `column`, which is 0 or 1.
pub fn read(text: &str, head: &Head, column: usize, reading: &mut Reading) -> Result<Content> {
    let first = head.body.lines().find(|&line| head.is_row(line));
    let width = first.map_or(0, |line| head.dialect.fields(line).take(1 << 16).count());
    let margin = head.skipped_columns;
    let (at, beside) = (margin + column, margin + 1 - column);
    let mut names = vec![String::new(); margin];
    names.extend(head.names.iter().cloned());
    names.resize(width.max(margin + 2), String::new());
    let value = value_column(&names, &[at], beside, reading)?;
    if width > margin + 2 {
        note_column(value + 1, reading);
    }
    let columns =
        Columns { dialect: head.dialect, width: names.len(), coordinates: vec![at], value };
    let points = Points::scan(text, head.body, &columns, reading)?;
    let name = axis_label(text, "xaxis").unwrap_or_else(|| names[at].clone());
    let axis = Axis::through(if name.is_empty() { "x" } else { &name }, &points.coordinates[0])?;
    let content = points.into_grid(Format::Xyz, &[axis], reading)?;
    let value_unit =
        axis_label(text, "yaxis").or(Some(names[value].clone())).filter(|name| !name.is_empty());
    Ok(Content { value_unit, ..content })
}

fn opening(text: &str) -> impl Iterator<Item = &str> {
    text.lines().take_while(|line| line.is_empty() || line.starts_with(['#', '@']))
}

/// The label of an axis in an `.xvg`, with Grace's escapes for Greek letters and raised digits spelled out or dropped.
fn axis_label(text: &str, axis: &str) -> Option<String> {
    let line = opening(text)
        .find(|line| line.starts_with('@') && line.contains(axis) && line.contains("label"))?;
    let label =
        line.split('"').nth(1)?.replace("\\xx", "ξ").replace("\\S-1", "⁻¹").replace("\\f{}", "");
    let mut parts = label.split('\\');
    Some(parts.next().into_iter().chain(parts.filter_map(|part| part.get(1..))).collect())
}
