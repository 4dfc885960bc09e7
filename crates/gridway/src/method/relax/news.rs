//! The sides on which a field's tiles have had cells improved since their last visits.
//!
//! A neighbour takes the steps within the two lines that it shares with a tile. In a plane, all
//! that is left to the tile is one sweep inward from the line that it owns.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use super::plane::{Lines, first_lines};
use super::tiling::{Span, Tile, Tiling};
use crate::support::error::Result;
use crate::support::{bits, memory};

/// Any cell may be new.
const ANYWHERE: u8 = u8::MAX;

/// For each tile, a bit for its first and last row and its first and last column. Tiles that touch
/// are never out together, so the schedule's lock orders the accesses.
pub(super) struct News<'a> {
    tiling: &'a Tiling,
    sides: Vec<AtomicU8>,
}

impl<'a> News<'a> {
    pub fn new(tiling: &'a Tiling, with_starts: impl Iterator<Item = Tile>) -> Result<Self> {
        let sides = memory::zeroed::<AtomicU8>(tiling.len())?;
        with_starts.for_each(|tile| sides[tiling.number(tile)].store(ANYWHERE, Relaxed));
        Ok(Self { tiling, sides })
    }

    /// Tells a tile of an improved cell in this zone of its neighbour.
    pub fn tell(&self, tile: Tile, [_, row, col]: [usize; 3]) {
        let sides = [0b10, 0, 0b01][row] | [0b1000, 0, 0b0100][col];
        self.sides[self.tiling.number(tile)].fetch_or(sides, Relaxed);
    }

    /// The rows and the columns that a visit must sweep from.
    pub fn take(&self, tile: Tile, spans: &[Span; 3]) -> [Lines; 2] {
        let sides = self.sides[self.tiling.number(tile)].swap(0, Relaxed);
        let is_plain = sides != ANYWHERE && spans[0].len() == 1 && !self.tiling.wakes_holders;
        [0, 1].map(|view| {
            let (span, has) = (&spans[1 + view], |side| bits::has(sides, 2 * view + side));
            let [_, owned, _] = span.parts();
            match is_plain {
                true => Lines::from(has(0)) << owned.start | Lines::from(has(1)) << (owned.end - 1),
                false => first_lines(span.len()),
            }
        })
    }
}
