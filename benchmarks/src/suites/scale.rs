//! One and two billion cells, from memory-mapped `.npy` files in the temporary folder.

use std::io::{BufWriter, Write};

use gridway::{Cell, Grid, Route};
use tempfile::NamedTempFile;

use crate::grids::{mirrored, terrain_with_pass};
use crate::job::Job;
use crate::measure::print_header;

pub fn run(seed: u64) {
    print_header(&[
        "job",
        "grid",
        "seconds",
        "peak memory beyond the file, MB",
        "cells on the route",
    ]);
    const PAST_2_TO_THE_31: usize = 46341;
    let ones = write_npy(PAST_2_TO_THE_31, "|u1", |_, _| 1_u8);
    with_grid(&ones, |grid| {
        let route = time(
            Job::route("minimax", "4"),
            "46341 × 46341 8-bit ones",
            grid,
            [0, PAST_2_TO_THE_31 - 1],
        );
        assert_eq!((route.value().to_f64(), route.cells().len()), (1.0, 2 * PAST_2_TO_THE_31 - 1));
    });
    drop(ones);

    let tile = terrain_with_pass(4096, seed);
    let height = |row, col| tile.cells[[mirrored(row, 4096), mirrored(col, 4096)]];
    // Both ends are images of the tile's start, on mirror images of the tile.
    let (first, name) = (tile.ends[0][0], |side, kind| format!("{side} × {side} {kind} terrain"));
    let ends = |side: usize| {
        [first, (0..side).rfind(|&at| mirrored(at, 4096) == first).expect("the start is one")]
    };
    let bytes = write_npy(PAST_2_TO_THE_31, "|u1", |row, col| height(row, col).round() as u8);
    with_grid(&bytes, |grid| {
        let route = time(
            Job::route("minimax", "4"),
            &name(PAST_2_TO_THE_31, "8-bit"),
            grid,
            ends(PAST_2_TO_THE_31),
        );
        assert_eq!(route.value().to_f64(), crossing(&tile.cells.mapv(f32::round), first));
    });
    drop(bytes);

    const BILLION: usize = 31623;
    with_grid(&write_npy(BILLION, "<f4", height), |grid| {
        let [minimax, range, sum] = ["minimax", "min-range", "min-sum"].map(|objective| {
            time(Job::route(objective, "4"), &name(BILLION, "float"), grid, ends(BILLION))
        });
        assert_eq!(minimax.value().to_f64(), crossing(&tile.cells, first));
        let sum_of = |route: &Route| {
            route.cells().filter_map(|cell| grid.get(cell)).map(|value| value.to_f64()).sum::<f64>()
        };
        for other in [&minimax, &range, &sum] {
            assert!(
                range.value().to_f64() <= other.high().to_f64() - other.low().to_f64()
                    && sum_of(&sum) <= sum_of(other)
            );
        }
    });
}

/// The minimax value across many mirror images, by the textbook on one: a route between distant
/// images of a cell folds into walks from that cell to all four sides, and those unfold into a route.
fn crossing(tile: &gridway::ndarray::Array2<f32>, first: usize) -> f64 {
    let (job, grid, side) = (
        Job::route("minimax", "4"),
        Grid::new(tile.view()).expect("the tile has cells"),
        tile.nrows(),
    );
    let labels =
        job.graph::<f32>(&grid, [1.0; 3]).dijkstra(job.objective, &[first * side + first], None);
    let sides = [(0, 1), ((side - 1) * side, 1), (0, side), (side - 1, side)];
    let to_each = sides.map(|(start, stride)| {
        (0..side).map(|nth| labels[start + nth * stride]).fold(f64::MAX, f64::min)
    });
    to_each.into_iter().fold(f64::MIN, f64::max)
}

fn time(job: Job, name: &str, grid: &Grid, ends: [usize; 2]) -> Route {
    let ends = ends.map(|at| Cell::from([at; 2]));
    let (cost, answer) = job.time(grid, ends);
    let route = answer.route().expect("the grid has no wall").clone();
    job.check_route(grid, ends, &route);
    let megabytes = cost.bytes.map_or("?".to_owned(), |bytes| (bytes / 1_000_000).to_string());
    println!(
        "| {} | {name} | {:.2} | {megabytes} | {} |",
        job.name(),
        cost.seconds,
        route.cells().len()
    );
    route
}

/// Touches every page first, so that the file's own pages do not count as the search's memory.
fn with_grid(file: &NamedTempFile, work: impl FnOnce(&Grid)) {
    let dataset =
        gridway_io::read(file.path(), &Default::default()).expect("the file was just written");
    let grid = dataset.grid().expect("the file holds a grid");
    let side = grid.shape()[0];
    assert!(
        (0..side * side)
            .step_by(1024)
            .all(|index| grid.get([index / side, index % side]).is_some())
    );
    work(&grid);
}

fn write_npy<T: bytemuck::Pod>(
    side: usize,
    dtype: &str,
    cell: impl Fn(usize, usize) -> T,
) -> NamedTempFile {
    let header = format!(
        "{:117}\n",
        format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({side}, {side}), }}")
    );
    let write = || {
        let mut out = BufWriter::with_capacity(1 << 24, NamedTempFile::with_suffix(".npy")?);
        out.write_all(&[b"\x93NUMPY\x01\x00\x76\x00", header.as_bytes()].concat())?;
        for row in 0..side {
            out.write_all(bytemuck::cast_slice(
                &(0..side).map(|col| cell(row, col)).collect::<Vec<_>>(),
            ))?;
        }
        let file = out.into_inner()?;
        file.as_file().sync_all().map(|()| file)
    };
    write().expect("the temporary folder has room for the grid")
}
