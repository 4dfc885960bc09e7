"""Grids that know where they are, and `read`, which makes one from a file or an array."""

import os
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import IO, Any, NamedTuple, SupportsFloat, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridway import _native
from gridway._arrays import Array, Mask, MaskedArray, copied, read_only, to_array, to_cells, to_mask
from gridway._bands import band_axis, in_band
from gridway._files import File, at, printable
from gridway._notes import report
from gridway._scalars import wrong_type
from gridway._table import Settings, convert, rows

WrapLike: TypeAlias = str | int | Iterable[int | str]

FOR_FILES = rows("info", "File", "Grid")
FOR_ARRAYS = rows("info", "Grid")


Attributes: TypeAlias = dict[str, str | Array]


class Dimension(NamedTuple):
    name: str
    size: int
    centres: list[float] | None
    is_single: bool
    """Whether the centres were float32s."""
    is_space: bool
    attributes: Attributes


class Labels(NamedTuple):
    """What a DataArray declares."""

    dimensions: list[Dimension]
    attributes: Attributes
    applied: Attributes
    """Those that were applied as it was loaded."""
    mapping: Attributes | None
    is_curved: bool


class Layout(NamedTuple):
    shape: tuple[int, ...]
    is_triangle: bool = False
    labels: Labels | None = None
    dtype: np.dtype[Any] | None = None
    """That of cells that are not held."""
    file: str | None = None
    """Where a DataArray was loaded from."""
    is_snapshot: bool = False
    """Whether nothing can change the cells, so that what searches learn of them stays true."""


class InMemory(NamedTuple):
    name: str
    array: Array | None
    """As the user has it: in any order, and masked or not. None is too large to hold."""
    layout: Layout

    def opened(self, options: Settings) -> _native.Dataset:
        """Copies the numbers only if the engine cannot read them where they are."""
        name, array, layout = self
        if array is None:
            array = np.empty(0, layout.dtype)
        threads, mask = threads_in(options), getattr(array, "mask", None)
        walls = to_mask(mask, threads) if isinstance(mask, np.ndarray) else None
        cells, is_half = to_cells(array, threads), array.dtype.type is np.float16
        return _native.Dataset.from_array(name, cells, walls, is_half, layout, options)


def options_among(settings: Settings) -> Settings:
    """Those of a search's settings that say what its grid is."""
    return {name: it for name, it in settings.items() if name in FOR_ARRAYS}


def threads_in(options: Settings) -> int | None:
    return min(max(int(options["threads"]), 1), 2**16) if "threads" in options else None


