"""With no flags, a file gives the right answer or a refusal, in the command and in Python."""

import json
import re
import shutil
import warnings
from pathlib import Path

import netCDF4
import numpy as np
import pyproj
import pytest
import rasterio
import tifffile
from PIL import Image
from rasterio.control import GroundControlPoint
from rasterio.transform import Affine

import gridway
from command import gridway as command

KEPT = Path(__file__).parent / "defaults"
READING = ("select", "nodata", "crs", "wrap", "header", "size_line", "row_labels")
ALONG = {"start": (0, 0), "end": (0, 2)}
UTM = Affine(100, 0, 500_000, 0, -100, 4_000_000)
# Naismith's rule gives this slope 264 s over 200 m.
SLOPE = np.array([[0, 10, 20]] * 2, float)
GAP = np.array([[5, 0, 5], [5, 9, 5]])
PLANE = {"y": ([4e6, 4e6 - 100], {"units": "m"}), "x": ([5e5, 500_100, 500_200], {"units": "m"})}
GLOBE = {
    "lat": ([50.1, 50], {"units": "degrees_north"}),
    "lon": ([10, 10.1, 10.2], {"units": "degrees_east"}),
}
pytestmark = pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")


def flags(keywords):
    def spelled(given):
        return ",".join(map(str, given)) if isinstance(given, tuple) else given

    return [f"--{name.replace('_', '-')}={spelled(given)}" for name, given in keywords.items()]


def in_python(path, objective, keywords):
    reading = {name: given for name, given in keywords.items() if name in READING}
    rest = {name: given for name, given in keywords.items() if name not in READING}
    try:
        return gridway.path(gridway.read(path, **reading), objective, **rest).value
    except gridway.NoRouteError:
        return None


def value(path, objective, **keywords):
    """The route's value, on which both fronts must agree with no warning. None if there is none."""
    done = command("path", objective, path, "--json", *flags(keywords), status=None)
    assert done.returncode in (0, 1), done.stderr
    assert "warning" not in done.stderr
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        found = in_python(path, objective, keywords)
    assert json.loads(done.stdout)["value"] == found
    return found


def assert_refused(path, objective, cause, setting=None, **keywords):
    said = command("path", objective, path, *flags(keywords), status=2).stderr
    with pytest.raises(ValueError, match=re.escape(cause)) as raised:
        in_python(path, objective, keywords)
    assert cause in said
    if setting:
        assert f"--{setting.replace('_', '-')}" in said
        assert f"{setting}=" in str(raised.value)


@pytest.fixture
def nc(tmp_path):
    def write(cells, axes, mapping=None, kind="NETCDF4", history="", **attributes):
        with netCDF4.Dataset(path := tmp_path / "grid.nc", "w", format=kind) as file:
            file.history = history
            for name, (centres, own) in axes.items():
                file.createDimension(name, len(centres))
                file.createVariable(name, "f8", (name,)).setncatts(own)
                file[name][:] = centres
            file.createVariable("z", cells.dtype, tuple(axes))[:] = cells
            file["z"].setncatts(attributes | ({"grid_mapping": "crs"} if mapping else {}))
            if mapping:
                file.createVariable("crs", "i4").setncatts(mapping)
        return path

    return write


@pytest.fixture
def tif(tmp_path):
    def write(cells, crs="EPSG:32616", transform=UTM, driver="GTiff", name="grid.tif", **more):
        bands = cells.reshape(-1, *cells.shape[-2:])
        count, rows, cols = bands.shape
        profile = {"crs": crs, "transform": transform, "dtype": cells.dtype, **more}
        with rasterio.open(tmp_path / name, "w", driver, cols, rows, count, **profile) as file:
            file.write(bands)
        return tmp_path / name

    return write


