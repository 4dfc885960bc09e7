//! How a route's label grows with each step, for the objectives that need one label a cell.
//!
//! A smaller label is always better, and extending keeps that order. So the least labels that no
//! step improves are unique, whatever order the steps are tried in, rounding included.

use bytemuck::Pod;

use crate::CellType::{F32, F64, I8, I16, I32, I64, U8, U16, U32, U64};
use crate::grid::{Key, Keyed};
use crate::{CellType, Element, Value};

pub(crate) trait Label: Pod + PartialOrd + Send + Sync {
    /// The label of an unreached cell and the cost of a wall. It is worse than any other.
    const NONE: Self;

    /// Swaps `NONE` with zero bits, so that untouched memory reads as unreached.
    fn toggled(self) -> Self;

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        if other < self { other } else { self }
    }
}

macro_rules! integer_labels {
    ($($int:ty),*) => {$(
        impl Label for $int {
            const NONE: Self = <$int>::MAX;
            #[inline(always)]
            fn toggled(self) -> Self {
                self ^ Self::NONE
            }
        }
    )*};
}
integer_labels!(u32, u64, i64, i128);

impl Label for f64 {
    const NONE: Self = f64::INFINITY;
    #[inline(always)]
    fn toggled(self) -> Self {
        f64::from_bits(self.to_bits() ^ Self::NONE.to_bits())
    }
}

pub(crate) trait Algebra: Copy + Send + Sync {
    type Label: Label;
    /// Whether `extend` looks at a step's length and at the cell that it leaves.
    const USES_LENGTH: bool = false;

    /// The types of the grids that it is used on and of their fields. Code for others is left out of the build.
    const READS: &[CellType] = &[U8, I8, U16, I16, U32, I32, U64, I64, F32, F64];
    const WRITES: &[CellType] = &[F64];

    /// What an open cell brings to a label.
    fn cost<T: Element>(self, cell: T) -> Self::Label;

    /// The label of a start.
    fn seed(cost: Self::Label) -> Self::Label {
        cost
    }

    /// The label after a step between cells with the costs `from` and `to`. `NONE` stays `NONE`.
    fn extend(label: Self::Label, from: Self::Label, to: Self::Label, length: f64) -> Self::Label;

    /// The worst label whose value is at least as good as `limit`, if any is.
    /// By default all are kept, for a search whose window already leaves out the cells beyond the limit.
    fn worst_within(self, _limit: Value) -> Option<Self::Label> {
        Some(Self::Label::NONE)
    }

    /// A label's value as the bits of a field's type, or `None` if it does not fit.
    fn field_bits(self, label: Self::Label, field_type: CellType) -> Option<u64>;
}

/// The highest key so far, under the reversed order if `flip` is all ones.
#[derive(Clone, Copy)]
pub(crate) struct Peak<K> {
    flip: K,
    /// Zero makes every cell alike, so that labels only say what can be reached.
    keep: K,
}

impl<K: Key> Peak<K> {
    pub fn new(cell_type: CellType, is_reversed: bool) -> Self {
        let all_ones = u64::MAX >> (64 - 8 * cell_type.size());
        Self { flip: K::narrow(if is_reversed { all_ones } else { 0 }), keep: K::MAX }
    }

    pub fn flat() -> Self {
        Self { flip: K::narrow(0), keep: K::narrow(0) }
    }
}

impl<K: Key + Label> Algebra for Peak<K> {
    type Label = K;
    const READS: &[CellType] =
        if size_of::<K>() == 8 { &[U64, I64, F64] } else { &[U8, I8, U16, I16, U32, I32, F32] };
    const WRITES: &[CellType] = Self::READS;

    #[inline(always)]
    fn cost<T: Element>(self, cell: T) -> K {
        (K::narrow(cell.key().into()) ^ self.flip) & self.keep
    }

    #[inline(always)]
    fn extend(label: K, _: K, to: K, _: f64) -> K {
        label.max(to)
    }

    #[inline(always)]
    fn field_bits(self, label: K, field_type: CellType) -> Option<u64> {
        let key: u64 = (label ^ self.flip).into();
        Some(match field_type {
            F32 => f32::from_key(key as u32).to_bits().into(),
            F64 => f64::from_key(key).to_bits(),
            _ => key ^ field_type.sign_bit(),
        })
    }
}

/// The sum of the cells so far, negated where the largest is best.
#[derive(Clone, Copy)]
pub(crate) struct Sum<L> {
    is_negated: bool,
    label: std::marker::PhantomData<L>,
}

