//! Draws a small grid as text. Brackets carry every mark, so colour only adds to them.

use anstyle::{AnsiColor, Style};
use gridway::Cell;

use super::text::{self, Align};

/// More rows than this are no longer taken in at a glance.
const MOST_ROWS: usize = 30;
const GAP: &str = "     ";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Plain,
    /// `[5]`
    Route,
    /// `<5>`: the cell that the text is about.
    Focus,
    /// `(5)`: just outside a region.
    Rim,
    Faded,
}

impl Mark {
    pub fn around(self, text: &str) -> String {
        let coloured = |colour: AnsiColor| Style::new().fg_color(Some(colour.into()));
        let (open, close, style) = match self {
            Self::Plain => (' ', ' ', Style::new()),
            Self::Route => ('[', ']', coloured(AnsiColor::Cyan).bold()),
            Self::Focus => ('<', '>', coloured(AnsiColor::Yellow).bold().invert()),
            Self::Rim => ('(', ')', coloured(AnsiColor::Magenta)),
            Self::Faded => return format!(" {} ", text::styled(Style::new().dimmed(), text)),
        };
        text::styled(style, format_args!("{open}{text}{close}"))
    }
}

/// One titled view of a grid: the text and the mark of each cell.
pub type Panel<'a> = (String, &'a dyn Fn(Cell) -> (String, Mark));

/// The shape that panels share.
pub struct Board<'a> {
    pub shape: &'a [usize],
    pub is_triangle: bool,
    /// The number of the first row and column.
    pub origin: usize,
}

impl Board<'_> {
    /// The panels side by side, or one under another where `width` needs it. `None` if a panel
    /// does not fit by itself.
    pub fn draw(&self, panels: &[Panel], width: usize) -> Option<Vec<String>> {
        let &[rows, cols] = self.shape else { return None };
        if rows > MOST_ROWS || cols > width {
            return None;
        }
        let drawn: Vec<Vec<String>> = panels.iter().map(|panel| self.panel(panel)).collect();
        let widest = |lines: &Vec<String>| lines.iter().map(|line| text::width(line)).max();
        let widths: Vec<usize> = drawn.iter().filter_map(widest).collect();
        let lines = if widths.iter().sum::<usize>() + GAP.len() * (panels.len() - 1) <= width {
            let joined = |at: usize| {
                let parts = drawn.iter().zip(&widths);
                let parts =
                    parts.map(|(lines, &width)| text::padded(&lines[at], width, Align::Left));
                parts.collect::<Vec<_>>().join(GAP)
            };
            (0..drawn[0].len()).map(joined).collect()
        } else if widths.iter().all(|&one| one <= width) {
            drawn.join(&String::new())
        } else {
            return None;
        };
        Some(lines.iter().map(|line: &String| line.trim_end().to_owned()).collect())
    }

    fn panel(&self, (title, entry): &Panel) -> Vec<String> {
        let (rows, cols) = (self.shape[0], self.shape[1]);
        let marked = |row: usize, col: usize| {
            let (text, mark) = entry([row, col].into());
            mark.around(&text)
        };
        let length = |row: usize| if self.is_triangle { cols.min(row + 1) } else { cols };
        let cells: Vec<Vec<String>> =
            (0..rows).map(|row| (0..length(row)).map(|col| marked(row, col)).collect()).collect();
        let numbers: Vec<String> =
            (0..cols).map(|col| Mark::Faded.around(&(col + self.origin).to_string())).collect();
        let widest = cells.iter().flatten().chain(&numbers).map(|cell| text::width(cell)).max();
        // A triangle's rows are offset by half a cell.
        let pitch =
            (widest.unwrap_or(0) + 1).next_multiple_of(if self.is_triangle { 2 } else { 1 });
        let line = |cells: &[String]| -> String {
            cells.iter().map(|cell| text::padded(cell, pitch, Align::Right)).collect()
        };

        let margin = (rows - 1 + self.origin).to_string().len();
        let faded = |text: String| text::styled(Style::new().dimmed(), text);
        let mut lines = vec![text::bold(title)];
        if !self.is_triangle {
            lines.push(format!("{:margin$}  {}", "", line(&numbers)));
            lines.push(faded(format!("{:margin$} +{}", "", "-".repeat(pitch * cols))));
        }
        for (row, cells) in cells.iter().enumerate() {
            let label = faded(format!("{:margin$} |", row + self.origin));
            let indent = " ".repeat((length(rows - 1) - cells.len()) * pitch / 2);
            lines.push(format!("{label}{indent}{}", line(cells)));
        }
        lines
    }
}
