"""On any chunks, Dask's values are those in memory to the bit, and its routes are as good."""

import os
import pickle
import signal
import threading
import tracemalloc

import dask
import dask.array as da
import numpy as np
import pytest
import xarray as xr
from distributed import Client, LocalCluster

import gridway
import gridway.dask
import gridway.xarray

OBJECTIVES = ["minimax", "maximin", "min-step", "min-sum", "least-cost", "least-time"]
TYPES = ["u1", "i2", "u4", "i4", "u8", "i8", "f2", "f4", "f8"]
ROUNDS = int(os.environ.get("GRIDWAY_TEST_ROUNDS", 1))


@pytest.fixture(autouse=True)
def serial():
    with dask.config.set(scheduler="synchronous"):
        yield


def assert_same(lazy, expected):
    found = lazy.compute()
    assert isinstance(found, np.ma.MaskedArray)
    assert lazy.dtype == found.dtype == expected.dtype
    assert np.array_equal(np.ma.getmaskarray(found), expected.mask)
    assert found.filled(0).tobytes() == expected.filled(0).tobytes()


def assert_as_good(route, grid, objective, keywords):
    """It has the best value, joins the two places, and takes only steps that are allowed."""
    expected = gridway.path(grid, objective, **keywords)
    cells = list(map(tuple, route.cells.tolist()))
    assert (type(route.value), route.value) == (type(expected.value), expected.value)
    assert len(set(cells)) == len(cells)
    if objective in OBJECTIVES[:3]:
        assert route.length == pytest.approx(expected.length, 1e-9)
    ends = {role: keywords[role] for role in ("start", "end")}
    rules = {name: it for name, it in keywords.items() if name not in ends}
    for cell, place in zip((cells[0], cells[-1]), ends.values(), strict=True):
        ones, moves = np.ones_like(grid), min(rules["moves"], 8)
        counts = gridway.field(ones, "min-sum", start=place, moves=moves, avoid=rules.get("avoid"))
        assert counts.values[cell] == 1
    if cells == list(map(tuple, expected.cells.tolist())):
        assert route == expected
        for name in ("barriers", "steepest_grade", "times", "grades"):
            assert np.array_equal(getattr(route, name), getattr(expected, name)), name
        climbs = [[it.ascent or 0, it.descent or 0] for it in (route, expected)]
        assert climbs[0] == pytest.approx(climbs[1], 1e-12)
    elif len(cells) > 1:
        steps = abs(np.diff(route.cells, axis=0))
        allowed = {4: [1], 8: [1, 2], 16: [1, 2, 5]}[keywords["moves"]]
        assert np.isin((steps**2).sum(axis=1), allowed).all()
        legs = gridway.path(
            grid, objective, **rules, start=cells[0], via=cells[1:-1], end=cells[-1]
        )
        assert legs.value == pytest.approx(route.value, 1e-12)
        assert legs.length <= route.length * (1 + 1e-9) or objective in OBJECTIVES[3:]


def cut(rng, side):
    """Ragged chunks, some of them one cell thick."""
    cuts = rng.choice(np.arange(1, side), min(side - 1, rng.integers(0, 5)), replace=False)
    return tuple(np.diff([0, *sorted(cuts), side]).tolist())


def place(rng, walls):
    open_cells = np.argwhere(~walls)
    cells = [tuple(it) for it in open_cells[rng.integers(len(open_cells), size=3)].tolist()]
    mask = rng.random(walls.shape) < 0.02
    mask[cells[1]] = True
    forms = [cells[0], cells[0], cells, [mask, cells[0]], ["top", cells[0]], ["edge", cells[0]]]
    return [*forms, "outline"][rng.integers(7)]


