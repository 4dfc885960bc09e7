//! How many cells of a grid are open, and what values they span.

use std::convert::Infallible;
use std::ops::Range;

use gridway::internal::{cores, for_each_task};
use gridway::{Grid, Value};

use crate::Job;

/// What a pass over every cell finds.
pub struct Census {
    pub cells: usize,
    pub open: usize,
    /// The lowest and the highest value, if any cell is open.
    pub range: Option<(Value, Value)>,
}

impl Census {
    /// `threads` is the most to use, or by default one a core.
    pub fn of(grid: &Grid, threads: Option<usize>) -> Self {
        const PIECE: usize = 1 << 20;
        let cells: usize = grid.shape().iter().product();
        let mut pieces = vec![(0, None); cells.div_ceil(PIECE)];
        let tasks = pieces.iter_mut().enumerate();
        let Ok(()) =
            for_each_task::<_, Infallible>(threads.unwrap_or_else(cores), tasks, |(nth, piece)| {
                let own = nth * PIECE..cells.min((nth + 1) * PIECE);
                *piece =
                    gridway::with_element!(grid.cell_type(), T => Self::of_cells::<T>(grid, own));
                Ok(())
            });
        let ends: Vec<Value> =
            pieces.iter().filter_map(|piece| piece.1).flat_map(<[_; 2]>::from).collect();
        Self {
            cells,
            open: pieces.iter().map(|piece| piece.0).sum(),
            range: ends.first().map(|&first| widened((first, first), &ends)),
        }
    }

    /// The number of open cells, and their range.
    fn of_cells<T: gridway::Element>(
        grid: &Grid,
        cells: Range<usize>,
    ) -> (usize, Option<(Value, Value)>) {
        const CHUNK: usize = 4096;
        let values = grid
            .values::<T>()
            .and_then(|values| values.to_slice())
            .expect("a grid of T lies in C order");
        let (mut open, mut range, mut walls) = (0, None, [false; CHUNK]);
        let mut kept = Vec::with_capacity(CHUNK);
        for (first, mut chunk) in cells.clone().step_by(CHUNK).zip(values[cells].chunks(CHUNK)) {
            let walls = &mut walls[..chunk.len()];
            grid.read_walls(first, walls);
            if walls.iter().fold(false, |any, &wall| any | wall) {
                kept.clear();
                kept.extend(
                    chunk.iter().zip(walls).filter(|(_, wall)| !**wall).map(|(&value, _)| value),
                );
                chunk = &kept;
            }
            if let Some(&first) = chunk.first() {
                range = Some(widened(range.unwrap_or((first, first)), chunk));
                open += chunk.len();
            }
        }
        (open, range.map(|(low, high)| (low.into(), high.into())))
    }
}

/// The range that holds `values` too. Each lane has its own bounds, so that this compiles to vector code.
fn widened<T: Copy + PartialOrd>((low, high): (T, T), values: &[T]) -> (T, T) {
    const LANES: usize = 32;
    let lesser = |a: T, &b: &T| if b < a { b } else { a };
    let greater = |a: T, &b: &T| if b > a { b } else { a };
    let (batches, rest) = values.as_chunks::<LANES>();
    let (mut lows, mut highs) = ([low; LANES], [high; LANES]);
    for batch in batches {
        for lane in 0..LANES {
            lows[lane] = lesser(lows[lane], &batch[lane]);
            highs[lane] = greater(highs[lane], &batch[lane]);
        }
    }
    (lows.iter().chain(rest).fold(low, lesser), highs.iter().chain(rest).fold(high, greater))
}

impl Job {
    /// That of the job's grid or of a result, on the job's threads.
    pub fn census(&self, grid: &Grid) -> Census {
        Census::of(grid, self.question.threads())
    }
}
