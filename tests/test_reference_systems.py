"""PROJ, through pyproj, says where each reference system puts a point.

A system must put it within 30 m of where one of PROJ's published operations does, or warn of an
error that is large enough, or be refused. None may be silently off.
"""

import functools
import json
import math
import re
import sqlite3
import warnings

import numpy as np
import pyproj
import pytest
import rasterio
from pyproj import CRS, Transformer
from pyproj.transformer import TransformerGroup
from rasterio.transform import Affine

import gridway as library
from command import gridway

TOLERANCE = 30
GEOD = pyproj.Geod(ellps="WGS84")


def query(sql):
    database = sqlite3.connect(f"{pyproj.datadir.get_data_dir()}/proj.db")
    try:
        return database.execute(sql).fetchall()
    finally:
        database.close()


def sample_of_codes():
    """A system for each datum, then one for each method and each unit with each order of axes."""
    projected = """select min(p.code) from projected_crs p
        join geodetic_crs g on g.auth_name = 'EPSG' and g.code = p.geodetic_crs_code
        join conversion_table c on c.auth_name = 'EPSG' and c.code = p.conversion_code
        where p.auth_name = 'EPSG' and not p.deprecated group by {}"""
    geographic = """select min(code) from geodetic_crs where auth_name = 'EPSG' and not deprecated
        and type = 'geographic 2D' group by datum_code, coordinate_system_code"""
    kinds = ["c.method_code, p.coordinate_system_code", "c.method_code, g.coordinate_system_code"]
    found = query(geographic) + [row for kind in kinds for row in query(projected.format(kind))]
    # Definitions of these three often lack their axes or angular units.
    return sorted({int(code) for (code,) in found} | {3167, 4688, 8044})


class Oracle:
    """A point in a system's area of use, and its longitude and latitude by each operation."""

    def __init__(self, crs, area):
        self.crs, self.base = crs, crs.geodetic_crs
        west, south, east, north = area.bounds
        lon = west + 0.45 * ((east - west) % 360 or 360)
        self.unshifted = ((lon + 180) % 360 - 180, south + 0.55 * (north - south))
        meridian = self.base.prime_meridian
        meridian = math.degrees(meridian.longitude * meridian.unit_conversion_factor)
        degrees = math.degrees(self.base.axis_info[0].unit_conversion_factor)
        self.angles = ((self.unshifted[0] - meridian) / degrees, self.unshifted[1] / degrees)
        self.point, metres = self.angles, 111_000 * degrees
        if crs.is_projected:
            project = Transformer.from_crs(self.base, crs, always_xy=True)
            self.point = project.transform(*self.angles, errcheck=True)
            metres = crs.axis_info[0].unit_conversion_factor
        self.cell_size = 5 / metres

    def places(self, code):
        """Direct shifts come first, since PROJ takes long to search for the others."""
        for operation in direct_shifts().get(code, []):
            yield shifted(operation).transform(*self.angles[::-1])[::-1]
        yield from searched(code, self.angles) or [self.unshifted]

    def nearest(self, place, code, near_enough):
        """The distance from `place` to an operation's, and that one."""
        best = (math.inf, None)
        for other in self.places(code):
            best = min(best, (metres_between(place, other), other), key=lambda pair: pair[0])
            if best[0] < near_enough:
                break
        return best


@functools.cache
def direct_shifts():
    found = {}
    for code, operation in query("""select source_crs_code, code from helmert_transformation_table
        where auth_name = 'EPSG' and target_crs_code = 4326 and not deprecated"""):
        found.setdefault(int(code), []).append(operation)
    return found


@functools.cache
def searched(code, angles):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            found = TransformerGroup(code, 4326, always_xy=True, allow_ballpark=False).transformers
        except IndexError:
            # pyproj fails as it warns that the best operation is missing, if that has no grid.
            found = [Transformer.from_crs(code, 4326, always_xy=True)]
    return [each.transform(*angles) for each in found]


@functools.cache
def shifted(operation):
    return Transformer.from_pipeline(f"EPSG:{operation}")


def metres_between(one, other):
    return GEOD.inv(*one, *other)[2]


