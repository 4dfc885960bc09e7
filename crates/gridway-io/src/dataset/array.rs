//! A dataset over an array that another library holds.

use gridway::internal::Survey;
use gridway::{CellType, Value};

use super::Dataset;
use crate::cells::{Buffer, Cells};
use crate::content::{Content, Reading};
use crate::error::{Error, invalid};
use crate::interpret::{self, Labels, Lengths};
use crate::options::shape_text;
use crate::source::{Lent, Source};
use crate::{Format, ReadOptions, half};

/// An array, and what a file would say about it. Its nodata value, reference system and wrapping are among the options.
pub struct Array {
    /// The type of its cells.
    pub kind: CellType,
    /// Whether they are floats of 16 bits that were widened. Nodata, classes and comparisons are then rounded to 16 bits.
    pub is_half: bool,
    /// Under `labels`, the lengths of their [`axes`](Labels::axes). A line has the shape `[1, n]`.
    pub shape: Vec<usize>,
    /// In C order and native byte order; not copied if they are aligned. Without them, the dataset only describes.
    pub cells: Option<Lent<u8>>,
    /// A flag for each cell, in C order.
    pub walls: Option<Lent<bool>>,
    /// Whether only the cells on and below the diagonal count.
    pub is_triangle: bool,
    /// Its dimensions and attributes, which mean what they do in a netCDF file.
    pub labels: Option<Labels>,
}

impl Array {
    /// One with no cells, of which nothing more is known.
    pub fn new(kind: CellType, shape: &[usize]) -> Self {
        Self {
            kind,
            is_half: false,
            shape: shape.to_vec(),
            cells: None,
            walls: None,
            is_triangle: false,
            labels: None,
        }
    }
}

impl Dataset {
    /// A dataset that borrows an array. Its rows keep their order, whichever way north is.
    ///
    /// # Errors
    /// The cells, the walls or the coordinates do not fit the shape, or an option is not usable.
    pub fn over(array: Array, options: &ReadOptions) -> Result<Self, Error> {
        let Array { kind, is_half, shape, cells, walls, is_triangle, labels } = array;
        let mut content = borrowed(kind, shape, cells, walls)?;
        (content.is_half, content.is_triangle) = (is_half, is_triangle);
        let rounded = |nodata: Value| Value::Float(half::nearest(nodata.to_f64()));
        let nodata = if is_half { options.nodata.map(rounded) } else { options.nodata };
        let options = &ReadOptions { nodata, ..options.clone() };
        let mut reading =
            Reading { source: &Source::from_bytes(Vec::new()), options, notes: Vec::new() };
        if let Some(labels) = labels {
            let axes = labels.axes()?;
            let sides = (axes.len() == 1)
                .then_some(1)
                .into_iter()
                .chain(axes.iter().map(|&axis| labels.dimensions[axis].len));
            if !sides.eq(content.shape.iter().copied()) {
                return Err(invalid!(
                    "the dimensions do not make a grid of ",
                    shape_text(&content.shape)
                ));
            }
            labels.describe(&axes, &mut content, &mut reading)?;
        }
        Ok(Self { survey: None, ..Self::new(content, reading)? })
    }

    /// A part of an array that is too large to hold, with its walls and scale applied as they would be to the whole.
    ///
    /// # Errors
    /// The cells do not fit the shape.
    pub fn chunk(&self, shape: &[usize], cells: Lent<u8>) -> Result<Self, Error> {
        let mut content = borrowed(self.stored_type, shape.to_vec(), Some(cells), None)?;
        (content.encoding, content.is_map) = (self.content.encoding.clone(), self.is_map());
        let mut notes = Vec::new();
        interpret::apply(&mut content, Some(1), &mut notes)?;
        Ok(Self {
            ingredients: Vec::new(),
            modes: None,
            content,
            path: None,
            lengths: Lengths::default(),
            notes,
            survey: None,
            ..*self
        })
    }

    /// Promises that the array will not change, so that what a search checks of it is checked once.
    #[must_use]
    pub fn constant(self) -> Self {
        Self { survey: Some(Survey::default()), ..self }
    }
}

fn borrowed(
    kind: CellType,
    shape: Vec<usize>,
    cells: Option<Lent<u8>>,
    walls: Option<Lent<bool>>,
) -> Result<Content, Error> {
    let len = ReadOptions { max_cells: u64::MAX, ..ReadOptions::default() }.admit(&shape)?;
    let Some(cells) = cells else {
        return Ok(Content::new(Format::Npy, shape, Cells::Owned(Buffer::zeroed(kind, 0)?)));
    };
    if len.checked_mul(kind.size()) != Some(cells.len())
        || walls.as_ref().is_some_and(|walls| walls.len() != len)
    {
        return Err(invalid!(
            "the cells or their walls do not make a grid of ",
            shape_text(&shape)
        ));
    }
    let source = Source::from_lent(cells);
    let cells = Cells::stored(kind, &source, 0..source.len(), false)?;
    Ok(Content { lent_walls: walls, ..Content::new(Format::Npy, shape, cells) })
}
