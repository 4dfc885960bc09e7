//! Raises `high` level by level, and keeps for each cell the greatest `low` that reaches it.

use bytemuck::Pod;

use super::Scale;
use super::queue::Queue;
use crate::error::Result;
use crate::lattice::{Direction, offset};
use crate::memory;
use crate::monitor::Meter;
use crate::plan::Plan;

/// An unsigned integer that holds every level plus one, and every width plus one.
pub(super) trait Word: Pod + Ord + Send + std::ops::Not<Output = Self> {
    fn one_above(number: u64) -> Self;
    fn one_below(self) -> u64;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            fn one_above(number: u64) -> Self {
                number as $word + 1
            }
            fn one_below(self) -> u64 {
                (self - 1) as u64
            }
        }
    )*};
}
words!(u16, u32, u64, u128);

// A cell's state. All zeros is a cell that has not been read: it looks higher than any, and unreached.
/// The complement of one above its level.
const LEVEL: usize = 0;
/// One above the greatest `low` that has been offered to it.
const LOW: usize = 1;
/// The complement of one above its least width.
const WIDTH: usize = 2;
/// Not zero if flat offsets do not give its neighbours.
const IRREGULAR: usize = 3;

pub(super) struct Search<'a, W> {
    plan: &'a Plan<'a>,
    scale: &'a Scale,
    offsets: Vec<isize>,
    states: Vec<[W; 4]>,
    /// The first and last cells that were read.
    pub touched: (usize, usize),
    /// Offered cells above `high`, by their level counted from the top.
    rising: Queue,
    /// Cells that `high` lets in, by their `low`.
    falling: Queue,
    meter: Meter<'a>,
}

impl<'a, W: Word> Search<'a, W> {
    pub fn new(plan: &'a Plan, scale: &'a Scale) -> Result<Self> {
        let ([_, rows, cols], cells) = (plan.lattice.sides, plan.grid.len());
        Ok(Self {
            plan,
            scale,
            offsets: plan.lattice.steps.iter().map(|&step| offset(step, rows, cols)).collect(),
            states: memory::zeroed(cells)?,
            touched: (usize::MAX, 0),
            rising: Queue::new(scale.top(), cells),
            falling: Queue::new(scale.top(), cells),
            meter: plan.monitor.meter(),
        })
    }

    /// The least width that was found for a cell.
    pub fn width(&self, cell: usize) -> Option<u64> {
        Some(self.states[cell][WIDTH])
            .filter(|&width| width != W::zeroed())
            .map(|width| (!width).one_below())
    }

    /// Tries each level from `first_high` to `last_high` as `high`.
    pub fn run(&mut self, first_high: u64, last_high: u64) -> Result<()> {
        let (mut high, mut cells, mut next) = (first_high, Vec::new(), Vec::new());
        for &start in &self.plan.starts {
            self.offer(start, self.scale.top(), high, &mut cells)?;
        }
        // Only the top level itself can have gone there.
        cells.iter().try_for_each(|&cell| self.falling.push(self.scale.top(), cell))?;
        loop {
            while let Some(low) = self.falling.pop_level(&mut cells)? {
                cells.retain(|&cell| self.states[cell][LOW] == W::one_above(low));
                let Some(width) = self.scale.width(low, high) else { continue };
                while !cells.is_empty() {
                    self.spread(&cells, low, high, !W::one_above(width), &mut next)?;
                    self.meter.add(cells.len())?;
                    std::mem::swap(&mut cells, &mut next);
                }
            }
            match self.rising.pop_level(&mut cells)?.map(|below_top| self.scale.top() - below_top) {
                Some(level) if level <= last_high => high = level,
                _ => return Ok(()),
            }
            cells.iter().try_for_each(|&cell| {
                self.falling.push(self.states[cell][LOW].one_below(), cell)
            })?;
        }
    }

    /// Records the width at `cells`, and lists in `next` their neighbours that take the same `low`.
    fn spread(
        &mut self,
        cells: &[usize],
        low: u64,
        high: u64,
        width: W,
        next: &mut Vec<usize>,
    ) -> Result<()> {
        let (plan, low_word) = (self.plan, W::one_above(low));
        next.clear();
        for &cell in cells {
            let state = &mut self.states[cell];
            state[WIDTH] = state[WIDTH].max(width);
            if state[IRREGULAR] != W::zeroed() {
                let mut neighbours = plan.lattice.adjacent(plan.grid, cell, Direction::Forward);
                neighbours.try_for_each(|neighbour| self.offer(neighbour, low, high, next))?;
                continue;
            }
            for nth in 0..self.offsets.len() {
                let neighbour = cell.wrapping_add_signed(self.offsets[nth]);
                let state = &self.states[neighbour];
                if low_word.min(!state[LEVEL]) > state[LOW] {
                    self.offer(neighbour, low, high, next)?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn offer(&mut self, cell: usize, low: u64, high: u64, same_low: &mut Vec<usize>) -> Result<()> {
        if self.states[cell][LEVEL] == W::zeroed() {
            self.read(cell);
        }
        let state = &mut self.states[cell];
        let (level, before) = (!state[LEVEL], state[LOW]);
        let offered = W::one_above(low).min(level);
        if offered <= before {
            return Ok(());
        }
        state[LOW] = offered;
        if level > W::one_above(high) {
            return if before == W::zeroed() {
                self.rising.push(self.scale.top() - level.one_below(), cell)
            } else {
                Ok(())
            };
        }
        if offered == W::one_above(low) {
            memory::push(same_low, cell)
        } else {
            self.falling.push(offered.one_below(), cell)
        }
    }

    /// A wall gets a level below all others, so that no offer improves it.
    fn read(&mut self, cell: usize) {
        let (grid, lattice) = (self.plan.grid, &self.plan.lattice);
        let level = if grid.is_open(cell) {
            W::one_above(self.scale.level(grid.key(cell)))
        } else {
            W::zeroed()
        };
        let is_regular = !lattice.guards_corners
            && !lattice.is_other_column()
            && lattice.is_inner(lattice.position(cell));
        self.states[cell][LEVEL] = !level;
        self.states[cell][IRREGULAR] = if is_regular { W::zeroed() } else { !W::zeroed() };
        self.touched = (self.touched.0.min(cell), self.touched.1.max(cell));
    }
}
