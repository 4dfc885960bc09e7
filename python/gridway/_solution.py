"""A question with its answer, and what every result can do with them: be saved and be drawn."""

import json
from collections.abc import Mapping
from typing import Any

from gridway import _native
from gridway._keywords import FileName, Progress
from gridway._notes import report
from gridway._question import Question, to_question
from gridway._scalars import wrong_type
from gridway._settings import FOR_SAVE
from gridway._table import TABLE, rows


class Solution:
    """A pickle holds only the question and the notes. The rest is made again if it is needed."""

    __slots__ = ("answer", "job", "notes", "question")

    def __init__(
        self,
        question: Question,
        notes: tuple[str, ...] = (),
        answer: _native.Answer | None = None,
        job: _native.Job | None = None,
    ) -> None:
        self.question, self.notes, self.answer, self.job = question, notes, answer, job

    def whole(self) -> tuple[_native.Job, _native.Answer]:
        self.job = self.job or self.question.job()
        self.answer = self.answer or self.job.solve(None)[0]
        return self.job, self.answer

    def __reduce__(self) -> tuple[Any, ...]:
        return Solution, (self.question, self.notes)


def take_progress(keywords: dict[str, Any]) -> Progress | None:
    """Takes out the one keyword that is no setting."""
    progress: Progress | None = keywords.pop("progress", None)
    if not (progress is None or callable(progress)):
        raise wrong_type("progress", "a function that takes a fraction", progress)
    return progress


def search(task: str, grid: Any, objective: str, keywords: dict[str, Any]) -> Solution:
    """The one way from a call to its answer."""
    progress = take_progress(keywords)
    question = to_question(task, grid, objective, keywords)
    # A DataArray was never read, so this is where what was noticed of it is told.
    notes = report(question.dataset._native.notes()) if question.frame else ()
    solution = solve(question, progress)
    solution.notes = notes + solution.notes
    return solution


def solve(question: Question, progress: Progress | None = None) -> Solution:
    """Answers a question, and issues its warnings."""
    job = question.job()
    notes = report(job.notes)
    answer, remarks = job.solve(progress)
    return Solution(question, notes + report(remarks), answer, job)


class Result:
    """What all results share."""

    _solution: Solution | None = None
    _notes: tuple[str, ...] = ()
    """Those of a result with no solution."""

    @property
    def notes(self) -> tuple[str, ...]:
        """What the command would have said on the way. Those in doubt were also warnings."""
        return self._solution.notes if self._solution else self._notes

    def _solved(self) -> Solution:
        if self._solution is None:
            raise ValueError(
                "this result has no grid to be saved with: it was unpickled, or found with Dask"
            )
        return self._solution

    def _save(self, path: FileName | None, keywords: Mapping[str, Any]) -> None:
        question = self._solved().question
        task = question.task
        taken = rows(task, "Save") | {
            name: row for name, row in rows(task, "Search").items() if row.kind == "Output"
        }
        settings = question.later("save", taken, {"output": path, **keywords}, FOR_SAVE)
        if not any(TABLE[name].kind == "Output" for name in settings):
            raise TypeError("save() needs a file name, whose extension picks the format")
        job, answer = self._solved().whole()
        report(job.save(answer, settings, question.inputs(settings)))

    def _as_geojson(self) -> dict[str, Any]:
        """For `__geo_interface__`, which a result lacks unless it lies on the globe."""
        if self._solution is None or self._solution.question.dataset.crs is None:
            raise AttributeError("only a result on a map with a reference system has shapes")
        job, answer = self._solved().whole()
        text, notes = job.write(answer, "geojson")
        report(notes)
        shapes: dict[str, Any] = json.loads(text)
        return shapes

    def _repr_png_(self) -> bytes | None:
        """The picture that Jupyter shows. With no grid, it shows the text."""
        if self._solution is None:
            return None
        job, answer = self._solved().whole()
        return job.write(answer, "png")[0]
