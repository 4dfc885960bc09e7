//! The evenly spaced values that one coordinate takes.

use crate::error::Result;
use crate::memory;

/// How far, in cells, the rounding of printed coordinates may move a point.
pub const TOLERANCE: f64 = 0.06;

pub struct Axis {
    pub name: String,
    /// The centre of the first cell.
    pub first: f64,
    pub step: f64,
    pub count: usize,
    pub is_periodic: bool,
}

impl Axis {
    /// The rising axis that these values, one or more, lie on. Some of its cells may have none.
    pub fn through(name: &str, values: &[f64]) -> Result<Self> {
        let mut sorted = Vec::new();
        memory::reserve(&mut sorted, values.len())?;
        sorted.extend(values);
        sorted.dedup();
        sorted.sort_unstable_by(f64::total_cmp);
        sorted.dedup();
        let gaps = || sorted.windows(2).map(|pair| pair[1] - pair[0]);
        // Gaps this small are one value, computed in two ways.
        let noise = gaps().fold(0.0, f64::max) * 1e-5;
        let smallest = gaps().filter(|&gap| gap > noise).fold(f64::INFINITY, f64::min);
        // The mean of the single steps is exact enough to count the steps in a long gap.
        let (sum, singles) = gaps()
            .filter(|&gap| gap > noise && gap < 1.5 * smallest)
            .fold((0.0, 0.0), |(sum, singles), gap| (sum + gap, singles + 1.0));
        let steps: f64 = gaps().map(|gap| (gap * singles / sum).round()).sum();
        let (first, last) = (sorted[0], sorted[sorted.len() - 1]);
        let (step, count) = if steps >= 1.0 {
            (significant((last - first) / steps), (steps as usize).saturating_add(1))
        } else {
            (1.0, 1)
        };
        Ok(Self { name: name.to_owned(), first, step, count, is_periodic: false })
    }

    pub fn reversed(self) -> Self {
        Self { first: self.first + self.step * (self.count - 1) as f64, step: -self.step, ..self }
    }

    /// The cell at a coordinate, or `None` for the maximum of a periodic axis, which repeats its minimum.
    pub fn index(&self, coordinate: f64) -> std::result::Result<Option<usize>, String> {
        let cells = (coordinate - self.first) / self.step;
        let index = cells.round();
        let is_on_axis = (cells - index).abs() <= TOLERANCE && index >= 0.0;
        match index as usize {
            index if is_on_axis && index < self.count => Ok(Some(index)),
            index if is_on_axis && index == self.count && self.is_periodic => Ok(None),
            _ => Err(format!(
                "{} = {coordinate} is not on the grid of {} cells from {} in steps of {}; the points must be evenly spaced",
                self.name.escape_debug(),
                self.count,
                self.first,
                self.step
            )),
        }
    }
}

/// Rounds away the last bits of a division, so that 0.3 / 3 is 0.1.
fn significant(step: f64) -> f64 {
    format!("{step:.13e}").parse().unwrap_or(step)
}