def case(objective, seed, sides=(6, 30, 30, 200)):
    rng = np.random.default_rng([seed, OBJECTIVES.index(objective)])
    shape = tuple(rng.integers(1, rng.choice(sides), 2).tolist())
    dtype = np.dtype(rng.choice(TYPES))
    grid = (rng.random(shape) ** rng.choice([1, 4]) * rng.choice([2, 9, 250])).astype(dtype)
    if dtype.kind in "iu" and objective in OBJECTIVES[:3] and rng.random() < 0.4:
        held = np.iinfo(dtype)
        grid = np.array([held.min, held.min + 1, held.max - 1, held.max], dtype)[grid % 4]
    chunks = (1, 1) if max(shape) < 6 else (cut(rng, shape[0]), cut(rng, shape[1]))
    walls = rng.random(shape) < rng.choice([0, 0.1, 0.3])
    if chunks != (1, 1) and rng.random() < 0.3:
        walls[: chunks[0][0], -chunks[1][-1] :] = True
    walls.flat[rng.integers(walls.size)] = False
    takes_leaps = objective in ("least-cost", "least-time")
    keywords = {
        "moves": int(rng.choice([4, 8, 16] if takes_leaps else [4, 8])),
        "corner_cutting": bool(rng.random() < 0.7),
        "spacing": [90, (20, 70.1), 30 + rng.random((shape[0], 2))][rng.integers(3)],
        "start": place(rng, walls),
    }
    if objective == "least-time":
        keywords |= [
            {},
            {"pace": "tobler", "max_grade": (0.9, 1.5), "z_scale": 0.3},
            {"factor": np.ma.MaskedArray(rng.integers(0, 3, shape) - 9 * walls, walls)},
            {"pace": [(-2, 1), (0, 0.5), (1, 4)], "friction": rng.random(shape, "f4")},
        ][rng.integers(4)]
    if rng.random() < 0.3:
        keywords["avoid"] = walls
    else:
        grid = np.ma.MaskedArray(grid, walls)
    if rng.random() < 0.3:
        keywords["limit"] = rng.choice(
            gridway.field(grid, objective, **keywords).values.compressed()
        )
    return grid, da.from_array(grid, chunks), keywords, place(rng, walls)


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_random_cases_agree_with_memory(objective):
    for seed in range(20 * ROUNDS):
        print("seed", seed)
        grid, lazy, keywords, end = case(objective, seed)
        # A round of several visits is the harder case, even if one thread does them.
        with dask.config.set(scheduler="threads", num_workers=1 + seed % 3):
            values = gridway.dask.field(lazy, objective, **keywords)
            assert values.chunks == lazy.chunks
            assert_same(values, gridway.field(grid, objective, **keywords).values)
            keywords["end"] = end
            try:
                route = gridway.dask.path(lazy, objective, **keywords)
            except gridway.NoRouteError:
                with pytest.raises(gridway.NoRouteError):
                    gridway.path(grid, objective, **keywords)
            else:
                assert_as_good(route, grid, objective, keywords)


def serpentine(side):
    grid = (1 + 100 * np.random.default_rng(1).random((side, side))).astype("f4")
    grid[1::4, :-1] += 1e5
    grid[3::4, 1:] += 1e5
    return grid


def counted(grid, chunks, reads):
    def read(block):
        reads.append(block.shape)
        return block

    return da.from_array(grid, chunks).map_blocks(read, meta=grid[:0, :0])


@pytest.mark.parametrize("objective", ["minimax", "min-step", "min-sum"])
def test_a_route_may_wind_through_the_chunks_any_number_of_times(objective):
    grid, reads = serpentine(61), []
    lazy, ends = counted(grid, 21, reads), {"moves": 4, "start": (0, 0), "end": (60, 60)}
    assert_same(gridway.dask.field(lazy, objective), gridway.field(grid, objective).values)
    assert len(reads) > 60 if objective == "min-sum" else len(reads) == 2 * 9
    route = gridway.dask.path(lazy, objective, **ends)
    assert len(route.cells) > 61 * 30
    assert_as_good(route, grid, objective, ends)


@pytest.mark.parametrize("objective", ["min-sum", "least-cost"])
def test_ground_that_costs_nothing_does_not_trap_a_route(objective):
    for seed in range(8):
        grid = (np.random.default_rng(seed).random((20, 20)) < 0.3).astype("u1")
        ends = {"moves": 8, "start": (19, 3), "end": (2, 17)}
        route = gridway.dask.path(da.from_array(grid, (3, 4)), objective, **ends)
        assert_as_good(route, grid, objective, ends)


@pytest.mark.parametrize(("dtype", "large"), [("i8", 2**62), ("u8", 2**63), ("f8", 1e308)])
def test_only_a_final_value_can_overflow(dtype, large):
    def row(*cells):
        return da.from_array(np.array([cells], dtype), (1, 2))

    with pytest.raises(OverflowError, match="cell 0,4 "):
        gridway.dask.field(row(0, large, 0, 0, large), "min-sum")
    if dtype != "f8":
        with pytest.raises(OverflowError, match="cell 0,6 "):
            gridway.dask.field(row(large, large - 3, 0, 0, 0, 0, 9), "min-sum")
    # The short way to the last column overflows before the long way arrives.
    grid = np.zeros((9, 5), dtype)
    grid[:-1, [1, 3]] = large
    expected = gridway.field(grid, "min-sum").values
    assert_same(gridway.dask.field(da.from_array(grid, (2, 5)), "min-sum"), expected)


