//! Cells of a type that is known only once the file is open.

use std::ops::Range;

use bytemuck::Pod;
use gridway::{CellType, Value, with_element};
use ndarray::{ArrayViewD, ArrayViewMutD, Axis};

use crate::error::Result;
use crate::memory;
use crate::source::Source;

/// The type with NumPy's letter `u`, `i` or `f` and this many bytes.
pub(crate) fn type_from_code(letter: char, size: usize) -> Option<CellType> {
    use CellType::*;
    [U8, I8, U16, I16, U32, I32, U64, I64, F32, F64]
        .into_iter()
        .find(|&kind| type_letter(kind) == letter && kind.size() == size)
}

pub(crate) fn type_letter(kind: CellType) -> char {
    match kind {
        _ if kind.is_float() => 'f',
        _ if limits(kind).0 == 0 => 'u',
        _ => 'i',
    }
}

/// The narrowest of the usual types for these integers.
pub(crate) fn type_holding(low: i128, high: i128) -> Option<CellType> {
    use CellType::*;
    [U8, I16, U16, I32, I64, U64]
        .into_iter()
        .find(|&kind| limits(kind).0 <= low && high <= limits(kind).1)
}

/// The lowest and highest value of an integer type.
pub(crate) fn limits(kind: CellType) -> (i128, i128) {
    with_element!(kind, T => (T::MIN as i128, T::MAX as i128))
}

/// The value as a cell holds it. A float type rounds it; an integer type holds it exactly or not at all.
pub(crate) fn as_cell(kind: CellType, value: Value) -> Option<Value> {
    let whole = match (kind, value) {
        (CellType::F32, _) => return Some(Value::from(value.to_f64() as f32)),
        (CellType::F64, _) => return Some(Value::Float(value.to_f64())),
        (_, Value::Int(whole)) => whole,
        (_, Value::Float(real)) => (real.fract() == 0.0).then_some(real as i128)?,
    };
    (limits(kind).0..=limits(kind).1).contains(&whole).then_some(Value::Int(whole))
}

/// A [`Value`] as the number type `$type`, which can hold it.
macro_rules! cast {
    ($value:expr, $type:ty) => {
        match $value {
            Value::Int(whole) => whole as $type,
            Value::Float(real) => real as $type,
        }
    };
}
pub(crate) use cast;

/// As [`with_element!`], for code that only moves cells: `$T` is the unsigned integer of the type's width.
macro_rules! with_width {
    ($kind:expr, $T:ident => $body:expr) => {
        with_width!(@arms $kind, $T, $body, 1 u8, 2 u16, 4 u32, 8 u64)
    };
    (@arms $kind:expr, $T:ident, $body:expr, $($size:literal $rust:ty),*) => {
        match $kind.size() {
            $($size => {
                type $T = $rust;
                $body
            })*
            _ => unreachable!("this macro lists every width"),
        }
    };
}
pub(crate) use with_width;

/// Casts cells from one type to another, as many as both hold. Their bytes are aligned.
pub(crate) fn convert((own, from): (CellType, &[u8]), (kind, to): (CellType, &mut [u8])) {
    with_element!(kind, To => with_element!(own, From => {
        let cells = bytemuck::cast_slice::<u8, From>(from);
        let targets = bytemuck::cast_slice_mut::<u8, To>(to);
        targets.iter_mut().zip(cells).for_each(|(target, &cell)| *target = cell as To);
    }));
}

pub(crate) fn fits_f64(whole: i128) -> bool {
    whole as f64 as i128 == whole
}

/// A sample of a row whose samples take `bits` bits each, up to 32, highest bit first.
pub(crate) fn packed_sample(row: &[u8], index: usize, bits: usize) -> u32 {
    let (start, end) = (index * bits, (index + 1) * bits);
    let window = row[start / 8..end.div_ceil(8)]
        .iter()
        .fold(0, |window, &byte| window << 8 | u64::from(byte));
    (window >> (end.next_multiple_of(8) - end) & ((1 << bits) - 1)) as u32
}

/// Reverses the bytes of each `size`-byte number.
pub(crate) fn swap_bytes(bytes: &mut [u8], size: usize) {
    fn swap<const SIZE: usize>(bytes: &mut [u8]) {
        bytes.as_chunks_mut::<SIZE>().0.iter_mut().for_each(|number| number.reverse());
    }
    match size {
        2 => swap::<2>(bytes),
        4 => swap::<4>(bytes),
        8 => swap::<8>(bytes),
        _ => {}
    }
}

/// Cells in memory of their own. Words keep every type aligned.
pub(crate) struct Buffer {
    pub kind: CellType,
    pub len: usize,
    words: Vec<u64>,
}

impl Buffer {
    pub fn zeroed(kind: CellType, len: usize) -> Result<Self> {
        Ok(Self { kind, len, words: memory::zeroed(len.saturating_mul(kind.size()).div_ceil(8))? })
    }

