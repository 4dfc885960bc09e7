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
from pathlib import Path

import numpy as np

import gridway
import workloads
from jobs import JOBS, THREADS, Bench, Row
from measure import MOST_RUNS, Call, Search, best_time, bytes_a_cell

HEADER = """\
| job | grid | Gridway | fastest peer | its time | ratio | bar | bytes a cell | bar |
|---|---|--:|---|--:|--:|--:|--:|--:|"""
SMALL_CALL = "small-call"
SMALL_CALL_BAR = 50e-6
PACKAGES = (
    "numpy scipy scikit-image dijkstra3d pyastar2d seam-carving numba topotoolbox richdem2 rasterio"
)


def rounded(number: float) -> str:
    """Three significant digits, with no exponent."""
    return f"{float(f'{number:.3g}'):g}"


def duration(seconds: float) -> str:
    """A time in the unit that suits it."""
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= size:
            return f"{rounded(seconds / size)} {unit}"
    return f"{rounded(seconds / 1e-6)} µs"


def verdict(bar: str, is_met: bool) -> str:
    """A bar, marked if it was missed."""
    return bar if is_met else f"{bar} **missed**"


def race(row: Row, scratch: Path) -> tuple[str, list[str]]:
    """Runs a row. Returns its line of the table, and the peers that gave another answer."""
    ours, memory = row.ours, None
    if isinstance(ours, Search):
        memory = bytes_a_cell(ours, row.grid, scratch)
        ours = Call(partial(ours.run, row.grid), ours.answer)
    our_time, our_answer = best_time(ours)

    times, dissent = {}, []
    for peer, call in row.peers.items():
        times[peer], answer = best_time(call)
        if not row.agrees(our_answer, answer):
            dissent.append(f"{row.title}, {row.grid_name}: {peer} has {answer}, not {our_answer}")

    fastest = min(times, key=times.__getitem__)
    ratio = times[fastest] / our_time
    columns = [row.title, row.grid_name, duration(our_time), fastest, duration(times[fastest])]
    columns.append("**answers differ**" if dissent else f"{rounded(ratio)}×")
    columns.append(verdict(f"{row.least_ratio:g}×", ratio >= row.least_ratio))
    columns.append("" if memory is None else f"{memory:.2f}")
    if memory is None or row.most_bytes is None:
        columns.append("")
    else:
        columns.append(verdict(f"{row.most_bytes:g}", memory <= row.most_bytes))
    return f"| {' | '.join(columns)} |", dissent


def small_calls(seed: int) -> str:
    """A table of what a call costs when the search is next to nothing."""
    grid = np.random.default_rng(seed).integers(1, 256, (10, 10))
    lines = ["| `gridway.path` on 10 × 10 cells | a call | bar |", "|---|--:|--:|"]
    for objective in ("minimax", "maximin", "min-range", "min-sum", "max-sum", "least-cost"):
        moves = "right,down" if objective == "max-sum" else 4
        call, calls = partial(gridway.path, grid, objective, moves=moves), 1000
        seconds = min(timeit.repeat(call, number=calls, repeat=MOST_RUNS)) / calls
        bar = verdict(duration(SMALL_CALL_BAR), seconds <= SMALL_CALL_BAR)
        lines.append(f"| `{objective}`, moves `{moves}` | {duration(seconds)} | {bar} |")
    return "\n".join(lines)


def processor() -> str:
    """The processor's name, with its widest vector instructions where the system lists them."""
    file = Path("/proc/cpuinfo")
    text = file.read_text() if file.exists() else ""
    name = re.search(r"model name\s*: (.*)", text)
    vectors = [flag.upper() for flag in ("avx512f", "avx2", "asimd") if flag in text.split()]
    return ", ".join([name[1] if name else platform.machine(), *vectors[:1]])


def conditions(side: int, seeds: dict[str, int]) -> str:
    """What a reader needs to repeat the run."""
    grids = ", ".join(f"{name} from seed {seed}" for name, seed in seeds.items())
    versions = ", ".join(f"{name} {version(name)}" for name in PACKAGES.split())
    return (
        f"- Grids: {side} × {side}, f32 unless stated; {grids}.\n"
        f"- Times: the best of up to {MOST_RUNS} runs, Gridway on {THREADS} threads. "
        "Reading is timed as a whole `gridway info` process.\n"
        "- Bytes a cell: Gridway's peak memory beyond the input and the result.\n"
        f"- Machine: {processor()}, {os.cpu_count()} cores, {platform.system()}.\n"
        f"- Versions: Gridway {gridway.__version__}, Python {platform.python_version()}, "
        f"{versions}."
    )


def parse_arguments() -> argparse.Namespace:
    """The command line, with `jobs` filled in."""
    names = [*JOBS, SMALL_CALL]
    parser = argparse.ArgumentParser(prog="benchmarks/run", description=__doc__)
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=f"any of: {', '.join(names)}")
    parser.add_argument("--side", type=int, default=4096, help="cells a side (default 4096)")
    parser.add_argument("--seed", type=int, default=1, help="the first seed to try (default 1)")
    parser.add_argument("--command", type=Path, required=True, help=argparse.SUPPRESS)
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.jobs) - set(names):
        parser.error(f"no job is called {min(unknown)}; choose from {', '.join(names)}")
    if arguments.side < workloads.SMALLEST_SIDE or arguments.seed < 0:
        parser.error(f"--side must be at least {workloads.SMALLEST_SIDE}, and --seed at least 0")
    arguments.jobs = arguments.jobs or names
    return arguments


def main() -> None:
    """Prints each row as it finishes. Fails if any answers differ."""
    arguments = parse_arguments()
    grids, seeds, dissent = {}, {}, []
    for make in (workloads.terrain, workloads.noise):
        name = make.__name__
        grids[name], seeds[name] = workloads.first_hard(make, arguments.side, arguments.seed)

    if jobs := [job for name, job in JOBS.items() if name in arguments.jobs]:
        print(HEADER)
        with tempfile.TemporaryDirectory() as scratch:
            bench = Bench(grids, arguments.command, Path(scratch))
            for row in (row for job in jobs for row in job(bench)):
                line, differences = race(row, bench.scratch)
                print(line, flush=True)
                dissent += differences
        print()
    if SMALL_CALL in arguments.jobs:
        print(small_calls(arguments.seed), end="\n\n")
    print(conditions(arguments.side, seeds))
    if dissent:
        sys.exit("\n".join(dissent))


if __name__ == "__main__":
    main()
