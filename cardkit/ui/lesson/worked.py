"""A solution to read. It is no widget, so it is still there in a notebook that has not been run."""

from ...engine.wording import tr
from ...teaching.exercise import Exercise
from ...teaching.report import played_out
from ..toolkit.markup import tag


class Solution:
    def __init__(self, exercise: Exercise) -> None:
        self._lines = played_out(exercise)

    def __repr__(self) -> str:
        return "\n".join(self._lines)

    def _repr_html_(self) -> str:
        lines = tag("ol", (tag("li", line) for line in self._lines))
        summary = tag("summary", tr("Stuck? See one way, played out"))
        return str(tag("div.prose", tag("details", summary, lines)))
