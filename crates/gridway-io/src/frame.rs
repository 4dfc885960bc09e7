//! The cells of a map without their values, and which cell of one map holds the centre of each cell of another.
//!
//! Positions are `[x, y]` in cells from the outer corner, so the cell in row 0 and column 0 is the unit square.

use std::ops::Range;

use crate::Setting;
use crate::crs::{Conversion, Crs, Doubt};
use crate::error::{Result, invalid, unsupported};

/// Stands for the index of a cell where there is none.
pub(crate) const NO_CELL: usize = usize::MAX;
/// How far, in cells, the rounding of arithmetic may put a point short of an edge.
const SLACK: f64 = 1e-7;

#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub shape: [usize; 2],
    /// GDAL's six numbers.
    pub transform: [f64; 6],
    pub crs: Option<Crs>,
}

/// Some rows and columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl Window {
    pub fn whole([rows, cols]: [usize; 2]) -> Self {
        Self { rows: 0..rows, cols: 0..cols }
    }

    pub fn shape(&self) -> [usize; 2] {
        [self.rows.len(), self.cols.len()]
    }

    pub fn is_empty(&self) -> bool {
        self.shape().contains(&0)
    }
}

/// The coordinates of a position, by GDAL's six numbers.
#[inline]
pub(crate) fn point_at(transform: [f64; 6], [col, row]: [f64; 2]) -> [f64; 2] {
    let [x, x_by_col, x_by_row, y, y_by_col, y_by_row] = transform;
    [x + x_by_col * col + x_by_row * row, y + y_by_col * col + y_by_row * row]
}

impl Frame {
    pub fn point_at(&self, position: [f64; 2]) -> [f64; 2] {
        point_at(self.transform, position)
    }

    pub fn position_of(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [left, x_by_col, x_by_row, top, y_by_col, y_by_row] = self.transform;
        let (x, y, area) = (x - left, y - top, x_by_col * y_by_row - x_by_row * y_by_col);
        [(x * y_by_row - y * x_by_row) / area, (y * x_by_col - x * y_by_col) / area]
    }

    pub fn middle(&self) -> [f64; 2] {
        [self.shape[1] as f64 / 2.0, self.shape[0] as f64 / 2.0]
    }

    /// The cells of the same lattice that begin at a position.
    pub fn moved(&self, corner: [f64; 2], shape: [usize; 2]) -> Self {
        let mut transform = self.transform;
        [transform[0], transform[3]] = self.point_at(corner);
        Self { shape, transform, crs: self.crs.clone() }
    }

    pub fn cut(&self, window: &Window) -> Self {
        self.moved([window.cols.start as f64, window.rows.start as f64], window.shape())
    }

    /// Each cell as so many rows and columns of smaller ones.
    pub fn refined(&self, [rows, cols]: [usize; 2]) -> Self {
        let parts = [1, cols, rows, 1, cols, rows];
        Self {
            shape: [self.shape[0] * rows, self.shape[1] * cols],
            transform: std::array::from_fn(|at| self.transform[at] / parts[at] as f64),
            crs: self.crs.clone(),
        }
    }

    /// The cells whose centres lie within west, south, east and north.
    pub fn within(&self, [west, south, east, north]: [f64; 4]) -> Result<Window> {
        if !(west < east && south < north) {
            return Err(invalid!(
                Setting::BOUNDS,
                " takes west, south, east and north, with west less than east and south less than north"
            ));
        }
        if self.transform[2] != 0.0 || self.transform[4] != 0.0 {
            return Err(invalid!(Setting::BOUNDS, " cannot cut a grid that is rotated"));
        }
        let span = |axis: usize, side: usize, shift: f64| {
            let corners = [[west + shift, south], [east + shift, north]];
            let [one, other] = corners.map(|corner| self.position_of(corner)[axis] - 0.5);
            let [first, end] =
                [(one.min(other) - SLACK).ceil(), (one.max(other) + SLACK).floor() + 1.0];
            (first as usize).min(side)..(end as usize).min(side)
        };
        let window =
            Window { rows: span(1, self.shape[0], 0.0), cols: span(0, self.shape[1], 0.0) };
        let is_geographic = self.crs.as_ref().is_some_and(|crs| crs.is_geographic);
        let crosses_seam = is_geographic
            && [360.0, -360.0]
                .into_iter()
                .flat_map(|turn| span(0, self.shape[1], turn))
                .any(|col| !window.cols.contains(&col));
        if window.is_empty() || crosses_seam {
            let fault = if window.is_empty() {
                "holds the centre of no cell"
            } else {
                "lies across the grid's east and west edges"
            };
            let ([x, y], [far_x, far_y]) =
                (self.point_at([0.0; 2]), self.point_at(self.middle().map(|at| 2.0 * at)));
            let extent =
                format!("{},{},{},{}", x.min(far_x), y.min(far_y), x.max(far_x), y.max(far_y));
            return Err(invalid!(
                Setting::BOUNDS,
                " {fault}; in the file's own coordinates, the grid's are {extent}"
            ));
        }
        Ok(window)
    }

