//! A field's or a grid's cells as a file stores them: in some type, with something in the gaps.

use std::borrow::Cow;
use std::io::{self, Write};

use gridway::{CellType, Field, Grid, Value, with_element};

use crate::cells::{Buffer, as_cell, cast, convert, fits_f64, limits, type_holding};
use crate::error::{Error, Result, invalid};
use crate::memory;
use crate::messages::Setting;

const NAN: Value = Value::Float(f64::NAN);

/// Cells to write. Walls and unreached cells are their gaps.
pub struct Values<'a> {
    bytes: &'a [u8],
    own_type: CellType,
    reached: Cow<'a, [bool]>,
    pub(crate) shape: Vec<usize>,
    /// The type in the file.
    pub(crate) kind: CellType,
    /// What the file holds for walls and unreached cells.
    pub(crate) gap: Option<Value>,
    /// Whether they are cells of the dataset, and so in any unit of height that it declares.
    pub(crate) are_cells: bool,
}

impl<'a> Values<'a> {
    /// Those of a field.
    pub fn of_field(field: &'a Field) -> Self {
        let bytes = with_element!(field.cell_type(), T => bytes_of(field.values::<T>()));
        let reached = field.reached();
        let flags = reached.to_slice().expect("a field is in C order");
        let are_cells = field.objective().is_bottleneck();
        Self { are_cells, ..Self::new(field.cell_type(), bytes, flags.into(), reached.shape()) }
    }

    /// Those of any grid, such as one of labels.
    ///
    /// # Errors
    /// There is no memory for a flag a cell.
    pub fn of_grid(grid: &'a Grid) -> std::result::Result<Self, Error> {
        let bytes = with_element!(grid.cell_type(), T => bytes_of(grid.values::<T>()));
        let mut is_open = memory::zeroed(grid.shape().iter().product())?;
        grid.read_walls(0, &mut is_open);
        is_open.iter_mut().for_each(|flag| *flag = !*flag);
        Ok(Self::new(grid.cell_type(), bytes, is_open.into(), grid.shape()))
    }

    fn new(own_type: CellType, bytes: &'a [u8], reached: Cow<'a, [bool]>, shape: &[usize]) -> Self {
        Self {
            bytes,
            own_type,
            reached,
            shape: shape.to_vec(),
            kind: own_type,
            gap: None,
            are_cells: false,
        }
    }

    /// Says that they are the dataset's own cells.
    #[must_use]
    pub fn of_the_dataset(self) -> Self {
        Self { are_cells: true, ..self }
    }

    /// The values as `f64`, with NaN in the gaps. Large integers are rounded.
    pub(crate) fn into_floats(self) -> Self {
        Self { kind: CellType::F64, gap: Some(NAN), ..self }
    }

    /// One cell likewise.
    #[inline]
    pub(crate) fn float_at(&self, index: usize) -> f64 {
        let value: Value = with_element!(self.own_type, T => bytemuck::cast_slice::<u8, T>(self.bytes)[index].into());
        if self.reached[index] { value.to_f64() } else { f64::NAN }
    }

    pub(crate) fn has_gaps(&self) -> bool {
        self.reached.contains(&false)
    }

    fn any(&self, mut test: impl FnMut(Value) -> bool) -> bool {
        with_element!(self.own_type, T => {
            bytemuck::cast_slice::<u8, T>(self.bytes).iter().zip(&*self.reached).any(|(&value, &reached)| reached && test(value.into()))
        })
    }

    /// Whether a cell that was reached holds `value`.
    pub(crate) fn holds(&self, value: Value) -> bool {
        self.any(|own| own == value)
    }

    /// Puts `gap` in the gaps, in a wider type if the field's own cannot hold it.
    pub(crate) fn fill(&mut self, gap: Value) -> Result<()> {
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
                "the field has gaps, and integers that a float would round, so {gap} cannot mark them; choose a mark from {low} to {high} with ",
                Setting::FILL
            ));
        };
        self.gap = as_cell(self.kind, gap);
        Ok(())
    }

    pub(crate) fn fill_with_nan(&mut self) -> Result<()> {
        self.fill(NAN)
    }

    /// The first of `candidates` that no reached cell holds, even once a reader has rounded floats to f32.
    pub(crate) fn first_unused(
        &self,
        candidates: impl IntoIterator<Item = Value>,
    ) -> Result<Value> {
        let is_float = self.own_type.is_float();
        let is_unused = |gap: &Value| {
            !self.any(|own| own == *gap || is_float && own.to_f64() as f32 == gap.to_f64() as f32)
        };
        candidates.into_iter().find(is_unused).ok_or_else(|| {
            invalid!("the field holds every usual nodata value; choose one with ", Setting::FILL)
        })
    }

    /// Fills `out`, which is aligned, with cells from index `first` on, in the file's type and native byte order.
    #[allow(clippy::unnecessary_cast, reason = "it is needless for one cell type alone")]
    pub(crate) fn copy_to(&self, first: usize, out: &mut [u8]) {
        convert((self.own_type, &self.bytes[first * self.own_type.size()..]), (self.kind, out));
        let Some(gap) = self.gap else { return };
        with_element!(self.kind, T => {
            let (out, gap) = (bytemuck::cast_slice_mut::<u8, T>(out), cast!(gap, T));
            for (target, &reached) in out.iter_mut().zip(&self.reached[first..]) {
                *target = if reached { *target } else { gap };
            }
        })
    }

    pub(crate) fn write_binary(&self, out: &mut dyn Write) -> io::Result<()> {
        const BLOCK: usize = 1 << 16;
        let len = self.reached.len();
        let mut block = Buffer::zeroed(self.kind, BLOCK.min(len)).map_err(io::Error::other)?;
        (0..len).step_by(BLOCK).try_for_each(|first| {
            let bytes = &mut block.slice_mut()[..BLOCK.min(len - first) * self.kind.size()];
            self.copy_to(first, bytes);
            out.write_all(bytes)
        })
    }

    /// Writes one line of cells so that they read back exactly, with `blank` for each gap.
    pub(crate) fn write_row(
        &self,
        out: &mut dyn Write,
        cells: impl Iterator<Item = usize>,
        separator: u8,
        blank: &str,
    ) -> io::Result<()> {
        const PIECE: usize = 1 << 12;
        let mut line = Vec::new();
        for index in cells {
            if line.len() > PIECE {
                out.write_all(&line)?;
                line.clear();
            }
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

fn bytes_of<T: bytemuck::Pod>(cells: Option<ndarray::ArrayViewD<'_, T>>) -> &[u8] {
    bytemuck::cast_slice(
        cells.and_then(|cells| cells.to_slice()).expect("cells are in C order, in their own type"),
    )
}
