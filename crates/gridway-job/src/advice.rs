//! What to tell the user once the search is over.

use gridway::{Cell, Field, Matrix, Moves, Objective, Pace, Place, Route};
use gridway_io::{Message, Note, Setting, Site, message};

use crate::answer::Answer;
use crate::error::Result;
use crate::job::Job;
use crate::settings::{END, LIMIT, MAX_GRADE, MOVES, OUTLET, PACE, START, WRAP};

impl Job {
    /// What the user may not expect of an answer that is right.
    pub(crate) fn remarks(&self, answer: &Answer) -> Vec<Note> {
        let remark = match answer {
            Answer::Route(route) => self.ends_touch_across_border(route).then(ends_touch),
            Answer::Corridor(_) => self.ends_are_joined_sides().then(ends_touch),
            Answer::Matrix(matrix) if lacks_a_route(matrix) => return self.no_route_hints(),
            Answer::Network(network) if network.parts() > 1 => return self.no_route_hints(),
            Answer::Percolation(_) | Answer::Matrix(_) | Answer::Network(_) => None,
            Answer::Field(field) if self.question.measure().is_walk() => {
                self.doubt_about_reach(field)
            }
            Answer::Field(field) if field.is_towards() => {
                self.doubt_about_edge(END, &self.places.end)
            }
            Answer::Field(_) => self.doubt_about_edge(START, &self.places.start),
            Answer::Basins(_) => self.doubt_about_edge(OUTLET, &self.places.outlet),
        };
        Vec::from_iter(remark)
    }

    /// What may help where there is no route.
    pub(crate) fn no_route_hints(&self) -> Vec<Note> {
        let on_limit = (self.question.limit)
            .map(|limit| message!["a route worse than ", LIMIT.to(limit), " counts as none"]);
        self.advice_on_grades().into_iter().chain(on_limit).map(Note::new).collect()
    }

    /// Says between which two places a route by way of others breaks off.
    pub(crate) fn failed_leg(&self) -> Result<Option<Message>> {
        let via = &self.places.via;
        if via.is_empty() {
            return Ok(None);
        }
        Ok(gridway::failed_leg(&self.grid()?, &self.query())?.map(|leg| {
            let from = leg.checked_sub(1).map_or("the start", |stop| via[stop].origin());
            let to = via.get(leg).map_or("the end", Site::origin);
            let (number, legs) = (leg + 1, via.len() + 1);
            message!("no route leads from {from} to {to}, which is leg {number} of {legs}")
        }))
    }

    /// What may open more ways, if some grades are forbidden.
    fn advice_on_grades(&self) -> Option<Message> {
        let question = &self.question;
        let has_table = (self.pace.as_ref())
            .is_some_and(|pace| ![Pace::NAISMITH, Pace::TOBLER, Pace::FLAT].contains(pace));
        let looser = match question.max_grade {
            Some(_) => Some(message!["a looser ", MAX_GRADE]),
            None => has_table.then(|| message!["a ", PACE, " table with steeper grades"]),
        };
        looser.map(|looser| match question.moves {
            Some(Moves::SIXTEEN) => message![looser, " may help"],
            _ => message![
                MOVES.to(16),
                ", which can cross a slope at a gentler angle, or ",
                looser,
                " may help"
            ],
        })
    }

    fn doubt_about_reach(&self, field: &Field) -> Option<Note> {
        let advice = self.advice_on_grades().filter(|_| self.question.limit.is_none())?;
        let (reached, open) =
            (self.census(&field.as_grid()).open, self.census(&self.grid().ok()?).open);
        (reached < open / 2).then(|| Note::new(message!["most cells are out of reach; ", advice]))
    }

    /// A fill that drains at the edge alone takes the cut side of a clipped model for a dam.
    fn doubt_about_edge(&self, setting: Setting, drains: &[Site]) -> Option<Note> {
        let is_fill = self.question.measure() == Objective::Minimax
            && matches!(drains, [only] if *only.place() == Place::Edge)
            && self.dataset().periodic_axes().is_empty()
            && !self.dataset().is_triangle();
        let grid = self.ground.cells().ok().filter(|_| is_fill)?;
        let &[rows, cols] = grid.shape() else { return None };
        let sides = (0..rows).flat_map(|row| [[row, 0], [row, cols - 1]]);
        let mut edge = sides.chain((0..cols).flat_map(|col| [[0, col], [rows - 1, col]]));
        edge.any(|cell| grid.get(cell).is_none()).then(|| {
            Note::new(message![
                "part of the edge is walls, which hold water back; for a clipped model, ",
                setting.to("outline"),
                " also drains the cells beside them"
            ])
        })
    }

    fn ends_touch_across_border(&self, route: &Route) -> bool {
        let (shape, periodic) = (self.dataset().shape(), self.dataset().periodic_axes());
        let crosses = |from: Cell, to: Cell, axis: usize| {
            let apart = from[axis].abs_diff(to[axis]);
            periodic.contains(&axis) && apart > 1 && apart == shape[axis] - 1
        };
        let Some((first, last)) = route.cells().next().zip(route.cells().next_back()) else {
            return false;
        };
        let mut steps = route.cells().zip(route.cells().skip(1));
        self.places.via.is_empty()
            && (0..shape.len())
                .all(|axis| first[axis].abs_diff(last[axis]) <= 1 || crosses(first, last, axis))
            && steps.any(|(from, to)| {
                periodic.iter().any(|&axis| crosses(first, last, axis) && crosses(from, to, axis))
            })
    }
}

fn ends_touch() -> Note {
    Note::new(message![
        "the start and the end touch across a border that wraps; to cross the grid, add ",
        WRAP.to("none")
    ])
}

fn lacks_a_route(matrix: &Matrix) -> bool {
    (0..matrix.len()).any(|from| (0..matrix.columns()).any(|to| matrix.get(from, to).is_none()))
}
