//! The one interpretation: what the things that a file or an array declares mean for a search.
//!
//! A reader only reports, in a [`Content`]. Gaps, scales, slices, wrapping and lengths are decided here, so that
//! every format and every front agrees.

mod attributes;
mod gaps;
mod labels;
mod lengths;
mod mapping;
mod markers;
mod stretch;
mod wrap;

pub use attributes::{Attribute, Attributes};
pub(crate) use gaps::{apply, decode};
pub use labels::{Dimension, Labels};
pub(crate) use lengths::{Lengths, Spacing, looks_like_degrees};
pub(crate) use markers::is_usual_marker;

use crate::content::{Content, Reading};
use crate::crs::Crs;
use crate::error::{Result, invalid};
use crate::messages::Setting;
use crate::placement::Placement;

/// Brings `content` to what it means, and measures its steps.
pub(crate) fn settle(content: &mut Content, reading: &mut Reading) -> Result<Lengths> {
    content.placement.as_ref().map_or(Ok(()), Placement::check)?;
    if let Some(text) = &reading.options.crs {
        if content.shape.len() != 2 || content.placement.as_ref().is_none_or(Placement::is_line) {
            return Err(invalid!(
                Setting::CRS,
                " needs a file that gives its cells X and Y coordinates"
            ));
        }
        let mut crs = Crs::from_user(text)?;
        crs.height_unit = crs.height_unit.or(content.crs.as_ref().and_then(|own| own.height_unit));
        content.crs = Some(crs);
    }
    content.is_map = content.shape.len() == 2
        && (content.is_map
            || content.crs.is_some()
            || content.placement.as_ref().is_some_and(|it| it.is_from_gis));
    decode(content, reading)?;
    wrap::settle(content, reading)?;
    let lengths = Lengths::of(content)?;
    // A reference system places a plane.
    content.crs.take_if(|_| content.shape.len() == 3);
    Ok(lengths)
}

/// A file's volume of one slice is a plane.
pub(crate) fn flatten(content: &mut Content) {
    let Some(axis) =
        content.shape.iter().position(|&side| side == 1).filter(|_| content.shape.len() == 3)
    else {
        return;
    };
    content.shape.remove(axis);
    content.periodic_axes.retain(|&own| own != axis);
    content.periodic_axes.iter_mut().for_each(|own| *own -= usize::from(*own > axis));
    let coordinate = 2 - axis;
    content.placement = content.placement.take().map(|placement| placement.without(coordinate));
    if coordinate < content.axis_units.len() {
        content.axis_units.remove(coordinate);
    }
    content.crs.take_if(|_| axis > 0);
}
