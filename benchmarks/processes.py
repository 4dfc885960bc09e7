"""Runs a command as a whole process, and reads what it wrote."""

import json
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import rasterio
from PIL import Image

from inputs import Inputs
from workloads import Array, ends

MOST_RUNS = 15
SECONDS_TO_SPEND = 4
REPORT = "report.txt"
# A process inherits its parent's peak memory, so a small one stands between.
STOPWATCH = f"""
import os, subprocess, sys, time
began = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=open("{REPORT}", "w")).pid, 0)
print(time.perf_counter() - began, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
sys.exit(status != 0)
"""

Answers = dict[str, Array]


@dataclass(frozen=True)
class Outcome:
    """One run, and the folder with its outputs."""

    seconds: float
    peak_bytes: float
    folder: Path

    def answers(self) -> Answers:
        """The numbers in each output, by its name."""
        found = {file.name: numbers(file) for file in self.folder.iterdir()}
        return {name: values for name, values in found.items() if values is not None}


@dataclass(frozen=True)
class Command:
    """The arguments of `gridway`. `@name` is an input, and `{start}` and `{end}` the usual ends."""

    title: str
    line: str
    check: Callable[[Answers, Inputs], object] | None = None
    """Holds the answers to what is known of the inputs."""

    def arguments(self, inputs: Inputs) -> list[str]:
        """The words, with their inputs made."""
        start, end = (f"{row},{col}" for row, col in ends(range(inputs.side)))
        levels = ",".join(str(0.015 * inputs.small_side * nth) for nth in range(1, 1001))
        middle = f"{inputs.small_side // 2},{inputs.small_side // 2}"
        words = self.line.format(start=start, end=end, levels=levels, middle=middle).split()
        return [str(inputs.file(word[1:])) if word[0] == "@" else word for word in words]

    def run(self, programs: list[Path], inputs: Inputs, scratch: Path) -> list[Outcome]:
        """Each program's best run. They take turns, so that a slow spell falls on all alike."""
        arguments, rounds = self.arguments(inputs), list[list[Outcome]]()
        deadline = time.perf_counter() + SECONDS_TO_SPEND * len(programs)
        while not rounds or (len(rounds) < MOST_RUNS and time.perf_counter() < deadline):
            folders = (scratch / f"outputs-{nth}" for nth in range(len(programs)))
            rounds.append(list(map(partial(run_once, arguments), programs, folders)))
        return [min(runs, key=lambda run: run.seconds) for runs in zip(*rounds, strict=True)]


def run_once(arguments: list[str], program: Path, folder: Path) -> Outcome:
    """Times a program in an empty folder."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    watched = [sys.executable, "-S", "-c", STOPWATCH, str(program.resolve()), *arguments]
    done = subprocess.run(watched, cwd=folder, capture_output=True, text=True, check=True)
    seconds, peak_bytes = map(float, done.stdout.split())
    return Outcome(seconds, peak_bytes, folder)


def numbers(file: Path) -> Array | None:
    """What a file holds, with NaN for a gap. Of a report, that is its value if it is JSON."""
    match file.suffix:
        case ".npy":
            return np.asarray(np.load(file))
        case ".tif":
            with rasterio.open(file) as raster:
                return np.asarray(raster.read(1, masked=True).astype(float).filled(np.nan))
        case ".png":
            return np.asarray(Image.open(file).convert("RGB"), float)
        case ".csv":
            lines = file.read_text().splitlines()[1:]
            return np.array([[float(cell or "nan") for cell in line.split(",")] for line in lines])
        case ".geojson":
            return np.array([summary(each) for each in json.loads(file.read_text())["features"]])
    text = file.read_text()
    return np.asarray(json.loads(text)["value"], float) if text.startswith("{") else None


def summary(feature: dict[str, Any]) -> list[float]:
    """A feature's value or level, the number of its vertices, and their mean."""

    def lines(nested: list[Any]) -> Iterator[Array]:
        if nested and isinstance(nested[0], list) and isinstance(nested[0][0], list):
            for part in nested:
                yield from lines(part)
        else:
            yield np.reshape(nested, (-1, 2))

    points = np.concatenate(list(lines(feature["geometry"]["coordinates"])))
    value = feature["properties"].get("value", feature["properties"].get("level"))
    return [value, len(points), *points.sum(axis=0) / max(len(points), 1)]
