"""The passes over the chunks that make a field, and those that make a route."""

from collections.abc import Mapping
from typing import Any

from gridway import _native
from gridway._dataset import Dataset
from gridway._route import Route
from gridway.dask._arguments import to_chunks
from gridway.dask._relax import Relaxation
from gridway.dask._spill import best_end, spill
from gridway.dask._survey import Survey
from gridway.dask._values import lazy_values


def lazy_field(grid: Any, objective: str, keywords: Mapping[str, Any]) -> tuple[Dataset, Any, Any]:
    """The grid's description, its values, and its starts' numbers if they are asked for."""
    chunks, whole = to_chunks("field", grid, objective, keywords)
    survey = Survey(chunks, "field")
    seams = spill(survey) if chunks.search.can_spill else Relaxation(survey).field()
    chunks.finish()
    values, nearest = (
        it if it is None else whole.restored(it) for it in lazy_values(chunks, seams)
    )
    return whole.dataset, values, nearest


def route(grid: Any, objective: str, keywords: Mapping[str, Any]) -> Route:
    chunks, whole = to_chunks("path", grid, objective, keywords)
    survey, bound = Survey(chunks, "path"), None
    if chunks.search.is_bottleneck:
        bound = best_end(survey, spill(survey))
        chunks.search = chunks.search.limited(bound)._replace(by_length=True)
    measures, details = _native.join_route(objective, Relaxation(survey).route(), bound)
    chunks.finish()
    found = Route(objective=objective, **measures)
    if whole.dataset.coordinate_names:
        details["coordinates"] = whole.dataset.coordinates(found.cells)
    vars(found).update(_details=details, _notes=whole.notes)
    return found
