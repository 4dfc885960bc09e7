//! A route as CSV, JSON or GeoJSON.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gridway::{Grid, Objective, Route, Value};
use serde_json::{Map, Value as Json, json};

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
    /// The extension is unknown, [`check_destination`] fails, or the coordinates cannot be converted for GeoJSON.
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
    pub fn write(&self, objective: Objective, route: &Route) -> Result<Vec<Note>, Error> {
        let grid = self.dataset.grid().map_err(|error| invalid!("{error}"))?;
        if let Some(cell) = route.cells().find(|cell| grid.get(cell).is_none()) {
            return Err(invalid!("the route is not on this dataset: it passes {cell}"));
        }
        let (document, notes) = match &self.form {
            Form::Csv => {
                return write_atomically(&self.path, |out| {
                    write_csv(out, self.dataset, &grid, route)
                })
                .map(|()| Vec::new());
            }
            Form::Json => (route_json(self.dataset, objective, route), Vec::new()),
            Form::GeoJson(converter) => (
                geojson::document(self.dataset, converter, route, measures(objective, route))?,
                converter.warning.iter().cloned().collect(),
            ),
        };
        write_atomically(&self.path, |out| {
            serde_json::to_writer(&mut *out, &document)?;
            writeln!(out)
        })?;
        Ok(notes)
    }
}

/// A route as a JSON object: `objective`, `value`, `low`, `high`, `length` and `cells`, then `coordinates` and `crs`
/// where the dataset has them.
pub fn route_json(dataset: &Dataset, objective: Objective, route: &Route) -> Json {
    let mut object = measures(objective, route);
    object.insert("cells".into(), route.cells().map(|cell| json!(*cell)).collect());
    if let Some(coordinates) =
        route.cells().map(|cell| dataset.coordinates(&cell)).collect::<Option<Json>>()
    {
        object.insert("coordinates".into(), coordinates);
    }
    if let Some(crs) = dataset.crs() {
        object.insert("crs".into(), crs.into());
    }
    object.into()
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

fn measures(objective: Objective, route: &Route) -> Map<String, Json> {
    let numbers = [
        ("value", route.value()),
        ("low", route.low()),
        ("high", route.high()),
        ("length", Value::Float(route.length())),
    ];
    let numbers = numbers.map(|(key, value)| (key.to_owned(), value_json(value)));
    [("objective".to_owned(), objective.name().into())].into_iter().chain(numbers).collect()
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
