//! NumPy's `.npy`, versions 1 to 3.

use std::io::{self, Write};

use gridway::CellType;

use crate::cells::{Buffer, Cells, type_from_code, type_letter};
use crate::content::{Content, Reading};
use crate::error::{Result, invalid, quote, unsupported};
use crate::options::shape_text;
use crate::source::Source;
use crate::{Format, half};

const MAGIC: &[u8] = b"\x93NUMPY";
/// Far above any header of an array of numbers.
pub const LARGEST_HEADER: usize = 1 << 16;
const NATIVE_ORDER: char = if cfg!(target_endian = "little") { '<' } else { '>' };

pub struct Header {
    pub shape: Vec<usize>,
    descr: String,
    is_fortran: bool,
    pub data_start: usize,
}

impl Header {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let damaged = || invalid!("the .npy header is damaged or cut short");
        let (start, length) = match *bytes.strip_prefix(MAGIC).ok_or_else(damaged)? {
            [1, _, a, b, ..] => (10, usize::from(u16::from_le_bytes([a, b]))),
            [2 | 3, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d]) as usize),
            [version @ 4..=255, ..] => {
                return Err(unsupported!(".npy version {version} is not supported"));
            }
            _ => return Err(damaged()),
        };
        let dictionary = bytes[start..]
            .get(..length)
            .filter(|_| length <= LARGEST_HEADER)
            .ok_or_else(damaged)?;
        let dictionary = String::from_utf8_lossy(dictionary).replace('"', "'");
        let entry = |key: &str| {
            Some(
                dictionary
                    .split_once(&format!("'{key}'"))?
                    .1
                    .trim_start()
                    .strip_prefix(':')?
                    .trim_start(),
            )
        };
        let parse = || {
            let descr = entry("descr")?;
            let descr = if descr.starts_with('[') {
                "|V0"
            } else {
                descr.strip_prefix('\'')?.split_once('\'')?.0
            };
            let order = entry("fortran_order")
                .filter(|order| order.starts_with("True") || order.starts_with("False"))?;
            let sides =
                entry("shape")?.strip_prefix('(')?.split_once(')')?.0.split(',').map(str::trim);
            // Python 2 wrote long integers with an L.
            let shape = sides
                .filter(|side| !side.is_empty())
                .map(|side| side.trim_end_matches('L').parse().ok())
                .collect::<Option<_>>()?;
            Some(Self {
                shape,
                descr: descr.to_owned(),
                is_fortran: order.starts_with("True"),
                data_start: start + length,
            })
        };
        parse().ok_or_else(damaged)
    }

    /// The type that the cells will have, and the bytes of each in the file.
    fn cell_type(&self) -> Result<(CellType, usize)> {
        let code = self.descr.trim_start_matches(['<', '>', '|', '=']);
        let mut characters = code.chars();
        let (letter, size) =
            (characters.next().unwrap_or(' '), characters.as_str().parse().unwrap_or(0));
        let what = match (letter, type_from_code(letter, size)) {
            (_, Some(kind)) => return Ok((kind, size)),
            _ if code == "b1" => return Ok((CellType::U8, 1)),
            _ if code == "f2" => return Ok((CellType::F32, 2)),
            ('O', _) => "Python objects",
            ('V', _) => "records",
            ('c', _) => "complex numbers",
            ('U' | 'S', _) => "strings",
            ('M' | 'm', _) => "dates or times",
            _ => &format!("cells of type {}", quote(code)),
        };
        Err(unsupported!("the array holds {what}; save it as integers or floats of up to 64 bits"))
    }

    /// The bytes that the cells take, if the file has that many and the grid may be read.
    pub fn check(&self, file_size: u64, reading: &Reading) -> Result<usize> {
        let (_, size) = self.cell_type()?;
        let held = file_size.saturating_sub(self.data_start as u64);
        let needed = self.shape.iter().try_fold(size, |bytes, &side| bytes.checked_mul(side));
        let Some(needed) = needed.filter(|&needed| needed as u64 <= held) else {
            return Err(invalid!(format!(
                "the array is cut short: its header claims {} cells, but only {held} bytes follow",
                shape_text(&self.shape)
            )));
        };
        reading.options.admit(&self.shape)?;
        Ok(needed)
    }
}

/// Reads `source`, which is the input or a member of an archive.
pub fn read(source: &Source, reading: &mut Reading) -> Result<Content> {
    let header = Header::parse(source)?;
    let (kind, size) = header.cell_type()?;
    let range =
        header.data_start..header.data_start + header.check(source.len() as u64, reading)?;
    if range.end < source.len() {
        reading.note(format!("{} bytes after the array were ignored", source.len() - range.end));
    }
    let bytes = &source[range.clone()];
    let len = bytes.len() / size;
    let is_swapped =
        size > 1 && header.descr.starts_with(['<', '>']) && !header.descr.starts_with(NATIVE_ORDER);
    let is_half = size != kind.size();
    let mut cells = if is_half {
        let halves = bytes.as_chunks().0.iter().map(|&bits| u16::from_ne_bytes(bits));
        let floats =
            halves.map(|bits| half::to_f32(if is_swapped { bits.swap_bytes() } else { bits }));
        let mut buffer = Buffer::collect(kind, len, floats)?;
        half::match_nodata(&mut buffer, reading.options.nodata, f64::round_ties_even);
        Cells::Owned(buffer)
    } else {
        Cells::stored(kind, source, range, is_swapped)?
    };
    if header.is_fortran {
        let (stored, order): (Vec<_>, Vec<_>) =
            header.shape.iter().copied().zip(0..header.shape.len()).rev().unzip();
        cells = cells.transposed(&stored, &order)?;
    }
    Ok(Content { is_half, ..Content::new(Format::Npy, header.shape, cells) })
}

/// Writes what goes before the cells, which follow in C order and native byte order.
pub fn write_header(out: &mut dyn Write, kind: CellType, shape: &[usize]) -> io::Result<()> {
    let sides: Vec<_> = shape.iter().map(usize::to_string).collect();
    let order = if kind.size() == 1 { '|' } else { NATIVE_ORDER };
    let dictionary = format!(
        "{{'descr': '{order}{}{}', 'fortran_order': False, 'shape': ({}), }}",
        type_letter(kind),
        kind.size(),
        sides.join(", ")
    );
    let length = (10 + dictionary.len() + 1).next_multiple_of(64) - 10;
    out.write_all(&[MAGIC, &[1, 0], &(length as u16).to_le_bytes()].concat())?;
    writeln!(out, "{dictionary:0$}", length - 1)
}
