//! The properties, over objectives × moves × types × walls × wrapping × axes × back ends × threads.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;

use super::case::{Case, pick, random_moves};
use super::check::Expected;
use super::levels;
use super::naive::Graph;
use crate::solve::Method;
use crate::support::knobs::{CHOSEN, KNOBS, Knobs, SMALL};
use crate::support::tuning::Tuning;
use crate::{Corners, Error, Objective, Place, Prefer, Value};

/// Sides on both sides of the edges of the methods' tiles (30 and 32, 62 and 64), and thin ones.
pub(super) const SIDES: [usize; 14] = [1, 2, 3, 9, 30, 31, 32, 33, 61, 62, 63, 64, 65, 93];

/// Runs a test on `count` seeds, times `GRIDWAY_TEST_ROUNDS`, which may be a fraction, and names one that fails.
pub(super) fn for_seeds(count: u64, test: impl Fn(&mut Rng)) {
    let rounds: f64 =
        std::env::var("GRIDWAY_TEST_ROUNDS").map_or(1.0, |rounds| rounds.parse().unwrap());
    for seed in 0..(count as f64 * rounds).ceil() as u64 {
        KNOBS.set(Knobs::default());
        assert!(
            catch_unwind(AssertUnwindSafe(|| test(&mut Rng::with_seed(seed)))).is_ok(),
            "seed {seed} fails"
        );
    }
}

pub(super) fn random_case(rng: &mut Rng, shape: &[usize]) -> Case {
    let objective = pick(rng, Objective::ALL);
    let moves = match (objective, shape.len()) {
        (Objective::LeastTime, 3) => return random_case(rng, shape),
        (_, 2) if objective.needs_lengths() && rng.u8(..3) == 0 => "16".to_owned(),
        _ => random_moves(rng, shape.len()),
    };
    // The naive solver makes a step of every pair of columns.
    let shape = if moves == "other-column" { &[shape[0].min(9), shape[1]] } else { shape };
    Case::random(rng, shape, objective, moves)
}

/// Checks route and field on two back ends and thread counts, with and without a limit.
fn agrees(rng: &mut Rng, mut case: Case, solve: fn(&Graph) -> Vec<Option<Value>>) {
    if case.objective == Objective::MaxSum && case.can_loop() {
        return case.with_grid(|grid| {
            assert!(matches!(crate::path(grid, &case.query()), Err(Error::Invalid(_))))
        });
    }
    let unlimited = case.clone();
    let graph = Graph::new(&unlimited);
    let values = solve(&graph);
    case.limit = pick(rng, &values).filter(|value| value.to_f64().is_finite() && rng.u8(..4) == 0);
    let expected = Expected { case: &case, graph: &graph, values: &values };
    let tuning = if rng.u8(..8) == 0 { Tuning::MEASURED } else { SMALL };
    let _context = PrintOnPanic(&case);
    case.with_grid(|grid| {
        let routes = [1, 3].map(|threads| {
            KNOBS.set(Knobs {
                level: Some(pick(rng, &levels())),
                tuning: Tuning { flood_budget: pick(rng, &[0, 2, 2]), ..tuning },
            });
            let query = case.query().threads(threads);
            let cells = expected.path(grid, &query);
            if let Some(field) = expected.field(grid, &query).filter(|_| !cells.is_empty()) {
                let ends = Place::Any(
                    case.ends.iter().map(|&end| Place::Cell(case.position(end))).collect(),
                );
                let traced: Vec<usize> = field
                    .route(grid, ends)
                    .unwrap()
                    .cells()
                    .map(|cell| case.index(&cell))
                    .collect();
                assert_eq!(traced, cells, "the field's route differs");
            }
            cells
        });
        assert_eq!(routes[0], routes[1], "the route depends on the back end or the threads");
    });
}

struct PrintOnPanic<'a>(&'a Case);

impl Drop for PrintOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let shown =
                Case { cells: self.0.cells.iter().copied().take(40).collect(), ..self.0.clone() };
            eprintln!("{:.2500}\n{:?}", format!("{shown:?}"), KNOBS.get());
        }
    }
}

#[test]
fn tiny_grids_agree_with_trying_every_route() {
    for_seeds(2500, |rng| {
        let shapes: [&[usize]; 10] = [
            &[1, 1],
            &[1, 5],
            &[5, 1],
            &[2, 2],
            &[2, 3],
            &[3, 2],
            &[2, 4],
            &[1, 2, 3],
            &[3, 1, 2],
            &[3, 3],
        ];
        let shape = pick(rng, &shapes);
        let case = random_case(rng, shape);
        // Nine cells that all touch have a million routes.
        if case.cells.len() < 8 || !case.wraps.contains(&true) {
            agrees(rng, case, |graph| graph.enumerate());
        }
    });
}

