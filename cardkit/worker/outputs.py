"""What a cell or an `Output` widget shows, in the form in which a notebook stores it."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from io import TextIOBase
from traceback import TracebackException, walk_tb
from typing import Any

from ..engine import CardkitError
from ..text import tr

MOST_PRINTED = 20_000  # characters a cell, so that a loop that prints cannot fill the memory
MOST_OUTPUTS = 100
_RICH = {"text/html": "_repr_html_", "text/markdown": "_repr_markdown_"}


class Cell:
    outputs: tuple[dict[str, Any], ...] = ()


_places: list[Any] = [Cell()]  # cells and `Output` widgets. Whatever is shown goes to the last
_captures: list[ExitStack] = []


@contextmanager
def shown_in(place: Any) -> Iterator[None]:
    _places.append(place)
    try:
        with redirect_stdout(_Stream("stdout")), redirect_stderr(_Stream("stderr")):
            yield
    finally:
        _places.pop()


def display(*things: object, **options: object) -> None:
    for thing in things:
        data, metadata = bundle(thing)
        _show({"output_type": "display_data", "data": data, "metadata": metadata})


def clear_output(wait: bool = False) -> None:
    """The page is told nothing until the code has run, so there is never any need to wait."""
    _places[-1].outputs = ()


def let_capture(output: Any) -> None:
    """Have the `Output` class do for itself what Jupyter's page and kernel do for it."""

    def enter(widget: Any) -> None:
        _captures.append(capture := ExitStack())
        capture.enter_context(widget.hold_sync())  # one message, however much is printed
        capture.enter_context(shown_in(widget))

    def leave(widget: Any, kind: object, error: BaseException | None, traceback: object) -> bool:
        with _captures.pop():
            if isinstance(error, Exception):
                print(_words(error), file=sys.stderr)
        return isinstance(error, Exception)

    output.__enter__, output.__exit__ = enter, leave


class _Stream(TextIOBase):
    def __init__(self, name: str) -> None:
        self.name = name

    def write(self, text: str) -> int:
        if text:
            _show({"output_type": "stream", "name": self.name, "text": text})
        return len(text)


def _show(new: dict[str, Any]) -> None:
    shown = list(_places[-1].outputs)
    room = MOST_PRINTED - sum(len(each.get("text", "")) for each in shown)
    if room < 0 or len(shown) > MOST_OUTPUTS:
        return
    more = f"\n{tr('… and more, which is left out.')}"
    if len(new.get("text", "")) > room:
        new["text"] = new["text"][:room] + more
    if shown and "text" in new and shown[-1].get("name") == new["name"]:
        new["text"] = shown.pop()["text"] + new["text"]
    if len(shown) == MOST_OUTPUTS:
        new = {"output_type": "stream", "name": "stdout", "text": more}
    _places[-1].outputs = (*shown, new)


def bundle(thing: Any) -> tuple[dict[str, Any], dict[str, Any]]:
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