    /// A window that holds all the cells under `other`, and few more.
    pub fn under(&self, other: &Self) -> Result<Window> {
        let mapping = Mapping::new(other, self)?;
        let Some((extent, gap)) = mapping.reach() else { return Ok(Window::whole(self.shape)) };
        let span = |axis: usize, side: usize| {
            // Between the lattice's points, a projection may bulge, or a longitude jump.
            let [low, high] = extent[axis];
            let is_straight = mapping.conversions.is_none() && gap[axis] < (high - low) / 4.0;
            let margin = if is_straight { -10.0 * SLACK } else { gap[axis] };
            let [first, end] = [low - margin, (high + margin).ceil()];
            (first as usize).min(side)..(end as usize).min(side)
        };
        Ok(Window { rows: span(1, self.shape[0]), cols: span(0, self.shape[1]) })
    }
}

/// From positions on one frame to those on another. A frame with no reference system shares the other's.
pub(crate) struct Mapping<'a> {
    from: &'a Frame,
    to: &'a Frame,
    /// Each one's way to and from WGS 84, if their systems differ.
    conversions: Option<[Conversion; 2]>,
}

impl<'a> Mapping<'a> {
    /// The side of the blocks within which positions are interpolated.
    pub const BLOCK: usize = 128;
    /// How far, in cells, an interpolated position may be from the true one.
    const TOLERANCE: f64 = 1e-5;

    pub fn new(from: &'a Frame, to: &'a Frame) -> Result<Self> {
        let convert = |frame: &Frame, crs: &Crs| {
            let fault = match crs.conversion(frame.point_at(frame.middle())) {
                Ok((_, Some(Doubt::Missing(fault)))) => fault.to_owned(),
                Ok((conversion, _)) => return Ok(conversion),
                Err(reason) => format!("cannot be converted ({reason})"),
            };
            Err(unsupported!(
                crs.name(),
                " {fault}; reproject the one raster to the other, as gdalwarp does"
            ))
        };
        let conversions = match (&from.crs, &to.crs) {
            (Some(one), Some(other)) if !one.is_same_as(other) => {
                Some([convert(from, one)?, convert(to, other)?])
            }
            _ => None,
        };
        Ok(Self { from, to, conversions })
    }

    pub fn position(&self, position: [f64; 2]) -> Option<[f64; 2]> {
        let mut point = self.from.point_at(position);
        if let Some([from, to]) = &self.conversions {
            point = to.to_own(from.to_lonlat(point)?)?;
        }
        // Longitudes run from -180 in some files and from 0 in others.
        if let Some(crs) = self.to.crs.as_ref().filter(|crs| crs.is_geographic) {
            let (turn, middle) =
                (360.0 / crs.degrees_per_unit(), self.to.point_at(self.to.middle()));
            point[0] -= turn * ((point[0] - middle[0]) / turn + 0.5).floor();
        }
        Some(self.to.position_of(point))
    }

    /// The flat index of the cell that holds a position on the second frame.
    #[inline]
    pub fn index(&self, [x, y]: [f64; 2]) -> usize {
        let ([rows, cols], x, y) = (self.to.shape, x + SLACK, y + SLACK);
        let is_inside = (x >= 0.0) & (y >= 0.0) & (x < cols as f64) & (y < rows as f64);
        if is_inside { y as i64 as usize * cols + x as i64 as usize } else { NO_CELL }
    }

    /// The least and greatest x and y that a lattice over the first frame comes to, and the widest gaps between its
    /// points. `None` if some of it has no position.
    pub fn reach(&self) -> Option<([[f64; 2]; 2], [f64; 2])> {
        const STEPS: usize = 32;
        let (mut extent, mut gap) = ([[f64::INFINITY, f64::NEG_INFINITY]; 2], [0.0f64; 2]);
        let mut positions: Vec<[f64; 2]> = Vec::new();
        for number in 0..(STEPS + 1).pow(2) {
            let (across, down) = (number % (STEPS + 1), number / (STEPS + 1));
            let along = |steps: usize, side: usize| steps as f64 * side as f64 / STEPS as f64;
            let at = self
                .position([along(across, self.from.shape[1]), along(down, self.from.shape[0])])?;
            let before = [(across > 0).then(|| number - 1), number.checked_sub(STEPS + 1)];
            for axis in 0..2 {
                extent[axis] = [extent[axis][0].min(at[axis]), extent[axis][1].max(at[axis])];
                for &other in before.iter().flatten() {
                    gap[axis] = gap[axis].max((at[axis] - positions[other][axis]).abs());
                }
            }
            positions.push(at);
        }
        Some((extent, gap))
    }

