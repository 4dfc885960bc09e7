"""The rows for many sites at once, against Gridway's own plain fields, with 8 moves."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import minimum_spanning_tree

import gridway
import workloads
from jobs import THREADS, Bench, Job, Row
from measure import Call
from workloads import Array, Cell, ends

OPTIONS: dict[str, Any] = {"moves": 8, "threads": THREADS}
ROUNDING = 1e-11


def values(grid: Array, start: Any, objective: Any = "least-cost") -> Array:
    return np.asarray(gridway.field(grid, objective, start=start, **OPTIONS).values)


def names_a_best_start(grid: Array, starts: list[Cell], found: Any, best: Array) -> bool:
    """Whether each cell has its value in the field of the start that it names."""
    own = (values(grid, start, found.objective) == best for start in starts)
    is_right = sum(has_best & (found.nearest == number) for number, has_best in enumerate(own))
    return bool(np.all(is_right) and np.array_equal(found.values, best))


def nearest(bench: Bench) -> Iterator[Row]:
    for name, grid in bench.grids.items():
        starts = workloads.sites(len(grid), 30, bench.seed)
        for objective in ("least-cost", "minimax"):
            search = partial(gridway.field, grid, objective, start=starts, nearest=True, **OPTIONS)
            rivals = {"our field alone": Call(partial(values, grid, starts, objective))}
            title = f"`{objective}` field with `nearest`, 30 starts"
            check = partial(names_a_best_start, grid, starts)
            yield Row(title, name, grid, Call(search), rivals, check=check)


def matrix(bench: Bench) -> Iterator[Row]:
    def by_fields(grid: Array, sites: list[Cell]) -> Array:
        return np.array([values(grid, site)[tuple(np.transpose(sites))] for site in sites])

    for name, grid in bench.grids.items():
        sites = workloads.sites(len(grid), 20, bench.seed)
        search = partial(gridway.matrix, grid, "least-cost", sites=sites, **OPTIONS)
        ours = Call(search, lambda found: found.values)
        rivals = {"20 of our fields": Call(partial(by_fields, grid, sites))}
        yield Row("`least-cost` matrix, 20 sites", name, grid, ours, rivals)


def corridor(bench: Bench) -> Iterator[Row]:
    def halves(grid: Array) -> list[Array]:
        return [values(grid, end) for end in ends(grid)]

    for name, grid in bench.grids.items():
        start, end = ends(grid)
        search = partial(gridway.corridor, grid, "least-cost", start=start, end=end, **OPTIONS)
        ours = Call(search, lambda found: found.values)
        rivals = {"2 of our fields": Call(partial(halves, grid), sum)}
        yield Row("`least-cost` corridor", name, grid, ours, rivals, tolerance=ROUNDING)


def least_total(grid: Array, sites: list[Cell]) -> float:
    """The weight of SciPy's spanning tree of the steps between the sites' catchments."""
    field = gridway.field(grid, "least-cost", start=sites, nearest=True, **OPTIONS)
    layers = [np.asarray(layer) for layer in (field.nearest, field.values, grid)]
    best: dict[tuple[int, int], float] = {}
    for down, right in ((0, 1), (1, -1), (1, 0), (1, 1)):
        before = np.s_[: len(grid) - down, max(-right, 0) : len(grid) - max(right, 0)]
        after = np.s_[down:, max(right, 0) : len(grid) - max(-right, 0)]
        is_border = layers[0][before] != layers[0][after]
        numbers, ways, costs = (np.c_[at[before][is_border], at[after][is_border]] for at in layers)
        totals = ways.sum(axis=1) + np.hypot(down, right) * costs.mean(axis=1, dtype=float)
        for (one, other), total in zip(np.sort(numbers).tolist(), totals.tolist(), strict=True):
            best[one, other] = min(total, best.get((one, other), np.inf))
    graph = sparse.coo_array((list(best.values()), np.transpose(list(best))), (len(sites),) * 2)
    return float(minimum_spanning_tree(graph).sum())


def is_least_tree(grid: Array, sites: list[Cell], found: Any, _: object) -> bool:
    """Whether it joins all the sites at the least total, and ten of its links are best routes."""
    path = partial(gridway.path, grid, "least-cost", **OPTIONS)
    tried = found.links[:: len(sites) // 10]
    ours = [link["value"] for link in tried] + [sum(link["value"] for link in found.links)]
    best = [path(start=sites[link["from"]], end=sites[link["to"]]).value for link in tried]
    return found.parts == 1 and np.allclose(ours, [*best, least_total(grid, sites)], ROUNDING, 0)


def network(bench: Bench) -> Iterator[Row]:
    grid = workloads.roads(len(bench.grids["terrain"]), bench.seed)
    rivals = {"our field from one cell": Call(partial(values, grid, ends(grid)[0]))}
    for count in (500, 5000):
        sites = workloads.sites(len(grid), count, bench.seed)
        ours = Call(partial(gridway.network, grid, "least-cost", sites=sites, **OPTIONS))
        title, check = f"`network` tree, {count} sites", partial(is_least_tree, grid, sites)
        yield Row(title, "roads", grid, ours, rivals, check=check)


SITE_JOBS: dict[str, Job] = {
    "nearest": nearest,
    "matrix": matrix,
    "corridor": corridor,
    "network": network,
}
