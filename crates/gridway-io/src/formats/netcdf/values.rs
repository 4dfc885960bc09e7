//! A variable's cells, as they are stored.

use gridway::{CellType, Value, with_element};
use ndarray::ArrayD;
use netcdf_reader::{NcFile, NcFormat, NcSliceInfo, NcSliceInfoElem, NcType, NcVariable};

use super::bits::Bits;
use super::container::unreadable;
use super::variable::{Chosen, cell_type};
use crate::cells::{Buffer, Cells, as_cell, cast, with_width};
use crate::content::Reading;
use crate::deflate::DEFLATE_RATIO;
use crate::error::{Result, invalid};
use crate::memory;
use crate::options::shape_text;

/// netCDF 4 stores no chunk that was never written, so a small file may hold this many bytes of cells.
const SPARSE_BYTES: u64 = 256 << 20;

/// The bytes of so many cells, unless the file could not hold them.
pub fn check_size(
    file: &NcFile,
    shape: &[usize],
    cell_size: usize,
    reading: &Reading,
) -> Result<usize> {
    let bytes = shape.iter().fold(cell_size, |bytes, &side| bytes.saturating_mul(side));
    let size = reading.source.len() as u64;
    let most = match file.format() {
        NcFormat::Nc4 | NcFormat::Nc4Classic => {
            size.saturating_mul(DEFLATE_RATIO).max(SPARSE_BYTES)
        }
        _ => size,
    };
    if bytes as u64 > most {
        return Err(invalid!(
            "the netCDF file is cut short, damaged or nearly empty: it claims ",
            shape_text(shape),
            " cells in {size} bytes"
        ));
    }
    Ok(bytes)
}

pub fn read(file: &NcFile, chosen: &Chosen, reading: &Reading) -> Result<Cells> {
    let (shape, stored) = (chosen.shape(), cell_type(chosen.variable).unwrap_or(CellType::U8));
    let bytes = check_size(file, &shape, stored.size(), reading)?;
    let mut cells = Buffer::zeroed(stored, reading.options.admit(&shape)?)?;
    // The library unpacks a chunk, which may be all the cells, through buffers of its own.
    memory::ensure_room(bytes.saturating_mul(3).saturating_add(8 << 20))?;
    let whole = NcSliceInfoElem::Slice { start: 0, end: u64::MAX, step: 1 };
    let selections = chosen
        .layers
        .iter()
        .map(|layer| layer.map_or(whole.clone(), |layer| NcSliceInfoElem::Index(layer as u64)))
        .collect();
    let (path, slice) = (&chosen.path, &NcSliceInfo { selections });
    let is_whole = chosen.variable.num_elements().is_ok_and(|len| len == cells.len as u64);
    match file.as_classic() {
        Some(file) if is_whole => {
            with_element!(stored, T => file.read_variable_into(path, cells.slice_mut::<T>()))
                .map_err(unreadable)
        }
        Some(file) => with_element!(stored, T => {
            take(file.read_variable_slice::<T>(path, slice), cells.slice_mut(), |cell| cell)
        }),
        None if is_whole => {
            file.read_variable_native_bytes_into(path, cells.slice_mut()).map_err(unreadable)
        }
        None => with_width!(stored, T => {
            take(file.read_variable_slice::<Bits<T>>(path, slice), cells.slice_mut(), |bits| bits.0)
        }),
    }?;
    Ok(Cells::Owned(cells))
}

fn take<Read: Copy, T>(
    layer: netcdf_reader::Result<ArrayD<Read>>,
    cells: &mut [T],
    convert: impl Fn(Read) -> T,
) -> Result<()> {
    let layer = layer.map_err(unreadable)?;
    if layer.len() != cells.len() {
        return Err(invalid!("the netCDF file is damaged: a layer is not of its variable's shape"));
    }
    cells.iter_mut().zip(&layer).for_each(|(cell, &read)| *cell = convert(read));
    Ok(())
}

/// The value of cells that were never written, if there are any.
#[allow(clippy::unnecessary_cast, reason = "it is needless for one cell type alone")]
pub fn unwritten(variable: &NcVariable, cells: &Cells) -> Option<Value> {
    let fill = as_cell(cells.kind(), default_fill(&variable.dtype)?)?;
    with_element!(cells.kind(), T => cells.slice::<T>().contains(&cast!(fill, T))).then_some(fill)
}

/// What cells that were never written hold. Bytes have too few values to spare one.
fn default_fill(kind: &NcType) -> Option<Value> {
    Some(match kind {
        NcType::Short => (-32_767).into(),
        NcType::UShort => u16::MAX.into(),
        NcType::Int => (-2_147_483_647).into(),
        NcType::UInt => u32::MAX.into(),
        NcType::Int64 => (i64::MIN + 2).into(),
        NcType::UInt64 => (u64::MAX - 1).into(),
        NcType::Float | NcType::Double => 9.969_209_968_386_869e36.into(),
        _ => return None,
    })
}
