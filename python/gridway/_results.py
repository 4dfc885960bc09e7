"""What `path` and `field` return."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridway import _native
from gridway._arrays import Array, Mask
from gridway._grid import Grid
from gridway._query import PlaceLike, Query, to_place

SUMS = ("min-sum", "max-sum", "least-cost")
BOTTLENECKS = ("minimax", "maximin")


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Route:
    """A best route, as `path` and `Field.route` return it.

    Attributes
    ----------
    objective
        The objective that it is best for.
    value
        The objective's value: an int on an integer grid, except for least-cost, or else a float.
    low, high
        Its lowest and highest cells.
    length
        Its geometric length, in the units of `spacing`.
    cells
        The indices of its cells from start to end, with shape (n, ndim).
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


def to_route(objective: str, parts: "_native._RouteParts") -> Route:
    value, low, high, length, cells, distances = parts
    return Route(
        objective=objective,
        value=value,
        low=low,
        high=high,
        length=length,
        cells=cells,
        distances=distances,
    )


class Field:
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

    def __init__(
        self, grid: Grid, query: Query, values: Array, reached: Mask, engine: _native.Field | None
    ) -> None:
        self._grid, self._query, self._engine = grid, query, engine
        self._values, self._reached = values, reached

    @property
    def objective(self) -> str:
        """The objective that the values are best for."""
        return self._query.objective

    @property
    def values(self) -> "np.ma.MaskedArray[Any, Any]":
        """The values, with walls and unreached cells masked.

        The array is read-only, because `route` traces back through it. `.filled(x)` gives a plain
        array with x in the masked cells, and `.copy()` one to change.
        """
        return np.ma.MaskedArray(*self._values_and_mask)

    @cached_property
    def _values_and_mask(self) -> tuple[Array, Mask]:
        values = self._values
        if self.objective in BOTTLENECKS:
            values = values.astype(self._grid.dtype.newbyteorder("="), copy=False)
        # Fresh zeros take neither time nor memory.
        mask = np.zeros(values.shape, bool) if self._reached.all() else ~self._reached
        values.flags.writeable = mask.flags.writeable = False
        return values, mask

    def route(self, end: PlaceLike) -> Route:
        """The route that `path` gives to `end`: a cell, a list of cells, a word or a boolean mask.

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
        place = to_place("end", end)
        if self._engine:
            parts = self._engine.route(self._grid, place)
        else:
            parts = _native.path(self._grid, self._query, place, None)
        route = to_route(self.objective, parts)
        if not self._bears_out(route):
            raise ValueError(
                "the grid has changed since this field was made; "
                "make the field again, or make it from a copy of the grid"
            )
        return route

    def _bears_out(self, route: Route) -> bool:
        end = tuple(route.cells[-1])
        rounding = 0.0
        if self.objective in SUMS and isinstance(route.value, float):
            weight = route.length if self.objective == "least-cost" else len(route.cells)
            rounding = 1e-9 * max(-route.low, route.high) * weight
        return bool(self._reached[end] and abs(self._values[end].item() - route.value) <= rounding)

    def __reduce__(self) -> tuple[Any, ...]:
        # The engine's own field cannot travel. Without it, `route` searches again.
        return Field, (self._grid, self._query, self._values, self._reached, None)

    def __repr__(self) -> str:
        values, count = self.values, np.count_nonzero(self._reached)
        return (
            f"<Field {self.objective}: {' × '.join(map(str, values.shape))} {values.dtype}, "
            f"{count} cell{'' if count == 1 else 's'} reached>"
        )
