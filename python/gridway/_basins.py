"""Every minimum of a grid, and the passes at which their basins join."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from gridway._arrays import Array, Mask, MaskedArray, read_only, with_gaps
from gridway._dataset import Dataset, threads_in
from gridway._keywords import BasinKeywords, FileName, GridLike, Style
from gridway._solution import Result, Solution, search, solve

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Basins(Result):
    """The basins of a grid, numbered from 0, deepest first. `basins` makes one."""

    _pickled: dict[str, Array] | None = None

    def __init__(self, solution: Solution) -> None:
        answer = solution.whole()[1]
        self._solution, self._labels = solution, answer.labels()
        self._count = answer.basin_count()

    def __len__(self) -> int:
        return self._count

    def _columns(self) -> dict[str, Array]:
        """New arrays, with a row of indices for each cell. There may be millions of rows."""
        if self._pickled is not None:
            return {name: it.copy() for name, it in self._pickled.items()}
        solution = self._solved()
        return dict(solution.whole()[1].basin_columns(threads_in(solution.question.settings)))

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_pickled": self._columns()}

    @property
    def table(self) -> dict[str, Array]:
        """A new dict of columns, one row a basin, which `pandas.DataFrame` takes.

        `cell` and `value` are of its lowest cell, and `saddle_cell` and `saddle` of the pass over
        which it spills `into` another. `depth`, `cells` and `volume` measure its lake, and `kt`
        adds `population`. A Dataset adds `coordinates` and `saddle_coordinates`. What does not
        apply is masked, or None.
        """
        question, table = self._solved().question, self._columns()
        never_ends = table["cells"] == 0
        for name in ("saddle", "depth", "into", "cells", "volume"):
            missing = table[name] < 0 if name == "into" else never_ends.copy()
            table[name] = np.ma.MaskedArray(table[name], missing)
        for prefix, missing in (("", np.zeros_like(never_ends)), ("saddle_", never_ends)):
            cells = table[f"{prefix}cell"]
            table[f"{prefix}cell"] = _tuples(_indices(question.lifted_cells(cells)), missing)
            if question.dataset._has_coordinates():
                centres = _centres(question.dataset, cells)
                table[f"{prefix}coordinates"] = _tuples(centres, missing)
        return table

    @cached_property
    def labels(self) -> Any:
        """For each cell, the innermost basin whose lake holds it, in a read-only masked array.

        The cells of no basin are masked, and hold -1. From the accessor, it is a DataArray.
        """
        return self._masked(self._labels)

    @cached_property
    def catchments(self) -> Any:
        """For each cell, the basin that steepest descent leads to, in the form of `labels`.

        Without `catchments=True` or `kt` it searches again, so do not change the grid in between.
        """
        self._find_catchments()
        return self._masked(self._solved().whole()[1].catchments())

    def _find_catchments(self) -> None:
        question = self._solved().question
        if question.settings.get("catchments") != "yes" and "kt" not in question.settings:
            again = solve(question._replace(settings=question.settings | {"catchments": "yes"}))
            if not np.array_equal(again.whole()[1].labels(), self._labels):
                raise ValueError("the grid has changed since these basins were found")
            self._solution = again

    def _masked(self, numbers: Array) -> MaskedArray:
        numbers = self._solved().question.lifted(numbers)
        return np.ma.MaskedArray(*read_only(numbers, numbers < 0), fill_value=-1)

    def barriers(self) -> MaskedArray:
        """The minimax value between every two basins' lowest cells, masked where walls part them.

        Raises
        ------
        ValueError
            If there are too many basins. The message gives a `min_depth` that keeps few enough.
        """
        job, answer = self._solved().whole()
        barriers = job.barriers(answer)
        if barriers is None:
            return np.ma.MaskedArray(np.empty((0, 0), self._columns()["value"].dtype))
        return np.ma.MaskedArray(*with_gaps(*barriers, self._are_peaks()), copy=True)

    def save(
        self,
        path: FileName | None = None,
        *,
        labels: FileName | None = None,
        catchments: FileName | None = None,
        barriers: FileName | None = None,
        **style: "Unpack[Style]",
    ) -> None:
        """Writes the table (.csv, .json, .geojson) or the map and tree (.svg, .png) to `path`.

        `labels` and `catchments` name files in any format of `Field.save`, and `barriers` a .csv,
        .json or .npy.
        """
        if catchments is not None:
            self._find_catchments()
        parts = {"labels": labels, "catchments": catchments, "barriers": barriers}
        self._save(path, {**parts, **style})

    def _are_peaks(self) -> bool:
        return self._solved().question.settings.get("peaks") == "yes"

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """A point at each basin's lowest cell, in longitude and latitude."""
        return self._as_geojson()

    def __repr__(self) -> str:
        noun = "peak" if self._are_peaks() else "basin"
        return f"<Basins: {len(self)} {noun}{'' if len(self) == 1 else 's'}>"


def _tuples(parts: list[list[Any]], missing: Mask) -> Array:
    """One item a row, because a column of a data frame has one axis."""
    items = np.fromiter(zip(*parts, strict=True), object, len(missing))
    items[missing] = None
    return items


def _indices(cells: Array) -> list[list[int]]:
    """A list an axis. In a long table the rows share their numbers, which saves making millions."""
    if (count := cells.max(initial=0) + 1) > len(cells):
        return list(cells.T.tolist())
    return [np.arange(count, dtype=object)[along].tolist() for along in cells.T]


def _centres(grid: Dataset, cells: Array) -> list[list[float]]:
    """A list a coordinate. The rows share numbers too, if each coordinate follows its own axis."""
    axes = np.eye(len(grid.shape), dtype=np.intp)[::-1]
    if sum(grid.shape) < len(cells) and len(axes) == len(grid.coordinate_names):
        sides = zip(axes, grid.shape[::-1], strict=True)
        lines = [grid.coordinates(np.outer(np.arange(side), axis)) for axis, side in sides]
        if not np.any(np.array([np.ptp(line, axis=0) for line in lines]) * (1 - axes[::-1])):
            picks = enumerate(zip(lines, cells.T[::-1], strict=True))
            return [line[:, nth].astype(object)[along].tolist() for nth, (line, along) in picks]
    return list(grid.coordinates(cells).T.tolist())


def basins(grid: GridLike, **keywords: "Unpack[BasinKeywords]") -> Basins:
    """Finds every basin: its lowest cell, the pass over which it spills, and its lake.

    It takes `path`'s `moves` (which must be reversible), `nodata`, `spacing`, `wrap`,
    `corner_cutting`, `avoid`, `snap`, `threads` and `progress`.

    Parameters
    ----------
    peaks
        Turns the grid over, so that a basin is a peak and its depth is its prominence.
    min_depth
        Drops the basins that are shallower.
    outlet
        The places that belong to a sea, which is older than every basin. For the basins of a map
        the default is "outline", and "none" dams it.
    catchments
        Finds `Basins.catchments` in the same search.
    kt
        The thermal energy, in the unit of the cells. It adds the column `population`: each
        catchment's share of the sum of exp(-value / kt).

    Examples
    --------
    >>> import gridway
    >>> found = gridway.basins([[1, 7, 3, 4, 2]], min_depth=2)
    >>> found.table["cell"].tolist(), found.table["depth"].tolist()
    ([(0, 0), (0, 4)], [None, 5])
    """
    return Basins(search("basins", grid, "minimax", dict(keywords)))