class Dataset:
    """A grid with its nodata value, cell size, periodic axes and reference system.

    `read` makes one. Every function takes it, and then answers as the command does on the file.
    Coordinates come in the order X, Y, Z. A pickle holds a file's path, not its cells.
    """

    def __init__(self, source: File | InMemory, options: Settings) -> None:
        self._source, self._options = source, options
        self._variant: Dataset | None = None

    @cached_property
    def _native(self) -> _native.Dataset:
        if isinstance(self._source, File):
            return _native.Dataset.open(self._source, self._options)
        return self._source.opened(self._options)

    def _varied(self, changes: Settings) -> "Dataset":
        """As if it had been read with these options too, which can change its cells and shape."""
        options = self._options | {name: it for name, it in changes.items() if name != "threads"}
        if options == self._options:
            return self
        walls = {self._options.get("nodata"), options.get("nodata")} - {None, "none"}
        if len(walls) > 1:
            raise ValueError(
                f"this grid was read with nodata={self._options['nodata']}, and takes no second; "
                f'add avoid="={options["nodata"]}"'
            )
        variant = self._variant
        if variant is None or variant._options != options:
            variant = Dataset(self._source, options)
            report(note for note in variant._native.notes() if note[0] not in self.notes)
            self._variant = variant
        return variant

    def _has_coordinates(self) -> bool:
        """It does not open a bare array, which may take a copy."""
        source = self._source
        is_bare = isinstance(source, InMemory) and source.layout.labels is None
        return not is_bare and bool(self.coordinate_names)

    @property
    def values(self) -> MaskedArray:
        """The cells as a read-only masked array, in which the walls are masked."""
        return np.ma.MaskedArray(*self._values_and_mask)

    @cached_property
    def _values_and_mask(self) -> tuple[Array, Mask]:
        return read_only(self._native.values(), self._native.walls())

    @property
    def shape(self) -> tuple[int, ...]:
        """The number of cells along each axis."""
        return tuple(self._native.shape())

    @property
    def format(self) -> str:
        """The format that the file was read as, such as "geotiff", or else "array"."""
        return "array" if isinstance(self._source, InMemory) else self._native.format()

    @property
    def nodata(self) -> float | None:
        """The value that marks walls, if one does."""
        return self._native.nodata()

    @property
    def crs(self) -> str | None:
        """The reference system: "EPSG:N" where it has a code, and otherwise its definition."""
        return self._native.crs()

    @property
    def periodic(self) -> tuple[int, ...]:
        """The numbers of the axes that wrap."""
        return tuple(self._native.periodic())

    @property
    def coordinate_names(self) -> tuple[str, ...]:
        """Such as ("x", "y") or ("phi", "psi"). It is empty if the file has no coordinates."""
        return tuple(self._native.coordinate_names())

    @property
    def extent(self) -> tuple[tuple[float, float], ...] | None:
        """The lowest and highest value of each coordinate, over the outer edges of the cells."""
        extent = self._native.extent()
        return None if extent is None else tuple(extent)

    @property
    def notes(self) -> tuple[str, ...]:
        """The choices that were made in reading. Those in doubt were also issued as warnings."""
        return tuple(text for text, _ in self._native.notes())

    def coordinates(self, cells: ArrayLike) -> NDArray[np.float64]:
        """The centre of one cell, or of each row of an (n, ndim) array of cells."""
        indices, shape = np.asarray(cells), np.array(self.shape)
        if indices.dtype.kind not in "iu" or indices.shape[-1:] != shape.shape:
            raise wrong_type("cells", f"rows of {shape.size} whole numbers", cells)
        if np.any((indices < -shape) | (indices >= shape)):
            raise ValueError(f"a cell is outside the grid, whose shape is {self.shape}")
        rows = (
            (indices.astype(np.int64) % shape).astype(np.uintp, order="C").reshape(-1, shape.size)
        )
        return self._native.centres(rows).reshape(indices.shape)

    def cell_at(self, point: Iterable[SupportsFloat]) -> tuple[int, ...]:
        """The cell that holds a point in the file's own coordinates."""
        return tuple(self._native.cell_at([float(coordinate) for coordinate in point]))

    def __reduce__(self) -> tuple[Any, ...]:
        return Dataset, (self._source, self._options)

    def __repr__(self) -> str:
        facts = [f"{' × '.join(map(str, self.shape))} {self._native.values().dtype}"]
        facts += [] if self.nodata is None else [f"nodata={self.nodata}"]
        facts += filter(None, [self._native.crs_name()])
        name = self._source.name
        return f"<Dataset{name and f' {name!r}'}: {', '.join(facts)}>"


def dataset_of(grid: Any, settings: Settings, name: str = "") -> tuple[Dataset, int | None]:
    """An array as a dataset with no coordinates, and the axis that it lost if it is one band."""
    array, is_triangle = to_array(grid)
    band = band_axis(array.shape, settings)
    if band is not None:
        array, settings = array.squeeze(band), in_band(settings, band)
    source = InMemory(name, array, Layout(array.shape, is_triangle))
    return Dataset(source, options_among(settings)), band


