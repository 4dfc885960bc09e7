"""Catchments and who is within them, against Shapely and an explicit graph."""

import csv
from pathlib import Path

import geopandas
import numpy as np
import pytest
import rasterio
import shapely
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

import gridway as library
from command import gridway
from layers import (
    CRS,
    OTHER_CELLS,
    SHAPE,
    boxes,
    centres,
    here,
    noise,
    raster,
    recipe,
    shapes,
    text,
)

pytestmark = pytest.mark.usefixtures("own_folder")
EXAMPLES = Path(__file__).parent.parent / "examples" / "terrain"


@pytest.mark.parametrize(("seed", "other"), list(enumerate([*OTHER_CELLS, None])))
def test_coverage_keeps_the_population(other, seed):
    random = np.random.default_rng(seed)
    grid = raster("grid.tif", noise(SHAPE, 0, 9, seed=seed), nodata=0)
    people = random.exponential(size=(140, 160) if other else SHAPE).astype("float32")
    people[random.random(people.shape) < 0.1] = -1
    population = raster("people.tif", people, *OTHER_CELLS.get(other, ()), nodata=-1)
    starts, levels = [tuple(it) for it in random.integers(0, 150, (3, 2)).tolist()], [2000, 5000]
    field = library.field(
        library.read(grid), "least-cost", start=starts, snap=90, nearest=True, limit=9000
    )
    *rows, rest = field.coverage(levels, population)
    for row in rows:
        is_in = ((field.nearest == int(row["site"])) & (field.values <= row["level"])).filled(False)
        assert row["cells"] == is_in.sum()
        if other is None:
            assert row["population"] == pytest.approx(people[is_in].clip(0).sum(dtype=float))
    counted = [*(row for row in rows if row["level"] == levels[-1]), rest]
    assert sum(row["cells"] for row in counted) == np.prod(SHAPE)
    total = sum(row["population"] for row in counted)
    assert total == pytest.approx(people.clip(0).sum(dtype=float), rel=1e-9)


def test_a_coarse_population_is_shared_by_area():
    grid = library.read(raster("grid.tif", np.ones(SHAPE, "uint8")))
    field = library.field(grid, "least-cost", start=(75, 80))
    population = raster("people.tif", np.full((20, 20), 700**2 / 30**2), *OTHER_CELLS["coarser"])
    for row in field.coverage([300, 1500], population)[:-1]:
        assert row["population"] == pytest.approx(row["cells"], rel=0.02)


def test_catchments_and_lakes_are_valid_areas_of_their_cells():
    path = raster("grid.tif", noise((40, 50), 0, 5), nodata=0)
    dataset = library.read(path)
    field = library.field(
        dataset,
        "least-cost",
        start={"a": (3, 4), "b": (30, 40), "c": (20, 9)},
        snap=90,
        corner_cutting=True,
    )
    basins = library.basins(dataset, outlet="edge")
    field.save(nearest=here("nearest.geojson"))
    basins.save(labels=here("lakes.geojson"))
    catchments, lakes = (geopandas.read_file(here(f"{it}.geojson")) for it in ("nearest", "lakes"))
    assert catchments["site"].tolist() == ["a", "b", "c"]
    assert (
        geopandas.GeoDataFrame.from_features(field)
        .geom_equals(catchments.geometry.set_crs(None, allow_override=True))
        .all()
    )
    assert len(geopandas.GeoDataFrame.from_features(basins)) == len(basins)
    assert catchments.is_valid.all()
    assert lakes.is_valid.all()
    assert len(lakes) > 10
    x, y = centres((40, 50))
    for number, area in enumerate(catchments.to_crs(CRS).geometry):
        assert np.array_equal(
            shapely.contains_xy(area, x, y), (field.nearest == number).filled(False)
        )
    spilling = lakes.dropna().to_crs(CRS)
    assert (spilling.area / 900).round().tolist() == spilling["cells"].tolist()


def test_names_survive_any_number_of_avoided_features():
    grid = raster("grid.tif", np.ones(SHAPE, "uint8"))
    shapes("ponds.gpkg", shapely.points(np.random.default_rng(1).uniform(1000, 4000, (500, 2))))
    starts = text("starts.csv", "name,row,col\nFord,3,3\nMill,3,3\nWell,140,160")
    cells = [f"--avoid=10,{col}" for col in range(150)] * 3
    flags = ["--start", starts, "--avoid", here("ponds.gpkg"), *cells, "-o", here("map.svg")]
    done = gridway("field", "least-cost", grid, *flags)
    assert ">Well<" in here("map.svg").read_text()
    done = gridway("field", "least-cost", grid, "--start", starts, "--nearest", here("n.tif"))
    assert '("Mill") with' in done.stderr


def times_by_graph(heights, paces, is_driven, ends, size):
    """The seconds from each cell to each end, over 8 moves that pass between no two walls."""
    factor, friction = np.where(is_driven, 0, paces / 0.72), np.where(is_driven, paces, 0)
    is_open, index = np.pad(np.isfinite(paces), 1), np.arange(heights.size).reshape(heights.shape)
    rows, cols = np.nonzero(np.isfinite(paces))
    edges = []
    for down, right in np.ndindex(3, 3):
        beside = is_open[rows + down, cols + 1] | is_open[rows + 1, cols + right]
        keep = is_open[rows + down, cols + right] & beside & ((down, right) != (1, 1))
        one, other = (rows[keep], cols[keep]), (rows[keep] + down - 1, cols[keep] + right - 1)
        length = size * np.hypot(down - 1, right - 1) or 1
        grade = (heights[other] - heights[one]) / length
        pace = 0.72 + grade * np.select([grade >= 0, grade >= -0.2125], [6, 1.9998], -1.9998)
        seconds = (
            length * (pace * (factor[one] + factor[other]) + friction[one] + friction[other]) / 2
        )
        edges.append((seconds, index[other], index[one]))
    seconds, to, source = map(np.concatenate, zip(*edges, strict=True))
    graph = coo_array((seconds, (to, source)), shape=(heights.size,) * 2)
    return dijkstra(graph, indices=[index[it] for it in ends]).reshape(-1, *heights.shape)


