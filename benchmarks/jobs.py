"""The rows of the speed table: what Gridway is asked, and who else can answer."""

import json
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import rasterio
import skimage.data

import gridway
import peers
from inputs import Inputs
from measure import Call, Search
from workloads import Array, ends, to_bytes

THREADS = 2
# Some peers add in float32, so their best is only near the best.
FLOAT32_SUMS = 1e-4


@dataclass(frozen=True)
class Bench:
    """What every job works with."""

    grids: dict[str, Array]
    command: Path
    scratch: Path
    inputs: Inputs
    seed: int


@dataclass(frozen=True)
class Row:
    """One job on one grid."""

    title: str
    grid_name: str
    grid: Array
    ours: Search | Call
    peers: dict[str, Call]
    tolerance: float = 0.0
    """The relative difference that answers may have."""
    check: Callable[[Any, Any], bool] | None = None
    """Judges our answer by a peer's, where the two are not the same quantity."""

    def agrees(self, ours: Any, theirs: Any) -> bool:
        """Whether a peer's answer bears ours out."""
        if self.check:
            return self.check(ours, theirs)
        same_shape = np.shape(ours) == np.shape(theirs)
        return same_shape and np.allclose(ours, theirs, rtol=self.tolerance, atol=0)


def route(objective: str, grid: Array, moves: int) -> Search:
    """The search for a route between the usual ends."""
    start, end = ends(grid)
    return Search(objective, {"moves": moves, "start": start, "end": end, "threads": THREADS})


def field(objective: str, start: object, moves: int | str) -> Search:
    """The search for a field."""
    return Search(objective, {"moves": moves, "start": start, "threads": THREADS}, is_field=True)


def minimax(bench: Bench, moves: int) -> Iterator[Row]:
    for name, grid in bench.grids.items():
        rivals = {
            "SciPy bisection": peers.bisection(grid, peers.scipy_joins(grid, moves)),
            "cc3d bisection": peers.bisection(grid, peers.cc3d_joins(grid, moves)),
        }
        if moves == 8:
            rivals["topotoolbox"] = peers.topotoolbox_pass(grid)
        ours = route("minimax", grid, moves)
        yield Row(f"`minimax` route, {moves} moves", name, grid, ours, rivals)


def min_range_bytes(bench: Bench) -> Iterator[Row]:
    for name, floats in bench.grids.items():
        grid = to_bytes(floats)
        rivals = {"cc3d two pointers": peers.two_pointers(grid, peers.cc3d_joins(grid, 4))}
        ours = route("min-range", grid, 4)
        yield Row("`min-range` route, 8-bit", name, grid, ours, rivals)


def min_range_floats(bench: Bench) -> Iterator[Row]:
    for name, grid in bench.grids.items():
        rivals = {
            "cc3d bisection (`minimax` only)": peers.bisection(grid, peers.cc3d_joins(grid, 4))
        }
        ours = route("min-range", grid, 4)
        check = partial(is_plausible_range, grid, ours)
        yield Row("`min-range` route, f32", name, grid, ours, rivals, check=check)


def is_plausible_range(grid: Array, search: Search, value: float, lowest_pass: float) -> bool:
    """No peer finds this range, so SciPy checks that its window connects and has no slack."""
    found = search.run(grid)
    window = (grid >= found.low) & (grid <= found.high)
    connects = peers.scipy_joins(grid, 4)

    def holds_a_route(is_open: Array) -> bool:
        return all(is_open[end] for end in ends(grid)) and connects(is_open)

    return (
        value == found.high - found.low
        and found.high >= lowest_pass
        and holds_a_route(window)
        and not holds_a_route(window & (grid > found.low))
        and not holds_a_route(window & (grid < found.high))
    )


def min_sum(bench: Bench) -> Iterator[Row]:
    for name, grid in bench.grids.items():
        rivals = {
            "pyastar2d": peers.pyastar2d_route(grid),
            "dijkstra3d": peers.dijkstra3d_route(grid, compass=False),
            "dijkstra3d (A*)": peers.dijkstra3d_route(grid, compass=True),
        }
        ours = route("min-sum", grid, 4)
        yield Row("`min-sum` route, 4 moves", name, grid, ours, rivals, FLOAT32_SUMS)


