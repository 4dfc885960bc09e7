//! Values and routes as JSON. Numbers read back exactly.

use std::io::{self, Write};

use gridway::{Objective, Route, Value};
use serde::{Serialize, Serializer};
use serde_json::{Value as Json, json};

use crate::Dataset;
use crate::error::{Error, unwritten};

/// A value as a JSON number that reads back exactly. NaN and the infinities, which JSON lacks, become null.
pub fn value_json(value: Value) -> Json {
    match value {
        Value::Int(whole) => {
            serde_json::Number::from_i128(whole).map_or_else(|| json!(value.to_f64()), Json::Number)
        }
        Value::Float(real) => json!(real),
    }
}

/// What is said of a route as a whole.
#[derive(Default, Serialize)]
pub struct Measures {
    objective: String,
    value: Json,
    low: Json,
    high: Json,
    length: Json,
    #[serde(flatten)]
    climbs: Option<Climbs>,
    #[serde(skip_serializing_if = "Option::is_none")]
    barriers: Option<Json>,
}

/// What a `least-time` route adds.
#[derive(Default, Serialize)]
struct Climbs {
    ascent: Json,
    descent: Json,
    steepest_grade: Json,
}

impl Measures {
    /// Those of `route`.
    pub fn of(route: &Route) -> Self {
        let [value, low, high] = [route.value(), route.low(), route.high()].map(value_json);
        Self {
            objective: route.objective().to_string(),
            value,
            low,
            high,
            length: json!(route.length()),
            climbs: route.walk().map(|walk| Climbs {
                ascent: json!(walk.ascent()),
                descent: json!(walk.descent()),
                steepest_grade: json!(walk.steepest_grade()),
            }),
            barriers: route.barriers().map(|ends| json!(ends.map(value_json))),
        }
    }

    /// The keys that a route would have, each with null.
    fn of_none(objective: Objective) -> Self {
        Self {
            objective: objective.to_string(),
            climbs: objective.is_walk().then(Climbs::default),
            barriers: objective.is_bottleneck().then_some(Json::Null),
            ..Self::default()
        }
    }
}

/// A route's measures and cells, then its points, their coordinates and its reference system where it has them.
#[derive(Serialize)]
struct RouteJson<'a> {
    #[serde(flatten)]
    measures: Measures,
    #[serde(serialize_with = "cells")]
    cells: &'a Route,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<&'a [[f64; 2]]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    coordinates: Option<Coordinates<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    crs: Option<&'a str>,
}

impl<'a> RouteJson<'a> {
    /// That of a route through `dataset`.
    fn new(dataset: &'a Dataset, route: &'a Route) -> Self {
        let coordinates =
            (!dataset.coordinate_names().is_empty()).then_some(Coordinates(dataset, route));
        Self {
            measures: Measures::of(route),
            cells: route,
            points: route.points(),
            coordinates,
            crs: dataset.crs(),
        }
    }
}

fn cells<S: Serializer>(route: &Route, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(route.cells().map(|cell| cell.to_vec()))
}

struct Coordinates<'a>(&'a Dataset, &'a Route);

impl Serialize for Coordinates<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(dataset, route) = self;
        serializer.collect_seq(dataset.coordinates_along(route))
    }
}

/// Writes a route as one line of JSON.
pub(crate) fn write_route_json(
    out: &mut dyn Write,
    dataset: &Dataset,
    route: &Route,
) -> io::Result<()> {
    serde_json::to_writer(&mut *out, &RouteJson::new(dataset, route))?;
    writeln!(out)
}

/// Writes a route's keys, with nothing in them, as one line of JSON.
///
/// # Errors
/// Those of `out`.
pub fn write_no_route_json(out: &mut dyn Write, objective: Objective) -> io::Result<()> {
    #[derive(Serialize)]
    struct NoRoute {
        #[serde(flatten)]
        measures: Measures,
        cells: [(); 0],
    }
    serde_json::to_writer(
        &mut *out,
        &NoRoute { measures: Measures::of_none(objective), cells: [] },
    )?;
    writeln!(out)
}

/// A JSON list that is never held whole.
pub(crate) struct Listed<Items>(pub Items);

impl<Items: Iterator<Item: Serialize> + Clone> Serialize for Listed<Items> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

pub(crate) fn write_json(out: &mut dyn Write, value: &impl Serialize) -> Result<(), Error> {
    serde_json::to_writer(out, value).map_err(|error| unwritten(error.into()))
}
