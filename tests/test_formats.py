"""netCDF4, rasterio, tifffile and nibabel write what the command must read exactly and in place."""

import gzip
import json
import random

import netCDF4
import nibabel
import numpy as np
import pytest
import rasterio
import rasterio.shutil
import tifffile
from rasterio.crs import CRS
from rasterio.transform import Affine

from command import gridway

ROWS, COLS, LAYERS = 5, 7, 6
LATITUDES = 50.25 + 0.5 * np.arange(ROWS)
LONGITUDES = -1.125 + 0.25 * np.arange(COLS)
UTM = Affine(30, 0, 400_000, 0, -30, 4_000_000)
NETCDF_FORMATS = [
    "NETCDF3_CLASSIC",
    "NETCDF3_64BIT_OFFSET",
    "NETCDF3_64BIT_DATA",
    "NETCDF4_CLASSIC",
    "NETCDF4",
]


def refusal(path, *flags):
    return gridway("info", path, *flags, status=2).stderr


def random_cells(dtype="i2", shape=(ROWS, COLS)):
    generator = np.random.default_rng(1)
    if np.dtype(dtype).kind == "f":
        return generator.normal(0, 1000, shape).astype(dtype)
    return generator.integers(1, 120, shape).astype(dtype)


def holed(cells):
    return np.ma.masked_array(cells, np.arange(cells.size).reshape(cells.shape) % 11 == 3)


def assert_reads(path, expected, *flags):
    """A minimax field that starts from every open cell is the grid itself. Returns the notes."""
    expected = np.ma.masked_invalid(expected)
    is_open = ~np.ma.getmaskarray(expected)
    starts = ["--start=" + ",".join(map(str, cell)) for cell in np.argwhere(is_open)]
    out = path.with_name("seen.npy")
    done = gridway("field", "minimax", path, *starts, "-o", out, *flags)
    seen = np.load(out)
    assert np.array_equal(np.isfinite(seen), is_open)
    assert seen[is_open].tolist() == expected.compressed().tolist()
    return done.stderr


def assert_placed(path, cell, point, *flags, crs=None):
    """The point picks the cell, and is its centre."""
    place = ",".join(str(float(coordinate)) for coordinate in point)
    ends = [f"--start-xy={place}", f"--end-xy={place}"]
    route = json.loads(gridway("path", "minimax", path, *ends, "--json", *flags).stdout)
    assert route["cells"] == [list(cell)]
    assert route["coordinates"][0] == pytest.approx(list(point), abs=1e-5)
    assert route.get("crs") == crs


def write_netcdf(path, cells, axes=None, form="NETCDF4", attributes=None, dtype=None, **options):
    """Each axis is its coordinates, or None for none. `time` is a record dimension."""
    with netCDF4.Dataset(path, "w", format=form) as file:
        axes = axes or {"lat": LATITUDES, "lon": LONGITUDES}
        for (name, centres), side in zip(axes.items(), cells.shape, strict=True):
            file.createDimension(name, None if name == "time" else side)
            if centres is not None:
                file.createVariable(name, np.asarray(centres).dtype, name)[:] = centres
        variable = file.createVariable("z", dtype or cells.dtype, tuple(axes), **options)
        variable.setncatts(attributes or {})
        variable[:] = cells
    return path


def as_netcdf4_reads(path):
    with netCDF4.Dataset(path) as file:
        return file["z"][:]


@pytest.mark.parametrize("form", NETCDF_FORMATS)
@pytest.mark.parametrize("dtype", ["i1", "i2", "i4", "f4", "f8"])
def test_netcdf_versions_and_types(tmp_path, form, dtype):
    cells = holed(random_cells(dtype))
    assert_reads(write_netcdf(tmp_path / "a.nc", cells, form=form, fill_value=-99), cells[::-1])


@pytest.mark.parametrize(
    ("dtype", "options"),
    [
        ("u1", {"zlib": True, "fill_value": 0}),
        ("u2", {"zlib": True, "shuffle": False, "chunksizes": (2, 3)}),
        ("u4", {"contiguous": True}),
        ("i8", {"zlib": True, "fletcher32": True, "chunksizes": (4, 4)}),
        ("u8", {"fill_value": 0}),
        (">f4", {"endian": "big", "fill_value": np.nan}),
        ("f4", {}),
        ("f8", {"compression": "zstd", "chunksizes": (5, 7)}),
    ],
)
def test_netcdf4_storage(tmp_path, dtype, options):
    cells = holed(random_cells(dtype))
    assert_reads(write_netcdf(tmp_path / "a.nc", cells, **options), cells[::-1])


