//! The spill graph: what a part of a grid does to a bottleneck field, told on its rim alone.
//!
//! Take the part's field from its rim and its starts, which are its *outlets*. No route between two
//! outlets passes a cell below that cell's value, and some outlet reaches the cell at just that
//! value: the cell is then in that outlet's *watershed*. So a route loses nothing by going down to
//! the outlet of each watershed that it enters, and only the lowest pass between each two counts.
//! Their minimum spanning forest keeps the same bottlenecks. The forests of all the parts, joined,
//! give every rim cell its value on the whole grid.
//!
//! Steps must be reversible, and cost the same both ways. Only comparisons are made, so it is exact.
//! A part of n cells with p passes takes O(n + p log p) time, and 4 bytes a cell besides its field.
//!
//! After Barnes (2016), "Parallel Priority-Flood depression filling for trillion cell digital
//! elevation models on desktops or clusters".

use crate::grid::Keyed;
use crate::plan::Plan;
use crate::plan::lattice::{Direction, offset};
use crate::support::error::Result;
use crate::support::memory;
use crate::support::union_find::Sets;

/// The lowest way between two nodes of a spill graph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pass {
    /// The key of its value, turned so that lower is better.
    pub level: u64,
    /// Node 0 stands for all the starts.
    pub nodes: [usize; 2],
}

/// Owners that are no watershed. Node `n` owns its cells as `FIRST + n`.
const FREE: u32 = 0;
const UNREACHED: u32 = 1;
const FIRST: u32 = 2;

/// A part's field from its outlets.
pub(crate) struct Flooded<'a, T> {
    pub plan: &'a Plan<'a>,
    pub values: &'a [T],
    pub reached: &'a [bool],
    /// What turns a value's key into a level.
    pub flip: u64,
    /// The level of the step between two cells, where that is more than the cells' own.
    pub step_level: Option<&'a dyn Fn(usize, usize) -> u64>,
}

impl<T: Keyed> Flooded<'_, T> {
    /// The spill graph, in which `rim[n]` is node `n + 1`. The rim must hold the whole border.
    pub fn forest(&self, rim: &[usize], starts: &[usize]) -> Result<Vec<Pass>> {
        let mut owners = memory::collect(self.reached.iter().map(|&reached| u32::from(!reached)))?;
        let outlets = (1..).zip(rim).filter(|(_, cell)| self.reached[**cell]);
        let mut outlets = memory::collect(outlets.map(|(node, &cell)| (self.level(cell), node)))?;
        outlets.iter().for_each(|&(_, node)| owners[rim[node - 1]] = FIRST + node as u32);
        // The lowest outlet claims all that it can, which leaves few passes.
        outlets.sort_unstable();

        let (mut passes, mut waiting) = (Vec::new(), Vec::new());
        for &start in starts {
            match owners[start] {
                FREE => {
                    owners[start] = FIRST;
                    memory::push(&mut waiting, start)?;
                }
                UNREACHED | FIRST => {}
                owner => {
                    let nodes = [0, (owner - FIRST) as usize];
                    memory::push(&mut passes, Pass { level: self.level(start), nodes })?;
                }
            }
        }
        let mut shed = Shed { owners, waiting, passes, latest: memory::zeroed(rim.len() + 1)? };
        self.claim(0, &mut shed)?;
        for (_, node) in outlets {
            memory::push(&mut shed.waiting, rim[node - 1])?;
            self.claim(node, &mut shed)?;
        }
        shed.into_forest()
    }

    #[inline(always)]
    fn level(&self, cell: usize) -> u64 {
        Into::<u64>::into(self.values[cell].key()) ^ self.flip
    }

    /// Grows a watershed from the waiting cells, and notes its passes to those that it meets.
    fn claim(&self, node: usize, shed: &mut Shed) -> Result<()> {
        let (grid, lattice) = (self.plan.grid, &self.plan.lattice);
        let (own, mut meter) = (FIRST + node as u32, self.plan.crew.monitor.meter());
        let offsets: Vec<_> =
            lattice.steps.iter().map(|&step| offset(step, 0, lattice.sides[2])).collect();
        // Only the outlets, which come first, can be on the border.
        let mut is_inner = node == 0;
        while let Some(from) = shed.waiting.pop() {
            memory::reserve(&mut shed.waiting, offsets.len())?;
            let level = self.level(from);
            if is_inner && !lattice.guards_corners() {
                for &offset in &offsets {
                    self.step(from, from.wrapping_add_signed(offset), level, own, shed)?;
                }
            } else {
                for to in lattice.adjacent(grid, from, Direction::Forward) {
                    self.step(from, to, level, own, shed)?;
                }
            }
            is_inner = true;
            meter.add(1)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn step(&self, from: usize, to: usize, level: u64, own: u32, shed: &mut Shed) -> Result<()> {
        let owner = shed.owners[to];
        if (owner == own) | (owner == UNREACHED) {
            return Ok(());
        }
        let level = self.step_level.map_or(level, |step_level| level.max(step_level(from, to)));
        if owner != FREE {
            let nodes = [own, owner].map(|owner| (owner - FIRST) as usize);
            return shed.note(Pass { level: level.max(self.level(to)), nodes });
        }
        if level <= self.level(to) {
            shed.owners[to] = own;
            shed.waiting.push(to);
        }
        Ok(())
    }
}

struct Shed {
    owners: Vec<u32>,
    waiting: Vec<usize>,
    passes: Vec<Pass>,
    /// For each node, the number of the last pass that was found to it.
    latest: Vec<usize>,
}

impl Shed {
    fn into_forest(self) -> Result<Vec<Pass>> {
        let (mut passes, mut sets) = (self.passes, Sets::new(self.latest.len())?);
        lowest_first(&mut passes);
        passes.retain(|pass| {
            let is_new = !sets.are_joined(pass.nodes);
            sets.join(pass.nodes);
            is_new
        });
        Ok(passes)
    }

    fn note(&mut self, pass: Pass) -> Result<()> {
        match self.passes.get_mut(self.latest[pass.nodes[1]]) {
            Some(known) if known.nodes == pass.nodes => known.level = known.level.min(pass.level),
            _ => {
                self.latest[pass.nodes[1]] = self.passes.len();
                memory::push(&mut self.passes, pass)?;
            }
        }
        Ok(())
    }
}

fn lowest_first(passes: &mut [Pass]) {
    passes.sort_unstable_by_key(|pass| pass.level);
}

/// Floods a graph of `count` nodes from node 0, and reports each other node that it reaches with its level.
pub(crate) fn flood(
    passes: &mut [Pass],
    count: usize,
    report: &mut dyn FnMut(usize, u64),
) -> Result<()> {
    lowest_first(passes);
    // The nodes of each set form a ring, so that swapping two links joins two sets.
    let (mut sets, mut next) = (Sets::new(count)?, memory::collect(0..count)?);
    for &Pass { level, nodes } in &*passes {
        if sets.are_joined(nodes) {
            continue;
        }
        if let Some(wet) = nodes.iter().position(|&node| sets.are_joined([0, node])) {
            let first = nodes[1 - wet];
            let ring = std::iter::successors(Some(first), |&node| {
                Some(next[node]).filter(|&next| next != first)
            });
            ring.for_each(|node| report(node, level));
        }
        next.swap(nodes[0], nodes[1]);
        sets.join(nodes);
    }
    Ok(())
}
