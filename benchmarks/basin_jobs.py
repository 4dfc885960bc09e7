"""The rows for `basins` and for `prefer valley`, against GUDHI's persistence of a cubical complex.

GUDHI gives only the levels at which each basin begins and ends: no cell, lake, label or route.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from gudhi.sklearn.cubical_persistence import CubicalPersistence
from scipy import ndimage

from basin_search import BasinSearch
from jobs import THREADS, Bench, Row
from measure import Call, Search
from percolation_jobs import percolation_rows
from workloads import Array, Cell, ends


def gudhi_levels(grid: Array) -> Call:
    """The lowest level and the saddle's of each basin that ends, with 8 moves."""

    def ending(diagrams: list[Array]) -> Array:
        levels = np.asarray(diagrams[0], np.float64).reshape(-1, 2)
        return levels[np.isfinite(levels[:, 1])]

    return Call(lambda: CubicalPersistence(0).fit_transform([grid]), ending)


def hard_grids(noise: Array) -> dict[str, Array]:
    """Grids of nothing but ties, and one with as many basins as 8 moves allow."""
    rows, cols = np.ogrid[: len(noise), : len(noise)]
    return {
        "level": np.ones_like(noise),
        "checkerboard": ((rows + cols) % 2).astype(noise.dtype),
        "a pit in every 4 cells": np.where((rows | cols) % 2, noise + 255, noise),
    }


def are_the_depths(depths: Array, levels: Array) -> bool:
    """Whether two lists of basins are equally deep, to the bit."""
    return np.array_equal(depths[::-1], np.sort(levels[:, 1] - levels[:, 0]))


def basin_rows(grids: dict[str, Array]) -> Iterator[Row]:
    ours = BasinSearch("minimax", {"moves": 8, "threads": THREADS})
    for name, grid in grids.items():
        rivals = {"GUDHI (depths only)": gudhi_levels(grid)}
        yield Row("`basins` with its table", name, grid, ours, rivals, check=are_the_depths)


def valley(start: Cell, end: Cell) -> Search:
    """The search for the valley between two cells."""
    options = {"moves": 8, "start": start, "end": end, "prefer": "valley", "threads": THREADS}
    return Search("minimax", options)


def is_plausible_valley(grid: Array, search: Search, value: float, levels: Array) -> bool:
    """No peer finds the route, but GUDHI must know each crest, and SciPy find no lower way."""
    cells, start, end = search.run(grid).cells, search.options["start"], search.options["end"]
    heights = grid[tuple(cells.T)]
    crests = heights[1:-1][heights[1:-1] > np.maximum(heights[:-2], heights[2:])]
    below, _ = ndimage.label(grid < value, np.ones((3, 3)))
    return bool(
        np.array_equal(cells[[0, -1]], [start, end])
        and (abs(np.diff(cells, axis=0)).max(axis=1) == 1).all()
        and value == heights.max()
        and np.isin(crests, levels[:, 1]).all()
        and (below[start] == 0 or below[start] != below[end])
    )


def valley_rows(bench: Bench) -> Iterator[Row]:
    """The close ends straddle the pass between the far ones: the worst case for a local search."""
    for name, grid in bench.grids.items():
        far = valley(*ends(grid))
        cells = far.run(grid).cells
        top = int(grid[tuple(cells.T)].argmax())
        before, after = cells[[max(top - 5, 0), min(top + 5, len(cells) - 1)]].tolist()
        rivals = {"GUDHI (depths only)": gudhi_levels(grid)}
        for kind, ours in (("far", far), ("close", valley(tuple(before), tuple(after)))):
            title, check = f"`valley` route, {kind} ends", partial(is_plausible_valley, grid, ours)
            yield Row(title, name, grid, ours, rivals, check=check)


BASIN_JOBS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    "basins": lambda bench: basin_rows(bench.grids),
    "basins-hard": lambda bench: basin_rows(hard_grids(bench.grids["noise"])),
    "valley": valley_rows,
    "percolation": percolation_rows,
}
