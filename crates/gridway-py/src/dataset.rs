//! Datasets, read from files or laid over NumPy's arrays.

use std::ops::Deref;
use std::sync::Arc;

use gridway::with_element;
use gridway_io::Lent;
use gridway_job::{Error, Layer};
use ndarray::ArrayViewD;
use numpy::prelude::*;
use numpy::{PyArrayDyn, PyReadonlyArray2, PyUntypedArray};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{Array, array_of, cell_type, lend, view, walls_of};
use crate::exception::{Notes, ensure_headroom, exception, worded_notes};
use crate::labels::LabelParts;
use crate::number::Number;
use crate::settings::{FileParts, question};

#[pyclass(frozen, module = "gridway._native")]
pub struct Dataset(pub Layer);

/// `gridway._dataset.Layout`.
#[derive(FromPyObject)]
pub struct Layout<'py> {
    shape: Vec<usize>,
    is_triangle: bool,
    labels: Option<LabelParts<'py>>,
    is_snapshot: bool,
}

#[pymethods]
impl Dataset {
    #[staticmethod]
    fn open(file: FileParts<'_>, settings: &Bound<'_, PyDict>) -> PyResult<Self> {
        ensure_headroom()?;
        let (file, question) = (file.into_file()?, question("info", settings)?);
        settings.py().detach(|| question.open(file, &mut Vec::new())).map(Self).map_err(exception)
    }

    /// Borrows `cells` and `walls`. If `cells` is empty and the layout is not, it only describes.
    #[staticmethod]
    fn from_array(
        name: String,
        cells: Bound<'_, PyUntypedArray>,
        walls: Option<Bound<'_, PyArrayDyn<bool>>>,
        is_half: bool,
        layout: Layout<'_>,
        settings: &Bound<'_, PyDict>,
    ) -> PyResult<Self> {
        let Layout { shape, is_triangle, labels, is_snapshot } = layout;
        let array = gridway_io::Array {
            cells: (!cells.is_empty()).then(|| bytes_of(&cells)).transpose()?,
            walls: walls
                .map(|walls| Held::<bool>::new(&walls))
                .transpose()?
                .map(|walls| Box::new(walls) as _),
            is_half,
            is_triangle,
            labels: labels.map(LabelParts::into_labels).transpose()?,
            ..gridway_io::Array::new(cell_type(&cells)?, &shape)
        };
        let options = question("info", settings)?.read_options().map_err(exception)?;
        let dataset = gridway_io::Dataset::over(array, &options);
        let dataset = dataset.map_err(|error| exception(Error::from(error).of(&*name)))?;
        Ok(Self(Layer {
            name,
            dataset: Arc::new(if is_snapshot { dataset.constant() } else { dataset }),
        }))
    }

    /// Some of the cells of an array that it only describes, understood as they would be in the whole.
    fn chunk(&self, cells: Bound<'_, PyUntypedArray>) -> PyResult<Self> {
        let chunk = self.0.dataset.chunk(cells.shape(), bytes_of(&cells)?).map_err(exception)?;
        Ok(Self(Layer { name: String::new(), dataset: Arc::new(chunk) }))
    }

    fn values<'py>(this: &Bound<'py, Self>) -> PyResult<Array<'py>> {
        with_element!(this.get().0.dataset.grid().map_err(exception)?.cell_type(), T => {
            lend(this, |Self(Layer { dataset, .. })| {
                let cells = ArrayViewD::from_shape(dataset.shape(), dataset.cells::<T>());
                Ok(cells.expect("a dataset has one item a cell"))
            })
        })
    }

    fn walls<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        walls_of(py, &self.0.dataset.grid().map_err(exception)?)
    }

    fn shape(&self) -> &[usize] {
        self.0.dataset.shape()
    }

    fn format(&self) -> &'static str {
        self.0.dataset.format().name()
    }

    fn is_half(&self) -> bool {
        self.0.dataset.is_half()
    }

    fn nodata(&self) -> Option<Number> {
        self.0.dataset.nodata().map(Number)
    }

    fn crs(&self) -> Option<&str> {
        self.0.dataset.crs_definition()
    }

    fn crs_name(&self) -> Option<&str> {
        self.0.dataset.crs()
    }

    fn periodic(&self) -> &[usize] {
        self.0.dataset.periodic_axes()
    }

    fn coordinate_names(&self) -> &[String] {
        self.0.dataset.coordinate_names()
    }

    fn extent(&self) -> Option<Vec<(f64, f64)>> {
        self.0.dataset.extent()
    }

    fn notes(&self) -> Notes {
        worded_notes(self.0.dataset.notes())
    }

    /// The centres of cells, which come as rows of indices from 0.
    fn centres<'py>(&self, cells: PyReadonlyArray2<'py, usize>) -> PyResult<Array<'py>> {
        let dataset = &self.0.dataset;
        let ndim = dataset.shape().len();
        if dataset.coordinate_names().is_empty() || cells.shape()[1] != ndim {
            return Err(PyValueError::new_err("the grid has no coordinates"));
        }
        let centre = |cell| dataset.coordinates(cell).expect("the grid has coordinates");
        array_of(cells.py(), cells.shape(), cells.as_slice()?.chunks(ndim).flat_map(centre))
    }

    fn cell_at(&self, point: Vec<f64>) -> PyResult<Vec<usize>> {
        Ok(self.0.dataset.cell_at(&point).map_err(exception)?.to_vec())
    }
}

fn bytes_of(array: &Bound<'_, PyUntypedArray>) -> PyResult<Lent<u8>> {
    with_element!(cell_type(array)?, T => {
        let Held { _array, items } = Held::<T>::new(array.cast::<PyArrayDyn<T>>()?)?;
        let items = std::ptr::slice_from_raw_parts(items.cast(), items.len() * size_of::<T>());
        Ok(Box::new(Held::<u8> { _array, items }))
    })
}

/// The items of a NumPy array, which it keeps alive.
struct Held<T> {
    _array: Py<PyAny>,
    items: *const [T],
}

impl<T: numpy::Element> Held<T> {
    fn new(array: &Bound<'_, PyArrayDyn<T>>) -> PyResult<Self> {
        let items =
            std::ptr::slice_from_raw_parts(view(&array.try_readonly()?)?.as_ptr(), array.len());
        Ok(Self { _array: array.clone().into_any().unbind(), items })
    }
}

impl<T> Deref for Held<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: these are the items of a contiguous array, and NumPy neither frees nor moves them
        // while we hold a reference to it. Users are told not to write to a grid during a call.
        unsafe { &*self.items }
    }
}

// SAFETY: the items are only read, and `Py` may be held and dropped on any thread.
unsafe impl<T: Sync> Send for Held<T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Sync> Sync for Held<T> {}
