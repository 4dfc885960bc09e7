//! Explains a bottleneck, or the lack of a route, by a region that holds no end.

use gridway::{Cell, Objective, Route};
use ndarray::ArrayD;

use super::language::tr;
use super::lesson::{Figure, Lesson, key, number, route_marks};
use super::question;
use crate::learn::board::Mark;
use crate::learn::text;

pub fn explain(lesson: &Lesson, route: &Route) -> Result<Figure, gridway::Error> {
    let (value, answer) = (route.value(), number(route.value()));
    let field = lesson.field(&lesson.query.clone().limit(value))?;
    let bounds = field.as_grid();
    let region =
        lesson.rules.for_each_cell(|cell| bounds.get(cell).is_some_and(|bound| bound != value))?;
    let cells = size(lesson, &region);

    let (better, worse) = match lesson.objective {
        Objective::Minimax => (tr!(lesson, "below", "작은"), tr!(lesson, "or more", "이상")),
        _ => (tr!(lesson, "above", "큰"), tr!(lesson, "or less", "이하")),
    };
    let is_deciding = |cell: Cell| lesson.grid.get(cell) == Some(value);
    let deciding = route.cells().find(|&cell| is_deciding(cell));
    let deciding = deciding.map(|cell| lesson.name(cell)).unwrap_or_default();
    let argument = match region.iter().any(|&inside| inside) {
        false => tr!(
            lesson,
            "A better route could use only numbers {better} {answer}. But no start has such a \
             number, and the start is part of the route.",
            "더 좋은 경로라면 {answer}보다 {better} 수만 지나야 합니다. 그런데 출발 칸부터 그렇지 않고, \
             출발 칸도 경로에 포함됩니다.",
        ),
        true => tr!(
            lesson,
            "A better route could use only numbers {better} {answer}. Spread from the start \
             through such numbers, as a flood fill does: the region stops after {cells}, \
             and the end is not in it. Every step out of it lands on {answer} {worse}, so every \
             route has such a number. The best route has nothing worse than the {answer} at {deciding}.",
            "더 좋은 경로라면 {answer}보다 {better} 수만 지나야 합니다. 출발 칸에서 그런 칸으로만 퍼져 나가면(BFS) \
             {cells}에서 멈추고, 도착 칸에는 닿지 못합니다. 이 영역을 벗어나는 칸은 모두 {answer} {worse}이므로 \
             어떤 경로든 그런 수를 지납니다. 최적 경로에서는 {deciding} 칸이 정답을 결정합니다.",
        ),
    };
    let heading = tr!(lesson, "Why nothing is better", "더 좋은 경로가 없는 이유");
    lesson.section(&heading, &argument);

    let label = tr!(
        lesson,
        "Reached through numbers {better} {answer}",
        "{answer}보다 {better} 수로만 닿는 칸"
    );
    let mark = route_marks(route, is_deciding);
    let input = |cell| (lesson.number_at(cell), mark(cell));
    lesson.show_panels(
        &[(lesson.input_title(), &input), (label.clone(), &region_view(lesson, &region))],
        vec![
            lesson.route_key(),
            key(Mark::Focus, &tr!(lesson, "its deciding number", "정답을 결정하는 칸")),
            key(Mark::Rim, &tr!(lesson, "blocks the way", "길을 막는 칸")),
            tr!(lesson, ". not reached", ". 닿지 못한 칸"),
        ],
    );
    Ok(Figure::Region(label, region))
}

pub fn explain_no_route(lesson: &Lesson) -> Result<Figure, gridway::Error> {
    let region = lesson.field(&lesson.query)?.reached().to_owned();
    let cells = size(lesson, &region);
    lesson.block([text::bold(question::result(lesson, None))]);
    lesson.say(&tr!(
        lesson,
        "Spread from the start by every allowed step: the region stops after {cells}, and \
         the end is not in it.",
        "출발 칸에서 갈 수 있는 곳으로 모두 퍼져 나가도 {cells}에서 멈추고, 도착 칸에는 닿지 못합니다.",
    ));
    let label = tr!(lesson, "Reached from the start", "출발 칸에서 닿는 칸");
    let input = |cell| (lesson.number_at(cell), Mark::Plain);
    lesson.show_panels(
        &[(lesson.input_title(), &input), (label.clone(), &region_view(lesson, &region))],
        vec![tr!(lesson, ". not reached", ". 닿지 못한 칸")],
    );
    Ok(Figure::Region(label, region))
}

fn size(lesson: &Lesson, region: &ArrayD<bool>) -> String {
    match region.iter().filter(|&&inside| inside).count() {
        1 => tr!(lesson, "1 cell", "1칸"),
        count => tr!(lesson, "{count} cells", "{count}칸"),
    }
}

/// Shows the numbers in a region, and those that keep it from growing.
fn region_view(lesson: &Lesson, region: &ArrayD<bool>) -> impl Fn(Cell) -> (String, Mark) {
    let starts = lesson.rules.starts();
    move |cell| {
        let is_rim = || {
            starts.contains(&cell)
                || lesson.rules.before(cell).iter().any(|source| region[&**source])
        };
        match lesson.grid.get(cell) {
            None => (lesson.number_at(cell), Mark::Faded),
            Some(value) if region[&*cell] => (number(value), Mark::Plain),
            Some(value) if is_rim() => (number(value), Mark::Rim),
            Some(_) => (".".to_owned(), Mark::Faded),
        }
    }
}
