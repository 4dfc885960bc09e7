//! A shortest route within a window, for `4` and `8` moves, in far less than a step a cell.
//!
//! This is jump point search (Harabor and Grastien 2011). Steps commute in the open, so some
//! shortest route takes its *leading* steps (diagonals, or with `4` the vertical ones) as early as
//! closed cells let it. Such a route only turns beside a closed cell, so A* can jump from one such
//! cell to the next. Jumps also stop at tile borders, which keeps the search near the route.
//! On a rough grid nearly every cell is a turn: the search then gives up, having spent O(n / 16).

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use foldhash::fast::FixedState;

use super::jump_tile::{Heading, Local, OWNED, Tile};
use crate::error::{Error, Result};
use crate::lattice::Bounds;
use crate::plan::Plan;
use crate::window::Window;
use crate::{Moves, memory};

/// The heading of a start.
const STILL: Heading = [0, 0];
/// Lengths closer than this, relatively, may differ by rounding alone.
const TIE: f64 = 1e-14;

/// Numbers of vertical, horizontal and diagonal steps. Equal routes get exactly equal lengths.
type Steps = [usize; 3];

#[derive(Clone, Copy)]
struct Node {
    at: [usize; 2],
    heading: Heading,
    steps: Steps,
    parent: usize,
}

struct Search<'a> {
    plan: &'a Plan<'a>,
    has_diagonals: bool,
    lengths: [f64; 3],
    goal: Bounds,
    nodes: Vec<Node>,
    /// The length of the best route to each cell so far, and a bit for each heading that has it.
    best: HashMap<[usize; 2], (f64, u16), FixedState>,
    /// By estimated total length, then the longest so far.
    queue: BinaryHeap<(Reverse<u64>, u64, usize)>,
    offers: usize,
}

/// Returns `None` where jumping does not apply or does not pay.
pub(super) fn shortest(plan: &Plan, window: Window) -> Result<Option<Vec<usize>>> {
    let lattice = &plan.lattice;
    let is_plain = !lattice.guards_corners && !lattice.wraps.contains(&true);
    if !is_plain
        || ![Moves::FOUR, Moves::EIGHT].contains(&lattice.moves)
        || plan.starts.len() > allowance(plan.grid.len())
    {
        return Ok(None);
    }
    let mut search = Search {
        plan,
        has_diagonals: lattice.has_diagonals(),
        lengths: [[0, 1, 0], [0, 0, 1], [0, 1, 1]].map(|step| lattice.step_length(step, 0)),
        goal: lattice.bounds(&plan.ends),
        nodes: Vec::new(),
        best: HashMap::default(),
        queue: BinaryHeap::new(),
        offers: 0,
    };
    for [_, row, col] in plan
        .starts
        .iter()
        .filter(|&&start| window.holds(plan.grid.key(start)))
        .map(|&start| lattice.position(start))
    {
        search.offer(Node { at: [row, col], heading: STILL, steps: [0; 3], parent: usize::MAX })?;
    }
    let across = lattice.sides[2].div_ceil(OWNED);
    let mut tile_numbers = memory::zeroed::<usize>(lattice.sides[1].div_ceil(OWNED) * across)?;
    let (mut tiles, mut cells_read) = (Vec::new(), 0);
    while let Some((_, _, number)) = search.queue.pop() {
        let node = search.nodes[number];
        if search.best[&node.at].0 < search.length(node.steps) * (1.0 - TIE) {
            continue;
        }
        let (tile_number, local) = (
            &mut tile_numbers[node.at[0] / OWNED * across + node.at[1] / OWNED],
            node.at.map(|at| at % OWNED + 1),
        );
        if *tile_number == 0 {
            memory::push(
                &mut tiles,
                Box::new(Tile::read(plan, window, node.at.map(|at| at - at % OWNED))),
            )?;
            (*tile_number, cells_read) = (tiles.len(), cells_read + OWNED * OWNED);
            plan.monitor.record(OWNED * OWNED)?;
        }
        let tile = &tiles[*tile_number - 1];
        if tile.is_end(local) {
            return search.trace(number).map(Some);
        }
        if search.offers > plan.starts.len() + allowance(cells_read) {
            return Ok(None);
        }
        search.expand(tile, local, Node { parent: number, ..node })?;
    }
    Err(Error::NoRoute)
}

/// How many offers are still cheaper than a plain search of this many cells.
fn allowance(cells: usize) -> usize {
    #[cfg(test)]
    if crate::tests::knobs().always_jump {
        return usize::MAX / 2;
    }
    cells / 8 + 16384
}

