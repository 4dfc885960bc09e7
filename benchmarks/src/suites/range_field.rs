//! How the cost of the `min-range` field grows with the grid and with its distinct values.

use gridway::{Cell, Objective, Place, Query};

use crate::grids::{Map, noise, terrain};
use crate::job::{Answer, Job, Number, grid_of};
use crate::measure::{millis, print_header};

pub fn run(seed: u64) {
    print_header(&["grid", "8-bit, ms", "16-bit, ms", "float, ms"]);
    for (name, make) in [("terrain", terrain as fn(usize, u64) -> Map), ("noise", noise)] {
        for side in [256, 512, 1024] {
            let map = make(side, seed);
            let times = [
                time(&map.to_bytes()),
                time(&map.converted(|cell| (cell * 256.0) as u16)),
                time(&map),
            ];
            println!("| {name}, {side} × {side} | {} |", times.map(millis).join(" | "));
        }
    }
}

/// The field is checked at some cells against the route, which comes from another method.
fn time<T: Number>(map: &Map<T>) -> f64 {
    let grid = grid_of(map);
    let (cost, answer) =
        Job::field_from_edge("min-range", "4").time(&grid, map.ends.map(Cell::from));
    let Answer::Field(field) = answer else { unreachable!("the job is a field") };
    let side = map.cells.nrows();
    for cell in (1..16).map(|nth| Cell::from([nth * side / 16, nth * 7 % 16 * side / 16])) {
        let route =
            gridway::path(&grid, &Query::new(Objective::MinRange).start(Place::Edge).end(cell));
        assert_eq!(field.get(cell), route.ok().map(|route| route.value()));
    }
    cost.seconds
}
