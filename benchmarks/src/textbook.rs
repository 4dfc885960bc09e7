//! The methods that textbooks give, as baselines and as checks. Each also recovers its route.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::hint::black_box;

use gridway::Objective;

/// A grid in C order, with the steps that may be taken on it.
pub struct Graph<'a, T> {
    pub cells: &'a [T],
    /// Layers, rows and columns.
    pub sides: [usize; 3],
    /// Each step's change of layer, row and column, and its length.
    pub steps: Vec<([isize; 3], f64)>,
}

impl<T: Copy + Into<f64>> Graph<'_, T> {
    fn value(&self, index: usize) -> f64 {
        self.cells[index].into()
    }

    fn for_neighbours(&self, index: usize, mut visit: impl FnMut(usize, f64)) {
        let [_, rows, cols] = self.sides;
        let from = [index / cols / rows, index / cols % rows, index % cols];
        for &(step, length) in &self.steps {
            let to = [0, 1, 2].map(|axis| from[axis].wrapping_add_signed(step[axis]));
            if (0..3).all(|axis| to[axis] < self.sides[axis]) {
                visit((to[0] * rows + to[1]) * cols + to[2], length);
            }
        }
    }

    /// Dijkstra's search with a binary heap, for cells that are not negative. It stops at `end`.
    pub fn dijkstra(&self, objective: Objective, starts: &[usize], end: Option<usize>) -> Vec<f64> {
        let mut labels = vec![f64::INFINITY; self.cells.len()];
        let mut parents = vec![u32::MAX; self.cells.len()];
        let mut heap = BinaryHeap::new();
        for &start in starts.iter().filter(|&&start| !self.value(start).is_nan()) {
            labels[start] = if objective == Objective::LeastCost { 0.0 } else { self.value(start) };
            heap.push(Reverse((labels[start].to_bits(), start as u32)));
        }
        while let Some(Reverse((bits, from))) = heap.pop() {
            let (label, from) = (f64::from_bits(bits), from as usize);
            if label > labels[from] {
                continue;
            }
            if Some(from) == end {
                black_box(trace(&parents, from));
                break;
            }
            self.for_neighbours(from, |to, length| {
                // A wall is NaN, which makes the comparison below false.
                let cell = self.value(to);
                let extended = match objective {
                    Objective::Minimax if label > cell => label,
                    Objective::Minimax => cell,
                    Objective::MinSum => label + cell,
                    _ => label + length * (self.value(from) * 0.5 + cell * 0.5),
                };
                if extended < labels[to] {
                    (labels[to], parents[to]) = (extended, from as u32);
                    heap.push(Reverse((extended.to_bits(), to as u32)));
                }
            });
        }
        labels
    }

    /// Breadth-first search through the cells from `low` to `high`.
    pub fn connects(&self, [start, end]: [usize; 2], low: f64, high: f64) -> bool {
        let is_open = |index| (low..=high).contains(&self.value(index));
        if !is_open(start) || !is_open(end) {
            return false;
        }
        let (mut entered_from, mut queue) =
            (vec![0_u32; self.cells.len()], VecDeque::from([start]));
        entered_from[start] = u32::MAX;
        while let Some(from) = queue.pop_front() {
            if from == end {
                let parent =
                    |&index: &usize| (index != start).then(|| entered_from[index] as usize - 1);
                black_box(std::iter::successors(Some(end), parent).collect::<Vec<_>>());
                return true;
            }
            self.for_neighbours(from, |to, _| {
                if entered_from[to] == 0 && is_open(to) {
                    entered_from[to] = from as u32 + 1;
                    queue.push_back(to);
                }
            });
        }
        false
    }

    /// The narrowest range by two pointers over the distinct values, with a search for each window.
    pub fn two_pointers(&self, ends: [usize; 2]) -> f64 {
        let distinct: std::collections::BTreeSet<u64> =
            self.cells.iter().map(|&cell| cell.into().to_bits()).collect();
        let values: Vec<f64> =
            distinct.into_iter().map(f64::from_bits).filter(|value| !value.is_nan()).collect();
        let (mut low, mut high, mut best) = (0, 0, f64::INFINITY);
        while high < values.len() {
            if low <= high && self.connects(ends, values[low], values[high]) {
                best = best.min(values[high] - values[low]);
                low += 1;
            } else {
                high += 1;
            }
        }
        best
    }
}

fn trace(parents: &[u32], end: usize) -> Vec<u32> {
    std::iter::successors(Some(end as u32), |&cell| {
        Some(parents[cell as usize]).filter(|&parent| parent != u32::MAX)
    })
    .collect()
}
