"""Exact best routes through grids of numbers.

`path` finds the best route between two places, and `field` the value of the best route to every
cell. Both take one of these objectives:

    minimax      the lowest highest cell
    maximin      the highest lowest cell
    min-range    the smallest highest minus lowest
    min-sum      the smallest sum of cells
    max-sum      the largest sum of cells, with moves that cannot loop
    least-cost   the smallest sum over steps of length × mean of the two cells

>>> import gridway
>>> gridway.path([[1, 4, 3], [3, 4, 5], [5, 4, 2]], "minimax").value
4
"""

from gridway._native import VERSION as _VERSION
from gridway._native import NoRouteError
from gridway._results import Field, Route
from gridway._search import field, path

__all__ = ["Field", "NoRouteError", "Route", "field", "path"]
__version__ = _VERSION
