//! Floods from the starts and, backwards, from the ends, until the two meet or one runs dry.
//!
//! Blocks are read only when a flood arrives, and again only when a new window changes their bits.
//! A probe that finds the sides apart keeps its floods for the next; one that joins them is undone.
//! A probe takes O(n) time at worst, and 3 bits a cell with as much again to undo.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use bytemuck::Zeroable;

use super::block::{Extent, Outflow, SIDE, Spread, rows_where};
use super::guard::{Guard, Weights};
use super::probe::{Probe, Verdict};
use crate::method::gates::Gates;
use crate::plan::Plan;
use crate::plan::lattice::{Bounds, Position, reversed, shifted};
use crate::plan::stencil::Stencil;
use crate::plan::window::{Rows, Slack, Window, scan};
use crate::support::error::Result;
use crate::support::monitor::Meter;
use crate::support::vector::dispatch;
use crate::support::{bits, memory};

/// A block's state besides its bits. Arrays are indexed by side.
#[derive(Clone, Copy, Zeroable)]
struct Header {
    /// The windows for which the block's open bits are right, once it has been read.
    slack: Slack,
    is_read: bool,
    has_offers: [bool; 2],
    /// The rows with reached cells that have not yet made their offers.
    pending: [u64; 2],
    /// The numbers of the last probes that queued and saved the block.
    queued_in: [u64; 2],
    saved_in: u64,
    /// Where its words end, or zero until it has had an offer.
    words_end: usize,
}

impl Header {
    fn is_current(&self, window: Window) -> bool {
        self.is_read && self.slack.allows(window)
    }
}

struct Side {
    spread: Spread,
    /// Blocks near the other side's cells go first, so that a wide window is joined quickly.
    goal: Bounds,
    queue: BinaryHeap<Reverse<(u64, usize)>>,
    offered_blocks: Vec<usize>,
}

#[derive(PartialEq)]
enum Advance {
    Flooded,
    Met,
    Dry,
}

pub(super) struct Flood<'a> {
    plan: &'a Plan<'a>,
    guard: Option<Guard<'a>>,
    /// Blocks along each axis.
    counts: [usize; 3],
    /// The words that one block's bits take.
    height: usize,
    headers: Vec<Header>,
    /// For each block that has had an offer, its open bits and then the offers of each side.
    words: Vec<u64>,
    sides: [Side; 2],
    window: Window,
    number: u64,
    /// The values of all the open cells in flooded blocks.
    used: Window,
    saved_headers: Vec<(usize, Header)>,
    saved_words: Vec<u64>,
    work: u64,
    /// The work that was undone, and has not yet been matched by work that is kept.
    undone: u64,
    /// The side that had more to flood when the last probe found them apart.
    unfinished: Option<usize>,
    /// The side that ran dry when they were last found apart.
    dry: Option<usize>,
    meter: Meter<'a>,
}

impl<'a> Flood<'a> {
    /// With `gates`, a window bounds the weights of steps, and every cell but a wall is open.
    pub fn new(plan: &'a Plan, gates: Option<Box<dyn Gates + 'a>>) -> Result<Self> {
        let (lattice, [layers, rows, cols]) = (&plan.lattice, plan.lattice.sides);
        let counts = [layers, rows.div_ceil(SIDE), cols.div_ceil(SIDE)];
        let (blocks, height) = (counts.iter().product(), rows.min(SIDE));
        let side = |spread, goal| Side {
            spread,
            goal,
            queue: BinaryHeap::new(),
            offered_blocks: Vec::new(),
        };
        let steps = lattice.steps.iter().copied();
        let mut flood = Self {
            plan,
            guard: Guard::new(plan, gates, blocks)?,
            counts,
            height,
            headers: memory::zeroed(blocks)?,
            words: memory::with_room(blocks * 3 * height)?,
            sides: [
                side(Spread::new(&Stencil::of(steps.clone())), lattice.bounds(&plan.ends)),
                side(Spread::new(&Stencil::of(steps.map(reversed))), lattice.bounds(&plan.starts)),
            ],
            window: Window::EMPTY,
            number: 0,
            used: Window::EMPTY,
            saved_headers: Vec::new(),
            saved_words: Vec::new(),
            work: 0,
            undone: 0,
            unfinished: None,
            dry: None,
            meter: plan.crew.monitor.meter(),
        };
        flood.seed()?;
        Ok(flood)
    }

