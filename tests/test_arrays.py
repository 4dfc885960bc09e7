"""Every ordinary form of a grid gives the same answer, and no number is rounded on the way in."""

import array
import pickle
from math import inf, nan

import dask.array
import numpy as np
import pandas as pd
import pytest

import gridway

GRID = np.random.default_rng(5).integers(0, 100, (13, 18))
BIG = 2**53 + 1


class Wrapper:
    def __init__(self, cells):
        self.cells = cells

    def __array__(self, dtype=None, copy=None):
        return self.cells


def unaligned(grid):
    return np.frombuffer(b"\0" + grid.tobytes(), grid.dtype, offset=1).reshape(grid.shape)


def record_column(grid):
    records = np.zeros(grid.shape, [("flag", "u1"), ("height", "i4")])
    records["height"] = grid
    return records["height"]


FORMS = {
    "fortran": np.asfortranarray,
    "transposed": lambda grid: grid.T.copy().T,
    "strided": lambda grid: grid.repeat(2, 0).repeat(3, 1)[::2, ::3],
    "reversed": lambda grid: grid[::-1, ::-1].copy()[::-1, ::-1],
    "unaligned": unaligned,
    "record column": record_column,
    "big-endian integers": lambda grid: grid.astype(">i2"),
    "big-endian floats": lambda grid: np.asfortranarray(grid.astype(">f8")),
    "read-only": lambda grid: np.frombuffer(grid.tobytes(), grid.dtype).reshape(grid.shape),
    "f16": lambda grid: grid.astype("f2"),
    "long double": lambda grid: grid.astype(np.longdouble),
    "long long": lambda grid: grid.astype(np.longlong),
    "objects": lambda grid: np.asfortranarray(grid.astype(object)),
    "masked nowhere": np.ma.MaskedArray,
    "matrix": lambda grid: grid.view(np.matrix),
    "lists": lambda grid: grid.tolist(),
    "tuples": lambda grid: tuple(map(tuple, grid.tolist())),
    "list of arrays": list,
    "list of array.array": lambda grid: [array.array("i", row) for row in grid],
    "buffer": memoryview,
    "__array__": Wrapper,
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
@pytest.mark.parametrize("objective", ["minimax", "min-range", "min-sum"])
def test_forms_agree(form, objective):
    route, expected = gridway.path(form(GRID), objective), gridway.path(GRID, objective)
    assert route.value == expected.value
    values = gridway.field(form(GRID), objective).values
    assert values.tolist() == gridway.field(GRID, objective).values.tolist()
    if isinstance(route.value, int):
        assert route == expected


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_forms_agree_when_they_are_large_enough_for_the_engine_to_copy(form):
    grid = np.tile(GRID, (6, 4))
    values = gridway.field(form(grid), "min-sum").values
    assert np.array_equal(values, gridway.field(grid, "min-sum").values)


@pytest.mark.parametrize("turn", [np.asanyarray, np.transpose])
def test_a_dataset_of_an_array_is_a_snapshot(turn):
    grid = turn(np.ma.masked_equal(np.tile(GRID + 1, (6, 4)), 50))
    keywords = {"nodata": 7, "wrap": "cols"}
    dataset, original = gridway.read(grid, **keywords), grid.copy()
    assert (dataset.format, dataset.nodata, dataset.periodic) == ("array", 7, (1,))
    expected = gridway.path(original, "least-cost", **keywords)
    assert gridway.path(dataset, "least-cost") == expected
    grid.data[:], grid.mask[:] = -1, True
    assert gridway.path(dataset, "least-cost") == expected
    assert gridway.path(pickle.loads(pickle.dumps(dataset)), "least-cost") == expected
    varied = gridway.path(dataset, "least-cost", wrap="none")
    assert varied == gridway.path(original, "least-cost", nodata=7)


def test_a_dataset_of_an_array_is_checked_as_the_array_is():
    dataset = gridway.read(np.array([[[1, 1, -9]]]))
    assert dataset.shape == (1, 3)
    assert gridway.path(dataset, "min-sum", end=(0, 1), nodata=-9).value == 2
    for _ in range(2):
        with pytest.raises(ValueError, match="0,2 is negative"):
            gridway.path(dataset, "min-sum", end=(0, 1))
    with pytest.raises(TypeError, match="header is for files"):
        gridway.read(GRID, header=True)


def test_broadcast():
    assert gridway.path(np.broadcast_to([5, 1, 3], (4, 3)), "min-sum").value == 12


def test_volume_in_any_axis_order():
    volume = GRID.reshape(13, 3, 6).transpose(1, 2, 0)
    assert gridway.path(volume, "min-sum") == gridway.path(volume.tolist(), "min-sum")


@pytest.mark.parametrize("true_byte", [1, 255])
def test_bools_count_as_zero_and_one(true_byte):
    flags = np.array([[true_byte, 0, true_byte]], np.uint8).view(bool)
    assert gridway.path(flags, "min-sum").value == 2
    assert gridway.field(flags, "maximin").values.dtype == bool
    assert gridway.path([[1, 2, 4]], "min-sum", start=flags, end=(0, 1)).value == 3
    walled = np.ma.MaskedArray([[1, 2, 4]], flags)
    assert gridway.field(walled, "min-sum", start=(0, 1)).values.tolist() == [[None, 2, None]]


MASKED = np.ma.masked_equal([[1, 0, 1], [1, 7, 1]], 0)


@pytest.mark.parametrize(
    "grid",
    [
        MASKED,
        MASKED.T.copy().T,
        MASKED.astype(">f4"),
        MASKED.astype(object),
        Wrapper(MASKED),
        list(MASKED),
        MASKED.tolist(),
        dask.array.ma.masked_equal(dask.array.from_array(MASKED.data, chunks=2), 0),
        pd.DataFrame(MASKED.tolist(), dtype="Int64"),
        pd.DataFrame(MASKED.tolist(), dtype="Float32"),
        pd.DataFrame(MASKED.tolist()).astype({0: "u1", 1: "Int8"}),
        [[1, pd.NA, 1], [1, 7, 1]],
        [[1, nan, 1], [1, 7, 1]],
        [[1, -inf, 1], [1, 7, 1]],
    ],
)
def test_walls_in_every_form(grid):
    assert gridway.field(grid, "minimax").values.tolist() == [[1, None, 7], [1, 7, 7]]


def test_masked_rows_inside_a_volume():
    assert gridway.path([list(MASKED)], "minimax").value == 7


@pytest.mark.parametrize("dtype", ["f2", ">f2", "f4", "f8", "i2"])
def test_nodata_is_compared_in_the_grids_own_type(dtype):
    grid = np.array([[1, -9999, 1], [1, 7, 1]], dtype)
    values = gridway.field(grid, "minimax", nodata=-9999).values
    assert values.tolist() == [[1, None, 7], [1, 7, 7]]
    assert values.dtype == grid.dtype.newbyteorder("=")


@pytest.mark.parametrize("form", [np.asarray, gridway.read])
@pytest.mark.parametrize("dtype", ["f2", ">f2", "f4", "f8"])
def test_comparisons_and_classes_are_in_the_grids_own_type(dtype, form):
    grid = form(np.array([[0.3, 0.1, 0.3], [0.3, 2048, 0.3]], dtype))
    assert gridway.path(grid, "minimax", end=(0, 2), avoid="==0.1").value == 2048
    # In 16 bits 2049 is 2048, and in 32 so is the class after it.
    classes = {0.1: 5, 0.3: 1, 2048: 7, 2048.0001: 8, 2049: 9}
    ranges = pd.DataFrame({"from": [0.1, 0.3, 1], "to": [0.3, 1, 1e6], "cost": [5, 1, 7]})
    for table in (classes, ranges):
        values = gridway.field(grid, "min-sum", reclass=table).values
        assert values.tolist() == [[1, 6, 7], [2, 9, 8]]


def test_rows_of_float32_keep_their_type():
    rows = list(np.array([[1, -3.4028235e38], [2, 3]], "f4"))
    assert gridway.path(rows, "min-sum", nodata=-3.4028235e38).value == 6


@pytest.mark.parametrize("row_type", [list, tuple, np.array])
def test_triangle(row_type):
    triangle = [row_type(row) for row in ([1], [2, 1], [1, 1, 9])]
    route = gridway.path(triangle, "max-sum")
    assert (route.value, route.cells.tolist()) == (11, [[0, 0], [1, 1], [2, 2]])
    table = [[1, None, None], [3, 2, None], [4, 4, 11]]
    assert gridway.field(triangle, "max-sum").values.tolist() == table


@pytest.mark.parametrize(
    ("grid", "highest"),
    [
        ([[BIG, 1]], BIG),
        ([[2**64 - 1, 1]], 2**64 - 1),
        ([[np.uint64(BIG), np.int64(-1)]], BIG),
        ([[BIG, nan], [1, 1]], BIG),
        ([[BIG, None], [1, 1]], BIG),
        (pd.DataFrame([[BIG, pd.NA], [1, 1]], dtype="Int64"), BIG),
        ([[BIG, np.ma.masked, None], [1, 1, 1]], BIG),
        ([[2**63 + 1], [1, 2]], 2**63 + 1),
        ([[1e300, 1]], 1e300),
        ([[2**70, 0.5]], 2.0**70),
    ],
)
def test_large_numbers_in_lists_stay_exact(grid, highest):
    value = gridway.path(grid, "minimax").value
    assert (value, type(value)) == (highest, type(highest))


@pytest.mark.parametrize("number", [int, np.int64, np.uint64, np.array])
def test_large_nodata_and_limit_stay_exact(number):
    row = [[0, BIG - 1, BIG, BIG + 1]]
    assert gridway.field(row, "minimax", nodata=number(BIG)).values.count() == 2
    assert gridway.field(row, "minimax", limit=number(BIG)).values.count() == 3


def test_numbers_beyond_every_type_are_still_limits_and_nodata():
    assert gridway.path([[1, 2]], "min-sum", limit=10**400, nodata=-(10**40)).value == 3


def test_native_arrays_and_memory_maps_are_not_copied(tmp_path):
    cells = np.lib.format.open_memmap(tmp_path / "grid.npy", "w+", np.float32, (70, 70))
    cells[:] = 1
    forms = [np.asarray(cells), np.ma.MaskedArray(cells, cells > 1), np.load(cells.filename, "r")]
    *borrowers, copier = (gridway.field(grid, "min-sum") for grid in [*forms, cells.T])
    cells[:] = 2
    for field in borrowers:
        with pytest.raises(ValueError, match="grid has changed"):
            field.route((0, 1))
    assert copier.route((0, 1)).value == 2
