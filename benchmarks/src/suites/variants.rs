//! The most used jobs on grids that differ from the standard terrain in one way each.

use gridway::{Cell, Objective};

use crate::grids::{Map, mirrored, terrain, terrain_with_pass};
use crate::job::{Job, grid_of};
use crate::measure::{millis, print_header};

const SIDE: usize = 4096;

enum Spacing {
    Uniform([f64; 2]),
    /// Rows of longitude and latitude cells, from 40° north.
    Geographic,
}

pub fn run(seed: u64) {
    let jobs = [
        Job::route("minimax", "8"),
        Job::route("min-range", "8"),
        Job::route("least-cost", "8"),
        Job::field_from_edge("minimax", "8"),
    ];
    let names = jobs.map(|job| job.name() + ", ms");
    print_header(&["grid", &names[0], &names[1], &names[2], &names[3]]);
    let row = |name: &str, map: &Map, spacing: Spacing| {
        let times = jobs.map(|job| millis(time(&job, map, &spacing)));
        println!("| {name} | {} |", times.join(" | "));
    };
    let (standard, square) = (terrain_with_pass(SIDE, seed), || Spacing::Uniform([1.0; 2]));
    row("terrain", &standard, square());
    for other in [100, 200, 300] {
        row(
            &format!("terrain, seed {}", seed + other),
            &terrain_with_pass(SIDE, seed + other),
            square(),
        );
    }
    row("terrain, 4093 × 4093", &terrain_with_pass(4093, seed), square());
    row("terrain, cells of 30 × 20", &standard, Spacing::Uniform([30.0, 20.0]));
    row("terrain, longitude/latitude cells", &standard, Spacing::Geographic);
    let holed = with_lakes(&standard, seed + 400);
    let wall_share = holed.cells.iter().filter(|cell| cell.is_nan()).count() * 100 / (SIDE * SIDE);
    row(&format!("terrain, {wall_share}% nodata"), &holed, square());
    row("`jacksboro.npy`, mirror-tiled", &jacksboro(), square());
}

/// Walls in the low parts of another terrain: the first from `seed` on that leaves a route.
fn with_lakes(map: &Map, seed: u64) -> Map {
    let holed = |seed| {
        let (mut holed, lakes) = (map.clone(), terrain(SIDE, seed).padded(255.0));
        holed.cells.zip_mut_with(&lakes.cells, |cell, &lake| {
            *cell = if lake < 80.0 { f32::NAN } else { *cell }
        });
        holed
    };
    (seed..)
        .map(holed)
        .find(|map| Job::route("minimax", "8").value(map).is_some())
        .expect("the seeds do not run out")
}

fn jacksboro() -> Map {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/jacksboro.npy");
    let dataset = gridway_io::read(file, &Default::default()).expect("the example can be read");
    let grid = dataset.grid().expect("the example is a grid");
    let cells = grid.values::<i16>().expect("the example holds 16-bit integers");
    Map::from_fn(SIDE, |row, col| {
        cells[[mirrored(row, grid.shape()[0]), mirrored(col, grid.shape()[1])]].into()
    })
}

fn time(job: &Job, map: &Map, spacing: &Spacing) -> f64 {
    let (grid, ends) = (grid_of(map), map.ends.map(Cell::from));
    let size = |row: usize| [30.0, 30.0 * (40.0 - row as f64 / 3600.0).to_radians().cos()];
    let (spaced, sizes) = match *spacing {
        Spacing::Uniform([height, width]) => {
            (grid.spacing(&[height, width]), Some([1.0, height, width]))
        }
        Spacing::Geographic => {
            (grid.spacing_by_row(&(0..SIDE).map(size).collect::<Vec<_>>()), None)
        }
    };
    let grid = spaced.expect("the spacing is positive");
    let (cost, answer) = job.time(&grid, ends);
    answer.route().into_iter().for_each(|route| job.check_route(&grid, ends, route));
    if job.objective == Objective::Minimax
        || (job.objective == Objective::LeastCost && sizes.is_some())
    {
        job.check(&job.graph::<f32>(&grid, sizes.unwrap_or([1.0; 3])), ends, &answer);
    }
    cost.seconds
}
