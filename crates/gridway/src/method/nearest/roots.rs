//! Replaces each link by the number at the end of its chain.
//!
//! A chain that is followed cell by cell leaves the cache at every row. So each band of cells first
//! shortens the chains within it, in two straight passes.

use std::hint::select_unpredictable;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::link::{LEVEL, Links, STEP};
use crate::plan::Plan;
use crate::support::error::Result;
use crate::support::{memory, threads};

/// With the place in the cell's own band of a cell further down its chain. No cell is level by then.
const JUMP: u32 = LEVEL;

/// Threads may follow the same chain at once, but they can only write the same number on it.
pub(super) fn number_all(plan: &Plan, numbers: &mut [u32]) -> Result<()> {
    let links = Links::new(&plan.lattice);
    let band = (plan.crew.tuning.link_task / 4).next_power_of_two();
    threads::for_each(&plan.crew, numbers.chunks_mut(band), |own| {
        shorten(&links, own);
        plan.crew.monitor.record(band / 4)
    })?;
    const { assert!(align_of::<AtomicU32>() == align_of::<u32>()) };
    // SAFETY: the two types have the same size, alignment and bits, and the borrow is exclusive.
    let slots = unsafe { &*(std::ptr::from_mut(numbers) as *const [AtomicU32]) };
    let follow = |cell: usize, held: u32| match held.checked_sub(JUMP) {
        Some(place) => (cell & !(band - 1)) + place as usize,
        None => links.follow(cell, held),
    };
    threads::for_each(&plan.crew, slots.chunks(band).enumerate(), |(nth, own)| {
        let mut chain = Vec::new();
        for (place, slot) in own.iter().enumerate() {
            let mut held = slot.load(Relaxed);
            held = own[select_unpredictable(held >= JUMP, (held & !JUMP) as usize, place)]
                .load(Relaxed);
            if held >= STEP {
                let mut cell = nth * band + place;
                held = slot.load(Relaxed);
                while held >= STEP {
                    memory::push(&mut chain, cell)?;
                    cell = follow(cell, held);
                    held = slots[cell].load(Relaxed);
                }
                chain.drain(..).for_each(|cell| slots[cell].store(held, Relaxed));
            }
            slot.store(held, Relaxed);
        }
        plan.crew.monitor.record(band / 4)
    })
}

/// Turns each link that stays in the band into a jump, or into its number.
fn shorten(links: &Links, band: &mut [u32]) {
    for place in 0..band.len() {
        let held = band[place];
        let to = links.follow_straight(place, held).filter(|&to| to < band.len());
        let Some(to) = to else {
            // No start leads to level ground that is left without a link.
            band[place] = if held >= LEVEL { 0 } else { held };
            continue;
        };
        let is_shortened = (to < place) & !(STEP..JUMP).contains(&band[to]);
        band[place] = select_unpredictable(is_shortened, band[to], JUMP | to as u32);
    }
    for place in (0..band.len()).rev() {
        let held = band[place];
        let further = band[select_unpredictable(held >= JUMP, (held & !JUMP) as usize, place)];
        band[place] = select_unpredictable((STEP..JUMP).contains(&further), held, further);
    }
}