@pytest.fixture
def text(tmp_path):
    def write(name, content):
        (tmp_path / name).write_text(content)
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    ("name", "objective", "keywords", "expected"),
    [
        ("vertical-ft.tif", "least-time", ALONG, 264),
        ("unit-ft.tif", "least-time", ALONG, 264),
        ("mercator.tif", "least-time", ALONG, 144.365),
        ("z-nm.ome.tif", "least-cost", {"end": (4, 0, 0), "select": "all"}, 1.2),
        ("stack.tif", "least-cost", {"end": (4, 0, 0)}, 1.2),
        ("stack.tif", "least-cost", {"end": (0, 4), "select": 2}, 0.4),
        ("grass-size.asc", "least-cost", ALONG, 200),
        ("void-9999.tif", "minimax", ALONG, 9),
        ("void-32768.tif", "minimax", ALONG, 9),
        ("void-9999.tif", "minimax", ALONG | {"nodata": "none"}, 5),
        ("nodata.tif", "minimax", ALONG | {"nodata": 0}, 9),
        ("unsampled.dat", "minimax", ALONG, None),
        ("gibbs.xpm", "minimax", {"start_xy": (0, 0), "end_xy": (2, 1)}, None),
        ("scan-rounded.dat", "minimax", {}, 9),
        ("profile.xvg", "minimax", {"start_xy": (0.35,), "end_xy": (0.55,)}, 12),
    ],
)
def test_a_kept_file(name, objective, keywords, expected):
    found = value(KEPT / name, objective, **keywords)
    assert found == (expected and pytest.approx(expected, rel=1e-5))


@pytest.mark.parametrize(
    ("cells", "attributes"),
    [
        (SLOPE / 1000, {"units": "km"}),
        (SLOPE * 100, {"units": "centimeters"}),
        (SLOPE * 3937 / 1200, {"units": "US_survey_foot"}),
        (20 - SLOPE, {"units": "m", "positive": "down"}),
        (SLOPE, {"units": "meters above sea level"}),
    ],
)
def test_heights_are_in_their_declared_unit(nc, cells, attributes):
    path = nc(cells, PLANE, pyproj.CRS(32616).to_cf(), **attributes)
    assert value(path, "least-time", **ALONG) == pytest.approx(264)


def test_heights_follow_a_vertical_system(tif, text):
    feet = SLOPE * 3937 / 1200
    for crs in ("EPSG:26916+6360", pyproj.CRS("EPSG:26916+6360").to_wkt()):
        assert value(tif(feet), "least-time", crs=crs, **ALONG) == pytest.approx(264)
    assert value(tif(SLOPE), "least-time", crs="EPSG:26916+5703", **ALONG) == pytest.approx(264)
    assert value(tif(20 - SLOPE, "EPSG:26916+5715"), "least-time", **ALONG) == pytest.approx(264)
    grid = tif(feet, None, driver="AAIGrid", name="grid.asc")
    text("grid.prj", pyproj.CRS("EPSG:26916+6360").to_wkt("WKT1_ESRI"))
    assert value(grid, "least-time", **ALONG) == pytest.approx(264)


def test_heights_that_may_be_anything_are_refused(tif, nc):
    side = 100 * 3937 / 1200
    path = tif(SLOPE, "EPSG:2274", Affine(side, 0, 2e6, 0, -side, 6e5))
    assert_refused(path, "least-time", "X and Y are in US ft", "z_scale", **ALONG)
    assert value(path, "least-time", z_scale=1, **ALONG) == pytest.approx(264)
    assert_refused(nc(SLOPE, PLANE, units="m s-1"), "least-time", "no height", "z_scale")


def test_outputs_are_not_in_the_inputs_feet(tmp_path):
    dem = KEPT / "vertical-ft.tif"
    command("path", "least-time", dem, *flags(ALONG), "-o", tmp_path / "a.gpx")
    command("field", "least-time", dem, "-o", tmp_path / "a.tif")
    gridway.path(gridway.read(dem), "least-time", **ALONG).save(tmp_path / "b.gpx")
    gridway.field(gridway.read(dem), "least-time").save(tmp_path / "b.tif")
    for name in "ab":
        heights = re.findall("<ele>(.*?)<", (tmp_path / f"{name}.gpx").read_text())
        assert heights == ["0", "10", "20"]
        with rasterio.open(tmp_path / f"{name}.tif") as field:
            assert (field.crs.to_epsg(), field.units) == (26916, (None,))