def _snapshot(given: Array, options: Settings) -> Dataset:
    """A dataset that shares no memory with an array. Locking it would leave its views writable."""

    def own(part: Array, original: Any) -> Array:
        if not np.may_share_memory(part, original):
            return part
        bits = part.view(np.uint8) if part.dtype == np.bool_ else part
        return copied(bits, threads).view(part.dtype)

    for name in options.keys() - FOR_ARRAYS.keys():
        raise TypeError(f"{name} is for files; an array takes only nodata, wrap and threads")
    dataset, threads = dataset_of(given, options)[0], threads_in(options)
    assert isinstance(dataset._source, InMemory)
    _, array, layout = dataset._source
    assert array is not None
    # Half precision stays, so that numbers are still compared in it.
    is_half = array.dtype.type is np.float16
    cells = own(np.asarray(array) if is_half else to_cells(array, threads), given)
    if isinstance(mask := np.ma.getmask(array), np.ndarray):
        cells = np.ma.MaskedArray(cells, own(to_mask(mask, threads), np.ma.getmask(given)))
    return Dataset(InMemory("", cells, layout._replace(is_snapshot=True)), dataset._options)


def read(
    file: str | os.PathLike[str] | bytes | IO[bytes] | NDArray[Any] | Mapping[str, Any],
    *,
    format: str | None = None,
    select: str | int | None = None,
    nodata: SupportsFloat | None = None,
    crs: object = None,
    wrap: WrapLike | None = None,
    bounds: ArrayLike | None = None,
    size_line: bool | None = None,
    header: bool | None = None,
    row_labels: bool | None = None,
    trim: bool | None = None,
    digits: bool | None = None,
    decimal: str | None = None,
    max_cells: int | None = None,
    threads: int | None = None,
) -> Dataset:
    """Reads any file that the command does. What no keyword settles is told from its content.

    Parameters
    ----------
    file
        A path, or a file's bytes, or an open binary file. Only a path brings the files beside it,
        such as a `.prj`. A large file may be mapped into memory, and must not change while in use.
        Or a NumPy array, which is copied, so that later changes to it have no effect. Searches then
        check its cells once between them. It takes only `nodata`, `wrap` and `threads`.
        Or a recipe, as a dict.
    format
        The format's name, such as "text", "geotiff" or "netcdf".
    select
        The band, variable, sheet, array or column, by name or by number from 1.
    nodata
        A value that marks walls, beside the file's own. "none" reads every number as data.
    crs, wrap
        In place of the file's own. `crs` is an EPSG code, WKT, a PROJ string or a CRS object.
    bounds
        West, south, east and north in the file's coordinates: only the cells within are read.
    size_line, header, row_labels, trim, digits
        For text: whether it opens with its size, has column names, has row labels, loses its empty
        rows and columns, and has one cell a digit.
    decimal
        The decimal mark: "point" or "comma".
    max_cells, threads
        The largest grid to accept, and the most threads to use.

    Raises
    ------
    OSError
        If the file cannot be read.
    ValueError
        If it is damaged or ambiguous. The message names the keyword that would settle it.

    Examples
    --------
    >>> import gridway
    >>> print(gridway.read(b"west;east\\n1,5;\\n3;4").values)
    [[1.5 --]
     [3.0 4.0]]
    """
    options = convert(
        "read", FOR_FILES, {name: it for name, it in locals().items() if name != "file"}
    )
    if isinstance(file, str | os.PathLike):
        dataset = Dataset(at(file), options)
    elif isinstance(file, Mapping):
        from gridway._recipe import to_recipe  # Its layers may be datasets.

        dataset = Dataset(to_recipe(file), options)
    elif isinstance(file, np.ndarray):
        dataset = _snapshot(file, options)
    else:
        content, name = file.read() if hasattr(file, "read") else file, getattr(file, "name", "")
        if hasattr(content, "dims"):
            raise TypeError("a DataArray needs no reading: every search takes it as it is")
        if not isinstance(content, str | bytes | bytearray | memoryview):
            raise wrong_type("file", "a path, bytes, an open file or a NumPy array", file)
        content = content.encode() if isinstance(content, str) else bytes(content)
        dataset = Dataset(
            File(printable(name) if isinstance(name, str) else "", None, content), options
        )
    report(dataset._native.notes())
    return dataset