@pytest.mark.parametrize("form", ["NETCDF3_CLASSIC", "NETCDF4"])
@pytest.mark.parametrize(
    ("dtype", "attributes"),
    [
        ("i2", {"scale_factor": 0.1, "add_offset": 100.0}),
        ("i2", {"scale_factor": np.float32(0.3), "add_offset": np.float32(-7.1)}),
        ("i2", {"missing_value": np.int16(-1)}),
        ("i2", {"valid_range": np.int16([10, 100])}),
        ("f4", {"valid_min": np.float32(30), "missing_value": np.float32(1e20)}),
        ("i1", {"_Unsigned": "true", "scale_factor": 0.5}),
    ],
)
def test_netcdf_packing_and_gaps(tmp_path, form, dtype, attributes):
    fill = None if "missing_value" in attributes else -1
    cells = holed(random_cells("f8").clip(-50, 50) + 60).round()
    path = write_netcdf(tmp_path / "a.nc", cells, None, form, attributes, dtype, fill_value=fill)
    assert_reads(path, as_netcdf4_reads(path)[::-1])


def test_netcdf_maps_have_north_at_the_top(tmp_path):
    cells, path = random_cells(), tmp_path / "a.nc"
    layouts = [
        (cells, {"latitude": LATITUDES, "longitude": LONGITUDES}),
        (cells[::-1], {"lat": LATITUDES[::-1].astype("f4"), "lon": LONGITUDES.astype("f4")}),
        (cells.T, {"lon": LONGITUDES, "lat": LATITUDES}),
        (cells[None, None], {"time": [0.0], "level": None, "lat": LATITUDES, "lon": LONGITUDES}),
        (cells[:, :, None], {"lat": LATITUDES, "lon": LONGITUDES, "band": [1]}),
        (cells, {"lat": LATITUDES, "lon": LONGITUDES % 360}),
    ]
    for stored, axes in layouts:
        assert_reads(write_netcdf(path, stored, axes), cells[::-1])
        west = axes.get("lon", LONGITUDES)[0]
        assert_placed(path, (1, 2), (west + 0.5, LATITUDES[3]), crs="EPSG:4326")
    write_netcdf(path, cells[None, :1], {"time": [0.0], "lat": [50.0], "lon": LONGITUDES})
    assert_placed(path, (0, 2), (LONGITUDES[2], 50), crs="EPSG:4326")


def test_netcdf_other_axes_keep_their_order(tmp_path):
    cells, path = random_cells(), tmp_path / "a.nc"
    assert_reads(write_netcdf(path, cells, {"a": None, "b": None}), cells)
    assert_reads(write_netcdf(path, cells, {"psi": LATITUDES, "phi": LONGITUDES}), cells)
    assert_placed(path, (3, 2), (LONGITUDES[2], LATITUDES[3]))
    uneven = {"lat": LATITUDES**8, "lon": LONGITUDES}
    assert "not evenly spaced" in refusal(write_netcdf(path, cells, uneven))


@pytest.mark.parametrize("form", ["NETCDF3_CLASSIC", "NETCDF4"])
def test_netcdf_volumes_and_layers(tmp_path, form):
    cells, path = random_cells(shape=(3, LAYERS, ROWS, COLS)), tmp_path / "a.nc"
    axes = {
        "time": [0.0, 31, 59],
        "depth": 2.0 * np.arange(LAYERS),
        "y": LATITUDES,
        "x": LONGITUDES,
    }
    write_netcdf(path, cells, axes, form)
    assert "--select z:1" in refusal(path)
    assert_reads(path, cells[1], "--select=z:2")
    assert_placed(path, (4, 3, 2), (LONGITUDES[2], LATITUDES[3], 8), "--select=z:2")
    assert_reads(path, cells[2, 3, ::-1], "--select=z:3:4")
    write_netcdf(path, cells[0], {"time": None, "y": LATITUDES, "x": LONGITUDES}, form)
    assert "--select z:all" in refusal(path)
    assert_reads(path, cells[0], "--select=z:all")