    fn seed(&mut self) -> Result<()> {
        let plan = self.plan;
        for (side, cells) in [&plan.starts, &plan.ends].into_iter().enumerate() {
            for [layer, row, col] in cells.iter().map(|&index| plan.lattice.position(index)) {
                self.offer(side, [layer, row, col], &[1])?;
            }
            self.work += cells.len() as u64;
        }
        Ok(())
    }

    fn block_with(&self, [layer, row, col]: Position) -> usize {
        (layer * self.counts[1] + row / SIDE) * self.counts[2] + col / SIDE
    }

    fn extent(&self, block: usize) -> Extent {
        let (band, sides) = (block / self.counts[2], self.plan.lattice.sides);
        let first =
            [band / self.counts[1], band % self.counts[1] * SIDE, block % self.counts[2] * SIDE];
        Extent {
            first,
            height: SIDE.min(sides[1] - first[1]),
            width: SIDE.min(sides[2] - first[2]),
        }
    }

    /// Where a block's words are.
    fn place(&self, block: usize) -> Range<usize> {
        let end = self.headers[block].words_end;
        end - 3 * self.height..end
    }

    /// A block's open bits, the offers of `side`, and those of the other side.
    fn bits(&mut self, side: usize, block: usize) -> [&mut [u64]; 3] {
        let place = self.place(block);
        split_bits(&mut self.words[place], side)
    }

    /// Notes how to undo this probe's changes to a block. Call it before the first.
    fn save(&mut self, block: usize) -> Result<()> {
        let header = &mut self.headers[block];
        if header.saved_in != self.number {
            header.saved_in = self.number;
            memory::push(&mut self.saved_headers, (block, *header))?;
            if header.has_offers != [false; 2] {
                let words = &self.words[self.place(block)];
                memory::reserve(&mut self.saved_words, words.len())?;
                self.saved_words.extend_from_slice(words);
            }
        }
        Ok(())
    }

    fn undo(&mut self) {
        while let Some((block, header)) = self.saved_headers.pop() {
            if header.has_offers == [false; 2] {
                self.drain(block);
            } else {
                let place = self.place(block);
                let kept = self.saved_words.len() - place.len();
                self.words[place].copy_from_slice(&self.saved_words[kept..]);
                self.saved_words.truncate(kept);
                // Gates are not saved, but read again.
                let is_read = header.is_read && weights(&mut self.guard).is_none();
                self.headers[block] = Header { is_read, ..header };
            }
        }
    }

    /// Forgets a block's offers. Its open bits stay, as a later window may find them current.
    fn drain(&mut self, block: usize) {
        let place = self.place(block);
        self.words[place][self.height..].fill(0);
        let header = &mut self.headers[block];
        (header.has_offers, header.pending) = ([false; 2], [0; 2]);
    }

    fn queue_if_due(&mut self, side: usize, block: usize) -> Result<()> {
        let header = &mut self.headers[block];
        if header.queued_in[side] != self.number
            && (header.pending[side] != 0 || !header.is_current(self.window))
        {
            header.queued_in[side] = self.number;
            let [layer, row, col] = self.extent(block).first;
            let remoteness =
                self.sides[side].goal.remoteness([layer, row + SIDE / 2, col + SIDE / 2]);
            memory::push_heap(&mut self.sides[side].queue, Reverse((remoteness, block)))?;
        }
        Ok(())
    }

    /// Offers a word of cells from `first` on, and another in each of some more rows of its block.
    #[inline(always)]
    fn offer(&mut self, side: usize, first: Position, offers: &[u64]) -> Result<()> {
        let (block, row, col) = (self.block_with(first), first[1] % SIDE, first[2] % SIDE);
        if self.headers[block].words_end == 0 {
            // Words are made as a flood arrives, so that a small question on a large grid stays small.
            self.words.resize(self.words.len() + 3 * self.height, 0);
            self.headers[block].words_end = self.words.len();
        }
        let [_, offered, _] = self.bits(side, block);
        let beside = offers.iter().zip(&offered[row..]);
        if beside.fold(0, |new, (offer, offered)| new | ((offer << col) & !offered)) == 0 {
            return Ok(());
        }
        self.save(block)?;
        let [open, offered, _] = self.bits(side, block);
        let (open, offered) = (&open[row..][..offers.len()], &mut offered[row..][..offers.len()]);
        let woken =
            rows_where(offers.len(), |nth| (offers[nth] << col) & open[nth] & !offered[nth]) << row;
        offered.iter_mut().zip(offers).for_each(|(offered, offer)| *offered |= offer << col);
        self.headers[block].pending[side] |= woken;
        if !std::mem::replace(&mut self.headers[block].has_offers[side], true) {
            memory::push(&mut self.sides[side].offered_blocks, block)?;
        }
        self.queue_if_due(side, block)
    }