def test_a_filled_model_keeps_its_unit(nc, tmp_path):
    depths = nc((20 - SLOPE) / 0.3048, PLANE, units="ft", positive="down")
    for dem in (KEPT / "vertical-ft.tif", depths):
        command("field", "minimax", dem, "--start", "edge", "-o", tmp_path / "filled.tif")
        assert value(tmp_path / "filled.tif", "least-time", **ALONG) == pytest.approx(264)


@pytest.mark.parametrize("code", [3034, 5070, 32616, 3035, 3413, 3395, 6933])
@pytest.mark.parametrize(("unit", "metres"), [("m", 1), ("km", 1000)])
def test_a_grid_mapping_by_its_parameters(nc, code, unit, metres):
    crs = pyproj.CRS(code)
    west, south, east, north = crs.area_of_use.bounds
    place = ((west + east) / 2, (south + north) / 2)
    x, y = pyproj.Transformer.from_crs(4326, crs, always_xy=True).transform(*place)
    mapping = {key: it for key, it in crs.to_cf().items() if key != "crs_wkt"}
    for key in ("false_easting", "false_northing"):
        mapping[key] /= metres
    axes = {
        "y": ((y - np.arange(2) * 100) / metres, {"units": unit}),
        "x": ((x + np.arange(-1, 2) * 100) / metres, {"units": unit}),
    }
    assert value(nc(SLOPE, axes, mapping), "minimax", start_lonlat=place, end=(0, 0)) == 10


def test_axes_in_kilometres(nc):
    axes = {"y": ([0, -0.1], {"units": "km"}), "x": ([0, 0.1, 0.2], {"units": "km"})}
    assert value(nc(SLOPE, axes), "least-time", **ALONG) == pytest.approx(264)
    layers = {"height": ([0, 50], {"units": "m"}), **axes}
    assert value(nc(np.ones((2, 2, 3)), layers), "least-cost", end=(1, 0, 0)) == pytest.approx(0.05)


def test_another_planet(nc):
    axes = {"lat": ([0, -1], {}), "lon": ([10, 11, 12], {})}
    mars = {"grid_mapping_name": "latitude_longitude", "earth_radius": 3_396_190.0}
    step = value(nc(np.ones((2, 3)), axes, mars), "least-cost", end=(0, 1))
    assert step == pytest.approx(np.radians(3_396_190))


def unmeasured(kind, nc, tif, text):
    ones = np.ones((2, 3))
    match kind:
        case "degrees, and the layers are not":
            return nc(np.ones((2, 2, 3)), {"depth": ([0, 10], {"units": "m"}), **GLOBE})
        case "hPa":
            return nc(np.ones((2, 2, 3)), {"level": ([900, 800], {"units": "hPa"}), **PLANE})
        case "look like degrees":
            return tif(ones, None, Affine(0.25, 0, 127, 0, -0.25, 37))
        case "control points":
            points = [GroundControlPoint(*at, *at) for at in ((0, 0), (0, 3), (2, 0))]
            return tif(ones, transform=None, gcps=points)
        case "row by row":
            return tif(np.ones((20, 30)), "EPSG:3413", Affine(3e5, 0, -4.5e6, 0, -3e5, 3e6))
        case "N37E127.hgt":
            return text("tile.hgt", "\x01" * 18)
        case "curved":
            with netCDF4.Dataset(path := nc(ones, PLANE), "a") as file:
                file.renameVariable("x", "first")
                file.createVariable("lon", "f8", ("y", "x"))
                file["z"].coordinates = "lon"
            return path


@pytest.mark.parametrize(
    "cause",
    [
        "degrees, and the layers are not",
        "hPa",
        "look like degrees",
        "control points",
        "row by row",
        "N37E127.hgt",
        "curved",
    ],
)
def test_only_the_jobs_that_need_unknown_lengths_are_refused(cause, nc, tif, text):
    path = unmeasured(cause, nc, tif, text)
    assert_refused(path, "least-cost", cause, "spacing")
    assert value(path, "least-cost", spacing=5) > 0
    assert value(path, "minimax") > 0


def test_bands_are_no_distance_apart(tif):
    path = tif(np.ones((2, 2, 3)))
    assert_refused(path, "least-cost", "how far apart", "spacing", select="all")
    assert value(path, "minimax", select="all") == 1


