//! Lays one grid over the cells of another.

use gridway::CellType;

use crate::cells::{Buffer, convert, with_width};
use crate::crs::Crs;
use crate::error::{Error, Note, Result, count, invalid};
use crate::frame::{Frame, Mapping, NO_CELL};
use crate::options::shape_text;
use crate::{Dataset, memory, parallel};

/// The part of a cell by which rounding in a header may move a corner.
const SLACK: f64 = 0.01;

/// A layer's values at the centres of other cells.
pub(crate) struct Samples {
    pub dataset: Dataset,
    /// How many of those centres lie off the layer. They are walls.
    pub uncovered: usize,
}

impl Dataset {
    /// This grid at the centres of the cells of `grid`, or `None` if it lies on those cells already. Where it does not
    /// reach, it has walls. A note says so, and calls it `name`.
    ///
    /// # Errors
    /// It covers none of `grid`, or lies otherwise and one of the two is not a map.
    pub fn laid_over(
        &self,
        grid: &Self,
        name: &str,
        notes: &mut Vec<Note>,
    ) -> std::result::Result<Option<Self>, Error> {
        if self.content.cells.len() == 0 {
            return Err(self.misses(grid, name));
        }
        if self.lies_on(grid) {
            return Ok(None);
        }
        let Samples { dataset, uncovered } = self.sampled(grid, name)?;
        if uncovered == dataset.content.cells.len() {
            return Err(self.misses(grid, name));
        }
        let source = match (&self.content.crs, &grid.content.crs) {
            (Some(own), Some(other)) if !own.is_same_as(other) => format!("is in {}", own.name()),
            _ => "has other cells".to_owned(),
        };
        let gaps = match uncovered {
            0 => String::new(),
            _ => format!("; it leaves {} uncovered, as walls", count(uncovered, "cell")),
        };
        notes.push(Note::new(format!(
            "{name} {source}, and was sampled at the centres of the grid's{gaps}"
        )));
        Ok(Some(dataset))
    }

    /// Whether it has the shape of `grid`, and where both say so, its placement and reference system.
    pub(crate) fn lies_on(&self, grid: &Self) -> bool {
        let shape = grid.shape();
        let (Some(own), Some(placement)) = (&self.content.placement, &grid.content.placement)
        else {
            return self.shape() == shape;
        };
        if self.shape() != shape {
            return false;
        }
        // One past the last cell, so that the cell size counts along an axis of one cell.
        let along = |axis: usize| {
            (0..shape.len())
                .map(|other| if other == axis { shape[axis] } else { 0 })
                .collect::<Vec<_>>()
        };
        let slack = SLACK * placement.sides().into_iter().fold(f64::INFINITY, f64::min);
        let is_in_place = (0..=shape.len()).map(along).all(|cell| {
            (own.centre(&cell).iter().zip(placement.centre(&cell)))
                .all(|(one, other)| (one - other).abs() <= slack)
        });
        // Two spellings of one system may differ by their datum's shift. Two systems that cannot be compared agree on
        // every corner only if they are one.
        let is_same_system = |(own, other): (Frame, Frame)| {
            let moved =
                Mapping::new(&own, &other).ok().and_then(|mapping| mapping.position(own.middle()));
            moved.is_none_or(|moved| {
                moved.iter().zip(other.middle()).all(|(one, other)| (one - other).abs() < 0.5)
            })
        };
        is_in_place && self.frame().zip(grid.frame()).is_none_or(is_same_system)
    }

