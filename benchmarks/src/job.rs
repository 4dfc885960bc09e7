//! One question, asked of Gridway and of the textbook.

use gridway::{Cell, Element, Error, Field, Grid, Objective, Place, Query, Route};

use crate::grids::Map;
use crate::measure::{self, Cost};
use crate::textbook::Graph;

pub trait Number: Element + Into<f64> {}
impl<T: Element + Into<f64>> Number for T {}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Route,
    FieldFromStart,
    FieldFromEdge,
}

#[derive(Clone, Copy)]
pub struct Job {
    pub objective: Objective,
    moves: &'static str,
    kind: Kind,
}

pub enum Answer {
    Route(Option<Route>),
    Field(Field),
}

impl Job {
    pub fn route(objective: &str, moves: &'static str) -> Self {
        Self {
            objective: objective.parse().expect("the objective exists"),
            moves,
            kind: Kind::Route,
        }
    }

    pub fn field(objective: &str, moves: &'static str) -> Self {
        Self { kind: Kind::FieldFromStart, ..Self::route(objective, moves) }
    }

    pub fn field_from_edge(objective: &str, moves: &'static str) -> Self {
        Self { kind: Kind::FieldFromEdge, ..Self::route(objective, moves) }
    }

    pub fn name(&self) -> String {
        let kind = match self.kind {
            Kind::Route => "route",
            Kind::FieldFromStart => "field",
            Kind::FieldFromEdge => "field from the edge",
        };
        format!("`{}` {kind}, `{}`", self.objective, self.moves)
    }

    pub fn solve(&self, grid: &Grid, [start, end]: [Cell; 2]) -> Answer {
        let start = if self.kind == Kind::FieldFromEdge { Place::Edge } else { start.into() };
        let query = Query::new(self.objective)
            .moves(self.moves.parse().expect("the moves exist"))
            .start(start)
            .end(end);
        if self.kind != Kind::Route {
            return Answer::Field(gridway::field(grid, &query).expect("the question is sound"));
        }
        match gridway::path(grid, &query) {
            Err(Error::NoRoute) => Answer::Route(None),
            found => Answer::Route(Some(found.expect("the question is sound"))),
        }
    }

    pub fn value<T: Number>(&self, map: &Map<T>) -> Option<f64> {
        self.solve(&grid_of(map), map.ends.map(Cell::from))
            .route()
            .map(|route| route.value().to_f64())
    }

    /// Gridway's time, and its memory beyond the input and the result.
    pub fn time(&self, grid: &Grid, ends: [Cell; 2]) -> (Cost, Answer) {
        let (mut cost, answer) = measure::best_of_several(|| self.solve(grid, ends));
        let result_bytes = match &answer {
            Answer::Route(route) => {
                route.as_ref().map_or(0, |route| route.cells().len() * size_of::<usize>())
            }
            Answer::Field(field) => field.reached().len() * (field.cell_type().size() + 1),
        };
        cost.bytes = cost.bytes.map(|bytes| bytes.saturating_sub(result_bytes));
        (cost, answer)
    }

    pub fn graph<'a, T: Number>(&self, grid: &'a Grid, spacing: [f64; 3]) -> Graph<'a, T> {
        let mut sides = [1; 3];
        sides[3 - grid.shape().len()..].copy_from_slice(grid.shape());
        let is_allowed = |step: &[isize; 3]| match (
            self.moves,
            step.iter().filter(|&&change| change != 0).count(),
        ) {
            (_, 0) => false,
            ("26", _) | ("6", 1) => true,
            ("8", _) | ("4", 1) => step[0] == 0,
            ("right,down", _) => [[0, 0, 1], [0, 1, 0]].contains(step),
            _ => false,
        };
        let length = |step: [isize; 3]| {
            (0..3).map(|axis| (step[axis] as f64 * spacing[axis]).powi(2)).sum::<f64>().sqrt()
        };
        let steps =
            (0..27).map(|code| [code / 9 - 1, code / 3 % 3 - 1, code % 3 - 1]).filter(is_allowed);
        let cells =
            grid.values::<T>().and_then(|cells| cells.to_slice()).expect("the grid has this type");
        Graph { cells, sides, steps: steps.map(|step| (step, length(step))).collect() }
    }

    /// Solves by the textbook's method, checks that Gridway's answer agrees, and returns the seconds taken.
    pub fn check<T: Number>(&self, graph: &Graph<T>, ends: [Cell; 2], answer: &Answer) -> f64 {
        let sides = &graph.sides[3 - ends[0].len()..];
        let ends =
            ends.map(|cell| cell.iter().zip(sides).fold(0, |index, (at, side)| index * side + at));
        let [_, rows, cols] = graph.sides;
        let is_edge = |index: &usize| {
            [0, rows - 1].contains(&(index / cols)) || [0, cols - 1].contains(&(index % cols))
        };
        let starts = if self.kind == Kind::FieldFromEdge {
            (0..rows * cols).filter(is_edge).collect()
        } else {
            vec![ends[0]]
        };
        let (seconds, expected) = measure::once(|| match (self.kind, self.objective) {
            (Kind::Route, Objective::MinRange) => vec![graph.two_pointers(ends)],
            (Kind::Route, _) => {
                vec![graph.dijkstra(self.objective, &starts, Some(ends[1]))[ends[1]]]
            }
            _ => graph.dijkstra(self.objective, &starts, None),
        });
        assert!(answer.values() == expected, "{} disagrees with the textbook", self.name());
        seconds
    }

    /// Checks that a route is one, by the grid's own cells, and that it has the value that it reports.
    pub fn check_route(&self, grid: &Grid, ends: [Cell; 2], route: &Route) {
        let cells: Vec<Cell> = route.cells().collect();
        assert_eq!([cells[0], cells[cells.len() - 1]], ends);
        let most_axes = if ["8", "26"].contains(&self.moves) { 3 } else { 1 };
        for step in cells.windows(2) {
            let changes = step[0].iter().zip(step[1].iter()).map(|(from, &to)| from.abs_diff(to));
            assert!(
                changes.clone().max() == Some(1) && changes.sum::<usize>() <= most_axes,
                "{step:?} is no move"
            );
        }
        let values =
            cells.iter().map(|cell| grid.get(cell).expect("a route avoids walls").to_f64());
        let (low, high) =
            (values.clone().fold(f64::MAX, f64::min), values.clone().fold(f64::MIN, f64::max));
        let (found, expected) = match self.objective {
            Objective::Minimax => (route.value(), high),
            Objective::MinRange => (route.value(), high - low),
            Objective::MinSum => (route.value(), values.sum()),
            _ => (route.high(), high),
        };
        assert_eq!(found.to_f64(), expected);
    }
}

impl Answer {
    pub fn route(&self) -> Option<&Route> {
        if let Self::Route(route) = self { route.as_ref() } else { None }
    }

    /// The route's value or the field's, with infinity where there is none.
    pub fn values(&self) -> Vec<f64> {
        let Self::Field(field) = self else {
            return vec![self.route().map_or(f64::INFINITY, |route| route.value().to_f64())];
        };
        gridway::with_element!(field.cell_type(), T => {
            let values = field.values::<T>().expect("the field has this type");
            let value = |(&value, &is_reached): (&T, _)| if is_reached { gridway::Value::from(value).to_f64() } else { f64::INFINITY };
            values.iter().zip(field.reached()).map(value).collect()
        })
    }
}

pub fn grid_of<T: Element>(map: &Map<T>) -> Grid<'_> {
    Grid::new(map.cells.view()).expect("the map has cells")
}