def test_a_limit_leaves_far_chunks_alone():
    reads = []
    values = gridway.dask.field(counted(np.ones((80, 80)), 10, reads), "least-cost", limit=5)
    assert len(reads) == 64 + 1
    assert values[:10, :10].compute().count() == 24
    assert len(reads) == 64 + 2


@pytest.mark.parametrize("objective", ["minimax", "least-cost"])
def test_the_grid_is_never_held_whole(objective):
    grid = da.random.default_rng(1).random((800, 800), chunks=160)
    tracemalloc.start()
    gridway.dask.field(grid, objective, start="edge").max().compute()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < grid.nbytes / 2


def test_progress_rises_to_one_and_can_end_the_search():
    lazy, seen = da.from_array(serpentine(20), 7), []
    gridway.dask.path(lazy, "minimax", progress=seen.append)
    assert seen == sorted(seen)
    assert (0 < seen[0] < 0.5, len(seen) > 5, seen[-1]) == (True, True, 1)
    with pytest.raises(ZeroDivisionError):
        gridway.dask.field(lazy, "min-sum", progress=lambda _: 1 / 0)


def test_nodata_empty_chunks_and_lazy_masks():
    grid = np.array([[3, -9999, 1, 4], [2, 7, 1, 8]], ">i2")
    lazy = da.from_array(grid, ((2,), (1, 0, 3)))
    values = gridway.dask.field(lazy, "min-sum", nodata=-9999, start=[lazy == 8], avoid=lazy == 4)
    assert values.chunks == lazy.chunks
    assert values.compute().tolist() == [[21, None, 10, None], [18, 16, 9, 8]]


def test_a_long_list_of_starts():
    grid = serpentine(50)
    lazy, starts = da.from_array(grid, 20), np.argwhere(grid < 99)
    expected = gridway.field(grid, "min-sum", start=grid < 99).values
    assert_same(gridway.dask.field(lazy, "min-sum", start=starts), expected)
    with pytest.raises(ValueError, match="start cell 3,50 is outside"):
        gridway.dask.field(lazy, "min-sum", start=[*starts.tolist(), (3, 50)])


def test_the_accessor_uses_dask_on_a_chunked_array(jacksboro):
    heights = jacksboro[:40, :50].copy()
    heights[9, 5:45] = -9999
    axes = {"lat": 37 - np.arange(40) / 1200, "lon": np.arange(50) / 1200 - 84}
    array = xr.DataArray(heights, axes, attrs={"_FillValue": -9999})
    ring = [(-83.99, 36.98), (-83.98, 36.98), (-83.98, 36.975), (-83.99, 36.98)]
    keywords = {"start_xy": (-83.999, 36.999), "avoid": {"type": "Polygon", "coordinates": [ring]}}
    for objective in ("minimax", "min-sum", "least-time"):
        result = array.T.chunk(17).gridway.field(objective, **keywords)
        expected = array.T.gridway.field(objective, **keywords)
        assert result.chunks == ((17, 17, 16), (17, 17, 6))
        gaps = [it.where(it != it.attrs["_FillValue"]) for it in (result, expected)]
        xr.testing.assert_equal(*gaps)
    routes = [it.gridway.path("least-time", **keywords) for it in (array.chunk(17), array)]
    assert routes[0] == routes[1]
    assert routes[0].coordinates.tolist() == routes[1].coordinates.tolist()


