//! From the lines of a coordinate table to the cells of a grid.

use std::fmt::Display;

use crate::axis::{self, Axis};
use crate::content::{Content, Reading};
use crate::error::{Error, Result, count, invalid, quote};
use crate::messages::Setting;
use crate::text::{Decimal, Dialect, Numbers, Separator, Span};
use crate::{Format, memory, message, units};

/// How PLUMED and Colvars write their numbers.
pub const PLAIN: Dialect = Dialect { separator: Separator::Space, decimal: Decimal::Plain };

/// The points of a table, in the file's order.
pub struct Points<'a> {
    text: &'a str,
    /// One list for each coordinate.
    pub coordinates: Vec<Vec<f64>>,
    values: Numbers<'a>,
    /// Where each point's line starts.
    offsets: Vec<usize>,
}

/// Which fields of a line to take.
pub struct Columns {
    pub dialect: Dialect,
    /// The number of fields in every line.
    pub width: usize,
    pub coordinates: Vec<usize>,
    pub value: usize,
}

impl<'a> Points<'a> {
    pub fn scan(
        text: &'a str,
        body: Span<'a>,
        columns: &Columns,
        reading: &Reading,
    ) -> Result<Self> {
        let coordinates = vec![Vec::new(); columns.coordinates.len()];
        let mut points = Self {
            text,
            coordinates,
            values: Numbers::new(text, reading.options.nodata),
            offsets: Vec::new(),
        };
        let mut fields = Vec::new();
        for line in body.lines().filter(|line| !line.is_remark()) {
            fields.clear();
            fields.extend(columns.dialect.fields(line).take(columns.width + 1));
            if fields.iter().all(|field| field.text.is_empty()) {
                continue;
            }
            if fields.len() != columns.width {
                let at = fields.get(columns.width).map_or(line.trim().end(), |extra| extra.at);
                let held = count(columns.dialect.fields(line).count(), "column");
                return Err(Error::at(
                    text,
                    at,
                    format!("this line has {held}, but the table has {}", columns.width),
                ));
            }
            for (list, &column) in points.coordinates.iter_mut().zip(&columns.coordinates) {
                let field = fields[column];
                let coordinate = field
                    .token(text, columns.dialect.decimal)?
                    .to_f64()
                    .filter(|coordinate| coordinate.abs() < 1e50);
                memory::push(
                    list,
                    coordinate.ok_or_else(|| {
                        Error::at(
                            text,
                            field.at,
                            format!("{} is not a coordinate", quote(field.text)),
                        )
                    })?,
                )?;
            }
            let field = fields[columns.value];
            points.values.push(field.token(text, columns.dialect.decimal)?, field.at)?;
            memory::push(&mut points.offsets, line.at)?;
        }
        if points.offsets.is_empty() {
            return Err(Error::at(text, text.trim_end().len(), "there are no points"));
        }
        Ok(points)
    }