impl Search<'_> {
    fn length(&self, steps: Steps) -> f64 {
        (0..3).map(|kind| steps[kind] as f64 * self.lengths[kind]).sum()
    }

    fn offer(&mut self, node: Node) -> Result<()> {
        self.offers += 1;
        let (length, heading_bit) =
            (self.length(node.steps), 1 << (node.heading[0] * 3 + node.heading[1] + 4));
        memory::reserve_entry(&mut self.best)?;
        let (least, headings) = self.best.entry(node.at).or_insert((f64::INFINITY, 0));
        if length < *least * (1.0 - TIE) {
            (*least, *headings) = (length, 0);
        }
        if length * (1.0 - TIE) > *least || *headings & heading_bit != 0 {
            return Ok(());
        }
        *headings |= heading_bit;
        let [_, down, across] = self.goal.gaps([0, node.at[0], node.at[1]]);
        let diagonal = if self.has_diagonals { down.min(across) } else { 0 };
        let [vertical, horizontal, slanted] = node.steps;
        let total = self.length([
            vertical + down - diagonal,
            horizontal + across - diagonal,
            slanted + diagonal,
        ]);
        memory::push_heap(
            &mut self.queue,
            (Reverse(total.to_bits()), length.to_bits(), self.nodes.len()),
        )?;
        memory::push(&mut self.nodes, node)
    }

    fn is_leading(&self, [down, across]: Heading) -> bool {
        down != 0 && (across != 0) == self.has_diagonals
    }

    /// The two straight headings that branch from a leading one at every cell.
    fn branches(&self, [down, across]: Heading) -> [Heading; 2] {
        if self.has_diagonals { [[down, 0], [0, across]] } else { [[0, -1], [0, 1]] }
    }

    /// The headings that only a closed cell beside `at` makes worth taking.
    fn forced(&self, tile: &Tile, at: Local, heading: Heading) -> [Option<Heading>; 2] {
        let [down, across] = heading;
        let closed_and_turn = match (self.has_diagonals, self.is_leading(heading)) {
            (true, true) => [([-down, 0], [-down, across]), ([0, -across], [down, -across])],
            (true, false) => [-1, 1].map(|side| {
                ([side * across, side * down], [down + side * across, across + side * down])
            }),
            (false, false) => [-1, 1].map(|side| ([side, -across], [side, 0])),
            (false, true) => return [None; 2],
        };
        closed_and_turn.map(|(closed, turn)| {
            (!tile.is_open(moved(at, closed, 1)) && tile.is_open(moved(at, turn, 1)))
                .then_some(turn)
        })
    }

    fn expand(&mut self, tile: &Tile, at: Local, node: Node) -> Result<()> {
        if node.heading == STILL {
            let steps = &self.plan.lattice.steps;
            return steps.iter().try_for_each(|step| self.jump(tile, at, node, [step[1], step[2]]));
        }
        let branches = if self.is_leading(node.heading) {
            self.branches(node.heading).map(Some)
        } else {
            [None; 2]
        };
        let headings = branches.into_iter().chain(self.forced(tile, at, node.heading)).flatten();
        headings.chain([node.heading]).try_for_each(|heading| self.jump(tile, at, node, heading))
    }

    fn jump(&mut self, tile: &Tile, mut at: Local, mut node: Node, heading: Heading) -> Result<()> {
        if !self.is_leading(heading) {
            return self.run_straight(tile, at, node, heading);
        }
        loop {
            (at, node) = (moved(at, heading, 1), node.after(heading, 1));
            if !tile.is_open(at) {
                return Ok(());
            }
            let is_owned = at.iter().all(|at| (1..=OWNED).contains(at));
            if !is_owned || tile.is_end(at) || self.forced(tile, at, heading) != [None; 2] {
                return self.offer(node);
            }
            self.branches(heading)
                .into_iter()
                .try_for_each(|branch| self.run_straight(tile, at, node, branch))?;
        }
    }

    fn run_straight(&mut self, tile: &Tile, at: Local, node: Node, heading: Heading) -> Result<()> {
        tile.run(at, heading, self.has_diagonals)
            .map_or(Ok(()), |count| self.offer(node.after(heading, count)))
    }

    /// Between a node and its parent lie leading steps and then straight ones.
    fn trace(&self, last: usize) -> Result<Vec<usize>> {
        let (mut node, mut route) = (self.nodes[last], Vec::new());
        memory::reserve(&mut route, node.steps.iter().sum::<usize>() + 1)?;
        let mut at = node.at;
        route.push(self.plan.lattice.index([0, at[0], at[1]]));
        while let Some(&parent) = self.nodes.get(node.parent) {
            while at != parent.at {
                let [down, across] =
                    [0, 1].map(|axis| parent.at[axis] as isize - at[axis] as isize);
                let back = match self.has_diagonals {
                    true => [
                        down.signum() * isize::from(down.abs() >= across.abs()),
                        across.signum() * isize::from(across.abs() >= down.abs()),
                    ],
                    false => [down.signum() * isize::from(across == 0), across.signum()],
                };
                at = moved(at, back.map(|change| change as i8), 1);
                route.push(self.plan.lattice.index([0, at[0], at[1]]));
            }
            node = parent;
        }
        route.reverse();
        Ok(route)
    }
}

impl Node {
    fn after(mut self, heading: Heading, count: usize) -> Self {
        self.steps[usize::from(heading[0] != 0) + 2 * usize::from(heading[1] != 0) - 1] += count;
        Self { at: moved(self.at, heading, count), heading, ..self }
    }
}

fn moved(at: [usize; 2], heading: Heading, count: usize) -> [usize; 2] {
    [0, 1].map(|axis| at[axis].wrapping_add_signed(isize::from(heading[axis]) * count as isize))
}
