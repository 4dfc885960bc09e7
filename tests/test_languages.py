"""Right programs pass in every language, a bare function is called as its site would, and what
keeps a program from starting is named. A test is skipped where its compiler is missing."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.usefixtures("own_folder")

ROOT = Path(__file__).parent.parent
PROGRAMS = ROOT / "crates/gridway-cli/tests/learn/programs"
SOLUTIONS = sorted((ROOT / "tests/solutions").glob("*.*.*"))
TOOLS = {".py": sys.executable, ".js": "node", ".cpp": "g++", ".java": "javac"}
# The problems that the three programs there solve.
SOLVED = re.findall(r'^    "(.+)":', (PROGRAMS / "right.py").read_text(), re.MULTILINE)
COUNT = 4 * int(os.environ.get("GRIDWAY_TEST_ROUNDS", "1"))


def needs(suffix):
    if not shutil.which(TOOLS[suffix]):
        pytest.skip(f"{TOOLS[suffix]} is not installed")


def stress(problem, *words, status=0):
    """All that the command printed, on one line."""
    flags = ["--seed", "1", "--count", str(COUNT), "--timeout", "300", "--lang", "en"]
    done = subprocess.run(
        ["gridway", "stress", problem, *flags, *words],
        env={**os.environ, "PYTHON": sys.executable},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == status, done.stdout + done.stderr
    return " ".join((done.stdout + done.stderr).split())


def command_for(source):
    """The words that run a whole program, once it is compiled."""
    needs(source.suffix)
    if source.suffix == ".cpp":
        subprocess.run(["g++", "-std=c++17", "-O1", "-w", "-o", "program", source], check=True)
        return ["./program"]
    if source.suffix == ".java":
        name = "Right" if source.stem == "Right" else "Main"
        subprocess.run(["javac", shutil.copy(source, f"{name}.java")], check=True)
        return ["java", name]
    return [TOOLS[source.suffix], source]


def call(problem, name, source, status):
    needs(Path(name).suffix)
    Path(name).write_bytes(source if isinstance(source, bytes) else source.encode())
    return stress(problem, "--solution", name, status=status)


@pytest.mark.parametrize("name", ["right.py", "right.cpp", "Right.java"])
def test_a_right_program_passes_each_problem(name):
    words = command_for(PROGRAMS / name)
    assert len(SOLVED) == 20
    for problem in SOLVED:
        assert f"Passed {COUNT} inputs" in stress(problem, "--", *words, problem)


@pytest.mark.parametrize("source", SOLUTIONS, ids=lambda source: source.name)
def test_a_right_solution_in_a_learners_style_passes(source):
    needs(source.suffix)
    problem = source.name.split(".")[0]
    words = ["--solution", source]
    if problem.startswith("boj"):
        words = ["--input-file", "input.txt", "--", *command_for(source)]
    said = stress(problem, *words)
    assert f"Passed {COUNT} inputs" in said
    assert ("odd spaces" in said) == ("no-break" in source.name)


@pytest.mark.parametrize(
    ("name", "source", "frame"),
    [
        ("a.py", "def solution(triangle):\n    return triangle[1][0]\n", 'File "a.py", line 2'),
        ("a.js", "\nconst solution = (rows) => rows[1][0];", "at solution (a.js:2:"),
        ("a.java", "class Solution {\nint solution(int[][] a) { return a[1][0]; } }", "(a.java:2)"),
    ],
)
def test_a_crash_shows_the_learners_lines_and_no_others(name, source, frame):
    said = call("programmers-43105", name, source, status=1)
    assert "Crash at N = 1" in said
    assert "echo '[[0]]' | gridway explain" in said
    assert frame in said
    assert said.count(" at ") + said.count('File "') == 2


@pytest.mark.parametrize(
    ("name", "source", "line"),
    [
        ("a.py", "def solution(triangle):\n    return (\n", 2),
        ("a.js", "function solution(rows) {\n  return 1 +;\n}\n", 2),
        ("a.js", "function solution(rows) {\n  if (rows) {\n}\n", 3),
    ],
)
def test_a_syntax_error_is_reported_with_its_line(name, source, line):
    assert f"Syntax error on line {line}." in call("programmers-43105", name, source, status=1)
    whole = stress("boj-1932", "--json", "--", TOOLS[Path(name).suffix], name, status=1)
    assert "syntax error on line" in json.loads(whole)["hint"]


def test_a_no_break_space_is_named():
    Path("a.py").write_text("if input():\n\xa0   print(1)\n", "utf-8")
    said = stress("boj-1932", "--", sys.executable, "a.py", status=1)
    assert "Syntax error on line 2." in said
    assert "a space of another kind" in said


def test_a_compile_error_is_bad_usage():
    assert "a.cpp:2:" in call("programmers-43105", "a.cpp", "\nint solution(oops);", status=2)


def test_a_function_that_is_missing_or_returns_nothing_is_told_so():
    silent = call("programmers-43105", "a.py", "def solution(triangle):\n    print(0)\n", status=1)
    assert "Yours None" in silent
    assert "The function returned nothing" in silent
    missing = call("leetcode-778", "a.py", "class Solution: pass", status=1)
    assert "has no class Solution with the method swimInWater(grid)" in missing


def test_a_solution_may_be_saved_as_powershell_saves_it():
    source = "# 풀이\r\ndef solution(triangle):\r\n    return 7\r\n".encode("utf-16")
    assert "Expected 0 Yours 7" in call("programmers-43105", "a.py", source, status=1)


def test_a_part_of_lodash_that_is_missing_is_not_the_learners_fault():
    said = call("leetcode-64", "a.js", "var minPathSum = (grid) => _.unzipWith(grid);", status=1)
    assert "Gridway cannot judge this program" in said
    assert "_.unzipWith" in said
    assert "Expected" not in said
