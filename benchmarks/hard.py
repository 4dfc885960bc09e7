"""Inputs that make grid searches collapse, each at two sizes, and the cliffs of whole commands."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from scipy import ndimage
from skimage.morphology import reconstruction

import gridway
import workloads
from commands import CLIFFS
from figures import duration
from jobs import THREADS, Bench
from measure import Call, Search, best_time
from workloads import PAD, Array, Cell

ROUTES: list[tuple[str, int | str]] = [
    ("minimax", 4),
    ("minimax", 8),
    ("min-range", 4),
    ("min-range", "right,down"),
    ("min-sum", 4),
    ("least-cost", 8),
]
ROUNDING = 1e-12

Ground = tuple[Array, Cell, Cell]
"""A grid, with a start and an end."""


def grounds(side: int, seed: int) -> dict[str, Callable[[], Ground]]:
    """The makers of the hard inputs, by their names."""
    rng, (rows, cols), middle = np.random.default_rng(seed), np.ogrid[:side, :side], side // 2
    ends, corner = workloads.ends(range(side)), (side - 1, side - 1)

    def uniform(*shape: int) -> Array:
        return rng.random(shape or (side, side), np.float32)

    def usual(cells: Any, pad: float | None = None, at: tuple[Cell, Cell] = ends) -> Ground:
        grid = np.broadcast_to(cells, (side, side)).astype(np.float32)
        for row, col in at if pad is not None else ():
            grid[max(row - PAD, 0) : row + PAD, max(col - PAD, 0) : col + PAD] = pad
        return grid, *at

    def spiral() -> Ground:
        ring = np.minimum(np.minimum(rows, rows[::-1]), np.minimum(cols, cols[:, ::-1]))
        is_ridge = (ring % 2 == 1) != ((cols == ring) & (rows == ring + 1))
        return usual(1 + 100 * uniform() + 150 * is_ridge, at=((0, 0), (middle - 2 & ~1,) * 2))

    def streets() -> Ground:
        start, end = ((row - row % 20, col - col % 20) for row, col in ends)
        return usual(np.where((rows % 20) * (cols % 20), np.nan, 255 * uniform()), at=(start, end))

    return {
        "terrain": lambda: usual(workloads.terrain(side, seed)),
        "noise": lambda: usual(workloads.noise(side, seed)),
        "roads": lambda: usual(workloads.roads(side, seed)),
        "serpentine": lambda: usual(workloads.serpentine(side, seed)),
        "spiral": spiral,
        "level ground": lambda: usual(7),
        "ramp": lambda: usual(rows + cols),
        "checkerboard": lambda: usual(1 + 254 * ((rows + cols) % 2)),
        "costs from 10⁻⁶ to 10⁶": lambda: usual(10 ** (12 * uniform() - 6), 1),
        "60% zeros": lambda: usual(255 * uniform() * (uniform() > 0.6)),
        "barred zeros": lambda: (workloads.barred_zeros(side, seed), (0, 0), corner),
        "90% walls, scattered": lambda: usual(np.where(uniform() < 0.9, np.nan, uniform()), 1),
        "90% walls, between streets": streets,
        "1 × N": lambda: (255 * uniform(1, side**2), (0, 0), (0, side**2 - 1)),
        "N × 1": lambda: (255 * uniform(side**2, 1), (0, 0), (side**2 - 1, 0)),
        "an end cut off": lambda: usual(np.where(rows == middle, np.nan, 255 * uniform())),
        "two close points": lambda: usual(255 * uniform(), 96, ((middle,) * 2, (middle + 20,) * 2)),
    }


def steps(moves: int | str) -> list[Cell]:
    """The changes of row and column."""
    near = [(row, col) for row, col in product((-1, 0, 1), repeat=2) if row or col]
    straight = [(row, col) for row, col in near if not (row and col)]
    return {4: straight, 8: near, "right,down": [(0, 1), (1, 0)]}[moves]


def joins(is_open: Array, start: Cell, end: Cell, moves: int | str) -> bool:
    """Whether some route keeps to the open cells."""
    if moves != "right,down":
        regions, _ = ndimage.label(is_open, np.ones((3, 3)) if moves == 8 else None)
        return bool(regions[start] and regions[start] == regions[end])
    box = is_open[start[0] : end[0] + 1, start[1] : end[1] + 1]
    box = box.T if box.shape[0] > box.shape[1] else box
    along = np.arange(1, box.shape[1] + 1)
    reached = along == 1
    for line in box:
        entries, walls = (np.maximum.accumulate(along * is_so) for is_so in (reached & line, ~line))
        reached = entries > walls
    return bool(reached[-1])


def least_sum(grid: Array, objective: Any, moves: Any, start: Cell, end: Cell) -> float:
    """A bound on every route's sum: our field at the end, if no step would improve that field."""
    field = gridway.field(grid, objective, moves=moves, start=start).values.filled(np.inf)
    cells = grid.astype(float)
    befores, origins = (np.pad(layer, 1, constant_values=np.inf) for layer in (field, cells))
    is_least = field[start] == (cells[start] if objective == "min-sum" else 0)
    for row, col in steps(moves):
        at = np.s_[1 - row : 1 - row + grid.shape[0], 1 - col : 1 - col + grid.shape[1]]
        step = cells if objective == "min-sum" else np.hypot(row, col) * (cells + origins[at]) / 2
        is_least &= not np.any((befores[at] + step) * (1 + ROUNDING) < field)
    return float(field[end]) if is_least else np.nan


