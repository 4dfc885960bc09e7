//! Reads a judge's input: N, then the numbers.
//!
//! The numbers may all be on one line, and a long row may be wrapped. Any other line that is not a
//! row is refused, even when the count comes out right: a number has slipped into the wrong row.

use std::fmt::Display;
use std::io::{self, IsTerminal, Read};
use std::num::{IntErrorKind, ParseIntError};
use std::path::Path;

use super::case::{Case, Layout};
use super::problem::Problem;
use crate::console;
use crate::error::Error;

/// No judge's input comes near this. It keeps an endless stream from filling the memory.
const MOST_BYTES: u64 = 256 << 20;

/// Reads a file, or standard input for `None` or `-`, and warns of what is outside the limits.
pub fn read(problem: &Problem, file: Option<&Path>) -> Result<Case, Error> {
    let file = file.filter(|path| *path != Path::new("-"));
    let name = file.unwrap_or(Path::new("standard input"));
    let source: Box<dyn Read> = match file {
        Some(path) => Box::new(std::fs::File::open(path).map_err(Error::file("read", name))?),
        None => Box::new(io::stdin()),
    };
    if file.is_none() && io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        console::note(format_args!("paste the input, then press {end} on a new line"));
    }
    let mut bytes = Vec::new();
    source.take(MOST_BYTES + 1).read_to_end(&mut bytes).map_err(Error::file("read", name))?;
    let refusal = |reason: String| Error::Input(format!("{}: {reason}", name.display()));
    if bytes.len() as u64 > MOST_BYTES {
        let megabytes = MOST_BYTES >> 20;
        return Err(refusal(format!("over {megabytes} MiB; use `gridway path` for such a grid")));
    }
    let text = gridway_io::decode_text(&bytes)
        .map_err(|_| refusal(format!("it is not text; give {}", describe(problem.layout))))?;
    let (case, warnings) = parse(problem, &text).map_err(refusal)?;
    warnings.iter().for_each(console::warn);
    Ok(case)
}

/// The input, with a warning for each limit that it breaks.
fn parse(problem: &Problem, text: &str) -> Result<(Case, Vec<String>), String> {
    let format = describe(problem.layout);
    let mut words = Words { text, at: 0, line: 1 };
    let first = words.next().ok_or_else(|| format!("it is empty; give {format}"))?;
    let size = first.integer().map_err(|reason| format!("{reason}. Give {format}"))?;
    let size = usize::try_from(size).ok().filter(|&size| size > 0).ok_or_else(|| {
        first.fault(format_args!("N must be at least 1, but is {size}. Give {format}"))
    })?;

    let (mut values, mut lines) = (Vec::new(), Vec::<Line>::new());
    let mut outside = None;
    for word in words {
        let value = word.integer()?;
        if outside.is_none() && !problem.values.contains(&value) {
            outside = Some((word, value));
        }
        values.push(value);
        match lines.last_mut() {
            Some(line) if line.first.line == word.line => line.count += 1,
            _ => lines.push(Line { first: word, count: 1 }),
        }
    }
    check_shape(problem.layout, size, first, &lines)
        .map_err(|reason| format!("{reason}. Give {format}"))?;

    let mut warnings = Vec::new();
    let mut warn = |what: String, low: &dyn Display, high: &dyn Display| {
        let name = problem.name;
        warnings.push(format!("{what} is outside {name}'s limits, {low} to {high}; solved anyway"));
    };
    if !problem.sizes.contains(&size) {
        warn(format!("N = {size}"), problem.sizes.start(), problem.sizes.end());
    }
    if let Some((word, value)) = outside {
        warn(word.fault(value), problem.values.start(), problem.values.end());
    }
    Ok((Case::of_values(problem.layout, size, values), warnings))
}

/// What a layout's input holds, in words.
fn describe(layout: Layout) -> String {
    match layout {
        Layout::Square => "N, then N rows of N numbers".into(),
        Layout::Triangle => "N, then N rows, row i with i numbers".into(),
        Layout::Columns(count) => format!("N, then N rows of {count} numbers"),
    }
}

/// The numbers after N that share a line.
struct Line<'a> {
    first: Word<'a>,
    count: usize,
}

impl<'a> Line<'a> {
    /// The word after the first `count`, or else the place where it is missing.
    fn after(&self, count: usize) -> Word<'a> {
        let words = Words { text: self.first.text, at: self.first.start, line: self.first.line };
        let word = words.take(self.count).nth(count.min(self.count - 1)).unwrap_or(self.first);
        if count < self.count { word } else { Word { start: word.end, ..word } }
    }
}

