"""Rasters on other cells, and parts of rasters, against pyproj and rasterio."""

import json

import numpy as np
import pytest
import rasterio
from pyproj import Transformer
from rasterio.transform import Affine
from rasterio.warp import Resampling, reproject

import gridway as library
from command import gridway
from layers import CRS, OTHER_CELLS, SHAPE, TRANSFORM, built, centres, here, noise, raster, recipe

pytestmark = pytest.mark.usefixtures("own_folder")


@pytest.mark.parametrize("other", OTHER_CELLS)
def test_sampling_agrees_with_pyproj_and_rasterio(other):
    crs, transform = OTHER_CELLS[other]
    cells = noise((140, 160), 0, 50)
    layer = raster(
        "layer.tif", cells, crs, transform, nodata=0, tiled=True, blockxsize=32, blockysize=16
    )
    grid = raster("grid.tif", np.zeros(SHAPE, "uint8"))
    x, y = Transformer.from_crs(CRS, crs, always_xy=True).transform(*centres())
    col, row = np.floor(~transform @ (x + 360 * (other == "from 0 to 360"), y)).astype(int)
    is_on = (row >= 0) & (row < 140) & (col >= 0) & (col < 160)
    exact = np.where(is_on, cells[row * is_on, col * is_on], 0)
    assert is_on.sum() > 1000
    assert np.array_equal(
        np.nan_to_num(built(recipe({"file": "layer.tif"}, like="grid.tif"))), exact
    )

    warped = np.zeros(SHAPE, "int16")
    places = {
        "src_transform": transform,
        "src_crs": crs,
        "dst_transform": TRANSFORM,
        "dst_crs": CRS,
    }
    reproject(cells, warped, resampling=Resampling.nearest, **places)
    # GDAL interpolates the projection along each row.
    assert np.mean(warped == exact) > 0.98

    start = tuple(np.argwhere(exact)[0].tolist())
    by_file = library.field(library.read(grid), "least-time", factor=layer, start=start)
    by_array = library.field(
        library.read(grid), "least-time", factor=np.ma.masked_equal(exact, 0), start=start
    )
    assert np.array_equal(by_file.values.filled(-1), by_array.values.filled(-1))
    assert "sampled" in by_file.notes[0]
    assert is_on.all() or f"{np.sum(~is_on)} cells" in by_file.notes[0]


def test_a_layer_that_covers_nothing_is_refused():
    grid = raster("grid.tif", np.zeros(SHAPE, "uint8"))
    far = raster("far.tif", noise(SHAPE), transform=Affine(30, 0, 500_000, 0, -30, 4_000_000))
    for flags in (["--factor", far], ["--background", far, "-o", here("a.png")], ["--end", far]):
        assert (
            "covers none of the grid"
            in gridway("path", "least-time", grid, *flags, status=2).stderr
        )


@pytest.mark.parametrize("layout", [{}, {"tiled": True, "blockxsize": 32, "blockysize": 48}])
def test_bounds_keep_the_cells_whose_centres_they_hold(layout):
    cells = noise(SHAPE, 0, dtype="float32")
    path = raster("grid.tif", cells, nodata=0, compress="deflate", predictor=3, **layout)
    gridway("convert", path, "-o", here("grid.asc"))
    x, y = centres()
    for bounds in [(741_000, 4_046_000, 743_015, 4_048_485), (0, 4_049_950, 1e7, 1e7)]:
        rows, cols = np.nonzero(
            (x >= bounds[0]) & (y >= bounds[1]) & (x <= bounds[2]) & (y <= bounds[3])
        )
        part = cells[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
        for file in (path, here("grid.asc"), recipe({"file": "grid.tif"})):
            dataset = library.read(file, bounds=bounds)
            assert np.array_equal(dataset.values.filled(0), part)
            assert dataset.coordinates((0, 0)).tolist() == [x[0, cols[0]], y[rows[0], 0]]
        assert np.array_equal(
            np.nan_to_num(built(path, "--bounds", ",".join(map(str, bounds)))), part
        )
    assert (
        "holds the centre of no cell"
        in gridway("info", path, "--bounds=-85,36,-84,37", status=2).stderr
    )


def test_bounds_unpack_only_their_own_tiles():
    """The whole would be 2.7 GB, and its other tile is damaged."""
    layout = {"tiled": True, "compress": "deflate", "sparse_ok": True, "nodata": 0}
    path, cells = here("land.tif"), noise((256, 256), dtype="float32")
    with rasterio.open(
        path, "w", "GTiff", 40_000, 17_000, 1, CRS, TRANSFORM, "float32", **layout
    ) as out:
        out.write(cells, 1, window=((0, 256), (0, 256)))
        out.write(cells, 1, window=((2560, 2816), (5120, 5376)))
    with rasterio.open(path) as file, path.open("r+b") as raw:
        raw.seek(int(file.get_tag_item("BLOCK_OFFSET_0_0", "TIFF", 1)))
        raw.write(bytes(64))
    (west, north), (east, south) = TRANSFORM @ (5120, 2560), TRANSFORM @ (5376, 2816)
    flags = [f"--bounds={west},{south},{east},{north}", "--max-cells=70000", "--json"]
    route = json.loads(gridway("path", "minimax", path, *flags).stdout)
    assert route["value"] == library.path(cells, "minimax").value
    assert route["coordinates"][0] == [west + 15, north - 15]
