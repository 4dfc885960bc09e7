//! One input of a problem.

use std::fmt;

use gridway::Grid;
use ndarray::Array2;

/// How the numbers after N are arranged. There are always N rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layout {
    Square,
    Triangle,
    Columns(usize),
}

impl Layout {
    /// How many numbers a row holds, counting rows from 0.
    pub fn width(self, size: usize, row: usize) -> usize {
        match self {
            Self::Square => size,
            Self::Triangle => row + 1,
            Self::Columns(count) => count,
        }
    }

    /// How many numbers all the rows hold.
    pub fn count(self, size: usize) -> u128 {
        let size = size as u128;
        match self {
            Self::Square => size * size,
            Self::Triangle => size * (size + 1) / 2,
            Self::Columns(count) => size * count as u128,
        }
    }
}

/// N and its numbers. It prints as the judge gives it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    layout: Layout,
    /// A triangle has zeros above its diagonal.
    cells: Array2<i64>,
}

impl Case {
    /// Asks `value` for each row and column, in reading order. `size` is at least 1.
    pub fn new(layout: Layout, size: usize, mut value: impl FnMut(usize, usize) -> i64) -> Self {
        let cells =
            (0..size).flat_map(|row| (0..layout.width(size, row)).map(move |col| (row, col)));
        Self::of_values(layout, size, cells.map(|(row, col)| value(row, col)).collect())
    }

    /// Takes exactly the layout's numbers, in reading order, and keeps their memory.
    pub fn of_values(layout: Layout, size: usize, mut values: Vec<i64>) -> Self {
        let (cols, mut end) = (layout.width(size, size - 1), values.len());
        values.resize(size * cols, 0);
        // A triangle's rows move apart, the last one first.
        for row in (0..size).rev() {
            let width = layout.width(size, row);
            values.copy_within(end - width..end, row * cols);
            values[row * cols..][width..cols].fill(0);
            end -= width;
        }
        let cells = Array2::from_shape_vec((size, cols), values).expect("it has just that length");
        Self { layout, cells }
    }

    /// N
    pub fn size(&self) -> usize {
        self.cells.nrows()
    }

    pub fn at(&self, cell: impl AsRef<[usize]>) -> i64 {
        self.cells[[cell.as_ref()[0], cell.as_ref()[1]]]
    }

    pub fn grid(&self) -> Result<Grid<'_>, gridway::Error> {
        let grid = Grid::new(self.cells.view())?;
        if self.layout == Layout::Triangle { grid.triangle() } else { Ok(grid) }
    }

    fn row(&self, row: usize) -> impl Iterator<Item = i64> {
        self.cells.row(row).into_iter().take(self.layout.width(self.size(), row)).copied()
    }

    /// The numbers in reading order.
    pub fn values(&self) -> impl Iterator<Item = i64> {
        (0..self.size()).flat_map(|row| self.row(row))
    }

    /// The distinct numbers, rising.
    pub fn levels(&self) -> Vec<i64> {
        let mut levels: Vec<i64> = self.values().collect();
        levels.sort_unstable();
        levels.dedup();
        levels
    }

    /// New numbers from each one's place in reading order and its value.
    pub fn map(&self, mut change: impl FnMut(usize, i64) -> i64) -> Self {
        let mut places = 0..;
        Self::new(self.layout, self.size(), |row, col| {
            change(places.next().unwrap_or_default(), self.at([row, col]))
        })
    }

    /// The input without `band` rows from `row` on. Rows that are then too long lose the numbers
    /// from `col` on, or their last ones.
    pub fn without(&self, row: usize, col: usize, band: usize) -> Self {
        let size = self.size() - band;
        Self::new(self.layout, size, |new_row, new_col| {
            let old_row = if new_row < row { new_row } else { new_row + band };
            let excess = self.layout.width(self.size(), old_row) - self.layout.width(size, new_row);
            self.at([old_row, if new_col < col { new_col } else { new_col + excess }])
        })
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.size())?;
        for row in 0..self.size() {
            for (col, value) in self.row(row).enumerate() {
                write!(f, "{}{value}", if col == 0 { "" } else { " " })?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cutting_keeps_each_layout() {
        let cut = |layout| {
            Case::new(layout, 3, |row, col| (10 * row + col + 11) as i64)
                .without(1, 0, 1)
                .to_string()
        };
        assert_eq!(cut(Layout::Square), "2\n12 13\n32 33\n");
        assert_eq!(cut(Layout::Triangle), "2\n11\n32 33\n");
        assert_eq!(cut(Layout::Columns(3)), "2\n11 12 13\n31 32 33\n");
    }
}
