"""Runs one row of the table on each of its seeds, and checks the answers."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import median, mode

from figures import duration, rounded
from jobs import Row
from measure import Call, Search, best_time, bytes_a_cell

HEADER = """\
| job | grid | Gridway | fastest peer | its time | ratio | bytes a cell |
|---|---|--:|---|--:|--:|--:|"""
# A peer that takes this many times as long as the fastest is not run on later seeds.
FAR_BEHIND = 2
ROUNDING = 1 + 1e-9


class Race:
    """The times of Gridway and of the fastest peer, seed by seed."""

    def __init__(self, rows: Sequence[Row], scratch: Path) -> None:
        self.first = first = rows[0]
        self.memory = None
        if isinstance(first.ours, Search):
            self.memory = bytes_a_cell(first.ours, first.grid, scratch)
        self.rivals = list(first.peers)
        self.dissent: list[str] = []
        self.ours, self.theirs, self.winners = zip(*map(self.run, rows), strict=True)

    def run(self, row: Row) -> tuple[float, float, str]:
        """Our seconds, the fastest peer's, and its name."""
        ours = row.ours
        if isinstance(ours, Search):
            ours = Call(partial(ours.run, row.grid), ours.answer)
        our_time, our_answer = best_time(ours)
        times = {}
        for peer in self.rivals:
            times[peer], answer = best_time(row.peers[peer])
            is_bound = row.peers[peer].is_bound
            if not (
                our_answer <= answer * ROUNDING if is_bound else row.agrees(our_answer, answer)
            ):
                self.dissent.append(
                    f"{row.title}, {row.grid_name}: {peer} has {answer}, not {our_answer}"
                )
        fastest = min(times, key=times.__getitem__)
        self.rivals = [peer for peer in times if times[peer] < FAR_BEHIND * times[fastest]]
        return our_time, times[fastest], fastest

    def line(self) -> str:
        """The line of the table. The ratio is the median of each seed's own."""
        row, memory = self.first, self.memory
        ratios = [theirs / ours for ours, theirs in zip(self.ours, self.theirs, strict=True)]
        columns = [row.title, row.grid_name, duration(median(self.ours))]
        columns += [mode(self.winners), duration(median(self.theirs))]
        spread = f" ({rounded(min(ratios))}–{rounded(max(ratios))})" if len(ratios) > 1 else ""
        ratio = f"{rounded(median(ratios))}×{spread}"
        columns.append("**answers differ**" if self.dissent else ratio)
        columns.append("" if memory is None else f"{memory:.2f}")
        return f"| {' | '.join(columns)} |"
