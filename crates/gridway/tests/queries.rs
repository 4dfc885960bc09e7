//! Places, refusals, progress and cancelling, through the public API.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use gridway::ndarray::{Array2, Array3, ArrayD, array};
use gridway::{Error, Grid, Moves, Objective, Place, Prefer, Query, Wrap};

fn ask(objective: &str, moves: &str) -> Query {
    Query::new(objective.parse().unwrap()).moves(moves.parse().unwrap())
}

/// Draws a place's cells, which are those that have a `min-sum` of one cell on a grid of ones.
fn draw(grid: &Grid, moves: &str, place: Place) -> String {
    let field = gridway::field(grid, &ask("min-sum", moves).start(place).limit(1)).unwrap();
    let reached = field.reached();
    let rows = reached
        .rows()
        .into_iter()
        .map(|row| row.iter().map(|&is_in| if is_in { '#' } else { '.' }).collect());
    rows.collect::<Vec<String>>().join(" ")
}

#[test]
fn words_name_their_open_cells() {
    let mut cells = Array2::<f32>::ones((5, 6));
    (cells[[2, 2]], cells[[0, 5]]) = (f32::NAN, f32::NAN);
    let grid = Grid::new(cells.view()).unwrap();
    let ring = grid.clone().wrap(&Wrap::Cols).unwrap();
    for (grid, moves, place, expected) in [
        (&grid, "4", "top", "#####. ...... ...... ...... ......"),
        (&grid, "4", "bottom", "...... ...... ...... ...... ######"),
        (&grid, "4", "left", "#..... #..... #..... #..... #....."),
        (&grid, "4", "right", "...... .....# .....# .....# .....#"),
        (&grid, "4", "-2,1", "...... ...... ...... .#.... ......"),
        (&grid, "4", "edge", "#####. #....# #....# #....# ######"),
        (&grid, "4", "outline", "#####. #.#..# ##.#.# #.#..# ######"),
        (&grid, "8", "outline", "#####. ###### ##.#.# ####.# ######"),
        (&ring, "4", "edge", "#####. ...... ...... ...... ######"),
        (&ring, "8", "outline", "#####. ###### .#.#.. .###.. ######"),
    ] {
        assert_eq!(draw(grid, moves, place.parse().unwrap()), expected, "{place}");
    }
    let diagonal = ArrayD::from_shape_fn(vec![5, 6], |cell| cell[0] == cell[1]);
    assert_eq!(draw(&grid, "4", Place::Mask(diagonal)), "#..... .#.... ...... ...#.. ....#.");
}

#[test]
fn top_is_on_the_first_axis_of_a_volume_and_left_on_the_last() {
    let cells = Array3::<u8>::ones((2, 2, 2));
    let grid = Grid::new(cells.view()).unwrap();
    assert_eq!(draw(&grid, "6", Place::Top), "## ## .. ..");
    assert_eq!(draw(&grid, "6", Place::Left), "#. #. #. #.");
}

#[test]
fn questions_without_a_meaning_say_what_would_work() {
    let (flat, deep) = (Array2::<u8>::ones((2, 3)), Array3::<u8>::ones((2, 2, 2)));
    let (flat, deep) = (Grid::new(flat.view()).unwrap(), Grid::new(deep.view()).unwrap());
    let torus = flat.clone().wrap(&Wrap::All).unwrap();
    let refusal = |grid: &Grid, query: Query| gridway::path(grid, &query).unwrap_err();
    for (error, expected) in [
        (refusal(&deep, ask("minimax", "8")), "use 6 or 26"),
        (refusal(&flat, ask("minimax", "26")), "use 4, 8"),
        (refusal(&flat, ask("max-sum", "4")), "such as right,down"),
        (refusal(&torus, ask("max-sum", "right,down")), "on this wrapped grid"),
        (refusal(&flat, ask("min-sum", "4").prefer(Prefer::Valley)), "with minimax or maximin"),
        (refusal(&flat, ask("minimax", "right,down").prefer(Prefer::Valley)), "such as 4 or 8"),
        (refusal(&torus, ask("minimax", "4").start(Place::Edge)), "has no edge"),
        (refusal(&flat, ask("minimax", "4").end([2, 0])), "run from 0,0 to 1,2"),
        (refusal(&flat, ask("minimax", "4").end([i64::MIN, 0])), "is outside"),
        (refusal(&flat, ask("minimax", "4").end([0, 0, 0])), "each of the grid's 2 axes"),
        (refusal(&flat, ask("minimax", "4").threads(0)), "at least 1"),
        (refusal(&flat, ask("minimax", "4").limit(f64::NAN)), "give a number"),
        (flat.clone().spacing(&[1.0]).unwrap_err(), "such as 30,30"),
        (flat.clone().spacing(&[1.0, 0.0]).unwrap_err(), "must be positive"),
        (flat.clone().wrap(&"2".parse().unwrap()).unwrap_err(), "axes 0 to 1"),
        (flat.clone().mask(array![[true]].view()).unwrap_err(), "the grid's shape, 2 × 3"),
        ("minmax".parse::<Objective>().unwrap_err(), "did you mean 'minimax'?"),
        ("right,dwon".parse::<Moves>().unwrap_err(), "did you mean 'down'?"),
        ("egde".parse::<Place>().unwrap_err(), "did you mean 'edge'?"),
    ] {
        assert!(matches!(&error, Error::Invalid(message) if message.contains(expected)), "{error}");
    }
}

#[test]
fn every_method_reports_progress_on_the_calling_thread_and_can_be_cancelled() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut cells = Array2::from_shape_simple_fn((700, 700), || rng.u8(1..));
    (cells[[0, 0]], cells[[699, 699]]) = (128, 128);
    let grid = Grid::new(cells.view()).unwrap();
    let queries = ["minimax", "min-range", "min-sum", "least-cost"]
        .into_iter()
        .flat_map(|objective| {
            ["8", "right,down", "other-column"].map(|moves| ask(objective, moves))
        })
        .chain([ask("minimax", "4").prefer(Prefer::Valley)]);
    for query in queries {
        let calls = Arc::new(Mutex::new(Vec::new()));
        let noted = calls.clone();
        let query = query.threads(1).start([0, 0]).end([-1, -1]).progress(move |progress| {
            noted
                .lock()
                .unwrap()
                .push((std::thread::current().id(), (0.0..=1.0).contains(&progress.fraction)));
            ControlFlow::Break(())
        });
        assert_eq!(gridway::path(&grid, &query).unwrap_err(), Error::Cancelled, "{query:?}");
        assert_eq!(gridway::field(&grid, &query).unwrap_err(), Error::Cancelled, "{query:?}");
        assert_eq!(*calls.lock().unwrap(), [(std::thread::current().id(), true); 2]);
    }
}

#[test]
fn tracing_through_the_field_of_another_grid_is_an_error() {
    let (cells, changed) = (array![[1, 2], [3, 4]], array![[1, 7], [7, 7]]);
    let field =
        gridway::field(&Grid::new(cells.view()).unwrap(), &Query::new(Objective::MinSum)).unwrap();
    let error = field.route(&Grid::new(changed.view()).unwrap(), [1, 1]).unwrap_err();
    assert!(error.to_string().contains("the grid has changed"), "{error}");
}

#[test]
fn a_refused_allocation_says_how_much_was_needed() {
    let one = array![[1_u8]];
    let error = Grid::new(one.broadcast((1 << 30, 1 << 30)).unwrap()).unwrap_err();
    assert!(matches!(error, Error::OutOfMemory { bytes, .. } if bytes == 1 << 60), "{error}");
}
