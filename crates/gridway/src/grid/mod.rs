//! The numbers that a route runs through, with their walls and their geometry.

mod crop;
mod element;
mod layers;
mod reorder;
mod rounding;
mod skew;
mod survey;
mod table;
mod value;
mod wrap;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use bytemuck::NoUninit;
use ndarray::{ArrayView, ArrayViewD, Dimension};

pub(crate) use crop::Crop;
pub use element::{CellType, Element};
pub(crate) use element::{Key, Keyed, with_element};
pub use reorder::copy_in_c_order;
pub use rounding::{brief, rounded};
pub(crate) use skew::Skew;
pub use survey::Survey;
pub(crate) use table::Table;
pub use value::Value;
pub use wrap::Wrap;

use crate::support::cell::{Cell, joined};
use crate::support::error::{Result, invalid};
use crate::support::memory;
use crate::support::vector::{self, dispatch};

/// Numbers on 2 or 3 axes, with their walls, spacing and wrapping.
///
/// A wall is a cell that no route enters: NaN, an infinity, the nodata value or a masked cell.
/// A grid never changes its array, and is cheap to clone. It remembers what it has checked of its
/// cells, so make it once for many small questions.
///
/// ```
/// use gridway::ndarray::array;
/// use gridway::{Grid, Value, Wrap};
///
/// let depths = array![[-9_i16, -9999, -7], [-8, -4, -6]];
/// let grid = Grid::new(depths.view())?.nodata(-9999).spacing(&[30.0, 20.0])?.wrap(&Wrap::Cols)?;
/// assert_eq!(grid.get([1, 1]), Some(Value::Int(-4)));
/// assert_eq!(grid.get([0, 1]), None);
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone)]
pub struct Grid<'a> {
    cells: Bytes<'a>,
    cell_type: CellType,
    /// Layers, rows and columns. A grid on 2 axes has one layer.
    pub(crate) sides: [usize; 3],
    pub(crate) ndim: usize,
    pub(crate) nodata_key: Option<u64>,
    mask: Option<Bytes<'a>>,
    /// The mask byte that marks a wall: 1, or 0 where the mask says which cells a field reached.
    pub(crate) masked: u8,
    pub(crate) survey: Survey,
    pub(crate) is_triangle: bool,
    /// The row and the column that errors give its first cell.
    pub(crate) origin: [usize; 2],
    pub(crate) spacing: Spacing,
    /// `None` if the axes are at right angles, as they are unless the spacing is uniform.
    pub(crate) skew: Option<Skew>,
    pub(crate) wraps: [bool; 3],
    pub(crate) factor: Option<Arc<Self>>,
    pub(crate) friction: Option<Arc<Self>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Spacing {
    Uniform([f64; 3]),
    ByRow(Arc<[[f64; 2]]>),
}

/// An array in C order: the caller's own, or a copy that is aligned for every cell type.
#[derive(Clone)]
enum Bytes<'a> {
    Borrowed(&'a [u8]),
    Copied(Arc<Vec<u64>>, usize),
}

impl<'a> Bytes<'a> {
    fn of<T: NoUninit + Sync, D: Dimension>(array: ArrayView<'a, T, D>) -> Result<Self> {
        if let Some(slice) = array.to_slice() {
            return Ok(Self::Borrowed(bytemuck::cast_slice(slice)));
        }
        Self::written(array.len().saturating_mul(size_of::<T>()), |bytes| {
            copy_in_c_order(array.into_dyn(), bytes, 1);
        })
    }

    fn written(size: usize, write: impl FnOnce(&mut [u8])) -> Result<Self> {
        let mut words = memory::zeroed::<u64>(size.div_ceil(8))?;
        write(&mut bytemuck::cast_slice_mut(&mut words)[..size]);
        Ok(Self::Copied(Arc::new(words), size))
    }

    #[inline]
    fn get(&self) -> &[u8] {
        match self {
            Self::Borrowed(bytes) => bytes,
            Self::Copied(words, size) => &bytemuck::cast_slice(words)[..*size],
        }
    }
}