def size_warned_of(message):
    if "hundreds of metres" in message:
        return 5000
    stated = re.search(r"off by ([\d.]+) m", message)
    return 3 * float(stated[1]) if stated else 0


def place_of_first_cell(path, *flags):
    """Its longitude and latitude, or None if that is refused, and what the command said."""
    out = path.with_suffix(".geojson")
    done = gridway(
        "path", "minimax", path, "--end=0,0", "--threads=1", "-o", out, *flags, status=None
    )
    assert done.returncode in (0, 2), done.stderr
    if done.returncode == 2:
        return None, done.stderr
    return json.loads(out.read_text())["features"][0]["geometry"]["coordinates"], done.stderr


def write_asc(path, first, size, side=1, prj=None):
    """A grid whose first cell is centred on `first`."""
    x, y = first[0], first[1] - (side - 1) * size
    header = f"ncols {side}\nnrows {side}\nxllcenter {x!r}\nyllcenter {y!r}\ncellsize {size!r}\n"
    path.write_text(header + ("1 " * side + "\n") * side)
    if prj:
        path.with_suffix(".prj").write_text(prj)
    return path


def write_tif(path, crs, first, size):
    placement = Affine(size, 0, first[0] - size / 2, 0, -size, first[1] + size / 2)
    size = {"width": 3, "height": 3, "count": 1, "dtype": "uint8"}
    with rasterio.open(path, "w", driver="GTiff", crs=crs, transform=placement, **size) as raster:
        raster.write(np.ones((1, 3, 3), "uint8"))
    return path


def attempt(work):
    """What a call gives, or None if it is refused; and its warnings or the refusal."""
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        try:
            return work(), " ".join(str(it.message) for it in said)
        except ValueError as error:
            return None, str(error)


def judge(folder, code, spelling):
    """`right`, `warned` or `refused`; or what is wrong."""
    crs = CRS.from_epsg(code)
    area, base = crs.area_of_use, crs.geodetic_crs.to_json_dict()["id"]["code"]
    try:
        prj = crs.to_wkt("WKT1_ESRI") if spelling == "prj" else None
        # ESRI's dialect loses the directions of some axes, so PROJ reads the same text.
        oracle = Oracle(CRS(prj) if prj and crs.is_projected else crs, area)
    except pyproj.exceptions.ProjError:
        return "refused"

    def route(size, **places):
        path = write_asc(folder / f"{code}.asc", oracle.point, size, prj=prj)
        return library.path(library.read(path, crs=None if prj else code), "minimax", **places)

    place, said = attempt(
        lambda: route(oracle.cell_size).__geo_interface__["geometry"]["coordinates"]
    )
    if place is None:
        return "refused"
    allowed = max(TOLERANCE, size_warned_of(said))
    off, published = oracle.nearest(place, base, allowed)
    if off > allowed:
        return f"EPSG:{code} is {off:.0f} m off; {said}"

    # A grid that reaches as far as is allowed to each side of the point holds the way back.
    size = oracle.cell_size / 5 * 2 * allowed
    back, said_back = attempt(lambda: route(size, start_lonlat=published))
    if back is None or size_warned_of(said_back) != size_warned_of(said):
        return f"EPSG:{code} does not lead back; {said_back}"
    return "warned" if size_warned_of(said) else "right"


@pytest.mark.parametrize("spelling", ["code", "prj"])
def test_no_system_is_silently_off(tmp_path, spelling):
    verdicts = [judge(tmp_path, code, spelling) for code in sample_of_codes()]
    assert set(verdicts) <= {"right", "warned", "refused"}
    # Refusing or doubting everything would be safe, and of no use. Most refusals are of new codes,
    # and of datums with no shift.
    assert verdicts.count("refused") < 0.35 * len(verdicts)
    assert verdicts.count("right") > 0.4 * len(verdicts)


def point_in(crs, place):
    return Transformer.from_crs(4326, crs, always_xy=True).transform(*place)


def assert_at(path, place, *flags, metres=3):
    seen, said = place_of_first_cell(path, *flags)
    assert seen is not None, said
    assert metres_between(seen, place) < metres
    assert size_warned_of(said) < 100