def is_best(ground: Ground, objective: str, moves: int | str, route: Any) -> bool:
    """Whether it is a route with its value, and none is better. A range must only have no slack."""
    grid, start, end = ground
    connects = partial(joins, start=start, end=end, moves=moves)
    if route is None:
        return not connects(np.isfinite(grid))
    along, taken = grid[tuple(route.cells.T)].astype(float), np.diff(route.cells, axis=0)
    is_route = np.array_equal(route.cells[[0, -1]], [start, end])
    is_route &= set(map(tuple, np.unique(taken, axis=0).tolist())) <= set(steps(moves))
    low, high = along.min(), along.max()
    if objective == "minimax":
        return is_route and route.value == high and not connects(grid < high)
    if objective == "min-range":
        has_slack = connects((low < grid) & (grid <= high)) or connects(
            (low <= grid) & (grid < high)
        )
        return is_route and route.value == high - low and not has_slack
    by_steps = np.hypot(*taken.T) @ (along[1:] + along[:-1]) / 2
    sums = [along.sum() if objective == "min-sum" else by_steps]
    sums.append(least_sum(grid, objective, moves, start, end))
    return is_route and np.allclose(sums, route.value, 1e-9, 0)


def is_filled(grid: Array, field: Any) -> bool:
    """Whether it is scikit-image's filling of the grid from its edge."""
    floor = np.nan_to_num(grid, nan=np.inf)
    water = floor.copy()
    water[1:-1, 1:-1] = np.inf
    return np.array_equal(field.filled(np.inf), reconstruction(water, floor, "erosion"))


def timed(ground: Ground, is_checked: bool) -> Iterator[tuple[float, bool]]:
    """The seconds of each search, and whether its answer is not known to be wrong."""
    grid, start, end = ground

    def route(search: Search) -> Any:
        try:
            return search.run(grid)
        except gridway.NoRouteError:
            return None

    for objective, moves in ROUTES:
        options = {"moves": moves, "start": start, "end": end, "threads": THREADS}
        seconds, found = best_time(Call(partial(route, Search(objective, options))))
        yield seconds, not is_checked or is_best(ground, objective, moves, found)
    fill = Search("minimax", {"moves": 8, "start": "edge", "threads": THREADS}, is_field=True)
    seconds, found = best_time(Call(partial(fill.run, grid)))
    yield seconds, not is_checked or is_filled(grid, found)


def hard_inputs(bench: Bench) -> Iterator[str]:
    """Each search's time on half the usual side, and its growth with ten times the cells."""
    side = bench.inputs.side // 2
    titles = [f"`{objective}` route, `{moves}`" for objective, moves in ROUTES] + ["filling"]
    yield f"| {side} × {side} | {' | '.join(titles)} |\n|---|{'--:|' * len(titles)}"
    small, large = grounds(side, bench.seed), grounds(round(side * 10**0.5), bench.seed)
    for name in small:
        times = zip(timed(small[name](), True), timed(large[name](), False), strict=True)
        columns = [
            f"{duration(first)} ({second / first:.0f}×)" if is_right else "**wrong**"
            for (first, is_right), (second, _) in times
        ]
        yield f"| {name} | {' | '.join(columns)} |"


def cliffs(bench: Bench) -> Iterator[str]:
    """The time and the memory of each whole command."""
    yield "| command | time | peak memory |\n|---|--:|--:|"
    for command in CLIFFS:
        (outcome,) = command.run([bench.command], bench.inputs, bench.scratch)
        is_right = command.check and command.check(outcome.answers(), bench.inputs)
        time = duration(outcome.seconds) if is_right else "**wrong**"
        yield f"| {command.title} | {time} | {outcome.peak_bytes / 1e6:.0f} MB |"


def hard(bench: Bench) -> Iterator[str]:
    """Both tables."""
    yield from hard_inputs(bench)
    yield ""
    yield from cliffs(bench)
