//! The top of the page: what is asked, and the answer with its route.

use gridway::{Cell, Moves, Objective, Route};

use super::language::{Language, tr};
use super::lesson::{DIGITS, Lesson, number};
use crate::learn::text;

const KOREAN_STEPS: [(&str, &str); 8] = [
    ("up", "위"),
    ("down", "아래"),
    ("left", "왼쪽"),
    ("right", "오른쪽"),
    ("up-left", "왼쪽 위"),
    ("up-right", "오른쪽 위"),
    ("down-left", "왼쪽 아래"),
    ("down-right", "오른쪽 아래"),
];

pub fn title(lesson: &Lesson) -> String {
    match (lesson.problem, lesson.language) {
        (Some(problem), Language::En) => format!("{}: {}", problem.name, problem.title),
        (Some(problem), Language::Ko) => format!("{}: {}", problem.name, problem.korean_title),
        (None, _) => lesson.objective.to_string(),
    }
}

pub fn result(lesson: &Lesson, route: Option<&Route>) -> String {
    match route.map(|route| number(route.value())) {
        Some(answer) => tr!(lesson, "Answer: {answer}", "정답: {answer}"),
        None => tr!(lesson, "No route exists", "경로가 없습니다"),
    }
}

/// What a route is judged by, as a noun.
pub fn measure(lesson: &Lesson) -> String {
    match lesson.objective {
        Objective::Minimax => tr!(lesson, "highest number", "최댓값"),
        Objective::Maximin => tr!(lesson, "lowest number", "최솟값"),
        Objective::MinRange => {
            tr!(lesson, "highest number minus its lowest", "최댓값과 최솟값의 차이")
        }
        Objective::LeastCost => tr!(lesson, "cost", "비용"),
        _ => tr!(lesson, "sum", "합"),
    }
}

pub fn seeks_larger(lesson: &Lesson) -> bool {
    matches!(lesson.objective, Objective::Maximin | Objective::MaxSum)
}

pub fn ask(lesson: &Lesson) {
    let (start, end) = (place(lesson, &lesson.rules.starts()), place(lesson, &lesson.rules.ends()));
    let (steps, measure) = (steps(lesson), measure(lesson));
    let best = match seeks_larger(lesson) {
        true => tr!(lesson, "large", "크게"),
        false => tr!(lesson, "small", "작게"),
    };
    let particle = if lesson.objective == Objective::MinRange { "를" } else { "을" };
    let mut sentences = vec![tr!(
        lesson,
        "Go from {start} to {end}, stepping {steps}. Make the route's {measure} as {best} as possible.",
        "{start}에서 {end}까지 갑니다. 한 번에 {steps} 움직일 수 있습니다. \
         경로의 {measure}{particle} 가장 {best} 만드는 것이 목표입니다.",
    )];
    if lesson.objective == Objective::LeastCost {
        sentences.push(tr!(
            lesson,
            "A step costs its length times the mean of its two cells.",
            "한 걸음의 비용은 (걸음의 길이) x (두 칸의 평균)입니다.",
        ));
    }
    if let Some([english, korean]) = lesson.problem.and_then(|problem| problem.story) {
        sentences.push(tr!(lesson, "{english}", "{korean}"));
    }
    sentences.push(match (lesson.problem, lesson.grid.shape().len()) {
        (Some(_), _) => tr!(
            lesson,
            "Cells are (row,column), counted from 1 as in the statement.",
            "칸은 (행,열)로 쓰고, 문제에서처럼 1부터 셉니다.",
        ),
        (None, 2) => tr!(
            lesson,
            "Cells are (row,column), counted from 0.",
            "칸은 (행,열)로 쓰고, 0부터 셉니다."
        ),
        _ => tr!(
            lesson,
            "Cells are (layer,row,column), counted from 0.",
            "칸은 (층,행,열)로 쓰고, 0부터 셉니다."
        ),
    });
    if lesson.grid.cell_type().is_float() || lesson.objective == Objective::LeastCost {
        sentences.push(tr!(
            lesson,
            "Numbers are shown to {DIGITS} digits.",
            "수는 유효숫자 {DIGITS}자리까지만 보여 줍니다.",
        ));
    }
    lesson.section(&title(lesson), &sentences.join(" "));
}