@pytest.mark.parametrize("dialect", ["WKT1_ESRI", "WKT2_2015", "WKT2_2019"])
@pytest.mark.parametrize(
    ("code", "place"),
    [
        (2100, (23.7, 38)),
        (2056, (8, 47)),
        (21781, (8, 47)),
        (23700, (19, 47.5)),
        (5514, (14.42, 50.08)),
        (5513, (14.42, 50.08)),
        (6933, (20, 40)),
        (32661, (30, 86)),
        (5042, (30, -86)),
        (27572, (2.5, 47)),
        (4807, (2.5, 48)),
        (2053, (29.1, -26)),
        (2263, (-74, 40.7)),
        (3857, (127, 37)),
        (7405, (-2, 53)),
    ],
)
def test_text_without_a_code_is_enough(tmp_path, dialect, code, place):
    text = re.sub(r',ID\["EPSG",\d+\]', "", CRS(code).to_wkt(dialect))
    path = write_asc(tmp_path / "in.asc", point_in(code, place), 1e-5, prj=text)
    assert_at(path, place)


GEOTIFFS = [
    ("EPSG:5513", (14.42, 50.08)),
    ("EPSG:4807", (2.5, 48)),
    ("EPSG:3167", (102, 4)),
    ("EPSG:4688", (-138.65, -10.48)),
    ("+proj=eqearth +datum=WGS84", (20, 40)),
    ("EPSG:32652+5773", (129, 36)),
    ("+proj=moll +lon_0=10 +datum=WGS84", (20, 40)),
    ("+proj=robin +datum=WGS84", (20, 40)),
    ("+proj=utm +zone=15 +datum=NAD83 +units=us-ft", (-93.2, 44.9)),
    ("+proj=utm +zone=33 +south +datum=WGS84 +units=km", (15.2, -20)),
    ("+proj=utm +zone=30 +ellps=intl +towgs84=-87,-98,-121", (-3, 40)),
    ("+proj=merc +lat_ts=30 +lon_0=10 +datum=WGS84", (11, 51)),
    ("+proj=merc +k=0.9 +lon_0=10 +x_0=5000 +datum=WGS84 +units=ft", (11, 51)),
    ("+proj=stere +lat_0=-90 +lat_ts=-70 +lon_0=20 +datum=WGS84", (11, -80)),
    ("+proj=stere +lat_0=90 +k=0.99 +lon_0=20 +datum=WGS84", (11, 80)),
    ("+proj=stere +lat_0=40 +k=0.99 +lon_0=20 +datum=WGS84", (21, 41)),
    ("+proj=omerc +lat_0=40 +lonc=20 +alpha=30 +gamma=20 +x_0=70 +datum=WGS84", (21, 41)),
    ("+proj=omerc +no_uoff +lat_0=40 +lonc=20 +alpha=30 +gamma=20 +datum=WGS84", (21, 41)),
    ("+proj=lcc +lat_0=40 +lat_1=40 +k_0=0.99 +lon_0=20 +datum=WGS84", (21, 41)),
    ("+proj=eqdc +lat_0=40 +lat_1=30 +lat_2=50 +lon_0=20 +datum=WGS84", (21, 41)),
    ("+proj=eqc +lat_ts=30 +lon_0=20 +datum=WGS84", (21, 41)),
    ("+proj=cea +lat_ts=30 +lon_0=20 +datum=WGS84", (21, 41)),
    ("+proj=cass +lat_0=40 +lon_0=20 +datum=WGS84", (21, 41)),
    ("+proj=poly +lat_0=40 +lon_0=20 +datum=WGS84", (21, 41)),
    ("+proj=aeqd +lat_0=40 +lon_0=20 +datum=WGS84", (21, 41)),
    ("+proj=laea +lat_0=40 +lon_0=20 +datum=WGS84", (21, 41)),
    ("+proj=sinu +lon_0=20 +datum=WGS84", (21, 41)),
    ("+proj=tmerc +lon_0=20 +axis=wsu +datum=WGS84", (21, -31)),
    ("+proj=tmerc +lon_0=2 +pm=paris +ellps=clrk80 +towgs84=-168,-60,320", (4, 48)),
    ("+proj=longlat +pm=ferro +ellps=bessel +towgs84=682,-203,480", (15, 47)),
]