def test_a_walk_needs_metres(tif, text):
    assert_refused(text("bare.txt", "0 10 20"), "least-time", "no cell size", "spacing")
    grid = tif(SLOPE, None, driver="AAIGrid", name="grid.asc")
    text("grid.prj", "some words")
    assert_refused(grid, "least-time", "grid.prj", "crs")
    text("grid.prj", "Projection UTM\nZone 16\nZunits METERS\nUnits METERS\n")
    assert value(grid, "least-time", **ALONG) == pytest.approx(264)


def test_imagej_has_a_unit_for_z(tmp_path):
    about = {"axes": "ZYX", "unit": "um", "zunit": "nm", "spacing": 300}
    cells = np.ones((5, 6, 7), np.uint8)
    tifffile.imwrite(tmp_path / "z.tif", cells, imagej=True, resolution=(10, 10), metadata=about)
    assert value(tmp_path / "z.tif", "least-cost", end=(4, 0, 0)) == pytest.approx(1.2)
    plane = {"imagej": True, "resolution": (10, 10), "metadata": {"unit": "um"}}
    tifffile.imwrite(tmp_path / "plane.tif", cells[0], **plane)
    assert value(tmp_path / "plane.tif", "least-cost", end=(0, 4)) == pytest.approx(0.4)


@pytest.mark.parametrize(("header", "gap"), [("", "*"), ("null: -1\n", "-1"), ("null: x\n", "x")])
def test_grass_has_its_null(text, header, gap):
    edges = "north: 36:30N\nsouth: 36N\neast: 84W\nwest: 85:30W\nrows: 2\ncols: 3\n"
    path = text("grass.asc", f"{edges}{header}5 {gap} 5\n5 9 5\n")
    assert value(path, "minimax", start_lonlat=(-85.25, 36.4), end=(0, 2)) == 9


@pytest.mark.parametrize(
    ("marker", "dtype"), [(-3.4e38, "f4"), (3.4028235e38, "f4"), (1e20, "f8"), (65535, "u2")]
)
def test_a_usual_marker_is_a_wall(tif, marker, dtype):
    cells = np.where(GAP == 0, marker, GAP).astype(dtype)
    assert value(tif(cells, nodata=7), "min-range", **ALONG) == 4
    assert value(tif(cells), "maximin" if marker > 0 else "minimax", end=(0, 2), nodata=9) is None


def test_a_trench_is_no_gap(tif):
    assert (
        value(tif(np.array([[-9990, -9999, -9990], [0, 0, 0]], "i2")), "minimax", **ALONG) == -9990
    )


def test_nodata_adds_to_a_valid_range(nc):
    path = nc(GAP.astype("i2"), GLOBE, valid_range=np.array([1, 100], "i2"))
    assert value(path, "minimax", nodata=77, **ALONG) == 9


@pytest.mark.parametrize("cols", [36, 37])
def test_a_whole_globe_wraps(nc, cols):
    path = nc(np.ones((3, cols)), {"lat": ([10, 0, -10], {}), "lon": (np.arange(cols) * 10, {})})
    ends = {"start_lonlat": (-10, 0), "end_lonlat": (10, 0)}
    assert value(path, "least-cost", **ends) == pytest.approx(2_226_390, rel=1e-6)
    assert value(path, "least-cost", wrap="none", **ends) > 37e6


def test_a_projected_globe_wraps(tif):
    side = 2 * np.pi * 6_378_137 / 36
    path = tif(np.ones((3, 36)), "EPSG:3857", Affine(side, 0, -18 * side, 0, -side, 1.5 * side))
    assert value(path, "least-cost", start=(1, 0), end=(1, 35)) == pytest.approx(side)


@pytest.mark.parametrize("order", [(0, 1, 2), (1, 2, 0)])
def test_no_route_moves_through_time(nc, order):
    axes = list({"when": ([0, 1], {"units": "days since 2020-01-01"}), **GLOBE}.items())
    cells = np.array([[[1, 9, 1]] * 2, [[1, 2, 1]] * 2], float).transpose(order)
    path = nc(cells, dict(axes[axis] for axis in order))
    assert_refused(path, "minimax", "no axis in space", "select")
    assert [value(path, "minimax", select=f"z:{it}") for it in (1, 2, "all")] == [9, 2, 2]


