"""The two searches."""

import warnings
from collections.abc import Callable, Sequence
from typing import Any, SupportsFloat, TypeAlias

from numpy.typing import ArrayLike

from gridway import _native
from gridway._grid import WrapLike, to_grid
from gridway._query import MovesLike, PlaceLike, to_place, to_query
from gridway._results import Field, Route, to_route
from gridway._scalars import wrong_type

GridLike: TypeAlias = ArrayLike | Sequence[Sequence[Any]]
Progress: TypeAlias = Callable[[float], object]

MOST_BANDS = 4


def path(
    grid: GridLike,
    objective: str,
    *,
    moves: MovesLike | None = None,
    start: PlaceLike | None = None,
    end: PlaceLike | None = None,
    nodata: SupportsFloat | None = None,
    spacing: ArrayLike | None = None,
    wrap: WrapLike | None = None,
    corner_cutting: bool = True,
    prefer: str = "shortest",
    limit: SupportsFloat | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Route:
    """Finds the best route from `start` to `end`. Both end cells belong to it.

    Parameters
    ----------
    grid
        Numbers on 2 or 3 axes: any array, or nested lists (rows of 1, 2, 3... cells make a
        triangle). NaN, infinite and masked cells are walls, which no route enters.
    objective
        "minimax", "maximin", "min-range", "min-sum", "max-sum" or "least-cost".
    moves
        4 or 8; 6 or 26 on 3 axes; "other-column"; or a set of "up", "down", "left", "right",
        "up-left", "up-right", "down-left" and "down-right", such as "right,down".
        The default is 4; 6 on 3 axes; "down,down-right" for a triangle.
    start, end
        A cell such as (45, 26), a list of cells, a boolean mask, or one of "top", "bottom",
        "left", "right", "edge" and "outline". The default is the first cell to the last, or
        "top" to "bottom" where every move goes down one row.
    nodata
        A value whose cells are walls too.
    spacing
        The size of a cell: one number, one an axis, or a (height, width) for each row.
    wrap
        The periodic axes: "rows", "cols", "all", "none", or axis numbers such as (0, 2).
    corner_cutting
        Whether a diagonal step may pass beside a wall.
    prefer
        Which of the best routes of a bottleneck to return: the "shortest", or the "valley"
        route, which is the minimum-energy path.
    limit
        A route whose value is worse than this counts as none.
    threads
        The most threads to use. The default is one a core. The route is the same.
    progress
        A function that a long search calls a few times a second with an estimate from 0 to 1.
        An exception that it raises ends the search.

    Raises
    ------
    NoRouteError
        If no route leads from the start to the end.
    ValueError, TypeError
        If an argument is bad.
    OverflowError
        If the value does not fit in 64 bits.

    Examples
    --------
    >>> import gridway
    >>> heights = [[1, 9, 2], [3, 4, 2]]
    >>> gridway.path(heights, "minimax", end=(0, 2)).value
    4
    >>> gridway.path(heights, "min-sum", moves=8, start="left", end=(0, 2)).cells.tolist()
    [[0, 0], [1, 1], [0, 2]]
    >>> gridway.path([[1], [2, 1], [1, 1, 9]], "max-sum").value
    11
    """
    query = to_query(objective, moves, start, corner_cutting, prefer, limit, threads)
    place = None if end is None else to_place("end", end)
    parts = _native.path(to_grid(grid, nodata, spacing, wrap), query, place, _checked(progress))
    return to_route(objective, parts)


def field(
    grid: GridLike,
    objective: str,
    *,
    moves: MovesLike | None = None,
    start: PlaceLike | None = None,
    nodata: SupportsFloat | None = None,
    spacing: ArrayLike | None = None,
    wrap: WrapLike | None = None,
    corner_cutting: bool = True,
    prefer: str = "shortest",
    limit: SupportsFloat | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Field:
    """Finds, for every cell, the value of the best route from `start` to it.

    The arguments and errors are those of `path`. Cells whose value would be worse than `limit` are
    left unreached, which makes a small limit on a huge grid quick. `prefer` is for `Field.route`.

    Examples
    --------
    Fill the depressions of an elevation model:

    >>> import gridway
    >>> print(gridway.field([[5, 5, 5], [5, 1, 3], [5, 5, 5]], "minimax", start="edge").values)
    [[5 5 5]
     [5 3 3]
     [5 5 5]]
    """
    query = to_query(objective, moves, start, corner_cutting, prefer, limit, threads)
    numbers = to_grid(grid, nodata, spacing, wrap)
    if moves is None and isinstance(start, str) and start in ("edge", "outline"):
        _warn_of_bands(numbers.cells.shape)
    engine = _native.field(numbers, query, _checked(progress))
    return Field(numbers, query, engine.values(), engine.reached(), engine)


def _warn_of_bands(shape: tuple[int, ...]) -> None:
    """An image's bands would be the layers of a volume, and the outer ones all edge."""
    if (
        len(shape) == 3
        and min(shape[0], shape[2]) <= MOST_BANDS
        and sorted(shape)[1] > 8 * MOST_BANDS
    ):
        warnings.warn(
            f"a grid of shape {shape} is searched as a volume; if it is an image or a raster, "
            "pass one band, and otherwise give moves=6 or moves=26",
            stacklevel=3,
        )


def _checked(progress: Progress | None) -> Progress | None:
    if not (progress is None or callable(progress)):
        raise wrong_type("progress", "a function that takes a fraction", progress)
    return progress
