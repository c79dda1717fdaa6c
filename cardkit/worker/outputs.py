"""What a cell shows, in the form in which a notebook stores it."""

from io import TextIOBase
from traceback import TracebackException, walk_tb
from typing import Any

from ..engine.errors import CardkitError
from ..engine.wording import tr

MOST_PRINTED = 20_000  # characters a cell, so that a loop that prints cannot fill the memory
MOST_OUTPUTS = 100
_RICH = {"text/html": "_repr_html_", "text/markdown": "_repr_markdown_"}


class Outputs(TextIOBase):
    """It also stands in for `sys.stdout`."""

    def __init__(self) -> None:
        self.all: list[dict[str, Any]] = []
        self._room = MOST_PRINTED

    def write(self, text: str) -> int:
        if self._room >= 0:
            if not (self.all and self.all[-1]["output_type"] == "stream"):
                self.all.append({"output_type": "stream", "text": ""})
            kept, self._room = text[: self._room], self._room - len(text)
            self.all[-1]["text"] += kept + f"\n{tr('… and more, which is left out.')}" * (
                self._room < 0
            )
        return len(text)

    def display(self, thing: object) -> None:
        if len(self.all) < MOST_OUTPUTS:
            data, metadata = _bundle(thing)
            self.all.append({"output_type": "display_data", "data": data, "metadata": metadata})


def _bundle(thing: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    if isinstance(thing, type):  # its methods are meant for its instances
        return {"text/plain": repr(thing)}, {}
    if hasattr(thing, "_repr_mimebundle_"):
        found = thing._repr_mimebundle_()
        return found if isinstance(found, tuple) else (found, {})
    from pprint import pformat

    rich = {kind: getattr(thing, name)() for kind, name in _RICH.items() if hasattr(thing, name)}
    plain = {"text/plain": pformat(thing, sort_dicts=False)[:MOST_PRINTED]}
    return {kind: text for kind, text in rich.items() if text} | plain, {}


def fault(error: BaseException, boxes: set[str]) -> dict[str, Any]:
    """What went wrong, and the last line that it passed in any of the files called `boxes`."""
    found: dict[str, Any] = {"words": _words(error), "box": None, "line": None}
    cause = error
    for _ in range(10):  # our own errors have the visitor's as their cause
        places = [(frame.f_code.co_filename, line) for frame, line in walk_tb(cause.__traceback__)]
        if isinstance(cause, SyntaxError):
            places.append((cause.filename or "", cause.lineno or 1))
        if theirs := [place for place in places if place[0] in boxes]:
            found = {"words": _words(cause), "box": theirs[-1][0], "line": theirs[-1][1]}
        if cause.__cause__ is None:
            break
        cause = cause.__cause__
    return found


def _words(error: BaseException) -> str:
    if isinstance(error, CardkitError):
        return str(error)
    if str(error).endswith("?"):  # it has guessed what was meant, so Python need not
        return f"{type(error).__name__}: {error}"[:1000]
    *_, last = TracebackException.from_exception(error).format_exception_only()
    return last.strip().replace(".. Did", ". Did")[:1000]
