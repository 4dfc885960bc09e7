//! Explains a recurrence: the table that it fills is the engine's field.

use gridway::{Cell, Field, Grid, Moves, Objective, Query, Route, Rules, Value};
use ndarray::Array2;

use super::language::tr;
use super::lesson::{Figure, Lesson, key, number, route_marks};
use super::question::{measure, seeks_larger, whole_row};
use crate::learn::board::Mark;
use crate::learn::text;

pub fn caption(lesson: &Lesson) -> String {
    tr!(lesson, "Table dp", "표 dp")
}

pub fn explain(lesson: &Lesson, route: &Route) -> Result<Figure, gridway::Error> {
    let field = lesson.field(&lesson.query)?;
    let table = Table { lesson, field: &field, starts: lesson.rules.starts() };
    let worked = table.most_telling(route);
    table.state_recurrence()?;
    table.show(route, worked);
    if let Some(cell) = worked {
        table.work_through(cell);
    }
    table.read_answer(route);
    Ok(Figure::Table(field))
}

struct Table<'a> {
    lesson: &'a Lesson<'a>,
    field: &'a Field,
    starts: Vec<Cell>,
}

impl Table<'_> {
    fn state_recurrence(&self) -> Result<(), gridway::Error> {
        let lesson = self.lesson;
        let (offsets, measure) = (self.offsets()?, measure(lesson));
        let (here, place) = match offsets {
            None if lesson.rules.moves() != Moves::OTHER_COLUMN => ("[c]", "c"),
            _ => ("[i][j]", "(i,j)"),
        };
        let best = match seeks_larger(lesson) {
            true => tr!(lesson, "the largest", "가장 큰"),
            false => tr!(lesson, "the smallest", "가장 작은"),
        };
        lesson.section(
            &tr!(lesson, "The recurrence", "점화식"),
            &tr!(
                lesson,
                "Call the input a. Of the routes from the start to cell {place}, take the one whose \
                 {measure} is {best}, and write that value in dp{here}. Its last step comes from a \
                 neighbour, and the best way to that neighbour is already in the table. So:",
                "입력을 a라고 합시다. 출발 칸에서 {place} 칸까지 가는 모든 경로의 {measure} 중 {best} 값을 \
                 dp{here}에 적습니다. 마지막 한 걸음은 이웃 칸에서 오고, 그 칸까지의 최선은 이미 \
                 표에 있습니다. 따라서:",
            ),
        );

        let source = |name: &str, index: &str| match lesson.objective {
            Objective::LeastCost => format!("dp{index} + {name} * (a{index} + a{here}) / 2"),
            _ => format!("dp{index}"),
        };
        let (terms, condition) = match &offsets {
            Some(offsets) => {
                let index = |[row, col]: [isize; 2]| {
                    format!("[{}][{}]", shifted('i', row), shifted('j', col))
                };
                (
                    offsets.iter().map(|&offset| source("length", &index(offset))).collect(),
                    String::new(),
                )
            }
            None if here == "[c]" => (
                vec![source("length", "[p]")],
                tr!(
                    lesson,
                    "over every cell p one step before c",
                    "p는 c로 들어올 수 있는 모든 칸"
                ),
            ),
            None => (
                vec![source("length", "[i-1][k]")],
                tr!(lesson, "over every column k but j", "k는 j가 아닌 모든 열"),
            ),
        };
        let rule = self.formula(&format!("a{here}"), &terms, !condition.is_empty());
        let (start, base_condition) = match self.starts[..] {
            [only] => (self.index(only), tr!(lesson, "at the start", "출발 칸")),
            _ if let Some(row) = whole_row(lesson, &self.starts) => {
                (format!("[{row}][j]"), tr!(lesson, "at each start", "모든 출발 칸"))
            }
            _ => (here.to_owned(), tr!(lesson, "at each start", "모든 출발 칸")),
        };
        let base =
            if lesson.objective == Objective::LeastCost { "0".into() } else { format!("a{start}") };
        let rows = [
            vec![format!("dp{start} = {base}"), base_condition],
            vec![format!("dp{here} = {rule}"), condition],
        ];
        lesson.show(text::columns(&rows, &[text::Align::Left; 2]));

        let mut advice = vec![self.filling_order(offsets.as_deref())];
        if lesson.rules.moves() != Moves::OTHER_COLUMN {
            advice.push(tr!(
                lesson,
                "Leave out a term whose cell is missing or cannot be reached: it does not count as 0.",
                "없는 칸이나 갈 수 없는 칸의 항은 0으로 치지 말고 식에서 뺍니다.",
            ));
        }
        if self.starts.iter().any(|&start| self.sources(start).next().is_some())
            && self.starts.len() > 1
        {
            advice.push(tr!(
                lesson,
                "A start that can be reached from another keeps the better of the two lines.",
                "다른 출발 칸에서 올 수 있는 출발 칸은 두 식 중 더 좋은 값을 택합니다.",
            ));
        }
        lesson.say(&advice.join(" "));
        Ok(())
    }

    /// Where the cells one step earlier lie, when a formula can name them one by one.
    fn offsets(&self) -> Result<Option<Vec<[isize; 2]>>, gridway::Error> {
        let (lesson, moves) = (self.lesson, self.lesson.rules.moves());
        if lesson.rules.can_loop()
            || moves == Moves::OTHER_COLUMN
            || lesson.objective == Objective::LeastCost
        {
            return Ok(None);
        }
        let cells = Array2::<u8>::zeros((3, 3));
        let (grid, query) = (Grid::new(cells.view())?, Query::new(Objective::Minimax).moves(moves));
        let around_centre = Rules::new(&grid, &query)?.before([1, 1].into());
        Ok(Some(
            around_centre.iter().map(|cell| [cell[0], cell[1]].map(|at| at as isize - 1)).collect(),
        ))
    }

    fn filling_order(&self, offsets: Option<&[[isize; 2]]>) -> String {
        let lesson = self.lesson;
        let has = |offset| offsets.is_some_and(|offsets| offsets.contains(&offset));
        let goes_down = offsets.map_or(lesson.rules.moves() == Moves::OTHER_COLUMN, |offsets| {
            offsets.iter().all(|offset| offset[0] <= 0)
        });
        match (lesson.rules.can_loop(), goes_down) {
            (true, _) => tr!(
                lesson,
                "These moves can loop, so no order of rows will do. Always finish the unfinished \
                 cell with the smallest dp (Dijkstra's algorithm): no number is negative, so no \
                 later route can improve it.",
                "되돌아올 수 있는 이동이라 행 순서대로는 채울 수 없습니다. 아직 확정하지 않은 칸 중 dp가 가장 \
                 작은 칸부터 확정합니다(다익스트라). 음수가 없으므로 그 값은 나중에 더 좋아지지 않습니다.",
            ),
            (_, true) if has([0, -1]) => tr!(
                lesson,
                "Fill the rows from top to bottom, each from left to right.",
                "맨 위 행부터, 각 행은 왼쪽에서 오른쪽으로 채웁니다.",
            ),
            (_, true) if has([0, 1]) => tr!(
                lesson,
                "Fill the rows from top to bottom, each from right to left.",
                "맨 위 행부터, 각 행은 오른쪽에서 왼쪽으로 채웁니다.",
            ),
            (_, true) => {
                tr!(lesson, "Fill the rows from top to bottom.", "맨 위 행부터 차례로 채웁니다.")
            }
            _ => tr!(
                lesson,
                "Fill each cell after the cells that its formula uses.",
                "식에 쓰이는 칸을 먼저 채운 뒤에 그 칸을 채웁니다.",
            ),
        }
    }

    fn show(&self, route: &Route, worked: Option<Cell>) {
        let lesson = self.lesson;
        let mark = route_marks(route, |cell| Some(cell) == worked);
        let input = |cell| (lesson.number_at(cell), mark(cell));
        let table = |cell| match (self.field.get(cell), lesson.grid.get(cell)) {
            (Some(value), _) => (number(value), mark(cell)),
            (None, open) => (if open.is_some() { "." } else { "#" }.to_owned(), Mark::Faded),
        };
        let mut keys = vec![lesson.route_key()];
        keys.extend(worked.map(|_| {
            key(
                Mark::Focus,
                &tr!(lesson, "its cell that is worked below", "경로 중 아래에서 계산해 볼 칸"),
            )
        }));
        let reached = self.field.reached();
        let is_unreached = |cell: Cell| !reached[&*cell] && lesson.grid.get(cell).is_some();
        if lesson.rules.cells().any(is_unreached) {
            keys.push(tr!(lesson, ". cannot be reached", ". 갈 수 없는 칸"));
        }
        lesson.show_panels(
            &[(tr!(lesson, "Input a", "입력 a"), &input), (caption(lesson), &table)],
            keys,
        );
    }

    /// The cells one step before `cell` that have a value.
    fn sources(&self, cell: Cell) -> impl Iterator<Item = (Cell, Value)> {
        let before = self.lesson.rules.before(cell).into_iter();
        before.filter_map(|source| Some((source, self.field.get(source)?)))
    }

    /// The last cell of the route at which there is a real choice, or failing that any step.
    fn most_telling(&self, route: &Route) -> Option<Cell> {
        const LOOKED_AT: usize = 50;
        let choices = |&cell: &Cell| {
            let values: Vec<Value> = self.sources(cell).map(|(_, value)| value).collect();
            (values.iter().any(|&value| value != values[0]), values.len().min(2))
        };
        let inner = route.cells().rev().take(LOOKED_AT);
        let inner: Vec<Cell> =
            inner.filter(|cell| self.starts.binary_search(cell).is_err()).collect();
        inner.into_iter().rev().max_by_key(choices)
    }

    fn work_through(&self, cell: Cell) {
        let lesson = self.lesson;
        let (name, own, index) = (lesson.name(cell), lesson.number_at(cell), self.index(cell));
        let sources: Vec<(Cell, Value)> = self.sources(cell).collect();
        let names = text::chain(&sources, "", |&(source, _)| lesson.name(source));
        let names = names.join(&tr!(lesson, " or ", " 또는 "));
        lesson.section(
            &tr!(lesson, "One cell, worked through", "한 칸 직접 계산해 보기"),
            &tr!(
                lesson,
                "A route enters {name} from {names}.",
                "{name} 칸에는 {names}에서 들어옵니다."
            ),
        );

        let is_cost = lesson.objective == Objective::LeastCost;
        let symbols = text::chain(&sources, "", |&(source, _)| {
            format!("dp{}{}", self.index(source), if is_cost { " + step" } else { "" })
        });
        let numbers = text::chain(&sources, "", |&(source, value)| {
            let length = number(Value::Float(lesson.rules.step_length(source, cell)));
            let step = format!(" + {length} * ({} + {own}) / 2", lesson.number_at(source));
            number(value) + if is_cost { &step } else { "" }
        });
        let sides = [
            self.formula(&format!("a{index}"), &symbols, false),
            self.formula(&own, &numbers, false),
            self.field.get(cell).map(number).unwrap_or_default(),
        ];
        lesson.show(equations(&format!("dp{index}"), &sides));
    }

    fn read_answer(&self, route: &Route) {
        let (lesson, answer) = (self.lesson, number(route.value()));
        let ends = lesson.rules.ends();
        let where_it_is = match ends[..] {
            [only] => {
                let entry = text::unbroken(&format!("dp{} = {answer}", self.index(only)));
                tr!(
                    lesson,
                    "The answer is the end's entry, {entry}.",
                    "정답은 도착 칸의 값 {entry}입니다."
                )
            }
            _ => {
                let values: Vec<Value> =
                    ends.iter().filter_map(|&end| self.field.get(end)).collect();
                let best = self.choice(&text::chain(&values, "", |&value| number(value)), true);
                let best = text::unbroken(&format!("{best} = {answer}"));
                tr!(
                    lesson,
                    "A route may stop at any end cell, so the answer is the best of their entries: {best}.",
                    "도착 칸이 여럿이므로 그중 가장 좋은 값이 정답입니다: {best}.",
                )
            }
        };
        let pick = self.pick();
        let why = tr!(
            lesson,
            "Every entry has weighed every way into its cell, so no route is better. To find a \
             route, walk back from the end, each time to a cell that the {pick} chose. Where \
             routes tie, it may not be the marked one.",
            "칸마다 들어오는 길을 모두 비교했으므로 더 좋은 경로는 없습니다. 경로를 찾으려면 도착 칸에서부터 \
             {pick}에서 골랐던 칸으로 거슬러 갑니다. 값이 같은 경로가 여럿이면 위에 표시한 것과 다를 수 있습니다.",
        );
        lesson.section(
            &tr!(lesson, "Reading the answer", "정답 읽기"),
            &format!("{where_it_is} {why}"),
        );
    }

    fn pick(&self) -> &'static str {
        if seeks_larger(self.lesson) { "max" } else { "min" }
    }

    /// The best of `terms`. One term needs no choice, unless it stands for many.
    fn choice(&self, terms: &[String], stands_for_many: bool) -> String {
        match terms {
            [only] if !stands_for_many => only.clone(),
            _ => format!("{}({})", self.pick(), terms.join(", ")),
        }
    }

    fn formula(&self, own: &str, terms: &[String], stands_for_many: bool) -> String {
        let best = self.choice(terms, stands_for_many);
        match self.lesson.objective {
            Objective::Minimax => format!("max({own}, {best})"),
            Objective::Maximin => format!("min({own}, {best})"),
            Objective::LeastCost => best,
            _ => format!("{own} + {best}"),
        }
    }

    /// Such as `[2][3]`.
    fn index(&self, cell: Cell) -> String {
        cell.iter().map(|index| format!("[{}]", index + self.lesson.origin())).collect()
    }
}

fn shifted(letter: char, offset: isize) -> String {
    if offset == 0 { letter.into() } else { format!("{letter}{offset:+}") }
}

/// `left = side` for each side, with the signs in line. A long side breaks after a comma.
fn equations(left: &str, sides: &[String]) -> Vec<String> {
    let margin = left.len();
    let room = text::prose_width().saturating_sub(margin + " = ".len() * 3);
    let mut lines = Vec::new();
    for side in sides {
        let pieces = side.split_inclusive(", ").map(str::trim_end);
        for (at, part) in text::filled(pieces, room).into_iter().enumerate() {
            let left = if lines.is_empty() { left } else { "" };
            lines.push(format!("{left:margin$} {} {part}", if at == 0 { "=" } else { "     " }));
        }
    }
    lines
}
