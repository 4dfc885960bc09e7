"""The routes that join many sites."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from gridway._arrays import Array, Mask, MaskedArray, with_gaps
from gridway._keywords import FileName, GridLike, NetworkKeywords, Style
from gridway._matrix import connected, site_number
from gridway._places import PlaceLike
from gridway._route import Route
from gridway._scalars import wrong_type
from gridway._solution import Result, Solution, search

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Network(Result):
    """Links between sites. `network` makes one."""

    def __init__(self, solution: Solution) -> None:
        self._solution, (job, answer) = solution, solution.whole()
        self._sites, (self._links, self._parts) = job.site_names(), answer.network()

    @property
    def objective(self) -> str:
        """The objective that the links are best for."""
        return self._solved().question.objective

    @property
    def sites(self) -> list[str]:
        """The name of each site, or else its number as text."""
        return list(self._sites)

    @property
    def links(self) -> list[dict[str, Any]]:
        """Each link's `value` and `length`, and the numbers of its sites: `from`, then `to`."""
        keys = ("from", "to", "value", "length")
        return [dict(zip(keys, link, strict=True)) for link in self._links]

    @property
    def parts(self) -> int:
        """How many groups of sites no link joins. It is 1 unless walls or `limit` cut some off."""
        return self._parts

    @property
    def corridors(self) -> MaskedArray:
        """For each cell, the least by which a way through it is worse than its link.

        Cells in no link's corridor are masked. The network must have been made with `within`.
        """
        return np.ma.MaskedArray(*self._corridors)

    @cached_property
    def _corridors(self) -> tuple[Array, Mask]:
        question = self._solved().question
        if "within" not in question.settings:
            raise ValueError('this network has no corridors; make it with a width, as within="5%"')
        answer = self._solved().whole()[1]
        return with_gaps(question.lifted(answer.values()), question.lifted(~answer.reached()))

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """The links, in longitude and latitude."""
        return self._as_geojson()

    def route(self, start: int | str, end: int | str) -> Route:
        """The route of the link between two sites, each given by its number or its name.

        It runs from the site with the lower number.
        """
        numbers = site_number("start", start, self._sites), site_number("end", end, self._sites)
        return connected(self._solved(), *numbers)

    def save(
        self,
        path: FileName | None = None,
        *,
        corridors: FileName | None = None,
        **style: "Unpack[Style]",
    ) -> None:
        """Writes the links (.csv, .json, .geojson, .svg, .png), and the corridors as a field."""
        self._save(path, {"corridors": corridors, **style})

    def __repr__(self) -> str:
        links = f"{len(self._links)} link{'' if len(self._links) == 1 else 's'}"
        parts = "" if self._parts == 1 else f", in {self._parts} parts"
        return f"<Network {self.objective}: {len(self._sites)} sites, {links}{parts}>"


def network(
    grid: GridLike, objective: str, *, sites: PlaceLike, **keywords: "Unpack[NetworkKeywords]"
) -> Network:
    """Finds the best set of routes that joins the sites.

    It takes "least-cost", "min-sum", "shortest", "minimax" and "maximin", with moves that can be
    reversed. The keywords and errors are those of `matrix`.

    Parameters
    ----------
    sites
        A list of places, a dict of them by name, a file of them, or shapes with a feature each.
    links
        "tree", the default, or "neighbours": every two sites whose catchments touch.
    limit
        Leaves out the links that are worse.
    within
        Also finds the links' corridors, this wide, as for `corridor`.

    Examples
    --------
    >>> import gridway
    >>> roads = gridway.network([[1, 9, 2], [3, 4, 2]], "min-sum", sites=[(0, 0), (0, 2), (1, 1)])
    >>> [(link["from"], link["to"], link["value"]) for link in roads.links]
    [(0, 2, 8), (1, 2, 8)]
    """
    if sites is None:
        raise wrong_type("sites", "a list of places", sites)
    return Network(search("network", grid, objective, {"sites": sites, **keywords}))
