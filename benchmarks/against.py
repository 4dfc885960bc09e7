"""Times two builds of the command from file to file, and checks that their answers agree."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from commands import CLIFFS, SEARCHES, WHOLE_JOBS
from figures import duration, rounded
from inputs import Inputs
from processes import Answers, Command

HEADER = """\
| command | earlier | this | ratio | earlier, MB | this, MB |
|---|--:|--:|--:|--:|--:|"""
GROUPS = {"jobs": WHOLE_JOBS, "cliffs": CLIFFS, "searches": SEARCHES}


def agree(earlier: Answers, later: Answers) -> bool:
    """Numbers must be the same but for rounding, and pictures on average to a shade."""
    for name, values in later.items():
        if name not in earlier or earlier[name].shape != values.shape:
            return False
        if name.endswith(".png"):
            is_alike = abs(earlier[name] - values).mean() < 1
        else:
            # Where starts tie, any of them is the nearest.
            is_alike = name.startswith("tied") or np.allclose(earlier[name], values, 1e-12, 0, True)
        if not is_alike:
            return False
    return bool(later) and later.keys() == earlier.keys()


def line(command: Command, programs: list[Path], inputs: Inputs, scratch: Path) -> tuple[str, bool]:
    """A command's line of the table, and whether its answers are right."""
    try:
        earlier, later = command.run(programs, inputs, scratch)
    except subprocess.CalledProcessError as error:
        return f"| {command.title} | **failed**: {' '.join(error.stderr.split())} |", False
    answers = later.answers()
    is_right = agree(earlier.answers(), answers)
    is_right &= command.check is None or bool(command.check(answers, inputs))
    ratio = f"{rounded(earlier.seconds / later.seconds)}×" if is_right else "**answers differ**"
    columns = [command.title, duration(earlier.seconds), duration(later.seconds), ratio]
    columns += [f"{outcome.peak_bytes / 1e6:.0f}" for outcome in (earlier, later)]
    return f"| {' | '.join(columns)} |", is_right


def main() -> None:
    """Prints each row as it finishes. Fails if any answers differ."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs=2, type=Path, metavar="GRIDWAY", help="the earlier first")
    words = f"keeps the rows that hold one, or those of a group: {', '.join(GROUPS)}"
    parser.add_argument("words", nargs="*", metavar="WORD", help=words)
    parser.add_argument("--side", type=int, default=4096, help="cells a side (default 4096)")
    parser.add_argument("--seed", type=int, default=1, help="the first seed to try (default 1)")
    arguments, all_right = parser.parse_intermixed_args(), True
    print(HEADER)
    with tempfile.TemporaryDirectory() as scratch:
        inputs = Inputs(Path(scratch, "inputs"), arguments.side, arguments.seed)
        for group, commands in GROUPS.items():
            for command in commands:
                if any(word == group or word in command.title for word in arguments.words or [""]):
                    text, is_right = line(command, arguments.programs, inputs, Path(scratch))
                    print(text, flush=True)
                    all_right &= is_right
    if not all_right:
        sys.exit("Some answers differ.")


if __name__ == "__main__":
    main()
