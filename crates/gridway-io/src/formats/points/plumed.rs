//! PLUMED grids, such as the `fes.dat` of `plumed sum_hills`.

use std::collections::HashMap;
use std::f64::consts::PI;

use super::scan::{Columns, PLAIN, Points, check_axes, last_grid, note_column, value_column};
use crate::Format;
use crate::axis::Axis;
use crate::content::{Content, Reading};
use crate::error::{Error, Result, invalid, quote};
use crate::message;
use crate::messages::Setting;
use crate::placement::{TOLERANCE, is_one_turn};
use crate::text::Span;

/// The words after `#!` in each line of the opening comments.
fn directives(text: Span<'_>) -> impl Iterator<Item = Vec<Span<'_>>> {
    let opening = text
        .lines()
        .map(Span::trim)
        .take_while(|line| line.text.is_empty() || line.text.starts_with('#'));
    opening
        .filter(|line| line.text.starts_with("#!"))
        .map(|line| line.split_at(2).1.words().take(1 << 10).collect())
}

pub fn recognises(text: &str) -> bool {
    directives(Span::whole(text))
        .any(|words| words.first().is_some_and(|word| word.text == "FIELDS"))
}

pub fn read(text: &str, reading: &mut Reading) -> Result<Content> {
    let (mut names, mut settings) = (Vec::new(), HashMap::new());
    let is_opening = |rest: Span| {
        rest.text.strip_prefix("#!").is_some_and(|rest| rest.trim_start().starts_with("FIELDS"))
    };
    let grid = last_grid(text, is_opening, reading);
    for words in directives(grid) {
        match &words[..] {
            [first, fields @ ..] if first.text == "FIELDS" => {
                names = fields.iter().map(|field| field.text.to_owned()).collect()
            }
            [first, key, value] if first.text == "SET" => drop(settings.insert(key.text, *value)),
            _ => {}
        }
    }
    let setting = |key: &str, name: &str| settings.get(format!("{key}_{name}").as_str()).copied();
    let axis_count = names
        .iter()
        .take_while(|name| setting("nbins", name).or(setting("min", name)).is_some())
        .count();
    if axis_count == 0 || axis_count == names.len() {
        return Err(invalid!(
            "this is not a PLUMED grid, which has a `#! FIELDS` line and `#! SET nbins_…` lines; turn a HILLS file into one with `plumed sum_hills`"
        ));
    }
    check_axes(axis_count)?;
    let coordinates: Vec<_> = (0..axis_count).collect();
    let value = value_column(&names, &coordinates, axis_count, reading)?;
    if names[axis_count + 1..].iter().any(|name| !name.starts_with('d')) {
        note_column(quote(&names[value]), reading);
    }
    let points = Points::scan(
        text,
        grid,
        &Columns { dialect: PLAIN, width: names.len(), coordinates, value },
        reading,
    )?;

    let mut axes = Vec::new();
    for (name, values) in names.iter().zip(&points.coordinates) {
        let number = |key| {
            let parse = |word: Span| {
                parse_number(word.text).ok_or_else(|| {
                    Error::at(text, word.at, format!("{} is not a number", quote(word.text)))
                })
            };
            setting(key, name).map(parse).transpose()
        };
        let is_periodic =
            setting("periodic", name).is_some_and(|word| word.text.eq_ignore_ascii_case("true"));
        let mut seen = Axis { is_periodic, ..Axis::through(name, values)? };
        axes.push(match (number("min")?, number("max")?, number("nbins")?) {
            (Some(min), Some(max), Some(bins)) if min < max && bins >= 1.0 => {
                // PLUMED leaves out the end of a period. OPES calls a part of one periodic too, and writes both ends.
                let has_both_ends = seen.count > 1 && (seen.last() - max).abs() < seen.step * TOLERANCE;
                if is_periodic && has_both_ends && !is_one_turn(max - min, seen.step) {
                    seen.is_periodic = false;
                    reading.note(message![format!("{} is called periodic, but covers only a part of a period, so it does not wrap unless ", quote(name)), Setting::WRAP, " says so"]);
                }
                declared(seen, min, max, bins.round())
            }
            _ => seen,
        });
    }
    points.into_grid(Format::Plumed, &axes, reading)
}

/// The axis that the header describes. Writers differ on whether `nbins` counts points or the steps between them,
/// and on whether the points are at the edges or the centres of bins, so the points decide.
fn declared(seen: Axis, min: f64, max: f64, bins: f64) -> Axis {
    let misfit = |steps: f64| ((max - min) / steps - seen.step).abs();
    let usual = if seen.is_periodic { [bins, bins - 1.0] } else { [bins - 1.0, bins] };
    let is_other = seen.count > 1
        && misfit(usual[1]) < misfit(usual[0])
        && misfit(usual[1]) < seen.step * TOLERANCE;
    let steps = usual[usize::from(is_other)].max(1.0);
    let step = (max - min) / steps;
    let is_centred = (((seen.first - min) / step).fract() - 0.5).abs() < TOLERANCE;
    let count = (steps as usize).saturating_add(usize::from(!seen.is_periodic && !is_centred));
    Axis { first: if is_centred { min + step / 2.0 } else { min }, step, count, ..seen }
}

/// A number, or a multiple of π such as `-pi`, `2*pi` or `pi/2`.
fn parse_number(text: &str) -> Option<f64> {
    let lower = text.to_lowercase();
    let Some((factor, divisor)) = lower.split_once("pi") else {
        return text.parse().ok().filter(|number: &f64| number.is_finite());
    };
    let factor = match factor.trim_end_matches('*') {
        "" | "+" => 1.0,
        "-" => -1.0,
        factor => factor.parse().ok()?,
    };
    let divisor: f64 =
        if divisor.is_empty() { 1.0 } else { divisor.strip_prefix('/')?.parse().ok()? };
    Some(factor * PI / divisor).filter(|number| number.is_finite())
}
