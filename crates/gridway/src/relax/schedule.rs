//! Hands out waiting tiles in order of their least new label, never two that touch.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::{Condvar, Mutex, PoisonError};

use super::tiling::{Tile, Tiling};
use crate::error::Result;
use crate::memory;
use crate::monitor::Monitor;
use crate::threads::{LONGEST_WAIT, lock};

/// A label's key. Smaller ones are due first.
pub(super) type Due = u64;

pub(super) struct Schedule<'a, L> {
    tiling: &'a Tiling,
    labels: SharedLabels<'a, L>,
    state: Mutex<State>,
    freed: Condvar,
}

struct State {
    /// When each tile is due, its place in the order of arrival, and its number.
    queue: BinaryHeap<Reverse<(Due, u64, usize)>>,
    arrivals: u64,
    /// The complement of when each tile is due, or zero if it is not waiting.
    waiting: Vec<u64>,
    out: Vec<Tile>,
    /// No tile that is due later than this matters.
    horizon: Due,
    idle_threads: usize,
    is_stopped: bool,
}

/// All labels, shared among threads by giving each the cells of the tile that it has claimed.
struct SharedLabels<'a, L>(*mut L, usize, PhantomData<&'a mut [L]>);

// SAFETY: the pointer is only used through a `Claim`, and no two claims hold the same cell.
unsafe impl<L: Send> Sync for SharedLabels<'_, L> {}

/// The sole right to the labels of one tile's cells, ring included.
pub(super) struct Claim<'a, L> {
    pub tile: Tile,
    labels: &'a SharedLabels<'a, L>,
}

impl<L> Claim<'_, L> {
    /// # Safety
    /// The tile must hold every cell in `cells`.
    #[inline(always)]
    pub unsafe fn labels(&mut self, cells: Range<usize>) -> &mut [L] {
        let SharedLabels(first, count, _) = *self.labels;
        assert!(cells.start <= cells.end && cells.end <= count);
        // SAFETY: the range is within the borrowed slice. No other claim holds these cells, since
        // tiles that are out never touch, and the lock orders this claim after earlier ones.
        unsafe { std::slice::from_raw_parts_mut(first.add(cells.start), cells.len()) }
    }
}

/// What a visit to a tile leads to.
pub(super) struct Outcome {
    /// Tiles with improved cells, and the least such label in each.
    pub woken: Vec<(Tile, Due)>,
    /// The least label of an end in the tile.
    pub horizon: Due,
}

impl<'a, L> Schedule<'a, L> {
    pub fn new(tiling: &'a Tiling, labels: &'a mut [L], first: &Outcome) -> Result<Self> {
        let waiting = memory::zeroed(tiling.len())?;
        let mut state = State {
            queue: BinaryHeap::new(),
            arrivals: 0,
            waiting,
            out: Vec::new(),
            horizon: Due::MAX,
            idle_threads: 0,
            is_stopped: false,
        };
        state.take_in(tiling, first)?;
        let labels = SharedLabels(labels.as_mut_ptr(), labels.len(), PhantomData);
        Ok(Self { tiling, labels, state: Mutex::new(state), freed: Condvar::new() })
    }

    /// Visits tiles until none is left. If one thread fails, all stop.
    pub fn work(
        &self,
        monitor: &Monitor,
        visit: &mut dyn FnMut(Claim<L>, &mut Outcome) -> Result<()>,
    ) -> Result<()> {
        let _stop_others = StopOnDrop(self);
        let mut outcome = Outcome { woken: Vec::new(), horizon: Due::MAX };
        let mut state = lock(&self.state);
        while !state.is_stopped {
            let Some(tile) = state.claim(self.tiling) else {
                if state.out.is_empty() {
                    break;
                }
                state.idle_threads += 1;
                state = self
                    .freed
                    .wait_timeout(state, LONGEST_WAIT)
                    .unwrap_or_else(PoisonError::into_inner)
                    .0;
                state.idle_threads -= 1;
                drop(state);
                monitor.record(0)?;
                state = lock(&self.state);
                continue;
            };
            // Waking a thread costs about as much as a visit, so it must have several to make.
            if state.idle_threads > 0 && state.queue.len() > 8 {
                self.freed.notify_one();
            }
            drop(state);
            outcome.woken.clear();
            visit(Claim { tile, labels: &self.labels }, &mut outcome)?;
            state = lock(&self.state);
            state.out.retain(|&other| other != tile);
            state.take_in(self.tiling, &outcome)?;
        }
        Ok(())
    }
}

struct StopOnDrop<'a, 'b, L>(&'a Schedule<'b, L>);

impl<L> Drop for StopOnDrop<'_, '_, L> {
    fn drop(&mut self) {
        lock(&self.0.state).is_stopped = true;
        self.0.freed.notify_all();
    }
}

impl State {
    fn take_in(&mut self, tiling: &Tiling, outcome: &Outcome) -> Result<()> {
        self.horizon = self.horizon.min(outcome.horizon);
        for (number, due) in outcome.woken.iter().map(|&(tile, due)| (tiling.number(tile), due)) {
            if !due > self.waiting[number] {
                (self.waiting[number], self.arrivals) = (!due, self.arrivals + 1);
                memory::push_heap(&mut self.queue, Reverse((due, self.arrivals, number)))?;
            }
        }
        Ok(())
    }

    fn claim(&mut self, tiling: &Tiling) -> Option<Tile> {
        let (mut passed_over, mut claimed) = (Vec::new(), None);
        while claimed.is_none() && self.queue.peek().is_some_and(|first| first.0.0 <= self.horizon)
        {
            let entry @ Reverse((due, _, number)) = self.queue.pop()?;
            let tile = tiling.tile(number);
            if self.waiting[number] != !due {
                continue;
            }
            if self.out.iter().any(|&other| tiling.touch(tile, other)) {
                passed_over.push(entry);
            } else {
                (self.waiting[number], claimed) = (0, Some(tile));
            }
        }
        self.queue.extend(passed_over);
        self.out.extend(claimed);
        claimed
    }
}
