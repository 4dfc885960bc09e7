//! Readable reports: a column of labels beside a column of facts, and tables.

use std::fmt::Display;

use anstyle::Style;
use gridway::{Cell, Field, Value};
use gridway_io::Dataset;
use gridway_job::Job;
use gridway_picture::wording::{counted, duration, rounded};
use unicode_width::UnicodeWidthStr;

use crate::console;
use crate::error::Error;
use crate::wording::joined;

const BOLD: Style = Style::new().bold();

#[derive(Default)]
pub(crate) struct Report {
    table: Option<Table>,
    facts: Vec<(String, String)>,
}

impl Report {
    pub fn under(table: Table) -> Self {
        Self { table: Some(table), facts: Vec::new() }
    }

    pub fn add(&mut self, label: impl Display, fact: impl Display) {
        self.facts.push((plain(label), plain(fact)));
    }

    /// Adds a line for each of the first `most` items, and counts the others as so many of `noun`.
    pub fn add_first<T>(
        &mut self,
        label: &str,
        mut items: impl Iterator<Item = T>,
        most: usize,
        noun: &str,
        describe: impl Fn(T) -> String,
    ) {
        for (nth, item) in items.by_ref().take(most).enumerate() {
            self.add(if nth == 0 { label } else { "" }, describe(item));
        }
        if let (others @ 1.., Some((_, last))) = (items.count(), self.facts.last_mut()) {
            *last += &format!(" and {}", counted(others, &format!("other {noun}")));
        }
    }

    /// Adds how many cells have a value, and the range of those values.
    pub fn add_field(&mut self, label: &str, job: &Job, field: &Field) -> Result<(), Error> {
        let held = job.census(&field.as_grid());
        let open = if held.open == held.cells { held.open } else { job.census(&job.grid()?).open };
        self.add(label, format_args!("{} of {open} open cells", held.open));
        if let Some((low, high)) = held.range {
            self.add("low", amount(job, low));
            self.add("high", amount(job, high));
        }
        Ok(())
    }

    pub fn print(&self) -> Result<(), Error> {
        self.table.iter().try_for_each(Table::print)?;
        let width = self.facts.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0);
        console::print(|out| {
            self.facts
                .iter()
                .try_for_each(|(label, fact)| writeln!(out, "{BOLD}{label:width$}{BOLD:#}  {fact}"))
        })
    }
}

/// Rows under a line of heads. The first column is aligned left, and the others right.
pub(crate) struct Table(Vec<Vec<String>>);

impl Table {
    pub fn new(heads: impl IntoIterator<Item = String>) -> Self {
        Self(vec![heads.into_iter().map(plain).collect()])
    }

    /// What does not apply is shown as a dash.
    pub fn add(&mut self, row: impl IntoIterator<Item = Option<String>>) {
        self.0.push(row.into_iter().map(|entry| entry.map_or("-".into(), plain)).collect());
    }

    fn print(&self) -> Result<(), Error> {
        let width = |column: usize| self.0.iter().map(|row| row[column].width()).max().unwrap_or(0);
        let padded = |(column, entry): (usize, &String)| {
            let gap = " ".repeat(width(column) - entry.width());
            if column == 0 { format!("{entry}{gap}") } else { gap + entry }
        };
        console::print(|out| {
            for (nth, row) in self.0.iter().enumerate() {
                let style = if nth == 0 { BOLD } else { Style::new() };
                writeln!(
                    out,
                    "{style}{}{style:#}",
                    joined(row.iter().enumerate().map(padded), "  ")
                )?;
            }
            writeln!(out)
        })
    }
}

fn plain(text: impl Display) -> String {
    console::harmless(&text.to_string()).into_owned()
}

/// An objective's exact value, and a time also as people say it.
pub(crate) fn amount(job: &Job, value: Value) -> String {
    match (job.is_timed(), value.to_f64()) {
        (true, seconds @ 60.0..) => format!("{value} s ({})", duration(seconds)),
        (true, _) => format!("{value} s"),
        _ => value.to_string(),
    }
}

/// A length with its unit.
pub(crate) fn length(job: &Job, length: f64) -> String {
    let unit = match job.length_unit() {
        Some(unit) => unit,
        None if job.question().spacing.is_some() => "in the unit of --spacing",
        None if !job.dataset().coordinate_names().is_empty() => "in the file's units",
        None if length == 1.0 => "cell",
        None => "cells",
    };
    format!("{} {unit}", rounded(length, 7))
}

/// A cell, with its coordinates if the file has them: `45,26 (x 12.5, y 40)`.
pub(crate) fn located(cell: Cell, dataset: &Dataset) -> String {
    let Some(point) = dataset.coordinates(&cell) else { return cell.to_string() };
    let named = dataset.coordinate_names().iter().zip(point).enumerate();
    format!(
        "{cell} ({})",
        joined(
            named.map(|(nth, (name, at))| format!("{name} {}", coordinate(at, nth, dataset))),
            ", "
        )
    )
}

/// The head of a table's column of [`place`]s.
pub(crate) fn place_head(dataset: &Dataset) -> String {
    let names = dataset.coordinate_names();
    if names.is_empty() { "cell".into() } else { joined(names, ",") }
}

/// A cell's coordinates, or else its indices.
pub(crate) fn place(cell: Cell, dataset: &Dataset) -> String {
    let Some(point) = dataset.coordinates(&cell) else { return cell.to_string() };
    joined(point.iter().enumerate().map(|(nth, &at)| coordinate(at, nth, dataset)), ",")
}

/// The `nth` coordinate of a point, to a thousandth of a cell.
pub(crate) fn coordinate(at: f64, nth: usize, dataset: &Dataset) -> String {
    let cells = dataset.shape().iter().rev().nth(nth);
    let cell_size = dataset
        .extent()
        .zip(cells)
        .map(|(extent, &cells)| (extent[nth].1 - extent[nth].0) / cells as f64);
    let Some(cell_size) = cell_size.map(f64::abs).filter(|size| size.is_normal()) else {
        return at.to_string();
    };
    let digits = at.abs().log10().floor() - cell_size.log10().floor() + 4.0;
    if digits < 1.0 { "0".into() } else { rounded(at, digits.min(17.0) as usize) }
}
