//! Inputs that make grid searches collapse, each at two sizes.

use fastrand::Rng;
use gridway::ndarray::Array2;
use gridway::{Cell, Objective};

use crate::grids::{Map, noise, terrain};
use crate::job::{Job, grid_of};
use crate::measure::{millis, print_header};

/// The second has ten times the cells of the first.
const SIDES: [usize; 2] = [2048, 6476];
/// Two pointers can only check `min-range` on floats at about this size.
const TINY_SIDE: usize = 96;

type Make = fn(usize, &mut Rng) -> Map;

const GRIDS: [(&str, Make); 15] = [
    ("terrain", |side, rng| terrain(side, rng.u64(..))),
    ("noise", |side, rng| noise(side, rng.u64(..))),
    ("serpentine", |side, rng| {
        let is_ridge = |row, col| (row % 4 == 1 && col + 1 < side) || (row % 4 == 3 && col > 0);
        Map::from_fn(side, |row, col| {
            1.0 + 100.0 * rng.f32() + if is_ridge(row, col) { 150.0 } else { 0.0 }
        })
    }),
    ("spiral", spiral),
    ("all equal", |side, _| Map::from_fn(side, |_, _| 7.0)),
    ("ramp", |side, _| Map::from_fn(side, |row, col| (row + col) as f32)),
    ("checkerboard", |side, _| {
        Map::from_fn(side, |row, col| if (row + col) % 2 == 0 { 1.0 } else { 255.0 })
    }),
    ("costs from 10⁻⁶ to 10⁶", |side, rng| {
        Map::from_fn(side, |_, _| 10_f32.powf(12.0 * rng.f32() - 6.0)).padded(1.0)
    }),
    ("60% zeros", |side, rng| {
        Map::from_fn(side, |_, _| if rng.f32() < 0.6 { 0.0 } else { 255.0 * rng.f32() })
    }),
    ("90% walls, scattered", |side, rng| {
        Map::from_fn(side, |_, _| if rng.f32() < 0.9 { f32::NAN } else { 255.0 * rng.f32() })
            .padded(1.0)
    }),
    ("90% walls, between streets", |side, rng| {
        Map::from_fn(
            side,
            |row, col| if row % 20 > 0 && col % 20 > 0 { f32::NAN } else { 255.0 * rng.f32() },
        )
        .joined_to_streets()
    }),
    ("1 × N", |side, rng| {
        Map::new(Array2::from_shape_simple_fn((1, side * side), || 255.0 * rng.f32()))
    }),
    ("N × 1", |side, rng| {
        Map::new(Array2::from_shape_simple_fn((side * side, 1), || 255.0 * rng.f32()))
    }),
    ("an end cut off by a wall across the middle", |side, rng| {
        Map::from_fn(side, |row, _| if row == side / 2 { f32::NAN } else { 255.0 * rng.f32() })
    }),
    ("two close points", |side, rng| {
        Map {
            ends: [[side / 2; 2], [side / 2 + 20; 2]],
            ..Map::from_fn(side, |_, _| 1.0 + 254.0 * rng.f32())
        }
        .padded(96.0)
    }),
];

/// One low corridor that winds from a corner to the centre.
fn spiral(side: usize, rng: &mut Rng) -> Map {
    let is_ridge = |row: usize, col: usize| {
        let ring = row.min(col).min(side - 1 - row).min(side - 1 - col);
        (ring % 2 == 1) != (col == ring && row == ring + 1)
    };
    let map = Map::from_fn(side, |row, col| {
        1.0 + 100.0 * rng.f32() + if is_ridge(row, col) { 150.0 } else { 0.0 }
    });
    Map { ends: [[0; 2], [(side / 2 - 2) & !1; 2]], ..map }
}

impl Map {
    fn joined_to_streets(self) -> Self {
        Self { ends: self.ends.map(|end| end.map(|at| at - at % 20)), ..self }
    }
}

pub fn run(seed: u64, part_of_name: &str) {
    let routes = [
        ("minimax", "4"),
        ("minimax", "8"),
        ("min-range", "4"),
        ("min-range", "right,down"),
        ("min-sum", "4"),
        ("least-cost", "8"),
    ];
    let routes = routes.map(|(objective, moves)| Job::route(objective, moves));
    let jobs = [&routes[..], &[Job::field_from_edge("minimax", "8")]].concat();
    let names: Vec<String> = jobs.iter().map(Job::name).collect();
    print_header(&["grid"].into_iter().chain(names.iter().map(String::as_str)).collect::<Vec<_>>());
    for (name, make) in GRIDS.into_iter().filter(|(name, _)| name.contains(part_of_name)) {
        let [tiny, small, large] =
            [TINY_SIDE, SIDES[0], SIDES[1]].map(|side| make(side, &mut Rng::with_seed(seed)));
        print!("| {name} |");
        for job in &jobs {
            let is_range = job.objective == Objective::MinRange;
            let [_, small, large] = [(&tiny, is_range), (&small, !is_range), (&large, false)]
                .map(|(map, is_compared)| time(job, map, is_compared));
            print!(" {} ({:.0}×) |", millis(small), large / small);
        }
        println!();
    }
}

fn time(job: &Job, map: &Map, is_compared: bool) -> f64 {
    let (grid, ends) = (grid_of(map), map.ends.map(Cell::from));
    let (cost, answer) = job.time(&grid, ends);
    answer.route().into_iter().for_each(|route| job.check_route(&grid, ends, route));
    if is_compared {
        job.check(&job.graph::<f32>(&grid, [1.0; 3]), ends, &answer);
    }
    cost.seconds
}
