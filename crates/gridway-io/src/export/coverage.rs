//! How many cells, and how many people, lie within each level of each site.

use std::io::Write;

use gridway::Field;

use crate::csv::csv_text;
use crate::error::{Error, Result, invalid, unwritten};
use crate::frame::{Frame, Mapping, NO_CELL};
use crate::values::Values;
use crate::{Dataset, memory};

const BLOCK: usize = 1 << 12;

/// The cells and the population of each site's catchment, level by level.
pub struct Coverage {
    /// From the best to the worst.
    levels: Vec<f64>,
    /// For each site and level, what lies within it and beyond the one before. The last is all the rest.
    cells: Vec<u64>,
    population: Option<Vec<f64>>,
}

/// A row of [`Coverage`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Covered {
    /// The site's number and the level, or `None` for all that is within no level.
    pub within: Option<(usize, f64)>,
    /// The number of cells.
    pub cells: u64,
    /// Their population, if one was given.
    pub population: Option<f64>,
}

impl Coverage {
    /// Counts the catchments of a `field` of `dataset` that has `nearest`, and so many `sites`.
    ///
    /// Each cell of `population` is shared evenly among points no further apart than the grid's cells, and each point
    /// counts where it falls. So its total is kept, whatever its cells or its reference system.
    ///
    /// # Errors
    /// The population has a negative cell, or covers none of the grid. The message calls it by the name beside it.
    pub fn new(
        dataset: &Dataset,
        field: &Field,
        sites: usize,
        levels: &[f64],
        population: Option<(&Dataset, &str)>,
    ) -> std::result::Result<Self, Error> {
        let sign = if field.objective().prefers_larger() { -1.0 } else { 1.0 };
        let mut levels = levels.to_vec();
        levels.sort_unstable_by(f64::total_cmp);
        levels.dedup();
        if sign < 0.0 {
            levels.reverse();
        }
        let rest = sites * levels.len();
        if rest >= u32::MAX as usize {
            return Err(invalid!("{sites} sites at so many levels are too many rows"));
        }
        let nearest = (field.nearest().and_then(|nearest| nearest.to_slice()))
            .ok_or_else(|| invalid!("coverage needs the nearest site of each cell"))?;
        let mut bins = memory::zeroed::<u32>(nearest.len())?;
        let mut cells = memory::zeroed::<u64>(rest + 1)?;
        let (values, mut block) = (Values::of_field(field).into_floats(), vec![0.0; BLOCK]);
        for (first, bins) in (0..).step_by(BLOCK).zip(bins.chunks_mut(BLOCK)) {
            values.copy_to(first, bytemuck::cast_slice_mut::<f64, u8>(&mut block));
            for ((bin, value), &site) in bins.iter_mut().zip(&block).zip(&nearest[first..]) {
                let level = levels.partition_point(|level| sign * level < sign * value);
                let is_within = !value.is_nan() && level < levels.len();
                *bin = if is_within { site as usize * levels.len() + level } else { rest } as u32;
                cells[*bin as usize] += 1;
            }
        }
        let population = population
            .map(|(people, name)| share_out(people, name, dataset, &bins, rest))
            .transpose()?;
        Ok(Self { levels, cells, population })
    }

    /// A row for each site and level, which includes the site's better levels, and then one for all the rest.
    pub fn rows(&self) -> impl Iterator<Item = Covered> {
        let (levels, rest) = (self.levels.len(), self.cells.len() - 1);
        (0..=rest).scan((0, 0.0), move |(cells, people), bin| {
            if bin == rest || bin % levels == 0 {
                (*cells, *people) = (0, 0.0);
            }
            *cells += self.cells[bin];
            *people += self.population.as_ref().map_or(0.0, |population| population[bin]);
            let within = (bin < rest).then(|| (bin / levels, self.levels[bin % levels]));
            Some(Covered {
                within,
                cells: *cells,
                population: self.population.as_ref().map(|_| *people),
            })
        })
    }

    /// Writes the columns `site,level,cells,population`, with these names for the sites.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_csv(
        &self,
        out: &mut dyn Write,
        names: &[String],
    ) -> std::result::Result<(), Error> {
        writeln!(out, "site,level,cells,population").map_err(unwritten)?;
        self.rows().try_for_each(|Covered { within, cells, population }| {
            let within = within.map_or(",".to_owned(), |(site, level)| {
                format!("{},{level}", csv_text(&names[site]))
            });
            let population = population.map(|people| people.to_string()).unwrap_or_default();
            writeln!(out, "{within},{cells},{population}").map_err(unwritten)
        })
    }
}

