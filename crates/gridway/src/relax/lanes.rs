//! The algebras as vector code, and the few operations on whole planes of vectors.

use std::ops::Add;

use bytemuck::Zeroable;
use fearless_simd::prelude::*;

use crate::grid::Keyed;
use crate::labels::{Algebra, Cost, Label, Length, Peak, Sum};

/// The cells along each side of a plane.
pub(super) const SIDE: usize = 32;

/// One bit for each line, or each lane, of a plane.
pub(super) type Lines = u32;

pub(super) fn first_lines(count: usize) -> Lines {
    Lines::MAX >> (SIDE - count)
}

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Plane<L>(pub [[L; SIDE]; SIDE]);

impl<L: Label> Plane<L> {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.0.as_flattened_mut().fill(L::NONE);
    }
}

/// An algebra whose labels never fall along a route and are never negative.
pub(crate) trait Lanes: Algebra<Label: Keyed> {
    type Vector<S: Simd>: SimdBase<S, Element = Self::Label>;

    /// A step's length as `extend_lanes` takes it.
    fn length(_: f64) -> Self::Label {
        Self::Label::NONE
    }

    /// `Algebra::extend` in every lane, with the same rounding.
    fn extend_lanes<S: Simd>(
        label: Self::Vector<S>,
        from: Self::Vector<S>,
        to: Self::Vector<S>,
        length: Self::Vector<S>,
    ) -> Self::Vector<S>;
}

macro_rules! lanes_without_length {
    ($($algebra:ty, $vector:ident, $extend:ident;)*) => {$(
        impl Lanes for $algebra {
            type Vector<S: Simd> = S::$vector;

            #[inline(always)]
            fn extend_lanes<S: Simd>(label: S::$vector, _: S::$vector, to: S::$vector, _: S::$vector) -> S::$vector {
                label.$extend(to)
            }
        }
    )*};
}
lanes_without_length! {
    Peak<u32>, u32s, max;
    Peak<u64>, u64s, max;
    Sum<u64>, u64s, saturating_add;
    Sum<f64>, f64s, add;
}

impl Lanes for Cost {
    type Vector<S: Simd> = S::f64s;

    fn length(length: f64) -> f64 {
        length
    }

    #[inline(always)]
    fn extend_lanes<S: Simd>(
        label: S::f64s,
        from: S::f64s,
        to: S::f64s,
        length: S::f64s,
    ) -> S::f64s {
        label + length * (from + to)
    }
}

impl Lanes for Length {
    type Vector<S: Simd> = S::f64s;

    fn length(length: f64) -> f64 {
        Self::rounded(length)
    }

    #[inline(always)]
    fn extend_lanes<S: Simd>(label: S::f64s, _: S::f64s, to: S::f64s, length: S::f64s) -> S::f64s {
        label + (length + to)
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

    #[inline(always)]
    pub fn max<S: Simd>(mut self, other: &Self) -> Self
    where
        V: SimdBase<S>,
    {
        for part in 0..SIDE / V::LEN {
            self.0[part] = self.0[part].max(other.0[part]);
        }
        self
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
            _ => {
                let before = if part > 0 { self.0[part - 1] } else { outside };
                match V::LEN {
                    2 => before.slide::<1>(here),
                    4 => before.slide::<3>(here),
                    8 => before.slide::<7>(here),
                    _ => before.slide::<15>(here),
                }
            }
        }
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
    let holds = |bits: Lines, square: usize| bits >> (square * V::LEN) & ((1 << V::LEN) - 1) != 0;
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
