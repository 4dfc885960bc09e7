//! Lines and numbers as Fortran writes them.

use gridway::CellType;

use crate::ReadOptions;
use crate::cells::Buffer;
use crate::error::{Error, Result, quote};
use crate::options::shape_text;

#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn error(&self, message: String) -> Error {
        Error::at(self.text, self.at, message)
    }

    /// The error for a next line that does not hold `what`.
    pub fn lacks(&self, what: &str) -> Error {
        self.error(format!("this line should hold {what}"))
    }

    /// The rest of the line, which should hold `what`.
    pub fn line(&mut self, what: &str) -> Result<&'a str> {
        let Some(line) = self.rest().split_inclusive('\n').next() else {
            return Err(self.error(format!("the file is cut short: it ends before {what}")));
        };
        self.at += line.len();
        Ok(line.trim())
    }

    /// The numbers that open the next line, up to seven. There must be so many.
    pub fn fields(&mut self, least: usize, what: &str) -> Result<Vec<f64>> {
        let (before, mut line) = (*self, Scanner::new(self.line(what)?));
        let fields: Vec<f64> = std::iter::from_fn(|| line.number()).take(7).collect();
        match fields.len() >= least && fields.iter().all(|field| field.is_finite()) {
            true => Ok(fields),
            false => Err(before.lacks(what)),
        }
    }

    /// A line of just three whole numbers above zero.
    pub fn counts(&mut self) -> Result<[usize; 3]> {
        const WHAT: &str = "the number of points along each of three axes";
        let before = *self;
        let counts = self.line(WHAT)?.split_whitespace().take(4).map(|word| word.parse().ok());
        match counts.collect::<Option<Vec<usize>>>().as_deref() {
            Some(&[a, b, c]) if a.min(b).min(c) > 0 => Ok([a, b, c]),
            _ => Err(before.lacks(WHAT)),
        }
    }

    #[inline]
    pub fn skip_space(&mut self) {
        self.at = self.text.len() - self.rest().trim_ascii_start().len();
    }

    /// The next number, if one comes next.
    #[inline]
    pub fn number(&mut self) -> Option<f64> {
        self.skip_space();
        let bytes = self.rest().as_bytes();
        let (number, length) = match fast_float2::parse_partial(bytes).ok()? {
            (number, length) if bytes.get(length).is_none_or(u8::is_ascii_whitespace) => {
                (number, length)
            }
            (number, length) => fortran(self.rest(), number, length)?,
        };
        self.at += length;
        Some(number)
    }

    /// Reads the numbers of a block of `shape`, and keeps those with a place that `keeps` takes, as a grid of `counts`.
    pub fn block(
        &mut self,
        shape: &[usize],
        counts: [usize; 3],
        options: &ReadOptions,
        keeps: impl Fn(usize) -> bool,
    ) -> Result<Buffer> {
        let total = shape.iter().fold(1, |total: usize, &side| total.saturating_mul(side));
        let cut_short = |scanner: &Self, held: String| {
            scanner.error(format!(
                "the file is cut short or damaged: its header claims {} numbers, but {held}",
                shape_text(shape)
            ))
        };
        if total > self.rest().len().div_ceil(2) {
            return Err(cut_short(self, format!("only {} bytes follow", self.rest().len())));
        }
        let mut cells = Buffer::zeroed(CellType::F64, options.admit(&counts)?)?;
        let mut slots = cells.slice_mut::<f64>().iter_mut();
        for place in 0..total {
            let Some(number) = self.number() else {
                return Err(cut_short(
                    self,
                    match self.rest().split_whitespace().next() {
                        Some(word) => format!("{} comes after {place}", quote(word)),
                        None => format!("it ends after {place}"),
                    },
                ));
            };
            if keeps(place)
                && let Some(slot) = slots.next()
            {
                *slot = number;
            }
        }
        match self.rest().is_empty() && has_lost_its_exponent(self.text) {
            true => Err(cut_short(self, "it ends within the last".into())),
            false => Ok(cells),
        }
    }

    /// The error for numbers beyond those that the header claims.
    pub fn surplus(&self, shape: &[usize]) -> Error {
        self.error(format!(
            "the file is damaged: its header claims {} numbers, but more follow",
            shape_text(shape)
        ))
    }

    /// Fails unless the text ends after a block of `shape`.
    pub fn finish(mut self, shape: &[usize]) -> Result<()> {
        self.skip_space();
        if self.rest().is_empty() { Ok(()) } else { Err(self.surplus(shape)) }
    }
}

/// The number that opens `text`, and its length, where no space follows what reads as `number`.
#[cold]
fn fortran(text: &str, number: f64, length: usize) -> Option<(f64, usize)> {
    let (digits, rest) = text.split_at(length);
    let marked = rest.strip_prefix(['D', 'd']);
    let signed = marked.unwrap_or(rest);
    let unsigned = signed.strip_prefix(['+', '-']).or(marked)?;
    let after = unsigned.trim_start_matches(|letter: char| letter.is_ascii_digit());
    // An exponent of three digits takes the place of its E. Any other sign opens a number that fills its field.
    if marked.is_none() && (unsigned.len() - after.len() != 3 || after.starts_with('.')) {
        return Some((number, length));
    }
    let exponent = &signed[..signed.len() - after.len()];
    Some((format!("{digits}e{exponent}").parse().ok()?, text.len() - after.len()))
}

/// Whether the last number has less of an exponent than the few before it, which are all written alike.
fn has_lost_its_exponent(text: &str) -> bool {
    let lengths = |word: &str| {
        let (digits, exponent) = word.split_once(['e', 'E']).unwrap_or((word, ""));
        (digits.trim_start_matches('-').len(), exponent.len())
    };
    let words: Vec<_> = text.split_ascii_whitespace().rev().take(4).map(lengths).collect();
    matches!(words[..], [last, a, b, c] if a == b && b == c && last.1 < a.1)
}