@pytest.mark.parametrize("axis", [None, 0, 1, 2])
def test_one_slice_is_a_plane(tmp_path, axis):
    path = KEPT / "slice.nii"
    if axis is not None:
        cells = np.expand_dims(gridway.read(path).values.data, axis)
        np.save(path := tmp_path / "slice.npy", cells)
        assert gridway.field(cells, "min-range", start="edge").values.max() == 4
    command("field", "min-range", path, "--start", "edge", "-o", tmp_path / "field.npy")
    assert np.load(tmp_path / "field.npy")[2, 2] == 4
    assert gridway.field(gridway.read(path), "min-range", start="edge").values[2, 2] == 4


def test_a_stack_is_a_background(tmp_path):
    stack = KEPT / "stack.tif"
    command("path", "minimax", stack, "--background", stack, "-o", tmp_path / "a.svg")
    gridway.path(gridway.read(stack), "minimax").save(tmp_path / "b.svg", background=stack)
    assert (tmp_path / "a.svg").read_text().count("<image") >= 3


@pytest.mark.parametrize(
    ("name", "minima", "saddles", "label"),
    [("profile.xvg", [0, 4], [12], "ξ (nm)"), ("fes1d.dat", [0, 3, 4], [14, 13], "phi (rad)")],
)
def test_a_profile_is_a_line_of_cells(tmp_path, name, minima, saddles, label):
    listed = json.loads(command("basins", KEPT / name, "--json", "-o", tmp_path / "a.svg").stdout)
    assert [basin["value"] for basin in listed["basins"]] == minima
    assert [basin["saddle"] for basin in listed["basins"][1:]] == saddles
    gridway.basins(gridway.read(KEPT / name)).save(tmp_path / "b.svg")
    for picture in (tmp_path / "a.svg", tmp_path / "b.svg"):
        drawn = picture.read_text("utf-8")
        assert label in drawn
        assert "<image" not in drawn


@pytest.mark.parametrize(
    ("header", "line"), [("", "{x} {y}"), ("", "{y} {x}"), ("energy,r\n", "{y},{x}")]
)
def test_two_columns_are_a_profile(text, header, line):
    rows = [line.format(x=x / 10, y=y) for x, y in enumerate([1, 0, 7.5, 3, 2, 4])]
    path = text("pmf.dat", header + "\n".join(rows))
    assert value(path, "minimax") == 7.5
    assert value(path, "minimax", start_xy=0.3) == 4


@pytest.mark.parametrize("name", ["a.nii", "a.nii.gz"])
def test_a_marker_in_our_own_nifti_is_data_unless_it_fills_the_gaps(tmp_path, name):
    path = tmp_path / name
    gridway.convert(np.array([[5, -9999, 5], [5, 9, 5]]), path)
    assert value(path, "minimax", **ALONG) == 5
    gridway.convert(np.ma.masked_equal(GAP, 0), path, fill=-9999)
    assert value(path, "minimax", **ALONG) == 9


@pytest.mark.parametrize("name", ["a.npy", "a.tif"])
def test_a_comparison_meets_half_precision_cells(tmp_path, name):
    write = np.save if name == "a.npy" else tifffile.imwrite
    write(path := tmp_path / name, np.array([[1, 0.1, 1], [1, 9, 1]], "f2"))
    for comparison in ("==0.1", "<=0.1"):
        assert value(path, "minimax", avoid=comparison, **ALONG) == 9
    assert value(path, "minimax", avoid="<0.1", **ALONG) == 1


def test_an_uneven_scan_is_refused():
    assert_refused(KEPT / "scan-uneven.dat", "minimax", "not evenly spaced")


def test_labels_are_no_cells(text):
    assert value(text("a.csv", ",a,b,Total\nx,1,2,3\ny,3,4,7\nTotal,4,6,10\n"), "min-sum") == 7
    assert_refused(text("b.csv", "0,1,2\n7,5,9\n"), "min-sum", "first row counts", "header")
    assert_refused(text("c.csv", "0,7\n1,4\n2,9\n"), "min-sum", "column counts", "row_labels")
    assert_refused(text("d.txt", "2 2\n1 2\n3 4\n"), "min-sum", "grid's size", "size_line")


