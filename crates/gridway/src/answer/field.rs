//! The value of the best route to every cell.

use std::fmt;

use ndarray::ArrayViewD;

use crate::error::Result;
use crate::grid::{Keyed, view};
use crate::plan::Plan;
use crate::{
    CellType, Element, Grid, Moves, Objective, Place, Query, Route, Value, memory, solve,
    with_element,
};

/// A number of one type for each cell, and whether it counts. The others are zero.
pub(crate) struct Table {
    pub cell_type: CellType,
    /// Words, so that the bytes are aligned for every type.
    pub words: Vec<u64>,
    pub reached: Vec<bool>,
}

impl Table {
    pub fn unreached(cell_type: CellType, cells: usize) -> Result<Self> {
        let words = memory::zeroed(cells.div_ceil(8 / cell_type.size()))?;
        Ok(Self { cell_type, words, reached: memory::zeroed(cells)? })
    }

    pub fn slice<T: Keyed>(&self) -> &[T] {
        &bytemuck::cast_slice(&self.words)[..self.reached.len()]
    }

    pub fn bytes_and_reached(&mut self) -> (&mut [u8], &mut [bool]) {
        (
            &mut bytemuck::cast_slice_mut(&mut self.words)
                [..self.reached.len() * self.cell_type.size()],
            &mut self.reached,
        )
    }

    pub fn parts<T: Keyed>(&mut self) -> (&mut [T], &mut [bool]) {
        (&mut bytemuck::cast_slice_mut(&mut self.words)[..self.reached.len()], &mut self.reached)
    }
}

/// For every cell, the value of the best route from the start to it.
///
/// | objective | integer grid | float grid |
/// |---|---|---|
/// | `minimax`, `maximin` | the grid's type | the grid's type |
/// | `min-range` | unsigned, as wide as the grid's | `f64` |
/// | `min-sum`, `max-sum` | `i64`; `u64` for a `u64` grid | `f64` |
/// | `least-cost` | `f64` | `f64` |
pub struct Field {
    table: Table,
    shape: Vec<usize>,
    moves: Moves,
    query: Query,
}

impl Field {
    pub(crate) fn new(plan: &Plan, query: &Query, table: Table) -> Self {
        Self {
            table,
            shape: plan.grid.shape().to_vec(),
            moves: plan.lattice.moves,
            query: query.clone(),
        }
    }

    /// The objective whose values it holds.
    pub fn objective(&self) -> Objective {
        self.query.objective
    }

    /// The type of the values.
    pub fn cell_type(&self) -> CellType {
        self.table.cell_type
    }

    /// The values in C order, or `None` if their type is not `T`. Walls and unreached cells hold zero.
    pub fn values<T: Element>(&self) -> Option<ArrayViewD<'_, T>> {
        (T::TYPE == self.cell_type()).then(|| view(&self.shape, self.table.slice()))
    }

    /// Whether each cell has a value, in C order.
    pub fn reached(&self) -> ArrayViewD<'_, bool> {
        view(&self.shape, &self.table.reached)
    }

    /// A cell's value, or `None` for a wall, an unreached cell or a position outside the grid.
    pub fn get(&self, cell: impl AsRef<[usize]>) -> Option<Value> {
        self.as_grid().get(cell)
    }

    /// The values as a grid with default spacing, whose walls are the cells without a value.
    pub fn as_grid(&self) -> Grid<'_> {
        let grid = with_element!(self.cell_type(), T => Grid::new(view(&self.shape, self.table.slice::<T>())));
        grid.expect("a field has the shape of a grid").only_where(&self.table.reached)
    }

    /// The moves that routes were allowed: the query's, or the default for the grid.
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// The route that [`path`](crate::path) gives to `end`. `grid` must be the one that the field was made from.
    ///
    /// For sums this traces back through the field; otherwise it searches again.
    pub fn route(&self, grid: &Grid, end: impl Into<Place>) -> Result<Route> {
        grid.check_shape("field", &self.shape)?;
        let plan = Plan::for_path(grid, &self.query.clone().end(end))?;
        solve::path_in_field(&plan, &self.table)
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field")
            .field("shape", &self.shape)
            .field("cell_type", &self.cell_type())
            .finish_non_exhaustive()
    }
}