    pub(crate) fn sampled(&self, grid: &Self, name: &str) -> Result<Samples> {
        let (Some(own), Some(frame)) = (self.frame(), grid.frame()) else {
            let [own, wanted] = [self.shape(), grid.shape()].map(shape_text);
            return Err(match own == wanted {
                true => invalid!(
                    "{name} has other coordinates than the grid, and only a map on 2 axes can be sampled"
                ),
                false => invalid!(
                    "{name} has the shape {own}, but the grid's is {wanted}; give a grid of the same shape"
                ),
            });
        };
        let mapping = Mapping::new(&frame, &own).map_err(|error| error.of_file(name))?;
        let ([rows, cols], kind, own_walls) =
            (frame.shape, self.content.cells.kind(), self.wall_flags()?);
        let (mut cells, mut walls) =
            (Buffer::zeroed(kind, rows * cols)?, memory::zeroed::<bool>(rows * cols)?);
        let mut modes = memory::zeroed(if self.modes.is_some() { rows * cols } else { 0 })?;
        let band = Mapping::BLOCK * cols;
        let bands =
            cells.slice_mut::<u8>().chunks_mut(band * kind.size()).zip(walls.chunks_mut(band));
        let mut mode_bands = modes.chunks_mut(band);
        let jobs = bands
            .enumerate()
            .map(|(number, band)| (number * Mapping::BLOCK, band, mode_bands.next()));
        let jobs = jobs.collect();
        let uncovered = parallel::run(grid.threads, jobs, |(top, (cells, walls), mut modes)| {
            let mut uncovered = 0;
            mapping.for_each_run(top..top + walls.len() / cols, &mut |row, col, indices| {
                let first = (row - top) * cols + col;
                uncovered += indices.iter().filter(|&&index| index == NO_CELL).count();
                gather(&own_walls, indices, true, &mut walls[first..]);
                with_width!(kind, T => {
                    let cells = &mut bytemuck::cast_slice_mut(cells)[first..];
                    gather::<T>(self.content.cells.slice(), indices, 0, cells);
                });
                if let Some((own, modes)) = self.modes.as_ref().zip(modes.as_mut()) {
                    gather(own, indices, 0, &mut modes[first..]);
                }
            });
            Ok(uncovered)
        })?;
        let dataset = grid.with_cells(cells, walls.contains(&true).then_some(walls));
        let mut dataset = dataset.with_modes(self.modes.is_some().then_some(modes));
        dataset.content.is_half = self.content.is_half;
        dataset.content.value_unit.clone_from(&self.content.value_unit);
        dataset.ingredients = self.paths().map(Into::into).collect();
        Ok(Samples { dataset, uncovered: uncovered.into_iter().sum() })
    }

    /// The refusal of a layer that covers none of `grid`.
    pub(crate) fn misses(&self, grid: &Self, name: &str) -> Error {
        let [own, wanted] = [self, grid].map(|dataset| {
            let spans = dataset
                .extent()
                .into_iter()
                .flatten()
                .map(|(low, high)| format!("{low} to {high}"));
            let system = dataset.content.crs.as_ref().map_or("no named system", Crs::name);
            format!("{} in {system}", spans.collect::<Vec<_>>().join(" by "))
        });
        invalid!("{name} covers none of the grid: it spans {own}, and the grid {wanted}")
    }

    /// Its cells without their values, if it has coordinates on 2 axes.
    pub(crate) fn frame(&self) -> Option<Frame> {
        self.content.frame()
    }

    /// Whether each cell is a wall, for whatever reason.
    pub(crate) fn wall_flags(&self) -> Result<Vec<bool>> {
        let mut walls = memory::zeroed(self.shape().iter().product())?;
        self.grid()?.read_walls(0, &mut walls);
        Ok(walls)
    }

    /// Fills `values` with the cells from the flat index `first`, walls included.
    pub(crate) fn read_floats(&self, first: usize, values: &mut [f64]) {
        let (cells, kind) = (self.content.cells.slice(), self.cell_type());
        convert(
            (kind, &cells[first * kind.size()..]),
            (CellType::F64, bytemuck::cast_slice_mut(values)),
        );
    }
}

fn gather<T: Copy>(from: &[T], indices: &[usize], otherwise: T, to: &mut [T]) {
    to.iter_mut()
        .zip(indices)
        .for_each(|(to, &index)| *to = from.get(index).copied().unwrap_or(otherwise));
}