fn check_shape(layout: Layout, size: usize, first: Word, lines: &[Line]) -> Result<(), String> {
    let (wanted, found) = (layout.count(size), lines.iter().map(|line| line.count).sum::<usize>());
    let counted = wanted == found as u128;
    if counted && (lines.len() == 1 || rows_end_with_lines(layout, size, lines)) {
        return Ok(());
    }
    let shares_first_line = lines.first().is_some_and(|line| line.first.line == first.line);
    if shares_first_line && lines.len() > 1 {
        return Err(lines[0].first.fault("the first line should hold only N"));
    }
    let wrong_rows = || {
        let widths = (0..size).map(|row| (row, layout.width(size, row)));
        lines.iter().zip(widths).filter(|(line, (_, width))| line.count != *width)
    };
    let mostly_right = wrong_rows().count() * 2 <= lines.len();
    let are_rows = !shares_first_line && (counted || lines.len() == size || mostly_right);
    if let Some((line, (row, width))) = wrong_rows().next().filter(|_| are_rows) {
        let (row, count) = (row + 1, numbers(line.count));
        return Err(line
            .after(width)
            .fault(format_args!("row {row} has {count}, but N = {size} needs {width} there")));
    }
    let counts =
        format!("N = {size} needs {} after it, but the input has {found}", numbers(wanted));
    let mut before = 0;
    for line in lines {
        if (before + line.count) as u128 > wanted {
            let extra = line.after(wanted as usize - before);
            return Err(extra.fault(format_args!("too many numbers: {counts}")));
        }
        before += line.count;
    }
    let end =
        lines.last().map_or(Word { start: first.end, ..first }, |line| line.after(line.count));
    Err(end.fault(format_args!("too few numbers: {counts}")))
}

fn rows_end_with_lines(layout: Layout, size: usize, lines: &[Line]) -> bool {
    let mut counts = lines.iter().map(|line| line.count);
    (0..size).all(|row| {
        let (width, mut taken) = (layout.width(size, row), 0);
        while taken < width
            && let Some(count) = counts.next()
        {
            taken += count;
        }
        taken == width
    })
}

fn numbers(count: impl Display) -> String {
    let count = count.to_string();
    format!("{count} number{}", if count == "1" { "" } else { "s" })
}

/// A run of characters between spaces.
#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    start: usize,
    end: usize,
    line: usize,
    /// Its value if it is only a few digits, as nearly every word is. They are read in passing.
    plain: Option<i64>,
}

impl Word<'_> {
    fn fault(&self, reason: impl Display) -> String {
        let line = self.text[..self.start].rsplit('\n').next().unwrap_or_default();
        format!("line {}, column {}: {reason}", self.line, line.chars().count() + 1)
    }

    #[inline(always)]
    fn integer(&self) -> Result<i64, String> {
        match self.plain {
            Some(value) => Ok(value),
            None => self.text[self.start..self.end].parse().map_err(|error| self.refusal(&error)),
        }
    }

    #[cold]
    fn refusal(&self, error: &ParseIntError) -> String {
        const SHOWN: usize = 24;
        let word = &self.text[self.start..self.end];
        let reason = match error.kind() {
            IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => "does not fit in 64 bits",
            _ if word.contains([',', ';', '[']) => {
                "is not a whole number; a judge puts only spaces between numbers"
            }
            _ => "is not a whole number",
        };
        let shown: String = word.chars().take(SHOWN).collect();
        let more = if shown.len() < word.len() { "..." } else { "" };
        self.fault(format_args!("'{}{more}' {reason}", shown.escape_debug()))
    }
}

struct Words<'a> {
    text: &'a str,
    at: usize,
    line: usize,
}

impl<'a> Iterator for Words<'a> {
    type Item = Word<'a>;

    #[inline]
    fn next(&mut self) -> Option<Word<'a>> {
        const DIGITS_THAT_FIT: usize = 18;
        let (bytes, mut at) = (self.text.as_bytes(), self.at);
        while bytes.get(at)?.is_ascii_whitespace() {
            self.line += usize::from(bytes[at] == b'\n');
            at += 1;
        }
        let (start, mut value) = (at, 0_i64);
        while let Some(digit @ b'0'..=b'9') = bytes.get(at) {
            value = value.wrapping_mul(10).wrapping_add((digit - b'0').into());
            at += 1;
        }
        let digits_end = at;
        while bytes.get(at).is_some_and(|byte| !byte.is_ascii_whitespace()) {
            at += 1;
        }
        self.at = at;
        let plain = (at == digits_end && at - start <= DIGITS_THAT_FIT).then_some(value);
        Some(Word { text: self.text, start, end: at, line: self.line, plain })
    }
}