def assert_access(dem, cover, walls, roads, field, speeds, clinics, points, people):
    """Who is within an hour of a clinic: one command, against Shapely and SciPy."""
    lines = [
        f"{key},{speed},{'motorized' if isinstance(key, str) else 'walking'}"
        for key, speed in speeds.items()
    ]
    text("speeds.csv", "\n".join(["class,speed,mode", *lines]))
    travel = recipe(
        {"file": str(cover), "table": "speeds.csv"},
        *({"file": str(it), "value": "wall"} for it in walls),
        {"file": str(roads), "field": field, "table": "speeds.csv"},
    )
    outputs = [
        "-o",
        here("times.npy"),
        "--nearest",
        here("areas.geojson"),
        "--coverage",
        here("c.csv"),
    ]
    flags = ["--factor", travel, "--end", clinics, "--contours=30min,1h,2h", "--population", people]
    gridway("field", "least-time", dem, *flags, "--skip-unplaced", *outputs)

    with rasterio.open(dem) as file, rasterio.open(cover) as classes:
        heights, transform, crs = file.read(1).astype(float), file.transform, file.crs
        speed = np.vectorize(lambda it: float(speeds.get(it, 0)))(classes.read(1))

    tree = shapely.STRtree(boxes(heights.shape, transform).ravel())

    def touched(geometries):
        """GDAL's `all_touched` misses a few cells whose corners a line clips."""
        found = np.zeros(heights.shape, bool)
        found.flat[tree.query(geometries.to_crs(crs), "intersects")[1]] = True
        return found

    for wall in walls:
        speed[touched(geopandas.read_file(wall).geometry)] = 0
    roads, is_driven = geopandas.read_file(roads), np.zeros(heights.shape, bool)
    for kind in sorted(set(roads[field]), key=speeds.get):
        is_road = touched(roads.geometry[roads[field] == kind])
        speed[is_road], is_driven = speeds[kind], is_driven | is_road
    points = points.to_crs(crs)
    ends = list(
        zip(
            *rasterio.transform.rowcol(transform, points.geometry.x, points.geometry.y), strict=True
        )
    )
    names, ends = zip(
        *((name, end) for name, end in zip(points["name"], ends, strict=True) if speed[end]),
        strict=True,
    )
    times = times_by_graph(
        heights, 3.6 / np.where(speed, speed, np.nan), is_driven, ends, transform.a
    )
    best, nearest = times.min(0), times.argmin(0)
    found = np.load(here("times.npy"))
    np.testing.assert_allclose(np.where(np.isfinite(found), found, np.inf), best, rtol=1e-9)

    areas = geopandas.read_file(here("areas.geojson")).to_crs(crs)
    assert tuple(areas["site"]) == names
    counts = np.bincount(nearest[np.isfinite(best)], minlength=len(names))
    np.testing.assert_allclose(areas.area / transform.a**2, counts, atol=0.5)
    with open(here("c.csv"), encoding="utf-8") as file, rasterio.open(people) as source:
        *rows, rest = csv.DictReader(file)
        population = source.read(1, masked=True).filled(0).astype(float)
    assert [(row["site"], row["level"]) for row in rows] == [
        (it, at) for it in names for at in ("1800", "3600", "7200")
    ]
    for row in rows:
        is_in = (nearest == names.index(row["site"])) & (best <= float(row["level"]))
        assert int(row["cells"]) == is_in.sum()
        if population.shape == is_in.shape:
            assert float(row["population"]) == pytest.approx(population[is_in].sum())
    assert sum(float(row["population"]) for row in [*rows[2::3], rest]) == pytest.approx(
        population.sum()
    )


def test_access_to_the_clinics_of_the_manual():
    table = np.genfromtxt(EXAMPLES / "clinics.csv", None, delimiter=",", names=True)
    points = geopandas.GeoDataFrame(
        {"name": table["name"]}, geometry=shapely.points(table["lon"], table["lat"]), crs=4326
    )
    speeds = {1: 5, 2: 3, 3: 2, 4: 1, 5: 0, "primary": 50, "track": 15}
    dem, cover, river, roads, clinics, people = (
        EXAMPLES / name
        for name in [
            "heights.tif",
            "cover.tif",
            "river.kml",
            "roads.geojson",
            "clinics.csv",
            "people.tif",
        ]
    )
    assert_access(dem, cover, [river], roads, "highway", speeds, clinics, points, people)


def test_access_to_the_facilities_of_malawi(rasters):
    folder = rasters.parent / "malawi"
    kinds = geopandas.read_file(folder / "roads.gpkg").sort_values("class_n")["label"].unique()
    speeds = {1: 6, 2: 4, 3: 2} | dict(zip(kinds, (100, 80, 50), strict=True))
    walls, clinics = [folder / "rivers.gpkg", folder / "wetlands.gpkg"], folder / "facilities.gpkg"
    layers = (
        folder / "dem.tif",
        folder / "landcover.tif",
        walls,
        folder / "roads.gpkg",
        "label",
        speeds,
    )
    assert_access(*layers, clinics, geopandas.read_file(clinics), folder / "population.tif")