impl<'a> Grid<'a> {
    /// Borrows an array in C order, and copies one in any other.
    ///
    /// Fails unless the array has 2 or 3 axes and at least one cell.
    pub fn new<T: Element, D: Dimension>(array: ArrayView<'a, T, D>) -> Result<Self> {
        let (shape, ndim) = (array.shape(), array.ndim());
        if !(2..=3).contains(&ndim) {
            let axes = if ndim == 1 { "axis; make it one row" } else { "axes" };
            return Err(invalid!("a grid needs 2 or 3 axes, but this array has {ndim} {axes}"));
        }
        if array.is_empty() {
            return Err(invalid!(
                "the grid is empty ({}); it needs at least one cell",
                joined(shape, " × ")
            ));
        }
        let mut sides = [1; 3];
        sides[3 - ndim..].copy_from_slice(shape);
        Ok(Self {
            cells: Bytes::of(array)?,
            cell_type: T::TYPE,
            sides,
            ndim,
            nodata_key: None,
            mask: None,
            masked: 1,
            survey: Survey::default(),
            is_triangle: false,
            origin: [0; 2],
            spacing: Spacing::Uniform([1.0; 3]),
            skew: None,
            wraps: [false; 3],
            factor: None,
            friction: None,
        })
    }

    /// Makes walls of the cells that hold `value`, in place of any earlier nodata value.
    ///
    /// On a float grid, `value` is first rounded to the grid's type.
    #[must_use]
    pub fn nodata(mut self, value: impl Into<Value>) -> Self {
        let value = value.into();
        self.nodata_key = with_element!(self.cell_type, T => T::from_value(value).map(wide_key));
        self.survey = Survey::default();
        self
    }

    /// Makes walls of the cells where `walls` is true, besides those of any earlier mask.
    ///
    /// Fails unless `walls` has the grid's shape.
    pub fn mask<D: Dimension>(self, walls: ArrayView<'a, bool, D>) -> Result<Self> {
        self.check_shape("wall mask", walls.shape())?;
        self.with_walls(Bytes::of(walls)?)
    }

    /// Makes a triangle: row *i* keeps its first *i* + 1 cells, and moves default to `down,down-right`.
    ///
    /// Fails on a volume.
    pub fn triangle(mut self) -> Result<Self> {
        if self.ndim != 2 {
            return Err(invalid!("a triangle has 2 axes, but this grid has 3"));
        }
        let cols = self.sides[2];
        let walls = Bytes::written(self.len(), |walls| {
            for (row, line) in walls.chunks_mut(cols).enumerate().take(cols) {
                line[row + 1..].fill(1);
            }
        })?;
        self.is_triangle = true;
        self.with_walls(walls)
    }

    /// Sets the distance between neighbouring cells along each axis, in `row, col` order. The default is 1.
    ///
    /// Fails unless there is one positive number an axis.
    pub fn spacing(mut self, spacing: &[f64]) -> Result<Self> {
        if spacing.len() != self.ndim {
            let (ndim, example) = (self.ndim, joined(&vec![30; self.ndim], ","));
            return Err(invalid!(
                "spacing needs one number for each of the grid's {ndim} axes, such as {example}, but has {}",
                spacing.len()
            ));
        }
        check_distances(spacing)?;
        let mut padded = [1.0; 3];
        padded[3 - self.ndim..].copy_from_slice(spacing);
        (self.spacing, self.skew) = (Spacing::Uniform(padded), None);
        Ok(self)
    }

    /// Sets the `[height, width]` of the cells of each row, as on a longitude/latitude raster.
    /// A step between two rows uses the mean of their sizes.
    ///
    /// Fails on a volume, and unless there is one pair of positive numbers a row.
    pub fn spacing_by_row(mut self, sizes: &[[f64; 2]]) -> Result<Self> {
        if self.ndim != 2 || sizes.len() != self.sides[1] {
            let shape = joined(self.shape(), " × ");
            return Err(invalid!(
                "spacing by row needs a grid on 2 axes and one size a row, but has {} for a {shape} grid",
                sizes.len()
            ));
        }
        check_distances(sizes.as_flattened())?;
        (self.spacing, self.skew) = (Spacing::ByRow(sizes.into()), None);
        Ok(self)
    }