def test_a_png_means_what_it_shows(tmp_path, text):
    image = Image.fromarray(np.array([[0, 1, 2]], np.uint8))
    image.putpalette([10] * 3 + [200] * 3 + [30] * 3)
    image.save(path := tmp_path / "grey.png")
    assert value(path, "minimax") == 200
    band = '<PAMRasterBand band="1"><Scale>0.5</Scale><Offset>1</Offset></PAMRasterBand>'
    text("grey.png.aux.xml", f"<PAMDataset>{band}</PAMDataset>")
    assert value(path, "minimax") == 101
    colours = np.array([[[1] * 3, [2] * 3, [3] * 3]], np.uint8)
    Image.fromarray(colours).save(path := tmp_path / "keyed.png", transparency=(2, 2, 2))
    assert value(path, "minimax") is None


def test_a_long_header(nc):
    path = nc(SLOPE, PLANE, kind="NETCDF3_CLASSIC", history="ncks in.nc out.nc\n" * 9000)
    assert value(path, "minimax") == 20


def test_a_datum_with_no_shift_has_no_longitudes(tif):
    path = tif(SLOPE, "+proj=utm +zone=16 +ellps=bessel")
    assert_refused(path, "minimax", "no known shift", "crs", start_lonlat=(-87, 36.147))
    assert value(path, "least-time", **ALONG) == pytest.approx(264)


@pytest.mark.parametrize(
    ("name", "content", "format", "converter"),
    [
        ("a.vrt", '<VRTDataset rasterXSize="3">\n</VRTDataset>', "VRT", "gdal_translate"),
        ("a.bil", "12345678", "BIL", "gdal_translate"),
        ("a.mha", "ObjectType = Image\nNDims = 2\n1 2\n3 4", "MetaImage", "SimpleITK"),
        ("a.nrrd", "NRRD0004\nencoding: ascii\n\n1 2\n3 4", "NRRD", "SimpleITK"),
    ],
)
def test_a_foreign_format_is_named(text, name, content, format, converter):
    for words in (format, converter):
        assert_refused(text(name, content), "minimax", words)


def test_what_described_an_earlier_raster_goes_with_it(tmp_path):
    dem, out = KEPT / "unit-ft.tif", tmp_path / "field.tif"
    for write in (
        lambda: command("field", "minimax", dem, "-o", out),
        lambda: gridway.field(gridway.read(dem), "minimax").save(out),
    ):
        for suffix in (".tif", ".tif.ovr", ".tif.aux.xml"):
            shutil.copy(dem, out.with_suffix(suffix))
        write()
        assert list(tmp_path.iterdir()) == [out]


def test_another_files_prj_is_left_alone(tmp_path, text):
    dem, bare, out = KEPT / "unit-ft.tif", text("bare.txt", "1 2"), tmp_path / "out.asc"
    theirs = text("out.prj", pyproj.CRS(4326).to_wkt())
    for grid in (dem, bare):
        assert "another file" in command("field", "minimax", grid, "-o", out, status=2).stderr
        with pytest.raises(ValueError, match="another file"):
            gridway.field(gridway.read(grid), "minimax").save(out)
    theirs.unlink()
    command("field", "minimax", dem, "-o", out)
    assert gridway.read(out).crs == "EPSG:32616"
    command("field", "minimax", bare, "-o", out)
    assert not theirs.exists()


def test_a_png_numbers_the_sites_that_it_cannot_name(tmp_path):
    dem = KEPT.parent.parent / "examples" / "jacksboro.tif"
    named = (KEPT / "names.csv").read_text("utf-8")
    numbered = named
    for number, name in [(1, "القاهرة"), (2, "北京 泰山"), (3, "काठमांडू"), (5, "เชียงใหม่ ירושלים")]:
        numbered = numbered.replace(name, str(number))
    drawn = []
    for content in (named, numbered):
        (sites := tmp_path / "sites.csv").write_text(content, "utf-8")
        command("matrix", "minimax", dem, "--sites", sites, "-o", tmp_path / "sites.png")
        drawn.append((tmp_path / "sites.png").read_bytes())
    assert drawn[0] == drawn[1]