def least_cost(bench: Bench, moves: int) -> Iterator[Row]:
    for name, floats in bench.grids.items():
        grid = to_bytes(floats).astype(np.uint16)
        rivals = {"pyorps": peers.pyorps_least_cost(grid, moves, THREADS)}
        if moves == 8:
            rivals["scikit-image"] = peers.skimage_least_cost(grid)
        title, ours = f"`least-cost` route, {moves} moves, 16-bit", route("least-cost", grid, moves)
        yield Row(title, name, grid, ours, rivals, 1e-9)


def seam(bench: Bench) -> Iterator[Row]:
    title = "`min-sum` route, three downward moves"
    ours = Search("min-sum", {"moves": "down-left,down,down-right", "threads": THREADS})
    for name, grid in bench.grids.items():
        rivals = {"seam-carving": peers.seam_carving_route(grid)}
        yield Row(title, name, grid, ours, rivals, FLOAT32_SUMS)


def min_sum_field(bench: Bench) -> Iterator[Row]:
    for name, grid in bench.grids.items():
        rivals = {"dijkstra3d": peers.dijkstra3d_field(grid)}
        ours = field("min-sum", ends(grid)[0], 8)
        yield Row("`min-sum` field, 8 moves", name, grid, ours, rivals, FLOAT32_SUMS)


def fill(bench: Bench) -> Iterator[Row]:
    ours = field("minimax", "edge", 8)
    for name, grid in bench.grids.items():
        rivals = {"topotoolbox": peers.topotoolbox_fill(grid), "RichDEM": peers.richdem_fill(grid)}
        yield Row("`minimax` field from the edge, 8 moves", name, grid, ours, rivals)


def barrier_field(bench: Bench) -> Iterator[Row]:
    side = len(bench.grids["terrain"])
    image = np.ascontiguousarray(skimage.data.camera()[:side, :side])
    rivals = {"scikit-image": peers.skimage_barrier_field(image)}
    ours = field("min-range", "edge", 4)
    yield Row("`min-range` field from the edge", "`camera`", image, ours, rivals)


def reading(title: str, name: str, bench: Bench, file: Path, rivals: dict[str, Call]) -> Row:
    """Times the whole of `gridway info`. Sums over the cells show that both read the same grid."""

    def command(*arguments: str) -> bytes:
        return subprocess.check_output([bench.command, *arguments, file, "--json"])

    def sums(_: bytes) -> list[float]:
        outputs = (command("path", kind, "--moves", "right,down") for kind in objectives)
        return [json.loads(output)["value"] for output in outputs]

    def check(ours: list[float], grid: Array) -> bool:
        return ours == [gridway.path(grid, kind, moves="right,down").value for kind in objectives]

    objectives = ("min-sum", "max-sum")
    ours = Call(lambda: command("info"), sums)
    return Row(title, name, bench.grids[name], ours, rivals, check=check)


def read_text(bench: Bench) -> Iterator[Row]:
    file = bench.scratch / "grid.txt"
    for name, grid in bench.grids.items():
        np.savetxt(file, to_bytes(grid), fmt="%d")
        rivals = {"`numpy.loadtxt`": peers.loadtxt(file)}
        yield reading("read integers from text", name, bench, file, rivals)


def read_geotiff(bench: Bench) -> Iterator[Row]:
    file = bench.scratch / "grid.tif"
    place = {"crs": "EPSG:32616", "transform": rasterio.Affine(10, 0, 5e5, 0, -10, 4e6)}
    for name, grid in bench.grids.items():
        layout = {"count": 1, "dtype": grid.dtype, "tiled": True, "compress": "deflate"}
        with rasterio.open(file, "w", "GTiff", *grid.shape, **layout, **place) as raster:
            raster.write(grid, 1)
        rivals = {"rasterio": peers.rasterio_read(file, THREADS)}
        yield reading("read a tiled deflate GeoTIFF", name, bench, file, rivals)


Job = Callable[[Bench], Iterator[Row]]

# A route's time depends on the seed far more than a field's does.
ROUTE_JOBS: dict[str, Job] = {
    "minimax-4": partial(minimax, moves=4),
    "minimax-8": partial(minimax, moves=8),
    "min-range-u8": min_range_bytes,
    "min-range-f32": min_range_floats,
    "min-sum": min_sum,
    "least-cost-8": partial(least_cost, moves=8),
    "least-cost-16": partial(least_cost, moves=16),
    "seam": seam,
}
WHOLE_GRID_JOBS: dict[str, Job] = {
    "min-sum-field": min_sum_field,
    "fill": fill,
    "barrier-field": barrier_field,
    "text": read_text,
    "geotiff": read_geotiff,
}
