"""A call of `gridway.basins`. The process that measures memory imports this, and so no peer."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

import gridway
from measure import Search

# The engine's row of the table, and its place in the order.
BYTES_A_BASIN = 60


@dataclass(frozen=True)
class BasinSearch(Search):
    """Finds the whole table and the labels."""

    def run(self, grid: NDArray[Any]) -> Any:
        """The basins, and their table, which is made when it is first read."""
        found = gridway.basins(grid, **self.options)
        return found, found.table

    def answer(self, result: Any) -> Any:
        """The depth of each basin that ends, deepest first."""
        return np.ma.compressed(result[1]["depth"])

    def size(self, result: Any) -> int:
        """The bytes of the labels and of the table, in the engine's form and in NumPy's."""
        found, table = result
        columns = sum(column.nbytes + np.ma.getmask(column).nbytes for column in table.values())
        return int(found.labels.data.nbytes + BYTES_A_BASIN * len(found) + columns)
