"""Sets a call's lazy arrays apart, and has the rest of it checked as one job."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import dask.array
import numpy as np

from gridway import _native
from gridway._bands import band_axis, in_band
from gridway._dataset import Dataset, InMemory, Layout, options_among
from gridway._labelled import Frame, Raster, by_position, is_labelled, is_lazy, marked, with_arrays
from gridway._notes import report
from gridway._question import KEYWORDS
from gridway._scalars import is_integer, number, text, wrong_type
from gridway._settings import FOR_SEARCH
from gridway._solution import take_progress
from gridway._table import TABLE, Settings, convert
from gridway.dask._chunks import Chunks
from gridway.dask._decode import lazy_cells
from gridway.dask._patch import LAYERS, Marks
from gridway.dask._search import Search

ROLES = ("start", "end", "avoid")


class Whole(NamedTuple):
    """What is known of the grid as the user gave it."""

    dataset: Dataset
    """It has no cells."""
    notes: tuple[str, ...]
    chunks: tuple[tuple[int, ...], ...]
    frame: Frame | None

    def restored(self, grid: Any) -> Any:
        return (grid if self.frame is None else self.frame.restored(grid)).rechunk(self.chunks)


def to_chunks(
    task: str, grid: Any, objective: str, keywords: Mapping[str, Any]
) -> tuple[Chunks, Whole]:
    raster = Raster(grid) if is_labelled(grid) else None
    given: dict[str, Any] = {"threads": 1} | (
        with_arrays(keywords, raster.arranged if raster else by_position)
    )
    progress = take_progress(given)
    cells = _checked(raster.cells() if raster else grid)
    layers = {name: it for name in LAYERS if (it := given.pop(name, None)) is not None}
    masks: list[tuple[str, int, Any]] = []
    for role in ROLES:
        if given.get(role) is not None:
            given[role] = _without_masks(role, given[role], masks)
    settings = convert(task, KEYWORDS[task], given, FOR_SEARCH)
    settings = in_band(settings, band_axis(grid.shape, {}))

    options = options_among(settings)
    source = InMemory("", None, Layout(cells.shape, dtype=cells.dtype))
    dataset = raster.dataset(options, is_hollow=True) if raster else Dataset(source, options)
    plan = _native.plan_chunks(task, text("objective", objective), dataset._native, settings)
    cells, notes = lazy_cells(cells, dataset)
    arrays, is_half = [("cells", 0, cells)], {"cells": dataset._native.is_half()}
    for name, layer in layers.items():
        own = _like(cells, name, layer.data if is_labelled(layer) else layer)
        described = Raster(layer).dataset({}, is_hollow=True) if is_labelled(layer) else None
        arrays.append((name, 0, lazy_cells(own, described)[0] if described else own))
        is_half[name] = described._native.is_half() if described else own.dtype.type is np.float16
    # A field towards its ends spreads from them.
    roles = {"end": "start"} if plan["is_towards"] else {}
    places = {
        roles.get(role, role): [Marks(*it) for it in sites]
        for role, sites in plan["places"].items()
        if sites
    }
    for role, origin, mask in masks:
        role = roles.get(role, role)
        owner = next(it.number for it in places[role] if origin in it.masks)
        arrays.append((role, owner, _like(cells, f"the {role} mask", mask)))
    search = Search(
        objective,
        _for_patches(settings, plan),
        plan["corners"],
        plan["is_towards"],
        {role: it.number for role in places for it in places[role][::-1] if "outline" in it.words},
        cells.dtype,
        plan["by_row"],
        has_numbers=settings.get("nearest") == "yes",
        halves=tuple(name for name, it in is_half.items() if it and "reclass" in settings),
    )
    whole = Whole(
        dataset,
        report([*dataset._native.notes(), *notes, *plan["notes"]]),
        grid.chunks,
        raster.frame if raster else None,
    )
    return Chunks(search, arrays, places, progress), whole


def _for_patches(settings: Settings, plan: Mapping[str, Any]) -> Settings:
    """What each patch's job is told, with all that depends on the whole grid spelled out."""
    kept = {
        name: it
        for name, it in settings.items()
        if TABLE[name].kind not in ("Place", "Point", "Output", "Spacing")
        and (TABLE[name].stage == "Search" or name == "threads")
    }
    sizes = plan["spacing"] and ",".join(map(repr, plan["spacing"]))
    z_scale = plan["z_scale"] and number("z_scale", plan["z_scale"])
    spelled = {"moves": plan["moves"], "spacing": sizes, "z_scale": z_scale}
    return kept | {name: it for name, it in spelled.items() if it}


def _checked(grid: Any) -> Any:
    if not isinstance(grid, dask.array.Array):
        raise TypeError(
            f"the grid must be a Dask array, not {type(grid).__name__}; "
            "use dask.array.from_array, or .chunk() on a DataArray"
        )
    if grid.ndim != 2:
        raise ValueError(
            f"a grid on Dask needs 2 axes, but this array has {grid.ndim}; "
            "for one band of a raster, pass grid[0]"
        )
    if np.isnan(grid.shape).any():
        raise ValueError("the sizes of the chunks are unknown; call .compute_chunk_sizes() first")
    if not grid.size:
        raise ValueError("the grid is empty; it needs at least one cell")
    if grid.dtype.kind not in "biuf":
        raise TypeError(f"the grid must hold integers or floats, not {grid.dtype}")
    return grid.rechunk(tuple(tuple(filter(None, sizes)) for sizes in grid.chunks))


def _like(grid: Any, name: str, given: Any) -> Any:
    """A layer or a mask, chunked as the grid is."""
    if not isinstance(given, dask.array.Array | np.ndarray | list):
        raise wrong_type(name, "an array, lazy or not", given)
    if np.shape(given) != grid.shape:
        raise ValueError(
            f"{name} has shape {np.shape(given)}, but needs the grid's shape, {grid.shape}"
        )
    if isinstance(given, dask.array.Array):
        return given.rechunk(grid.chunks)
    return dask.array.from_array(np.asanyarray(given), grid.chunks, name=False)


def _without_masks(role: str, given: Any, masks: list[tuple[str, int, Any]]) -> Any:
    """A place with each of its masks moved to `masks`, and its number there left in its stead."""
    if isinstance(given, tuple | list) and len(given) == 1 and is_integer(given[0]):
        raise ValueError(
            f"the {role} cell {given[0]} needs one index for each of the grid's 2 axes"
        )
    if is_labelled(given):
        given = marked(given)
    if getattr(given, "dtype", None) == np.bool_:
        masks.append((role, len(masks), given))
        return (len(masks) - 1,)
    if is_lazy(given) and given.shape[1:] not in ((), (2,)):
        raise TypeError(f"{role} is a Dask array of {given.dtype}; for a mask, use .astype(bool)")
    if isinstance(given, dict) and "type" not in given:
        return {name: _without_masks(role, item, masks) for name, item in given.items()}
    if isinstance(given, list | tuple) and any(map(_may_hold_a_mask, given)):
        return [_without_masks(role, item, masks) for item in given]
    return given


def _may_hold_a_mask(item: object) -> bool:
    return (
        isinstance(item, dict)
        or getattr(item, "ndim", 0) > 1
        or isinstance(item, list)
        and any(map(_may_hold_a_mask, item))
    )