@pytest.mark.parametrize(("crs", "place"), GEOTIFFS)
def test_geotiff_keys_are_read_and_written_in_place(tmp_path, crs, place):
    point = point_in(crs, place)
    path = write_tif(tmp_path / "in.tif", crs, point, 1e-4)
    assert_at(path, place)
    for out in [tmp_path / "out.tif", tmp_path / "out.asc"]:
        gridway("field", "minimax", path, "-o", out)
        assert_at(out, place)
        with rasterio.open(out) as raster:
            assert math.dist(point_in(raster.crs.to_wkt(), place), point) < 3


def test_the_files_own_shift_wins_and_is_kept(tmp_path):
    text = CRS(5174).to_wkt("WKT1_GDAL")
    text = text.replace(
        ',AUTHORITY["EPSG","6162"]', ',TOWGS84[-15,475,674],AUTHORITY["EPSG","6162"]'
    )
    place = Transformer.from_crs(text, 4326, always_xy=True).transform(200_000, 450_000)
    path = write_asc(tmp_path / "in.asc", (200_000, 450_000), 10, prj=text)
    gridway("field", "minimax", path, "-o", tmp_path / "out.asc", "-o", tmp_path / "out.tif")
    for each in [path, tmp_path / "out.asc", tmp_path / "out.tif"]:
        assert_at(each, place, metres=0.1)
    bound = CRS(text).to_wkt("WKT2_2019")
    assert_at(path, place, f"--crs={bound}", metres=0.1)


def test_an_edited_definition_wins_over_its_code(tmp_path):
    text = (
        CRS(32652).to_wkt("WKT1_GDAL").replace('"central_meridian",129', '"central_meridian",128')
    )
    assert_at(write_asc(tmp_path / "in.asc", (500_000, 0), 10, prj=text), (128, 0))


@pytest.mark.parametrize(
    ("crs", "first", "size", "length"),
    [
        ("+proj=moll +datum=WGS84", (20, 40), 10, 11.11),
        (CRS("+proj=longlat +datum=WGS84").to_wkt("WKT2_2015"), (127, 37.015), 0.01, 889.94),
        ("EPSG:4807", (0.2, 53.33333), 0.01, 671.66),
    ],
)
def test_steps_have_their_lengths(tmp_path, crs, first, size, length):
    path = write_asc(tmp_path / "in.asc", first, size, 2)
    for arguments in [[write_tif(tmp_path / "in.tif", crs, first, size)], [path, f"--crs={crs}"]]:
        route = json.loads(gridway("path", "least-cost", *arguments, "--end=0,1", "--json").stdout)
        assert route["length"] == pytest.approx(length, abs=0.01)


@pytest.mark.parametrize("code", [3857, 4087, 32652])
def test_stretched_lengths_are_made_true(tmp_path, code):
    path = write_tif(tmp_path / "in.tif", f"EPSG:{code}", point_in(code, (129, 34)), 30)
    route = json.loads(gridway("path", "least-cost", path, "--end=0,1", "--json").stdout)
    to_globe = Transformer.from_crs(code, 4326, always_xy=True)
    start, end = (to_globe.transform(*point) for point in route["coordinates"])
    true = CRS(4326).get_geod().inv(*start, *end)[2]
    assert route["length"] == pytest.approx(true, rel=1e-3)


@pytest.mark.parametrize(
    ("crs", "words"),
    [
        ("+proj=laea +R_A +datum=WGS84", "+R_A is not supported"),
        ("+proj=longlat +R=3396190", "not on the earth"),
        ("EPSG:27200", "projection is not supported"),
        ("+proj=tmerc +ellps=bessel +nadgrids=@missing.gsb", "hundreds of metres"),
        ("+proj=tmerc +lon_0=-100 +lat_0=40 +datum=NAD27", "average shift"),
    ],
)
def test_what_cannot_be_placed_well_says_so(tmp_path, crs, words):
    _, said = place_of_first_cell(write_asc(tmp_path / "in.asc", (1, 1), 1), f"--crs={crs}")
    assert words in said