@pytest.mark.parametrize("dtype", ["i1", "u2", ">i2", "i4", "f4", ">f4", "u8", "f8", ">f8"])
@pytest.mark.parametrize("storage", [{"contiguous": True}, {"zlib": True, "chunksizes": (2, 3, 4)}])
def test_netcdf4_layers_of_each_width(tmp_path, dtype, storage):
    cells = random_cells(dtype, (3, ROWS, COLS))
    axes, endian = dict.fromkeys(["band", "a", "b"]), "big" if dtype[0] == ">" else "native"
    path = write_netcdf(tmp_path / "a.nc", cells, axes, endian=endian, **storage)
    assert_reads(path, cells[1], "--select=z:2")


def test_netcdf_variables(tmp_path):
    cells = random_cells()
    path = write_netcdf(tmp_path / "a.nc", cells)
    with netCDF4.Dataset(path, "a") as file:
        file.createDimension("ends", 2)
        file.createVariable("edges", "f8", ("lat", "ends"))[:] = 0
        file.createVariable("title", str, "ends")[0] = "heights"
        file["lat"].bounds = "edges"
    assert_reads(path, cells[::-1])
    with netCDF4.Dataset(path, "a") as file:
        file.createGroup("sea").createVariable("cost", "i2", ("lat", "lon"))[:] = cells + 1
    assert '1 "z", 2 "sea/cost"' in refusal(path)
    assert_reads(path, cells[::-1] + 1, "--select=sea/cost")
    assert_placed(path, (4, 0), (LONGITUDES[0], LATITUDES[0]), "--select=2", crs="EPSG:4326")


def test_netcdf_projected(tmp_path):
    x, y = 400_015.0 + 30 * np.arange(COLS), 3_999_985.0 - 30 * np.arange(ROWS)
    path = tmp_path / "a.grd"
    write_netcdf(path, random_cells(), {"y": y, "x": x}, attributes={"grid_mapping": "utm"})
    with netCDF4.Dataset(path, "a") as file:
        file.createVariable("utm", "i4").crs_wkt = CRS.from_epsg(32652).to_wkt()
    assert_placed(path, (3, 2), (x[2], y[3]), crs="EPSG:32652")


@pytest.mark.parametrize("form", ["NC", "NC4"])
def test_netcdf_from_gdal(tmp_path, form):
    cells = holed(random_cells("u1"))
    tiff = write_raster(tmp_path / "a.tif", cells.filled(255)[None], nodata=255)
    rasterio.shutil.copy(tiff, tmp_path / "a.nc", driver="netCDF", FORMAT=form)
    assert_reads(tmp_path / "a.nc", cells)
    assert_placed(tmp_path / "a.nc", (3, 2), UTM @ (2.5, 3.5), crs="EPSG:32652")


def test_netcdf_that_claims_too_much(tmp_path):
    path = tmp_path / "a.nc"
    with netCDF4.Dataset(path, "w") as file:
        file.createDimension("side", 60_000)
        file.createDimension("other", 60_000)
        file.createVariable("z", "f8", ("side", "other"), zlib=True)
    assert "60000 × 60000" in refusal(path)
    classic = write_netcdf(path, random_cells(), form="NETCDF3_CLASSIC").read_bytes()
    path.write_bytes(classic.replace(b"lat\0\0\0\0\x05", b"lat\0\x10\0\0\0", 1))
    assert "cut short" in refusal(path)


def write_raster(path, bands, **options):
    count, height, width = bands.shape
    size = {"count": count, "height": height, "width": width, "dtype": bands.dtype}
    options = {"driver": "GTiff", "crs": "EPSG:32652", "transform": UTM} | size | options
    with rasterio.open(path, "w", **options) as raster:
        raster.write(bands)
    return path


def test_srtm_tile(tmp_path):
    cells = random_cells(shape=(1201, 1201))
    cells[600, 7] = -32768
    step = 1 / 1200
    place = Affine(step, 0, -72 - step / 2, 0, -step, -8 + step / 2)
    tiff = write_raster(tmp_path / "a.tif", cells[None], crs="EPSG:4326", transform=place)
    path, out = tmp_path / "S09W072.hgt", tmp_path / "sums.npy"
    rasterio.shutil.copy(tiff, path, driver="SRTMHGT")
    gridway("field", "min-sum", path, "--moves=down", "--start=top", "-o", out)
    expected = np.where(cells < 0, np.nan, cells).cumsum(axis=0)
    assert np.array_equal(np.load(out), expected, equal_nan=True)
    assert_placed(path, (3, 1200), place @ (1200.5, 3.5), crs="EPSG:4326")


