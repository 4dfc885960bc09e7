//! From stored numbers to cells: which are walls, and what the others stand for.

use gridway::{CellType, Value, with_element};

use super::markers;
use crate::cells::{Buffer, Cells, as_cell, cast};
use crate::content::{Content, Encoding, Reading};
use crate::error::{Note, Result};
use crate::messages::Setting;
use crate::{memory, message, nodata};

/// Adds the user's choices to the file's encoding, and applies it unless that is done.
pub(crate) fn decode(content: &mut Content, reading: &mut Reading) -> Result<()> {
    if content.is_decoded {
        return Ok(());
    }
    let (options, encoding) = (reading.options, &mut content.encoding);
    if options.ignores_nodata {
        (content.nodata, encoding.missing, encoding.valid) = (None, Vec::new(), [None; 2]);
    }
    encoding.missing.splice(..0, options.nodata.into_iter().chain(content.nodata));
    encoding.missing.dedup();
    // NaN is a wall anyway.
    let nans: Vec<_> = encoding.missing.extract_if(.., |value| value.to_f64().is_nan()).collect();
    encoding.missing.extend(nans);
    encoding.seeks_markers &= !options.ignores_nodata && content.placement.is_some();
    apply(content, options.threads, &mut reading.notes)
}

/// Makes walls of the missing and invalid cells, then applies the scale.
pub(crate) fn apply(
    content: &mut Content,
    threads: Option<usize>,
    notes: &mut Vec<Note>,
) -> Result<()> {
    let mut missing = content.encoding.missing.clone();
    for &value in &missing {
        nodata::match_roundings(&mut content.cells, value)?;
    }
    if let Encoding { valid: valid @ ([Some(_), _] | [_, Some(_)]), .. } = content.encoding {
        content.add_walls(outside(&content.cells, valid)?);
    }
    if content.encoding.seeks_markers {
        for marker in markers::find(content, &missing, threads)? {
            notes.push(Note::new(message![
                "cells of {marker} are walls, as that usually marks missing data and lies far from the other values; ",
                Setting::NODATA.to("none"),
                " keeps them"
            ]));
            missing.insert(missing.partition_point(|own| !own.to_f64().is_nan()), marker);
        }
    }
    let Encoding { scale, is_single, .. } = content.encoding;
    let is_scaled = scale != [1.0, 0.0];
    // The engine compares one value itself, which spares a mask.
    content.nodata = (!is_scaled && !missing.is_empty()).then(|| missing.remove(0));
    let kind = content.cells.kind();
    missing.retain(|&value| as_cell(kind, value).is_some_and(|held| !held.to_f64().is_nan()));
    if !missing.is_empty() {
        content.add_walls(holding(&content.cells, &missing)?);
    }
    if is_scaled {
        content.is_half = false;
        content.cells =
            Cells::Owned(scaled(&content.cells, content.walls.take(), scale, is_single)?);
        let [scale, offset] = scale.map(|number| match f64::from(number as f32) == number {
            true => (number as f32).to_string(),
            false => number.to_string(),
        });
        notes
            .push(Note::new(format!("applied the file's scale of {scale} and offset of {offset}")));
    }
    content.is_decoded = true;
    Ok(())
}

#[allow(clippy::unnecessary_cast, reason = "it is needless for one cell type alone")]
fn holding(cells: &Cells, values: &[Value]) -> Result<Option<Vec<bool>>> {
    let mut walls = memory::zeroed::<bool>(cells.len())?;
    with_element!(cells.kind(), T => for &value in values {
        let value = cast!(value, T);
        walls.iter_mut().zip(cells.slice::<T>()).for_each(|(wall, &cell)| *wall |= cell == value);
    });
    Ok(walls.contains(&true).then_some(walls))
}

#[allow(clippy::unnecessary_cast, reason = "it is needless for one cell type alone")]
fn outside(cells: &Cells, [low, high]: [Option<f64>; 2]) -> Result<Option<Vec<bool>>> {
    let (low, high) = (low.unwrap_or(f64::NEG_INFINITY), high.unwrap_or(f64::INFINITY));
    with_element!(cells.kind(), T => {
        memory::flags(cells.len(), cells.slice::<T>().iter().map(|&cell| (cell as f64) < low || cell as f64 > high))
    })
}

/// The values that the cells stand for, with NaN for walls.
#[allow(clippy::unnecessary_cast, reason = "it is needless for one cell type alone")]
fn scaled(
    cells: &Cells,
    walls: Option<Vec<bool>>,
    [scale, offset]: [f64; 2],
    is_single: bool,
) -> Result<Buffer> {
    let (kind, len) = (cells.kind(), cells.len());
    let mut scaled = with_element!(kind, T => {
        let stored = cells.slice::<T>().iter();
        match is_single && (kind.size() <= 2 || kind == CellType::F32) {
            true => Buffer::collect(CellType::F32, len, stored.map(|&cell| cell as f32 * scale as f32 + offset as f32)),
            false => Buffer::collect(CellType::F64, len, stored.map(|&cell| cell as f64 * scale + offset)),
        }
    })?;
    for (index, _) in walls.iter().flatten().enumerate().filter(|(_, is_wall)| **is_wall) {
        scaled.set(index, Value::Float(f64::NAN));
    }
    Ok(scaled)
}