    /// The axis whose longer steps are all that keeps the points from filling the grid.
    fn uneven_axis<'x>(&self, axes: &'x [Axis]) -> Result<Option<&'x Axis>> {
        let mut used = Vec::new();
        for (axis, coordinates) in axes.iter().zip(&self.coordinates) {
            let mut is_used = memory::zeroed::<bool>(axis.count)?;
            coordinates
                .iter()
                .filter_map(|&at| axis.index(at).ok()?)
                .for_each(|index| is_used[index] = true);
            used.push(is_used.into_iter().filter(|&is_used| is_used).count());
        }
        // One row of a map may well have a gap.
        let is_full = used.iter().product::<usize>() == self.offsets.len() && !used.contains(&1);
        Ok(axes
            .iter()
            .zip(used)
            .find(|(axis, used)| is_full && *used < axis.count)
            .map(|(axis, _)| axis))
    }

    /// Puts each point in its cell. Cells without a point are walls.
    pub fn into_grid(
        self,
        format: Format,
        axes: &[Axis],
        reading: &mut Reading,
    ) -> Result<Content> {
        // A line of cells is one row.
        let row = (axes.len() == 1).then_some(1);
        let shape: Vec<_> =
            row.into_iter().chain(axes.iter().rev().map(|axis| axis.count)).collect();
        let points = self.offsets.len();
        if shape.iter().map(|&side| side as f64).product::<f64>() > 1e6 + 1e3 * points as f64 {
            let sides = crate::options::shape_text(&shape);
            return Err(invalid!(format!(
                "{} cannot fill a grid of {sides}; the file is cut short, or its points are scattered and need gridding first",
                count(points, "point")
            )));
        }
        let len = reading.options.admit(&shape)?;
        let mut is_taken = memory::zeroed::<bool>(len)?;
        let mut places = memory::zeroed::<usize>(points)?;
        for (point, &at) in self.offsets.iter().enumerate() {
            let mut place = Some(0);
            for (axis, coordinates) in axes.iter().zip(&self.coordinates).rev() {
                let index = axis
                    .index(coordinates[point])
                    .map_err(|message| Error::at(self.text, at, message))?;
                place = place.zip(index).map(|(place, index)| place * axis.count + index);
            }
            if place.is_some_and(|place| std::mem::replace(&mut is_taken[place], true)) {
                return Err(Error::at(
                    self.text,
                    at,
                    "an earlier line has the same coordinates as this one",
                ));
            }
            places[point] = place.unwrap_or(usize::MAX);
        }
        let missing = is_taken.iter().filter(|&&is_taken| !is_taken).count();
        if missing > 0 {
            // These programs write every point in order, unless asked for a sparse grid.
            let is_prefix = is_taken[..len - missing].iter().all(|&is_taken| is_taken);
            if format == Format::Colvars || format == Format::Plumed && is_prefix {
                return Err(Error::at(
                    self.text,
                    self.text.trim_end().len(),
                    format!(
                        "the file is cut short: it holds {} of its {len} points",
                        len - missing
                    ),
                ));
            }
            if format == Format::Xyz
                && let Some(axis) = self.uneven_axis(axes)?
            {
                return Err(invalid!(format!(
                    "the points fill a lattice, but {} is not evenly spaced: some steps are longer than {}; resample them, or give the missing lines with nan",
                    quote(&axis.name),
                    axis.step.abs()
                )));
            }
            reading.note(format!("{missing} of the {len} cells have no point, and are walls"));
        }
        let gathered = self
            .values
            .finish()?
            .arrange(len, |point| Some(places[point]).filter(|&place| place < len))?;
        Ok(Content {
            placement: Some(axis::placement(axes)),
            axis_units: axes
                .iter()
                .map(|axis| units::in_name(&axis.name).unwrap_or_default().into())
                .collect(),
            periodic_axes: axes
                .iter()
                .rev()
                .enumerate()
                .filter(|(_, axis)| axis.is_periodic)
                .map(|(index, _)| index + shape.len() - axes.len())
                .collect(),
            ..Content::from_text(format, shape, gathered)
        })
    }
}

/// The column of values: the one that `select` names, or else `usual`.
pub fn value_column(
    names: &[String],
    coordinates: &[usize],
    usual: usize,
    reading: &Reading,
) -> Result<usize> {
    let column = reading.options.selected("column", names)?.unwrap_or(usual);
    if coordinates.contains(&column) {
        return Err(invalid!(
            format!("column {} holds a coordinate; ", column + 1),
            Setting::SELECT,
            " takes a column of values"
        ));
    }
    Ok(column)
}

/// Says which of several columns gave the values, unless the user chose it.
pub fn note_column(label: impl Display, reading: &mut Reading) {
    if reading.options.select.is_none() {
        reading.note(message![
            "read the values from column {label}; ",
            Setting::SELECT,
            " chooses another"
        ]);
    }
}

pub fn check_axes(axes: usize) -> Result<()> {
    match axes {
        1..=3 => Ok(()),
        _ => Err(invalid!(format!(
            "a grid has at most 3 axes, but this file has {}",
            count(axes, "variable")
        ))),
    }
}

/// The last of the grids that a history holds, which starts where the rest of the text `is_opening`.
pub fn last_grid<'a>(
    text: &'a str,
    is_opening: impl Fn(Span<'a>) -> bool,
    reading: &mut Reading,
) -> Span<'a> {
    let whole = Span::whole(text);
    let (mut start, mut grids, mut has_points) = (0, 1, false);
    for line in whole.lines().map(Span::trim).filter(|line| !line.text.is_empty()) {
        if !line.text.starts_with('#') {
            has_points = true;
        } else if has_points && is_opening(whole.split_at(line.at).1) {
            (start, grids, has_points) = (line.at, grids + 1, false);
        }
    }
    if grids > 1 {
        reading.note(format!("read the last of the file's {grids} grids"));
    }
    whole.split_at(start).1
}
