//! A grid or a field brought to the pixels of a panel.

use std::convert::Infallible;

use gridway::internal::for_each_task;
use gridway_io::Error;

use super::view::{Side, View};
use crate::deciding::Extreme;
use crate::drawing::{Colour, Image, PIXELS_PER_UNIT};
use crate::picture::Picture;
use crate::room;

/// A pixel of a heat map is the mean of at most this many cells each way, so a huge grid costs no more than a large one.
const CELLS_A_PIXEL: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sample {
    Open(f64),
    Wall,
    Unreached,
    /// Beside a triangle, or a gap in a background.
    Blank,
}

impl Sample {
    pub(super) fn value(self) -> Option<f64> {
        match self {
            Self::Open(value) => Some(value),
            _ => None,
        }
    }
}

/// How the cells under one pixel become its value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Blend {
    Mean,
    /// For numbers that are names, which have no mean.
    One,
    /// Along the hidden axis of a volume.
    Keep(Extreme),
}

/// Samples row by row, as they lie on the page.
pub(super) struct Surface {
    pub columns: usize,
    pub samples: Vec<Sample>,
}

/// Cells that differ along one axis.
pub(super) struct Line<'a> {
    /// Its index along `axis` has no meaning.
    pub cell: &'a [usize],
    pub axis: usize,
    /// Each cell's index along the axis, and its pixel. There is at least one.
    pub picks: &'a [(usize, usize)],
}

impl Line<'_> {
    pub fn read_each(&self, samples: &mut [Sample], read: impl Fn(&[usize]) -> Sample) {
        let mut cell = self.cell.to_vec();
        for (sample, &(index, _)) in samples.iter_mut().zip(self.picks) {
            cell[self.axis] = index;
            *sample = read(&cell);
        }
    }
}

/// What the cells under one pixel hold.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// The first value, or the one that is kept.
    value: f64,
    /// The sum of how far the values are above the first, in units of `SCALE`.
    excess: f64,
    open: u32,
    walls: u32,
    unreached: u32,
}

/// It keeps the sum over a pixel from overflowing.
const SCALE: f64 = 64.0;

impl Surface {
    /// Samples the cells of a view to at most the pixels of a panel of this size.
    pub fn new(
        picture: &Picture,
        view: &View,
        (width, height): (f32, f32),
        blend: Blend,
        read: &(dyn Fn(&Line, &mut [Sample]) + Sync),
    ) -> Result<Self, Error> {
        // Each sample of a projection reads a whole line of the volume, so it takes fewer.
        let density = if view.depth.is_some() { 1.0 } else { PIXELS_PER_UNIT };
        let columns = view.across.cells.min((width * density) as usize);
        let rows = view.down.cells.min((height * density) as usize);
        room::ensure(columns * rows * size_of::<Sample>())?;
        let cells_a_pixel = if blend == Blend::Mean { CELLS_A_PIXEL } else { 1 };
        let across = picks(&view.across, columns, cells_a_pixel);
        let down = picks(&view.down, rows, cells_a_pixel);
        // A grid on two axes leaves the third index out.
        let (ndim, hidden_axis, layers) =
            view.depth.as_ref().map_or((2, 2, 1), |depth| (3, depth.axis, depth.cells));

        let threads = picture.threads_for(across.len() * down.len() * layers);
        let under_columns: Vec<_> =
            across.chunk_by(|left, right| left.1 == right.1).map(<[_]>::len).collect();
        let mut samples = vec![Sample::Blank; columns * rows];
        let under_rows: Vec<_> = down.chunk_by(|above, below| above.1 == below.1).collect();
        for_each_task(threads, samples.chunks_mut(columns).zip(under_rows), |(pixels, under)| {
            let (mut tallies, mut cell) = (vec![Tally::default(); columns], [0; 3]);
            let mut found = vec![Sample::Blank; across.len()];
            for &(row, _) in under {
                cell[view.down.axis] = row;
                for layer in 0..layers {
                    cell[hidden_axis] = layer;
                    read(
                        &Line { cell: &cell[..ndim], axis: view.across.axis, picks: &across },
                        &mut found,
                    );
                    if view.is_pyramid {
                        let beside = found.iter_mut().zip(&across).filter(|(_, pick)| pick.0 > row);
                        beside.for_each(|(sample, _)| *sample = Sample::Blank);
                    }
                    let mut found = found.iter();
                    for (tally, &count) in tallies.iter_mut().zip(&under_columns) {
                        *tally = found
                            .by_ref()
                            .take(count)
                            .fold(*tally, |tally, &sample| tally.and(sample, blend));
                    }
                }
            }
            pixels.iter_mut().zip(tallies).for_each(|(pixel, tally)| *pixel = tally.sample(blend));
            Ok::<_, Error>(())
        })?;
        Ok(Self { columns, samples })
    }

    /// An image with a pixel for each sample, whose `entry` in the palette comes from its index.
    pub fn image(
        &self,
        picture: &Picture,
        palette: Vec<Colour>,
        entry: impl Fn(usize) -> u8 + Sync,
    ) -> Image {
        let (columns, mut pixels) = (self.columns, vec![0; self.samples.len()]);
        let threads = picture.threads_for(pixels.len());
        let Ok(()) = for_each_task::<_, Infallible>(
            threads,
            pixels.chunks_mut(columns).enumerate(),
            |(row, line)| {
                (row * columns..).zip(line).for_each(|(index, pixel)| *pixel = entry(index));
                Ok(())
            },
        );
        Image { columns, pixels, palette }
    }

    pub fn rows(&self) -> usize {
        self.samples.len() / self.columns
    }

