"""Grids that are made of layers, against rasterio and Shapely."""

import json
from pathlib import Path

import geopandas
import numpy as np
import pytest
import shapely
from rasterio.features import rasterize
from rasterio.transform import Affine

import gridway as library
from command import gridway
from layers import (
    SHAPE,
    TRANSFORM,
    boxes,
    built,
    centres,
    here,
    noise,
    raster,
    recipe,
    shapes,
    text,
)

pytestmark = pytest.mark.usefixtures("own_folder")


def test_a_trail_runs_over_tiles_of_which_one_is_in_feet():
    heights = noise(SHAPE, 300, 310, "float64")
    heights[:60, 100:] = np.nan
    whole = raster("whole.tif", heights)
    raster(
        "a.tif",
        heights[60:, 90:] / 0.3048,
        transform=TRANSFORM @ Affine.translation(90, 60),
        unit="ft",
    )
    raster("b.tif", heights[:, :100])
    tiles = recipe({"file": ["a.tif", "b.tif"]})
    np.testing.assert_allclose(built(tiles), heights)
    one, other = (
        json.loads(gridway("path", "least-time", it, "--json").stdout) for it in (whole, tiles)
    )
    assert other["value"] == pytest.approx(one["value"])
    assert other["coordinates"][0] == one["coordinates"][0]

    raster("c.tif", heights, "EPSG:2274", Affine(100, 0, 2_460_000, 0, -100, 812_000))
    assert (
        "c.tif has X and Y in another unit"
        in gridway("info", recipe({"file": ["b.tif", "c.tif"]}), status=2).stderr
    )
    assert "--z-scale" in gridway("path", "least-time", recipe({"file": "c.tif"}), status=2).stderr


def test_a_power_line_runs_over_a_weighted_sum_with_buffers():
    slopes, cover = noise(SHAPE, 0, 40, "float32"), noise(SHAPE, 1, 4, "uint8", 2)
    raster("slopes.tif", slopes), raster("cover.tif", cover)
    text("slopes.csv", "from,to,cost\n,10,1\n10,25,3\n25,,9")
    text("cover.csv", "value,cost\n1,1\n2,2\n3,7")
    outlines = [
        shapely.box(1001, 1002, 1807, 2213),
        shapely.box(1502, 2001, 2904, 2503),
        shapely.box(3e3, 3e3, 4e3, 4e3),
    ]
    parks = shapes("parks.gpkg", outlines, status=["kept", "kept", "gone"])
    homes = shapes("homes.shp", [shapely.Point(3001, 1203), shapely.Point(-50, 3001)])
    rails = shapes(
        "rails.geojson", [shapely.LineString([(3503, 2107), (4408, 3801), (4902, 3004)])]
    )
    layers = [
        {"file": "slopes.tif", "table": "slopes.csv", "weight": 0.6},
        {"file": "cover.tif", "table": "cover.csv", "weight": 0.4},
        {"file": "parks.gpkg", "where": "status=kept", "buffer": 200, "value": 50, "weight": 0.5},
        {"file": "rails.geojson", "buffer": 70, "value": 30},
        {"file": "homes.shp", "buffer": 150, "value": "wall"},
    ]
    points = shapely.points(*centres())
    expected = 0.6 * np.choose(np.digitize(slopes, [10, 25]), [1, 3, 9]) + 0.4 * np.choose(
        cover - 1, [1, 2, 7]
    )
    expected += 25 * shapely.dwithin(points, parks[:2].union_all(), 200)
    expected[shapely.dwithin(points, rails[0], 70)] = 30
    expected[shapely.dwithin(boxes(), homes.union_all(), 150)] = np.nan
    path = recipe(*layers)
    np.testing.assert_allclose(built(path), expected)
    route = json.loads(gridway("path", "least-cost", path, "--json").stdout)
    assert route["value"] == pytest.approx(
        library.path(library.read(raster("sum.tif", expected)), "least-cost").value
    )

    frame = geopandas.read_file(here("parks.gpkg"))
    objects = [library.read(here("slopes.tif")), cover, frame, rails, here("homes.shp")]
    layers = [layer | {"file": it} for layer, it in zip(layers, objects, strict=True)]
    layers[0]["table"], layers[1]["table"] = here("slopes.csv"), {1: 1, 2: 2, 3: 7}
    np.testing.assert_allclose(library.read({"layer": layers}).values.filled(np.nan), expected)
    assert library.path({"version": 1, "layer": layers}, "least-cost").value == route["value"]


