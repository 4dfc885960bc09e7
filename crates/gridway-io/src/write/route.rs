//! A route as CSV, JSON or GeoJSON.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gridway::{Grid, Route, Value};
use serde_json::{Value as Json, json};

use super::destination::known_extension;
use super::{check_destination, geojson, write_atomically};
use crate::Dataset;
use crate::error::{Error, Note, invalid};
use crate::place::ToWgs84;

/// A checked place to write a route through a dataset.
pub struct RouteFile<'a> {
    path: PathBuf,
    dataset: &'a Dataset,
    form: Form,
}

enum Form {
    Csv,
    Json,
    GeoJson(Box<ToWgs84>),
}

impl<'a> RouteFile<'a> {
    /// The extensions that pick a format.
    pub const EXTENSIONS: &'static [&'static str] = &["csv", "json", "geojson"];

    /// Checks all that can be checked before the route is known.
    ///
    /// # Errors
    /// The extension is unknown, the path is the input or cannot be written, or the coordinates cannot be converted for GeoJSON.
    pub fn new(path: impl AsRef<Path>, dataset: &'a Dataset) -> Result<Self, Error> {
        let path = path.as_ref();
        let form = match known_extension(path, "a route", Self::EXTENSIONS)? {
            "csv" => Form::Csv,
            "json" => Form::Json,
            _ => Form::GeoJson(Box::new(geojson::converter(dataset)?)),
        };
        check_destination(path, dataset.path.as_deref())?;
        Ok(Self { path: path.to_owned(), dataset, form })
    }

    /// Writes the file, whole or not at all, and returns what the user should know about it.
    ///
    /// # Errors
    /// The file cannot be written, or the route is not on this dataset.
    pub fn write(&self, route: &Route) -> Result<Vec<Note>, Error> {
        let grid = self.dataset.grid().map_err(|error| invalid!("{error}"))?;
        if let Some(cell) = route.cells().find(|cell| grid.get(cell).is_none()) {
            return Err(invalid!("the route is not on this dataset: it passes {cell}"));
        }
        match &self.form {
            Form::Csv => {
                write_atomically(&self.path, |out| write_csv(out, self.dataset, &grid, route))?
            }
            Form::Json => {
                write_atomically(&self.path, |out| write_route_json(out, self.dataset, route))?
            }
            Form::GeoJson(converter) => {
                let lines = geojson::lines(self.dataset, converter, route)?;
                write_atomically(&self.path, |out| geojson::write(out, &lines, &measures(route)))?;
                return Ok(converter.warning.iter().cloned().collect());
            }
        }
        Ok(Vec::new())
    }
}

/// Writes a route as one line of JSON: `objective`, `value`, `low`, `high`, `length` and `cells`, then `coordinates`
/// and `crs` where the dataset has them. Numbers read back exactly.
///
/// # Errors
/// Those of `out`.
pub fn write_route_json(out: &mut dyn Write, dataset: &Dataset, route: &Route) -> io::Result<()> {
    write!(out, "{{{},\"cells\":", measures(route))?;
    for (index, cell) in route.cells().enumerate() {
        write!(out, "{}[{cell}]", if index == 0 { '[' } else { ',' })?;
    }
    if !dataset.coordinate_names().is_empty() {
        write!(out, "],\"coordinates\":")?;
        for (index, cell) in route.cells().enumerate() {
            out.write_all(if index == 0 { b"[" } else { b"," })?;
            serde_json::to_writer(&mut *out, &dataset.coordinates(&cell))?;
        }
    }
    match dataset.crs() {
        Some(crs) => writeln!(out, "],\"crs\":{}}}", json!(crs)),
        None => writeln!(out, "]}}"),
    }
}

/// A value as a JSON number that reads back exactly. NaN and the infinities, which JSON lacks, become null.
pub fn value_json(value: Value) -> Json {
    match value {
        Value::Int(whole) => {
            serde_json::Number::from_i128(whole).map_or_else(|| json!(value.to_f64()), Json::Number)
        }
        Value::Float(real) => json!(real),
    }
}

/// The members that open a route's JSON object, without braces.
fn measures(route: &Route) -> String {
    let objective = route.objective();
    let [value, low, high, length] =
        [route.value(), route.low(), route.high(), Value::Float(route.length())].map(value_json);
    format!(
        r#""objective":"{objective}","value":{value},"low":{low},"high":{high},"length":{length}"#
    )
}

fn write_csv(out: &mut dyn Write, dataset: &Dataset, grid: &Grid, route: &Route) -> io::Result<()> {
    let axes = ["layer", "row", "col"][3 - dataset.shape().len()..].join(",");
    let coordinates: String =
        dataset.coordinate_names().iter().map(|name| csv_text(name) + ",").collect();
    writeln!(out, "{axes},{coordinates}value,distance")?;
    for (cell, distance) in route.cells().zip(route.distances()) {
        write!(out, "{cell}")?;
        let coordinates = dataset.coordinates(&cell).into_iter().flatten().map(Value::Float);
        for value in coordinates.chain(grid.get(cell)).chain([Value::Float(distance)]) {
            write!(out, ",{value}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// A name from the input as one field that a spreadsheet will not run as a formula.
fn csv_text(name: &str) -> String {
    let name =
        if name.starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name.to_owned() };
    if name.contains([',', ';', '"']) { format!("\"{}\"", name.replace('"', "\"\"")) } else { name }
}
