//! A shortest route within a window, for any moves whose lengths are the same everywhere.
//!
//! This is Dijkstra's search. Cells settle in order of distance, so the cells queued through steps
//! of one length are in order too, and one first-in first-out queue a length replaces the heap.
//! It takes O(n) time, and one byte for each cell near those that it reaches.

use std::collections::VecDeque;

use crate::error::{Error, Result};
use crate::lattice::{Position, beside, offset, reversed};
use crate::memory;
use crate::plan::Plan;
use crate::window::{Rows, Window, scan};

// A cell's byte is one of the next four...
const UNREAD: u8 = 0;
const CLOSED: u8 = 1;
const SETTLED_START: u8 = 2;
/// Plus the number of the step that entered the cell.
const SETTLED: u8 = 3;
// ...or `open(queue)` with these flags.
const IS_END: u8 = 1;
/// Flat offsets do not give the cell's neighbours.
const IS_IRREGULAR: u8 = 2;
const FLAGS: u8 = IS_END | IS_IRREGULAR;

/// An unsettled cell that has been put on `queue`. A later entry only helps if its step is shorter.
const fn open(queue: u8) -> u8 {
    32 + 4 * queue
}
/// Steps on three axes have at most seven lengths.
const FRESH: u8 = open(7);

#[derive(Clone, Copy)]
struct Move {
    offset: isize,
    length: f64,
    queue: u8,
    mark: u8,
}

struct Entry {
    distance: f64,
    /// The slot, and in the low byte the mark that it gets if it settles through this entry.
    slot_and_mark: u64,
}

struct Search<'a> {
    plan: &'a Plan<'a>,
    window: Window,
    /// Slots in a line. It avoids a power of two, which would crowd a column into one cache set.
    pitch: usize,
    states: Vec<u8>,
    queues: Vec<VecDeque<Entry>>,
}

pub(super) fn shortest(plan: &Plan, window: Window) -> Result<Vec<usize>> {
    let (lattice, [layers, rows, cols]) = (&plan.lattice, plan.lattice.sides);
    let pitch = if cols < 1024 { cols } else { cols | 64 };
    let lengths: Vec<f64> =
        lattice.steps.iter().map(|&step| lattice.step_length(step, 0)).collect();
    let mut distinct = lengths.clone();
    distinct.sort_by(f64::total_cmp);
    distinct.dedup();
    let moves = lattice.steps.iter().zip(lengths).zip(SETTLED..).map(|((&step, length), mark)| {
        let queue = distinct.partition_point(|&other| other < length) as u8;
        Move { offset: offset(step, rows, pitch), length, queue, mark }
    });
    let queues = distinct.iter().map(|_| VecDeque::new()).collect();
    let mut search =
        Search { plan, window, pitch, states: memory::zeroed(layers * rows * pitch)?, queues };
    let end = search.run(&moves.collect::<Vec<_>>())?;
    search.trace(end)
}

