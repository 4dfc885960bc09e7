//! How many cells of a grid are open, and what values they span.

use gridway::{Grid, Value};

/// What a pass over every cell finds.
pub(crate) struct Census {
    pub cells: usize,
    pub open: usize,
    /// The lowest and the highest value, if any cell is open.
    pub range: Option<(Value, Value)>,
}

impl Census {
    pub fn of(grid: &Grid) -> Self {
        gridway::with_element!(grid.cell_type(), T => Self::of_type::<T>(grid))
    }

    fn of_type<T: gridway::Element>(grid: &Grid) -> Self {
        const CHUNK: usize = 4096;
        let values = grid
            .values::<T>()
            .and_then(|values| values.to_slice())
            .expect("a grid of T lies in C order");
        let (mut open, mut range, mut walls) = (0, None, [false; CHUNK]);
        for (nth, chunk) in values.chunks(CHUNK).enumerate() {
            grid.read_walls(nth * CHUNK, &mut walls[..chunk.len()]);
            let mut cells = chunk
                .iter()
                .zip(&walls)
                .filter(|(_, wall)| !**wall)
                .map(|(&value, _)| value)
                .peekable();
            let Some(&first) = cells.peek() else { continue };
            let (mut low, mut high) = range.unwrap_or((first, first));
            for value in cells {
                low = if value < low { value } else { low };
                high = if value > high { value } else { high };
                open += 1;
            }
            range = Some((low, high));
        }
        Self {
            cells: values.len(),
            open,
            range: range.map(|(low, high)| (low.into(), high.into())),
        }
    }
}
