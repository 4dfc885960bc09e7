"""What `field` returns."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from gridway import _native
from gridway._arrays import Array, Mask, MaskedArray, with_gaps
from gridway._keywords import Ends, FileName, GridLike, Levels, Style
from gridway._notes import report
from gridway._places import PlaceLike
from gridway._question import holds_cells
from gridway._route import Route, to_route
from gridway._settings import FOR_SEARCH
from gridway._solution import Result, Solution
from gridway._table import TABLE

if TYPE_CHECKING:
    from typing_extensions import Unpack

COVERAGE = ("site", "level", "cells", "population")


class Table(Result):
    """A value for each cell that was reached."""

    def __init__(self, solution: Solution) -> None:
        answer = solution.whole()[1]
        self._solution, self._values, self._reached = solution, answer.values(), answer.reached()

    @property
    def objective(self) -> str:
        """The objective that the values are best for."""
        return self._solved().question.objective

    @property
    def values(self) -> MaskedArray:
        """The values, with walls and unreached cells masked.

        Beneath the mask lies NaN, or for integers the worst value of their type. The array is
        read-only. `.filled(x)` gives a plain one with x in the masked cells, and `.copy()` one to
        change.
        """
        return np.ma.MaskedArray(*self._values_and_mask)

    @cached_property
    def _values_and_mask(self) -> tuple[Array, Mask]:
        question, values = self._solved().question, self._values
        objective, dtype = _native.Objective(self.objective), question.dtype()
        if dtype and holds_cells(self.objective, question.settings):
            values = values.astype(dtype.newbyteorder("="), copy=False)
        # Fresh zeros take neither time nor memory.
        mask = np.zeros(values.shape, bool) if self._reached.all() else ~self._reached
        return with_gaps(question.lifted(values), question.lifted(mask), objective.prefers_larger)

    def __getstate__(self) -> dict[str, Any]:
        return {name: it for name, it in vars(self).items() if name != "_values_and_mask"}

    def __repr__(self) -> str:
        values, count = self.values, np.count_nonzero(self._reached)
        return (
            f"<{type(self).__name__} {self.objective}: {' × '.join(map(str, values.shape))} "
            f"{values.dtype}, {count} cell{'' if count == 1 else 's'} reached>"
        )


class Field(Table):
    """For every cell, the value of the best route from the start to it. `field` makes one.

    It keeps a reference to its grid, for `route`, and a pickle of it holds the grid too.

    Examples
    --------
    >>> import gridway
    >>> sums = gridway.field([[1, 9, 2], [3, 4, 2]], "min-sum", limit=10)
    >>> sums
    <Field min-sum: 2 × 3 int64, 5 cells reached>
    >>> print(sums.values)
    [[1 10 --]
     [4 8 10]]
    """

    def __init__(self, solution: Solution) -> None:
        super().__init__(solution)
        if solution.question.settings.get("nearest") == "yes":
            self._nearest = solution.whole()[1].nearest()

    @property
    def nearest(self) -> MaskedArray:
        """For each cell that was reached, the number of a start that gives it its value.

        Starts count from 0 in the order given, as do the ends of a field towards them. The first
        use searches again, unless the field was made with `nearest=True`.

        Examples
        --------
        >>> import gridway
        >>> print(gridway.field([[1, 1, 9, 5, 1]], "min-sum", start=[(0, 0), (0, 4)]).nearest)
        [[0 0 0 1 1]]
        """
        numbers = self._solved().question.lifted(self._nearest)
        return np.ma.MaskedArray(*with_gaps(numbers, self._values_and_mask[1]))

    @cached_property
    def _nearest(self) -> Array:
        return self._whole(nearest="yes")[1].nearest()

    def _whole(self, **settings: str) -> tuple[_native.Job, _native.Answer]:
        """The job and the engine's own field, searched again if they lack a setting or are gone."""
        old = self._solved()
        if old.answer is None or not settings.items() <= old.question.settings.items():
            question = old.question._replace(settings=old.question.settings | settings)
            new = Solution(question, old.notes)
            answer = new.whole()[1]
            is_same = np.array_equal(answer.reached(), self._reached)
            if not (is_same and np.all(answer.values() == self._values, where=self._reached)):
                raise ValueError(
                    "the grid has changed since this field was made; "
                    "make the field again, or make it from a copy of the grid"
                )
            self._solution = new
        return self._solved().whole()

    def route(self, place: PlaceLike | None = None, /, **places: "Unpack[Ends]") -> Route:
        """The route that `path` gives to a place: `end`, `end_xy` or `end_lonlat`.

        From a field towards its ends, it is a best route from the place, which is then a `start`.

        For sums this traces back through the field; otherwise it searches again. Either way it
        reads the grid, so do not change the grid in between: give `field` a copy instead.

        Raises
        ------
        NoRouteError
            If the field reached no cell of `end`.
        ValueError
            If `end` is outside the grid or on a wall, or the grid has changed so that the route
            no longer has the field's value.

        Examples
        --------
        >>> import gridway
        >>> gridway.field([[1, 9, 2], [3, 4, 2]], "min-sum").route((1, 1)).cells.tolist()
        [[0, 0], [1, 0], [1, 1]]
        """
        (job, field), question = self._whole(), self._solved().question
        role = "start" if field.is_towards() else "end"
        names = role, f"{role}_xy", f"{role}_lonlat"
        if not places.keys() <= set(names) or (place is not None and names[0] in places):
            raise TypeError("this field's route() takes one of {}, {} and {}".format(*names))
        taken, given = {name: TABLE[name] for name in names}, {names[0]: place, **places}
        ends = question.later("route", taken, given, FOR_SEARCH)
        if not ends:
            raise TypeError("route() needs {}, {} or {}".format(*names))
        job, route = job.trace(field, ends)
        return to_route(Solution(question.about_route(ends), report(job.notes), route, job))

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """The catchment of each start or end, in longitude and latitude."""
        if self._solved().question.dataset.crs is not None:
            self._whole(nearest="yes")
        return self._as_geojson()

    def coverage(
        self, contours: Levels, population: GridLike | FileName | None = None
    ) -> list[dict[str, Any]]:
        """The rows of `--coverage`, which `pandas.DataFrame` takes.

        Each has a `site`, a `level`, and the `cells` and `population` of its catchment within that
        level. The last, with no site or level, has all the rest.

        Examples
        --------
        >>> import gridway
        >>> gridway.field([[1, 1, 9]], "min-sum").coverage(2, population=[[5, 7, 40]])[0]
        {'site': '0', 'level': 2.0, 'cells': 2, 'population': 12.0}
        """
        given = {"contours": contours, "population": population}
        job, field = self._whole(nearest="yes")
        settings = self._solved().question.later("coverage", TABLE, given, FOR_SEARCH)
        rows, notes = job.coverage(field, settings)
        report(notes)
        return [dict(zip(COVERAGE, row, strict=True)) for row in rows]

    def save(
        self,
        path: FileName | None = None,
        *,
        nearest: FileName | None = None,
        coverage: FileName | None = None,
        population: GridLike | FileName | None = None,
        **style: "Unpack[Style]",
    ) -> None:
        """Writes the values to `path` and the starts' numbers to `nearest`, as the command does.

        The extension picks the format: .npy, .txt, .csv, .tsv, .tif, .asc, .svg, .png, or, with
        `contours`, .geojson. Grids take `fill`. Pictures take `title`, `label`, `colors`,
        `contours`, `hillshade` and `background`. `nearest` may be .geojson too, and `coverage` is a
        .csv that takes `contours` and `population`.
        """
        if nearest is not None or coverage is not None:
            self._whole(nearest="yes")
        self._save(
            path, {"nearest": nearest, "coverage": coverage, "population": population, **style}
        )
