"""Networks, matrices that are not square, and fields towards their ends."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest
import xarray as xr
from scipy.sparse.csgraph import minimum_spanning_tree

import gridway
import gridway.xarray

COSTS = np.random.default_rng(1).uniform(1, 9, (20, 28))
CELLS = [(1, 2), (17, 24), (10, 12), (3, 26), (19, 1), (8, 15)]
SITES = dict(zip("abcdef", CELLS, strict=True))


def test_the_tree_is_scipys_of_the_matrix():
    network = gridway.network(COSTS, "least-cost", sites=SITES)
    table = np.triu(gridway.matrix(COSTS, "least-cost", sites=SITES).values, 1)
    tree = minimum_spanning_tree(table).toarray()
    assert [(link["from"], link["to"]) for link in network.links] == list(
        map(tuple, np.argwhere(tree))
    )
    assert [link["value"] for link in network.links] == tree[tree > 0].tolist()
    assert (network.sites, network.parts) == (list(SITES), 1)
    assert repr(network) == "<Network least-cost: 6 sites, 5 links>"


def test_a_link_has_its_route_even_after_a_pickle():
    network = pickle.loads(pickle.dumps(gridway.network(COSTS, "minimax", sites=SITES)))
    link = network.links[0]
    route = network.route(network.sites[link["to"]], link["from"])
    assert (route.value, route.length) == (link["value"], link["length"])
    assert tuple(route.cells[0]) == CELLS[link["from"]]
    with pytest.raises(ValueError, match="no link"):
        network.route("a", "a")


def test_a_network_on_a_map_is_the_shape_that_it_saves(tmp_path):
    heights = gridway.read(Path(__file__).parents[1] / "examples/jacksboro.tif")
    network = gridway.network(heights, "minimax", sites=SITES)
    network.save(tmp_path / "links.geojson")
    assert len(network.__geo_interface__["features"]) == 5
    assert network.__geo_interface__ == json.loads((tmp_path / "links.geojson").read_text())
    assert not hasattr(gridway.network(COSTS, "minimax", sites=SITES), "__geo_interface__")


@pytest.mark.parametrize("within", ["5%", 12])
def test_corridors_are_the_least_of_the_single_ones(within, tmp_path):
    network = gridway.network(COSTS, "least-cost", sites=CELLS, links="neighbours", within=within)
    singles = [
        gridway.corridor(
            COSTS, "least-cost", start=CELLS[link["from"]], end=CELLS[link["to"]], within=within
        )
        for link in network.links
    ]
    least = np.ma.stack([single.values - single.best for single in singles]).min(axis=0)
    network.save(corridors=tmp_path / "extra.npy")
    for found in (network.corridors.filled(np.nan), np.load(tmp_path / "extra.npy")):
        np.testing.assert_array_equal(found, least.filled(np.nan))


def test_a_number_under_one_is_a_share_and_any_other_width_an_amount():
    def widest(within):
        ways = gridway.corridor(COSTS, "least-cost", within=within)
        return ways.values.max() - ways.best, ways.best

    assert 11 < widest(12)[0] <= 12
    assert 0 < widest("0.5")[0] <= 0.5
    assert np.divide(*widest(0.5)) == pytest.approx(0.5, abs=0.01)


def test_corridors_need_a_width(tmp_path):
    network = gridway.network(COSTS, "min-sum", sites=CELLS)
    with pytest.raises(ValueError, match="within"):
        _ = network.corridors
    with pytest.raises(ValueError, match="within"):
        network.save(corridors=tmp_path / "extra.npy")


def test_the_accessor_has_networks():
    array = xr.DataArray(COSTS, coords={"y": -2.0 * np.arange(20), "x": 2.0 * np.arange(28)})
    expected = gridway.network(COSTS, "least-cost", sites=CELLS, spacing=2)
    assert array.gridway.network("least-cost", sites=CELLS).links == expected.links


def test_a_matrix_between_starts_and_ends_is_a_part_of_the_square_one():
    square = gridway.matrix(COSTS, "least-time", sites=CELLS, spacing=30)
    part = gridway.matrix(
        COSTS, "least-time", start=CELLS[:4], end={"e": CELLS[4], "f": CELLS[5]}, spacing=30
    )
    assert part.values.tolist() == square.values[:4, 4:].tolist()
    assert (part.starts, part.ends) == (["0", "1", "2", "3"], ["e", "f"])
    assert part.route(3, "f").value == square.values[3, 5]
    with pytest.raises(ValueError, match="sites"):
        gridway.matrix(COSTS, "min-sum", start=CELLS)


def test_a_field_towards_its_ends_has_the_routes_to_them():
    field = gridway.field(COSTS, "least-time", end=CELLS[1:], spacing=30)
    there = gridway.path(COSTS, "least-time", start=CELLS[0], end=CELLS[1:], spacing=30)
    back = gridway.field(COSTS, "least-time", start=CELLS[1:], spacing=30)
    assert field.values[CELLS[0]] == pytest.approx(there.value, rel=1e-12)
    assert field.values[CELLS[0]] != pytest.approx(back.values[CELLS[0]])
    assert CELLS[1 + field.nearest[CELLS[0]]] == tuple(there.cells[-1])
    for route in (field.route(CELLS[0]), field.route(start=CELLS[0])):
        assert (route.value, route.cells.tolist()) == (there.value, there.cells.tolist())
    with pytest.raises(TypeError, match="start"):
        field.route(end=CELLS[0])