    /// Sets the periodic axes. Fails on an axis that the grid lacks.
    pub fn wrap(mut self, wrap: &Wrap) -> Result<Self> {
        self.wraps = wrap.flags(self.ndim)?;
        Ok(self)
    }

    /// Says that it is a part of a larger grid, in which its first cell has this row and column.
    /// Errors about its numbers then name cells as that one does.
    #[must_use]
    pub fn part_at(self, origin: [usize; 2]) -> Self {
        Self { origin, ..self }
    }

    /// The cell with a flat index, as an error names it.
    pub(crate) fn named_cell(&self, index: usize) -> Cell {
        let ([_, rows, cols], [top, left]) = (self.sides, self.origin);
        Cell::new([index / cols / rows, top + index / cols % rows, left + index % cols], self.ndim)
    }

    /// The number of cells along each axis.
    pub fn shape(&self) -> &[usize] {
        &self.sides[3 - self.ndim..]
    }

    /// The type of the cells.
    pub fn cell_type(&self) -> CellType {
        self.cell_type
    }

    /// A cell's value, or `None` for a wall or a position outside the grid.
    pub fn get(&self, cell: impl AsRef<[usize]>) -> Option<Value> {
        let cell = cell.as_ref();
        let index = (cell.iter().zip(self.shape()))
            .try_fold(0, |index, (&at, &side)| (at < side).then(|| index * side + at))?;
        (cell.len() == self.ndim && self.is_open(index)).then(|| self.value(index))
    }

