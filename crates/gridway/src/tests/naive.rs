//! The definitions, computed as plainly as possible on an explicit graph.

use std::collections::VecDeque;

use super::case::Case;
use crate::{Objective, Value};

pub struct Graph<'a> {
    case: &'a Case,
    /// For each cell, the open cells that one move reaches, each with the move's length.
    pub moves: Vec<Vec<(usize, f64)>>,
}

fn plus(a: Value, b: Value, sign: i8) -> Value {
    match (a, b) {
        (Value::Int(a), Value::Int(b)) => Value::Int(a + b * i128::from(sign)),
        _ => Value::Float(a.to_f64() + b.to_f64() * f64::from(sign)),
    }
}

pub fn is_better(objective: Objective, a: Value, b: Value) -> bool {
    if matches!(objective, Objective::Maximin | Objective::MaxSum) { a > b } else { a < b }
}

pub fn best(objective: Objective, values: impl Iterator<Item = Value>) -> Option<Value> {
    values.reduce(|best, value| if is_better(objective, value, best) { value } else { best })
}

impl<'a> Graph<'a> {
    pub fn new(case: &'a Case) -> Self {
        let steps = case.steps();
        let open_after = |from: &[i64], step: &[i64]| {
            let mut cell = Vec::new();
            for (axis, &side) in case.shape.iter().enumerate() {
                let at = from[axis] + step[axis];
                cell.push(
                    usize::try_from(if case.wraps[axis] { at.rem_euclid(side as i64) } else { at })
                        .ok()
                        .filter(|&at| at < side)?,
                );
            }
            Some(case.index(&cell)).filter(|&index| case.value(index).is_some())
        };
        let moves_from = |index: usize| {
            let (from, cols) = (case.position(index), case.shape[1] as i64);
            let jumps = (1 - cols..cols)
                .filter(|&cols| cols != 0 && case.moves == "other-column")
                .map(|cols| vec![1, cols]);
            let take = |step: Vec<i64>| {
                let to = open_after(&from, &step)?;
                let part = |axes: usize| {
                    (0..step.len())
                        .map(|axis| step[axis] * (axes >> axis & 1) as i64)
                        .collect::<Vec<_>>()
                };
                if !case.corner_cutting
                    && (1..1 << step.len()).any(|axes| open_after(&from, &part(axes)).is_none())
                {
                    return None;
                }
                let size = |axis: usize| match &case.row_sizes {
                    Some(sizes) => {
                        (sizes[from[0] as usize][axis] + sizes[to / cols as usize][axis]) / 2.0
                    }
                    None => case.spacing[axis],
                };
                Some((
                    to,
                    (0..step.len())
                        .map(|axis| (step[axis] as f64 * size(axis)).powi(2))
                        .sum::<f64>()
                        .sqrt(),
                ))
            };
            // Where wrapping gives several ways to one cell, the step is the shortest.
            let mut moves: Vec<_> = steps.iter().cloned().chain(jumps).filter_map(take).collect();
            moves.sort_by(|a, b| a.partial_cmp(b).unwrap());
            moves.dedup_by_key(|step| step.0);
            moves
        };
        Self { case, moves: (0..case.cells.len()).map(moves_from).collect() }
    }

    pub fn step_length(&self, from: usize, to: usize) -> Option<f64> {
        self.moves[from].iter().find(|step| step.0 == to).map(|step| step.1)
    }

    fn extend(
        &self,
        objective: Objective,
        so_far: Value,
        [from, to]: [usize; 2],
        length: f64,
    ) -> Value {
        let [from, to] = [from, to].map(|index| self.case.cells[index]);
        match objective {
            Objective::MinSum | Objective::MaxSum => plus(so_far, to, 1),
            Objective::LeastCost => {
                Value::Float(so_far.to_f64() + length * (from.to_f64() / 2.0 + to.to_f64() / 2.0))
            }
            _ if is_better(objective, so_far, to) => to,
            _ => so_far,
        }
    }

    fn first(&self, objective: Objective, start: usize) -> Value {
        if objective == Objective::LeastCost { Value::Float(0.0) } else { self.case.cells[start] }
    }

    /// The value of one route.
    pub fn measure(&self, objective: Objective, route: &[usize]) -> Value {
        if objective == Objective::MinRange {
            return plus(
                self.measure(Objective::Minimax, route),
                self.measure(Objective::Maximin, route),
                -1,
            );
        }
        route.windows(2).fold(self.first(objective, route[0]), |so_far, step| {
            let length =
                self.step_length(step[0], step[1]).expect("each step of a route is a move");
            self.extend(objective, so_far, [step[0], step[1]], length)
        })
    }

