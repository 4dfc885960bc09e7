"""Importing this gives every DataArray the accessor `.gridway`.

>>> import xarray as xr
>>> import gridway.xarray
>>> costs = xr.DataArray([[1, 1], [3, 1]], coords={"y": [20, 0], "x": [0, 30]})
>>> costs.gridway.field("least-cost", moves=4, start_xy=(0, 20)).values.tolist()
[[0.0, 30.0], [40.0, 50.0]]
"""

import importlib
from typing import Any

import xarray as xr

import gridway
from gridway._basins import Basins
from gridway._dataset import Dataset
from gridway._field import Table
from gridway._matrix import Matrix
from gridway._question import holds_cells
from gridway._route import Route
from gridway.xarray._results import like

__all__: list[str] = []


@xr.register_dataarray_accessor("gridway")  # type: ignore[no-untyped-call]
class _Accessor:
    """Gridway's functions on a DataArray, with results that are DataArrays too.

    Each takes the keywords of the function of its name. `path` and `field` run on Dask if the array
    is chunked.
    """

    def __init__(self, array: xr.DataArray) -> None:
        self._array = array

    def path(self, objective: str, **keywords: Any) -> Route:
        """As `gridway.path`, or `gridway.dask.path` if the array is chunked."""
        module = gridway if self._array.chunks is None else importlib.import_module("gridway.dask")
        route: Route = module.path(self._array, objective, **keywords)
        return route

    def field(self, objective: str, **keywords: Any) -> xr.DataArray:
        """The values of `gridway.field`, or of `gridway.dask.field` if the array is chunked.

        Walls and unreached cells hold `_FillValue`, which is NaN unless the values are integers.
        With `nearest=True`, the starts' numbers are the coordinate `nearest`.
        """
        if self._array.chunks is None:
            field = gridway.field(self._array, objective, **keywords)
            dataset, values = _dataset(field), field.values
            nearest = field.nearest if keywords.get("nearest") else None
        else:
            lazy_field = importlib.import_module("gridway.dask._jobs").lazy_field
            dataset, values, nearest = lazy_field(self._array, objective, keywords)
        result = self._values(dataset, values, objective, keywords)
        if nearest is not None:
            result.coords["nearest"] = like(
                self._array, nearest, "nearest", None, 2**32 - 1
            ).variable
        return result

    def corridor(self, objective: str, **keywords: Any) -> xr.DataArray:
        """The values of `gridway.corridor`, with gaps as in `field`."""
        corridor = gridway.corridor(self._loaded("corridor"), objective, **keywords)
        return self._values(_dataset(corridor), corridor.values, objective, keywords)

    def matrix(self, objective: str, **keywords: Any) -> Matrix:
        """As `gridway.matrix`."""
        return gridway.matrix(self._loaded("matrix"), objective, **keywords)

    def network(self, objective: str, **keywords: Any) -> gridway.Network:
        """As `gridway.network`."""
        return gridway.network(self._loaded("network"), objective, **keywords)

    def basins(self, **keywords: Any) -> Basins:
        """As `gridway.basins`, but `labels`, and `catchments` if asked for, are DataArrays."""
        basins = gridway.basins(self._loaded("basins"), **keywords)
        has_catchments = keywords.get("catchments") or keywords.get("kt") is not None
        for name in ("labels", "catchments") if has_catchments else ("labels",):
            setattr(
                basins,
                name,
                like(self._array, getattr(basins, name), name, _dataset(basins).crs, -1),
            )
        return basins

    def percolation(self, **keywords: Any) -> gridway.Percolation:
        """As `gridway.percolation`."""
        return gridway.percolation(self._loaded("percolation"), **keywords)

    def _loaded(self, task: str) -> xr.DataArray:
        if self._array.chunks is not None:
            raise ValueError(
                f"{task} does not run on Dask, as only path and field do; "
                "load the array first, with .compute()"
            )
        return self._array

    def _values(
        self, dataset: Dataset, values: Any, objective: str, keywords: dict[str, Any]
    ) -> xr.DataArray:
        # A field of open cells' values cannot hold the array's nodata value.
        nodata = dataset.nodata if holds_cells(objective, keywords) else None
        return like(self._array, values, objective, dataset.crs, nodata)


def _dataset(result: Table | Basins) -> Dataset:
    return result._solved().question.dataset