    /// Reads a block's open bits for the present window, and wakes the rows where offered cells open.
    #[inline(always)]
    fn read(&mut self, block: usize, extent: Extent) {
        let lattice = &self.plan.lattice;
        let rows = Rows {
            first: lattice.index(extent.first),
            width: extent.width,
            stride: lattice.sides[2],
        };
        let (now_open, place) = (&mut [0; SIDE][..extent.height], self.place(block));
        let header = &mut self.headers[block];
        let weights = weights(&mut self.guard);
        // A new gate may lead on from any cell that has been reached.
        let has_spread = if weights.is_some() { 0 } else { u64::MAX };
        header.slack = match weights {
            None => scan(self.plan, self.window, rows, now_open),
            Some(weights) => {
                let slack = weights.read(extent.first, self.window.high);
                scan(self.plan, Window::all(self.plan.grid.cell_type()), rows, now_open);
                slack
            }
        };
        header.is_read = true;
        let [open, forward, backward] = split_bits(&mut self.words[place], 0);
        for (offered, pending) in [forward, backward].into_iter().zip(&mut header.pending) {
            *pending |= rows_where(extent.height, |row| {
                offered[row] & now_open[row] & !(open[row] & has_spread)
            });
        }
        open[..extent.height].copy_from_slice(now_open);
        self.work += extent.height as u64;
    }

    /// Visits the most promising block of a side.
    fn advance(&mut self, side: usize, outflow: &mut Outflow) -> Result<Advance> {
        let Some(Reverse((_, block))) = self.sides[side].queue.pop() else {
            return Ok(Advance::Dry);
        };
        let before = self.work;
        let have_met = dispatch!(self.plan.crew.level, _ => self.visit(side, block, outflow))?;
        self.meter.add((self.work - before) as usize * 8)?;
        Ok(if have_met { Advance::Met } else { Advance::Flooded })
    }

    /// Floods one block and passes its offers on. Returns whether the sides met in it.
    #[inline(always)]
    fn visit(&mut self, side: usize, block: usize, outflow: &mut Outflow) -> Result<bool> {
        self.save(block)?;
        let extent = self.extent(block);
        weights(&mut self.guard).into_iter().for_each(|weights| weights.enter(block));
        if !self.headers[block].is_current(self.window) {
            self.read(block, extent);
        }
        let header = &mut self.headers[block];
        header.queued_in[side] = 0;
        let pending = std::mem::take(&mut header.pending[side]);
        if pending == 0 {
            return Ok(false);
        }
        self.used = self.used.hull(header.slack.tightest);
        let place = self.place(block);
        let [open, offered, others] = split_bits(&mut self.words[place], side);
        let spread = &self.sides[side].spread;
        let (flooded, count) = match &self.guard {
            None => spread.settle(None, extent, open, offered, pending),
            guard => spread.settle(guard.as_ref(), extent, open, offered, pending),
        };
        self.work += count as u64;
        let (mut reached, mut shared) = ([0; SIDE + 4], 0);
        for (reached, ((open, offered), others)) in
            reached[2..].iter_mut().zip(open.iter().zip(&*offered).zip(&*others))
        {
            *reached = open & offered;
            shared |= *reached & others;
        }
        if shared != 0 {
            return Ok(true);
        }
        let lattice = &self.plan.lattice;
        let reach = (lattice.ndim - 2) as i8;
        for change in -reach..=reach {
            if let Some(layer) =
                shifted(extent.first[0], change, lattice.sides[0], lattice.wraps[0])
            {
                self.sides[side].spread.outflow(
                    self.guard.as_ref(),
                    extent,
                    change,
                    flooded,
                    &reached,
                    outflow,
                );
                self.deliver(side, extent, layer, change != 0, outflow)?;
            }
        }
        Ok(false)
    }

