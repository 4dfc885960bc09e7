//! The table of basins as arrays. It may have millions of rows, so it is read once.

use std::convert::Infallible;

use gridway::internal::{cores, for_each_task, memory};
use gridway::{Basins, CellType, Value};
use pyo3::prelude::*;

use crate::arrays::{Array, shaped};
use crate::exception::exception;

/// The rows that a thread takes at a time.
const BLOCK: usize = 1 << 16;

/// Each column with its name. A basin that never ends has its own cell as its saddle's, and zeros
/// for the rest. One that spills into none has -1 there.
pub fn columns<'py>(
    py: Python<'py>,
    basins: &Basins,
    threads: Option<usize>,
) -> PyResult<Vec<(&'static str, Array<'py>)>> {
    let (count, ndim) = (basins.len(), basins.labels().ndim());
    let zeros = |count| memory::zeroed::<i64>(count).map_err(exception);
    let mut cells = [zeros(count * ndim)?, zeros(count * ndim)?];
    let mut kinds = vec![
        ("value", basins.cell_type()),
        ("saddle", basins.cell_type()),
        ("depth", basins.depth_type()),
        ("into", CellType::I64),
        ("cells", CellType::I64),
        ("volume", CellType::F64),
    ];
    kinds.extend(basins.has_populations().then_some(("population", CellType::F64)));
    let mut numbers = kinds.iter().map(|_| zeros(count)).collect::<PyResult<Vec<_>>>()?;
    let blocks = {
        let mut cells = cells.each_mut().map(|column| column.chunks_mut(BLOCK * ndim));
        let mut numbers: Vec<_> = numbers.iter_mut().map(|it| it.chunks_mut(BLOCK)).collect();
        let block = |first| Block {
            first,
            cells: cells.each_mut().map(|column| column.next().unwrap_or_default()),
            numbers: numbers.iter_mut().filter_map(Iterator::next).collect(),
        };
        (0..count).step_by(BLOCK).map(block).collect::<Vec<_>>()
    };
    let threads = threads.unwrap_or(usize::MAX).min(cores());
    let fill = |block: Block| {
        block.fill(basins, ndim);
        Ok::<_, Infallible>(())
    };
    let Ok(()) = py.detach(|| for_each_task(threads, blocks.into_iter(), fill));

    let typed = |((name, kind), column): ((&'static str, CellType), Vec<i64>)| {
        let wide = match kind.is_float() {
            true => shaped::<f64>(py, &[count], bytemuck::cast_vec(column)),
            false => shaped(py, &[count], column),
        };
        // NumPy's cast keeps the low bits, so every integer type comes through exactly.
        let is_wide = [CellType::I64, CellType::F64].contains(&kind);
        Ok((name, if is_wide { wide } else { wide.call_method1("astype", (kind.to_string(),))? }))
    };
    let mut columns = kinds.into_iter().zip(numbers).map(typed).collect::<PyResult<Vec<_>>>()?;
    let [lowest, saddles] = cells.map(|column| shaped(py, &[count, ndim], column));
    columns.insert(0, ("cell", lowest));
    columns.insert(2, ("saddle_cell", saddles));
    Ok(columns)
}

/// Some rows of each column.
struct Block<'a> {
    first: usize,
    cells: [&'a mut [i64]; 2],
    numbers: Vec<&'a mut [i64]>,
}

impl Block<'_> {
    fn fill(mut self, basins: &Basins, ndim: usize) {
        let rows = (self.first..self.first + BLOCK).map_while(|number| basins.get(number));
        for (row, basin) in rows.enumerate() {
            let cells = [basin.cell, basin.saddle_cell.unwrap_or(basin.cell)];
            for (column, cell) in self.cells.iter_mut().zip(cells) {
                let slots = column[row * ndim..].iter_mut();
                slots.zip(&*cell).for_each(|(slot, &index)| *slot = index as i64);
            }
            let fields = [
                bits(Some(basin.value)),
                bits(basin.saddle),
                bits(basin.depth),
                basin.into.map_or(-1, |into| into as i64),
                basin.cells.unwrap_or(0) as i64,
                bits(basin.volume.map(Value::Float)),
                bits(basin.population.map(Value::Float)),
            ];
            self.numbers.iter_mut().zip(fields).for_each(|(column, field)| column[row] = field);
        }
    }
}

#[inline]
fn bits(value: Option<Value>) -> i64 {
    match value {
        Some(Value::Int(whole)) => whole as i64,
        Some(Value::Float(real)) => real.to_bits() as i64,
        None => 0,
    }
}
