//! What was understood of a file.

use gridway_io::{Dataset, value_json};
use serde::Serialize;
use serde_json::Value as Json;

use crate::census::Census;
use crate::error::Result;

/// The object that `gridway info --json` prints.
#[derive(Serialize)]
pub struct Info<'a> {
    format: &'static str,
    shape: &'a [usize],
    triangle: bool,
    #[serde(rename = "type")]
    cell_type: String,
    low: Option<Json>,
    high: Option<Json>,
    walls: usize,
    nodata: Option<Json>,
    coordinate_names: &'a [String],
    extent: Option<Vec<(f64, f64)>>,
    crs: Option<&'a str>,
    periodic: &'a [usize],
}

impl<'a> Info<'a> {
    pub fn of(dataset: &'a Dataset, threads: Option<usize>) -> Result<Self> {
        let grid = dataset.grid()?;
        let census = Census::of(&grid, threads);
        let (low, high) = census.range.unzip();
        Ok(Self {
            format: dataset.format().name(),
            shape: dataset.shape(),
            triangle: dataset.is_triangle(),
            cell_type: grid.cell_type().to_string(),
            low: low.map(value_json),
            high: high.map(value_json),
            walls: census.cells - census.open,
            nodata: dataset.nodata().map(value_json),
            coordinate_names: dataset.coordinate_names(),
            extent: dataset.extent(),
            crs: dataset.crs(),
            periodic: dataset.periodic_axes(),
        })
    }
}
