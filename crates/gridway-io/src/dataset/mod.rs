//! A grid that was read from a file, with all that the file says about it.

mod array;
mod locate;
mod measures;

use std::fmt;
use std::path::{Path, PathBuf};

use gridway::internal::Survey;
use gridway::{CellType, Element, Grid, Value, Wrap, with_element};
use ndarray::ArrayViewD;

pub use array::Array;

use crate::Format;
use crate::cells::{Buffer, Cells};
use crate::content::{Content, Reading};
use crate::crs::Crs;
use crate::error::{Error, Note};
use crate::interpret::{self, Lengths, Spacing};

/// A grid with its walls, coordinates and reference system.
///
/// Coordinates come in the order X, Y, Z. X runs along the last axis (the columns), Y along the rows, and Z along the
/// first axis of a volume.
pub struct Dataset {
    pub(crate) content: Content,
    pub(crate) path: Option<PathBuf>,
    /// The most threads to write with.
    pub(crate) threads: Option<usize>,
    lengths: Lengths,
    /// The type of the cells before any scale.
    stored_type: CellType,
    pub(crate) notes: Vec<Note>,
    /// The other files that it was made from.
    pub(crate) ingredients: Vec<PathBuf>,
    /// If the cells came from speeds, how each meets slopes.
    pub(crate) modes: Option<Vec<u8>>,
    /// What searches have learned of the cells, unless those may change.
    survey: Option<Survey>,
}

impl Dataset {
    pub(crate) fn new(mut content: Content, mut reading: Reading) -> Result<Self, Error> {
        Ok(Self {
            stored_type: content.cells.kind(),
            lengths: interpret::settle(&mut content, &mut reading)?,
            content,
            path: reading.source.path.clone(),
            threads: reading.options.threads,
            notes: reading.notes,
            ingredients: Vec::new(),
            modes: None,
            survey: Some(Survey::default()),
        })
    }

    /// Other cells, such as costs, in this one's place.
    pub(crate) fn with_cells(&self, cells: Buffer, walls: Option<Vec<bool>>) -> Self {
        let own = &self.content;
        let content = Content {
            walls,
            is_triangle: own.is_triangle,
            is_cut: own.is_cut,
            placement: own.placement.clone(),
            crs: own.crs.clone().map(Crs::without_heights),
            is_map: own.is_map,
            axis_units: own.axis_units.clone(),
            periodic_axes: own.periodic_axes.clone(),
            ..Content::new(own.format, own.shape.clone(), Cells::Owned(cells))
        };
        Self {
            path: self.path.clone(),
            threads: self.threads,
            lengths: self.lengths.clone(),
            stored_type: content.cells.kind(),
            notes: Vec::new(),
            ingredients: self.ingredients.clone(),
            modes: None,
            survey: Some(Survey::default()),
            content,
        }
    }

