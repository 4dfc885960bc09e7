//! Finds the tight steps into a box of cells away from the borders, a run of cells at a time.

use std::ops::Range;

use super::link::{LEVEL, STEP};
use super::tight::Ground;
use crate::objective::{Batched, Crossing, Label, MOST_PLANES};
use crate::plan::lattice::{beside, offset, reversed};
use crate::plan::window::Rows;
use crate::query::{Moves, Step, is_near};
use crate::support::error::Result;
use crate::support::memory;
use crate::support::vector::dispatch;

pub(super) const LANES: usize = 16;
/// The most rows and columns of a box.
pub(super) const ROWS: usize = 16;
pub(super) const COLS: usize = 1024;
/// A patch also holds the cells from which a step leads into its box.
const HEIGHT: usize = ROWS + 4;
const PITCH: usize = COLS + LANES;
const PLANE: usize = 3 * HEIGHT * PITCH;

/// Where a step comes from, as offsets from the cell that it enters.
struct Inbound {
    step: Step,
    in_grid: isize,
    in_patch: isize,
    leapt: Option<[isize; 2]>,
    length: f64,
}

pub(super) struct Patch<'a, R: Batched> {
    ground: &'a Ground<'a, R>,
    planes: Vec<R::Number>,
    steps: Vec<Inbound>,
    /// The offsets in the grid at which a wall can block a step into a cell.
    guards: Vec<isize>,
}

impl<'a, R: Batched> Patch<'a, R> {
    pub fn new(ground: &'a Ground<R>) -> Result<Self> {
        let (grid, lattice) = (ground.rule.plan().grid, &ground.rule.plan().lattice);
        let in_grid = |step| offset(step, lattice.sides[1], lattice.sides[2]);
        let in_patch = |step| offset(step, HEIGHT, PITCH);
        let inbound = |&step: &Step| {
            let mut passed = beside(step).map(|side| in_patch(side) - in_patch(step));
            let leapt = passed.next().zip(passed.next()).filter(|_| !is_near(step)).map(Into::into);
            let back = reversed(step);
            Inbound { step, in_grid: in_grid(back), in_patch: in_patch(back), leapt, length: 0.0 }
        };
        let is_guarded = lattice.steps.iter().any(|&step| lattice.guards(step)) && grid.has_walls();
        let around = if lattice.ndim == 2 { Moves::EIGHT } else { Moves::TWENTY_SIX };
        Ok(Self {
            ground,
            planes: memory::zeroed(MOST_PLANES * PLANE)?,
            steps: lattice.steps.iter().map(inbound).collect(),
            guards: around.steps().into_iter().filter(|_| is_guarded).map(in_grid).collect(),
        })
    }

    /// Links a box of at least `LANES` columns, which is `margins` away from every border. `links`
    /// begin with the box's first row. Returns whether any cell is level.
    pub fn link(
        &mut self,
        layer: usize,
        rows: Range<usize>,
        cols: Range<usize>,
        margins: [usize; 3],
        links: &mut [u32],
    ) -> bool {
        let (rule, plan) = (self.ground.rule, self.ground.rule.plan());
        let (lattice, stride) = (&plan.lattice, plan.lattice.sides[2]);
        let cells =
            |row| lattice.index([layer, row, cols.start])..lattice.index([layer, row, cols.end]);
        if !rows.clone().flat_map(cells).any(|cell| self.ground.counts(cell)) {
            return false;
        }
        for (plane, numbers) in self.planes.chunks_mut(PLANE).enumerate() {
            for (nth, out) in
                numbers.chunks_mut(HEIGHT * PITCH).take(1 + 2 * margins[0]).enumerate()
            {
                let first = lattice.index([
                    layer + nth - margins[0],
                    rows.start - margins[1],
                    cols.start - margins[2],
                ]);
                let source = Rows { first, width: cols.len() + 2 * margins[2], stride };
                rule.read_plane(
                    plane,
                    source,
                    &mut out[..(rows.len() + 2 * margins[1]) * PITCH],
                    PITCH,
                );
            }
        }
        let mut has_level = false;
        for (nth, (row, links)) in rows.zip(links.chunks_mut(stride)).enumerate() {
            self.steps
                .iter_mut()
                .for_each(|inbound| inbound.length = lattice.step_length(inbound.step, row));
            let slot = (margins[0] * HEIGHT + margins[1] + nth) * PITCH + margins[2];
            let links = &mut links[cols.clone()];
            has_level |=
                dispatch!(plan.crew.level, _ => self.link_line(cells(row).start, slot, links));
        }
        has_level
    }

