//! Finds the row of a table for each cell of a grid, by a hash of its bits or a search among ranges.

use bytemuck::Pod;
use gridway::{CellType, Grid, Value, with_element};

use super::reclass::{Reclass, in_ranges, order};
use super::speeds::Mode;
use crate::cells::{Buffer, as_cell, fits_f64, type_holding, with_width};
use crate::error::{Error, Result, invalid};
use crate::{Dataset, memory, parallel};

/// The most classes without a cost that an error lists.
const MOST_LISTED: usize = 10;
const BLOCK: usize = 1 << 16;
const NO_ROW: usize = usize::MAX;

impl Reclass {
    /// The dataset of costs, which lies where `dataset` does and keeps its walls. Speeds become seconds a metre.
    ///
    /// # Errors
    /// An open cell's value has no row.
    pub fn apply(&self, dataset: &Dataset) -> std::result::Result<Dataset, Error> {
        let kind = cost_type(self.prices.iter().filter_map(|price| price.cost));
        let kind = if self.has_speeds { Some(CellType::F64) } else { kind }.ok_or_else(|| {
            invalid!(format!(
                "{} has an integer cost so large that no one type holds it exactly with the others",
                self.name
            ))
        })?;
        let mut table = Buffer::zeroed(kind, self.prices.len())?;
        for (row, price) in self.prices.iter().enumerate() {
            table.set(row, price.cost.unwrap_or(Value::Int(0)));
        }
        let (classifier, len) = (Classifier::new(self, dataset)?, dataset.shape().iter().product());
        let (mut costs, mut walls) = (Buffer::zeroed(kind, len)?, memory::zeroed::<bool>(len)?);
        let mut modes = memory::zeroed::<Mode>(if self.has_speeds { len } else { 0 })?;
        let blocks =
            costs.slice_mut::<u8>().chunks_mut(BLOCK * kind.size()).zip(walls.chunks_mut(BLOCK));
        let mut mode_blocks = modes.chunks_mut(BLOCK);
        let jobs =
            blocks.enumerate().map(|(number, block)| (number * BLOCK, block, mode_blocks.next()));
        parallel::run(dataset.threads, jobs.collect(), |(first, (costs, walls), modes)| {
            let rows = classifier.rows(first, walls)?;
            with_width!(kind, T => {
                let (table, costs) = (table.slice::<T>(), bytemuck::cast_slice_mut::<u8, T>(costs));
                costs.iter_mut().zip(&rows).for_each(|(cost, &row)| *cost = table[row]);
            });
            walls
                .iter_mut()
                .zip(&rows)
                .for_each(|(wall, &row)| *wall |= self.prices[row].cost.is_none());
            modes
                .into_iter()
                .flatten()
                .zip(&rows)
                .for_each(|(mode, &row)| *mode = self.prices[row].mode);
            Ok(())
        })?;
        let priced = dataset.with_cells(costs, walls.contains(&true).then_some(walls));
        Ok(priced.with_modes(self.has_speeds.then_some(modes)))
    }
}

/// A table's classes as the cells of one grid hold them.
pub(crate) struct Classifier<'a> {
    table: &'a Reclass,
    dataset: &'a Dataset,
    grid: Grid<'a>,
    /// A class's bits and its row, in the slot that the bits pick or else the next that is free.
    slots: Vec<(u64, usize)>,
    ranges: Vec<([f64; 2], usize)>,
}

impl<'a> Classifier<'a> {
    pub fn new(table: &'a Reclass, dataset: &'a Dataset) -> Result<Self> {
        let grid = dataset.grid()?;
        let kind = grid.cell_type();
        let held = |number| dataset.content.rounded(number);
        let ranges =
            memory::collect(table.ranges.iter().map(|&(range, row)| (range.map(held), row)))?;
        let count = (2 * table.numbers.len()).next_power_of_two().max(256);
        let slots = memory::collect((0..count).map(|_| (0, NO_ROW)))?;
        let mut classifier = Self { table, dataset, grid, slots, ranges };
        let mut cell = Buffer::zeroed(kind, 1)?;
        for &(class, row) in &table.numbers {
            let value = if kind.is_float() { Value::Float(held(class.to_f64())) } else { class };
            let Some(value) = as_cell(kind, value) else { continue };
            let is_exact = order(value, class).is_eq();
            let zeros = [0.0, -0.0].map(Value::Float);
            for &value in
                if value.to_f64() == 0.0 { &zeros[..] } else { std::slice::from_ref(&value) }
            {
                cell.set(0, value);
                let bits = bits_of(cell.slice());
                let slot = classifier.slot(bits);
                // A class that only rounds to a number must not take the place of that number's own.
                if is_exact || classifier.slots[slot].1 == NO_ROW {
                    classifier.slots[slot] = (bits, row);
                }
            }
        }
        Ok(classifier)
    }

