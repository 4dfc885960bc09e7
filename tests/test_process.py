"""Gridway among threads, worker processes and signals, and as the command that the wheel holds."""

import ctypes
import json
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest

import gridway

# Large enough for the engine to use threads and to report progress.
GRID = np.random.default_rng(3).integers(1, 256, (600, 600), np.uint8)
COMMANDS = [["gridway"], [sys.executable, "-m", "gridway"]]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")


class Stop(Exception):
    pass


def stop(*_):
    raise Stop


def test_other_threads_run_during_a_search():
    go, has_run = threading.Event(), []
    other = threading.Thread(target=lambda: has_run.append(go.wait()))
    usual_interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # Now only a call that gives up the GIL lets the other thread in.
    try:
        other.start()
        go.set()
        for _ in range(200):
            if not has_run:
                gridway.path(GRID, "min-sum")
        assert has_run
    finally:
        sys.setswitchinterval(usual_interval)
        other.join()


def test_threads_share_a_grid_and_a_field():
    ends = [(row, 599) for row in range(0, 600, 100)]
    field = gridway.field(GRID, "min-sum")
    expected = [field.route(end) for end in ends]
    with ThreadPoolExecutor(4) as pool:
        searched = pool.map(lambda end: gridway.path(GRID, "min-sum", end=end), ends)
        assert list(pool.map(field.route, ends)) == list(searched) == expected


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_worker_processes(method):
    options = {"moves": 8, "threads": 2}
    route = gridway.path(GRID, "minimax", **options)  # The parent has used threads before it forks.
    with multiprocessing.get_context(method).Pool(1) as pool:

        def remote(search, grid):
            return pool.apply_async(search, (grid, "minimax"), options).get(timeout=300)

        assert remote(gridway.path, GRID) == route
        assert remote(gridway.field, GRID).route((-1, -1)) == route
        with pytest.raises(gridway.NoRouteError):
            remote(gridway.path, [[1, None, 1]])


@pytest.mark.parametrize("search", [gridway.path, gridway.field])
def test_progress_is_reported_and_can_stop_a_search(search):
    fractions = []
    search(GRID, "min-sum", progress=fractions.append)
    assert fractions == sorted(fractions)
    assert 0 <= fractions[0] <= fractions[-1] <= 1
    with pytest.raises(Stop):
        search(GRID, "min-sum", progress=stop)


def test_progress_ends_with_the_call():
    fractions = []
    field = gridway.field(GRID, "minimax", progress=fractions.append)
    fractions.clear()
    field.route((-1, -1))
    assert not fractions


@posix_only
def test_a_signal_ends_a_search():
    # C's `raise` leaves the signal pending, as Ctrl-C does. It ignores the fraction.
    send = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int, ctypes.c_double)(
        ("raise", ctypes.CDLL(None))
    )
    divided = np.ma.MaskedArray(GRID, np.eye(600, dtype=bool)[::-1])
    usual_handler = signal.signal(signal.SIGINT, stop)
    try:
        # A search that ran to its end would raise NoRouteError first.
        with pytest.raises(Stop):
            gridway.path(divided, "min-sum", progress=partial(send, signal.SIGINT))
    finally:
        signal.signal(signal.SIGINT, usual_handler)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on address space")
def test_a_lack_of_memory_is_a_memory_error():
    script = """
import gridway, numpy, resource
grid = numpy.zeros((30_000, 30_000), "u1")
resource.setrlimit(resource.RLIMIT_AS, (2**32, 2**32))
try:
    gridway.field(grid, "min-sum")
except MemoryError as error:
    print(error)
"""
    assert "not enough memory" in subprocess.check_output([sys.executable, "-c", script], text=True)


@pytest.mark.parametrize("command", COMMANDS, ids=["script", "module"])
@pytest.mark.parametrize(
    ("text", "status", "value"), [("1 9\n4 2\n", 0, 4), ("1 nan\nnan 2\n", 1, None)]
)
def test_command(command, text, status, value):
    arguments = [*command, "path", "minimax", "--json"]
    result = subprocess.run(arguments, input=text, capture_output=True, text=True)
    assert (result.returncode, json.loads(result.stdout)["value"]) == (status, value)


def test_the_command_starts_without_numpy():
    script = "import sys, _gridway_command as it; print(it.main(), 'numpy' in sys.modules)"
    said = subprocess.check_output([sys.executable, "-c", script, "--version"], text=True)
    assert said.split()[-2:] == ["0", "False"]


def test_command_has_the_packages_version():
    assert gridway.__version__ in subprocess.check_output(["gridway", "--version"], text=True)


@posix_only
def test_ctrl_c_ends_the_command():
    # A test run in the background inherits an ignored SIGINT, which the command would respect.
    restore = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(["gridway", "path", "minimax"], preexec_fn=restore, **pipes) as process:
        process.stdin.write(b"1 " * 2**20)  # More than a pipe holds, so the command is reading.
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == -signal.SIGINT
        assert process.stderr.read() == b""
