//! Values that mark missing data in a file that does not say so.

use gridway::{Value, with_element};

use crate::cells::{as_cell, cast};
use crate::content::Content;
use crate::error::Result;
use crate::{nodata, parallel};

#[rustfmt::skip]
const USUAL: &[f32] = &[
    -999.0, -999.9, -9999.0, -9999.9, -32767.0, -32768.0, -99999.0, -999_999.0, -9_999_999.0, -2_147_483_648.0,
    9_999_999.0, 1e20, -1e20, 1e30, -1e30, -1e34, 1e35, 1e36, 9.969_21e36,
];
/// The ends of 16-bit types. In an image, they are only its brightest pixels.
const USUAL_ON_MAPS: &[f32] = &[32767.0, 65535.0];
/// A marker is far from the data if no value comes up to this share of it.
const NEAR: f64 = 0.75;
/// The most values that one pass leaves out.
const SKIPPED: usize = 4;

/// Whether a value may mark missing data in any file with coordinates.
pub fn is_usual_marker(value: Value) -> bool {
    is_among(USUAL, value) || nodata::is_extreme(value.to_f64())
}

fn is_among(usual: &[f32], value: Value) -> bool {
    usual.contains(&(value.to_f64() as f32))
}

/// The usual markers among the cells that lie far from all other values. Most grids take one pass.
pub fn find(content: &Content, declared: &[Value], threads: Option<usize>) -> Result<Vec<Value>> {
    let is_usual =
        |&value: &Value| is_usual_marker(value) || content.is_map && is_among(USUAL_ON_MAPS, value);
    let held = declared.iter().filter_map(|&value| as_cell(content.cells.kind(), value));
    let mut skipped: Vec<_> = held.filter(|value| value.to_f64().is_finite()).take(2).collect();
    let known = skipped.len();
    let rest = loop {
        let ends = extremes(content, &skipped, threads)?;
        let mut found: Vec<_> = ends.into_iter().flatten().filter(is_usual).collect();
        found.dedup();
        if found.is_empty() || skipped.len() + found.len() > SKIPPED {
            break ends.map(|ends| ends.map(Value::to_f64));
        }
        skipped.extend(found);
    };
    let is_far = |&marker: &Value| match rest {
        // Writers add nines to their nodata value where -9999 is data.
        _ if marker.to_f64() == -9999.0 && declared.iter().any(|own| own.to_f64() == -99999.0) => {
            false
        }
        // A mask of nothing and all.
        Some([0.0, 0.0]) if is_among(USUAL_ON_MAPS, marker) => false,
        ends => ends.into_iter().flatten().all(|end| end / marker.to_f64() < NEAR),
    };
    let is_open = |&marker: &Value| {
        let is_its =
            |(index, &is_wall): (usize, &bool)| !is_wall && content.cells.get(index) == marker;
        !declared.contains(&marker)
            && content.walls.as_ref().is_none_or(|walls| walls.iter().enumerate().any(is_its))
    };
    Ok(skipped.drain(known..).filter(is_far).filter(is_open).collect())
}

/// The lowest and the highest finite cell, but for those that are `skipped`.
#[allow(clippy::unnecessary_cast, reason = "it is needless for one cell type alone")]
fn extremes(
    content: &Content,
    skipped: &[Value],
    threads: Option<usize>,
) -> Result<Option<[Value; 2]>> {
    const PIECE: usize = 1 << 20;
    let pieces: Vec<_> = (0..content.cells.len()).step_by(PIECE).collect();
    let of_piece = |start: usize| {
        Ok(with_element!(content.cells.kind(), T => {
            let cells = &content.cells.slice::<T>()[start..];
            let skipped: Vec<T> = skipped.iter().map(|&value| cast!(value, T)).collect();
            extremes_of(&cells[..cells.len().min(PIECE)], &skipped, [T::MIN, T::MAX]).map(|ends| ends.map(Value::from))
        }))
    };
    let widest = |[low, high]: [Value; 2], [other_low, other_high]: [Value; 2]| {
        [
            if other_low < low { other_low } else { low },
            if other_high > high { other_high } else { high },
        ]
    };
    Ok(parallel::run(threads, pieces, of_piece)?.into_iter().flatten().reduce(widest))
}

/// Separate lanes with no branch let the compiler use vectors, for floats too.
fn extremes_of<T: Copy + PartialOrd>(
    cells: &[T],
    skipped: &[T],
    [least, most]: [T; 2],
) -> Option<[T; 2]> {
    const LANES: usize = 64;
    let (mut lows, mut highs) = ([most; LANES], [least; LANES]);
    let is_all = skipped.is_empty();
    let skipped: [T; SKIPPED] =
        std::array::from_fn(|at| *skipped.get(at).or(skipped.first()).unwrap_or(&most));
    for run in cells.chunks(LANES) {
        for ((low, high), &cell) in lows.iter_mut().zip(&mut highs).zip(run) {
            let counts =
                is_all | skipped.iter().fold(true, |counts, &other| counts & (cell != other));
            *low = if counts & (cell < *low) & (cell >= least) { cell } else { *low };
            *high = if counts & (cell > *high) & (cell <= most) { cell } else { *high };
        }
    }
    let low = lows.into_iter().reduce(|low, next| if next < low { next } else { low })?;
    let high = highs.into_iter().reduce(|high, next| if next > high { next } else { high })?;
    (low <= high).then_some([low, high])
}
