//! Hillshade: the shadows and the lit slopes of a surface under a sun in the page's upper left.

use super::surface::Surface;
use crate::drawing::{Colour, Image, Rect};
use crate::picture::Picture;

/// Heights are stretched until their mean slope is this, so that plains and mountains both show, in any unit.
const MEAN_SLOPE: f64 = 0.5;
/// The mean slope is that of about so many samples.
const MEAN_OF: usize = 50_000;
/// The palette's entries on each side of level ground.
const STEPS: u8 = 24;
const DARKEST: f32 = 165.0;
const BRIGHTEST: f32 = 120.0;

/// A see-through image to lay over the colours, at a `strength` of up to 1.
pub(super) fn shading(picture: &Picture, surface: &Surface, rect: Rect, strength: f32) -> Image {
    let pixel_size = (
        f64::from(rect.width) / surface.columns as f64,
        f64::from(rect.height) / surface.rows() as f64,
    );
    let (count, slope) = (surface.samples.len(), |index| slope(surface, index, pixel_size));
    // An odd stride does not fall into step with rows whose length is a power of two.
    let slopes = (0..count).step_by((count / MEAN_OF) | 1).filter_map(slope);
    let sloping = slopes.map(|(right, down)| right.hypot(down)).filter(|size| size.is_normal());
    let (sum, count) = sloping.fold((0.0, 0.0), |(sum, count), size| (sum + size, count + 1.0));
    let stretch = if sum > 0.0 { MEAN_SLOPE * count / sum } else { 0.0 };

    let entry = |(right, down): (f64, f64)| {
        let (right, down) = (right * stretch, down * stretch);
        // The sun stands 45 degrees high. Level ground gets 1, and a slope that faces the sun √2.
        let light =
            (1.0 + (right + down) * 0.5_f64.sqrt()) / (1.0 + right * right + down * down).sqrt();
        let change = if light < 1.0 { light - 1.0 } else { (light - 1.0) / (2.0_f64.sqrt() - 1.0) };
        ((change.clamp(-1.0, 1.0) + 1.0) * f64::from(STEPS) + 0.5) as u8
    };
    let colour = |entry: u8| match (f32::from(entry) - f32::from(STEPS)) / f32::from(STEPS) {
        change @ ..0.0 => {
            Colour::rgb(0x1a_20_2c).with_opacity((-change * strength * DARKEST) as u8)
        }
        change => Colour::WHITE.with_opacity((change * strength * BRIGHTEST) as u8),
    };
    surface.image(picture, (0..=2 * STEPS).map(colour).collect(), |index| {
        slope(index).map_or(STEPS, entry)
    })
}

/// The rise for each unit of the page, rightwards and downwards. It is one-sided beside a wall or the border.
fn slope(surface: &Surface, index: usize, (width, height): (f64, f64)) -> Option<(f64, f64)> {
    let own = surface.samples[index].value()?;
    let rise = |position: usize, count: usize, stride: usize| {
        let before = (position > 0).then(|| surface.samples[index - stride].value()).flatten();
        let after =
            (position + 1 < count).then(|| surface.samples[index + stride].value()).flatten();
        let run = if before.is_some() && after.is_some() { 2.0 } else { 1.0 };
        (after.unwrap_or(own) - before.unwrap_or(own)) / run
    };
    let (row, column) = (index / surface.columns, index % surface.columns);
    Some((
        rise(column, surface.columns, 1) / width,
        rise(row, surface.rows(), surface.columns) / height,
    ))
}
