"""The rows for the moves `any`, beside fast marching."""

from collections.abc import Iterator
from functools import partial
from itertools import product

import eikonalfm
import numpy as np
import skfmm

from jobs import Bench, Job, Row, field
from measure import Call
from workloads import Array, ends


def is_angle_field(grid: Array, ours: Array, theirs: Array) -> bool:
    """Whether values are the least over the steps into their cells, and a peer's are of their size.

    Each scheme mixes the costs of rough ground in its own way, so no two agree closely there.
    """
    rows, cols = np.arange(1, len(grid) - 1, 13)[:, None], np.arange(1, grid.shape[1] - 1)
    costs, here = grid.astype(np.float64), (rows, cols)
    least = np.where(ours[here] == 0, 0, np.inf)
    for down, right in product((-1, 1), repeat=2):
        diagonal = (rows + down, cols + right)
        for straight in [(rows + down, cols), (rows, cols + right)]:
            for ray, share in enumerate(np.tan(np.linspace(0, np.pi / 4, 9))):
                before, cost = (
                    (1 - share) * cells[straight] + share * cells[diagonal]
                    for cells in (ours, costs)
                )
                value = before + np.hypot(1, share) * (cost + costs[here]) / 2
                floor = np.maximum(ours[straight], ours[diagonal]) if 0 < ray < 8 else 0
                least = np.minimum(least, np.maximum(value, floor))
    is_least = np.allclose(ours[here], least, rtol=1e-9, atol=0)
    return bool(is_least and 0.5 < ours.sum() / theirs.sum() < 1.02)


def any_angle(bench: Bench) -> Iterator[Row]:
    grids = bench.grids | {"roads": bench.inputs.grid("roads")}
    for name, grid in grids.items():
        start, speeds = ends(grid)[0], 1 / grid.astype(np.float64)
        outside = np.ones(grid.shape)
        outside[start] = 0
        rivals = {
            "eikonalfm": Call(partial(eikonalfm.fast_marching, speeds, start, (1.0, 1.0), 1)),
            "scikit-fmm": Call(partial(skfmm.travel_time, outside, speeds, order=1)),
        }
        ours, check = field("least-cost", start, "any"), partial(is_angle_field, grid)
        yield Row("`least-cost` field, any angle", name, grid, ours, rivals, check=check)


ANGLE_JOBS: dict[str, Job] = {"any-angle": any_angle}
