"""The first pass: it checks each chunk's cells, and keeps its frame for its neighbours."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from gridway import _native
from gridway._arrays import Array
from gridway._question import holds_cells
from gridway.dask._boxes import Box
from gridway.dask._chunks import Chunk, Chunks
from gridway.dask._patch import Patch, joined
from gridway.dask._search import Search

WIDEST_MARGIN = 32
MOST_FRAME_BYTES = 2**30


class Summary(NamedTuple):
    frame: list[Patch]
    roles: set[str]
    """Those of `start` and `end` that it has an open cell of, or may give a neighbour one."""
    dtype: str | None
    """The type of its field, unless it is all walls."""
    passes: Array | None
    """A bottleneck's spill graph."""


class Survey:
    def __init__(self, chunks: Chunks, task: str) -> None:
        self.chunks, search = chunks, chunks.search
        spills = search.can_spill
        self.margin = 1 if spills and task == "field" else _margin(chunks)

        def job(chunk: Chunk) -> Callable[[Patch], Summary]:
            return partial(_summarise, search.within(chunks.box(chunk)), self.margin, spills)

        left = 0 if spills and task == "field" else 2 * len(chunks.all)
        self.summaries = dict(chunks.run_all(chunks.all, job, left))
        dtype = next(filter(None, (it.dtype for it in self.summaries.values())), None)
        for role in ("start", "end") if task == "path" else ("start",):
            if dtype is None or not self.holding(role):
                raise ValueError(
                    f"the {role} has no open cell; name at least one cell that is not a wall"
                )
        # The engine widens some types, and a field of the cells' own values has them back.
        is_own = holds_cells(search.objective, search.settings)
        chunks.search = search._replace(
            dtype=search.dtype.newbyteorder("=") if is_own else np.dtype(dtype)
        )

    def holding(self, role: str) -> list[Chunk]:
        return [chunk for chunk, summary in self.summaries.items() if role in summary.roles]

    def window(self, chunk: Chunk) -> Box:
        """A chunk with the margin around it."""
        return self.chunks.box(chunk).grown(self.margin).overlap(self.chunks.whole)

    def frames(self, box: Box, but: Chunk | None = None) -> list[Patch]:
        """The parts of the frames that lie in `box`."""
        chunks = (chunk for chunk in self.chunks.touching(box) if chunk != but)
        patches = (patch for chunk in chunks for patch in self.summaries[chunk].frame)
        return [patch.cropped(box) for patch in patches if 0 not in box.overlap(patch.box).shape]

    def on_window(self, chunk: Chunk, work: Callable[..., Any], search: Search, *args: Any) -> Any:
        """The job that calls `work` with the search, `args` and a chunk's window."""
        box = self.window(chunk)
        work = partial(work, search.within(box), *args)
        return partial(_on_window, work, box, self.frames(box, chunk))


def _on_window(work: Callable[[Patch], Any], box: Box, around: list[Patch], own: Patch) -> Any:
    return work(joined(box, [*around, own]))


def _margin(chunks: Chunks) -> int:
    """How far a search looks beyond its chunk.

    A route that weaves across a border by less than this costs no further visit.
    """
    (rows, cols), (row_cuts, col_cuts) = chunks.whole.shape, chunks.cuts
    border = 2 * (rows * (len(col_cuts) - 1) + cols * (len(row_cuts) - 1))
    size = sum(array.dtype.itemsize for array in chunks.arrays)
    affordable = min(rows * cols // 16, MOST_FRAME_BYTES // size) // border
    return max(chunks.search.reach, min(affordable, WIDEST_MARGIN))


def spill_graph(search: Search, patch: Patch) -> Array:
    """Rows of a level and two nodes. Node 0 is the starts, and the others are the rim's cells."""
    return _native.spill_graph(search.part(patch), patch.box.rim(1).flat())


def _summarise(search: Search, margin: int, spills: bool, patch: Patch) -> Summary:
    dtype = search.job(*patch).check()
    roles = {role for role in ("start", "end") if patch.open_cells(role, None)[0].size}
    roles.update(search.outlines if "walls" in patch.planes else ())
    frame = [patch.cropped(box) for box in patch.box.frame(margin)]
    passes = spill_graph(search, patch) if spills else None
    return Summary(frame, roles, dtype, passes)
