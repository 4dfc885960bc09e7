//! A field's cells as a file stores them: in some type, with something in the gaps.

use std::io::{self, Write};
use std::ops::Range;

use gridway::{CellType, Field, Value, with_element};

use crate::cells::{Buffer, as_cell, fits_f64, limits, type_holding};
use crate::error::{Result, invalid};

const NAN: Value = Value::Float(f64::NAN);

pub(crate) struct Values<'a> {
    bytes: &'a [u8],
    own_type: CellType,
    reached: &'a [bool],
    pub shape: Vec<usize>,
    /// The type in the file.
    pub kind: CellType,
    /// What the file holds for walls and unreached cells.
    pub gap: Option<Value>,
}

impl<'a> Values<'a> {
    pub fn new(field: &'a Field) -> Self {
        let own_type = field.cell_type();
        let bytes = with_element!(own_type, T => field.values::<T>().and_then(|values| values.to_slice()).map(bytemuck::cast_slice));
        let reached = field.reached();
        let (bytes, flags) =
            bytes.zip(reached.to_slice()).expect("a field is in C order, in its own type");
        Self {
            bytes,
            own_type,
            reached: flags,
            shape: reached.shape().to_vec(),
            kind: own_type,
            gap: None,
        }
    }

    pub fn has_gaps(&self) -> bool {
        self.reached.contains(&false)
    }

    fn any(&self, mut test: impl FnMut(Value) -> bool) -> bool {
        with_element!(self.own_type, T => {
            bytemuck::cast_slice::<u8, T>(self.bytes).iter().zip(self.reached).any(|(&value, &reached)| reached && test(value.into()))
        })
    }

    /// Whether a cell that was reached holds `value`.
    pub fn holds(&self, value: Value) -> bool {
        self.any(|own| own == value)
    }

    /// Puts `gap` in the gaps, in a wider type if the field's own cannot hold it.
    pub fn fill(&mut self, gap: Value) -> Result<()> {
        let is_close = |held: &Value| held.to_f64().is_finite() == gap.to_f64().is_finite();
        let (low, high) = limits(self.own_type);
        let wider = || match as_cell(CellType::I64, gap) {
            Some(Value::Int(gap)) if !self.own_type.is_float() => {
                type_holding(low.min(gap), high.max(gap))
            }
            _ => None,
        };
        self.kind = if as_cell(self.own_type, gap).filter(is_close).is_some() {
            self.own_type
        } else if let Some(wider) = wider() {
            wider
        } else if self.own_type.size() < 8
            || !self.any(|value| matches!(value, Value::Int(whole) if !fits_f64(whole)))
        {
            CellType::F64
        } else {
            return Err(invalid!(
                "the field has gaps, and integers that a float would round, so {gap} cannot mark them; choose a mark from {low} to {high} with --fill"
            ));
        };
        self.gap = as_cell(self.kind, gap);
        Ok(())
    }

    pub fn fill_with_nan(&mut self) -> Result<()> {
        self.fill(NAN)
    }

    /// The first of `candidates` that no reached cell holds, even once a reader has rounded floats to f32.
    pub fn first_unused(&self, candidates: impl IntoIterator<Item = Value>) -> Result<Value> {
        let is_float = self.own_type.is_float();
        let is_unused = |gap: &Value| {
            !self.any(|own| own == *gap || is_float && own.to_f64() as f32 == gap.to_f64() as f32)
        };
        candidates.into_iter().find(is_unused).ok_or_else(|| {
            invalid!("the field holds every usual nodata value; choose one with --fill")
        })
    }

    /// Some cells in the file's type and native byte order.
    pub fn block(&self, range: Range<usize>) -> Result<Buffer> {
        let size = self.own_type.size();
        let mut block = Buffer::zeroed(self.own_type, range.len())?;
        block.slice_mut().copy_from_slice(&self.bytes[range.start * size..range.end * size]);
        let mut block = block.cast(self.kind)?;
        if let Some(gap) = self.gap {
            self.reached[range]
                .iter()
                .enumerate()
                .filter(|(_, reached)| !**reached)
                .for_each(|(index, _)| block.set(index, gap));
        }
        Ok(block)
    }

    pub fn write_binary(&self, out: &mut dyn Write) -> io::Result<()> {
        const BLOCK: usize = 1 << 16;
        let len = self.reached.len();
        (0..len).step_by(BLOCK).try_for_each(|start| {
            out.write_all(
                self.block(start..len.min(start + BLOCK)).map_err(io::Error::other)?.slice(),
            )
        })
    }

    /// Writes one line of cells so that they read back exactly, with `blank` for each gap.
    pub fn write_row(
        &self,
        out: &mut dyn Write,
        cells: impl Iterator<Item = usize>,
        separator: u8,
        blank: &str,
    ) -> io::Result<()> {
        let mut line = Vec::new();
        for index in cells {
            match with_element!(self.own_type, T => Value::from(bytemuck::cast_slice::<u8, T>(self.bytes)[index]))
            {
                _ if !self.reached[index] => line.extend(blank.as_bytes()),
                Value::Int(whole) => line.extend(itoa::Buffer::new().format(whole).as_bytes()),
                Value::Float(real) => serde_json::to_writer(&mut line, &real)?,
            }
            line.push(separator);
        }
        line.pop();
        line.push(b'\n');
        out.write_all(&line)
    }
}
