//! Which axes wrap, and the cells that a wrapped axis would hold twice.

use gridway::Wrap;

use super::stretch;
use crate::content::{Content, Reading};
use crate::error::{Result, count, invalid, quote};
use crate::messages::Setting;
use crate::placement::{TOLERANCE, is_one_turn};

/// Wraps the axes that the user names, or else the file's periodic ones and the longitudes of a whole globe.
pub fn settle(content: &mut Content, reading: &mut Reading) -> Result<()> {
    let last = content.shape.len() - 1;
    match (reading.options.wrap.as_deref(), content.crs.as_ref().zip(content.placement.as_ref())) {
        (Some(wanted), _) => content.periodic_axes = parse(content, wanted)?,
        (None, Some((crs, placement)))
            if cells_in_a_turn(content, last).is_some()
                || stretch::circles_the_globe(crs, placement, &content.shape) =>
        {
            content.periodic_axes = vec![last];
        }
        (None, _) => return Ok(()),
    }
    for axis in content.periodic_axes.clone() {
        let side = content.shape[axis];
        if let Some(kept) = cells_in_a_turn(content, axis).filter(|&kept| kept < side) {
            content.shorten(axis, kept)?;
            let noun = ["layer", "row", "column"][3 - content.shape.len() + axis];
            reading.note(format!(
                "left out {} at the end, where the wrapped axis is back at its start",
                count(side - kept, noun)
            ));
        }
    }
    Ok(())
}

fn axis_named(content: &Content, name: &str) -> Option<usize> {
    let names = &content.placement.as_ref()?.names;
    let is_longitude = is_geographic(content) && ["lon", "longitude"].contains(&name);
    let found = (names.iter().position(|own| own == name))
        .or_else(|| names.iter().position(|own| own.eq_ignore_ascii_case(name)))
        .or(is_longitude.then_some(0))?;
    Some(content.shape.len() - 1 - found)
}

fn parse(content: &Content, text: &str) -> Result<Vec<usize>> {
    let axes = content.shape.len() as isize;
    let mut wrapped = Vec::new();
    for part in text.split(',').map(str::trim) {
        wrapped.extend(match (part.parse(), axis_named(content, part)) {
            (Ok(Wrap::None), _) if !text.contains(',') => vec![],
            (Ok(Wrap::All), _) => (0..axes).collect(),
            (Ok(Wrap::Rows), _) => vec![0],
            (Ok(Wrap::Cols), _) => vec![-1],
            (Ok(Wrap::Axes(numbers)), _) => numbers,
            (_, Some(axis)) => vec![axis as isize],
            (Ok(_), None) => {
                return Err(invalid!(Setting::WRAP.to(part), " cannot stand beside other axes"));
            }
            (Err(error), None) => {
                let names = content.placement.iter().flat_map(|placement| &placement.names);
                let names =
                    names.map(|name| quote(name)).reduce(|all, name| format!("{all}, {name}"));
                return Err(invalid!(format!(
                    "{error}{}",
                    names.map_or(String::new(), |names| format!(", or the file's axes {names}"))
                )));
            }
        });
    }
    if let Some(axis) = wrapped.iter().find(|axis| !(-axes..axes).contains(axis)) {
        return Err(invalid!(format!(
            "cannot wrap axis {axis}: this grid has axes 0 to {}",
            axes - 1
        )));
    }
    Ok((0..axes)
        .filter(|axis| wrapped.contains(axis) || wrapped.contains(&(axis - axes)))
        .map(|axis| axis as usize)
        .collect())
}

fn is_geographic(content: &Content) -> bool {
    content.crs.as_ref().is_some_and(|crs| crs.is_geographic)
}

/// The cells that make one turn of an angle, if this axis is one and has as many.
fn cells_in_a_turn(content: &Content, axis: usize) -> Option<usize> {
    let placement = content.placement.as_ref().filter(|placement| !placement.is_rotated())?;
    let (coordinate, side) = (content.shape.len() - 1 - axis, content.shape[axis]);
    let step = placement.sides()[coordinate];
    if let Some(crs) = &content.crs {
        let cells = 360.0 / crs.degrees_per_unit() / step;
        let is_whole = (cells - cells.round()).abs() < TOLERANCE
            && (1.0..=side as f64).contains(&cells.round());
        return (is_geographic(content) && coordinate == 0 && is_whole)
            .then_some(cells.round() as usize);
    }
    // With no reference system, only the usual ends of an angle tell that it is one: -180 and 180, or 0 and 2π.
    let (low, high) = *placement.extent(&content.shape).get(coordinate)?;
    let (first, last) = (low + step / 2.0, high - step / 2.0);
    let has_usual_ends = first.abs().min((first + last).abs()) < step * TOLERANCE;
    (has_usual_ends && is_one_turn(last - first, step)).then_some(side - 1)
}
