"""The rows for costs on steps. Where no peer has the answer, NumPy or SciPy checks it."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np
from scipy import ndimage

import grass
from jobs import THREADS, Bench, Job, Row, route
from measure import Call, Search
from workloads import Array, ends

METRES_A_CELL = 30
FLOAT64_SUMS = 1e-9


def walk(grid: Array, moves: int, pace: str = "naismith") -> Search:
    """The search for a field of walking times."""
    options = {"moves": moves, "pace": pace, "spacing": METRES_A_CELL, "threads": THREADS}
    return Search("least-time", options | {"start": ends(grid)[0]}, is_field=True)


def least_time(bench: Bench, moves: int) -> Iterator[Row]:
    if not grass.is_installed():
        print("Skipped a least-time row: it needs GRASS (Debian's grass-core).", file=sys.stderr)
        return
    title = f"`least-time` field, {moves} moves"
    for name, grid in bench.grids.items():
        peer = grass.walk(grid, ends(grid)[0], METRES_A_CELL, moves, bench.scratch)
        rivals = {"GRASS `r.walk`": peer}
        # GRASS does not walk a knight's step as two halves, so its times are other ones.
        check = partial(is_walk_field, grid, naismith, moves) if moves == 16 else None
        yield Row(title, name, grid, walk(grid, moves), rivals, FLOAT64_SUMS, check)


def naismith(grade: Array) -> Array:
    slopes = np.select([grade >= 0, grade >= -0.2125], [6, 1.9998], -1.9998)
    return np.asarray(0.72 + grade * slopes)


def tobler_pace(grade: Array) -> Array:
    return 0.6 * np.exp(3.5 * abs(grade + 0.05))


def is_walk_field(
    grid: Array, pace: Callable[[Array], Array], moves: int, times: Array, _: object
) -> bool:
    """Whether each time is the least over the steps into its cell, as only the best times are."""
    least = np.full(grid.shape, np.inf)
    least[ends(grid)[0]] = 0
    heights, befores = np.pad(grid.astype(np.float64), 2), np.pad(times, 2, constant_values=np.inf)

    def moved(cells: Array, rows: int, cols: int) -> Array:
        return cells[2 + rows :, 2 + cols :][: grid.shape[0], : grid.shape[1]]

    for rows, cols in product(range(-2, 3), repeat=2):
        length, origins = METRES_A_CELL * np.hypot(rows, cols), moved(heights, rows, cols)
        if max(abs(rows), abs(cols)) == 1:
            paces = pace((grid - origins) / length)
        elif abs(rows * cols) == 2 and moves == 16:
            near = moved(heights, int(rows / 2), int(cols / 2))
            middle = (near + moved(heights, np.sign(rows), np.sign(cols))) / 2
            paces = (pace((middle - origins) * 2 / length) + pace((grid - middle) * 2 / length)) / 2
        else:
            continue
        np.minimum(least, moved(befores, rows, cols) + length * paces, out=least)
    return np.allclose(times, least, rtol=FLOAT64_SUMS, atol=0)


def tobler(bench: Bench) -> Iterator[Row]:
    for name, grid in bench.grids.items():
        rivals = {"our `naismith`": Call(partial(walk(grid, 8).run, grid))}
        ours, check = walk(grid, 8, "tobler"), partial(is_walk_field, grid, tobler_pace, 8)
        yield Row("`least-time` field, `tobler`", name, grid, ours, rivals, check=check)


def is_least_step(grid: Array, value: float, _: object) -> bool:
    """Whether steps up to `value` join the ends and smaller ones do not. Each step is a cell."""
    heights = grid.astype(np.float64)
    start, end = (tuple(2 * index for index in cell) for cell in ends(grid))

    def joins(largest: float) -> bool:
        is_open = np.zeros([2 * side - 1 for side in grid.shape], bool)
        is_open[::2, ::2] = True
        is_open[1::2, ::2] = abs(np.diff(heights, axis=0)) <= largest
        is_open[::2, 1::2] = abs(np.diff(heights, axis=1)) <= largest
        regions, _ = ndimage.label(is_open)
        return bool(regions[start] == regions[end])

    return joins(value) and not joins(np.nextafter(value, 0))


def min_step(bench: Bench) -> Iterator[Row]:
    for name, grid in bench.grids.items():
        minimax = route("minimax", grid, 4)
        rivals = {"our `minimax`": Call(partial(minimax.run, grid))}
        ours, check = replace(minimax, objective="min-step"), partial(is_least_step, grid)
        yield Row("`min-step` route, 4 moves", name, grid, ours, rivals, check=check)


STEP_ROUTE_JOBS: dict[str, Job] = {"min-step": min_step}
STEP_FIELD_JOBS: dict[str, Job] = {
    "least-time-8": partial(least_time, moves=8),
    "least-time-16": partial(least_time, moves=16),
    "tobler": tobler,
}
