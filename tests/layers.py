"""Rasters, shapes and recipes in the test's own folder."""

import json
from pathlib import Path

import geopandas
import numpy as np
import rasterio
import shapely
from rasterio.transform import Affine

import gridway as library
from command import gridway

CRS, SHAPE = "EPSG:32616", (150, 170)
TRANSFORM = Affine(30, 0, 740_000, 0, -30, 4_050_000)
OTHER_CELLS = {
    "degrees": ("EPSG:4326", Affine(0.0007, 0, -84.33, 0, -0.0005, 36.58)),
    "from 0 to 360": ("EPSG:4326", Affine(0.0007, 0, 275.67, 0, -0.0005, 36.58)),
    "Albers": ("EPSG:5070", Affine(45, 0, 1_030_000, 0, -45, 1_566_000)),
    "finer": (CRS, Affine(10, 0, 740_600, 0, -10, 4_049_400)),
    "coarser": (CRS, Affine(700, 0, 735_010, 0, -700, 4_055_020)),
    "rotated": (CRS, Affine(37, 0, 740_000, 0, -41, 4_050_000) @ Affine.rotation(20)),
}


def here(name):
    """The command's workers have a folder of their own, so paths are absolute."""
    return Path.cwd() / name


def text(name, content):
    here(name).write_text(content, encoding="utf-8")
    return here(name)


def raster(name, cells, crs=CRS, transform=TRANSFORM, unit=None, **layout):
    size = cells.shape[::-1]
    with rasterio.open(
        here(name), "w", "GTiff", *size, 1, crs, transform, cells.dtype, **layout
    ) as out:
        out.write(cells, 1)
        out.units = [unit]
    return here(name)


def recipe(*layers, like=None):
    lines = ["version = 1", f'like = "{like}"' if like else ""]
    for layer in layers:
        lines += ["[[layer]]", *(f"{key} = {json.dumps(value)}" for key, value in layer.items())]
    return text("recipe.toml", "\n".join(lines))


def built(path, *flags):
    """The cells that `convert` writes, with NaN for walls. Python must read the same."""
    gridway("convert", path, "-o", here("out.tif"), *flags)
    with rasterio.open(here("out.tif")) as file:
        cells = file.read(1, masked=True).astype(float).filled(np.nan)
    if not flags:
        np.testing.assert_array_equal(library.read(path).values.astype(float).filled(np.nan), cells)
    return cells


def centres(shape=SHAPE, transform=TRANSFORM):
    return transform @ (np.indices(shape)[::-1] + 0.5)


def boxes(shape=SHAPE, transform=TRANSFORM):
    (x, y), half = centres(shape, transform), transform.a / 2
    return shapely.box(x - half, y - half, x + half, y + half)


def shapes(name, geometries, **fields):
    moved = [
        shapely.transform(it, lambda at: np.add(at, (740_000, 4_045_500))) for it in geometries
    ]
    frame = geopandas.GeoDataFrame(fields, geometry=moved, crs=CRS)
    frame.to_crs(4326).to_file(here(name))
    return frame.geometry


def noise(shape, low=1, high=100, dtype="int16", seed=1):
    return np.random.default_rng(seed).integers(low, high, shape).astype(dtype)
