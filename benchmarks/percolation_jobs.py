"""The rows for `percolation` on a periodic volume, against `basins` on the same one."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import product

import numpy as np
from scipy import ndimage

import gridway
from jobs import THREADS, Bench, Row
from measure import Call
from workloads import Array

SIDE = 256


def dimensions(is_open: Array, moves: int) -> int:
    """The most directions in which a region reaches its images: SciPy's, joined at the seams."""
    structure = ndimage.generate_binary_structure(3, 1 if moves == 6 else 3)
    labels, sides = ndimage.label(is_open, structure)[0], np.array(is_open.shape)
    links: dict[int, list[tuple[int, Array]]] = defaultdict(list)
    for axis, step in product(range(3), np.argwhere(structure) - 1):
        if step[axis] == 1:
            face = np.insert(np.argwhere(is_open.take(-1, axis)), axis, sides[axis] - 1, axis=1)
            images, beyond = np.divmod(face + step, sides)
            rows = np.column_stack([labels[tuple(face.T)], labels[tuple(beyond.T)], images])
            for row in np.unique(rows[rows[:, 1] > 0], axis=0):
                links[row[0]].append((row[1], row[2:]))
                links[row[1]].append((row[0], -row[2:]))

    most, image_of = 0, {}
    for first in (label for label in list(links) if label not in image_of):
        image_of[first], waiting, periods = np.zeros(3, int), [first], {(0, 0, 0)}
        while waiting:
            label = waiting.pop()
            for other, seams in links[label]:
                if other not in image_of:
                    image_of[other] = image_of[label] + seams
                    waiting.append(other)
                periods.add(tuple(image_of[label] + seams - image_of[other]))
        most = max(most, int(np.linalg.matrix_rank(list(periods))))
    return most


def are_the_thresholds(grid: Array, moves: int, levels: list[float], _: object) -> bool:
    """Whether each number of directions is reached at its level, and not below."""
    return len(levels) == 3 and all(
        dimensions(grid < level, moves) < count <= dimensions(grid <= level, moves)
        for count, level in enumerate(levels, 1)
    )


def percolation_rows(bench: Bench, side: int = SIDE) -> Iterator[Row]:
    noise = np.random.default_rng(bench.seed).random((side,) * 3, np.float32)
    grids = {"noise": noise, "smooth": ndimage.gaussian_filter(noise, side / 32, mode="wrap")}
    for (name, grid), moves in product(grids.items(), (6, 26)):
        options = {"moves": moves, "wrap": "all", "threads": THREADS}
        ours = Call(
            partial(gridway.percolation, grid, **options),
            lambda found: [it.value for it in found.thresholds],
        )
        rivals = {"our `basins`": Call(partial(gridway.basins, grid, **options))}
        title, check = f"`percolation`, {moves} moves", partial(are_the_thresholds, grid, moves)
        yield Row(title, f"{side}³ {name}", grid, ours, rivals, check=check)
