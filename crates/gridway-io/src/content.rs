//! What a reader works with, and what it gives back.

use gridway::{CellType, Value};

use crate::cells::{Buffer, Cells};
use crate::crs::Crs;
use crate::error::{Note, Result};
use crate::messages::Message;
use crate::placement::Placement;
use crate::source::{Lent, Source};
use crate::text::Gathered;
use crate::{Format, ReadOptions, Setting, half, memory, message, units};

/// What a reader works with.
pub(crate) struct Reading<'a> {
    pub source: &'a Source,
    pub options: &'a ReadOptions,
    pub notes: Vec<Note>,
}

impl Reading<'_> {
    pub fn note(&mut self, message: impl Into<Message>) {
        self.notes.push(Note::new(message));
    }

    /// Says that longitudes and latitudes of no named system are taken to be WGS 84's, unless the user names one.
    pub fn note_wgs84(&mut self) {
        if self.options.crs.is_none() {
            self.note(message![
                "took the longitudes and latitudes to be in WGS 84; ",
                Setting::CRS,
                " names another system"
            ]);
        }
    }
}

/// What a file holds and declares. `cells` and `walls` have one item for each cell of `shape`, in C order.
pub(crate) struct Content {
    pub format: Format,
    pub shape: Vec<usize>,
    pub cells: Cells,
    pub walls: Option<Vec<bool>>,
    /// More walls, of an array's own mask.
    pub lent_walls: Option<Lent<bool>>,
    pub nodata: Option<Value>,
    pub encoding: Encoding,
    /// Whether `encoding` has been applied.
    pub is_decoded: bool,
    /// Whether the cells are floats of 16 bits, widened.
    pub is_half: bool,
    pub is_triangle: bool,
    /// Whether it is a part of a larger map.
    pub is_cut: bool,
    pub placement: Option<Placement>,
    pub crs: Option<Crs>,
    /// Whether the axes run east and north, even with no reference system.
    pub is_map: bool,
    pub periodic_axes: Vec<usize>,
    /// The unit of each coordinate as the file spells it, X first.
    pub axis_units: Vec<String>,
    /// Why the lengths of steps cannot be told from `placement`.
    pub length_doubt: Option<Message>,
    /// The unit of the cells, as the file spells it.
    pub value_unit: Option<String>,
    /// Whether the cells grow downwards.
    pub is_depth: bool,
}

/// What the stored numbers stand for.
#[derive(Clone)]
pub(crate) struct Encoding {
    /// Those that mark walls.
    pub missing: Vec<Value>,
    /// The least and the greatest that do not.
    pub valid: [Option<f64>; 2],
    /// Whether a usual marker far from the other values does too.
    pub seeks_markers: bool,
    /// A factor, and an offset to add.
    pub scale: [f64; 2],
    /// Whether small types are scaled in 32 bits.
    pub is_single: bool,
}

impl Content {
    pub fn new(format: Format, shape: Vec<usize>, cells: Cells) -> Self {
        Self {
            format,
            shape,
            cells,
            walls: None,
            lent_walls: None,
            nodata: None,
            encoding: Encoding {
                missing: Vec::new(),
                valid: [None; 2],
                seeks_markers: true,
                scale: [1.0, 0.0],
                is_single: false,
            },
            is_decoded: false,
            is_half: false,
            is_triangle: false,
            is_cut: false,
            placement: None,
            crs: None,
            is_map: false,
            periodic_axes: Vec::new(),
            axis_units: Vec::new(),
            length_doubt: None,
            value_unit: None,
            is_depth: false,
        }
    }

    pub fn from_text(format: Format, shape: Vec<usize>, gathered: Gathered) -> Self {
        Self { walls: gathered.walls, ..Self::new(format, shape, Cells::Owned(gathered.cells)) }
    }

    pub fn add_walls(&mut self, more: Option<Vec<bool>>) {
        match (&mut self.walls, more) {
            (Some(walls), Some(more)) => {
                walls.iter_mut().zip(more).for_each(|(wall, more)| *wall |= more)
            }
            (walls @ None, more) => *walls = more,
            (Some(_), None) => {}
        }
    }

    /// A number as the cells would hold it if they are floats, so that 0.1 meets the cells that were written as 0.1.
    pub fn rounded(&self, number: f64) -> f64 {
        match self.cells.kind() {
            _ if self.is_half => half::nearest(number),
            CellType::F32 => f64::from(number as f32),
            _ => number,
        }
    }

    /// The unit that the file gives a coordinate, counted from X.
    pub fn unit_along(&self, coordinate: usize) -> Option<&str> {
        self.axis_units.get(coordinate).map(String::as_str).filter(|unit| !units::is_blank(unit))
    }

    /// The metres in that unit, if it is a length. A reference system speaks for X and Y.
    pub fn metres_along(&self, coordinate: usize) -> Option<f64> {
        match self
            .crs
            .as_ref()
            .filter(|crs| coordinate < 2 && (crs.is_geographic || crs.unit.is_some()))
        {
            Some(crs) => crs.metres_per_unit(),
            None => units::metres_in(self.unit_along(coordinate)?),
        }
    }

    /// Reverses the rows of a map that has south in its first. It has no walls yet.
    pub fn put_north_first(&mut self) -> Result<()> {
        let (Some(placement), &[rows, cols], true) =
            (&mut self.placement, &self.shape[..], self.is_map)
        else {
            return Ok(());
        };
        if placement.transform()[5] > 0.0 {
            placement.reverse_rows(rows);
            let row_size = cols * self.cells.kind().size();
            let mut rows = self.cells.to_mut()?.slice_mut::<u8>().chunks_mut(row_size);
            while let Some((top, bottom)) = rows.next().zip(rows.next_back()) {
                top.swap_with_slice(bottom);
            }
        }
        Ok(())
    }

    /// Keeps the first `kept` cells along an axis.
    pub fn shorten(&mut self, axis: usize, kept: usize) -> Result<()> {
        fn copy<T: Copy>(from: &[T], to: &mut [T], run: usize, kept_run: usize) {
            to.chunks_mut(kept_run)
                .zip(from.chunks(run))
                .for_each(|(to, from)| to.copy_from_slice(&from[..kept_run]));
        }
        let inner: usize = self.shape[axis + 1..].iter().product();
        let (run, kept_run) = (self.shape[axis] * inner, kept * inner);
        let (kind, len) = (self.cells.kind(), self.cells.len() / run * kept_run);
        let mut cells = Buffer::zeroed(kind, len)?;
        copy::<u8>(
            self.cells.slice(),
            cells.slice_mut(),
            run * kind.size(),
            kept_run * kind.size(),
        );
        let (own, lent) = (self.walls.take(), self.lent_walls.take());
        for walls in own.as_deref().into_iter().chain(lent.as_ref().map(|lent| &lent[..])) {
            let mut shorter = memory::zeroed(len)?;
            copy(walls, &mut shorter, run, kept_run);
            self.add_walls(Some(shorter));
        }
        (self.cells, self.shape[axis]) = (Cells::Owned(cells), kept);
        Ok(())
    }
}
