//! The outlines of the cells at or below a level: marching squares, followed one ring at a time.
//!
//! A ring crosses the links between the centres of cells inside and cells outside, each once, at the point where the
//! values reach the level. So it holds the centres of exactly the cells inside, and no two rings touch. Against a gap
//! or the grid's border it keeps to the edges of cells. One pass over the grid finds the [`Ranges`] of its runs
//! of cells, and each level then looks only at the runs that it crosses.

use crate::error::Error;
use crate::{memory, parallel};

/// How far, in cells, a ring stays from a centre and from a gap's edge, so that rounding cannot make rings touch.
const CLEARANCE: f64 = 1e-3;
const TO_EDGE: f64 = 0.5 - CLEARANCE;

type Position = [isize; 2];
pub(super) const WEST: Position = [0, -1];

const RUN: usize = 64;

/// For each run of cells along a row, the levels at which a ring may pass west of one of them:
/// from the least value up to the greatest, with that of the cell before. A gap is above every level.
pub(super) struct Ranges {
    shape: [usize; 2],
    ranges: Vec<[f64; 2]>,
}

impl Ranges {
    /// `read_row` gives the values of a row, with NaN for a gap.
    pub fn new(
        shape @ [rows, cols]: [usize; 2],
        threads: Option<usize>,
        read_row: impl Fn(usize, &mut [f64]) + Sync,
    ) -> Result<Self, Error> {
        let (runs, band) = (cols.div_ceil(RUN), (1_usize << 18).div_ceil(cols));
        let mut ranges = memory::zeroed(rows * runs)?;
        let bands = memory::collect(ranges.chunks_mut(band * runs).enumerate())?;
        parallel::run(threads, bands, |(nth, ranges)| {
            let mut line = memory::zeroed(1 + cols)?;
            line[0] = f64::NAN;
            for (row, ranges) in (nth * band..).zip(ranges.chunks_mut(runs)) {
                read_row(row, &mut line[1..]);
                for (first, range) in (0..).step_by(RUN).zip(ranges) {
                    *range = range_of(&line[first..=cols.min(first + RUN)]);
                }
            }
            Ok(())
        })?;
        Ok(Self { shape, ranges })
    }
}

/// It keeps several lanes, so that it compiles to vector code.
fn range_of(values: &[f64]) -> [f64; 2] {
    const LANES: usize = 8;
    let (mut low, mut high) = ([f64::INFINITY; LANES], [f64::NEG_INFINITY; LANES]);
    let (whole, rest) = values.as_chunks::<LANES>();
    let last = std::array::from_fn(|lane| *rest.get(lane).unwrap_or(&values[0]));
    for values in whole.iter().chain([&last]) {
        for lane in 0..LANES {
            let value = if values[lane] < f64::INFINITY { values[lane] } else { f64::INFINITY };
            low[lane] = if value < low[lane] { value } else { low[lane] };
            high[lane] = if value > high[lane] { value } else { high[lane] };
        }
    }
    [low.into_iter().fold(low[0], f64::min), high.into_iter().fold(high[0], f64::max)]
}

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    /// `[row, col]`, whole at a cell's centre.
    pub at: [f64; 2],
    /// Whether it lies against a gap or the border, and not on the level.
    is_rim: bool,
}

/// The lines along which a grid has the value `level`, as `[row, col]` points that are whole at cells' centres.
///
/// NaN is a gap, at which lines stop. A closed line ends with its first point.
///
/// # Errors
/// There is not enough memory.
pub fn contour_lines(
    shape: [usize; 2],
    value: impl Fn(usize, usize) -> f64 + Sync,
    level: f64,
) -> Result<Vec<Vec<[f64; 2]>>, Error> {
    let ranges = Ranges::new(shape, Some(1), |row, line| {
        (0..).zip(line).for_each(|(col, cell)| *cell = value(row, col));
    })?;
    let mut lines = Vec::new();
    for_each_ring(&ranges, value, level, |ring| {
        match ring.iter().position(|vertex| vertex.is_rim) {
            Some(rim) => ring.rotate_left(rim),
            None => {
                let first = ring[0];
                memory::push(ring, first)?;
            }
        }
        for run in ring.split(|vertex| vertex.is_rim).filter(|run| run.len() > 1) {
            let mut line = Vec::new();
            memory::reserve(&mut line, run.len())?;
            line.extend(run.iter().map(|vertex| vertex.at));
            memory::push(&mut lines, line)?;
        }
        Ok(())
    })?;
    Ok(lines)
}