pub fn answer(lesson: &Lesson, route: &Route) {
    let cells: Vec<Cell> = route.cells().collect();
    let (low, high, value) = (number(route.low()), number(route.high()), number(route.value()));
    let is_sum = matches!(lesson.objective, Objective::MinSum | Objective::MaxSum);
    let mut numbers =
        text::chain(&cells, if is_sum { " +" } else { "" }, |&cell| lesson.number_at(cell));
    numbers.push(match lesson.objective {
        Objective::Minimax => tr!(lesson, " (highest: {high})", " (최댓값: {high})"),
        Objective::Maximin => tr!(lesson, " (lowest: {low})", " (최솟값: {low})"),
        Objective::MinRange => {
            let low = if low.starts_with('-') { format!("({low})") } else { low };
            format!(" ({high} - {low} = {value})")
        }
        Objective::LeastCost => tr!(lesson, " (cost: {value})", " (비용: {value})"),
        _ => format!("= {value}"),
    });
    let rows = [
        (tr!(lesson, "Route:", "경로:"), text::chain(&cells, "", |&cell| lesson.name(cell))),
        (tr!(lesson, "Numbers:", "지나는 수:"), numbers),
    ];
    let margin = text::width(&rows[1].0) + 1;
    let mut lines = vec![text::bold(result(lesson, Some(route)))];
    for (label, pieces) in rows {
        let filled = text::filled(pieces, text::prose_width().saturating_sub(margin));
        for (at, line) in filled.iter().enumerate() {
            let label = if at == 0 { &label } else { "" };
            lines.push(text::padded(label, margin, text::Align::Left) + line);
        }
    }
    lesson.block(lines);
}

/// The number of the row whose open cells are exactly `cells`.
pub fn whole_row(lesson: &Lesson, cells: &[Cell]) -> Option<usize> {
    let (&[row, _], &[_, cols]) = (&*cells[0], lesson.grid.shape()) else { return None };
    let open =
        (0..cols).map(|col| Cell::from([row, col])).filter(|cell| lesson.grid.get(cell).is_some());
    open.eq(cells.iter().copied()).then_some(row + lesson.origin())
}

fn place(lesson: &Lesson, cells: &[Cell]) -> String {
    let count = cells.len();
    match count {
        1 => lesson.name(cells[0]),
        _ if let Some(row) = whole_row(lesson, cells) => {
            tr!(lesson, "any cell of row {row}", "{row}행의 아무 칸")
        }
        2..=4 => {
            let names: Vec<String> = cells.iter().map(|&cell| lesson.name(cell)).collect();
            names.join(&tr!(lesson, " or ", " 또는 "))
        }
        _ => tr!(lesson, "any of {count} given cells", "주어진 {count}칸 중 하나"),
    }
}

fn steps(lesson: &Lesson) -> String {
    let moves = lesson.rules.moves();
    let names = moves.to_string();
    match moves {
        Moves::FOUR => tr!(lesson, "up, down, left or right", "상하좌우로 한 칸"),
        Moves::OTHER_COLUMN => {
            tr!(lesson, "to a different column of the next row", "다음 행의 다른 열로")
        }
        Moves::EIGHT | Moves::SIX | Moves::TWENTY_SIX => {
            tr!(lesson, "to any of the {names} neighbours", "이웃한 {names}칸 중 하나로")
        }
        _ if lesson.rules.is_triangle() && names == "down,down-right" => {
            tr!(lesson, "to either of the two cells below", "바로 아래 두 칸 중 하나로")
        }
        _ => {
            let korean = |name| KOREAN_STEPS.iter().find(|step| step.0 == name).map(|step| step.1);
            let korean = names.split(',').filter_map(korean).collect::<Vec<_>>().join(" 또는 ");
            let english = names.replace(',', " or ");
            tr!(lesson, "{english}", "{korean} 방향으로 한 칸")
        }
    }
}
