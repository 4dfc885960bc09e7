"""The rows for whole processes, from a GeoTIFF to a file, beside GRASS or a script in Python."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

import commands
import grass
from inputs import METRES_A_CELL
from jobs import Bench, Job, Row
from measure import Call
from processes import Command, numbers
from workloads import Array, ends

FLOAT64_SUMS = 1e-9
Reading = Callable[[Array], object]


def process(words: list[str | Path], output: Path, read: Reading) -> Call:
    """A program that runs in the folder of the file that it writes."""
    run = partial(subprocess.run, words, cwd=output.parent, check=True, capture_output=True)
    return Call(run, lambda _: read(np.asarray(numbers(output))))


def our(bench: Bench, command: Command, output: str, read: Reading = np.asarray) -> Call:
    return process([bench.command, *command.arguments(bench.inputs)], bench.scratch / output, read)


def script(bench: Bench, job: str, grid: str, output: str, read: Reading = np.asarray) -> Call:
    file, out = bench.inputs.file(f"{grid}.tif"), bench.scratch / output
    cells = [f"{row},{col}" for row, col in ends(bench.inputs.grid(grid))]
    program = Path(__file__).with_name("peer_scripts.py")
    return process([sys.executable, program, job, file, out, *cells], out, read)


def walk(bench: Bench) -> Iterator[Row]:
    if not grass.is_installed():
        print("Skipped a least-time row: it needs GRASS (Debian's grass-core).", file=sys.stderr)
        return
    command, grid = commands.WALK_TO_TIFF, bench.inputs.grid("terrain")
    out = bench.scratch / "theirs.tif"
    words = grass.whole_walk(bench.inputs.file("terrain.tif"), ends(grid)[0], out)
    ours, rivals = our(bench, command, "times.tif"), {"GRASS": process(words, out, np.asarray)}
    yield Row(command.title, "terrain", grid, ours, rivals, tolerance=FLOAT64_SUMS)


def costs(bench: Bench) -> Iterator[Row]:
    command, grid = commands.COSTS_TO_TIFF, bench.inputs.grid("roads")
    rivals = {"rasterio and scikit-image": script(bench, "field", "roads", "theirs.tif")}
    ours = our(bench, command, "costs.tif")
    yield Row(command.title, "roads", grid, ours, rivals, tolerance=FLOAT64_SUMS)


def route(bench: Bench) -> Iterator[Row]:
    command, grid = commands.ROUTE_TO_TABLE, bench.inputs.grid("roads")

    def cost(table: Array) -> float:
        cells = table[:, :2].astype(int)
        along, lengths = grid[tuple(cells.T)].astype(float), np.hypot(*np.diff(cells, axis=0).T)
        return float(METRES_A_CELL * lengths @ (along[1:] + along[:-1]) / 2)

    rivals = {"rasterio and scikit-image": script(bench, "route", "roads", "theirs.csv", cost)}
    ours = our(bench, command, "route.csv", cost)
    yield Row(command.title, "roads", grid, ours, rivals, tolerance=FLOAT64_SUMS)


def basins(bench: Bench) -> Iterator[Row]:
    def saddles(column: int) -> Reading:
        return lambda table: np.sort(table[np.isfinite(table[:, column]), column])

    # GUDHI lets no water leave the grid.
    command, grid = commands.BASINS_TO_TABLE, bench.inputs.grid("terrain")
    command = replace(command, line=command.line.replace("outline", "none"))
    theirs = script(bench, "basins", "terrain", "theirs.csv", saddles(1))
    ours = our(bench, command, "basins.csv", saddles(10))
    yield Row(command.title, "terrain", grid, ours, {"rasterio and GUDHI (levels only)": theirs})


FILE_JOBS: dict[str, Job] = {
    "walk-job": walk,
    "costs-job": costs,
    "route-job": route,
    "basins-job": basins,
}
