"""Gridway against scikit-image and SciPy, on random grids and on real ones."""

import csv
import itertools
from bisect import bisect_left

import numpy as np
import pytest
import rasterio
import skimage.data
from scipy import ndimage
from skimage.graph import MCP, MCP_Geometric
from skimage.morphology import reconstruction

import gridway

DTYPES = ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f4", "f8"]
SHAPES = {4: (37, 70), 8: (66, 31), 6: (7, 12, 17), 26: (10, 9, 11)}


def random_grid(moves, dtype, shape=None):
    """Cells from 0 to 100 with walls among them, and two far corners that are open."""
    rng = np.random.default_rng([moves, DTYPES.index(dtype)])
    shape = shape or SHAPES[moves]
    walls = rng.random(shape) < 0.15
    walls[0] = walls[..., -1] = False
    return np.ma.MaskedArray((100 * rng.random(shape)).astype(dtype), walls)


def footprint(moves):
    return ndimage.generate_binary_structure(*{4: (2, 1), 8: (2, 2), 6: (3, 1), 26: (3, 3)}[moves])


def as_floats(grid):
    """Walls and unreached cells become infinite, as scikit-image has them."""
    return np.ma.filled(grid.astype(float), np.inf)


def edge(grid):
    return ~ndimage.binary_erosion(np.ones(grid.shape))


def flooded(ground, starts, moves):
    """The minimax field, by morphological reconstruction."""
    return reconstruction(np.where(starts, ground, np.inf), ground, "erosion", footprint(moves))


def connects(is_open, start, end, moves):
    regions, _ = ndimage.label(np.ma.filled(is_open, False), footprint(moves))
    return regions[start] != 0 and regions[start] == regions[end]


def lowest_pass(grid, start, end, moves):
    levels = np.unique(np.ma.compressed(grid))
    index = bisect_left(levels, True, key=lambda level: connects(grid <= level, start, end, moves))
    return levels[index].item() if index < len(levels) else np.inf


def assert_is_a_route(route, grid, start, end, moves):
    """Also returns the cells along it."""
    steps, along = np.diff(route.cells, axis=0), grid[tuple(route.cells.T)]
    assert (tuple(route.cells[0]), tuple(route.cells[-1])) == (start, end)
    assert abs(steps).max() == 1
    assert footprint(moves)[tuple(steps.T + 1)].all()
    assert len(np.unique(route.cells, axis=0)) == len(route.cells)
    assert not np.ma.is_masked(along)
    assert (route.low, route.high) == (along.min(), along.max())
    return along


def corners(grid):
    return (0,) * grid.ndim, tuple(side - 1 for side in grid.shape)


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("moves", SHAPES)
class TestRandomGrids:
    def test_min_sum_is_mcp(self, moves, dtype):
        grid = random_grid(moves, dtype)
        start, end = corners(grid)
        sums, _ = MCP(as_floats(grid), fully_connected=moves in (8, 26)).find_costs([start])
        field = gridway.field(grid, "min-sum", moves=moves)
        np.testing.assert_allclose(as_floats(field.values), sums, rtol=1e-12)
        route = gridway.path(grid, "min-sum", moves=moves)
        along = assert_is_a_route(route, grid, start, end, moves)
        assert route.value == sum(along.tolist()) == pytest.approx(sums[end], rel=1e-12)
        assert field.route(end) == route

    def test_least_cost_is_mcp_geometric(self, moves, dtype):
        grid = random_grid(moves, dtype)
        (start, end), spacing = corners(grid), (3, 1, 0.5)[: grid.ndim]
        peer = MCP_Geometric(as_floats(grid), fully_connected=moves in (8, 26), sampling=spacing)
        costs, _ = peer.find_costs([start])
        field = gridway.field(grid, "least-cost", moves=moves, spacing=spacing)
        np.testing.assert_allclose(as_floats(field.values), costs, rtol=1e-12)
        route = gridway.path(grid, "least-cost", moves=moves, spacing=spacing)
        assert_is_a_route(route, grid, start, end, moves)
        assert route.value == pytest.approx(costs[end], rel=1e-12)
        assert field.route(end) == route

    def test_bottleneck_fields_are_reconstructions(self, moves, dtype):
        grid = random_grid(moves, dtype)
        for objective, sign in (("minimax", 1), ("maximin", -1)):
            values = gridway.field(grid, objective, moves=moves, start="edge").values
            assert values.dtype == grid.dtype
            expected = flooded(as_floats(sign * grid.astype(float)), edge(grid), moves)
            np.testing.assert_array_equal(as_floats(sign * values.astype(float)), expected)

    def test_bottleneck_routes_are_shortest_within_scipys_bound(self, moves, dtype):
        grid = random_grid(moves, dtype)
        start, end = corners(grid)
        for objective, sign in (("minimax", 1), ("maximin", -1)):
            route = gridway.path(grid, objective, moves=moves)
            assert_is_a_route(route, grid, start, end, moves)
            ground = sign * grid.astype(float)
            assert sign * route.value == lowest_pass(ground, start, end, moves)
            allowed = np.where(as_floats(ground) <= sign * route.value, 1, np.inf)
            peer = MCP_Geometric(allowed, fully_connected=moves in (8, 26))
            assert route.length == pytest.approx(peer.find_costs([start])[0][end])

    def test_min_range_is_the_best_reconstruction_over_every_floor(self, moves, dtype):
        grid = random_grid(moves, dtype, (9, 11) if moves in (4, 8) else (4, 5, 4))
        (start, end), ground = corners(grid), as_floats(grid)
        starts = np.zeros(grid.shape, bool)
        starts[start] = True
        ranges = [
            flooded(np.where(ground >= low, ground, np.inf), starts, moves) - low
            for low in np.unique(grid.compressed())
        ]
        expected = np.min(ranges, axis=0)
        values = gridway.field(grid, "min-range", moves=moves).values
        np.testing.assert_array_equal(as_floats(values), expected)
        route = gridway.path(grid, "min-range", moves=moves)
        assert_is_a_route(route, grid, start, end, moves)
        assert route.value == route.high - route.low == expected[end]


