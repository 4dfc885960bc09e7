"""All that a call asks, as plain data that a result can keep, pickle and ask again."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from gridway import _native
from gridway._arrays import Array
from gridway._bands import band_axis, in_band
from gridway._dataset import Dataset, InMemory, dataset_of, options_among, read
from gridway._files import File
from gridway._labelled import Frame, Raster, by_position, is_labelled, with_arrays
from gridway._scalars import text
from gridway._settings import FOR_SEARCH
from gridway._spots import Cells, Named
from gridway._table import TABLE, Conversion, Row, Settings, convert, rows

KEYWORDS = {task: rows(task, "Grid", "Search") for task in TABLE["output"].tasks}


def holds_cells(objective: str, settings: Mapping[str, Any]) -> bool:
    """Whether a field's values are those of the grid's own cells."""
    return _native.Objective(objective).is_bottleneck and settings.get("reclass") is None


class Question(NamedTuple):
    task: str
    objective: str
    dataset: Dataset
    settings: Settings
    band: int | None = None
    """The axis that was taken off a raster of one band."""
    frame: Frame | None = None
    """How a DataArray was turned."""
    spared: tuple[str, ...] = ()
    """The files of an earlier question, which this one's answer came from."""

    def job(self) -> _native.Job:
        """Checks the question as the command does."""
        return _native.Job(self.task, self.objective, self.dataset._native, self.settings)

    def about_route(self, ends: Settings) -> "Question":
        """The same grid and rules, for one route."""
        kept = {name: it for name, it in self.settings.items() if name in KEYWORDS["path"]}
        return self._replace(task="path", settings=kept | ends, spared=(*self.inputs({}),))

    def inputs(self, more: Settings) -> list[str]:
        """The files behind its grids and places, and behind those of `more`."""
        found: list[str | None] = [*self.spared]
        waiting: list[Any] = [self.dataset, *self.settings.values()]
        waiting += [it for name, it in more.items() if TABLE[name].kind != "Output"]
        while waiting:
            item = waiting.pop()
            item = item._source if isinstance(item, Dataset) else item
            if isinstance(item, File | InMemory):
                found.append(item.path if isinstance(item, File) else item.layout.file)
            elif isinstance(item, list | Named):
                waiting += item if isinstance(item, list) else [item.place]
        return [path for path in found if path]

    def later(
        self,
        function: str,
        taken: Mapping[str, Row],
        keywords: Mapping[str, Any],
        conversions: Mapping[str, Conversion],
    ) -> Settings:
        """The settings of a call on its result, whose arrays lie as its grid does."""
        if self.frame is not None:
            keywords = with_arrays(keywords, self.frame.arranged)
        elif not self.dataset._has_coordinates():
            keywords = with_arrays(keywords, by_position)
        return in_band(convert(function, taken, keywords, conversions), self.band)

    def lightened(self, cells: Array) -> "Question":
        """What the route of these cells keeps. A program may hold thousands: no copies."""
        settings = self.settings
        for role, end in (("start", 0), ("end", -1)):
            if isinstance(settings.get(role), np.ndarray | Cells):
                settings = settings | {role: tuple(cells[end].tolist())}
        unopened = Dataset(self.dataset._source, self.dataset._options)
        return self._replace(dataset=unopened, settings=settings)

    def dtype(self) -> np.dtype[Any] | None:
        """The type of the user's plain array, which the engine may have widened."""
        source = self.dataset._source
        if isinstance(source, File) or source.array is None or source.layout.labels:
            return None
        return source.array.dtype

    def lifted(self, array: Array) -> Array:
        """An array of the searched grid's shape, in the shape of the user's."""
        if self.frame is not None:
            restored: Array = self.frame.restored(array)
            return restored
        return array if self.band is None else np.expand_dims(array, self.band)

    def lifted_cells(self, cells: Array) -> Array:
        """Rows of indices into the searched grid, as indices into the user's plain array."""
        return cells if self.band is None or self.frame else np.insert(cells, self.band, 0, axis=1)

    def is_on_disk(self) -> bool:
        """Whether its grids are all files, so that a pickle of it is small."""
        layers = [self.dataset, *(it for it in self.settings.values() if isinstance(it, Dataset))]
        return all(not isinstance(it._source, InMemory) and it._source.path for it in layers)


def to_question(task: str, grid: Any, objective: str, keywords: Mapping[str, Any]) -> Question:
    if isinstance(grid, dict):
        grid = read(grid)
    raster = Raster(grid) if is_labelled(grid) else None
    if keywords and not (isinstance(grid, Dataset) and grid._has_coordinates()):
        keywords = with_arrays(keywords, raster.arranged if raster else by_position)
    settings = convert(task, KEYWORDS[task], keywords, FOR_SEARCH)
    if raster is not None:
        band, frame = band_axis(grid.shape, {}), raster.frame
        dataset = raster.dataset(options_among(in_band(settings, band)))
    elif isinstance(grid, Dataset):
        dataset, band, frame = grid._varied(options_among(settings)), None, None
        # The job asks whether it was the user who chose to wrap, and spares a file given as crs.
        settings |= {name: it for name, it in dataset._options.items() if name in ("wrap", "crs")}
    else:
        (dataset, band), frame = dataset_of(grid, settings), None
    return Question(
        task, text("objective", objective), dataset, in_band(settings, band), band, frame
    )
