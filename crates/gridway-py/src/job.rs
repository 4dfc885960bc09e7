//! The jobs that Python shares with the command: solving them, and writing their answers.

use std::path::PathBuf;
use std::sync::Arc;

use gridway_io::{Bytes, message};
use gridway_job::{Error, ErrorKind, Outputs, Part, Style};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use crate::answer::Answer;
use crate::arrays::{Masked, masked_grid};
use crate::dataset::Dataset;
use crate::exception::{Notes, ensure_headroom, ensure_room_to_search, exception, worded_notes};
use crate::hook::{Hook, detached, has_no_signal};
use crate::objective::Objective;
use crate::settings::{question, set_all};

type CoverageRow = (Option<String>, Option<f64>, u64, Option<f64>);

#[pyclass(frozen, module = "gridway._native")]
pub struct Job {
    job: gridway_job::Job,
    #[pyo3(get)]
    notes: Notes,
}

#[pymethods]
impl Job {
    #[new]
    fn new(
        task: &str,
        objective: &str,
        dataset: &Dataset,
        settings: &Bound<'_, PyDict>,
    ) -> PyResult<Self> {
        ensure_room_to_search(dataset.0.dataset.shape().iter().product())?;
        let (mut question, mut notes) = (question(task, settings)?, Vec::new());
        question.objective = Objective::new(objective)?.0;
        let job = detached(settings.py(), || {
            gridway_job::Job::new_while(question, dataset.0.clone(), &has_no_signal, &mut notes)
        })?;
        Ok(Self { job: job.map_err(exception)?, notes: worded_notes(&notes) })
    }

    fn solve(&self, py: Python<'_>, progress: Option<Py<PyAny>>) -> PyResult<(Answer, Notes)> {
        let (hook, mut notes) = (Hook::new(progress), Vec::new());
        let for_engine = Arc::new(hook.for_engine());
        match detached(py, || self.job.solve(Some(for_engine), &mut notes))? {
            Ok(found) => Ok((Answer(found), worded_notes(&notes))),
            Err(Error { kind: kind @ ErrorKind::NoRoute, message }) => {
                let message =
                    notes.iter().fold(message, |message, hint| message![message, "; ", hint]);
                Err(exception(Error { kind, message }))
            }
            Err(error) => Err(exception(error)),
        }
    }

    /// A field's route to the end or from the start in `settings`, with the job that it answers.
    fn trace(&self, field: &Answer, settings: &Bound<'_, PyDict>) -> PyResult<(Self, Answer)> {
        let (field, mut question, mut notes) =
            (field.as_field()?, self.job.route_question(), Vec::new());
        set_all(&mut question, settings)?;
        let traced = detached(settings.py(), || self.job.trace(field, question, &mut notes))?;
        let (job, route) = traced.map_err(exception)?;
        Ok((Self { job, notes: worded_notes(&notes) }, Answer(route)))
    }

    /// A matrix's or a network's route between two of its sites, with the job that it answers.
    fn connect(
        &self,
        py: Python<'_>,
        answer: &Answer,
        start: usize,
        end: usize,
    ) -> PyResult<(Self, Answer)> {
        let (job, route) =
            detached(py, || self.job.connect(&answer.0, start, end))?.map_err(exception)?;
        Ok((Self { job, notes: Vec::new() }, Answer(route)))
    }

    fn site_names(&self) -> Vec<String> {
        self.job.site_names()
    }

    /// The names of a matrix's rows, and of its columns unless they are the same sites.
    fn heads(&self) -> (Vec<String>, Option<Vec<String>>) {
        self.job.heads()
    }

    /// A percolation's route, with the job that it answers.
    fn to_image(&self, py: Python<'_>, found: &Answer) -> PyResult<(Self, Answer)> {
        let found = found.as_percolation()?;
        let (job, route) = detached(py, || self.job.to_image(found))?.map_err(exception)?;
        Ok((Self { job, notes: Vec::new() }, Answer(route)))
    }

    /// None if there is no basin.
    fn barriers<'py>(&self, py: Python<'py>, basins: &Answer) -> PyResult<Option<Masked<'py>>> {
        let basins = basins.as_basins()?;
        let barriers = detached(py, || self.job.barriers(basins))?.map_err(exception)?;
        barriers.as_grid().map(|grid| masked_grid(py, &grid)).transpose()
    }

    /// Writes the outputs that `settings` name, once all are checked. `inputs` are further files to spare.
    fn save(
        &self,
        answer: &Answer,
        settings: &Bound<'_, PyDict>,
        mut inputs: Vec<PathBuf>,
    ) -> PyResult<Notes> {
        ensure_headroom()?;
        let (mut question, mut notes) = (self.job.question().clone(), Vec::new());
        question.inputs.append(&mut inputs);
        set_all(&mut question, settings)?;
        let save =
            || Outputs::new(&self.job, &question, &mut notes)?.write(&answer.0, |_| (), &mut notes);
        detached(settings.py(), save)?.map_err(exception)?;
        Ok(worded_notes(&notes))
    }

    /// Writes a grid itself.
    #[staticmethod]
    fn convert(dataset: &Dataset, settings: &Bound<'_, PyDict>) -> PyResult<Notes> {
        ensure_headroom()?;
        let (question, mut notes) = (question("convert", settings)?, Vec::new());
        detached(settings.py(), || question.convert(&dataset.0, |_| (), &mut notes))?
            .map_err(exception)?;
        Ok(worded_notes(&notes))
    }

    /// The rows of a field's coverage: site, level, cells and population.
    fn coverage(
        &self,
        field: &Answer,
        settings: &Bound<'_, PyDict>,
    ) -> PyResult<(Vec<CoverageRow>, Notes)> {
        let (field, mut question, mut notes) =
            (field.as_field()?, self.job.question().clone(), Vec::new());
        set_all(&mut question, settings)?;
        let count = || self.job.coverage(field, &Style::new(&self.job, &question, &mut notes)?);
        let (coverage, names) =
            (detached(settings.py(), count)?.map_err(exception)?, self.job.source_names());
        let rows = coverage.rows().map(|row| {
            let (site, level) = row.within.unzip();
            (site.map(|site| names[site].clone()), level, row.cells, row.population)
        });
        Ok((rows.collect(), worded_notes(&notes)))
    }

    /// What `save` would write to a file with this extension.
    fn write<'py>(
        &self,
        py: Python<'py>,
        answer: &Answer,
        extension: &str,
    ) -> PyResult<(Bound<'py, PyBytes>, Notes)> {
        ensure_headroom()?;
        let (found, mut bytes) = (&answer.0, Bytes::default());
        // A field has no shapes of its own but its catchments.
        let part = match found.part() {
            Part::Field if extension == "geojson" => Part::Nearest,
            part => part,
        };
        let write = || self.job.write(found, part, extension, &Style::default(), &mut bytes);
        let notes = detached(py, write)?.map_err(exception)?;
        let bytes = bytes.into_vec();
        let copy = PyBytes::new_with(py, bytes.len(), |copy| {
            copy.copy_from_slice(&bytes);
            Ok(())
        });
        Ok((copy?, worded_notes(&notes)))
    }
}
