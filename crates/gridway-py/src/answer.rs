//! Hands the parts of an answer to Python.

use gridway::{Basins, Field, Link, Matrix, Percolation, Route, Threshold, with_element};
use gridway_job::Answer as Found;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::arrays::{Array, Masked, array_of, cell_rows, lend, masked_values};
use crate::dataset::Dataset;
use crate::number::Number;

/// The value, low, high, length, cells and distances of `gridway.Route`.
type RouteParts<'py> = (Number, Number, Number, f64, Array<'py>, Array<'py>);

/// The points of a route at any angle, their distances, and their coordinates if the grid has any.
type LineParts<'py> = (Array<'py>, Array<'py>, Option<Array<'py>>);

/// The ascent, descent, steepest grade, times and grades.
type WalkParts<'py> = (f64, f64, f64, Array<'py>, Array<'py>);

/// The numbers of the two sites, the value and the length.
type LinkParts = (usize, usize, Number, f64);

/// The value, cell, directions and barrier.
type ThresholdParts = (Number, Vec<usize>, Vec<Vec<i64>>, Number);

/// Owns the memory of the arrays that it lends.
#[pyclass(frozen, module = "gridway._native")]
pub struct Answer(pub Found);

fn other_kind() -> PyErr {
    PyTypeError::new_err("the answer is of another kind")
}

impl Answer {
    fn as_route(&self) -> PyResult<&Route> {
        if let Found::Route(route) = &self.0 { Ok(route) } else { Err(other_kind()) }
    }

    pub fn as_field(&self) -> PyResult<&Field> {
        match &self.0 {
            Found::Field(field) => Ok(field),
            Found::Corridor(corridor) => Ok(corridor.field()),
            Found::Network(network) => network.corridors().ok_or_else(other_kind),
            _ => Err(other_kind()),
        }
    }

    fn as_matrix(&self) -> PyResult<&Matrix> {
        if let Found::Matrix(matrix) = &self.0 { Ok(matrix) } else { Err(other_kind()) }
    }

    pub fn as_percolation(&self) -> PyResult<&Percolation> {
        if let Found::Percolation(found) = &self.0 { Ok(found) } else { Err(other_kind()) }
    }

    pub fn as_basins(&self) -> PyResult<&Basins> {
        if let Found::Basins(basins) = &self.0 { Ok(basins) } else { Err(other_kind()) }
    }
}

#[pymethods]
impl Answer {
    fn route<'py>(&self, py: Python<'py>) -> PyResult<RouteParts<'py>> {
        let route = self.as_route()?;
        let ndim = route.cells().next().map_or(0, |cell| cell.len());
        let distances = array_of(py, &[route.cells().len()], route.distances())?;
        let [value, low, high] = [route.value(), route.low(), route.high()].map(Number);
        Ok((value, low, high, route.length(), cell_rows(py, ndim, route.cells())?, distances))
    }

    fn line<'py>(&self, dataset: &Bound<'py, Dataset>) -> PyResult<Option<LineParts<'py>>> {
        let (py, route, dataset) = (dataset.py(), self.as_route()?, &dataset.get().0.dataset);
        let Some((points, distances)) = route.points().zip(route.point_distances()) else {
            return Ok(None);
        };
        let (count, axes) = (points.len(), dataset.coordinate_names().len());
        let coordinates = dataset.coordinates_along(route).flatten().flatten();
        Ok(Some((
            array_of(py, &[count, 2], points.iter().flatten().copied())?,
            array_of(py, &[count], distances.iter().copied())?,
            (axes > 0).then(|| array_of(py, &[count, axes], coordinates)).transpose()?,
        )))
    }

    fn walk<'py>(&self, py: Python<'py>) -> PyResult<Option<WalkParts<'py>>> {
        let Some(walk) = self.as_route()?.walk() else { return Ok(None) };
        let column = |items: &[f64]| array_of(py, &[items.len()], items.iter().copied());
        let (times, grades) = (column(walk.times())?, column(walk.grades())?);
        Ok(Some((walk.ascent(), walk.descent(), walk.steepest_grade(), times, grades)))
    }

    fn end_barriers(&self) -> PyResult<Option<(Number, Number)>> {
        Ok(self.as_route()?.barriers().map(|barriers| barriers.map(Number).into()))
    }

    fn values<'py>(this: &Bound<'py, Self>) -> PyResult<Array<'py>> {
        with_element!(this.get().as_field()?.cell_type(), T => {
            lend(this, |answer| answer.as_field()?.values::<T>().ok_or_else(other_kind))
        })
    }

    fn reached<'py>(this: &Bound<'py, Self>) -> PyResult<Array<'py>> {
        lend(this, |answer| Ok(answer.as_field()?.reached()))
    }

    fn is_towards(&self) -> PyResult<bool> {
        Ok(self.as_field()?.is_towards())
    }

    fn nearest<'py>(this: &Bound<'py, Self>) -> PyResult<Array<'py>> {
        lend(this, |answer| answer.as_field()?.nearest().ok_or_else(other_kind))
    }

    fn best(&self) -> PyResult<Number> {
        let Found::Corridor(corridor) = &self.0 else { return Err(other_kind()) };
        Ok(Number(corridor.best()))
    }

    fn matrix<'py>(&self, py: Python<'py>) -> PyResult<Masked<'py>> {
        let matrix = self.as_matrix()?;
        let (rows, cols) = (matrix.len(), matrix.columns());
        let values = (0..rows * cols).map(|index| matrix.get(index / cols, index % cols));
        masked_values(py, matrix.cell_type(), &[rows, cols], values)
    }

    /// The links, and the number of parts.
    fn network(&self) -> PyResult<(Vec<LinkParts>, usize)> {
        let Found::Network(network) = &self.0 else { return Err(other_kind()) };
        let parts =
            |link: &Link| (link.from, link.to, Number(link.route.value()), link.route.length());
        Ok((network.links().iter().map(parts).collect(), network.parts()))
    }

    fn labels<'py>(this: &Bound<'py, Self>) -> PyResult<Array<'py>> {
        lend(this, |answer| Ok(answer.as_basins()?.labels()))
    }

    fn basin_count(&self) -> PyResult<usize> {
        Ok(self.as_basins()?.len())
    }

    fn catchments<'py>(this: &Bound<'py, Self>) -> PyResult<Array<'py>> {
        lend(this, |answer| answer.as_basins()?.catchments().ok_or_else(other_kind))
    }

    fn basin_columns<'py>(
        &self,
        py: Python<'py>,
        threads: Option<usize>,
    ) -> PyResult<Vec<(&'static str, Array<'py>)>> {
        crate::basins::columns(py, self.as_basins()?, threads)
    }

    fn thresholds(&self) -> PyResult<Vec<Option<ThresholdParts>>> {
        let parts = |it: &Threshold| {
            (Number(it.value), it.cell.to_vec(), it.directions.clone(), Number(it.barrier))
        };
        Ok(self.as_percolation()?.thresholds().iter().map(|it| it.as_ref().map(parts)).collect())
    }
}
