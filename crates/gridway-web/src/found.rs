//! An answer as the page shows it.

use gridway::{Basins, Cell, Field, Place, Route, Value};
use gridway_job::{Answer, Census, Error, Job};
use serde::Serialize;

use crate::opened::values_of;

const MOST_BASINS: usize = 12;
const MOST_SIGNS: usize = 1000;

/// A `value` or a `best` is text, since JavaScript would round a large integer.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Found {
    Route {
        value: String,
        /// The indices of its cells, or of the points of a line between them.
        points: Vec<Vec<f64>>,
        distances: Vec<f64>,
        length_unit: Option<String>,
        /// The first cell that has the route's value, where one cell decides it.
        decider: Option<Vec<usize>>,
        barriers: Option<[f64; 2]>,
        climb: Option<Climb>,
    },
    /// Its values are attached. A corridor has a `best`.
    Field {
        best: Option<String>,
        reached: usize,
        open: usize,
    },
    Basins {
        count: usize,
        are_peaks: bool,
        listed: Vec<Basin>,
    },
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Climb {
    ascent: f64,
    descent: f64,
    steepest: f64,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Basin {
    cell: Vec<usize>,
    value: f64,
    saddle_cell: Option<Vec<usize>>,
    saddle: Option<f64>,
    depth: Option<f64>,
    population: Option<f64>,
}

/// A place that is one cell.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Placed"))]
pub struct Sign {
    #[cfg_attr(feature = "typescript", ts(type = r#""start" | "via" | "end""#))]
    role: &'static str,
    cell: Vec<i64>,
    label: Option<String>,
}

impl Found {
    /// It comes with the bytes to attach.
    pub fn of(job: &Job, answer: &Answer) -> Result<(Self, Vec<u8>), Error> {
        match answer {
            Answer::Route(route) => Ok((Self::route(job, route)?, Vec::new())),
            Answer::Field(field) => Self::field(job, field, None),
            Answer::Corridor(corridor) => Self::field(job, corridor.field(), Some(corridor.best())),
            Answer::Basins(basins) => Ok((Self::basins(basins), Vec::new())),
            _ => Err(Error::refused("this job needs the gridway command")),
        }
    }

    fn route(job: &Job, route: &Route) -> Result<Self, Error> {
        let (grid, value) = (job.grid()?, route.value());
        let indices = |cell: Cell| cell.iter().map(|&index| index as f64).collect();
        let (points, distances) = match route.points().zip(route.point_distances()) {
            Some((points, distances)) => (points.iter().map(Vec::from).collect(), distances.into()),
            None => (route.cells().map(indices).collect(), route.distances().collect()),
        };
        let is_decider =
            |cell: &Cell| route.objective().is_bottleneck() && grid.get(cell) == Some(value);
        Ok(Self::Route {
            value: value.to_string(),
            points,
            distances,
            length_unit: job.length_unit().map(Into::into),
            decider: route.cells().find(is_decider).map(|cell| cell.to_vec()),
            barriers: route.barriers().map(|barriers| barriers.map(Value::to_f64)),
            climb: route.walk().map(|walk| Climb {
                ascent: walk.ascent(),
                descent: walk.descent(),
                steepest: walk.steepest_grade(),
            }),
        })
    }

    fn field(job: &Job, field: &Field, best: Option<Value>) -> Result<(Self, Vec<u8>), Error> {
        let values = field.as_grid();
        let (reached, open) = (Census::of(&values, None).open, Census::of(&job.grid()?, None).open);
        let best = best.map(|best| best.to_string());
        Ok((Self::Field { best, reached, open }, values_of(&values)?))
    }

    fn basins(basins: &Basins) -> Self {
        let listed = basins.iter().take(MOST_BASINS).map(|basin| Basin {
            cell: basin.cell.to_vec(),
            value: basin.value.to_f64(),
            saddle_cell: basin.saddle_cell.map(|cell| cell.to_vec()),
            saddle: basin.saddle.map(Value::to_f64),
            depth: basin.depth.map(Value::to_f64),
            population: basin.population,
        });
        Self::Basins {
            count: basins.len(),
            are_peaks: basins.are_peaks(),
            listed: listed.collect(),
        }
    }
}

/// The unit of the values that a job finds, if it is known.
pub fn unit(job: &Job) -> Option<String> {
    let (objective, cells) = (job.question().measure(), job.dataset().value_unit());
    let unit = match (objective.needs_lengths(), objective.reads_costs()) {
        _ if job.is_timed() => Some("s"),
        (false, _) => cells,
        (true, false) => job.length_unit(),
        (true, true) => None,
    };
    unit.map(Into::into)
}

pub fn signs(job: &Job) -> Vec<Sign> {
    let (places, shape) = (job.places(), job.dataset().shape());
    let roles = [("start", &places.start), ("via", &places.via), ("end", &places.end)];
    let sites =
        roles.into_iter().flat_map(|(role, sites)| sites.iter().map(move |site| (role, site)));
    let signs = sites.filter_map(|(role, site)| {
        let Place::Cell(indices) = site.place() else { return None };
        let cell = indices.iter().zip(shape).map(|(index, &side)| index.rem_euclid(side as i64));
        Some(Sign { role, cell: cell.collect(), label: site.name().map(Into::into) })
    });
    signs.take(MOST_SIGNS).collect()
}
