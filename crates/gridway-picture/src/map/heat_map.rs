//! Cells as colours.

use std::iter::repeat_n;

use super::catchments::{HUES, Hues};
use super::frame::Frame;
use super::surface::{Sample, Surface};
use super::view::View;
use crate::drawing::{Colour, Drawing, Image};
use crate::picture::Picture;
use crate::scale::{SHADES, Scale};
use crate::style::{UNREACHED, VEIL, WALL};

/// A thinner map is stretched to this, so that one row of cells can still be seen.
const THINNEST: f64 = 72.0;
/// The opacity of colours through which a background is to show.
pub(super) const GLAZE: u8 = 200;

/// The largest size of the view's proportions that fits in `room`.
pub(super) fn size(view: &View, room: (f64, f64)) -> (f32, f32) {
    let aspect = view.aspect();
    let (width, height) = ((room.1 * aspect).min(room.0), (room.0 / aspect).min(room.1));
    (width.max(THINNEST).round() as f32, height.max(THINNEST).round() as f32)
}

/// What a surface's values are painted with.
pub(super) enum Paint {
    Scale(Scale),
    Hues(Hues),
}

impl Paint {
    pub fn colour(&self, value: f64) -> Colour {
        match self {
            Self::Scale(scale) => scale.shade(scale.entry(value)),
            Self::Hues(hues) => HUES[usize::from(hues.entry(value as usize))],
        }
    }

    /// Paints the open cells at `opacity`, and the unreached ones in `unreached`.
    pub fn draw(
        &self,
        drawing: &mut Drawing,
        picture: &Picture,
        frame: Frame,
        surface: &Surface,
        opacity: u8,
        unreached: Colour,
    ) {
        let shades: Vec<_> = match self {
            Self::Scale(scale) => scale.shades().collect(),
            Self::Hues(_) => HUES.into(),
        };
        let first_other = shades.len() as u8;
        let entry = |sample: Sample| match (sample, self) {
            (Sample::Open(value), Self::Scale(scale)) => scale.entry(value),
            (Sample::Open(start), Self::Hues(hues)) => hues.entry(start as usize),
            (Sample::Wall, _) => first_other,
            (Sample::Unreached, _) => first_other + 1,
            (Sample::Blank, _) => first_other + 2,
        };
        let shades = shades.into_iter().map(|shade| shade.with_opacity(opacity));
        let palette = shades.chain([WALL, unreached, Colour::CLEAR]).collect();
        lay(drawing, frame, surface.image(picture, palette, |index| entry(surface.samples[index])));
    }
}

/// Paints a surface in pale greys, to lie under a field.
pub(super) fn draw_in_grey(
    drawing: &mut Drawing,
    picture: &Picture,
    frame: Frame,
    surface: &Surface,
) {
    let scale = Scale::new(surface.values(), false);
    let grey = |entry: u8| UNREACHED.under(Colour::rgb(0xa9_a6_a0).with_opacity(entry));
    let palette = (0..SHADES).map(grey).chain([Colour::CLEAR]).collect();
    let entry =
        |index: usize| surface.samples[index].value().map_or(SHADES, |value| scale.entry(value));
    lay(drawing, frame, surface.image(picture, palette, entry));
}

/// Fades the samples where `membership` is under a half.
pub(super) fn draw_veil(
    drawing: &mut Drawing,
    picture: &Picture,
    frame: Frame,
    membership: &Surface,
) {
    let entry = |index: usize| u8::from(is_faded(membership.samples[index]));
    lay(drawing, frame, membership.image(picture, vec![Colour::CLEAR, VEIL], entry));
}

pub(super) fn is_faded(membership: Sample) -> bool {
    membership.value().is_some_and(|share| share < 0.5)
}

/// Lays an image with one pixel a sample over the frame. Its palette has a clear entry.
pub(super) fn lay(drawing: &mut Drawing, frame: Frame, image: Image) {
    drawing.image(if frame.view.is_pyramid { pyramid(image) } else { image }, frame.rect);
}

/// Centres each row of a triangle. Rows move by half cells, so every pixel becomes two.
fn pyramid(image: Image) -> Image {
    let clear = image.palette.iter().position(|&colour| colour == Colour::CLEAR).unwrap_or(0) as u8;
    let (columns, rows) = (image.columns, image.rows());
    let mut pixels = Vec::with_capacity(2 * image.pixels.len());
    for (row, line) in image.pixels.chunks(columns).enumerate() {
        let indent = repeat_n(clear, (rows - 1 - row) * columns / rows);
        pixels.extend(indent.chain(line.iter().flat_map(|&pixel| [pixel; 2])).take(2 * columns));
    }
    Image { columns: 2 * columns, pixels, ..image }
}