    /// Hands each part of an outflow to the block that holds its cells.
    #[inline(always)]
    fn deliver(
        &mut self,
        side: usize,
        from: Extent,
        layer: usize,
        is_other_layer: bool,
        outflow: &Outflow,
    ) -> Result<()> {
        let lattice = &self.plan.lattice;
        let around = |axis: usize, size: usize| {
            let beyond =
                |edge, change| shifted(edge, change, lattice.sides[axis], lattice.wraps[axis]);
            [
                beyond(from.first[axis], -1),
                Some(from.first[axis]),
                beyond(from.first[axis] + size - 1, 1),
            ]
        };
        let (rows, cols) = (around(1, from.height), around(2, from.width));
        let above_beside_below = [(0, 1), (1, from.height), (from.height + 1, 1)];
        for (across, words) in outflow.iter().enumerate() {
            for (down, (first, count)) in above_beside_below.into_iter().enumerate() {
                let offers = &words[first..][..count];
                if let (Some(row), Some(col)) = (rows[down], cols[across])
                    && (is_other_layer || (down, across) != (1, 1))
                    && offers.iter().fold(0, |any, offer| any | offer) != 0
                {
                    self.offer(side, [layer, row, col], offers)?;
                }
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn weights<'a, 'b>(guard: &'a mut Option<Guard<'b>>) -> Option<&'a mut Weights<'b>> {
    guard.as_mut()?.weights.as_mut()
}

fn split_bits(words: &mut [u64], side: usize) -> [&mut [u64]; 3] {
    let height = words.len() / 3;
    let (open, offers) = words.split_at_mut(height);
    let (forward, backward) = offers.split_at_mut(height);
    if side == 0 { [open, forward, backward] } else { [open, backward, forward] }
}

impl Probe for Flood<'_> {
    fn probe(&mut self, window: Window) -> Result<Verdict> {
        let mut outflow = [[0; SIDE + 2]; 3];
        // That side goes on for as long as was wasted, so that later probes have less far to go.
        if let Some(side) = self.unfinished.take() {
            let until = self.work + std::mem::take(&mut self.undone);
            while self.work < until && self.advance(side, &mut outflow)? == Advance::Flooded {}
        }
        (self.window, self.number) = (window, self.number + 1);
        self.saved_headers.clear();
        self.saved_words.clear();
        let (kept_blocks, kept_used) =
            (self.sides.each_ref().map(|side| side.offered_blocks.len()), self.used);
        for (side, count) in kept_blocks.into_iter().enumerate() {
            self.sides[side].queue.clear();
            (0..count).try_for_each(|nth| {
                self.queue_if_due(side, self.sides[side].offered_blocks[nth])
            })?;
            self.work += count as u64;
        }
        // The sides get equal work, so a probe costs at most twice what its smaller side does.
        let mut spent = [0; 2];
        let dry = loop {
            let side = usize::from(spent[1] < spent[0]);
            let before = self.work;
            match self.advance(side, &mut outflow)? {
                Advance::Dry => break side,
                Advance::Flooded => spent[side] += self.work - before,
                Advance::Met => {
                    self.undo();
                    self.undone += spent[0] + spent[1];
                    self.sides
                        .iter_mut()
                        .zip(kept_blocks)
                        .for_each(|(side, count)| side.offered_blocks.truncate(count));
                    return Ok(Verdict::Joined(std::mem::replace(&mut self.used, kept_used)));
                }
            }
        };
        let slacks = self.sides[dry].offered_blocks.iter().map(|&block| self.headers[block].slack);
        let apart = slacks.fold(Slack::ANY, Slack::and).widest;
        (self.dry, self.unfinished) = (Some(dry), Some(1 - dry));
        Ok(Verdict::Apart(apart))
    }

    fn reset(&mut self) -> Result<()> {
        for side in 0..2 {
            while let Some(block) = self.sides[side].offered_blocks.pop() {
                self.drain(block);
            }
        }
        (self.used, self.undone, self.unfinished, self.dry) = (Window::EMPTY, 0, None, None);
        self.seed()
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn open_rows(&self, first: Position, window: Window) -> Option<&[u64]> {
        let block = self.block_with(first);
        self.headers[block]
            .is_current(window)
            .then(|| &self.words[self.place(block)][..self.height])
    }

    fn only_outlet(&self, key: u64) -> Option<usize> {
        let (dry, Plan { grid, lattice, .. }) = (self.dry?, self.plan);
        let offered = |&block: &usize| {
            let (Extent { first: [layer, top, left], height, width }, place) =
                (self.extent(block), self.place(block));
            let words = &self.words[place][(1 + dry) * self.height..][..height];
            (top..).zip(words).flat_map(move |(row, word)| {
                bits::set(word & bits::first(width))
                    .map(move |col| lattice.index([layer, row, left + col]))
            })
        };
        let blocks = self.sides[dry].offered_blocks.iter();
        let cells =
            blocks.filter(|&&block| !self.headers[block].slack.widest.holds(key)).flat_map(offered);
        let mut outlets = cells.filter(|&cell| grid.key(cell) == key && grid.is_open(cell));
        outlets.next().filter(|_| outlets.next().is_none())
    }
}