    /// The array in C order, walls included, or `None` if its type is not `T`.
    pub fn values<T: Element>(&self) -> Option<ArrayViewD<'_, T>> {
        (T::TYPE == self.cell_type).then(|| view(self.shape(), self.slice()))
    }

    /// Writes, for as many cells as `walls` is long from the flat index `first`, whether each is a wall.
    pub fn read_walls(&self, first: usize, walls: &mut [bool]) {
        with_element!(self.cell_type, T => {
            let (cells, is_data) = (&self.slice::<T>()[first..][..walls.len()], self.data_test());
            dispatch!(vector::level(), _ => for (wall, &cell) in walls.iter_mut().zip(cells) {
                *wall = !is_data(cell);
            });
        });
        if let Some(mask) = self.mask_bytes() {
            let masked = self.masked;
            walls.iter_mut().zip(&mask[first..]).for_each(|(wall, &byte)| *wall |= byte == masked);
        }
    }

    /// Shares what is learned with other grids, which must all have the same cells and walls.
    #[must_use]
    pub fn surveyed_by(self, survey: &Survey) -> Self {
        Self { survey: survey.clone(), ..self }
    }

    /// A field's values as a grid, with walls where it did not reach.
    pub(crate) fn only_where(mut self, reached: &'a [bool]) -> Self {
        (self.mask, self.masked) = (Some(Bytes::Borrowed(bytemuck::cast_slice(reached))), 0);
        self
    }

    /// Makes walls of these runs of flat indices.
    pub(crate) fn with_walls_at(self, runs: impl Iterator<Item = Range<usize>>) -> Result<Self> {
        let walls = Bytes::written(self.len(), |walls| runs.for_each(|run| walls[run].fill(1)))?;
        self.with_walls(walls)
    }

    fn with_walls(mut self, walls: Bytes<'a>) -> Result<Self> {
        let merged = match self.mask_bytes() {
            None => walls,
            Some(earlier) => Bytes::written(self.len(), |merged| {
                for ((slot, &old), &new) in merged.iter_mut().zip(earlier).zip(walls.get()) {
                    *slot = u8::from(old == self.masked) | new;
                }
            })?,
        };
        (self.mask, self.masked) = (Some(merged), 1);
        self.survey = self.survey.with_more_walls();
        Ok(self)
    }

    pub(crate) fn check_shape(&self, what: &str, shape: &[usize]) -> Result<()> {
        if shape == self.shape() {
            return Ok(());
        }
        let (given, wanted) = (joined(shape, " × "), joined(self.shape(), " × "));
        Err(invalid!("the {what} has shape {given}, but needs the grid's shape, {wanted}"))
    }

    pub(crate) fn len(&self) -> usize {
        self.sides.iter().product()
    }

    #[inline]
    pub(crate) fn slice<T: Keyed>(&self) -> &[T] {
        bytemuck::cast_slice(self.cells.get())
    }

    #[inline]
    pub(crate) fn mask_bytes(&self) -> Option<&[u8]> {
        self.mask.as_ref().map(Bytes::get)
    }

    /// Whether a number is finite and not the nodata value.
    #[inline(always)]
    pub(crate) fn is_data<T: Keyed>(&self, cell: T) -> bool {
        self.data_test()(cell)
    }

    /// `is_data` with no branch and no look at the grid, so that a loop over it compiles to vector code.
    #[inline(always)]
    fn data_test<T: Keyed>(&self) -> impl Fn(T) -> bool + use<T> {
        let (has_nodata, nodata) =
            (self.nodata_key.is_some(), T::Key::narrow(self.nodata_key.unwrap_or(0)));
        move |cell| {
            let (key, (lowest, highest)) = (cell.key(), T::FINITE);
            (lowest <= key) & (key <= highest) & !(has_nodata & (key == nodata))
        }
    }

    #[inline]
    pub(crate) fn is_masked(&self, index: usize) -> bool {
        self.mask_bytes().is_some_and(|mask| mask[index] == self.masked)
    }

    #[inline]
    pub(crate) fn is_open(&self, index: usize) -> bool {
        !self.is_masked(index)
            && with_element!(self.cell_type, T => self.is_data(self.slice::<T>()[index]))
    }

    #[inline]
    pub(crate) fn key(&self, index: usize) -> u64 {
        with_element!(self.cell_type, T => wide_key(self.slice::<T>()[index]))
    }

    pub(crate) fn read_keys(&self, first: usize, keys: &mut [u64]) {
        with_element!(self.cell_type, T => {
            keys.iter_mut().zip(&self.slice::<T>()[first..]).for_each(|(key, &cell)| *key = wide_key(cell));
        });
    }

    /// Hints that `count` cells from the flat index `first` will soon be read.
    #[inline(always)]
    pub(crate) fn prefetch(&self, first: usize, count: usize) {
        let size = self.cell_type.size();
        memory::prefetch(&self.cells.get()[first * size..][..count * size]);
    }

    pub(crate) fn has_walls(&self) -> bool {
        let mut walls = [false; 4096];
        let may_have_walls =
            self.cell_type.is_float() || self.nodata_key.is_some() || self.mask.is_some();
        let scan = || {
            (0..self.len()).step_by(walls.len()).any(|first| {
                let walls = &mut walls[..(self.len() - first).min(4096)];
                self.read_walls(first, walls);
                walls.iter().fold(false, |any, &wall| any | wall)
            })
        };
        may_have_walls && self.survey.has_walls(scan)
    }

    pub(crate) fn value(&self, index: usize) -> Value {
        with_element!(self.cell_type, T => self.slice::<T>()[index].into())
    }
}

impl fmt::Debug for Grid<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid")
            .field("shape", &self.shape())
            .field("cell_type", &self.cell_type)
            .finish_non_exhaustive()
    }
}

pub(crate) fn wide_key<T: Keyed>(cell: T) -> u64 {
    cell.key().into()
}

pub(crate) fn view<'a, T>(shape: &[usize], items: &'a [T]) -> ArrayViewD<'a, T> {
    ArrayViewD::from_shape(shape, items).expect("there is one item a cell")
}

/// The bounds keep every length, and the length of every route, finite and above zero.
fn check_distances(distances: &[f64]) -> Result<()> {
    match distances.iter().find(|distance| !(1e-100..=1e100).contains(*distance)) {
        Some(&bad) => Err(invalid!(
            "spacing must be positive (from 1e-100 to 1e100), but has {}",
            Value::Float(bad)
        )),
        None => Ok(()),
    }
}