    /// The line begins at `cell` in the grid, and at `slot` in the patch.
    #[inline(always)]
    fn link_line(&self, cell: usize, slot: usize, links: &mut [u32]) -> bool {
        let mut highest = [0; LANES];
        for first in (0..links.len()).step_by(LANES) {
            // The last run overlaps the one before.
            let first = first.min(links.len() - LANES);
            let mut found = self.link_run(cell + first, slot + first);
            if self.may_touch_wall(cell + first) {
                for (cell, link) in (cell + first..).zip(&mut found).filter(|(_, link)| **link != 0)
                {
                    *link = self.ground.link(cell);
                }
            }
            links[first..][..LANES].copy_from_slice(&found);
            for lane in 0..LANES {
                highest[lane] = highest[lane].max(found[lane]);
            }
        }
        highest.iter().any(|&link| link > LEVEL)
    }

    /// [`Ground::link`] in each lane, as if no wall blocked a step. A cell that does not count gets zero.
    #[inline(always)]
    fn link_run(&self, cell: usize, slot: usize) -> [u32; LANES] {
        let Ground { rule, worst, can_loop, .. } = *self.ground;
        let (labels, to) = (self.labels(cell), self.readings(slot));
        let mut links = [LEVEL; LANES];
        for (nth, inbound) in self.steps.iter().enumerate() {
            let before = self.labels(cell.wrapping_add_signed(inbound.in_grid));
            // A step that reads its origin costs more than finding that no lane needs it.
            if R::USES_ORIGIN && can_loop {
                let mut may_be_tight = false;
                for lane in 0..LANES {
                    may_be_tight |= (links[lane] >= LEVEL) & (before[lane] <= labels[lane]);
                }
                if !may_be_tight {
                    continue;
                }
            }
            let from = self.readings(slot.wrapping_add_signed(inbound.in_patch));
            let leapt = inbound.leapt.map(
                #[inline(always)]
                |[near, far]| {
                    [
                        self.readings(slot.wrapping_add_signed(near)),
                        self.readings(slot.wrapping_add_signed(far)),
                    ]
                },
            );
            let after =
                rule.extend_each(before, &Crossing { from, to, leapt, length: inbound.length });
            for lane in 0..LANES {
                let (link, descends) = (links[lane], (before[lane] < labels[lane]) | !can_loop);
                let tight = if descends { STEP | nth as u32 } else { link | 1 << nth };
                links[lane] =
                    if (after[lane] == labels[lane]) & (link >= LEVEL) { tight } else { link };
            }
        }
        for lane in 0..LANES {
            let counts = (labels[lane] < Label::NONE) & (labels[lane] <= worst);
            links[lane] = if counts { links[lane] } else { 0 };
        }
        links
    }

    #[inline(always)]
    fn may_touch_wall(&self, cell: usize) -> bool {
        let mut is_unreached = false;
        for &guard in &self.guards {
            for label in self.labels(cell.wrapping_add_signed(guard)) {
                is_unreached |= label == Label::NONE;
            }
        }
        is_unreached
    }

    #[inline(always)]
    fn labels(&self, cell: usize) -> [R::Label; LANES] {
        let mut labels = *run(self.ground.labels, cell);
        for label in &mut labels {
            *label = label.toggled();
        }
        labels
    }

    #[inline(always)]
    fn readings(&self, slot: usize) -> [&[R::Number; LANES]; MOST_PLANES] {
        let planes = &self.planes[slot..][..2 * PLANE + LANES];
        [run(planes, 0), run(planes, PLANE), run(planes, 2 * PLANE)]
    }
}

#[inline(always)]
fn run<T>(items: &[T], first: usize) -> &[T; LANES] {
    items[first..].first_chunk().expect("a run lies away from the borders")
}