/// Hands over each ring, without its first vertex repeated. With row 0 at the top, the inside is on the left.
pub(super) fn for_each_ring(
    &Ranges { shape, ref ranges }: &Ranges,
    value: impl Fn(usize, usize) -> f64,
    level: f64,
    mut take: impl FnMut(&mut Vec<Vertex>) -> Result<(), Error>,
) -> Result<(), Error> {
    let (is_passed, runs) =
        (memory::zeroed((shape[0] * shape[1]).div_ceil(64))?, shape[1].div_ceil(RUN));
    let mut tracer = Tracer { shape, value, level, is_passed, ring: Vec::new() };
    for (run, _) in
        ranges.iter().enumerate().filter(|(_, [low, high])| (*low..*high).contains(&level))
    {
        let (row, first) = (run / runs, run % runs * RUN);
        let mut was_inside = first > 0 && (tracer.value)(row, first - 1) <= level;
        for col in first..shape[1].min(first + RUN) {
            let (index, is_inside) = (row * shape[1] + col, (tracer.value)(row, col) <= level);
            if is_inside && !was_inside && tracer.is_passed[index / 64] >> (index % 64) & 1 == 0 {
                tracer.trace([row as isize, col as isize])?;
                take(&mut tracer.ring)?;
            }
            was_inside = is_inside;
        }
    }
    Ok(())
}

struct Tracer<F> {
    shape: [usize; 2],
    value: F,
    level: f64,
    /// A bit for each cell, set once a ring has passed west of it. Every ring passes west of some cell inside it or beside it.
    is_passed: Vec<u64>,
    ring: Vec<Vertex>,
}

impl<F: Fn(usize, usize) -> f64> Tracer<F> {
    fn value_at(&self, [row, col]: Position) -> f64 {
        let is_on_grid = (row as usize) < self.shape[0] && (col as usize) < self.shape[1];
        if is_on_grid { (self.value)(row as usize, col as usize) } else { f64::NAN }
    }

    /// Follows the ring that passes west of `first`. It stands between `cell`, inside, and the cell `outward` of that.
    fn trace(&mut self, first: Position) -> Result<(), Error> {
        self.ring.clear();
        let (mut cell, mut outward) = (first, WEST);
        loop {
            if outward == WEST {
                let index = cell[0] as usize * self.shape[1] + cell[1] as usize;
                self.is_passed[index / 64] |= 1 << (index % 64);
            }
            let onward = [-outward[1], outward[0]];
            let ahead = sum(cell, onward);
            let [own, outside, next, diagonal] =
                [cell, sum(cell, outward), ahead, sum(ahead, outward)].map(|at| self.value_at(at));
            let mut add = |out: f64, on: f64| {
                let at = [0, 1].map(|axis| {
                    cell[axis] as f64 + out * outward[axis] as f64 + on * onward[axis] as f64
                });
                memory::push(&mut self.ring, Vertex { at, is_rim: outside.is_nan() })
            };
            let share = (self.level - own) / (outside - own);
            add(
                if share.is_nan() { TO_EDGE } else { share.clamp(CLEARANCE, 1.0 - CLEARANCE) },
                0.0,
            )?;

            // Cells that meet at a corner alone are joined, unless the mean of the four is outside.
            let is_parted = (own + diagonal) + (next + outside) > 4.0 * self.level;
            let is_next_inside = next <= self.level;
            if diagonal <= self.level && (is_next_inside || !is_parted) {
                if is_next_inside && outside.is_nan() {
                    add(TO_EDGE, 1.0 - TO_EDGE)?;
                }
                (cell, outward) = (sum(ahead, outward), onward.map(|change| -change));
            } else if is_next_inside {
                cell = ahead;
            } else {
                if outside.is_nan() && next.is_nan() {
                    add(TO_EDGE, TO_EDGE)?;
                }
                outward = onward;
            }
            if (cell, outward) == (first, WEST) {
                return Ok(());
            }
        }
    }
}

#[inline]
pub(super) fn sum(one: Position, other: Position) -> Position {
    [one[0] + other[0], one[1] + other[1]]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lines_cross_every_link_between_a_cell_inside_and_one_outside() {
        let mut rng = fastrand::Rng::with_seed(1);
        for cols in [1, 63, 64, 65, 128, 200] {
            // Long level stretches make runs that no ring crosses, and ones that it only enters.
            let mut height = 0.0;
            let mut next = |index: usize| {
                height = if rng.u8(..if (index % cols).is_multiple_of(64) { 2 } else { 90 }) == 0 {
                    rng.f64()
                } else {
                    height
                };
                height
            };
            let cells: Vec<f64> = (0..9 * cols).map(&mut next).collect();
            let differ = |a: usize, b: usize| usize::from((cells[a] <= 0.5) != (cells[b] <= 0.5));
            let across = (0..cells.len()).filter(|at| at % cols > 0).map(|at| differ(at - 1, at));
            let down = (cols..cells.len()).map(|at| differ(at - cols, at));
            let ranges = Ranges::new([9, cols], None, |row, line| {
                line.copy_from_slice(&cells[row * cols..][..cols])
            });
            let mut crossed = 0;
            for_each_ring(
                &ranges.unwrap(),
                |row, col| cells[row * cols + col],
                0.5,
                |ring| {
                    crossed += ring.iter().filter(|vertex| !vertex.is_rim).count();
                    Ok(())
                },
            )
            .unwrap();
            assert_eq!(crossed, across.chain(down).sum::<usize>(), "with {cols} columns");
        }
    }
}
