"""Runs Gridway beside its peers, checks that the answers agree, and prints a Markdown table."""

import argparse
import os
import platform
import re
import sys
import tempfile
import timeit
from functools import partial
from importlib.metadata import version
from itertools import islice
from pathlib import Path

import numpy as np

import gridway
import workloads
from angle_jobs import ANGLE_JOBS
from basin_jobs import BASIN_JOBS
from figures import duration
from file_jobs import FILE_JOBS
from hard import hard
from inputs import Inputs
from jobs import ROUTE_JOBS, THREADS, WHOLE_GRID_JOBS, Bench
from layer_jobs import LAYER_JOBS
from measure import MOST_RUNS
from race import HEADER, Race
from scale import scale
from site_jobs import SITE_JOBS
from step_jobs import STEP_FIELD_JOBS, STEP_ROUTE_JOBS

ROUTES = ROUTE_JOBS | STEP_ROUTE_JOBS
FIELDS = WHOLE_GRID_JOBS | STEP_FIELD_JOBS | ANGLE_JOBS
JOBS = FILE_JOBS | ROUTES | FIELDS | BASIN_JOBS | SITE_JOBS | LAYER_JOBS
# These have tables of their own, and run only when they are named.
SUITES = {"hard": hard, "scale": scale}
SMALL_CALL = "small-call"
PACKAGES = (
    "numpy scipy scikit-image dijkstra3d pyastar2d seam-carving numba topotoolbox "
    "richdem2 rasterio connected-components-3d pyorps gudhi eikonalfm scikit-fmm"
)


def small_calls(seed: int) -> str:
    """A table of what a call costs when the search is next to nothing."""
    grid = np.random.default_rng(seed).integers(1, 256, (10, 10))
    lines = ["| `gridway.path` on 10 × 10 cells | a call |", "|---|--:|"]
    for objective in ("minimax", "maximin", "min-range", "min-sum", "max-sum", "least-cost"):
        moves = "right,down" if objective == "max-sum" else 4
        call, calls = partial(gridway.path, grid, objective, moves=moves), 1000
        seconds = min(timeit.repeat(call, number=calls, repeat=MOST_RUNS)) / calls
        lines.append(f"| `{objective}`, moves `{moves}` | {duration(seconds)} |")
    return "\n".join(lines)


def processor() -> str:
    """The processor's name, with its widest vector instructions where the system lists them."""
    file = Path("/proc/cpuinfo")
    text = file.read_text() if file.exists() else ""
    name = re.search(r"model name\s*: (.*)", text)
    vectors = [flag.upper() for flag in ("avx512f", "avx2", "asimd") if flag in text.split()]
    return ", ".join([name[1] if name else platform.machine(), *vectors[:1]])


def conditions(side: int, seeds: dict[str, list[int]]) -> str:
    """What a reader needs to repeat the run."""
    grids = "; ".join(f"{name} from seeds {numbers}" for name, numbers in seeds.items())
    versions = ", ".join(f"{name} {version(name)}" for name in PACKAGES.split())
    return (
        f"- Grids: {side} × {side}, f32 unless stated; {grids}.\n"
        "- A route has the medians over the seeds, and other jobs the first seed alone.\n"
        f"- Times: the best of up to {MOST_RUNS} runs, Gridway on {THREADS} threads. "
        "A job that ends in a file is a whole process, and so is reading, by `gridway info`.\n"
        "- Bytes a cell: Gridway's peak memory beyond the input and the result.\n"
        f"- Machine: {processor()}, {os.cpu_count()} cores, {platform.system()}.\n"
        f"- Versions: Gridway {gridway.__version__}, Python {platform.python_version()}, "
        f"{versions}."
    )


def parse_arguments() -> argparse.Namespace:
    """The command line, with `jobs` filled in."""
    names = [*JOBS, SMALL_CALL, *SUITES]
    parser = argparse.ArgumentParser(prog="benchmarks/run", description=__doc__)
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=f"any of: {', '.join(names)}")
    parser.add_argument("--side", type=int, default=4096, help="cells a side (default 4096)")
    parser.add_argument("--seed", type=int, default=1, help="the first seed to try (default 1)")
    parser.add_argument("--seeds", type=int, default=3, help="seeds for each route (default 3)")
    parser.add_argument("--command", type=Path, required=True, help=argparse.SUPPRESS)
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.jobs) - set(names):
        parser.error(f"no job is called {min(unknown)}; choose from {', '.join(names)}")
    if arguments.side < workloads.SMALLEST_SIDE or arguments.seed < 0 or arguments.seeds < 1:
        parser.error(f"--side must be at least {workloads.SMALLEST_SIDE}, --seed 0 and --seeds 1")
    arguments.jobs = arguments.jobs or [*JOBS, SMALL_CALL]
    return arguments


def main() -> None:
    """Prints each row as it finishes. Fails if any answers differ."""
    arguments = parse_arguments()
    grids, seeds, dissent = {}, {}, []
    for make in (workloads.terrain, workloads.noise):
        found = list(islice(workloads.hard(make, arguments.side, arguments.seed), arguments.seeds))
        grids[make.__name__] = [grid for grid, _ in found]
        seeds[make.__name__] = [seed for _, seed in found]

    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        inputs = Inputs(scratch / "inputs", arguments.side, arguments.seed)
        pairs = (dict(zip(grids, pair, strict=True)) for pair in zip(*grids.values(), strict=True))
        command = arguments.command.resolve()
        benches = [Bench(pair, command, scratch, inputs, arguments.seed) for pair in pairs]
        if names := [name for name in arguments.jobs if name in JOBS]:
            print(HEADER)
            for name in names:
                rows_by_seed = map(JOBS[name], benches if name in ROUTES else benches[:1])
                for rows in zip(*rows_by_seed, strict=True):
                    race = Race(rows, scratch)
                    print(race.line(), flush=True)
                    dissent += race.dissent
            print()
        for suite in (SUITES[name] for name in arguments.jobs if name in SUITES):
            for line in suite(benches[0]):
                print(line, flush=True)
                dissent += [line] if "**wrong**" in line else []
            print()
    if SMALL_CALL in arguments.jobs:
        print(small_calls(arguments.seed), end="\n\n")
    print(conditions(arguments.side, seeds))
    if dissent:
        sys.exit("\n".join(dissent))


if __name__ == "__main__":
    main()
