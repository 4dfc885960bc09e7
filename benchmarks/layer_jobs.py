"""A surface built from layers, beside GDAL's programs. Debian has those in `gdal-bin`."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import geopandas
import numpy as np
import rasterio
import shapely
from rasterio.transform import array_bounds, from_bounds, from_origin
from rasterio.warp import transform_bounds

from jobs import THREADS, Bench, Row
from measure import Call
from workloads import Array, to_bytes

CRS, CELL, SEGMENTS = "EPSG:32616", 30, 100_000
RECIPE = """version = 1
like = "like.tif"
layer = [{file = "cover.tif"}, {file = "marsh.tif"}, {file = "roads.gpkg", field = "cost"}]
"""


def write(path: Path, cells: Array, crs: str, transform: rasterio.Affine) -> None:
    """A tiled and deflated GeoTIFF whose zeros are missing."""
    rows, cols = cells.shape
    layout = {"tiled": True, "compress": "deflate", "nodata": 0}
    with rasterio.open(
        path, "w", "GTiff", cols, rows, 1, crs, transform, cells.dtype, **layout
    ) as file:
        file.write(cells, 1)


def read(path: Path) -> Array:
    """The cells of a GeoTIFF."""
    with rasterio.open(path) as file:
        return np.asarray(file.read(1))


def agrees(ours: Array, theirs: Array) -> bool:
    """GDAL places a cell to an eighth of a cell, so a border of classes may lie one cell off."""
    shifts = [(down - 1, right - 1) for down, right in np.ndindex(3, 3)]
    is_near = np.any([np.roll(ours, shift, (0, 1)) == theirs for shift in shifts], axis=0)
    return bool(np.mean(ours == theirs) > 0.95 and np.mean(is_near) > 0.999)


def surface(bench: Bench) -> Iterator[Row]:
    """Two rasters of classes in longitude and latitude, and roads over them, to a UTM grid."""
    if not shutil.which("gdalwarp"):
        print("Skipped the surface row: it needs GDAL (Debian's gdal-bin).", file=sys.stderr)
        return
    folder, terrain = bench.scratch, bench.grids["terrain"]
    side, transform = len(terrain), from_origin(400_000, 4_100_000, CELL, CELL)
    bounds = array_bounds(side, side, transform)
    west, south, east, north = transform_bounds(CRS, "EPSG:4326", *bounds)
    degrees = from_bounds(west - 0.01, south - 0.01, east + 0.01, north + 0.01, side, side)
    levels = to_bytes(terrain)
    write(folder / "like.tif", np.ones_like(levels), CRS, transform)
    write(folder / "cover.tif", 10 + levels // 32, "EPSG:4326", degrees)
    write(folder / "marsh.tif", np.where(levels.T < 90, 50, 0 * levels), "EPSG:4326", degrees)
    random = np.random.default_rng(1)
    starts = random.uniform(bounds[:2], bounds[2:], (SEGMENTS, 2))
    ends = starts + random.normal(0, side / 400 * CELL, starts.shape)
    lines = shapely.linestrings(np.stack([starts, ends], axis=1))
    roads = geopandas.GeoDataFrame({"cost": random.integers(1, 4, SEGMENTS)}, geometry=lines)
    roads.set_crs(CRS).to_crs("EPSG:4326").to_file(folder / "roads.gpkg")
    (folder / "surface.toml").write_text(RECIPE)

    def call(output: str, *commands: list[object]) -> Call:
        def run() -> None:
            for command in commands:
                words = [str(word) for word in command]
                subprocess.run(words, cwd=folder, check=True, capture_output=True)

        return Call(run, lambda _: read(folder / output))

    convert = [bench.command.resolve(), "convert", "surface.toml", "--threads", THREADS]
    warp: list[object] = ["gdalwarp", "-overwrite", "-t_srs", CRS, "-te", *bounds]
    warp += ["-tr", CELL, CELL, "-multi", "-wo", f"NUM_THREADS={THREADS}", "-wm", 1024]
    burn: list[object] = ["gdal_rasterize", "-at", "-a", "cost", "roads.gpkg", "gdal.tif"]
    gdal = call("gdal.tif", [*warp, "cover.tif", "marsh.tif", "gdal.tif"], burn)
    peers = {"`gdalwarp`, `gdal_rasterize`": gdal}
    ours = call("gridway.tif", [*convert, "-o", "gridway.tif"])
    title = f"a surface from 2 rasters and {SEGMENTS:,} roads"
    yield Row(title, "terrain", terrain, ours, peers, check=agrees)


LAYER_JOBS = {"surface": surface}