    #[inline]
    fn slot(&self, bits: u64) -> usize {
        /// 2⁶⁴ over the golden ratio, which spreads near values over far slots.
        const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
        let mut slot = (bits.wrapping_mul(SPREAD) >> (64 - self.slots.len().ilog2())) as usize;
        while self.slots[slot].0 != bits && self.slots[slot].1 != NO_ROW {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    #[inline]
    fn row<T: Pod + Into<Value>>(&self, cell: T) -> usize {
        match self.ranges.is_empty() {
            true => self.slots[self.slot(bits_of(bytemuck::bytes_of(&cell)))].1,
            false => in_ranges(&self.ranges, cell.into().to_f64()).unwrap_or(NO_ROW),
        }
    }

    /// The rows of as many cells as `walls` is long, from the flat index `first`. It marks the grid's own walls there,
    /// and gives them row 0.
    pub fn rows(&self, first: usize, walls: &mut [bool]) -> Result<Vec<usize>> {
        let rows = self.rows_or_none(first, walls)?;
        if rows.contains(&NO_ROW) { Err(self.refusal()?) } else { Ok(rows) }
    }

    fn rows_or_none(&self, first: usize, walls: &mut [bool]) -> Result<Vec<usize>> {
        self.grid.read_walls(first, walls);
        let mut rows = memory::zeroed::<usize>(walls.len())?;
        with_element!(self.grid.cell_type(), T => {
            let cells = &self.dataset.content.cells.slice::<T>()[first..];
            for ((row, &cell), &is_wall) in rows.iter_mut().zip(cells).zip(&*walls) {
                *row = if is_wall { 0 } else { self.row(cell) };
            }
        });
        Ok(rows)
    }

    /// Names the first classes of the whole grid that have no row.
    fn refusal(&self) -> Result<Error> {
        let (cells, mut missing) = (&self.dataset.content.cells, Vec::new());
        for first in (0..cells.len()).step_by(BLOCK) {
            let rows =
                self.rows_or_none(first, &mut vec![false; BLOCK.min(cells.len() - first)])?;
            for (index, _) in (first..).zip(rows).filter(|&(_, row)| row == NO_ROW) {
                let value = cells.get(index);
                if missing.len() <= MOST_LISTED && !missing.contains(&value) {
                    missing.push(value);
                }
            }
        }
        let more = if missing.len() > MOST_LISTED { " and more" } else { "" };
        missing.truncate(MOST_LISTED);
        missing.sort_unstable_by(|&one, &other| order(one, other));
        let shown = |value: &Value| match cells.kind() {
            CellType::F32 => (value.to_f64() as f32).to_string(),
            _ => value.to_string(),
        };
        let list = missing.iter().map(shown).collect::<Vec<_>>().join(", ");
        let (name, classes) =
            (&self.table.name, if missing.len() == 1 { "class" } else { "classes" });
        Ok(match self.ranges.is_empty() {
            true => invalid!(
                "{name} has no cost for the {classes} {list}{more}; give each value of the grid a row, with an empty cost for a wall"
            ),
            false => invalid!(
                "{name} has no range that holds {list}{more}; a range stops short of its end, and an empty end is open"
            ),
        })
    }
}

#[inline]
fn bits_of(bytes: &[u8]) -> u64 {
    let mut word = [0; 8];
    word[..bytes.len()].copy_from_slice(bytes);
    u64::from_le_bytes(word)
}

/// The narrowest type that holds every cost exactly.
fn cost_type(costs: impl Iterator<Item = Value>) -> Option<CellType> {
    let (mut low, mut high, mut has_floats, mut all_fit) = (0, 0, false, true);
    for cost in costs {
        match cost {
            Value::Int(whole) => {
                (low, high, all_fit) = (whole.min(low), whole.max(high), all_fit && fits_f64(whole))
            }
            Value::Float(_) => has_floats = true,
        }
    }
    if has_floats { all_fit.then_some(CellType::F64) } else { type_holding(low, high) }
}