    /// Hands `take` a row, a column, and for the cells from there on, the index of the cell that holds each centre.
    pub fn for_each_run(&self, rows: Range<usize>, take: &mut dyn FnMut(usize, usize, &[usize])) {
        for top in rows.clone().step_by(Self::BLOCK) {
            for left in (0..self.from.shape[1]).step_by(Self::BLOCK) {
                let cols = left..self.from.shape[1].min(left + Self::BLOCK);
                self.map_block(Window { rows: top..rows.end.min(top + Self::BLOCK), cols }, take);
            }
        }
    }

    /// Projecting takes a hundred times as long as interpolating. So a block is interpolated from 3 × 3 true positions,
    /// by parabolas, if four other points bear that out. If not, it is quartered.
    fn map_block(&self, block: Window, take: &mut dyn FnMut(usize, usize, &[usize])) {
        let ([height, width], mut indices) = (block.shape(), [NO_CELL; Self::BLOCK]);
        let indices = &mut indices[..width];
        let [left, top] = [block.cols.start, block.rows.start].map(|at| at as f64 + 0.5);
        if height * width <= 16 {
            for (down, row) in block.rows.enumerate() {
                for (across, index) in indices.iter_mut().enumerate() {
                    let position = self.position([left + across as f64, top + down as f64]);
                    *index = position.map_or(NO_CELL, |position| self.index(position));
                }
                take(row, block.cols.start, indices);
            }
            return;
        }
        let [wide, high] = [width, height].map(|side| (side - 1) as f64);
        let truly = |across: f64, down: f64| {
            self.position([left + across * wide, top + down * high]).unwrap_or([f64::NAN; 2])
        };
        let nodes = [0.0, 0.5, 1.0].map(|across| [0.0, 0.5, 1.0].map(|down| truly(across, down)));
        let row_at =
            |down: f64| Parabola::through(nodes.map(|column| Parabola::through(column).at(down)));
        let is_near = |[across, down]: [f64; 2]| {
            let (guess, truth) = (row_at(down).at(across), truly(across, down));
            (0..2).all(|axis| (guess[axis] - truth[axis]).abs() <= Self::TOLERANCE)
        };
        if [[0.2, 0.2], [0.8, 0.2], [0.2, 0.8], [0.8, 0.8]].into_iter().all(is_near) {
            let step = 1.0 / wide.max(1.0);
            for (down, row) in block.rows.enumerate() {
                let line = row_at(down as f64 / high.max(1.0));
                for (across, index) in (0i32..).zip(indices.iter_mut()) {
                    *index = self.index(line.at(f64::from(across) * step));
                }
                take(row, block.cols.start, indices);
            }
        } else if height.max(width) <= 16
            && nodes.as_flattened().iter().all(|node| node[0].is_nan())
        {
            block.rows.for_each(|row| take(row, block.cols.start, indices));
        } else {
            let halves = |side: &Range<usize>| {
                let middle = side.start.midpoint(side.end);
                [side.start..middle, middle..side.end].into_iter().filter(|half| !half.is_empty())
            };
            for rows in halves(&block.rows) {
                halves(&block.cols)
                    .for_each(|cols| self.map_block(Window { rows: rows.clone(), cols }, take));
            }
        }
    }
}

/// For each of x and y, the coefficients of 1, t and t².
struct Parabola([[f64; 3]; 2]);

impl Parabola {
    /// The one that has these positions at 0, ½ and 1.
    fn through([start, middle, end]: [[f64; 2]; 3]) -> Self {
        Self([0, 1].map(|axis| {
            let (half, whole) = (middle[axis] - start[axis], end[axis] - start[axis]);
            [start[axis], 4.0 * half - whole, 2.0 * whole - 4.0 * half]
        }))
    }

    #[inline]
    fn at(&self, t: f64) -> [f64; 2] {
        let [[x, x_slope, x_bend], [y, y_slope, y_bend]] = self.0;
        [x + t * (x_slope + t * x_bend), y + t * (y_slope + t * y_bend)]
    }
}
