//! Prints a hash of every bit of many answers on seeded grids. `scripts/test-arm` compares two CPUs by it.

use std::fmt::Debug;
use std::hash::{DefaultHasher, Hasher};

use gridway::ndarray::{ArrayD, Dimension, indices};
use gridway::{BasinQuery, Error, Field, Grid, Moves, Objective, Query, Route};

fn main() {
    let cases: [(&[usize], &[&str]); 2] =
        [(&[40, 70], &["4", "8", "16", "any", "right,down"]), (&[5, 9, 35], &["6", "26"])];
    for (shape, all_moves) in cases {
        let heights = hills(shape);
        let (bytes, singles) = (heights.mapv(|at| at as u8), heights.mapv(|at| at as f32));
        for grid in [Grid::new(bytes.view()), Grid::new(singles.view()), Grid::new(heights.view())]
        {
            let grid = grid.unwrap().spacing(&[7.3, 30.0, 21.7][..shape.len()]).unwrap();
            all_moves.iter().for_each(|moves| ask_everything(&grid, moves.parse().unwrap()));
        }
    }
}

/// Rough hills, made without sines, which differ between systems.
fn hills(shape: &[usize]) -> ArrayD<f64> {
    let mut rng = fastrand::Rng::with_seed(1);
    ArrayD::from_shape_fn(shape, |cell| {
        let ridges = cell.slice().iter().map(|at| (at % 46).abs_diff(23)).sum::<usize>();
        1.0 + 2.0 * ridges as f64 + 20.0 * rng.f64()
    })
}

fn ask_everything(grid: &Grid, moves: Moves) {
    let name = format!("{:?} {} {moves}", grid.shape(), grid.cell_type());
    for &objective in Objective::ALL {
        let query = Query::new(objective).moves(moves);
        print(&format!("{name} {objective} route"), gridway::path(grid, &query).map(of_route));
        print(&format!("{name} {objective} field"), gridway::field(grid, &query).map(of_field));
    }
    let basins = gridway::basins(grid, &BasinQuery::new().moves(moves));
    let whole = basins.map(|all| hash((Vec::from_iter(all.iter()), Vec::from_iter(all.labels()))));
    print(&format!("{name} basins"), whole);
}

/// Some objectives refuse some moves, and then there is nothing to compare.
fn print(name: &str, answer: Result<u64, Error>) {
    answer.into_iter().for_each(|hash| println!("{name}: {hash:016x}"));
}

fn of_route(route: Route) -> u64 {
    hash((route.value(), route.length(), Vec::from_iter(route.cells()), route.points()))
}

fn of_field(field: Field) -> u64 {
    let cells = indices(field.reached().shape()).into_iter();
    let mut hasher = DefaultHasher::new();
    for value in cells.map(|cell| field.get(cell.slice())) {
        hasher.write_u64(value.map_or(u64::MAX, |value| value.to_f64().to_bits()));
    }
    hasher.finish()
}

/// `Debug` gives a float all the digits that tell it from its neighbours.
fn hash(answer: impl Debug) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(format!("{answer:?}").as_bytes());
    hasher.finish()
}