@pytest.mark.parametrize(
    ("dtype", "options"),
    [
        ("u1", {}),
        ("i2", {"compression": "zlib", "predictor": True}),
        ("f8", {"bigtiff": True, "tile": (16, 16)}),
        ("u2", {"byteorder": ">", "metadata": None}),
        ("u2", {"truncate": True}),
        ("f4", {"imagej": True, "metadata": {"axes": "ZYX"}}),
        ("u2", {"imagej": True, "truncate": True, "byteorder": ">"}),
        ("u1", {"ome": True}),
        ("i4", {"planarconfig": "separate"}),
    ],
)
def test_tiff_stacks(tmp_path, dtype, options):
    cells, path = random_cells(dtype, (LAYERS, ROWS, COLS)), tmp_path / "a.tif"
    tifffile.imwrite(path, cells, photometric="minisblack", **options)
    assert assert_reads(path, cells, "--select=all") == ""
    if "ZYX" in str(options):
        assert assert_reads(path, cells) == ""
    else:
        assert "--select all" in assert_reads(path, cells[0])
    assert_reads(path, cells[4], "--select=5")


def test_tiff_stacks_have_a_spacing_and_channels(tmp_path):
    cells, path = random_cells("u2", (LAYERS, 2, ROWS, COLS)), tmp_path / "a.tif"
    imagej = {"axes": "ZCYX", "spacing": 2.5, "unit": "um"}
    ome = {"axes": "ZCYX", "PhysicalSizeX": 0.25, "PhysicalSizeY": 0.5, "PhysicalSizeZ": 2.5}
    for options in [
        {"imagej": True, "resolution": (4, 2), "metadata": imagej},
        {"ome": True, "metadata": ome},
    ]:
        tifffile.imwrite(path, cells, **options)
        assert "first channel" in assert_reads(path, cells[:, 0], "--select=all")
        assert_placed(path, (4, 3, 2), (0.5, 1.5, 10), "--select=all")


def test_tiff_pages_of_two_shapes_make_no_volume(tmp_path):
    with tifffile.TiffWriter(tmp_path / "a.tif") as file:
        file.write(random_cells())
        file.write(random_cells().T)
    assert "layer 2 has 7 × 5" in refusal(tmp_path / "a.tif", "--select=all")


def test_bands_as_a_volume(tmp_path):
    cells = holed(random_cells("f4", (4, ROWS, COLS)))
    path = write_raster(tmp_path / "a.tif", cells.filled(-9999), nodata=-9999, compress="lzw")
    assert_reads(path, cells, "--select=all")
    assert_placed(path, (2, 3, 2), (*(UTM @ (2.5, 3.5)), 2), "--select=all")


@pytest.mark.parametrize("dtype", ["u1", "i2", "u4", "i8", "f4", "f8"])
def test_geotiff_output_is_tiled_and_deflated(tmp_path, dtype):
    cells = np.sort(random_cells(dtype, (300, 517)), axis=0)
    path, out = write_raster(tmp_path / "a.tif", cells[None]), tmp_path / "out.tif"
    gridway("field", "minimax", path, "--moves=down", "--start=top", "-o", out)
    with rasterio.open(out) as raster:
        assert (raster.block_shapes, raster.profile["compress"]) == ([(256, 256)], "deflate")
        assert (raster.transform, raster.crs) == (UTM, CRS.from_epsg(32652))
        assert np.array_equal(raster.read(1), cells)
    assert np.array_equal(tifffile.imread(out), cells)


@pytest.mark.parametrize("kind", [nibabel.Nifti1Image, nibabel.Nifti2Image])
@pytest.mark.parametrize("dtype", ["u1", "i1", ">i2", "u2", "i4", "u8", "f4", ">f8"])
def test_nifti_types(tmp_path, kind, dtype):
    cells = random_cells(dtype, (COLS, ROWS, 3))
    header = kind.header_class(endianness=">" if dtype[0] == ">" else "<")
    path = tmp_path / ("a.nii.gz" if dtype[0] == "u" else "a.nii")
    nibabel.save(kind(cells, np.eye(4), header, dtype=cells.dtype), path)
    assert_reads(path, cells.T)