@pytest.mark.parametrize("objective", ["least-cost", "least-time", "shortest"])
@pytest.mark.parametrize("moves", [8, 16])
def test_on_a_map_no_route_squeezes_between_walls(objective, moves):
    rng = np.random.default_rng(moves)
    heights = np.where(rng.random((17, 19)) < 0.35, np.nan, 9 * rng.random((17, 19)))
    heights[8, 9] = 1
    array = xr.DataArray(heights, {"y": 4e6 - 30 * np.arange(17), "x": 5e5 + 30 * np.arange(19)})
    keywords = {"moves": moves, "start": (8, 9), "crs": 32616}
    expected = array.gridway.field(objective, **keywords)
    xr.testing.assert_equal(array.chunk(5).gridway.field(objective, **keywords), expected)
    assert not expected.equals(array.gridway.field(objective, corner_cutting=True, **keywords))


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_fields_towards_ends_and_their_nearest(objective):
    for seed in range(4 * ROUNDS):
        grid, lazy, keywords, other = case(objective, seed, sides=[6, 30])
        role, places = ["start", "end"][seed % 2], [keywords.pop("start"), other]
        values, nearest = gridway.dask.field(
            lazy, objective, nearest=True, **{role: places}, **keywords
        )
        expected = gridway.field(grid, objective, **{role: places}, **keywords).values
        assert_same(values, expected)
        nearest = nearest.compute()
        assert np.array_equal(np.ma.getmaskarray(nearest), expected.mask)
        for number, own in enumerate(places):
            alone = gridway.field(grid, objective, **{role: own}, **keywords).values
            theirs = (nearest == number).filled(False)
            assert alone[theirs].tolist() == expected[theirs].tolist()
        assert set(nearest.compressed()) <= {0, 1}


@pytest.mark.parametrize("objective", ["least-cost", "shortest"])
def test_fields_at_any_angle(objective):
    for seed in range(4 * ROUNDS):
        grid, lazy, keywords, _ = case("least-cost", seed, sides=[6, 30])
        keywords |= {"moves": "any", "limit": None}
        expected = gridway.field(grid, objective, **keywords).values
        assert_same(gridway.dask.field(lazy, objective, **keywords), expected)


@pytest.mark.parametrize("objective", ["minimax", "least-cost", "least-time"])
def test_classes_are_turned_to_costs_in_each_chunk(objective):
    classes = np.random.default_rng(3).integers(1, 5, (14, 15), "u1")
    classes[0, 0] = 1
    keywords = {"reclass": {1: 2.5, 2: 700, 3: None, 4: 1}, "spacing": 30, "start": "outline"}
    keywords |= {"factor": classes} if objective == "least-time" else {}
    lazy = da.from_array(classes, 6)
    assert_same(
        gridway.dask.field(lazy, objective, **keywords),
        gridway.field(classes, objective, **keywords).values,
    )
    with pytest.raises(ValueError, match="no cost"):
        gridway.dask.field(lazy, objective, **keywords | {"reclass": {1: 1}})


@pytest.mark.parametrize("nodata", [None, -9999])
def test_half_precision_cells_meet_their_classes(nodata):
    lazy = da.from_array(np.array([[0.3, 0.1, 0.3]], "f2"), 2)
    keywords = {"reclass": {0.1: 5, 0.3: 1}, "nodata": nodata}
    assert gridway.dask.field(lazy, "min-sum", **keywords).compute().tolist() == [[1, 6, 7]]
    flat = da.zeros_like(lazy)
    walk = gridway.dask.path(flat, "least-time", factor=lazy, spacing=1, **keywords)
    assert walk.value == pytest.approx(6 * 0.72)


ONES = da.ones((4, 6), chunks=3)
HOLED = da.from_array(np.array([[1, 1, 1], [1, -2, np.nan]]), 1)


