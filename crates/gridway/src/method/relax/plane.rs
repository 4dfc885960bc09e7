//! A layer of a tile as vectors, and the few operations on all of it.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;

use crate::objective::Label;

/// The cells along each side of a plane.
pub(super) const SIDE: usize = 32;

/// One bit for each line, or each lane, of a plane.
pub(super) type Lines = u32;

pub(super) fn first_lines(count: usize) -> Lines {
    Lines::MAX >> (SIDE - count)
}

/// Adds the bits of a line's next vector. They are in their places once every vector has been added.
#[inline(always)]
pub(super) fn with_next_lanes(so_far: Lines, bits: u64, lanes: usize) -> Lines {
    // The turns add up to a whole one. Shifts would be merged into slow vector code.
    (so_far | bits as Lines).rotate_right(lanes as u32)
}

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Plane<L>(pub [[L; SIDE]; SIDE]);

impl<L: Label> Plane<L> {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.0.as_flattened_mut().fill(L::NONE);
    }

    /// Whether the labels around the rim mostly change faster along the rows than down the columns.
    pub fn is_entered_sideways(&self) -> bool {
        let (mut votes, last) = (0, SIDE - 2);
        for along in [SIDE / 4, SIDE / 2, SIDE - SIDE / 4] {
            for [row, col] in [[0, along], [last, along], [along, 0], [along, last]] {
                let [[a, b], [c, d]] =
                    [row, row + 1].map(|row| [self.0[row][col], self.0[row][col + 1]]);
                let is_known = (a != L::NONE) & (b != L::NONE) & (c != L::NONE) & (d != L::NONE);
                // It is so in a square whose two diagonals rise towards the same side.
                votes += i32::from(is_known)
                    * if (a < d) & (c < b) | (d < a) & (b < c) { 1 } else { -1 };
            }
        }
        votes > 0
    }
}

/// A line of a plane in registers. Only the first `SIDE / V::LEN` vectors count.
#[derive(Clone, Copy)]
pub(super) struct Line<V>(pub [V; SIDE / 2]);

impl<V> Line<V> {
    #[inline(always)]
    pub fn splat<S: Simd>(simd: S, item: V::Element) -> Self
    where
        V: SimdBase<S>,
    {
        Self([V::splat(simd, item); SIDE / 2])
    }

    #[inline(always)]
    pub fn load<S: Simd>(simd: S, items: &[V::Element; SIDE]) -> Self
    where
        V: SimdBase<S>,
    {
        let mut line = Self::splat(simd, items[0]);
        for part in 0..SIDE / V::LEN {
            line.0[part] = V::from_slice(simd, &items[part * V::LEN..][..V::LEN]);
        }
        line
    }

    /// One vector of the line after its lanes have moved up by `SHIFT`, which is -1, 0 or 1.
    #[inline(always)]
    pub fn shifted<S: Simd, const SHIFT: i8>(&self, part: usize, outside: V) -> V
    where
        V: SimdBase<S>,
    {
        let here = self.0[part];
        match SHIFT {
            0 => here,
            -1 => {
                here.slide::<1>(if part + 1 < SIDE / V::LEN { self.0[part + 1] } else { outside })
            }
            _ => lanes_up(if part > 0 { self.0[part - 1] } else { outside }, here),
        }
    }
}

/// The last lane of `before`, and then all of `here` but its last.
#[inline(always)]
pub(super) fn lanes_up<S: Simd, V: SimdBase<S>>(before: V, here: V) -> V {
    match V::LEN {
        2 => before.slide::<1>(here),
        4 => before.slide::<3>(here),
        8 => before.slide::<7>(here),
        _ => before.slide::<15>(here),
    }
}

/// Mirrors into `to` the squares of `from` that hold one of `lines` and one of `lanes`.
#[inline(always)]
pub(super) fn transpose<S: Simd, V: SimdBase<S>>(
    simd: S,
    from: &Plane<V::Element>,
    to: &mut Plane<V::Element>,
    lines: Lines,
    lanes: Lines,
) {
    let holds = |bits: Lines, square: usize| bits & (first_lines(V::LEN) << (square * V::LEN)) != 0;
    for down in 0..SIDE / V::LEN {
        for across in 0..SIDE / V::LEN {
            if !(holds(lines, down) & holds(lanes, across)) {
                continue;
            }
            let (top, left) = (down * V::LEN, across * V::LEN);
            let mut square = [V::splat(simd, from.0[0][0]); 16];
            for (line, vector) in square[..V::LEN].iter_mut().enumerate() {
                *vector = V::from_slice(simd, &from.0[top + line][left..][..V::LEN]);
            }
            // Each perfect shuffle rotates the bits of (line, lane) by one, and half a turn swaps the two.
            for _ in 0..V::LEN.ilog2() {
                let before = square;
                for line in 0..V::LEN / 2 {
                    (square[2 * line], square[2 * line + 1]) =
                        before[line].interleave(before[line + V::LEN / 2]);
                }
            }
            for (line, vector) in square[..V::LEN].iter().enumerate() {
                vector.store_slice(&mut to.0[left + line][top..][..V::LEN]);
            }
        }
    }
}