impl Search<'_> {
    fn slot(&self, [layer, row, col]: Position) -> usize {
        (layer * self.plan.lattice.sides[1] + row) * self.pitch + col
    }

    fn position(&self, slot: usize) -> Position {
        let (line, rows) = (slot / self.pitch, self.plan.lattice.sides[1]);
        [line / rows, line % rows, slot % self.pitch]
    }

    /// Settles cells until an end, and returns its slot.
    fn run(&mut self, moves: &[Move]) -> Result<usize> {
        let (plan, lattice) = (self.plan, &self.plan.lattice);
        for &start in &plan.starts {
            let seed = Move { offset: 0, length: 0.0, queue: 0, mark: SETTLED_START };
            self.offer(self.slot(lattice.position(start)), 0.0, seed)?;
        }
        let mut meter = plan.monitor.meter();
        while let Some(Entry { distance, slot_and_mark }) = self.pop() {
            let slot = (slot_and_mark >> 8) as usize;
            let state = self.states[slot];
            if state < open(0) {
                continue;
            }
            self.states[slot] = slot_and_mark as u8;
            meter.add(1)?;
            if state & FLAGS == 0 {
                moves.iter().try_for_each(|&step| {
                    self.offer(slot.wrapping_add_signed(step.offset), distance, step)
                })?;
                continue;
            }
            if state & IS_END != 0 {
                return Ok(slot);
            }
            let from = self.position(slot);
            for (&step, &taken) in lattice.steps.iter().zip(moves) {
                if let Some(to) = lattice
                    .neighbour(from, step)
                    .filter(|_| lattice.clears_corners(plan.grid, from, step))
                {
                    self.offer(self.slot(to), distance, taken)?;
                }
            }
        }
        Err(Error::NoRoute)
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Entry> {
        let (mut nearest, mut least) = (0, f64::INFINITY);
        for (number, queue) in self.queues.iter().enumerate() {
            let distance = queue.front().map_or(f64::INFINITY, |entry| entry.distance);
            (nearest, least) = std::hint::select_unpredictable(
                distance < least,
                (number, distance),
                (nearest, least),
            );
        }
        self.queues[nearest].pop_front()
    }

    #[inline(always)]
    fn offer(&mut self, slot: usize, distance: f64, step: Move) -> Result<()> {
        if self.states[slot] == UNREAD {
            self.read_around(slot);
        }
        let state = self.states[slot];
        if state >= open(step.queue + 1) {
            self.states[slot] = open(step.queue) | state & FLAGS;
            let entry = Entry {
                distance: distance + step.length,
                slot_and_mark: (slot as u64) << 8 | u64::from(step.mark),
            };
            memory::push_back(&mut self.queues[usize::from(step.queue)], entry)?;
        }
        Ok(())
    }

    /// Reads the patch of cells that holds a slot.
    #[cold]
    fn read_around(&mut self, slot: usize) {
        const HEIGHT: usize = 16;
        let (plan, lattice, [_, rows, cols]) =
            (self.plan, &self.plan.lattice, self.plan.lattice.sides);
        let [layer, row, col] = self.position(slot);
        let (top, left) = (row - row % HEIGHT, col - col % 64);
        let (width, words) = ((cols - left).min(64), &mut [0; HEIGHT][..HEIGHT.min(rows - top)]);
        scan(
            plan,
            self.window,
            Rows { first: lattice.index([layer, top, left]), width, stride: cols },
            words,
        );
        for (row, &word) in (top..).zip(&*words) {
            let (first, first_slot) =
                (lattice.index([layer, row, left]), self.slot([layer, row, left]));
            let fresh = if lattice.is_inner([layer, row, 1]) && !self.guards_a_corner(first, width)
            {
                FRESH
            } else {
                FRESH | IS_IRREGULAR
            };
            let states = &mut self.states[first_slot..][..width];
            for (eight, byte) in states.chunks_mut(8).zip(word.to_le_bytes()) {
                let bytes = (bytes_of_bits(byte) * u64::from(fresh - CLOSED)).to_le_bytes();
                eight.iter_mut().zip(bytes).for_each(|(state, byte)| *state = CLOSED + byte);
            }
            let borders = [0, cols - 1]
                .into_iter()
                .filter_map(|col| col.checked_sub(left))
                .filter(|&bit| bit < width);
            let ends = plan.ends_among(first, width).map(|bit| (bit, IS_END));
            for (bit, flag) in borders
                .map(|bit| (bit, IS_IRREGULAR))
                .chain(ends)
                .filter(|(bit, _)| word >> bit & 1 == 1)
            {
                states[bit] |= flag;
            }
        }
    }

    /// Whether the corner rule may hold up a step from the `width` cells at `first`, in an inner line.
    fn guards_a_corner(&self, first: usize, width: usize) -> bool {
        let (grid, lattice) = (self.plan.grid, &self.plan.lattice);
        lattice.guards_corners
            && lattice.steps.iter().flat_map(|&step| beside(step)).any(|side| {
                let first =
                    first.saturating_add_signed(offset(side, lattice.sides[1], lattice.sides[2]));
                let walls = &mut [false; 64][..width.min(grid.len() - first)];
                grid.read_walls(first, walls);
                walls.contains(&true)
            })
    }

    fn trace(&self, end: usize) -> Result<Vec<usize>> {
        let lattice = &self.plan.lattice;
        let positions = std::iter::successors(Some(self.position(end)), |&at| {
            let step = self.states[self.slot(at)].checked_sub(SETTLED)?;
            lattice.neighbour(at, reversed(lattice.steps[usize::from(step)]))
        });
        let mut route = memory::collect(positions.map(|at| lattice.index(at)))?;
        route.reverse();
        Ok(route)
    }
}

/// Byte *i* is bit *i*: each byte takes a copy, keeps its own bit, and carries it into its top.
fn bytes_of_bits(bits: u8) -> u64 {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    const OWN_BIT: u64 = 0x8040_2010_0804_0201;
    (((u64::from(bits) * EACH_BYTE) & OWN_BIT) + 0x7f * EACH_BYTE) >> 7 & EACH_BYTE
}
