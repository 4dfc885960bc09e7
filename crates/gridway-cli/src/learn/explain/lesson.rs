//! What is being explained, and the page that is written about it.

use std::cell::RefCell;
use std::collections::HashSet;

use gridway::{Cell, Field, Grid, Objective, Query, Route, Rules, Value};
use ndarray::ArrayD;

use super::language::{Language, tr};
use crate::learn::board::{Board, Mark, Panel};
use crate::learn::problem::Problem;
use crate::learn::text;
use crate::{progress, wording};

/// The significant digits of a float. An `f32` has no more.
pub const DIGITS: usize = 7;
const INDENT: &str = "  ";

/// What a picture shows besides the grid and the route.
pub enum Figure {
    Table(Field),
    /// Its name, and whether each cell is in it.
    Region(String, ArrayD<bool>),
}

pub struct Lesson<'a> {
    pub grid: &'a Grid<'a>,
    pub query: Query,
    pub rules: Rules<'a>,
    pub objective: Objective,
    pub problem: Option<&'a Problem>,
    pub language: Language,
    pub has_picture: bool,
    lines: RefCell<Vec<String>>,
}

impl<'a> Lesson<'a> {
    pub fn new(
        grid: &'a Grid<'a>,
        query: Query,
        objective: Objective,
        problem: Option<&'a Problem>,
        language: Language,
    ) -> Result<Self, gridway::Error> {
        let (rules, lines) = (Rules::new(grid, &query)?, RefCell::default());
        Ok(Self { grid, query, rules, objective, problem, language, has_picture: false, lines })
    }

    pub fn field(&self, query: &Query) -> Result<Field, gridway::Error> {
        progress::watch(query, |query| gridway::field(self.grid, query))
    }

    /// A judge's statement counts from 1.
    pub fn origin(&self) -> usize {
        self.problem.is_some().into()
    }

    pub fn name(&self, cell: Cell) -> String {
        text::cell_name(cell, self.origin())
    }

    /// A cell's number, or the sign for a wall.
    pub fn number_at(&self, cell: Cell) -> String {
        self.grid.get(cell).map_or_else(|| "#".to_owned(), number)
    }

    pub fn page(&self) -> String {
        self.lines.borrow().join("\n") + "\n"
    }

    /// Adds lines, apart from what came before.
    pub fn block(&self, block: impl IntoIterator<Item = String>) {
        let mut lines = self.lines.borrow_mut();
        if !lines.is_empty() {
            lines.push(String::new());
        }
        lines.extend(block);
    }

    /// Adds a heading with its first paragraph.
    pub fn section(&self, heading: &str, paragraph: &str) {
        let rule = "-".repeat(text::width(heading));
        self.block([text::bold(heading), rule].into_iter().chain(text::wrapped(paragraph)));
    }

    pub fn say(&self, paragraph: &str) {
        self.block(text::wrapped(paragraph));
    }

    /// Adds formulas or a table.
    pub fn show(&self, lines: impl IntoIterator<Item = String>) {
        let indented =
            |line: String| if line.is_empty() { line } else { format!("{INDENT}{line}") };
        self.block(lines.into_iter().map(indented));
    }

    /// Adds views of the grid with a key to their marks, or says why it cannot.
    pub fn show_panels(&self, panels: &[Panel], mut key: Vec<String>) {
        let (shape, origin) = (self.grid.shape(), self.origin());
        let board = Board { shape, is_triangle: self.rules.is_triangle(), origin };
        let Some(lines) = board.draw(panels, text::screen_width().saturating_sub(INDENT.len()))
        else {
            let size = wording::joined(shape, " x ");
            let reason = match shape.len() {
                2 => tr!(
                    self,
                    "This {size} grid is too large to print.",
                    "{size} 격자는 너무 커서 글자로 그릴 수 없습니다."
                ),
                _ => tr!(
                    self,
                    "This {size} volume cannot be printed.",
                    "{size} 3차원 격자는 글자로 그릴 수 없습니다."
                ),
            };
            let advice = match self.has_picture {
                true => tr!(self, "The picture shows it.", "그림 파일에서 확인하세요."),
                false => tr!(
                    self,
                    "For a picture, add -o picture.png.",
                    "그림으로 보려면 명령에 -o picture.png 옵션을 붙이세요."
                ),
            };
            return self.say(&format!("{reason} {advice}"));
        };
        let is_wall =
            |cell: Cell| self.grid.get(cell).is_none() && !(board.is_triangle && cell[1] > cell[0]);
        if self.rules.cells().any(is_wall) {
            key.push(tr!(self, "# a wall", "# 벽"));
        }
        self.show(lines);
        self.show(
            text::filled(key.iter().map(|item| format!("{item}  ")), text::prose_width())
                .iter()
                .map(|line| line.trim_end().to_owned()),
        );
    }

    pub fn input_title(&self) -> String {
        tr!(self, "Input", "입력")
    }

    pub fn route_key(&self) -> String {
        key(Mark::Route, &tr!(self, "a best route", "최적 경로"))
    }
}

pub fn number(value: Value) -> String {
    wording::brief(value, DIGITS)
}

/// One item of the key under a board.
pub fn key(mark: Mark, meaning: &str) -> String {
    format!("{} {meaning}", mark.around(" "))
}

/// The mark of each cell: on the route, and there perhaps in focus.
pub fn route_marks(route: &Route, in_focus: impl Fn(Cell) -> bool) -> impl Fn(Cell) -> Mark {
    let cells: HashSet<Cell> = route.cells().collect();
    move |cell| match cells.contains(&cell) {
        true if in_focus(cell) => Mark::Focus,
        true => Mark::Route,
        false => Mark::Plain,
    }
}

/// Shortens a long table to its ends and the rows around `important`.
pub fn excerpt(rows: Vec<Vec<String>>, important: usize) -> Vec<Vec<String>> {
    const MOST: usize = 24;
    let count = rows.len();
    let is_kept =
        |at: usize| count <= MOST || at < 5 || at.abs_diff(important) <= 4 || at + 3 >= count;
    let shown = rows.into_iter().enumerate().filter(|&(at, _)| is_kept(at) || is_kept(at - 1));
    shown.map(|(at, row)| if is_kept(at) { row } else { vec!["...".to_owned()] }).collect()
}