@pytest.mark.parametrize(
    ("moves", "offsets"),
    [("right,down", [(0, 1), (1, 0)]), ("down-left,down,down-right", [(1, -1), (1, 0), (1, 1)])],
)
def test_one_way_sums_are_mcp_with_offsets(moves, offsets):
    grid = random_grid(4, "i2")
    starts = [(0, col) for col in range(grid.shape[1])]
    sums, _ = MCP(as_floats(grid), offsets=offsets).find_costs(starts)
    least = gridway.field(grid, "min-sum", moves=moves, start="top").values
    np.testing.assert_array_equal(as_floats(least), sums)
    most = gridway.field(-grid, "max-sum", moves=moves, start="top").values
    np.testing.assert_array_equal(as_floats(-most), sums)


def test_wrapping_is_mcp_on_copies_side_by_side():
    grid = random_grid(8, "u1", (9, 14))
    starts = list(itertools.product((0, 9, 18), (0, 14, 28)))
    sums, _ = MCP(np.tile(as_floats(grid), (3, 3))).find_costs(starts)
    values = gridway.field(grid, "min-sum", moves=8, wrap="all").values
    np.testing.assert_array_equal(as_floats(values), sums[9:18, 14:28])


@pytest.mark.parametrize("moves", [4, 8])
def test_jacksboro(jacksboro, moves):
    start, end = (45, 26), (288, 347)
    options = {"moves": moves, "start": start}
    route = gridway.path(jacksboro, "minimax", end=end, **options)
    assert_is_a_route(route, jacksboro, start, end, moves)
    assert route.value == lowest_pass(jacksboro, start, end, moves) == {4: 540, 8: 538}[moves]
    for objective, peer in (("min-sum", MCP), ("least-cost", MCP_Geometric)):
        costs, _ = peer(jacksboro, fully_connected=moves == 8).find_costs([start])
        values = gridway.field(jacksboro, objective, **options).values
        np.testing.assert_allclose(values.filled(-1), costs, rtol=1e-12)


def test_filling_jacksboro(jacksboro):
    filled = gridway.field(jacksboro, "minimax", moves=8, start="edge").values
    expected = flooded(as_floats(jacksboro), edge(jacksboro), 8)
    np.testing.assert_array_equal(as_floats(filled), expected)
    assert (filled > jacksboro).sum() == 6373


def test_barrier_distance_on_camera():
    image, start, end = skimage.data.camera(), (300, 100), (100, 400)
    route = gridway.path(image, "min-range", start=start, end=end)
    assert_is_a_route(route, image, start, end, 4)
    assert route.value == route.high - route.low == 183
    narrower = ((image >= low) & (image < low + 183) for low in range(int(image[start]) + 1))
    assert not any(connects(window, start, end, 4) for window in narrower)


def test_known_answers_on_real_rasters(rasters):
    rows = list(csv.DictReader((rasters / "expected.tsv").read_text().splitlines(), delimiter="\t"))
    assert rows
    for row in rows:
        file = rasters / row["file"]
        if file.suffix == ".npy":
            grid, spacing = np.load(file), None
        else:
            with rasterio.open(file, DATATYPE="Float64") as raster:
                grid, spacing = raster.read(1, masked=True), raster.res[::-1]
        options = {key: row[key] for key in ("moves", "start", "end")}
        route = gridway.path(grid, row["objective"], spacing=spacing, **options)
        assert route.value == pytest.approx(float(row["value"]), rel=1e-12), row
