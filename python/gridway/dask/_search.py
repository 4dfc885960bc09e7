"""Runs the engine on one patch, from the values that have reached it."""

from typing import Any, NamedTuple

import numpy as np

from gridway import _native
from gridway._arrays import Array, Mask, to_cells
from gridway._dataset import dataset_of
from gridway._scalars import number
from gridway._table import Settings
from gridway.dask._boxes import Box, Indices, Lines
from gridway.dask._patch import LAYERS, Outline, Patch


class Known(NamedTuple):
    """The best values so far of the cells of some lines."""

    lines: Lines
    reached: Mask
    values: Array
    """One for each cell that was reached."""
    numbers: Array | None
    """The same cells' starts, if those count."""


class Part(NamedTuple):
    """A search, in the form that `_native` takes."""

    job: _native.Patch
    by_length: bool
    starts: Indices
    seeds: Indices
    values: Array
    numbers: Array | None
    """Those of the starts, and then of the seeds."""


class Found(NamedTuple):
    """A patch's field, flat."""

    values: Array
    reached: Mask
    numbers: Array | None


class Search(NamedTuple):
    """What is asked of every patch."""

    objective: str
    settings: Settings
    corners: int
    is_towards: bool
    outlines: dict[str, int]
    """The roles that hold every cell beside a wall, each with the number of that place."""
    dtype: np.dtype[Any]
    """The type of the cells, and after the survey that of the field."""
    spacing_by_row: Array | None
    first_row: int = 0
    """The row with which `spacing_by_row` begins."""
    by_length: bool = False
    """Whether values are the lengths of the routes within a bottleneck's limit."""
    has_numbers: bool = False
    halves: tuple[str, ...] = ()
    """The planes that were widened from float16, if their cells must meet a table's classes."""

    @property
    def is_bottleneck(self) -> bool:
        return _native.Objective(self.objective).is_worst_part

    @property
    def can_spill(self) -> bool:
        """A spill graph does not know which start a level comes from."""
        return self.is_bottleneck and not self.has_numbers

    @property
    def prefers_larger(self) -> bool:
        return _native.Objective(self.objective).prefers_larger and not self.by_length

    @property
    def reach(self) -> int:
        """The most rows or columns that a step reads."""
        return 1 if self.settings["moves"] in ("4", "8") else 2

    def is_better(self, values: Array, others: Array) -> Mask:
        return values > others if self.prefers_larger else values < others

    def limited(self, limit: float) -> "Search":
        return self._replace(settings=self.settings | {"limit": number("limit", limit)})

    def within(self, box: Box) -> "Search":
        """Without what only other rows need, to be sent to a worker."""
        if self.spacing_by_row is None:
            return self
        sizes = self.spacing_by_row[box.top - self.first_row : box.bottom - self.first_row]
        return self._replace(spacing_by_row=sizes, first_row=box.top)

    def places(self, patch: Patch, role: str) -> tuple[Indices, Array]:
        is_numbered = self.has_numbers or patch.planes.get(role, np.True_).dtype != np.bool_
        counted = self.outlines.get(role) if is_numbered else None
        outline = Outline(self.settings["moves"] != "4", counted) if role in self.outlines else None
        return patch.open_cells(role, outline)

    def job(self, box: Box, planes: dict[str, Array]) -> _native.Patch:
        """Arrays that came over the network may not be aligned, as the engine needs."""
        walls, settings = planes.get("walls", np.ma.nomask), dict(self.settings)
        if (sizes := self.within(box).spacing_by_row) is not None:
            settings["spacing"] = to_cells(sizes)
        planes = planes | {name: planes[name].astype(np.float16) for name in self.halves}
        cells, *layers = (
            (name, dataset_of(np.ma.MaskedArray(planes[name], walls), {"threads": "1"}, name)[0])
            for name in ("cells", *LAYERS)
            if name in planes
        )
        rules = (box.top, box.left), self.corners, self.is_towards
        return _native.Patch(self.objective, cells[1]._native, settings | dict(layers), *rules)

    def walls(self, box: Box, planes: dict[str, Array]) -> Mask:
        return self.job(box, planes).walls()

    def part(self, patch: Patch, known: Known | None = None) -> Part:
        starts, numbers = self.places(patch, "start")
        seeds, values = np.empty(0, np.int64), np.empty(0)
        if known is not None:
            seeds, values = known.lines.flat()[known.reached], to_cells(known.values)
            numbers = numbers if known.numbers is None else np.append(numbers, known.numbers)
        counted = numbers if self.has_numbers else None
        return Part(self.job(*patch), self.by_length, starts, seeds, values, counted)

    def field(self, patch: Patch, known: Known) -> Found | None:
        """None if nothing has reached the patch."""
        answer = _native.part_field(self.part(patch, known))
        if answer is None:
            return None
        numbers = answer.nearest().ravel() if self.has_numbers else None
        return Found(answer.values().ravel(), answer.reached().ravel(), numbers)

    def best(self, patch: Patch, field: Found) -> tuple[Any, int] | None:
        """The best value of an end in a patch's field, and that end's flat index."""
        ends = self.places(patch, "end")[0]
        ends = ends[field.reached[ends]]
        if not ends.size:
            return None
        end = ends[(np.argmax if self.prefers_larger else np.argmin)(field.values[ends])]
        return field.values[end].item(), int(end)