@pytest.mark.parametrize(
    ("grid", "objective", "keywords", "error", "cause"),
    [
        (ONES, "min-range", {}, ValueError, "min-range does not run on Dask"),
        (ONES, "max-sum", {}, ValueError, "max-sum does not run on Dask"),
        (ONES, "minmax", {}, ValueError, "did you mean 'minimax'"),
        (ONES, "minimax", {"moves": "right,down"}, ValueError, "down,right.* does not run"),
        (ONES, "minimax", {"moves": 16}, ValueError, "16"),
        (ONES, "minimax", {"wrap": "cols"}, ValueError, "wrap=.cols. does not run"),
        (ONES, "minimax", {"prefer": "valley"}, ValueError, "prefer=.valley. does not run"),
        (ONES, "minimax", {"via": (1, 1)}, ValueError, "via= does not run"),
        (ONES, "minimax", {"start": "lowest"}, ValueError, "start=.lowest. does not run"),
        (ONES, "minimax", {"start_xy": (1, 1)}, ValueError, "no coordinates"),
        (ONES, "minimax", {"limt": 1}, TypeError, "did you mean 'limit'"),
        (ONES, "minimax", {"pace": "tobler"}, ValueError, "least-time"),
        (ONES, "minimax", {"end": (4, 0)}, ValueError, "end cell 4,0 is outside the 4 × 6"),
        (ONES, "minimax", {"start": ONES > 1}, ValueError, "start has no open cell"),
        (ONES, "minimax", {"start": ONES.T > 0}, ValueError, "start mask has shape"),
        (ONES, "minimax", {"spacing": np.ones((3, 2))}, ValueError, "one size a row"),
        (ONES, "least-time", {"factor": -ONES.cumsum(1) + 5, "spacing": 1}, ValueError, "cell .,5"),
        (ONES, "minimax", {"limit": 0}, gridway.NoRouteError, "no route"),
        (HOLED, "minimax", {}, ValueError, "end cell 1,2 is a wall"),
        (HOLED, "min-sum", {"end": (0, 1)}, ValueError, "cell 1,1 is negative"),
        (ONES[None], "minimax", {}, ValueError, "2 axes"),
        (ONES[ONES[:, 0] > 0], "minimax", {}, ValueError, "compute_chunk_sizes"),
        (ONES.astype(complex), "minimax", {}, TypeError, "complex"),
        (np.ones((2, 2)), "minimax", {}, TypeError, "from_array"),
    ],
    ids=lambda given: given if isinstance(given, str) else "",
)
def test_what_cannot_run_is_refused_by_name(grid, objective, keywords, error, cause):
    with pytest.raises(error, match=cause):
        gridway.dask.path(grid, objective, **keywords)


@pytest.fixture(scope="module")
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        yield client


def assert_nothing_is_left(client):
    def held(dask_worker):
        return len(dask_worker.data) + len(dask_worker.state.tasks)

    # Releasing is a message that may still be on its way.
    for _ in range(200):
        if not any(client.run(held).values()):
            return
        threading.Event().wait(0.05)
    pytest.fail("tasks were left on the workers")


def test_a_worker_may_die_mid_run(cluster, tmp_path):
    grid, reads = serpentine(24), tmp_path / "reads"

    def read(block):
        with reads.open("ab", buffering=0) as file:
            file.write(b".")
            if file.tell() == 20:
                os._exit(1)
        return block

    lazy = da.from_array(grid, 8).map_blocks(read, meta=grid[:0, :0])
    before = set(cluster.run(os.getpid).values())
    with dask.config.set(scheduler="distributed"):
        values = gridway.dask.field(lazy, "least-cost")
        assert reads.stat().st_size > 20
        cluster.wait_for_workers(2)
        assert set(cluster.run(os.getpid).values()) != before
        assert_nothing_is_left(cluster)
        assert_same(values, gridway.field(grid, "least-cost").values)


def test_arrays_may_arrive_unaligned():
    def sent(item):
        buffers = []
        head = pickle.dumps(item, 5, buffer_callback=buffers.append)
        return pickle.loads(head, buffers=[memoryview(b"\0" + it.raw())[1:] for it in buffers])

    def remote(graph, keys, **_):
        return sent(dask.get(sent(dict(graph)), keys))

    grid, keywords = serpentine(9), {"spacing": np.full((9, 2), 3.0)}
    field = gridway.field(grid, "least-cost", **keywords)
    with dask.config.set(scheduler=remote):
        values = gridway.dask.field(da.from_array(grid, 4), "least-cost", **keywords)
    assert_same(sent(values), field.values)
    route = gridway.path(sent(gridway.read(grid)), "least-cost", **keywords)
    assert sent(field).route((-1, -1)) == route


def test_a_cluster_takes_a_persisted_array_and_can_be_interrupted(cluster):
    def interrupt(fraction):
        if fraction > 0.4:
            signal.raise_signal(signal.SIGINT)

    grid, usual = serpentine(16), signal.signal(signal.SIGINT, signal.default_int_handler)
    with dask.config.set(scheduler="distributed"):
        lazy = da.from_array(grid, 8).persist()
        assert gridway.dask.path(lazy, "minimax").value == gridway.path(grid, "minimax").value
        assert_same(
            gridway.dask.field(lazy + 1, "min-sum"), gridway.field(grid + 1, "min-sum").values
        )
        with pytest.raises(KeyboardInterrupt):
            gridway.dask.field(lazy, "min-sum", progress=interrupt)
    signal.signal(signal.SIGINT, usual)
    del lazy
    assert_nothing_is_left(cluster)
