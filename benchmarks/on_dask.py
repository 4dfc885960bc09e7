"""Times fields on Dask, checks them against a search in memory, and prints Markdown tables."""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import dask.array
import numpy as np
import xarray as xr
from distributed import Client, LocalCluster, wait

import gridway
import gridway.dask
import workloads
from figures import duration, rounded
from measure import resident_bytes

WORKERS = 2
RUNS = 3
WORKER_BYTES = 1_500_000_000
GRIDS = (workloads.terrain, workloads.noise)


@contextmanager
def cluster(memory_limit: int | None) -> Iterator[Any]:
    options = {"host": "127.0.0.1", "dashboard_address": None, "memory_limit": memory_limit}
    with (
        LocalCluster(n_workers=WORKERS, threads_per_worker=1, **options) as workers,
        Client(workers) as client,
    ):
        yield client


def searches(side: int) -> dict[str, tuple[str, dict[str, Any]]]:
    start = workloads.ends(range(side))[0]
    return {
        "`least-cost` field": ("least-cost", {"moves": 8, "start": start}),
        "fill": ("minimax", {"moves": 8, "start": "edge"}),
    }


def timed(call: Callable[[], Any], runs: int) -> tuple[float, Any]:
    """The seconds of the best run, and the result of the last."""
    times = []
    for _ in range(runs):
        result = None
        began = time.perf_counter()
        result = call()
        times.append(time.perf_counter() - began)
    return min(times), result


def in_memory(grid: Any, objective: str, options: dict[str, Any]) -> Any:
    return gridway.field(grid, objective, threads=WORKERS, **options).values


def on_workers(grid: Any, objective: str, options: dict[str, Any]) -> Any:
    values = gridway.dask.field(grid, objective, **options).persist()
    wait(values)
    return values


def check(lazy: Any, expected: Any, name: str) -> None:
    """Compares a row of chunks at a time. These grids have no gaps."""
    top = 0
    for height in lazy.chunks[0]:
        rows = slice(top, top := top + height)
        if not np.array_equal(np.ma.filled(lazy[rows].compute(), np.nan), expected[rows]):
            sys.exit(f"{name}: the values on Dask differ from those in memory")


def against_memory(side: int, chunk: int, seed: int) -> None:
    print(f"| {side}² in chunks of {chunk}² | grid | in memory | on Dask | ratio |")
    print("|---|---|--:|--:|--:|")
    for make in GRIDS:
        grid = make(side, seed)
        with tempfile.TemporaryDirectory() as scratch, cluster(None):
            with dask.config.set(scheduler="threads"):
                dask.array.from_array(grid, chunk, name=False).to_zarr(scratch)
            lazy = dask.array.from_zarr(scratch).persist()
            wait(lazy)
            for name, search in searches(side).items():
                own, expected = timed(partial(in_memory, grid, *search), RUNS)
                seconds, values = timed(partial(on_workers, lazy, *search), RUNS)
                check(values, expected, name)
                del values, expected
                cells = [name, make.__name__, duration(own), duration(seconds)]
                print("|", " | ".join([*cells, f"{rounded(seconds / own)}×"]), "|", flush=True)


def against_xarray_spatial(side: int, chunk: int, seed: int) -> None:
    from xrspatial import cost_distance

    def theirs(grid: Any, targets: Any) -> Any:
        axes = dict.fromkeys("yx", np.arange(len(grid), dtype=float))
        return cost_distance(xr.DataArray(targets, axes), xr.DataArray(grid, axes)).values

    def ours(grid: Any) -> Any:
        return gridway.dask.field(grid, objective, **options).compute()

    print(f"| `least-cost` field, {side}² | grid | xarray-spatial | Gridway | ratio |")
    print("|---|---|--:|--:|--:|")
    objective, options = searches(side)["`least-cost` field"]
    targets = np.zeros((side, side), np.float32)
    targets[options["start"]] = 1
    theirs(np.ones((4, 4), np.float32), np.eye(4, dtype=np.float32))  # Numba compiles it.
    for make in GRIDS:
        grid = make(side, seed)
        lazy, lazy_targets = (dask.array.from_array(it, chunk) for it in (grid, targets))
        calls = {
            "in memory": (
                partial(theirs, grid, targets),
                partial(in_memory, grid, objective, options),
            ),
            f"chunks of {chunk}²": (partial(theirs, lazy, lazy_targets), partial(ours, lazy)),
        }
        for name, (their_call, our_call) in calls.items():
            with dask.config.set(scheduler="threads", num_workers=WORKERS):
                (slow, expected), (quick, values) = timed(their_call, 1), timed(our_call, RUNS)
            if not np.allclose(values.filled(np.nan), expected, rtol=1e-6, atol=0):
                sys.exit(f"{name}: xarray-spatial's values differ by more than float32's rounding")
            cells = [name, make.__name__, duration(slow), duration(quick)]
            print("|", " | ".join([*cells, f"{rounded(slow / quick)}×"]), "|", flush=True)


def mirrored(tile: Any, block_id: tuple[int, int]) -> Any:
    return tile[:: (-1) ** block_id[0], :: (-1) ** block_id[1]]


def past_memory(side: int, chunk: int, seed: int) -> None:
    """The check is made last, because it loads the grid into this process."""
    print(f"| {side}² Zarr in chunks of {chunk}² | borders | all | a worker | the caller |")
    print("|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        source, tile = Path(scratch, "grid"), workloads.terrain(chunk, seed)
        shape = ((chunk,) * (side // chunk),) * 2
        tiles = dask.array.map_blocks(partial(mirrored, tile), chunks=shape, meta=tile[:0, :0])
        tiles.to_zarr(source)
        for name, (objective, options) in searches(side).items():
            with cluster(WORKER_BYTES) as client:
                workers = client.run(os.getpid)
                Path("/proc/self/clear_refs").write_text("5")  # Forgets this process's peak.
                field = partial(gridway.dask.field, dask.array.from_zarr(source), objective)
                borders, values = timed(partial(field, **options), 1)
                filled = dask.array.ma.filled(values, np.nan)
                rest, _ = timed(partial(filled.to_zarr, Path(scratch, objective)), 1)
                if client.run(os.getpid) != workers:
                    sys.exit(f"{name}: a worker passed its limit and was restarted")
                peaks = max(client.run(resident_bytes, "VmHWM").values()), resident_bytes("VmHWM")
            cells = [name, duration(borders), duration(borders + rest)]
            print("|", " | ".join(cells + [f"{it / 1e6:.0f} MB" for it in peaks]), "|", flush=True)
        grid = dask.array.from_zarr(source).compute()
        for name, search in searches(side).items():
            check(dask.array.from_zarr(Path(scratch, search[0])), in_memory(grid, *search), name)


JOBS = {
    "memory": (against_memory, 16384, 4096),
    "peer": (against_xarray_spatial, 4096, 2048),
    "zarr": (past_memory, 32768, 4096),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks/on-dask", description=__doc__)
    parser.add_argument("job", choices=JOBS)
    parser.add_argument("--side", type=int, help="cells a side (default 16384, 4096 or 32768)")
    parser.add_argument("--chunk", type=int, help="cells a side of a chunk (4096, 2048 or 4096)")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    job, side, chunk = JOBS[arguments.job]
    side, chunk = arguments.side or side, arguments.chunk or chunk
    if chunk < 32 or side < chunk or side % chunk:
        parser.error("--chunk must be at least 32, and --side a multiple of it")
    job(side, chunk, arguments.seed)
    print(f"\n{WORKERS} workers, seed {arguments.seed}, Dask {version('dask')}.")


if __name__ == "__main__":
    main()
