//! The one place that knows neighbours, borders, wrapping and step lengths.

use crate::grid::Spacing;
use crate::query::{Step, axes_moved};
use crate::{Cell, Grid, Moves};

/// A layer, a row and a column.
pub(crate) type Position = [usize; 3];

/// The cells of a grid and the steps between them, without their values.
#[derive(Clone, Debug)]
pub(crate) struct Lattice {
    pub sides: [usize; 3],
    pub wraps: [bool; 3],
    pub ndim: usize,
    pub moves: Moves,
    /// Straight steps come first. It is empty for `other-column`.
    pub steps: Vec<Step>,
    /// Whether some step is diagonal and may not pass beside a wall.
    pub guards_corners: bool,
    spacing: Spacing,
}

impl Lattice {
    pub fn new(grid: &Grid, moves: Moves, corner_cutting: bool) -> Self {
        let steps = moves.steps();
        let guards_corners = !corner_cutting && steps.iter().any(|&step| axes_moved(step) > 1);
        let (sides, wraps, ndim) = (grid.sides, grid.wraps, grid.ndim);
        Self { sides, wraps, ndim, moves, steps, guards_corners, spacing: grid.spacing.clone() }
    }

    pub fn len(&self) -> usize {
        self.sides.iter().product()
    }

    #[inline]
    pub fn index(&self, [layer, row, col]: Position) -> usize {
        (layer * self.sides[1] + row) * self.sides[2] + col
    }

    #[inline]
    pub fn position(&self, index: usize) -> Position {
        let (line, col) = (index / self.sides[2], index % self.sides[2]);
        if self.ndim == 2 {
            [0, line, col]
        } else {
            [line / self.sides[1], line % self.sides[1], col]
        }
    }

    pub fn cell(&self, index: usize) -> Cell {
        Cell::new(self.position(index), self.ndim)
    }

    /// Where a step leads, or `None` beyond a border.
    #[inline]
    pub fn neighbour(&self, from: Position, step: Step) -> Option<Position> {
        let along =
            |axis: usize| shifted(from[axis], step[axis], self.sides[axis], self.wraps[axis]);
        Some([along(0)?, along(1)?, along(2)?])
    }

    /// Whether the corner rule lets a step that stays within the borders be taken.
    #[inline]
    pub fn clears_corners(&self, grid: &Grid, from: Position, step: Step) -> bool {
        !self.guards_corners
            || beside(step).all(|side| {
                self.neighbour(from, side).is_some_and(|cell| grid.is_open(self.index(cell)))
            })
    }

    pub fn is_other_column(&self) -> bool {
        self.moves == Moves::OTHER_COLUMN
    }

    pub fn has_diagonals(&self) -> bool {
        self.steps.iter().any(|&step| axes_moved(step) > 1)
    }

    /// Whether every step can be taken back.
    pub fn is_symmetric(&self) -> bool {
        !self.is_other_column()
            && self.steps.iter().all(|&step| self.steps.contains(&reversed(step)))
    }

    pub fn always_goes_down(&self) -> bool {
        self.steps.iter().all(|step| step[1] == 1)
    }

    /// Whether some walk returns to its first cell, on a grid that is large enough.
    pub fn can_loop(&self) -> bool {
        if self.is_other_column() {
            return self.wraps[1];
        }
        // No walk returns if every step gains along one direction, which wrapping must not undo.
        let weights = |axis: usize| if self.wraps[axis] { 0..=0 } else { -2..=2 };
        let gains = |down: i8, right: i8| {
            self.steps.iter().all(|step| step[1] * down + step[2] * right > 0)
        };
        !weights(1).any(|down| weights(2).any(|right| gains(down, right)))
    }

    /// Whether a step's length is the same everywhere.
    pub fn has_uniform_spacing(&self) -> bool {
        matches!(self.spacing, Spacing::Uniform(_))
    }

    /// The length of a move by `offset` cells between two rows.
    pub fn length(&self, offset: [usize; 3], rows: [usize; 2]) -> f64 {
        let sizes = match &self.spacing {
            Spacing::Uniform(sizes) => *sizes,
            Spacing::ByRow(sizes) => {
                let mean = |axis: usize| (sizes[rows[0]][axis] + sizes[rows[1]][axis]) / 2.0;
                [1.0, mean(0), mean(1)]
            }
        };
        // Unlike `hypot`, these operations round alike on every platform.
        (0..3)
            .map(|axis| offset[axis] as f64 * sizes[axis])
            .map(|leg| leg * leg)
            .sum::<f64>()
            .sqrt()
    }

    /// The length of a step that ends in `row`.
    pub fn step_length(&self, step: Step, row: usize) -> f64 {
        let from_row = shifted(row, -step[1], self.sides[1], self.wraps[1]).unwrap_or(row);
        self.length(step.map(|change| change.unsigned_abs().into()), [from_row, row])
    }

    /// The length of the shortest move from one cell of a route to the next.
    pub fn distance(&self, from: Position, to: Position) -> f64 {
        if self.is_other_column() {
            let apart = from[2].abs_diff(to[2]);
            let cols = if self.wraps[2] { apart.min(self.sides[2] - apart) } else { apart };
            return self.length([0, 1, cols], [from[1], to[1]]);
        }
        if (0..3).all(|axis| !self.wraps[axis] || self.sides[axis] > 1) {
            return self.length(
                [0, 1, 2].map(|axis| usize::from(from[axis] != to[axis])),
                [from[1], to[1]],
            );
        }
        // Around an axis of one cell, a diagonal looks like a straight step.
        let linking = self.steps.iter().filter(|&&step| self.neighbour(from, step) == Some(to));
        linking.map(|&step| self.step_length(step, to[1])).fold(f64::INFINITY, f64::min)
    }
}

/// A coordinate moved by -1, 0 or 1 along an axis, or `None` beyond its border.
#[inline(always)]
pub(crate) fn shifted(at: usize, change: i8, side: usize, wraps: bool) -> Option<usize> {
    match at.wrapping_add_signed(change.into()) {
        moved if moved < side => Some(moved),
        _ if !wraps => None,
        _ if change < 0 => Some(side - 1),
        _ => Some(0),
    }
}

#[inline]
pub(crate) fn reversed(step: Step) -> Step {
    step.map(|change| -change)
}

/// The steps to the cells beside a diagonal: each makes some of its changes, but not all.
#[inline]
pub(crate) fn beside(step: Step) -> impl Iterator<Item = Step> + Clone {
    let moved = (0..3).fold(0_u8, |bits, axis| bits | u8::from(step[axis] != 0) << axis);
    let parts = (1..moved).filter(move |part| part & !moved == 0);
    parts.map(move |part| [0, 1, 2].map(|axis| step[axis] * (part >> axis & 1) as i8))
}