@pytest.mark.parametrize("kind", [nibabel.Nifti1Image, nibabel.Nifti2Image])
@pytest.mark.parametrize("form", ["sform", "qform"])
def test_nifti_places(tmp_path, kind, form):
    oblique = nibabel.eulerangles.euler2mat(0.3, -0.2, 0.1)
    sagittal = np.array([[0, 0, 1], [-1, 0, 0], [0, 1, 0]])
    for turn in [np.eye(3), np.diag([-1, 1, 1]), np.diag([-1, -1, 1]), oblique, sagittal]:
        affine = nibabel.affines.from_matvec(turn * [0.5, 2, 3], [-9, 12, 7])
        image = kind(random_cells(shape=(COLS, ROWS, LAYERS)), None)
        getattr(image, f"set_{form}")(affine, 1)
        nibabel.save(image, tmp_path / "a.nii")
        assert_placed(tmp_path / "a.nii", (4, 3, 2), (affine @ [2, 3, 4, 1])[:3])
    ends = ["--start=0,0,0", "--end=1,1,1", "--moves=26", "--json"]
    route = json.loads(gridway("path", "minimax", tmp_path / "a.nii", *ends).stdout)
    steps = np.diff(route["cells"], axis=0) * [3, 2, 0.5]
    assert route["length"] == pytest.approx(np.linalg.norm(steps, axis=1).sum())


def test_nifti_slopes_series_and_slices(tmp_path):
    cells, path = random_cells("f8", (COLS, ROWS, 3, 2)), tmp_path / "a.nii"
    image = nibabel.Nifti1Image(cells, np.diag([2, 3, 4, 1]), dtype="i2")
    image.header.extensions.append(nibabel.nifti1.Nifti1Extension("comment", b"made up"))
    nibabel.save(image, path)
    scaled = nibabel.load(path).get_fdata().T
    assert "first of 2 volumes" in assert_reads(path, scaled[0])
    assert_reads(path, scaled[1], "--select=2")
    nibabel.save(nibabel.Nifti1Image(cells[:, :, 0, 0], np.diag([2, 3, 4, 1])), path)
    assert_reads(path, cells[:, :, 0, 0].T)
    assert_placed(path, (3, 2), (4, 9))
    nibabel.save(image, tmp_path / "a.hdr")
    assert "one file" in refusal(tmp_path / "a.hdr")


def samples(folder):
    volume = random_cells(shape=(LAYERS, ROWS, COLS))
    nibabel.save(nibabel.Nifti2Image(volume, np.eye(4)), folder / "a.nii")
    tifffile.imwrite(folder / "a.tif", volume, imagej=True, truncate=True)
    yield folder / "a.nii", []
    yield folder / "a.tif", ["--select=all"]
    yield write_netcdf(folder / "3.nc", volume[0], form="NETCDF3_CLASSIC"), []
    yield write_netcdf(folder / "4.nc", volume[0], zlib=True), []


def test_each_format_reads_under_gzip_and_is_refused_when_cut_short(tmp_path):
    for path, flags in samples(tmp_path):
        whole, packed = path.read_bytes(), path.with_name(path.name + ".gz")
        packed.write_bytes(gzip.compress(whole))
        plain = gridway("info", path, "--json", *flags).stdout
        assert gridway("info", packed, "--json", *flags).stdout == plain
        packed.write_bytes(gzip.compress(whole)[:-9])
        assert "cut short" in refusal(packed, *flags)
        for size in [20, len(whole) // 2, len(whole) - 8]:
            path.write_bytes(whole[:size])
            assert "cut short" in refusal(path, *flags)


def test_damage_ends_in_a_grid_or_an_error(tmp_path):
    chance = random.Random(5)
    for path, flags in samples(tmp_path):
        whole = path.read_bytes()
        for _ in range(25):
            damaged = bytearray(whole)
            damaged[chance.randrange(len(whole))] = chance.choice([0, 1, 127, 255])
            path.write_bytes(damaged)
            done = gridway("info", path, *flags, status=None)
            assert done.returncode in (0, 2), done.stderr