def test_burning_agrees_with_rasterio():
    raster("grid.tif", np.ones(SHAPE, "uint8"))
    random = np.random.default_rng(3)
    areas = shapely.buffer(
        shapely.points(random.uniform(0, 5000, (20, 2))), random.uniform(10, 900, 20)
    )
    lines = shapely.linestrings(random.uniform(-500, 5500, (20, 3, 2)))
    expected = np.ones(SHAPE)
    for name, geometries in [("areas.shp", areas), ("lines.gpkg", lines)]:
        pairs = zip(shapes(name, geometries, cost=range(2, 22)), range(2, 22), strict=True)
        rasterize(pairs, out=expected, transform=TRANSFORM, all_touched=geometries is lines)
    layers = [{"file": name, "field": "cost"} for name in ("areas.shp", "lines.gpkg")]
    assert np.array_equal(built(recipe({"file": "grid.tif"}, *layers)), expected)


@pytest.mark.parametrize(
    ("layer", "parts"),
    [
        (
            {"file": "roads.gpkg", "field": "kind", "table": "t.csv"},
            ["roads.gpkg, feature 1", 'class "track"'],
        ),
        ({"file": "roads.gpkg", "field": "type"}, ['no field "type"', '"kind"']),
        ({"file": "roads.gpkg", "field": "kind"}, ["feature 0", "give the layer a table"]),
        ({"file": "roads.gpkg"}, ["needs a value"]),
        ({"file": "roads.gpkg", "value": "block"}, ['"block" is neither']),
        ({"file": "roads.gpkg", "value": 1, "where": "kind=lane"}, ['it has "main", "track"']),
        ({"file": "far.gpkg", "value": 1}, ["far.gpkg covers none of the grid"]),
        ({"file": "grid.tif", "table": "t.csv"}, ["t.csv has no cost for the class 1"]),
        ({"file": "grid.tif", "buffer": 5}, ["for shapes"]),
        ({"file": "recipe.toml"}, ["a recipe holds no other"]),
        ({"file": "."}, ["is not a file"]),
        ({"file": "absent.tif"}, ["absent.tif"]),
    ],
)
def test_a_bad_layer_is_named(layer, parts):
    raster("grid.tif", np.ones(SHAPE, "uint8"))
    shapes("roads.gpkg", shapely.linestrings([[(0, 0), (99, 99)]] * 2), kind=["main", "track"])
    shapes("far.gpkg", [shapely.Point(-9000, 0)])
    text("t.csv", "value,speed\nmain,80")
    message = gridway("info", recipe({"file": "grid.tif"}, layer), status=2).stderr
    assert all(part in message for part in ["recipe.toml: layer 2: ", *parts]), message


@pytest.mark.parametrize(
    ("content", "part"),
    [
        (
            'version = 1\n[[layer]]\nfile = "a.tif"\nwieght = 2',
            'line 4, column 1: unknown key "wieght"',
        ),
        ("version = 2\nnew = 1", "of version 2"),
        ('[[layer]]\nfile = "a.tif"', "version = 1"),
        ('version = 1\n[[layer]]\nfile = "C:\\maps\\a.tif"', "in single quotes"),
        ("version = 1\n" + '[[layer]]\nfile = "a.tif"\n' * 101, "1 to 100"),
    ],
)
def test_a_bad_recipe_is_refused(content, part):
    assert part in gridway("info", text("recipe.toml", content), status=2).stderr


def test_a_number_beside_speeds_is_a_cost():
    raster("grid.tif", np.array([[1, 1, 1]], "uint8"))
    raster("ford.tif", np.array([[0, 0, 1]], "uint8"))
    text("t.csv", "value,speed\n1,3.6")
    path = recipe({"file": "grid.tif", "table": "t.csv"}, {"file": "ford.tif", "value": 5})
    done = gridway("path", "least-cost", path, "--limit=2min")
    assert done.stdout.startswith("least-cost  120")
    assert "not km/h" in done.stderr


def test_no_file_of_a_recipe_is_written_over():
    grid = raster("grid.tif", np.ones(SHAPE, "uint8"))
    shapes("roads.shp", [shapely.LineString([(0, 0), (99, 99)])])
    path = recipe({"file": "grid.tif", "table": "t.csv"}, {"file": "roads.shp", "value": 2})
    text("t.csv", "value,cost\n1,5")
    other = raster("other.tif", np.ones(SHAPE, "uint8"))
    before = {it: it.read_bytes() for it in Path.cwd().iterdir()}
    for output in (grid, here("t.csv"), here("roads.asc")):
        gridway("convert", path, "-o", output, status=2)
        gridway("field", "least-time", other, "--factor", path, "-o", output, status=2)
        with pytest.raises(ValueError, match="choose another name"):
            library.field(library.read(path), "least-cost").save(output)
    assert {it: it.read_bytes() for it in Path.cwd().iterdir()} == before
