//! XYZ tables: `x y value`, or `x y z value` for a volume.

use super::names::{find, find_axes, is_latitude, is_row};
use super::scan::{Columns, Points, note_column, value_column};
use crate::axis::Axis;
use crate::content::{Content, Reading};
use crate::crs::Crs;
use crate::error::{Error, Result, count, quote};
use crate::formats::sidecar::Sidecars;
use crate::formats::table::Head;
use crate::{Format, units};

pub fn read(text: &str, head: &Head, reading: &mut Reading) -> Result<Content> {
    let mut lines = head
        .body
        .lines()
        .filter(|&line| head.is_row(line) && head.fields(line).any(|field| !field.text.is_empty()));
    let first = lines
        .next()
        .ok_or_else(|| Error::at(text, text.trim_end().len(), "there are no points"))?;
    let width = head.dialect.fields(first).take(1 << 16).count();
    if width == head.skipped_columns + 2 && find_axes(&head.names).is_none() {
        return super::profile::read(text, head, 0, reading);
    }
    let mut names = vec![String::new(); head.skipped_columns];
    names.extend(head.names.iter().cloned());
    names.resize(width, String::new());
    let margin =
        head.skipped_columns + head.fields(first).take_while(|field| field.text.is_empty()).count();
    let [x, y] = find_axes(&names).unwrap_or([margin, margin + 1]);
    // Values usually follow the coordinates, and a column before them is more often an id.
    let is_named = |column: &usize| head.names.is_empty() || !names[*column].is_empty();
    let others: Vec<_> = (x.min(y)..width)
        .chain(margin..x.min(y))
        .filter(|column| ![x, y].contains(column))
        .filter(is_named)
        .collect();
    let third = find(&names, &["z"]).or(others.first().copied());
    let Some(third) = third.filter(|_| x.max(y) < width) else {
        let held = count(width.saturating_sub(margin), "column");
        return Err(Error::at(
            text,
            first.trim().end(),
            format!("this line has {held}, but a point needs X, Y and a value"),
        ));
    };

    let mut columns = Columns {
        dialect: head.dialect,
        width,
        coordinates: vec![x, y],
        value: value_column(&names, &[x, y], third, reading)?,
    };
    let mut points = Points::scan(text, head.body, &columns, reading)?;
    // Several points over one X and Y can only be a volume.
    if let Some(&fourth) =
        others.iter().find(|&&column| column != third).filter(|_| has_stacked_points(&points))
    {
        columns.coordinates.push(third);
        columns.value = value_column(&names, &columns.coordinates, fourth, reading)?;
        points = Points::scan(text, head.body, &columns, reading)?;
    }
    let name = |column: usize, usual: &str| {
        if names[column].is_empty() { usual.to_owned() } else { names[column].clone() }
    };
    if others.len() + 1 > columns.coordinates.len() {
        match &*names[columns.value] {
            "" => note_column(columns.value + 1, reading),
            name => note_column(quote(name), reading),
        }
    }

    let mut axes = Vec::new();
    for ((&column, usual), values) in
        columns.coordinates.iter().zip(["x", "y", "z"]).zip(&points.coordinates)
    {
        let axis = Axis::through(&name(column, usual), values)?;
        // A map has north at the top, whichever way the file runs.
        axes.push(if usual == "y" && columns.coordinates.len() == 2 && !is_row(&names[y]) {
            axis.reversed()
        } else {
            axis
        });
    }
    let mut content = points.into_grid(Format::Xyz, &axes, reading)?;
    content.value_unit = units::in_name(&names[columns.value]).map(str::to_owned);
    if axes.len() == 2 {
        // Chemists also call a scan over two coordinates `.xyz`, but name its columns for what they hold.
        let opens = |column: usize, starts: &[&str]| {
            starts.iter().any(|start| names[column].to_lowercase().starts_with(start))
        };
        let is_scan = !(names[x].is_empty() || opens(x, &["x", "e", "lon", "lng", "utm"]))
            || opens(columns.value, &["energy", "free", "pot", "pmf"])
            || find(&names, &["e", "v"]) == Some(columns.value);
        content.is_map = reading.source.extension() == "xyz" && !is_scan
            || find(&names, &["easting", "east"]).is_some();
        Sidecars::default().place(&mut content, &[], reading)?;
        if content.crs.is_none() && reading.options.crs.is_none() && is_latitude(&names[y]) {
            reading.note_wgs84();
            content.crs = Some(Crs::from_epsg(4326, true));
        }
    }
    Ok(content)
}

fn has_stacked_points(points: &Points) -> bool {
    let (xs, ys) = (&points.coordinates[0], &points.coordinates[1]);
    // Some hundred probes, spread through the file, find a stack even in a sparse volume.
    let mut probes: Vec<_> = (0..xs.len())
        .step_by(xs.len() / 256 + 1)
        .map(|point| (xs[point].to_bits(), ys[point].to_bits()))
        .collect();
    probes.sort_unstable();
    probes.dedup();
    xs.iter()
        .zip(ys)
        .filter(|(x, y)| probes.binary_search(&(x.to_bits(), y.to_bits())).is_ok())
        .count()
        > probes.len()
}
