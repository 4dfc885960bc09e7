//! The judges' problems. Each is one row of a table, and the engine solves them all.

use std::ops::RangeInclusive;

use gridway::{Moves, Objective, Query, Route};

use super::case::{Case, Layout};
use crate::args::nearest;
use crate::error::Error;

/// A problem as its statement gives it.
pub struct Problem {
    pub name: &'static str,
    pub title: &'static str,
    pub korean_title: &'static str,
    /// In English and Korean, how the statement maps to a grid, where it does not speak of one.
    pub story: Option<[&'static str; 2]>,
    pub layout: Layout,
    /// The limits on N.
    pub sizes: RangeInclusive<usize>,
    pub values: RangeInclusive<i64>,
    pub objective: Objective,
    moves: &'static str,
    /// The start and the end, where they are not the defaults for the moves.
    ends: Option<[[i64; 2]; 2]>,
}

/// What the CodeTree problems have in common.
const CODETREE: Problem = Problem {
    name: "",
    title: "",
    korean_title: "",
    story: None,
    layout: Layout::Square,
    sizes: 1..=100,
    values: 1..=1_000_000,
    objective: Objective::Minimax,
    moves: "right,down",
    ends: None,
};

pub static PROBLEMS: &[Problem] = &[
    Problem {
        name: "codetree-minimax",
        title: "Integer square: the least maximum",
        korean_title: "정수 사각형 최댓값의 최소",
        objective: Objective::Minimax,
        ..CODETREE
    },
    Problem {
        name: "codetree-maximin",
        title: "Integer square: the greatest minimum",
        korean_title: "정수 사각형 최솟값의 최대",
        objective: Objective::Maximin,
        ..CODETREE
    },
    Problem {
        name: "codetree-min-range",
        title: "Integer square: the least difference 2",
        korean_title: "정수 사각형 차이의 최소 2",
        values: 1..=100,
        objective: Objective::MinRange,
        ..CODETREE
    },
    Problem {
        name: "codetree-max-sum",
        title: "Integer square: the greatest sum",
        korean_title: "정수 사각형 최대 합",
        objective: Objective::MaxSum,
        ..CODETREE
    },
    Problem {
        name: "codetree-min-sum",
        title: "Integer square: the least sum",
        korean_title: "정수 사각형 최소 합",
        objective: Objective::MinSum,
        moves: "left,down",
        ends: Some([[0, -1], [-1, 0]]),
        ..CODETREE
    },
    Problem {
        name: "boj-1981",
        title: "Moving in an array",
        korean_title: "배열에서 이동",
        story: None,
        layout: Layout::Square,
        sizes: 2..=100,
        values: 0..=200,
        objective: Objective::MinRange,
        moves: "4",
        ends: None,
    },
    Problem {
        name: "boj-1932",
        title: "Integer triangle",
        korean_title: "정수 삼각형",
        story: None,
        layout: Layout::Triangle,
        sizes: 1..=500,
        values: 0..=9999,
        objective: Objective::MaxSum,
        moves: "down,down-right",
        ends: None,
    },
    Problem {
        name: "boj-1149",
        title: "RGB street",
        korean_title: "RGB거리",
        story: Some([
            "A row is a house, and the columns are its costs in red, green and blue.",
            "행은 집이고, 열은 차례로 빨강, 초록, 파랑으로 칠하는 비용입니다.",
        ]),
        layout: Layout::Columns(3),
        sizes: 2..=1000,
        values: 1..=1000,
        objective: Objective::MinSum,
        moves: "other-column",
        ends: None,
    },
];

impl Problem {
    pub fn named(name: &str) -> Result<&'static Self, Error> {
        let found = PROBLEMS.iter().find(|problem| problem.name == name);
        found.ok_or_else(|| unknown_name("problem", name, &[]))
    }

    pub fn moves(&self) -> Moves {
        self.moves.parse().expect("the table's moves are spelt right")
    }

    pub fn query(&self) -> Query {
        let query = Query::new(self.objective).moves(self.moves());
        match self.ends {
            Some([start, end]) => query.start(start).end(end),
            None => query,
        }
    }

    pub fn solve(&self, case: &Case) -> Result<Route, gridway::Error> {
        gridway::path(&case.grid()?, &self.query())
    }
}

/// The error for a name that is no problem's, nor one of `others`.
pub fn unknown_name(kind: &str, given: &str, others: &[&'static str]) -> Error {
    let names: Vec<&str> =
        PROBLEMS.iter().map(|problem| problem.name).chain(others.iter().copied()).collect();
    // People also call a problem by its number or its title.
    let known_as = |problem: &&Problem| {
        problem.korean_title == given
            || problem.name.split_once('-').is_some_and(|(_, short)| short == given)
    };
    let meant = PROBLEMS.iter().find(known_as).map(|problem| problem.name);
    let hint = match meant.or_else(|| nearest(given, names.iter().copied())) {
        Some(name) => format!("; did you mean '{name}'?"),
        None => ".".to_owned(),
    };
    let (given, names) = (given.escape_debug(), names.join(", "));
    Error::Input(format!("unknown {kind} '{given}'{hint} Choose from {names}"))
}
