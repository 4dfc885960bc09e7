//! Gridway against the textbook's methods, written in Rust.

use fastrand::Rng;
use gridway::ndarray::Array3;
use gridway::{Cell, Grid};

use crate::grids::{noise, terrain_with_pass};
use crate::job::{Job, Number, grid_of};
use crate::measure::{millis, print_header};

const SIDE: usize = 4096;

pub fn run(seed: u64) {
    print_header(&["job", "grid", "Gridway, ms", "textbook, ms", "ratio", "bytes a cell"]);
    for (name, map) in [("terrain", terrain_with_pass(SIDE, seed)), ("noise", noise(SIDE, seed))] {
        let ends = map.ends.map(Cell::from);
        let routes =
            [Job::route("minimax", "4"), Job::route("minimax", "8"), Job::route("min-sum", "4")];
        for job in routes
            .into_iter()
            .chain([Job::field_from_edge("minimax", "8"), Job::field("min-sum", "8")])
        {
            compare::<f32>(job, name, &grid_of(&map), ends);
        }
        let job = Job::route("min-range", "4");
        compare::<u8>(job, &format!("8-bit {name}"), &grid_of(&map.to_bytes()), ends);
        // Two pointers would take days on floats. Its search can still check the window that was found.
        let grid = grid_of(&map);
        let (cost, answer) = job.time(&grid, ends);
        let (route, graph) =
            (answer.route().expect("the grid has no wall"), job.graph::<f32>(&grid, [1.0; 3]));
        job.check_route(&grid, ends, route);
        let (low, high, indices) = (
            route.low().to_f64(),
            route.high().to_f64(),
            map.ends.map(|[row, col]| row * SIDE + col),
        );
        assert!(
            !graph.connects(indices, low.next_up(), high)
                && !graph.connects(indices, low, high.next_down())
        );
        println!(
            "| {} | {name} | {} | | | {} |",
            job.name(),
            millis(cost.seconds),
            cost.bytes_a_cell(SIDE * SIDE)
        );
    }
    let mut rng = Rng::with_seed(seed);
    let mut volume = Array3::from_shape_simple_fn((256, 256, 256), || 1.0 + 254.0 * rng.f32());
    let ends = [[32; 3], [224; 3]];
    ends.iter().for_each(|&end| volume[end] = 1.0);
    let grid = Grid::new(volume.view()).expect("the volume has cells");
    for moves in ["6", "26"] {
        for job in [
            Job::route("minimax", moves),
            Job::field("minimax", moves),
            Job::field("min-sum", moves),
        ] {
            compare::<f32>(job, "256³ noise", &grid, ends.map(Cell::from));
        }
    }
}

fn compare<T: Number>(job: Job, name: &str, grid: &Grid, ends: [Cell; 2]) {
    let (cost, answer) = job.time(grid, ends);
    answer.route().into_iter().for_each(|route| job.check_route(grid, ends, route));
    let textbook = job.check(&job.graph::<T>(grid, [1.0; 3]), ends, &answer);
    let (ours, theirs, bytes) =
        (millis(cost.seconds), millis(textbook), cost.bytes_a_cell(grid.shape().iter().product()));
    println!(
        "| {} | {name} | {ours} | {theirs} | {:.0}× | {bytes} |",
        job.name(),
        textbook / cost.seconds
    );
}