    /// The best value to each cell, found by trying every route that repeats no cell.
    pub fn enumerate(&self) -> Vec<Option<Value>> {
        let (objective, mut values) = (self.case.objective, vec![None; self.moves.len()]);
        let mut routes: Vec<_> = self.case.starts.iter().map(|&start| vec![start]).collect();
        while let Some(route) = routes.pop() {
            let last = route[route.len() - 1];
            values[last] =
                best(objective, values[last].into_iter().chain([self.measure(objective, &route)]));
            let onward = (0..self.moves.len())
                .filter(|&to| !route.contains(&to) && self.step_length(last, to).is_some());
            routes.extend(onward.map(|to| [&route[..], &[to]].concat()));
        }
        values
    }

    /// The best value to each cell, found by repeating every step until none helps.
    pub fn field(&self) -> Vec<Option<Value>> {
        let case = self.case;
        let labels = |objective, low: Option<Value>| {
            let extend = |so_far, step, length| self.extend(objective, so_far, step, length);
            self.fixed_point(
                objective,
                &|value| low.is_none_or(|low| value >= low),
                &|start| self.first(objective, start),
                &extend,
            )
        };
        if case.objective != Objective::MinRange {
            return labels(case.objective, None);
        }
        let mut lows: Vec<_> =
            (0..case.cells.len()).filter_map(|index| case.value(index)).collect();
        lows.sort_by(|a, b| a.partial_cmp(b).unwrap());
        lows.dedup();
        let mut values = vec![None; case.cells.len()];
        for low in lows {
            for (value, high) in values.iter_mut().zip(labels(Objective::Minimax, Some(low))) {
                *value = best(
                    case.objective,
                    value.iter().copied().chain(high.map(|high| plus(high, low, -1))),
                );
            }
        }
        values
    }

    /// The length of a shortest route to an end through the cells that pass a test.
    pub fn shortest(&self, passes: &dyn Fn(Value) -> bool) -> f64 {
        let extend = |so_far, _, length| plus(so_far, Value::Float(length), 1);
        let lengths = self.fixed_point(Objective::MinSum, passes, &|_| Value::Float(0.0), &extend);
        best(Objective::MinSum, self.case.ends.iter().filter_map(|&end| lengths[end]))
            .unwrap()
            .to_f64()
    }

    fn fixed_point(
        &self,
        objective: Objective,
        passes: &dyn Fn(Value) -> bool,
        first: &dyn Fn(usize) -> Value,
        extend: &dyn Fn(Value, [usize; 2], f64) -> Value,
    ) -> Vec<Option<Value>> {
        let (mut labels, mut is_queued) =
            (vec![None; self.moves.len()], vec![false; self.moves.len()]);
        let passing: Vec<bool> = self.case.cells.iter().map(|&value| passes(value)).collect();
        let mut queue: VecDeque<usize> =
            self.case.starts.iter().copied().filter(|&start| passing[start]).collect();
        queue.iter().for_each(|&start| labels[start] = Some(first(start)));
        while let Some(from) = queue.pop_front() {
            is_queued[from] = false;
            for &(to, length) in self.moves[from].iter().filter(|step| passing[step.0]) {
                let label = extend(labels[from].unwrap(), [from, to], length);
                if labels[to].is_none_or(|old| is_better(objective, label, old)) {
                    labels[to] = Some(label);
                    if !std::mem::replace(&mut is_queued[to], true) {
                        queue.push_back(to);
                    }
                }
            }
        }
        labels
    }

    /// The route from the first start to the first end in the spanning tree that Kruskal's method builds.
    pub fn valley(&self) -> Option<Vec<usize>> {
        let case = self.case;
        let mut order: Vec<usize> =
            (0..case.cells.len()).filter(|&index| case.value(index).is_some()).collect();
        order.sort_by(|&a, &b| {
            let [a, b] = if case.objective == Objective::Maximin { [b, a] } else { [a, b] };
            case.cells[a].partial_cmp(&case.cells[b]).unwrap()
        });
        let (mut groups, mut tree): (Vec<usize>, _) =
            ((0..case.cells.len()).collect(), vec![Vec::new(); case.cells.len()]);
        for (rank, &higher) in order.iter().enumerate() {
            for &lower in
                order[..rank].iter().filter(|&&lower| self.step_length(higher, lower).is_some())
            {
                let (kept, merged) = (groups[higher], groups[lower]);
                if kept != merged {
                    groups
                        .iter_mut()
                        .filter(|group| **group == merged)
                        .for_each(|group| *group = kept);
                    tree[higher].push(lower);
                    tree[lower].push(higher);
                }
            }
        }
        let mut routes = vec![vec![case.starts[0]]];
        while let Some(route) = routes.pop() {
            let last = route[route.len() - 1];
            if last == case.ends[0] {
                return Some(route);
            }
            routes.extend(
                tree[last]
                    .iter()
                    .filter(|to| !route.contains(to))
                    .map(|&to| [&route[..], &[to]].concat()),
            );
        }
        None
    }
}
