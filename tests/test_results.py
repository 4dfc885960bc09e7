"""Routes and fields stay as they were made, wherever they go."""

import copy
import gc
import pickle
import weakref

import numpy as np
import pytest

import gridway

OBJECTIVES = ["minimax", "maximin", "min-range", "min-sum", "least-cost"]


@pytest.fixture
def grid():
    return np.random.default_rng(7).integers(1, 6, (12, 15))


@pytest.mark.parametrize(("dtype", "number"), [("u1", int), ("i8", int), ("f4", float)])
def test_a_route_holds_python_numbers(dtype, number):
    route = gridway.path(np.full((1, 3), 100, dtype), "min-sum", spacing=(1, 2))
    assert (route.value, route.low, route.high, route.length) == (300, 100, 100, 4)
    assert {type(route.value), type(route.low), type(route.high)} == {number}
    assert (route.cells.dtype, route.cells.shape) == (np.int64, (3, 2))
    assert route.distances.tolist() == [0, 2, 4]


def test_routes_compare_by_content():
    route = gridway.path([[1, 1, 1]], "minimax", end=(0, 1))
    assert route == pickle.loads(pickle.dumps(route))
    assert route != gridway.path([[1, 1, 1]], "minimax", start=(0, 1))
    assert route != 1


def test_repr_of_one_cell():
    assert repr(gridway.path([[5]], "min-sum")).endswith("length=0.0, 1 cell at (0, 0)>")
    assert repr(gridway.field([[[0.5]]], "minimax")) == (
        "<Field minimax: 1 × 1 × 1 float64, 1 cell reached>"
    )


def test_results_outlive_their_grid_and_later_calls(grid):
    route, values = gridway.path(grid, "min-sum"), gridway.field(grid, "min-sum").values
    before = copy.deepcopy(route), values.tolist()
    grid[:] = 9
    gc.collect()
    later = [gridway.field(grid, "min-sum").route((-1, -1)) for _ in range(9)]
    assert later[0] != route
    assert (route, values.tolist()) == before


def test_field_values_are_lent_read_only(grid):
    field = gridway.field(grid, "min-sum", limit=20)
    assert np.shares_memory(field.values.data, field.values.data)
    for item in (0, np.ma.masked):
        with pytest.raises(ValueError, match="read-only"):
            field.values[0, 0] = item
    with pytest.raises(ValueError, match="WRITEABLE"):
        field.values.data.flags.writeable = True
    for derived in (field.values.copy(), field.values.astype(float), field.values + 1):
        derived[0, 0] = np.ma.masked
    assert field.values[0, 0] == grid[0, 0]


def test_a_field_keeps_its_grid_and_no_longer_than_it_lives():
    grid = np.ones((3, 3))
    field, watch = gridway.field(grid, "min-sum"), weakref.ref(grid)
    del grid
    assert field.route((2, 2)).value == 5
    del field
    assert watch() is None


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("travel", [lambda field: field, lambda f: pickle.loads(pickle.dumps(f))])
def test_field_route_is_path(grid, objective, travel):
    start = np.zeros(grid.shape, bool)
    start[3, 4] = start[8, 1] = True
    options = {"moves": 8, "start": start.copy(), "nodata": 5, "spacing": (2, 1), "wrap": "cols"}
    limit = np.ma.median(gridway.field(grid, objective, **options).values)
    original = gridway.field(grid, objective, limit=limit, **{**options, "start": start})
    start[:] = True
    field = travel(original)
    assert field.values.tolist() == original.values.tolist()
    assert not field.values.flags.writeable
    for end in np.argwhere(grid != 5):
        if field.values.mask[tuple(end)]:
            with pytest.raises(gridway.NoRouteError):
                field.route(end)
        else:
            assert field.route(end) == gridway.path(grid, objective, end=end, **options)


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_route_refuses_a_grid_that_no_longer_fits_the_field(grid, objective):
    field = gridway.field(grid, objective)
    grid[:, 7] = 0 if objective == "maximin" else 100
    with pytest.raises(ValueError, match="grid has changed"):
        field.route((-1, -1))


def test_no_route_error_can_be_pickled():
    error = pickle.loads(pickle.dumps(gridway.NoRouteError("none")))
    assert (type(error), str(error)) == (gridway.NoRouteError, "none")