    /// The grid, with the file's nodata value, mask, spacing and periodic axes. It borrows the cells.
    ///
    /// On a longitude/latitude raster, and on a map that stretches lengths, the spacing is in metres, row by row.
    ///
    /// # Errors
    /// There is no memory for a triangle's mask.
    pub fn grid(&self) -> Result<Grid<'_>, gridway::Error> {
        let content = &self.content;
        let mut grid = with_element!(content.cells.kind(), T => Grid::new(self.view(content.cells.slice::<T>())))?;
        if let Some(nodata) = content.nodata {
            grid = grid.nodata(nodata);
        }
        let lent = content.lent_walls.as_ref().map(|walls| &walls[..]);
        for walls in content.walls.as_deref().into_iter().chain(lent) {
            grid = grid.mask(self.view(walls))?;
        }
        if content.is_triangle {
            grid = grid.triangle()?;
        }
        if let Some(survey) = &self.survey {
            grid = grid.surveyed_by(survey);
        }
        grid = match &self.lengths.spacing {
            _ if let Some(vectors) = self.cell_vectors() => grid.spacing_by_vectors(vectors)?,
            Some(Spacing::Uniform(spacing)) => grid.spacing(spacing)?,
            Some(Spacing::ByRow(sizes)) => grid.spacing_by_row(sizes)?,
            None => grid,
        };
        grid.wrap(&Wrap::Axes(content.periodic_axes.iter().map(|&axis| axis as isize).collect()))
    }

    fn view<'a, T>(&self, items: &'a [T]) -> ArrayViewD<'a, T> {
        // A dataset without cells lends an empty array, which the engine refuses.
        let shape = if items.is_empty() { &[0, 0] } else { self.shape() };
        ArrayViewD::from_shape(shape, items).expect("every reader gives one item a cell")
    }

    /// The format that the file was read as.
    pub fn format(&self) -> Format {
        self.content.format
    }

    /// The number of cells along each axis.
    pub fn shape(&self) -> &[usize] {
        &self.content.shape
    }

    /// Whether the file holds a triangle.
    pub fn is_triangle(&self) -> bool {
        self.content.is_triangle
    }

    /// The value that marks walls, if one does.
    pub fn nodata(&self) -> Option<Value> {
        self.content.nodata
    }

    /// The choices that were made in reading, to be shown to the user.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The reference system: `EPSG:N` where it has a code, and otherwise its name.
    pub fn crs(&self) -> Option<&str> {
        self.content.crs.as_ref().map(Crs::name)
    }

    /// Whether X and Y are longitude and latitude, so that lengths are in metres.
    pub fn is_geographic(&self) -> bool {
        self.lengths.is_geographic
    }

    /// Whether the grid is a map of the ground, with or without a reference system.
    pub fn is_map(&self) -> bool {
        self.content.is_map
    }

    /// Whether the grid is a profile: one row of cells, with one coordinate.
    pub fn is_line(&self) -> bool {
        self.coordinate_names().len() == 1
    }

    /// The type of the cells, after any scale.
    pub fn cell_type(&self) -> CellType {
        self.content.cells.kind()
    }

    /// Whether the cells are floats of 16 bits that were widened.
    pub fn is_half(&self) -> bool {
        self.content.is_half
    }

    /// The axes of the grid that wrap: those that the file calls periodic, and the longitudes of a whole globe.
    pub fn periodic_axes(&self) -> &[usize] {
        &self.content.periodic_axes
    }

    /// The names of the coordinates, such as `x` and `y`, or `phi` and `psi`. Empty if the file has none.
    pub fn coordinate_names(&self) -> &[String] {
        self.content.placement.as_ref().map_or(&[], |placement| &placement.names)
    }

    /// The cells in C order, walls included. Empty if their type is not `T`.
    pub fn cells<T: Element + bytemuck::Pod>(&self) -> &[T] {
        if T::TYPE == self.content.cells.kind() { self.content.cells.slice() } else { &[] }
    }

    /// The reference system as other libraries take it: `EPSG:N`, WKT or a PROJ string.
    pub fn crs_definition(&self) -> Option<&str> {
        let crs = self.content.crs.as_ref()?;
        let is_spelled = crs.name().starts_with('+') || crs.epsg.is_some();
        if is_spelled { Some(crs.name()) } else { crs.wkt.as_deref() }
    }

    /// The file that it was read from.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// That file, and for a recipe all those that it names.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.path.iter().chain(&self.ingredients).map(PathBuf::as_path)
    }

    /// The unit of the cells, if the file names one.
    pub fn value_unit(&self) -> Option<&str> {
        self.content.value_unit.as_deref()
    }

    /// GDAL's six numbers, for a grid on 2 axes.
    pub fn transform(&self) -> Option<[f64; 6]> {
        Some(
            self.content
                .placement
                .as_ref()
                .filter(|_| self.coordinate_names().len() == 2)?
                .transform(),
        )
    }

    /// The lowest and highest value of each coordinate, over the outer edges of the cells.
    pub fn extent(&self) -> Option<Vec<(f64, f64)>> {
        Some(self.content.placement.as_ref()?.extent(self.shape()))
    }

    /// The coordinates of a cell's centre. `None` if the file has none, or `cell` has the wrong number of indices.
    pub fn coordinates(&self, cell: &[usize]) -> Option<Vec<f64>> {
        let placement =
            self.content.placement.as_ref().filter(|_| cell.len() == self.shape().len())?;
        Some(placement.centre(cell))
    }
}

impl fmt::Debug for Dataset {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Dataset")
            .field("format", &self.format())
            .field("shape", &self.shape())
            .finish_non_exhaustive()
    }
}