impl<L> Sum<L> {
    pub fn new(is_negated: bool) -> Self {
        Self { is_negated, label: std::marker::PhantomData }
    }
}

/// `u64` takes cells that are not negative, and saturates. The signed types must be too wide to overflow.
macro_rules! integer_sums {
    ($($int:ty),*) => {$(
        impl Algebra for Sum<$int> {
            type Label = $int;
            const READS: &[CellType] = &[U8, I8, U16, I16, U32, I32, U64, I64];
            const WRITES: &[CellType] = &[U64, I64];

            #[inline(always)]
            fn cost<T: Element>(self, cell: T) -> $int {
                let cost = cell.into().floor() as $int;
                if self.is_negated { cost.wrapping_neg() } else { cost }
            }

            #[inline(always)]
            fn extend(label: $int, _: $int, to: $int, _: f64) -> $int {
                match <$int>::MIN {
                    0 => label.saturating_add(to),
                    _ if (label == <$int>::NONE) | (to == <$int>::NONE) => <$int>::NONE,
                    _ => label.wrapping_add(to),
                }
            }

            fn worst_within(self, limit: Value) -> Option<$int> {
                let worst = if self.is_negated { limit.negated() } else { limit }.floor();
                <$int>::try_from(worst).ok().or((worst > 0).then_some(<$int>::NONE))
            }

            #[inline(always)]
            fn field_bits(self, label: $int, field_type: CellType) -> Option<u64> {
                let sum = if self.is_negated { -i128::from(label) } else { i128::from(label) };
                let fits = if field_type == U64 { u64::try_from(sum).is_ok() } else { i64::try_from(sum).is_ok() };
                fits.then_some(sum as u64)
            }
        }
    )*};
}
integer_sums!(u64, i64, i128);

impl Sum<f64> {
    /// Adding to zero also turns -0 into +0, on which vector minimums differ by CPU.
    #[inline(always)]
    pub fn signed(self, number: f64) -> f64 {
        if self.is_negated { 0.0 - number } else { 0.0 + number }
    }
}

impl Algebra for Sum<f64> {
    type Label = f64;
    const READS: &[CellType] = &[F32, F64];

    #[inline(always)]
    fn cost<T: Element>(self, cell: T) -> f64 {
        self.signed(cell.as_f64())
    }

    #[inline(always)]
    fn extend(label: f64, _: f64, to: f64, _: f64) -> f64 {
        label + to
    }

    fn worst_within(self, limit: Value) -> Option<f64> {
        Some(if self.is_negated { limit.negated() } else { limit }.float_floor())
    }

    #[inline(always)]
    fn field_bits(self, label: f64, _: CellType) -> Option<u64> {
        label.is_finite().then(|| self.signed(label).to_bits())
    }
}

/// The sum of each step's length times the mean of its two cells. A cell's cost is its half of that mean.
#[derive(Clone, Copy)]
pub(crate) struct Cost;

impl Algebra for Cost {
    type Label = f64;
    const USES_LENGTH: bool = true;

    #[inline(always)]
    fn cost<T: Element>(self, cell: T) -> f64 {
        cell.as_f64() * 0.5 + 0.0
    }

    fn seed(cost: f64) -> f64 {
        if cost == f64::NONE { cost } else { 0.0 }
    }

    #[inline(always)]
    fn extend(label: f64, from: f64, to: f64, length: f64) -> f64 {
        label + length * (from + to)
    }

    fn worst_within(self, limit: Value) -> Option<f64> {
        Some(limit.float_floor())
    }

    #[inline(always)]
    fn field_bits(self, label: f64, _: CellType) -> Option<u64> {
        label.is_finite().then(|| label.to_bits())
    }
}

/// The length so far. It picks among the routes that are best for some objective, and makes no field.
#[derive(Clone, Copy)]
pub(crate) struct Length;

impl Length {
    /// Keeps 36 bits of a step's length, so that sums are exact and the same steps in any order tie.
    pub fn rounded(length: f64) -> f64 {
        f64::from_bits(length.to_bits() >> 17 << 17)
    }
}

impl Algebra for Length {
    type Label = f64;
    const USES_LENGTH: bool = true;

    #[inline(always)]
    fn cost<T: Element>(self, _: T) -> f64 {
        0.0
    }

    #[inline(always)]
    fn extend(label: f64, _: f64, to: f64, length: f64) -> f64 {
        label + (Self::rounded(length) + to)
    }

    fn field_bits(self, _: f64, _: CellType) -> Option<u64> {
        None
    }
}
