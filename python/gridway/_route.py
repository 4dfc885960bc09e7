"""What `path` returns."""

import contextlib
from dataclasses import dataclass, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from gridway._keywords import FileName, Style
from gridway._solution import Result, Solution

if TYPE_CHECKING:
    from typing_extensions import Unpack

MEASURES = ("objective", "value", "low", "high", "length")
LINE = ("points", "point_distances", "coordinates")
WALK = ("ascent", "descent", "steepest_grade", "times", "grades")


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Route(Result):
    """A best route, as `path` and `Field.route` return it.

    Attributes
    ----------
    objective
        The objective that it is best for.
    value
        The objective's value: an int on an integer grid, except for least-cost, least-time and
        shortest, or else a float.
    low, high
        Its lowest and highest cells.
    length
        Its geometric length, in the units of `spacing`.
    cells
        The indices of its cells from start to end, with shape (n, ndim). With moves="any" they are
        those that the line through its `points` passes.
    distances
        For each of its cells, its length up to there.

    Examples
    --------
    >>> import gridway, numpy as np
    >>> heights = np.array([[1, 9, 2], [3, 4, 2]])
    >>> route = gridway.path(heights, "minimax")
    >>> route
    <Route minimax: value=4, low=1, high=4, length=3.0, 4 cells from (0, 0) to (1, 2)>
    >>> heights[tuple(route.cells.T)]
    array([1, 3, 4, 2])
    """

    objective: str
    value: float
    low: float
    high: float
    length: float
    cells: NDArray[np.int64]
    distances: NDArray[np.float64]

    @cached_property
    def _details(self) -> dict[str, Any]:
        solution = self._solution
        if solution is None or solution.answer is None:
            return {}
        grid, answer = solution.question.dataset, solution.answer
        details: dict[str, Any] = {"barriers": answer.end_barriers()}
        details |= zip(WALK, answer.walk() or (), strict=False)
        if line := answer.line(grid._native):
            details |= zip(LINE, line, strict=True)
        elif grid._has_coordinates():
            details["coordinates"] = grid.coordinates(self.cells)
        return details

    @property
    def points(self) -> NDArray[np.float64] | None:
        """With moves="any", the rows and columns that its line joins, with shape (n, 2)."""
        return self._details.get("points")

    @property
    def point_distances(self) -> NDArray[np.float64] | None:
        """With moves="any", its length up to each of its points."""
        return self._details.get("point_distances")

    @property
    def coordinates(self) -> NDArray[np.float64] | None:
        """Its points, or else the centres of its cells, X first, if the grid has coordinates."""
        return self._details.get("coordinates")

    @property
    def barriers(self) -> tuple[float, float] | None:
        """For minimax and maximin, how far the value is from the first cell's and the last's."""
        return self._details.get("barriers")

    @property
    def ascent(self) -> float | None:
        """For least-time, the metres that it climbs in all."""
        return self._details.get("ascent")

    @property
    def descent(self) -> float | None:
        """For least-time, the metres that it descends in all."""
        return self._details.get("descent")

    @property
    def steepest_grade(self) -> float | None:
        """For least-time, the grade of its steepest step, up or down."""
        return self._details.get("steepest_grade")

    @property
    def times(self) -> NDArray[np.float64] | None:
        """For least-time, the seconds up to each of its cells."""
        return self._details.get("times")

    @property
    def grades(self) -> NDArray[np.float64] | None:
        """For least-time, the grade of the step into each of its cells. The first is 0."""
        return self._details.get("grades")

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """The feature that `.geojson` would hold, in longitude and latitude.

        With no reference system it is in the grid's own coordinates, or else columns and rows.
        """
        if "shape" in self._details:
            return dict(self._details["shape"])
        grid = self._solution.question.dataset if self._solution else None
        if grid and grid._has_coordinates() and grid.crs:
            return dict(self._as_geojson()["features"][0])
        track = self.cells if self.points is None else self.points
        points = (track[:, ::-1] if self.coordinates is None else self.coordinates).tolist()
        kind, coordinates = ("LineString", points) if len(points) > 1 else ("Point", points[0])
        return {
            "type": "Feature",
            "properties": {name: getattr(self, name) for name in MEASURES},
            "geometry": {"type": kind, "coordinates": coordinates},
        }

    def save(self, path: FileName, **style: "Unpack[Style]") -> None:
        """Writes .csv, .json, .geojson, .gpx, .svg or .png, as the command does.

        Pictures take `title`, `label`, `colors`, `contours`, `hillshade` and `background`.
        It reads the grid again, so do not change the grid in between.
        """
        self._save(path, style)

    def _solved(self) -> Solution:
        solution = super()._solved()
        if solution.answer is None:
            *_, cells, _ = solution.whole()[1].route()
            if not np.array_equal(cells, self.cells):
                solution.answer = None
                raise ValueError("the route cannot be found again on its file; search again")
        return solution

    def __getstate__(self) -> dict[str, Any]:
        state = vars(self) | {"_details": self._details}
        if not (self._solution and self._solution.question.is_on_disk()):
            state["_solution"], state["_notes"] = None, self.notes
            if self._solution and self._solution.question.dataset._has_coordinates():
                # Only its grid can put it on the globe.
                with contextlib.suppress(ValueError):
                    state["_details"] = self._details | {"shape": self.__geo_interface__}
        return state

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Route):
            return NotImplemented
        names = (part.name for part in fields(self))
        return all(np.array_equal(getattr(self, name), getattr(other, name)) for name in names)

    def __repr__(self) -> str:
        first, last = map(tuple, self.cells[[0, -1]].tolist())
        count = len(self.cells)
        cells = f"{count} cells from {first} to {last}" if count > 1 else f"1 cell at {first}"
        return (
            f"<Route {self.objective}: value={self.value}, low={self.low}, high={self.high}, "
            f"length={self.length}, {cells}>"
        )


def to_route(solution: Solution, is_light: bool = False) -> Route:
    """A light route lets go of its job, which may hold copies of the user's arrays."""
    value, low, high, length, cells, distances = solution.whole()[1].route()
    question = solution.question
    if is_light:
        solution.question, solution.job = question.lightened(cells), None
    # A frozen dataclass's own `__init__` would take a tenth of a small search's time.
    route = object.__new__(Route)
    vars(route).update(
        objective=question.objective,
        value=value,
        low=low,
        high=high,
        length=length,
        cells=question.lifted_cells(cells),
        distances=distances,
        _solution=solution,
    )
    return route
