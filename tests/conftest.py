import os
from pathlib import Path

import numpy as np
import pytest


@pytest.fixture
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def jacksboro():
    grid = np.load(Path(__file__).parent.parent / "examples" / "jacksboro.npy")
    grid.flags.writeable = False
    return grid


@pytest.fixture(scope="session")
def rasters():
    """The folder of real rasters with known answers, which is no part of the repository."""
    if "GRIDWAY_TEST_DATA" not in os.environ:
        pytest.skip("GRIDWAY_TEST_DATA is not set")
    return Path(os.environ["GRIDWAY_TEST_DATA"]) / "rasters"
