//! Nodata values that lost digits, or changed type, on their way into a file.

use gridway::{CellType, Value};

use crate::cells::Cells;
use crate::error::Result;

/// Gives the very value of `nodata` to every float cell that plainly stands for it.
pub(crate) fn match_roundings(cells: &mut Cells, nodata: Value) -> Result<()> {
    // Every type and every way of printing keeps a small whole number exact.
    let may_be_rounded =
        |nodata: &f64| nodata.is_finite() && (nodata.fract() != 0.0 || nodata.abs() > 16_777_216.0);
    let Some(nodata) = Some(nodata.to_f64()).filter(may_be_rounded) else { return Ok(()) };
    let (single, is_near_limit) = (nodata as f32, is_extreme(nodata));
    let stands_for_it = |cell: f64| match is_near_limit {
        true => is_extreme(cell) && (cell < 0.0) == (nodata < 0.0),
        false => cell as f32 == single && single.is_normal(),
    };
    macro_rules! replace {
        ($type:ty) => {{
            let is_rounding = |cell: $type| cell != nodata as $type && stands_for_it(cell.into());
            if cells.slice::<$type>().iter().any(|&cell| is_rounding(cell)) {
                let roundings = cells
                    .to_mut()?
                    .slice_mut::<$type>()
                    .iter_mut()
                    .filter(|cell| is_rounding(**cell));
                roundings.for_each(|cell| *cell = nodata as $type);
            }
        }};
    }
    match cells.kind() {
        CellType::F32 if is_near_limit => replace!(f32),
        CellType::F64 => replace!(f64),
        _ => {}
    }
    Ok(())
}

/// Whether a number is the end of a float type's range, printed with any number of digits.
pub(crate) fn is_extreme(number: f64) -> bool {
    let (size, single) = (number.abs(), f64::from(f32::MAX));
    (single / 4.0..single * 1.01).contains(&size) || (f64::MAX / 4.0..=f64::MAX).contains(&size)
}