#[test]
fn small_grids_agree_with_the_naive_solver() {
    for_seeds(2500, |rng| {
        let shape = [rng.usize(1..15), rng.usize(1..15)];
        let case = random_case(rng, &shape);
        agrees(rng, case, |graph| graph.field());
    });
}

#[test]
fn grids_across_tile_edges_agree_with_the_naive_solver() {
    for_seeds(500, |rng| {
        let shape = [pick(rng, &SIDES), pick(rng, &SIDES)];
        let case = random_case(rng, &shape);
        agrees(rng, case, |graph| graph.field());
    });
}

#[test]
fn each_method_is_chosen_where_it_suits() {
    use Method::*;
    use Objective::{LeastTime, MinRange, MinStep, MinSum, Minimax};
    let mut all = 0;
    for (objective, moves, shape, methods) in [
        (Minimax, "right,down", [9, 9], &[Labels, Sweep][..]),
        (MinSum, "4", [9, 9], &[Relax, Flood]),
        (MinSum, "4", [1, 9], &[Line, Flood]),
        (MinSum, "4", [2, 70], &[Labels, Heap]),
        (MinStep, "other-column", [9, 9], &[Labels, Pairs]),
        (MinStep, "4", [9, 9], &[Relax, Flood, Detours]),
        (LeastTime, "16", [9, 9], &[Relax, Flood]),
        (Minimax, "4", [9, 9], &[Relax, Flood, Detours]),
        (MinRange, "8", [64, 64], &[Flood, Maze]),
    ] {
        let rng = &mut Rng::with_seed(1);
        let (count, cols) = (shape[0] * shape[1], shape[1]);
        // Only the cells along the first row and the last column are level.
        let cell = |at: usize| if at < cols || at % cols == cols - 1 { 0 } else { 1 + at % 7 };
        let case = Case {
            cell_type: crate::CellType::U8,
            cells: (0..count).map(|at| Value::Int(cell(at) as i128)).collect(),
            masked: None,
            nodata: None,
            wraps: vec![false; 2],
            spacing: vec![1.0; 2],
            row_sizes: None,
            corners: Corners::Cut,
            starts: vec![0],
            ends: vec![count - 1],
            walking: None,
            ..Case::random(rng, &shape, objective, moves.to_owned())
        };
        CHOSEN.set(0);
        case.with_grid(|grid| {
            crate::path(grid, &case.query()).unwrap();
            crate::field(grid, &case.query()).unwrap();
        });
        let expected = methods.iter().fold(0, |bits, &method| bits | 1 << method as u32);
        assert_eq!(CHOSEN.get(), expected, "{objective} with {moves} on {shape:?}");
        all |= expected;
    }
    let cells = ndarray::array![[1, 2], [3, 4]];
    let query = crate::Query::new(Minimax).prefer(Prefer::Valley);
    crate::path(&crate::Grid::new(cells.view()).unwrap(), &query).unwrap();
    assert_eq!(all | CHOSEN.get(), (2 << Valley as u32) - 1, "a method is never chosen");
}

#[test]
fn volumes_agree_with_the_naive_solver() {
    for_seeds(250, |rng| {
        let mut shape =
            [rng.usize(1..5), rng.usize(1..8), pick(rng, &[1, 2, 7, 16, 18, 19, 33, 35, 66])];
        rng.shuffle(&mut shape);
        let case = random_case(rng, &shape);
        agrees(rng, case, |graph| graph.field());
    });
}

#[test]
fn routes_over_many_tiles_agree_with_the_naive_solver() {
    for_seeds(60, |rng| {
        let (shape, moves) = ([rng.usize(100..200), rng.usize(100..200)], pick(rng, &["4", "8"]));
        let objective = pick(rng, &[Objective::Minimax, Objective::Maximin, Objective::MinSum]);
        let case = Case::random(rng, &shape, objective, moves.to_owned());
        agrees(rng, case, |graph| graph.field());
    });
}

