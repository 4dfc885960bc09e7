//! NAMD/Colvars grids, such as a `.pmf`: `# 2`, then `# lower width count periodic` for each axis.

use super::scan::{Columns, PLAIN, Points, check_axes, last_grid, note_column, value_column};
use crate::Format;
use crate::axis::Axis;
use crate::content::{Content, Reading};
use crate::error::{Error, Result};

/// What the header says of an axis.
struct Declared {
    /// The lower edge and the width of a bin. Colvars pads these too little, so they may run together.
    bins: Option<[f64; 2]>,
    count: usize,
    is_periodic: bool,
}

fn header(text: &str) -> Option<Vec<Declared>> {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let count: u8 =
        lines.next()?.strip_prefix('#')?.trim().parse().ok().filter(|&count| count > 0)?;
    let axis = |_| {
        let words: Vec<_> = lines.next()?.strip_prefix('#')?.split_whitespace().take(5).collect();
        let [bins @ .., count, periodic @ ("0" | "1")] = &words[..] else { return None };
        let bins = match bins {
            [lower, width] => Some([lower.parse().ok()?, width.parse().ok()?]),
            [both]
                if both.len() > 9 && both.bytes().all(|byte| b"0123456789.e+-".contains(&byte)) =>
            {
                None
            }
            _ => return None,
        };
        Some(Declared { bins, count: count.parse().ok()?, is_periodic: *periodic == "1" })
    };
    (0..count).map(axis).collect()
}

pub fn recognises(text: &str) -> bool {
    header(text).is_some()
}

pub fn read(text: &str, reading: &mut Reading) -> Result<Content> {
    let grid = last_grid(text, |rest| recognises(rest.text), reading);
    let expected = "expected `# 2`, then `# lower width count periodic` for each axis";
    let axes = header(grid.text).ok_or_else(|| Error::at(text, grid.at, expected))?;
    check_axes(axes.len())?;
    let first = grid.lines().find(|line| !line.is_remark() && !line.trim().text.is_empty());
    let width = first.map_or(0, |line| line.words().take(1 << 10).count()).max(axes.len() + 1);
    let coordinates: Vec<_> = (0..axes.len()).collect();
    let value = value_column(&vec![String::new(); width], &coordinates, axes.len(), reading)?;
    if width > axes.len() + 1 {
        note_column(value + 1, reading);
    }
    let points =
        Points::scan(text, grid, &Columns { dialect: PLAIN, width, coordinates, value }, reading)?;
    let axis = |(number, (Declared { bins, count, is_periodic }, values)): (
        usize,
        (Declared, &Vec<f64>),
    )| {
        let name = format!("cv{number}");
        Ok(match bins {
            Some([lower, step]) => {
                Axis { first: lower + step / 2.0, step, is_periodic, ..Axis::counted(&name, count) }
            }
            None => Axis { count, is_periodic, ..Axis::through(&name, values)? },
        })
    };
    let axes: Vec<_> =
        (1..).zip(axes.into_iter().zip(&points.coordinates)).map(axis).collect::<Result<_>>()?;
    points.into_grid(Format::Colvars, &axes, reading)
}