impl Dataset {
    /// Checks that this grid, which the user knows as `name`, can be the population of `grid`.
    ///
    /// # Errors
    /// It has a negative cell, or covers none of `grid`.
    pub fn check_population(&self, grid: &Self, name: &str) -> std::result::Result<(), Error> {
        let cols = self.shape()[self.shape().len() - 1];
        let mut line = Line::new(self, cols)?;
        for first in (0..self.shape().iter().product()).step_by(cols) {
            if let Some(people) = line.read(first).iter().find(|&&people| people < 0.0) {
                return Err(invalid!(
                    "{name} has a cell of {people} people; if that marks missing data, make it the file's nodata value"
                ));
            }
        }
        match (self.lies_on(grid), self.frame(), grid.frame()) {
            (true, ..) => Ok(()),
            (_, Some(own), Some(frame)) => {
                match own.under(&frame).map_err(|error| error.of_file(name))?.is_empty() {
                    true => Err(self.misses(grid, name)),
                    false => Ok(()),
                }
            }
            _ => self.sampled(grid, name).map(drop),
        }
    }
}

/// The people in each of the `bins` of the grid's cells. Those off the grid go to `rest`.
fn share_out(
    people: &Dataset,
    name: &str,
    grid: &Dataset,
    bins: &[u32],
    rest: usize,
) -> Result<Vec<f64>> {
    people.check_population(grid, name)?;
    let cols = people.shape()[people.shape().len() - 1];
    let (mut sums, mut line) = (memory::zeroed::<f64>(rest + 1)?, Line::new(people, cols)?);
    let frames = people.frame().zip(grid.frame()).filter(|_| !people.lies_on(grid));
    let Some((own, frame)) = frames else {
        for (first, bins) in (0..).step_by(cols).zip(bins.chunks(cols)) {
            line.read(first)
                .iter()
                .zip(bins)
                .for_each(|(people, &bin)| sums[bin as usize] += people);
        }
        return Ok(sums);
    };
    let window = own.under(&frame)?;
    let parts = parts(&own, &frame, window.shape())?;
    let points = own.cut(&window).refined(parts);
    let (mapping, share) = (Mapping::new(&points, &frame)?, 1.0 / (parts[0] * parts[1]) as f64);
    let band_rows = Mapping::BLOCK.div_ceil(parts[0]);
    let mut band = Vec::new();
    for row in 0..own.shape[0] {
        let cells = line.read(row * cols);
        if !window.rows.contains(&row) {
            sums[rest] += cells.iter().sum::<f64>();
            continue;
        }
        sums[rest] +=
            cells[..window.cols.start].iter().chain(&cells[window.cols.end..]).sum::<f64>();
        memory::reserve(&mut band, window.cols.len())?;
        band.extend(cells[window.cols.clone()].iter().map(|people| people * share));
        let held = band.len() / window.cols.len();
        if held == band_rows || row + 1 == window.rows.end {
            let end = (row + 1 - window.rows.start) * parts[0];
            let top = end - held * parts[0];
            mapping.for_each_run(top..end, &mut |row, first, indices| {
                let shares = &band[(row - top) / parts[0] * window.cols.len()..];
                for (col, &index) in (first..).zip(indices) {
                    sums[if index == NO_CELL { rest } else { bins[index] as usize }] +=
                        shares[col / parts[1]];
                }
            });
            band.clear();
        }
    }
    Ok(sums)
}

/// Into how many rows and columns of points to part a cell of the population.
fn parts(own: &Frame, grid: &Frame, [rows, cols]: [usize; 2]) -> Result<[usize; 2]> {
    let (mapping, [x, y]) = (Mapping::new(grid, own)?, grid.middle());
    let [Some(middle), Some(right), Some(below)] =
        [[x, y], [x + 1.0, y], [x, y + 1.0]].map(|at| mapping.position(at))
    else {
        return Ok([1; 2]);
    };
    // Four points across a cell of the grid even out where their lattice beats against its, if they are few enough.
    let points = (4 * grid.shape[0] * grid.shape[1]).max(1 << 24);
    let most = (points as f64 / (rows * cols) as f64).sqrt().max(1.0);
    Ok([1, 0].map(|axis| {
        let step = (right[axis] - middle[axis]).abs().max((below[axis] - middle[axis]).abs());
        let [coarse, fine] = [1.0, 4.0].map(|across: f64| (across / step - 0.01).ceil().max(1.0));
        // Cells that hold a whole number of the grid's are then shared exactly.
        fine.min((most / coarse).floor().max(1.0) * coarse).min(most) as usize
    }))
}

/// Reads the lines of a population, in which a wall has nobody.
struct Line<'a> {
    dataset: &'a Dataset,
    grid: gridway::Grid<'a>,
    values: Vec<f64>,
    walls: Vec<bool>,
}

impl<'a> Line<'a> {
    fn new(dataset: &'a Dataset, len: usize) -> Result<Self> {
        Ok(Self {
            dataset,
            grid: dataset.grid()?,
            values: memory::zeroed(len)?,
            walls: memory::zeroed(len)?,
        })
    }

    fn read(&mut self, first: usize) -> &[f64] {
        self.dataset.read_floats(first, &mut self.values);
        self.grid.read_walls(first, &mut self.walls);
        self.values
            .iter_mut()
            .zip(&self.walls)
            .for_each(|(value, &is_wall)| *value = if is_wall { 0.0 } else { *value });
        &self.values
    }
}
