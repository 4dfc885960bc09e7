"""Basins on real grids, against GUDHI, scikit-image and SciPy."""

from pathlib import Path

import gudhi
import numpy as np
import pytest
from scipy import ndimage
from skimage.morphology import reconstruction

import gridway

FES = Path(__file__).parent.parent / "examples" / "fes.dat"


def gudhi_levels(grid, moves, wraps=False):
    """The lowest level and the saddle's of each basin, in order. Masked cells are walls."""
    cells = np.ma.filled(grid.astype(float), np.inf)
    # Squares and cubes touch at their corners, where vertices are joined along the axes alone.
    given = {"top_dimensional_cells" if moves in (8, 26) else "vertices": cells}
    complex_ = gudhi.PeriodicCubicalComplex(**given, periodic_dimensions=[wraps] * grid.ndim)
    complex_.compute_persistence(homology_coeff_field=2)
    levels = complex_.persistence_intervals_in_dimension(0).tolist()
    return sorted((low, high) for low, high in levels if low < high)


def levels(found, sign=1):
    table = found.table
    low, high = (sign * table[name].astype(float) for name in ("value", "saddle"))
    assert table["depth"].tolist() == (high - low).tolist()
    return sorted(zip(low.tolist(), high.filled(np.inf).tolist(), strict=True))


def neighbourhood(moves):
    return ndimage.generate_binary_structure(2, moves // 4)


def test_the_figures_of_jacksboro(jacksboro):
    counts = [
        len(gridway.basins(jacksboro, moves=8, peaks=peaks, min_depth=depth))
        for peaks in (False, True)
        for depth in (0, 50)
    ]
    assert counts == [1471, 19, 1635, 103]
    table = gridway.basins(jacksboro, moves=8).table
    assert table["saddle"][0] is np.ma.masked
    assert (table["cell"][1], table["value"][1], table["saddle"][1]) == ((320, 0), 597, 851)


@pytest.mark.parametrize("threads", [1, 2])
def test_a_long_table_has_each_basin_once(threads):
    grid = np.random.default_rng(1).random((600, 600))
    table = gridway.basins(grid, threads=threads).table
    cells, saddles = (np.array(table[name][1:].tolist()) for name in ("cell", "saddle_cell"))
    assert len(np.unique(cells, axis=0)) == len(cells) > 2**16
    assert np.array_equal(table["depth"][1:], grid[tuple(saddles.T)] - grid[tuple(cells.T)])


@pytest.mark.parametrize(("moves", "sign"), [(4, 1), (8, 1), (8, -1)])
def test_depths_are_gudhis(jacksboro, moves, sign):
    found = gridway.basins(jacksboro, moves=moves, peaks=sign < 0)
    assert levels(found, sign) == gudhi_levels(sign * jacksboro, moves)


@pytest.mark.parametrize("moves", [4, 8])
def test_depths_are_gudhis_round_periodic_axes(moves):
    surface = gridway.read(FES)
    expected = gudhi_levels(surface.values, moves, wraps=True)
    assert levels(gridway.basins(surface, moves=moves)) == expected
    assert expected != gudhi_levels(surface.values, moves)


@pytest.mark.parametrize("moves", [6, 26])
def test_depths_are_gudhis_in_a_volume_with_walls(moves):
    rng = np.random.default_rng(1)
    cells = rng.integers(0, 99, (12, 17, 23))
    volume = np.ma.MaskedArray(cells, rng.random(cells.shape) < 0.3)
    assert levels(gridway.basins(volume, moves=moves)) == gudhi_levels(volume, moves)


@pytest.mark.parametrize("name", ["lidar_dem.tif", "dem_min_elevs_1000.tif", "hugo_site.asc"])
def test_depths_are_gudhis_on_real_rasters(rasters, name):
    dataset = gridway.read(rasters / name)
    expected = gudhi_levels(np.ma.masked_invalid(dataset.values), 8)
    assert levels(gridway.basins(dataset, moves=8, outlet="none")) == expected


@pytest.mark.parametrize("moves", [4, 8])
def test_the_lakes_behind_the_edge_are_the_fill(jacksboro, moves):
    flood = jacksboro.copy()
    flood[1:-1, 1:-1] = jacksboro.max()
    fill = reconstruction(flood, jacksboro, "erosion", neighbourhood(moves))

    found = gridway.basins(jacksboro, moves=moves, outlet="edge")
    table, surface = found.table, {-1: None}
    for number, into in enumerate(table["into"].filled(-1).tolist()):
        surface[number] = table["saddle"][number] if into < 0 else surface[into]
    is_wet = ~found.labels.mask
    assert np.array_equal(is_wet, fill > jacksboro)
    assert [surface[label] for label in found.labels.compressed()] == fill[is_wet].tolist()
    # Where two saddles are level, a lake that spills into another stays apart from it.
    is_outermost = table["saddle"] == [surface[number] for number in range(len(found))]
    assert table["cells"][is_outermost].sum() == is_wet.sum()
    assert table["volume"][is_outermost].sum() == (fill - jacksboro).sum()


def test_each_lake_is_what_lies_below_its_saddle(jacksboro):
    table = gridway.basins(jacksboro, moves=8, min_depth=50, spacing=(90, 90)).table
    names = ("cell", "saddle_cell", "saddle", "cells", "volume")
    for cell, saddle_cell, saddle, cells, volume in zip(
        *(table[n][1:] for n in names), strict=True
    ):
        regions, _ = ndimage.label(jacksboro < saddle, neighbourhood(8))
        water = saddle - jacksboro[regions == regions[cell]]
        assert (jacksboro[saddle_cell], cells, volume) == (saddle, len(water), 8100 * water.sum())


def test_each_barrier_is_the_top_of_the_valley_between_two_minima():
    surface = gridway.read(FES)
    found = gridway.basins(surface, moves=8)
    cells, values, barriers = found.table["cell"], found.table["value"], found.barriers()
    assert len(found) > 2
    for (a, b), barrier in np.ndenumerate(barriers):
        ends = {"start": cells[a], "end": cells[b]}
        route = gridway.path(surface, "minimax", moves=8, prefer="valley", **ends)
        assert route.value == barrier
        assert route.barriers == (barrier - values[a], barrier - values[b])