/// Between two cells of rough ground, the best window is a maze.
#[test]
fn winding_routes_agree_with_the_naive_solver() {
    use Objective::{Maximin, MinStep, Minimax};
    for_seeds(200, |rng| {
        let mut shape =
            vec![pick(rng, &[1, 7, 8, 9, 64, 65, 70]), pick(rng, &[5, 63, 64, 65, 130])];
        shape.extend(rng.bool().then(|| pick(rng, &[1, 4, 5])).filter(|_| shape[0] < 10));
        rng.shuffle(&mut shape);
        let moves = pick(rng, if shape.len() == 2 { &["4", "4", "8"] } else { &["6", "6", "26"] });
        let objective = pick(rng, &[Minimax, Maximin, MinStep]);
        let mut case = Case::random(rng, &shape, objective, moves.to_owned());
        (case.wraps, case.row_sizes) = (vec![false; shape.len()], None);
        (case.spacing, case.masked, case.nodata) = (vec![3.0; shape.len()], None, None);
        case.cell_type = crate::CellType::U8;
        case.cells.fill_with(|| Value::Int(rng.i128(0..100)));
        case.starts.truncate(1);
        case.ends.truncate(1);
        agrees(rng, case, |graph| graph.field());
    });
}

#[test]
fn leaps_between_tiles_agree_with_the_naive_solver() {
    for_seeds(120, |rng| {
        let shape = [pick(rng, &SIDES), pick(rng, &SIDES)];
        let objective = pick(rng, &[Objective::LeastCost, Objective::LeastTime]);
        let case = Case::random(rng, &shape, objective, "16".to_owned());
        agrees(rng, case, |graph| graph.field());
    });
}

#[test]
fn walls_that_touch_agree_with_the_naive_solver() {
    for_seeds(120, |rng| {
        let shape = match rng.u8(..4) {
            0 => vec![pick(rng, &[2, 3, 19]), rng.usize(2..6), pick(rng, &[5, 33])],
            _ => vec![pick(rng, &SIDES), pick(rng, &SIDES)],
        };
        let moves = pick(rng, if shape.len() == 2 { &["8", "16"][..] } else { &["26"] });
        let objectives = [Objective::LeastCost, Objective::Shortest, Objective::LeastTime];
        let objective = pick(rng, &objectives[..5 - shape.len()]);
        let mut case = Case::random(rng, &shape, objective, moves.to_owned());
        let share = pick(rng, &[0.02, 0.3, 0.5]);
        let mut walls: Vec<bool> = case.cells.iter().map(|_| rng.f64() < share).collect();
        case.starts.iter().chain(&case.ends).for_each(|&cell| walls[cell] = false);
        (case.masked, case.corners) = (Some(walls), Corners::NoSqueeze);
        agrees(rng, case, |graph| graph.field());
    });
}

/// Distinct values between two level ends make a staircase with many steps.
#[test]
fn long_staircases_agree_with_the_naive_solver() {
    for_seeds(150, |rng| {
        let (shape, moves) = (
            [rng.usize(8..20), rng.usize(8..20)],
            pick(rng, &["4", "8", "right,down", "up,down,right"]),
        );
        let mut case = Case::random(rng, &shape, Objective::MinRange, moves.to_owned());
        let (cell_type, scale) = pick(
            rng,
            &[
                (crate::CellType::F64, 1),
                (crate::CellType::I64, 1 << 50),
                (crate::CellType::I16, 1),
            ],
        );
        let mut random_value = || match rng.i128(-999..999) * scale {
            int if cell_type.is_float() => Value::Float(int as f64 / 64.0),
            int => Value::Int(int),
        };
        (case.cell_type, case.masked, case.nodata) = (cell_type, None, None);
        case.cells.fill_with(&mut random_value);
        (case.starts, case.ends) =
            (0..shape[0]).map(|row| (row * shape[1], (row + 1) * shape[1] - 1)).unzip();
        agrees(rng, case, |graph| graph.field());
    });
}

#[test]
fn a_valley_is_the_route_in_the_minimum_spanning_tree() {
    for_seeds(600, |rng| {
        let shape = if rng.u8(..4) == 0 {
            vec![rng.usize(1..5), 3, 4]
        } else {
            vec![rng.usize(1..12), rng.usize(1..12)]
        };
        let moves = if shape.len() == 3 {
            pick(rng, &["6", "26"])
        } else {
            pick(rng, &["4", "8", "left,right,up-left,down-right"])
        };
        let objective = pick(rng, &[Objective::Minimax, Objective::Maximin]);
        let mut case = Case::random(rng, &shape, objective, moves.to_owned());
        if case.corners == Corners::NoSqueeze {
            case.corners = Corners::Guard;
        }
        let valley = |case: &Case| {
            case.with_grid(|grid| crate::path(grid, &case.query().prefer(Prefer::Valley)).ok())
        };
        let shortest = case.with_grid(|grid| crate::path(grid, &case.query()).ok());
        assert_eq!(valley(&case).map(|route| route.value()), shortest.map(|route| route.value()));
        case.starts.truncate(1);
        case.ends.truncate(1);
        let cells =
            valley(&case).map(|route| route.cells().map(|cell| case.index(&cell)).collect());
        assert_eq!(cells, Graph::new(&case).valley());
    });
}