    pub fn values(&self) -> impl Iterator<Item = f64> + Clone {
        self.samples.iter().filter_map(|sample| sample.value())
    }

    /// Splits coarse samples until there are `least` columns and rows, so that the cells' squares do not show.
    /// Walls keep their outlines.
    pub fn smoothed(self, view: &View, least: (usize, usize)) -> Result<Self, Error> {
        let (across, down) = (least.0.div_ceil(self.columns), least.1.div_ceil(self.rows()));
        if view.is_pyramid || across * down == 1 {
            return Ok(self);
        }
        self.split_and_turned(across, view.across.is_periodic)?
            .split_and_turned(down, view.down.is_periodic)
    }

    /// Makes `times` samples of each along the rows, and swaps rows and columns.
    fn split_and_turned(self, times: usize, is_periodic: bool) -> Result<Self, Error> {
        room::ensure(self.samples.len() * times * size_of::<Sample>())?;
        let (rows, columns) = (self.rows(), self.columns as isize);
        let mut samples = vec![Sample::Blank; self.samples.len() * times];
        for (row, line) in self.samples.chunks(self.columns).enumerate() {
            for (column, &own) in line.iter().enumerate() {
                let [second_before, before, after, second_after] = [-2, -1, 1, 2].map(|offset| {
                    let at = column as isize + offset;
                    line.get(if is_periodic { at.rem_euclid(columns) } else { at } as usize)?
                        .value()
                });
                for part in 0..times {
                    let offset = (part as f64 + 0.5) / times as f64 - 0.5;
                    let (behind, next, beyond) = if offset < 0.0 {
                        (after, before, second_before)
                    } else {
                        (before, after, second_after)
                    };
                    let value = own
                        .value()
                        .zip(next)
                        .map(|(own, next)| cubic(behind, own, next, beyond, offset.abs()));
                    samples[(column * times + part) * rows + row] =
                        value.filter(|value| value.is_finite()).map_or(own, Sample::Open);
                }
            }
        }
        Ok(Self { columns: rows, samples })
    }
}

/// The cells to read along a side, in the page's order, each with its pixel.
fn picks(side: &Side, pixels: usize, cells_a_pixel: usize) -> Vec<(usize, usize)> {
    let count = side.cells.min(pixels * cells_a_pixel);
    let spread = |nth: usize, over: usize| {
        ((2 * nth as u64 + 1) * over as u64 / (2 * count as u64)) as usize
    };
    let turned = |cell: usize| if side.reversed { side.cells - 1 - cell } else { cell };
    (0..count)
        .map(|nth| (side.skipped + turned(spread(nth, side.cells)), spread(nth, pixels)))
        .collect()
}

/// The value at `share` of the way from `from` to `to`, on a curve that never leaves their range, and so
/// invents no pit or peak. The slopes are limited as in Fritsch and Carlson's monotone interpolation.
fn cubic(behind: Option<f64>, from: f64, to: f64, beyond: Option<f64>, share: f64) -> f64 {
    let rise = to - from;
    let slope = |other: f64| match (rise > 0.0) == (other > 0.0) {
        true => {
            (rise / 2.0 + other / 2.0).abs().min(3.0 * rise.abs().min(other.abs())).copysign(rise)
        }
        false => 0.0,
    };
    let leaving = behind.map_or(rise, |behind| slope(from - behind));
    let arriving = beyond.map_or(rise, |beyond| slope(beyond - to));
    let (square, cube) = (3.0 * rise - 2.0 * leaving - arriving, leaving + arriving - 2.0 * rise);
    from + share * (leaving + share * (square + share * cube))
}

impl Tally {
    #[inline(always)]
    fn and(mut self, sample: Sample, blend: Blend) -> Self {
        let Sample::Open(value) = sample else {
            self.walls += u32::from(sample == Sample::Wall);
            self.unreached += u32::from(sample == Sample::Unreached);
            return self;
        };
        self.open += 1;
        match blend {
            _ if self.open == 1 => self.value = value,
            Blend::Keep(Extreme::Low) => self.value = self.value.min(value),
            Blend::Keep(Extreme::High) => self.value = self.value.max(value),
            _ => self.excess += value / SCALE - self.value / SCALE,
        }
        self
    }

    /// A projection sees through walls, and a map shows them where they are most of the cells.
    /// A thin flood shows among unreached cells.
    fn sample(&self, blend: Blend) -> Sample {
        let Self { value, excess, open, walls, unreached } = *self;
        let hidden_by = if matches!(blend, Blend::Keep(_)) { 0 } else { walls };
        match (open + unreached > hidden_by, open, walls) {
            (true, 0, _) => Sample::Unreached,
            (true, ..) if excess == 0.0 => Sample::Open(value),
            (true, ..) => Sample::Open((value / SCALE + excess / f64::from(open)) * SCALE),
            (false, _, 0) => Sample::Blank,
            (false, ..) => Sample::Wall,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_curve_passes_through_its_ends_and_stays_between_them() {
        let levels = [-7.0, 0.0, 0.1, 3.0, 100.0];
        for code in 0..625 {
            let [behind, from, to, beyond] = [1, 5, 25, 125].map(|place| levels[code / place % 5]);
            let curve =
                |tenths: u8| cubic(Some(behind), from, to, Some(beyond), f64::from(tenths) / 10.0);
            assert!(curve(0) == from && (curve(10) - to).abs() < 1e-9);
            let range = from.min(to) - 1e-9..=from.max(to) + 1e-9;
            assert!(
                (1..10).all(|tenths| range.contains(&curve(tenths))),
                "{behind} {from} {to} {beyond}"
            );
        }
    }
}
