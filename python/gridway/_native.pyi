from collections.abc import Callable
from typing import Any, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from gridway._grid import Grid
from gridway._query import Place, Query

__all__ = ["VERSION", "Field", "NoRouteError", "field", "path", "run_command"]

_RouteParts: TypeAlias = tuple[float, float, float, float, NDArray[np.int64], NDArray[np.float64]]
_Progress: TypeAlias = Callable[[float], object]

VERSION: str

class NoRouteError(Exception): ...

@final
class Field:
    def values(self) -> NDArray[Any]: ...
    def reached(self) -> NDArray[np.bool_]: ...
    def route(self, grid: Grid, end: Place) -> _RouteParts: ...

def path(
    grid: Grid, query: Query, end: Place | None, progress: _Progress | None
) -> _RouteParts: ...
def field(grid: Grid, query: Query, progress: _Progress | None) -> Field: ...
def run_command(args: list[str]) -> int: ...