    /// Takes `len` values of the Rust type of `kind`.
    pub fn collect<T: Pod>(
        kind: CellType,
        len: usize,
        values: impl Iterator<Item = T>,
    ) -> Result<Self> {
        let mut buffer = Self::zeroed(kind, len)?;
        buffer.slice_mut::<T>().iter_mut().zip(values).for_each(|(cell, value)| *cell = value);
        Ok(buffer)
    }

    /// The cells as their own type, or as bytes.
    pub fn slice<T: Pod>(&self) -> &[T] {
        &bytemuck::cast_slice(&self.words)[..self.len * self.kind.size() / size_of::<T>()]
    }

    pub fn slice_mut<T: Pod>(&mut self) -> &mut [T] {
        &mut bytemuck::cast_slice_mut(&mut self.words)
            [..self.len * self.kind.size() / size_of::<T>()]
    }

    pub fn get(&self, index: usize) -> Value {
        with_element!(self.kind, T => self.slice::<T>()[index].into())
    }

    /// Stores a value that the type can hold.
    pub fn set(&mut self, index: usize, value: Value) {
        with_element!(self.kind, T => self.slice_mut::<T>()[index] = cast!(value, T));
    }

    /// Copies `other` in from index `start`, casting each cell to this type.
    pub fn copy_from(&mut self, start: usize, other: &Buffer) {
        let kind = self.kind;
        convert((other.kind, other.slice()), (kind, &mut self.slice_mut()[start * kind.size()..]));
    }
}

/// A grid's cells, in native byte order.
pub(crate) enum Cells {
    Owned(Buffer),
    /// A suitably aligned part of the input, used where it lies.
    InPlace(CellType, Source, Range<usize>),
}

impl Cells {
    /// The cells that a part of the input holds. They are copied only if swapped or unaligned.
    pub fn stored(
        kind: CellType,
        source: &Source,
        range: Range<usize>,
        is_swapped: bool,
    ) -> Result<Self> {
        let bytes = &source[range.clone()];
        if !is_swapped && bytes.as_ptr().addr().is_multiple_of(kind.size()) {
            return Ok(Self::InPlace(kind, source.clone(), range));
        }
        let mut buffer = Buffer::zeroed(kind, bytes.len() / kind.size())?;
        buffer.slice_mut().copy_from_slice(bytes);
        if is_swapped {
            swap_bytes(buffer.slice_mut(), kind.size());
        }
        Ok(Self::Owned(buffer))
    }

    /// Takes the same bytes as cells of another type of the same size.
    pub fn retype(&mut self, kind: CellType) {
        let (Self::Owned(Buffer { kind: own, .. }) | Self::InPlace(own, ..)) = self;
        *own = kind;
    }

    /// The cells in memory of their own, to be changed.
    pub fn to_mut(&mut self) -> Result<&mut Buffer> {
        match self {
            Self::Owned(buffer) => Ok(buffer),
            Self::InPlace(..) => {
                let mut copy = Buffer::zeroed(self.kind(), self.len())?;
                copy.slice_mut().copy_from_slice(self.slice::<u8>());
                *self = Self::Owned(copy);
                self.to_mut()
            }
        }
    }

    pub fn len(&self) -> usize {
        self.slice::<u8>().len() / self.kind().size()
    }

    pub fn get(&self, index: usize) -> Value {
        with_element!(self.kind(), T => self.slice::<T>()[index].into())
    }

    /// A copy in C order, of cells that lie in `shape`, with their axes put in `order`.
    pub fn transposed(&self, shape: &[usize], order: &[usize]) -> Result<Self> {
        // Bands of this many columns keep both the reads and the writes in the cache.
        const BAND: usize = 64;
        fn transpose<T: Copy>(from: &[T], to: &mut [T], shape: &[usize], order: &[usize]) {
            let from = ArrayViewD::from_shape(shape, from)
                .expect("the length was checked")
                .permuted_axes(order);
            let mut to =
                ArrayViewMutD::from_shape(from.shape(), to).expect("the length was checked");
            let last = Axis(shape.len() - 1);
            to.axis_chunks_iter_mut(last, BAND)
                .zip(from.axis_chunks_iter(last, BAND))
                .for_each(|(mut to, from)| to.assign(&from));
        }
        let mut buffer = Buffer::zeroed(self.kind(), self.len())?;
        with_width!(self.kind(), T => transpose::<T>(self.slice(), buffer.slice_mut(), shape, order));
        Ok(Self::Owned(buffer))
    }

    pub fn kind(&self) -> CellType {
        match self {
            Self::Owned(buffer) => buffer.kind,
            Self::InPlace(kind, ..) => *kind,
        }
    }

    pub fn slice<T: Pod>(&self) -> &[T] {
        match self {
            Self::Owned(buffer) => buffer.slice(),
            Self::InPlace(_, source, range) => bytemuck::cast_slice(&source[range.clone()]),
        }
    }
}
